"""The level editor's screens. What they edit, and how, is in `scenarios/editing/`."""
