"""Sets up the duels of a board: the scenarios in which captures are fought, and the odds of winning them."""

import itertools
from functools import cached_property, partial
from typing import Any

import numpy as np

from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Layout
from rogueboard.scenarios.arena.odds import boss_odds, odds
from rogueboard.scenarios.arena.scenario import DUEL_SIDES, DuelScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.souls.scenario import BossScenario
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.contest.components import BossOdds, ChampionAssignment, DuelOdds, DuelSeat
from rogueboard.systems.duel.render_state import extract_render_state
from rogueboard.systems.duel.settings import DUEL_KEYS
from rogueboard.systems.souls.settings import SOULS_KEYS


class DuelSetup:
    """The inner scenarios of a board with duels: `arena` for pieces, and `boss_scenario` for champions."""

    def __init__(
        self, builder: BoardBuilder, source: ScenarioSource, resolved: dict[str, Any], interpreted: bool
    ) -> None:
        self._builder = builder
        duel = resolved["duel"]
        values = {key: resolved[key] for key in ("title", *sorted(DUEL_KEYS))}
        pawns = {
            "duel": duel | dict.fromkeys(DUEL_SIDES, "pawn"),
            "players": dict.fromkeys(DUEL_SIDES, duel["stand_in"]),
        }
        self.arena = DuelScenario(source.part(values | pawns), interpreted)
        self.boss_scenario: BossScenario | None = None
        if builder.champions:
            values |= {key: resolved[key] for key in sorted(SOULS_KEYS)} | {"players": {"white": duel["stand_in"]}}
            self.boss_scenario = BossScenario(source.part(values), interpreted)
            self.arena.layout.make_inner = partial(self.boss_scenario.seated_world, self.boss_scenario.seats, {})
        self._bots = [self.arena.builder.duelists[row] for row, _ in builder.tables[DuelSeat]]
        # Measuring takes compiled code, so these are filled in later.
        self._odds = np.zeros((len(builder.sides) * len(builder.fighters)) ** 2, DuelOdds.dtype_)
        self._boss_odds = np.zeros(len(builder.champions) * len(builder.sides) * len(builder.fighters), BossOdds.dtype_)
        self._measured = False

    def attach_to(self, layout: Layout) -> None:
        """Give the board's layout the tables of odds, and a way to make its inner duel world."""
        layout.tables |= {DuelOdds: self._odds, BossOdds: self._boss_odds}
        layout.make_inner = partial(self.arena.seated_world, self.arena.seats, {})

    @cached_property
    def duelists(self) -> dict[str, str]:
        """The player who fights each side's duels: "human" or a bot's name."""
        seats = zip(self._builder.sides, self._bots, self._builder.tables[DuelSeat], strict=True)
        return {side: HUMAN if row[1] else bot for side, bot, row in seats}

    @property
    def kernels(self) -> list[AnyKernel]:
        """The kernels that must be compiled to fight and draw the duels."""
        return [
            *self.arena.layout.kernels,
            *(self.boss_scenario.layout.kernels if self.boss_scenario else ()),
            play_games,
            extract_render_state,
        ]

    def measure_odds(self) -> None:
        """Fill in the tables of win rates by simulating each pairing, unless that has been done."""
        if self._measured:
            return
        pairs = itertools.product(enumerate(self._bots), repeat=2)
        kits = len(self._builder.fighters)
        even = np.zeros((kits, kits))  # No side fights itself.
        self._odds["wins"] = np.ravel(
            [even if a == b else odds(self.arena, ours, theirs) for (a, ours), (b, theirs) in pairs]
        )
        if self.boss_scenario:
            table = self._boss_odds["wins"].reshape(len(self._builder.champions), len(self._bots), kits)
            for boss in {boss for _, boss in self._builder.tables[ChampionAssignment]}:
                table[boss] = [boss_odds(self.boss_scenario, self._builder.champions[boss], bot) for bot in self._bots]
        self._measured = True
