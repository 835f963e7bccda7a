"""The lab's public calls. Each takes `settings` as `--set` does, and raises Interrupted after a Ctrl-C."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack

from rogueboard.lab import (
    ablation,
    comparison,
    expectations,
    pairings,
    simulation,
    sweeping,
    timing,
    tuning,
    tuning_text,
)
from rogueboard.lab.ablation import Ablation
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.expectations import Expectations
from rogueboard.lab.metrics import Metric
from rogueboard.lab.pairings import Matrix
from rogueboard.lab.ranges import Vary
from rogueboard.lab.study import Study, Subject, overrides
from rogueboard.lab.sweeping import Sweep
from rogueboard.lab.timing import Timing
from rogueboard.lab.totals import Summary
from rogueboard.lab.tuning import Tuning
from rogueboard.lab.workshop import Report, Workshop
from rogueboard.scenarios import loading, shell, template
from rogueboard.scenarios.errors import FileError, RogueboardError, ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.lineup import Bot, Lineup
from rogueboard.scenarios.playable import checked_seed

Settings = Mapping[str, Any] | None
S = TypeVar("S", bound=Study)


class Where(TypedDict, total=False):
    """Where the games are played, and where the results go."""

    workers: int | None
    cluster: str | None
    out: Name | None
    resume: bool
    force: bool
    progress: Report | None


def simulate(
    scenario: Name,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: Bot = None,
    precision: str | float | None = None,
    keep: bool = True,
    **where: Unpack[Where],
) -> Summary:
    """Play a batch, with `bot` in the human seats: a name or a function. If `keep`, `table` has every game."""
    subject = Subject(scenario, settings, bot)
    lineup = subject.lineup
    with Workshop(seed, kind="summary", **where) as workshop:
        return _conclude(simulation.simulate(lineup, workshop, games, precision, keep), subject, workshop, lineup)


def compare(
    scenario: Name,
    other: Name | None = None,
    *,
    change: Settings = None,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    early: bool | None = None,
    paired: bool = True,
    **where: Unpack[Where],
) -> Comparison:
    """Compare a scenario with another, or with itself under `change`. Unless `games` is given, it stops `early`."""
    if other is None and not change:
        raise ScenarioError("compare needs a second scenario or a change, such as enemy.grunt.hp=3")
    if change and not isinstance(change, Mapping):
        raise ScenarioError(f'change: expected values by key, like {{"enemy.grunt.hp": 3}}, not {change!r}')
    before, after = Subject(scenario, settings, bot), Subject(other or scenario, settings, bot)
    change = change or {}
    sides = before.lineup, after.changed(change, by="--change")
    for subject in before, after:
        subject.will_use(change.values())
    after.check_names(change, by="--change")
    changes = overrides(before.unchanged), overrides(after.source(change))
    with Workshop(seed, kind="comparison", **where) as workshop:
        early = games is None if early is None else early
        result = comparison.compare(*sides, workshop, games, Metric.named(metric), early, paired)
        result.before.changes, result.after.changes = changes
        result.warnings += after.misspellings()
        return _conclude(result, before, workshop)


def sweep(
    scenario: Name,
    vary: Vary,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    **where: Unpack[Where],
) -> Sweep:
    """Play `games` for each combination of the values in `vary`, which is by key."""
    with Workshop(seed, kind="sweep", **where) as workshop:
        subject = Subject(scenario, settings, bot)
        return _conclude(sweeping.sweep(subject, vary, workshop, games, Metric.named(metric)), subject, workshop)


def ablate(
    scenario: Name,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    **where: Unpack[Where],
) -> Ablation:
    """Price every cheat, spell, enemy type, special move and mod, by switching each off."""
    with Workshop(seed, kind="ablation", **where) as workshop:
        subject = Subject(scenario, settings, bot)
        loading.one_game(subject.lineup.scenario)
        return _conclude(ablation.ablate(subject, workshop, games, Metric.named(metric)), subject, workshop)


def tune(
    scenario: Name,
    target: str,
    vary: Vary,
    *,
    file: Name | None = None,
    games: int | None = None,
    tries: int | None = None,
    confirm_games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    bot: Bot = None,
    **where: Unpack[Where],
) -> Tuning:
    """Find the smallest change within `vary` that meets a target like "white=55%", and test it on fresh seeds.

    The test plays at most `confirm_games`. If the target is `reached`, the change is written to `file`.
    """
    subject, force = Subject(scenario, settings, bot), where.get("force", False)
    if file is not None:
        template.check_output(Path(file), subject.lineup.scenario, subject.unchanged, template.TUNED, force=force)
        template.check_changes(subject.unchanged)
        _check_writable(Path(file))
    with Workshop(seed, kind="tuning", **where) as workshop:
        result = tuning.tune(subject, vary, target, workshop, games, tries, confirm_games)
        if file is not None and result.reached and (result.confirmed or not result.interrupted):
            _write_tuned(result, subject, target, Path(file), force)
        return _conclude(result, subject, workshop)


def expect(
    scenario: Name,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    **where: Unpack[Where],
) -> Expectations:
    """Test the scenario's [[expect]] tables. The verdict is pass, fail or undecided."""
    with Workshop(seed, kind="expectations", **where) as workshop:
        subject = Subject(scenario, settings)
        return _conclude(expectations.check(subject, workshop, games), subject, workshop)


