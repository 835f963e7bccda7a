"""Generates the legal moves, which never leave the king in check.

One scan finds checks and pins. Only the moves that those could affect go through the legality filter.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import count_rules, each, each_in, has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASS, VERB_EN_PASSANT, encode_action
from rogueboard.systems.board.components import (
    EMPTY,
    UNLIMITED_RANGE,
    Army,
    EnPassant,
    GameState,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    MovementOverride,
    Piece,
    PieceList,
    Position,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import generate_actions
from rogueboard.systems.board.movegen import (
    generate_castling,
    generate_pawn_moves,
    generate_piece_moves,
    generate_vector_moves,
)
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.board.units import non_pawn_group, pawn_group
from rogueboard.systems.chess.attacks import (
    ALL_ATTACKERS,
    attacking_pawn,
    first_blocker,
    in_check,
    is_orthodox,
    king_tile,
    line_index,
    must_avoid_check,
    override_attacks,
    shields_king,
)
from rogueboard.systems.chess.components import ChessRules, LineTable
from rogueboard.systems.chess.legality_filter import FAIRY_CHECK, filter_legal, filter_legal_captures
from rogueboard.systems.terrain.ground import has_terrain

GEN_ALL, GEN_NOISY, GEN_ANY = range(3)  # All moves, captures and promotions, or just the first found
ALL_PIECES = -1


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


@inline
def has_side_effects(w: World) -> bool:
    """Return whether some unit is invulnerable or has a capture effect, so that captures need testing."""
    for _ in each(w, HasCaptureEffect):
        return True
    for _ in each(w, Invulnerable):
        return True
    return False


@inline
def piece_bit(piece: int) -> int:
    """Return the piece's bit in a set of pieces. Rows that are 64 apart share one, so a set may hold extras."""
    return 1 << (piece & 63)


@inline
def generate_moves_of(w: World, side: int, pieces: int, wanted: int) -> None:
    """Push the pseudo-legal moves of a set of pieces, none of which has a MovementOverride."""
    start = ActionGen(w).count
    for piece in each_in(w, PieceList, pawn_group(side)):
        if pieces & piece_bit(piece):
            generate_pawn_moves(w, Position(w, piece).tile, side, wanted != GEN_NOISY)
            if wanted == GEN_ANY and ActionGen(w).count > start:
                return
    for piece in each_in(w, PieceList, non_pawn_group(side)):
        if pieces & piece_bit(piece):
            generate_vector_moves(w, Position(w, piece).tile, Unit(w, piece).kind, side, wanted != GEN_NOISY)
            if wanted == GEN_ANY and ActionGen(w).count > start:
                return


@kernel
def generate_all_moves(w: World, side: int, pieces: int) -> None:
    """Push all pseudo-legal moves of a set of pieces."""
    generate_moves_of(w, side, pieces, GEN_ALL)


@kernel
def generate_noisy_moves(w: World, side: int, pieces: int) -> None:
    """Push the pseudo-legal captures and promotions of a set of pieces."""
    generate_moves_of(w, side, pieces, GEN_NOISY)


@inline
def generate_wanted_moves(w: World, side: int, pieces: int, wanted: int) -> None:
    """Push all moves, or the noisy ones. Each has its own kernel, so that nothing else competes for registers."""
    if wanted == GEN_NOISY:
        generate_noisy_moves(w, side, pieces)
    else:
        generate_all_moves(w, side, pieces)


@kernel
def generate_fairy_moves(w: World, side: int, pieces: int, quiet: bool) -> None:
    """Push the pseudo-legal moves of a set of pieces that may have a MovementOverride."""
    for piece in each(w, Piece):
        if pieces & piece_bit(piece) and Unit(w, piece).side == side:
            generate_piece_moves(w, piece, quiet)


