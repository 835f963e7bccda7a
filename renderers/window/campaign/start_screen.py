"""The first screen of a campaign, on which the player continues the saved one or chooses a difficulty."""

from functools import partial
from pathlib import Path
from typing import cast

from rogueboard.renderers import assets, palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.campaign.map_art import draw_map_thumbnail
from rogueboard.renderers.window.campaign.map_screen import CampaignMapScreen
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.menus.base_screen import draw_menu_frame
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.app import campaign_progress
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.errors import FileError, RogueboardError

_PIECES = "pawn", "knight", "queen", "king"  # For the difficulties, from the easiest


class CampaignStartScreen(Screen):
    """Shows the campaign's worlds, a Continue button if there is a save, and a card for each difficulty."""

    arrows_move_focus = True
    music = "menu"

    def __init__(self, host: ScreenHost, campaign: Campaign) -> None:
        """Look for the campaign's latest autosave. If it cannot be read, show the error as a toast."""
        super().__init__(host)
        self.campaign, self.source = campaign, campaign.scenario.source
        self.saved: campaign_progress.SavedCampaign | None = None
        self._is_updating = self._has_left = False
        try:
            self.saved = campaign_progress.latest_autosave(campaign.scenario)
        except FileError as error:
            host.toast(str(error))

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(LaunchRequest())

    def _start(self, difficulty: str) -> None:
        """Set the campaign's difficulty, and open its map."""
        self.campaign.difficulty = difficulty
        self.host.push_screen(CampaignMapScreen(self.host, self.campaign, Autosave(self.campaign)))

    def leave(self) -> None:
        self._has_left = True

    def _ask_to_update(self, path: Path) -> None:
        """Ask whether a campaign that was saved with other stages goes on with those, or moves to today's."""
        answers = [
            Button("Keep the old stages", partial(self.host.open, LaunchRequest(save=path))),
            Button("Play the new ones", partial(self._update, path), "play", primary=True),
        ]
        self.host.ask("The stages have changed. Your progress, stars and friends can come along.", answers)

    def _update(self, path: Path) -> None:
        """Read the saved campaign in the background, and open today's map with its progress. That save is kept."""

        def carry_over(earlier: Campaign) -> None:
            self._is_updating = False
            if not self._has_left:
                autosave = Autosave(self.campaign)
                self.campaign.carry_over(earlier)
                queue_save(self.host, autosave.prepare())
                self.host.push_screen(CampaignMapScreen(self.host, self.campaign, autosave))

        def refused(error: RogueboardError) -> None:
            self._is_updating = False
            self.host.toast(str(error))

        self._is_updating = True
        self.host.jobs.start(lambda: cast(Campaign, LaunchRequest(save=path).start()), carry_over, refused)

    def draw(self, ui: Ui) -> None:
        settings = self.campaign.scenario.settings
        room = draw_menu_frame(ui, settings.title, "", partial(self.host.open, LaunchRequest()))
        ui.paragraph(settings.description, room._replace(height=50), 18, palette.MUTED)
        worlds = Rect(room.x, room.y + 52, room.width, 170 if self.saved else 290)
        for place, key in zip(worlds.columns(len(settings.campaign.worlds), 8), settings.campaign.worlds, strict=True):
            draw_map_thumbnail(ui, self.campaign.scenario, key, place)
            strip = Rect(place.x, place.bottom - 34, place.width, 34)
            ui.fill(strip, palette.NIGHT, 0.8)
            ui.text(settings.world[key].title or key, strip.centre, 17, weight="Bold", align=0.5, room=strip.width - 8)
            ui.frame(place, palette.LIT, 2)
        if self.saved:
            self._draw_continue(ui, Rect(room.x, worlds.bottom + 20, room.width, 100), self.saved)
        words = "Or start a new campaign" if self.saved else "Choose a difficulty"
        width = ui.text(words, (room.x, room.y + 382), 24, weight="Bold")
        ui.text(
            "You can change the difficulty later, on the map.", (room.x + width + 16, room.y + 385), 16, palette.MUTED
        )
        cards = Rect(room.x, room.y + 412, room.width, 200).columns(len(settings.difficulty), 14)
        for place, key, piece in zip(cards, settings.difficulty, _PIECES, strict=False):
            self._draw_difficulty(ui, place, key, piece)
        if self._is_updating:
            ui.begin_modal(0.3)

    def _draw_continue(self, ui: Ui, rect: Rect, autosave: campaign_progress.SavedCampaign) -> None:
        """Draw the card that resumes the saved campaign, with its progress."""
        scenario, saved = self.campaign.scenario, autosave.ledger
        resume: Callback = partial(self.host.open, LaunchRequest(save=autosave.path))
        if autosave.is_outdated:
            resume = partial(self._ask_to_update, autosave.path)
        ui.button_background(rect, Button("Continue", resume, primary=True))
        ui.picture("icon-play", Rect(rect.x + 26, rect.centre[1] - 20, 40, 40), palette.GOLD)
        ui.text("Continue", (rect.x + 86, rect.y + 36), 28, weight="Bold")
        next_stage = saved.stage or next((key for key in scenario.route if key not in saved.cleared), "")
        where = scenario.settings.stage[next_stage].title if next_stage in scenario.route else "Finished"
        words = f"{where}  ·  {len(saved.cleared)} of {len(scenario.route)} cleared  ·  {saved.difficulty.title()}"
        ui.text(words, (rect.x + 86, rect.y + 68), 17, palette.MUTED, room=520)
        for place, name in enumerate(saved.favourites[:10]):
            emblem = Rect(rect.right - 70 - 48 * place, rect.centre[1] - 22, 44, 44)
            ui.picture(assets.character_portrait(name, scenario.cast), emblem)

    def _draw_difficulty(self, ui: Ui, rect: Rect, key: str, piece: str) -> None:
        """Draw the card that starts a new campaign at one difficulty. It asks first if there is a save."""
        table = self.campaign.scenario.settings.difficulty[key]
        start: Callback = partial(self._start, key)
        if self.saved:
            answers = [Button("No", lambda: None, primary=True), Button("Start afresh", start, "restart")]
            start = partial(self.host.ask, "Start afresh? Your present campaign stays under Saved games.", answers)
        is_default = key == self.campaign.scenario.difficulty and not self.saved
        ui.button_background(rect, Button(table.title or key, start, primary=is_default), palette.PANEL)
        inner = rect.inset(18)
        ui.picture(piece, Rect(inner.x - 6, inner.y - 4, 64, 64))
        ui.text(table.title or key, (inner.x + 66, inner.y + 30), 28, weight="Bold", room=inner.width - 66)
        ui.paragraph(table.description, Rect(inner.x, inner.y + 72, inner.width, inner.height - 64), 17, palette.MUTED)
