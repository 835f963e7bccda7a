"""Finds checks and pins with bitboards, and from them the squares to which each piece may legally move."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each, has, lsb
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.attack_sets import (
    attacks_of_side,
    fairies_bb,
    override_attacks_bb,
    path_bb,
    pawn_attacks_bb,
    reach_bb,
)
from rogueboard.systems.bitboards.components import BoardBitboards
from rogueboard.systems.bitboards.occupancy import (
    footprint_bb,
    kind_bb,
    occupied_bb,
    side_bb,
    square_bb,
    unit_on,
    unit_square,
)
from rogueboard.systems.board.components import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Army,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    MovementOverride,
    Piece,
    Unit,
)
from rogueboard.systems.chess.attacks import must_avoid_check
from rogueboard.systems.chess.components import KingSafety
from rogueboard.systems.terrain.ground import has_terrain

ALL_SQUARES = -1


@inline
def threat_path(w: World, source: int, king: int) -> int:
    """Return the squares that shelter the king from the piece on the source, which is in `KingSafety.threats`."""
    is_fairy = KingSafety(w).fairies >> source & 1
    return path_bb(w, MovementOverride(w, unit_on(w, source)).kind if is_fairy else QUEEN, source, king)


@inline
def find_threats(w: World, side: int, king: int, fairies: int) -> int:
    """Return the other side's pieces that would attack the king's square if the board were empty."""
    threats = pawn_attacks_bb(w, square_bb(king), side) & kind_bb(w, PAWN)
    threats |= reach_bb(w, KNIGHT, king) & kind_bb(w, KNIGHT) | reach_bb(w, KING, king) & kind_bb(w, KING)
    threats |= reach_bb(w, ROOK, king) & (kind_bb(w, ROOK) | kind_bb(w, QUEEN))
    threats |= reach_bb(w, BISHOP, king) & (kind_bb(w, BISHOP) | kind_bb(w, QUEEN))
    threats, fairies = threats & ~fairies, fairies & side_bb(w, 1 - side)
    while fairies:
        source, fairies = lsb(fairies), clear_lsb(fairies)
        threats |= square_bb(source) * (override_attacks_bb(w, unit_on(w, source), 0) >> king & 1)
    return threats & side_bb(w, 1 - side)


@inline
def find_doubtful_moves(w: World, side: int) -> None:
    """Note the movers and targets for which checks and pins do not decide whether a move is legal."""
    movers, targets, king = 0, BoardBitboards(w).terrain if has_terrain(w) else 0, Army(w, side).king
    for piece in each(w, HasMoveEffect):
        movers |= square_bb(unit_square(w, piece)) * has(w, Piece, piece)
    for unit in each(w, HasCaptureEffect):
        targets |= footprint_bb(w, unit) * has(w, Unit, unit)
    for unit in each(w, Invulnerable):
        targets |= footprint_bb(w, unit) * has(w, Unit, unit)
    if has(w, Invulnerable, king):
        movers |= square_bb(unit_square(w, king))
    KingSafety(w).doubtful_movers, KingSafety(w).doubtful_targets = movers, targets


@inline
def find_checks_and_pins(w: World, side: int) -> bool:
    """Fill `KingSafety` for the side, and return whether it is in check."""
    safety, king = KingSafety(w), unit_square(w, Army(w, side).king)
    safety.fairies = fairies_bb(w)
    find_doubtful_moves(w, side)
    left = find_threats(w, side, king, safety.fairies) if must_avoid_check(w, side) else 0
    safety.threats, evasions, pinned = left, ALL_SQUARES, 0
    while left:
        source, left = lsb(left), clear_lsb(left)
        path = threat_path(w, source, king)
        blockers = path & occupied_bb(w)
        evasions &= ALL_SQUARES if blockers else path | square_bb(source)
        pinned |= 0 if clear_lsb(blockers) else blockers
    safety.evasions, safety.pinned = evasions, pinned & side_bb(w, side)
    return evasions != ALL_SQUARES


@kernel
def king_danger(w: World, side: int) -> int:
    """Return the squares on which the side's king would be in check."""
    if not must_avoid_check(w, side):
        return 0
    without_king = occupied_bb(w) & ~square_bb(unit_square(w, Army(w, side).king))
    return attacks_of_side(w, 1 - side, without_king, fairies_bb(w))


@inline
def safe_targets(w: World, side: int, square: int, danger: int) -> int:
    """Return the squares to which the piece on the square may go, and the doubtful ones. `danger` is `king_danger`."""
    safety, king = KingSafety(w), unit_square(w, Army(w, side).king)
    if safety.doubtful_movers >> square & 1:
        return ALL_SQUARES
    if square == king:
        return ~danger | safety.doubtful_targets
    targets, left = safety.evasions, safety.threats if safety.pinned >> square & 1 else 0
    while left:
        source, left = lsb(left), clear_lsb(left)
        path = threat_path(w, source, king)
        if path & occupied_bb(w) == square_bb(square):
            targets &= path | square_bb(source)
    return targets | safety.doubtful_targets
