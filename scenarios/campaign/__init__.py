"""Campaigns: stages in worlds, the characters who are recruited on the way, and the tutorial's hints."""
