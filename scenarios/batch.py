"""Plays many games on threads, and hands them over in order. No result depends on which thread played it."""

import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.events import COUNT, Log, Tally
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.linker import Progress
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.sparring import Halted
from rogueboard.scenarios.playable import HUMAN, Playable
from rogueboard.scenarios.souls.careers import play_careers
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.systems.ai.components import Halt, Result
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.duel.components import Usage
from rogueboard.systems.spells.components import Uses

_CHUNK_SECONDS = 0.1  # Long enough to hide Python's share, short enough that a stop loses little
_LARGEST_CHUNK = 8192
_CHUNKS_AHEAD = 8  # For each worker. It bounds the memory that waits behind one slow game.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Chunk:
    """Consecutive games of one scenario."""

    first: int
    results: Rows
    tally: NDArray[np.int64]
    uses: NDArray[np.int64]  # Of each ability; or, in the arena, the uses and the damage of each move of each side
    ends: NDArray[np.int64] | None = None  # Of careers: for each run, how many came to each end


@dataclass(frozen=True)
class Lineup:
    """A scenario with a bot in every seat."""

    scenario: Playable
    bots: dict[str, str]
    doubts: list[str]

    @classmethod
    def fill(cls, scenario: Playable, bot: str | None = None) -> "Lineup":
        """Seat the bot wherever the scenario has a human."""
        scenario.prepare_batch()
        name, doubts = scenario.bot(bot or scenario.usual_bot, "white"), scenario.doubts()
        if bot and not scenario.has_human:
            doubts.append(f"no seat is a human's, so {name} takes none")
        bots = {side: name if player == HUMAN else player for side, player in scenario.seats.items()}
        return cls(scenario, bots, doubts)

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        self.scenario.compile(progress, *extra, bots=self.bots.values())

    def world(self, workspace: dict[type[Workspace], int]) -> World:
        return self.scenario.seated_world(self.bots, workspace)


def play_batch(
    lineups: Sequence[Lineup], seed: int, games: int, workers: int, stop: threading.Event
) -> Generator[list[Chunk], None, None]:
    """Yield the same games of each lineup together, from game 0 on, until all are played or `stop` is set."""
    idle = deque([lineup.world({Result: _LARGEST_CHUNK, Halt: 1}) for lineup in lineups] for _ in range(workers))
    worlds = [world for group in idle for world in group]
    size = 1

    def play(first: int, count: int) -> list[Chunk] | None:
        nonlocal size
        group, start = idle.pop(), time.perf_counter()
        try:
            chunks = [
                chunk for pair in zip(lineups, group, strict=True) if (chunk := _play_chunk(*pair, seed, first, count))
            ]
        finally:
            idle.append(group)
        fitting = int(count * _CHUNK_SECONDS / (time.perf_counter() - start))
        size = max(1, min(fitting, 16 * count, _LARGEST_CHUNK))
        return chunks if len(chunks) == len(group) else None

    pending: deque[Future[list[Chunk] | None]] = deque()
    dealt = 0
    pool = ThreadPoolExecutor(workers, "batch")
    try:
        while (pending or dealt < games) and not stop.is_set():
            while dealt < games and len(pending) < _CHUNKS_AHEAD * workers:
                # Chunks shrink near the end, so that the workers finish together.
                left = games - dealt
                count = min(size, left, max(1, size // 32, left // (2 * workers)))
                pending.append(pool.submit(play, dealt, count))
                dealt += count
            if wait([pending[0]], _POLL_SECONDS).done and (chunks := pending.popleft().result()):
                yield chunks
    finally:
        for world in worlds:
            Halt(world).now = True
        pool.shutdown(wait=False)  # A worker stops at its next move, which on a monstrous board is not worth a wait.
    # After a stop, keep the finished games up to the first gap: they are exactly a shorter batch.
    while pending and pending[0].done() and (chunks := pending.popleft().result()):
        yield chunks


def _play_chunk(lineup: Lineup, world: World, seed: int, first: int, count: int) -> Chunk | None:
    tally = world.columns[Tally]["count"]
    uses = next((world.columns[c].view(np.int64) for c in (Uses, Usage) if c in world.columns), np.zeros(0, np.int64))
    tally[:], uses[:], Log(world).mode = 0, 0, COUNT
    if isinstance(lineup.scenario, Course):
        try:
            results, ends = play_careers(lineup.scenario, lineup.bots, world, seed, range(first, first + count))
        except Halted:
            return None
        return Chunk(first, results, tally.copy(), uses.copy(), ends)
    if not play_games(world, seed, first, count):
        return None
    return Chunk(first, world.columns[Result][:count].copy(), tally.copy(), uses.copy())
