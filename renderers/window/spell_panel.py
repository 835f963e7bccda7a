"""The column beside a game with spells or four sides: each side's points and characters, and the card of any one."""

from collections.abc import Callable, Sequence

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.board import BoardView
from rogueboard.renderers.window.character_card import card_height, draw_card
from rogueboard.renderers.window.chess_panel import ChessPanel
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.narrator import counted, goal_of
from rogueboard.scenarios.scene import Scene, Unit

_CLOCKWISE = ("white", "red", "black", "blue")
_LARGEST_EMBLEM = 34


def in_turn_order(sides: Sequence[str]) -> list[str]:
    return [side for side in _CLOCKWISE if side in sides]


class SpellPanel(ChessPanel):
    def __init__(self, view: BoardView, look_at: Callable[[int], None]) -> None:
        super().__init__(view, look_at)
        self.sheet.sides = in_turn_order(list(view.scene.stage.players))
        # Draws the player's spells from the top of a rectangle, and answers with where they end.
        self.controls: Callable[[Ui, Rect], float] = lambda ui, room: room.y
        self.pointed: Unit | None = None  # Whose card to show, if the pointer is on none in the panel

    def draw(
        self, ui: Ui, scene: Scene, hovered: Unit | None, minimap: Minimap, buttons: Sequence[Button], footer: str
    ) -> None:
        room = self.draw_frame(ui, buttons, footer)
        (x, y, width, _), performing, self.pointed = room, self.view.performing, hovered
        told = self.sheet.moments[self.shown - 1].scene if performing and self.shown else scene
        ui.text(scene.stage.title, (x, y + 4), 22, weight="Bold", room=width)
        y += 24 + ui.paragraph(goal_of(scene), Rect(x, y + 18, width, 38), 13, palette.GOLD, "SemiBold")
        for side in self.sheet.sides:
            self._side(ui, told, side, row := Rect(x, y, width, 44 if len(self.sheet.sides) == 2 else 38))
            y = row.bottom + 4
        self._state(ui, told, performing, Rect(x, y, width, 32))
        y = self.controls(ui, Rect(x, y + 38, width, room.bottom - y - 38))
        y = self.draw_minimap(ui, scene, minimap, Rect(x, y, width, room.bottom - y))
        self.log = Rect(x, y + 2, width, min(room.bottom, ui.toast_top) - y - 2)
        self.sheet.draw(ui, self.log, self.shown, performing, self._look_at)
        if (unit := self.pointed) and unit.character:
            character = scene.stage.characters[unit.character]
            top = min(y + 4, ui.whole.bottom - 8 - card_height(ui, character, scene.stage, width))
            draw_card(ui, character, scene.stage, (x, top), width, unit)

    def _side(self, ui: Ui, scene: Scene, side: str, row: Rect) -> None:
        stage, own = scene.stage, [unit for unit in scene.units.values() if unit.side == side]
        own = own if any(unit.kind == "king" for unit in own) else []
        alpha, player = 1 if own else 0.35, stage.players[side]
        ui.box(row, palette.LIT if scene.status.to_move == side else palette.NIGHT)
        ui.picture(
            pictures.piece_picture("king", side),
            Rect(row.x + 2, row.y + 2, row.height - 4, row.height - 4),
            alpha=alpha,
        )
        who = f"{side.title()}" + (f", {player} bot" if player != "human" else "")
        ui.text(who, (row.x + row.height, row.centre[1] - 9), 13, weight="SemiBold", alpha=alpha, room=118)
        points = counted(scene.status.points[side], "point") if own and scene.status.points else "" if own else "Out"
        ui.text(points, (row.x + row.height, row.centre[1] + 9), 15, palette.PURPLE, "Bold", alpha=alpha)
        cast = list({unit.character: unit for unit in reversed(own) if unit.character}.values())[::-1]
        lines, room = 1 + (len(cast) > 6), row.width - row.height - 122
        across = -(-len(cast) // lines)
        size = min(_LARGEST_EMBLEM, (row.height - 4) / lines, room / max(1, across))
        for place, unit in enumerate(cast):
            line, column = divmod(place, across)
            spot = Rect(row.right - 4 - (across - column) * size, row.centre[1] + (line - lines / 2) * size, size, size)
            ui.picture(pictures.emblem_of(unit.character, stage), spot)
            if spot.holds(ui.pointer):
                self.pointed = unit
