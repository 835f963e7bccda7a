"""Generates the legal moves on a board of any size, by walking the movement vectors over its tiles.

One scan finds checks and pins. Only the moves that those could affect go through the legality filter.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, rows
from rogueboard.ecs.scheduler import ActionGen
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    WALL,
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
    Tile,
    Unit,
)
from rogueboard.systems.board.movegen import (
    generate_castling,
    generate_pawn_moves,
    generate_piece_moves,
    generate_vector_moves,
)
from rogueboard.systems.board.units import non_pawn_group, pawn_group
from rogueboard.systems.chess.attacks import (
    ALL_ATTACKERS,
    attacking_pawn,
    first_blocker,
    king_tile,
    line_index,
    must_avoid_check,
    override_attacks,
    piece_bit,
    shields_king,
)
from rogueboard.systems.chess.components import ChessRules, LineTable
from rogueboard.systems.chess.legal_movegen import (
    GEN_ALL,
    GEN_NOISY,
    generate_any_legal,
    generate_en_passant,
    generate_legal,
)
from rogueboard.systems.chess.legality_filter import FAIRY_CHECK, filter_legal, filter_legal_captures
from rogueboard.systems.terrain.ground import has_terrain

GEN_ANY = -1  # In place of the moves that are wanted: just the first that is found
ALL_PIECES = -1


@inline
def has_side_effects(w: World) -> bool:
    """Return whether some unit is invulnerable or has a capture effect, so that captures need testing."""
    for _ in each(w, HasCaptureEffect):
        return True
    for _ in each(w, Invulnerable):
        return True
    return False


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
    """Push the side's legal moves, and return whether it is in check. This is the body of the rules below."""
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
                    to_test |= piece_bit(Tile(w, blocker).unit) * (Tile(w, blocker).unit != WALL)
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


@generate_legal.rule(1)
def generate_from_mailbox(w: World, side: int, wanted: int) -> bool:
    """Push the side's legal moves, and return whether it is in check."""
    return generate_legal_inline(w, side, wanted)


@generate_any_legal.rule(1)
def find_any_from_mailbox(w: World, side: int) -> bool:
    """Push the side's first legal moves, and return whether it is in check."""
    return generate_legal_inline(w, side, GEN_ANY)
