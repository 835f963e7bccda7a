"""Draws a side's relics in the panel, each with its charges and its cooldown."""

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.text.tooltips import ability_entry, ability_states
from rogueboard.scenarios.view import Ability, Scene

ROW_HEIGHT = 28

_LABEL, _WIDEST, _NARROWEST_WITH_TEXT = 80, 124, 70


def price_text(ability: Ability, charges: int | None, cooldown: int) -> str:
    """Return what an ability's next use takes: "free", the charges left, points or "used", after any wait."""
    if charges is not None and charges <= 0 and (charges or ability.cost is None):
        return "used"
    price = "" if charges is None else f"×{charges}" if charges else f"{ability.cost} pts"
    return f"{price} wait {cooldown}".strip() if cooldown else price or "free"


def draw_relics(ui: Ui, scene: Scene, side: str, row: Rect) -> None:
    """Draw an icon for each of the side's relics. Pointing at one gives its rule."""
    relics = scene.stage.abilities_of(f"relics.{side}")
    states = {
        key: state
        for unit in scene.units.values()
        if unit.side == side
        for key, state in ability_states(scene, unit).items()
    }
    ui.box(row, palette.NIGHT, radius=8)
    ui.picture("icon-relic", Rect(row.x + 7, row.centre[1] - 8, 16, 16), palette.MUTED)
    ui.text(
        side.title() if scene.stage.is_chess else "Relics", (row.x + 28, row.centre[1]), 14, palette.MUTED, "SemiBold"
    )
    pitch = min(_WIDEST, (row.width - _LABEL) / len(relics))
    for place, relic in enumerate(relics):
        spot, state = Rect(row.x + _LABEL + place * pitch, row.y, pitch, row.height), states.get(relic.key, (None, 0))
        icon = Rect.around((spot.x + min(pitch, row.height) / 2, row.centre[1]), min(pitch, row.height) - 4)
        ui.picture(assets.ability_sprite(relic, None, scene.stage), icon, alpha=0.45 if state[1] else 1)
        if pitch >= _NARROWEST_WITH_TEXT:
            words = relic.title if state == (None, 0) else price_text(relic, *state)
            ui.text(words, (icon.right + 5, row.centre[1]), 13, weight="SemiBold", room=pitch - icon.width - 10)
        entry = ability_entry(relic, *state)
        ui.tip(spot, entry.text, f"{entry.title} ({entry.note})" if entry.note else entry.title)
