"""Finds the few smallest edits that make a board easier or harder, and measures them on fresh seeds."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import ALPHA, UNKNOWN, Estimate
from rogueboard.lab.studies.base import Study, estimate_columns, study_fields
from rogueboard.lab.studies.design.edits import Edit, move_number, small_edits
from rogueboard.lab.studies.design.variants import Setup, Variant, player_wins, require_board
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob, Bot
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.systems.ai.ratings import rated_name

PLAYERS = {"beginner": 800, "casual": 1200, "club": 1600}  # The rating of each
EASIER, HARDER = DIRECTIONS = "easier", "harder"
MAX_SUGGESTIONS = 4  # Each way

_GAMES, _GAMES_AGAINST_BOTS, _GAMES_AGAINST_SEARCH = 1000, 400, 100  # To confirm an edit
_FIRST_SHARE, _SECOND_SHARE = 0.08, 0.35  # Of those games, for every edit and then for the shortlist
_SHORTLIST, _MOST_OF_A_GROUP = 12, 2
_ENOUGH = {1: MAX_SUGGESTIONS, 2: 3, 4: 1}  # A number is moved by so many steps unless so many edits have been found.
_LOPSIDED = 0.1  # A player who wins or loses all but this share would hardly feel an edit.
_NO_ROOM = 0.02
_LENIENT_RISK = 0.15  # Of the test that sends an edit on to fresh seeds
_FRESH_SEED_OFFSET = 2**42


@dataclass(frozen=True)
class Suggestion:
    """An edit, with the player's wins `before` and `after` it on fresh seeds, and the `difference` that it makes.

    `changes` has the new values, by the keys that `--set` takes.
    """

    sentence: str
    changes: dict[str, Any]
    before: Estimate
    after: Estimate
    difference: Estimate


# It is given the share of the work that is done, the job as it stands, and the edits found so far by direction.
Progress = Callable[[float, BatchJob, dict[str, list[Suggestion]]], None]


@dataclass
class Suggestions(Study):
    """The result of `tune` with no target. `metric` names the player's wins, and `wins` has them as the board stands.

    `easier` and `harder` list the edits that clearly change them, from the smallest. Each was confirmed on `games`
    fresh games. `tried` counts the edits that were played.
    """

    metric: str
    wins: Estimate
    easier: list[Suggestion]
    harder: list[Suggestion]
    tried: int

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for the board as it stands, and one for each edit."""
        unchanged = Suggestion("No edit", {}, self.wins, self.wins, Estimate(0.0, 0.0, 0.0))
        return [
            {"direction": direction, "edit": found.sentence, "changes": format_value(found.changes)}
            | estimate_columns({"wins": found.after, "difference": found.difference})
            for direction, edits in (("", [unchanged]), (EASIER, self.easier), (HARDER, self.harder))
            for found in edits
        ]

    def why_none(self, direction: str, who: str = "The player") -> str:
        """Return why no edit is listed for that direction."""
        if self.interrupted:
            return "The study was stopped before it had found one."
        if not _has_room(self.wins, direction):
            return f"{who} already {'wins' if direction == EASIER else 'loses'} nearly every game."
        return "No single edit made a clear difference."


def suggest(
    source: ScenarioSource,
    runner: StudyRunner,
    bot: Bot = None,
    games: int | None = None,
    directions: Sequence[str] = DIRECTIONS,
    progress: Progress = lambda share, job, found: None,
) -> Suggestions:
    """Try every small edit, and confirm the best. Raises ScenarioError unless the source is one game on a board.

    Without a `bot`, the casual player plays, or the beginner or the club player if the casual one is far from even.
    """
    job = BatchJob.fill(modes.build_scenario(source), bot)
    require_board(job)
    usual = _GAMES if len(job.bots) == 1 else _GAMES_AGAINST_SEARCH if job.is_slow else _GAMES_AGAINST_BOTS
    games = checked_games(usual if games is None else games, [])
    search = _Search(Setup(source, bot, player_wins(job), runner), games, progress)
    with suppress(Halted):
        search.run(directions)
    fresh = search.fresh
    fields = study_fields(search.base.job, runner, len(fresh.values) if fresh else 0)
    fields["warnings"] = job.warnings
    return Suggestions(
        **fields,
        metric=search.base.setup.metric.name,
        wins=fresh.estimate() if fresh else UNKNOWN,
        easier=search.found[EASIER],
        harder=search.found[HARDER],
        tried=search.tried,
    )


