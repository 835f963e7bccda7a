"""The variants of chess that are mods. They come with Rogueboard, but use only what any mod may."""

from rogueboard.variants import atomic, crazyhouse, king_of_the_hill, three_check

# All are imported together, so that their columns and events get the same numbers, and one cached compilation serves.
MODS = [atomic.mod, crazyhouse.mod, king_of_the_hill.mod, three_check.mod]
