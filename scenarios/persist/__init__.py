"""Reads and writes everything that Rogueboard stores or exports."""
