"""Deals the board of a node, drawing it again until it is proved fair to the army that will play it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

from rogueboard.ecs.events import MAX_CODES
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Node, RogueState
from rogueboard.scenarios.solver import KERNELS, WON, Solver
from rogueboard.systems.audit.components import AVOID_LOSS, FORCE_WIN, MAX_LINE
from rogueboard.systems.board.batch_stats import GameRecorder, LossCount

PROVER = "elo-1600"  # The bot whose playouts look for a win. It does not search, so it is quick.
BOSS_MOVES = 2  # A boss can force no loss within so many moves.

_PLAYOUTS = 12  # For each draw
_FULL_DRAWS = 4  # After these, each draw of a level has one enemy less.
_LAST_DRAWS = 12  # With only one enemy, or for a boss
_BOSS_BUDGET = 100_000  # In positions


class NoFairBoard(ScenarioError):
    """Every board that was drawn for a node failed its proof."""


@dataclass(frozen=True)
class Deal:
    """A board, the seed with which it is played, and a solver whose world stands at its start.

    `draws` counts the boards that were drawn, and `spared` the node's enemies that had to be left out.
    """

    board: BoardScenario
    seed: int
    solver: Solver
    draws: int
    spared: int


def deal(
    rng: Random, scenario: RogueScenario, state: RogueState, node: Node, white: str, progress: Progress | None = None
) -> Deal:
    """Return the node's board for the state's army, with `white` as its player. Raises NoFairBoard.

    A level is fair if a line of play wins it, which also proves that it has no forced loss at any depth.
    """
    problem = "no line of play was found that wins it"
    for draws, (build, spared) in enumerate(_candidates(rng, scenario, state, node, white), 1):
        try:
            board = build()
        except ScenarioError as error:  # A floor plan may have no room, or White's pieces may attack the boss's king.
            problem = str(error)
            continue
        bots = [PROVER] if white == HUMAN else [PROVER, white]
        board.compile(progress, *KERNELS, bots=bots)
        recorder = {GameRecorder: 1, LossCount: 2 * (len(board.builder.kinds) + 1) * MAX_CODES}  # For a batch
        solver, seed = Solver(board, "white", bots=bots, scratch=recorder), rng.randrange(1_000_000_000)
        solver.begin(seed, 0)
        if not solver.is_over and (_is_safe(solver) if node.is_boss else _can_be_won(solver)):
            return Deal(board, seed, solver, draws, spared)
    raise NoFairBoard(f"{scenario.name}: rogue.world.{node.world}: no fair board could be drawn; {problem}")


def _candidates(
    rng: Random, scenario: RogueScenario, state: RogueState, node: Node, white: str
) -> Iterator[tuple[Callable[[], BoardScenario], int]]:
    """Yield a function that builds each board to try, with the number of enemies that it leaves out."""
    army, relics = state.army, state.relics
    if node.is_boss:
        for draw in range(_LAST_DRAWS):
            yield partial(scenario.boss_board, node.world, army, relics, white, rng if draw else None), 0
        return
    most = len(node.enemies)
    for draw, count in enumerate([*[most] * _FULL_DRAWS, *range(most - 1, 0, -1), *[1] * _LAST_DRAWS]):
        is_last_resort = draw >= _FULL_DRAWS + most + _LAST_DRAWS // 2  # The one enemy left may be out of reach.
        goal = "survive" if is_last_resort else node.goal
        yield partial(scenario.level, rng, node.world, goal, node.enemies[:count], army, relics, white), most - count


def _can_be_won(solver: Solver) -> bool:
    """Return whether one of a few playouts wins the level, with the dice that the real game has."""
    # Attempt 0 is left out, since it is the very game that this bot would play in a batch.
    return any(solver.play_bot(MAX_LINE, PROVER, attempt).ending == WON for attempt in range(1, _PLAYOUTS + 1))


def _is_safe(solver: Solver) -> bool:
    """Return whether a search proves that the boss cannot force a quick loss, and is not mated at once."""
    is_gift = solver.ask(FORCE_WIN, 1, _BOSS_BUDGET).succeeds
    return not is_gift and bool(solver.ask(AVOID_LOSS, BOSS_MOVES, _BOSS_BUDGET).succeeds)
