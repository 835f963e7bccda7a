"""The screen on which the player chooses a scenario from one family, such as the levels or the bosses."""

import math
from contextlib import suppress
from functools import partial
from pathlib import Path

from rogueboard.renderers import palette
from rogueboard.renderers.labels import player_label
from rogueboard.renderers.launch_request import LaunchRequest, opponent_settings
from rogueboard.renderers.window.campaign.stage_preview import draw_stage_preview
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.menus import catalogue
from rogueboard.renderers.window.menus.base_screen import MenuScreen, draw_menu_frame
from rogueboard.renderers.window.menus.catalogue import BLOODY, LEVELS, MORE, SOULS, VARIANTS, ScenarioCard
from rogueboard.renderers.window.menus.load_screen import SAVED_GAMES, LoadScreen
from rogueboard.renderers.window.menus.pack_cards import pack_cards
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.renderers.window.souls.memory_screen import MemoryScreen
from rogueboard.scenarios.app import packs, save_list
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist.files import remove
from rogueboard.scenarios.souls import memory_text
from rogueboard.scenarios.text.bot_names import MENU_BOTS
from rogueboard.systems.ai.ratings import DEFAULT_BOT
from rogueboard.systems.board.wording import pluralize

_GAP, _MAX_CARD_HEIGHT, _CARDS_PER_PAGE = 12, 400, 8
_OPPONENTS = {player_label(bot): bot for bot in (*MENU_BOTS, "strong")} | {"A friend": "human"}
_MEMORY_CARD = ScenarioCard(
    "", SOULS, "memory", memory_text.TITLE, "Read what the bosses know of you, or erase it.", "souls-eye"
)


