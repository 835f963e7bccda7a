"""Every game in a terminal. Fights run in real time at a keyboard, or by typed lines from a pipe."""
