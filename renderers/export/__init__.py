"""Draws boards and duels into PNG and GIF files with Pillow. Nothing here needs OpenGL."""
