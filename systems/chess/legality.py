"""The moves that leave the mover's king safe.

A move is legal if playing it leaves the king out of check. Most moves plainly cannot harm the king, and are not tried.
"""

from rogueboard.ecs.driver import Flow, Offer, Offers, offer
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import count_rules, each, each_in, has, rows
from rogueboard.ecs.snapshots import begin_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CASTLES,
    MOVES,
    PASS,
    TAKES_IN_PASSING,
    action_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    ANY_RANGE,
    EMPTY,
    KING,
    Army,
    Capturable,
    Invulnerable,
    Match,
    Passant,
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
from rogueboard.systems.board.moves import offer_castling, offer_gaits, offer_pawn_moves, offer_strides
from rogueboard.systems.board.turn import carry_out, castling_rook_tile, pawn_at, victim_tile
from rogueboard.systems.board.units import officers, pawns
from rogueboard.systems.chess.attacks import (
    attacked,
    attacking_pawn,
    first_stop,
    in_check,
    is_bound,
    is_held,
    king_tile,
    line_row,
    step_towards,
    strides_to,
)
from rogueboard.systems.chess.components import Line

ALL, LOUD, ANY = range(3)  # Which moves are wanted: ANY stops at the first piece that has one.
EVERYONE = -1
ODD_CHECK = 1 << 30  # In place of the step towards a checking piece that has a Stride


@hook(131)
def forbids(w: World, action: int, side: int) -> bool:
    """Answer True to hold a legal move back. If all are held back, all are allowed, so nobody is ever stuck."""
    return False


FORBIDS = forbids.slot


@hook(132)
def barring_luck(w: World) -> None:
    """A trial of legality has begun. Until it ends, only what is certain may happen."""


@kernel
def survives(w: World, action: int, side: int) -> bool:
    """Whether the side's king is out of check once the move has been played in full."""
    begin_trial(w)
    barring_luck(w)
    carry_out(w, action)
    safe = Flow(w).over or not in_check(w, side)
    end_trial(w)
    return safe


@inline
def keeps_apart(w: World, target: int, side: int) -> bool:
    """Even a king that cannot be checked may not step beside the other."""
    other = Position(w, Army(w, 1 - side).king)
    return step_towards(w, KING, other.x, other.y, target) == 0


@inline
def is_fit(w: World, mover: int, action: int) -> bool:
    """Whether the pieces that would castle, or take in passing, can go so far."""
    if verb_of(action) == CASTLES:
        corner, middle = (
            castling_rook_tile(w, source_of(action), target_of(action)),
            source_of(action) + target_of(action) >> 1,
        )
        rook, way = Tile(w, corner).unit, Side(w, Unit(w, mover).side).across
        if has(w, Stride, rook) and Stride(w, rook).range * way < abs(corner - middle):
            return False
    return not is_held(w, mover)


@inline
def is_legal(w: World, action: int, side: int, check_step: int) -> bool:
    """`check_step` leads from the king towards a piece that checks it, or is 0."""
    source, target, taken = source_of(action), target_of(action), victim_tile(w, action, side)
    mover, victim, king = Tile(w, source).unit, Tile(w, taken).unit, Army(w, side).king
    if has(w, Invulnerable, victim):
        return False
    if verb_of(action) != MOVES and not is_fit(w, mover, action):
        return False
    if has(w, Capturable, king):
        return True
    if has(w, Invulnerable, king):
        return mover != king or keeps_apart(w, target, side)
    if verb_of(action) == CASTLES and (check_step or attacked(w, (source + target) >> 1, 1 - side)):
        return False
    if has(w, Volatile, victim) or has(w, Potent, mover) or (verb_of(action) == CASTLES and rows(w, Potent) > 0):
        return survives(w, action, side)
    home = Position(w, king)
    if mover != king and check_step and check_step != ODD_CHECK and verb_of(action) == MOVES:  # noqa: SIM102
        if Line(w, line_row(w, home.x, home.y, target)).step != check_step:
            return False
    Tile(w, source).unit = Tile(w, taken).unit = EMPTY
    Tile(w, target).unit = mover
    safe = not attacked(w, target if mover == king else home.tile, 1 - side)
    Tile(w, target).unit = EMPTY
    Tile(w, source).unit, Tile(w, taken).unit = mover, victim
    return safe


