"""The result of `tune` in words, for the terminal, the page and the head of the tuned file."""

from rogueboard.lab.output import formatting
from rogueboard.lab.statistics.metrics import RATING
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.expectations import FAIL, PASS
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.lab.studies.tuning_confirmation import Confirmation
from rogueboard.scenarios.config.scaffold import TUNED_COMMENT
from rogueboard.systems.board.wording import pluralize


def headline(tuning: Tuning) -> str:
    """Return the verdict, and the change that it is about."""
    if not tuning.best:
        return "Undecided: no try was finished." if tuning.interrupted else "Fail: no try could be played."
    if tuning.edits is not None:
        return _edits_headline(tuning, len(tuning.edits))
    change = ", ".join(formatting.format_assignments(tuning.best.changes))
    if tuning.verdict == PASS and tuning.best.changes == tuning.original:
        return f"Pass: the scenario meets the target as it stands, with {change}."
    if tuning.verdict == PASS:
        return f"Pass: {change} meets the target."
    if tuning.verdict == FAIL:
        return f"Fail: no change was found that meets the target. The nearest try was {change}."
    if tuning.interrupted:
        return f"Undecided: the study was stopped. The best try until then was {change}."
    return f"Undecided: {change} may meet the target, but the games ran out before that was clear."


def _edits_headline(tuning: Tuning, count: int) -> str:
    """Return the verdict on the edits that `tune` has chosen."""
    what = f"with {pluralize(count, 'edit')}" if count else "as it stands"
    if tuning.verdict == PASS:
        return f"Pass: the scenario meets the target {what}."
    if tuning.verdict == FAIL:
        return f"Fail: no edits were found that meet the target. The nearest was the scenario {what}."
    if tuning.interrupted:
        return f"Undecided: the study was stopped. The best try until then was the scenario {what}."
    return f"Undecided: the scenario may meet the target {what}, but the games ran out before that was clear."


def target(tuning: Tuning) -> str:
    """Return the sentence that states the metric and the range that it should reach."""
    metric = study_metric(tuning, tuning.metric)
    return f"Target: {metric.title}, {formatting.format_band(metric, (tuning.low, tuning.high))}."


def evidence(tuning: Tuning, confirmation: Confirmation) -> str:
    """Return what a confirmation measured."""
    found = formatting.format_inline(study_metric(tuning, tuning.metric), confirmation.estimates[tuning.metric])
    games = pluralize(confirmation.games, "fresh game")
    return f"On up to {games} a rating: {found}." if tuning.metric == RATING.name else f"On {games}: {found}."


def each_try(tuning: Tuning) -> str:
    """Return the words that follow the study's number of games."""
    if tuning.edits is not None:
        return "at most for each edit"
    return "at most for each rating of a try" if tuning.metric == RATING.name else "for each try"


def values(tuning: Tuning) -> list[tuple[str, str, str]]:
    """Return each setting with its old value and that of the best try, or each edit with the figure after it."""
    if tuning.edits is not None:
        return [
            (step.sentence, step.bot, formatting.format_inline(study_metric(tuning, step.metric), step.after))
            for step in tuning.edits
        ]
    changes = tuning.best.changes if tuning.best else {}
    return [(key, str(tuning.original[key]), str(value)) for key, value in changes.items()]


def values_headings(tuning: Tuning) -> tuple[str, str, str]:
    """Return the column headings for the table of tuned settings."""
    if tuning.edits:
        return "Edit", "Player", study_metric(tuning, tuning.edits[0].metric).title
    return "Setting", "Old", "New" if tuning.reached else "Nearest"


def file_note(tuning: Tuning) -> str:
    """Return the sentence that says which scenario file was written, if any."""
    return f"Wrote {tuning.file}" if tuning.file else "No scenario file was written."


def advice(tuning: Tuning) -> str:
    """Return what to do next."""
    measure = "This command measures the tuned scenario." if tuning.command else ""
    if tuning.interrupted and not tuning.confirmed:
        return "Run the study again to finish it."
    if tuning.confirmed and tuning.best and tuning.best.changes == tuning.original:
        return f"Nothing needs changing. {measure}".rstrip()
    if tuning.confirmed:
        return measure or f"{'Make these edits' if tuning.edits else 'Put the new values'} in your scenario."
    if tuning.verdict != FAIL:
        advice = f"To settle it, raise --confirm-games above {tuning.confirm_games:,}, or widen the target."
        return f"{advice} {measure}".rstrip()
    if tuning.edits is not None:
        return "Widen the target, allow more edits with --tries, or name the settings to change with --vary."
    if not tuning.tries:
        return "Give --vary values that the scenario accepts."
    found = [trial.estimates[tuning.metric].value or 0 for trial in tuning.tries]
    below = tuning.low is not None and min(found) < tuning.low
    above = tuning.high is not None and max(found) > tuning.high
    if below and above:
        return "The tries fall on both sides of the target. Widen it, or give --vary a finer step or another setting."
    if len(found) > 1 and len(set(found)) == 1 and tuning.metric != RATING.name:  # They may all be beyond the bots.
        return "Every try gave the same figure. Give --vary another setting."
    return "Give --vary a wider range or another setting."


def file_comment(tuning: Tuning, target: str, command: str) -> str:
    """Return the text that heads the tuned file. `command` plays it as it was tuned."""
    assert tuning.confirmation
    lines = [f"{TUNED_COMMENT} {target}, with {' against '.join(tuning.bots.values())} and seed {tuning.seed}."]
    if tuning.edits is None:
        lines += [f"{key}: from {old} to {new}" for key, old, new in values(tuning)]
    else:
        lines += [f"{step.sentence}." for step in tuning.edits]
    lines.append(f"{evidence(tuning, tuning.confirmation)} Verdict: {tuning.verdict}.")
    return "\n".join([*lines, f"To measure it again: {command}"])
