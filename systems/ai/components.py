"""The bots' columns. None is state: a game's digest does not depend on who chose its moves."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch, Static

MAX_CANDIDATES = 16
MAX_PLY = 64
MOVE_IDS = 1 << 13
CONTINUATION_HISTORY_SIZE = 1 << 15
CORRECTION_HISTORY_SIZE = 1 << 11  # For each side, of each of two kinds


class Seat(Scratch, slot=60):
    """For each side, the slot of its bot's hook."""

    bot: I16


class Candidate(Scratch, slot=61):
    action: I64
    estimate: I64


class StopFlag(Scratch, slot=62):
    """Set by another thread to stop a batch or a search."""

    shared_ = True
    now: Flag


class GameResult(Scratch, slot=63):
    digest: I64
    turns: I32
    steps: I32
    margin: I32  # This and the next are 0 unless a Chronicle is kept.
    lead_changes: I16
    pieces_lost: I16
    enemies_killed: I16
    winner: I8
    reason: I8


class MoveTiming(Scratch, slot=64):
    """The stopwatch counts that one move took."""

    thinking: I64
    tick: I64


class SystemTiming(Scratch, slot=65):
    """For each system, its stopwatch counts and its runs. The row after the last times nothing at all."""

    counts: I64
    runs: I64


class SearchLimits(Static, slot=55):
    """The positions that each level may look at for a move, and how the boss plays."""

    low: I64
    medium: I64
    strong: I64
    boss: I64  # 0 for random moves
    bad_move_every: I32
    min_blunder_loss: I32  # What makes a move bad
    max_blunder_loss: I32
    headroom: I32  # The rows of Offer that one more ply may need
    finishing_budget: I64  # From this budget up, a search tries every first move once, even if that takes more


class SearchInfo(Scratch, slot=56):
    nodes: I64
    budget: I64
    key: I64  # For its random numbers
    best_move: I64
    score: I64
    chance_baseline: I64  # The score that a gamble's stake is counted from
    age: I16  # A Memo of another age counts as empty.
    root_moves: I32  # The rows of Offer that hold the first moves
    root_noise: I32  # The most that chance may add to a first move's score
    sel_depth: I32
    side: I8  # Whose search it is
    stopped: Flag


class TTEntry(Scratch, slot=57):
    """The transposition table."""

    key: I32  # The high half of the position's key
    score: I32
    age: I16
    static_eval: I16  # Twice the evaluation, plus 1 if there is nothing to take; or UNJUDGED
    tt_move: I16  # The best action's `tag`
    depth: I8
    bound: I8


class MoveScore(Scratch, slot=58):
    """For each row of Offer: the higher, the sooner it is tried."""

    order: I64
    estimate: I64


class SearchStack(Scratch, slot=59):
    current_move: I64  # The tag of the action that is being tried
    killer: I64  # The last two quiet actions that refuted a line at this depth
    older_killer: I64
    static_eval: I64  # The score before any move
    best_move: I64  # The action that has raised alpha, or 0
    pv_length: I32  # Of the best line from here
    null_move: Flag  # Whether the search is trying what happens if the side does nothing
    discounted: Flag  # Whether `discount_gains` has this position in hand


class PVTable(Scratch, slot=66):
    """MAX_PLY rows for each ply."""

    action: I64


class History(Scratch, slot=67):
    """By `tag`: how often such a quiet action has refuted a line. PAIRS more rows count that after each action."""

    score: I16


class CorrectionHistory(Scratch, slot=68):
    """How far the evaluation has lately been from the search: with a pawn structure, and then after an action."""

    error: I16
