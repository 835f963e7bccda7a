"""Queries about a fighter, and the functions that spawn one, heal one and end its move."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army, GameState
from rogueboard.systems.duel.components import (
    HISTORY_FRAMES,
    HP,
    LONG_AGO,
    ActiveMove,
    Body,
    DuelRules,
    DuelState,
    FighterHistory,
    Guard,
    Kit,
    KnockbackSlide,
    MoveDef,
    Stamina,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.events import HEAL, emit_fighter_event
from rogueboard.systems.duel.hooks import on_heal


@inline
def now(w: World) -> int:
    """Return the number of the current frame, from 1."""
    return GameState(w).turn


@inline
def whole_hp(health: int) -> int:
    """Return health in whole points, rounded up so that only a knocked-out fighter has 0."""
    return -(-health // HP)


@inline
def kit_of(w: World, fighter: int) -> int:
    """Return the fighter's row of Kit."""
    return Stats(w, fighter).kit


@inline
def is_free(w: World, fighter: int) -> bool:
    """Return whether the fighter can act: it is neither making a move nor stunned."""
    return ActiveMove(w, fighter).move == 0 and now(w) >= Vitals(w, fighter).free_at


@inline
def frames_busy(w: World, fighter: int) -> int:
    """Return the number of coming frames in which the fighter cannot act, if it releases every button."""
    current = ActiveMove(w, fighter)
    return max(MoveDef(w, current.move).total - current.age + current.hold, Vitals(w, fighter).free_at - now(w) - 1, 0)


@inline
def active_frame(w: World, fighter: int) -> int:
    """Return which of its move's active frames the fighter is in, from 1, or 0 if it is in none."""
    current = ActiveMove(w, fighter)
    frame = current.age - MoveDef(w, current.move).startup
    return frame if 0 < frame <= MoveDef(w, current.move).active else 0


@inline
def is_doing(w: World, fighter: int, kind: int) -> bool:
    """Return whether the fighter is in the active frames of a move of that kind."""
    return MoveDef(w, ActiveMove(w, fighter).move).kind == kind and active_frame(w, fighter) > 0


@inline
def is_invulnerable(w: World, fighter: int) -> bool:
    """Return whether the fighter is in a move's invincibility frames (i-frames), or is protected for a time."""
    current = ActiveMove(w, fighter)
    dodging = (
        current.move != 0 and MoveDef(w, current.move).safe_from <= current.age <= MoveDef(w, current.move).safe_to
    )
    return dodging or now(w) <= Vitals(w, fighter).safe_until


@inline
def can_guard(w: World, fighter: int) -> bool:
    """Return whether the fighter is on the ground, making no move and not in hitstun."""
    vitals = Vitals(w, fighter)
    return (
        ActiveMove(w, fighter).move == 0
        and Body(w, fighter).y == 0
        and not (vitals.reeling and now(w) < vitals.free_at)
    )


@inline
def is_parrying(w: World, fighter: int) -> bool:
    """Return whether the fighter's parry window is open."""
    return now(w) - Guard(w, fighter).armed_at < DuelRules(w).parry_frames and can_guard(w, fighter)


@inline
def is_exhausted(w: World, fighter: int) -> bool:
    """Return whether the fighter has recently run out of stamina."""
    return now(w) - Stamina(w, fighter).exhausted_at <= DuelRules(w).exhausted_frames


@inline
def nearest_foe(w: World, fighter: int) -> int:
    """Return the nearest fighter of the other side, or NOBODY."""
    if rows(w, Body) == 2:
        return 1 - fighter if has(w, Body, 1 - fighter) else NOBODY
    found, least_distance = NOBODY, 0
    for other in each(w, Body):
        distance = abs(Body(w, other).x - Body(w, fighter).x)
        if Body(w, other).side != Body(w, fighter).side and (found == NOBODY or distance < least_distance):
            found, least_distance = other, distance
    return found


@inline
def clamp_to_walls(w: World, fighter: int, x: int) -> int:
    """Return the position nearest to `x` at which the fighter's body is inside the arena."""
    half = Body(w, fighter).width >> 1
    return max(half, min(DuelRules(w).width - half, x))


@inline
def end_move(w: World, fighter: int) -> None:
    """End the fighter's move, and remember it as its last."""
    current = ActiveMove(w, fighter)
    if current.move:
        current.last, current.ended = current.move, now(w)
    current.move = current.age = current.hold = current.charge = 0


@inline
def heal(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    """Restore health, up to the maximum. A fighter who has none left gains nothing."""
    vitals = Vitals(w, fighter)
    gain = min(amount, vitals.most - vitals.hp) if vitals.hp > 0 else 0
    vitals.hp += gain
    emit_fighter_event(w, HEAL, fighter, ActiveMove(w, fighter).move, gain)
    on_heal(w, fighter, gain, by_flask)


@kernel
def spawn_fighter(w: World, fighter: int, side: int, kind: int, x: int, facing: int) -> None:
    """Put a fighter of that kit into the arena, with full health and stamina."""
    kit, body, stats = Kit(w, kind), Body(w, fighter), Stats(w, fighter)
    mark(w, Body, fighter, True)
    mark(w, KnockbackSlide, fighter, False)
    end_move(w, fighter)
    Army(w, side).units += 1
    DuelState(w).bodies = max(DuelState(w).bodies, fighter + 1)
    body.side, body.facing, body.width, body.height = side, facing, kit.width, kit.height
    body.x, body.y, body.rise, body.jumps = clamp_to_walls(w, fighter, x), 0, 0, 0
    stats.kit, stats.attack, stats.ranged, stats.defense = kind, kit.attack, kit.ranged, kit.defense
    stats.speed, stats.regen, stats.slowness = kit.speed, kit.regen, 0
    vitals, pool, guard = Vitals(w, fighter), Stamina(w, fighter), Guard(w, fighter)
    vitals.hp = vitals.most = kit.health
    pool.left = pool.most = kit.stamina
    vitals.safe_until = LONG_AGO
    vitals.wounded_at = pool.spent_at = pool.exhausted_at = guard.armed_at = guard.met_at = LONG_AGO
    for row in range(HISTORY_FRAMES * fighter, HISTORY_FRAMES * (fighter + 1)):
        history = FighterHistory(w, row)
        history.x, history.y, history.move, history.age, history.facing = body.x, 0, 0, 0, facing
