"""The run's card on the main menu."""

from functools import partial
from pathlib import Path

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.rogue.records_screen import RecordsScreen
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.rogue import daily
from rogueboard.scenarios.app.rogue.autosave import ROGUE

_RELICS = "relic-thunder-horseshoe", "relic-gem", "relic-iron-gauntlet"


def draw_run_card(ui: Ui, rect: Rect, host: ScreenHost, saved: Path | None, seed: int | None) -> None:
    """Draw the card, with buttons for the `saved` run if there is one, a new run, the daily run and the records."""
    ui.box(rect, palette.PANEL, radius=9)
    inner = rect.inset(24)
    heading = f"You are at {save_list.summary(saved).progress}" if saved else "One life"
    ui.text(heading.upper(), (inner.x, inner.y + 4), 13, palette.GOLD, "Bold", room=inner.width - 140)
    ui.text("Rogue run", (inner.x - 2, inner.y + 40), 40, weight="Black")
    ui.text("Win pieces and relics, and keep your king alive.", (inner.x, inner.y + 82), 17, room=inner.width)
    for place, relic in enumerate(_RELICS):
        ui.picture(relic, Rect(inner.right - 150 + 50 * place, inner.y + (0 if place == 1 else 10), 52, 52))
    buttons = [
        Button("New run", partial(host.open, LaunchRequest(ROGUE, seed=seed))),
        Button(
            "Daily run",
            lambda: host.open(LaunchRequest(ROGUE, seed=daily.daily_seed())),
            tip="Everyone gets the same map today. Your first attempt is the one that counts.",
        ),
        Button("Records", lambda: host.push_screen(RecordsScreen(host))),
    ]
    if saved:
        buttons.insert(0, Button("Go on", partial(host.open, LaunchRequest(save=saved))))
    ui.row(Rect(rect.x + 16, rect.bottom - 58, rect.width - 32, 42), buttons)
