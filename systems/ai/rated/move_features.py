"""Gives the policy network its inputs for one move, and reads the move's logit."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, popcount, prefetch
from rogueboard.ecs.scheduler import ActionGen, SchedulerState, advance, apply_action
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.attack_map import (
    OUR_ZONE,
    QUEEN_TIER,
    THEIR_ZONE,
    TIER_WORTH,
    bit_of,
    can_be_taken,
    cheapest,
    tier_of,
    tier_of_worth,
)
from rogueboard.systems.ai.rated.components import (
    AttackMap,
    MoveOutlook,
    Outlook,
    PieceOutlook,
    PolicyNetwork,
    RatedRules,
    RelativeTile,
)
from rogueboard.systems.ai.rated.consequences import MATE, NO_CHECK, foresee
from rogueboard.systems.ai.rated.inputs import (
    APPROACH,
    CAPTURE,
    CHECK,
    ESCAPES,
    FILES,
    MOBILITY,
    NET_GAIN,
    NEW_MOVE,
    ON_BOARD,
    OTHERS_RISK,
    OUTPUT,
    OWN_HISTORY,
    PRESSURE,
    RANKS,
    RISK,
    SPECIAL,
    THREATS,
    TIERS,
    TO_CONTEST,
    TO_FILE,
    TO_FRONT,
    TO_HISTORY,
    TO_OUTPUT,
    TO_SQUARE,
    TO_THEIR_KING,
    VECTOR,
    ZONE,
)
from rogueboard.systems.ai.rated.network import OF_BOARD, OF_MOVE, add_input, continue_from, read_output, sum_inputs
from rogueboard.systems.ai.rated.position_features import (
    file_code,
    front_code,
    near,
    relative_row,
    role_of,
    square_of,
)
from rogueboard.systems.board.actions import VERB_CASTLE, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    PAWN,
    QUEEN,
    ROOK,
    GameState,
    RecentMove,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    UnitKind,
)
from rogueboard.systems.board.tile_math import king_distance, sign
from rogueboard.systems.board.turn import victim_tile

MOBILITY_BUCKETS = (0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6)
GAIN_BUCKETS = (0, 1, 2, 3, 4, 4, 5, 5, 6)  # By the pawns won or lost, up to 8


@kernel
def wins_at_once(w: World, action: int) -> bool:
    """Return whether the action wins the game before anybody else decides anything."""
    top = ActionGen(w).count
    begin_speculation(w)
    apply_action(w, action)
    advance(w)
    wins = SchedulerState(w).over and GameState(w).winner == Outlook(w).side
    end_speculation(w)
    ActionGen(w).count = top
    return wins


@inline
def add_geometry(w: World, mover: int, role: int, source: int, target: int) -> None:
    """Add the inputs for where the move goes, and what it finds there."""
    facing = SideInfo(w, Outlook(w).side)
    dx, dy = TileInfo(w, target).x - TileInfo(w, source).x, TileInfo(w, target).y - TileInfo(w, source).y
    forwards, sideways = dx * facing.dx + dy * facing.dy, abs(dx * facing.dy + dy * facing.dx)
    add_input(w, VECTOR + (role * 15 + 7 + max(-7, min(7, forwards))) * 8 + min(7, sideways))
    here, there = RelativeTile(w, relative_row(w, source)), RelativeTile(w, relative_row(w, target))
    add_input(w, RANKS + (role * 8 + here.rank) * 8 + there.rank)
    files = (role * 4 + min(here.file, 7 - here.file)) * 4 + min(there.file, 7 - there.file)
    add_input(w, FILES + files * 2 + (forwards > 0))
    before, after = min(12, PieceOutlook(w, mover).mobility), min(12, MoveOutlook(w).mobility)
    add_input(w, MOBILITY + (role * 7 + MOBILITY_BUCKETS[before]) * 7 + MOBILITY_BUCKETS[after])
    add_input(w, TO_FRONT + role * 125 + front_code(w, target, source))
    if role in (PAWN, ROOK):
        add_input(w, TO_FILE + file_code(w, target, role))


@inline
def add_tactics(w: World, mover: int, role: int, target: int, prize: int, promotion_gain: int) -> None:
    """Add the inputs for what the move wins, risks and threatens. `prize` is the tier of what it captures."""
    move, at_risk = MoveOutlook(w), PieceOutlook(w, mover).risk
    balance = TIER_WORTH[prize] - move.risk
    add_input(w, CAPTURE + (role * TIERS + prize) * 9 + 4 + sign(balance) * tier_of_worth(abs(balance)))
    risks = (role * TIERS + tier_of_worth(at_risk)) * TIERS + tier_of_worth(move.risk)
    add_input(w, RISK + risks * 2 + (prize > 0))
    others = (tier_of_worth(move.others_before) * TIERS + tier_of_worth(move.others_after)) * TIERS + prize
    add_input(w, OTHERS_RISK + others * 3 + move.support)
    gain = TIER_WORTH[prize] + promotion_gain - max(move.risk, move.others_after)
    gain_bucket = 6 + sign(gain) * GAIN_BUCKETS[min(8, abs(gain))]
    add_input(w, NET_GAIN + gain_bucket * TIERS + tier_of_worth(move.threat))
    is_safe = balance >= 0
    threats = (role * TIERS + tier_of_worth(move.threat)) * 3 + min(2, tier_of_worth(move.second_threat))
    add_input(w, THREATS + (threats * 2 + is_safe) * 2 + (move.check != NO_CHECK))
    pressure = (role * TIERS + move.target_tier) * 3 + move.pin
    add_input(w, PRESSURE + pressure * 3 + (move.attackers != 0) + (not is_safe))
    if move.check != NO_CHECK:
        add_input(w, CHECK + ((role * 4 + move.check) * 2 + is_safe) * 2 + (prize > 0))
    defenders = min(2, popcount(AttackMap(w, target).our_pieces & ~bit_of(mover)))
    contest = (role * 6 + cheapest(move.attackers)) * 3 + min(2, popcount(move.attacking_pieces) >> 1)
    add_input(w, TO_CONTEST + contest * 3 + defenders)


@inline
def add_kings(w: World, mover: int, role: int, target: int) -> None:
    """Add the inputs for how the move bears on both kings."""
    shared, zone, king, there = Outlook(w), MoveOutlook(w).zone, TileInfo(w, Outlook(w).their_king), TileInfo(w, target)
    offset = min(7, abs(there.x - king.x)) * 8 + min(7, abs(there.y - king.y))
    add_input(w, TO_THEIR_KING + role * 64 + offset)
    to_theirs = sign(king_distance(w, target, shared.their_king) - PieceOutlook(w, mover).to_their_king)
    to_ours = sign(king_distance(w, target, shared.our_king) - PieceOutlook(w, mover).to_our_king)
    approach = (role * 3 + 1 + to_theirs) * 3 + 1 + to_ours
    add_input(w, APPROACH + approach * 6 + near(w, target, shared.our_king, 5))
    old_zone = PieceOutlook(w, mover).zone
    by_others = shared.zone_twice | shared.zone_once & ~old_zone
    attacks = (role * 4 + min(3, popcount(zone & THEIR_ZONE))) * 3
    attacks += min(2, popcount(zone & by_others & shared.zone_weak))
    add_input(w, ZONE + attacks * 3 + min(2, popcount(zone & shared.zone_weak & OUR_ZONE)))
    before, after = popcount(shared.zone_open & ~shared.zone_once), popcount(shared.zone_open & ~(by_others | zone))
    escapes = (role * 5 + min(4, after)) * 3 + 1 + sign(after - before)
    add_input(w, ESCAPES + escapes * 2 + (MoveOutlook(w).check != NO_CHECK))


@inline
def add_history(w: World, role: int, source: int, target: int, captures: bool) -> None:
    """Add the inputs for how the move answers the other side's last move, and follows our own."""
    last, own = RecentMove(w, Outlook(w).previous_side).target, RecentMove(w, Outlook(w).side)
    answers = MoveOutlook(w).touches & bit_of(Tile(w, last).unit) != 0
    add_input(w, TO_HISTORY + ((role * 8 + near(w, target, last, 7)) * 2 + answers) * 2 + captures)
    sequel = 2 if target == own.source and source == own.target else int(source == own.target)
    add_input(w, OWN_HISTORY + (role * 3 + sequel) * 6 + near(w, target, own.target, 5))


