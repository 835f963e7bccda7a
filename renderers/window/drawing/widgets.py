"""Buttons, switches and tips. A screen describes them afresh in every frame, so none can go stale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window import keys
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT, Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.toast import Toast

Callback = Callable[[], object]

_TIP_SIZE, _TIP_WIDTH, _TIP_LINES = 15, 340, 16


@dataclass(frozen=True)
class Button:
    """With no deed, it is shown as unavailable. Enter presses the `primary` one. `tip` says what it does."""

    label: str
    deed: Callback | None
    icon: str = ""
    key: str = ""
    primary: bool = False
    tip: str = ""


class Tip(NamedTuple):
    over: Rect
    heading: str
    words: str


class Ui(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.pointer: Point = (-1, -1)
        self.toast = Toast(self)
        self.focus = ""  # The label that Tab has reached
        self.buttons: list[tuple[Rect, Button]] = []
        self.links: list[tuple[Rect, Button]] = []  # Buttons that Tab passes over
        self.modal = False
        self.bound: dict[str, str] = {}  # The key that stands for each default, on this screen
        self.shown_tip: Tip | None = None

    def begin(self, width: int, height: int) -> None:
        super().begin(width, height)
        self.buttons, self.links, self.modal, self.shown_tip = [], [], False, None
        self.toast.rect = None

    def end(self) -> None:
        if self.shown_tip:
            self._draw_tip(*self.shown_tip)
        self.sprite_batch.flush()

    def key_label(self, default: str) -> str:
        """What to call the key that now does a default key's job."""
        return keys.key_label(self.bound.get(default.upper(), default))

    # Focus

    def button_at(self, point: Point) -> Button | None:
        under = [button for rect, button in reversed(self.links + self.buttons) if rect.holds(point)]
        links = [button for rect, button in self.links if rect.holds(point)]
        # A sheet has no label, and a link that is drawn on it is not hidden by it.
        return links[-1] if links and not under[0].label else next(iter(under), None)

    def move_focus(self, step: int) -> None:
        labels = list(dict.fromkeys(button.label for _, button in self.buttons if button.deed))
        if labels:
            start = labels.index(self.focus) if self.focus in labels else min(0, -step)
            self.focus = labels[(start + step) % len(labels)]

    def steer(self, dx: int, dy: int) -> None:
        """Move the focus to the nearest button that way. With none, it goes to the primary button or the first."""
        here = next((rect for rect, button in self.buttons if self.focus and button.label == self.focus), None)
        if not here:
            if button := self.entered():
                self.focus = button.label
            else:
                self.move_focus(1)
            return
        ahead = [(_focus_distance(here, rect, dx, dy), button.label) for rect, button in self.buttons if button.deed]
        distance, label = min(ahead, key=lambda found: found[0], default=(math.inf, ""))
        self.focus = label if distance < math.inf else self.focus

    def entered(self) -> Button | None:
        """A focused button that has become unavailable takes Enter and does nothing, rather than pass it on."""
        buttons = [button for _, button in self.buttons if button.label]
        focused = [button for button in buttons if button.label == self.focus]
        return next(iter(focused + [button for button in buttons if button.primary and button.deed]), None)

    # Tips

    def tip(self, rect: Rect, words: str, heading: str = "") -> None:
        if rect.holds(self.pointer):
            self.shown_tip = Tip(rect, heading, words)

    def focusable_tip(self, rect: Rect, heading: str, words: str) -> None:
        """A tip that Tab reaches too."""
        self.buttons.append((rect, Button(heading, lambda: None)))
        if self.focus == heading:
            self.box(rect.inset(-3), palette.PAPER, radius=3, hollow=True)
        self._explain(rect, heading, heading, words)

    def _explain(self, rect: Rect, label: str, heading: str, words: str) -> None:
        if self.focus == label or (rect.holds(self.pointer) and not (self.focus and self.shown_tip)):
            self.shown_tip = Tip(rect, heading, words)

    def _draw_tip(self, over: Rect, heading: str, words: str) -> None:
        lines = [(line, "Bold") for line in self.wrap(heading, _TIP_SIZE, _TIP_WIDTH, "Bold")]
        lines += [(line, "Medium") for line in self.wrap(words, _TIP_SIZE, _TIP_WIDTH)[:_TIP_LINES]]
        width = max((self.measure(line, _TIP_SIZE, weight) for line, weight in lines), default=0) + 24
        height = len(lines) * _TIP_SIZE * LINE_HEIGHT + 14
        rect = self._place_tip(over, width, height)
        self.box(rect.inset(-2), palette.INK, radius=9, hollow=True)
        self.box(rect, palette.PAPER, radius=7)
        for row, (line, weight) in enumerate(lines):
            self.text(
                line, (rect.x + 12, rect.y + 7 + (row + 0.5) * _TIP_SIZE * LINE_HEIGHT), _TIP_SIZE, palette.INK, weight
            )

    def _place_tip(self, over: Rect, width: float, height: float) -> Rect:
        """Above its subject or else below, unless that would hide a toast. Then it goes round the toast."""
        room, toast = self.whole.inset(6), self.toast.rect or over
        x, below = over.centre[0] - width / 2, over.bottom + 8
        corners = [(x, over.y - height - 8), (x, below), (x, toast.y - height - 8), (x, toast.bottom + 8)]
        corners += [(min(over.x, toast.x) - width - 8, over.y)] * bool(self.toast.rect)
        places = [Rect(*corner, width, height).clamped_to(room) for corner in corners]
        return min(places, key=lambda place: (place.overlap(toast) > 0, place.overlap(over) > 0))

    # Buttons

    def button_background(
        self, rect: Rect, button: Button, colour: palette.Colour = palette.RAISED, passed_over: bool = False
    ) -> None:
        """A button's background, for the caller to draw on. One that is `passed_over` by Tab has a key of its own."""
        (self.links if passed_over else self.buttons).append((rect, button))
        focused = bool(self.focus) and self.focus == button.label
        lit = button.deed is not None and (focused or rect.holds(self.pointer))
        if focused:
            self.box(rect.inset(-4), palette.WHITE, radius=13, hollow=True)
            self.box(rect.inset(-1), palette.NIGHT, radius=10, hollow=True)
        elif lit or (button.primary and button.deed and colour != palette.GOLD):
            self.box(rect.inset(-2), palette.PAPER if lit else palette.GOLD, radius=11, hollow=True)
        pale = colour in (palette.GOLD, palette.PAPER)  # Their words are dark.
        self.box(rect, palette.LIT if lit and not pale else colour, radius=9)
        if button.tip:
            self._explain(rect, button.label, "", button.tip)

    def button(self, rect: Rect, button: Button, icon_only: bool = False, passed_over: bool = False) -> None:
        gold = button.primary and button.deed
        self.button_background(rect, button, palette.GOLD if gold else palette.RAISED, passed_over)
        ink, alpha = palette.INK if gold else palette.PAPER, 1.0 if button.deed else 0.3
        label, icon = "" if icon_only else button.label, 22 * bool(button.icon)
        width = icon + self.measure(label, 17, "SemiBold") + 8 * bool(icon and label)
        left, middle = rect.centre[0] - width / 2, rect.centre[1]
        if icon:
            self.picture(f"icon-{button.icon}", Rect(left, middle - 11, 22, 22), ink, alpha)
        if label:
            self.text(label, (left + width + 1, middle), 17, ink, "SemiBold", 1, alpha)
        if icon_only or (button.key and button.tip):
            named = f"{button.label} ({self.key_label(button.key)})" if button.key else button.label
            self._explain(rect, button.label, named, button.tip)

    def row(self, rect: Rect, buttons: Sequence[Button], icon_only: bool = False) -> None:
        for place, button in zip(rect.columns(len(buttons), 8), buttons, strict=True):
            self.button(place, button, icon_only)

    def switch(self, rect: Rect, button: Button, on: bool, words: str = "") -> None:
        """It shows the button's icon, and `words` or else its label."""
        self.button_background(rect, button)
        y, left = rect.centre[1], rect.x + 14 + 30 * bool(button.icon)
        track = Rect(rect.right - 58, y - 12, 46, 24)
        if button.icon:
            self.picture(
                f"icon-{button.icon}", Rect(rect.x + 12, y - 11, 22, 22), palette.GOLD if on else palette.MUTED
            )
        self.text(words or button.label, (left, y), 17, weight="SemiBold", room=track.x - left - 6)
        self.box(track, palette.GOLD if on else palette.NIGHT, radius=12)
        self.disc((track.right - 12 if on else track.x + 12, y), 18, palette.INK if on else palette.MUTED)

    def stepper(self, rect: Rect, name: str, value: str, less: Callback | None, more: Callback | None) -> None:
        """Its buttons are called "NAME down" and "NAME up"."""
        self.box(rect, palette.NIGHT, radius=9)
        end = min(rect.height, rect.width / 5)
        self.text(value, rect.centre, 17, weight="Bold", align=0.5, room=rect.width - 2 * end - 8)
        for x, way, deed, angle in (rect.x, "down", less, math.pi), (rect.right - end, "up", more, 0):
            place = Rect(x, rect.y, end, rect.height)
            self.button_background(place, Button(f"{name} {way}", deed))
            self.arrowhead(place.centre, angle, 16, palette.PAPER, 1 if deed else 0.25)

    # Sheets

    def begin_modal(self, dim: float) -> None:
        """Nothing drawn so far can be clicked."""
        self.buttons, self.links, self.modal, self.shown_tip = [], [], True, None
        if dim:
            self.fill(self.whole, palette.NIGHT, dim)

    def card(self, rect: Rect, edge: palette.Colour = palette.LIT) -> Rect:
        """A raised sheet that stops clicks. Answers with the room inside."""
        self.buttons.append((rect, Button("", None)))
        self.links = [(place, link) for place, link in self.links if not rect.holds(place.centre)]
        if self.shown_tip and rect.holds(self.shown_tip.over.centre):
            self.shown_tip = None
        self.box(rect.inset(-8)._replace(y=rect.y - 2), (0, 0, 0), 0.35, 22, hollow=True)
        self.box(rect.inset(-2), edge, radius=16, hollow=True)
        self.box(rect, palette.PANEL, radius=14)
        return rect.inset(26)

    def tile(self, rect: Rect, picture: str, hue: int = 0, shape: Point = (1, 1)) -> None:
        """A picture on a square of its own. `shape` is its width and height, in any unit."""
        icon, longest = picture.startswith("icon-"), max(shape)
        self.box(rect, palette.RAISED if icon else palette.STONE, radius=rect.width / 8)
        side = rect.width * (0.58 if icon else 0.92)
        self.picture(picture, Rect.around(rect.centre, side * shape[0] / longest, side * shape[1] / longest), hue=hue)

    def bar(self, rect: Rect, share: float) -> None:
        self.box(rect, palette.RAISED, radius=rect.height / 2)
        self.box(rect._replace(width=max(rect.height, share * rect.width)), palette.GOLD, radius=rect.height / 2)


def _focus_distance(here: Rect, there: Rect, dx: int, dy: int) -> float:
    """How far off a button is in that direction, with a heavy price for being out of line."""
    if dy:
        here, there = (Rect(rect.y, rect.x, rect.height, rect.width) for rect in (here, there))
    along = there.x - here.right if dx + dy > 0 else here.x - there.right
    aside = max(0, there.y - here.bottom + 1, here.y - there.bottom + 1)
    return math.inf if along < -1 else along + 8 * aside + abs(there.centre[1] - here.centre[1]) / 100
