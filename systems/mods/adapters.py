"""Rules that connect mods' hooks to the board's, and keep the game consistent whatever a mod does."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action, system
from rogueboard.ecs.snapshots import Speculation
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_PASS, source_of, target_of, verb_of
from rogueboard.systems.board.components import Army, Board, Capturable, GameState, HasMoveEffect, Piece, Tile, Unit
from rogueboard.systems.board.hooks import contest_capture, generate_actions, hash_rule_state, on_remove
from rogueboard.systems.board.reasons import Refusal, declare_reason, explains, offered_actions
from rogueboard.systems.board.speculation import on_legality_test
from rogueboard.systems.chess.events import KING_TAKEN
from rogueboard.systems.mods.advice import count_unit
from rogueboard.systems.mods.api import end_game
from rogueboard.systems.mods.components import ActionListStart, ModColumnSpan, ModQueue
from rogueboard.systems.mods.hooks import blocks_capture, forbids_move

FORBIDDEN_BY_MOD = declare_reason("forbidden-by-mod", "{mod_reasons}")


@hash_rule_state.rule()
def hash_mods(w: World) -> int:
    """Return a hash of the mods' columns, for the position's key."""
    total = 0
    for column in range(rows(w, ModColumnSpan)):
        for word in range(ModColumnSpan(w, column).first, ModColumnSpan(w, column).end):
            total = hash_mix(total, StateWord(w, word).value)
    return total >> 8


@on_remove.rule(950)
def lose_on_king_removal(w: World, unit: int, by: int, cause: int) -> None:
    """End the game if a king that chess would never capture is removed.

    A mod may remove a king, or expose one after its move was found legal.
    """
    side = Unit(w, unit).side
    is_king = Board(w).has_opponent and unit == Army(w, side).king and Army(w, side).royals_lost > 0
    if is_king and not has(w, Capturable, unit):
        end_game(w, 1 - side, KING_TAKEN)


@on_legality_test.rule()
def note_legality_test(w: World) -> None:
    """Record in the mods' queue that a legality test is under way."""
    ModQueue(w).in_legality_test = True


@contest_capture.rule(-900)
def apply_mod_blocks(w: World, attacker: int, victim: int, action: int) -> bool:
    """Return whether a mod blocks the capture. A block that depends on a roll does not affect legality."""
    rolls = RngState(w).rolls
    blocked = blocks_capture(w, attacker, victim)
    if blocked:
        count_unit(w, victim, 1)
    return blocked and not (ModQueue(w).in_legality_test and RngState(w).rolls != rolls)


@system(Phase.DECIDE, 499)
def mark_move_effects(w: World) -> None:
    """Have every move tested for legality by playing it, since a blocked capture may leave the king in check."""
    for piece in each(w, Piece):
        mark(w, HasMoveEffect, piece, True)


@generate_actions.rule(-900)
def note_list_start(w: World, a: int, b: int, side: int) -> int:
    """Record where the actions that are about to be generated begin, for `filter_forbidden`."""
    ActionListStart(w, Speculation(w).open).row, ActionGen(w).may_defer = ActionGen(w).count, False
    return 0


@inline
def is_forbidden(w: World, action: int) -> bool:
    """Return whether the action is a piece's move that a mod forbids."""
    if verb_of(action) > VERB_EN_PASSANT or verb_of(action) == VERB_PASS:
        return False
    return forbids_move(w, Tile(w, source_of(action)).unit, target_of(action))


@generate_actions.rule(900)
def filter_forbidden(w: World, a: int, b: int, side: int) -> int:
    """Remove the moves that mods forbid. If that would leave no action, keep them all, so that nobody is stuck."""
    first, end = ActionListStart(w, Speculation(w).open).row, ActionGen(w).count
    ActionGen(w).count = first
    for row in range(first, end):
        if not is_forbidden(w, ActionList(w, row).action):
            push_action(w, ActionList(w, row).action)
    if ActionGen(w).count == first and (GameState(w).check or not ActionGen(w).noisy_only):
        ActionGen(w).count = end
    return 0


@explains(filter_forbidden)
def explain_forbidden(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Blame a mod for an otherwise legal move that one of them forbids."""
    if found is None and is_forbidden(w, move) and move not in offered_actions(w):
        return Refusal(FORBIDDEN_BY_MOD)
    return found
