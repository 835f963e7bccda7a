"""The games of a batch that are worth watching, played again."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from rogueboard.lab.execution.rerun import GAMES_FILE
from rogueboard.lab.execution.study_folder import HIGHLIGHT_NAMES
from rogueboard.lab.output.summary_text import command_line
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.modes import AnyReplay

REPLAYS = "replays"


@dataclass(frozen=True)
class Highlight:
    """A game to watch. It has no replay if it is too large. The command opens it, from the batch's folder."""

    name: str
    number: int
    outcome: str
    replay: AnyReplay | None
    command: str
    shares_replay: bool = True  # Whether every highlight with this number is the same game

    @property
    def key(self) -> str:
        """What the page calls its replay."""
        return str(self.number) if self.shares_replay else self.name


def replay_file_name(name: str) -> str:
    """Return the relative path of the replay of that name."""
    return f"{REPLAYS}/{name}.json"


def rerun_highlights(summary: Summary, job: BatchJob, folder: Path) -> list[Highlight]:
    """Play the summary's highlights again. `folder` holds the batch's table of games."""
    if not summary.history:
        return []
    numbers = summary.history.highlights
    rows = pq.read_table(
        folder / GAMES_FILE, columns=["game", "steps", "outcome"], filters=[("game", "in", set(numbers.values()))]
    ).to_pylist()
    replays = {row["game"]: _replay(job, summary.seed, row["game"], row["steps"]) for row in rows}
    outcomes = {row["game"]: row["outcome"] for row in rows}
    found = []
    for name in HIGHLIGHT_NAMES:
        if name not in numbers or (name == "most-lopsided" and "margin" not in job.player.history_columns):
            continue
        number = numbers[name]
        replay = replays[number]
        source = (
            [replay_file_name(name)] if replay and job.player.report_replay_is_whole else [".", "--game", str(number)]
        )
        found.append(Highlight(name, number, outcomes[number], replay, command_line(summary, "replay", *source)))
    return found


def _replay(job: BatchJob, seed: int, number: int, steps: int) -> AnyReplay | None:
    """Play one game again and return its replay, or None if it is too long to record."""
    try:
        replay: AnyReplay | None = job.player.report_replay(seed, number, steps)
    except FileError:  # A duel that is too long to record
        return None
    return replay
