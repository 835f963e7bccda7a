"""Plays a move among spells: it may be stopped, its victim may defend itself, and its piece may take again."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    push_action,
    push_action_if,
    request_decision,
)
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    PASS,
    VERB_EN_PASSANT,
    VERB_PASS,
    VERB_SHOOT,
    VERB_STEP,
    cause_of,
    detail_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    Board,
    GameState,
    MovementOverride,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.events import BY_MOVE
from rogueboard.systems.board.hooks import (
    contest_capture,
    continue_captures,
    declare_action,
    execute_action,
    on_move,
    resist_capture,
    resume_action,
)
from rogueboard.systems.board.movegen import generate_piece_moves
from rogueboard.systems.board.turn import do_move, spend_turn
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.chess.legal_movegen import GEN_NOISY, generate_legal
from rogueboard.systems.spells.captures import CAPTURE_ENTRY, is_capture_foiled
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_trigger,
    has_trigger,
    update_movement,
)
from rogueboard.systems.spells.components import (
    ALL_LUCK,
    ATTACKED,
    MOVES,
    NORMAL_LUCK,
    AbilityDef,
    Energy,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.owner.energy import spend_energy
from rogueboard.systems.spells.effects.owner.stop import can_stop, declared_mover, generate_stops, stop_move
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers
from rogueboard.systems.spells.tile_markers import on_arrival
from rogueboard.systems.spells.trigger_queue import run_trigger_queue
from rogueboard.systems.spells.turn.check_evasion import generate_evading_captures


@hook(193)
def reaction_menu(w: World, a: int, b: int, side: int) -> int:
    """Push the side's answers to a declared move. This declares a hook, whose rule does the work."""
    return 0


@hook(194)
def apply_reaction(w: World, side: int, b: int, action: int) -> int:
    """Play the side's answer to a declared move. This declares a hook, whose rule does the work."""
    return 0


@hook(195)
def bite_menu(w: World, piece: int, b: int, side: int) -> int:
    """Push the choices of a piece that may capture again. This declares the hook for `generate_next_bites`."""
    return 0


@hook(196)
def apply_bite(w: World, piece: int, b: int, action: int) -> int:
    """Play the choice of a piece that may capture again. This declares a hook, whose rule does the work."""
    return 0


REACTION_MENU, REACTION_TASK = reaction_menu.slot, apply_reaction.slot
BITE_MENU, BITE_TASK = bite_menu.slot, apply_bite.slot


@kernel
def generate_bites(w: World, piece: int) -> int:
    """Push the piece's further captures, and return their number."""
    first = ActionGen(w).count
    if Board(w).has_opponent:
        if generate_legal(w, Unit(w, piece).side, GEN_NOISY):
            generate_evading_captures(w, piece)
    else:
        generate_piece_moves(w, piece, False)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        victim = Tile(w, target_of(action)).unit
        is_own_move = source_of(action) == Position(w, piece).tile
        push_action_if(w, action, is_own_move and victim >= 0 and not has(w, Royal, victim))
    return ActionGen(w).count - first


@inline
def clear_declared_move(w: World) -> None:
    """Forget the declared move and its chain of captures."""
    queue = TriggerQueue(w)
    queue.move = queue.chain_capturer = queue.bites = 0


@continue_captures.rule()
def finish_move(w: World, piece: int) -> bool:
    """Ask for another capture if the piece may make one, or else end the move. Return whether it asked."""
    queue, first = TriggerQueue(w), ActionGen(w).count
    may_bite = queue.chain_capturer == piece + 1 and cause_of(queue.move) == BY_MOVE
    queue.chain_capturer = 0
    goes_on = may_bite and has(w, Unit, piece) and not SchedulerState(w).over and generate_bites(w, piece) > 0
    if goes_on:
        queue.bites += 1
        GameState(w).sub_decision = True
        request_decision(w, Unit(w, piece).side, BITE_MENU, BITE_TASK, piece, 0)
    else:
        clear_declared_move(w)
    ActionGen(w).count = first
    return goes_on


@kernel
def play_declared_move(w: World) -> None:
    """Play the declared move, which no side has stopped."""
    action, piece = TriggerQueue(w).move, declared_mover(w)
    TriggerQueue(w).chain_capturer = 0
    if verb_of(action) >= VERB_STEP:
        resume_action(w, action)
    else:
        do_move(w, action)
    if not GameState(w).chance_node:
        finish_move(w, piece)


@kernel
def ask_for_reactions(w: World, after: int) -> bool:
    """Ask the first side after `after` that can stop the declared move. Return whether there is one."""
    side = SideInfo(w, after).next
    while side != Unit(w, declared_mover(w)).side and TriggerQueue(w).luck == NORMAL_LUCK:
        if can_stop(w, side):
            GameState(w).sub_decision = True
            request_decision(w, side, REACTION_MENU, REACTION_TASK, side, 0)
            return True
        side = SideInfo(w, side).next
    return False


