"""The games that one level has played for the live panel, and the figures that they give."""

import json
from collections.abc import Iterable
from dataclasses import replace
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.lab.statistics import intervals
from rogueboard.lab.statistics.crossing import ABOVE, BELOW, Tally, estimate_crossing
from rogueboard.lab.studies.design.suggestions import PLAYERS
from rogueboard.lab.studies.rating_search import job_at_rating, rated_side
from rogueboard.scenarios.audit import findings
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.editing.live import Estimate, Figures, Finding, PlayerFigures
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.board.components import SIDES, DeathHeatmap

SEED = 1  # Of every level, so that two of them can be compared game by game
AUDIT_GAMES = 100
CASUAL = PLAYERS["casual"]
PLAYER_NOUNS = dict(zip(PLAYERS.values(), ("a beginner", "a casual player", "a club player"), strict=True))

# A change is judged only at these numbers of games. All the players' tests share one 5% risk of taking noise for one.
_LOOKS = [2**power for power in range(4, 13)]
_CHANGE_RISK = intervals.ALPHA / len(_LOOKS) / len(PLAYERS)
_COSMETIC_KEYS = {"title", "description", "name", "look", "colour", "theme", "music", "portrait", "emblem"}
_COSMETIC_KEYS |= {"summary", "greeting", "entrance", "defeat"}
_COSMETIC_TABLES = {"scenery", "expect"}


