"""Reviews a game: White's chances after each step, and the moves on which it turned, each with a better one.

In chess the chances come from a short search, against enemies from playouts, and against a boss from both. Each rolls
dice of its own, so a move is not blamed for bad luck.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import rng, scheduler
from rogueboard.scenarios.audit.hints import action_words
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import SearchInfo
from rogueboard.systems.ai.rated.install import boss_rating
from rogueboard.systems.ai.ratings import rated_name
from rogueboard.systems.ai.root_search import iterative_deepening
from rogueboard.systems.ai.scores import VALUE_DECISIVE
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN
from rogueboard.systems.board.components import NO_WINNER, WHITE, GameState
from rogueboard.systems.board.hooks import win_probability
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.goals.install import installed_goals

State = NDArray[np.int64]

MAX_UNITS = 2000
_MISTAKE, _BLUNDER = 0.12, 0.25  # The chances that such a move throws away
_NODES = 20_000
_SLOPE = 0.00368  # Of the logistic curve from centipawns to chances, as lichess has it
_MAX_SCORE = 8000
_MAX_FORCED = 4  # Duels in a row whose two results are both weighed
_MAX_LINE = 40  # Only moves in a row, after which a position counts as drawn
_PLAYOUTS, _MIN_PLAYOUTS, _PLAYOUT_UNITS = 120, 8, 3000  # A crowded board gets fewer.
_MAX_PLAYOUT_STEPS = 300
_ANCHOR_PLAYOUTS, _ANCHOR_RATING = 24, 1400
_ANCHOR_RANGE = 500 * _SLOPE  # How far the score may drift from an anchor's before playouts are run again
_ANCHORED_WEIGHT = 0.5  # Material counts for less where the rules take and give it.
_CANDIDATES = 4


@dataclass(frozen=True)
class TurningMove:
    """A move that threw chances away. It was played in the position after `step`, and the chances are the mover's."""

    step: int
    number: int
    side: str
    played: Action
    better: Action
    played_words: str
    better_words: str
    before: float
    after: float

    @property
    def is_blunder(self) -> bool:
        """Whether it is worse than a mistake."""
        return self.before - self.after >= _BLUNDER

    @property
    def label(self) -> str:
        """The move as a scoresheet has it, such as "14… Qh4??"."""
        dots, sign = "…" if self.side == "black" else ".", "??" if self.is_blunder else "?"
        return f"{self.number}{dots} {self.played_words}{sign}"

    def __str__(self) -> str:
        """Return what the move cost and what was better, in sentences."""
        return (
            f"{self.label} was a {'blunder' if self.is_blunder else 'mistake'}. "
            f"{self.side.title()}'s chances fell from {self.before:.0%} to {self.after:.0%}. "
            f"Better was {self.better_words.removesuffix('!')}."
        )


@dataclass(frozen=True)
class ReviewedStep:
    """White's `chance` after a step, from 0 to 1, and the step's move if the game turned on it."""

    chance: float
    turning_move: TurningMove | None = None


def game_of(replay: Replay) -> Game:
    """Return the replay's game, to be reviewed. Raises RogueboardError if it cannot be played again."""
    *_, (recorded, _) = replay.scenes()
    with suppress(IllegalAction), files.reading(replay.scenario, "replay"):
        game = replay.resimulate()
        if (game.scene().units, game.outcome) == (recorded.units, replay.outcome):
            return game
    raise IllegalAction("The rules have changed since this game was played, so it cannot be reviewed.")


def unreviewable(scenario: BoardScenario) -> str:
    """Return why the scenario's games cannot be reviewed, or "" if they can."""
    if len(scenario.builder.sides) > 2:
        return "A game of four cannot be reviewed."
    return f"A board with over {MAX_UNITS:,} units cannot be reviewed." if scenario.builder.units > MAX_UNITS else ""


