"""Renders a study's HTML page. All that the page needs is inside it, and its policy forbids any request."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from rogueboard.lab.output import formatting
from rogueboard.lab.report import batch_cards, replay_data, study_cards
from rogueboard.lab.report.charts import PageContent
from rogueboard.lab.report.highlights import Highlight
from rogueboard.lab.studies.audit import Audit
from rogueboard.lab.studies.base import Study
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.renderers import palette
from rogueboard.renderers.text.fonts import BARLOW_DIR
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.settings import printable

_FOLDER = Path(__file__).parent
_COMPACT: dict[str, Any] = {"separators": (",", ":")}
_MAX_REPLAY_CHARS = 600_000  # Characters
_MAX_CHANGE_LENGTH = 100  # Characters in the heading. The resolved settings have the rest.


def render(study: Study, board: BoardInfo | None = None, highlights: Sequence[Highlight] = ()) -> bytes:
    """Return the study's page. A batch on a board needs that `board`."""
    content = content_of(study, board)
    sprites, style = replay_data.SpriteTable(), _style()
    scripts = ["tips.js", "viewer.js"] if highlights else ["tips.js"]
    script = "".join((_FOLDER / name).read_text("utf-8") for name in scripts)
    distinct = {highlight.key: highlight for highlight in highlights}
    shown = {key: data for key, highlight in distinct.items() if (data := _replay_data(highlight, sprites))}
    settings = {"Resolved settings": study.settings, "Resolved settings, after": content.other_settings}
    page = templates().get_template("page.html")
    return page.render(
        study=study,
        content=content,
        title=study.settings.get("title") or study.scenario,
        changes=[_shortened(change) for change in formatting.format_assignments(study.changes)],
        bots=formatting.format_bots(study.bots),
        note=players_note(study),
        warnings=[*content.warnings, *warnings_of(study)],
        version=files.version(),
        settings={
            name: formatting.format_assignments(formatting.dotted_settings(values))
            for name, values in settings.items()
            if values
        },
        highlights=highlights,
        replays=shown,
        pictures=sprites.data_urls,
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_csp_hash(style)}; script-src {_csp_hash(script)}; "
        "img-src data:; font-src data:; base-uri 'none'; form-action 'none'",
    ).encode(errors="replace")


def content_of(study: Study, board: BoardInfo | None) -> PageContent:
    """Return the study's finding and its cards."""
    return batch_cards.batch_content(study, board) if isinstance(study, Summary) else study_cards.study_content(study)


def players_note(study: Study) -> str:
    """Return the sentences on whose figures these are."""
    if isinstance(study, Audit):
        return "A proved finding follows from the rules. A likely one rests on what bots could not do."
    rated = formatting.rated_bots_note(study)
    sentences = "These rates are bots', not people's.", rated, "Error bars and ranges are 95% intervals."
    return " ".join(filter(None, sentences))


def warnings_of(study: Study) -> list[str]:
    """Return the study's warnings, after a notice that it was interrupted if it was."""
    notice = "The study was interrupted, so these are only the games played until then."
    return [notice, *study.warnings] if study.interrupted else study.warnings


def _replay_data(highlight: Highlight, sprites: replay_data.SpriteTable) -> replay_data.ReplayData | None:
    """Return the highlight's replay as the page's script reads it, or None if it has none or is too large."""
    if not (replay := highlight.replay):
        return None
    data = replay_data.CONVERTERS[replay.mode](replay, sprites)
    return data if len(json.dumps(data, **_COMPACT)) <= _MAX_REPLAY_CHARS else None


def _shortened(text: str) -> str:
    """Truncate long text with an ellipsis."""
    return text if len(text) <= _MAX_CHANGE_LENGTH else f"{text[: _MAX_CHANGE_LENGTH - 1]}…"


def _breakable(text: str) -> Markup:
    """Return the text as HTML that may wrap between the parts of a key or a path, and so need not wrap inside one."""
    return Markup("<wbr>").join(map(escape, re.split(r"(?<=[./_])(?=[^\W\d])", printable(text))))


def _compact(count: int) -> str:
    """Return a count in at most five characters, such as 1234, 12k or 1.2M."""
    for size, suffix in (10**9, "G"), (10**6, "M"):
        if count >= size:
            return f"{count / size:.1f}{suffix}" if count < 10 * size else f"{count // size}{suffix}"
    return f"{count // 1000}k" if count >= 10_000 else str(count)


def _csp_hash(source: str) -> str:
    """Return the hash by which a Content Security Policy allows an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def base_style() -> str:
    """Return the CSS of the cards, with the palette inside it."""
    colours = (f"--{name.lower()}:rgb{colour};" for name, colour in vars(palette).items() if isinstance(colour, tuple))
    return f":root {{{''.join(colours)}}}\n{(_FOLDER / 'style.css').read_text('utf-8')}"


@cache
def _style() -> str:
    """Return the page's CSS, with the fonts inside it."""
    faces = []
    for name, weight in ("Medium", 400), ("Bold", 700):
        url = replay_data.data_url("font/ttf", (BARLOW_DIR / f"Barlow-{name}.ttf").read_bytes())
        faces.append(f"@font-face{{font-family:Barlow;font-weight:{weight};src:url({url})}}")
    return base_style() + "".join(faces)


@cache
def templates() -> Environment:
    """Return the Jinja environment of this folder's templates, which escapes every value."""
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = _COMPACT
    environment.filters["kind"] = lambda part: type(part).__name__
    environment.filters |= {"breakable": _breakable, "compact": _compact, "outcome": formatting.format_outcome}
    return environment
