"""Terminal Souls in the window: the bosses, their fights, and the run between them."""
