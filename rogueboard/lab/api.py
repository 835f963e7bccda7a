"""The lab's public calls. Each takes `settings` as `--set` does, and raises Interrupted after a Ctrl-C."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack, overload

from rogueboard.lab.execution.study_runner import ProgressCallback, StudyRunner
from rogueboard.lab.output import tuning_text
from rogueboard.lab.statistics.metrics import RATING
from rogueboard.lab.studies import (
    ablation,
    benchmark,
    comparison,
    expectations,
    matchup_matrix,
    parameter_sweep,
    rating,
    simulation,
    tuning,
)
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.audit import Audit, run_audit
from rogueboard.lab.studies.base import Displayable, Study, StudyInput, overrides
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.benchmark import Timing
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.design import generation
from rogueboard.lab.studies.design.edit_search import tune_by_edits
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import Suggestions, suggest
from rogueboard.lab.studies.expectations import Expectations
from rogueboard.lab.studies.matchup_matrix import Matrix
from rogueboard.lab.studies.parameter_sweep import Sweep
from rogueboard.lab.studies.rating import Rating
from rogueboard.lab.studies.run_ablation import RunAblation, ablate_run
from rogueboard.lab.studies.skill_check import wants_skill_check
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.lab.studies.value_ranges import Vary
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob, Bot
from rogueboard.scenarios.config import scaffold
from rogueboard.scenarios.errors import FileError, RogueboardError, ScenarioError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.text import shell

Settings = Mapping[str, Any] | None
S = TypeVar("S", bound=Study)


class RunOptions(TypedDict, total=False):
    """The options of every study: where its games are played, and where its results go."""

    workers: int | None
    cluster: str | None
    out: StrPath | None
    resume: bool
    force: bool
    progress: ProgressCallback | None


def simulate(
    scenario: StrPath,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: Bot = None,
    precision: str | float | None = None,
    keep: bool = True,
    **where: Unpack[RunOptions],
) -> Summary:
    """Play a batch, with `bot` in the human seats: a name or a function. If `keep`, `table` has every game."""
    study_input = StudyInput(scenario, settings, bot)
    job = study_input.job
    with StudyRunner(seed, kind="summary", **where) as runner:
        return _finish_study(simulation.simulate(job, runner, games, precision, keep), study_input, runner, job)


def rate(
    scenario: StrPath,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    **where: Unpack[RunOptions],
) -> Rating:
    """Measure the wins by rating, and find the rating that wins half. In a campaign, every stage gets one.

    By default most games go to the ratings near the answer. With `games`, every rating plays that many.
    """
    with StudyRunner(seed, kind="rating", **where) as runner:
        study_input = StudyInput(scenario, settings)
        return _finish_study(rating.rate(study_input, runner, games), study_input, runner)


def compare(
    scenario: StrPath,
    other: StrPath | None = None,
    *,
    change: Settings = None,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    early: bool | None = None,
    paired: bool = True,
    skill_check: bool | None = None,
    **where: Unpack[RunOptions],
) -> Comparison:
    """Compare a scenario with another, or with itself under `change`. Unless `games` is given, it stops `early`.

    A `skill_check` repeats it with a weak and a strong player. That is the default unless `bot` is an unrated one.
    """
    if other is None and not change:
        raise ScenarioError("compare needs a second scenario or a change, such as enemy.grunt.hp=3")
    if change and not isinstance(change, Mapping):
        raise ScenarioError(f'change: expected values by key, like {{"enemy.grunt.hp": 3}}, not {change!r}')
    before, after = StudyInput(scenario, settings, bot), StudyInput(other or scenario, settings, bot)
    change = change or {}
    sides = before.job, after.changed(change, by="--change")
    for study_input in before, after:
        study_input.will_use(change.values())
    after.check_names(change, by="--change")
    changes = overrides(before.unchanged), overrides(after.source(change))
    with StudyRunner(seed, kind="comparison", **where) as runner:
        early = games is None if early is None else early
        checks_skill = wants_skill_check(skill_check, bot, sides)
        result = comparison.compare(*sides, runner, games, before.metric(metric), early, paired, checks_skill)
        result.before.changes, result.after.changes = changes
        result.warnings += after.misspellings()
        return _finish_study(result, before, runner)


def sweep(
    scenario: StrPath,
    vary: Vary,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    **where: Unpack[RunOptions],
) -> Sweep:
    """Play `games` for each combination of the values in `vary`, which is by key."""
    with StudyRunner(seed, kind="sweep", **where) as runner:
        study_input = StudyInput(scenario, settings, bot)
        return _finish_study(
            parameter_sweep.sweep(study_input, vary, runner, games, study_input.metric(metric)), study_input, runner
        )


def ablate(
    scenario: StrPath,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: Bot = None,
    skill_check: bool | None = None,
    **where: Unpack[RunOptions],
) -> Ablation | RunAblation:
    """Price every cheat, spell, enemy type, special move and mod, by switching each off.

    A `skill_check` repeats it with a weak and a strong player. That is the default unless `bot` is an unrated one.
    A roguelike run gets a price for each relic instead, from about `games` runs that start with it.
    """
    with StudyRunner(seed, kind="ablation", **where) as runner:
        study_input = StudyInput(scenario, settings, bot)
        if modes.mode_of(study_input.job.scenario) is modes.ROGUE:
            if skill_check:
                raise ScenarioError("a run's prices have no skill check; repeat the study with another --bot")
            return _finish_study(
                ablate_run(study_input, runner, games, study_input.metric(metric)), study_input, runner
            )
        modes.require_single_game(study_input.job.scenario)
        checks_skill = wants_skill_check(skill_check, bot, [study_input.job])
        result = ablation.ablate(study_input, runner, games, study_input.metric(metric), checks_skill)
        return _finish_study(result, study_input, runner)


class TuneOptions(RunOptions, total=False):
    """The other options of `tune`."""

    file: StrPath | None
    games: int | None
    tries: int | None
    confirm_games: int | None
    seed: int | None
    settings: Settings
    bot: Bot


@overload
def tune(scenario: StrPath, target: str, vary: Vary | None = None, **options: Unpack[TuneOptions]) -> Tuning: ...
@overload
def tune(scenario: StrPath, target: None = None, vary: None = None, **options: Unpack[TuneOptions]) -> Suggestions: ...
def tune(
    scenario: StrPath,
    target: str | None = None,
    vary: Vary | None = None,
    *,
    file: StrPath | None = None,
    games: int | None = None,
    tries: int | None = None,
    confirm_games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    bot: Bot = None,
    **where: Unpack[RunOptions],
) -> Tuning | Suggestions:
    """Find the smallest change within `vary` that meets a target like "white=55%" or "rating=1200".

    It is then tested on fresh seeds. The test plays at most `confirm_games`. If the target is `reached`, the
    change is written to `file`. Without `vary`, it chooses up to `tries` small edits itself. Without a target either,
    it returns the few smallest edits that make the scenario easier, and harder.
    """
    study_input, force = StudyInput(scenario, settings, bot), where.get("force", False)
    if target is None:
        for option, given in {"vary": vary, "file": file, "tries": tries, "confirm-games": confirm_games}.items():
            if given is not None:
                raise ScenarioError(f"--{option} needs a --target, such as white=55% or rating=1200")
        with StudyRunner(seed, kind="suggestions", **where) as runner:
            return _finish_study(suggest(study_input.unchanged, runner, bot, games), study_input, runner)
    if file is not None:
        scaffold.check_output(
            Path(file), study_input.job.scenario, study_input.unchanged, scaffold.TUNED_COMMENT, force=force
        )
        scaffold.check_changes(study_input.unchanged)
        _check_writable(Path(file))
    with StudyRunner(seed, kind="tuning", **where) as runner:
        if vary is None:
            result = tune_by_edits(study_input, target, runner, games, tries, confirm_games)
        else:
            result = tuning.tune(study_input, vary, target, runner, games, tries, confirm_games)
        if file is not None and result.reached and (result.confirmed or not result.interrupted):
            _write_tuned(result, study_input, target, Path(file), force)
        return _finish_study(result, study_input, runner)


def generate(
    file: StrPath | None,
    scenario: StrPath = "enemies/bestiary",
    rating: int = 1200,
    *,
    seed: int | None = None,
    settings: Settings = None,
    **where: Unpack[RunOptions],
) -> Generation:
    """Write a level that a player of that rating wins half the time, from the scenario's enemies and terrain.

    It has passed the audit, and its rating has been confirmed on fresh seeds. With None for `file`, the level is only
    in the result's `text`. Raises ScenarioError if the scenario's enemies make no such level.
    """
    study_input, force = StudyInput(scenario, settings), where.get("force", False)
    source, path = study_input.unchanged, None if file is None else Path(file)
    if path:
        scaffold.check_output(path, study_input.job.scenario, source, generation.GENERATED_COMMENT, force=force)
        _check_writable(path)
    report = where.get("progress") or (lambda stage, done, total: None)
    # Its batches are many and tiny, so the whole search's progress takes the place of theirs.
    where["progress"] = lambda stage, done, total: None if stage == "playing" else report(stage, done, total)
    with StudyRunner(seed, kind="generation", **where) as runner:
        folder = path.parent if path else Path()
        result = generation.generate(
            source, rating, folder, runner, lambda share: report("generating", int(100 * share), 100)
        )
        if path and result.text:
            files.export(path, "toml", result.text.encode(errors="replace"), force=force)
            arguments = path, *scaffold.options_to_play(study_input.job.scenario)
            result.scenario = result.file = os.fspath(path)
            result.command = " ".join(["rogueboard", "play", *map(shell.quote, arguments)])
        return _finish_study(result, study_input, runner)


def expect(
    scenario: StrPath,
    *,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    **where: Unpack[RunOptions],
) -> Expectations:
    """Test the scenario's [[expect]] tables. The verdict is pass, fail or undecided."""
    with StudyRunner(seed, kind="expectations", **where) as runner:
        study_input = StudyInput(scenario, settings)
        return _finish_study(expectations.check_expectations(study_input, runner, games), study_input, runner)


