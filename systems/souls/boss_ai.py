"""Chooses what a boss does next: it rests, picks a move of its phase, walks into range and starts the move."""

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
    plan_class_answer,
    plan_snare,
    react_to_player,
    start_boss_move,
)
from rogueboard.systems.souls.habit_model import update_habit_model
from rogueboard.systems.souls.phases import announce_phase, copies_last_build, reshuffle
from rogueboard.systems.souls.punishments import announce_punishments
from rogueboard.systems.souls.rhythm_counters import off_beat_delay, plan_against_rhythm

MAX_CHASE_FRAMES = FPS  # How long it walks after a player before it thinks of another move
REACH_MARGIN = 25 * PIXEL  # How far inside its reach it comes
RELEASE_FRAMES = 18  # The frames from the end of a delay to the blow, so that the blow can still be seen coming


@kernel
def pick_move(w: World) -> int:
    """Return a random one of the phase's available moves, or its first if none is available."""
    phase, chosen, found = PhaseDef(w, phase_row(w)), 0, 0
    for place in range(phase.moves):
        entry = PhaseMove(w, phase.first_move + place)
        if BossFightState(w).deck >> place & 1 and (
            entry.required_bosses == 0 or Loadout(w).met & entry.required_bosses
        ):
            found += 1
            chosen = entry.move if roll(w, found) == 0 else chosen
    return chosen if found or phase.moves == 0 else PhaseMove(w, phase.first_move).move


@kernel
def start_planned_move(w: World, body: int) -> None:
    """Start the body's planned move, perhaps with a delay, and perhaps plan a snare to follow."""
    body_state, phase, current = BossBodyState(w, body), PhaseDef(w, phase_row(w)), ActiveMove(w, body)
    if body_state.counter_cause:
        announce_adaptation(w, body, body_state.counter_cause, body_state.plan)
    start_boss_move(w, body, body_state.plan)
    move = MoveDef(w, body_state.plan)
    if move.kind == STRIKE and move.startup > RELEASE_FRAMES:
        delay = off_beat_delay(w, move.startup + current.hold)
        if delay or phase.delay:
            current.hold += delay if delay else roll(w, phase.delay + 1)
            current.hold_at = move.startup - RELEASE_FRAMES
    if is_attack(w, body_state.plan):
        plan_snare(w, body)
    body_state.plan = body_state.counter_cause = 0


@inline
def step_boss_body(w: World, body: int) -> None:
    """Rest, plan a move, walk towards the player or start the move, whichever is due."""
    body_state, phase = BossBodyState(w, body), PhaseDef(w, phase_row(w))
    if ActiveMove(w, body).move or now(w) < Vitals(w, body).free_at:
        body_state.ready_at = -1
        return
    if body_state.ready_at < 0:
        body_state.ready_at = now(w) + phase.least_rest + roll(w, phase.most_rest - phase.least_rest + 1)
    if now(w) < body_state.ready_at:
        return
    if body_state.plan == 0 or now(w) > body_state.ready_at + MAX_CHASE_FRAMES:
        body_state.ready_at, body_state.counter_cause = now(w), 0
        if not (plan_against_rhythm(w, body) or plan_against_passivity(w, body) or plan_class_answer(w, body)):
            body_state.plan = pick_move(w)
    move = MoveDef(w, body_state.plan)
    if move.kind == STRIKE and gap_to_player(w, body) > max(PIXEL, move.reach + move.travel - REACH_MARGIN):
        InputState(w, body).held = direction_button(Body(w, PLAYER).x - Body(w, body).x)
    elif body_state.plan and has_attack_slot(w, body):
        start_planned_move(w, body)


@system(Phase.DECIDE, 150)
def mirror_ai(w: World) -> None:
    """Play a boss who copies a piece as a bot would, dodging in the direction that the copied build did."""
    for body in each(w, Body):
        if body != PLAYER and PhaseDef(w, phase_row(w)).mirrors:
            inputs = InputState(w, body)
            inputs.held = inputs.before  # A bot must see what it held itself, and not what Black's seat has pressed.
            inputs.held = bot_buttons(w, body, SoulsRules(w).mirror, stream_key(w, FIRST_BOT_STREAM + BLACK) + body)
            if inputs.held & DODGE and copies_last_build(w) and RememberedHabits(w).last_dodge:
                inputs.held = inputs.held & ~(LEFT | RIGHT) | direction_button(RememberedHabits(w).last_dodge)


@system(Phase.DECIDE, 300)
def boss_ai(w: World) -> None:
    """Run the boss for one frame: announcements, reshuffles, its habit model, its counters and each body's moves."""
    phase, age, nearest = PhaseDef(w, phase_row(w)), now(w) - BossFightState(w).began, nearest_foe(w, PLAYER)
    if age == 1:
        announce_phase(w)
    if now(w) == 1:
        announce_punishments(w)
    if phase.reshuffle_every and (age - 1) % phase.reshuffle_every == 0:
        reshuffle(w)
    update_habit_model(w)
    if nearest != NOBODY:
        react_to_player(w, nearest)
    for body in each(w, Body):
        if body != PLAYER:
            if now(w) == BossBodyState(w, body).snare_at:
                lay_snare(w, body)
            if not phase.mirrors:
                step_boss_body(w, body)
