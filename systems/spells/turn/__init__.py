"""The decisions of a turn with spells: casts, moves, reactions and the upkeep that follows them."""