@inline
def generate_legal_inline(w: World, side: int, wanted: int) -> bool:
    """Push the side's legal moves, and return whether it is in check. This is the body of the kernels below."""
    king, king_at = Army(w, side).king, king_tile(w, side)
    to_test, fairies, check_step = piece_bit(king), 0, 0  # The pieces whose moves must go through the filter
    attackers = 0 if rows(w, Unit) <= 64 else ALL_ATTACKERS
    for piece in each(w, MovementOverride):
        fairies |= piece_bit(piece) * (Unit(w, piece).side == side)  # Branch-free: this is hot.
    for piece in each(w, HasMoveEffect):
        to_test |= piece_bit(piece)
    if must_avoid_check(w, side):  # Find the checkers, the pinned pieces and all that attack near the king.
        from_corner, span = line_index(w, 0, 0, king_at), ChessRules(w).span
        for opponent in each_in(w, PieceList, non_pawn_group(1 - side)):
            there, kind = Position(w, opponent), Unit(w, opponent).kind
            line = LineTable(w, from_corner - there.y * span - there.x)  # `line_index`, with the king's part hoisted
            attackers |= (line.near >> kind & 1) * piece_bit(opponent)  # Branch-free: this is hot.
            step = line.step if line.kinds >> kind & 1 else 0
            if has(w, MovementOverride, opponent):
                attackers |= piece_bit(opponent)
                if step or MovementOverride(w, opponent).kind != kind:
                    to_test, check_step = (
                        ALL_PIECES,
                        FAIRY_CHECK if override_attacks(w, opponent, king_at) else check_step,
                    )
            elif step:
                blocker = first_blocker(w, there.tile, step, king_at)
                if blocker == king_at:
                    check_step = -step
                elif first_blocker(w, blocker, step, king_at) == king_at:
                    to_test |= piece_bit(Tile(w, blocker).unit)
        pawn = attacking_pawn(w, king_at, 1 - side)
        if pawn != NOBODY:
            check_step = Position(w, pawn).tile - king_at
        if check_step and shields_king(w, side, king_at):
            check_step = 0

    start, side_effects = ActionGen(w).count, has_side_effects(w)
    to_test = ALL_PIECES if check_step or has_terrain(w) else to_test | fairies
    if wanted == GEN_ANY:
        generate_moves_of(w, side, ~to_test, GEN_ANY)
    elif to_test != ALL_PIECES:
        generate_wanted_moves(w, side, ~to_test, wanted)
    if side_effects:
        filter_legal_captures(w, start, side)
    first = ActionGen(w).count
    if wanted == GEN_ANY and first > start:
        return False

    if wanted == GEN_ANY and side_effects:  # The filter may have removed all of the first piece's moves.
        to_test = ALL_PIECES
    if to_test == piece_bit(king) and not fairies and rows(w, Unit) <= 64:
        generate_vector_moves(w, king_at, Unit(w, king).kind, side, wanted != GEN_NOISY)
    else:
        generate_wanted_moves(w, side, to_test & ~fairies, wanted)
    if fairies:
        generate_fairy_moves(w, side, fairies, wanted != GEN_NOISY)
    if EnPassant(w).tile:
        generate_en_passant(w, side)
    if wanted != GEN_NOISY and GameState(w).castling:
        generate_castling(w, side)
    if ActionGen(w).count > first:
        filter_legal(w, first, side, check_step, attackers, wanted == GEN_ANY)
    return check_step != 0


@kernel
def generate_legal_fairy(w: World, side: int, wanted: int) -> bool:
    """Do `generate_legal` for a game that is not orthodox."""
    return generate_legal_inline(w, side, wanted)


@kernel
def generate_legal(w: World, side: int, wanted: int) -> bool:
    """Push the side's legal moves, and return whether it is in check."""
    return generate_legal_inline(w, side, wanted) if is_orthodox(w) else generate_legal_fairy(w, side, wanted)


@kernel
def generate_any_legal(w: World, side: int) -> bool:
    """Do `generate_legal` for GEN_ANY. The referee asks after every move, so this case is compiled by itself."""
    return generate_legal_inline(w, side, GEN_ANY) if is_orthodox(w) else generate_legal_fairy(w, side, GEN_ANY)


@generate_actions.rule(1)
def generate_legal_moves(w: World, a: int, b: int, side: int) -> int:
    """Push the moves of a turn: the legal ones that no rule bans, or a forced pass."""
    first, restricted = ActionGen(w).count, count_rules(w, FORBIDS_SLOT) > 0
    generate_legal(w, side, GEN_NOISY if ActionGen(w).noisy_only and not restricted else GEN_ALL)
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
