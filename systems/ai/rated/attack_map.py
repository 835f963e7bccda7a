"""Maps who attacks each tile, from the same movement data as the rules, and estimates exchanges from that map.

It is what a player sees at a glance. It ignores pins and special rules, and decides nothing about legality.
"""

from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each, has, logical_shift, lsb, popcount, rows
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.components import MAX_ATTACKED, AttackedPiece, AttackMap, Outlook, PieceOutlook
from rogueboard.systems.bitboards.attack_sets import bishop_attacks, reach_bb, rook_attacks
from rogueboard.systems.bitboards.components import OTHER_KINDS, BoardBitboards, SquareTile
from rogueboard.systems.bitboards.occupancy import has_bitboards, kind_bb, occupied_bb, side_bb, unit_square
from rogueboard.systems.board.components import (
    BISHOP,
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    UNLIMITED_RANGE,
    WALL,
    Board,
    Capturable,
    Hitbox,
    MovementOverride,
    MoveVector,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.tile_math import direction_to

# A tier is a rough worth, so that any kind of unit is like one of chess.
NO_TIER, PAWN_TIER, MINOR_TIER, ROOK_TIER, QUEEN_TIER, ROYAL_TIER = range(6)
TIER_WORTH = (0, 1, 3, 5, 9, 30)
TIER_OF_WORTH = (0, 1, 2, 2, 2, 3, 3, 3, 4)  # Up to a worth of 8
ROLE_OF_TIER = (KNIGHT, KNIGHT, KNIGHT, ROOK, QUEEN, KING)
OUR_PAWN, THEIR_PAWN = 1, 3  # In `AttackMap.occupant`
THEIR_ZONE, OUR_ZONE = 0xFF, 0xFF00


@inline
def tier_of_worth(worth: int) -> int:
    """Return the tier of so many pawns. It is NO_TIER for none or fewer, and never ROYAL_TIER."""
    return TIER_OF_WORTH[max(0, min(8, worth))]


@inline
def tier_of(w: World, unit: int) -> int:
    """Return the unit's tier, as `map_attacks` has noted it."""
    return PieceOutlook(w, unit).tier


@inline
def find_tier(w: World, unit: int) -> int:
    """Return the unit's tier. An enemy counts as a pawn, since a move takes only one of its hit points."""
    if not has(w, Piece, unit):
        return PAWN_TIER
    return ROYAL_TIER if has(w, Royal, unit) else max(PAWN_TIER, tier_of_worth(Unit(w, unit).worth))


@inline
def one_of(tier: int) -> int:
    """Return a count of attackers with one of that tier. Each tier has a byte, so counts can be added."""
    return 1 << 8 * tier


@inline
def without(attackers: int, tier: int) -> int:
    """Return the count of attackers with one of that tier fewer, if it has any."""
    return attackers - one_of(tier) if attackers >> 8 * tier & 0xFF else attackers


@inline
def cheapest(attackers: int) -> int:
    """Return the lowest tier among the attackers, or NO_TIER."""
    return lsb(attackers) >> 3 & 7


@inline
def bit_of(unit: int) -> int:
    """Return the unit's bit in a set of pieces. With over 64 units some share one, which blurs an input or two."""
    return logical_shift(1, unit & 63, 0)


@kernel
def exchange(w: World, tier: int, attackers: int, defenders: int) -> int:
    """Return the pawns that the attackers win by capturing a unit of that tier. Either side may stop at any time."""
    least, most, balance = 0, TIER_WORTH[tier], 0
    while attackers and least < most:
        attacker = cheapest(attackers)
        attackers -= one_of(attacker)
        balance += TIER_WORTH[tier]
        most = max(least, min(most, balance))
        if not defenders:
            return most
        tier = cheapest(defenders)
        defenders -= one_of(tier)
        balance -= TIER_WORTH[attacker]
        least = min(most, max(least, balance))
    return least


@inline
def moves_as(w: World, piece: int) -> int:
    """Return the kind whose vectors the piece moves by."""
    return MovementOverride(w, piece).kind if has(w, MovementOverride, piece) else Unit(w, piece).kind


@inline
def range_of(w: World, piece: int) -> int:
    """Return the most steps that the piece may take along any vector."""
    return MovementOverride(w, piece).range if has(w, MovementOverride, piece) else UNLIMITED_RANGE


@inline
def can_be_taken(w: World, piece: int) -> bool:
    """Return whether the piece can be captured, which a king that must be mated cannot."""
    return not has(w, Royal, piece) or has(w, Capturable, piece)


@inline
def slides_along(w: World, unit: int, step: int) -> bool:
    """Return whether the unit slides by that step."""
    kind, found = UnitKind(w, Unit(w, unit).kind), False
    for row in range(kind.first_vector, kind.end_vector):
        found |= MoveVector(w, row).slides & (MoveVector(w, row).step == step)
    return found


@inline
def unit_beyond(w: World, tile: int, step: int) -> int:
    """Return the first unit past the tile in that direction, or WALL."""
    tile += step
    while Tile(w, tile).unit == EMPTY:
        tile += step
    return Tile(w, tile).unit


@inline
def add_attack(w: World, piece: int, tier: int, is_ours: bool, tile: int) -> int:
    """Record that the piece attacks the tile, and return the tile's bit among those round the kings."""
    seen = AttackMap(w, tile)
    if is_ours:
        seen.ours += one_of(tier)
        seen.our_pieces |= bit_of(piece)
    else:
        seen.theirs += one_of(tier)
        seen.their_pieces |= bit_of(piece)
    return seen.zone


@kernel
def note_blocker(w: World, slider: int, blocker: int, tile: int, step: int) -> None:
    """Record what follows from our piece on that tile stopping a slider: a pin, or an attack to be discovered."""
    side, behind, outlook = Outlook(w).side, unit_beyond(w, tile, step), PieceOutlook(w, blocker)
    is_ours_behind = behind >= 0 and Unit(w, behind).side == side
    if Unit(w, slider).side == side:
        if behind >= 0 and not is_ours_behind:
            outlook.slider, outlook.screened = slider, behind
        return
    if outlook.pinned_to == NOBODY:
        outlook.pinner, outlook.pinned_to = slider, behind if is_ours_behind else NOBODY
    for between in range(Position(w, slider).tile + step, tile, step):
        AttackMap(w, between).blocks |= bit_of(blocker)
        AttackMap(w, between).blocked_tier = tier_of(w, slider)


@inline
def record_piece(w: World, piece: int, zone: int, mobility: int) -> None:
    """Note the tiles round the kings that the piece attacks, and how many empty ones it reaches."""
    PieceOutlook(w, piece).zone, PieceOutlook(w, piece).mobility = zone, mobility
    if Unit(w, piece).side == Outlook(w).side:
        Outlook(w).zone_twice |= Outlook(w).zone_once & zone & THEIR_ZONE
        Outlook(w).zone_once |= zone & THEIR_ZONE


@kernel
def map_piece(w: World, piece: int) -> None:
    """Add the piece's attacks to the map. A slider also attacks through one of its own side on the same line."""
    source, side, kind, reach = Position(w, piece).tile, Unit(w, piece).side, moves_as(w, piece), range_of(w, piece)
    tier, is_ours, zone, mobility = tier_of(w, piece), side == Outlook(w).side, 0, 0
    if kind == PAWN and reach:
        ahead, across = source + SideInfo(w, side).forward, SideInfo(w, side).across
        zone |= add_attack(w, piece, tier, is_ours, ahead - across)
        zone |= add_attack(w, piece, tier, is_ours, ahead + across)
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        vector, tile = MoveVector(w, row), source
        for _ in range(min(vector.range, reach)):
            tile += vector.step
            unit = Tile(w, tile).unit
            if unit == WALL:
                break
            zone |= add_attack(w, piece, tier, is_ours, tile)
            if unit == EMPTY:
                mobility += 1
            elif not (vector.slides and Unit(w, unit).side == side and slides_along(w, unit, vector.step)):
                if vector.slides and Unit(w, unit).side == Outlook(w).side:
                    note_blocker(w, piece, unit, tile, vector.step)
                break
    record_piece(w, piece, zone, mobility)


@inline
def map_from_bitboards(w: World, piece: int) -> None:
    """Do `map_piece` for a knight, bishop, rook, queen or king, whose side has only the usual kinds."""
    kind, square, side, occupied = Unit(w, piece).kind, unit_square(w, piece), Unit(w, piece).side, occupied_bb(w)
    attacks = stoppers = 0
    if kind == KNIGHT or kind == KING:  # noqa: SIM109
        attacks = reach_bb(w, kind, square)
    if kind == ROOK or kind == QUEEN:  # noqa: SIM109
        solid = occupied & ~(side_bb(w, side) & (kind_bb(w, ROOK) | kind_bb(w, QUEEN)))
        attacks = rook_attacks(w, square, solid)
        stoppers = attacks & solid
    if kind == BISHOP or kind == QUEEN:  # noqa: SIM109
        solid = occupied & ~(side_bb(w, side) & (kind_bb(w, BISHOP) | kind_bb(w, QUEEN)))
        diagonals = bishop_attacks(w, square, solid)
        attacks, stoppers = attacks | diagonals, stoppers | diagonals & solid
    left, tier, zone = attacks & BoardBitboards(w).floor, tier_of(w, piece), 0
    while left:
        zone |= add_attack(w, piece, tier, side == Outlook(w).side, SquareTile(w, lsb(left)).tile)
        left = clear_lsb(left)
    left = stoppers & side_bb(w, Outlook(w).side)
    while left:
        tile, left = SquareTile(w, lsb(left)).tile, clear_lsb(left)
        note_blocker(w, piece, Tile(w, tile).unit, tile, direction_to(w, Position(w, piece).tile, tile))
    record_piece(w, piece, zone, popcount(attacks & ~occupied))


@inline
def fits_attack_sets(w: World, piece: int) -> bool:
    """Return whether `map_from_bitboards` can map the piece."""
    if not has_bitboards(w) or Unit(w, piece).kind == PAWN or has(w, MovementOverride, piece):
        return False
    return side_bb(w, Unit(w, piece).side) & kind_bb(w, OTHER_KINDS) == 0


@inline
def zone_tile(w: World, king: int, index: int) -> int:
    """Return one of the eight tiles round a king's tile."""
    cell = index + (index >= 4)
    return king + (cell // 3 - 1) * Board(w).stride + cell % 3 - 1


@inline
def note_unit(w: World, unit: int) -> None:
    """Begin the unit's outlook, and note it on its tiles."""
    outlook, kind, corner = PieceOutlook(w, unit), Unit(w, unit).kind, Position(w, unit).tile
    outlook.pinner = outlook.pinned_to = outlook.slider = outlook.screened = NOBODY
    outlook.risk, outlook.tier = 0, find_tier(w, unit)
    outlook.role = kind if kind < KING else ROLE_OF_TIER[outlook.tier]
    occupant = (OUR_PAWN if Unit(w, unit).side == Outlook(w).side else THEIR_PAWN) + (kind != PAWN)
    AttackMap(w, corner).occupant = occupant
    for y in range(Hitbox(w, unit).height if has(w, Hitbox, unit) else 0):
        for x in range(Hitbox(w, unit).width):
            AttackMap(w, corner + y * Board(w).stride + x).occupant = occupant


@inline
def clear_map(w: World) -> None:
    """Empty the map of all but the units."""
    for tile in range(rows(w, AttackMap)):
        seen = AttackMap(w, tile)
        seen.ours = seen.theirs = seen.our_pieces = seen.their_pieces = seen.blocks = 0
        seen.blocked_tier = seen.occupant = seen.zone = 0
    for unit in each(w, Unit):
        note_unit(w, unit)
    shared = Outlook(w)
    shared.zone_once = shared.zone_twice = shared.zone_open = shared.zone_weak = shared.attacked = 0


@inline
def survey_zones(w: World) -> None:
    """Note which tiles round the kings are open or weak."""
    shared = Outlook(w)
    for index in range(8):
        tile = zone_tile(w, shared.their_king, index)
        unit = Tile(w, tile).unit
        shared.zone_open |= (unit == EMPTY or (unit >= 0 and Unit(w, unit).side == shared.side)) << index
        shared.zone_weak |= (AttackMap(w, tile).theirs == one_of(ROYAL_TIER)) << index
        near_ours = AttackMap(w, zone_tile(w, shared.our_king, index))
        shared.zone_weak |= (near_ours.theirs != 0 and near_ours.ours == one_of(ROYAL_TIER)) << 8 + index


@kernel
def map_attacks(w: World) -> None:
    """Fill `AttackMap`, `PieceOutlook` and `AttackedPiece` for the side and the kings that `Outlook` names."""
    shared = Outlook(w)
    clear_map(w)
    shared.knows_kings = shared.our_king != NOWHERE and shared.their_king != NOWHERE
    for index in range(8 if shared.knows_kings else 0):
        AttackMap(w, zone_tile(w, shared.their_king, index)).zone |= 1 << index
        AttackMap(w, zone_tile(w, shared.our_king, index)).zone |= 1 << 8 + index
    for piece in each(w, Piece):
        if fits_attack_sets(w, piece):
            map_from_bitboards(w, piece)
        else:
            map_piece(w, piece)
    if shared.knows_kings:
        survey_zones(w)
    for piece in each(w, Piece):
        seen = AttackMap(w, Position(w, piece).tile)
        if Unit(w, piece).side != shared.side:
            if seen.ours and can_be_taken(w, piece):
                PieceOutlook(w, piece).risk = exchange(w, tier_of(w, piece), seen.ours, seen.theirs)
        elif seen.theirs and can_be_taken(w, piece):
            PieceOutlook(w, piece).risk = exchange(w, tier_of(w, piece), seen.theirs, seen.ours)
            row = min(shared.attacked, MAX_ATTACKED - 1)
            if row == shared.attacked or has(w, Royal, piece):
                AttackedPiece(w, row).piece, shared.attacked = piece, row + 1
