"""The rules that join mods' rules to the board's, and keep the game sound whatever those do."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action, system
from rogueboard.ecs.snapshots import Speculation
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_PASS, source_of, target_of, verb_of
from rogueboard.systems.board.components import Army, Board, Capturable, GameState, HasMoveEffect, Piece, Tile, Unit
from rogueboard.systems.board.hooks import contest_capture, generate_actions, hash_rule_state, on_remove
from rogueboard.systems.board.speculation import on_legality_test
from rogueboard.systems.chess.events import KING_TAKEN
from rogueboard.systems.mods.api import end_game
from rogueboard.systems.mods.components import ActionListStart, ModColumnSpan, ModQueue
from rogueboard.systems.mods.hooks import blocks_capture, forbids_move


@hash_rule_state.rule()
def hash_mods(w: World) -> int:
    total = 0
    for column in range(rows(w, ModColumnSpan)):
        for word in range(ModColumnSpan(w, column).first, ModColumnSpan(w, column).end):
            total = hash_mix(total, StateWord(w, word).value)
    return total >> 8


@on_remove.rule(950)
def lose_on_king_removal(w: World, unit: int, by: int, cause: int) -> None:
    """Chess never takes such a king, but a mod may remove him, or leave him open once his move has been judged."""
    side = Unit(w, unit).side
    is_king = Board(w).has_opponent and unit == Army(w, side).king and Army(w, side).royals_lost > 0
    if is_king and not has(w, Capturable, unit):
        end_game(w, 1 - side, KING_TAKEN)


@on_legality_test.rule()
def note_legality_test(w: World) -> None:
    ModQueue(w).in_legality_test = True


@contest_capture.rule(-900)
def apply_mod_blocks(w: World, attacker: int, victim: int, action: int) -> bool:
    """A block that hangs on a roll has no say in what is legal."""
    rolls = RngState(w).rolls
    blocked = blocks_capture(w, attacker, victim)
    return blocked and not (ModQueue(w).in_legality_test and RngState(w).rolls != rolls)


@system(Phase.DECIDE, 499)
def mark_move_effects(w: World) -> None:
    """A capture may be blocked, so only playing it out can show that it leaves the king safe."""
    for piece in each(w, Piece):
        mark(w, HasMoveEffect, piece, True)


@generate_actions.rule(-900)
def note_list_start(w: World, a: int, b: int, side: int) -> int:
    ActionListStart(w, Speculation(w).open).row = ActionGen(w).count
    return 0


@inline
def is_forbidden(w: World, action: int) -> bool:
    if verb_of(action) > VERB_EN_PASSANT or verb_of(action) == VERB_PASS:
        return False
    return forbids_move(w, Tile(w, source_of(action)).unit, target_of(action))


@generate_actions.rule(900)
def filter_forbidden(w: World, a: int, b: int, side: int) -> int:
    """If everything is forbidden then everything is allowed, so that nobody is ever stuck."""
    first, end = ActionListStart(w, Speculation(w).open).row, ActionGen(w).count
    ActionGen(w).count = first
    for row in range(first, end):
        if not is_forbidden(w, ActionList(w, row).action):
            push_action(w, ActionList(w, row).action)
    if ActionGen(w).count == first and (GameState(w).check or not ActionGen(w).noisy_only):
        ActionGen(w).count = end
    return 0
