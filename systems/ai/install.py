"""Installs the bots, and gives the sizes of the columns that a search needs."""

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.scheduler import ActionList
from rogueboard.ecs.world import SNAPSHOTS
from rogueboard.systems.ai import components as c
from rogueboard.systems.ai.bots import SIMPLE_BOTS
from rogueboard.systems.ai.search_bots import SEARCH_BOTS
from rogueboard.systems.ai.settings import LOW_NODES, BotSettings
from rogueboard.systems.board.builder import NESTED_ACTION_LISTS, BoardBuilder, RuleSet

BOTS = SIMPLE_BOTS | SEARCH_BOTS
SEARCH_SNAPSHOTS = SNAPSHOTS + c.MAX_PLY
TT_ENTRIES = 1 << 16

_USUAL_UNITS = 64  # On a more crowded board each position costs more, so the budgets shrink in proportion.
_MIN_NODES = 3
_SEARCH_ACTION_ROWS = 16_384


def install(builder: BoardBuilder, settings: BotSettings) -> None:
    """Add the simple bots and the search's limits to a board."""
    share = min(1, _USUAL_UNITS / builder.units)
    levels = settings.bots.model_dump(include={"low", "medium", "strong"})
    budgets = {name: max(min(nodes, _MIN_NODES), int(nodes * share)) for name, nodes in levels.items()}
    level, *blunders = builder.boss or ("random", 0, 0, 0)
    headroom, finishing = NESTED_ACTION_LISTS * builder.max_actions, int(LOW_NODES * share)
    builder.tables[c.SearchLimits] = [(*budgets.values(), budgets.get(level, 0), *blunders, headroom, finishing)]
    builder.sizes[c.Candidate] = c.MAX_CANDIDATES
    builder.rules += SIMPLE_BOTS.values()


def search_scratch_sizes(builder: BoardBuilder) -> dict[type[Scratch], int]:
    """Return the rows of each Scratch column that a world needs in order to search."""
    action_rows = (NESTED_ACTION_LISTS + 1) * builder.max_actions + _SEARCH_ACTION_ROWS
    lines = {
        c.SearchStack: c.MAX_PLY + 1,
        c.PVTable: c.MAX_PLY * (c.MAX_PLY + 1),
        c.History: 2 * c.MOVE_IDS + c.CONTINUATION_HISTORY_SIZE,
    }
    return {
        ActionList: action_rows,
        c.MoveScore: action_rows,
        c.SearchInfo: 1,
        c.StopFlag: 1,
        c.CorrectionHistory: 4 * c.CORRECTION_HISTORY_SIZE,
        c.TTEntry: TT_ENTRIES,
        **lines,
    }


AI = RuleSet(BotSettings, install)
