"""Searches the arena for loops of buttons that win, and for strings that a cornered fighter cannot escape."""
