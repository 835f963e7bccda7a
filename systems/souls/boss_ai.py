"""What a boss does next. It rests, picks a move of its phase, walks into range and begins it."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.rng import FIRST_BOT_STREAM, roll, stream_key
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK
from rogueboard.systems.duel.bots.policy import bot_buttons
from rogueboard.systems.duel.buttons import DODGE, LEFT, RIGHT, direction_button
from rogueboard.systems.duel.components import FPS, PIXEL, STRIKE, ActiveMove, Body, InputState, MoveDef, Vitals
from rogueboard.systems.duel.fighters import nearest_foe, now
from rogueboard.systems.duel.moves import is_attack
from rogueboard.systems.souls.boss import announce_adaptation, phase_row
from rogueboard.systems.souls.components import (
    PLAYER,
    BossBodyState,
    BossFightState,
    Loadout,
    PhaseDef,
    PhaseMove,
    RememberedHabits,
    SoulsRules,
)
from rogueboard.systems.souls.counters import (
    gap_to_player,
    has_attack_slot,
    lay_snare,
    plan_against_passivity,
    plan_snare,
    react_to_player,
    start_boss_move,
)
from rogueboard.systems.souls.habit_model import update_habit_model
from rogueboard.systems.souls.phases import announce_phase, copies_last_build, reshuffle
from rogueboard.systems.souls.punishments import announce_punishments

MAX_CHASE_FRAMES = FPS  # How long it walks after a player before it thinks of another move
REACH_MARGIN = 25 * PIXEL  # How far inside its reach it comes
RELEASE_FRAMES = 18  # The frames from the end of a delay to the blow, so that the blow can still be seen coming


@kernel
def pick_move(w: World) -> int:
    shape, chosen, found = PhaseDef(w, phase_row(w)), 0, 0
    for place in range(shape.moves):
        entry = PhaseMove(w, shape.first_move + place)
        if BossFightState(w).deck >> place & 1 and (
            entry.required_bosses == 0 or Loadout(w).met & entry.required_bosses
        ):
            found += 1
            chosen = entry.move if roll(w, found) == 0 else chosen
    return chosen if found or shape.moves == 0 else PhaseMove(w, shape.first_move).move


@kernel
def start_planned_move(w: World, body: int) -> None:
    scheme, shape, act = BossBodyState(w, body), PhaseDef(w, phase_row(w)), ActiveMove(w, body)
    if scheme.counter_cause:
        announce_adaptation(w, body, scheme.counter_cause, scheme.plan)
    start_boss_move(w, body, scheme.plan)
    move = MoveDef(w, scheme.plan)
    if shape.delay and move.kind == STRIKE and move.startup > RELEASE_FRAMES:
        act.hold, act.hold_at = roll(w, shape.delay + 1), move.startup - RELEASE_FRAMES
    if is_attack(w, scheme.plan):
        plan_snare(w, body)
    scheme.plan = scheme.counter_cause = 0


@inline
def step_boss_body(w: World, body: int) -> None:
    scheme, shape = BossBodyState(w, body), PhaseDef(w, phase_row(w))
    if ActiveMove(w, body).move or now(w) < Vitals(w, body).free_at:
        scheme.ready_at = -1
        return
    if scheme.ready_at < 0:
        scheme.ready_at = now(w) + shape.least_rest + roll(w, shape.most_rest - shape.least_rest + 1)
    if now(w) < scheme.ready_at:
        return
    if scheme.plan == 0 or now(w) > scheme.ready_at + MAX_CHASE_FRAMES:
        scheme.ready_at, scheme.counter_cause = now(w), 0
        if not plan_against_passivity(w, body):
            scheme.plan = pick_move(w)
    move = MoveDef(w, scheme.plan)
    if move.kind == STRIKE and gap_to_player(w, body) > max(PIXEL, move.reach + move.travel - REACH_MARGIN):
        InputState(w, body).held = direction_button(Body(w, PLAYER).x - Body(w, body).x)
    elif scheme.plan and has_attack_slot(w, body):
        start_planned_move(w, body)


@system(Phase.DECIDE, 150)
def mirror_ai(w: World) -> None:
    """A boss who copies a piece fights as a bot would, and dodges as the copied build did."""
    for body in each(w, Body):
        if body != PLAYER and PhaseDef(w, phase_row(w)).mirrors:
            pad = InputState(w, body)
            pad.held = pad.before  # A bot must see what it held itself, and not what Black's seat has pressed.
            pad.held = bot_buttons(w, body, SoulsRules(w).mirror, stream_key(w, FIRST_BOT_STREAM + BLACK) + body)
            if pad.held & DODGE and copies_last_build(w) and RememberedHabits(w).last_dodge:
                pad.held = pad.held & ~(LEFT | RIGHT) | direction_button(RememberedHabits(w).last_dodge)


@system(Phase.DECIDE, 300)
def boss_ai(w: World) -> None:
    shape, age, nearest = PhaseDef(w, phase_row(w)), now(w) - BossFightState(w).began, nearest_foe(w, PLAYER)
    if age == 1:
        announce_phase(w)
    if now(w) == 1:
        announce_punishments(w)
    if shape.reshuffle_every and (age - 1) % shape.reshuffle_every == 0:
        reshuffle(w)
    update_habit_model(w)
    if nearest != NOBODY:
        react_to_player(w, nearest)
    for body in each(w, Body):
        if body != PLAYER:
            if now(w) == BossBodyState(w, body).snare_at:
                lay_snare(w, body)
            if not shape.mirrors:
                step_boss_body(w, body)