@kernel
def move_logit(w: World, action: int) -> int:
    """Return the network's logit for a move, apart from what `describe_piece` returned for its piece."""
    source, target, promotion, shared = source_of(action), target_of(action), promotion_of(action), Outlook(w)
    mover, castles = Tile(w, source).unit, verb_of(action) == VERB_CASTLE
    victim = EMPTY if castles else Tile(w, victim_tile(w, action, shared.side)).unit
    role, prize = role_of(w, mover), min(QUEEN_TIER, tier_of(w, victim)) if victim >= 0 else 0
    prefetch(w, PolicyNetwork, TO_OUTPUT + role * ON_BOARD + square_of(w, target))
    foresee(w, mover, target, victim, promotion)
    gives_check = MoveOutlook(w).check != NO_CHECK and shared.knows_kings
    may_mate = gives_check and not can_be_taken(w, Tile(w, shared.their_king).unit)
    if has(w, Royal, victim) or (may_mate and wins_at_once(w, action)):  # To take a king is as good as to mate him.
        MoveOutlook(w).check = MATE
    continue_from(w, OF_MOVE, NEW_MOVE)
    add_geometry(w, mover, role, source, target)
    add_tactics(w, mover, role, target, prize, UnitKind(w, promotion).worth - 1 if promotion else 0)
    if castles or promotion:
        special = (target > source) if castles else 2 + (UnitKind(w, promotion).worth >= UnitKind(w, QUEEN).worth)
        add_input(w, SPECIAL + special * 2 + (MoveOutlook(w).risk > 0))
    if shared.knows_kings:
        add_kings(w, mover, role, target)
    if shared.knows_history:
        add_history(w, role, source, target, prize > 0)
    logit = 0
    if RatedRules(w).is_chessboard:
        add_input(w, TO_SQUARE + role * ON_BOARD + square_of(w, target))
        logit = read_output(w, OF_BOARD, TO_OUTPUT + role * ON_BOARD + square_of(w, target))
    sum_inputs(w, OF_MOVE)
    return logit + read_output(w, OF_MOVE, OUTPUT)
