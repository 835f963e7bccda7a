"""A run, between its fights."""

from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.souls.paging import Paging
from rogueboard.renderers.window.souls.standing import draw_descent, draw_sheet
from rogueboard.renderers.window.souls.tableau import PEOPLE
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.souls.camp import camp
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.story import LOREKEEPER


class Descending(Paging):
    def __init__(self, host: Host, run: Run) -> None:
        super().__init__(host, run.page())
        self.run = run
        self._turn()

    def choose(self, key: str) -> None:
        self.run.choose(key)
        self._turn()

    def _turn(self) -> None:
        self.page = self.run.page()
        journey = self.run.journey
        self.present = [
            npc for npc in PEOPLE if npc in camp(journey).offers and not (npc == LOREKEEPER and journey.haunted)
        ]

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        draw_sheet(ui, self.page.sheet)
        draw_descent(ui, self.page.sheet.floor, self.run.journey.beaten)
        self.draw_corner(ui, self.host.sound_button(), Button("Menu", self.to_menu, "menu"))
