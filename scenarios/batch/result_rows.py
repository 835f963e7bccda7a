"""The rows that a batch keeps of its games, read from the world that played them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.events import MAX_CODES
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.batch_player import BatchPlayer
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.board.batch_stats import (
    NO_KILLER,
    GameRecord,
    GameRecorder,
    LossCount,
    SpawnRecord,
    start_record,
)
from rogueboard.systems.chess.events import KING_TAKEN
from rogueboard.systems.enemies.events import CLEARED, KING_STRUCK, WIPED_OUT
from rogueboard.systems.goals.components import SLAIN, UNPROTECTED

MAX_SPAWNS = 256  # The most that a game's row lists

# For each ending that a death brings about, the field of GameRecord that names the killer
_KILLERS = {KING_STRUCK: "king_killer", KING_TAKEN: "king_killer", WIPED_OUT: "white_killer", CLEARED: "others_killer"}
_KILLERS |= {UNPROTECTED: "white_killer", SLAIN: "others_killer"}


@dataclass(frozen=True)
class TableLabels:
    """What it takes to turn a batch's rows into a table. It holds no scenario, so a summary can be pickled."""

    kind: type[BatchPlayer[Any]]
    seed: int
    keeps_history: bool
    causes: Mapping[int, str]
    unit_kinds: Sequence[str]
    tile_names: Mapping[int, str]


class ResultRows:
    """Lays out and fills a batch's rows.

    A row has the fields of `GameResult`, and also `timed_out`, `ended_by`, `fingerprint` and `spawns`.
    """

    def __init__(self, player: BatchPlayer[Any]) -> None:
        self._player = player
        self.spawns = min(player.enemy_count, MAX_SPAWNS)

    @cached_property
    def dtype(self) -> np.dtype[np.void]:
        """The dtype of a result row: `GameResult`'s fields, how the game ended, its fingerprint and its spawns."""
        fields: list[Any] = [(name, GameResult.dtype_[name]) for name in GameResult.dtype_.names or ()]
        fields += [("timed_out", np.bool_), ("ended_by", np.int8), ("fingerprint", np.int64)]
        return np.dtype([*fields, ("spawns", SpawnRecord.dtype_, (self.spawns,))])

    def workspace(self, games: int) -> dict[type[Scratch], int]:
        """Return the columns that a world needs to record a chunk of so many games."""
        if not self._player.records_games:
            return {}
        return {
            GameRecorder: 1,
            GameRecord: games,
            SpawnRecord: games * self.spawns,
            LossCount: 2 * (len(self._player.unit_kinds) + 1) * MAX_CODES,
        }

    def start(self, world: World, games: int) -> None:
        """Make the world ready to record a chunk of so many games."""
        if self._player.records_games:
            recorder = GameRecorder(world)
            recorder.spawns_each = self.spawns
            recorder.position_words = max(end for column, _, _, end in world.layout.places() if column.rewinds_)
            world.columns[SpawnRecord][: games * self.spawns].view(np.uint8)[:] = 0
            start_record(world, 0)

    def read(self, world: World, results: Rows) -> Rows:
        """Return the rows of the games that have these results."""
        rows, reasons = np.zeros(len(results), self.dtype), results["reason"]
        rows["timed_out"], rows["ended_by"] = self._player.timed_out(world, results), NO_KILLER
        for name in results.dtype.names or ():  # A kind of game that knows `ended_by` adds it to its results.
            rows[name] = results[name]
        if not self._player.records_games:
            return rows
        records = world.columns[GameRecord][: len(rows)]
        rows["fingerprint"] = records["fingerprint"]
        for reason, killer in _KILLERS.items():
            np.copyto(rows["ended_by"], records[killer], where=reasons == reason)
        rows["spawns"] = world.columns[SpawnRecord][: len(rows) * self.spawns].reshape(len(rows), self.spawns)
        return rows
