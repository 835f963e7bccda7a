"""Plays the moves of a written game in one compiled call, and notes what its history needs of each."""

from rogueboard.ecs.columns import I8, I64, Flag, Scratch
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, rows
from rogueboard.ecs.scheduler import ActionList, SchedulerState, advance, apply_action, deciding_side, list_actions
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.actions import (
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_MOVE,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import PAWN, GameState, Tile, TileInfo, Unit
from rogueboard.systems.board.turn import is_ordinary_turn
from rogueboard.systems.chess.events import CHECKMATE

ANY = -1
SHORT_CASTLING, LONG_CASTLING, UNREADABLE = -2, -3, -4  # In place of a kind
NO_SIGN, CHECK_SIGN, MATE_SIGN = range(3)


class WrittenMove(Scratch, slot=605):
    """What the text of a move says. The kind and the source's file and rank may be ANY."""

    kind: I8
    file: I8
    rank: I8
    target_file: I8
    target_rank: I8
    promotion: I8


class PlayedMove(Scratch, slot=606):
    """The legal move that a `WrittenMove` named, and what its algebraic notation must show."""

    action: I64
    side: I8
    kind: I8
    sign: I8
    captures: Flag
    needs_file: Flag
    needs_rank: Flag


class StateBefore(Scratch, slot=607):
    """The state before each `PlayedMove`, one after another."""

    value: I64


@inline
def mover_kind(w: World, action: int) -> int:
    """Return the kind of the piece that makes the move."""
    return Unit(w, Tile(w, source_of(action)).unit).kind


@inline
def is_meant(w: World, row: int, action: int) -> bool:
    """Return whether the written move could mean the action."""
    written, verb = WrittenMove(w, row), verb_of(action)
    if written.kind < ANY:
        is_long = target_of(action) < source_of(action)
        return verb == VERB_CASTLE and written.kind == (LONG_CASTLING if is_long else SHORT_CASTLING)
    if verb not in (VERB_MOVE, VERB_EN_PASSANT, VERB_CASTLE):
        return False
    source, target = TileInfo(w, source_of(action)), TileInfo(w, target_of(action))
    return (
        target.x == written.target_file
        and target.y == written.target_rank
        and written.file in (ANY, source.x)
        and written.rank in (ANY, source.y)
        and written.kind in (ANY, mover_kind(w, action))
        and written.promotion == promotion_of(action)
    )


@inline
def find_move(w: World, row: int) -> bool:
    """Fill the row of `PlayedMove`, but for its sign. Return whether the text names exactly one ordinary move."""
    count, found, action = list_actions(w, 0), 0, 0
    for index in range(count):
        if is_meant(w, row, ActionList(w, index).action):
            found, action = found + 1, ActionList(w, index).action
    if found != 1:
        return False
    played, here = PlayedMove(w, row), TileInfo(w, source_of(action))
    played.action, played.side, played.kind = action, deciding_side(w), mover_kind(w, action)
    played.captures = verb_of(action) == VERB_EN_PASSANT or Tile(w, target_of(action)).unit >= 0
    has_rival = shares_file = shares_rank = False
    for index in range(count):
        other = ActionList(w, index).action
        competes = target_of(other) == target_of(action) and source_of(other) != source_of(action)
        if competes and verb_of(other) == VERB_MOVE and mover_kind(w, other) == played.kind:
            there = TileInfo(w, source_of(other))
            has_rival, shares_file, shares_rank = (
                True,
                shares_file or there.x == here.x,
                shares_rank or there.y == here.y,
            )
    played.needs_rank = shares_file
    if played.kind == PAWN:
        played.needs_file = played.captures
        return played.captures == (here.x != TileInfo(w, target_of(action)).x) and not shares_file
    played.needs_file = has_rival and (shares_rank or not shares_file)
    return True


@kernel
def play_written_moves(w: World, count: int) -> int:
    """Play the first `count` rows of `WrittenMove`, and return how many were played.

    It stops before one that is not exactly one legal move, and before one that ends the game other than by mate.
    """
    words = rows(w, StateWord)
    for row in range(count):
        if SchedulerState(w).over or not is_ordinary_turn(w) or not find_move(w, row):
            return row
        copy_rows(w, StateBefore, row * words, StateWord, 0, words)
        apply_action(w, PlayedMove(w, row).action)
        advance(w)
        if not SchedulerState(w).over:
            PlayedMove(w, row).sign = CHECK_SIGN if GameState(w).check else NO_SIGN
        elif GameState(w).reason == CHECKMATE:
            PlayedMove(w, row).sign = MATE_SIGN
        else:
            copy_rows(w, StateWord, 0, StateBefore, row * words, words)
            return row
    return count
