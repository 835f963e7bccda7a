"""The cards of an audit's page, and the replays that its viewer shows."""

from rogueboard.lab.output import audit_text
from rogueboard.lab.output.audit_text import Group
from rogueboard.lab.output.summary_text import command_line
from rogueboard.lab.report.charts import Badge, Card, Command, Listing, PageContent, Table
from rogueboard.lab.report.highlights import Highlight
from rogueboard.lab.studies.audit import Audit
from rogueboard.systems.board.wording import capitalize_first

_MAX_CARDS, _MAX_REPLAYS, _REPLAYS_OF_A_GROUP = 60, 16, 3


def audit_content(audit: Audit) -> PageContent:
    """Return the content of an audit's page: a card for each flaw, and what was searched."""
    cards = [_flaw_card(audit, group) for group in audit_text.groups(audit)[:_MAX_CARDS]]
    rows = [line.partition(": ")[::2] for line in audit.searched]
    searched = Card("What was searched", [Table(("For", "How"), rows, left=2)], wide=True)
    is_folded = bool(cards) and len(rows) > _MAX_REPLAYS
    shown, appendix = (cards, [searched]) if is_folded else ([*cards, searched], [])
    return PageContent("Audit", "games", audit_text.headline(audit), shown, appendix)


def audit_highlights(audit: Audit) -> list[Highlight]:
    """Return the replays of the first findings of each flaw, taking one of each before a second of any."""
    groups, chosen = audit_text.groups(audit), []
    numbers = {id(found): number for number, found in enumerate(audit.findings, 1)}
    for rank in range(_REPLAYS_OF_A_GROUP):
        chosen += [group.findings[rank] for group in groups if rank < len(group.findings)]
    return [
        Highlight(
            name=f"finding-{numbers[id(found)]}",
            number=found.game,
            outcome=found.kind.replace("-", " "),
            replay=found.replay,
            command=command_line(audit, "replay", found.replay_file),
            shares_replay=False,
        )
        for found in sorted(
            [found for found in chosen if found.replay_file][:_MAX_REPLAYS], key=lambda f: numbers[id(f)]
        )
    ]


def _flaw_card(audit: Audit, group: Group) -> Card:
    """Return the card of one flaw: its sentence, its smallest position, and the commands that open it."""
    first = group.first
    badge = Badge(audit_text.certainty(first), "rose" if first.proved else "amber")
    parts: list[Table | Command | Listing] = [Table(("", ""), [(badge, f"{first.sentence} {group.others}")], left=2)]
    if picture := audit_text.board_picture(first):
        parts.append(Listing(picture))
    if first.position_file:
        parts.append(Command(command_line(audit, "play", first.position_file)))
    if options := first.evidence.get("options"):
        parts.append(Command(options))
    where = f" in {first.stage} on {first.difficulty}" if first.stage else ""
    note = "The smallest position that still shows it." if first.position else ""
    return Card(f"Finding {group.number}: {capitalize_first(first.kind.replace('-', ' '))}{where}", parts, note)
