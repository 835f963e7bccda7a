"""The columns of chess."""

from rogueboard.ecs.columns import I16, I32, I64, Fixed, Flag, State, Workspace

QUIET_LIMIT = 100  # Fifty moves by each side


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


class Line(Fixed, slot=123):
    """For each difference of files and ranks: the kinds that cover it on an empty board, as bits, and their step."""

    kinds: I32
    step: I32


class Placement(Fixed, slot=124):
    """The worth of each role of each side on each tile."""

    score: I64


class Role(Fixed, slot=125):
    """What the evaluation knows of each kind of piece."""

    mobility: I64  # For each safe tile that it reaches, beyond `usual`
    usual: I16
    menace: I16  # For each tile beside the enemy king that it reaches
    phase: I16
    value: I16


class Watch(Workspace, slot=126):
    """For each side and tile, the last look that found it guarded by that side's pawn, and beside its king."""

    pawn: I64
    king: I64


class File(Workspace, slot=127):
    """For each side and file, with a spare file at each edge: how far its rearmost pawn has come."""

    rear: I32


class Look(Workspace, slot=128):
    """The last position that was evaluated. The tables of pawns and kings are kept while they stand still."""

    number: I64
    formation: I64  # A hash of where the pawns and kings stand
    charted: I64  # The one that `Watch`, `File` and `structure` are for
    structure: I64  # Its worth to White
    weight: I32  # Of the score, in 64ths: some leads are hard to make anything of.


class Force(Workspace, slot=129):
    """For each side, what the evaluation has counted."""

    phase: I32
    value: I32  # Of its officers
    pawns: I32


class Reached(Workspace, slot=130):
    """For each tile, whether a king can walk there."""

    by_king: Flag