def rules_key(scenario: BoardScenario) -> str:
    """Return text that is the same for two levels that differ only in their words and pictures."""

    def without_looks(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        cosmetic = {key for key in _COSMETIC_KEYS if isinstance(value.get(key), str)}
        return {
            key: inner if key == "mods" else without_looks(inner) for key, inner in value.items() if key not in cosmetic
        }

    return json.dumps(
        without_looks({key: value for key, value in scenario.resolved.items() if key not in _COSMETIC_TABLES})
    )


class Games:
    """The games of one rating: whether each was `won`, its `turns`, and the player's `deaths` on each tile in all."""

    def __init__(self) -> None:
        self.won = np.zeros(0, np.bool_)
        self.turns = np.zeros(0, np.int64)
        self.deaths: NDArray[np.int64] | int = 0

    def __len__(self) -> int:
        return len(self.won)


class Measurement:
    """What is known of one level. `games` is by rating, and `flaws` is None until the level has been audited."""

    def __init__(self, scenario: BoardScenario) -> None:
        self.scenario = scenario  # It may be replaced by one that has the same `rules_key`.
        self.games = {rating: Games() for rating in PLAYERS.values()}
        self.flaws: list[findings.Finding] | None = None
        self.finished_rounds = 0
        self.side = rated_side(self.job(CASUAL))

    def job(self, rating: int) -> BatchJob:
        """Return the job with that rating in the player's seat."""
        return replace(job_at_rating(BatchJob.fill(self.scenario), rating), keeps_history=True)

    def played(self, ratings: Iterable[int] = PLAYERS.values()) -> int:
        """Return the games that all of those ratings have played."""
        return min(len(self.games.get(rating, ())) for rating in ratings)

    def add(self, rating: int, chunk: Chunk) -> None:
        """Add a rating's next games."""
        games = self.games.setdefault(rating, Games())
        games.won = np.concatenate([games.won, chunk.results["winner"] == SIDES.index(self.side)])
        games.turns = np.concatenate([games.turns, chunk.results["turns"]])
        games.deaths = games.deaths + self.deaths_in(chunk)

    def deaths_in(self, chunk: Chunk) -> NDArray[np.int64]:
        """Return the player's pieces that a chunk's games lost on each tile."""
        return np.asarray(
            chunk.counts["deaths"].view(DeathHeatmap.dtype_)["white" if self.side == "white" else "others"]
        )

    @property
    def tallies(self) -> dict[int, Tally]:
        """The wins of each rating that has played."""
        return {rating: Tally(int(games.won.sum()), len(games)) for rating, games in self.games.items() if len(games)}

    def figures(self, before: "Measurement | None") -> Figures:
        """Return the figures so far, with what has changed since the level `before`."""
        if not self.played():
            return Figures(findings=self._findings())
        changes = {rating: self.change(before, rating) if before else None for rating in PLAYERS.values()}
        players = tuple(
            PlayerFigures(
                name.title(), rated_name(rating), len(self.games[rating]), self._wins(rating), changes[rating]
            )
            for name, rating in PLAYERS.items()
        )
        rating, beyond = self.rating()
        return Figures(
            players=players,
            rating=rating,
            rating_beyond=beyond,
            turns=_mean(self.games[CASUAL].turns),
            deaths=self._deaths(),
            findings=self._findings(),
            change=self._describe_change(before, changes) if before else "",
        )

    def rating(self) -> tuple[Estimate | None, str]:
        """Return the rating that wins half, or else the end of the bots' range that it is beyond, if that is known."""
        found = estimate_crossing(tallies := self.tallies)
        if (found.value == BELOW and MIN_RATING not in tallies) or (found.value == ABOVE and MAX_RATING not in tallies):
            return None, ""
        if found.high == BELOW or found.low == ABOVE:
            return None, "below" if found.high == BELOW else "above"
        return Estimate(*(min(max(end, MIN_RATING), MAX_RATING) for end in shown(found))), ""

    def change(self, before: "Measurement", rating: int) -> Estimate | None:
        """Return the change in a player's wins on the same seeds, or None if too few have been played by both."""
        if not (games := self._paired_games(before)):
            return None
        differences = intervals.Moments()
        differences.add(self.games[rating].won[:games].astype(np.int64) - before.games[rating].won[:games])
        return shown(differences.rate_difference(_CHANGE_RISK))

    def _paired_games(self, before: "Measurement") -> int:
        """Return the last look that both levels have reached, or 0."""
        return max((look for look in _LOOKS if look <= min(self.played(), before.played())), default=0)

    def _wins(self, rating: int) -> Estimate:
        """Return a player's win rate."""
        return shown(intervals.wilson_interval(*self.tallies[rating]))

    def _deaths(self) -> dict[tuple[int, int], float]:
        """Return the pieces that the three players lose on each tile in a mean game, by file and rank."""
        players = [self.games[rating] for rating in PLAYERS.values()]
        rates = np.asarray(sum(games.deaths for games in players)) / sum(map(len, players))
        geometry = self.scenario.builder.geometry
        return {geometry.xy(tile): float(rates[tile]) for tile in np.flatnonzero(rates).tolist()}

    def _findings(self) -> tuple[Finding, ...] | None:
        """Return the first of the auditor's findings of each kind."""
        if self.flaws is None:
            return None
        by_kind: dict[str, list[findings.Finding]] = {}
        for flaw in self.flaws:
            by_kind.setdefault(flaw.kind, []).append(flaw)
        return tuple(
            Finding(
                kind,
                first.sentence + (f" There are {len(more)} more like it in {AUDIT_GAMES} games." if more else ""),
                tuple(first.tiles),
                f"finding:{kind}" if first.replay else "",
            )
            for kind, (first, *more) in by_kind.items()
        )

    def _describe_change(self, before: "Measurement", changes: dict[int, Estimate | None]) -> str:
        """Return what the last edit did, in a sentence."""
        if not (casual := changes[CASUAL]):
            return ""
        clear = {rating: found for rating, found in changes.items() if found and (found.low > 0 or found.high < 0)}
        if len({found.value > 0 for found in clear.values()}) > 1:
            easier, harder = (pick(clear, key=lambda rating: clear[rating].value) for pick in (max, min))
            return f"It is easier for {PLAYER_NOUNS[easier]}, but harder for {PLAYER_NOUNS[harder]}."
        if clear:
            rating = CASUAL if CASUAL in clear else max(clear, key=lambda rating: abs(clear[rating].value))
            value, *ends = (round(100 * abs(number)) for number in clear[rating])
            verdict, more = ("Easier", "more") if clear[rating].value > 0 else ("Harder", "fewer")
            return f"{verdict}: {PLAYER_NOUNS[rating]} wins {value} {more} games in 100 ({min(ends)} to {max(ends)})."
        games = self._paired_games(before)
        pairs = [(self.games[rating], before.games[rating]) for rating in PLAYERS.values()]
        if all((new.won[:games] == old.won[:games]).all() for new, old in pairs):
            return f"None of {len(pairs) * games:,} games has a different winner."
        low, high = (f"{round(100 * end):+}".replace("+0", "0").replace("-", "−") for end in (casual.low, casual.high))
        return f"No clear change. A casual player's wins have moved by between {low} and {high} in 100."


def shown(found: intervals.Estimate) -> Estimate:
    """Return an estimate that has an interval as the panel's own type."""
    return Estimate(found.value or 0, found.low or 0, found.high or 0)


def _mean(values: NDArray[np.int64]) -> Estimate | None:
    """Return the mean with a normal interval, since Student's needs scipy. None if there are too few values for it."""
    if len(values) < _LOOKS[0]:
        return None
    mean = float(values.mean())
    spread = intervals.z_quantile(intervals.ALPHA) * float(values.std(ddof=1)) / sqrt(len(values))
    return Estimate(mean, max(0, mean - spread), mean + spread)
