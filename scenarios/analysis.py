"""A chess position with no history and no events, for the tools that count or search it as fast as they can."""

from collections.abc import Collection, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from rogueboard.ecs import driver
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios.errors import IllegalAction, ScenarioError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import action_from
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.ai import deepening
from rogueboard.systems.ai.components import MAX_PLY, BestLine, Halt, Memo, Ply, Rating, Search
from rogueboard.systems.ai.install import MEMOS
from rogueboard.systems.ai.mate import LONGEST_MATE, find_mate
from rogueboard.systems.ai.perft import count_lines
from rogueboard.systems.ai.scores import DECISIVE, WIN, is_final
from rogueboard.systems.board.actions import PASS
from rogueboard.systems.board.components import SIDES, Match
from rogueboard.systems.board.plan import Plan

MAX_PERFT_DEPTH = 20
NO_BUDGET = 1 << 62
NULL_MOVE = "0000"

_ARMIES = 32


@dataclass(frozen=True)
class Finding:
    """What a search thinks after one depth. `mate` counts moves, and is negative if the side is being mated."""

    depth: int
    deepest: int
    centipawns: int
    mate: int | None
    line: list[str]


class _Roomy(Scenario):
    """It has room for two whole armies, so that one tailored search serves every position of a game."""

    def _make_plan(self) -> Plan:
        plan = super()._make_plan()
        plan.spare_rows(max(0, _ARMIES - plan.units))
        plan.expect_pieces(plan.units)
        return plan


