"""A campaign: stages in worlds, the characters who join on the way, and what the player has been taught."""
