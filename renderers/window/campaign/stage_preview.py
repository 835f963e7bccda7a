"""Draws a small picture of a stage's board and units."""

from collections.abc import Callable
from functools import lru_cache

from rogueboard.ecs import scheduler
from rogueboard.ecs.world import World
from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.board.extract import read_units
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.view import BoardInfo, Unit
from rogueboard.systems.board import components

_MIN_TILE, _MAX_TILE = 12, 34  # The side of a tile, in points


@lru_cache(8)
def starting_units(scenario: BoardScenario, seed: int, index: int) -> list[Unit]:
    """Return the units that a game starts with. The rules are interpreted, so nothing is compiled."""
    world = World(scenario.builder.layout(interpreted=True))
    scheduler.init_world(world)
    scheduler.reset_game(world, seed, index)
    return read_units(world, scenario.builder, world.entities(components.Unit).tolist())


def draw_stage_preview(
    ui: Ui, stage: BoardInfo, units: Callable[[], list[Unit]], room: Rect, min_tile: float = _MIN_TILE
) -> None:
    """Draw the board and its units, if its tiles would be large enough. `units`, which may be slow, is called then."""
    pixels = int(min(_MAX_TILE, (room.width - 8) / stage.width, (room.height - 8) / stage.height) * ui.scale)
    if (side := pixels / ui.scale) < min_tile:
        return
    board = Rect.around(room.centre, side * stage.width, side * stage.height)
    board = board._replace(x=round(board.x * ui.scale) / ui.scale, y=round(board.y * ui.scale) / ui.scale)
    ui.box(board.inset(-4), palette.NIGHT, radius=6, hollow=True)
    ground = *stage.scenery.values(), *board_art.ground_sprites(stage).items()
    subject, size = (stage.theme, stage.width, stage.height, ground), (pixels * stage.width, pixels * stage.height)
    region = ui.sprite_batch.picture_region(
        subject, size, lambda: board_art.board_image(stage, pixels).convert("RGBA"), is_slow=True
    )
    ui.put(region, board)
    for unit in units():
        top, (look, hue) = board.bottom - (unit.y + unit.height) * side, assets.unit_portrait(unit, stage)
        ui.picture(look, Rect(board.x + unit.x * side, top, unit.width * side, unit.height * side), hue=hue)
