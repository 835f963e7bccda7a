"""The scratch columns of the solver and of its playouts."""

from rogueboard.ecs.columns import I8, I32, I64, Flag, Scratch

MAX_PLY = 96
MAX_LINE = 4096  # The decisions of one playout
TABLE_ENTRIES = 1 << 16

# What the solver tries to do: not lose; win, or still be playing at the horizon; win before the horizon
AVOID_LOSS, KEEP_HOPE, FORCE_WIN = range(3)
UNREACHABLE, STUCK = 1, 2  # The bits of `EnemyPlace.faults`


class SolverInfo(Scratch, slot=550):
    """The question that the solver has been asked, and its progress."""

    nodes: I64
    budget: I64
    salt: I64  # Mixed into every key, so that the table need not be cleared between two questions
    best_move: I64  # The root action that settled the question, or 0 if it took all of them
    player: I8
    aim: I8
    distrusts_dice: Flag  # Whether an action fails if it makes the rules roll
    rolled: Flag  # Whether any action has made them roll
    gave_up: Flag


class SolverState(Scratch, slot=551):
    """The state at each ply, as words."""

    value: I64


class SolverAction(Scratch, slot=552):
    """A stack of the actions at each ply."""

    action: I64


class SolvedPosition(Scratch, slot=553):
    """An entry of the solver's transposition table."""

    key: I64
    succeeds: Flag


class PlayedAction(Scratch, slot=554):
    """A decision of the latest playout."""

    action: I64
    is_players: Flag


class Playout(Scratch, slot=555):
    """What happened in the latest playout."""

    decisions: I32  # Its rows of PlayedAction
    moves: I32  # The player's own
    faults: I8  # Those of all the enemies that arrived


class ScriptedAction(Scratch, slot=556):
    """A move of a fixed line."""

    action: I64


class EnemyPlace(Scratch, slot=557):
    """For each kind of enemy and then each tile, what is wrong with its arriving there."""

    faults: I8
