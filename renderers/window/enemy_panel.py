"""The column beside an enemy level: the goal, the score, the unit under the pointer, and the log."""

from collections.abc import Sequence

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.canvas import LEADING
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.panel import Moment, Panel
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.narrator import counted, tell_all, verdict
from rogueboard.scenarios.scene import EnemyType, Scene, Unit

_LOG_SIZE, _PORTRAIT, _MOST_LINES_ABOUT = 15, 84, 11
_MOST_LINES_A_TURN = 40
_COLOURS = {
    "capture": palette.ROSE,
    "highlight": palette.AMBER,
    "hit": palette.GREEN,
    "death": palette.GREEN,
    "promotion": palette.GOLD,
    "end": palette.GOLD,
}

Line = tuple[int | None, str, palette.Colour]  # The turn that it opens, if it does


class EnemyPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.turns: dict[int, list[Line]] = {}
        self._scrolled = 0  # Lines back from the newest

    def note(self, moment: Moment) -> None:
        turn, events = moment.scene.status.turn, moment.events
        self.turns = {number: lines for number, lines in self.turns.items() if number <= turn}
        told = tell_all(events)
        lines: list[Line] = [
            (
                None if index else turn,
                words,
                _COLOURS.get(e.kind, palette.PAPER if e.cause == "move" else palette.MUTED),
            )
            for index, (e, words) in enumerate(told[:_MOST_LINES_A_TURN])
        ]
        if len(told) > _MOST_LINES_A_TURN:
            lines.append((None, f"and {len(told) - _MOST_LINES_A_TURN:,} more", palette.MUTED))
        if lines:
            self.turns[turn] = lines
        self._scrolled = 0

    def scroll(self, notches: float) -> None:
        self._scrolled = max(0, self._scrolled + round(2 * notches))

    def draw(
        self, ui: Ui, scene: Scene, hovered: Unit | None, minimap: Minimap, buttons: Sequence[Button], footer: str
    ) -> None:
        room, stage = self.draw_frame(ui, buttons, footer), scene.stage
        x, y, width = room.x, self.draw_heading(ui, stage, room), room.width
        self._score(ui, scene, Rect(x, y + 14, width, 64))

        # The box fits the longest thing that it may hold, so that pointing at an enemy moves nothing.
        lines = [len(ui.wrap(_rules(kind), 15, width - _PORTRAIT - 24)) for kind in stage.enemies.values()]
        most = min(_MOST_LINES_ABOUT, max([3, len(ui.wrap(stage.description, 15, width - 24)), *lines]))
        about = Rect(x, y + 86, width, 54 + most * 15 * LEADING)
        ui.box(about, palette.NIGHT)
        if hovered:
            self._unit(ui, scene, hovered, about.inset(12))
        else:
            self._briefing(ui, scene, about.inset(12))

        y = self.draw_minimap(ui, scene, minimap, Rect(x, about.bottom + 8, width, room.bottom - about.bottom))
        self.log = Rect(x, y + 6, width, room.bottom - y - 6)
        self._log(ui)

    def _score(self, ui: Ui, scene: Scene, rect: Rect) -> None:
        status = scene.status
        turn, coming = (
            status.turn + (status.outcome is None),
            f" +{status.enemies_to_come:,}" * bool(status.enemies_to_come),
        )
        figures = (
            (f"{turn:,}", f"turn of {scene.stage.max_turns:,}"),
            (f"{status.enemies_left:,}{coming}", "enemy" if status.enemies_left == 1 and not coming else "enemies"),
            (f"{status.pieces_lost:,}", "piece lost" if status.pieces_lost == 1 else "pieces lost"),
        )
        for place, (figure, label) in zip(rect.columns(3, 8), figures, strict=True):
            ui.box(place, palette.NIGHT)
            size = 26 if len(figure) < 8 else 15
            ui.text(figure, (place.centre[0], place.y + 24), size, weight="Bold", align=0.5, room=place.width)
            ui.text(label, (place.centre[0], place.y + 49), 13, palette.MUTED, align=0.5, room=place.width)

    def _briefing(self, ui: Ui, scene: Scene, rect: Rect) -> None:
        status, last_line = scene.status, (rect.x, rect.bottom - 8)
        if status.outcome:
            headline, reason = verdict(status.outcome, scene.stage)
            ui.text(headline, (rect.x, rect.y + 14), 26, palette.GOLD, "Black")
            ui.paragraph(reason, rect._replace(y=rect.y + 36, height=rect.height - 36), 16)
            return
        ui.paragraph(scene.stage.description, rect._replace(height=rect.height - 20), 15)
        if status.next_wave:
            wait = counted(status.next_wave - status.turn, "move")
            ui.text(f"More enemies are due in {wait}.", last_line, 15, palette.AMBER, "SemiBold")
        else:
            ui.text("Point at an enemy to see what it can do.", last_line, 14, palette.MUTED)

    def _unit(self, ui: Ui, scene: Scene, unit: Unit, rect: Rect) -> None:
        (look, hue), kind = pictures.costume_of(unit, scene.stage), scene.stage.enemies[unit.kind]
        tile, middle = 68 / max(unit.width, unit.height), rect.x + 36
        ui.picture(look, Rect.around((middle, rect.y + 34), unit.width * tile, unit.height * tile), hue=hue)
        ui.text(f"{unit.hp}/{kind.hp} HP", (middle, rect.y + 80), 13, palette.GREEN, "Bold", 0.5)
        left, width, name = rect.x + _PORTRAIT, rect.width - _PORTRAIT, unit.kind[:1].upper() + unit.kind[1:]
        ui.text(name, (left, rect.y + 9), 19 if len(name) < 20 else 14, weight="Bold", room=width)
        ui.paragraph(_rules(kind), Rect(left, rect.y + 26, width, rect.height - 22), 15, palette.MUTED)

    def _log(self, ui: Ui) -> None:
        rect, pitch = self.log, _LOG_SIZE * LEADING
        room = max(0, int(rect.height / pitch))
        rows: list[Line] = []  # Newest first, and only as many as can be seen
        for turn, words, colour in (line for lines in reversed(self.turns.values()) for line in reversed(lines)):
            parts = ui.wrap(words, _LOG_SIZE, rect.width - 34)
            rows += reversed([(None if index else turn, part, colour) for index, part in enumerate(parts)])
            if len(rows) > self._scrolled + room:
                break
        self._scrolled = min(self._scrolled, max(0, len(rows) - room))
        if not rows:
            ui.text(
                "What happens will be written here.", (rect.x, rect.y + pitch / 2), _LOG_SIZE, palette.MUTED, alpha=0.6
            )
        for index, (turn, words, colour) in enumerate(reversed(rows[self._scrolled : self._scrolled + room])):
            y = rect.y + (index + 0.5) * pitch
            if turn is not None:
                ui.text(str(turn), (rect.x + 24, y), 13, palette.MUTED, "Bold", 1)
            ui.text(words, (rect.x + 34, y), _LOG_SIZE, colour)


def _rules(kind: EnemyType) -> str:
    return ". ".join(kind.traits) + "."
