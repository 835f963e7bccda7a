"""Mind Control! The boss plays a random move for the player, who then moves as usual."""

from rogueboard.ecs.columns import I32, Static
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CASTLE, promotion_of, verb_of, with_cause
from rogueboard.systems.board.components import QUEEN, WHITE, EnPassant, GameState
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number, move_piece
from rogueboard.systems.cheats.common import (
    NOTHING,
    countdown_key,
    emit_cheat_event,
    new_draw_key,
    pop_random,
    turns_until,
)
from rogueboard.systems.cheats.events import BY_MIND_CONTROL, CHEAT, FIZZLE
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.legal_movegen import GEN_ALL, generate_legal, has_legal_move


class MindControlRules(Static, slot=154):
    first: I32
    every: I32


@kernel
def force_move(w: World, action: int) -> None:
    """It is no turn, so it neither gives nor ends a right to take en passant."""
    passant = EnPassant(w)
    before = passant.tile, passant.left, passant.right, passant.side
    move_piece(w, with_cause(action, BY_MIND_CONTROL))
    finish_triggers(w)
    passant.tile, passant.left, passant.right, passant.side = before


@inline
def may_force(w: World, action: int) -> bool:
    if verb_of(action) == VERB_CASTLE or 0 < promotion_of(action) < QUEEN:
        return False
    begin_legality_test(w)
    force_move(w, action)
    harmless = not (
        GameState(w).chance_node or SchedulerState(w).over or is_king_attacked(w, WHITE)
    ) and has_legal_move(w, WHITE)
    return end_fairness_test(w) and harmless


@system(Phase.RESPOND, 90)
def mind_control(w: World) -> None:
    if turns_until(black_turn_number(w), MindControlRules(w).first, MindControlRules(w).every):
        return
    first, action = ActionGen(w).count, NOTHING
    if not is_king_attacked(w, WHITE):
        generate_legal(w, WHITE, GEN_ALL)
        key = new_draw_key(w)
        action = pop_random(w, first, key)
        while action != NOTHING and not may_force(w, action):
            action = pop_random(w, first, key)
    ActionGen(w).count = first
    emit_cheat_event(w, FIZZLE if action == NOTHING else CHEAT, BY_MIND_CONTROL)
    if action != NOTHING:
        force_move(w, action)


@hash_rule_state.rule()
def mind_control_position_key(w: World) -> int:
    return countdown_key(w, BY_MIND_CONTROL, MindControlRules(w).first, MindControlRules(w).every)
