"""Starts a boss's phases. Each has its own bodies and health, so neither damage nor healing crosses between them."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark, rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import Phase, on_new_game, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, PAWN, Army
from rogueboard.systems.duel.components import (
    FPS,
    LONG_AGO,
    Body,
    DuelState,
    Kit,
    KnockbackSlide,
    Projectile,
    Stats,
    Team,
    Vitals,
)
from rogueboard.systems.duel.events import BY_BLACK, emit_duel_event
from rogueboard.systems.duel.fighters import kit_of, now, spawn_fighter
from rogueboard.systems.souls.boss import announce_adaptation, boss_row, first_boss_body, phase_row, say_once
from rogueboard.systems.souls.components import (
    CLASS,
    LAST_BUILD,
    NONE,
    PLAYER,
    RECENT,
    BossBodyState,
    BossDef,
    BossFightState,
    ClassCounter,
    CopyStrength,
    Loadout,
    PhaseDef,
    RememberedHabits,
    RiddleState,
    SoulsRules,
)
from rogueboard.systems.souls.events import (
    FOR_LAST_BUILD,
    FOR_MIRROR,
    FOR_RESHUFFLE,
    FOR_SHARD,
    FOR_WEAPON,
    GREETING,
    PHASE,
)
from rogueboard.systems.souls.gear import add_percent, equip
from rogueboard.systems.souls.habit_model import estimate_habits

FIRST_RIDDLE_DELAY = 2 * FPS
RESHUFFLE_MOVES = 4  # The moves in use after a reshuffle


@inline
def phase_health(w: World) -> int:
    """Return one phase's share of the boss's health."""
    return BossDef(w, boss_row(w)).health // BossDef(w, boss_row(w)).phase_count


@inline
def copies_last_build(w: World) -> bool:
    """Return whether this phase copies the player's build from the last run."""
    return (
        PhaseDef(w, phase_row(w)).mirrors == LAST_BUILD
        and RememberedHabits(w).last_piece != NONE
        and not BossFightState(w).shard_holds
    )


@inline
def choose_phase_kit(w: World) -> int:
    """Return the kit of the phase's bodies, and choose their weapon. A mirror may use up the Phase Shard.

    A boss takes up the player's most used weapon, except in a phase that ignores the memory.
    """
    fight, memory, mirrors = BossFightState(w), RememberedHabits(w), PhaseDef(w, phase_row(w)).mirrors
    fight.shard_holds = mirrors != 0 and Loadout(w).phase_shard and not fight.shard_used
    fight.shard_used |= fight.shard_holds
    if fight.shard_holds:
        fight.weapon = NONE
        return PAWN
    if mirrors == 0:
        fight.weapon = NONE if PhaseDef(w, phase_row(w)).recalls == RECENT else memory.favourite_weapon
        return PhaseDef(w, phase_row(w)).kit
    if copies_last_build(w):
        fight.weapon = memory.last_weapon
        return memory.last_piece
    known = mirrors == CLASS and memory.favourite_weapon != NONE
    fight.weapon = memory.favourite_weapon if known else Loadout(w).weapon
    return kit_of(w, PLAYER)


@inline
def scale_damage(w: World, body: int, percent: int) -> None:
    """Scale the body's attack and ranged stats, and with them what a stance reflects of its blows."""
    stats = Stats(w, body)
    stats.attack, stats.ranged = add_percent(stats.attack, percent - 100), add_percent(stats.ranged, percent - 100)


@kernel
def start_phase(w: World, x: int, pause: int) -> None:
    """Replace the boss's bodies by those of the current phase, around `x`. They wait for `pause` frames."""
    fight, boss, phase = BossFightState(w), BossDef(w, boss_row(w)), PhaseDef(w, phase_row(w))
    kit, facing = choose_phase_kit(w), 1 if Body(w, PLAYER).x > x else -1
    for body in each(w, Body):
        mark(w, Body, body, body == PLAYER)
        mark(w, KnockbackSlide, body, False)
    for row in each(w, Projectile):
        mark(w, Projectile, row, False)
    Army(w, BLACK).units, DuelState(w).bodies, BossBodyState(w, PLAYER).burns_until = 0, 1, 0
    for place in range(phase.bodies):
        body = 1 + place
        spawn_fighter(w, body, BLACK, kit, x + (2 * place + 1 - phase.bodies) * Kit(w, kit).width, facing)
        vitals, body_state = Vitals(w, body), BossBodyState(w, body)
        vitals.hp = vitals.most = (phase_health(w) + place) // phase.bodies
        vitals.safe_until, vitals.free_at, vitals.reeling = now(w) + pause - (pause == 0), now(w) + pause + 1, 0
        body_state.ready_at, body_state.plan, body_state.snare_at = now(w) + pause + phase.least_rest * body, 0, 0
        body_state.burns_until, Stats(w, body).slowness = 0, SoulsRules(w).mirror_slowness if phase.mirrors else 0
        if phase.mirrors:
            scale_damage(w, body, CopyStrength(w, phase_row(w) * rows(w, ClassCounter) + kit).percent)
        if fight.weapon != NONE:
            equip(w, body, fight.weapon)
        scale_damage(w, body, SoulsRules(w).damage)
    Team(w, BLACK).most = phase_health(w) * boss.phase_count
    Team(w, BLACK).reserve = phase_health(w) * (boss.phase_count - 1 - fight.phase)
    fight.began, fight.said, fight.deck = now(w), 0, -1
    RiddleState(w).due = now(w) + pause + FIRST_RIDDLE_DELAY
    estimate_habits(w)


@on_new_game.rule(20)
def spawn_boss(w: World) -> None:
    """Start the first phase, in place of Black's ordinary fighter."""
    BossFightState(w).drank_at = LONG_AGO
    start_phase(w, Body(w, 1).x, 0)


@kernel
def announce_phase(w: World) -> None:
    """Say the phase's greeting, and announce what a mirror copies, or the weapon that the boss has taken up."""
    fight = BossFightState(w)
    say_once(w, GREETING, fight.phase)
    if PhaseDef(w, phase_row(w)).mirrors:
        cause = FOR_LAST_BUILD if copies_last_build(w) else FOR_MIRROR
        announce_adaptation(w, 1, FOR_SHARD if fight.shard_holds else cause, 0)
    elif fight.weapon != NONE and not fight.weapon_shown:
        fight.weapon_shown = True
        announce_adaptation(w, 1, FOR_WEAPON, 0)


@kernel
def reshuffle(w: World) -> None:
    """Choose at random which of the phase's moves are in use."""
    BossFightState(w).deck = 0
    for _ in range(RESHUFFLE_MOVES):
        BossFightState(w).deck |= 1 << roll(w, PhaseDef(w, phase_row(w)).moves)
    announce_adaptation(w, first_boss_body(w), FOR_RESHUFFLE, 0)


@system(Phase.JUDGE_MOVE, 100)
def advance_boss_phase(w: World) -> None:
    """Start the next phase, if there is one, when none of the boss's bodies has health left."""
    fight, standing = BossFightState(w), False
    for body in each(w, Body):
        standing |= body != PLAYER and Vitals(w, body).hp > 0
    if not standing and fight.phase + 1 < BossDef(w, boss_row(w)).phase_count:
        fight.phase += 1
        start_phase(w, Body(w, first_boss_body(w)).x, SoulsRules(w).pause)
        emit_duel_event(w, PHASE, BY_BLACK, 1, PLAYER, 0, fight.phase + 1)
