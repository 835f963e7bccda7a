"""Writes a study to its folder: as JSON, as a table, and as a page with games to watch."""

from dataclasses import asdict
from pathlib import Path

from rogueboard.lab.output import matrix_plot
from rogueboard.lab.output.parquet_csv import write_rows
from rogueboard.lab.report import highlights, page
from rogueboard.lab.studies.base import Study
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.matchup_matrix import Matrix
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.persist import files


def study_kind(study: Study) -> str:
    """Return the stem of the study's files, which is also its kind."""
    return type(study).__name__.lower()


def write_study(study: Study, folder: Path, lineup: BatchJob | None = None) -> None:
    """Write the study's files into a draft folder. A batch needs its lineup, for its highlights."""
    files.write(folder / f"{study_kind(study)}.json", study_kind(study), study.to_dict(), indent=2)
    write_rows(folder / study_kind(study), study.rows())
    if isinstance(study, Summary) and study.losses:
        write_rows(folder / "losses", [asdict(loss) for loss in study.losses])
    if isinstance(study, Matrix):
        files.write_bytes(folder / "matrix.svg", (svg := matrix_plot.draw_matrix(study)).encode())
        files.write_bytes(folder / "matrix.png", matrix_plot.as_png(svg))
    chosen = highlights.rerun_highlights(study, lineup, folder) if isinstance(study, Summary) and lineup else []
    for highlight in chosen:
        if highlight.replay:
            highlight.replay.save(folder / highlights.replay_file_name(highlight.name))
    stage = lineup.scenario.stage if lineup and isinstance(lineup.scenario, BoardScenario) else None
    files.write_bytes(folder / "report.html", page.render(study, stage, chosen))
