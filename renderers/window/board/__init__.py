"""Board games in the window: the board's view, move and spell input, and the play, draft and replay screens."""
