"""The cards of each study that is made of several batches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import Any

from rogueboard.lab.output import formatting, price_text, skill_text, timing_text, tuning_text
from rogueboard.lab.output.formatting import (
    WIN_RATE,
    Band,
    format_assignments,
    format_estimate,
    format_inline,
    noun_for,
)
from rogueboard.lab.report.audit_cards import audit_content
from rogueboard.lab.report.charts import (
    TONES,
    Axis,
    Badge,
    Card,
    Command,
    Dot,
    ErrorBar,
    MatrixCell,
    PageContent,
    Plot,
    Series,
    Table,
    point_estimate,
    win_rate_colour,
)
from rogueboard.lab.report.design_cards import generation_content, suggestions_content
from rogueboard.lab.report.rating_cards import rating_content
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.audit import Audit
from rogueboard.lab.studies.base import Study, study_metric
from rogueboard.lab.studies.benchmark import Timing
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import Suggestions
from rogueboard.lab.studies.expectations import AUDIT, Expectations
from rogueboard.lab.studies.matchup_matrix import Matchup, Matrix
from rogueboard.lab.studies.parameter_sweep import Sweep, Trial
from rogueboard.lab.studies.rating import Rating
from rogueboard.lab.studies.run_ablation import RunAblation
from rogueboard.lab.studies.skill_check import SkillCheck
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.systems.board.wording import pluralize

_VERDICT_TONES = {"pass": "green", "fail": "rose", "higher": "blue", "lower": "amber", "undecided": "muted"}
_MAX_PLOTS, _MAX_ROWS = 8, 1000
_MEAN = Metric("turns")


@singledispatch
def study_content(study: Study) -> PageContent:
    """Return the content of a study's page. Each kind of study registers its own function."""
    raise NotImplementedError


study_content.register(Rating, rating_content)
study_content.register(Suggestions, suggestions_content)
study_content.register(Generation, generation_content)
study_content.register(Audit, audit_content)


def _badge(verdict: str) -> Badge:
    """Return a badge in the verdict's colour."""
    return Badge(verdict, _VERDICT_TONES[verdict])


def _skill_card(checks: dict[str, SkillCheck], heading: str, metric: Metric, note: str) -> Card:
    """Return the table of each change's difference for a weak and a strong player."""
    players = [(name, player) for name, check in checks.items() for player in (check.weak, check.strong)]
    axis = Axis.around((player.difference for _, player in players), metric.is_rate, 0)
    rows = [
        (
            f"{name}, for {player.bot}" if name else player.bot,
            ErrorBar(axis, player.difference, _VERDICT_TONES[player.verdict], mark=0),
            format_estimate(metric, player.difference, "+"),
            format_estimate(metric, player.before),
            format_estimate(metric, player.after),
            _badge(player.verdict),
        )
        for name, player in players
    ]
    table = Table((heading, axis, "Difference", "Before", "After", "Verdict"), rows)
    return Card("A weak player and a strong one", [table], note, wide=True)


@study_content.register
def _comparison_content(comparison: Comparison) -> PageContent:
    """Return a comparison's report page: each metric before and after, and a table of what was changed."""
    before, after, chosen = comparison.before, comparison.after, study_metric(comparison, comparison.metric)
    cards = []
    for metric in (study_metric(comparison, name) for name in dict.fromkeys([chosen.name, *comparison.differences])):
        old, new, change = before.estimate(metric), after.estimate(metric), comparison.differences[metric.name]
        axis = Axis.around([old, new], metric.is_rate, parts=2)
        apart = Axis.around([change], metric.is_rate, 0, parts=2)
        rows = [
            (name, ErrorBar(axis, found, tone), format_estimate(metric, found))
            for name, found, tone in (("Before", old, "muted"), ("After", new, "gold"))
        ]
        difference = "After less before", ErrorBar(apart, change, "blue", mark=0), format_estimate(metric, change, "+")
        cards.append(Card(metric.title, [Table(("", axis, ""), rows), Table(("", apart, ""), [difference])]))
    changes = [
        ("scenario", before.scenario, after.scenario),
        ("bots", *(formatting.format_bots(s.bots) for s in (before, after))),
        *formatting.differing_settings(comparison),
    ]
    note = f"White's change in Elo: {formatting.format_elo(comparison.elo).inline_text()}."
    if comparison.early:
        most = pluralize(comparison.most_games, "pair")
        note += f" It could stop before {most}, so the differences' intervals are widened."
    cards[0] = replace(cards[0], note=note)
    cards.append(Card("What was compared", [Table(("", "Before", "After"), changes, left=3)], wide=len(changes) > 5))
    warnings = []
    if check := comparison.skill_check:
        sentence = skill_text.comparison_finding(comparison)
        cards.append(_skill_card({"": check}, "Player", chosen, "" if check.differs else sentence))
        warnings = [sentence] if check.differs else []
    each, finding = f"{noun_for(comparison.games, 'pair')} of games", formatting.comparison_finding(comparison)
    return PageContent("Comparison", each, finding, cards, warnings=warnings, other_settings=after.settings)


