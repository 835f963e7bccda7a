"""The engine of the editor's live panel, which plays the level in a process of its own."""
