"""The games of a batch that are worth watching, played again."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from rogueboard.lab.retracing import GAMES_FILE, play_alone
from rogueboard.lab.totals import Summary
from rogueboard.lab.verdict import command_line
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.lineup import Lineup
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scenario import Scenario

REPLAYS = "replays"
NAMES = "typical", "typical-win", "typical-defeat", "shortest", "longest", "most-lopsided"

_MOST_WORK = 100_000  # Units times steps: a second or two


@dataclass(frozen=True)
class Highlight:
    """A game to watch. It has no replay if it is too large. The command opens it, from the batch's folder."""

    name: str
    number: int
    outcome: str
    replay: Replay | DuelReplay | None
    command: str


def file_of(name: str) -> str:
    return f"{REPLAYS}/{name}.json"


def play(summary: Summary, lineup: Lineup, folder: Path) -> list[Highlight]:
    if not summary.history:
        return []
    numbers = summary.history.highlights
    rows = pq.read_table(
        folder / GAMES_FILE, columns=["game", "steps", "outcome"], filters=[("game", "in", set(numbers.values()))]
    ).to_pylist()
    replays = {row["game"]: _replay(lineup, summary.seed, row["game"], row["steps"]) for row in rows}
    outcomes = {row["game"]: row["outcome"] for row in rows}
    found = []
    for name in NAMES:
        if name not in numbers or (summary.career and name == "most-lopsided"):  # A career has no margin.
            continue
        replay = replays[number := numbers[name]]
        source = [file_of(name)] if replay and not _skips_duels(lineup) else [".", "--game", str(number)]
        found.append(Highlight(name, number, outcomes[number], replay, command_line(summary, "replay", *source)))
    return found


def _skips_duels(lineup: Lineup) -> bool:
    """Filming a board's duels is slow, so it is left to the window, unless that could not play the game again."""
    return isinstance(lineup.scenario, Scenario) and lineup.scenario.plan.duels and not lineup.guest


def _replay(lineup: Lineup, seed: int, number: int, steps: int) -> Replay | DuelReplay | None:
    if isinstance(lineup.scenario, Scenario) and lineup.scenario.plan.units * steps > _MOST_WORK:
        return None
    game = play_alone(lineup, seed, number)
    try:
        return game.replay(films=not _skips_duels(lineup)) if isinstance(game, Game) else game.replay()
    except FileError:  # A fight that is too long to film
        return None
