"""A board in the window: its picture, the player's hand, and the screens that play and replay it."""