def _dot(x: float, trial: Trial, metric: Metric) -> Dot:
    """Return a trial's point on a plot, with its tooltip."""
    found = trial.estimates[metric.name]
    return Dot(x, found, f"{', '.join(format_assignments(trial.changes))}: {format_inline(metric, found)}")


def _setting_axis(trials: Sequence[Trial], key: str) -> tuple[Axis, dict[str, float]]:
    """Return an axis for a setting, and the position on it of each value, by the value's text."""
    values: dict[str, Any] = {format_value(trial.changes[key]): trial.changes[key] for trial in trials}
    if len(values) > 1 and all(type(value) in (int, float) for value in values.values()):
        return Axis.over(values.values(), whole=all(type(value) is int for value in values.values()), parts=6), values
    return Axis.of_labels([label.strip('"') for label in values]), {label: n for n, label in enumerate(values)}


def _trials(title: str, trials: Sequence[Trial], metric: Metric, band: Band | None = None) -> Card:
    """Return a table with a row for each trial."""
    others, keys = metric.others, list(trials[0].changes)
    axis = Axis.around((trial.estimates[metric.name] for trial in trials), metric.is_rate, *band or ())
    rows = [
        (
            *map(format_value, trial.changes.values()),
            ErrorBar(axis, trial.estimates[metric.name], band=band),
            *(format_estimate(shown, trial.estimates[shown.name]) for shown in (metric, *others)),
        )
        for trial in trials[:_MAX_ROWS]
    ]
    table = Table((*keys, axis, metric.title, *(other.title for other in others)), rows, left=len(keys))
    note = f"These are the first {_MAX_ROWS:,}; the CSV file has all." if len(trials) > _MAX_ROWS else ""
    return Card(title, [table], note, wide=True)


def _curves(sweep: Sweep, metric: Metric) -> Iterator[Card]:
    """Yield the plots of a sweep.

    The key with the most values is on the x axis. The next key gives a plot's lines, and the others give the plots.
    """
    across, *rest = sorted(sweep.keys, key=lambda key: -len(_setting_axis(sweep.points, key)[1]))
    x, places = _setting_axis(sweep.points, across)
    y = Axis.around((point.estimates[metric.name] for point in sweep.points), metric.is_rate)
    groups: dict[str, dict[str, list[Dot]]] = {}
    for point in sweep.points:
        line, group = (
            ", ".join(format_assignments({key: point.changes[key] for key in keys})) for keys in (rest[:1], rest[1:])
        )
        dot = _dot(places[format_value(point.changes[across])], point, metric)
        groups.setdefault(group, {}).setdefault(line, []).append(dot)
    plots = [
        (group, list(lines.items())[first : first + len(TONES)])
        for group, lines in groups.items()
        for first in range(0, len(lines), len(TONES))
    ]
    for number, (group, lines) in enumerate(plots[:_MAX_PLOTS], 1):
        series = [
            Series(name, tone, sorted(dots, key=lambda dot: dot.x))
            for (name, dots), tone in zip(lines, TONES, strict=False)
        ]
        note = "The other points are only in the table." if number == _MAX_PLOTS < len(plots) else ""
        yield Card(group or metric.title, [Plot(x, y, across, metric.title, series)], note, wide=len(plots) == 1)


