"""A character's card: its emblem, how it moves, and the rules of its abilities."""

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.canvas import LEADING
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.widgets import Ui
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.scene import Character, Stage, Unit

_PAD, _HEAD, _TITLE, _TEXT = 12, 62, 24, 14


def _sections(character: Character, stage: Stage, unit: Unit | None) -> list[tuple[str, str, str]]:
    """For each, a heading, a note at its right, and its text."""
    if not character.abilities:
        return [("", "", "She has no abilities, and plays as her plain piece.")]
    found = []
    for place, key in enumerate(character.abilities):
        ability, charges = stage.abilities[key], unit.charges[place] if unit and unit.charges else None
        note = "" if charges is None else counted(max(0, charges), "charge")
        found.append((ability.title, note, f"{ability.rule} {ability.price}".rstrip()))
    return found


def card_height(ui: Ui, character: Character, stage: Stage, width: float) -> float:
    sections = _sections(character, stage, None)
    lines = sum(len(ui.wrap(text, _TEXT, width - 2 * _PAD)) for *_, text in sections)
    return 2 * _PAD + _HEAD + _TITLE * len(character.abilities) + lines * _TEXT * LEADING


def draw_card(
    ui: Ui, character: Character, stage: Stage, corner: Point, width: float, unit: Unit | None = None
) -> float:
    """Answers with where it ends."""
    card = Rect(*corner, width, card_height(ui, character, stage, width))
    ui.box(card.inset(-2), palette.ARMIES[unit.side] if unit else palette.LIT, radius=12)
    ui.box(card, palette.NIGHT)
    x, y, room, _ = card.inset(_PAD)
    ui.picture(pictures.emblem_of(character.key, stage), Rect(x, y, 56, 56))
    ui.text(character.name, (x + 66, y + 12), 21, weight="Bold", room=room - 66)
    facts = [character.moves if not unit or unit.kind == character.piece else f"Now a {unit.kind}."]
    facts += [f"{word.title()}." for word in (*character.tags, *(unit.marks if unit else ()))]
    facts += [f"Stamina {unit.stamina[0]} of {unit.stamina[1]}."] if unit and unit.stamina else []
    ui.paragraph(" ".join(facts), Rect(x + 66, y + 25, room - 66, 38), 13, palette.MUTED)
    y += _HEAD
    for title, note, text in _sections(character, stage, unit):
        if title:
            taken = ui.text(note, (x + room, y + 13), 13, palette.PURPLE, "Bold", 1) if note else 0
            ui.text(title, (x, y + 13), 16, palette.GOLD, "Bold", room=room - taken - 6)
        y += _TITLE * bool(title)
        y += ui.paragraph(text, Rect(x, y, room, card.bottom - y), _TEXT)
    return card.bottom
