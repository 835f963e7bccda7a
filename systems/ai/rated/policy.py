"""Turns the network's logits, the rule sets' advice and the look-ahead into a chance for each legal action.

The chances depend only on the position and the rating. Whatever is tried out is played with dice that are derived from
the position, so they tell nothing of the game's own.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import count_rules, has, hash_mix, rows
from rogueboard.ecs.rng import reseed_rules
from rogueboard.ecs.scheduler import ActionGen, ActionList, advance, apply_action, list_actions
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.attack_map import can_be_taken
from rogueboard.systems.ai.rated.components import Outlook, PolicyEntry
from rogueboard.systems.ai.rated.look_ahead import look_ahead
from rogueboard.systems.ai.rated.move_features import move_logit
from rogueboard.systems.ai.rated.network import NAT
from rogueboard.systems.ai.rated.position_features import describe_piece, describe_position
from rogueboard.systems.ai.rated.strength import sharpness_at
from rogueboard.systems.board.actions import (
    PASS,
    TILE_BITS,
    TILE_MASK,
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_MOVE,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    GAME_VALUE,
    PAWN_VALUE,
    Board,
    Danger,
    GameState,
    Piece,
    Position,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import action_gain, mark_dangers, on_search_start, prepare_ordering
from rogueboard.systems.board.turn import victim_tile

# What each further pawn adds to a logit: the first, the next two, and the rest. The network does about as much for a
# capture that costs nothing. A loss counts like the first pawn up to SMALL_LOSS, and beyond that it is avoided firmly.
FIRST_PAWN, NEXT_PAWNS, FURTHER_PAWNS, LOST_PAWN = 5 * NAT // 2, 5 * NAT // 4, 3 * NAT // 5, 6 * NAT
SMALL_LOSS = 50
CAST_HANDICAP = 2 * NAT  # An action that is no move starts this far below the best quiet move.
FUTILE_HANDICAP = 4 * NAT  # And this much further if it gains nothing
CAPTURE_LEAD = 3 * NAT  # Of the best capture over the best quiet move, where there is no quiet move to ask
NO_LOGIT = -(1 << 40)
MARK_DANGERS_SLOT, ACTION_GAIN_SLOT = mark_dangers.slot, action_gain.slot
HALVING = 177  # NAT times the natural logarithm of 2
POWERS_OF_HALF = tuple(round(2 ** (30 - step / 32)) for step in range(32))


@inline
def is_move(action: int) -> bool:
    """Return whether the action is one that chess has, so that the network can judge it."""
    return verb_of(action) in (VERB_MOVE, VERB_CASTLE, VERB_EN_PASSANT)


@inline
def logit_of(gain: int) -> int:
    """Return what a gain or a loss in centipawns does to an action's logit."""
    total = FIRST_PAWN * max(-SMALL_LOSS, min(PAWN_VALUE, gain)) + LOST_PAWN * min(0, gain + SMALL_LOSS)
    total += NEXT_PAWNS * max(0, min(2 * PAWN_VALUE, gain - PAWN_VALUE)) + FURTHER_PAWNS * max(0, gain - 3 * PAWN_VALUE)
    return total // PAWN_VALUE


@inline
def position_dice(w: World) -> int:
    """Return the key of the dice with which a rated bot tries things out."""
    return hash_mix(GameState(w).key, GameState(w).turn)


@kernel
def find_dangers(w: World, side: int) -> bool:
    """Ask the rule sets for their advice on the position, and return whether they have marked any tile."""
    prepare_ordering(w, side)
    if not count_rules(w, MARK_DANGERS_SLOT):
        return False
    for tile in range(rows(w, Danger)):
        Danger(w, tile).marked = False
    mark_dangers(w, side)
    found = False
    for tile in range(rows(w, Danger)):
        found |= Danger(w, tile).marked
    return found


@kernel
def score_moves(w: World, side: int, rating: int) -> int:
    """List the legal actions in `PolicyEntry`, each move with the network's logit. Return their number."""
    count, source, piece_logit = list_actions(w, 0), 0, 0
    describe_position(w, side, rating)
    for row in range(count):
        entry = PolicyEntry(w, row)
        entry.action, entry.logit, entry.gain = ActionList(w, row).action, NO_LOGIT, 0
        if is_move(entry.action):
            if source_of(entry.action) != source:
                source = source_of(entry.action)
                piece_logit = describe_piece(w, Tile(w, source).unit)
            entry.logit = piece_logit + move_logit(w, entry.action)
    return count


@kernel
def ends_in_danger(w: World, piece: int, action: int) -> bool:
    """Return whether the piece is lost after the action, or stands on a marked tile with the strike still to come."""
    top = ActionGen(w).count
    begin_speculation(w)
    apply_action(w, action)
    advance(w)
    is_lost = not has(w, Piece, piece)
    in_danger = is_lost or (Board(w).has_opponent and Danger(w, Position(w, piece).tile).marked)
    end_speculation(w)
    ActionGen(w).count = top
    return in_danger


