"""A component, and compiled rules for the board's hooks.

A piece that takes another earns a shield, which turns one capture away. Queens keep out of the other side's half.

    rogueboard play chess --mod examples/veterans.py
"""

from rogueboard.mod import (
    QUEEN,
    WHITE,
    Component,
    Mod,
    Piece,
    Royal,
    World,
    announce,
    has,
    kind_of,
    mark,
    rank_of,
    side_of,
)

veterans = Mod("veterans")

EARNS = veterans.event("earns", "{side}'s {piece} earns a shield")
PARRIES = veterans.event("parries", "The shield of the {piece} on {tile} breaks")


class Shield(Component, mod=veterans):
    """The number of captures that a piece can still block."""

    layers: int


@veterans.on_removal
def earn_a_shield(w: World, unit: int, by: int) -> None:
    """Give the capturing piece a layer of shield, unless it is a king."""
    if has(w, Piece, by) and not has(w, Royal, by):
        mark(w, Shield, by, True)
        Shield(w, by).layers += 1
        announce(w, by, EARNS)


@veterans.blocks
def parry(w: World, attacker: int, victim: int) -> bool:
    """Block the capture if the victim has a shield, which loses a layer."""
    if not has(w, Shield, victim):
        return False
    Shield(w, victim).layers -= 1
    mark(w, Shield, victim, Shield(w, victim).layers > 0)
    announce(w, victim, PARRIES)
    return True


@veterans.forbids("a queen keeps to her own half")
def keep_queens_home(w: World, piece: int, target: int) -> bool:
    """Forbid a queen's move into the other side's half."""
    return kind_of(w, piece) == QUEEN and (rank_of(w, target) < 4) != (side_of(w, piece) == WHITE)