@kernel
def sift(w: World, first: int, side: int, check_step: int) -> None:
    """Strike the illegal moves from the list, from that row on."""
    kept = first
    for row in range(first, Offers(w).count):  # The count stays until the end, since a trial may borrow the rows above.
        action = Offer(w, row).action
        Offer(w, kept).action = action
        kept += is_legal(w, action, side, check_step)
    Offers(w).count = kept


@kernel
def sift_captures(w: World, first: int, side: int) -> None:
    """Like `sift`, for moves that only the piece that they take could make illegal."""
    kept = first
    for row in range(first, Offers(w).count):
        action = Offer(w, row).action
        victim, Offer(w, kept).action = Tile(w, target_of(action)).unit, action
        kept += not (has(w, Volatile, victim) or has(w, Invulnerable, victim)) or is_legal(w, action, side, 0)
    Offers(w).count = kept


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
def offer_piece_moves(w: World, piece: int, pawn: bool, side: int, quiet: bool) -> None:
    if has(w, Stride, piece):
        offer_strides(w, piece, quiet)
    elif pawn:
        offer_pawn_moves(w, Position(w, piece).tile, side, quiet)
    else:
        offer_gaits(w, Position(w, piece).tile, Unit(w, piece).kind, side, quiet)


@inline
def sift_piece_moves(w: World, first: int, piece: int, suspects: int, wary: bool, check_step: int) -> None:
    if Offers(w).count > first:
        if suspects >> (piece & 63) & 1 or has(w, Potent, piece):
            sift(w, first, Unit(w, piece).side, check_step)
        elif wary:
            sift_captures(w, first, Unit(w, piece).side)


@kernel
def offer_legal(w: World, side: int, wanted: int) -> bool:
    """Add the side's legal moves to the list, and answer whether it is in check."""
    king, throne = Army(w, side).king, king_tile(w, side)
    suspects, check_step = 1 << (king & 63), 0  # The pieces whose moves must be tried, by the low bits of their rows
    if is_bound(w, side):
        for foe in each_in(w, Roster, officers(1 - side)):
            there = Position(w, foe)
            step = step_towards(w, Unit(w, foe).kind, there.x, there.y, throne)
            if has(w, Stride, foe):
                if step or Stride(w, foe).kind != Unit(w, foe).kind:
                    suspects, check_step = EVERYONE, ODD_CHECK if strides_to(w, foe, throne) else check_step
            elif step:
                stop = first_stop(w, there.tile, step, throne)
                if stop == throne:
                    check_step = -step
                elif first_stop(w, stop, step, throne) == throne:
                    suspects |= 1 << (Tile(w, stop).unit & 63)
        pawn = attacking_pawn(w, throne, 1 - side)
        if pawn != NOBODY:
            check_step = Position(w, pawn).tile - throne
    if check_step:
        suspects = EVERYONE

    start, quiet, wary = Offers(w).count, wanted != LOUD, has_side_effects(w)
    for piece in each_in(w, Roster, pawns(side)):
        first = Offers(w).count
        offer_piece_moves(w, piece, True, side, quiet)
        sift_piece_moves(w, first, piece, suspects, wary, check_step)
        if wanted == ANY and Offers(w).count > start:
            return check_step != 0
    for piece in each_in(w, Roster, officers(side)):
        first = Offers(w).count
        offer_piece_moves(w, piece, False, side, quiet)
        sift_piece_moves(w, first, piece, suspects, wary, check_step)
        if wanted == ANY and Offers(w).count > start:
            return check_step != 0
    first = Offers(w).count
    if Passant(w).tile:
        offer_en_passant(w, side)
    if quiet and Match(w).castling:
        offer_castling(w, side)
    if Offers(w).count > first:
        sift(w, first, side, check_step)
    return check_step != 0


@offer_actions.rule()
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
    offer_legal(w, side, ANY)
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
    sift(w, first, side, 0)
    found, Offers(w).count = Offers(w).count > first, first
    return found


@kernel
def check_or_mate(w: World, side: int) -> int:
    """1 if the side is in check, 2 if it is mated, and otherwise 0."""
    return 2 - can_move(w, side) if in_check(w, side) else 0
