"""Scenario files, and the games, saves, replays and batches made from them. Knows nothing of screens."""
