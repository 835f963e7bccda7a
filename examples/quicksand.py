"""A rule in plain Python: an `esper.Processor`. Nothing of it is compiled, and the bots still see it.

A piece that ends two of its side's turns in a row on the sand sinks.

    rogueboard play chess --mod examples/quicksand.py
"""

import esper

from rogueboard.mod import (
    Component,
    Keys,
    Mod,
    Piece,
    World,
    Zone,
    announce,
    each,
    has,
    inside,
    key,
    mark,
    remove,
    side_of,
    side_to_move,
    tile_of,
)

quicksand = Mod("quicksand", goal="Do not linger on the sand.")

STICKS = quicksand.event("sticks", "{side}'s {piece} on {tile} begins to sink")
SINKS = quicksand.event("sinks", "{side}'s {piece} on {tile} is swallowed by the sand")


class Rules(Keys, mod=quicksand):
    """The keys of the [mods.quicksand] table."""

    sand: Zone = key("d4:e5", "the sand", colour="orange")


class Sinking(Component, mod=quicksand):
    """A piece that ended its side's last turn on the sand."""


@quicksand.processor("after-turn")
class Sink(esper.Processor):
    """Marks the mover's pieces on the sand, and removes those that were marked already."""

    def process(self, w: World) -> None:
        side, sand = side_to_move(w), Rules(w).sand
        for piece in [piece for piece in each(w, Piece) if side_of(w, piece) == side]:
            if not inside(w, sand, tile_of(w, piece)):
                mark(w, Sinking, piece, False)
            elif has(w, Sinking, piece):
                remove(w, piece, SINKS)
            else:
                mark(w, Sinking, piece, True)
                announce(w, piece, STICKS)
