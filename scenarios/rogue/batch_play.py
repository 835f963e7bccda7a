"""Batches of whole runs."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.events import LOG_COUNT, EventLog
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.batch_player import PIECES_LOST, STEPS, BatchPlayer, Counts, Halted, ResultColumn, RouteTotals
from rogueboard.scenarios.board.scenario import bot_slot
from rogueboard.scenarios.rogue.army import worth_of
from rogueboard.scenarios.rogue.dealing import Deal
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Battle
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.audit.components import MAX_LINE
from rogueboard.systems.audit.playouts import BY_BOT, play_on
from rogueboard.systems.board.batch_stats import NO_KILLER, GameRecorder
from rogueboard.systems.board.components import NO_WINNER, SIDES, GameState

MAX_KINDS = 127  # A row holds its killer in one byte.

_RESULT = np.dtype([*((name, GameResult.dtype_[name]) for name in GameResult.dtype_.names or ()), ("ended_by", "i1")])
_STEP_COUNTERS = "reached", "wins", "deaths", "moves", "pieces_lost", "army", "rating"
_BOARDS_PASSED = ResultColumn("boards_passed", "enemies_killed", "Boards passed")
_RELICS_HELD = ResultColumn("relics_held", "lead_changes", "Relics held")


def play_board(run: RogueRun, key: str, dealt: Deal) -> Battle:
    """Enter a way whose board has been dealt, have the run's bot play it without a `Game`, and return how it went."""
    world = dealt.solver.world
    run.enter(key, None)
    EventLog(world).mode, GameRecorder(world).king_killer = LOG_COUNT, NO_KILLER
    while not SchedulerState(world).over:
        play_on(world, BY_BOT, bot_slot(run.player), MAX_LINE)
    return run.settle(dealt.board, world)


def play_headless(run: RogueRun, on_deal: Callable[[RogueRun, str, Deal], None] = lambda *_: None) -> None:
    """Play a bot's run to its end, as `run.play` would but faster. `on_deal` sees each board before it is played."""
    while not run.outcome:
        action = run.suggest()
        if run.state.offers:
            run.take(action)
        else:
            dealt = run.deal(action)
            on_deal(run, action, dealt)
            play_board(run, action, dealt)


class RogueBatch(BatchPlayer[RogueScenario]):
    """Plays runs. White wins one whose last board it wins, and `turns` counts its moves on all the boards."""

    columns = ResultColumn("turns", "turns", "Moves"), STEPS, PIECES_LOST, _BOARDS_PASSED, _RELICS_HELD
    detail_columns = "timed_out", "ended_by"
    game_noun, turn_noun, step_noun = "run", "move", "step"
    default_games = 100
    has_history = False
    python_bot_refusal = "a function can play a single board, but not a batch of runs; play a run with rogueboard.load"

    def play(self, world: World, seed: int, games: range) -> tuple[Rows, Counts]:
        """Play the runs. Return a `GameResult` for each, and the totals of each step. Raises Halted."""
        # Each board has a world of its own. This one only holds the flag that stops the batch.
        results, totals = np.zeros(len(games), _RESULT), self._zero_totals()
        for row, index in zip(results, games, strict=True):
            self._play_run(RogueRun(self.scenario, seed, index, self.bots["white"]), row, totals, world)
        return results, {"route": totals}

    def _play_run(self, run: RogueRun, row: np.void, totals: NDArray[np.int64], stop: World) -> None:
        """Play one run, fill in its row, and add it to the totals. Raises Halted."""
        deals: list[Deal] = []

        def note(run: RogueRun, key: str, dealt: Deal) -> None:
            if StopFlag(stop).now:
                raise Halted
            node = run.state.node_at(key)
            totals[node.step, -2:] += worth_of(self.scenario, run.state.army), node.rating or 0
            deals.append(dealt)

        play_headless(run, note)
        battles, last = run.state.battles, deals[-1].solver.world
        for step, battle in enumerate(battles):
            totals[step, :-2] += 1, battle.result == "won", battle.result == "lost", battle.moves, len(battle.lost)
        assert run.outcome
        row["winner"] = SIDES.index(run.outcome.winner) if run.outcome.winner else NO_WINNER
        row["reason"], row["turns"] = GameState(last).reason, sum(battle.moves for battle in battles)
        row["steps"] = sum(SchedulerState(dealt.solver.world).decisions for dealt in deals)
        row["pieces_lost"] = sum(len(battle.lost) for battle in battles)
        row[_BOARDS_PASSED.field] = sum(battle.result != "lost" for battle in battles)
        row[_RELICS_HELD.field] = len(run.state.relics)
        row["digest"] = int.from_bytes(bytes.fromhex(run.digest()), signed=True)
        row["ended_by"] = self._killer(run, deals[-1])

    def _killer(self, run: RogueRun, last: Deal) -> int:
        """Return the index in `unit_kinds` of the boss or the enemy that ended the run, or NO_KILLER."""
        battle, kind = run.state.battles[-1], GameRecorder(last.solver.world).king_killer
        if battle.result != "lost":
            return NO_KILLER
        if run.state.node_at(battle.node).is_boss:
            name = battle.title
        else:
            name = "" if kind == NO_KILLER else last.board.builder.kinds[kind]
        return self.unit_kinds.index(name) if name in self.unit_kinds else NO_KILLER

    def rerun(self, seed: int, index: int) -> RogueRun:
        """Play one run of the batch again, and return it."""
        run = RogueRun(self.scenario, seed, index, self.bots["white"])
        run.play()
        return run

    def turns_played(self, game: RogueRun) -> int:
        """Return the moves of a run from `rerun`."""
        return sum(battle.moves for battle in game.state.battles)

    @property
    def unit_kinds(self) -> Sequence[str]:
        """The names of all that can end a run: the bosses' titles, and the enemy types."""
        bosses = [title for _, title, is_boss in self._steps if is_boss]
        return [*bosses, *self.scenario.enemies][:MAX_KINDS]

    @property
    def _steps(self) -> list[tuple[str, str, bool]]:
        """The world and the title of each step, and whether it is a boss."""
        table, steps = self.scenario.table, []
        for key in table.worlds:
            world = table.world[key]
            steps += [(key, f"{world.title} {number + 1}", False) for number in range(len(world.ratings))]
            steps += [(key, self.scenario.boss_settings[key].title, True)] if world.boss else []
        return steps

    def route_totals(self, counts: Counts) -> list[RouteTotals]:
        """Return the totals of each step, in the order of play."""
        rows = counts.get("route", self._zero_totals()).tolist()
        return [RouteTotals(*step, *row) for step, row in zip(self._steps, rows, strict=True)]

    def _zero_totals(self) -> NDArray[np.int64]:
        """Return a zeroed array with a row of counters for each step."""
        return np.zeros((len(self._steps), len(_STEP_COUNTERS)), np.int64)
