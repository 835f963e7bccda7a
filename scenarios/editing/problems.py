"""Finds why a level cannot be played, and the tiles and the key that each problem concerns."""

import re
from dataclasses import dataclass
from pathlib import Path

from rogueboard.scenarios import modes
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config import misspellings
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing.edits import source_of
from rogueboard.scenarios.editing.grid import Cell
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.errors import ScenarioError, ValidationIssue
from rogueboard.systems.board.geometry import TILE_PATTERN, tile_xy
from rogueboard.systems.board.settings import printable

# What the editor says in place of advice on writing TOML, by the start of the problem
_REWORDED = {
    "a level needs an enemy": "The level needs an enemy. Choose one on the left, and click a tile.",
    "the player has no pieces": "The player has no pieces. Choose one on the left, and click a tile.",
}


@dataclass(frozen=True)
class Problem:
    """A mistake that stops a level from being played, or a warning. `line` counts from 1, and is 0 if it has none."""

    key: KeyPath
    sentence: str
    cells: frozenset[Cell] = frozenset()
    line: int = 0
    is_warning: bool = False


@dataclass(frozen=True)
class Verdict:
    """A level's problems, and its scenario if it can be played on a board."""

    scenario: BoardScenario | None
    problems: tuple[Problem, ...]

    def rule_of(self, key: KeyPath) -> str:
        """Return what players are told of the ability that a key lies in, or "" if it is no ability in play."""
        ability = (
            self.scenario.stage.abilities.get(key[1]) if self.scenario and key[1:] and key[0] == "ability" else None
        )
        return ability.rule if ability else ""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.is_warning]


def check(level: Level) -> Verdict:
    """Check a level as `rogueboard check` does. This compiles nothing, and is safe on any thread."""
    try:
        source = source_of(level.text, level.path)
        board = BoardScenario(source) if modes.mode_of_source(source) is modes.BOARD else None
        warnings = (board or modes.build_scenario(source)).warnings()
    except ScenarioError as error:
        return Verdict(None, tuple(_problem(level, issue, is_warning=False) for issue in error.issues))
    issues = [ValidationIssue("", *warning.partition(": ")[::2]) for warning in warnings]
    issues += misspellings.find(source)
    return Verdict(board, tuple(_problem(level, issue, is_warning=True) for issue in issues))


def _problem(level: Level, issue: ValidationIssue, is_warning: bool) -> Problem:
    """Return the problem that an issue describes."""
    key = tuple(issue.key.split(".")) if issue.key and issue.problem else ()
    words = printable(issue.problem or issue.key).removeprefix(f"{level.path}: ")
    if words.startswith("extends: "):
        key, words = ("extends",), words.removeprefix("extends: ")
    line = re.search(r"\(at (?:line (\d+)|end of document)", words) if level.own is None else None
    sentence = next((new for old, new in _REWORDED.items() if words.startswith(old)), None)
    elsewhere = f" (in {Path(issue.origin).name})" if issue.origin not in ("", str(level.path)) else ""
    return Problem(
        key=key,
        sentence=sentence
        or re.sub(r"^[a-z]+[ ;]", lambda word: word[0].title(), words)
        + elsewhere
        + ("" if words.endswith(("?", ".")) or line else "."),
        cells=frozenset(() if line else _cells(level, key, words)),
        line=int(line[1] or len(level.text.splitlines())) if line else 0,
        is_warning=is_warning,
    )


def _cells(level: Level, key: KeyPath, words: str) -> set[Cell]:
    """Return the tiles of the group that is at fault, or else those that the problem names."""
    for group in level.groups if key[:1] == ("spawn",) else ():
        if key[1:2] == (str(group.number),):
            return set(filter(level.grid.contains, group.area))
    named = {tile_xy(name) for name in re.findall(rf"\b{TILE_PATTERN}\b", re.sub(r"\blike \S+", "", words))}
    if rank := re.match(r"rank (\d+) has", words):
        named = {(x, int(rank[1]) - 1) for x in range(level.grid.width)}
    if "no walls" in words:
        named = level.walls
    unnamed = level.reach if key in (("goal", "reach"), ("goal", "within")) else set()
    return set(filter(level.grid.contains, named)) or unnamed
