"""The column beside a board, and its parts."""
