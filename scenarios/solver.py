"""`Solver`: a world on which the compiled solver and its playouts are asked about one board scenario."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.scheduler import ActionList, SchedulerState
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat, StopFlag
from rogueboard.systems.ai.selfplay import begin_game, step_game_kernel
from rogueboard.systems.audit import components as c
from rogueboard.systems.audit.playouts import BY_BOT, BY_SCRIPT, play_on
from rogueboard.systems.audit.solver import has_lost, has_won, solve
from rogueboard.systems.board.components import SIDES, GameState
from rogueboard.systems.board.events import TIMEOUT
from rogueboard.systems.goals.components import TOO_SLOW

KERNELS = solve, play_on, begin_game, step_game_kernel
PLAIN_BOT = "greedy"
NOT_FOUND, UNDECIDED = -1, -2  # In place of a number of moves
WON, LOST, TOO_LATE, DRAWN, UNFINISHED = range(5)  # How a playout ends. TOO_LATE is a loss by `goal.within`.

State = NDArray[np.int64]

_USUAL_WORDS = 256  # A position costs about as much as its state is large, so budgets shrink on larger ones.
_MAX_STACKED_ACTIONS = 1 << 20
_MAX_ANSWERS = 50_000


class Answer(NamedTuple):
    """Whether the player meets an aim, or None if the budget ran out. `move` is the action that settles it, or 0."""

    succeeds: bool | None
    move: int
    nodes: int
    rolled: bool


class Played(NamedTuple):
    """A playout: how it ended, the player's moves, all its decisions, the player's own, and its enemies' faults."""

    ending: int
    moves: int
    actions: list[int]
    line: list[int]
    faults: int


