"""An audit's result, laid out for a terminal."""

from textwrap import indent

from rogueboard.cli.output import say
from rogueboard.lab.output import audit_text, formatting
from rogueboard.lab.studies.audit import Audit
from rogueboard.scenarios.audit.findings import LOOP
from rogueboard.systems.board.wording import pluralize


def print_audit(audit: Audit) -> None:
    """Print each flaw with its smallest position, and then what was searched."""
    name = formatting.name_with_changes(audit.scenario, audit.changes)
    say(f"{name}: {pluralize(audit.games, 'game')}, seed {audit.seed}\n", "bold")
    for group in audit_text.groups(audit):
        say(group.title, "bold red" if group.first.proved else "bold yellow")
        say(f"{group.first.sentence} {group.others}".rstrip())
        if picture := audit_text.board_picture(group.first):
            say(f"The smallest position that shows it:\n{indent(picture, '  ')}")
        if group.first.kind != LOOP:
            say(f"Play it with: {audit_text.play_command(audit, group.first)}", "dim")
        elif options := group.first.evidence.get("options"):
            say(f"These options play the loop: {options}", "dim")
        say()
    say(audit_text.headline(audit), "bold" if audit.findings else "bold green")
    if audit.searched:
        say("\nWhat was searched:")
        say("\n".join(f"  {line}" for line in audit.searched), "dim")
