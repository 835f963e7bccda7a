"""Gives the policy network its inputs for a position, and for a piece that may move."""

from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, popcount, rows
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.attack_map import (
    OUR_PAWN,
    PAWN_TIER,
    QUEEN_TIER,
    THEIR_PAWN,
    bit_of,
    cheapest,
    map_attacks,
    tier_of,
    tier_of_worth,
)
from rogueboard.systems.ai.rated.components import AttackMap, Outlook, PieceOutlook, RatedRules, RelativeTile
from rogueboard.systems.ai.rated.consequences import watch_squares
from rogueboard.systems.ai.rated.inputs import (
    BOARD_BIAS,
    BOARD_LAST_TARGET,
    BOARD_PIECE,
    CLOCK,
    FROM_CONTEST,
    FROM_FILE,
    FROM_FRONT,
    FROM_HISTORY,
    FROM_KINGS,
    FROM_OUTPUT,
    FROM_SQUARE,
    HISTORY,
    KINGS,
    LAST_MOVE,
    LEAD_AND_PHASE,
    MISSING,
    NEW_PIECE,
    ON_BOARD,
    ROLE,
    ROLES,
    SQUARES,
    STAKES,
    THEIR_FORCE,
    TIERS,
)
from rogueboard.systems.ai.rated.network import (
    OF_BOARD,
    OF_PIECE,
    OF_POSITION,
    add_input,
    continue_from,
    read_output,
    start_with,
    start_with_rating,
    sum_inputs,
)
from rogueboard.systems.bitboards.occupancy import has_bitboards
from rogueboard.systems.board.components import (
    PAWN,
    ROOK,
    WALL,
    Board,
    GameState,
    Piece,
    Position,
    RecentMove,
    Royal,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.tile_math import king_distance

LEAD_BUCKETS = (0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5)  # By the pawns of a lead, up to 12
MATING_WORTH = 5
OWN_PAWN_AHEAD, THEIR_PAWN_AHEAD, PAWN_GUARD_AHEAD = 1, 2, 4


@inline
def role_of(w: World, piece: int) -> int:
    """Return the kind of chess piece that the piece is, or is most like."""
    return PieceOutlook(w, piece).role


@inline
def relative_row(w: World, tile: int) -> int:
    """Return the row of `RelativeTile` for the deciding side."""
    return Outlook(w).side * rows(w, Tile) + tile


@inline
def square_of(w: World, tile: int) -> int:
    """Return the tile as a square from 0 to 63, from the deciding side's end."""
    seen = RelativeTile(w, relative_row(w, tile))
    return 8 * seen.rank + seen.file


@inline
def near(w: World, tile: int, other: int, limit: int) -> int:
    """Return the king steps between two tiles, up to a limit."""
    return min(limit, king_distance(w, tile, other))


@inline
def occupant_code(w: World, tile: int, source: int) -> int:
    """Return the tile's `AttackMap.occupant` once the piece on the source has left it."""
    return AttackMap(w, tile).occupant * (tile != source)


@inline
def front_code(w: World, tile: int, source: int) -> int:
    """Return what stands on the three tiles in front of this one, as a number under 125."""
    facing = SideInfo(w, Outlook(w).side)
    ahead = tile + facing.forward
    left, right = occupant_code(w, ahead - facing.across, source), occupant_code(w, ahead + facing.across, source)
    return (max(left, right) * 5 + min(left, right)) * 5 + occupant_code(w, ahead, source)


@inline
def file_code(w: World, tile: int, role: int) -> int:
    """Return, for a pawn or a rook on the tile, its rank and the pawns that hold the file ahead. It is under 128."""
    forward = SideInfo(w, Outlook(w).side).forward
    ahead, occupants, attackers = tile + forward, 0, AttackMap(w, tile).theirs
    while Tile(w, ahead).unit != WALL:
        occupants, attackers = occupants | 1 << AttackMap(w, ahead).occupant, attackers | AttackMap(w, ahead).theirs
        ahead += forward
    found = OWN_PAWN_AHEAD * (occupants >> OUR_PAWN & 1) + THEIR_PAWN_AHEAD * (occupants >> THEIR_PAWN & 1)
    found += PAWN_GUARD_AHEAD * (cheapest(attackers) == PAWN_TIER)
    return ((role == ROOK) * 8 + RelativeTile(w, relative_row(w, tile)).rank) * 8 + found


@inline
def find_kings(w: World, side: int) -> None:
    """Note the tiles of the side's king and of the nearest other one."""
    shared = Outlook(w)
    shared.our_king = shared.their_king = NOWHERE
    for king in each(w, Royal):
        if Unit(w, king).side == side:
            shared.our_king = Position(w, king).tile
    for king in each(w, Royal):
        if Unit(w, king).side != side and shared.our_king != NOWHERE:
            tile, nearest = Position(w, king).tile, shared.their_king
            if nearest == NOWHERE or king_distance(w, tile, shared.our_king) < king_distance(
                w, nearest, shared.our_king
            ):
                shared.their_king = tile


@inline
def add_material(w: World, side: int) -> None:
    """Add the inputs for the material, and for the most that each side stands to lose."""
    ours = theirs = our_officers = their_officers = their_pawns = our_risk = their_risk = 0
    for unit in each(w, Unit):
        worth = 0 if has(w, Royal, unit) else Unit(w, unit).worth
        officer = 0 if Unit(w, unit).kind == PAWN else worth
        risk = PieceOutlook(w, unit).risk
        if Unit(w, unit).side == side:
            ours, our_officers, our_risk = ours + worth, our_officers + officer, max(our_risk, risk)
        else:
            theirs, their_officers, their_risk = theirs + worth, their_officers + officer, max(their_risk, risk)
            their_pawns += Unit(w, unit).kind == PAWN
    rivals = Board(w).sides - 1
    lead, their_officers = ours - theirs // rivals, their_officers // rivals
    lead_bucket = 5 + LEAD_BUCKETS[min(12, abs(lead))] * (1 if lead > 0 else -1)
    phase = min(5, (our_officers + their_officers) // 12)
    add_input(w, LEAD_AND_PHASE + lead_bucket * 6 + phase)
    add_input(w, THEIR_FORCE + min(3, (their_officers + 5) // 6) * 4 + min(3, (their_pawns + 1) >> 1))
    stakes = (GameState(w).check * TIERS + tier_of_worth(our_risk)) * TIERS + tier_of_worth(their_risk)
    add_input(w, STAKES + stakes)
    Outlook(w).phase = phase
    Outlook(w).is_mating = Outlook(w).knows_kings and their_officers == 0 and our_officers >= MATING_WORTH


@inline
def add_last_move(w: World) -> None:
    """Add the input for the other side's last move: what moved, what it took, and what it stands to lose."""
    last = RecentMove(w, Outlook(w).previous_side)
    piece, role, risk = Tile(w, last.target).unit, PAWN, 0
    if has(w, Piece, piece):
        role, risk = role_of(w, piece), PieceOutlook(w, piece).risk
    add_input(w, LAST_MOVE + (role * TIERS + tier_of_worth(last.taken)) * TIERS + tier_of_worth(risk))


@inline
def add_board(w: World, side: int) -> None:
    """Fill the accumulator that sees the whole of a chessboard."""
    start_with(w, OF_BOARD, BOARD_BIAS)
    for piece in each(w, Piece):
        plane = (Unit(w, piece).side != side) * ROLES + role_of(w, piece)
        add_input(w, BOARD_PIECE + plane * ON_BOARD + square_of(w, Position(w, piece).tile))
    if Outlook(w).knows_history:
        add_input(w, BOARD_LAST_TARGET + square_of(w, RecentMove(w, Outlook(w).previous_side).target))
    sum_inputs(w, OF_BOARD)


@kernel
def describe_position(w: World, side: int, rating: int) -> None:
    """Map the attacks, and add the inputs that all of the side's moves share."""
    shared = Outlook(w)
    shared.side = side
    for other in range(Board(w).sides):
        if SideInfo(w, other).next == side:
            shared.previous_side = other
    shared.knows_history = RecentMove(w, side).target != 0 and RecentMove(w, shared.previous_side).target != 0
    find_kings(w, side)
    map_attacks(w)
    if has_bitboards(w):
        watch_squares(w)
    start_with_rating(w, rating)
    add_material(w, side)
    add_input(w, CLOCK + min(5, (GameState(w).halfmove_clock + 3) >> 2))
    if shared.knows_history:
        add_last_move(w)
    else:
        add_input(w, MISSING + HISTORY)
    if not shared.knows_kings:
        add_input(w, MISSING + KINGS)
    if not RatedRules(w).is_chessboard:
        add_input(w, MISSING + SQUARES)
    sum_inputs(w, OF_POSITION)
    if RatedRules(w).is_chessboard:
        add_board(w, side)


@kernel
def describe_piece(w: World, piece: int) -> int:
    """Add the inputs that all of the piece's moves share. Return the part of their logits that is already known."""
    shared, tile, role = Outlook(w), Position(w, piece).tile, role_of(w, piece)
    seen = AttackMap(w, tile)
    continue_from(w, OF_PIECE, NEW_PIECE)
    add_input(w, ROLE + role * 6 + shared.phase)
    contest = (role * 6 + cheapest(seen.theirs)) * 3 + min(2, popcount(seen.our_pieces))
    pinned_to = PieceOutlook(w, piece).pinned_to
    shelters = 0 if pinned_to == NOBODY else min(QUEEN_TIER, tier_of(w, pinned_to))
    add_input(w, FROM_CONTEST + contest * TIERS + shelters)
    add_input(w, FROM_FRONT + role * 125 + front_code(w, tile, tile))
    if role in (PAWN, ROOK):
        add_input(w, FROM_FILE + file_code(w, tile, role))
    if shared.knows_kings:
        outlook = PieceOutlook(w, piece)
        outlook.to_their_king = king_distance(w, tile, shared.their_king)
        outlook.to_our_king = king_distance(w, tile, shared.our_king)
        distances = min(7, outlook.to_their_king) * 8 + min(7, outlook.to_our_king)
        add_input(w, FROM_KINGS + role * 64 + distances)
    if shared.knows_history:
        last = RecentMove(w, shared.previous_side).target
        just_attacked = seen.their_pieces & bit_of(Tile(w, last).unit) != 0
        alarm = just_attacked + (just_attacked and PieceOutlook(w, piece).risk > 0)
        recency = (role * 8 + near(w, tile, last, 7)) * 2 + (tile == RecentMove(w, shared.side).target)
        add_input(w, FROM_HISTORY + recency * 3 + alarm)
    if RatedRules(w).is_chessboard:
        add_input(w, FROM_SQUARE + role * ON_BOARD + square_of(w, tile))
    sum_inputs(w, OF_PIECE)
    if not RatedRules(w).is_chessboard:
        return 0
    return read_output(w, OF_BOARD, FROM_OUTPUT + role * ON_BOARD + square_of(w, tile))
