"""A boss's answers to the player's habits. Each is an ordinary move with a telegraph, and an event that says why."""

from rogueboard.ecs.chance import roll
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, KNIGHT, QUEEN
from rogueboard.systems.duel.components import (
    COUNTER,
    FLASK,
    FPS,
    PIXEL,
    ROLL,
    SHOT,
    Act,
    Body,
    Habit,
    Kit,
    Move,
    Pad,
    Shot,
    Usage,
    Vitals,
)
from rogueboard.systems.duel.fighters import kit_of, now, within_walls
from rogueboard.systems.duel.moves import is_attack, start_move
from rogueboard.systems.duel.projectiles import loose
from rogueboard.systems.duel.sight import gap_to
from rogueboard.systems.souls.boss import adapt
from rogueboard.systems.souls.components import PLAYER, Descent, Reading, Rejoinder, Scheme, Struggle
from rogueboard.systems.souls.vocabulary import FOR_AGGRESSION, FOR_CLASS, FOR_ITEMS, FOR_LEFT, FOR_PASSIVITY

QUICK_SUCCESSION = 10 * FPS
MASHING = 5  # Attacks in a row, with no pause and nothing else between them
TURTLING = 6 * FPS
NEAR = 130 * PIXEL
SNARE_LAG = 6  # From a blow to its snare: just after a well-timed dodge has stopped being invulnerable


@inline
def dares(w: World, chance: int) -> bool:
    return chance > 0 and roll(w, 100) < chance


@inline
def gap_of(w: World, body: int) -> int:
    return gap_to(w, body, PLAYER, Body(w, PLAYER).x)


@inline
def launch(w: World, body: int, move: int) -> None:
    Body(w, body).facing = 1 if Body(w, PLAYER).x > Body(w, body).x else -1
    Pad(w, body).lean = 0
    start_move(w, body, move, 0)


@inline
def has_its_turn(w: World, body: int) -> bool:
    others = 0
    for other in each(w, Body):
        others += other != PLAYER and other != body and Act(w, other).move != 0
    return others < Descent(w).attackers


@inline
def can_break_off(w: World, body: int) -> bool:
    """It may cut a recovery short, but never a wind-up that it has shown or a stun that the player has earned."""
    act = Act(w, body)
    move = Move(w, act.move)
    idle = act.move == 0 or act.age > move.startup + move.active or move.kind == COUNTER
    return idle and now(w) >= Vitals(w, body).free_at and has_its_turn(w, body)


@inline
def counter(w: World, body: int, move: int, cause: int) -> None:
    if move and can_break_off(w, body):
        adapt(w, body, cause, move)
        launch(w, body, move)


@inline
def is_cue(w: World, body: int) -> bool:
    """Whether the move that the player has just begun is what their class is known for."""
    piece, move = kit_of(w, PLAYER), Act(w, PLAYER).move
    if piece == BISHOP:
        return Move(w, move).kind == SHOT and gap_of(w, body) > NEAR
    return piece != KNIGHT and piece != QUEEN and is_attack(w, move) and gap_of(w, body) < NEAR


@inline
def lift_snares(w: World) -> None:
    """The other way is always safe, even where a wall or a body pushes the player back."""
    for row in each(w, Shot):
        mark(w, Shot, row, Shot(w, row).move != Descent(w).on_dodge)
    Struggle(w).snared = 0


@kernel
def weigh_new_move(w: World, body: int) -> None:
    act, struggle, reading = Act(w, PLAYER), Struggle(w), Reading(w)
    if Move(w, act.move).kind == FLASK:
        struggle.hounded = struggle.thirsty or dares(w, reading.items)
        struggle.thirsty, struggle.drank_at = act.began - struggle.drank_at <= QUICK_SUCCESSION, act.began
    elif Move(w, act.move).kind == ROLL and act.way == -struggle.snared:
        lift_snares(w)
    elif act.streak >= MASHING or (act.streak > 1 and dares(w, reading.aggression)):
        if Move(w, act.move).kind == SHOT or gap_of(w, body) < NEAR:
            counter(w, body, Descent(w).on_aggression, FOR_AGGRESSION)
    elif is_cue(w, body) and dares(w, reading.piece):
        counter(w, body, Rejoinder(w, kit_of(w, PLAYER)).move, FOR_CLASS)


@inline
def watch_player(w: World, body: int) -> None:
    """`body` is the nearest to the player."""
    act, struggle, player, piece = Act(w, PLAYER), Struggle(w), Body(w, PLAYER), kit_of(w, PLAYER)
    if act.move and act.began != struggle.noticed:
        struggle.noticed = act.began
        weigh_new_move(w, body)
    if struggle.hounded:
        struggle.hounded = Move(w, act.move).kind == FLASK
        if struggle.hounded and can_break_off(w, body):
            struggle.hounded = False
            counter(w, body, Descent(w).on_items, FOR_ITEMS)
    if player.y and (piece == KNIGHT or piece == QUEEN) and now(w) % (FPS >> 2) == 0:  # noqa: SIM102, SIM109
        if Act(w, body).move == 0 and gap_of(w, body) < NEAR and dares(w, Reading(w).piece):
            counter(w, body, Rejoinder(w, piece).move, FOR_CLASS)


@inline
def plan_against_passivity(w: World, body: int) -> bool:
    idle = now(w) - Habit(w, PLAYER).attacked_at > TURTLING
    grabs = Descent(w).on_passivity != 0 and dares(w, max(Reading(w).passivity, Descent(w).read_chance * idle))
    if grabs:
        Scheme(w, body).plan, Scheme(w, body).motive = Descent(w).on_passivity, FOR_PASSIVITY
    return grabs


@inline
def plan_snare(w: World, body: int) -> None:
    """The blow that has just begun will make the player dodge. Time a snare for where that usually ends."""
    act, snare = Act(w, body), Descent(w).on_dodge
    move = Move(w, act.move)
    if snare and dares(w, Reading(w).dodge):
        speed = move.speed if move.kind == SHOT else move.travel // move.active
        flight = max(0, gap_of(w, body) - move.reach) // speed if speed else 0
        lands = now(w) + move.startup + act.hold + flight + SNARE_LAG
        Scheme(w, body).snare_at = max(now(w) + 1, lands - Move(w, snare).warning)


@kernel
def lay_snare(w: World, body: int) -> None:
    way, snare = Reading(w).way, Descent(w).on_dodge
    if way:
        spot = Body(w, PLAYER).x + way * Move(w, Kit(w, kit_of(w, PLAYER)).on_dodge).travel
        Struggle(w).snared = way
        Usage(w, 2 * snare + BLACK).uses += 1
        adapt(w, body, FOR_LEFT + (way > 0), snare)
        loose(w, body, snare, within_walls(w, PLAYER, spot), Move(w, snare).warning)
