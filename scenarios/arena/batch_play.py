"""Batches of duels, including those against a single Souls boss."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch_player import (
    FRAMES,
    PIECES_LOST,
    PYTHON_BOT,
    STEPS,
    BatchPlayer,
    Counts,
    PythonBot,
    WorldBatchPlayer,
    reseed_copy,
)
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.duel.components import FPS, HP, DuelState
from rogueboard.systems.duel.events import TIE
from rogueboard.systems.duel.referee import HEATMAP_STRIPS


class ArenaBatch(BatchPlayer[Any]):
    """The base of the batches of duels and of Souls careers, which count frames and each move's uses and damage."""

    scenario: DuelScenario
    turn_noun = step_noun = "frame"
    skill_levels = "novice", "average", "expert"
    timeline_stride = FPS

    @property
    def duel_scenario(self) -> DuelScenario:
        """The batch's own scenario."""
        return self.scenario

    @property
    def heatmap_size(self) -> int:
        """The number of strips across the arena in which deaths are counted."""
        return HEATMAP_STRIPS

    def ability_uses(self, counts: Counts) -> dict[str, int]:
        """Return how often both sides together used each move, leaving out the unused ones."""
        usage = self._move_usage(counts)
        return {move: sum(uses for uses, _ in sides) for move, sides in usage.items() if np.any(sides)}

    def damage(self, counts: Counts) -> dict[str, dict[str, float]]:
        """Return the damage dealt in points of health, by side and then by move."""
        dealt: dict[str, dict[str, float]] = {}
        for move, sides in self._move_usage(counts).items():
            for side, (_, damage) in zip(SIDES, sides, strict=False):
                by_move = dealt.setdefault(side, {})
                if damage:
                    by_move[move] = damage / HP
        return dealt

    def _move_usage(self, counts: Counts) -> dict[str, list[list[int]]]:
        """Return the uses and the damage, by move and then by side. Only burning does damage without a move."""
        if "usage" not in counts:
            return {}
        usage = counts["usage"].reshape(-1, 2, 2).tolist()
        return dict(zip(["burning", *self.scenario.builder.moves[1:]], usage, strict=True))


class DuelBatch(ArenaBatch, WorldBatchPlayer[DuelScenario]):
    """Plays duels. `pieces_lost` is 1 if White's fighter fell. A Python bot is asked for its buttons every frame."""

    columns = FRAMES, STEPS, PIECES_LOST

    def rerun(self, seed: int, index: int) -> Duel:
        """Fight one duel of the batch again, and return it."""
        duel, copy = self._start(seed, index), self._copy_for_bot(index)
        while self.python_bot and not duel.outcome:
            duel.tick(**_ask_for_buttons(self.python_bot, copy, duel.world))
        duel.finish()
        return duel

    def timed_out(self, world: World, results: Rows) -> NDArray[np.bool_]:
        """Return whether each duel ran out of time, including those that then ended as a tie."""
        timed_out = super().timed_out(world, results)
        if limit := DuelState(world).limit:  # A duel that is level when its time runs out ends as a tie.
            timed_out |= (results["reason"] == TIE) & (results["turns"] >= limit)
        return timed_out

    def _start(self, seed: int, index: int) -> Duel:
        """Return a new duel for game `index`. A Python bot's seat is marked as human."""
        duel = Duel(self.scenario, seed, index, self.bots).copy()  # A copy leaves esper alone.
        duel.seats = {side: HUMAN if bot == PYTHON_BOT else bot for side, bot in self.bots.items()}
        return duel

    def _choose(self, python_bot: PythonBot, copy: Duel, world: World) -> int:
        return choose_action(world, Seat(world).bot) | copy.read_buttons(**_ask_for_buttons(python_bot, copy, world))


def _ask_for_buttons(python_bot: PythonBot, copy: Duel, world: World) -> dict[str, Any]:
    """Return the buttons that the bot holds in the world's frame, for each of its sides. `copy` is overwritten."""
    held = {}
    for side in [side for side, player in copy.seats.items() if player == HUMAN]:
        copy.world.state[:] = world.state
        reseed_copy(copy)
        copy.restart_record()
        held[side] = python_bot(copy, side)
    return held
