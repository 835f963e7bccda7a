"""Looks for the flaws that a win rate hides: unfair seeds, cheap wins, stalls and button loops."""
