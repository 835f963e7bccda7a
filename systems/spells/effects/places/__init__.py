"""Effects that move pieces, or put something on a tile."""
