"""Plays the games of a batch on a board, and describes their results."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.events import cause_names
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch_player import (
    PIECES_LOST,
    PYTHON_BOT,
    STEPS,
    TURNS,
    Counts,
    PythonBot,
    ResultColumn,
    WorldBatchPlayer,
)
from rogueboard.scenarios.board.bot_view import ask_for_action
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.text.bot_names import player_name
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.board.components import SIDES, GameState
from rogueboard.systems.spells.owners.listing import AllSettings, abilities_in_play, list_owners

_MAX_REPLAY_WORK = 100_000  # Units times steps, which takes a second or two


class BoardBatch(WorldBatchPlayer[BoardScenario]):
    """Plays games on a board. `enemies_killed` counts all that Black lost."""

    columns = TURNS, STEPS, PIECES_LOST, ResultColumn("enemies_killed", "enemies_killed", "Enemies killed")
    detail_columns = "timed_out", "ended_by", "spawns"

    def rerun(self, seed: int, index: int) -> Game:
        """Play one game of the batch again with its full history, and return it."""
        game, copy = self._start(seed, index), self._copy_for_bot(index)
        stand_ins = {side: bot for side, bot in self.bots.items() if self.scenario.seats.get(side) == HUMAN}
        game.tags = {side.title(): player_name(bot) for side, bot in stand_ins.items()}
        while side := game.to_move:
            if self.python_bot and self.bots[side] == PYTHON_BOT and not game.duel:
                game.step(ask_for_action(self.python_bot, copy, game.world))
            else:
                game.step(game.suggest(self.bots[side]))
        return game

    def report_replay(self, seed: int, index: int, steps: int) -> Replay | None:
        """Return a replay of one game for the report, or None if it would take too long to make."""
        if self.scenario.builder.units * steps > _MAX_REPLAY_WORK:
            return None
        return self.rerun(seed, index).replay(films=self.report_replay_is_whole)

    @property
    def report_replay_is_whole(self) -> bool:
        """Whether the report's replays leave out no duel."""
        # Recording duels is slow, so it is left to `replay --game`, unless that could not play the game again.
        return not self.scenario.builder.duels or self.python_bot is not None

    @property
    def duel_scenario(self) -> DuelScenario | None:
        """The scenario in which captures are fought, or None if the board has no duels."""
        return self.scenario.duel_setup.arena if self.scenario.builder.duels else None

    @property
    def board(self) -> BoardInfo:
        """The static description of the board."""
        return self.scenario.stage

    @property
    def causes(self) -> dict[int, str]:
        """The name of each cause code."""
        return cause_names(self.scenario.layout)

    @property
    def unit_kinds(self) -> Sequence[str]:
        """The name of each kind of unit, in the order of their codes."""
        return self.scenario.builder.kinds

    @property
    def tile_names(self) -> Mapping[int, str]:
        """The name of each tile by its index, or nothing if no enemy spawns."""
        return self.scenario.builder.geometry.names if self.enemy_count else {}

    @property
    def enemy_count(self) -> int:
        """The number of enemies that can spawn in a game."""
        return self.scenario.builder.enemies

    @property
    def heatmap_size(self) -> int:
        """The number of counters in the death heatmap: one for each tile, margins included."""
        return self.scenario.builder.geometry.size

    @property
    def unused_tables(self) -> list[tuple[str, str]]:
        """The group and name of each enemy type that never spawns."""
        return [("enemy", name) for name in self.scenario.unused_enemies]

    def heatmap_grid(self, deaths: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the death counts as an array indexed by rank and file, without the margins."""
        geometry = self.scenario.builder.geometry
        ranks, files = np.mgrid[: geometry.height, : geometry.width]
        return np.asarray(deaths[geometry.tile(files, ranks)])

    def ability_uses(self, counts: Counts) -> dict[str, int]:
        """Return how often each ability was used, by its key."""
        return dict(zip(self.scenario.builder.spells, map(int, counts.get("uses", ())), strict=False))

    def unused_abilities(self, counts: Counts) -> list[str]:
        """Return the abilities that an owner in play has, but that no game used."""
        if not self.scenario.builder.spells:
            return []
        settings = cast(AllSettings, self.scenario.settings)
        owned = abilities_in_play(settings, list_owners(settings))
        can_fire = {key for key in owned if settings.ability[key].trigger != "always"}
        return [key for key, uses in self.ability_uses(counts).items() if key in can_fire and not uses]

    def _start(self, seed: int, index: int) -> Game:
        """Return a new game, as a copy: a copy is not registered with esper, so any thread may play it."""
        return Game(self.scenario, seed, index).copy()

    def _choose(self, python_bot: PythonBot, copy: Game, world: World) -> int:
        """Return the code of the next action, from the Python bot if it is its turn, or else from the seated bot."""
        side = scheduler.deciding_side(world)
        if self.bots[SIDES[side]] != PYTHON_BOT or GameState(world).chance_node:
            return choose_action(world, Seat(world, side).bot)
        return ask_for_action(python_bot, copy, world).code
