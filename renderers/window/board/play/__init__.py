"""The parts of the screen on which a board game is played."""
