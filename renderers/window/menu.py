"""The menu, and the screen that shows while a game is made ready."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.request import Request
from rogueboard.renderers.window.arena.remapping import Remapping
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.screen import Host, Screen
from rogueboard.renderers.window.souls.recalling import Recalling
from rogueboard.renderers.window.souls.tableau import draw_boss
from rogueboard.renderers.window.widgets import Button, Deed, Ui
from rogueboard.scenarios import home
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.souls import insight
from rogueboard.scenarios.sources import Source, built_in

_COLUMNS, _CARD_HEIGHT, _GAP = 5, 112, 9
_ROOMY_COLUMNS, _ROOMY_HEIGHT = 4, 192
_TABS = {"enemies": "Levels", "bosses": "Bosses and chess", "gensou": "Gensou", "bloody": "Bloody", "souls": "Souls"}
_OPPONENTS = {"Low": "low", "Medium": "medium", "Strong": "strong", "A friend": "human"}
_DUELISTS = {"low": "novice", "strong": "expert"}  # Medium has the scenario's own.
_FACES = {"gensou/chaos": "flandre", "gensou/summoning": "patchouli", "gensou/four-player": "remilia"}
_FIGHTS = {"bloody/board": "black-king", "bloody/duel": "black-queen", "bloody/training": "pawn"}
_FIGHTS["souls/run"] = "souls-lorekeeper"
_SHELF_ROWS = 8


@dataclass(frozen=True)
class Card:
    name: str
    label: str
    title: str
    description: str
    foes: list[tuple[str, int, list[int]]]  # A picture, its hue and its size
    portrait: str = ""

    @property
    def tab(self) -> str:
        return _tab_of(self.name)

    @classmethod
    def of(cls, name: str) -> "Card":
        """From the file alone, since building every scenario would hold the menu up."""
        values = Source.read(name).values
        if (folder := name.partition("/")[0]) in ("bloody", "souls"):
            title, portrait = values.get("title", name), _FIGHTS.get(name, "")
            return cls(name, folder.upper(), title, values.get("description", ""), [], portrait)
        if "spells" in values:
            return cls(
                name, "GENSOU", values["title"], values["description"], [], f"emblem-{_FACES.get(name, 'reimu')}"
            )
        if "spawn" not in values:
            portrait = f"boss-{values['boss']['portrait']}" if "boss" in values else "black-knight"
            return cls(
                name, "BOSS" if "boss" in values else "NO CHEATS", values["title"], values["description"], [], portrait
            )
        kinds = [table["enemy"] for table in values["spawn"] for _ in range(min(4, table.get("count", 1)))]
        shown = list(dict.fromkeys(kinds)) if len(set(kinds)) > 1 else kinds
        types = [(kind, values["enemy"][kind]) for kind in shown[:4]]
        foes = [(*pictures.costume(kind, t.get("look", kind)), t.get("size", [1, 1])) for kind, t in types]
        label = name.rpartition("/")[2].replace("-", " ").upper()
        return cls(name, label, values["title"], values["description"], foes)


_MEMORY = Card(
    "souls/memory", "MEMORY", insight.TITLE, "Read what the bosses know of you, or erase it.", [], "souls-eye"
)


def _tab_of(name: str) -> str:
    folder = name.rpartition("/")[0] or "bosses"
    return _TABS.get(folder, folder.title())


def _draw_backdrop(ui: Ui) -> None:
    # It is soft and dark, so two sizes serve every window, and resizing draws nothing anew.
    size = (2560, 1440) if ui.whole.width * ui.scale > 1700 else (1440, 810)
    stamp = ui.painter.stamp(("backdrop", size), lambda: pictures.backdrop(*size))
    width = max(ui.whole.width, ui.whole.height * 16 / 9)
    ui.put(stamp, Rect.around(ui.whole.centre, width, width * 9 / 16))


def _draw_progress(ui: Ui, centre: Point, done: int, total: int) -> None:
    ui.bar(Rect.around(centre, 360, 8), done / total)
    words = f"Compiling the rules: {done} of {total}. This happens only once."
    ui.text(words, (centre[0], centre[1] + 20), 14, palette.MUTED, align=0.5)


class Loading(Screen):
    def draw(self, ui: Ui) -> None:
        x, y = ui.whole.centre
        ui.picture("emblem", Rect.around((x, y - 70), 190))
        if self.host.compiling:
            _draw_progress(ui, (x, y + 70), *self.host.compiling)

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(Request())


class Menu(Screen):
    def __init__(self, host: Host, seed: int | None, last: str) -> None:
        """It opens at the tab of the `last` scenario played."""
        super().__init__(host)
        self.seed, self.cards = seed, [*map(Card.of, built_in()), _MEMORY]
        found = [card.tab for card in self.cards]
        self.tabs = [tab for tab in dict.fromkeys([*_TABS.values(), *found]) if tab in found]
        self.tab = next((card.tab for card in self.cards if card.name == last), self.tabs[0])
        self.shelf: str | None = None  # The kind of file that is being browsed
        self._page = 0
        self.refresh()

    def refresh(self) -> None:
        self._files = {kind: home.stored(kind) for kind in (home.SAVES, home.REPLAYS)}

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.shelf = None
        elif name in ("LEFT", "RIGHT") and not self.shelf:
            self._turn(self.tabs[(self.tabs.index(self.tab) + (1 if name == "RIGHT" else -1)) % len(self.tabs)])

    def _turn(self, tab: str) -> None:
        self.tab = tab

    def draw(self, ui: Ui) -> None:
        _draw_backdrop(ui)
        page = Rect.around(ui.whole.centre, 1100, 720)
        left = page.centre[0] - (ui.measure("ROGUEBOARD", 68, "Black") + 130) / 2
        ui.picture("emblem", Rect(left, page.y, 120, 120))
        ui.text("ROGUEBOARD", (left + 130, page.y + 50), 68, weight="Black")
        ui.text("Chess that breaks the rules", (left + 133, page.y + 98), 20, palette.GOLD, "SemiBold")

        saves, described = self._files[home.SAVES], None
        cards = [card for card in self.cards if card.tab == self.tab]
        suggested = next((card for card in cards if card.name not in self.host.profile.cleared), cards[0])
        width, height = (page.width - (_COLUMNS - 1) * _GAP) / _COLUMNS, _CARD_HEIGHT
        if roomy := len(cards) <= _ROOMY_COLUMNS * 2:
            width, height = (page.width - (_ROOMY_COLUMNS - 1) * _GAP) / _ROOMY_COLUMNS, _ROOMY_HEIGHT
        columns = _ROOMY_COLUMNS if roomy else _COLUMNS
        for index, card in enumerate(cards):
            row, column = divmod(index, columns)
            left = page.centre[0] - (min(columns, len(cards) - row * columns) * (width + _GAP) - _GAP) / 2
            rect = Rect(left + column * (width + _GAP), page.y + 206 + row * (height + _GAP), width, height)
            self._card(ui, rect, card, primary=card is suggested and not saves)
            if rect.holds(ui.pointer) or ui.focus == card.title:
                described = card
        if not roomy:
            words = (described or suggested).description
            ui.text(words, (page.centre[0], page.y + 592), 17, align=0.5, room=page.width)

        resume = partial(self.host.open, Request(save=saves[0][0])) if saves else None
        buttons = [
            Button("Continue", resume, "play", primary=bool(saves)),
            Button("Saved games", partial(self._browse, home.SAVES) if saves else None, "save"),
            Button("Replays", partial(self._browse, home.REPLAYS) if self._files[home.REPLAYS] else None, "next"),
            Button("Controls", lambda: self.host.visit(Remapping(self.host)), "gamepad"),
            self.host.help_button(),
            self.host.sound_button(),
            Button("Quit", self.host.quit),
        ]
        ui.row(Rect(page.x, page.y + 618, page.width, 52), buttons)
        tabs = Rect(page.x, page.y + 142, page.width, 48).columns(len(self.tabs), _GAP)
        for place, tab in zip(tabs, self.tabs, strict=True):  # Last, so that Tab reaches a game first
            shown = tab == self.tab
            ui.plate(place, Button(tab, partial(self._turn, tab)), palette.LIT if shown else palette.NIGHT)
            ui.text(tab, place.centre, 18, palette.GOLD if shown else palette.MUTED, "Bold", 0.5)
            if shown:
                ui.box(Rect(place.x + 14, place.bottom - 4, place.width - 28, 4), palette.GOLD, radius=2)
        if self.host.compiling:
            _draw_progress(ui, (page.centre[0], page.y + 694), *self.host.compiling)
        if self.shelf:
            self._shelf(ui, self.shelf)

    def _card(self, ui: Ui, rect: Rect, card: Card, primary: bool) -> None:
        play: Deed = partial(
            self.host.open, Request(card.name, seed=self.seed, picks=card.label in ("BLOODY", "SOULS"))
        )
        if card is _MEMORY:
            play = self._recall
        if card.name in ("chess", "bloody/board"):
            opponents = [Button(label, partial(self._choose_side, card.name, bot)) for label, bot in _OPPONENTS.items()]
            play = partial(self.host.ask, "Who will you play?", opponents)
        kept = home.autosave_path(card.title)
        unfinished = any(path == kept for path, _ in self._files[home.SAVES])
        if unfinished:
            resume = Button("Go on with it", partial(self.host.open, Request(save=kept)), "play", primary=True)
            choices = Button("Start afresh", play, "restart"), resume
            play = partial(self.host.ask, "You have an unfinished game here.", choices)
        ui.plate(rect, Button(card.title, play, primary=primary), palette.PANEL)
        inner = rect.inset(13)
        if card.portrait:
            size = min(108, rect.height - 56) * (0.8 if card.label == "GENSOU" else 1)
            ui.picture(card.portrait, Rect(inner.right - size, inner.bottom - size + 4, size, size))
        elif card.label == "SOULS":
            draw_boss(ui, card.name.partition("/")[2], (inner.right - 42, inner.bottom), 92)
        ui.text(card.label, (inner.x, inner.y + 4), 12, palette.GOLD, "Bold")
        ui.text(
            card.title,
            (inner.x, inner.y + 25),
            21 if rect.height > _CARD_HEIGHT else 17,
            weight="SemiBold",
            room=inner.width,
        )
        if rect.height > _CARD_HEIGHT:
            ui.paragraph(card.description, Rect(inner.x, inner.y + 46, inner.width - 110, 124), 13, palette.MUTED)
        if unfinished:
            ui.text("Unfinished", (inner.right, inner.y + 4), 12, palette.AMBER, "SemiBold", 1)
        elif best := self.host.profile.cleared.get(card.name):
            words = f"{counted(best.turns, 'move' if card.portrait else 'turn')}, {best.pieces_lost} lost"
            width = ui.text(words, (inner.right, inner.y + 4), 12, palette.GREEN, "SemiBold", 1)
            ui.picture("icon-check", Rect(inner.right - width - 17, inner.y - 2, 13, 13), palette.GREEN)
        for place, (look, hue, (files, ranks)) in enumerate(card.foes):
            tile = min(46 / files, 50 / ranks)
            left, top = inner.x + 22 + place * 47 - files * tile / 2, inner.bottom + 6 - ranks * tile
            ui.picture(look, Rect(left, top, files * tile, ranks * tile), hue=hue)

    def _choose_side(self, name: str, opponent: str) -> None:
        def play(white: str, black: str) -> None:
            seats = {"white": white, "black": black}
            settings = {f"players.{side}": player for side, player in seats.items()}
            if name != "chess":
                settings |= {f"duel.bots.{side}": _DUELISTS[bot] for side, bot in seats.items() if bot in _DUELISTS}
            self.host.open(Request(name, self.seed, settings=settings))

        if opponent == "human":
            play(opponent, opponent)
        else:
            white, black = partial(play, "human", opponent), partial(play, opponent, "human")
            self.host.ask("Which side will you take?", [Button("Black", black), Button("White", white, primary=True)])

    def _recall(self) -> None:
        self.host.visit(Recalling(self.host))

    def _browse(self, kind: str | None, page: int = 0) -> None:
        self.shelf, self._page = kind, page

    def _shelf(self, ui: Ui, kind: str) -> None:
        ui.shut_out(0.7)
        room, files = ui.card(Rect.around(ui.whole.centre, 680, 590)), self._files[kind]
        ui.text("Saved games" if kind == home.SAVES else "Replays", (room.x, room.y + 12), 28, weight="Bold")
        first = self._page * _SHELF_ROWS
        for index, (path, written) in enumerate(files[first : first + _SHELF_ROWS]):
            rect = Rect(room.x, room.y + 48 + index * 53, room.width, 46)
            ui.plate(rect, Button(path.name, partial(self.host.open, _request(kind, path))))
            ui.text(home.caption(path), (rect.x + 16, rect.centre[1]), 17, weight="SemiBold", room=rect.width - 190)
            when = f"{datetime.fromtimestamp(written):%d %b %Y, %H:%M}"
            ui.text(when, (rect.right - 16, rect.centre[1]), 15, palette.MUTED, align=1)
        newer, older = (partial(self._browse, kind, self._page + step) for step in (-1, 1))
        buttons = [
            Button("Newer", newer if self._page else None),
            Button("Older", older if first + _SHELF_ROWS < len(files) else None),
            Button("Close", partial(self._browse, None), primary=True),
        ]
        ui.row(Rect(room.x, room.bottom - 48, room.width, 48), buttons)


def _request(kind: str, path: Path) -> Request:
    return Request(save=path) if kind == home.SAVES else Request(replay=path)
