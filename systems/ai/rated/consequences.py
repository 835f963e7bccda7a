"""Estimates what a move does without playing it: what it attacks and defends, and what it leaves to be taken."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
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
)
from rogueboard.systems.ai.rated.components import AttackedPiece, AttackMap, MoveOutlook, Outlook, PieceOutlook
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    WALL,
    MoveVector,
    Position,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)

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
    scan_from_target(w, mover, target, promotion if promotion else moves_as(w, mover))
    if outlook.slider != NOBODY and outlook.screened != victim and not is_in_line(w, mover, outlook.slider, target):
        note_threat(w, tier_of(w, outlook.slider), outlook.screened, DISCOVERED_CHECK)
    weigh_target(w, mover, target)
    weigh_others(w, mover, target, victim)
