"""Estimates the rating of whoever made the moves in replays and PGN files."""
