"""The evaluation and move ordering that bots use against enemies, in centipawns. Nothing here changes a game."""

from rogueboard.ecs.columns import I32, I64, Scratch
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
    Danger,
    GameState,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import (
    action_gain,
    evaluate,
    hash_rule_state,
    mark_dangers,
    move_order_score,
    prepare_ordering,
    side_strength,
)
from rogueboard.systems.board.tile_math import king_distance
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.approach import steps_to
from rogueboard.systems.enemies.components import AttackTile, Enemy, Health, Telegraph
from rogueboard.systems.enemies.targeting import is_targetable, scan_attack_zone, this_round

HP_VALUE = 110
KILL_BONUS = 70
INTRUDER_HP_VALUE = 60  # For each hit point, where Black has an army and enemies need not be killed
MAX_INTRUDER_HP = 6  # The hit points of one intruder that count
DODGE_BONUS = 100  # For each point of the piece's worth
PREVENT_STRIKE_BONUS = 500  # For killing an enemy that has warned
FORK_PENALTY = 70  # For each point of worth that a second warning is likely to cost
THREAT_PENALTY = 25  # For the move that one warning will cost
CAN_HIT_BONUS = 45  # For having a hit to make next
APPROACH_BONUS = 4
STANDOFF_MOVES = 4  # After more moves than this without a hit, the game is a standoff.
STANDOFF_DISTANCE_PENALTY = 20  # For each step between a piece and the enemy, in a standoff
MAX_URGENCY = 60  # What a step nearer is worth to a rated bot after a long standoff


class DangerMap(Scratch, slot=101):
    """For each tile, the number of the last scan that found it marked. Numbering the scans saves clearing the map."""

    scan: I64


class DangerScan(Scratch, slot=102):
    """The latest run of `fill_danger_map`."""

    number: I64
    goal: I32  # The tile of the enemy that a bot heads for, or NOWHERE


@inline
def will_strike(w: World, enemy: int) -> bool:
    """Return whether the enemy has warned, and is free to strike."""
    return has(w, Telegraph, enemy) and not is_immobile(w, enemy)


@prepare_ordering.rule()
def fill_danger_map(w: World, side: int) -> None:
    """Record the tiles that are about to be struck, and choose the enemy to head for."""
    scan = DangerScan(w)
    scan.number += 1
    scan.goal = NOWHERE
    for enemy in each(w, Enemy):
        if scan.goal == NOWHERE:
            scan.goal = Position(w, enemy).tile
        if will_strike(w, enemy):
            for row in range(scan_attack_zone(w, enemy)):
                DangerMap(w, AttackTile(w, row).tile).scan = scan.number


@inline
def is_threatened(w: World, tile: int) -> bool:
    """Return whether the last `fill_danger_map` found the tile marked."""
    return DangerMap(w, tile).scan == DangerScan(w).number


@move_order_score.rule()
def order_against_enemies(w: World, action: int) -> int:
    """Score a move for leaving a marked tile, for hitting an enemy, or else for coming nearer to one."""
    if verb_of(action) >= VERB_PASS or not is_targetable(w, Tile(w, source_of(action)).unit):
        return 0
    source, target, goal = source_of(action), target_of(action), DangerScan(w).goal
    mover, victim = Unit(w, Tile(w, source).unit), Tile(w, target).unit
    value = DODGE_BONUS * mover.worth * (is_threatened(w, source) - is_threatened(w, target))
    if has(w, Health, victim):
        value += HP_VALUE
        if Health(w, victim).hp == 1:
            value += KILL_BONUS + (PREVENT_STRIKE_BONUS if has(w, Telegraph, victim) else 0)
    elif goal != NOWHERE and not Board(w).has_opponent:
        can_reach = mover.kind != PAWN or TileInfo(w, goal).y > TileInfo(w, source).y
        if can_reach:
            value += APPROACH_BONUS * (king_distance(w, source, goal) - king_distance(w, target, goal))
    return value


@mark_dangers.rule()
def mark_strikes(w: World, side: int) -> None:
    """Mark the tiles that are about to be struck. Enemies attack only White."""
    for enemy in each(w, Telegraph):
        if side == WHITE and will_strike(w, enemy):
            for row in range(scan_attack_zone(w, enemy)):
                Danger(w, AttackTile(w, row).tile).marked = True


