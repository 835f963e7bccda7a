"""Lists the moves that leave the mover's king safe. Most plainly cannot harm him, and are not sifted."""

from rogueboard.ecs.driver import Offer, Offers, offer
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import count_rules, each, each_in, has, rows
from rogueboard.ecs.snapshots import begin_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    PASS,
    TAKES_IN_PASSING,
    action_of,
)
from rogueboard.systems.board.components import (
    ANY_RANGE,
    EMPTY,
    Army,
    Invulnerable,
    Match,
    Passant,
    Piece,
    Position,
    Potent,
    Roster,
    Side,
    Stride,
    Tile,
    Unit,
    Volatile,
)
from rogueboard.systems.board.hooks import offer_actions
from rogueboard.systems.board.moves import (
    offer_castling,
    offer_gaits,
    offer_moves_of_piece,
    offer_pawn_moves,
)
from rogueboard.systems.board.turn import pawn_at
from rogueboard.systems.board.units import officers, pawns
from rogueboard.systems.chess.attacks import (
    ALL_FOES,
    attacking_pawn,
    first_stop,
    in_check,
    is_bound,
    is_plain,
    king_tile,
    line_row,
    step_towards,
    strides_to,
)
from rogueboard.systems.chess.components import Line
from rogueboard.systems.chess.sifting import ODD_CHECK, sift, sift_captures

ALL, LOUD, ANY = range(3)  # Which moves are wanted: ANY stops as soon as it has one.
EVERYONE = -1


@hook(131)
def forbids(w: World, action: int, side: int) -> bool:
    """Answer True to hold a legal move back. If all are held back, all are allowed, so nobody is ever stuck."""
    return False


FORBIDS = forbids.slot


@inline
def offer_en_passant(w: World, side: int) -> None:
    passant, across = Passant(w), Side(w, side).across
    victim = passant.tile - Side(w, side).forward
    if passant.side == side and Tile(w, passant.tile).unit == EMPTY and pawn_at(w, victim, 1 - side) != NOBODY:
        if passant.left != NOBODY and pawn_at(w, victim - across, side) == passant.left:
            offer(w, action_of(TAKES_IN_PASSING, victim - across, passant.tile, 0))
        if passant.right != NOBODY and pawn_at(w, victim + across, side) == passant.right:
            offer(w, action_of(TAKES_IN_PASSING, victim + across, passant.tile, 0))


@inline
def has_side_effects(w: World) -> bool:
    for _ in each(w, Volatile):
        return True
    for _ in each(w, Invulnerable):
        return True
    return False


@inline
def bit_of(piece: int) -> int:
    """A set of pieces is kept by the low bits of their rows. On a crowded board it holds a few more than it need."""
    return 1 << (piece & 63)


@inline
def offer_moves_of(w: World, side: int, pieces: int, wanted: int) -> None:
    """Legal or not. None of the pieces has a Stride."""
    start = Offers(w).count
    for piece in each_in(w, Roster, pawns(side)):
        if pieces & bit_of(piece):
            offer_pawn_moves(w, Position(w, piece).tile, side, wanted != LOUD)
            if wanted == ANY and Offers(w).count > start:
                return
    for piece in each_in(w, Roster, officers(side)):
        if pieces & bit_of(piece):
            offer_gaits(w, Position(w, piece).tile, Unit(w, piece).kind, side, wanted != LOUD)
            if wanted == ANY and Offers(w).count > start:
                return


@kernel
def offer_all_moves(w: World, side: int, pieces: int) -> None:
    offer_moves_of(w, side, pieces, ALL)


@kernel
def offer_loud_moves(w: World, side: int, pieces: int) -> None:
    offer_moves_of(w, side, pieces, LOUD)


@inline
def offer_wanted_moves(w: World, side: int, pieces: int, wanted: int) -> None:
    """Each has a kernel of its own, so that nothing else competes for the processor's registers."""
    if wanted == LOUD:
        offer_loud_moves(w, side, pieces)
    else:
        offer_all_moves(w, side, pieces)


@kernel
def offer_odd_moves(w: World, side: int, pieces: int, quiet: bool) -> None:
    for piece in each(w, Piece):
        if pieces & bit_of(piece) and Unit(w, piece).side == side:
            offer_moves_of_piece(w, piece, quiet)


