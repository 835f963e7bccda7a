"""Fights and the Souls run in a terminal: in real time at a keyboard, or by typed lines from a pipe."""
