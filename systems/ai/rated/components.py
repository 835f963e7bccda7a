"""The rated bots' columns. None is state."""

import ctypes
from typing import Annotated

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch, Static

HIDDEN_SIZE = 64
MAX_ATTACKED = 12  # The attacked pieces that a player keeps in mind

HiddenVector = Annotated[object, ctypes.c_int16 * HIDDEN_SIZE]


class PolicyNetwork(Static, slot=350):
    """The network's weights. `inputs.py` says what each row is."""

    lanes: HiddenVector


class RatingInput(Static, slot=309):
    """The sum of the network's inputs for a rating, at every RATING_STEP points from the lowest fitted one."""

    lanes: HiddenVector


class PolicyAccumulator(Scratch, slot=351):
    """The network's hidden layers before activation. `network.py` names the rows."""

    lanes: HiddenVector


class ListedInput(Scratch, slot=529):
    """The rows of PolicyNetwork that are about to be added to an accumulator."""

    row: I16


class InputLog(Scratch, slot=352):
    """The inputs that the network has been given, in order. Only training installs it."""

    row: I16


class RelativeTile(Static, slot=353):
    """For each side and tile, the file and rank as that side sees them, scaled to a board of 8×8."""

    file: I8
    rank: I8


class AttackMap(Scratch, slot=354):
    """For each tile, who attacks it. "Ours" are the deciding side's pieces, and "theirs" are all the others'."""

    ours: I64  # The attackers' tiers, as `attack_map.one_of` counts them
    theirs: I64
    our_pieces: I64  # The attackers themselves, as `attack_map.bit_of` sets them
    their_pieces: I64
    blocks: I64  # Our pieces that a piece on this tile would shelter from one of their sliders
    blocked_tier: I16  # That slider's tier
    occupant: I16  # 1 or 2 for our pawn or other piece, 3 or 4 for theirs, and 0 for no unit
    zone: I32  # Its bit among the tiles round their king (the low eight) and ours (the next eight), or 0


class PieceOutlook(Scratch, slot=355):
    """For each piece, what the attack map says of it. An enemy has only its tier."""

    tier: I8
    role: I8  # The kind of chess piece that it is, or is most like
    risk: I16  # The pawns that it stands to lose in an exchange
    mobility: I16
    to_our_king: I16  # In king steps, once `describe_piece` has seen it
    to_their_king: I16
    zone: I32  # The tiles round the kings that it attacks
    pinner: I16  # A slider of theirs that attacks it, or NOBODY
    pinned_to: I16  # Our piece behind it on that line, or NOBODY
    slider: I16  # A slider of ours that it blocks, or NOBODY
    screened: I16  # Their unit that this slider would attack


class AttackedPiece(Scratch, slot=356):
    """Our pieces that are attacked."""

    piece: I16


class Outlook(Scratch, slot=357):
    """What the inputs of all the moves in a position share."""

    side: I8
    attacked: I16  # The rows of AttackedPiece
    our_king: I32  # Its tile, or NOWHERE
    their_king: I32
    knows_kings: Flag  # Whether there are both
    knows_history: Flag  # Whether this side and the one before it have both moved
    is_mating: Flag  # Whether we have a rook's worth of pieces, and they have only a king and pawns
    previous_side: I8
    phase: I8  # From 0 with hardly any pieces but pawns, to 5 with all of them
    zone_once: I32  # The tiles round their king that we attack
    zone_twice: I32
    zone_open: I32  # Those to which their king could step if we attacked none
    zone_weak: I32  # The tiles round either king that only it defends; for ours, only if they are attacked
    total_weight: I64  # Of the rows of PolicyEntry
    inputs: I64  # The rows of ListedInput in use
    zone_squares: I64  # On a board with bitboards: the squares round the kings
    watched: I64  # And those of the units for which it matters whether a move touches them
    log_length: I64  # The rows of InputLog in use


class MoveOutlook(Scratch, slot=69):
    """What `foresee` expects of one move. Gains and losses are in pawns."""

    attackers: I64  # Of the mover on its target, as in `AttackMap.theirs`
    attacking_pieces: I64
    touches: I64  # The units that the mover attacks or defends from there, or at least those of `Outlook.watched`
    zone: I32  # The tiles round the kings that it attacks
    mobility: I16
    risk: I16  # What it stands to lose
    others_before: I16  # The most that another piece of ours stands to lose
    others_after: I16
    threat: I16  # The most that a new attack stands to win
    second_threat: I16
    target_tier: I8  # The highest among the units that it newly attacks
    support: I8  # 0, 1 or 2, as it defends fewer, as many or more of our attacked pieces than it did
    pin: I8  # 1 if it pins or skewers, and 2 if it does so to a queen or a king
    check: I8


class PolicyEntry(Scratch, slot=358):
    """A legal action, and how much a rated bot likes it."""

    action: I64
    weight: I64  # Its chance is in proportion to this.
    logit: I64
    gain: I64  # Its `action_gain`
    share: I64  # What `fill_policy` gives as its weight, with and without overlooking the marked tiles


class PolicyCandidate(Scratch, slot=349):
    """One of the likeliest actions, which the bot searches."""

    entry: I64  # Its row of PolicyEntry
    score: I64  # From the last iteration that finished
    new_score: I64


class Strength(Static, slot=359):
    """How the bots of every 200 points of rating play. `strength.toml` explains the fields."""

    sharpness: I32
    candidates: I32
    nodes: I32
    trust: I32
    overlook: I32
    mating_nodes: I32
    mating_trust: I32


class RatedRules(Static, slot=234):
    """What the scenario asks of its rated bots."""

    boss_rating: I32
    overlook: I32  # The setting `bots.overlook`
    is_chessboard: Flag  # Whether two armies play on an 8×8 board
