"""Buttons and dialogs. A screen describes them afresh in every frame, so none can go stale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rogueboard.renderers import palette
from rogueboard.renderers.window.canvas import Canvas
from rogueboard.renderers.window.rects import Point, Rect

Deed = Callable[[], object]


@dataclass(frozen=True)
class Button:
    """With no deed, it is shown as unavailable. Enter presses the `primary` one."""

    label: str
    deed: Deed | None
    icon: str = ""
    key: str = ""
    primary: bool = False


class Ui(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.pointer: Point = (-1, -1)
        self.toast_top = math.inf  # Where a passing message begins, so that a list can end above it
        self.focus = ""  # The label that Tab has reached
        self.buttons: list[tuple[Rect, Button]] = []
        self.links: list[tuple[Rect, Button]] = []  # Buttons that Tab passes over
        self.modal = False
        self._tip: tuple[Rect, str] | None = None

    def begin(self, width: int, height: int) -> None:
        super().begin(width, height)
        self.buttons, self.links, self.modal, self._tip = [], [], False, None

    def end(self) -> None:
        if self._tip:
            over, words = self._tip
            width = self.measure(words, 14) + 20
            rect = Rect(min(over.centre[0] - width / 2, self.whole.width - width - 6), over.y - 36, width, 28)
            self.box(rect, palette.PAPER, radius=6)
            self.text(words, rect.centre, 14, palette.INK, "SemiBold", 0.5)
        self.painter.flush()

    def button_at(self, point: Point) -> Button | None:
        return next((button for rect, button in reversed(self.links + self.buttons) if rect.holds(point)), None)

    def move_focus(self, step: int) -> None:
        labels = list(dict.fromkeys(button.label for _, button in self.buttons if button.deed))
        if labels:
            start = labels.index(self.focus) if self.focus in labels else min(0, -step)
            self.focus = labels[(start + step) % len(labels)]

    def entered(self) -> Button | None:
        buttons = [button for _, button in self.buttons if button.deed]
        return next(iter([b for b in buttons if b.label == self.focus] + [b for b in buttons if b.primary]), None)

    def plate(self, rect: Rect, button: Button, colour: palette.Colour = palette.RAISED) -> None:
        """A button's background, for the caller to draw on."""
        self.buttons.append((rect, button))
        lit = button.deed is not None and (rect.holds(self.pointer) or self.focus == button.label)
        if lit or (button.primary and colour != palette.GOLD):
            self.box(rect.inset(-2), palette.PAPER if lit else palette.GOLD, radius=11)
        pale = colour in (palette.GOLD, palette.PAPER)  # Their words are dark.
        self.box(rect, palette.LIT if lit and not pale else colour, radius=9)

    def button(self, rect: Rect, button: Button, icon_only: bool = False) -> None:
        self.plate(rect, button, palette.GOLD if button.primary else palette.RAISED)
        ink, alpha = palette.INK if button.primary else palette.PAPER, 1.0 if button.deed else 0.3
        label, icon = "" if icon_only else button.label, 22 * bool(button.icon)
        width = icon + self.measure(label, 17, "SemiBold") + 8 * bool(icon and label)
        left, middle = rect.centre[0] - width / 2, rect.centre[1]
        if icon:
            self.picture(f"icon-{button.icon}", Rect(left, middle - 11, 22, 22), ink, alpha)
        if label:
            self.text(label, (left + width + 1, middle), 17, ink, "SemiBold", 1, alpha)
        if icon_only and rect.holds(self.pointer):
            self._tip = rect, f"{button.label} ({button.key})" if button.key else button.label

    def row(self, rect: Rect, buttons: Sequence[Button], icon_only: bool = False) -> None:
        for place, button in zip(rect.columns(len(buttons), 8), buttons, strict=True):
            self.button(place, button, icon_only)

    def shut_out(self, dim: float) -> None:
        """Nothing drawn so far can be clicked."""
        self.buttons, self.links, self.modal, self._tip = [], [], True, None
        self.fill(self.whole, palette.NIGHT, dim)

    def card(self, rect: Rect, edge: palette.Colour = palette.LIT) -> Rect:
        """A raised sheet that stops clicks. Answers with the room inside."""
        self.buttons.append((rect, Button("", None)))
        self.box(rect.inset(-8)._replace(y=rect.y - 2), (0, 0, 0), 0.35, 22)
        self.box(rect.inset(-2), edge, radius=16)
        self.box(rect, palette.PANEL, radius=14)
        return rect.inset(26)

    def bar(self, rect: Rect, share: float) -> None:
        self.box(rect, palette.RAISED, radius=rect.height / 2)
        self.box(rect._replace(width=max(rect.height, share * rect.width)), palette.GOLD, radius=rect.height / 2)
