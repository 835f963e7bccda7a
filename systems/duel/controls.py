"""Turns the buttons that are held into blocks, jumps, steps and moves."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import Phase, request_decision, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.buttons import (
    ATTACK,
    BLOCK,
    BUFFER_LANES,
    BUFFERED,
    DODGE,
    ITEM,
    JUMP,
    PAD_BITS,
    PAD_MASK,
    SHOOT,
    SPECIAL,
    UP,
    held_direction,
)
from rogueboard.systems.duel.components import (
    FLASK,
    HURT,
    ROLL,
    STANCE,
    ActiveMove,
    Body,
    DuelRules,
    Guard,
    InputState,
    Kit,
    MoveDef,
    Stamina,
    Vitals,
)
from rogueboard.systems.duel.events import LATE, LEAP, MISTIME, REFUSE, emit_duel_event, emit_fighter_event
from rogueboard.systems.duel.fighters import can_guard, is_free, kit_of, nearest_foe, now
from rogueboard.systems.duel.moves import rejection_cause, start_move
from rogueboard.systems.duel.stamina import stamina_to_start


@hook(289)
def apply_buttons(w: World, a: int, b: int, buttons: int) -> int:
    return 0


BUTTONS_TASK = apply_buttons.slot


@system(Phase.DECIDE)
def await_buttons(w: World) -> None:
    request_decision(w, 0, BUTTONS_TASK, BUTTONS_TASK, 0, 0)  # Any buttons will do, so no menu is ever listed.


@apply_buttons.rule()
def store_buttons(w: World, a: int, b: int, buttons: int) -> int:
    for fighter in each(w, Body):
        pad = InputState(w, fighter)
        pad.before, pad.held = pad.held, buttons >> PAD_BITS * Body(w, fighter).side & PAD_MASK
    return 1


@inline
def just_pressed(w: World, fighter: int) -> int:
    """The buttons that have gone down on this frame."""
    return InputState(w, fighter).held & ~InputState(w, fighter).before


@inline
def is_buffered(w: World, fighter: int, button: int) -> bool:
    return InputState(w, fighter).buffer & button * BUFFER_LANES != 0


@kernel
def try_move(w: World, fighter: int, move: int, button: int) -> bool:
    kind = MoveDef(w, move).kind
    if move == 0 or (Body(w, fighter).y > 0 and (kind == ROLL or kind == STANCE or kind == FLASK)):  # noqa: SIM109
        return False
    cause = rejection_cause(w, fighter, move)
    if cause == 0:
        InputState(w, fighter).buffer &= ~(button * BUFFER_LANES)
        start_move(w, fighter, move, button)
    elif just_pressed(w, fighter) & button:
        emit_duel_event(w, REFUSE, cause, fighter, NOBODY, move, 0)
    return cause == 0


@inline
def try_buffered_move(w: World, fighter: int, button: int, move: int) -> bool:
    return is_buffered(w, fighter, button) and try_move(w, fighter, move, button)


@inline
def raise_guard(w: World, fighter: int) -> None:
    guard, vitals, frame = Guard(w, fighter), Vitals(w, fighter), now(w)
    if just_pressed(w, fighter) & BLOCK:
        if frame - guard.armed_at >= DuelRules(w).parry_rearm:
            guard.armed_at = frame
        if DuelRules(w).training and vitals.reeling == HURT and frame < vitals.free_at:
            emit_duel_event(w, MISTIME, LATE, fighter, NOBODY, 0, frame - vitals.wounded_at)
    guard.up = InputState(w, fighter).held & BLOCK != 0 and can_guard(w, fighter)


@kernel
def cancel_move(w: World, fighter: int) -> None:
    """A dodge ends a charge, for half of its price back. A blow that has met its mark leads to the next of a combo."""
    act, breath, dodge = ActiveMove(w, fighter), Stamina(w, fighter), Kit(w, kit_of(w, fighter)).on_dodge
    move = MoveDef(w, act.move)
    if move.charge_to and act.age <= move.startup and is_buffered(w, fighter, DODGE):
        refund = act.spent >> 1
        breath.left += refund
        if not try_move(w, fighter, dodge, DODGE):
            breath.left -= refund
    elif move.chain and act.struck and act.age > move.startup + move.active:
        try_buffered_move(w, fighter, act.button, move.chain)


@kernel
def choose_move(w: World, fighter: int) -> None:
    kit, body, held = Kit(w, kit_of(w, fighter)), Body(w, fighter), InputState(w, fighter).held
    if try_buffered_move(w, fighter, DODGE, kit.on_dodge):
        return
    if is_buffered(w, fighter, JUMP) and max(body.jumps, body.y > 0) < kit.jumps:
        InputState(w, fighter).buffer &= ~(JUMP * BUFFER_LANES)
        body.rise, body.jumps, Guard(w, fighter).up = kit.leap, max(body.jumps, body.y > 0) + 1, False
        emit_fighter_event(w, LEAP, fighter, 0, 0)
    if try_buffered_move(w, fighter, SPECIAL, kit.on_special) or try_buffered_move(w, fighter, ATTACK, kit.on_attack):
        return
    if try_buffered_move(w, fighter, SHOOT, kit.on_shoot) or try_buffered_move(w, fighter, ITEM, kit.on_item):
        return
    soars = held & UP or (held & JUMP and body.y > 0 and (body.rise <= 0 or just_pressed(w, fighter) & JUMP))
    if soars and not body.flown and Stamina(w, fighter).left >= stamina_to_start(w, kit.on_jump):
        try_move(w, fighter, kit.on_jump, JUMP)


@system(Phase.DECIDE, 400)
def controls(w: World) -> None:
    for fighter in each(w, Body):
        pad, body = InputState(w, fighter), Body(w, fighter)
        pad.buffer = (pad.buffer & (1 << 8 * DuelRules(w).buffer) - 1) << 8 | just_pressed(w, fighter) & BUFFERED
        if held_direction(pad.held) or just_pressed(w, fighter) & BUFFERED or not pad.buffer:
            pad.lean = held_direction(pad.held)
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
