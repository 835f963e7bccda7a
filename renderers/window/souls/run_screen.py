"""The screens of a Terminal Souls run: its pages, and the fights that they lead to."""

from collections.abc import Set
from dataclasses import replace
from functools import partial

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.boss.screens import BossPlayScreen
from rogueboard.renderers.window.souls.camp_scene import NPC_SPRITES
from rogueboard.renderers.window.souls.choice_screen import ChoiceScreen
from rogueboard.renderers.window.souls.run_hud import draw_character_bar, draw_floor_progress
from rogueboard.scenarios.app import recorder
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.souls.camp import camp_menu
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.story import LOREKEEPER
from rogueboard.scenarios.souls.view import Choice

_AGAIN, _MENU = Choice("again", "Go down again", "It will remember this run."), Choice("menu", "Menu")
_SOUNDS = {"spoils": "promote", "deed": "toll", "haunt": "toll", "ending": "victory", "reading": "chime"}
_BOT_PAGE_SECONDS = 1.2  # How long each page is shown when a bot plays


class RunScreen(ChoiceScreen):
    """Shows a run's current page, and opens a `RunFightScreen` whenever a fight begins."""

    def __init__(self, host: ScreenHost, run: Run, autosave: Autosave) -> None:
        """Set up the screen for playing `run`.

        `autosave` is the run's own, or the campaign's when the run is a stage of one.
        """
        super().__init__(host, run.page())
        self.run, self.autosave, self._waited = run, autosave, 0.0
        self._resumed = run.duel  # A fight loaded from a save starts paused, even at its first frame.
        self.source = run.scenario.source
        self.music = run.scenario.settings.music or self.music
        self._refresh_page()

    def last_choices(self) -> tuple[Choice, ...]:
        """Return the choices for a run that has ended. Their keys must be "again" or "menu"."""
        return _AGAIN, _MENU

    def go_again(self) -> None:
        """Start a new run of the same scenario."""
        self.host.open(LaunchRequest(scenario=self.run.scenario))

    def choose(self, key: str) -> None:
        """Start again, go to the menu, or make the choice in the run and autosave. A stale choice is ignored."""
        if key == _AGAIN.key:
            self.go_again()
        elif key == _MENU.key:
            self.to_menu()
        # A bot may have moved on while a confirmation was open.
        elif key in (choice.key for choice in self.run.page().choices):
            self.run.choose(key)
            queue_save(self.host, self.autosave.prepare())
            self._refresh_page()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Open the fight screen if a fight has begun, or else let a bot make its choice after a delay."""
        self._waited += seconds
        if self.run.duel:
            fight = RunFightScreen(self.host, self.run, self.autosave, self._refresh_page)
            fight.pause(self.run.duel is self._resumed)
            self.host.push_screen(fight)
        elif not self.run.has_human and self._waited > _BOT_PAGE_SECONDS and self.run.page().choices:
            self.run.step()
            self._refresh_page()
        return super().update(seconds, keys)

    def _refresh_page(self) -> None:
        """Show the run's current page, and play the sound for what has changed."""
        before, page, journey = self.page, self.run.page(), self.run.journey
        choices = page.choices
        if not choices and self.run.outcome:
            choices = self.last_choices()
        self.page = replace(page, choices=choices)
        self._waited = 0
        self.chosen = [journey.weapon or ""] if page.place == "equip" else []
        offers = camp_menu(journey).offers
        self.present = [npc for npc in NPC_SPRITES if npc in offers and not (npc == LOREKEEPER and journey.haunted)]
        if page.sheet.levels != before.sheet.levels:
            self.host.sound_player.play("spell")
        elif page.place != before.place and page.place in _SOUNDS:
            self.host.sound_player.play(_SOUNDS[page.place])

    def draw(self, ui: Ui) -> None:
        """Draw the page, the run's HUD, and the buttons for the settings and for leaving."""
        super().draw(ui)
        draw_character_bar(ui, self.page.sheet)
        draw_floor_progress(ui, self.page.sheet.floor, self.run.journey.beaten)
        corner = Rect(ui.whole.centre[0] + 492, ui.whole.bottom - 56, 96, 44)
        ui.row(
            corner, [self.host.settings_button(), Button(f"To the {self.home}", self.to_menu, "menu")], icon_only=True
        )


class RunFightScreen(BossPlayScreen):
    """Plays one boss fight of a run, and calls `on_return` after closing."""

    autosave: Autosave

    def __init__(self, host: ScreenHost, run: Run, autosave: Autosave, on_return: Callback) -> None:
        assert run.duel
        super().__init__(host, run.duel)
        self.run, self.autosave, self._on_return = run, autosave, on_return

    def remember(self) -> None:
        """Save the run with its fight. A death is saved at once, so that closing the window does not undo it."""
        if self.run.duel:
            queue_save(self.host, recorder.prepare_suspend_run_fight(self.run, self.autosave))

    def dismiss(self) -> None:
        """End the fight, finished or not, and go back to the run's pages."""
        if self.run.duel:
            queue_save(self.host, recorder.prepare_end_run_fight(self.run, self.autosave))
        self.leave()
        self.host.pop_screen()
        self._on_return()

    def pause_note(self) -> str:
        kept = "Menu keeps this fight for later  ·  " if self.run.has_human else ""
        return f"{kept}Seed {self.run.seed}  ·  {self.view.foe.name}"

    def pause_buttons(self) -> list[Button]:
        if not self.run.leaving_is_death:
            return [Button("Back to camp", self.dismiss, "previous")]
        answers = [Button("Give up", self.dismiss), Button("No", lambda: None, primary=True)]
        return [Button("Give up", partial(self.host.ask, self.run.forfeit, answers), "previous")]

    def ending_buttons(self) -> list[Button]:
        """Return the button shown when the fight is over, which continues the run."""
        return [Button("Go on", self.dismiss, "play", primary=True)]