@inline
def dodge_gain(w: World, action: int) -> int:
    """Return what the move saves by leaving a marked tile, less what it loses by ending on one."""
    piece, victim = Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    if Board(w).has_opponent and not can_be_taken(w, piece):
        return 0
    before, after = Danger(w, source_of(action)).marked, Danger(w, target_of(action)).marked
    # Only the rules know where a hit leaves the piece, and whether the strike still comes.
    if (before or after) and victim >= 0 and not has(w, Piece, victim):
        after = ends_in_danger(w, piece, action)
    return min(GAME_VALUE, PAWN_VALUE * Unit(w, piece).worth) * (before - after)


@inline
def material_gain(w: World, action: int) -> int:
    """Return the worth of the action's capture and promotion, which the network sees. It takes a hit for a pawn."""
    if not is_move(action) or verb_of(action) == VERB_CASTLE:
        return 0
    victim = Tile(w, victim_tile(w, action, Outlook(w).side)).unit
    pawns = Unit(w, victim).worth if has(w, Piece, victim) else int(victim >= 0)
    pawns += UnitKind(w, promotion_of(action)).worth - 1 if promotion_of(action) else 0
    return min(GAME_VALUE, PAWN_VALUE * pawns)


@inline
def add_gains(w: World, count: int, sees_marks: bool) -> None:
    """Set each action's gain, as the rule sets estimate it."""
    if sees_marks or count_rules(w, ACTION_GAIN_SLOT):
        on_search_start(w)
        for row in range(count):
            entry = PolicyEntry(w, row)
            entry.gain = action_gain(w, entry.action)
            if sees_marks and is_move(entry.action):
                entry.gain += dodge_gain(w, entry.action)


@inline
def quiet_logit(w: World, count: int) -> int:
    """Return the logit of the best quiet move, against which the actions that are not moves are set."""
    quiet = best = NO_LOGIT
    for row in range(count):
        entry = PolicyEntry(w, row)
        best = max(best, entry.logit)
        if is_move(entry.action) and Tile(w, target_of(entry.action)).unit < 0:
            quiet = max(quiet, entry.logit)
    if best == NO_LOGIT:
        return 0
    return best - CAPTURE_LEAD if quiet == NO_LOGIT else quiet


@inline
def without_aim(action: int) -> int:
    """Return the action with no target, which is the same for all the aims of one cast."""
    return action & ~(TILE_MASK << TILE_BITS)


@kernel
def score_aims(w: World, first: int, count: int, level: int) -> int:
    """Give logits to the run of actions from `first` that differ only in their aim. Return the row after it.

    The aims share one chance, so that a spell with dozens of them does not crowd out the moves.
    """
    end, best, ties = first, NO_LOGIT, 0
    while end < count and without_aim(PolicyEntry(w, end).action) == without_aim(PolicyEntry(w, first).action):
        gain = PolicyEntry(w, end).gain
        if gain > best:
            best, ties = gain, 0
        ties += gain == best
        end += 1
    level -= CAST_HANDICAP + (FUTILE_HANDICAP if best <= 0 else 0)
    while ties > 1:
        level, ties = level - HALVING, ties >> 1
    for row in range(first, end):
        PolicyEntry(w, row).logit = level - FIRST_PAWN * (best - PolicyEntry(w, row).gain) // PAWN_VALUE
    return end


@inline
def score_other_actions(w: World, count: int) -> None:
    """Give logits to the actions that are not moves, such as casts, drops and passing."""
    row, level = 0, NO_LOGIT
    while row < count:
        entry = PolicyEntry(w, row)
        row += 1
        if not is_move(entry.action):
            level = quiet_logit(w, count) if level == NO_LOGIT else level
            entry.logit = level
            if entry.action != PASS:
                row = score_aims(w, row - 1, count, level)


@inline
def softmax(w: World, count: int) -> None:
    """Set each entry's weight to e to the power of its logit, scaled so that the most is 2**30."""
    best, total = NO_LOGIT, 0
    for row in range(count):
        best = max(best, PolicyEntry(w, row).logit)
    for row in range(count):
        steps = 32 * (best - PolicyEntry(w, row).logit) // HALVING
        PolicyEntry(w, row).weight = max(1, POWERS_OF_HALF[steps & 31] >> min(31, steps >> 5))
        total += PolicyEntry(w, row).weight
    Outlook(w).total_weight = total


@kernel
def weigh_actions(w: World, side: int, rating: int, is_marked: bool, overlooks: bool) -> int:
    """Fill `PolicyEntry` with the legal actions and their weights, and return their number. Call `find_dangers` first.

    A player who `overlooks` the marked tiles also does not look ahead, which would show them.
    """
    begin_speculation(w)
    reseed_rules(w, position_dice(w))
    count, sharpness = score_moves(w, side, rating), sharpness_at(w, rating)
    add_gains(w, count, is_marked and not overlooks)
    score_other_actions(w, count)
    for row in range(count):
        entry = PolicyEntry(w, row)
        if entry.gain:
            material = material_gain(w, entry.action)
            entry.logit += logit_of(material + entry.gain) - logit_of(material)
        entry.logit = entry.logit * sharpness // 100
    if count > 1 and not overlooks:
        look_ahead(w, count, rating)
    end_speculation(w)
    softmax(w, count)
    return count
