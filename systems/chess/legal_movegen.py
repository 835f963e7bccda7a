"""Lists the moves that leave the mover's king safe. Most plainly cannot harm him, and are not sifted."""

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
    step_towards,
)
from rogueboard.systems.chess.components import LineTable
from rogueboard.systems.chess.legality_filter import FAIRY_CHECK, filter_legal, filter_legal_captures

GEN_ALL, GEN_NOISY, GEN_ANY = range(3)  # Which moves are wanted: ANY stops as soon as it has one.
ALL_PIECES = -1


@hook(131)
def forbids(w: World, action: int, side: int) -> bool:
    """Answer True to hold a legal move back. If all are held back, all are allowed, so nobody is ever stuck."""
    return False


FORBIDS_SLOT = forbids.slot


@inline
def generate_en_passant(w: World, side: int) -> None:
    passant, across = EnPassant(w), SideInfo(w, side).across
    victim = passant.tile - SideInfo(w, side).forward
    if passant.side == side and Tile(w, passant.tile).unit == EMPTY and pawn_at(w, victim, 1 - side) != NOBODY:
        if passant.left != NOBODY and pawn_at(w, victim - across, side) == passant.left:
            push_action(w, encode_action(VERB_EN_PASSANT, victim - across, passant.tile, 0))
        if passant.right != NOBODY and pawn_at(w, victim + across, side) == passant.right:
            push_action(w, encode_action(VERB_EN_PASSANT, victim + across, passant.tile, 0))


@inline
def has_side_effects(w: World) -> bool:
    for _ in each(w, HasCaptureEffect):
        return True
    for _ in each(w, Invulnerable):
        return True
    return False


@inline
def piece_bit(piece: int) -> int:
    """A set of pieces is kept by the low bits of their rows. On a crowded board it holds a few more than it need."""
    return 1 << (piece & 63)


@inline
def generate_moves_of(w: World, side: int, pieces: int, wanted: int) -> None:
    """Legal or not. None of the pieces has a Stride."""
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
    generate_moves_of(w, side, pieces, GEN_ALL)


@kernel
def generate_noisy_moves(w: World, side: int, pieces: int) -> None:
    generate_moves_of(w, side, pieces, GEN_NOISY)


@inline
def generate_wanted_moves(w: World, side: int, pieces: int, wanted: int) -> None:
    """Each has a kernel of its own, so that nothing else competes for the processor's registers."""
    if wanted == GEN_NOISY:
        generate_noisy_moves(w, side, pieces)
    else:
        generate_all_moves(w, side, pieces)


@kernel
def generate_fairy_moves(w: World, side: int, pieces: int, quiet: bool) -> None:
    for piece in each(w, Piece):
        if pieces & piece_bit(piece) and Unit(w, piece).side == side:
            generate_piece_moves(w, piece, quiet)


@inline
def generate_legal_inline(w: World, side: int, wanted: int) -> bool:
    king, throne = Army(w, side).king, king_tile(w, side)
    suspects, odd, check_step = piece_bit(king), 0, 0  # Whose moves must be tried
    foes = 0 if rows(w, Unit) <= 64 else ALL_ATTACKERS
    for piece in each(w, MovementOverride):
        odd |= piece_bit(piece) * (Unit(w, piece).side == side)
    for piece in each(w, HasMoveEffect):
        suspects |= piece_bit(piece)
    if must_avoid_check(w, side):
        for foe in each_in(w, PieceList, non_pawn_group(1 - side)):
            there, kind = Position(w, foe), Unit(w, foe).kind
            if not (
                LineTable(w, line_index(w, there.x, there.y, throne)).near >> kind & 1 or has(w, MovementOverride, foe)
            ):
                continue
            foes |= piece_bit(foe)
            step = step_towards(w, kind, there.x, there.y, throne)
            if has(w, MovementOverride, foe):
                if step or MovementOverride(w, foe).kind != kind:
                    suspects, check_step = ALL_PIECES, FAIRY_CHECK if override_attacks(w, foe, throne) else check_step
            elif step:
                stop = first_blocker(w, there.tile, step, throne)
                if stop == throne:
                    check_step = -step
                elif first_blocker(w, stop, step, throne) == throne:
                    suspects |= piece_bit(Tile(w, stop).unit)
        pawn = attacking_pawn(w, throne, 1 - side)
        if pawn != NOBODY:
            check_step = Position(w, pawn).tile - throne

    start, wary = ActionGen(w).count, has_side_effects(w)
    suspects = ALL_PIECES if check_step else suspects | odd
    if wanted == GEN_ANY:
        generate_moves_of(w, side, ~suspects, GEN_ANY)
    elif suspects != ALL_PIECES:
        generate_wanted_moves(w, side, ~suspects, wanted)
    if wary:
        filter_legal_captures(w, start, side)
    first = ActionGen(w).count
    if wanted == GEN_ANY and first > start:
        return False

    suspects = (
        ALL_PIECES if wanted == GEN_ANY and wary else suspects
    )  # The first piece's moves may all have been struck.
    if suspects == piece_bit(king) and not odd and rows(w, Unit) <= 64:
        generate_vector_moves(w, throne, Unit(w, king).kind, side, wanted != GEN_NOISY)
    else:
        generate_wanted_moves(w, side, suspects & ~odd, wanted)
    if odd:
        generate_fairy_moves(w, side, odd, wanted != GEN_NOISY)
    if EnPassant(w).tile:
        generate_en_passant(w, side)
    if wanted != GEN_NOISY and GameState(w).castling:
        generate_castling(w, side)
    if ActionGen(w).count > first:
        filter_legal(w, first, side, check_step, foes, wanted == GEN_ANY)
    return check_step != 0


@kernel
def generate_legal_fairy(w: World, side: int, wanted: int) -> bool:
    return generate_legal_inline(w, side, wanted)


@kernel
def generate_legal(w: World, side: int, wanted: int) -> bool:
    """Add the side's legal moves to the list, and answer whether it is in check."""
    return generate_legal_inline(w, side, wanted) if is_orthodox(w) else generate_legal_fairy(w, side, wanted)


@kernel
def generate_any_legal(w: World, side: int) -> bool:
    """The referee asks after every move, so this case is compiled by itself."""
    return generate_legal_inline(w, side, GEN_ANY) if is_orthodox(w) else generate_legal_fairy(w, side, GEN_ANY)


@generate_actions.rule(1)
def generate_legal_moves(w: World, a: int, b: int, side: int) -> int:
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
    first = ActionGen(w).count
    generate_any_legal(w, side)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@kernel
def has_move_at_full_range(w: World, side: int) -> bool:
    """Whether the side would have a move if nothing limited its pieces' range."""
    begin_speculation(w)
    for piece in each(w, MovementOverride):
        if Unit(w, piece).side == side:
            MovementOverride(w, piece).range = UNLIMITED_RANGE
    found = has_legal_move(w, side)
    end_speculation(w)
    return found


@kernel
def has_legal_en_passant(w: World, side: int) -> bool:
    first = ActionGen(w).count
    generate_en_passant(w, side)
    filter_legal(w, first, side, 0, ALL_ATTACKERS, True)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@kernel
def check_or_mate(w: World, side: int) -> int:
    """1 if the side is in check, 2 if it is mated, and otherwise 0."""
    return 2 - has_legal_move(w, side) if in_check(w, side) else 0