@study_content.register
def _sweep_content(sweep: Sweep) -> PageContent:
    """Return a sweep's report page: the metric's curves, and a table of every point."""
    metric = study_metric(sweep, sweep.metric)
    values = [point.estimates[metric.name].value or 0 for point in sweep.points]
    finding = f"{metric.title}: from {formatting.format_band(metric, (min(values), max(values)))}." if values else ""
    cards = [*_curves(sweep, metric), _trials("Every point", sweep.points, metric)] if values else []
    if any(key.startswith("players") for key in sweep.keys):
        finding += " The bots differ from point to point."
    return PageContent(
        "Sweep",
        f"{noun_for(sweep.games, 'game')} for each point",
        f"{finding} {formatting.short_point_note(sweep)}".rstrip(),
        cards,
    )


@study_content.register
def _ablation_content(ablation: Ablation) -> PageContent:
    """Return an ablation's report page: a table of the difference that switching off each part makes."""
    metric = study_metric(ablation, ablation.metric)
    axis = Axis.around((part.differences[metric.name] for part in ablation.parts), metric.is_rate, 0)
    rows = [
        (
            formatting.part_name(part),
            ErrorBar(axis, part.differences[metric.name], _VERDICT_TONES[part.verdict], mark=0),
            format_estimate(metric, part.differences[metric.name], "+"),
            format_estimate(metric, part.without[metric.name]),
            formatting.format_elo(part.elo),
            Badge(formatting.part_verdict(part), _VERDICT_TONES[part.verdict]),
        )
        for part in ablation.parts
    ]
    table = Table(("Switched off", axis, "Difference", "Without it", "White's Elo", "Verdict"), rows)
    note = "A difference is the figure without the part, less that with it, on the same seeds."
    note = " ".join([note, *formatting.ablation_notes(ablation)])
    finding = f"{metric.title} with everything: {format_inline(metric, ablation.whole[metric.name])}."
    cards = [Card("What each part does", [table], note, wide=True)]
    if checks := {formatting.part_name(part): part.skill_check for part in ablation.parts if part.skill_check}:
        cards.append(_skill_card(checks, "Switched off", metric, skill_text.ablation_note(ablation)))
    each = f"{noun_for(ablation.games, 'game')} without each part"
    return PageContent("Ablation", each, finding, cards, warnings=skill_text.ablation_warnings(ablation))


@study_content.register
def _prices_content(ablation: RunAblation) -> PageContent:
    """Return the report page of a run's ablation: a table of what each relic and each kind of reward adds."""
    metric, axis = study_metric(ablation, ablation.metric), Axis.around((p.price for p in ablation.parts), False, 0)
    rows = [
        (
            part.title,
            ErrorBar(axis, part.price, _VERDICT_TONES[part.verdict], mark=0),
            format_estimate(price_text.PRICE, part.price, "+"),
            format_estimate(metric, part.gains[metric.name], "+"),
            f"{part.games:,}",
            Badge(price_text.verdict(part), _VERDICT_TONES[part.verdict]),
        )
        for part in ablation.parts
    ]
    table = Table(("Starting with", axis, "Price in boards", metric.title, "Runs", "Verdict"), rows)
    card = Card("What each relic is worth", [table], " ".join(price_text.notes(ablation)), wide=True)
    return PageContent("Ablation", noun_for(ablation.games, "run"), price_text.finding(ablation), [card])


