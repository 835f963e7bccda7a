"""A campaign in the window: its first screen, its map, and its stages."""
