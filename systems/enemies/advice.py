"""What the enemy rules tell a bot. These are opinions in hundredths of a pawn; they never decide what happens."""

from rogueboard.ecs.driver import Offer, Offers, list_actions
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASSES, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    PAWN,
    PAWN_VALUE,
    WHITE,
    Board,
    Match,
    Piece,
    Position,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, fingerprint, promise, strength, survey
from rogueboard.systems.board.tiles import steps_between
from rogueboard.systems.board.units import is_held
from rogueboard.systems.enemies.components import Danger, Enemy, Health, Mark, Survey, Telegraph
from rogueboard.systems.enemies.scans import is_prey, scan_attack_zone, this_round

HIT_POINT = 110
KILL = 70
INTRUDER = 60  # For each hit point, where Black has an army and enemies need not be killed
MOST_FEARED = 6  # The hit points of one intruder that count
DODGE = 100  # For each point of the piece's worth
FORKED = 70  # For each point of worth that a second warning is likely to cost
WARNED = 25  # For the move that one warning will cost
POISED = 45  # For having a hit to make next
STEP_NEARER = 4
STANDOFF = 4  # So many moves without a blow make one.
CLOSING_IN = 20  # For each step between a piece and the enemy, in a standoff


@inline
def is_armed(w: World, enemy: int) -> bool:
    return has(w, Telegraph, enemy) and not is_held(w, enemy)


@survey.rule()
def survey_warnings(w: World, side: int) -> None:
    notes = Survey(w)
    notes.number += 1
    notes.prey = NOWHERE
    for enemy in each(w, Enemy):
        if notes.prey == NOWHERE:
            notes.prey = Position(w, enemy).tile
        if is_armed(w, enemy):
            for row in range(scan_attack_zone(w, enemy)):
                Danger(w, Mark(w, row).tile).survey = notes.number


@inline
def is_red(w: World, tile: int) -> bool:
    return Danger(w, tile).survey == Survey(w).number


@promise.rule()
def promise_against_enemies(w: World, action: int) -> int:
    if verb_of(action) >= PASSES or not is_prey(w, Tile(w, source_of(action)).unit):
        return 0
    source, target, prey = source_of(action), target_of(action), Survey(w).prey
    mover, victim = Unit(w, Tile(w, source).unit), Tile(w, target).unit
    value = DODGE * mover.worth * (is_red(w, source) - is_red(w, target))
    if has(w, Health, victim):
        value += HIT_POINT + (Health(w, victim).hp == 1) * (KILL + 5 * DODGE * has(w, Telegraph, victim))
    elif prey != NOWHERE and not Board(w).alternates:
        can_reach = mover.kind != PAWN or Square(w, prey).y > Square(w, source).y
        if can_reach:
            value += STEP_NEARER * (steps_between(w, source, prey) - steps_between(w, target, prey))
    return value


@inline
def can_hit(w: World) -> bool:
    first, found = Offers(w).count, False
    for row in range(first, list_actions(w, first)):
        found |= has(w, Health, Tile(w, target_of(Offer(w, row).action)).unit)
    Offers(w).count = first
    return found


@inline
def dearest_on_red(w: World) -> int:
    """The worth of the two dearest pieces that are about to be struck, in a byte each."""
    first, dearest, second = NOWHERE, 0, 0
    for enemy in each(w, Telegraph):
        for row in range(scan_attack_zone(w, enemy) * is_armed(w, enemy)):
            piece = Tile(w, Mark(w, row).tile).unit
            if piece != first and is_prey(w, piece):
                worth = Unit(w, piece).worth
                second = max(second, min(dearest, worth))
                if worth > dearest:
                    first, dearest = piece, worth
    return dearest << 8 | second


@evaluate.rule()
def evaluate_intruders(w: World, side: int) -> int:
    """For a board on which Black has an army too. Once White has moved, nothing on red can be saved."""
    both = dearest_on_red(w)
    dearest, second = both >> 8, both & 0xFF
    score = FORKED * second + WARNED * (dearest > 0) if Match(w).side == WHITE else PAWN_VALUE * (dearest + second)
    for enemy in each(w, Enemy):
        score += KILL + INTRUDER * min(MOST_FEARED, Health(w, enemy).hp)
    return -score if side == WHITE else score // (Board(w).sides - 1)


@evaluate.rule()
def evaluate_enemies(w: World, side: int) -> int:
    score = 0
    for piece in each(w, Piece):
        score += PAWN_VALUE * Unit(w, piece).worth
    for enemy in each(w, Enemy):
        score -= KILL + HIT_POINT * Health(w, enemy).hp
    # One move saves one piece, so what counts is the second dearest on red.
    both = dearest_on_red(w)
    dearest, second = both >> 8, both & 0xFF
    score += POISED * can_hit(w) - FORKED * second
    if Match(w).quiet <= STANDOFF or Survey(w).prey == NOWHERE:
        return score - WARNED * (dearest > 0)
    # Enemies that will not come must be gone to, warnings or no, and by every piece: the nearest may be of no use.
    for piece in each(w, Piece):
        score -= CLOSING_IN * steps_between(w, Position(w, piece).tile, Survey(w).prey)
    return score


@fingerprint.rule()
def fingerprint_enemies(w: World) -> int:
    total = 0
    for enemy in each(w, Enemy):
        aim = Telegraph(w, enemy).aim if has(w, Telegraph, enemy) else Enemy(w, enemy).struck_on == this_round(w)
        total ^= mix(Position(w, enemy).tile << 16 | Health(w, enemy).hp, aim)
    return total >> 8


@strength.rule()
def count_hit_points(w: World, side: int) -> int:
    total = 0
    for enemy in each(w, Enemy):
        total += Health(w, enemy).hp * (side == BLACK)
    return total
