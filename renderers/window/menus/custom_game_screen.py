"""The screen on which a game is put together from a board, its players and the switches."""

import re
from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.drawing.list_widget import ListWidget
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.menus import catalogue
from rogueboard.renderers.window.menus.base_screen import MenuScreen, cycle_item, draw_menu_frame
from rogueboard.renderers.window.menus.custom_game_model import (
    CHEATS,
    COUNT,
    DUELS,
    ENEMIES,
    SPELLS,
    CustomGame,
    CustomGameCheck,
)
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.text.messages import CHEAT_TITLES

_LIST, _DIGITS, _MAX_ENEMIES = 290, 12, 16
_RULES = {
    SPELLS: ("Spells", "spell", "Some pieces are characters, with abilities of their own."),
    DUELS: ("Duels", "duel", "A capture is fought out in real time, and the attacker may lose."),
    ENEMIES: ("Enemies", "skull", "Monsters hunt White, and show each blow before it falls."),
}
_PLAYERS = {"human": "A person", "boss": "The boss"}


class CustomGameScreen(MenuScreen):
    """While no button has the focus, Up and Down choose the board."""

    arrows_scroll_list = True

    def __init__(self, host: ScreenHost, seed: int | None) -> None:
        super().__init__(host)
        self.cards = sorted(
            (card for card in catalogue.scenario_cards() if card.on_board), key=lambda c: c.name != "chess"
        )
        self.listing = ListWidget([card.name for card in self.cards])
        self.recipe, self.seed = CustomGame(self.cards[0].name), "" if seed is None else str(seed)
        self.verdict: CustomGameCheck | None = None
        self._checking = self._to_buttons = self.arrows_move_focus = False

    @property
    def ready(self) -> CustomGameCheck | None:
        """The verdict, if it is on what is now chosen."""
        return self.verdict if self.verdict and self.verdict.recipe == self.recipe else None

    def update(self, seconds: float, keys: Set[str]) -> bool:
        def checked(verdict: CustomGameCheck) -> None:
            self.verdict, self._checking = verdict, False

        if (name := self.cards[self.listing.at].name) != self.recipe.name:
            self.recipe = CustomGame(name)  # Another board starts as its own file has it.
        if not self.ready and not self._checking:
            self._checking = True
            self.host.jobs.start(self.recipe.check, checked)
        return False

    def key(self, name: str, command: bool) -> None:
        if digit := re.fullmatch(r"(?:NUM)?_(\d)", name):
            self.seed = str(int(self.seed + digit[1])) if len(self.seed) < _DIGITS else self.seed
        elif name in ("BACKSPACE", "DELETE"):
            self.seed = self.seed[:-1]
        self._to_buttons = name == "RIGHT"
        self.listing.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.listing.scroll(point, notches)

    def _set(self, key: str, value: bool | int | str) -> None:
        self.recipe = self.recipe.set(key, value)

    def _clear_seed(self) -> None:
        self.seed = ""

    def _play(self, verdict: CustomGameCheck) -> None:
        self.host.open(LaunchRequest(scenario=verdict.scenario, seed=int(self.seed) if self.seed else None))

    def _save(self, verdict: CustomGameCheck) -> None:
        self.host.jobs.queue(
            verdict.save, lambda path: self.host.toast(f"It is in the menu, under More. Its file is {path}")
        )

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Custom game", "Choose a board, and switch on what you like.", self.host.pop_screen)
        if self._to_buttons:
            ui.focus, self._to_buttons = _RULES[SPELLS][0], False
        self.arrows_move_focus = ui.focus not in ("", "Boards")
        boards = room._replace(width=_LIST)
        ui.buttons.append((boards._replace(width=1), Button("Boards", lambda: None)))  # For the focus to come back to
        if ui.focus == "Boards":
            ui.box(boards.inset(-7), palette.WHITE, radius=3, hollow=True)
        for index, row in self.listing.rows(ui, boards, 46):
            card = self.cards[index]
            ui.text(card.title, (row.x + 16, row.y + 15), 16, weight="SemiBold", room=row.width - 24)
            ui.text(f"{card.game}  ·  {card.label}", (row.x + 16, row.y + 33), 12, palette.MUTED, room=row.width - 24)
        room = ui.card(Rect(boards.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        card = self.cards[self.listing.at]
        ui.text(card.title, (room.x, room.y + 8), 26, weight="Bold", room=room.width)
        ui.paragraph(card.description, Rect(room.x, room.y + 28, room.width, 42), 15, palette.MUTED)
        if self.verdict:
            self._switches(ui, room._replace(y=room.y + 84), self.verdict)
            self._players(ui, room._replace(y=room.y + 382), self.verdict)
        self._foot(ui, Rect(room.x, room.bottom - 130, room.width, 130))

    def _switches(self, ui: Ui, room: Rect, verdict: CustomGameCheck) -> None:
        def switch(rect: Rect, key: str, label: str, icon: str, tip: str) -> None:
            on = bool(verdict.value(self.recipe, key))
            ui.switch(rect, Button(label, partial(self._set, key, not on), icon, tip=tip), on)

        _caption(ui, "Rules", room.x, room.y)
        places = Rect(room.x, room.y + 14, room.width, 44).columns(4, 8)
        for place, (key, words) in zip(places, _RULES.items(), strict=False):
            switch(place, key, *words)
        if verdict.value(self.recipe, ENEMIES) and not verdict.usual[ENEMIES]:
            count = int(verdict.value(self.recipe, COUNT))
            fewer = partial(self._set, COUNT, count - 1) if count > 1 else None
            more = partial(self._set, COUNT, count + 1) if count < _MAX_ENEMIES else None
            ui.stepper(places[-1], "Enemies", str(count), fewer, more)
            ui.tip(places[-1], "How many enemies there are.")
        _caption(ui, "Black's cheats", room.x, room.y + 82)
        for index, (key, cheat) in enumerate(CHEATS.items()):
            place = Rect(room.x, room.y + 96 + index // 2 * 46, room.width, 40).columns(2, 8)[index % 2]
            icon = cheat_overlay.cheat_icon(cheat).removeprefix("icon-")
            switch(place, key, CHEAT_TITLES[cheat], icon, verdict.cheats.get(cheat, ""))

    def _players(self, ui: Ui, room: Rect, verdict: CustomGameCheck) -> None:
        places = Rect(room.x, room.y + 14, room.width, 44).columns(max(3, len(verdict.players) + 1), 8)
        for place, (side, choices) in zip(places, verdict.players.items(), strict=False):
            _caption(ui, side, place.x, room.y)
            player = str(verdict.value(self.recipe, key := f"players.{side}"))
            others = (cycle_item(choices, player, step) if player in choices else choices[0] for step in (-1, 1))
            before, after = (partial(self._set, key, other) for other in others)
            named = _PLAYERS.get(player, f"{player.capitalize()} bot") if len(places) == 3 else player.capitalize()
            ui.stepper(place, side.title(), named, before, after)
        _caption(ui, "Seed", places[-1].x, room.y)
        tip = "Type a number, and the same one will deal the same game. Press this to go back to a random one."
        ui.button_background(places[-1], Button("Seed", self._clear_seed, tip=tip), palette.NIGHT)
        words, ink = (self.seed, palette.PAPER) if self.seed else ("Random, or type one", palette.MUTED)
        ui.text(words, places[-1].centre, 17 if len(places) == 3 else 14, ink, "SemiBold", 0.5)

    def _foot(self, ui: Ui, room: Rect) -> None:
        verdict, box = self.ready, room._replace(height=70)
        works = verdict if verdict and verdict.scenario else None
        if shown := verdict or self.verdict:
            icon, ink = ("icon-flag", palette.GOLD) if shown.scenario else ("icon-skull", palette.ROSE)
            ui.box(box, palette.NIGHT)
            ui.picture(icon, Rect.around((box.x + 26, box.centre[1]), 22), ink)
            lines = min(3, len(ui.wrap(shown.words, 16, box.width - 64, "SemiBold")))
            place = Rect(box.x + 52, box.centre[1] - lines * 10.6, box.width - 64, 66)
            ui.paragraph(shown.words, place, 16, ink, "SemiBold")
        tip = "Writes a scenario file that you can edit, and that the menu lists under More."
        buttons = [
            Button("Save as a file", partial(self._save, works) if works else None, "save", tip=tip),
            Button("Play", partial(self._play, works) if works else None, "play", primary=True),
        ]
        ui.row(Rect(room.right - 420, room.bottom - 48, 420, 48), buttons)


def _caption(ui: Ui, words: str, x: float, y: float) -> None:
    ui.text(words.upper(), (x + 2, y), 12, palette.GOLD, "Bold")
