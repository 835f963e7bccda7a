"""What every screen draws with: rectangles, pictures, text and buttons."""
