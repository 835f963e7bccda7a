"""Where the board meets the arena: a capture is fought as a duel."""
