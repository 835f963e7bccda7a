"""What every system asks about a fighter, and the few ways to change one."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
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
    """The frame's number, from 1."""
    return GameState(w).turn


@inline
def whole_hp(health: int) -> int:
    """Rounded up, so that only the fallen have none."""
    return -(-health // HP)


@inline
def kit_of(w: World, fighter: int) -> int:
    return Stats(w, fighter).kit


@inline
def is_free(w: World, fighter: int) -> bool:
    return ActiveMove(w, fighter).move == 0 and now(w) >= Vitals(w, fighter).free_at


@inline
def frames_busy(w: World, fighter: int) -> int:
    """How many of the frames to come it cannot act in, if it lets go of any button that it holds."""
    act = ActiveMove(w, fighter)
    return max(MoveDef(w, act.move).total - act.age + act.hold, Vitals(w, fighter).free_at - now(w) - 1, 0)


@inline
def active_frame(w: World, fighter: int) -> int:
    """Which of its move's active frames this is, from 1, or 0 if it is none."""
    act = ActiveMove(w, fighter)
    frame = act.age - MoveDef(w, act.move).startup
    return frame if 0 < frame <= MoveDef(w, act.move).active else 0


@inline
def is_doing(w: World, fighter: int, kind: int) -> bool:
    return MoveDef(w, ActiveMove(w, fighter).move).kind == kind and active_frame(w, fighter) > 0


@inline
def is_invulnerable(w: World, fighter: int) -> bool:
    act = ActiveMove(w, fighter)
    dodging = act.move != 0 and MoveDef(w, act.move).safe_from <= act.age <= MoveDef(w, act.move).safe_to
    return dodging or now(w) <= Vitals(w, fighter).safe_until


@inline
def can_guard(w: World, fighter: int) -> bool:
    vitals = Vitals(w, fighter)
    return (
        ActiveMove(w, fighter).move == 0
        and Body(w, fighter).y == 0
        and not (vitals.reeling and now(w) < vitals.free_at)
    )


@inline
def is_parrying(w: World, fighter: int) -> bool:
    return now(w) - Guard(w, fighter).armed_at < DuelRules(w).parry_frames and can_guard(w, fighter)


@inline
def is_exhausted(w: World, fighter: int) -> bool:
    return now(w) - Stamina(w, fighter).exhausted_at <= DuelRules(w).exhausted_frames


@inline
def nearest_foe(w: World, fighter: int) -> int:
    found, least = NOBODY, 0
    for other in each(w, Body):
        distance = abs(Body(w, other).x - Body(w, fighter).x)
        if Body(w, other).side != Body(w, fighter).side and (found == NOBODY or distance < least):
            found, least = other, distance
    return found


@inline
def clamp_to_walls(w: World, fighter: int, x: int) -> int:
    half = Body(w, fighter).width >> 1
    return max(half, min(DuelRules(w).width - half, x))


@inline
def end_move(w: World, fighter: int) -> None:
    act = ActiveMove(w, fighter)
    if act.move:
        act.last, act.ended = act.move, now(w)
    act.move = act.age = act.hold = act.charge = 0


@inline
def heal(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    vitals = Vitals(w, fighter)
    gain = min(amount, vitals.most - vitals.hp) * (vitals.hp > 0)
    vitals.hp += gain
    emit_fighter_event(w, HEAL, fighter, ActiveMove(w, fighter).move, gain)
    on_heal(w, fighter, gain, by_flask)


@kernel
def spawn_fighter(w: World, fighter: int, side: int, kind: int, x: int, facing: int) -> None:
    """Bring a fighter of that kit in, fresh."""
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
    vitals, breath, guard = Vitals(w, fighter), Stamina(w, fighter), Guard(w, fighter)
    vitals.hp = vitals.most = kit.health
    breath.left = breath.most = kit.stamina
    vitals.safe_until = LONG_AGO
    vitals.wounded_at = breath.spent_at = breath.exhausted_at = guard.armed_at = guard.met_at = LONG_AGO
    for row in range(HISTORY_FRAMES * fighter, HISTORY_FRAMES * (fighter + 1)):
        trace = FighterHistory(w, row)
        trace.x, trace.y, trace.move, trace.age, trace.facing = body.x, 0, 0, 0, facing
