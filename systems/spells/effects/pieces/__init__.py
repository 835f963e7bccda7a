"""Effects that remove a piece, or change it where it stands."""