@inline
def list_legal(w: World, side: int, wanted: int) -> bool:
    king, throne = Army(w, side).king, king_tile(w, side)
    suspects, odd, check_step = bit_of(king), 0, 0  # Whose moves must be tried
    foes = 0 if rows(w, Unit) <= 64 else ALL_FOES
    for piece in each(w, Stride):
        odd |= bit_of(piece) * (Unit(w, piece).side == side)
    for piece in each(w, Potent):
        suspects |= bit_of(piece)
    if is_bound(w, side):
        for foe in each_in(w, Roster, officers(1 - side)):
            there, kind = Position(w, foe), Unit(w, foe).kind
            if not (Line(w, line_row(w, there.x, there.y, throne)).near >> kind & 1 or has(w, Stride, foe)):
                continue
            foes |= bit_of(foe)
            step = step_towards(w, kind, there.x, there.y, throne)
            if has(w, Stride, foe):
                if step or Stride(w, foe).kind != kind:
                    suspects, check_step = EVERYONE, ODD_CHECK if strides_to(w, foe, throne) else check_step
            elif step:
                stop = first_stop(w, there.tile, step, throne)
                if stop == throne:
                    check_step = -step
                elif first_stop(w, stop, step, throne) == throne:
                    suspects |= bit_of(Tile(w, stop).unit)
        pawn = attacking_pawn(w, throne, 1 - side)
        if pawn != NOBODY:
            check_step = Position(w, pawn).tile - throne

    start, wary = Offers(w).count, has_side_effects(w)
    suspects = EVERYONE if check_step else suspects | odd
    if wanted == ANY:
        offer_moves_of(w, side, ~suspects, ANY)
    elif suspects != EVERYONE:
        offer_wanted_moves(w, side, ~suspects, wanted)
    if wary:
        sift_captures(w, start, side)
    first = Offers(w).count
    if wanted == ANY and first > start:
        return False

    suspects = EVERYONE if wanted == ANY and wary else suspects  # The first piece's moves may all have been struck.
    if suspects == bit_of(king) and not odd and rows(w, Unit) <= 64:
        offer_gaits(w, throne, Unit(w, king).kind, side, wanted != LOUD)
    else:
        offer_wanted_moves(w, side, suspects & ~odd, wanted)
    if odd:
        offer_odd_moves(w, side, odd, wanted != LOUD)
    if Passant(w).tile:
        offer_en_passant(w, side)
    if wanted != LOUD and Match(w).castling:
        offer_castling(w, side)
    if Offers(w).count > first:
        sift(w, first, side, check_step, foes, wanted == ANY)
    return check_step != 0


@kernel
def offer_legal_oddly(w: World, side: int, wanted: int) -> bool:
    return list_legal(w, side, wanted)


@kernel
def offer_legal(w: World, side: int, wanted: int) -> bool:
    """Add the side's legal moves to the list, and answer whether it is in check."""
    return list_legal(w, side, wanted) if is_plain(w) else offer_legal_oddly(w, side, wanted)


@kernel
def offer_any_legal(w: World, side: int) -> bool:
    """The referee asks after every move, so this case is compiled by itself."""
    return list_legal(w, side, ANY) if is_plain(w) else offer_legal_oddly(w, side, ANY)


@offer_actions.rule(1)
def offer_legal_moves(w: World, a: int, b: int, side: int) -> int:
    first, restricted = Offers(w).count, count_rules(w, FORBIDS) > 0
    offer_legal(w, side, LOUD if Offers(w).loud and not restricted else ALL)
    if Match(w).stuck:
        offer(w, PASS)
    elif restricted:
        end, Offers(w).count = Offers(w).count, first
        for row in range(first, end):
            if not forbids(w, Offer(w, row).action, side):
                offer(w, Offer(w, row).action)
        if Offers(w).count == first:
            Offers(w).count = end
    return 0


@inline
def can_move(w: World, side: int) -> bool:
    first = Offers(w).count
    offer_any_legal(w, side)
    found, Offers(w).count = Offers(w).count > first, first
    return found


@kernel
def is_held_back(w: World, side: int) -> bool:
    """Whether the side would have a move if nothing limited its pieces' range."""
    begin_trial(w)
    for piece in each(w, Stride):
        if Unit(w, piece).side == side:
            Stride(w, piece).range = ANY_RANGE
    found = can_move(w, side)
    end_trial(w)
    return found


@kernel
def can_take_in_passing(w: World, side: int) -> bool:
    first = Offers(w).count
    offer_en_passant(w, side)
    sift(w, first, side, 0, ALL_FOES, True)
    found, Offers(w).count = Offers(w).count > first, first
    return found


@kernel
def check_or_mate(w: World, side: int) -> int:
    """1 if the side is in check, 2 if it is mated, and otherwise 0."""
    return 2 - can_move(w, side) if in_check(w, side) else 0
