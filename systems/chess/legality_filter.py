"""Tests pseudo-legal moves one by one. A move is legal if it leaves the mover's king out of check."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CASTLE, VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    Army,
    Capturable,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    Piece,
    Position,
    Tile,
)
from rogueboard.systems.board.hooks import finish_triggers, settle
from rogueboard.systems.board.movegen import has_range_for
from rogueboard.systems.board.reasons import LEGAL, declare_reason
from rogueboard.systems.board.refusals import OUT_OF_RANGE
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import castling_king_tile, castling_rook_tile, castling_step, do_move, victim_tile
from rogueboard.systems.chess.attacks import (
    ALL_ATTACKERS,
    in_check,
    is_attacked_among,
    is_check_on,
    line_index,
    shields_king,
    step_towards,
)
from rogueboard.systems.chess.components import LineTable
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.ground import has_terrain, is_spared, traits_at
from rogueboard.systems.terrain.hooks import leads_to_hazard

FAIRY_CHECK = 1 << 30  # In place of the step towards a checking piece that has a MovementOverride

VICTIM_INVULNERABLE = declare_reason("victim-invulnerable", "{victim_name} is invulnerable for now")
KINGS_ADJACENT = declare_reason("kings-adjacent", "kings may not stand side by side")
CASTLING_THROUGH_CHECK = declare_reason("castling-through-check", "the king may not cross or land on an attacked tile")
UNSAFE_EFFECTS = declare_reason("unsafe-effects", "that would set off {effects}, which would leave your king in check")
KING_ATTACKED = declare_reason("king-attacked", "your king would be in check")
KING_ON_HAZARD = declare_reason("king-on-hazard", "your king would end on terrain that is not safe for it")
UNSAFE_TERRAIN = declare_reason("unsafe-terrain", "the terrain on {target} would leave your king in check")


@inline
def end_legality_test(w: World, side: int) -> bool:
    """End the speculation, and return whether it left the side's king out of check, and put it on no hazard."""
    settle(w)
    king = Army(w, side).king
    stands, tile = has(w, Piece, king) or has(w, Capturable, king), Position(w, king).tile
    safe = stands if SchedulerState(w).over else not in_check(w, side)
    end_speculation(w)
    return safe and not (traits_at(w, tile) & HAZARD and tile != Position(w, king).tile and is_spared(w, king))


@kernel
def is_legal_when_played(w: World, action: int, side: int) -> bool:
    """Return whether the side's king is out of check once the move and its effects have been played."""
    begin_legality_test(w)
    do_move(w, action)
    finish_triggers(w)
    return end_legality_test(w, side)


@inline
def keeps_kings_apart(w: World, target: int, side: int) -> bool:
    """Return whether the target is not beside the other king. That binds even an invulnerable king."""
    other = Position(w, Army(w, 1 - side).king)
    return step_towards(w, KING, other.x, other.y, target) == 0


@inline
def is_king_safe_after(w: World, action: int, side: int, attackers: int) -> bool:
    """Return whether the side's king is unattacked once the piece has moved, if nothing else happens."""
    source, target, taken = source_of(action), target_of(action), victim_tile(w, action, side)
    mover, victim, king = Tile(w, source).unit, Tile(w, taken).unit, Army(w, side).king
    Tile(w, source).unit = Tile(w, taken).unit = EMPTY
    Tile(w, target).unit = mover
    king_at = target if mover == king else Position(w, king).tile
    safe = not is_attacked_among(w, king_at, 1 - side, attackers) or shields_king(w, side, king_at)
    Tile(w, target).unit = EMPTY
    Tile(w, source).unit, Tile(w, taken).unit = mover, victim
    return safe


@kernel
def is_king_safe_after_castling(w: World, action: int, side: int) -> bool:
    """Return whether the side's king is unattacked once it and the rook have moved, if nothing else happens."""
    source, target = source_of(action), target_of(action)
    rook_tile, king_to = castling_rook_tile(w, source, target), castling_king_tile(w, source, target)
    rook_to = king_to - castling_step(w, source, target)
    king, rook = Tile(w, source).unit, Tile(w, rook_tile).unit
    Tile(w, source).unit = Tile(w, rook_tile).unit = EMPTY
    Tile(w, rook_to).unit = rook
    safe = not is_check_on(w, king_to, side)
    Tile(w, rook_to).unit = EMPTY
    Tile(w, source).unit, Tile(w, rook_tile).unit = king, rook
    return safe