@inline
def play_unless_stopped(w: World, after: int) -> None:
    """Play the declared move, unless a side after `after` must first be asked whether to stop it."""
    if not ask_for_reactions(w, after):
        play_declared_move(w)


@declare_action.rule()
def declare_environment_move(w: World, action: int) -> bool:
    """Declare a move that no player chose, such as an enemy's. Return whether a side is asked to react."""
    TriggerQueue(w).move = action
    return ask_for_reactions(w, Unit(w, declared_mover(w)).side)


@execute_action.rule(-10)
def declare_move(w: World, a: int, b: int, action: int) -> int:
    """Take over a player's ordinary move, so that other sides can react before it is played."""
    if verb_of(action) > VERB_EN_PASSANT or verb_of(action) == VERB_PASS:
        return 0
    spend_turn(w)
    TriggerQueue(w).move = action
    play_unless_stopped(w, GameState(w).side)
    return 1


@reaction_menu.rule()
def generate_reactions(w: World, a: int, b: int, side: int) -> int:
    """Push the side's answers to a declared move: a pass, and each cast that stops it."""
    push_action(w, PASS)
    generate_stops(w, side, False)
    return 0


@apply_reaction.rule()
def play_reaction(w: World, side: int, b: int, action: int) -> int:
    """Stop the declared move with the chosen cast. After a pass, play it unless another side stops it."""
    GameState(w).sub_decision = False
    if action == PASS:
        play_unless_stopped(w, side)
    else:
        stop_move(w, Tile(w, source_of(action)).unit, detail_of(action), target_of(action))
        clear_declared_move(w)
    return 1


@bite_menu.rule()
def generate_next_bites(w: World, piece: int, b: int, side: int) -> int:
    """Push the piece's further captures in this turn, and a pass unless its side is in check."""
    push_action_if(w, PASS, not in_check(w, side))
    generate_bites(w, piece)
    return 0


@apply_bite.rule()
def play_next_bite(w: World, piece: int, b: int, action: int) -> int:
    """Play the piece's further capture unless it is stopped, or end the chain on a pass."""
    GameState(w).sub_decision, TriggerQueue(w).move = False, action
    if action == PASS:
        clear_declared_move(w)
    else:
        play_unless_stopped(w, GameState(w).side)
    return 1


@inline
def queue_defences(w: World, victim: int, attacker: int, blocks: bool) -> None:
    """Queue the victim's `attacked` abilities: those with `block` if `blocks`, or else the others."""
    if not has_trigger(w, victim, ATTACKED):
        return
    for slot in range(ability_count(w, victim)):
        number = ability_in_slot(w, victim, slot)
        ability = AbilityDef(w, number)
        if ability.trigger == ATTACKED and ability.blocks == blocks and can_trigger(w, attacker, number):
            enqueue_trigger(w, number, victim, attacker)


@contest_capture.rule(500)
def try_dodge(w: World, attacker: int, victim: int, action: int) -> bool:
    """Fire the defences that come before any duel, and return whether they foil the capture. A shot skips them."""
    TriggerQueue(w).move = action
    if not has_trigger(w, victim, ATTACKED) or verb_of(action) == VERB_SHOOT:
        return False
    queue_defences(w, victim, attacker, False)
    run_trigger_queue(w)
    return is_capture_foiled(w, attacker, victim)


@resist_capture.rule(500)
def try_block(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Fire the defences that block, and then make the capture unless they have foiled it."""
    TriggerQueue(w).cause = cause
    if has(w, Piece, victim):  # An enemy's have fired before it lost a hit point.
        queue_defences(w, victim, attacker, True)
    enqueue_trigger(w, CAPTURE_ENTRY, attacker, victim)
    run_trigger_queue(w)
    return True


@kernel
def chance_to_miss(w: World, action: int) -> int:
    """Return the percentage of tries at this capture that its victim would foil."""
    begin_speculation(w)
    TriggerQueue(w).luck = ALL_LUCK
    do_move(w, action)
    odds = TriggerQueue(w).odds
    end_speculation(w)
    return odds


@on_move.rule(20)
def after_move(w: World, piece: int, source: int) -> None:
    """Spend the piece's energy, settle it on its tile, and fire its `moves` abilities."""
    if has(w, Energy, piece) and not GameState(w).environment_phase:  # A move that is forced on it costs nothing.
        spend_energy(w, piece, source)
    if has(w, Energy, piece) or has(w, MovementOverride, piece):
        update_movement(w, piece)
    on_arrival(w, piece)
    if has(w, Piece, piece):  # An enemy that has been dodged has not moved by itself.
        queue_triggers(w, piece, MOVES, NOBODY)
    run_trigger_queue(w)
