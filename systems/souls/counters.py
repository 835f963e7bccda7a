"""A boss's answers to the player's habits. Each is an ordinary move with a telegraph, and an event that says why."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.rng import roll
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, KNIGHT, QUEEN
from rogueboard.systems.duel.bots.perception import gap_to
from rogueboard.systems.duel.components import (
    COUNTER,
    FLASK,
    FPS,
    PIXEL,
    ROLL,
    SHOT,
    ActiveMove,
    Body,
    HabitCounts,
    InputState,
    Kit,
    MoveDef,
    MoveUsage,
    Projectile,
    Vitals,
)
from rogueboard.systems.duel.fighters import clamp_to_walls, kit_of, now
from rogueboard.systems.duel.moves import is_attack, start_move
from rogueboard.systems.duel.projectiles import spawn_projectile
from rogueboard.systems.souls.boss import announce_adaptation
from rogueboard.systems.souls.components import (
    PLAYER,
    BossBodyState,
    BossFightState,
    ClassCounter,
    CounterChances,
    SoulsRules,
)
from rogueboard.systems.souls.events import FOR_AGGRESSION, FOR_CLASS, FOR_ITEMS, FOR_LEFT, FOR_PASSIVITY

DOUBLE_DRINK_FRAMES = 10 * FPS
MASHING_STREAK = 5  # Attacks in a row, with no pause and nothing else between them
TURTLING_FRAMES = 6 * FPS
NEAR = 130 * PIXEL
SNARE_LAG = 6  # From a blow to its snare: just after a well-timed dodge has stopped being invulnerable


@inline
def roll_chance(w: World, chance: int) -> bool:
    return chance > 0 and roll(w, 100) < chance


@inline
def gap_to_player(w: World, body: int) -> int:
    return gap_to(w, body, PLAYER, Body(w, PLAYER).x)


@inline
def start_boss_move(w: World, body: int, move: int) -> None:
    Body(w, body).facing = 1 if Body(w, PLAYER).x > Body(w, body).x else -1
    InputState(w, body).lean = 0
    start_move(w, body, move, 0)


@inline
def has_attack_slot(w: World, body: int) -> bool:
    others = 0
    for other in each(w, Body):
        others += other != PLAYER and other != body and ActiveMove(w, other).move != 0
    return others < SoulsRules(w).attackers


@inline
def can_cancel_move(w: World, body: int) -> bool:
    """It may cut a recovery short, but never a wind-up that it has shown or a stun that the player has earned."""
    act = ActiveMove(w, body)
    move = MoveDef(w, act.move)
    idle = act.move == 0 or act.age > move.startup + move.active or move.kind == COUNTER
    return idle and now(w) >= Vitals(w, body).free_at and has_attack_slot(w, body)


@inline
def try_counter(w: World, body: int, move: int, cause: int) -> None:
    if move and can_cancel_move(w, body):
        announce_adaptation(w, body, cause, move)
        start_boss_move(w, body, move)


@inline
def is_class_signature(w: World, body: int) -> bool:
    """Whether the move that the player has just begun is what their class is known for."""
    piece, move = kit_of(w, PLAYER), ActiveMove(w, PLAYER).move
    if piece == BISHOP:
        return MoveDef(w, move).kind == SHOT and gap_to_player(w, body) > NEAR
    return piece != KNIGHT and piece != QUEEN and is_attack(w, move) and gap_to_player(w, body) < NEAR


@inline
def clear_snares(w: World) -> None:
    """The other way is always safe, even where a wall or a body pushes the player back."""
    for row in each(w, Projectile):
        mark(w, Projectile, row, Projectile(w, row).move != SoulsRules(w).on_dodge)
    BossFightState(w).snare_direction = 0


@kernel
def react_to_new_move(w: World, body: int) -> None:
    act, struggle, reading = ActiveMove(w, PLAYER), BossFightState(w), CounterChances(w)
    if MoveDef(w, act.move).kind == FLASK:
        struggle.lunge_pending = struggle.drank_twice or roll_chance(w, reading.items)
        struggle.drank_twice, struggle.drank_at = act.began - struggle.drank_at <= DOUBLE_DRINK_FRAMES, act.began
    elif MoveDef(w, act.move).kind == ROLL and act.way == -struggle.snare_direction:
        clear_snares(w)
    elif act.streak >= MASHING_STREAK or (act.streak > 1 and roll_chance(w, reading.aggression)):
        if MoveDef(w, act.move).kind == SHOT or gap_to_player(w, body) < NEAR:
            try_counter(w, body, SoulsRules(w).on_aggression, FOR_AGGRESSION)
    elif is_class_signature(w, body) and roll_chance(w, reading.piece):
        try_counter(w, body, ClassCounter(w, kit_of(w, PLAYER)).move, FOR_CLASS)


@inline
def react_to_player(w: World, body: int) -> None:
    """`body` is the nearest to the player."""
    act, struggle, player, piece = ActiveMove(w, PLAYER), BossFightState(w), Body(w, PLAYER), kit_of(w, PLAYER)
    if act.move and act.began != struggle.noticed:
        struggle.noticed = act.began
        react_to_new_move(w, body)
    if struggle.lunge_pending:
        struggle.lunge_pending = MoveDef(w, act.move).kind == FLASK
        if struggle.lunge_pending and can_cancel_move(w, body):
            struggle.lunge_pending = False
            try_counter(w, body, SoulsRules(w).on_items, FOR_ITEMS)
    if player.y and (piece == KNIGHT or piece == QUEEN) and now(w) % (FPS >> 2) == 0:  # noqa: SIM102, SIM109
        if ActiveMove(w, body).move == 0 and gap_to_player(w, body) < NEAR and roll_chance(w, CounterChances(w).piece):
            try_counter(w, body, ClassCounter(w, piece).move, FOR_CLASS)


@inline
def plan_against_passivity(w: World, body: int) -> bool:
    idle = now(w) - HabitCounts(w, PLAYER).attacked_at > TURTLING_FRAMES
    grabs = SoulsRules(w).on_passivity != 0 and roll_chance(
        w, max(CounterChances(w).passivity, SoulsRules(w).read_chance * idle)
    )
    if grabs:
        BossBodyState(w, body).plan, BossBodyState(w, body).counter_cause = SoulsRules(w).on_passivity, FOR_PASSIVITY
    return grabs


@inline
def plan_snare(w: World, body: int) -> None:
    """The blow that has just begun will make the player dodge. Time a snare for where that usually ends."""
    act, snare = ActiveMove(w, body), SoulsRules(w).on_dodge
    move = MoveDef(w, act.move)
    if snare and roll_chance(w, CounterChances(w).dodge):
        speed = move.speed if move.kind == SHOT else move.travel // move.active
        flight = max(0, gap_to_player(w, body) - move.reach) // speed if speed else 0
        lands = now(w) + move.startup + act.hold + flight + SNARE_LAG
        BossBodyState(w, body).snare_at = max(now(w) + 1, lands - MoveDef(w, snare).warning)


@kernel
def lay_snare(w: World, body: int) -> None:
    way, snare = CounterChances(w).way, SoulsRules(w).on_dodge
    if way:
        spot = Body(w, PLAYER).x + way * MoveDef(w, Kit(w, kit_of(w, PLAYER)).on_dodge).travel
        BossFightState(w).snare_direction = way
        MoveUsage(w, 2 * snare + BLACK).uses += 1
        announce_adaptation(w, body, FOR_LEFT + (way > 0), snare)
        spawn_projectile(w, body, snare, clamp_to_walls(w, PLAYER, spot), MoveDef(w, snare).warning)
