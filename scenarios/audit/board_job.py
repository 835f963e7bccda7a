"""Searches and plays each game of a board, as its plan says."""

from functools import cached_property
from typing import cast

import numpy as np

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import World
from rogueboard.scenarios.audit import plan as plans
from rogueboard.scenarios.audit.job import AuditJob
from rogueboard.scenarios.audit.plan import Plan
from rogueboard.scenarios.audit.stalls import StallFinder
from rogueboard.scenarios.batch.job import Chunk
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.solver import KERNELS, NOT_FOUND, WON, Solver
from rogueboard.systems.audit.components import UNREACHABLE
from rogueboard.systems.audit.reachability import Reachability

NOT_PLAYED = -1

GAME_ROW = np.dtype(
    [
        ("loss", np.int16),  # The moves in which it is lost by force, NOT_FOUND or UNDECIDED
        ("win", np.int16),  # The moves of its shortest win, or NOT_FOUND
        ("bot_ending", np.int8),  # Or NOT_PLAYED
        ("bot_moves", np.int16),
        ("first_faults", np.int8),  # Those of the enemies that are there from the start
        ("faults", np.int8),  # Those of all that arrived while the bot played
        ("is_hopeless", np.bool_),  # Whether every line ends without a win
        ("stalls", np.bool_),
        ("line_wins", np.bool_),
    ]
)


class BoardAuditJob(AuditJob):
    """A job whose items are a board's games. Its `options` are the fields of a `Plan`, and its rows are `GAME_ROW`."""

    @cached_property
    def places(self) -> Reachability:
        """What is wrong with the places where the enemies can arrive."""
        return Reachability(self._board.builder, self._board.resolved)

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        """Compile the scenario's rules, the solver and the bots."""
        self._board.compile(progress, *KERNELS, bots=self.bots.values())

    def world(self, workspace: dict[type[Scratch], int] | None = None) -> World:
        """Return the world of a new solver."""
        solver = Solver(self._board, faults=self.places.faults)
        self._workers[solver.world] = solver, StallFinder(self._board) if self._plan.seeks_stalls else None
        return solver.world

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """Audit `count` games from number `first`. Return None if the audit was stopped meanwhile."""
        rows = np.zeros(count, GAME_ROW)
        try:
            for game, row in enumerate(rows, first):
                self._audit_game(*self._workers[world], seed, game, row)
        except Halted:
            return None
        return Chunk(first, rows, {})

    def _audit_game(self, solver: Solver, stalls: StallFinder | None, seed: int, game: int, row: np.void) -> None:
        """Fill in one game's row."""
        plan, is_deep = self._plan, game < plans.DEEP_GAMES
        solver.begin(seed, game)
        is_known = bool(plan.known_start) and plans.start_name(solver) == plan.known_start
        row["loss"], row["win"], row["bot_ending"] = NOT_FOUND, NOT_FOUND, NOT_PLAYED
        row["first_faults"] = row["faults"] = solver.play_bot(0).faults if self.places.faults.any() else 0
        is_out_of_reach = row["faults"] & UNREACHABLE or self.places.is_always_unwinnable
        is_walled_in = is_out_of_reach and not self.places.has_other_ways
        if not is_walled_in and (plan.bot_games is None or game < plan.bot_games):
            played = solver.play_bot(plans.BOT_MOVES)
            row["bot_ending"], row["bot_moves"], row["faults"] = played.ending, played.moves, played.faults
        if row["bot_ending"] != WON and not (is_known and plan.is_known_safe):
            row["loss"] = solver.moves_to_loss(plan.loss_moves, plans.LOSS_BUDGET)
        if row["loss"] >= 0:
            return
        is_suspect = is_deep or row["bot_ending"] != NOT_PLAYED or plan.is_often_hopeless
        if plan.seeks_hopeless and is_suspect and row["bot_ending"] != WON and not is_walled_in:
            row["is_hopeless"] = plans.is_hopeless(solver, plans.HOPE_BUDGET if game else plans.LOSS_BUDGET)
        most = plan.deep_win_moves if is_deep else plan.win_moves
        if most and not is_walled_in and not (is_known and plan.is_known_slow and most == plan.win_moves):
            row["win"] = solver.shortest_win(most, plans.WIN_BUDGET)[0]
        row["line_wins"] = bool(plan.line) and solver.play_line(plan.line).ending == WON
        row["stalls"] = bool(stalls and stalls.from_start(seed, game))

    @cached_property
    def _plan(self) -> Plan:
        """The plan that the options hold."""
        return Plan(**self.options)

    @cached_property
    def _workers(self) -> dict[World, tuple[Solver, StallFinder | None]]:
        """What goes with each world that `world` has returned."""
        return {}

    @property
    def _board(self) -> BoardScenario:
        """The scenario."""
        return cast(BoardScenario, self.scenario)
