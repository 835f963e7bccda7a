"""Estimates what a move does without playing it: what it attacks and defends, and what it leaves to be taken."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, has, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.attack_map import (
    QUEEN_TIER,
    bit_of,
    can_be_taken,
    exchange,
    moves_as,
    one_of,
    range_of,
    tier_of,
    unit_beyond,
    without,
    zone_tile,
)
from rogueboard.systems.ai.rated.components import AttackedPiece, AttackMap, MoveOutlook, Outlook, PieceOutlook
from rogueboard.systems.bitboards.attack_sets import usual_attacks
from rogueboard.systems.bitboards.components import OTHER_KINDS, BoardBitboards, SquareTile
from rogueboard.systems.bitboards.occupancy import (
    has_bitboards,
    kind_bb,
    occupied_bb,
    side_bb,
    square_at,
    square_bb,
    unit_square,
)
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    WALL,
    MovementOverride,
    MoveVector,
    Position,
    RecentMove,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import direction_to

NO_CHECK, DIRECT_CHECK, DISCOVERED_CHECK, MATE = range(4)


@inline
def is_in_line(w: World, piece: int, slider: int, target: int) -> bool:
    """Return whether the target lies on the line through the piece and the slider."""
    here, there, to = Position(w, piece), Position(w, slider), TileInfo(w, target)
    return (to.x - here.x) * (there.y - here.y) == (to.y - here.y) * (there.x - here.x)


@inline
def note_threat(w: World, attacker_tier: int, unit: int, check: int) -> None:
    """Record that the move newly attacks their unit with a piece of that tier. On a king, that is `check`."""
    move, seen = MoveOutlook(w), AttackMap(w, Position(w, unit).tile)
    if has(w, Royal, unit):
        move.check = max(move.check, check)
        return
    gain = exchange(w, tier_of(w, unit), seen.ours + one_of(attacker_tier), seen.theirs)
    move.threat, move.second_threat = max(move.threat, gain), max(move.second_threat, min(move.threat, gain))
    move.target_tier = max(move.target_tier, tier_of(w, unit))


@inline
def note_contact(w: World, mover: int, tile: int, unit: int) -> None:
    """Record that the mover would defend or attack the unit on the tile."""
    MoveOutlook(w).touches |= bit_of(unit)
    if Unit(w, unit).side != Outlook(w).side and (
        has(w, Royal, unit) or not AttackMap(w, tile).our_pieces & bit_of(mover)
    ):
        note_threat(w, tier_of(w, mover), unit, DIRECT_CHECK)


@inline
def note_pin(w: World, mover: int, tile: int, step: int) -> None:
    """Record a pin or a skewer, if a piece of theirs that outranks the mover stands behind the one on the tile."""
    behind = unit_beyond(w, tile, step)
    if behind >= 0 and Unit(w, behind).side != Outlook(w).side and tier_of(w, behind) > tier_of(w, mover):
        MoveOutlook(w).pin = max(MoveOutlook(w).pin, 1 + (tier_of(w, behind) >= QUEEN_TIER))


@inline
def scan_from_target(w: World, mover: int, target: int, kind: int) -> None:
    """Record all that the mover would attack from the target, moving as that kind."""
    side, reach, zone, mobility = Outlook(w).side, range_of(w, mover), 0, 0
    if kind == PAWN:
        ahead, across = target + SideInfo(w, side).forward, SideInfo(w, side).across
        for tile in range(ahead - across, ahead + across + 1, 2 * across):
            zone |= AttackMap(w, tile).zone
            if Tile(w, tile).unit >= 0:
                note_contact(w, mover, tile, Tile(w, tile).unit)
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        vector, tile = MoveVector(w, row), target
        for _ in range(min(vector.range, reach)):
            tile += vector.step
            unit = Tile(w, tile).unit
            if unit == WALL:
                break
            zone |= AttackMap(w, tile).zone
            if unit != EMPTY and unit != mover:
                note_contact(w, mover, tile, unit)
                if vector.slides and Unit(w, unit).side != side:
                    note_pin(w, mover, tile, vector.step)
                break
            mobility += 1
    MoveOutlook(w).zone, MoveOutlook(w).mobility = zone, mobility


@kernel
def watch_squares(w: World) -> None:
    """Note the squares that `look_from_target` needs. Call it after `map_attacks`, on a board with bitboards."""
    shared, zone = Outlook(w), 0
    for index in range(8 if shared.knows_kings else 0):
        zone |= square_bb(square_at(w, zone_tile(w, shared.our_king, index)))
        zone |= square_bb(square_at(w, zone_tile(w, shared.their_king, index)))
    watched = side_bb(w, 1 - shared.side) | kind_bb(w, OTHER_KINDS)
    watched |= square_bb(square_at(w, RecentMove(w, shared.previous_side).target))
    for row in range(shared.attacked):
        watched |= square_bb(unit_square(w, AttackedPiece(w, row).piece))
    shared.zone_squares, shared.watched = zone, watched


@inline
def look_from_target(w: World, mover: int, target: int, kind: int) -> None:
    """Do `scan_from_target` with bitboards, for a knight, bishop, rook, queen or king."""
    shared, occupied = Outlook(w), occupied_bb(w) & ~square_bb(unit_square(w, mover))
    attacks, zone = usual_attacks(w, kind, square_at(w, target), occupied) & BoardBitboards(w).floor, 0
    left = attacks & shared.zone_squares
    while left:
        zone, left = zone | AttackMap(w, SquareTile(w, lsb(left)).tile).zone, clear_lsb(left)
    MoveOutlook(w).zone, MoveOutlook(w).mobility = zone, popcount(attacks & ~occupied)
    left = attacks & occupied & shared.watched
    while left:
        tile, left = SquareTile(w, lsb(left)).tile, clear_lsb(left)
        note_contact(w, mover, tile, Tile(w, tile).unit)
        if KNIGHT < kind < KING and Unit(w, Tile(w, tile).unit).side != shared.side:
            note_pin(w, mover, tile, direction_to(w, target, tile))


@inline
def weigh_target(w: World, mover: int, target: int) -> None:
    """Record the attackers and defenders that the mover would have on the target, and what it would stand to lose."""
    move, seen, tier, pinner = MoveOutlook(w), AttackMap(w, target), tier_of(w, mover), PieceOutlook(w, mover).pinner
    move.attackers, move.attacking_pieces = seen.theirs, seen.their_pieces
    stays_in_line = pinner != NOBODY and Position(w, pinner).tile != target and is_in_line(w, mover, pinner, target)
    if stays_in_line and not seen.their_pieces & bit_of(pinner):  # It runs away along the line of the attack.
        move.attackers += one_of(tier_of(w, pinner))
        move.attacking_pieces |= bit_of(pinner)
    defenders = without(seen.ours, tier) if seen.our_pieces & bit_of(mover) else seen.ours
    move.risk = exchange(w, tier, move.attackers, defenders) if move.attackers and can_be_taken(w, mover) else 0


@inline
def risk_after(w: World, piece: int, mover: int, target: int, victim: int) -> int:
    """Return what another of our pieces would stand to lose after the move."""
    seen, arrival = AttackMap(w, Position(w, piece).tile), AttackMap(w, target)
    attackers, defenders = seen.theirs, seen.ours
    if victim >= 0 and seen.their_pieces & bit_of(victim):
        attackers = without(attackers, tier_of(w, victim))
    if arrival.blocks & bit_of(piece):
        attackers = without(attackers, arrival.blocked_tier)
    if seen.our_pieces & bit_of(mover):
        defenders = without(defenders, tier_of(w, mover))
    if MoveOutlook(w).touches & bit_of(piece):
        defenders += one_of(tier_of(w, mover))
    if attackers == seen.theirs and defenders == seen.ours:
        return PieceOutlook(w, piece).risk
    return exchange(w, tier_of(w, piece), attackers, defenders)


@inline
def weigh_others(w: World, mover: int, target: int, victim: int) -> None:
    """Record the most that any other piece of ours stands to lose, before the move and after it."""
    move, outlook, before, after, supports = MoveOutlook(w), PieceOutlook(w, mover), 0, 0, 0
    for row in range(Outlook(w).attacked):
        piece = AttackedPiece(w, row).piece
        if piece != mover:
            before = max(before, PieceOutlook(w, piece).risk)
            after = max(after, risk_after(w, piece, mover, target, victim))
            defended = AttackMap(w, Position(w, piece).tile).our_pieces & bit_of(mover) != 0
            supports += (move.touches & bit_of(piece) != 0) - defended
    exposed = outlook.pinned_to
    if exposed != NOBODY and can_be_taken(w, exposed) and not is_in_line(w, mover, outlook.pinner, target):
        seen = AttackMap(w, Position(w, exposed).tile)
        attackers = seen.theirs + one_of(tier_of(w, outlook.pinner))
        after = max(after, exchange(w, tier_of(w, exposed), attackers, seen.ours))
    move.others_before, move.others_after, move.support = before, after, 1 + (supports > 0) - (supports < 0)


@kernel
def foresee(w: World, mover: int, target: int, victim: int, promotion: int) -> None:
    """Fill `MoveOutlook` for a move. `victim` is EMPTY and `promotion` is 0 if it has none."""
    move, outlook = MoveOutlook(w), PieceOutlook(w, mover)
    move.touches = move.threat = move.second_threat = move.target_tier = move.pin = 0
    move.check = NO_CHECK
    kind = promotion if promotion else moves_as(w, mover)
    if has_bitboards(w) and PAWN < kind <= KING and not has(w, MovementOverride, mover):
        look_from_target(w, mover, target, kind)
    else:
        scan_from_target(w, mover, target, kind)
    if outlook.slider != NOBODY and outlook.screened != victim and not is_in_line(w, mover, outlook.slider, target):
        note_threat(w, tier_of(w, outlook.slider), outlook.screened, DISCOVERED_CHECK)
    weigh_target(w, mover, target)
    weigh_others(w, mover, target, victim)
