"""Mods: how they are declared, found, switched on and blamed."""
