"""Columns, worlds, hooks and the machinery that compiles them. Knows nothing of chess."""
