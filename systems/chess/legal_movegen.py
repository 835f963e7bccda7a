"""Lists a turn's legal moves, which never leave the king in check, and asks whether there is any.

A board installs one of two generators: `bitboard_movegen.py` where it fits, and otherwise `mailbox_movegen.py`.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import count_rules, each
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASS, VERB_EN_PASSANT, encode_action
from rogueboard.systems.board.components import (
    EMPTY,
    UNLIMITED_RANGE,
    EnPassant,
    GameState,
    MovementOverride,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import generate_actions
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.chess.attacks import ALL_ATTACKERS, in_check
from rogueboard.systems.chess.legality_filter import filter_legal

# All moves; captures and promotions; or all moves, of which the generator may put off writing the rows
GEN_ALL, GEN_NOISY, GEN_COUNT = range(3)


@hook(523)
def generate_legal(w: World, side: int, wanted: int) -> bool:
    """Push the side's legal moves, and return whether it is in check."""
    return False


@hook(524)
def generate_any_legal(w: World, side: int) -> bool:
    """Raise the count of `ActionList` if the side has a legal move, and return whether it is in check."""
    return False


@hook(131)
def forbids(w: World, action: int, side: int) -> bool:
    """Return True to ban a legal move. If all moves are banned, all are allowed, so nobody is ever stuck.

    Give the rule its reason with `reasons.refuses`.
    """
    return False


FORBIDS_SLOT = forbids.slot


@inline
def generate_en_passant(w: World, side: int) -> None:
    """Push the side's pseudo-legal en passant captures."""
    en_passant, across = EnPassant(w), SideInfo(w, side).across
    victim = en_passant.tile - SideInfo(w, side).forward
    if en_passant.side == side and Tile(w, en_passant.tile).unit == EMPTY and pawn_at(w, victim, 1 - side) != NOBODY:
        if en_passant.left != NOBODY and pawn_at(w, victim - across, side) == en_passant.left:
            push_action(w, encode_action(VERB_EN_PASSANT, victim - across, en_passant.tile, 0))
        if en_passant.right != NOBODY and pawn_at(w, victim + across, side) == en_passant.right:
            push_action(w, encode_action(VERB_EN_PASSANT, victim + across, en_passant.tile, 0))


@generate_actions.rule(1)
def generate_legal_moves(w: World, a: int, b: int, side: int) -> int:
    """Push the moves of a turn: the legal ones that no rule bans, or a forced pass."""
    first, restricted = ActionGen(w).count, count_rules(w, FORBIDS_SLOT) > 0
    wanted = GEN_NOISY if ActionGen(w).noisy_only else GEN_COUNT if ActionGen(w).may_defer else GEN_ALL
    generate_legal(w, side, GEN_ALL if restricted else wanted)
    if GameState(w).must_pass:
        push_action(w, PASS)
    elif restricted:
        end, ActionGen(w).count = ActionGen(w).count, first
        for row in range(first, end):
            if not forbids(w, ActionList(w, row).action, side):
                push_action(w, ActionList(w, row).action)
        if ActionGen(w).count == first:
            ActionGen(w).count = end
    return 0


@inline
def has_legal_move(w: World, side: int) -> bool:
    """Return whether the side has a legal move."""
    first = ActionGen(w).count
    generate_any_legal(w, side)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@kernel
def has_move_at_full_range(w: World, side: int) -> bool:
    """Return whether the side would have a move if nothing limited its pieces' range."""
    begin_speculation(w)
    for piece in each(w, MovementOverride):
        if Unit(w, piece).side == side:
            MovementOverride(w, piece).range = UNLIMITED_RANGE
    found = has_legal_move(w, side)
    end_speculation(w)
    return found


@kernel
def has_legal_en_passant(w: World, side: int) -> bool:
    """Return whether the side can legally capture en passant."""
    first = ActionGen(w).count
    generate_en_passant(w, side)
    filter_legal(w, first, side, 0, ALL_ATTACKERS, True)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@kernel
def check_or_mate(w: World, side: int) -> int:
    """Return 1 if the side is in check, 2 if it is mated, and otherwise 0."""
    if not in_check(w, side):
        return 0
    return 1 if has_legal_move(w, side) else 2
