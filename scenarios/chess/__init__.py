"""Imports games from PGN, and analyses bare positions for perft and UCI."""
