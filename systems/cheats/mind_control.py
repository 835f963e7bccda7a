"""Mind Control! The boss plays a random move for the player, who then moves as usual."""

from pydantic import Field

from rogueboard.ecs.columns import I32, Static
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CASTLE, promotion_of, verb_of, with_cause
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    QUEEN,
    WHITE,
    EnPassant,
    GameState,
)
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number, move_piece
from rogueboard.systems.cheats.cheat import EVERY, FIRST_OR_EVERY, NEW, Cheat, CheatTable, CheatTables, Turns
from rogueboard.systems.cheats.common import (
    NOTHING,
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    new_draw_key,
    next_boss_turn,
    pop_random,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.events import CHEAT, FIZZLE
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.legal_movegen import GEN_ALL, generate_legal, has_legal_move

BY_MIND_CONTROL = NEW.cause("mind-control")
COUNTDOWN = NEW.plane("countdown:mind-control")


class MindControlTable(CheatTable):
    """The [cheats.mind-control] table."""

    every: Turns = Field(4, description=EVERY)
    first: Turns | None = Field(None, description=FIRST_OR_EVERY)


class MindControlRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32
    every: I32


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn, MindControlRules(w).first, MindControlRules(w).every)


@kernel
def force_move(w: World, action: int) -> None:
    """Play the move for White. It is no turn, so it neither gives nor ends a right to take en passant."""
    passant = EnPassant(w)
    before = passant.tile, passant.left, passant.right, passant.side
    move_piece(w, with_cause(action, BY_MIND_CONTROL))
    finish_triggers(w)
    passant.tile, passant.left, passant.right, passant.side = before


@inline
def may_force(w: World, action: int) -> bool:
    """Return whether the move is fair to force, and leaves White out of check with a move to make."""
    if verb_of(action) == VERB_CASTLE or (promotion_of(action) and promotion_of(action) != QUEEN):
        return False
    begin_legality_test(w)
    force_move(w, action)
    interrupted = GameState(w).chance_node or SchedulerState(w).over
    harmless = not interrupted and not is_king_attacked(w, WHITE) and has_legal_move(w, WHITE)
    return end_fairness_test(w) and harmless


@system(Phase.RESPOND, 90)
def mind_control(w: World) -> None:
    """Force a random move on White, if the cheat is due and White's king is not attacked."""
    if turns_to_wait(w, black_turn_number(w)):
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
    """Return a hash of the countdown."""
    return countdown_key(BY_MIND_CONTROL, turns_to_wait(w, next_boss_turn(w)))


@observe.rule()
def observe_mind_control(w: World) -> None:
    """Write the countdown into an agent's observation."""
    show_cheat_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)))


def install(builder: BoardBuilder, table: MindControlTable, cheats: CheatTables) -> None:
    """Fill in `MindControlRules` from the cheat's table."""
    builder.tables[MindControlRules] = [(table.first or table.every, table.every)]


MECHANIC = Cheat(
    key="mind-control",
    title="Mind Control!",
    rule_text="A random move is played for you, and then you make your own.",
    settings=MindControlTable,
    install=install,
    rules=[mind_control, mind_control_position_key, observe_mind_control],
    sentences={
        "fizzle mind-control": "Mind Control finds no move to force",
        "move mind-control": "White's {name} is made to go from {source} to {target}",
        "capture mind-control": "{side}'s {name} on {source} falls to the {other}",
    },
    recaps={
        "move mind-control": "{who} was made to move from {source} to {target}",
        "capture mind-control": "{whom}{came} was made to take {who} on {source}",
    },
    timers=[cheat_timer("mind-control", COUNTDOWN)],
)
