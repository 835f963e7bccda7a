"""The options that every study takes, and running one with them."""

import os
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from rogueboard.cli.options import Force, Json, Seed, Set, read_settings, with_options

EXIT_INTERRUPTED = 130
_NOTE_WIDTH = 80

Workers = Annotated[int | None, typer.Option(metavar="N", help="Threads. By default, one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Write report.html, and the tables as Parquet and CSV.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the unfinished work in the --out folder.")]


@dataclass
class StudyOptions:
    """The command-line options that every study takes."""

    workers: Workers = None
    cluster: Cluster = None
    out: Out = None
    resume: Resume = False
    force: Force = False
    seed: Seed = None
    settings: Set = None
    as_json: Json = False

    def run_study(self, function: str, subject: str | Path, /, **options: Any) -> Any:
        """Call the function of that name in `lab.api` on the subject, and print and return its result."""
        from rogueboard.cli import output, print_results
        from rogueboard.lab import api
        from rogueboard.lab.execution.study_runner import Interrupted
        from rogueboard.lab.output import formatting, summary_text

        options |= {name: getattr(self, name) for name in ("seed", "workers", "cluster", "out", "resume", "force")}
        options["settings"] = read_settings(self.settings)
        published = bool(self.out)
        try:
            with output.progress() as report:
                study = getattr(api, function)(subject, progress=report, **options)
        except Interrupted as interruption:
            study, published = interruption.result, interruption.published
            notice = "Stopped early. The figures cover the games that had finished."
            if self.out and study.games and not published:
                notice += f" The finished result in {self.out} has been left as it was."
            output.warn(f"{notice} To go on, add --resume." if self.out else notice)
        if self.as_json:
            output.print_json(study.to_dict())
        else:
            for warning in study.warnings:
                output.warn(warning)
            print_results.print_result(study)
            note = f"These are bots' rates, not people's. {formatting.rated_bots_note(study)}"
            for line in textwrap.wrap(note, _NOTE_WIDTH) if function != "audit" else ():
                output.say(line, "dim")
            if self.out and published and study.games:
                watch = ""
                if function == "simulate":
                    watch = f" Watch a game with: {summary_text.command_line(study, 'replay', self.out, '--game', 0)}"
                output.say(f"Wrote {self.out / 'report.html'}, with its tables beside it.{watch}")
        if study.interrupted:
            sys.stdout.flush()
            os._exit(EXIT_INTERRUPTED)  # All is written, and an ordinary exit would wait for a worker deep in one move.
        return study


def study_command(command: Callable[..., None]) -> Callable[..., None]:
    """Add the study options to a command, which receives them as its first argument, `options`."""
    return with_options(command, StudyOptions, "options")