def _search(tuning: Tuning, metric: Metric, band: Band) -> Card:
    """Return the plot of every try. Its x axis is the setting, or the try's number if there are several settings."""
    tries, (key, *more) = tuning.tries, tuning.original
    if more:
        x, places = Axis.over([0, len(tries) + 1], whole=True, parts=6), [n + 1.0 for n in range(len(tries))]
    else:
        x, known = _setting_axis(tries, key)
        places = [known[format_value(trial.changes[key])] for trial in tries]
    dots = [(_dot(place, trial, metric), trial == tuning.best) for place, trial in zip(places, tries, strict=True)]
    series = [
        Series(name, tone, [dot for dot, best in dots if best == chosen], joined=False)
        for name, tone, chosen in (("Tried", "blue", False), ("Chosen" if tuning.reached else "Nearest", "gold", True))
    ]
    y = Axis.around((dot.y for dot, _ in dots), metric.is_rate, *band)
    note = f"The green band is the target, {formatting.format_band(metric, band)}."
    note += f" The scenario has {', '.join(format_assignments(tuning.original))}."
    return Card("The search", [Plot(x, y, "Try" if more else key, metric.title, series, band=band)], note, wide=True)


@study_content.register
def _tuning_content(tuning: Tuning) -> PageContent:
    """Return a tuning's report page: the change, what to do next, the tests on fresh seeds, and every try."""
    metric, band = study_metric(tuning, tuning.metric), (tuning.low, tuning.high)
    finding = f"{tuning_text.headline(tuning)} {tuning_text.target(tuning)}"
    values = Table(tuning_text.values_headings(tuning), tuning_text.values(tuning))
    next_step = Card("What to do next", [Command(tuning.command)] if tuning.command else [], tuning_text.advice(tuning))
    cards = [Card("The change", [values], tuning_text.file_note(tuning)), next_step]
    if tuning.confirmations:
        cards.append(_confirmations(tuning, metric, band))
    if tuning.tries and tuning.edits is None:
        cards += [_search(tuning, metric, band), _trials("Every try", tuning.tries, metric, band)]
    return PageContent("Tuning", f"{noun_for(tuning.games, 'game')} {tuning_text.each_try(tuning)}", finding, cards)


def _confirmations(tuning: Tuning, metric: Metric, band: Band) -> Card:
    """Return the table of the tries that were tested on fresh seeds."""
    axis = Axis.around((each.estimates[metric.name] for each in tuning.confirmations), metric.is_rate, *band, parts=3)
    rows = [
        (
            ", ".join(map(format_value, each.changes.values())) if tuning.edits is None else str(number),
            ErrorBar(axis, each.estimates[metric.name], _VERDICT_TONES[each.verdict], band=band),
            format_estimate(metric, each.estimates[metric.name]),
            f"{each.games:,}",
            _badge(each.verdict),
        )
        for number, each in enumerate(tuning.confirmations, 1)
    ]
    table = Table((", ".join(tuning.original) or "Attempt", axis, "Found", "Games", "Verdict"), rows)
    note = (
        "A try passes once its whole interval is in the green band, and fails once none of it is. "
        f"It plays at most {pluralize(tuning.confirm_games, 'game')}. It may stop sooner, so its interval is widened."
    )
    return Card("Tested on fresh seeds", [table], note)


@study_content.register
def _expectations_content(expectations: Expectations) -> PageContent:
    """Return the report page of expectations: a card for each, with its estimate, band and verdict."""
    cards = []
    for found in expectations.findings:
        if found.metric == AUDIT:
            table = Table(("Verdict", "Findings"), [(_badge(found.verdict), f"{found.estimate.value or 0:,.0f}")])
            cards.append(Card("A clean audit", [table], f"{pluralize(found.games, 'game')}. {found.note}"))
            continue
        metric, band = study_metric(expectations, found.metric), (found.low, found.high)
        axis = Axis.around([found.estimate], metric.is_rate, *band, parts=3)
        error_bar = ErrorBar(axis, found.estimate, _VERDICT_TONES[found.verdict], band=band)
        table = Table(
            ("Verdict", axis, "Found"), [(_badge(found.verdict), error_bar, format_estimate(metric, found.estimate))]
        )
        note = f"{formatting.format_bots(found.bots)}. {pluralize(found.games, 'game')}. {found.note}"
        cards.append(Card(f"{metric.title}, {formatting.format_band(metric, band)}", [table], note))
    finding = f"Verdict: {expectations.verdict}. An expectation passes when its whole interval is in the green band."
    return PageContent("Expectations", f"{noun_for(expectations.games, 'game')} in all", finding, cards)


