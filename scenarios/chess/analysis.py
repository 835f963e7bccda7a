"""Counts and searches a bare chess position, which keeps no history and logs no events, for perft and UCI."""

from collections.abc import Collection, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from rogueboard.ecs import scheduler
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import decode_action
from rogueboard.scenarios.board.scenario import BoardScenario, rated_policy
from rogueboard.scenarios.errors import IllegalAction, ScenarioError
from rogueboard.scenarios.persist.pgn_variants import CHESS, CHESS960
from rogueboard.systems.ai import root_search
from rogueboard.systems.ai.components import MAX_PLY, MoveScore, PVTable, SearchInfo, SearchStack, StopFlag, TTEntry
from rogueboard.systems.ai.install import TT_ENTRIES
from rogueboard.systems.ai.mate_search import MAX_MATE_MOVES, find_mate
from rogueboard.systems.ai.perft import perft
from rogueboard.systems.ai.rated.bot import fill_policy
from rogueboard.systems.ai.ratings import DEFAULT_BOT, rated_name
from rogueboard.systems.ai.scores import VALUE_DECISIVE, VALUE_MATE, is_final_score
from rogueboard.systems.board.actions import PASS
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import SIDES, GameState
from rogueboard.systems.chess.settings import STANDARD_FEN

MAX_PERFT_DEPTH = 20
NO_NODE_LIMIT = 1 << 62
NULL_MOVE = "0000"

_MAX_PIECES = 32


@dataclass(frozen=True)
class PVLine:
    """A principal variation and its score at one depth.

    `mate` counts moves, and is negative if the side is being mated.
    """

    depth: int
    sel_depth: int
    centipawns: int
    mate: int | None
    line: list[str]


class _FullCapacityScenario(BoardScenario):
    """Chess with room for two whole armies, so that one specialized search serves every position of a game."""

    def _make_builder(self) -> BoardBuilder:
        """Return the usual builder, with rows reserved for at least `_MAX_PIECES` pieces. Raises SettingError."""
        builder = super()._make_builder()
        builder.spare_rows(max(0, _MAX_PIECES - builder.units))
        builder.expect_pieces(builder.units)
        return builder


