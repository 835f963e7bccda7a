"""Declares, finds and installs mods, and reports their errors."""
