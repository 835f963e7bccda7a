"""The results of `generate`, and of `tune` with no target, laid out for a terminal."""

from rogueboard.cli.output import say
from rogueboard.cli.print_studies import print_heading
from rogueboard.lab.output import design_text
from rogueboard.lab.output.formatting import format_inline
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import DIRECTIONS, Suggestions


def print_suggestions(study: Suggestions) -> None:
    """Print the edits that make the board easier, and those that make it harder, each with what it does."""
    print_heading(study, "fresh game", "for each edit")
    say(design_text.suggestions_headline(study))
    metric = study_metric(study, study.metric)
    for direction in DIRECTIONS:
        say(f"\nTo make it {direction}", "bold")
        for found in getattr(study, direction):
            say(f"  {found.sentence}.")
            say(
                f"    Wins {metric.show(found.after.value)}, a change of {format_inline(metric, found.difference, '+')}"
            )
            if options := design_text.set_options(found.changes):
                say(f"    {options}", "dim")
        if not getattr(study, direction):
            say(f"  {study.why_none(direction)}")
    say(f"\n{design_text.NEXT_STEP}")


def print_generation(study: Generation) -> None:
    """Print the new level's title and board, its rating, and what to do next."""
    if study.rating:
        say(study.settings["title"], "bold")
        say(f"{study.settings['description']}\n\n{study.settings['board']['layout']}")
    say(design_text.generation_headline(study))
    if study.file:
        say(f"Wrote {study.file}, with seed {study.seed}. Try: {study.command}")
