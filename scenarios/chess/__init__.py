"""Reads and writes PGN, and analyses bare positions for perft and UCI."""
