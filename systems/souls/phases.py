"""Each phase has its own bodies and share of the health, so no damage carries over and no healing undoes one."""

from rogueboard.ecs.chance import roll
from rogueboard.ecs.driver import Phase, set_up, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, PAWN, Army
from rogueboard.systems.duel.components import FPS, LONG_AGO, Body, Bout, Corner, Kit, Push, Shot, Stats, Vitals
from rogueboard.systems.duel.fighters import enter, kit_of, now
from rogueboard.systems.duel.vocabulary import BY_BLACK, tell
from rogueboard.systems.souls.boss import adapt, first_body, form, lord, say
from rogueboard.systems.souls.components import (
    CLASS,
    LAST_BUILD,
    NONE,
    PLAYER,
    Descent,
    Form,
    Loadout,
    Lord,
    Memory,
    Quiz,
    Scheme,
    Struggle,
)
from rogueboard.systems.souls.gear import equip
from rogueboard.systems.souls.reading import read_player
from rogueboard.systems.souls.vocabulary import FOR_LAST_BUILD, FOR_MIRROR, FOR_RESHUFFLE, FOR_SHARD, GREETING, PHASE

FIRST_RIDDLE = 2 * FPS
HAND = 4  # The moves in use after a reshuffle


@inline
def phase_health(w: World) -> int:
    return Lord(w, lord(w)).health // Lord(w, lord(w)).forms


@inline
def copies_last_build(w: World) -> bool:
    return Form(w, form(w)).mirrors == LAST_BUILD and Memory(w).last_piece != NONE and not Struggle(w).shard_holds


@inline
def choose_shape(w: World) -> int:
    """The kit of the phase's bodies. This also takes up a mirror's weapon, or spends the Phase Shard."""
    struggle, memory, mirrors = Struggle(w), Memory(w), Form(w, form(w)).mirrors
    struggle.shard_holds = mirrors != 0 and Loadout(w).phase_shard and not struggle.shard_used
    struggle.shard_used |= struggle.shard_holds
    struggle.weapon = NONE
    if mirrors == 0 or struggle.shard_holds:
        return PAWN if mirrors else Form(w, form(w)).kit
    if copies_last_build(w):
        struggle.weapon = memory.last_weapon
        return memory.last_piece
    known = mirrors == CLASS and memory.favourite_weapon != NONE
    struggle.weapon = memory.favourite_weapon if known else Loadout(w).weapon
    return kit_of(w, PLAYER)


@kernel
def take_form(w: World, x: int, pause: int) -> None:
    struggle, boss, shape = Struggle(w), Lord(w, lord(w)), Form(w, form(w))
    kit, facing = choose_shape(w), 1 if Body(w, PLAYER).x > x else -1
    for body in each(w, Body):
        mark(w, Body, body, body == PLAYER)
        mark(w, Push, body, False)
    for row in each(w, Shot):
        mark(w, Shot, row, False)
    Army(w, BLACK).units, Bout(w).bodies, Scheme(w, PLAYER).burns_until = 0, 1, 0
    for place in range(shape.bodies):
        body = 1 + place
        enter(w, body, BLACK, kit, x + (2 * place + 1 - shape.bodies) * Kit(w, kit).width, facing)
        vitals, scheme = Vitals(w, body), Scheme(w, body)
        vitals.hp = vitals.most = (phase_health(w) + place) // shape.bodies
        vitals.safe_until, vitals.free_at, vitals.reeling = now(w) + pause - (pause == 0), now(w) + pause + 1, 0
        scheme.ready_at, scheme.plan, scheme.snare_at = now(w) + pause + shape.least_rest * body, 0, 0
        scheme.burns_until, Stats(w, body).slowness = 0, Descent(w).mirror_slowness * (shape.mirrors != 0)
        if struggle.weapon != NONE:
            equip(w, body, struggle.weapon)
    Corner(w, BLACK).most = phase_health(w) * boss.forms
    Corner(w, BLACK).reserve = phase_health(w) * (boss.forms - 1 - struggle.phase)
    struggle.began, struggle.said, struggle.deck, Quiz(w).due = now(w), 0, -1, now(w) + pause + FIRST_RIDDLE
    read_player(w)


@set_up.rule(20)
def awaken(w: World) -> None:
    Struggle(w).drank_at = LONG_AGO
    take_form(w, Body(w, 1).x, 0)


@kernel
def announce_phase(w: World) -> None:
    struggle = Struggle(w)
    say(w, GREETING, struggle.phase)
    if Form(w, form(w)).mirrors:
        adapt(w, 1, FOR_SHARD if struggle.shard_holds else FOR_LAST_BUILD if copies_last_build(w) else FOR_MIRROR, 0)


@kernel
def reshuffle(w: World) -> None:
    Struggle(w).deck = 0
    for _ in range(HAND):
        Struggle(w).deck |= 1 << roll(w, Form(w, form(w)).moves)
    adapt(w, first_body(w), FOR_RESHUFFLE, 0)


@system(Phase.JUDGE_MOVE, 100)
def phases(w: World) -> None:
    struggle, standing = Struggle(w), False
    for body in each(w, Body):
        standing |= body != PLAYER and Vitals(w, body).hp > 0
    if not standing and struggle.phase + 1 < Lord(w, lord(w)).forms:
        struggle.phase += 1
        take_form(w, Body(w, first_body(w)).x, Descent(w).pause)
        tell(w, PHASE, BY_BLACK, 1, PLAYER, 0, struggle.phase + 1)