class Solver:
    """Searches and plays on from the position in its `world`, for one side. A question leaves the position unchanged.

    By default that side is the first that a person plays. `bots` are any others that `play_bot` will be asked for.
    """

    def __init__(
        self,
        scenario: BoardScenario,
        side: str | None = None,
        *,
        bots: Iterable[str] = (),
        faults: NDArray[np.int8] | None = None,
        is_stopped: Callable[[], bool] = lambda: False,
        scratch: Mapping[type[Scratch], int] = {},
    ) -> None:
        """Make the world. `faults` is `Reachability.faults`, if playouts are to note them.

        `scratch` has the rows of any more columns that the caller wants in it.
        """
        self.scenario, self._is_stopped, builder = scenario, is_stopped, scenario.builder
        self.side = side or audited_side(scenario)
        seats = audit_seats(scenario, self.side)
        words = max(end for *_, end in scenario.layout.places())
        workspace: dict[type[Scratch], int] = dict.fromkeys((c.SolverInfo, c.Playout, StopFlag), 1)
        workspace |= dict.fromkeys((c.PlayedAction, c.ScriptedAction), c.MAX_LINE)
        workspace |= {
            Seat: len(SIDES),
            c.SolverState: c.MAX_PLY * words,
            c.SolverAction: min(c.MAX_PLY * builder.max_actions, _MAX_STACKED_ACTIONS),
            c.SolvedPosition: c.TABLE_ENTRIES,
        }
        if faults is not None and faults.any():
            workspace[c.EnemyPlace] = faults.size
        self.world = scenario.world({**workspace, **scratch}, [*seats.values(), *bots])
        if faults is not None and faults.any():
            self.world.columns[c.EnemyPlace]["faults"] = faults.ravel()
        for name, bot in seats.items():
            Seat(self.world, SIDES.index(name)).bot = bot_slot(bot)
        self.player = c.SolverInfo(self.world).player = SIDES.index(self.side)
        self.cost = max(1.0, words / _USUAL_WORDS)
        # Abilities, cheats and mods may roll in a trial that they take back, which leaves no trace in the state.
        self._sees_every_roll = not (builder.spells or builder.boss or scenario.mods)
        self._answers: dict[tuple[int, int, int, int], Answer] = {}

    def begin(self, seed: int, game: int) -> None:
        """Set up that game of the seed."""
        begin_game(self.world, seed, game)

    def step(self, action: int) -> None:
        """Play one decision."""
        step_game_kernel(self.world, action)

    def actions(self) -> list[int]:
        """Return the legal actions."""
        count = scheduler.list_actions(self.world, 0)
        return list(self.world.columns[ActionList]["action"][:count].tolist())

    def position_key(self) -> bytes:
        """Return the state without its dice."""
        dice = self.world.columns[RngState]
        kept, dice[:] = dice.copy(), 0
        key, dice[:] = self.world.state.tobytes(), kept
        return key

    @property
    def is_over(self) -> bool:
        """Whether the game has ended for the player."""
        return SchedulerState(self.world).over or has_lost(self.world, self.player)

    # Searches

    def ask(self, aim: int, moves: int, budget: int, *, distrusts_dice: bool = False) -> Answer:
        """Return whether the player meets the aim with so many moves. `budget` is in positions of the usual size."""
        question = hash(self.position_key()), aim, moves, budget
        if question in self._answers:
            return self._answers[question]
        info = c.SolverInfo(self.world)
        info.aim, info.budget, info.distrusts_dice = aim, int(budget / self.cost), distrusts_dice
        info.nodes, info.best_move, info.rolled, info.gave_up = 0, 0, False, False
        info.salt += 1
        before = self.world.state.copy()
        succeeds = solve(self.world, moves, 0, 0)
        self.world.state[:] = before
        self._check_stop()
        answer = Answer(None if info.gave_up else succeeds, info.best_move, info.nodes, info.rolled)
        if self._sees_every_roll and not answer.rolled and len(self._answers) < _MAX_ANSWERS:
            self._answers[question] = answer
        return answer

    def moves_to_loss(self, most: int, budget: int) -> int:
        """Return the fewest moves within which every line loses, or NOT_FOUND or UNDECIDED if `most` are not enough."""
        if survives := self.ask(c.AVOID_LOSS, most, budget).succeeds:
            return NOT_FOUND
        for moves in range(most):
            if (succeeds := self.ask(c.AVOID_LOSS, moves, budget).succeeds) is None:
                break
            if not succeeds:
                return moves
        return UNDECIDED if survives is None else most

    def shortest_win(self, most: int, budget: int, *, distrusts_dice: bool = False) -> tuple[int, int]:
        """Return the fewest moves that force a win, and the first action. Without one, the number is NOT_FOUND."""
        for moves in range(most + 1):
            answer = self.ask(c.FORCE_WIN, moves, budget, distrusts_dice=distrusts_dice)
            if answer.succeeds is not False:
                return (moves, answer.move) if answer.succeeds else (NOT_FOUND, 0)
        return NOT_FOUND, 0

    # Lines

    def longest_defence(self, most: int, budget: int) -> list[int]:
        """Return the decisions of a lost game in which the player holds out for as long as possible."""

        def choose() -> int:
            moves = self.moves_to_loss(most, budget)
            if scheduler.deciding_side(self.world) != self.player:
                return self.ask(c.AVOID_LOSS, moves, budget).move
            return self.ask(c.AVOID_LOSS, moves - 1, budget).move if moves > 0 else 0

        return self._record(choose).actions

    def quickest_win(self, most: int, budget: int) -> Played:
        """Return a game in which the player forces a win within `most` moves."""

        def choose() -> int:
            return self.shortest_win(most, budget)[1] if scheduler.deciding_side(self.world) == self.player else 0

        return self._record(choose)

    def play_bot(self, most_moves: int, bot: str = PLAIN_BOT, attempt: int = 0) -> Played:
        """Return how the game goes on with the bot in the player's seat. Each attempt has other whims."""
        return self.play(BY_BOT, bot_slot(bot) | attempt << 32, most_moves)

    def play_line(self, line: Sequence[int]) -> Played:
        """Return how the game goes on if the player makes those moves, whatever happens, until one is illegal."""
        self.world.columns[c.ScriptedAction]["action"][: len(line)] = line
        return self.play(BY_SCRIPT, len(line), len(line) + 1)

    def play(self, style: int, choice: int, most_moves: int) -> Played:
        """Return the playout that `play_on` makes of those arguments."""
        before = self.world.state.copy()
        play_on(self.world, style, choice, most_moves)
        playout, ending = c.Playout(self.world), self._ending()
        self.world.state[:] = before
        self._check_stop()
        rows = self.world.columns[c.PlayedAction][: playout.decisions]
        line = rows["action"][rows["is_players"]]
        return Played(ending, playout.moves, rows["action"].tolist(), line.tolist(), playout.faults)

    def _record(self, choose: Callable[[], int]) -> Played:
        """Return the game that `choose` plays. The bots decide duels, and wherever it returns 0."""
        world, before, actions, line = self.world, self.world.state.copy(), list[int](), list[int]()
        while not self.is_over and len(actions) < c.MAX_PLY:
            side, is_duel = scheduler.deciding_side(world), GameState(world).chance_node
            actions.append((0 if is_duel else choose()) or choose_action(world, Seat(world, side).bot))
            line += actions[-1:] if side == self.player and not is_duel else []
            self.step(actions[-1])
        ending, world.state[:] = self._ending(), before
        return Played(ending, len(line), actions, line, 0)

    def _ending(self) -> int:
        """Return how the game stands for the player. One that has run out of `max_turns` is unfinished."""
        world, reason = self.world, GameState(self.world).reason
        if has_won(world, self.player):
            return WON
        if has_lost(world, self.player):
            return TOO_LATE if reason == TOO_SLOW else LOST
        return DRAWN if SchedulerState(world).over and reason != TIMEOUT else UNFINISHED

    def _check_stop(self) -> None:
        """Raise Halted if the work has been stopped, since the last answer may then be wrong."""
        if StopFlag(self.world).now or self._is_stopped():
            raise Halted


def audited_side(scenario: BoardScenario) -> str:
    """Return the first side that a person plays, or else White."""
    return next((side for side, player in scenario.seats.items() if player == HUMAN), SIDES[0])


def audit_seats(scenario: BoardScenario, side: str) -> dict[str, str]:
    """Return who plays each side in a playout: the plain bot for that side and for people, or the scenario's own."""
    return {name: PLAIN_BOT if name == side or player == HUMAN else player for name, player in scenario.seats.items()}
