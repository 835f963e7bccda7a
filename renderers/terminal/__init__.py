"""Plays every mode in a terminal. Duels run in real time at a keyboard, or by typed lines from a pipe."""
