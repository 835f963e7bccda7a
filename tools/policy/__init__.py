"""Fits the rated bots' policy network to people's games, and measures how like people the bots play.

Run `python -m tools.policy --help`.
"""
