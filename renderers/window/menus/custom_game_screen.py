"""The Custom game screen, on which the player picks a board, its players and its rules."""

import re
from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.labels import player_label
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


class CustomGameScreen(MenuScreen):
    """Lists the boards beside their options. While no button has the focus, Up and Down choose the board."""

    arrows_scroll_list = True

    def __init__(self, host: ScreenHost, seed: int | None) -> None:
        super().__init__(host)
        cards = [card for card in catalogue.scenario_cards() if card.mode and host.ui_for(card.mode).is_customisable]
        self.cards = sorted(cards, key=lambda card: card.name != "chess")
        self.list_widget = ListWidget([card.name for card in self.cards])
        self.custom_game, self.seed = CustomGame(self.cards[0].name), "" if seed is None else str(seed)
        self.check: CustomGameCheck | None = None
        self._checking = self._to_buttons = self.arrows_move_focus = False

    @property
    def ready(self) -> CustomGameCheck | None:
        """The latest check, or None if the options have changed since it began."""
        return self.check if self.check and self.check.custom_game == self.custom_game else None

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Start checking the chosen options in the background, if they have changed."""

        def checked(check: CustomGameCheck) -> None:
            self.check, self._checking = check, False

        if (name := self.cards[self.list_widget.at].name) != self.custom_game.name:
            self.custom_game = CustomGame(name)  # Another board starts as its own file has it.
        if not self.ready and not self._checking:
            self._checking = True
            self.host.jobs.start(self.custom_game.check, checked)
        return False

    def key(self, name: str, command: bool) -> None:
        """Type digits into the seed field, or move through the list of boards."""
        if digit := re.fullmatch(r"(?:NUM)?_(\d)", name):
            self.seed = str(int(self.seed + digit[1])) if len(self.seed) < _DIGITS else self.seed
        elif name in ("BACKSPACE", "DELETE"):
            self.seed = self.seed[:-1]
        self._to_buttons = name == "RIGHT"
        self.list_widget.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.list_widget.scroll(point, notches)

    def _set(self, key: str, value: bool | int | str) -> None:
        """Change one option of the custom game."""
        self.custom_game = self.custom_game.set(key, value)

    def _clear_seed(self) -> None:
        self.seed = ""

    def _play(self, check: CustomGameCheck) -> None:
        """Launch the custom game, with the typed seed if there is one."""
        self.host.open(LaunchRequest(scenario=check.scenario, seed=int(self.seed) if self.seed else None))

    def _save(self, check: CustomGameCheck) -> None:
        """Write the custom game as a scenario file in the background."""
        self.host.jobs.queue(
            check.save, lambda path: self.host.toast(f"It is in the menu, under More. Its file is {path}")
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
        for index, row in self.list_widget.rows(ui, boards, 46):
            card = self.cards[index]
            ui.text(card.title, (row.x + 16, row.y + 15), 16, weight="SemiBold", room=row.width - 24)
            ui.text(f"{card.game}  ·  {card.label}", (row.x + 16, row.y + 33), 12, palette.MUTED, room=row.width - 24)
        room = ui.card(Rect(boards.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        card = self.cards[self.list_widget.at]
        ui.text(card.title, (room.x, room.y + 8), 26, weight="Bold", room=room.width)
        ui.paragraph(card.description, Rect(room.x, room.y + 28, room.width, 42), 15, palette.MUTED)
        if self.check:
            self._draw_switches(ui, room._replace(y=room.y + 84), self.check)
            self._draw_players(ui, room._replace(y=room.y + 382), self.check)
        self._draw_footer(ui, Rect(room.x, room.bottom - 130, room.width, 130))

    def _draw_switches(self, ui: Ui, room: Rect, check: CustomGameCheck) -> None:
        """Draw a switch for each optional rule, and a stepper for the number of added enemies."""

        def switch(rect: Rect, key: str, label: str, icon: str, tip: str) -> None:
            on = bool(check.value(self.custom_game, key))
            ui.switch(rect, Button(label, partial(self._set, key, not on), icon, tip=tip), on)

        _draw_caption(ui, "Rules", room.x, room.y)
        places = Rect(room.x, room.y + 14, room.width, 44).columns(4, 8)
        for place, (key, words) in zip(places, _RULES.items(), strict=False):
            switch(place, key, *words)
        if check.value(self.custom_game, ENEMIES) and not check.defaults[ENEMIES]:
            count = int(check.value(self.custom_game, COUNT))
            fewer = partial(self._set, COUNT, count - 1) if count > 1 else None
            more = partial(self._set, COUNT, count + 1) if count < _MAX_ENEMIES else None
            ui.stepper(places[-1], "Enemies", str(count), fewer, more)
            ui.tip(places[-1], "How many enemies there are.")
        _draw_caption(ui, "Black's cheats", room.x, room.y + 82)
        for index, (key, cheat) in enumerate(CHEATS.items()):
            place = Rect(room.x, room.y + 96 + index // 2 * 46, room.width, 40).columns(2, 8)[index % 2]
            icon = cheat_overlay.cheat_icon(cheat).removeprefix("icon-")
            switch(place, key, CHEAT_TITLES[cheat], icon, check.cheats.get(cheat, ""))

    def _draw_players(self, ui: Ui, room: Rect, check: CustomGameCheck) -> None:
        """Draw a stepper for each side's player, and the seed field."""
        places = Rect(room.x, room.y + 14, room.width, 44).columns(max(3, len(check.players) + 1), 8)
        for place, (side, choices) in zip(places, check.players.items(), strict=False):
            _draw_caption(ui, side, place.x, room.y)
            player = str(check.value(self.custom_game, key := f"players.{side}"))
            others = (cycle_item(choices, player, step) if player in choices else choices[0] for step in (-1, 1))
            before, after = (partial(self._set, key, other) for other in others)
            named = player_label(player, short=len(places) > 3)
            ui.stepper(place, side.title(), named, before, after)
        _draw_caption(ui, "Seed", places[-1].x, room.y)
        tip = "Type a number, and the same number will give the same game. Press this to go back to a random one."
        ui.button_background(places[-1], Button("Seed", self._clear_seed, tip=tip), palette.NIGHT)
        words, ink = (self.seed, palette.PAPER) if self.seed else ("Random, or type one", palette.MUTED)
        ui.text(words, places[-1].centre, 17 if len(places) == 3 else 14, ink, "SemiBold", 0.5)

    def _draw_footer(self, ui: Ui, room: Rect) -> None:
        """Draw the game's goal or the reason why it is refused, and the Save and Play buttons."""
        check, box = self.ready, room._replace(height=70)
        playable = check if check and check.scenario else None
        if shown := check or self.check:
            icon, ink = ("icon-flag", palette.GOLD) if shown.scenario else ("icon-skull", palette.ROSE)
            ui.box(box, palette.NIGHT)
            ui.picture(icon, Rect.around((box.x + 26, box.centre[1]), 22), ink)
            lines = min(3, len(ui.wrap(shown.message, 16, box.width - 64, "SemiBold")))
            place = Rect(box.x + 52, box.centre[1] - lines * 10.6, box.width - 64, 66)
            ui.paragraph(shown.message, place, 16, ink, "SemiBold")
        tip = "Writes a scenario file that you can edit, and that the menu lists under More."
        buttons = [
            Button("Save as a file", partial(self._save, playable) if playable else None, "save", tip=tip),
            Button("Play", partial(self._play, playable) if playable else None, "play", primary=True),
        ]
        ui.row(Rect(room.right - 420, room.bottom - 48, 420, 48), buttons)


def _draw_caption(ui: Ui, words: str, x: float, y: float) -> None:
    """Draw a small caption in gold capitals."""
    ui.text(words.upper(), (x + 2, y), 12, palette.GOLD, "Bold")