def review(game: Game) -> Iterator[ReviewedStep]:
    """Yield the verdict on the first position, and then on each step. Raises IllegalAction if none can be given."""
    if reason := unreviewable(game.scenario):
        raise IllegalAction(reason)
    builder, judge = game.scenario.builder, _judge_for(game.scenario)
    past, history = game.copy(), game.history

    def state_after(step: int) -> State:
        past.set_state(history[step].before if step < len(history) else game.world.state.tobytes())
        return past.world.state.copy()

    chance = judge.chance(state_after(0))
    yield ReviewedStep(chance)
    for step, decision in enumerate(history):
        before, turning_move = chance, None
        if not decision.action.resigns:  # The position is no worse for being given up.
            chance = judge.chance(state_after(step + 1))
        if not decision.action.ends_duel and _own(before, decision.side) - _own(chance, decision.side) >= _MISTAKE:
            better = judge.better_move(state_after(step), decision.action.code, decision.side)
            if better is not None:
                action, status = game.scenario.action_of(better), past.scene().status
                turning_move = TurningMove(
                    step=step,
                    number=status.move if builder.has_opponent else status.turn + 1,
                    side=decision.side,
                    played=decision.action,
                    better=action,
                    played_words=action_words(past, decision.action),
                    better_words=action_words(past, action),
                    before=_own(before, decision.side),
                    after=_own(chance, decision.side),
                )
        yield ReviewedStep(chance, turning_move)


def _own(chance: float, side: str) -> float:
    """Return the side's chances, given White's."""
    return chance if side == "white" else 1 - chance


def _judge_for(scenario: BoardScenario) -> "_Judge":
    """Return the judge that suits the scenario."""
    builder = scenario.builder
    if not builder.has_opponent:
        return _Playouts(scenario)
    return (
        _AnchoredSearch(scenario) if builder.boss or builder.enemies or installed_goals(builder) else _Search(scenario)
    )


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


class _Judge:
    """Estimates White's chances on a world of its own."""

    bot = "greedy"

    def __init__(self, scenario: BoardScenario) -> None:
        self.scenario, self.world = scenario, scenario.world(bots=[self.bot])

    def chance(self, state: State, action: int | None = None) -> float:
        """Return White's chances in that state, or after that action from it."""
        raise NotImplementedError

    def candidates(self, state: State) -> set[int]:
        """Return the actions that look best in that state."""
        raise NotImplementedError

    def better_move(self, state: State, played: int, side: str) -> int | None:
        """Return an action that does clearly better than the one played, or None."""
        others = sorted(self.candidates(state) - {played})
        chances = {action: _own(self.chance(state, action), side) for action in others}
        best = max(chances, key=chances.__getitem__, default=None)
        if best is None or chances[best] - _own(self.chance(state, played), side) < _MISTAKE:
            return None
        return best

    def _set_up(self, state: State, seed: int, action: int | None = None) -> None:
        """Put the world in that state with other dice, and play the action if there is one."""
        self.world.state[:] = state
        rng.seed_game(self.world, seed, 0)
        if action is not None:
            self._play(action)

    def _play(self, action: int) -> None:
        scheduler.apply_action(self.world, action)
        scheduler.advance(self.world)

    def _playout_wins(self, state: State, action: int | None, count: int, bots: Sequence[str]) -> int:
        """Play the game out so many times with a bot for each side, and return White's wins. Duels go by their odds.

        Every position gets the same seeds, which steadies the differences between them.
        """
        world, slots, wins = self.world, list(map(bot_slot, bots)), 0
        for seed in range(count):
            self._set_up(state, seed, action)
            dice = random.Random(seed)
            for _ in range(_MAX_PLAYOUT_STEPS):
                if scheduler.SchedulerState(world).over:
                    wins += GameState(world).winner == WHITE
                    break
                if GameState(world).chance_node:
                    self._play(CHANCE_WIN if dice.randrange(THOUSAND) < win_probability(world) else CHANCE_LOSS)
                else:
                    self._play(choose_action(world, slots[scheduler.deciding_side(world)]))
        return wins


