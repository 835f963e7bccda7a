"""The Souls run: its camps and story, and the memory that outlives it."""
