"""Fills the template. All that the page needs is inside it, and its policy forbids any request."""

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

from rogueboard.lab import wording
from rogueboard.lab.report import batch, reels, studies
from rogueboard.lab.report.highlights import Highlight
from rogueboard.lab.study import Study
from rogueboard.lab.totals import Summary
from rogueboard.renderers import palette, pictures
from rogueboard.scenarios import files
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scene import Stage
from rogueboard.systems.board.settings import printable

_FOLDER = Path(__file__).parent
_COMPACT: dict[str, Any] = {"separators": (",", ":")}
_LARGEST_REEL = 600_000  # Characters
_LONGEST_CHANGE = 100  # Characters in the heading. The resolved settings have the rest.


def render(study: Study, stage: Stage | None = None, highlights: Sequence[Highlight] = ()) -> bytes:
    """A batch on a board needs its stage."""
    sheet = batch.sheet(study, stage) if isinstance(study, Summary) else studies.sheet(study)
    wardrobe, style = reels.Wardrobe(), _style()
    scripts = ["tips.js", "viewer.js"] if highlights else ["tips.js"]
    script = "".join((_FOLDER / name).read_text("utf-8") for name in scripts)
    distinct = {highlight.number: highlight for highlight in highlights}
    shown = {number: reel for number, highlight in distinct.items() if (reel := _reel(highlight, wardrobe))}
    settings = {"Resolved settings": study.settings, "Resolved settings, after": sheet.other_settings}
    page = _templates().get_template("page.html")
    return page.render(
        study=study,
        sheet=sheet,
        title=study.settings.get("title") or study.scenario,
        changes=[_shortened(change) for change in wording.assignments(study.changes)],
        bots=wording.seats(study.bots),
        version=files.version(),
        settings={name: wording.assignments(wording.dotted(values)) for name, values in settings.items() if values},
        highlights=highlights,
        reels=shown,
        pictures=wardrobe.addresses,
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; font-src data:; base-uri 'none'; form-action 'none'",
    ).encode(errors="replace")


def _reel(highlight: Highlight, wardrobe: reels.Wardrobe) -> reels.Reel | None:
    if not (replay := highlight.replay):
        return None
    reel = reels.of_board(replay, wardrobe) if isinstance(replay, Replay) else reels.of_fight(replay.film, wardrobe)
    return reel if len(json.dumps(reel, **_COMPACT)) <= _LARGEST_REEL else None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CHANGE else f"{text[: _LONGEST_CHANGE - 1]}…"


def _breakable(text: str) -> Markup:
    """Return the text as HTML that may wrap between the parts of a key or a path, and so need not wrap inside one."""
    return Markup("<wbr>").join(map(escape, re.split(r"(?<=[./_])(?=[^\W\d])", printable(text))))


def _compact(count: int) -> str:
    """Return a count in at most five characters, such as 1234, 12k or 1.2M."""
    for size, suffix in (10**9, "G"), (10**6, "M"):
        if count >= size:
            return f"{count / size:.1f}{suffix}" if count < 10 * size else f"{count // size}{suffix}"
    return f"{count // 1000}k" if count >= 10_000 else str(count)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _style() -> str:
    colours = (f"--{name.lower()}:rgb{colour};" for name, colour in vars(palette).items() if isinstance(colour, tuple))
    faces = (
        f"@font-face{{font-family:Barlow;font-weight:{weight};src:url({reels.data_address('font/ttf', font)})}}"
        for name, weight in (("Medium", 400), ("Bold", 700))
        for font in [(pictures.FONTS / f"Barlow-{name}.ttf").read_bytes()]
    )
    return f":root{{{''.join(colours)}}}\n{(_FOLDER / 'style.css').read_text('utf-8')}{''.join(faces)}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    templates.policies["json.dumps_kwargs"] = _COMPACT
    templates.filters["kind"] = lambda part: type(part).__name__
    templates.filters |= {"breakable": _breakable, "compact": _compact, "outcome": wording.outcome}
    return templates
