"""A chess position with no history and no events, for the tools that count or search it as fast as they can."""

from collections.abc import Collection, Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from rogueboard.ecs import driver
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios.errors import IllegalAction, ScenarioError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import action_from
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.ai import deepening
from rogueboard.systems.ai.components import MAX_PLY, BestLine, Halt, Memo, Ply, Search
from rogueboard.systems.ai.install import MEMOS
from rogueboard.systems.ai.perft import count_lines
from rogueboard.systems.ai.scores import DECISIVE, WIN
from rogueboard.systems.board.components import SIDES, Match
from rogueboard.systems.board.plan import Plan

MAX_PERFT_DEPTH = 20
NO_BUDGET = 1 << 62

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
        self.scenario.compile(progress, *tools, bots=["strong"])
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
        """Raises IllegalAction."""
        code = self.moves().get(move)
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

    def deepen(self, budget: int = NO_BUDGET, among: Collection[str] = ()) -> Generator[Finding, None, None]:
        """Search one ply deeper each time, until halted, out of nodes or sure. There must be a legal move."""
        world, wanted = self.world, {code for move, code in self.moves().items() if move in among}
        deepening.open_search(world, 0, budget, 0)
        try:
            if wanted:
                world.columns[driver.Offer]["action"][: len(wanted)] = sorted(wanted)
                Search(world).choices, Search(world).best = len(wanted), min(wanted)
            for depth in range(1, deepening.MAX_DEPTH + 1):
                if not deepening.deepen(world, depth):
                    return
                yield self.finding(depth)
                if deepening.is_settled(world, depth):
                    return
        finally:
            deepening.close_search(world)

    def finding(self, depth: int) -> Finding:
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
