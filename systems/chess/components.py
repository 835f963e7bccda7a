"""The columns of chess."""

import ctypes
from typing import Annotated

from rogueboard.ecs.columns import I16, I32, I64, Fixed, Flag, State, Workspace

QUIET_LIMIT = 100  # Fifty moves by each side
LANES = 256

Lanes = Annotated[object, ctypes.c_int16 * LANES]


class Scoresheet(State, slot=120):
    move: I32  # As FEN and PGN number it
    seen: I16  # Rows of Seen in use
    dead: I16  # Why nobody can mate any more, or 0


class Seen(State, slot=121):
    """The positions since the last capture or pawn's move."""

    key: I64


class Laws(Fixed, slot=122):
    first_move: I32
    passed: I32  # The opening's en passant tile, or 0
    span: I32  # The rows of Line for one difference of ranks
    centre: I32  # The row of Line from a tile to itself
    ends_in_draws: Flag
    can_die: Flag  # Whether a position can be known to be dead
    duels: Flag


class Line(Fixed, slot=123):
    """For each difference of files and ranks: the kinds that cover it on an empty board, as bits, and their step."""

    kinds: I16
    near: I16  # The kinds that cover it, or a tile next to it
    step: I32


class Placement(Fixed, slot=124):
    """The worth of each role of each side on each tile."""

    score: I64


class Role(Fixed, slot=125):
    """What the evaluation knows of each kind of piece."""

    phase: I16
    value: I16


class Weight(Fixed, slot=126):
    score: I64


class Pattern(Fixed, slot=127):
    """Sets of tiles of an 8×8 board, as bits. `tilesets.py` says what each row is."""

    tiles: I64


class Troop(Workspace, slot=128):
    """For each side and role, in the position that was last evaluated: where they stand and what they attack."""

    tiles: I64
    attacks: I64


class Force(Workspace, slot=129):
    """For each side, what the evaluation has counted."""

    tiles: I64
    attacks: I64
    attacks_twice: I64
    phase: I32
    value: I32  # Of its officers
    pawns: I32
    raiders: I32  # Its officers that bear on the tiles by the other king
    weight: I32  # Of the score, in 64ths: some leads are hard to make anything of.
    refined: Flag  # Whether the attacks are those of the position that was last evaluated


class Lesson(Fixed, slot=210):
    """The network. `network.py` says what each row is."""

    lanes: Lanes


class View(Workspace, slot=211):
    lanes: Lanes


class Viewed(Workspace, slot=212):
    """For each pair of Views and kind of piece, the tiles that it has added up."""

    tiles: I64


class Reached(Workspace, slot=130):
    """For each tile, whether a king can walk there."""

    by_king: Flag