class Analysis:
    """A chess position that can be played on, counted and searched.

    The constructor raises ScenarioError, naming the field, if the FEN is not a chess position.
    """

    def __init__(
        self, fen: str | None, tt_entries: int = TT_ENTRIES, progress: Progress | None = None, variant: str = CHESS
    ) -> None:
        """Load and compile the position, in chess or a variant's scenario. Raises ScenarioError for a bad FEN."""
        fen = STANDARD_FEN if fen is None and variant == CHESS960 else fen
        settings = {"players.black": "human", "chess.draws": "unclaimed"} | ({} if fen is None else {"board.fen": fen})
        try:
            self.scenario = _FullCapacityScenario.load(variant, settings)
        except ScenarioError as error:
            raise ScenarioError(f"FEN: {error.issues[0].problem}") from None
        kernels = (
            root_search.begin_search,
            root_search.aspiration_search,
            root_search.end_search,
            root_search.clear_tables,
            perft,
        )
        self.scenario.compile(progress, *kernels, find_mate, bots=["strong"])
        self.world = self.scenario.world({TTEntry: tt_entries}, bots=["strong"])
        # The system hands memory over on first use, which must not be on the clock.
        self.world.columns[TTEntry]["age"] = 0
        self._rated_world: World | None = None
        self.forget()
        self.restart()

    def restart(self) -> None:
        """Go back to the FEN's position. What the search has learnt is kept."""
        scheduler.reset_game(self.world, 0, 0)
        scheduler.advance(self.world)

    def forget(self) -> None:
        """Clear the transposition table and the search's histories."""
        root_search.clear_tables(self.world)

    def halt(self, now: bool = True) -> None:
        """Set the flag that stops a search or a count, or clear it if `now` is false. This is safe on any thread."""
        StopFlag(self.world).now = now

    @property
    def halted(self) -> bool:
        """Whether the stop flag is set."""
        return StopFlag(self.world).now

    @property
    def to_move(self) -> str:
        """The side to move."""
        return SIDES[GameState(self.world).side]

    @property
    def in_check(self) -> bool:
        """Whether the side to move is in check."""
        return GameState(self.world).check

    @property
    def nodes(self) -> int:
        """The number of nodes that the present search has visited."""
        return SearchInfo(self.world).nodes

    def moves(self) -> dict[str, int]:
        """Return the code of each legal move, by its UCI notation."""
        codes = self.world.columns[scheduler.ActionList]["action"][: scheduler.list_actions(self.world, 0)].tolist()
        return {self._to_uci(code): code for code in codes}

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

    def policy(self, rating: int) -> dict[str, float]:
        """Return the chance that the bot of that rating picks each legal move. There must be one."""
        world = self.rated_world()
        world.state[:] = self.world.state
        chances = rated_policy(world, rated_name(rating))
        return {self._to_uci(code): chance for code, chance in chances.items()}

    def rated_world(self) -> World:
        """Return the spare world on which the rated bots think. The first call may compile."""
        if self._rated_world is None:
            self.scenario.compile(None, fill_policy, bots=[DEFAULT_BOT])
            self._rated_world = self.scenario.world(bots=[DEFAULT_BOT])
        return self._rated_world

    def perft(self, depth: int) -> dict[str, int]:
        """Return the number of lines of `depth` plies that begin with each legal move. Ctrl-C stops it at once."""
        if not 1 <= depth <= MAX_PERFT_DEPTH:
            raise ScenarioError(f"depth: expected a whole number from 1 to {MAX_PERFT_DEPTH}, not {depth}")
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self._divide, depth).result()
            except KeyboardInterrupt:
                self.halt()
                raise

    def deepen(
        self, budget: int = NO_NODE_LIMIT, among: Collection[str] = (), lines: int = 1, mate: int | None = None
    ) -> Generator[list[PVLine], None, None]:
        """Search by iterative deepening, and yield the best `lines` principal variations after each depth.

        It ends when halted, after `budget` nodes, or when the scores are final. `among` restricts the root moves.

        With `mate`, it ends once it has found a mate within so many moves, or has proved that there is none.
        There must be a legal move.
        """
        world, wanted = self.world, {code for move, code in self.moves().items() if move in among}
        root_search.begin_search(world, 0, budget, 0)
        try:
            if wanted:
                world.columns[scheduler.ActionList]["action"][: len(wanted)] = sorted(wanted)
                SearchInfo(world).root_moves, SearchInfo(world).best_move = len(wanted), min(wanted)
            depths = self._depths(min(lines, SearchInfo(world).root_moves))
            yield from depths if mate is None else self._until_mate(depths, min(mate, MAX_MATE_MOVES))
        finally:
            root_search.end_search(world)

    def _depths(self, lines: int) -> Iterator[list[PVLine]]:
        """Yield the best lines at each depth, until the search is stopped or their scores are final."""
        pv_lines: list[PVLine] = []
        for depth in range(1, root_search.MAX_DEPTH + 1):
            pv_lines = self._best_lines(depth, lines, pv_lines)
            yield pv_lines
            if SearchInfo(self.world).stopped or all(is_final_score(each.centipawns, depth) for each in pv_lines):
                return

    def _best_lines(self, depth: int, lines: int, earlier: list[PVLine]) -> list[PVLine]:
        """Return the best lines at one depth (MultiPV), by searching again without each best move in turn.

        If the search is stopped, the `earlier` depth's lines fill in.
        """
        search, choices = SearchInfo(self.world), SearchInfo(self.world).root_moves
        first_moves = [self.world.columns[column][:choices] for column in (scheduler.ActionList, MoveScore)]
        found: list[PVLine] = []
        for rank in range(lines):
            if earlier:
                search.score = earlier[rank].centipawns
            search.root_moves, search.best_move = choices - rank, scheduler.ActionList(self.world, 0).action
            SearchStack(self.world, 0).pv_length = 0
            root_search.aspiration_search(self.world, depth)
            if search.stopped:
                break
            found.append(self._read_pv(depth))
            for rows in first_moves:  # The best is in the first row, and goes to the last, out of the next search.
                rows[:] = np.roll(rows, -1)
        search.root_moves = choices
        for rows in first_moves:
            rows[:] = np.roll(rows, len(found))
        pv_lines = sorted(found, key=lambda pv_line: -pv_line.centipawns)
        if not pv_lines and (SearchStack(self.world, 0).pv_length or not earlier):
            pv_lines = [self._read_pv(max(1, depth - 1))]
        named = {pv_line.line[0] for pv_line in pv_lines}
        return [*pv_lines, *(pv_line for pv_line in earlier if pv_line.line[0] not in named)][:lines]

    def _until_mate(self, depths: Iterator[list[PVLine]], max_moves: int) -> Iterator[list[PVLine]]:
        """Yield lines as `depths` does, until a mate within `max_moves` is found or disproved.

        The ordinary search takes turns with the full-width mate search, which misses no mate but is slow to reach a
        long one.
        """
        search, moves, spent = SearchInfo(self.world), 1, 0
        pv_lines: list[PVLine] = []
        while True:
            if deeper := next(depths, None):
                pv_lines = deeper
                yield pv_lines
            mate = pv_lines[0].mate
            if search.stopped or (mate is not None and mate <= max_moves):
                return
            # It gets as many nodes as that depth took, or all that are left once there is no deeper one.
            budget = search.budget
            if deeper:
                search.budget = min(budget, 2 * search.nodes - spent)
            while moves <= max_moves and not search.stopped:
                if find_mate(self.world, moves):
                    best = self._read_pv(max(pv_lines[0].depth, 2 * moves - 1))
                    yield [best, *(each for each in pv_lines if each.line[0] != best.line[0])][: len(pv_lines)]
                    return
                if not search.stopped:
                    moves += 1
            search.budget = budget
            search.stopped = self.halted or search.nodes > budget
            spent = search.nodes
            if moves > max_moves or search.stopped:
                yield pv_lines  # Again, so that the last report counts all the nodes
                return

    def _read_pv(self, depth: int) -> PVLine:
        """Return the principal variation and the score that the last search left in the world."""
        search, score = SearchInfo(self.world), SearchInfo(self.world).score
        line = self.world.columns[PVTable]["action"][: min(SearchStack(self.world, 0).pv_length, MAX_PLY)].tolist()
        mate = None
        if abs(score) >= VALUE_DECISIVE:
            moves_to_mate = (VALUE_MATE - abs(score) + 1) // 2
            mate = moves_to_mate if score > 0 else -moves_to_mate
        moves = [self._to_uci(code) for code in line or [search.best_move]]
        return PVLine(depth=depth, sel_depth=max(depth, search.sel_depth), centipawns=score, mate=mate, line=moves)

    def _divide(self, depth: int) -> dict[str, int]:
        """Return the perft count below each legal move."""
        start, counts = self.world.state.copy(), {}
        for move, code in self.moves().items():
            self._make(code)
            counts[move] = perft(self.world, depth - 1) if depth > 1 else 1
            self.world.state[:] = start
        return counts

    def _make(self, code: int) -> None:
        """Play the move with that code."""
        scheduler.apply_action(self.world, code)
        scheduler.advance(self.world)

    def _to_uci(self, code: int) -> str:
        """Return an encoded move in UCI notation."""
        return str(decode_action(code, self.scenario.builder))
