"""What the pieces of a chess position are worth where they stand. These are opinions; they decide nothing."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each_in, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BISHOP,
    BLACK,
    KING,
    PAWN,
    WHITE,
    Army,
    Match,
    Position,
    Roster,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.board.units import officers, pawns
from rogueboard.systems.chess.components import Force, Placement, Role, Troop, Weight
from rogueboard.systems.chess.endgames import DRAWISH_LEAD, FULL_WEIGHT, hunt, weight_of_lead
from rogueboard.systems.chess.terms import BISHOP_PAIR, COMMON_KING, FULL_PHASE, TEMPO, TROOPS
from rogueboard.systems.chess.tilesets import only


@inline
def role_of(w: World, piece: int) -> int:
    unit = Unit(w, piece)
    return COMMON_KING if (unit.kind == KING) & (piece != Army(w, unit.side).king) else unit.kind


@inline
def placed(w: World, role: int, side: int, tile: int) -> int:
    return Placement(w, (2 * role + side) * rows(w, Tile) + tile).score


@inline
def count_army(w: World, side: int) -> int:
    """Fill in its `Force` and its `Troop`s, and answer with its worth."""
    score = phase = value = bishops = foot = tiles = 0
    for role in range(TROOPS):
        Troop(w, TROOPS * side + role).tiles = 0
    for pawn in each_in(w, Roster, pawns(side)):
        here = Position(w, pawn)
        score, foot, tiles = score + placed(w, PAWN, side, here.tile), foot + 1, tiles | only(8 * here.y + here.x & 63)
    Troop(w, TROOPS * side + PAWN).tiles = tiles
    for piece in each_in(w, Roster, officers(side)):
        here, role = Position(w, piece), role_of(w, piece)
        score, tiles = score + placed(w, role, side, here.tile), tiles | only(8 * here.y + here.x & 63)
        Troop(w, TROOPS * side + role).tiles |= only(8 * here.y + here.x & 63)
        phase, value, bishops = phase + Role(w, role).phase, value + Role(w, role).value, bishops + (role == BISHOP)
    force = Force(w, side)
    force.tiles, force.phase, force.value, force.pawns = tiles, phase, value, foot
    return score + Weight(w, BISHOP_PAIR).score * (bishops > 1) + Weight(w, TEMPO).score * (side == Match(w).side)


@inline
def phase_of(w: World) -> int:
    return min(FULL_PHASE, Force(w, WHITE).phase + Force(w, BLACK).phase)


@inline
def taper(w: World, both: int) -> int:
    middle = (both + (1 << 31) & 0xFFFFFFFF) - (1 << 31)
    return (middle * phase_of(w) + (both - middle >> 32) * (FULL_PHASE - phase_of(w))) // FULL_PHASE


@evaluate.rule()
def evaluate_chess(w: World, side: int) -> int:
    score = 0
    for army in range(2):
        score += count_army(w, army) * (1 if army == side else -1)
    score = taper(w, score)
    leader = side if score > 0 else 1 - side
    lead, weight = abs(score), weight_of_lead(w, leader)
    if Force(w, 1 - leader).pawns == 0 and Force(w, leader).value - Force(w, 1 - leader).value >= DRAWISH_LEAD:
        lead += hunt(w, leader)
    Force(w, side).weight, Force(w, side).refined = weight, False
    return lead * weight // FULL_WEIGHT * (1 if leader == side else -1)
