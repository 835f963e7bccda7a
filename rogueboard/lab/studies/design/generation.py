"""Generates a level of a given rating: one that is fitted to it, passes the audit, and holds up on fresh seeds."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from rogueboard.ecs.world import Rows
from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.crossing import Tally, estimate_crossing
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.studies.audit import run_audit
from rogueboard.lab.studies.base import Study, study_fields
from rogueboard.lab.studies.rating import RatingPoint, rating_curve
from rogueboard.lab.studies.rating_search import RatingSearch, job_at_rating, rated_bots
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.levels import calibration, level_file
from rogueboard.scenarios.levels.blueprint import Blueprint
from rogueboard.scenarios.levels.palette import Palette
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

GENERATED_COMMENT = "Generated from"  # How the comment of a generated file begins
TOLERANCE = 150  # The whole interval of the level's rating lies within this of the one that was asked for.
MAX_LEVELS = 60  # That are drawn before giving up

_AUDIT_GAMES = 250
_LOOKS = 300, 600, 1200, 2400  # The games of a rating at an end of the tolerance
_MIDDLE_GAMES, _GAMES_LEFT = 600, 5000
_CLEAR_Z = 2.5  # More than an interval asks for, since there are several looks
_FRESH_SEED_OFFSET = 2**32
_FLAWED, _UNCONFIRMED = "had a flaw that the audit found", "missed the rating on fresh seeds"
_ADVICE = {
    calibration.TOO_EASY: "ask for a lower rating, or give its enemies more hp or sight with --set",
    calibration.TOO_HARD: "ask for a higher rating, or give its enemies less hp or sight with --set",
    calibration.NO_ROOM: "its enemies may be too large for a board of ten files, or its other tables tied to its board",
}


@dataclass
class Generation(Study):
    """The result of `generate`. `text` is the level's TOML, and `file` is where it was written. `command` plays it.

    `rating` wins half of the level's games, by the `curve` that was played on fresh seeds. `target` is the rating that
    was asked for. `rejected` counts the levels that were drawn before it, by what was wrong with them, and `games`
    counts the games of them all. `settings` are the level's, and `source` names the scenario that it was made from.
    """

    target: int
    rating: Estimate | None
    curve: list[RatingPoint]
    rejected: dict[str, int]
    text: str
    file: str | None = None
    command: str | None = None

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each rating that confirmed the level."""
        return [point.row() for point in self.curve]


def generate(
    source: ScenarioSource,
    rating: int,
    folder: Path,
    runner: StudyRunner,
    progress: Callable[[float], None] = lambda share: None,
) -> Generation:
    """Return a level whose file will lie in the folder. It has no text if the study was stopped.

    Raises ScenarioError if the source has no enemies, or none of the levels that are drawn will do.
    """
    if not (hasattr(rating, "__index__") and MIN_RATING <= rating <= MAX_RATING):
        raise ScenarioError(f"rating: expected a whole number from {MIN_RATING} to {MAX_RATING}, not {rating!r}")
    rating, scenario = int(rating), modes.require_single_game(modes.build_scenario(source))
    if modes.mode_of(scenario) is not modes.BOARD:
        raise ScenarioError(f"{source.name}: it is fought in the arena; give --from a level, such as enemies/bestiary")
    palette, parent = Palette.of(cast(BoardScenario, scenario)), BatchJob.fill(scenario)
    asked = job_at_rating(parent, rating)
    if runner.out:  # A resumed study learns its seed from its first games, which must not depend on the seed.
        runner.play([asked], range(1), lambda chunks: None)

    def play(level: BoardScenario, bot_rating: int, games: range) -> Rows:
        # Any level may be the last, so about as much is always left to do.
        progress(calibrator.games / (calibrator.games + _GAMES_LEFT))
        runner.forecast.plan(work([asked], _GAMES_LEFT))
        chunks: list[Chunk] = []
        runner.play([job_at_rating(BatchJob.fill(level), bot_rating)], games, chunks.extend)
        if runner.stopped:
            raise Halted
        return np.concatenate([chunk.results for chunk in chunks])

    calibrator = calibration.Calibrator(palette, rating, runner.seed, play)
    rejected, games = calibrator.rejections, 0
    with suppress(Halted):
        for number, level in enumerate(calibrator.levels(MAX_LEVELS), 1):
            job = replace(BatchJob.fill(level.scenario()), seed_offset=_FRESH_SEED_OFFSET * number)
            search = RatingSearch(job, runner, [])
            found = _confirm(search, rating, runner)
            games += search.games
            if not found or _has_flaw(level, runner, _AUDIT_GAMES):
                rejected[_FLAWED if found else _UNCONFIRMED] += 1
                continue
            comment = _comment(source.name, rating, runner.seed, found, search.games)
            text, lost = _level_text(level, rating, comment, scenario.source.files, folder)
            warnings = [
                f"{name} is not in the new level's folder, so a built-in picture takes its place" for name in lost
            ]
            fields = study_fields(job, runner, games + calibrator.games, warnings)
            fields |= {"seed": runner.seed, "bots": rated_bots(job)}
            curve = rating_curve(search, runner)
            return Generation(**fields, target=rating, rating=found, curve=curve, rejected=dict(rejected), text=text)
        raise ScenarioError(_failure(source.name, rating, rejected.most_common()))
    fields = study_fields(parent, runner, 0)
    return Generation(**fields, target=rating, rating=None, curve=[], rejected=dict(rejected), text="")


