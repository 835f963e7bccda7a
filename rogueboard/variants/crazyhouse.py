"""Crazyhouse: a captured piece goes to the captor's pocket, from which it may be dropped on any empty tile."""

from rogueboard.mod import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    NOBODY,
    NOWHERE,
    PAWN,
    WHITE,
    Component,
    Mod,
    Piece,
    State,
    World,
    add_unit,
    board_height,
    board_width,
    each,
    file_of,
    has,
    is_attacked,
    kind_of,
    king_of,
    mark,
    offer,
    piece_kinds,
    pocket_row,
    rank_of,
    side_of,
    side_to_move,
    tile_at,
    tile_of,
    unit_at,
    worth_of,
)

mod = Mod("crazyhouse", goal="You may drop the pieces that you take.", units=30, pieces_return=True)
DROP = mod.action(
    "drop",
    "{piece}@{target}",
    "{side} drops a {piece} on {tile}",
    text="Put a piece from your pocket on an empty tile. A pawn may not go on the first or last rank.",
    exposes_king=False,
)

IN_HAND_BONUS = 30  # A piece in a pocket can go anywhere, so it is worth more than on the board.
HOLE_PENALTY = 20  # For each attacked tile beside a king, times the pieces that could be dropped there, up to three
NEAR_KING_BONUS = 70


class Pocket(State, mod=mod, per="pocket"):
    """The pieces that each side has taken, and has not yet dropped."""

    count: int


class Promoted(Component, mod=mod, fen="promoted", look="star"):
    """This piece was a pawn, and goes to a pocket as one."""


@mod.on_promotion
def remember_pawn(w: World, piece: int) -> None:
    """Mark a promoted piece."""
    mark(w, Promoted, piece, True)


@mod.on_removal
def pocket_victim(w: World, unit: int, by: int) -> None:
    """Put a captured piece in its captor's pocket."""
    kind = PAWN if has(w, Promoted, unit) else kind_of(w, unit)
    if by != NOBODY and kind_of(w, by) < piece_kinds(w) and kind < piece_kinds(w) and kind != KING:
        Pocket(w, pocket_row(w, side_of(w, by), kind)).count += 1


@mod.offers
def offer_drops(w: World, side: int) -> None:
    """Offer each piece in the side's pocket on each empty tile where it may stand."""
    for kind in range(piece_kinds(w)):
        if Pocket(w, pocket_row(w, side, kind)).count > 0:
            edge = int(kind == PAWN)
            for rank in range(edge, board_height(w) - edge):
                for file in range(board_width(w)):
                    tile = tile_at(w, file, rank)
                    if tile != NOWHERE and unit_at(w, tile) == NOBODY:
                        offer(w, DROP, NOWHERE, tile, kind)


@mod.plays(DROP)
def drop(w: World, source: int, target: int, kind: int) -> None:
    """Move a piece from the mover's pocket to the board."""
    if add_unit(w, kind, side_to_move(w), target, DROP) != NOBODY:
        Pocket(w, pocket_row(w, side_to_move(w), kind)).count -= 1


@mod.lacks_material
def cannot_mate(w: World) -> bool:
    """Return whether the kings have at most one knight or bishop between them, on the board or in a pocket."""
    pieces = 0
    for piece in each(w, Piece):
        kind = kind_of(w, piece)
        pieces += 0 if kind == KING else 1 if KNIGHT <= kind <= BISHOP and not has(w, Promoted, piece) else 2
        if pieces > 1:
            return False
    for kind in range(piece_kinds(w)):
        held = Pocket(w, pocket_row(w, WHITE, kind)).count + Pocket(w, pocket_row(w, BLACK, kind)).count
        pieces += held if KNIGHT <= kind <= BISHOP else 2 * held
    return pieces <= 1


@mod.estimates
def drop_worth(w: World, source: int, target: int, kind: int) -> int:
    """Favour a drop near the other king, and shun one that gives the piece away."""
    side = side_to_move(w)
    if source != NOWHERE or target == NOWHERE or side > BLACK or king_of(w, 1 - side) == NOBODY:
        return 0
    if is_attacked(w, target, 1 - side) and not is_attacked(w, target, side):
        return -100 * worth_of(w, kind)
    king = tile_of(w, king_of(w, 1 - side))
    distance = max(abs(file_of(w, king) - file_of(w, target)), abs(rank_of(w, king) - rank_of(w, target)))
    return NEAR_KING_BONUS if distance <= 2 else 0


@mod.evaluates
def prize_pockets(w: World, side: int) -> int:
    """Score the pieces in each pocket, and the attacks beside the other king that they could follow up."""
    score = 0
    for owner in (WHITE, BLACK):
        worth, held, king = 0, 0, king_of(w, 1 - owner)
        for kind in range(piece_kinds(w)):
            count = Pocket(w, pocket_row(w, owner, kind)).count
            worth, held = worth + count * (100 * worth_of(w, kind) + IN_HAND_BONUS), held + count
        for number in range(9 if held and king != NOBODY else 0):
            at = tile_of(w, king)
            tile = tile_at(w, file_of(w, at) + number % 3 - 1, rank_of(w, at) + number // 3 - 1)
            worth += HOLE_PENALTY * min(3, held) * is_attacked(w, tile, owner)
        score += worth if owner == side else -worth
    return score
