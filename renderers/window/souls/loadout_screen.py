"""The screen on which a class and a weapon are chosen for one fight against a boss."""

from dataclasses import replace

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.choice_screen import EMPTY_SHEET, ChoiceScreen
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice, Page


class LoadoutScreen(ChoiceScreen):
    """Lets the player choose a class and a weapon, then starts a practice fight."""

    default_choice = "fight"

    def __init__(self, host: ScreenHost, duel: Duel, seed: int | None) -> None:
        ring, souls = duel.ring, duel.scenario.settings.souls
        assert ring.boss
        choices = (
            *(Choice(piece, piece.title(), words) for piece, words in STORY.piece.items()),
            *(Choice(key, weapon.title, weapon.text) for key, weapon in STORY.weapon.items()),
            Choice("fight", "Fight", "This is practice, but the Entity remembers it."),
            Choice("back", "Back"),
        )
        super().__init__(
            host, Page("practice", ring.title, (ring.description,), choices, EMPTY_SHEET, boss=ring.boss.look)
        )
        self.scenario, self.seed, self.source = duel.scenario, seed, duel.scenario.source
        self._equip(souls.piece, souls.weapon)

    def choose(self, key: str) -> None:
        """Start the fight, go back to the menu, or equip the piece or weapon that the key names."""
        if key == "fight":
            settings = {"souls.class": self.piece, "souls.weapon": self.weapon}
            self.host.open(LaunchRequest(scenario=self.scenario, settings=settings, seed=self.seed))
        elif key == "back":
            self.to_menu()
        elif key in STORY.piece:
            self._equip(key, self.weapon)
        else:
            self._equip(self.piece, key)

    def _equip(self, piece: str, weapon: str) -> None:
        """Select a class and a weapon, and show that class on the page."""
        self.piece, self.weapon = piece, weapon
        self.chosen = piece, weapon
        self.page = replace(self.page, sheet=replace(EMPTY_SHEET, piece=piece))
