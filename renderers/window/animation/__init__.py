"""Animates a round's events on the board, one after another."""
