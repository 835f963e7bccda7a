"""Sets up the start position, makes moves and captures, and ends the game."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark, rows
from rogueboard.ecs.scheduler import Continuation, Phase, SchedulerState, on_world_init, request_decision, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_PASS,
    VERB_STEP,
    cause_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    NO_WINNER,
    PAWN,
    WALL,
    Board,
    CastlingHome,
    CastlingRight,
    EnPassant,
    GameState,
    Invulnerable,
    RecentMove,
    SideInfo,
    StartPiece,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.events import BY_MOVE, CASTLE, END, MOVE, PASS, TIMEOUT
from rogueboard.systems.board.hooks import (
    contest_capture,
    execute_action,
    generate_actions,
    on_capture,
    on_enter,
    on_move,
    replace_turn,
    resist_capture,
)
from rogueboard.systems.board.units import (
    capture_value,
    create_piece,
    lift_unit,
    move_unit,
    new_entity,
    place_unit,
    promote,
    remove_unit,
)

TURN_MENU, TURN_TASK = generate_actions.slot, execute_action.slot


@on_world_init.rule()
def place_start_position(w: World) -> None:
    """Fill a blank world with the walls, the pieces and the rights of the start position."""
    for tile in range(rows(w, Tile)):
        Tile(w, tile).unit = WALL if TileInfo(w, tile).wall else EMPTY
    for row in range(rows(w, StartPiece)):
        piece = StartPiece(w, row)
        create_piece(w, new_entity(w), piece.kind, piece.side, piece.tile, piece.royal)
    GameState(w).castling = Board(w).castling
    for row in range(rows(w, CastlingHome)):
        CastlingHome(w, row).king, CastlingHome(w, row).rook = CastlingRight(w, row).king, CastlingRight(w, row).rook
    GameState(w).halfmove_clock = Board(w).halfmove_clock
    GameState(w).side = Board(w).first_side


@system(Phase.DECIDE, 900)
def turn(w: World) -> None:
    """Ask the side to move for an action, unless a rule replaces its turn."""
    if not replace_turn(w, GameState(w).side):
        request_decision(w, GameState(w).side, TURN_MENU, TURN_TASK, 0, 0)


@system(Phase.DECIDE, 450)
def expire_invulnerability(w: World) -> None:
    """Count down invulnerability as its bearer's turn begins, so that it covers the other sides' turns."""
    for piece in each(w, Invulnerable):
        if Unit(w, piece).side == GameState(w).side:
            Invulnerable(w, piece).turns -= 1
            mark(w, Invulnerable, piece, Invulnerable(w, piece).turns > 0)


@inline
def is_ordinary_turn(w: World) -> bool:
    """Return whether the pending decision is an ordinary turn, and not a part of some rule's work."""
    return SchedulerState(w).depth == 1 and Continuation(w, 0).task == TURN_TASK


@inline
def spend_turn(w: World) -> None:
    """Advance the turn counter and the halfmove clock."""
    GameState(w).turn += 1
    GameState(w).halfmove_clock += 1


@inline
def black_turn_number(w: World) -> int:
    """Return which of Black's turns this is, from 1. During White's turn, it is the one before."""
    return (GameState(w).turn + 1 + Board(w).first_side) >> 1


@inline
def pawn_at(w: World, tile: int, side: int) -> int:
    """Return the side's pawn on the tile, or NOBODY."""
    unit = Tile(w, tile).unit
    return unit if unit >= 0 and Unit(w, unit).kind == PAWN and Unit(w, unit).side == side else NOBODY


@inline
def pawn_attacks(w: World, source: int, target: int, side: int) -> bool:
    """Return whether the target is one of the two tiles on which the side's pawn would capture from the source."""
    return abs(target - source - SideInfo(w, side).forward) == SideInfo(w, side).across


@inline
def allow_en_passant(w: World, skipped: int, side: int) -> None:
    """Let the side's pawns capture the pawn that skipped this tile, if any stands beside it."""
    victim, across = skipped - SideInfo(w, side).forward, SideInfo(w, side).across
    left, right = pawn_at(w, victim - across, side), pawn_at(w, victim + across, side)
    if left != NOBODY or right != NOBODY:
        en_passant = EnPassant(w)
        en_passant.tile, en_passant.left, en_passant.right, en_passant.side = skipped, left, right, side


@inline
def victim_tile(w: World, action: int, side: int) -> int:
    """Return the tile on which the move captures: its target, except en passant. Branch-free, as it is hot."""
    return target_of(action) - (verb_of(action) == VERB_EN_PASSANT) * SideInfo(w, side).forward


@inline
def record_move(w: World, piece: int, source: int, target: int) -> None:
    """Note the move as the latest of the piece's side."""
    last = RecentMove(w, Unit(w, piece).side)
    last.source, last.target, last.taken = source, target, 0


