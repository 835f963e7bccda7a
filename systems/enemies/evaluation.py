"""What the enemy rules tell a bot. These are opinions in hundredths of a pawn; they never decide what happens."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, hash_mix
from rogueboard.ecs.scheduler import ActionGen, ActionList, list_actions
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_PASS, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    PAWN,
    PAWN_VALUE,
    WHITE,
    Board,
    GameState,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, hash_rule_state, move_order_score, prepare_ordering, side_strength
from rogueboard.systems.board.tile_math import king_distance
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.components import AttackTile, DangerMap, DangerScan, Enemy, Health, Telegraph
from rogueboard.systems.enemies.targeting import is_targetable, scan_attack_zone, this_round

HP_VALUE = 110
KILL_BONUS = 70
INTRUDER_HP_VALUE = 60  # For each hit point, where Black has an army and enemies need not be killed
MAX_INTRUDER_HP = 6  # The hit points of one intruder that count
DODGE_BONUS = 100  # For each point of the piece's worth
FORK_PENALTY = 70  # For each point of worth that a second warning is likely to cost
THREAT_PENALTY = 25  # For the move that one warning will cost
CAN_HIT_BONUS = 45  # For having a hit to make next
APPROACH_BONUS = 4
STANDOFF_MOVES = 4  # So many moves without a blow make one.
STANDOFF_DISTANCE_PENALTY = 20  # For each step between a piece and the enemy, in a standoff


@inline
def will_strike(w: World, enemy: int) -> bool:
    return has(w, Telegraph, enemy) and not is_immobile(w, enemy)


@prepare_ordering.rule()
def fill_danger_map(w: World, side: int) -> None:
    notes = DangerScan(w)
    notes.number += 1
    notes.prey = NOWHERE
    for enemy in each(w, Enemy):
        if notes.prey == NOWHERE:
            notes.prey = Position(w, enemy).tile
        if will_strike(w, enemy):
            for row in range(scan_attack_zone(w, enemy)):
                DangerMap(w, AttackTile(w, row).tile).survey = notes.number


@inline
def is_threatened(w: World, tile: int) -> bool:
    return DangerMap(w, tile).survey == DangerScan(w).number


@move_order_score.rule()
def order_against_enemies(w: World, action: int) -> int:
    if verb_of(action) >= VERB_PASS or not is_targetable(w, Tile(w, source_of(action)).unit):
        return 0
    source, target, prey = source_of(action), target_of(action), DangerScan(w).prey
    mover, victim = Unit(w, Tile(w, source).unit), Tile(w, target).unit
    value = DODGE_BONUS * mover.worth * (is_threatened(w, source) - is_threatened(w, target))
    if has(w, Health, victim):
        value += HP_VALUE + (Health(w, victim).hp == 1) * (KILL_BONUS + 5 * DODGE_BONUS * has(w, Telegraph, victim))
    elif prey != NOWHERE and not Board(w).has_opponent:
        can_reach = mover.kind != PAWN or TileInfo(w, prey).y > TileInfo(w, source).y
        if can_reach:
            value += APPROACH_BONUS * (king_distance(w, source, prey) - king_distance(w, target, prey))
    return value


@inline
def can_hit(w: World) -> bool:
    first, found = ActionGen(w).count, False
    for row in range(first, list_actions(w, first)):
        found |= has(w, Health, Tile(w, target_of(ActionList(w, row).action)).unit)
    ActionGen(w).count = first
    return found


@inline
def most_valuable_threatened(w: World) -> int:
    """The worth of the two dearest pieces that are about to be struck, in a byte each."""
    first, dearest, second = NOWHERE, 0, 0
    for enemy in each(w, Telegraph):
        for row in range(scan_attack_zone(w, enemy) * will_strike(w, enemy)):
            piece = Tile(w, AttackTile(w, row).tile).unit
            if piece != first and is_targetable(w, piece):
                worth = Unit(w, piece).worth
                second = max(second, min(dearest, worth))
                if worth > dearest:
                    first, dearest = piece, worth
    return dearest << 8 | second


@evaluate.rule()
def evaluate_intruders(w: World, side: int) -> int:
    """For a board on which Black has an army too. Once White has moved, nothing on red can be saved."""
    both = most_valuable_threatened(w)
    dearest, second = both >> 8, both & 0xFF
    score = (
        FORK_PENALTY * second + THREAT_PENALTY * (dearest > 0)
        if GameState(w).side == WHITE
        else PAWN_VALUE * (dearest + second)
    )
    for enemy in each(w, Enemy):
        score += KILL_BONUS + INTRUDER_HP_VALUE * min(MAX_INTRUDER_HP, Health(w, enemy).hp)
    return -score if side == WHITE else score // (Board(w).sides - 1)


@evaluate.rule()
def evaluate_enemies(w: World, side: int) -> int:
    score = 0
    for piece in each(w, Piece):
        score += PAWN_VALUE * Unit(w, piece).worth
    for enemy in each(w, Enemy):
        score -= KILL_BONUS + HP_VALUE * Health(w, enemy).hp
    # One move saves one piece, so what counts is the second dearest on red.
    both = most_valuable_threatened(w)
    dearest, second = both >> 8, both & 0xFF
    score += CAN_HIT_BONUS * can_hit(w) - FORK_PENALTY * second
    if GameState(w).halfmove_clock <= STANDOFF_MOVES or DangerScan(w).prey == NOWHERE:
        return score - THREAT_PENALTY * (dearest > 0)
    # Enemies that will not come must be gone to, warnings or no, and by every piece: the nearest may be of no use.
    for piece in each(w, Piece):
        score -= STANDOFF_DISTANCE_PENALTY * king_distance(w, Position(w, piece).tile, DangerScan(w).prey)
    return score


@hash_rule_state.rule()
def hash_enemies(w: World) -> int:
    total = 0
    for enemy in each(w, Enemy):
        aim = Telegraph(w, enemy).aim if has(w, Telegraph, enemy) else Enemy(w, enemy).struck_on == this_round(w)
        total ^= hash_mix(Position(w, enemy).tile << 16 | Health(w, enemy).hp, aim)
    return total >> 8


@side_strength.rule()
def count_hit_points(w: World, side: int) -> int:
    total = 0
    for enemy in each(w, Enemy):
        total += Health(w, enemy).hp * (side == BLACK)
    return total