def matrix(
    scenario: Name = "bloody/duel",
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    **where: Unpack[Where],
) -> Matrix:
    """Fight `games` duels of each pairing of pieces, or of each piece and boss. `bot` fights for both sides."""
    with Workshop(seed, kind="matrix", **where) as workshop:
        subject = Subject(scenario, settings, bot)
        result = pairings.matrix(loading.checked_any(subject.source()), workshop, games, bot)
        return _conclude(result, subject, workshop)


def bench(
    scenario: Name = "enemies/level-4",
    seconds: float = 2.0,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    progress: Report | None = None,
) -> Timing:
    """Time the scenario's ticks, its systems and its bots on one thread."""
    subject = Subject(scenario, settings, bot)
    loading.one_game(subject.lineup.scenario)
    result = timing.bench(subject.lineup, checked_seed(seed), seconds, progress)
    return replace(result, changes=overrides(subject.unchanged))


def _check_writable(file: Path) -> None:
    """Or a long search would be lost at its very end."""
    folder = next(above for above in file.absolute().parents if os.path.lexists(above))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise FileError(f"{file}: cannot be written: {folder} is not a folder that takes new files")


def _write_tuned(result: Tuning, subject: Subject, target: str, file: Path, force: bool) -> None:
    """Write the tuned scenario, and name it in the result. If that fails, the result still has the values."""
    assert result.best
    bot = subject.bot if isinstance(subject.bot, str) else None
    options = template.options_to_play(subject.lineup.scenario, bot)

    def command(name: Name) -> str:
        return " ".join(["rogueboard simulate", *map(shell.quote, [name, *options])])

    try:
        comment = tuning_text.file_comment(result, target, command(file.name))
        template.write_changes(subject.source(result.best.changes), file, comment, force=force)
    except RogueboardError as error:
        result.warnings.append(str(error))
    else:
        result.file, result.command = os.fspath(file), command(file)


def _conclude(study: S, subject: Subject, workshop: Workshop, lineup: Lineup | None = None) -> S:
    """Add what the user changed to the study, and publish it."""
    study.changes, study.source = overrides(subject.unchanged), subject.unchanged.name
    study.warnings = list(dict.fromkeys([*subject.misspellings(), *study.warnings]))

    def write(draft: Path) -> None:
        from rogueboard.lab import publishing  # It loads pyarrow and the templates.

        publishing.write(study, draft, lineup)

    return workshop.conclude(study, write)