@kernel
def check_castling(w: World, action: int, side: int, check: bool) -> int:
    """Return LEGAL if the pseudo-legal castling is legal, or else the reason why it is not."""
    source, king = source_of(action), Army(w, side).king
    king_to = castling_king_tile(w, source, target_of(action))
    if not has_range_for(w, Tile(w, source).unit, action):
        return OUT_OF_RANGE
    if has(w, Capturable, king):
        return LEGAL
    if leads_to_hazard(w, king, king_to):
        return KING_ON_HAZARD
    if has(w, Invulnerable, king):
        return LEGAL if keeps_kings_apart(w, king_to, side) else KINGS_ADJACENT
    if check:
        return CASTLING_THROUGH_CHECK
    step, crosses_check = castling_step(w, source, king_to), False
    Tile(w, source).unit = EMPTY  # A shielded king may stand in a line of attack.
    for tile in range(source + step, king_to, step):
        crosses_check |= is_check_on(w, tile, side)
    Tile(w, source).unit = king
    if crosses_check:
        return CASTLING_THROUGH_CHECK
    if rows(w, HasMoveEffect):
        return LEGAL if is_legal_when_played(w, action, side) else UNSAFE_EFFECTS
    if has_terrain(w):
        return LEGAL if is_legal_when_played(w, action, side) else UNSAFE_TERRAIN
    return LEGAL if is_king_safe_after_castling(w, action, side) else KING_ATTACKED


@inline
def has_effects(w: World, mover: int, victim: int) -> bool:
    """Return whether moving the piece, or capturing the victim, may set something off."""
    return has(w, HasCaptureEffect, victim) or has(w, HasMoveEffect, mover)


@kernel
def check_special_move(w: World, action: int, side: int) -> int:
    """Finish `check_legality` where the king is invulnerable, or the move has effects or ends on terrain."""
    target, taken = target_of(action), victim_tile(w, action, side)
    mover, victim, king = Tile(w, source_of(action)).unit, Tile(w, taken).unit, Army(w, side).king
    if mover == king and traits_at(w, target) and leads_to_hazard(w, king, target):
        return KING_ON_HAZARD
    if has(w, Invulnerable, king):
        return LEGAL if mover != king or keeps_kings_apart(w, target, side) else KINGS_ADJACENT
    if not has_effects(w, mover, victim):
        return LEGAL if is_legal_when_played(w, action, side) else UNSAFE_TERRAIN
    if victim == Army(w, 1 - side).king and shields_king(w, 1 - side, taken):
        return VICTIM_INVULNERABLE
    return LEGAL if is_legal_when_played(w, action, side) else UNSAFE_EFFECTS


@inline
def check_legality(w: World, action: int, side: int, check_step: int, attackers: int) -> int:
    """Return LEGAL if the pseudo-legal move is legal, or else the reason why it is not.

    `check_step` leads from the king towards a piece that checks it, or is 0. `attackers` is the set of pieces that
    could attack the king or a tile beside it.
    """
    if verb_of(action) == VERB_CASTLE:
        return check_castling(w, action, side, check_step != 0)
    source, target, taken = source_of(action), target_of(action), victim_tile(w, action, side)
    mover, victim, king = Tile(w, source).unit, Tile(w, taken).unit, Army(w, side).king
    if has(w, Invulnerable, victim):
        return VICTIM_INVULNERABLE
    if verb_of(action) != VERB_MOVE and not has_range_for(w, mover, action):
        return OUT_OF_RANGE
    if has(w, Capturable, king):
        return LEGAL
    if has(w, Invulnerable, king) or has_effects(w, mover, victim) or traits_at(w, target):
        return check_special_move(w, action, side)
    home = Position(w, king)
    if mover != king and check_step and check_step != FAIRY_CHECK and verb_of(action) == VERB_MOVE:  # noqa: SIM102
        if LineTable(w, line_index(w, home.x, home.y, target)).step != check_step:
            return KING_ATTACKED  # It neither blocks nor takes the checker.
    return LEGAL if is_king_safe_after(w, action, side, attackers) else KING_ATTACKED


@kernel
def is_legal(w: World, action: int, side: int, check_step: int, attackers: int) -> bool:
    """Return whether `check_legality` accepts a pseudo-legal move."""
    return check_legality(w, action, side, check_step, attackers) == LEGAL


@kernel
def filter_legal(w: World, first: int, side: int, check_step: int, attackers: int, just_one: bool) -> None:
    """Remove the illegal moves from the row `first` on. With `just_one`, keep only the first legal move."""
    kept = first
    # The count stays until the end, since a speculation may borrow the rows above.
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, row).action
        ActionList(w, kept).action = action
        kept += is_legal(w, action, side, check_step, attackers)  # Branch-free: this is hot.
        if just_one and kept > first:
            break
    ActionGen(w).count = kept


@kernel
def filter_legal_captures(w: World, first: int, side: int) -> None:
    """Remove the illegal moves, among ones that only their victim could make illegal."""
    kept = first
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, row).action
        victim, ActionList(w, kept).action = Tile(w, target_of(action)).unit, action
        plain = not (has(w, HasCaptureEffect, victim) or has(w, Invulnerable, victim))
        kept += plain or is_legal(w, action, side, 0, ALL_ATTACKERS)
    ActionGen(w).count = kept
