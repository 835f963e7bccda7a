"""`tune` with a target and no `--vary`: makes the most useful small edit again and again, and then confirms them."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_count, checked_games
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies import rating_search
from rogueboard.lab.studies.base import StudyInput
from rogueboard.lab.studies.design.edits import move_number, small_edits
from rogueboard.lab.studies.design.variants import Setup, Variant, player_wins, require_board
from rogueboard.lab.studies.expectations import PASS
from rogueboard.lab.studies.parameter_sweep import Trial, run_trial
from rogueboard.lab.studies.tuning import (
    CONFIRMATION_SEED_OFFSET,
    EditStep,
    Tuning,
    checked_confirm_games,
    confirmation_rank,
    tuning_result,
)
from rogueboard.lab.studies.tuning_confirmation import MAX_CONFIRMATIONS, Confirmation, confirm
from rogueboard.lab.studies.tuning_search import RATING_TOLERANCE, TARGET_TOLERANCE, band_miss, parse_target
from rogueboard.scenarios.batch_player import Halted
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name

DEFAULT_EDITS = 8

_GAMES, _GAMES_AGAINST_BOTS, _GAMES_AGAINST_SEARCH = 3000, 600, 100  # For an edit that may meet the target
_ROUNDS = (0.025, 10), (0.12, 3)  # The share of those games, and how many edits go on to the next round
_MAX_REPEATS = 40
_FAR = 0.2  # From the target win rate. There, an edit is also judged by how much it changes White's lead.
_LEAD_WEIGHT = 0.3
_ROUND_SEED_OFFSET = 2**40


def tune_by_edits(
    study_input: StudyInput,
    target: str,
    runner: StudyRunner,
    games: int | None,
    tries: int | None,
    confirm_games: int | None,
) -> Tuning:
    """Make at most `tries` edits until the target seems met, and confirm it. Raises ScenarioError."""
    job = study_input.job
    require_board(job)
    metric, *ends = parse_target(target, study_input)
    usual = _GAMES if len(job.bots) == 1 else _GAMES_AGAINST_SEARCH if job.is_slow else _GAMES_AGAINST_BOTS
    games = checked_games(usual if games is None else games, [])
    most_edits = checked_count("tries", DEFAULT_EDITS if tries is None else tries, 10_000)
    search = _EditSearch(study_input, runner, metric, (ends[0], ends[1]), games, most_edits)
    confirm_games = checked_confirm_games(confirm_games, job, metric, games if metric != RATING else 0)
    tested: list[tuple[Confirmation, Trial, list[EditStep]]] = []
    with suppress(Halted):
        search.measure()
        for attempt in range(MAX_CONFIRMATIONS):
            needs_edits = attempt or band_miss(search.trials[0], metric, search.band)
            if needs_edits and not search.approach(attempt) and tested:
                break
            trial = search.trials[-1]
            fresh = replace(study_input.changed(trial.changes), seed_offset=CONFIRMATION_SEED_OFFSET * (attempt + 1))
            runner.forecast.plan(0, work([job], confirm_games))
            if (confirmation := confirm(fresh, trial.changes, metric, search.band, confirm_games, runner)).games:
                tested.append((confirmation, trial, search.steps.copy()))
            if confirmation.verdict == PASS or runner.stopped:
                break
    unconfirmed = None, search.trials[-1] if search.trials else None, search.measured_steps
    chosen, best, steps = min(
        tested, key=lambda each: confirmation_rank(each[0], metric, search.band), default=unconfirmed
    )
    result = tuning_result(job, runner, metric, search.band, search.trials, best, chosen, games)
    confirmations = [confirmation for confirmation, *_ in tested]
    return replace(result, edits=steps, confirmations=confirmations, confirm_games=confirm_games)


class _EditSearch:
    """A greedy search. `steps` are the edits so far, and `trials` measure the board at first and after each attempt."""

    def __init__(
        self,
        study_input: StudyInput,
        runner: StudyRunner,
        metric: Metric,
        band: tuple[float, float],
        games: int,
        most_edits: int,
    ) -> None:
        self.band = band
        self.steps: list[EditStep] = []
        self.measured_steps: list[EditStep] = []  # Those of the last trial
        self.trials: list[Trial] = []
        self._input, self._runner, self._metric = study_input, runner, metric
        self._games, self._most_edits = games, most_edits
        self._changes: dict[str, Any] = {}
        self._aim = band

    def measure(self) -> None:
        """Add a trial of the board with the edits so far. Raises Halted."""
        job, changes = self._input.changed(self._changes), dict(self._changes)
        if self._metric == RATING:
            search = rating_search.RatingSearch(job, self._runner, rating_search.band_ends(self.band))
            found = search.measure(min(self._games, rating_search.usual_games(job) // 4))
            trial = search.trial(changes, found) if found else None
        else:
            trial = run_trial(job, changes, self._runner, self._games, self._metric)
        if self._runner.stopped or not trial:
            raise Halted
        self.trials.append(trial)
        self.measured_steps = self.steps.copy()

    def approach(self, attempt: int) -> bool:
        """Make edits until the figure is well inside the band, or none helps. Return whether any was made.

        Each attempt has seeds of its own, and aims further inside. Raises Halted.
        """
        board, made = Variant(self._set_aim(attempt), self._changes), len(self.steps)
        while len(self.steps) < self._most_edits and self._settled_miss(board):
            if not (edited := self._best_edit(board)):
                break
            board, self._changes = edited, edited.changes
            assert board.edit
            bot = board.job.bots[rating_search.rated_side(board.job)]
            step = EditStep(board.edit.sentence, board.edit.changes, board.setup.metric.name, bot, board.estimate())
            self.steps.append(step)
        if len(self.steps) > made:
            self.measure()
        return len(self.steps) > made

    def _set_aim(self, attempt: int) -> Setup:
        """Choose the inner part of the band. A rating is aimed at by making that rating's bot win half."""
        (low, high), bot, metric = self.band, self._input.bot, self._metric
        if metric == RATING:
            margin = min(RATING_TOLERANCE * (attempt + 1), (high - low) / 2)
            present = self.trials[-1].estimates[metric.name].value or 0
            rating = min(max(present, low + margin, MIN_RATING), high - margin, MAX_RATING)
            bot, metric = rated_name(round(rating)), player_wins(self._input.job)
            low, high = 0.5 - TARGET_TOLERANCE, 0.5 + TARGET_TOLERANCE
        scale = 1 if metric.is_rate else max(abs(end) for end in (low, high) if math.isfinite(end))
        margin = min(scale * TARGET_TOLERANCE * (attempt + 1), (high - low) / 2 * (attempt + 1) / (attempt + 2))
        # No figure is below 0, and no rate above 1, so there is nothing to keep clear of at those ends.
        self._aim = low + margin * (low > 0), high - margin * (high < 1 or not metric.is_rate)
        return Setup(self._input.unchanged, bot, metric, self._runner, _ROUND_SEED_OFFSET * attempt)

    def _miss(self, board: Variant) -> float:
        """Return how far the figure is above the aim, or if negative below it."""
        return board.figure - min(max(board.figure, self._aim[0]), self._aim[1])

    def _settled_miss(self, board: Variant) -> float:
        """Return the miss, after playing all the games unless fewer show that the aim is missed."""
        found = board.play(self._share(_ROUNDS[-1][0])).estimate()
        if found.low is None or found.high is None or (found.low <= self._aim[1] and self._aim[0] <= found.high):
            board.play(self._games)
        return self._miss(board)

    def _share(self, share: float) -> int:
        """Return that share of the games."""
        return max(1, round(self._games * share))

    def _best_edit(self, board: Variant) -> Variant | None:
        """Return the board after the edit that brings it nearest to the aim, or None if none brings it nearer."""
        miss = self._miss(board)
        is_far = abs(miss) > _FAR and board.setup.metric.name == "win-rate"
        lead_weight = math.copysign(_LEAD_WEIGHT, miss) if is_far else 0

        def cost(variant: Variant) -> tuple[float, float]:
            is_short = self._miss(variant) * math.copysign(1, miss) > _FAR
            lead = variant.lead if is_short else -math.copysign(1, miss)
            return abs(self._miss(variant)) + lead_weight * lead, variant.edit.size if variant.edit else 0

        variants = board.edited(small_edits(board.scenario))
        self._runner.forecast.plan(work([board.job], self._games * (len(variants) * _ROUNDS[0][0] + 4)))
        for share, kept in _ROUNDS:
            variants = sorted((variant.play(self._share(share)) for variant in variants), key=cost)[:kept]
        for variant in variants:
            self._settled_miss(variant)
        best = min(variants, key=cost, default=board)
        if cost(best)[0] >= cost(board)[0] or not best.edit:
            return None
        # Moving the same number further is one edit, and much cheaper to find than another.
        way = best.edit.way
        for steps in range(2, _MAX_REPEATS):
            if not way or self._miss(best) * miss <= 0:
                break
            further = board.edited([move_number(board.scenario, way, steps)])
            if further:
                self._settled_miss(further[0])
            if not further or cost(further[0])[0] >= cost(best)[0]:
                break
            best = further[0]
        return best
