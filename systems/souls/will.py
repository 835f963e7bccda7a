"""What a boss does next. It rests, picks a move of its phase, walks into range and begins it."""

from rogueboard.ecs.chance import FIRST_BOT_STREAM, roll, stream
from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK
from rogueboard.systems.duel.bots import buttons_of
from rogueboard.systems.duel.buttons import DODGE, LEFT, RIGHT, towards
from rogueboard.systems.duel.components import FPS, PIXEL, STRIKE, Act, Body, Move, Pad, Vitals
from rogueboard.systems.duel.fighters import nearest_foe, now
from rogueboard.systems.duel.moves import is_attack
from rogueboard.systems.souls.boss import adapt, form
from rogueboard.systems.souls.components import (
    PLAYER,
    Descent,
    Form,
    Loadout,
    Memory,
    Repertoire,
    Scheme,
    Struggle,
)
from rogueboard.systems.souls.counters import (
    gap_of,
    has_its_turn,
    launch,
    lay_snare,
    plan_against_passivity,
    plan_snare,
    watch_player,
)
from rogueboard.systems.souls.phases import announce_phase, copies_last_build, reshuffle
from rogueboard.systems.souls.punishments import air_grudges
from rogueboard.systems.souls.reading import keep_learning

PATIENCE = FPS  # How long it walks after a player before it thinks of another move
SURE = 25 * PIXEL  # How far inside its reach it comes
RELEASE = 18  # The frames from the end of a delay to the blow, so that the blow can still be seen coming


@kernel
def pick_move(w: World) -> int:
    shape, chosen, found = Form(w, form(w)), 0, 0
    for place in range(shape.moves):
        entry = Repertoire(w, shape.first_move + place)
        if Struggle(w).deck >> place & 1 and (entry.lenders == 0 or Loadout(w).met & entry.lenders):
            found += 1
            chosen = entry.move if roll(w, found) == 0 else chosen
    return chosen if found or shape.moves == 0 else Repertoire(w, shape.first_move).move


@kernel
def begin_plan(w: World, body: int) -> None:
    scheme, shape, act = Scheme(w, body), Form(w, form(w)), Act(w, body)
    if scheme.motive:
        adapt(w, body, scheme.motive, scheme.plan)
    launch(w, body, scheme.plan)
    move = Move(w, scheme.plan)
    if shape.delay and move.kind == STRIKE and move.startup > RELEASE:
        act.hold, act.hold_at = roll(w, shape.delay + 1), move.startup - RELEASE
    if is_attack(w, scheme.plan):
        plan_snare(w, body)
    scheme.plan = scheme.motive = 0


@inline
def pursue(w: World, body: int) -> None:
    scheme, shape = Scheme(w, body), Form(w, form(w))
    if Act(w, body).move or now(w) < Vitals(w, body).free_at:
        scheme.ready_at = -1
        return
    if scheme.ready_at < 0:
        scheme.ready_at = now(w) + shape.least_rest + roll(w, shape.most_rest - shape.least_rest + 1)
    if now(w) < scheme.ready_at:
        return
    if scheme.plan == 0 or now(w) > scheme.ready_at + PATIENCE:
        scheme.ready_at, scheme.motive = now(w), 0
        if not plan_against_passivity(w, body):
            scheme.plan = pick_move(w)
    move = Move(w, scheme.plan)
    if move.kind == STRIKE and gap_of(w, body) > max(PIXEL, move.reach + move.travel - SURE):
        Pad(w, body).held = towards(Body(w, PLAYER).x - Body(w, body).x)
    elif scheme.plan and has_its_turn(w, body):
        begin_plan(w, body)


@system(Phase.DECIDE, 150)
def mirror(w: World) -> None:
    """A boss who copies a piece fights as a bot would, and dodges as the copied build did."""
    for body in each(w, Body):
        if body != PLAYER and Form(w, form(w)).mirrors:
            pad = Pad(w, body)
            pad.held = pad.before  # A bot must see what it held itself, and not what Black's seat has pressed.
            pad.held = buttons_of(w, body, Descent(w).mirror, stream(w, FIRST_BOT_STREAM + BLACK) + body)
            if pad.held & DODGE and copies_last_build(w) and Memory(w).last_dodge:
                pad.held = pad.held & ~(LEFT | RIGHT) | towards(Memory(w).last_dodge)


@system(Phase.DECIDE, 300)
def will(w: World) -> None:
    shape, age, nearest = Form(w, form(w)), now(w) - Struggle(w).began, nearest_foe(w, PLAYER)
    if age == 1:
        announce_phase(w)
    if now(w) == 1:
        air_grudges(w)
    if shape.reshuffle_every and (age - 1) % shape.reshuffle_every == 0:
        reshuffle(w)
    keep_learning(w)
    if nearest != NOBODY:
        watch_player(w, nearest)
    for body in each(w, Body):
        if body != PLAYER:
            if now(w) == Scheme(w, body).snare_at:
                lay_snare(w, body)
            if not shape.mirrors:
                pursue(w, body)
