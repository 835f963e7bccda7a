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


def publish(study: Study, draft: Path, out: Path, lineup: Lineup | None = None) -> None:
    """Nothing in `out` is replaced until the `draft` is whole. A batch needs its lineup, for its highlights."""
    _write(study, draft, lineup)
    written = sorted(path.relative_to(draft) for path in draft.rglob("*.*"))
    # An older batch's replays must not pass for this one's.
    stale = [highlights.file_of(name) for name in highlights.NAMES if isinstance(study, Summary)]
    with files.writing(out):
        for name in written:
            (out / name).parent.mkdir(exist_ok=True)
        for name in set(map(Path, stale)).difference(written):
            (out / name).unlink(missing_ok=True)
    for name in written:
        with files.writing(out / name):
            (draft / name).replace(out / name)


def _write(study: Study, folder: Path, lineup: Lineup | None) -> None:
    files.write(folder / f"{name_of(study)}.json", name_of(study), study.to_dict(), indent=2)
    write_rows(folder / name_of(study), study.rows())
    if isinstance(study, Matrix):
        files.write_bytes(folder / "matrix.svg", (svg := plots.draw_matrix(study)).encode())
        files.write_bytes(folder / "matrix.png", plots.as_png(svg))
    chosen = highlights.play(study, lineup, folder) if isinstance(study, Summary) and lineup else []
    for highlight in chosen:
        if highlight.replay:
            highlight.replay.save(folder / highlights.file_of(highlight.name))
    stage = lineup.scenario.stage if lineup and isinstance(lineup.scenario, Scenario) else None
    files.write_bytes(folder / "report.html", page.render(study, stage, chosen))
