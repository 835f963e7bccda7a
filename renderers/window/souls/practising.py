"""The screen on which a class and a weapon are chosen for one fight against a boss."""

from dataclasses import replace

from rogueboard.renderers.request import Request
from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.souls.paging import NOBODY, Paging
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.souls.page import Choice, Page
from rogueboard.scenarios.souls.story import STORY


class Practising(Paging):
    onward = "fight"

    def __init__(self, host: Host, duel: Duel, seed: int | None) -> None:
        ring, souls = duel.ring, duel.scenario.settings.souls
        assert ring.boss
        choices = (
            *(Choice(piece, piece.title(), words) for piece, words in STORY.piece.items()),
            *(Choice(key, weapon.title, weapon.text) for key, weapon in STORY.weapon.items()),
            Choice("fight", "Fight", "It is practice, but it is remembered."),
            Choice("back", "Back"),
        )
        super().__init__(host, Page("practice", ring.title, (ring.description,), choices, NOBODY, boss=ring.boss.look))
        self.scenario, self.seed, self.source = duel.scenario, seed, duel.scenario.source
        self._equip(souls.piece, souls.weapon)

    def choose(self, key: str) -> None:
        if key == "fight":
            settings = {"souls.class": self.piece, "souls.weapon": self.weapon}
            self.host.open(Request(scenario=self.scenario, settings=settings, seed=self.seed))
        elif key == "back":
            self.to_menu()
        else:
            self._equip(*((key, self.weapon) if key in STORY.piece else (self.piece, key)))

    def _equip(self, piece: str, weapon: str) -> None:
        self.piece, self.weapon = self.chosen = piece, weapon
        self.page = replace(self.page, sheet=replace(NOBODY, piece=piece))
