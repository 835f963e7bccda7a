"""A study as one page that needs no other file."""
