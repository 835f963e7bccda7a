"""Immediate-mode buttons, switches and tooltips. A screen declares them again in every frame, so none goes stale."""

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
    """A button's label and callback. Without a callback it is disabled. Enter presses the `primary` one.

    One that is `dragged` acts as soon as the mouse goes down on it, and leaves the release to the screen.
    """

    label: str
    callback: Callback | None
    icon: str = ""
    key: str = ""
    primary: bool = False
    tip: str = ""
    dragged: bool = False


class Tip(NamedTuple):
    """A tooltip, and the rectangle that it explains."""

    over: Rect
    heading: str
    words: str


class Ui(Canvas):
    """A canvas that also keeps this frame's buttons, the keyboard focus, the tooltip and the toast."""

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
        """Start a frame in a window of so many pixels, and forget the last frame's widgets."""
        super().begin(width, height)
        self.buttons, self.links, self.modal, self.shown_tip = [], [], False, None
        self.toast.rect = None

    def end(self) -> None:
        """Finish the frame, with the tooltip on top."""
        if self.shown_tip:
            self._draw_tip(*self.shown_tip)
        self.sprite_batch.end()

    def key_label(self, default: str) -> str:
        """Return the name of the key that is bound in place of a default key."""
        return keys.key_label(self.bound.get(default.upper(), default))

    # Focus

    def button_at(self, point: Point) -> Button | None:
        """Hit test the buttons: return the topmost one at the point, or None."""
        under = [button for rect, button in reversed(self.links + self.buttons) if rect.contains(point)]
        links = [button for rect, button in self.links if rect.contains(point)]
        # A card has no label, and a link that is drawn on it is not hidden by it.
        return links[-1] if links and not under[0].label else next(iter(under), None)

    def move_focus(self, step: int) -> None:
        """Move the focus by so many enabled buttons, in the order of drawing."""
        labels = list(dict.fromkeys(button.label for _, button in self.buttons if button.callback))
        if labels:
            start = labels.index(self.focus) if self.focus in labels else min(0, -step)
            self.focus = labels[(start + step) % len(labels)]

    def steer(self, dx: int, dy: int) -> None:
        """Move the focus to the nearest button in that direction. With no focus yet, pick the primary or the first."""
        here = next((rect for rect, button in self.buttons if self.focus and button.label == self.focus), None)
        if not here:
            if button := self.entered():
                self.focus = button.label
            else:
                self.move_focus(1)
            return
        ahead = [
            (_focus_distance(here, rect, dx, dy), button.label) for rect, button in self.buttons if button.callback
        ]
        distance, label = min(ahead, key=lambda found: found[0], default=(math.inf, ""))
        self.focus = label if distance < math.inf else self.focus

    def entered(self) -> Button | None:
        """Return the button that Enter presses: the focused one, even if it is disabled, or else the primary one."""
        buttons = [button for _, button in self.buttons if button.label]
        focused = [button for button in buttons if button.label == self.focus]
        return next(iter(focused + [button for button in buttons if button.primary and button.callback]), None)

    # Tips

    def tip(self, rect: Rect, words: str, heading: str = "") -> None:
        """Show a tooltip if the pointer is in the rectangle."""
        if rect.contains(self.pointer):
            self.shown_tip = Tip(rect, heading, words)

    def focusable_tip(self, rect: Rect, heading: str, words: str) -> None:
        """Show a tooltip if the pointer is in the rectangle, or Tab has moved the focus to it."""
        self.buttons.append((rect, Button(heading, lambda: None)))
        if self.focus == heading:
            self.box(rect.inset(-3), palette.PAPER, radius=3, hollow=True)
        self._show_tooltip(rect, heading, heading, words)

    def _show_tooltip(self, rect: Rect, label: str, heading: str, words: str) -> None:
        """Show a widget's tooltip if it has the focus or the pointer. The focus takes priority."""
        if self.focus == label or (rect.contains(self.pointer) and not (self.focus and self.shown_tip)):
            self.shown_tip = Tip(rect, heading, words)

    def _draw_tip(self, over: Rect, heading: str, words: str) -> None:
        """Draw a tooltip with a bold heading and wrapped text."""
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
        """Return where a tooltip goes: above its subject or else below, and beside the toast if it would hide that."""
        room, toast = self.whole.inset(6), self.toast.rect or over
        x, below = over.centre[0] - width / 2, over.bottom + 8
        corners = [(x, over.y - height - 8), (x, below), (x, toast.y - height - 8), (x, toast.bottom + 8)]
        if self.toast.rect:
            corners.append((min(over.x, toast.x) - width - 8, over.y))
        places = [Rect(*corner, width, height).clamped_to(room) for corner in corners]
        return min(places, key=lambda place: (place.overlap(toast) > 0, place.overlap(over) > 0))

    # Buttons

    def button_background(
        self, rect: Rect, button: Button, colour: palette.Colour = palette.RAISED, passed_over: bool = False
    ) -> None:
        """Register a button and draw its background. Tab skips one that is `passed_over`, which has its own key."""
        (self.links if passed_over else self.buttons).append((rect, button))
        focused = bool(self.focus) and self.focus == button.label
        lit = button.callback is not None and (focused or rect.contains(self.pointer))
        if focused:
            self.box(rect.inset(-4), palette.WHITE, radius=13, hollow=True)
            self.box(rect.inset(-1), palette.NIGHT, radius=10, hollow=True)
        elif lit or (button.primary and button.callback and colour != palette.GOLD):
            self.box(rect.inset(-2), palette.PAPER if lit else palette.GOLD, radius=11, hollow=True)
        pale = colour in (palette.GOLD, palette.PAPER)  # Text on these is dark.
        self.box(rect, palette.LIT if lit and not pale else colour, radius=9)
        if button.tip:
            self._show_tooltip(rect, button.label, "", button.tip)

    def button(self, rect: Rect, button: Button, icon_only: bool = False, passed_over: bool = False) -> None:
        """Draw a button with its icon and label. If it is `icon_only`, the label becomes its tooltip."""
        gold = button.primary and button.callback
        self.button_background(rect, button, palette.GOLD if gold else palette.RAISED, passed_over)
        ink, alpha = palette.INK if gold else palette.PAPER, 1.0 if button.callback else 0.3
        label, icon = "" if icon_only else button.label, 22 if button.icon else 0
        lead = icon + (8 if icon and label else 0)
        room = rect.width - lead - 8
        width = lead + min(max(0, room), self.measure(label, 17, "SemiBold"))
        left, middle = rect.centre[0] - width / 2, rect.centre[1]
        if icon:
            self.picture(f"icon-{button.icon}", Rect(left, middle - 11, 22, 22), ink, alpha)
        if label:
            self.text(label, ((left + lead + left + width) / 2, middle), 17, ink, "SemiBold", 0.5, alpha, room)
        if icon_only or (button.key and button.tip):
            heading = f"{button.label} ({self.key_label(button.key)})" if button.key else button.label
            self._show_tooltip(rect, button.label, heading, button.tip)

    def row(self, rect: Rect, buttons: Sequence[Button], icon_only: bool = False) -> None:
        """Draw buttons of equal width side by side."""
        for place, button in zip(rect.columns(len(buttons), 8), buttons, strict=True):
            self.button(place, button, icon_only)

    def switch(self, rect: Rect, button: Button, on: bool, words: str = "") -> None:
        """Draw an on/off switch, with the button's icon and `words` or else its label."""
        self.button_background(rect, button)
        y, left = rect.centre[1], rect.x + (44 if button.icon else 14)
        track = Rect(rect.right - 58, y - 12, 46, 24)
        if button.icon:
            self.picture(
                f"icon-{button.icon}", Rect(rect.x + 12, y - 11, 22, 22), palette.GOLD if on else palette.MUTED
            )
        self.text(words or button.label, (left, y), 17, weight="SemiBold", room=track.x - left - 6)
        self.box(track, palette.GOLD if on else palette.NIGHT, radius=12)
        self.disc((track.right - 12 if on else track.x + 12, y), 18, palette.INK if on else palette.MUTED)

    def stepper(self, rect: Rect, name: str, value: str, less: Callback | None, more: Callback | None) -> None:
        """Draw a value between two arrow buttons, which are labelled "NAME down" and "NAME up"."""
        self.box(rect, palette.NIGHT, radius=9)
        end = min(rect.height, rect.width / 5)
        self.text(value, rect.centre, 17, weight="Bold", align=0.5, room=rect.width - 2 * end - 8)
        for x, direction, callback, angle in (rect.x, "down", less, math.pi), (rect.right - end, "up", more, 0):
            place = Rect(x, rect.y, end, rect.height)
            self.button_background(place, Button(f"{name} {direction}", callback))
            self.arrowhead(place.centre, angle, 16, palette.PAPER, 1 if callback else 0.25)

    # Panels

    def begin_modal(self, dim: float) -> None:
        """Dim everything that has been drawn so far, and make it unclickable."""
        self.buttons, self.links, self.modal, self.shown_tip = [], [], True, None
        if dim:
            self.fill(self.whole, palette.NIGHT, dim)

    def card(self, rect: Rect, edge: palette.Colour = palette.LIT) -> Rect:
        """Draw a raised panel that blocks clicks on what is under it, and return its inner rectangle."""
        self.buttons.append((rect, Button("", None)))
        self.links = [(place, link) for place, link in self.links if not rect.contains(place.centre)]
        if self.shown_tip and rect.contains(self.shown_tip.over.centre):
            self.shown_tip = None
        self.box(rect.inset(-8)._replace(y=rect.y - 2), (0, 0, 0), 0.35, 22, hollow=True)
        self.box(rect.inset(-2), edge, radius=16, hollow=True)
        self.box(rect, palette.PANEL, radius=14)
        return rect.inset(26)

    def tile(self, rect: Rect, picture: str, hue: int = 0, shape: Point = (1, 1)) -> None:
        """Draw a picture on a rounded square. `shape` is the picture's width and height, in any unit."""
        icon, longest = picture.startswith("icon-"), max(shape)
        self.box(rect, palette.RAISED if icon else palette.STONE, radius=rect.width / 8)
        side = rect.width * (0.58 if icon else 0.92)
        self.picture(picture, Rect.around(rect.centre, side * shape[0] / longest, side * shape[1] / longest), hue=hue)

    def bar(self, rect: Rect, share: float) -> None:
        """Draw a progress bar that is filled to the fraction `share`."""
        self.box(rect, palette.RAISED, radius=rect.height / 2)
        self.box(rect._replace(width=max(rect.height, share * rect.width)), palette.GOLD, radius=rect.height / 2)


def _focus_distance(here: Rect, there: Rect, dx: int, dy: int) -> float:
    """Return the distance to a button in that direction, with a large penalty for being out of line."""
    if dy:
        here, there = (Rect(rect.y, rect.x, rect.height, rect.width) for rect in (here, there))
    along = there.x - here.right if dx + dy > 0 else here.x - there.right
    aside = max(0, there.y - here.bottom + 1, here.y - there.bottom + 1)
    return math.inf if along < -1 else along + 8 * aside + abs(there.centre[1] - here.centre[1]) / 100
