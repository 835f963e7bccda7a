"""The row of the fallen, and the story of any one of them: a card in the panel, and its tiles on the board."""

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
    ui: Ui, stage: BoardInfo, fallen: Sequence[Death], chosen: Death | None, rect: Rect, choose: Callable[[Death], None]
) -> Death | None:
    """The latest of them, or those around the `chosen`. Answers with the one under the pointer."""
    ui.text("Fallen", (rect.x, rect.centre[1]), 14, palette.MUTED, "SemiBold")
    words = f"Point at one, or press {ui.key_label('W')}, to learn why it died."
    ui.tip(rect._replace(width=_LABEL), words, f"The fallen: {len(fallen):,}")
    track, pointed = Rect(rect.x + _LABEL, rect.y, rect.width - _LABEL, rect.height), None
    ui.box(track, palette.NIGHT, radius=7)
    if not fallen:
        ui.text("Nobody yet", (track.x + 10, rect.centre[1]), 13, palette.MUTED, alpha=0.7)
    size, most = rect.height - 2, int((track.width - rect.height) / _NARROWEST) + 1
    first = min(max(0, len(fallen) - most), fallen.index(chosen) if chosen in fallen else len(fallen))
    shown = fallen[first : first + most]
    step = min(size, (track.width - rect.height) / max(1, len(shown) - 1))
    if shown:  # Black pieces would be lost on the dark.
        ui.box(track._replace(width=(len(shown) - 1) * step + rect.height), palette.STONE, radius=7)
    for place, death in enumerate(shown):
        spot = Rect(track.x + 1 + place * step, rect.y + 1, size, size)
        grip = Rect.around(spot.centre, step, rect.height)
        ui.links.append((grip, Button(f"Death {first + place + 1}", partial(choose, death))))
        pointed = death if grip.holds(ui.pointer) else pointed
        if death is chosen or death is pointed:
            ui.box(spot, palette.GOLD, radius=6)
        look, hue = _portrait(death.event, stage)
        ui.picture(look, spot, hue=hue)
    return pointed


def recap_card(death: Death, stage: BoardInfo) -> InfoCard:
    whens = ["", *(cause.when for cause in death.causes)]
    steps = (
        TooltipEntry(cause.when * (cause.when != last), cause.words)
        for cause, last in zip(death.causes, whens, strict=False)
    )
    about = Tooltip(death.name, f"Died on {death.tile}, in {whens[-1].lower()}.", tuple(steps))
    return InfoCard(about, *_portrait(death.event, stage), palette.PAPER, numbered=True)


def draw_recap(ui: Ui, view: BoardView, death: Death) -> None:
    """The rest of the board is dimmed, since it may have moved on."""
    camera, stage, events = view.camera, view.scene.stage, [cause.event for cause in death.causes]
    ui.fill(camera.port, palette.NIGHT, 0.55)
    for event in events:
        highlight_event(ui, view, event)
    grave = camera.rect(*tile_xy(death.tile))
    ui.box(grave.inset(2), palette.STONE, radius=6)
    look, hue = _portrait(death.event, stage)
    ui.picture(look, grave.inset(0.08 * grave.width), hue=hue)
    crowd: Counter[str] = Counter()
    across = max(16, 0.24 * camera.tile)
    for cause in death.causes:
        if cause.target and cause.source and cause.source != cause.target:
            draw_tile_arrow(ui, view.camera, cause.source, cause.target, palette.PAPER)
    skull = Rect(grave.right - 0.42 * grave.width, grave.bottom - 0.42 * grave.width, *[0.38 * grave.width] * 2)
    ui.disc(skull.centre, 1.25 * skull.width, palette.RED)
    ui.picture("icon-skull", skull.inset(0.08 * skull.width))
    for number, cause in enumerate(death.causes, 1):
        if name := cause.source or cause.target:
            tile = camera.rect(*tile_xy(name))
            ui.frame(tile, palette.PAPER, 3)
            draw_number(ui, (tile.x + (0.65 + crowd[name]) * across, tile.y + 0.65 * across), number, across)
            crowd[name] += 1


def highlight_event(ui: Ui, view: BoardView, event: Event, arrow: bool = False) -> None:
    """The tiles that an event names."""
    for name in {event.source, event.target, *event.tiles}:
        if name:
            ui.fill(view.camera.rect(*tile_xy(name)), palette.PAPER, 0.22)
            ui.frame(view.camera.rect(*tile_xy(name)), palette.PAPER, 2)
    if arrow and event.source and event.target:
        draw_tile_arrow(ui, view.camera, event.source, event.target, palette.PAPER)


def _portrait(event: Event, stage: BoardInfo) -> tuple[str, int]:
    return assets.unit_portrait(Unit(0, event.name or "", event.side or "", 0, 0, character=event.character), stage)
