"""A chess boss's cutscenes: its entrance, its second phase and the end of its game."""
