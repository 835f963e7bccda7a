"""Who is who at the start: the hand-picked characters, or a random draft."""

from rogueboard.ecs.driver import Offers, lay_out, offer, set_up
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.snapshots import begin_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    WHITE,
    Army,
    Board,
    Match,
    Piece,
    Position,
    Side,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import restarted
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.spells.arrivals import cast_as
from rogueboard.systems.spells.chain import any_offered, settle
from rogueboard.systems.spells.components import (
    NONE,
    Birth,
    Called,
    Chain,
    Character,
    Drafted,
    Fallen,
    Ground,
    HandPick,
    Persona,
    Purse,
    Spellbook,
)
from rogueboard.systems.spells.effects.pieces import make_invulnerable


@lay_out.rule(22)
def hand_out(w: World) -> None:
    for side in range(Board(w).sides):
        Purse(w, side).points = Spellbook(w).points
    for row in range(rows(w, HandPick)):
        cast_as(w, Tile(w, HandPick(w, row).tile).unit, HandPick(w, row).character, True)


@inline
def is_plain(w: World, piece: int, side: int) -> bool:
    plain = has(w, Piece, piece) and Unit(w, piece).side == side and not has(w, Character, piece)
    return plain and Birth(w, piece).kind != NONE


@inline
def waiting_king_is_safe(w: World) -> bool:
    """End the open trial."""
    safe = not in_check(w, Side(w, Match(w).side).next)
    end_trial(w)
    return safe


@kernel
def give_part(w: World, piece: int, number: int) -> None:
    if Persona(w, number).gait:  # Its own moves might reach the king.
        begin_trial(w)
        cast_as(w, piece, number, True)
        if not waiting_king_is_safe(w):
            return
    cast_as(w, piece, number, True)


@kernel
def draft_one(w: World, side: int, kinds: int) -> int:
    """Give a random character of those kinds to a random plain piece of its kind. Answers with it, or NOBODY."""
    first, free = Offers(w).count, 0
    for piece in each(w, Piece):
        free |= 1 << Birth(w, piece).kind if is_plain(w, piece, side) else 0
    for number in range(rows(w, Persona)):
        taken = Called(w, number).sides & (-1 if Spellbook(w).unique else 1 << side)
        if Persona(w, number).in_pool and not taken and (free & kinds) >> Persona(w, number).kind & 1:
            offer(w, number)
    number = any_offered(w, first)
    if number == NONE:
        return NOBODY
    for piece in each(w, Piece):
        if is_plain(w, piece, side) and Birth(w, piece).kind == Persona(w, number).kind:
            offer(w, piece)
    piece = any_offered(w, first)
    give_part(w, piece, number)
    return piece


@kernel
def mirror(w: World, piece: int, side: int) -> None:
    """Give White's character to the side's piece on the like tile, if it has one."""
    here, last = Square(w, Position(w, piece).tile), Board(w).height - 1
    x, y = here.x, last - here.y
    if Board(w).sides > 2:
        x, y = (last - x, y) if side == BLACK else (here.y, last - x) if Side(w, side).dx > 0 else (y, x)
    twin = Tile(w, tile_at(w, x, y)).unit
    if is_plain(w, twin, side) and Birth(w, twin).kind == Birth(w, piece).kind:
        give_part(w, twin, Character(w, piece).number)


@set_up.rule(-1)
def draft(w: World) -> None:
    """The sides draw in turn, so that none is left with the dregs of a shared pool."""
    book = Spellbook(w)
    for number in range(book.draft):
        for side in range(1 if book.mirrored else Board(w).sides):
            if not book.drafters >> side & 1:
                continue
            piece = draft_one(w, side, 1 << KING) if book.crowned and number == 0 else NOBODY
            piece = draft_one(w, side, -1) if piece == NOBODY else piece
            for other in range(WHITE + 1, Board(w).sides if book.mirrored and has(w, Character, piece) else 0):
                if book.drafters >> other & 1:
                    mirror(w, piece, other)
    for piece in each(w, Character):
        Drafted(w, piece).number = Character(w, piece).number
        mark(w, Drafted, piece, True)


@set_up.rule(2)
def take_up_dolls(w: World) -> None:
    """Pick the dolls, and set off each piece that starts alone.

    If that attacks the waiting king, he is invulnerable until his turn, so that he can answer it.
    """
    waiting = Side(w, Match(w).side).next
    Chain(w).lost = True
    settle(w)
    if in_check(w, waiting):
        make_invulnerable(w, Army(w, waiting).king, 1)


@restarted.rule(10)
def draft_again(w: World) -> None:
    """The opening's characters come back with their charges, and all else of the spells is forgotten."""
    for row in range(rows(w, Ground)):
        Ground(w, row).markers = Ground(w, row).gaps = 0
    for side in range(Board(w).sides):
        Purse(w, side).ground, Purse(w, side).points = 0, Spellbook(w).points
    for number in range(rows(w, Called)):
        Called(w, number).sides = 0
    for piece in each(w, Fallen):
        mark(w, Fallen, piece, False)
    for piece in each(w, Drafted):
        if has(w, Piece, piece):
            give_part(w, piece, Drafted(w, piece).number)
    take_up_dolls(w)
