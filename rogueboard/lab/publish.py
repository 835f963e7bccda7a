"""Writes a study to its folder: as JSON, as a table, and as a page with games to watch."""

from dataclasses import asdict
from pathlib import Path

from rogueboard.lab.execution.parquet_csv import write_rows
from rogueboard.lab.execution.study_folder import MAX_FINDING_FILES
from rogueboard.lab.output import audit_text
from rogueboard.lab.report import audit_cards, highlights, page, picture
from rogueboard.lab.studies.audit import Audit
from rogueboard.lab.studies.base import Study
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.matchup_matrix import Matrix
from rogueboard.lab.studies.run_ablation import RunAblation
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.persist import files


def study_kind(study: Study) -> str:
    """Return the stem of the study's files, which is also its kind."""
    return "ablation" if isinstance(study, RunAblation) else type(study).__name__.lower()


def write_study(study: Study, folder: Path, job: BatchJob | None = None) -> None:
    """Write the study's files into a draft folder. A batch needs its `job`, to play its highlights again."""
    if isinstance(study, Audit):
        _write_examples(study, folder)
    files.write(folder / f"{study_kind(study)}.json", study_kind(study), study.to_dict(), indent=2)
    write_rows(folder / study_kind(study), study.rows())
    if isinstance(study, Summary) and study.losses:
        write_rows(folder / "losses", [asdict(loss) for loss in study.losses])
    if isinstance(study, Matrix):
        files.write_bytes(folder / "matrix.svg", (svg := picture.matrix_svg(study)).encode())
        files.write_bytes(folder / "matrix.png", picture.to_png(svg))
    chosen = highlights.rerun_highlights(study, job, folder) if isinstance(study, Summary) and job else []
    for highlight in chosen:
        if highlight.replay:
            highlight.replay.save(folder / highlights.replay_file_name(highlight.name))
    shown = audit_cards.audit_highlights(study) if isinstance(study, Audit) else chosen
    files.write_bytes(folder / "report.html", page.render(study, job.player.board if job else None, shown))


def _write_examples(audit: Audit, folder: Path) -> None:
    """Write the findings' replays and positions, and name the files in the findings. Each flaw's first comes first."""
    ranked = [(rank, found) for group in audit_text.groups(audit) for rank, found in enumerate(group.findings)]
    examples = [found for _, found in sorted(ranked, key=lambda pair: pair[0]) if found.replay]
    for number, found in enumerate(examples[:MAX_FINDING_FILES], 1):
        assert found.replay
        found.replay_file = f"{highlights.REPLAYS}/example-{number}.json"
        found.replay.save(folder / found.replay_file)
        if found.position:
            found.position_file = f"{highlights.REPLAYS}/example-{number}.toml"
            files.write_bytes(folder / found.position_file, found.position.encode())
