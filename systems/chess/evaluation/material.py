"""The cheap part of the static evaluation: material and piece-square tables, tapered by the game phase."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each_in, popcount, rows
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.components import OTHER_KINDS
from rogueboard.systems.bitboards.occupancy import kind_bb, side_bb, square_bb, unit_square
from rogueboard.systems.board.components import (
    BISHOP,
    BLACK,
    KING,
    PAWN,
    WHITE,
    Army,
    GameState,
    PieceList,
    Position,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, index_unit
from rogueboard.systems.board.units import non_pawn_group, pawn_group
from rogueboard.systems.chess.components import (
    EvalInfo,
    EvalWeight,
    PieceBitboards,
    PieceSquareTable,
    PieceValue,
    Placement,
)
from rogueboard.systems.chess.evaluation.endgames import DRAWISH_LEAD, SCALE_NORMAL, mop_up, scale_factor
from rogueboard.systems.chess.evaluation.terms import BISHOP_PAIR, FULL_PHASE, NON_ROYAL_KING, ROLE_COUNT, TEMPO


@inline
def role_of(w: World, piece: int) -> int:
    """Return the piece's kind, plus one for a non-royal king and for any later kind. Branch-free, as it is hot."""
    unit = Unit(w, piece)
    return unit.kind + ((unit.kind >= KING) & (piece != Army(w, unit.side).king))


@inline
def piece_square_score(w: World, role: int, side: int, tile: int) -> int:
    """Return the packed score of the role on the tile, material included."""
    return PieceSquareTable(w, (2 * role + side) * rows(w, Tile) + tile).score


@index_unit.rule(1)
def update_placement(w: World, unit: int, sign: int) -> None:
    """Add a piece's score on its tile to `Placement`, or take it away."""
    kind, side = Unit(w, unit).kind, Unit(w, unit).side
    if kind <= KING:
        Placement(w, side).score += sign * piece_square_score(w, kind, side, Position(w, unit).tile)


@inline
def read_material(w: World, side: int) -> int:
    """Do `sum_material` from the bitboards and `Placement`. The side may have no king but its royal one."""
    phase, value, pieces = 0, 0, side_bb(w, side) & ~kind_bb(w, OTHER_KINDS)
    for role in range(KING + 1):
        tiles = PieceBitboards(w, ROLE_COUNT * side + role).tiles = pieces & kind_bb(w, role)
        if role != PAWN:
            phase += PieceValue(w, role).phase * popcount(tiles)
            value += PieceValue(w, role).value * popcount(tiles)
    PieceBitboards(w, ROLE_COUNT * side + NON_ROYAL_KING).tiles = 0
    info = EvalInfo(w, side)
    info.tiles, info.phase, info.value, info.pawns = pieces, phase, value, popcount(pieces & kind_bb(w, PAWN))
    return Placement(w, side).score + EvalWeight(w, BISHOP_PAIR).score * (popcount(pieces & kind_bb(w, BISHOP)) > 1)


@inline
def sum_material(w: World, side: int) -> int:
    """Return the packed score of the side's pieces, and fill in its EvalInfo and PieceBitboards."""
    score = phase = value = bishops = pawns = tiles = 0
    for role in range(ROLE_COUNT):
        PieceBitboards(w, ROLE_COUNT * side + role).tiles = 0
    for pawn in each_in(w, PieceList, pawn_group(side)):
        here = Position(w, pawn)
        score += piece_square_score(w, PAWN, side, here.tile)
        pawns += 1
        tiles |= square_bb(8 * here.y + here.x & 63)
    PieceBitboards(w, ROLE_COUNT * side + PAWN).tiles = tiles
    for piece in each_in(w, PieceList, non_pawn_group(side)):
        here, role = Position(w, piece), role_of(w, piece)
        score += piece_square_score(w, role, side, here.tile)
        tiles |= square_bb(8 * here.y + here.x & 63)
        if role < ROLE_COUNT:
            PieceBitboards(w, ROLE_COUNT * side + role).tiles |= square_bb(8 * here.y + here.x & 63)
        phase += PieceValue(w, role).phase
        value += PieceValue(w, role).value
        bishops += role == BISHOP
    info = EvalInfo(w, side)
    info.tiles, info.phase, info.value, info.pawns = tiles, phase, value, pawns
    return score + EvalWeight(w, BISHOP_PAIR).score * (bishops > 1)  # Branch-free: this is hot.


@inline
def evaluate_material(w: World, side: int) -> int:
    """Return the side's packed score, and fill in its EvalInfo and PieceBitboards."""
    if rows(w, Placement) and side_bb(w, side) & kind_bb(w, KING) == square_bb(unit_square(w, Army(w, side).king)):
        score = read_material(w, side)
    else:
        score = sum_material(w, side)
    return score + EvalWeight(w, TEMPO).score * (side == GameState(w).side)


@inline
def game_phase(w: World) -> int:
    """Return the phase, from 0 in a pawn endgame to FULL_PHASE with all the pieces."""
    return min(FULL_PHASE, EvalInfo(w, WHITE).phase + EvalInfo(w, BLACK).phase)


@inline
def taper(w: World, packed: int) -> int:
    """Return a packed score's middlegame and endgame halves, blended by the game phase."""
    middlegame = (packed + (1 << 31) & 0xFFFFFFFF) - (1 << 31)
    return (middlegame * game_phase(w) + (packed - middlegame >> 32) * (FULL_PHASE - game_phase(w))) // FULL_PHASE


@evaluate.rule()
def evaluate_chess(w: World, side: int) -> int:
    """Return the side's tapered material and placement, scaled for drawish endgames."""
    score = 0
    for colour in range(2):
        score += evaluate_material(w, colour) * (1 if colour == side else -1)
    score = taper(w, score)
    leader = side if score > 0 else 1 - side
    lead, weight = abs(score), scale_factor(w, leader)
    if EvalInfo(w, 1 - leader).pawns == 0 and EvalInfo(w, leader).value - EvalInfo(w, 1 - leader).value >= DRAWISH_LEAD:
        lead += mop_up(w, leader)
    EvalInfo(w, side).weight, EvalInfo(w, side).has_attacks = weight, False
    return lead * weight // SCALE_NORMAL * (1 if leader == side else -1)