def audit(
    scenario: StrPath,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    moves: int | None = None,
    examples: int | None = None,
    only: Sequence[str] | str = (),
    **where: Unpack[RunOptions],
) -> Audit:
    """Look for forced losses, unwinnable games, cheap wins, stalls and button loops, in `games` seeds.

    `only` names the kinds to look for. Losses are looked for within `moves`. The first `examples` findings of each
    kind get a replay and a position.
    """
    with StudyRunner(seed, kind="audit", **where) as runner:
        study_input = StudyInput(scenario, settings)
        return _finish_study(run_audit(study_input.job, runner, games, moves, examples, only), study_input, runner)


def matrix(
    scenario: StrPath = "bloody/duel",
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    **where: Unpack[RunOptions],
) -> Matrix:
    """Fight `games` duels of each pairing of pieces, or of each piece and boss. `bot` fights for both sides."""
    with StudyRunner(seed, kind="matrix", **where) as runner:
        study_input = StudyInput(scenario, settings, bot)
        result = matchup_matrix.matrix(modes.build_scenario(study_input.source()), runner, games, bot)
        return _finish_study(result, study_input, runner)


def bench(
    scenario: StrPath = "enemies/level-4",
    seconds: float = 2.0,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: Bot = None,
    save: StrPath | None = None,
    compare: StrPath | None = None,
    force: bool = False,
    progress: ProgressCallback | None = None,
) -> Timing:
    """Time the scenario's ticks, its systems and its bots on one thread.

    `save` is a file for the figures. `compare` is such a file from an earlier run, whose seed is then the default.
    """
    study_input = StudyInput(scenario, settings, bot)
    modes.require_single_game(study_input.job.scenario)
    result = benchmark.bench(study_input.job, seed, seconds, progress, save=save, compare=compare, force=force)
    return replace(result, changes=overrides(study_input.unchanged))


