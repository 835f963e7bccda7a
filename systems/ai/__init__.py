"""The bots, and the loops in which they play whole games."""