def _has_flaw(level: Blueprint, runner: StudyRunner, games: int) -> bool:
    """Return whether an audit of so many games finds anything. Raises Halted."""
    audit = run_audit(BatchJob.fill(level.scenario()), runner, games, examples=0)
    if audit.interrupted:
        raise Halted
    return bool(audit.findings)


def _confirm(search: RatingSearch, rating: int, runner: StudyRunner) -> Estimate | None:
    """Return the rating that wins half, or None unless its interval lies within the tolerance. Raises Halted."""

    def play(bot_rating: int, games: int) -> Tally:
        search.play(bot_rating, games)
        if runner.stopped:
            raise Halted
        return search.tallies[bot_rating]

    for side in -1, 1:  # The stronger bot is slower, so it plays only if it must.
        end = min(max(rating + side * TOLERANCE, MIN_RATING), MAX_RATING)
        if end != rating + side * TOLERANCE:  # No bot is that far out, and the nearest may be close to even.
            play(end, _MIDDLE_GAMES)
            continue
        for games in _LOOKS:
            if (z_score := side * play(end, games).z_score) > _CLEAR_Z:
                break
            if games == _LOOKS[-1] or z_score < _CLEAR_Z * (games / _LOOKS[-1]) - 0.5:
                return None
    play(rating, _MIDDLE_GAMES)
    found = estimate_crossing(search.tallies)
    value, low, high = (min(max(end or 0, MIN_RATING), MAX_RATING) for end in (found.value, found.low, found.high))
    return Estimate(value, low, high) if rating - TOLERANCE <= low and high <= rating + TOLERANCE else None


def _comment(name: str, rating: int, seed: int, found: Estimate, games: int) -> str:
    """Return the text that heads the level's file."""
    return (
        f"{GENERATED_COMMENT} {Path(name).name if Path(name).is_absolute() else name} for a rating of {rating}, "
        f"with seed {seed}.\n"
        f"On {games:,} fresh games, the rating that wins half was {found.value} ({found.low} to {found.high}), "
        "and the audit found no flaw."
    )


def _level_text(level: Blueprint, rating: int, comment: str, files: list[Path], folder: Path) -> tuple[str, list[str]]:
    """Return the level's TOML, and the pictures that a file in that folder cannot show."""
    values = level.values()
    lost = level_file.relocate_pictures(values, files, folder)
    low, high = rating - TOLERANCE - 50, rating + TOLERANCE + 50
    values["expect"] = [{"rating": f"{low if low >= MIN_RATING else ''}..{high if high <= MAX_RATING else ''}"}]
    return level_file.level_text(values, comment), list(dict.fromkeys(lost))


def _failure(name: str, rating: int, reasons: list[tuple[str, int]]) -> str:
    """Return why no level would do, with the commonest reason first, and what to try."""
    counts = ", ".join(f"{count} {reason}" for reason, count in reasons)
    advice = _ADVICE.get(reasons[0][0], "try another --seed, or a scenario with more kinds of enemy")
    problem = f"no level of rating {rating} could be made from it"
    return f"{name}: {problem}. Of {MAX_LEVELS} that were drawn, {counts}; {advice}"
