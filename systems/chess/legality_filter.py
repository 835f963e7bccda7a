"""Tests moves one by one. A move is legal if playing it leaves the mover's king out of check."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CASTLE, VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    Army,
    Capturable,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    Position,
    Tile,
)
from rogueboard.systems.board.hooks import finish_triggers
from rogueboard.systems.board.movegen import has_range_for
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import do_move, victim_tile
from rogueboard.systems.chess.attacks import (
    ALL_ATTACKERS,
    in_check,
    is_attacked_among,
    is_orthodox,
    line_index,
    step_towards,
)
from rogueboard.systems.chess.components import LineTable

FAIRY_CHECK = 1 << 30  # In place of the step towards a checking piece that has a Stride


@inline
def end_legality_test(w: World, side: int) -> bool:
    """End the open trial, and answer whether it left the side's king out of check."""
    safe = SchedulerState(w).over or not in_check(w, side)
    end_speculation(w)
    return safe


@kernel
def is_legal_when_played(w: World, action: int, side: int) -> bool:
    """Whether the side's king is out of check once the move has been played in full."""
    begin_legality_test(w)
    do_move(w, action)
    finish_triggers(w)
    return end_legality_test(w, side)


@inline
def keeps_kings_apart(w: World, target: int, side: int) -> bool:
    """Even a king that cannot be checked may not step beside the other."""
    other = Position(w, Army(w, 1 - side).king)
    return step_towards(w, KING, other.x, other.y, target) == 0


@inline
def is_legal(w: World, action: int, side: int, check_step: int, foes: int) -> bool:
    """`check_step` leads from the king towards a piece that checks it, or is 0. `foes` bear on him or beside him."""
    source, target, taken = source_of(action), target_of(action), victim_tile(w, action, side)
    mover, victim, king = Tile(w, source).unit, Tile(w, taken).unit, Army(w, side).king
    if has(w, Invulnerable, victim):
        return False
    if verb_of(action) != VERB_MOVE and not has_range_for(w, mover, action):
        return False
    if has(w, Capturable, king):
        return True
    if has(w, Invulnerable, king):
        return mover != king or keeps_kings_apart(w, target, side)
    if verb_of(action) == VERB_CASTLE and (check_step or is_attacked_among(w, (source + target) >> 1, 1 - side, foes)):
        return False
    if (
        has(w, HasCaptureEffect, victim)
        or has(w, HasMoveEffect, mover)
        or (verb_of(action) == VERB_CASTLE and rows(w, HasMoveEffect) > 0)
    ):
        return is_legal_when_played(w, action, side)
    home = Position(w, king)
    if mover != king and check_step and check_step != FAIRY_CHECK and verb_of(action) == VERB_MOVE:  # noqa: SIM102
        if LineTable(w, line_index(w, home.x, home.y, target)).step != check_step:
            return False
    Tile(w, source).unit = Tile(w, taken).unit = EMPTY
    Tile(w, target).unit = mover
    foes = ALL_ATTACKERS if verb_of(action) == VERB_CASTLE else foes
    safe = not is_attacked_among(w, target if mover == king else home.tile, 1 - side, foes)
    Tile(w, target).unit = EMPTY
    Tile(w, source).unit, Tile(w, taken).unit = mover, victim
    return safe


@inline
def filter_legal_inline(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    kept = first
    for row in range(
        first, ActionGen(w).count
    ):  # The count stays until the end, since a trial may borrow the rows above.
        action = ActionList(w, row).action
        ActionList(w, kept).action = action
        kept += is_legal(w, action, side, check_step, foes)
        if just_one and kept > first:
            break
    ActionGen(w).count = kept


@kernel
def filter_legal_fairy(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    filter_legal_inline(w, first, side, check_step, foes, just_one)


@kernel
def filter_legal(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    """Strike the illegal moves from the list, from that row on."""
    if is_orthodox(w):
        filter_legal_inline(w, first, side, check_step, foes, just_one)
    else:
        filter_legal_fairy(w, first, side, check_step, foes, just_one)


@kernel
def filter_legal_captures(w: World, first: int, side: int) -> None:
    """Like `filter_legal`, for moves that only the piece that they take could make illegal."""
    kept = first
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, row).action
        victim, ActionList(w, kept).action = Tile(w, target_of(action)).unit, action
        kept += not (has(w, HasCaptureEffect, victim) or has(w, Invulnerable, victim)) or is_legal(
            w, action, side, 0, ALL_ATTACKERS
        )
    ActionGen(w).count = kept