class ScenarioSelectScreen(MenuScreen):
    """Shows a card for each scenario, with the player's best result, in pages."""

    def __init__(self, host: ScreenHost, game: str, note: str, seed: int | None) -> None:
        super().__init__(host)
        self.game, self.note, self.seed, self.first = game, note, seed, 0
        self.cards = catalogue.scenario_cards(game)
        if game == SOULS:
            self.cards.append(_MEMORY_CARD)
        self.refresh()
        self._is_reading = game == MORE and bool(packs.in_menu())
        if self._is_reading:
            host.jobs.start(pack_cards, self._show_packs)

    def _show_packs(self, cards: list[ScenarioCard]) -> None:
        """Put the cards of the player's packs before the others."""
        self.cards, self._is_reading = cards + self.cards, False
        self.refresh()

    def _ask_to_remove(self, card: ScenarioCard) -> None:
        """Ask for confirmation, and then delete the menu's copy of a pack."""

        def removed(_: None) -> None:
            self.cards = [other for other in self.cards if other is not card]
            self.first = self.first if self.first < len(self.cards) else 0

        delete = partial(self.host.jobs.queue, partial(remove, Path(card.name)), removed)
        answers = [Button("Keep it", lambda: None, primary=True), Button("Remove it", delete)]
        self.host.ask(f"Remove “{card.title}” from the menu? Your saves of it stay.", answers)

    def refresh(self) -> None:
        """Read the unfinished games, and any best results that another window or a terminal has set."""
        self._unfinished = {card.name: save_list.unfinished(card.name, card.title) for card in self.cards}
        with suppress(FileError):
            self.host.profile.add_results(Profile.read().cleared)

    def _go_to_page(self, first: int) -> None:
        """Show the page that begins with the card at index `first`."""
        self.first = first

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, self.game, self.note, self.host.pop_screen)
        if self._is_reading:
            ui.text("Reading the packs…", room.centre, 20, palette.MUTED, align=0.5)
            return
        per_page = 15 if self.game == LEVELS else _CARDS_PER_PAGE
        cards, paged = self.cards[self.first : self.first + per_page], len(self.cards) > per_page
        columns = 5 if self.game == LEVELS else 3 if len(self.cards) in (3, 5, 6) else 4
        rows, pager_height = max(1, math.ceil(min(per_page, len(self.cards)) / columns)), 58 if paged else 0
        height = min(_MAX_CARD_HEIGHT, (room.height - pager_height + _GAP) / rows - _GAP)
        suggested = next((card for card in cards if card.name not in self.host.profile.cleared), None)
        for index, card in enumerate(cards):
            row, column = divmod(index, columns)
            strip = Rect(room.x, room.y + row * (height + _GAP), room.width, height)
            self._draw_card(ui, strip.columns(columns, _GAP)[column], card, card is (suggested or cards[0]))
        if not cards:
            words = "Nothing yet. Packs that you drop on this window appear here, and mods' and custom games."
            ui.text(words, room.centre, 20, palette.MUTED, align=0.5)
        if paged:
            before = partial(self._go_to_page, self.first - per_page) if self.first else None
            after = (
                partial(self._go_to_page, self.first + per_page) if self.first + per_page < len(self.cards) else None
            )
            pages = f"{self.first // per_page + 1} of {math.ceil(len(self.cards) / per_page)}"
            ui.stepper(Rect.around((room.centre[0], room.bottom - 23), 240, 46), "Page", pages, before, after)

    def _card_callback(self, card: ScenarioCard, unfinished: list[Path]) -> Callback:
        """Return what clicking a card does: start its scenario, after any questions that it needs."""
        play: Callback = partial(
            self.host.open, LaunchRequest(card.name, seed=self.seed, picks=card.game in (BLOODY, SOULS))
        )
        if card is _MEMORY_CARD:
            play = self._open_memory
        if card.name in ("chess", "bloody/board") or card.game == VARIANTS:
            opponents = [
                Button(label, partial(self._choose_side, card.name, bot), primary=bot == DEFAULT_BOT)
                for label, bot in _OPPONENTS.items()
            ]
            play = partial(self.host.ask, "Who will you play?", opponents)
        return offer_unfinished(self.host, unfinished, play, self.refresh)

    def _draw_card(self, ui: Ui, rect: Rect, card: ScenarioCard, primary: bool) -> None:
        """Draw a scenario's card, as a button."""
        unfinished = self._unfinished[card.name]
        shares_title = sum(other.title == card.title for other in self.cards) > 1  # The focus is kept by label.
        button = Button(
            card.name if shares_title else card.title, self._card_callback(card, unfinished), primary=primary
        )
        ui.button_background(rect, button, palette.PANEL)
        inner, narrow = rect.inset(16), rect.width < 240
        ui.text(card.label.upper(), (inner.x, inner.y + 4), 12, palette.GOLD, "Bold", room=inner.width / 2)
        title, text = (18, 14) if narrow else (26, 17) if rect.width > 300 else (21, 15)
        ui.text(card.title, (inner.x, inner.y + 28), title, weight="Bold", room=inner.width)
        size = 40 if card.enemies else min(200, inner.height - 56 - (3 if rect.width > 300 else 4) * text * LINE_HEIGHT)
        words = Rect(inner.x, inner.y + 46, inner.width, inner.height - 46 - size)
        if len(ui.wrap(card.description, text, words.width)) * text * LINE_HEIGHT > words.height:
            ui.tip(rect, card.description)
        ui.paragraph(card.description, words, text, palette.MUTED)
        if card.portrait:
            ui.picture(card.portrait, Rect(inner.centre[0] - size / 2, inner.bottom - size, size, size))
        elif board := card.board:
            room = Rect(inner.x + 28, inner.bottom - size, inner.width - 56, size)
            draw_stage_preview(ui, board[0], lambda: board[1], room, min_tile=1)
        elif card.boss or card.game == SOULS:
            draw_boss(ui, card.boss or card.name.partition("/")[2], (inner.centre[0], inner.bottom), 0.85 * size)
        if card.is_pack:
            label = f"Remove {button.label}"
            cross = Button(label, partial(self._ask_to_remove, card), "close", tip="Take this pack out of the menu.")
            ui.row(Rect(rect.right - 38, rect.bottom - 38, 30, 30), [cross], icon_only=True)
        if unfinished:
            ui.text("Unfinished", (inner.right, inner.y + 4), 12, palette.AMBER, "SemiBold", 1)
        elif best := self.host.profile.cleared.get(card.name):
            score = f"{pluralize(best.turns, 'turn' if card.enemies else 'move')}, {best.pieces_lost} lost"
            width = ui.text(score, (inner.right, inner.y + 4), 12, palette.GREEN, "SemiBold", 1)
            ui.picture("icon-check", Rect(inner.right - width - 17, inner.y - 2, 13, 13), palette.GREEN)
            ui.tip(Rect(inner.right - width - 17, inner.y - 6, width + 17, 20), "Your best win here.")
        for place, (look, hue, (files, ranks)) in enumerate(card.enemies):
            tile = min(46 / files, 50 / ranks)
            left, top = inner.x + 22 + place * 47 - files * tile / 2, inner.bottom + 6 - ranks * tile
            ui.picture(look, Rect(left, top, files * tile, ranks * tile), hue=hue)

    def _choose_side(self, name: str, opponent: str) -> None:
        """Ask which side the player takes against a bot, and start the game."""

        def play(white: str, black: str) -> None:
            settings = opponent_settings({"white": white, "black": black}, has_duels=name == "bloody/board")
            self.host.open(LaunchRequest(name, self.seed, settings=settings))

        if opponent == "human":
            play(opponent, opponent)
        else:
            white, black = partial(play, "human", opponent), partial(play, opponent, "human")
            self.host.ask("Which side will you take?", [Button("Black", black), Button("White", white, primary=True)])

    def _open_memory(self) -> None:
        """Open the screen that shows what the Souls bosses remember."""
        self.host.push_screen(MemoryScreen(self.host))


def offer_unfinished(host: ScreenHost, saves: list[Path], play: Callback, refresh: Callback) -> Callback:
    """Return `play`, behind a question if there are unfinished games. `refresh` is called if one is deleted."""
    if not saves:
        return play
    afresh, resume = Button("Start afresh", play, "restart"), partial(host.open, LaunchRequest(save=saves[0]))
    if len(saves) == 1:
        choices = [afresh, Button("Go on with it", resume, "play", primary=True)]
        return partial(host.ask, "You have an unfinished game here. Starting afresh keeps it.", choices)
    browse = Button("Choose one", lambda: host.push_screen(LoadScreen(host, refresh, SAVED_GAMES, saves[0])), "save")
    choices = [afresh, browse, Button("The latest", resume, "play", primary=True)]
    return partial(host.ask, f"You have {len(saves)} unfinished games here. Starting afresh keeps them.", choices)
