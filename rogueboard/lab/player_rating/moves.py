"""Scores a player's moves, and works out what the rated bots would have scored in the same positions.

A good move scores more the less obvious it is to a weak player, and a bad one less. The likelihood of the moves would
not do as a score: people make more odd moves than the bots of their rating, though no more bad ones.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import rated_policy
from rogueboard.systems.ai.components import MoveScore, SearchInfo
from rogueboard.systems.ai.rated.bot import fill_policy
from rogueboard.systems.ai.ratings import DEFAULT_BOT, MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.ai.root_search import begin_search, clear_tables, end_search
from rogueboard.systems.ai.search_bots import score_root_moves
from rogueboard.systems.board.components import Unit

Floats = NDArray[np.float64]

RATINGS = range(MIN_RATING, MAX_RATING + 1, 400)  # The bots that are asked. Those between are interpolated.
WEIGHTS = 1.0, -0.97, 0.11  # Of the rows of `Choice.features`. `python -m tools.policy.rate_player fit` refits them.

_LEAST_CHANCE = 0.003  # Added to each, so that one strange move cannot outweigh a game
_LOSS_SCALE = 40  # A move that loses this many centipawns has 1/e of the best one's quality.
_MAX_SEARCHED, _MIN_SEARCHED = 64, 4  # Actions. A crowded board has fewer, since each costs more.
_USUAL_UNITS = 64
_MAX_NODES = 200_000
_KERNELS = fill_policy, begin_search, clear_tables, end_search, score_root_moves


@dataclass(frozen=True)
class Choice:
    """One decision. Both arrays have a column for each legal action, and `chances` a row for each of `RATINGS`."""

    features: Floats
    chances: Floats
    chosen: int


@dataclass(frozen=True)
class MoveScores:
    """The total score of some moves, with the mean and the variance of that total for each of `RATINGS`."""

    moves: int
    total: float
    means: Floats
    variances: Floats

    @classmethod
    def of(cls, choices: Iterable[Choice], weights: Iterable[float] = WEIGHTS) -> "MoveScores":
        """Add up the scores of the choices."""
        moves, total, means, variances = 0, 0.0, np.zeros(len(RATINGS)), np.zeros(len(RATINGS))
        for choice in choices:
            scores = np.fromiter(weights, float) @ choice.features
            mean = choice.chances @ scores
            moves, total = moves + 1, total + float(scores[choice.chosen])
            means, variances = means + mean, variances + np.maximum(0, choice.chances @ scores**2 - mean**2)
        return cls(moves, total, means, variances)


def score_game(game: Game, sides: Collection[str], progress: Progress | None = None) -> dict[str, MoveScores]:
    """Return the scores of each of the sides that had a choice to make in the game's history."""
    game.scenario.compile(progress, *_KERNELS, bots=[DEFAULT_BOT])
    past, choices = game.copy(), dict[str, list[Choice]]()
    for decision in game.history:
        if decision.side in sides and not (decision.action.ends_duel or decision.action.resigns):
            past.set_state(decision.before)
            if choice := describe_choice(past.world_for(DEFAULT_BOT), decision.action.code):
                choices.setdefault(decision.side, []).append(choice)
    return {side: MoveScores.of(made) for side, made in choices.items()}


def describe_choice(world: World, action: int) -> Choice | None:
    """Describe the decision that a rated bot's world waits for. Return None for a forced move or PGN's null move."""
    policies = [rated_policy(world, rated_name(rating)) for rating in RATINGS]
    actions = list(policies[0])
    if len(actions) < 2 or action not in policies[0]:
        return None
    chances = np.array([[policy[code] for code in actions] for policy in policies])
    quality = _quality(world, np.array(actions), chances.sum(axis=0))
    surprise = -np.log(chances + _LEAST_CHANCE)
    features = np.array([surprise[0] * (quality - quality.mean()), quality, -surprise[-1]])
    return Choice(features, chances, actions.index(action))


def _quality(world: World, actions: NDArray[np.int64], likeliness: Floats) -> Floats:
    """Return 1 for the best action by a search of two plies, and less for each other by what it loses.

    Where there are too many actions, only the likeliest are searched, and the rest count as the worst of those.
    """
    limit = _MAX_SEARCHED * _USUAL_UNITS // max(_USUAL_UNITS, len(world.columns[Unit]))
    searched = actions[np.argsort(-likeliness, kind="stable")[: max(_MIN_SEARCHED, limit)]]
    count, listed = len(searched), world.columns[ActionList]["action"]
    clear_tables(world)
    begin_search(world, 0, _MAX_NODES, 0)
    listed[:count] = searched
    SearchInfo(world).root_moves = ActionGen(world).count = count
    score_root_moves(world, 0)
    scores = dict(zip(listed[:count].tolist(), world.columns[MoveScore]["order"][:count].tolist(), strict=True))
    finished = SearchInfo(world).nodes <= _MAX_NODES
    end_search(world)
    if not finished:
        return np.ones(len(actions))
    best, worst = max(scores.values()), min(scores.values())
    return np.exp([(scores.get(code, worst) - best) / _LOSS_SCALE for code in actions.tolist()])
