"""A boss's counters to the player's habits. Each is an ordinary telegraphed move, with an event that says why."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark, rows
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
    Stamina,
    Vitals,
)
from rogueboard.systems.duel.fighters import clamp_to_walls, kit_of, now
from rogueboard.systems.duel.moves import is_attack, start_move
from rogueboard.systems.duel.projectiles import spawn_projectile
from rogueboard.systems.souls.boss import announce_adaptation, boss_row
from rogueboard.systems.souls.components import (
    PLAYER,
    BossBodyState,
    BossFightState,
    ClassAnswer,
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
    """Return True with that percentage chance. A chance of 0 draws no random number."""
    return chance > 0 and roll(w, 100) < chance


@inline
def gap_to_player(w: World, body: int) -> int:
    """Return the distance between that body and the player's."""
    return gap_to(w, body, PLAYER, Body(w, PLAYER).x)


@inline
def start_boss_move(w: World, body: int, move: int) -> None:
    """Turn the body towards the player, and start the move."""
    Body(w, body).facing = 1 if Body(w, PLAYER).x > Body(w, body).x else -1
    InputState(w, body).lean = 0
    start_move(w, body, move, 0)


@inline
def has_attack_slot(w: World, body: int) -> bool:
    """Return whether few enough of the boss's other bodies are attacking for this one to join in."""
    others = 0
    for other in each(w, Body):
        others += other != PLAYER and other != body and ActiveMove(w, other).move != 0
    return others < SoulsRules(w).attackers


@inline
def can_cancel_move(w: World, body: int) -> bool:
    """Return whether the body may start a counter now. It may cut short a recovery, but not a wind-up or a stun."""
    current = ActiveMove(w, body)
    move = MoveDef(w, current.move)
    idle = current.move == 0 or current.age > move.startup + move.active or move.kind == COUNTER
    return idle and now(w) >= Vitals(w, body).free_at and has_attack_slot(w, body)


@inline
def try_counter(w: World, body: int, move: int, cause: int) -> None:
    """Announce and start the counter, if there is one and the body is able to."""
    if move and can_cancel_move(w, body):
        announce_adaptation(w, body, cause, move)
        start_boss_move(w, body, move)


@inline
def is_class_signature(w: World, body: int) -> bool:
    """Return whether the move that the player has just started is typical of their class."""
    piece, move = kit_of(w, PLAYER), ActiveMove(w, PLAYER).move
    if piece == BISHOP:
        return MoveDef(w, move).kind == SHOT and gap_to_player(w, body) > NEAR
    return piece != KNIGHT and piece != QUEEN and is_attack(w, move) and gap_to_player(w, body) < NEAR


@inline
def clear_snares(w: World) -> None:
    """Remove the snares, so that dodging the other way is safe even if a wall or a body pushes the player back."""
    for row in each(w, Projectile):
        mark(w, Projectile, row, Projectile(w, row).move != SoulsRules(w).on_dodge)
    BossFightState(w).snare_direction = 0


@kernel
def react_to_new_move(w: World, body: int) -> None:
    """Decide whether to counter the move that the player has just started."""
    current, fight, chances = ActiveMove(w, PLAYER), BossFightState(w), CounterChances(w)
    if MoveDef(w, current.move).kind == FLASK:
        fight.lunge_pending = fight.drank_twice or roll_chance(w, chances.items)
        fight.drank_twice, fight.drank_at = current.began - fight.drank_at <= DOUBLE_DRINK_FRAMES, current.began
    elif MoveDef(w, current.move).kind == ROLL and current.way == -fight.snare_direction:
        clear_snares(w)
    elif current.streak >= MASHING_STREAK or (current.streak > 1 and roll_chance(w, chances.aggression)):
        if MoveDef(w, current.move).kind == SHOT or gap_to_player(w, body) < NEAR:
            try_counter(w, body, SoulsRules(w).on_aggression, FOR_AGGRESSION)
    elif is_class_signature(w, body) and roll_chance(w, chances.piece):
        try_counter(w, body, ClassCounter(w, kit_of(w, PLAYER)).move, FOR_CLASS)


