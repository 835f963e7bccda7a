"""Draws a side's relics in the panel, each with its charges and its cooldown."""

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.text.relic_text import relic_entry, relic_states, relics_of
from rogueboard.scenarios.view import Ability, BoardInfo, Relic, Scene

_ROW_HEIGHT, _IN_A_ROW = 30, 8
_LABEL, _NARROWEST_WITH_TEXT = 80, 100


def price_text(ability: Ability, charges: int | None, cooldown: int) -> str:
    """Return what an ability's next use takes: "free", the charges left, points or "used", after any wait."""
    if charges == ability.charges == 0 and ability.cost is None:
        return "×0"  # Its charges must be earned.
    if charges is not None and charges <= 0 and (charges or ability.cost is None):
        return "used"
    price = "" if charges is None else f"×{charges}" if charges else f"{ability.cost} pts"
    return f"{price} wait {cooldown}".strip() if cooldown else price or "free"


def sprite_of(stage: BoardInfo, relic: Relic) -> str:
    """Return the relic's picture. A plain ability has that of its particles."""
    return (
        assets.relic_sprite(relic.look)
        if relic.look
        else assets.ability_sprite(stage.abilities[relic.key], None, stage)
    )


def height_for(stage: BoardInfo, side: str) -> int:
    """Return the height that the side's relics take up, which is 0 if it has none."""
    return _ROW_HEIGHT * -(-len(relics_of(stage, side)) // _IN_A_ROW)


def draw_relics(ui: Ui, scene: Scene, side: str, box: Rect) -> None:
    """Draw an icon for each of the side's relics, faded while it cannot work. Pointing at one gives its rule."""
    stage, states, middle = scene.stage, relic_states(scene, side), box.y + _ROW_HEIGHT / 2
    ui.box(box, palette.NIGHT, radius=8)
    ui.picture("icon-relic", Rect(box.x + 7, middle - 8, 16, 16), palette.MUTED)
    ui.text(side.title() if stage.is_chess else "Relics", (box.x + 28, middle), 14, palette.MUTED, "SemiBold")
    pitch = (box.width - _LABEL - 4) / min(len(states), _IN_A_ROW)
    for place, (relic, (charges, cooldown)) in enumerate(states.items()):
        line, column = divmod(place, _IN_A_ROW)
        spot = Rect(box.x + _LABEL + column * pitch, box.y + line * _ROW_HEIGHT, pitch, _ROW_HEIGHT)
        size = min(pitch, _ROW_HEIGHT)
        icon = Rect.around((spot.x + size / 2, spot.centre[1]), size - 4)
        is_spent = charges is not None and charges <= 0
        ui.picture(sprite_of(stage, relic), icon, alpha=0.3 if relic.sleeps or cooldown or is_spent else 1)
        entry = relic_entry(stage, relic, states[relic])
        if pitch >= _NARROWEST_WITH_TEXT:
            words, room = entry.note or relic.title, pitch - icon.width - 10
            if not entry.note and ui.measure(words, 13, "SemiBold") > room:
                words = words.rpartition(" ")[2]  # "Dagger" reads better than "Obsidian Dag…".
            ui.text(words, (icon.right + 5, spot.centre[1]), 13, weight="SemiBold", room=room)
        elif cooldown:
            ui.text(str(cooldown), icon.centre, 15, palette.PAPER, "Bold", 0.5)
        elif charges and charges > 0:
            ui.disc(corner := (icon.right - 4, icon.bottom - 5), 13, palette.INK)
            ui.text(str(charges), corner, 10, palette.GOLD, "Bold", 0.5)
        ui.tip(spot, entry.text, f"{entry.title} ({entry.note})" if entry.note else entry.title)
