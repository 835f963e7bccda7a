"""Tells the bots what mods make of a position and of an action.

A rated bot is told only of what the mods themselves do, so a mod that changes nothing does not change its play.
"""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import ActionGen, SchedulerState, advance, apply_action, deciding_side
from rogueboard.ecs.snapshots import Speculation, begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOD, verb_of
from rogueboard.systems.board.components import GAME_VALUE, NO_WINNER, PAWN_VALUE, Board, GameState, Piece, Unit
from rogueboard.systems.board.hooks import action_gain, evaluate, move_order_score
from rogueboard.systems.mods.components import ModTrial
from rogueboard.systems.mods.hooks import mod_evaluate


@inline
def is_in_trial(w: World) -> bool:
    """Return whether `expect_mods` is playing an action, and no other speculation is open inside that one."""
    return ModTrial(w).depth != 0 and ModTrial(w).depth == Speculation(w).open


@inline
def count_unit(w: World, unit: int, change: int) -> None:
    """Count, for a trial, that a mod has added a unit (1) or removed it (-1). An enemy counts as a pawn."""
    if is_in_trial(w):
        worth = min(GAME_VALUE, PAWN_VALUE * Unit(w, unit).worth) if has(w, Piece, unit) else PAWN_VALUE
        is_ours = Unit(w, unit).side == ModTrial(w).side
        ModTrial(w).gain += change * (worth if is_ours else -(worth // (Board(w).sides - 1)))


@inline
def count_ending(w: World) -> None:
    """Note, for a trial, that a mod has ended the game."""
    ModTrial(w).ended |= is_in_trial(w)


@evaluate.rule()
def evaluate_mods(w: World, side: int) -> int:
    """Return what the mods add to the side's score."""
    return mod_evaluate(w, side)


@action_gain.rule()
def expect_mods(w: World, action: int) -> int:
    """Play the action, and return what the mods gave or took: units, their own scores, or the game."""
    side, trial, top = deciding_side(w), ModTrial(w), ActionGen(w).count
    is_mods_own = verb_of(action) == VERB_MOD
    gain = (move_order_score(w, action) if is_mods_own else 0) - mod_evaluate(w, side)
    begin_speculation(w)
    trial.depth, trial.side, trial.gain, trial.ended = Speculation(w).open, side, 0, False
    apply_action(w, action)
    advance(w)
    trial.depth = 0
    if SchedulerState(w).over and (trial.ended or is_mods_own) and GameState(w).winner != NO_WINNER:
        gain = GAME_VALUE if GameState(w).winner == side else -GAME_VALUE
    else:
        gain += trial.gain + mod_evaluate(w, side)
    end_speculation(w)
    ActionGen(w).count = top
    return max(-GAME_VALUE, min(GAME_VALUE, gain))