@action_gain.rule()
def expect_hits(w: World, action: int) -> int:
    """Return what a kill gains, or else what a move gains by coming nearer to an enemy. That grows in a standoff."""
    if verb_of(action) >= VERB_PASS or not is_targetable(w, Tile(w, source_of(action)).unit):
        return 0
    source, target, goal = source_of(action), target_of(action), DangerScan(w).goal
    victim = Tile(w, target).unit
    if has(w, Health, victim):
        kills = Health(w, victim).hp == 1
        return (KILL_BONUS if kills else 0) + (HP_VALUE if kills and will_strike(w, victim) else 0)
    if goal == NOWHERE or Board(w).has_opponent:
        return 0
    if GameState(w).halfmove_clock <= STANDOFF_MOVES:
        return 2 * APPROACH_BONUS * max(-2, min(2, king_distance(w, source, goal) - king_distance(w, target, goal)))
    urgency = min(MAX_URGENCY, STANDOFF_DISTANCE_PENALTY * (GameState(w).halfmove_clock // STANDOFF_MOVES))
    return urgency * max(-2, min(2, steps_to(w, goal, source) - steps_to(w, goal, target)))


@inline
def can_hit(w: World) -> bool:
    """Return whether the deciding side has an action that hits an enemy."""
    first, found = ActionGen(w).count, False
    for row in range(first, list_actions(w, first)):
        found |= has(w, Health, Tile(w, target_of(ActionList(w, row).action)).unit)
    ActionGen(w).count = first
    return found


@inline
def most_valuable_threatened(w: World) -> int:
    """Return the worth of the two most valuable pieces that are about to be struck, packed in a byte each."""
    best_piece, highest, second = NOWHERE, 0, 0
    for enemy in each(w, Telegraph):
        if not will_strike(w, enemy):
            continue
        for row in range(scan_attack_zone(w, enemy)):
            piece = Tile(w, AttackTile(w, row).tile).unit
            if piece != best_piece and is_targetable(w, piece):
                worth = Unit(w, piece).worth
                second = max(second, min(highest, worth))
                if worth > highest:
                    best_piece, highest = piece, worth
    return highest << 8 | second


@evaluate.rule()
def evaluate_intruders(w: World, side: int) -> int:
    """Evaluate the enemies on a board where Black has an army too. They count against White."""
    packed = most_valuable_threatened(w)
    highest, second = packed >> 8, packed & 0xFF
    if GameState(w).side == WHITE:
        score = FORK_PENALTY * second + THREAT_PENALTY * (highest > 0)
    else:  # White has moved, so no piece on a marked tile can be saved.
        score = PAWN_VALUE * (highest + second)
    for enemy in each(w, Enemy):
        score += KILL_BONUS + INTRUDER_HP_VALUE * min(MAX_INTRUDER_HP, Health(w, enemy).hp)
    return -score if side == WHITE else score // (Board(w).sides - 1)


@evaluate.rule()
def evaluate_enemies(w: World, side: int) -> int:
    """Evaluate a level: White's material, less the enemies' hit points and what their warnings will cost."""
    score = 0
    for piece in each(w, Piece):
        score += PAWN_VALUE * Unit(w, piece).worth
    for enemy in each(w, Enemy):
        score -= KILL_BONUS + HP_VALUE * Health(w, enemy).hp
    # One move saves one piece, so what counts is the second most valuable one on a marked tile.
    packed = most_valuable_threatened(w)
    highest, second = packed >> 8, packed & 0xFF
    score += CAN_HIT_BONUS * can_hit(w) - FORK_PENALTY * second
    if GameState(w).halfmove_clock <= STANDOFF_MOVES or DangerScan(w).goal == NOWHERE:
        return score - THREAT_PENALTY * (highest > 0)
    # In a standoff, ignore warnings and bring every piece closer, since the nearest may be unable to hit.
    for piece in each(w, Piece):
        score -= STANDOFF_DISTANCE_PENALTY * king_distance(w, Position(w, piece).tile, DangerScan(w).goal)
    return score


@hash_rule_state.rule()
def hash_enemies(w: World) -> int:
    """Hash each enemy's tile, hit points and warning, or whether it has just struck."""
    total = 0
    for enemy in each(w, Enemy):
        aim = Telegraph(w, enemy).aim if has(w, Telegraph, enemy) else Enemy(w, enemy).struck_on == this_round(w)
        total ^= hash_mix(Position(w, enemy).tile << 16 | Health(w, enemy).hp, aim)
    return total >> 8


@side_strength.rule()
def count_hit_points(w: World, side: int) -> int:
    """Count the enemies' hit points as Black's strength."""
    total = 0
    for enemy in each(w, Enemy):
        total += Health(w, enemy).hp
    return total if side == BLACK else 0
