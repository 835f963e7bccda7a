"""Two sides that take turns: check, mate and the draws, and what a position is worth."""
