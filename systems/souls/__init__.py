"""Bosses of the arena, who remember how the player fights."""
