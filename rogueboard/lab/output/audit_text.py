"""The sentences of an audit's result, for the terminal and the report."""

import tomllib
from collections import Counter
from dataclasses import dataclass

from rogueboard.lab.output.summary_text import command_line, set_options
from rogueboard.lab.studies.audit import Audit
from rogueboard.scenarios.audit.findings import FORCED_LOSS, UNWINNABLE, Finding
from rogueboard.systems.board.geometry import file_name, tile_xy
from rogueboard.systems.board.wording import pluralize

_MAX_GAMES_NAMED = 20
_MAX_PICTURE_SIDE = 16


@dataclass
class Group:
    """The findings that are one flaw in several games. `number` is that of the first among the audit's, from 1."""

    number: int
    findings: list[Finding]

    @property
    def first(self) -> Finding:
        """The finding that stands for the group."""
        return self.findings[0]

    @property
    def title(self) -> str:
        """Its kind and its certainty, with its stage if it has one."""
        where = f", in {self.first.stage} on {self.first.difficulty}" if self.first.stage else ""
        return f"{self.first.kind}, {certainty(self.first)}{where}"

    @property
    def others(self) -> str:
        """A sentence that names the other games, or nothing."""
        if len(self.findings) == 1:
            return ""
        named = [str(found.game) for found in self.findings[:_MAX_GAMES_NAMED]]
        more = ", …" if len(self.findings) > len(named) else "."
        return f"{len(self.findings):,} of {self.first.evidence['of']:,} games have this flaw: {', '.join(named)}{more}"


def certainty(finding: Finding) -> str:
    """Return "proved" or "likely"."""
    return "proved" if finding.proved else "likely"


def groups(audit: Audit) -> list[Group]:
    """Return the findings, with those that are listed once for each game put together."""
    found: dict[object, Group] = {}
    for number, finding in enumerate(audit.findings, 1):
        is_by_game = finding.kind in (FORCED_LOSS, UNWINNABLE) and finding.proved
        key = finding.flaw if is_by_game else number
        found.setdefault(key, Group(number, [])).findings.append(finding)
    return list(found.values())


def headline(audit: Audit) -> str:
    """Return how many findings there are of each kind, or that there are none."""
    if not audit.findings:
        return "The audit was stopped before it had found anything." if audit.interrupted else "The audit is clean."
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in Counter(found.kind for found in audit.findings).items())
    return f"{pluralize(len(audit.findings), 'finding')}: {kinds}."


def play_command(audit: Audit, finding: Finding) -> str:
    """Return the command that plays a finding's game from its start."""
    stage = {"campaign.stage": finding.stage, "campaign.difficulty": finding.difficulty} if finding.stage else {}
    options = set_options(audit.changes | stage)
    return command_line(audit, "play", audit.source, *options, "--seed", audit.seed, "--game", finding.game)


def board_picture(finding: Finding) -> str:
    """Return the board of a finding's smallest position, or nothing if it is large.

    Each enemy that is there from the start is drawn as its initial, and all are listed below.
    """
    settings = tomllib.loads(finding.position or "")
    board, spawns = settings.get("board", {}), [table for table in settings.get("spawn", []) if "tile" in table]
    ranks = [line.split() for line in reversed(board.get("layout", "").strip().splitlines())]
    if not ranks or max(len(ranks), len(ranks[0]), len(spawns)) > _MAX_PICTURE_SIDE:
        return str(board.get("fen", ""))
    for table in spawns:
        x, y = tile_xy(table["tile"])
        ranks[y][x] = ranks[y][x] if table.get("turn") else table["enemy"][0].lower()
    lines = [f"{number:>2}  {' '.join(rank)}" for number, rank in enumerate(ranks, 1)]
    enemies = [
        f"{table['enemy']} on {table['tile']}" + (f" after move {table['turn']}" if table.get("turn") else "")
        for table in spawns
    ]
    return "\n".join(
        [*reversed(lines), f"    {' '.join(map(file_name, range(len(ranks[0]))))}", ", ".join(enemies)]
    ).rstrip()
