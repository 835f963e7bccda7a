"""Turns the buttons that are held into blocks, jumps, steps and moves."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, rows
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
    """Take one frame's buttons, which are the action of a duel."""
    return 0


BUTTONS_TASK = apply_buttons.slot


@system(Phase.DECIDE)
def await_buttons(w: World) -> None:
    """Stop the frame until both sides' buttons are given."""
    request_decision(w, 0, BUTTONS_TASK, BUTTONS_TASK, 0, 0)  # Any buttons will do, so no menu is ever listed.


@apply_buttons.rule()
def store_buttons(w: World, a: int, b: int, buttons: int) -> int:
    """Give each fighter its side's buttons."""
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        inputs = InputState(w, fighter)
        inputs.before, inputs.held = inputs.held, buttons >> PAD_BITS * Body(w, fighter).side & PAD_MASK
    return 1


@inline
def just_pressed(w: World, fighter: int) -> int:
    """Return the buttons that went down in this frame."""
    return InputState(w, fighter).held & ~InputState(w, fighter).before


@inline
def is_buffered(w: World, fighter: int, button: int) -> bool:
    """Return whether a recent press of the button is waiting in the input buffer."""
    return InputState(w, fighter).buffer & button * BUFFER_LANES != 0


@kernel
def try_move(w: World, fighter: int, move: int, button: int) -> bool:
    """Start the move if the fighter can, and return whether it started. A fresh press that fails emits the reason."""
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
    """Start the move if its button is buffered, and return whether it started."""
    return is_buffered(w, fighter, button) and try_move(w, fighter, move, button)


@inline
def raise_guard(w: World, fighter: int) -> None:
    """Raise or lower the guard by the block button. A fresh press opens the parry window."""
    guard, vitals, frame = Guard(w, fighter), Vitals(w, fighter), now(w)
    if just_pressed(w, fighter) & BLOCK:
        if frame - guard.armed_at >= DuelRules(w).parry_rearm:
            guard.armed_at = frame
        if DuelRules(w).training and vitals.reeling == HURT and frame < vitals.free_at:
            emit_duel_event(w, MISTIME, LATE, fighter, NOBODY, 0, frame - vitals.wounded_at)
    guard.up = InputState(w, fighter).held & BLOCK != 0 and can_guard(w, fighter)


@kernel
def cancel_move(w: World, fighter: int) -> None:
    """Cancel a charge into a dodge, which refunds half its stamina, or a hit into the next move of its combo."""
    current, pool, dodge = ActiveMove(w, fighter), Stamina(w, fighter), Kit(w, kit_of(w, fighter)).on_dodge
    move = MoveDef(w, current.move)
    if move.charge_to and current.age <= move.startup and is_buffered(w, fighter, DODGE):
        refund = current.spent >> 1
        pool.left += refund
        if not try_move(w, fighter, dodge, DODGE):
            pool.left -= refund
    elif move.chain and current.struck and current.age > move.startup + move.active:
        try_buffered_move(w, fighter, current.button, move.chain)


@kernel
def choose_move(w: World, fighter: int) -> None:
    """Start a free fighter's buffered move or jump. A dodge has the highest priority, and flight the lowest."""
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
    wants_flight = held & UP or (held & JUMP and body.y > 0 and (body.rise <= 0 or just_pressed(w, fighter) & JUMP))
    if wants_flight and not body.flown and Stamina(w, fighter).left >= stamina_to_start(w, kit.on_jump):
        try_move(w, fighter, kit.on_jump, JUMP)


@system(Phase.DECIDE, 400)
def controls(w: World) -> None:
    """Update each fighter's input buffer, facing and guard, and start the move that its buttons ask for."""
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        inputs, body = InputState(w, fighter), Body(w, fighter)
        inputs.buffer = (inputs.buffer & (1 << 8 * DuelRules(w).buffer) - 1) << 8 | just_pressed(w, fighter) & BUFFERED
        if held_direction(inputs.held) or just_pressed(w, fighter) & BUFFERED or not inputs.buffer:
            inputs.lean = held_direction(inputs.held)
        # A blocking fighter does not turn, so it is worth getting behind one.
        if is_free(w, fighter) and not Guard(w, fighter).up:
            foe = nearest_foe(w, fighter)
            if foe != NOBODY and Body(w, foe).x != body.x:
                body.facing = sign(Body(w, foe).x - body.x)
        raise_guard(w, fighter)
        if inputs.buffer or inputs.held & (JUMP | UP):
            if is_free(w, fighter):
                choose_move(w, fighter)
            else:
                cancel_move(w, fighter)