@inline
def react_to_player(w: World, body: int) -> None:
    """Counter the player's new move, drink or jump with `body`, which is the nearest to them."""
    current, fight, player, piece = ActiveMove(w, PLAYER), BossFightState(w), Body(w, PLAYER), kit_of(w, PLAYER)
    if current.move and current.began != fight.noticed:
        fight.noticed = current.began
        react_to_new_move(w, body)
    if fight.lunge_pending:
        fight.lunge_pending = MoveDef(w, current.move).kind == FLASK
        if fight.lunge_pending and can_cancel_move(w, body):
            fight.lunge_pending = False
            try_counter(w, body, SoulsRules(w).on_items, FOR_ITEMS)
    if player.y and (piece == KNIGHT or piece == QUEEN) and now(w) % (FPS >> 2) == 0:  # noqa: SIM102, SIM109
        if ActiveMove(w, body).move == 0 and gap_to_player(w, body) < NEAR and roll_chance(w, CounterChances(w).piece):
            try_counter(w, body, ClassCounter(w, piece).move, FOR_CLASS)


@inline
def plan_against_passivity(w: World, body: int) -> bool:
    """Plan a grab by chance if the player is passive, and return whether one was planned.

    A player whose attack costs stamina is not passive while they lack enough for it and a dodge.
    """
    kit = Kit(w, kit_of(w, PLAYER))
    cost = MoveDef(w, kit.on_attack).cost
    if cost and Stamina(w, PLAYER).left < min(cost + MoveDef(w, kit.on_dodge).cost, Stamina(w, PLAYER).most):
        return False
    idle = now(w) - HabitCounts(w, PLAYER).attacked_at > TURTLING_FRAMES
    grabs = SoulsRules(w).on_passivity != 0 and roll_chance(
        w, max(CounterChances(w).passivity, SoulsRules(w).read_chance * idle)
    )
    if grabs:
        BossBodyState(w, body).plan, BossBodyState(w, body).counter_cause = SoulsRules(w).on_passivity, FOR_PASSIVITY
    return grabs


@inline
def plan_class_answer(w: World, body: int) -> bool:
    """Plan by chance the move that the boss keeps for the player's class, and return whether it was planned."""
    answer = ClassAnswer(w, boss_row(w) * rows(w, ClassCounter) + kit_of(w, PLAYER))
    plans = roll_chance(w, answer.chance)
    if plans:
        BossBodyState(w, body).plan, BossBodyState(w, body).counter_cause = answer.move, FOR_CLASS
    return plans


@inline
def plan_snare(w: World, body: int) -> None:
    """Schedule a snare by chance, to catch the player's dodge of the attack that has just started."""
    current, snare = ActiveMove(w, body), SoulsRules(w).on_dodge
    move = MoveDef(w, current.move)
    if snare and roll_chance(w, CounterChances(w).dodge):
        speed = move.speed if move.kind == SHOT else move.travel // move.active
        flight = max(0, gap_to_player(w, body) - move.reach) // speed if speed else 0
        lands = now(w) + move.startup + current.hold + flight + SNARE_LAG
        BossBodyState(w, body).snare_at = max(now(w) + 1, lands - MoveDef(w, snare).warning)


@kernel
def lay_snare(w: World, body: int) -> None:
    """Spawn a pillar where the player's usual dodge would end."""
    direction, snare = CounterChances(w).way, SoulsRules(w).on_dodge
    if direction:
        spot = Body(w, PLAYER).x + direction * MoveDef(w, Kit(w, kit_of(w, PLAYER)).on_dodge).travel
        BossFightState(w).snare_direction = direction
        MoveUsage(w, 2 * snare + BLACK).uses += 1
        announce_adaptation(w, body, FOR_LEFT + (direction > 0), snare)
        spawn_projectile(w, body, snare, clamp_to_walls(w, PLAYER, spot), MoveDef(w, snare).warning)
