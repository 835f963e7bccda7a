"""The tutorial popup, which explains a mechanic beside the tiles that it is about."""

import math

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.systems.board.geometry import tile_xy

_WIDTH, _PICTURE, _SIZE = 520, 76, 17


def draw_tutorial_popup(ui: Ui, view: BoardView, hint: TutorialHint, clock: float, close: Callback) -> None:
    """Draw a hint's popup, and a pulsing frame round each of its tiles."""
    tiles = [view.camera.rect(*tile_xy(tile)) for tile in hint.tiles]
    with ui.clipped(view.camera.port.inset(-8)):
        for tile in tiles:
            ui.box(tile.inset(-2 - 2 * math.sin(4 * clock)), palette.YELLOW, radius=5, hollow=True)
    width = _WIDTH - _PICTURE - 52
    height = max(_PICTURE, 32 + len(ui.wrap(hint.text, _SIZE, width)) * _SIZE * LINE_HEIGHT) + 86
    room = ui.card(_place(view, tiles, height), palette.YELLOW).inset(-8)
    unit = hint.unit
    picture, hue = assets.unit_portrait(unit, view.scene.stage) if unit else (hint.picture, 0)
    picture = assets.own_cheat_sprite(hint.key.removeprefix("cheat-"), view.scene.stage) or picture
    if hint.picture == "wall":
        picture = board_art.wall_sprite(view.scene.stage)
    if hint.terrain:
        picture = assets.terrain_sprite(hint.terrain, view.scene.stage.terrain[hint.terrain])
    ui.tile(Rect(room.x, room.y, _PICTURE, _PICTURE), picture, hue, (unit.width, unit.height) if unit else (1, 1))
    left = room.right - width
    ui.text(hint.title, (left, room.y + 11), 22, palette.GOLD, "Bold", room=width)
    ui.paragraph(hint.text, Rect(left, room.y + 30, width, room.height - 60), _SIZE)
    ui.button(Rect(room.right - 130, room.bottom - 38, 130, 38), Button("Got it", close, primary=True))


def _place(view: BoardView, tiles: list[Rect], height: float) -> Rect:
    """Return the popup's rectangle: clear of the hint's tiles if possible, and covering as few units as it can."""
    camera = view.camera
    units = [camera.rect(unit.x, unit.y, unit.width, unit.height) for unit in view.scene.units.values()]
    room, steps = camera.room, 12
    places = [
        Rect(room.x + (room.width - _WIDTH) * across, room.y + (room.height - height) * step / steps, _WIDTH, height)
        for step in range(steps + 1)
        for across in (0.5, 0, 1)
    ]
    return min(places, key=lambda place: 20 * _covered_area(place, tiles) + _covered_area(place, units[:200]))


def _covered_area(card: Rect, rects: list[Rect]) -> float:
    """Return the total area of `rects` that the card overlaps."""
    return sum(map(card.overlap, rects))
