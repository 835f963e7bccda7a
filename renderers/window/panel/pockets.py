"""Draws the state that mods keep beside the board: each side's pocket of pieces, and their counters."""

from collections.abc import Callable

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.scenarios.view import Scene

POCKET_HEIGHT, COUNTER_HEIGHT = 44, 26
MAX_COUNTERS = 4  # Rows in the panel

_LABEL = 56

# Given a side and a kind of piece, returns the button that picks it up, if it has one, and whether it is picked up.
PocketButtons = Callable[[str, str], tuple[Button | None, bool]]


def draw_pocket(ui: Ui, scene: Scene, side: str, row: Rect, buttons: PocketButtons) -> None:
    """Draw the pieces in a side's pocket, each with its number."""
    pocket = scene.status.pockets[side]
    ui.box(row, palette.NIGHT, radius=8)
    ui.text(side.title(), (row.x + 8, row.centre[1]), 14, palette.MUTED, "SemiBold")
    if not pocket:
        ui.text("Nothing in the pocket", (row.x + _LABEL, row.centre[1]), 13, palette.MUTED, alpha=0.7)
    pitch = min(row.height + 4, (row.width - _LABEL) / max(1, len(pocket)))
    for place, (kind, count) in enumerate(pocket.items()):
        spot = Rect.around((row.x + _LABEL + (place + 0.5) * pitch, row.centre[1]), min(pitch, row.height) - 4)
        button, is_picked = buttons(side, kind)
        if button:
            ui.button_background(spot, button, palette.STONE)
        ui.box(spot, palette.PURPLE if is_picked else palette.STONE, radius=8)
        ui.picture(assets.kind_sprite(kind, side, scene.stage), spot)
        if count > 1:
            ui.disc(corner := (spot.right - 5, spot.bottom - 8), 18, palette.INK)
            ui.text(str(count), corner, 13, palette.PAPER, "Bold", 0.5)


def counter_rows(scene: Scene) -> dict[str, str]:
    """Return the values of each of the mods' counters as text, by its title."""
    values: dict[str, list[str]] = {}
    for counter in scene.status.counters:
        values.setdefault(counter.title, []).append(f"{(counter.side or '').title()} {counter.value:,}".strip())
    return {title: "  ·  ".join(parts) for title, parts in values.items()}


def draw_counters(ui: Ui, rows: dict[str, str], rect: Rect) -> None:
    """Draw the first counters, a row each. The tooltip has them all."""
    ui.box(rect, palette.NIGHT, radius=8)
    for place, (title, values) in enumerate(list(rows.items())[:MAX_COUNTERS]):
        y = rect.y + (place + 0.5) * COUNTER_HEIGHT
        taken = ui.text(values, (rect.right - 10, y), 15, palette.GOLD, "Bold", 1, room=0.65 * rect.width)
        ui.text(title, (rect.x + 10, y), 14, palette.MUTED, "SemiBold", room=rect.width - taken - 26)
    if len(rows) > MAX_COUNTERS:
        ui.tip(rect, "\n".join(f"{title}: {values}" for title, values in rows.items()))
