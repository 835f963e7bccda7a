"""Draws the row of dead units, and the recap of one death: a card in the panel and numbered tiles on the board."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.overlays.annotations import draw_tile_arrow
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel.info_card import InfoCard, draw_number
from rogueboard.scenarios.text.death_recap import Death
from rogueboard.scenarios.text.tooltips import Tooltip, TooltipEntry
from rogueboard.scenarios.view import BoardInfo, Event, Unit
from rogueboard.systems.board.geometry import tile_xy

ROW_HEIGHT = 30

_LABEL, _NARROWEST = 50, 15


def draw_fallen_row(
    ui: Ui, stage: BoardInfo, deaths: Sequence[Death], chosen: Death | None, rect: Rect, choose: Callable[[Death], None]
) -> Death | None:
    """Draw the latest deaths, or those around the `chosen` one, and return the one under the pointer."""
    ui.text("Fallen", (rect.x, rect.centre[1]), 14, palette.MUTED, "SemiBold")
    words = f"Point at one, or press {ui.key_label('W')}, to learn why it died."
    ui.tip(rect._replace(width=_LABEL), words, f"The fallen: {len(deaths):,}")
    track, pointed = Rect(rect.x + _LABEL, rect.y, rect.width - _LABEL, rect.height), None
    ui.box(track, palette.NIGHT, radius=7)
    if not deaths:
        ui.text("Nobody yet", (track.x + 10, rect.centre[1]), 13, palette.MUTED, alpha=0.7)
    size, capacity = rect.height - 2, int((track.width - rect.height) / _NARROWEST) + 1
    first = min(max(0, len(deaths) - capacity), deaths.index(chosen) if chosen in deaths else len(deaths))
    shown = deaths[first : first + capacity]
    step = min(size, (track.width - rect.height) / max(1, len(shown) - 1))
    if shown:  # Black pieces would be lost on the dark.
        ui.box(track._replace(width=(len(shown) - 1) * step + rect.height), palette.STONE, radius=7)
    for place, death in enumerate(shown):
        spot = Rect(track.x + 1 + place * step, rect.y + 1, size, size)
        hit_area = Rect.around(spot.centre, step, rect.height)
        ui.links.append((hit_area, Button(f"Death {first + place + 1}", partial(choose, death))))
        pointed = death if hit_area.contains(ui.pointer) else pointed
        if death is chosen or death is pointed:
            ui.box(spot, palette.GOLD, radius=6)
        look, hue = _portrait(death.event, stage)
        ui.picture(look, spot, hue=hue)
    return pointed


def recap_card(death: Death, stage: BoardInfo) -> InfoCard:
    """Return a card that lists the causes of a death in order."""
    whens = ["", *(cause.when for cause in death.causes)]
    steps = (
        TooltipEntry(cause.when if cause.when != last else "", cause.words)
        for cause, last in zip(death.causes, whens, strict=False)
    )
    about = Tooltip(death.name, f"Died on {death.tile}, in {whens[-1].lower()}.", tuple(steps))
    return InfoCard(about, *_portrait(death.event, stage), palette.PAPER, numbered=True)


def draw_recap(ui: Ui, view: BoardView, death: Death) -> None:
    """Draw the causes of a death on the board. The rest is dimmed, since the position may have changed."""
    camera, stage, events = view.camera, view.scene.stage, [cause.event for cause in death.causes]
    ui.fill(camera.port, palette.NIGHT, 0.55)
    for event in events:
        highlight_event(ui, view, event)
    death_tile = camera.rect(*tile_xy(death.tile))
    ui.box(death_tile.inset(2), palette.STONE, radius=6)
    look, hue = _portrait(death.event, stage)
    ui.picture(look, death_tile.inset(0.08 * death_tile.width), hue=hue)
    badges_on: Counter[str] = Counter()
    across = max(16, 0.24 * camera.tile)
    for cause in death.causes:
        if cause.target and cause.source and cause.source != cause.target:
            draw_tile_arrow(ui, view.camera, cause.source, cause.target, palette.PAPER)
    skull = Rect(
        death_tile.right - 0.42 * death_tile.width,
        death_tile.bottom - 0.42 * death_tile.width,
        *[0.38 * death_tile.width] * 2,
    )
    ui.disc(skull.centre, 1.25 * skull.width, palette.RED)
    ui.picture("icon-skull", skull.inset(0.08 * skull.width))
    for number, cause in enumerate(death.causes, 1):
        if name := cause.source or cause.target:
            tile = camera.rect(*tile_xy(name))
            ui.frame(tile, palette.PAPER, 3)
            draw_number(ui, (tile.x + (0.65 + badges_on[name]) * across, tile.y + 0.65 * across), number, across)
            badges_on[name] += 1


def highlight_event(ui: Ui, view: BoardView, event: Event, arrow: bool = False) -> None:
    """Highlight the tiles that an event names, and optionally draw an arrow from its source to its target."""
    for name in {event.source, event.target, *event.tiles}:
        if name:
            ui.fill(view.camera.rect(*tile_xy(name)), palette.PAPER, 0.22)
            ui.frame(view.camera.rect(*tile_xy(name)), palette.PAPER, 2)
    if arrow and event.source and event.target:
        draw_tile_arrow(ui, view.camera, event.source, event.target, palette.PAPER)


def _portrait(event: Event, stage: BoardInfo) -> tuple[str, int]:
    """Return the picture and hue of the unit that an event is about."""
    return assets.unit_portrait(Unit(0, event.name or "", event.side or "", 0, 0, character=event.character), stage)
