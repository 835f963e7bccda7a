"""Tests moves one by one. A move is legal if playing it leaves the mover's king out of check."""

from rogueboard.ecs.driver import Flow, Offer, Offers
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.snapshots import end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CASTLES,
    MOVES,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    Army,
    Capturable,
    Invulnerable,
    Position,
    Potent,
    Tile,
    Volatile,
)
from rogueboard.systems.board.hooks import aftermath
from rogueboard.systems.board.moves import is_fit
from rogueboard.systems.board.rehearsal import begin_luckless_trial
from rogueboard.systems.board.turn import carry_out, victim_tile
from rogueboard.systems.chess.attacks import ALL_FOES, attacked_among, in_check, is_plain, line_row, step_towards
from rogueboard.systems.chess.components import Line

ODD_CHECK = 1 << 30  # In place of the step towards a checking piece that has a Stride


@inline
def ends_safely(w: World, side: int) -> bool:
    """End the open trial, and answer whether it left the side's king out of check."""
    safe = Flow(w).over or not in_check(w, side)
    end_trial(w)
    return safe


@kernel
def survives(w: World, action: int, side: int) -> bool:
    """Whether the side's king is out of check once the move has been played in full."""
    begin_luckless_trial(w)
    carry_out(w, action)
    aftermath(w)
    return ends_safely(w, side)


@inline
def keeps_apart(w: World, target: int, side: int) -> bool:
    """Even a king that cannot be checked may not step beside the other."""
    other = Position(w, Army(w, 1 - side).king)
    return step_towards(w, KING, other.x, other.y, target) == 0


@inline
def is_legal(w: World, action: int, side: int, check_step: int, foes: int) -> bool:
    """`check_step` leads from the king towards a piece that checks it, or is 0. `foes` bear on him or beside him."""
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
    if verb_of(action) == CASTLES and (check_step or attacked_among(w, (source + target) >> 1, 1 - side, foes)):
        return False
    if has(w, Volatile, victim) or has(w, Potent, mover) or (verb_of(action) == CASTLES and rows(w, Potent) > 0):
        return survives(w, action, side)
    home = Position(w, king)
    if mover != king and check_step and check_step != ODD_CHECK and verb_of(action) == MOVES:  # noqa: SIM102
        if Line(w, line_row(w, home.x, home.y, target)).step != check_step:
            return False
    Tile(w, source).unit = Tile(w, taken).unit = EMPTY
    Tile(w, target).unit = mover
    foes = ALL_FOES if verb_of(action) == CASTLES else foes
    safe = not attacked_among(w, target if mover == king else home.tile, 1 - side, foes)
    Tile(w, target).unit = EMPTY
    Tile(w, source).unit, Tile(w, taken).unit = mover, victim
    return safe


@inline
def strike_illegal(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    kept = first
    for row in range(first, Offers(w).count):  # The count stays until the end, since a trial may borrow the rows above.
        action = Offer(w, row).action
        Offer(w, kept).action = action
        kept += is_legal(w, action, side, check_step, foes)
        if just_one and kept > first:
            break
    Offers(w).count = kept


@kernel
def sift_oddly(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    strike_illegal(w, first, side, check_step, foes, just_one)


@kernel
def sift(w: World, first: int, side: int, check_step: int, foes: int, just_one: bool) -> None:
    """Strike the illegal moves from the list, from that row on."""
    if is_plain(w):
        strike_illegal(w, first, side, check_step, foes, just_one)
    else:
        sift_oddly(w, first, side, check_step, foes, just_one)


@kernel
def sift_captures(w: World, first: int, side: int) -> None:
    """Like `sift`, for moves that only the piece that they take could make illegal."""
    kept = first
    for row in range(first, Offers(w).count):
        action = Offer(w, row).action
        victim, Offer(w, kept).action = Tile(w, target_of(action)).unit, action
        kept += not (has(w, Volatile, victim) or has(w, Invulnerable, victim)) or is_legal(w, action, side, 0, ALL_FOES)
    Offers(w).count = kept