class _Search(_Judge):
    """Turns the score of a short search into chances. A draw counts as half a win."""

    bot = "strong"

    def chance(self, state: State, action: int | None = None) -> float:
        return self._search(state, action, 0)

    def _search(self, state: State, action: int | None, forced: int) -> float:
        """Return the chances by a search, after `forced` duels and only moves."""
        world = self.world
        self._set_up(state, 0, action)
        if scheduler.SchedulerState(world).over:
            return 0.5 if GameState(world).winner == NO_WINNER else float(GameState(world).winner == WHITE)
        here = world.state.copy()
        if GameState(world).chance_node:
            odds = win_probability(world) / THOUSAND
            if forced >= _MAX_FORCED:
                return self._search(here, CHANCE_WIN if odds >= 0.5 else CHANCE_LOSS, forced)
            won, lost = (self._search(here, result, forced + 1) for result in (CHANCE_WIN, CHANCE_LOSS))
            return odds * won + (1 - odds) * lost
        best = iterative_deepening(world, 0, _NODES, 0)
        if SearchInfo(world).root_moves == 1:  # The search does not score an only move.
            return self._search(here, best, forced + 1) if forced < _MAX_LINE else 0.5
        score = SearchInfo(world).score if scheduler.deciding_side(world) == WHITE else -SearchInfo(world).score
        if abs(score) >= VALUE_DECISIVE:
            return float(score > 0)
        return _logistic(_SLOPE * max(-_MAX_SCORE, min(_MAX_SCORE, score)))

    def candidates(self, state: State) -> set[int]:
        self._set_up(state, 0)
        return {iterative_deepening(self.world, 0, _NODES, 0)}


class _AnchoredSearch(_Search):
    """Follows the search's score from an anchor: a position whose chances have been measured by rated playouts.

    Against a boss the score tells a good move from a bad one, but not who is winning: the Jester begins 38 pawns up.
    """

    bot = rated_name(_ANCHOR_RATING)

    def __init__(self, scenario: BoardScenario) -> None:
        super().__init__(scenario)
        rating = boss_rating(scenario.builder) or _ANCHOR_RATING
        self._bots = self.bot, rated_name(min(rating, _ANCHOR_RATING))  # A higher rating is slow.
        self._latest = math.inf, 0.0  # The anchor's logits: by the search, and by playouts
        self._anchors: dict[int, tuple[float, float]] = {}  # By the hash of a state of the game

    def chance(self, state: State, action: int | None = None) -> float:
        searched, key = super().chance(state, action), hash(state.tobytes())
        if searched in (0, 1) or (action is None and scheduler.SchedulerState(self.world).over):
            return searched
        if key not in self._anchors:
            if abs(_logit(searched) - self._latest[0]) > _ANCHOR_RANGE:
                wins = self._playout_wins(state, action, _ANCHOR_PLAYOUTS, self._bots)
                self._latest = _logit(searched), _logit((wins + 1) / (_ANCHOR_PLAYOUTS + 2))
            self._anchors[key] = self._latest
        by_search, by_playouts = self._anchors[key]
        return _logistic(by_playouts + _ANCHORED_WEIGHT * (_logit(searched) - by_search))


class _Playouts(_Judge):
    """Gives the share of playouts that `greedy` wins."""

    def chance(self, state: State, action: int | None = None) -> float:
        count = max(_MIN_PLAYOUTS, min(_PLAYOUTS, _PLAYOUT_UNITS // self.scenario.builder.units))
        return self._playout_wins(state, action, count, [self.bot]) / count

    def candidates(self, state: State) -> set[int]:
        found = set()
        for seed in range(_CANDIDATES):
            self._set_up(state, seed)
            found.add(choose_action(self.world, bot_slot(self.bot)))
        return found
