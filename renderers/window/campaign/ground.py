"""A stage's board in miniature, with everyone where the attempt will have them."""

from collections.abc import Callable
from functools import lru_cache

from rogueboard.ecs import driver
from rogueboard.ecs.world import World
from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.observer import read_units
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.scene import Stage, Unit
from rogueboard.systems.board import components

_SMALLEST, _LARGEST = 12, 34  # A tile


@lru_cache(8)
def opening_of(scenario: Scenario, seed: int, index: int) -> list[Unit]:
    """The rules deal it, interpreted, so that looking at a stage compiles nothing."""
    world = World(scenario.plan.layout(interpreted=True))
    driver.prepare(world)
    driver.begin(world, seed, index)
    return read_units(world, scenario.plan, world.entities(components.Unit).tolist())


def draw_ground(ui: Ui, stage: Stage, units: Callable[[], list[Unit]], room: Rect) -> None:
    """Nothing, if there is too little room. Then the `units` of a huge board are never dealt."""
    pixels = int(min(_LARGEST, (room.width - 8) / stage.width, (room.height - 8) / stage.height) * ui.scale)
    if (side := pixels / ui.scale) < _SMALLEST:
        return
    board = Rect.around(room.centre, side * stage.width, side * stage.height)
    board = board._replace(x=round(board.x * ui.scale) / ui.scale, y=round(board.y * ui.scale) / ui.scale)
    ui.box(board.inset(-4), palette.NIGHT, radius=6, hollow=True)
    key = stage.theme, stage.width, stage.height, tuple(stage.walls), pixels
    ui.put(ui.painter.stamp(key, lambda: pictures.ground(stage, pixels).convert("RGBA")), board)
    for unit in units():
        top, (look, hue) = board.bottom - (unit.y + unit.height) * side, pictures.face_of(unit, stage)
        ui.picture(look, Rect(board.x + unit.x * side, top, unit.width * side, unit.height * side), hue=hue)
