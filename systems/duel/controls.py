"""Turns the buttons that are held into blocks, jumps, steps and moves."""

from rogueboard.ecs.driver import Phase, ask, system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
from rogueboard.systems.duel.buttons import (
    ATTACK,
    BLOCK,
    BUFFERED,
    DODGE,
    ITEM,
    JUMP,
    LANES,
    PAD_BITS,
    PAD_MASK,
    SHOOT,
    SPECIAL,
    UP,
    leaning,
)
from rogueboard.systems.duel.components import (
    FLASK,
    HURT,
    ROLL,
    STANCE,
    Act,
    Arena,
    Body,
    Breath,
    Guard,
    Kit,
    Move,
    Pad,
    Vitals,
)
from rogueboard.systems.duel.fighters import can_guard, is_free, kit_of, nearest_foe, now
from rogueboard.systems.duel.moves import objection, start_move
from rogueboard.systems.duel.stamina import least_to_start
from rogueboard.systems.duel.vocabulary import LATE, LEAP, MISTIME, REFUSE, tell, tell_deed


@hook(289)
def take_buttons(w: World, a: int, b: int, buttons: int) -> int:
    return 0


BUTTONS_TASK = take_buttons.slot


@system(Phase.DECIDE)
def await_buttons(w: World) -> None:
    ask(w, 0, BUTTONS_TASK, BUTTONS_TASK, 0, 0)  # Any buttons will do, so no menu is ever listed.


@take_buttons.rule()
def hold_buttons(w: World, a: int, b: int, buttons: int) -> int:
    for fighter in each(w, Body):
        pad = Pad(w, fighter)
        pad.before, pad.held = pad.held, buttons >> PAD_BITS * Body(w, fighter).side & PAD_MASK
    return 1


@inline
def fresh(w: World, fighter: int) -> int:
    """The buttons that have gone down on this frame."""
    return Pad(w, fighter).held & ~Pad(w, fighter).before


@inline
def wants(w: World, fighter: int, button: int) -> bool:
    return Pad(w, fighter).buffer & button * LANES != 0


@kernel
def try_move(w: World, fighter: int, move: int, button: int) -> bool:
    kind = Move(w, move).kind
    if move == 0 or (Body(w, fighter).y > 0 and (kind == ROLL or kind == STANCE or kind == FLASK)):  # noqa: SIM109
        return False
    cause = objection(w, fighter, move)
    if cause == 0:
        Pad(w, fighter).buffer &= ~(button * LANES)
        start_move(w, fighter, move, button)
    elif fresh(w, fighter) & button:
        tell(w, REFUSE, cause, fighter, NOBODY, move, 0)
    return cause == 0


@inline
def asks_for(w: World, fighter: int, button: int, move: int) -> bool:
    return wants(w, fighter, button) and try_move(w, fighter, move, button)


@inline
def raise_guard(w: World, fighter: int) -> None:
    guard, vitals, frame = Guard(w, fighter), Vitals(w, fighter), now(w)
    if fresh(w, fighter) & BLOCK:
        if frame - guard.armed_at >= Arena(w).parry_rearm:
            guard.armed_at = frame
        if Arena(w).training and vitals.reeling == HURT and frame < vitals.free_at:
            tell(w, MISTIME, LATE, fighter, NOBODY, 0, frame - vitals.wounded_at)
    guard.up = Pad(w, fighter).held & BLOCK != 0 and can_guard(w, fighter)


@kernel
def cancel_move(w: World, fighter: int) -> None:
    """A dodge ends a charge, for half of its price back. A blow that has met its mark leads to the next of a combo."""
    act, breath, dodge = Act(w, fighter), Breath(w, fighter), Kit(w, kit_of(w, fighter)).on_dodge
    move = Move(w, act.move)
    if move.charge_to and act.age <= move.startup and wants(w, fighter, DODGE):
        refund = act.spent >> 1
        breath.left += refund
        if not try_move(w, fighter, dodge, DODGE):
            breath.left -= refund
    elif move.chain and act.struck and act.age > move.startup + move.active:
        asks_for(w, fighter, act.button, move.chain)


@kernel
def choose_move(w: World, fighter: int) -> None:
    kit, body, held = Kit(w, kit_of(w, fighter)), Body(w, fighter), Pad(w, fighter).held
    if asks_for(w, fighter, DODGE, kit.on_dodge):
        return
    if wants(w, fighter, JUMP) and max(body.jumps, body.y > 0) < kit.jumps:
        Pad(w, fighter).buffer &= ~(JUMP * LANES)
        body.rise, body.jumps, Guard(w, fighter).up = kit.leap, max(body.jumps, body.y > 0) + 1, False
        tell_deed(w, LEAP, fighter, 0, 0)
    if asks_for(w, fighter, SPECIAL, kit.on_special) or asks_for(w, fighter, ATTACK, kit.on_attack):
        return
    if asks_for(w, fighter, SHOOT, kit.on_shoot) or asks_for(w, fighter, ITEM, kit.on_item):
        return
    soars = held & UP or (held & JUMP and body.y > 0 and (body.rise <= 0 or fresh(w, fighter) & JUMP))
    if soars and not body.flown and Breath(w, fighter).left >= least_to_start(w, kit.on_jump):
        try_move(w, fighter, kit.on_jump, JUMP)


@system(Phase.DECIDE, 400)
def controls(w: World) -> None:
    for fighter in each(w, Body):
        pad, body = Pad(w, fighter), Body(w, fighter)
        pad.buffer = (pad.buffer & (1 << 8 * Arena(w).buffer) - 1) << 8 | fresh(w, fighter) & BUFFERED
        if leaning(pad.held) or fresh(w, fighter) & BUFFERED or not pad.buffer:
            pad.lean = leaning(pad.held)
        # One who keeps their guard up does not turn, so it is worth getting behind them.
        if is_free(w, fighter) and not Guard(w, fighter).up:
            foe = nearest_foe(w, fighter)
            if foe != NOBODY and Body(w, foe).x != body.x:
                body.facing = sign(Body(w, foe).x - body.x)
        raise_guard(w, fighter)
        if pad.buffer or pad.held & (JUMP | UP):
            if is_free(w, fighter):
                choose_move(w, fighter)
            else:
                cancel_move(w, fighter)
