"""Atomic: a capture blows up the capturing piece, and every piece but a pawn that stands next to it."""

from rogueboard.mod import (
    BISHOP,
    BLACK,
    KNIGHT,
    NOBODY,
    NOWHERE,
    PAWN,
    ROOK,
    WHITE,
    Mod,
    Piece,
    Royal,
    World,
    each,
    file_of,
    has,
    helper,
    is_attacked,
    kind_of,
    king_of,
    rank_of,
    remove,
    side_of,
    side_to_move,
    tile_at,
    tile_of,
    unit_at,
    worth_of,
)

mod = Mod("atomic", goal="Or blow it up: every capture is an explosion.")
BLAST = mod.event("blast", "{side}'s {piece} on {tile} is blown up")

KING_VALUE = 2000
EXPOSED_PENALTY = 120  # For a piece beside its king that is attacked, while its side can still answer


@helper
def tile_around(w: World, tile: int, number: int) -> int:
    """Return one of the nine tiles, numbered from 0, of the square that is centred on the tile. It may be NOWHERE."""
    return tile_at(w, file_of(w, tile) + number % 3 - 1, rank_of(w, tile) + number // 3 - 1)


@helper
def is_beside(w: World, king: int, tile: int) -> bool:
    """Return whether the king, who may be NOBODY, is on the tile or next to it."""
    if king == NOBODY:
        return False
    at = tile_of(w, king)
    return abs(file_of(w, at) - file_of(w, tile)) <= 1 and abs(rank_of(w, at) - rank_of(w, tile)) <= 1


@mod.on_capture
def explode(w: World, attacker: int, victim: int) -> None:
    """Remove all that the blast reaches. The attacker's own king goes first, so that such a capture is illegal."""
    centre, king = tile_of(w, attacker), king_of(w, side_of(w, attacker))
    if is_beside(w, king, centre):
        remove(w, king, BLAST)
    remove(w, attacker, BLAST)
    for is_royal in (False, True):  # The game ends with a king, so he goes last.
        for number in range(9):
            unit = unit_at(w, tile_around(w, centre, number))
            if unit != NOBODY and kind_of(w, unit) != PAWN and has(w, Royal, unit) == is_royal:
                remove(w, unit, BLAST)


@mod.shields
def kings_touch(w: World, side: int, tile: int) -> bool:
    """Return whether the other king is next to the tile, so that he would die in any capture there."""
    return side <= BLACK and is_beside(w, king_of(w, 1 - side), tile)


@mod.lacks_material
def cannot_win(w: World) -> bool:
    """Return whether neither side can mate, or set off a blast beside the other king."""
    white, black, knights, bishop_colours = 0, 0, 0, 0  # The colours are a bit for each side and colour of tile.
    for piece in each(w, Piece):
        kind, side, tile = kind_of(w, piece), side_of(w, piece), tile_of(w, piece)
        if has(w, Royal, piece):
            continue
        if not KNIGHT <= kind <= ROOK:
            return False
        white, black, knights = white + (side == WHITE), black + (side != WHITE), knights + (kind == KNIGHT)
        bishop_colours |= 1 << 2 * side + (file_of(w, tile) + rank_of(w, tile)) % 2 if kind == BISHOP else 16
    if white == 0 or black == 0:
        return white + black <= 1 or white + black == knights == 2
    return bishop_colours == 0b1001 or bishop_colours == 0b0110  # Bishops that can never meet


@mod.estimates
def blast_worth(w: World, source: int, target: int, kind: int) -> int:
    """Return what a capture's blast takes from the other side, less what it takes from the mover's."""
    if source == NOWHERE or unit_at(w, target) == NOBODY:
        return 0
    gain = 0
    for number in range(9):
        tile = tile_around(w, target, number)
        unit = unit_at(w, tile)
        if unit != NOBODY and tile != source and tile != target and kind_of(w, unit) != PAWN:
            worth = KING_VALUE if has(w, Royal, unit) else 100 * worth_of(w, kind_of(w, unit))
            gain += -worth if side_of(w, unit) == side_to_move(w) else worth
    return gain


@mod.evaluates
def fear_blasts(w: World, side: int) -> int:
    """Count an attack on a piece beside its king as nearly the loss of that king."""
    score = 0
    for king in each(w, Royal):
        owner, danger = side_of(w, king), 0
        for number in range(9 if owner <= BLACK else 0):
            tile = tile_around(w, tile_of(w, king), number)
            unit = unit_at(w, tile)
            is_fuse = unit != NOBODY and side_of(w, unit) == owner and not is_beside(w, king_of(w, 1 - owner), tile)
            if is_fuse and is_attacked(w, tile, 1 - owner):
                danger = EXPOSED_PENALTY if side_to_move(w) == owner else KING_VALUE
        score += -danger if owner == side else danger
    return score
