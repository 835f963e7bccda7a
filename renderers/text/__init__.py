"""Draws a line of text in any script into a Pillow image. Nothing here needs OpenGL."""
