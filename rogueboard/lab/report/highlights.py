"""The games of a batch that are worth watching, played again."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from rogueboard.lab.execution.rerun import GAMES_FILE, rerun_game
from rogueboard.lab.output.summary_text import command_line
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import FileError

REPLAYS = "replays"
NAMES = "typical", "typical-win", "typical-defeat", "shortest", "longest", "most-lopsided"

_MAX_WORK = 100_000  # Units times steps: a second or two


@dataclass(frozen=True)
class Highlight:
    """A game to watch. It has no replay if it is too large. The command opens it, from the batch's folder."""

    name: str
    number: int
    outcome: str
    replay: Replay | DuelReplay | None
    command: str


def replay_file_name(name: str) -> str:
    return f"{REPLAYS}/{name}.json"


def rerun_highlights(summary: Summary, lineup: BatchJob, folder: Path) -> list[Highlight]:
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
        source = [replay_file_name(name)] if replay and not _skips_duels(lineup) else [".", "--game", str(number)]
        found.append(Highlight(name, number, outcomes[number], replay, command_line(summary, "replay", *source)))
    return found


def _skips_duels(lineup: BatchJob) -> bool:
    """Filming a board's duels is slow, so it is left to the window, unless that could not play the game again."""
    return isinstance(lineup.scenario, BoardScenario) and lineup.scenario.plan.duels and not lineup.python_bot


def _replay(lineup: BatchJob, seed: int, number: int, steps: int) -> Replay | DuelReplay | None:
    if isinstance(lineup.scenario, BoardScenario) and lineup.scenario.plan.units * steps > _MAX_WORK:
        return None
    game = rerun_game(lineup, seed, number)
    try:
        return game.replay(films=not _skips_duels(lineup)) if isinstance(game, Game) else game.replay()
    except FileError:  # A fight that is too long to film
        return None
