"""What every column beside the board has: a heading, a log, buttons and a footer."""

from collections.abc import Sequence
from dataclasses import dataclass

from rogueboard.renderers import palette
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.scene import Event, Scene, Stage, Unit

WIDTH = 372

_MOST_IN_A_ROW = 8


@dataclass(frozen=True)
class Moment:
    """A step of the game, from 0 for its opening, and the move that led there."""

    step: int
    scene: Scene
    events: Sequence[Event]
    side: str | None
    san: str | None


class Panel:
    def __init__(self) -> None:
        self.log = Rect(0, 0, 0, 0)

    def note(self, moment: Moment) -> None:
        """Log a step, and forget any after it."""
        raise NotImplementedError

    def scroll(self, notches: float) -> None:
        raise NotImplementedError

    def draw(
        self, ui: Ui, scene: Scene, hovered: Unit | None, minimap: Minimap, buttons: Sequence[Button], footer: str
    ) -> None:
        raise NotImplementedError

    def draw_frame(self, ui: Ui, buttons: Sequence[Button], footer: str) -> Rect:
        """Answers with the room that is left."""
        whole = Rect(ui.whole.width - WIDTH, 0, WIDTH, ui.whole.height)
        ui.fill(whole, palette.PANEL)
        room, half = whole.inset(22), (len(buttons) + 1) // 2
        rows, height = ([buttons], 44) if len(buttons) <= _MOST_IN_A_ROW else ([buttons[:half], buttons[half:]], 36)
        top = whole.bottom - 34 - len(rows) * (height + 6)
        for number, row in enumerate(rows):
            ui.row(Rect(room.x, top + number * (height + 6), room.width, height), row, icon_only=True)
        ui.text(footer, (whole.centre[0], whole.bottom - 20), 13, palette.MUTED, align=0.5, room=room.width)
        return room._replace(height=top - 12 - room.y)

    def draw_heading(self, ui: Ui, stage: Stage, room: Rect) -> float:
        """Answers with where it ends."""
        x, y, width, _ = room
        size = 28 if ui.measure(stage.title, 28, "Bold") <= width else 19
        y += ui.paragraph(stage.title, Rect(x, y - 4, width, 80), size, weight="Bold") + 4
        ui.picture("icon-flag", Rect(x, y + 1, 18, 18), palette.GOLD)
        return y + ui.paragraph(stage.goal, Rect(x + 26, y, width - 26, 46), 16, palette.GOLD, "SemiBold")

    def draw_minimap(self, ui: Ui, scene: Scene, minimap: Minimap, room: Rect) -> float:
        """Only if the board does not fit. Answers with where it ends."""
        if not minimap.camera.scrolls:
            return room.y
        height = max(40, min(160, room.height - 76))
        minimap.draw(ui, scene, room._replace(height=height).inset(8))
        return room.y + height + 4
