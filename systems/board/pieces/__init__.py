"""The kinds of piece, and the start positions of Chess960."""
