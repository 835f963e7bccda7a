"""Why chess refuses a move. The verdict is that of the legality filter, which the move generator uses."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.scheduler import deciding_side
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CASTLE, VERB_EN_PASSANT, source_of, target_of, verb_of
from rogueboard.systems.board.components import Army, Board, SideInfo, Tile
from rogueboard.systems.board.reasons import LEGAL, Refusal, declare_reason, generated
from rogueboard.systems.board.refusals import PAWN_NEEDS_VICTIM, check_movement
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.chess.attacks import ALL_ATTACKERS, in_check
from rogueboard.systems.chess.legal_movegen import generate_en_passant
from rogueboard.systems.chess.legality_filter import (
    CASTLING_THROUGH_CHECK,
    FAIRY_CHECK,
    KING_ATTACKED,
    UNSAFE_EFFECTS,
    UNSAFE_TERRAIN,
    check_legality,
    is_king_safe_after,
    is_king_safe_after_castling,
)

LATE_EN_PASSANT = declare_reason(
    "late-en-passant", "en passant must answer a double step at once, and may not leave your king in check"
)
CASTLING_OUT_OF_CHECK = declare_reason("castling-out-of-check", "you cannot castle out of check")
INTO_CHECK = declare_reason("into-check", "your king would be in check on {target}")
STILL_IN_CHECK = declare_reason("still-in-check", "your king is in check, and would still be after that move")
PINNED = declare_reason("pinned", "the {piece} on {source} is pinned: moving it there would leave your king in check")


def check_chess_move(w: World, move: int) -> Refusal | None:
    """Return why a piece of the side to move may not make the move, or None if chess allows it."""
    side = deciding_side(w)
    if refusal := check_pseudo_legal(w, move):
        return refusal
    check = in_check(w, side)
    reason = check_legality(w, move, side, FAIRY_CHECK if check else 0, ALL_ATTACKERS)
    if reason in (UNSAFE_EFFECTS, UNSAFE_TERRAIN) and not _is_safe_without_effects(w, move, side):
        reason = KING_ATTACKED  # The effects are not to blame.
    if reason in (KING_ATTACKED, CASTLING_THROUGH_CHECK):
        reason = _kind_of_check(w, move, side, check)
    return None if reason == LEGAL else Refusal(reason)


def check_pseudo_legal(w: World, move: int) -> Refusal | None:
    """Return why the move is not pseudo-legal, en passant included, or None if it is."""
    side = deciding_side(w)
    if verb_of(move) == VERB_EN_PASSANT and move in generated(w, lambda: generate_en_passant(w, side)):
        return None
    refusal = check_movement(w, move)
    if refusal == Refusal(PAWN_NEEDS_VICTIM) and Board(w).sides == 2:
        beside = pawn_at(w, target_of(move) - SideInfo(w, side).forward, 1 - side)
        return refusal if beside == NOBODY else Refusal(LATE_EN_PASSANT)
    return refusal


def _is_safe_without_effects(w: World, move: int, side: int) -> bool:
    """Return whether the move would leave the king unattacked if it set nothing off."""
    if verb_of(move) == VERB_CASTLE:
        return is_king_safe_after_castling(w, move, side)
    return is_king_safe_after(w, move, side, ALL_ATTACKERS)


def _kind_of_check(w: World, move: int, side: int, check: bool) -> int:
    """Return the exact reason for a move that leaves the king attacked, which the filter has no time to tell."""
    if verb_of(move) == VERB_CASTLE:
        return CASTLING_OUT_OF_CHECK if check else CASTLING_THROUGH_CHECK
    if Tile(w, source_of(move)).unit == Army(w, side).king:
        return INTO_CHECK
    return STILL_IN_CHECK if check else PINNED
