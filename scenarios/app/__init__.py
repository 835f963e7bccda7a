"""What the window and the terminal share: the player's folder, autosave, hot reload and precompiling."""
