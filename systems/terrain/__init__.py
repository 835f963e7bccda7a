"""Terrain: tiles that kill, block or are slippery, on any board."""
