"""Declares, finds and installs mods (plugins), and reports their errors."""