def timing_content(timing: Timing) -> PageContent:
    """Return the cards of a benchmark: its rates and latencies, and each system's share of a tick."""
    timed = [
        ("AI ticks", timing.ticks_per_second, timing.latency_us),
        ("Bot's moves", timing.decisions_per_second, timing.thinking_us),
    ]
    rates = [(name, f"{rate:,.0f}", *(f"{us:,.2f}" for us in latency.values())) for name, rate, latency in timed]
    axis = Axis.over([0, *timing.systems_us.values()], parts=2)
    systems = [
        (name, ErrorBar(axis, point_estimate(us), filled=True), f"{us:,.3f}") for name, us in timing.systems_us.items()
    ]
    cards = [
        Card("Speed", [Table(("", "A second", *(f"{name} µs" for name in timing.latency_us)), rates)]),
        Card("Systems", [Table(("System", axis, "µs a tick"), systems)]),
    ]
    finding = f"{timing.ticks_per_second:,.0f} ticks a second on one thread."
    if comparison := timing.comparison:
        changes = Table(timing_text.CHANGE_HEADINGS, timing_text.change_rows(comparison))
        cards.append(Card(f"Compared with {comparison.file}", [changes]))
        finding = " ".join([finding, timing_text.games_sentence(comparison), *comparison.differences])
    return PageContent("Benchmark", noun_for(timing.games, "game"), finding, cards)


def _matrix_cell(matchup: Matchup) -> MatrixCell:
    """Return a matchup's cell: its win rate, error bar and time to kill."""
    wins, seconds = matchup.wins, matchup.seconds_to_kill.value
    error_bar = ErrorBar(Axis.over([0, 1], rate=True, parts=2), wins, "paper")
    detail = "no knockout" if seconds is None else f"{seconds:.1f} s to kill"
    return MatrixCell(format_estimate(WIN_RATE, wins), win_rate_colour(wins), error_bar, detail)


@study_content.register
def _matrix_content(matrix: Matrix) -> PageContent:
    """Return a duel matrix's report page: the grid of win rates, the damage by move, and every pairing."""
    squares = [(name.title(), *map(_matrix_cell, row.values())) for name, row in matrix.pairings.items()]
    grid = Table(("", *(name.replace("-", " ").title() for name in matrix.defenders)), squares)
    pairings = [
        (
            attacker,
            defender,
            format_estimate(WIN_RATE, p.wins),
            format_estimate(_MEAN, p.seconds_to_kill),
            f"{p.ties:,}",
            f"{p.timeouts:,}",
        )
        for attacker, row in matrix.pairings.items()
        for defender, p in row.items()
    ]
    dealt = [(piece, move, n) for piece in matrix.pairings for move, n in matrix.damage(piece).items()]
    scale = Axis.over([0, *(n for *_, n in dealt)], parts=2)
    damage = [(piece, move, ErrorBar(scale, point_estimate(n), filled=True), f"{n:,.1f}") for piece, move, n in dealt]
    headings = "Attacker", "Defender", "Wins", "Seconds to kill", "Ties", "Timeouts"
    cards = [
        Card("How often the row beats the column", [grid], "The row attacks, and loses a tie.", wide=True),
        Card("Damage by move", [Table(("Piece", "Move", scale, "A duel"), damage, left=2)]),
    ]
    appendix = Card("Every pairing", [Table(headings, pairings, left=2)])
    means = {name: sum(p.wins.value or 0 for p in row.values()) / len(row) for name, row in matrix.pairings.items()}
    worst, *_, best = sorted(means, key=means.__getitem__)
    finding = f"The {best} wins the most ({means[best]:.0%}), and the {worst} the least ({means[worst]:.0%})."
    return PageContent("Matrix", f"{noun_for(matrix.games, 'duel')} of each pairing", finding, cards, [appendix])
