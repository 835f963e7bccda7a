"""A card that explains one thing: a piece, an enemy, a tile, a spell or a death."""

from dataclasses import dataclass

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.souls.boss.skins import boss_skin
from rogueboard.scenarios.text import tooltips
from rogueboard.scenarios.view import BoardInfo, Character, Scene, Unit
from rogueboard.systems.board.geometry import tile_name

_PAD, _PICTURE, _GAP = 11, 52, 10
_SIZES = (15, 14, 13, 12)  # Font sizes, tried in order


@dataclass(frozen=True)
class InfoCard:
    """A tooltip with a picture. If it is `numbered`, its entries are steps in order, and their titles say when."""

    about: tooltips.Tooltip
    picture: str
    hue: int = 0
    edge: palette.Colour = palette.LIT
    numbered: bool = False

    @classmethod
    def of_character(cls, character: Character, stage: BoardInfo) -> "InfoCard":
        """Return the card of a character who need not be on the board."""
        return cls(tooltips.character_tooltip(character, stage), assets.character_portrait(character.key, stage))

    @classmethod
    def of_unit(cls, scene: Scene, unit: Unit, about: tooltips.Tooltip | None = None) -> "InfoCard":
        """Return the card of a unit, with `about` in place of its usual tooltip if that is given."""
        stage = scene.stage
        look = assets.unit_portrait(unit, stage)
        if champion := stage.champions.get(unit.champion or ""):
            look = boss_skin(champion.look).phase_skin(1).body.name, 0
        edge = palette.ARMIES[unit.side] if unit.character else palette.LIT
        return cls(about or tooltips.unit_tooltip(scene, unit), *look, edge)

    @classmethod
    def of_tile(cls, scene: Scene, cell: tuple[int, int]) -> "InfoCard | None":
        """Return the card of a tile or of whatever stands on it, or None for a plain empty tile."""
        about = tooltips.tile_tooltip(scene, cell)
        if unit := scene.occupants.get(cell):
            return cls.of_unit(scene, unit, about)
        if key := scene.stage.terrain_at.get(cell):
            return cls(about, assets.terrain_sprite(key, scene.stage.terrain[key]))
        if about.entries:
            name, plain = tile_name(*cell), board_art.floor_sprite(scene.stage, "light")
            here = [mark for mark in scene.status.marked if name in mark.tiles]
            marks = [assets.look_sprite(mark.look, assets.mark_sprite(mark)) for mark in here]
            return cls(about, marks[0] if marks else "warning" if about.entries[0].warning else plain)
        return cls(about, board_art.wall_sprite(scene.stage)) if cell in scene.stage.walls else None

    def height(self, ui: Ui, width: float, max_height: float) -> float:
        """Return the height that the card needs at this width, up to `max_height`."""
        return min(max_height, self._height(ui, width, self._font_size(ui, width, max_height)))

    def draw(self, ui: Ui, rect: Rect) -> None:
        """Draw the card. Text that does not fit even in the smallest font is cut short."""
        size, room = self._font_size(ui, rect.width, rect.height + 0.5), rect.inset(_PAD)
        ui.box(rect.inset(-2), self.edge, radius=12, hollow=True)
        ui.box(rect, palette.NIGHT)
        ui.tile(Rect(room.x, room.y, _PICTURE, _PICTURE), self.picture, self.hue)
        left, width, pitch = room.x + _PICTURE + _GAP, room.width - _PICTURE - _GAP, size * LINE_HEIGHT
        title = size + 4 if ui.measure(self.about.title, size + 4, "Bold") <= width else size
        ui.text(self.about.title, (left, room.y + 9), title, weight="Bold", room=width)
        ui.paragraph(self.about.text, Rect(left, room.y + 21, width, room.height - 20), size - 1, palette.MUTED)
        y = room.y + self._header_height(ui, room.width, size)
        for number, entry in enumerate(self.about.entries, 1):
            if y + (1 if self.numbered else 2) * pitch > room.bottom + 2:
                ui.text("…", (room.right, rect.bottom - 10), 16, palette.GOLD, "Bold", 1)
                break
            y += 4
            if self.numbered:
                draw_number(ui, (room.x + 9, y + pitch / 2), number, 18)
                place = Rect(room.x + 26, y, room.width - 26, rect.bottom - y - 4)
                y += ui.paragraph(_numbered_text(entry), place, size)
                continue
            taken = ui.text(entry.note, (room.right, y + pitch / 2), size - 1, palette.PURPLE, "Bold", 1)
            indent, colour = (pitch + 2, palette.ROSE) if entry.warning else (0, palette.GOLD)
            if entry.warning:
                ui.picture("icon-danger", Rect(room.x, y + 1, pitch - 3, pitch - 3))
            at = room.x + indent, y + pitch / 2
            ui.text(entry.title, at, size + 1, colour, "Bold", room=room.width - indent - taken - 6)
            y += pitch + ui.paragraph(
                entry.text, Rect(room.x, y + pitch, room.width, rect.bottom - y - pitch - 4), size
            )

    def _font_size(self, ui: Ui, width: float, max_height: float) -> int:
        """Return the largest font size at which the card fits, or else the smallest."""
        return next((size for size in _SIZES if self._height(ui, width, size) <= max_height), _SIZES[-1])

    def _header_height(self, ui: Ui, width: float, size: int) -> float:
        """Return the height of the card's header, which holds its picture and text."""
        lines = len(ui.wrap(self.about.text, size - 1, width - _PICTURE - _GAP))
        return max(_PICTURE, 21 + lines * (size - 1) * LINE_HEIGHT) + (2 if self.about.entries else 0)

    def _height(self, ui: Ui, width: float, size: int) -> float:
        """Return the height that the card needs at that width and text size."""
        width, entries = width - 2 * _PAD, self.about.entries
        if self.numbered:
            lines = sum(len(ui.wrap(_numbered_text(entry), size, width - 26)) for entry in entries)
        else:
            lines = sum(1 + len(ui.wrap(entry.text, size, width)) for entry in entries)
        return 2 * _PAD + self._header_height(ui, width, size) + 4 * len(entries) + lines * size * LINE_HEIGHT


def draw_number(ui: Ui, centre: Point, number: int, diameter: float) -> None:
    """Draw a step's number in a disc, which looks the same on a card and on the board."""
    ui.disc(centre, diameter + 4, palette.INK)
    ui.disc(centre, diameter, palette.PAPER)
    ui.text(str(number), centre, 0.74 * diameter, palette.INK, "Bold", 0.5)


def _numbered_text(entry: tooltips.TooltipEntry) -> str:
    """Return an entry's text in a numbered list, after its title if it has one."""
    return f"{entry.title}: {entry.text}" if entry.title else entry.text
