"""Adds the bots to a plan, and says how much room a search needs."""

from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.driver import Offer
from rogueboard.ecs.world import SNAPSHOTS
from rogueboard.systems.ai import components as c
from rogueboard.systems.ai.bots import QUICK_BOTS
from rogueboard.systems.ai.levels import SEARCHERS
from rogueboard.systems.ai.settings import LOW_NODES, BotSettings
from rogueboard.systems.board.plan import LISTS, Plan, RuleSet

BOTS = QUICK_BOTS | SEARCHERS
SEARCH_SNAPSHOTS = SNAPSHOTS + c.MAX_PLY
MEMOS = 1 << 16

_USUAL_UNITS = 64  # On a more crowded board each position costs more, so the budgets shrink in proportion.
_FEWEST_NODES = 3
_ROWS_TO_SEARCH_WITH = 16_384


def install(plan: Plan, settings: BotSettings) -> None:
    share = min(1, _USUAL_UNITS / plan.units)
    budgets = {name: max(min(nodes, _FEWEST_NODES), int(nodes * share)) for name, nodes in settings.bots}
    level, *errors = plan.boss or ("random", 0, 0, 0)
    headroom, finishing = LISTS * plan.most_actions, int(LOW_NODES * share)
    plan.tables[c.Levels] = [(*budgets.values(), budgets.get(level, 0), *errors, headroom, finishing)]
    plan.sizes[c.Candidate] = c.SHORTLIST
    plan.rules += QUICK_BOTS.values()


def search_room(plan: Plan) -> dict[type[Workspace], int]:
    offers = (LISTS + 1) * plan.most_actions + _ROWS_TO_SEARCH_WITH
    lines = {c.Ply: c.MAX_PLY + 1, c.BestLine: c.MAX_PLY * (c.MAX_PLY + 1), c.Merit: 2 * c.TAGS + c.PAIRS}
    return {Offer: offers, c.Rating: offers, c.Search: 1, c.Halt: 1, c.Bias: 4 * c.BIASES, c.Memo: MEMOS, **lines}


AI = RuleSet(BotSettings, install)
