"""One piece of a search for loops, which any worker can run, and its result."""

import random
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.systems.duel.bots.loops import Loop, LoopDef, LoopFrame
from rogueboard.systems.duel.components import BotSeat

LOOPER = "looper"  # The duelist that plays a loop
FRESH_GAMES = 200

Overrides = dict[str, Any]
Kind = Literal["bot", "boss", "run", "corner"]


@dataclass(frozen=True)
class Matchup:
    """A fighter, and the bot, boss, whole run or cornered foe against which its best loop is sought.

    `settings` are the overrides that choose who fights. The search picks among `setups`, which are further overrides. A
    loop that wins more than `limit` of its games is a flaw.
    """

    kind: Kind
    fighter: str
    opponent: str  # As a sentence names it
    settings: Overrides
    setups: list[Overrides]
    limit: float

    def overrides(self, loop: Loop, setup: int) -> Overrides:
        """Return the settings with which White plays the loop in that setup."""
        return self.settings | self.setups[setup] | {f"duelist.{LOOPER}.loop": str(loop), "players.white": LOOPER}


@dataclass(frozen=True)
class Task:
    """The search of one matchup in the `base` scenario. Its best loop is then measured in `games` games of `seed`."""

    base: DuelScenario
    matchup: Matchup
    seed: int
    games: int = FRESH_GAMES
    effort: float = 1
    check_stop: Callable[[], None] = lambda: None  # Raises Halted

    def scenario(self, overrides: Overrides) -> DuelScenario:
        """Return a new scenario with the overrides. No other shares its tables."""
        source = ScenarioSource(self.base.name, deepcopy(self.base.resolved))
        source.override(overrides)
        return type(self.base)(source)

    def rng(self) -> random.Random:
        """Return the generator of its search, which no other task shares."""
        return random.Random(f"{self.seed} {self.matchup.kind} {self.matchup.fighter} {self.matchup.opponent}")


class Result(NamedTuple):
    """The best loop among those `tried`, and its `wins` in games that the search had not seen. `game` is the first.

    A corner has one game, which is won if no escape was found.
    """

    loop: Loop
    setup: int
    tried: int
    games: int
    wins: int
    limit: float
    game: int = 0
    proved: bool = False

    @property
    def rate(self) -> float:
        """The share of the games that it won."""
        return self.wins / self.games

    @property
    def is_flaw(self) -> bool:
        """Whether it wins more often than a loop should."""
        return self.rate > self.limit


def set_loop(world: World, loop: Loop) -> None:
    """Replace the loop of White's bot. This writes to the scenario's tables, so nothing else may be using them."""
    row = world.columns[LoopDef][BotSeat(world, 0).bot_profile]
    row["period"] = loop.period
    world.columns[LoopFrame]["buttons"][row["first"] :][: loop.period] = loop.frames()