@kernel
def complete_move(w: World, piece: int, action: int) -> None:
    """Move the piece to its empty target, then handle promotion and en passant rights."""
    move_unit(w, piece, target_of(action), MOVE, cause_of(action))
    record_move(w, piece, source_of(action), target_of(action))
    if Unit(w, piece).kind == PAWN:
        GameState(w).halfmove_clock = 0
        side = Unit(w, piece).side
        if promotion_of(action):
            promote(w, piece, promotion_of(action), BY_MOVE)
        elif target_of(action) - source_of(action) == 2 * SideInfo(w, side).forward and Board(w).sides == 2:
            allow_en_passant(w, target_of(action) - SideInfo(w, side).forward, 1 - side)
    on_move(w, piece, source_of(action))


@inline
def castling_step(w: World, source: int, target: int) -> int:
    """Return the step from a castling king towards its rook.

    A castling's source is the king's tile. Its target is where the king lands, or in Chess960 the rook's tile.
    """
    across = SideInfo(w, Unit(w, Tile(w, source).unit).side).across
    return across if target > source else -across


@inline
def castling_rook_tile(w: World, source: int, target: int) -> int:
    """Return the tile of the rook that takes part in the castling."""
    rook_tile, step = target, castling_step(w, source, target)
    while Tile(w, rook_tile).unit == EMPTY:
        rook_tile += step
    return rook_tile


@inline
def castling_king_tile(w: World, source: int, target: int) -> int:
    """Return the tile on which the castling king lands. The rook lands one step back from it."""
    for row in range(rows(w, CastlingHome)):
        if CastlingHome(w, row).rook == target:
            return CastlingRight(w, row).king_to
    return target


@kernel
def castle(w: World, source: int, target: int) -> None:
    """Move the king and the rook that castle."""
    rook_tile, king_to = castling_rook_tile(w, source, target), castling_king_tile(w, source, target)
    king, rook = Tile(w, source).unit, Tile(w, rook_tile).unit
    rook_to = king_to - castling_step(w, source, target)
    lift_unit(w, rook)  # In Chess960 the king may land on its tile.
    move_unit(w, king, king_to, CASTLE, BY_MOVE)
    place_unit(w, rook, rook_to)
    if rook_to != rook_tile:
        emit(w, MOVE, BY_MOVE, rook, NOBODY, rook_tile, rook_to, 0)
        on_enter(w, rook, rook_tile)
    record_move(w, king, source, king_to)
    on_move(w, rook, rook_tile)
    on_move(w, king, source)


@inline
def apply_capture(w: World, attacker: int, victim: int, action: int, cause: int) -> None:
    """Remove the victim and move the attacker. An enemy moves later, by its own rules."""
    value = capture_value(w, victim)
    remove_unit(w, victim, attacker, cause)
    if verb_of(action) < VERB_STEP:
        complete_move(w, attacker, action)
        RecentMove(w, Unit(w, attacker).side).taken = value
    on_capture(w, attacker, victim, target_of(action), value)


@inline
def resolve_capture(w: World, attacker: int, victim: int, action: int, cause: int) -> None:
    """Apply the capture, unless a rule resists it."""
    if not resist_capture(w, attacker, victim, action, cause):
        apply_capture(w, attacker, victim, action, cause)


@inline
def begin_capture(w: World, attacker: int, victim: int, action: int) -> None:
    """Start a capture. The order is a dodge, a duel, a block or a wound, the removal, and its triggers."""
    if not contest_capture(w, attacker, victim, action):
        resolve_capture(w, attacker, victim, action, cause_of(action))


@kernel
def move_piece(w: World, action: int) -> None:
    """Play a move or a capture, which need not be anybody's turn."""
    piece = Tile(w, source_of(action)).unit
    victim = Tile(w, victim_tile(w, action, Unit(w, piece).side)).unit
    if victim == EMPTY:
        complete_move(w, piece, action)
    else:
        begin_capture(w, piece, victim, action)


@inline
def do_move(w: World, action: int) -> None:
    """Make a move of any kind: an ordinary one, castling or a pass."""
    if verb_of(action) == VERB_CASTLE:
        castle(w, source_of(action), target_of(action))
    elif verb_of(action) == VERB_PASS:
        emit(w, PASS, BY_MOVE, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)
    else:
        move_piece(w, action)


@execute_action.rule()
def execute_move(w: World, a: int, b: int, action: int) -> int:
    """Spend the turn on a move or a pass. Other actions are left to other rules."""
    if verb_of(action) > VERB_EN_PASSANT:
        return 0
    spend_turn(w)
    do_move(w, action)
    return 1


@kernel
def finish_game(w: World, winner: int, reason: int) -> None:
    """End the game. `winner` is a side or NO_WINNER, and `reason` is an event cause."""
    SchedulerState(w).over = True
    GameState(w).winner, GameState(w).reason = winner, reason
    emit(w, END, reason, NOBODY, NOBODY, NOWHERE, NOWHERE, winner)


@inline
def out_of_time(w: World) -> bool:
    """Return whether the scenario's turn limit has been reached."""
    return 0 < Board(w).max_turns <= GameState(w).turn


@system(Phase.CLOSE, 900)
def time_limit(w: World) -> None:
    """End the game without a winner at the turn limit."""
    if out_of_time(w):
        finish_game(w, NO_WINNER, TIMEOUT)
