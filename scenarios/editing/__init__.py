"""The level editor without its screens: the file that is edited, the edits, and what is shown of the level."""
