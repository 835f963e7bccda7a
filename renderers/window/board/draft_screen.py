"""The draft screen, shown before a game with characters."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from rogueboard.renderers import assets, palette
from rogueboard.renderers.labels import player_label
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.music import board_track
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.renderers.window.panel.scoreboard import in_turn_order
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.play.draft import SHARED_NOTE, Draft, has_budget
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction, ScenarioError
from rogueboard.scenarios.text.bot_names import MENU_BOTS
from rogueboard.scenarios.view import Character, Unit

_SEATS = (HUMAN, *MENU_BOTS, "strong")
_CARD_WIDTH, _SIDE_ROW_HEIGHT = 350, 62


class DraftScreen(Screen):
    """Lets the player choose each side's characters, in turns if there is a budget, and who plays each side."""

    arrows_move_focus = True

    def __init__(self, host: ScreenHost, game: Game, begin: Callable[[Game], None]) -> None:
        super().__init__(host)
        self.game, self._begin, self.stage = game, begin, game.scenario.stage
        self.music = board_track(self.stage)
        self.side = next((side for side, player in game.scenario.seats.items() if player == HUMAN), "white")
        self._original_scenario, self.source = game.scenario, game.scenario.source
        self._seats: dict[str, Any] = {}  # Overrides of the `players.*` settings
        self._turns: dict[str, Any] = {}  # The settings that hold the picks of a finished draft in turns
        self._picks: dict[str, str] | None = None  # By tile, once the player has changed the draft
        self._hovered: Character | None = None
        self.draft: Draft | None = None  # None while the player may choose freely
        self._open_draft()

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(LaunchRequest())

    def _open_draft(self) -> None:
        """Begin the game's draft in turns, if it has a budget."""
        self.draft = Draft(self.game) if has_budget(self.game.scenario) else None
        self._let_bots_pick()

    def _let_bots_pick(self) -> None:
        """Go on with the draft until it is a person's turn."""
        if self.draft:
            self.draft.pick_for_bots(self.game.scenario.seats)
            self.side = self.draft.to_pick or self.side

    def _pick(self, key: str | None) -> None:
        """Pick a character for the side whose turn it is, or with None let the seed pick."""
        assert self.draft
        try:
            self.draft.pick(key)
        except IllegalAction as error:
            self.host.toast(str(error))
        self._let_bots_pick()

    def _undo_pick(self) -> None:
        """Take back the player's last pick."""
        assert self.draft
        self.draft.undo()
        self.side = self.draft.to_pick or self.side

    def _close_draft(self) -> None:
        """Leave any remaining picks to the seed, and give the game its characters."""
        if self.draft:
            self.draft.pick_for_bots({})
            self._turns, self.draft = self.draft.settings(), None
            if self._turns:
                self._rebuild_game(self.game.seed)

    def _start(self) -> None:
        """Begin the game."""
        self._close_draft()
        self._begin(self.game)

    def _rebuild_game(self, seed: int | None) -> None:
        """Make a new game with the chosen players and characters. A `seed` of None picks a fresh one."""
        source = deepcopy(self._original_scenario.source)
        if self._picks is not None:
            source.values.pop("characters", None)
            source.values.get("spells", {}).pop("picks", None)
        by_tile = {f"characters.{tile}": key for tile, key in (self._picks or {}).items()}
        source.override(self._seats | (by_tile or self._turns))
        try:
            self.game = Game(BoardScenario(source), seed, 0 if seed is None else self.game.index)
        except ScenarioError as error:
            self.host.toast(str(error).split(": ")[-1].capitalize())

    def _redraft(self) -> None:
        """Discard the player's picks and draft again with a new seed."""
        self._picks, self._turns = {}, {}
        self._rebuild_game(None)
        self._open_draft()

    def _cycle_player(self, side: str) -> None:
        """Give a side to the next player in `_SEATS`."""
        player = self.game.scenario.seats[side]
        self._seats[f"players.{side}"] = _SEATS[(_SEATS.index(player) + 1) % len(_SEATS) if player in _SEATS else 0]
        self._rebuild_game(self.game.seed)

    def _toggle(self, character: Character) -> None:
        """Add a character to the selected side, or remove it if the side has it.

        It goes to a piece of its kind that has no character, or else replaces another character.
        """
        units = self.game.units()
        picks = {unit.tile: unit.character or "none" for unit in units}
        candidates = sorted(
            (u for u in units if (u.side, u.kind) == (self.side, character.piece)), key=_placement_sort_key(units)
        )
        current = [unit for unit in units if (unit.side, unit.character) == (self.side, character.key)]
        if current:
            picks[current[0].tile] = "none"
        elif candidates:
            picks[candidates[0].tile] = character.key
        else:
            self.host.toast(f"{self.side.title()} has no {character.piece} for {character.name} to be.")
            return
        self._picks = picks
        self._rebuild_game(self.game.seed)

    def _cast(self, side: str) -> list[tuple[str, str]]:
        """Return the key of each of the side's characters, with a few words on her."""
        if self.draft:
            return [(key, self.draft.describe_price(key)) for key in self.draft.characters_of(side)]
        units = self.game.units()
        return [(unit.character, f"{unit.kind} {unit.tile}") for unit in units if unit.side == side and unit.character]

    def _instruction(self) -> str:
        """Return the line that says what to do next."""
        if not self.draft:
            return f"Choose a character to give her to {self.side.title()}, or to take her away."
        return self.draft.describe_turn()

    def draw(self, ui: Ui) -> None:
        page, stage, self._hovered = Rect.around(ui.whole.centre, 1160, 730), self.game.scenario.stage, None
        width = page.width - _CARD_WIDTH - 24
        ui.text(stage.title, (page.x, page.y + 16), 34, weight="Black", room=width)
        y = page.y + 48 + ui.paragraph(stage.description, Rect(page.x, page.y + 38, width, 60), 15, palette.MUTED)
        for side in in_turn_order(list(stage.players)):
            self._draw_side(ui, side, Rect(page.x, y, width, _SIDE_ROW_HEIGHT - 6))
            y += _SIDE_ROW_HEIGHT
        ui.text(self._instruction(), (page.x, y + 14), 16, palette.GOLD, "SemiBold", room=width)
        self._draw_roster(ui, Rect(page.x, y + 32, width, page.bottom - y - 96))
        buttons = [Button("Menu", partial(self.host.open, LaunchRequest()), "menu"), self.host.help_button()]
        buttons.append(Button("Draw again", self._redraft, "restart", "R"))
        if self.draft:
            buttons += [
                Button("Undo", self._undo_pick if self.draft.can_undo else None, "undo", "U"),
                Button("No budget", self._close_draft, "pencil", tip="Give any characters to any side."),
                Button("Pick for me", partial(self._pick, None) if self.draft.to_pick else None, "dice"),
            ]
        tip = "The remaining picks are made for you." if self.draft and self.draft.to_pick else ""
        buttons.append(Button("Begin", self._start, "play", primary=True, tip=tip))
        ui.row(Rect(page.x, page.bottom - 52, page.width, 52), buttons)

        own = [stage.characters[key] for key, _ in self._cast(self.side)]
        y = page.y
        shown = [self._hovered] if self._hovered else sorted(own, key=lambda known: not known.abilities)
        for character in shown:
            card = InfoCard.of_character(character, stage)
            if self.draft and self.draft.is_over_cap(character.key):
                card = replace(card, about=replace(card.about, text=f"{card.about.text} {SHARED_NOTE}"))
            rect = Rect(page.right - _CARD_WIDTH, y, _CARD_WIDTH, card.height(ui, _CARD_WIDTH, page.height - 64))
            if rect.bottom <= page.bottom - 60:
                card.draw(ui, rect)
                y = rect.bottom + 10

    def _draw_side(self, ui: Ui, side: str, row: Rect) -> None:
        """Draw one side's row: who plays it, and its characters."""
        stage = self.game.scenario.stage
        ui.button_background(
            row,
            Button(side.title(), partial(setattr, self, "side", side)),
            palette.LIT if side == self.side else palette.PANEL,
        )
        ui.picture(assets.piece_sprite("king", side), Rect(row.x + 4, row.y + 4, 48, 48))
        ui.text(side.title(), (row.x + 56, row.centre[1]), 18, weight="Bold")
        seat, player = Rect(row.x + 112, row.y + 9, 112, row.height - 18), stage.players[side]
        ui.button_background(
            seat, Button(f"Who plays {side.title()}", partial(self._cycle_player, side)), palette.NIGHT
        )
        ui.text(player_label(player), seat.centre, 12, weight="SemiBold", align=0.5, room=seat.width)
        cast, right = self._cast(side), row.right
        if self.draft and side in self.draft.sides:
            right -= 110
            ui.text(self.draft.describe_budget(side), (row.right - 14, row.centre[1]), 16, palette.GOLD, "Bold", 1)
        step = min(136, (right - seat.right - 14) / max(1, len(cast)))
        for place, (key, note) in enumerate(cast):
            character, size = stage.characters[key], min(46, step)
            spot = Rect(seat.right + 10 + place * step, row.centre[1] - size / 2, step, size)
            ui.picture(assets.character_portrait(key, stage), spot._replace(width=size))
            if step > 110:
                ui.text(character.name, (spot.x + 50, spot.y + 14), 16, weight="SemiBold", room=step - 52)
                ui.text(note, (spot.x + 50, spot.y + 33), 13, palette.MUTED)
            if spot.contains(ui.pointer):
                self._hovered = character

    def _draw_roster(self, ui: Ui, area: Rect) -> None:
        """Draw every character as a button, in a grid with the fewest columns that fit."""
        stage = self.game.scenario.stage
        own, draft = {key for key, _ in self._cast(self.side)}, self.draft
        roster = [stage.characters[key] for key in (draft.prices if draft else stage.characters)]
        columns = next(n for n in range(8, 99) if -(-len(roster) // n) * area.width / n <= area.height)
        size = area.width / columns
        for place, character in enumerate(roster):
            line, column = divmod(place, columns)
            rect = Rect(area.x + column * size, area.y + line * size, size - 5, size - 5)
            toggle: Callback = partial(self._pick, character.key) if draft else partial(self._toggle, character)
            ui.button_background(rect, Button(character.name, toggle), palette.PANEL)
            if character.key in own:
                ui.box(rect, palette.PURPLE, 0.5, 9)
            ui.picture(
                assets.character_portrait(character.key, stage),
                Rect.around((rect.centre[0], rect.y + 0.37 * size), 0.62 * size),
            )
            ui.picture(
                assets.piece_sprite(character.piece, self.side), Rect(rect.x, rect.y + 2, 0.27 * size, 0.27 * size)
            )
            colour = palette.PAPER if character.abilities or character.key in own else palette.MUTED
            ui.text(
                character.name,
                (rect.centre[0], rect.bottom - 0.14 * size),
                0.17 * size,
                colour,
                weight="SemiBold",
                align=0.5,
                room=rect.width,
            )
            if draft:
                _draw_price(ui, rect, draft.price_tag(character.key))
                if character.key not in draft.offers and character.key not in own:
                    ui.box(rect, palette.NIGHT, 0.6, 9)
            if rect.contains(ui.pointer) or ui.focus == character.name:
                self._hovered = character


def _draw_price(ui: Ui, button: Rect, price: str) -> None:
    """Draw a price in the top right corner of a character's button."""
    size = button.width * (0.19 if price.isdigit() else 0.14)
    width = ui.measure(price, size, "Bold") + 8
    badge = Rect(button.right - width - 2, button.y + 2, width, 1.25 * size)
    ui.box(badge, palette.NIGHT, radius=6)
    ui.text(price, badge.centre, size, palette.GOLD, "Bold", 0.5)


def _placement_sort_key(units: list[Unit]) -> Callable[[Unit], tuple[bool, float]]:
    """Return a sort key that puts pieces without a character first, then those nearest the centre of `units`."""
    x = sum(unit.x for unit in units) / len(units)
    y = sum(unit.y for unit in units) / len(units)
    return lambda unit: (unit.character is not None, abs(unit.x - x) + abs(unit.y - y))
