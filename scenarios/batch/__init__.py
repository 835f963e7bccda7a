"""Plays many games between bots, in chunks, on any number of workers."""
