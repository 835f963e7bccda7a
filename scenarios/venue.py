"""Where a board's captures are fought for: the arena, the champions' hall, and the odds in each."""

import itertools
from functools import cached_property, partial
from typing import Any

import numpy as np

from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Layout
from rogueboard.scenarios.arena.odds import boss_odds, odds
from rogueboard.scenarios.arena.scenario import CORNERS, Arena
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.souls.scenario import Practice
from rogueboard.scenarios.sources import Source
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.contest.components import BossOdds, Duelist, Odds, Pledge
from rogueboard.systems.duel.poses import strike_poses
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS


class Venue:
    def __init__(self, plan: Plan, source: Source, resolved: dict[str, Any], interpreted: bool) -> None:
        self._plan, duel = plan, resolved["duel"]
        values = {key: resolved[key] for key in ("title", *sorted(DUEL_KEYS))}
        pawns = {"duel": duel | dict.fromkeys(CORNERS, "pawn"), "players": dict.fromkeys(CORNERS, duel["stand_in"])}
        self.arena = Arena(source.part(values | pawns), interpreted)
        self.hall: Practice | None = None
        if plan.champions:
            values |= {key: resolved[key] for key in sorted(SOULS_KEYS)} | {"players": {"white": duel["stand_in"]}}
            self.hall = Practice(source.part(values), interpreted)
            self.arena.layout.make_inner = partial(self.hall.seated_world, self.hall.seats, {})
        self._bots = [self.arena.plan.duelists[row] for row, _ in plan.tables[Duelist]]
        # Measuring takes compiled code, so these are filled in later.
        self._odds = np.zeros((len(plan.sides) * len(PIECES)) ** 2, Odds.dtype_)
        self._boss_odds = np.zeros(len(plan.champions) * len(plan.sides) * len(PIECES), BossOdds.dtype_)
        self._measured = False

    def furnish(self, layout: Layout) -> None:
        layout.tables |= {Odds: self._odds, BossOdds: self._boss_odds}
        layout.make_inner = partial(self.arena.seated_world, self.arena.seats, {})

    @cached_property
    def duelists(self) -> dict[str, str]:
        """Who fights each side's duels."""
        seats = zip(self._plan.sides, self._bots, self._plan.tables[Duelist], strict=True)
        return {side: HUMAN if row[1] else bot for side, bot, row in seats}

    @property
    def kernels(self) -> list[AnyKernel]:
        return [*self.arena.layout.kernels, *(self.hall.layout.kernels if self.hall else ()), play_games, strike_poses]

    def measure_odds(self) -> None:
        if self._measured:
            return
        pairs = itertools.product(enumerate(self._bots), repeat=2)
        even = np.zeros((len(PIECES),) * 2)  # No side fights itself.
        self._odds["wins"] = np.ravel(
            [even if a == b else odds(self.arena, ours, theirs) for (a, ours), (b, theirs) in pairs]
        )
        if self.hall:
            table = self._boss_odds["wins"].reshape(len(self._plan.champions), len(self._bots), len(PIECES))
            for boss in {boss for _, boss in self._plan.tables[Pledge]}:
                table[boss] = [boss_odds(self.hall, self._plan.champions[boss], bot) for bot in self._bots]
        self._measured = True
