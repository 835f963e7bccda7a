"""The bots' columns. None is state: a game's digest does not depend on who chose its moves."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch, Static

MAX_CANDIDATES = 16
MAX_PLY = 64
MOVE_IDS = 1 << 13
CONTINUATION_HISTORY_SIZE = 1 << 15
CORRECTION_HISTORY_SIZE = 1 << 11  # For each side, of each of two kinds


class Seat(Scratch, slot=60):
    """For each side, its bot, numbered as for `choose_action`."""

    bot: I32


class Candidate(Scratch, slot=61):
    """An action that the greedy bot will try, with its estimated gain."""

    action: I64
    estimate: I64


class StopFlag(Scratch, slot=62):
    """Set by another thread to stop a batch or a search."""

    shared_ = True
    now: Flag


class GameResult(Scratch, slot=63):
    """A row for each finished game of a batch."""

    any_length_ = True
    digest: I64
    turns: I32
    steps: I32
    margin: I32  # This and the next are 0 unless LeadTracker is installed.
    lead_changes: I16
    pieces_lost: I16
    enemies_killed: I16
    winner: I8
    reason: I8


class MoveTiming(Scratch, slot=64):
    """The `cycle_counter` time that one move took: to choose it, and to run the systems after it."""

    any_length_ = True
    thinking: I64
    tick: I64
    side: I64
    action: I64
    digest: I64  # Of the move and the position that it leads to


class SystemTiming(Scratch, slot=65):
    """For each system, its total `cycle_counter` time and its runs. One more row times the counter itself."""

    any_length_ = True
    counts: I64
    runs: I64


class SearchLimits(Static, slot=55):
    """The node budget of each level of bot, and how the boss plays."""

    low: I64
    medium: I64
    strong: I64
    boss: I64  # 0 for random moves
    bad_move_every: I32
    min_blunder_loss: I32  # A deliberate blunder loses between these two scores.
    max_blunder_loss: I32
    headroom: I32  # The rows of ActionList that one more ply may need
    finishing_budget: I64  # From this budget up, a search tries every root move once, even if that takes more


class SearchInfo(Scratch, slot=56):
    """The progress and result of the current search."""

    nodes: I64
    budget: I64
    key: I64  # For its random numbers
    best_move: I64
    score: I64
    chance_baseline: I64  # The score around which the outcomes of a chance node are clamped
    age: I16  # A TTEntry of another age counts as empty.
    root_moves: I32  # The rows of ActionList that hold the root moves
    root_noise: I32  # The most noise that may be added to a root move's score
    sel_depth: I32
    has_history: Flag  # Whether History has been written since it was last cleared
    has_corrections: Flag  # The same for CorrectionHistory
    side: I8  # The root side
    stopped: Flag


class TTEntry(Scratch, slot=57):
    """An entry of the transposition table."""

    key: I32  # The high half of the position's key
    score: I32
    age: I16
    static_eval: I16  # Twice the evaluation, plus 1 if there is nothing to capture; or EVAL_NONE
    tt_move: I16  # The best action's `move_id`
    depth: I8
    bound: I8


class MoveScore(Scratch, slot=58):
    """For each row of `ActionList`, what move ordering knows of the action."""

    order: I64  # The higher, the sooner it is tried
    estimate: I64  # Its `move_order_score`


class SearchStack(Scratch, slot=59):
    """A row for each ply of the line that is being searched."""

    current_move: I64  # The `move_id` of the action that is being tried
    killer: I64  # The killer moves: the last two quiet actions that caused a beta cutoff at this ply
    older_killer: I64
    static_eval: I64  # The score before any move
    best_move: I64  # The action that has raised alpha, or 0
    pv_length: I32  # Of the best line from here
    null_move: Flag  # Whether the move being tried is the null move
    discounted: Flag  # Whether `discount_gains` is already handling this node


class PVTable(Scratch, slot=66):
    """The principal variation from each ply, in MAX_PLY rows each."""

    action: I64


class History(Scratch, slot=67):
    """The history heuristic: each quiet move's record of cutoffs, by side and `move_id`, then by pair of moves."""

    score: I16


class CorrectionHistory(Scratch, slot=68):
    """The static evaluation's recent error against the search: by pawn structure, and then by previous move."""

    error: I16