class Analysis:
    """Raises ScenarioError, naming the field, if the FEN is no chess position. `halt` is safe from any thread."""

    def __init__(self, fen: str | None, memos: int = MEMOS, progress: Progress | None = None) -> None:
        settings = {"players.black": "human", "chess.draws": "unclaimed"} | ({} if fen is None else {"board.fen": fen})
        try:
            self.scenario = _Roomy.load("chess", settings)
        except ScenarioError as error:
            raise ScenarioError(f"FEN: {error.complaints[0].problem}") from None
        tools = deepening.open_search, deepening.deepen, deepening.close_search, deepening.forget, count_lines
        self.scenario.compile(progress, *tools, find_mate, bots=["strong"])
        self.world = self.scenario.world({Memo: memos}, searching=True)
        # The system hands memory over on first use, which must not be on the clock.
        self.world.columns[Memo]["age"] = 0
        self.forget()
        self.restart()

    def restart(self) -> None:
        """Go back to the FEN's position. What the search has learnt is kept."""
        driver.begin(self.world, 0, 0)
        driver.advance(self.world)

    def forget(self) -> None:
        deepening.forget(self.world)

    def halt(self, now: bool = True) -> None:
        Halt(self.world).now = now

    @property
    def halted(self) -> bool:
        return Halt(self.world).now

    @property
    def to_move(self) -> str:
        return SIDES[Match(self.world).side]

    @property
    def in_check(self) -> bool:
        return Match(self.world).check

    @property
    def nodes(self) -> int:
        return Search(self.world).nodes

    def moves(self) -> dict[str, int]:
        """The legal moves in coordinates, each with its code."""
        codes = self.world.columns[driver.Offer]["action"][: driver.list_actions(self.world, 0)].tolist()
        return {self._written(code): code for code in codes}

    def play(self, move: str) -> None:
        """Play a move, or the null move, which passes. Raises IllegalAction."""
        if move == NULL_MOVE and (self.in_check or not self.moves()):
            raise IllegalAction(f"{move}: a side cannot pass when it is in check or the game is over")
        code = PASS if move == NULL_MOVE else self.moves().get(move)
        if code is None:
            game = Game(self.scenario, 0)
            game.world.state[:] = self.world.state
            if (action := game.read_action(move)).resigns:
                raise IllegalAction(f"{move} is not a move")
            code = action.code
        self._make(code)

    def perft(self, depth: int) -> dict[str, int]:
        """For each legal move, the lines of `depth` plies that begin with it. Ctrl-C is heard at once."""
        if not 1 <= depth <= MAX_PERFT_DEPTH:
            raise ScenarioError(f"depth: expected a whole number from 1 to {MAX_PERFT_DEPTH}, not {depth}")
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self._divide, depth).result()
            except KeyboardInterrupt:
                self.halt()
                raise

    def deepen(
        self, budget: int = NO_BUDGET, among: Collection[str] = (), lines: int = 1, mate: int | None = None
    ) -> Generator[list[Finding], None, None]:
        """Yield the best `lines` first moves after each depth, until halted, out of nodes or sure.

        With `mate`, it ends once it has found a mate within so many moves, or has proved that there is none.
        There must be a legal move.
        """
        world, wanted = self.world, {code for move, code in self.moves().items() if move in among}
        deepening.open_search(world, 0, budget, 0)
        try:
            if wanted:
                world.columns[driver.Offer]["action"][: len(wanted)] = sorted(wanted)
                Search(world).choices, Search(world).best = len(wanted), min(wanted)
            depths = self._depths(min(lines, Search(world).choices))
            yield from depths if mate is None else self._until_mate(depths, min(mate, LONGEST_MATE))
        finally:
            deepening.close_search(world)

    def _depths(self, lines: int) -> Iterator[list[Finding]]:
        findings: list[Finding] = []
        for depth in range(1, deepening.MAX_DEPTH + 1):
            findings = self._best_lines(depth, lines, findings)
            yield findings
            if Search(self.world).stopped or all(is_final(each.centipawns, depth) for each in findings):
                return

    def _best_lines(self, depth: int, lines: int, earlier: list[Finding]) -> list[Finding]:
        """Search for the best move, then for the best of the others, and so on. If stopped, `earlier` fills in."""
        search, choices = Search(self.world), Search(self.world).choices
        first_moves = [self.world.columns[column][:choices] for column in (driver.Offer, Rating)]
        found: list[Finding] = []
        for rank in range(lines):
            if earlier:
                search.score = earlier[rank].centipawns
            search.choices, search.best = choices - rank, driver.Offer(self.world, 0).action
            Ply(self.world, 0).length = 0
            deepening.deepen(self.world, depth)
            if search.stopped:
                break
            found.append(self._finding(depth))
            for rows in first_moves:  # The best is in the first row, and goes to the last, out of the next search.
                rows[:] = np.roll(rows, -1)
        search.choices = choices
        for rows in first_moves:
            rows[:] = np.roll(rows, len(found))
        findings = sorted(found, key=lambda finding: -finding.centipawns)
        if not findings and (Ply(self.world, 0).length or not earlier):
            findings = [self._finding(max(1, depth - 1))]
        named = {finding.line[0] for finding in findings}
        return [*findings, *(finding for finding in earlier if finding.line[0] not in named)][:lines]

    def _until_mate(self, depths: Iterator[list[Finding]], most_moves: int) -> Iterator[list[Finding]]:
        """Take turns with the full-width search, which misses no mate but is slow to reach a long one."""
        search, moves, spent = Search(self.world), 1, 0
        findings: list[Finding] = []
        while True:
            if deeper := next(depths, None):
                yield (findings := deeper)
            mate = findings[0].mate
            if search.stopped or (mate is not None and mate <= most_moves):
                return
            # It gets as many nodes as that depth took, or all that are left once there is no deeper one.
            budget = search.budget
            if deeper:
                search.budget = min(budget, 2 * search.nodes - spent)
            while moves <= most_moves and not search.stopped:
                if find_mate(self.world, moves):
                    best = self._finding(max(findings[0].depth, 2 * moves - 1))
                    yield [best, *(each for each in findings if each.line[0] != best.line[0])][: len(findings)]
                    return
                if not search.stopped:
                    moves += 1
            search.budget, search.stopped, spent = budget, self.halted or search.nodes > budget, search.nodes
            if moves > most_moves or search.stopped:
                yield findings  # Again, so that the last report counts all the nodes
                return

    def _finding(self, depth: int) -> Finding:
        search, score = Search(self.world), Search(self.world).score
        line = self.world.columns[BestLine]["action"][: min(Ply(self.world, 0).length, MAX_PLY)].tolist()
        mate = (WIN - abs(score) + 1) // 2 * (1 if score > 0 else -1) if abs(score) >= DECISIVE else None
        return Finding(depth, max(depth, search.deepest), score, mate, list(map(self._written, line or [search.best])))

    def _divide(self, depth: int) -> dict[str, int]:
        start, counts = self.world.state.copy(), {}
        for move, code in self.moves().items():
            self._make(code)
            counts[move] = count_lines(self.world, depth - 1) if depth > 1 else 1
            self.world.state[:] = start
        return counts

    def _make(self, code: int) -> None:
        driver.decide(self.world, code)
        driver.advance(self.world)

    def _written(self, code: int) -> str:
        return str(action_from(code, self.scenario.plan))