def _has_room(wins: Estimate, direction: str) -> bool:
    """Return whether the wins could change enough in that direction to be measured."""
    rate = wins.value or 0
    return (1 - rate if direction == EASIER else rate) > _NO_ROOM


class _Search:
    """Narrows the edits down in rounds, giving more games to fewer of them."""

    def __init__(self, setup: Setup, games: int, progress: Progress) -> None:
        self.base = Variant(setup)
        self.fresh: Variant | None = None  # The base, on the seeds that confirm
        self.found: dict[str, list[Suggestion]] = {direction: [] for direction in DIRECTIONS}
        self.tried, self._games, self._progress, self._planned = 0, games, progress, 0.0
        self._first, self._second = (max(1, round(games * share)) for share in (_FIRST_SHARE, _SECOND_SHARE))

    def run(self, directions: Sequence[str]) -> None:
        """Fill `found`. Raises Halted if the study is stopped."""
        self._choose_player()
        self.fresh = Variant(replace(self.base.setup, seed_offset=_FRESH_SEED_OFFSET))
        wins = self.fresh.play(self._games).estimate()
        if not (wanted := [direction for direction in directions if _has_room(wins, direction)]):
            return
        variants, forecast = self.base.edited(small_edits(self.base.scenario)), self.base.setup.runner.forecast
        each_way = 1.5 * (_SHORTLIST * self._second + MAX_SUGGESTIONS * self._games)
        forecast.plan(left := work([self.base.job], len(variants) * self._first + len(wanted) * each_way))
        self._planned = forecast.done + left
        for variant in variants:
            self._play(variant, self._first)
            self.tried += 1
        for direction in wanted:
            self._narrow_down(variants, direction)

    def _choose_player(self) -> None:
        """Seat the player who would feel an edit most, unless the user has chosen one."""
        wins = self.base.play(self._second).figure
        if self.base.setup.bot is None and self.base.scenario.has_human and not _LOPSIDED <= wins <= 1 - _LOPSIDED:
            rating = PLAYERS["beginner" if wins > _LOPSIDED else "club"]
            self.base = Variant(replace(self.base.setup, bot=rated_name(rating))).play(self._second)

    def _play(self, variant: Variant, games: int) -> Variant:
        """Report the progress, and play the variant up to so many games."""
        self._progress(min(0.99, self.base.setup.runner.forecast.done / self._planned), self.base.job, self.found)
        return variant.play(games)

    def _narrow_down(self, variants: list[Variant], direction: str) -> None:
        """Confirm the most promising variants. While too few work, move the others' numbers further."""
        sign = 1 if direction == EASIER else -1

        def promise(variant: Variant) -> tuple[float, float]:
            return sign * float(variant.values[: self._first].mean()), sign * variant.lead

        shortlist = sorted(variants, key=promise, reverse=True)[:_SHORTLIST]
        ways = [variant.edit.way for variant in shortlist if variant.edit and variant.edit.way]
        for steps, enough in _ENOUGH.items():
            if len(self.found[direction]) >= enough:
                break
            if steps > 1:
                done = {key for found in self.found[direction] for key in found.changes}
                edits = (move_number(self.base.scenario, way, steps) for way in ways if ".".join(way[0]) not in done)
                shortlist = self.base.edited(edits)
                self.tried += len(shortlist)
            changes = [
                (each, self._play(each, self._second).change_from(self.base, _LENIENT_RISK)) for each in shortlist
            ]
            self._confirm([each.edit for each, change in changes if each.edit and _sign(change) == sign], direction)

    def _confirm(self, edits: list[Edit], direction: str) -> None:
        """Keep the smallest edits that clearly work on fresh seeds. Their tests share the risk of a false finding."""
        assert self.fresh
        found, groups = self.found[direction], Counter[str]()
        for variant in self.fresh.edited(sorted(edits, key=lambda edit: edit.size)):
            edit = variant.edit
            assert edit
            if len(found) < MAX_SUGGESTIONS and groups[edit.group] < _MOST_OF_A_GROUP:
                change = self._play(variant, self._games).change_from(self.fresh, ALPHA / len(edits))
                if _sign(change) == (1 if direction == EASIER else -1):
                    groups[edit.group] += 1
                    found.append(
                        Suggestion(edit.sentence, edit.changes, self.fresh.estimate(), variant.estimate(), change)
                    )


def _sign(change: Estimate) -> int:
    """Return 1 or -1 if the whole interval is on that side of 0, or else 0."""
    return ((change.low or 0) > 0) - ((change.high or 0) < 0)