def _check_writable(file: Path) -> None:
    """Raise FileError now if the file cannot be written, so that a long search is not lost at its end."""
    folder = next(above for above in file.absolute().parents if os.path.lexists(above))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise FileError(f"{file}: cannot be written: {folder} is not a folder that takes new files")


def _write_tuned(result: Tuning, study_input: StudyInput, target: str, file: Path, force: bool) -> None:
    """Write the tuned scenario, and name it in the result. If that fails, the result still has the values."""
    assert result.best
    bot = study_input.bot if isinstance(study_input.bot, str) else None
    options = scaffold.options_to_play(study_input.job.scenario, bot)

    def command(name: StrPath) -> str:
        return " ".join(
            ["rogueboard", "rate" if result.metric == RATING.name else "simulate", *map(shell.quote, [name, *options])]
        )

    try:
        comment = tuning_text.file_comment(result, target, command(file.name))
        scaffold.write_changes(study_input.source(result.best.changes), file, comment, force=force)
    except RogueboardError as error:
        result.warnings.append(str(error))
    else:
        result.file, result.command = os.fspath(file), command(file)


def _finish_study(study: S, study_input: StudyInput, runner: StudyRunner, job: BatchJob | None = None) -> S:
    """Add what the user changed to the study, and publish it."""
    study.changes, study.source = overrides(study_input.unchanged), study_input.unchanged.name
    study.warnings = list(dict.fromkeys([*study_input.misspellings(), *study.warnings]))

    def write(draft: Path) -> None:
        from rogueboard.lab import publish  # It loads pyarrow and the templates.

        publish.write_study(study, draft, job)

    return runner.conclude(study, write)


def _notebook_html(result: Study | Timing) -> str:
    """Return a result's tables and plots, for a notebook."""
    from rogueboard.lab.report import notebook  # It loads the templates.

    return notebook.render(result)


Displayable.render_html = _notebook_html
