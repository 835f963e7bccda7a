"""Plays a round's events out on the board, one after another."""
