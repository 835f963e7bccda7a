"""The dialogue box: a page's title, text and choices."""

import math
from collections.abc import Callable, Collection

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.rig.costumes import OUTFITS, costume
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.souls.camp_scene import NPC_SPRITES, draw_portrait
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice, Page

COLUMNS = 3

_WIDTH, _MAX_HEIGHT, _ROW, _GAP, _GUTTER, _PORTRAIT = 1020, 540, 64, 8, 28, 170
_IRREVERSIBLE_CHOICES = "betray", "kill", "forget"
_EDGES = {"death": palette.RED, "deed": palette.RED, "spoils": palette.GOLD, "ending": palette.GOLD}
_PICTURES = {
    "level": "souls-ashlight",
    "equip": "souls-weapon-heavy",
    "shard": "souls-phase-shard",
    "remorse": "souls-shard-of-remorse",
    "fragment": "souls-memory-fragment",
    "journal": "souls-page",
    "memory": "souls-eye",
    "forget": "souls-eye",
    "fight": "icon-duel",
    "skip": "icon-next",
    "next": "icon-play",
    "talk": "icon-play",
    "back": "icon-previous",
    "again": "icon-restart",
    "menu": "icon-menu",
    "health": "icon-pity",
    "attack": "souls-weapon-standard",
    "defense": "shield",
    "stamina": "souls-ashlight",
    "kill": "icon-skull",
    "betray": "souls-ashlight",
    **dict.fromkeys(STORY.lore, "souls-page"),
    **{key: f"souls-weapon-{key}" for key in STORY.weapon},
}


def draw_dialogue_box(ui: Ui, page: Page, button_of: Callable[[Choice], Button], chosen: Collection[str] = ()) -> None:
    """Draw a page in the largest font that fits. `button_of` makes each choice's button; `chosen` are ticked."""
    portrait = page.npc if page.npc in NPC_SPRITES else None
    indent = _PORTRAIT + 24 if portrait else 0
    min_height = _PORTRAIT + 8 if portrait else 0
    choices_height = math.ceil(len(page.choices) / COLUMNS) * (_ROW + _GAP)
    width = _WIDTH - 52 - indent
    weight = "Italic" if page.speaker else "Medium"
    text_columns = 2 if page.place == "memory" else 1  # The memory page has many short sentences.
    rows = [page.text[start : start + text_columns] for start in range(0, len(page.text), text_columns)]
    column = (width + _GUTTER) / text_columns - _GUTTER
    if page.speaker:
        largest = 23
    elif len(page.text) < 7:
        largest = 19
    else:
        largest = 17
    for size in largest, 17, 15, 13:
        lines = [max(len(ui.wrap(words, size, column, weight)) for words in row) for row in rows]
        heights = [size * (count * LINE_HEIGHT + 0.45) for count in lines]
        text_height = max(46 + sum(heights), min_height)
        if text_height + choices_height + 44 <= _MAX_HEIGHT:
            break
    edge = _EDGES.get(page.place, palette.LIT)
    top = 96 if page.sheet.floor else 36  # In a run, the character bar is above.
    area = ui.card(Rect(ui.whole.centre[0] - _WIDTH / 2, top, _WIDTH, text_height + choices_height + 44), edge)
    if portrait:
        draw_portrait(ui, portrait, Rect(area.x, area.y - 2, _PORTRAIT, _PORTRAIT))
    x, y = area.x + indent, area.y + 38
    text_colour = palette.ROSE if edge == palette.RED else palette.GOLD
    used = ui.text(page.speaker or page.title, (x, area.y + 12), 30, text_colour, "Bold", room=width)
    if page.speaker:
        ui.text(page.title, (x + used + 14, area.y + 16), 16, palette.MUTED, "SemiBold")
    for row, height in zip(rows, heights, strict=True):
        for words, place in zip(row, Rect(x, y, width, height).columns(text_columns, _GUTTER), strict=False):
            ui.paragraph(words, place, size, weight=weight)
        y += height
    for index, choice in enumerate(page.choices):
        strip = Rect(area.x, area.y + text_height + index // COLUMNS * (_ROW + _GAP), area.width, _ROW)
        place = strip.columns(COLUMNS, _GAP)[index % COLUMNS]
        _draw_choice(ui, place, choice, button_of(choice), choice.key in chosen)


def _draw_choice(ui: Ui, rect: Rect, choice: Choice, button: Button, chosen: bool) -> None:
    """Draw one choice's button: its icon, label, detail and number key."""
    ui.button_background(rect, button, palette.LIT if chosen else palette.RAISED)
    alpha = 1.0 if choice.available else 0.4
    icon = Rect(rect.x + 8, rect.centre[1] - 20, 40, 40)
    if chosen:
        ui.box(rect, palette.GREEN, radius=3, hollow=True)
    if choice.key in OUTFITS:
        Viewport(ui, (icon.centre[0], icon.bottom - 4), 0.72).put(costume(choice.key, "white").portrait, (0, 0))
    elif choice.key in NPC_SPRITES:
        draw_portrait(ui, choice.key, icon)
    else:
        name = _PICTURES.get(choice.key, "spark")
        ui.picture(name, icon.inset(8) if name.startswith(("icon-", "spark")) else icon, alpha=alpha)
    left, width = icon.right + 8, rect.width - 64
    lines = ui.wrap(choice.detail, 13, width)[:2]
    y = rect.centre[1] - 7.5 * len(lines)
    text_colour = palette.ROSE if choice.key in _IRREVERSIBLE_CHOICES else palette.PAPER
    size = 17 if ui.measure(choice.label, 17, "SemiBold") < width - 8 else 15
    ui.text(choice.label, (left, y), size, text_colour, "SemiBold", alpha=alpha, room=width)
    for number, line in enumerate(lines):
        ui.text(line, (left, y + 18 + 14 * number), 13, palette.MUTED)
    if len(ui.wrap(choice.detail, 13, width)) > len(lines):
        ui.tip(rect, choice.detail, choice.label)
    ui.text(button.key.lstrip("_"), (rect.right - 6, rect.y + 10), 11, palette.MUTED, "Bold", 1, alpha)
