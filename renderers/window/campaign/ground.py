"""A stage's board in miniature, with the party in its places. Each attempt deals the enemies anew, so it has none."""

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.components import LETTERS, PIECES
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.opening import WALL

_SMALLEST, _LARGEST = 12, 34  # A tile


def draw_ground(ui: Ui, scenario: Scenario, room: Rect) -> None:
    """Nothing, if there is too little room."""
    stage, cast = scenario.stage, scenario.resolved.get("characters", {})
    side = int(min(_LARGEST, (room.width - 8) / stage.width, (room.height - 8) / stage.height) * ui.scale) / ui.scale
    if side < _SMALLEST:
        return
    board = Rect.around(room.centre, side * stage.width, side * stage.height)
    board = board._replace(x=round(board.x * ui.scale) / ui.scale, y=round(board.y * ui.scale) / ui.scale)
    ui.box(board.inset(-4), palette.NIGHT, radius=6)
    for y, rank in enumerate(scenario.plan.opening.cells.tolist()):
        for x, letter in enumerate(rank):
            tile = Rect(board.x + x * side, board.bottom - (y + 1) * side, side, side)
            ui.picture(pictures.themed(f"tile-{'light' if (x + y) % 2 else 'dark'}-1", stage.theme), tile)
            if letter == WALL:
                ui.picture(pictures.themed("wall", stage.theme), tile)
            elif cast.get(tile_name(x, y)) in stage.characters:
                ui.picture(pictures.emblem_of(cast[tile_name(x, y)], stage), tile)
            elif letter.isalpha():
                kind = PIECES[LETTERS.index(letter.upper())]
                ui.picture(pictures.piece_picture(kind, "white" if letter.isupper() else "black"), tile)
