"""Writes a study to its folder: as JSON, as a table, and as a page with games to watch."""

from pathlib import Path

from rogueboard.lab import plots
from rogueboard.lab.pairings import Matrix
from rogueboard.lab.report import highlights, page
from rogueboard.lab.study import Study
from rogueboard.lab.table import write_rows
from rogueboard.lab.totals import Summary
from rogueboard.scenarios import files
from rogueboard.scenarios.lineup import Lineup
from rogueboard.scenarios.scenario import Scenario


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
    chosen = highlights.play(study, lineup, folder) if isinstance(study, Summary) and lineup else []
    if isinstance(study, Summary):
        _keep_replays(chosen, folder)
    stage = lineup.scenario.stage if lineup and isinstance(lineup.scenario, Scenario) else None
    files.write_bytes(folder / "report.html", page.render(study, stage, chosen))


def _keep_replays(chosen: list[highlights.Highlight], folder: Path) -> None:
    """An older batch's must not pass for this one's."""
    replays = {highlight.name: highlight.replay for highlight in chosen}
    for name in highlights.NAMES:
        path = folder / highlights.file_of(name)
        if replay := replays.get(name):
            replay.save(path)
        else:
            with files.writing(path):
                path.unlink(missing_ok=True)
