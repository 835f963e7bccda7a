"""Writes a study to its folder: as JSON, as a table, and as a page with games to watch."""

from dataclasses import asdict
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
    """Return the stem of the study's files, which is also its kind."""
    return type(study).__name__.lower()


def write(study: Study, folder: Path, lineup: Lineup | None = None) -> None:
    """Write the study's files into a draft folder. A batch needs its lineup, for its highlights."""
    files.write(folder / f"{name_of(study)}.json", name_of(study), study.to_dict(), indent=2)
    write_rows(folder / name_of(study), study.rows())
    if isinstance(study, Summary) and study.losses:
        write_rows(folder / "losses", [asdict(loss) for loss in study.losses])
    if isinstance(study, Matrix):
        files.write_bytes(folder / "matrix.svg", (svg := plots.draw_matrix(study)).encode())
        files.write_bytes(folder / "matrix.png", plots.as_png(svg))
    chosen = highlights.play(study, lineup, folder) if isinstance(study, Summary) and lineup else []
    for highlight in chosen:
        if highlight.replay:
            highlight.replay.save(folder / highlights.file_of(highlight.name))
    stage = lineup.scenario.stage if lineup and isinstance(lineup.scenario, Scenario) else None
    files.write_bytes(folder / "report.html", page.render(study, stage, chosen))
