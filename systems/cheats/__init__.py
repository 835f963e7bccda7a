"""The bosses' cheats, a module each. Any of them can be given to any boss."""
