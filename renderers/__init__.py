"""Consumers of scenes and events: the window, the terminal and image export. They are told what is legal."""
