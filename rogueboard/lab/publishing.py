"""Writes a study to its folder: as JSON, as a table, and as a page with games to watch."""

from pathlib import Path

from rogueboard.lab import plots
from rogueboard.lab.pairings import Matrix
from rogueboard.lab.retracing import play_alone
from rogueboard.lab.study import Study
from rogueboard.lab.table import write_rows
from rogueboard.lab.totals import Summary
from rogueboard.scenarios import files
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.lineup import Lineup
from rogueboard.scenarios.replay import Replay

REPLAYS = "replays"


def name_of(study: Study) -> str:
    """Of its files."""
    return type(study).__name__.lower()


def publish(study: Study, folder: Path, lineup: Lineup | None = None) -> None:
    """A batch needs its lineup, to play its highlights again."""
    files.write(folder / f"{name_of(study)}.json", name_of(study), study.to_dict(), indent=2)
    write_rows(folder / name_of(study), study.rows())
    if isinstance(study, Matrix):
        files.write_bytes(folder / "matrix.svg", (svg := plots.draw_matrix(study)).encode())
        files.write_bytes(folder / "matrix.png", plots.as_png(svg))
    if isinstance(study, Summary) and lineup:
        for name, replay in _highlights(study, lineup).items():
            replay.save(folder / REPLAYS / f"{name}.json")


def _highlights(summary: Summary, lineup: Lineup) -> dict[str, Replay | DuelReplay]:
    numbers = summary.history.highlights if summary.history else {}
    replays = {number: play_alone(lineup, summary.seed, number).replay() for number in set(numbers.values())}
    return {name: replays[number] for name, number in numbers.items()}
