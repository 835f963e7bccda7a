"""The squares that pieces attack, and the pieces that attack a square. `occupied` is always what stops a slider."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each, has, logical_shift, lsb, slide
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.components import (
    SQUARES,
    Approach,
    BoardBitboards,
    KindLines,
    PawnBitboards,
    RangeLimit,
    Reach,
    SlidingLine,
)
from rogueboard.systems.bitboards.occupancy import kind_bb, side_bb, square_bb, unit_on, unit_square
from rogueboard.systems.board.components import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Board,
    MovementOverride,
    Piece,
    Unit,
)

QUEEN_LINES = 4  # SlidingLine begins with hers: for each square, the two straight ones and then the two diagonals.


@inline
def reach_bb(w: World, kind: int, square: int) -> int:
    """Return the squares that a kind other than the pawn attacks on an empty board."""
    return Reach(w, kind * SQUARES + square).squares


@inline
def approach_row(kind: int, source: int, target: int) -> int:
    """Return the row of `Approach` for a move between two squares."""
    return (kind * SQUARES + source) * SQUARES + target


@inline
def path_bb(w: World, kind: int, source: int, target: int) -> int:
    """Return the squares that must be empty for the kind to reach the target."""
    return Approach(w, approach_row(kind, source, target)).path


@inline
def line_attacks(w: World, row: int, occupied: int) -> int:
    """Return a slider's attacks along that row of `SlidingLine`."""
    return slide(occupied, SlidingLine(w, row).below, SlidingLine(w, row).above)


@inline
def rook_attacks(w: World, square: int, occupied: int) -> int:
    """Return the squares that a rook attacks."""
    return line_attacks(w, QUEEN_LINES * square, occupied) | line_attacks(w, QUEEN_LINES * square + 1, occupied)


@inline
def bishop_attacks(w: World, square: int, occupied: int) -> int:
    """Return the squares that a bishop attacks."""
    return line_attacks(w, QUEEN_LINES * square + 2, occupied) | line_attacks(w, QUEEN_LINES * square + 3, occupied)


@inline
def usual_attacks(w: World, kind: int, square: int, occupied: int) -> int:
    """Return the squares that a knight, bishop, rook, queen or king attacks."""
    if kind == KNIGHT or kind == KING:  # noqa: SIM109
        return reach_bb(w, kind, square)
    straight = rook_attacks(w, square, occupied) if kind != BISHOP else 0
    return straight | (bishop_attacks(w, square, occupied) if kind != ROOK else 0)


@kernel
def fairy_attacks(w: World, kind: int, square: int, occupied: int, steps: int) -> int:
    """Return the squares that any kind but the pawn attacks, within so many steps."""
    attacks, lines = Reach(w, kind * SQUARES + square).leaps, KindLines(w, kind)
    for line in range(lines.count):
        attacks |= line_attacks(w, lines.first + lines.count * square + line, occupied)
    limits = max(Board(w).width, Board(w).height)
    return attacks & RangeLimit(w, (kind * limits + min(steps, limits - 1)) * SQUARES + square).squares


@inline
def override_attacks_bb(w: World, piece: int, occupied: int) -> int:
    """Return the squares that a piece with a MovementOverride attacks by its vectors."""
    override = MovementOverride(w, piece)
    return fairy_attacks(w, override.kind, unit_square(w, piece), occupied, override.range)


@inline
def step_forward(w: World, squares: int, side: int) -> int:
    """Return the squares one rank further in the side's direction. Some may be beyond the board."""
    return logical_shift(squares, PawnBitboards(w, side).up, PawnBitboards(w, side).down)


@inline
def step_left(w: World, squares: int) -> int:
    """Return the squares one file nearer to the first."""
    return logical_shift(squares & ~BoardBitboards(w).first_file, 0, 1)


@inline
def step_right(w: World, squares: int) -> int:
    """Return the squares one file nearer to the last."""
    return logical_shift(squares & ~BoardBitboards(w).last_file, 1, 0)


@inline
def pawn_attacks_bb(w: World, pawns: int, side: int) -> int:
    """Return the squares that the side's pawns on these squares attack."""
    return step_forward(w, step_left(w, pawns) | step_right(w, pawns), side)


@inline
def fairies_bb(w: World) -> int:
    """Return the squares of the pieces that do not attack as their kind does.

    Those are the pawns that cannot move at all, and the other pieces that have a MovementOverride.
    """
    squares = 0
    for piece in each(w, MovementOverride):
        square = unit_square(w, piece)
        is_unusual = Unit(w, piece).kind != PAWN or MovementOverride(w, piece).range == 0
        if is_unusual and has(w, Piece, piece) and unit_on(w, square) == piece:
            squares |= square_bb(square)
    return squares


@inline
def attackers_of(w: World, square: int, side: int, occupied: int, fairies: int) -> int:
    """Return the squares of the side's pieces that attack the square. `fairies` is `fairies_bb`."""
    found = pawn_attacks_bb(w, square_bb(square), 1 - side) & kind_bb(w, PAWN)
    found |= reach_bb(w, KNIGHT, square) & kind_bb(w, KNIGHT) | reach_bb(w, KING, square) & kind_bb(w, KING)
    found |= rook_attacks(w, square, occupied) & (kind_bb(w, ROOK) | kind_bb(w, QUEEN))
    found |= bishop_attacks(w, square, occupied) & (kind_bb(w, BISHOP) | kind_bb(w, QUEEN))
    found, fairies = found & ~fairies, fairies & side_bb(w, side)
    while fairies:
        source, fairies = lsb(fairies), clear_lsb(fairies)
        found |= square_bb(source) * (override_attacks_bb(w, unit_on(w, source), occupied) >> square & 1)
    return found & side_bb(w, side)


@inline
def attacks_of_side(w: World, side: int, occupied: int, fairies: int) -> int:
    """Return every square that the side's pieces attack. `fairies` is `fairies_bb`."""
    usual = side_bb(w, side) & ~fairies
    attacks = pawn_attacks_bb(w, usual & kind_bb(w, PAWN), side)
    left = usual & (kind_bb(w, ROOK) | kind_bb(w, QUEEN))
    while left:
        attacks, left = attacks | rook_attacks(w, lsb(left), occupied), clear_lsb(left)
    left = usual & (kind_bb(w, BISHOP) | kind_bb(w, QUEEN))
    while left:
        attacks, left = attacks | bishop_attacks(w, lsb(left), occupied), clear_lsb(left)
    left = usual & kind_bb(w, KNIGHT)
    while left:
        attacks, left = attacks | reach_bb(w, KNIGHT, lsb(left)), clear_lsb(left)
    left = usual & kind_bb(w, KING)
    while left:
        attacks, left = attacks | reach_bb(w, KING, lsb(left)), clear_lsb(left)
    left = fairies & side_bb(w, side)
    while left:
        attacks, left = attacks | override_attacks_bb(w, unit_on(w, lsb(left)), occupied), clear_lsb(left)
    return attacks
