"""Renders a result for a notebook: the cards of its report, with no script and with styles that stay inside them."""

import re
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from rogueboard.lab.output import formatting
from rogueboard.lab.report import page, study_cards
from rogueboard.lab.report.charts import PageContent
from rogueboard.lab.studies.base import Study
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.benchmark import Timing
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.view import BoardInfo

# Naming an id, even one that nothing has, ranks our rules above the notebook's own rules for tables and headings.
_SCOPE = ".rogueboard-result:not(#_)"
_RULE = re.compile(r"^\s*([^@{}\n]+?) (\{.*\})", re.MULTILINE)  # style.css has one rule on each line.


def render(result: Study | Timing) -> str:
    """Return the result as a fragment of HTML."""
    if isinstance(result, Timing):
        content, notes, warnings = study_cards.timing_content(result), "", []
    else:
        content = page.content_of(result, _board(result)) if result.games else PageContent("Study", "games", "", [])
        notes, warnings = page.players_note(result), [*content.warnings, *page.warnings_of(result)]
    about = f"{result.games:,} {content.each}, seed {result.seed}. {formatting.format_bots(result.bots)}. {notes}"
    return fragment(content, formatting.name_with_changes(result.scenario, result.changes), about, warnings)


def fragment(content: PageContent, name: str, about: str, warnings: Sequence[str]) -> str:
    """Return the content's cards as HTML, under a heading and a line about them."""
    template = page.templates().get_template("notebook.html")
    return template.render(content=content, name=name, about=about, warnings=warnings, style=Markup(_style()))


def _board(study: Study) -> BoardInfo | None:
    """Return the board of a batch, which its result does not keep."""
    if not isinstance(study, Summary) or study.stages:
        return None
    scenario = modes.build_scenario(ScenarioSource(study.scenario, study.settings), interpreted=True)
    return modes.mode_of(scenario).batch(scenario, study.bots).board


@cache
def _style() -> str:
    """Return the report's CSS, with each selector confined to our own element."""
    reset = "*:where(:not(svg, svg *, style)) { all: revert; }"
    frame = "body { margin: 0; padding: 20px; border-radius: 14px; font-size: 14px; }\nh1 { font-size: 22px; }"
    sheet = re.sub(r"/\*.*?\*/", "", page.base_style())
    return _RULE.sub(_scoped_rule, f"{reset}\n{sheet}{frame}")


def _scoped_rule(rule: re.Match[str]) -> str:
    """Return a rule for the inside of our element. Those of the report's viewer, which go by id, are left out."""
    if "#" in rule[1]:
        return ""
    selectors = re.split(r", (?![^(]*\))", rule[1])
    scoped = (_SCOPE if selector in (":root", "html", "body") else f"{_SCOPE} {selector}" for selector in selectors)
    return f"{', '.join(scoped)} {rule[2]}"
