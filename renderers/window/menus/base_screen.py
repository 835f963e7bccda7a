"""The parts that menu screens share: the backdrop, a heading, a Back button and tabs."""

from collections.abc import Callable, Sequence
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.screen import Screen

MENU_SIZE = 1140, 720
TABS_HEIGHT = 56  # The height that a row of tabs takes


class MenuScreen(Screen):
    """A screen that is pushed over another. Esc returns to that one."""

    arrows_move_focus = True

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.pop_screen()


def draw_backdrop(ui: Ui) -> None:
    """Fill the window with the menus' background picture."""
    size = ui.pixels(ui.whole)[2:]
    drawn = (2560, 1440) if size[0] > 1700 else (1440, 810)  # It is soft and dark, so two sizes serve every window.
    ui.sprite_batch.blit_background(
        "backdrop", size, lambda: assets.scale_to_cover(assets.backdrop_image(*drawn), size)
    )


def draw_menu_frame(ui: Ui, title: str, note: str, back: Callback) -> Rect:
    """Draw the backdrop, the title, a note and the Back button, and return the area under them."""
    draw_backdrop(ui)
    page = Rect.around(ui.whole.centre, *MENU_SIZE)
    width = ui.text(title, (page.x, page.y + 24), 38, weight="Black", room=page.width / 2)
    beside = Rect(page.x + width + 20, page.y - 12, page.width - width - 170, 74)
    if not ui.toast.place(beside, 0.5):  # It takes the note's place.
        ui.text(note, (beside.x, page.y + 30), 17, palette.GOLD, "SemiBold", room=beside.width)
    ui.button(Rect(page.right - 130, page.y + 2, 130, 46), Button("Back", back, "previous", "Esc"), passed_over=True)
    return Rect(page.x, page.y + 68, page.width, page.height - 68)


def draw_tabs(ui: Ui, room: Rect, tabs: Sequence[str], selected: str, select: Callable[[str], object]) -> Rect:
    """Draw a row of tabs along the top of `room`, and return the area under it."""
    for place, tab in zip(room._replace(height=TABS_HEIGHT - 12).columns(len(tabs), 8), tabs, strict=True):
        ui.button_background(
            place, Button(tab, partial(select, tab)), palette.LIT if tab == selected else palette.RAISED
        )
        ui.text(
            tab, place.centre, 17, palette.GOLD if tab == selected else palette.MUTED, "Bold", 0.5, room=place.width
        )
        if tab == selected:
            ui.box(Rect(place.x + 14, place.bottom - 4, place.width - 28, 4), palette.GOLD, radius=2)
    return Rect(room.x, room.y + TABS_HEIGHT, room.width, room.height - TABS_HEIGHT)


def cycle_item(items: Sequence[str], item: str, step: int) -> str:
    """Return the item `step` places after `item`, wrapping round at the ends."""
    return items[(items.index(item) + step) % len(items)]
