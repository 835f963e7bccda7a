"""What a batch shows, in words, and which study to run next."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.output import formatting
from rogueboard.lab.output.formatting import WIN_RATE
from rogueboard.lab.statistics.distinct_count import EXACT_UP_TO
from rogueboard.lab.studies.base import Study, game_kind
from rogueboard.lab.studies.batch_summary import LossStats, Summary
from rogueboard.scenarios.batch_player import PYTHON_BOT
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.config.toml_io import format_value, parse_value
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.text import shell

_MANY_TIMEOUTS = 0.05
_WIDE_INTERVAL = 0.1
_MANY_REPEATS = 0.5
_MAX_HP = 9999


@dataclass(frozen=True)
class NextStep:
    """A command to suggest, and what it is for."""

    purpose: str
    command: str


def headline(summary: Summary) -> str:
    """Return White's win rate and whom it favours, with the timeouts and the chief killer where they matter."""
    sentences = [f"White wins {formatting.format_inline(WIN_RATE, summary.rates['white'])}.", _balance(summary)]
    if (timeouts := summary.rates["timeout"].value or 0) >= _MANY_TIMEOUTS:
        sentences.append(f"{WIN_RATE.show(timeouts)} of the games run out of time.")
    kings = sum(loss.kings for loss in summary.losses)
    if worst := next((loss for loss in summary.losses if 2 * loss.kings > kings), None):
        sentences.append(f"White's king falls mostly to {_cause_of_loss(worst)}: {worst.kings:,} of {kings:,} times.")
    return " ".join(sentences)


def _balance(summary: Summary) -> str:
    """Return a sentence on which side is favoured: the one whose interval is wholly above every other's."""
    rates = {side: summary.rates[side] for side in ("white", "black", "red", "blue") if side in summary.rates}
    best = max(rates, key=lambda side: rates[side].value or 0)
    if not summary.outcomes[best]:
        return "No game had a winner."
    if all((rates[best].low or 0) > (rate.high or 0) for side, rate in rates.items() if side != best):
        return f"{best.title()} is favoured." if best in summary.bots else "The enemies are favoured."
    return "No side is shown to be favoured."


def _cause_of_loss(loss: LossStats) -> str:
    """Return a phrase for what killed a piece, and how."""
    if loss.killer is None:
        return f"the {loss.cause}"
    return f"{killer_name(loss)} ({loss.cause})" if loss.own else f"the {loss.killer} ({loss.cause})"


def killer_name(loss: LossStats) -> str:
    """Return the label of the unit that caused a loss, or "nobody"."""
    if loss.killer is None:
        return "nobody"
    return f"White's own {loss.killer}" if loss.own else loss.killer


def timeout_note(summary: Summary) -> str:
    """Return a sentence on the timeouts that are also counted as wins, or "" if there are none."""
    if not summary.wins_on_time:
        return ""
    wins = " and ".join(f"{count:,} of {side.title()}'s" for side, count in summary.wins_on_time.items())
    return f"A duel that runs out of time is judged on health, so the timeouts include {wins} wins."


def distinct_games_note(summary: Summary) -> str:
    """Return how many of the games are distinct, and what that means if few are. It is "" if they were not counted."""
    distinct, games = summary.distinct_games, summary.games
    if distinct is None or games < 2:
        return ""
    if distinct == games:
        return "Every game is distinct." if games <= EXACT_UP_TO else "All or nearly all games are distinct."
    about = " about" if distinct > EXACT_UP_TO else ""
    count = f"Distinct games:{about} {distinct:,} of {games:,}."
    if distinct > games * _MANY_REPEATS:
        return count
    return (
        f"{count} The intervals still hold for these bots, but they rest on few lines of play, "
        "and a player who finds another may fare very differently."
    )


def next_steps(summary: Summary) -> list[NextStep]:
    """Return the commands that follow from the batch. No command can seat a Python function, so it has none."""
    if not summary.games or PYTHON_BOT in summary.bots.values():
        return []
    return list(_steps(summary))


def command_line(study: Study, *arguments: object) -> str:
    """Return a `rogueboard` command, quoted for the shell, that also loads the files of the study's mods."""
    mods = discovery.options_to_load(study.settings, study.bots.values())
    return " ".join(map(shell.quote, ["rogueboard", *arguments, *mods]))


def set_options(changes: dict[str, Any]) -> list[str]:
    """Return the `--set` options that make those changes."""
    return [word for key, value in changes.items() for word in ("--set", f"{key}={_as_set_argument(value)}")]


def _steps(summary: Summary) -> Iterator[NextStep]:
    """Yield the commands to suggest, each with the batch's own settings and bot."""
    settings, wins = summary.settings, summary.rates["white"]
    humans = [side for side, player in settings.get("players", {}).items() if player == HUMAN]
    bot = ["--bot", summary.bots[humans[0]]] if humans else []

    def command(study: str, *options: str) -> str:
        return command_line(summary, study, summary.source, *set_options(summary.changes), *options)

    if (wins.high or 0) - (wins.low or 0) > _WIDE_INTERVAL:
        yield NextStep("Narrow the interval", command("simulate", *bot, "--precision", "3%"))
    if settings.get("expect"):
        yield NextStep("Test it against its [[expect]] tables", command("check", "--expect"))
    if enemy := _deadliest_enemy(summary):
        hp = settings["enemy"][enemy]["hp"]
        values = ",".join(map(str, dict.fromkeys([1, (hp + 1) // 2, hp, min(2 * hp, _MAX_HP)])))
        vary = f"enemy.{enemy}.hp={values}"
        yield NextStep(f"See how much the {enemy}'s HP matters", command("sweep", *bot, "--vary", vary))
    elif any(summary.abilities.values()) or "cheat" in summary.events:
        yield NextStep("Find the parts that matter most", command("ablate", *bot))
    else:
        levels = ",".join(game_kind(summary).skill_levels)
        yield NextStep(
            "See how much White's skill matters", command("sweep", *bot, "--vary", f"players.white={levels}")
        )


def _as_set_argument(value: object) -> str:
    """Return a value as `--set` takes it. Plain text goes without quotes, which shells treat in different ways."""
    return value if isinstance(value, str) and parse_value(value) == value else format_value(value)


def _deadliest_enemy(summary: Summary) -> str | None:
    """Return the enemy type that killed the most kings, or else the most pieces."""
    losses = [loss for loss in summary.losses if loss.killer in summary.settings.get("enemy", {})]
    return max(losses, key=lambda loss: (loss.kings, loss.pieces)).killer if losses else None
