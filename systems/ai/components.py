"""The bots' columns. None is state: a game's digest does not depend on who chose its moves."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Fixed, Flag, Workspace

SHORTLIST = 16
MAX_PLY = 64
TAGS = 1 << 13
PAIRS = 1 << 15
BIASES = 1 << 11  # For each side, of each of two kinds


class Seat(Workspace, slot=60):
    """For each side, the slot of its bot's hook."""

    bot: I16


class Candidate(Workspace, slot=61):
    action: I64
    promise: I64


class Halt(Workspace, slot=62):
    """Set by another thread to stop a batch or a search."""

    shared_ = True
    now: Flag


class Result(Workspace, slot=63):
    digest: I64
    turns: I32
    steps: I32
    margin: I32  # This and the next are 0 unless a Chronicle is kept.
    lead_changes: I16
    pieces_lost: I16
    enemies_killed: I16
    winner: I8
    reason: I8


class Lap(Workspace, slot=64):
    """The stopwatch counts that one move took."""

    thinking: I64
    tick: I64


class Spent(Workspace, slot=65):
    """For each system, its stopwatch counts and its runs. The row after the last times nothing at all."""

    counts: I64
    runs: I64


class Levels(Fixed, slot=55):
    """The positions that each level may look at for a move, and how the boss plays."""

    low: I64
    medium: I64
    strong: I64
    boss: I64  # 0 for random moves
    bad_move_every: I32
    least_loss: I32  # What makes a move bad
    most_loss: I32
    headroom: I32  # The rows of Offer that one more ply may need
    finishing_budget: I64  # From this budget up, a search tries every first move once, even if that takes more


class Search(Workspace, slot=56):
    nodes: I64
    budget: I64
    key: I64  # For its random numbers
    best: I64
    score: I64
    par: I64  # The score that a gamble's stake is counted from
    age: I16  # A Memo of another age counts as empty.
    choices: I32  # The rows of Offer that hold the first moves
    whim: I32  # The most that chance may add to a first move's score
    deepest: I32
    side: I8  # Whose search it is
    stopped: Flag


class Memo(Workspace, slot=57):
    """The transposition table."""

    check: I32  # The high half of the position's key
    score: I32
    age: I16
    standing: I16  # Twice the evaluation, plus 1 if there is nothing to take; or UNJUDGED
    hint: I16  # The best action's `tag`
    depth: I8
    bound: I8


class Rating(Workspace, slot=58):
    """For each row of Offer: the higher, the sooner it is tried."""

    order: I64
    promise: I64


class Ply(Workspace, slot=59):
    played: I64  # The tag of the action that is being tried
    killer: I64  # The last two quiet actions that refuted a line at this depth
    older_killer: I64
    standing: I64  # The score before any move
    chosen: I64  # The action that has raised alpha, or 0
    length: I32  # Of the best line from here
    passed: Flag  # Whether the search is trying what happens if the side does nothing
    discounted: Flag  # Whether `discount_gains` has this position in hand


class BestLine(Workspace, slot=66):
    """MAX_PLY rows for each ply."""

    action: I64


class Merit(Workspace, slot=67):
    """By `tag`: how often such a quiet action has refuted a line. PAIRS more rows count that after each action."""

    score: I16


class Bias(Workspace, slot=68):
    """How far the evaluation has lately been from the search: with a pawn structure, and then after an action."""

    error: I16
