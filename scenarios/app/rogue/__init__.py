"""What the window and the terminal share of the roguelike run: its autosave, its records and its sentences."""
