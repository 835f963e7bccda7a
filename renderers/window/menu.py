"""The menu, and the screen that shows while a game is made ready."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.request import Request
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.screen import Host, Screen
from rogueboard.renderers.window.widgets import Button, Deed, Ui
from rogueboard.scenarios import home
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.sources import Source, built_in

_COLUMNS, _CARD_HEIGHT, _GAP = 5, 82, 9
_OPPONENTS = {"Low": "low", "Medium": "medium", "Strong": "strong", "A friend": "human"}
_FACES = {"gensou/chaos": "flandre", "gensou/summoning": "patchouli", "gensou/four-player": "remilia"}
_SHELF_ROWS = 8


@dataclass(frozen=True)
class Card:
    name: str
    label: str
    title: str
    description: str
    foes: list[tuple[str, int, list[int]]]  # A picture, its hue and its size
    portrait: str = ""

    @classmethod
    def of(cls, name: str) -> "Card":
        """From the file alone, since building every scenario would hold the menu up."""
        values = Source.read(name).values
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
    def __init__(self, host: Host, seed: int | None) -> None:
        super().__init__(host)
        self.seed, self.cards = seed, [Card.of(name) for name in built_in()]
        self.shelf: str | None = None  # The kind of file that is being browsed
        self._page = 0
        self.refresh()

    def refresh(self) -> None:
        self._files = {kind: home.stored(kind) for kind in (home.SAVES, home.REPLAYS)}

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.shelf = None

    def draw(self, ui: Ui) -> None:
        _draw_backdrop(ui)
        page = Rect.around(ui.whole.centre, 1100, 720)
        left = page.centre[0] - (ui.measure("ROGUEBOARD", 68, "Black") + 130) / 2
        ui.picture("emblem", Rect(left, page.y, 120, 120))
        ui.text("ROGUEBOARD", (left + 130, page.y + 50), 68, weight="Black")
        ui.text("Chess that breaks the rules", (left + 133, page.y + 98), 20, palette.GOLD, "SemiBold")

        saves, described = self._files[home.SAVES], None
        suggested = next((card for card in self.cards if card.name not in self.host.profile.cleared), self.cards[0])
        groups = [
            list(group) for _, group in groupby(self.cards, lambda card: (bool(card.portrait), card.label == "GENSOU"))
        ]
        rows = [group[first : first + _COLUMNS] for group in groups for first in range(0, len(group), _COLUMNS)]
        for number, row in enumerate(rows):
            places = Rect(page.x, page.y + 128 + number * (_CARD_HEIGHT + _GAP), page.width, _CARD_HEIGHT)
            for place, card in zip(places.columns(_COLUMNS, _GAP), row, strict=False):
                rect = place._replace(x=place.x + (_COLUMNS - len(row)) * (place.width + _GAP) / 2)
                self._card(ui, rect, card, primary=card is suggested and not saves)
                if rect.holds(ui.pointer) or ui.focus == card.title:
                    described = card
        ui.text((described or suggested).description, (page.centre[0], page.y + 592), 17, align=0.5, room=page.width)

        resume = partial(self.host.open, Request(save=saves[0][0])) if saves else None
        buttons = [
            Button("Continue", resume, "play", primary=bool(saves)),
            Button("Saved games", partial(self._browse, home.SAVES) if saves else None, "save"),
            Button("Replays", partial(self._browse, home.REPLAYS) if self._files[home.REPLAYS] else None, "next"),
            self.host.help_button(),
            self.host.sound_button(),
            Button("Quit", self.host.quit),
        ]
        ui.row(Rect(page.x, page.y + 618, page.width, 52), buttons)
        if self.host.compiling:
            _draw_progress(ui, (page.centre[0], page.y + 694), *self.host.compiling)
        if self.shelf:
            self._shelf(ui, self.shelf)

    def _card(self, ui: Ui, rect: Rect, card: Card, primary: bool) -> None:
        play: Deed = partial(self.host.open, Request(card.name, seed=self.seed))
        if card.name == "chess":
            opponents = [Button(label, partial(self._choose_side, bot)) for label, bot in _OPPONENTS.items()]
            play = partial(self.host.ask, "Who will you play?", opponents)
        kept = home.autosave_path(card.title)
        unfinished = any(path == kept for path, _ in self._files[home.SAVES])
        if unfinished:
            resume = Button("Go on with it", partial(self.host.open, Request(save=kept)), "play", primary=True)
            choices = Button("Start afresh", play, "restart"), resume
            play = partial(self.host.ask, "You have an unfinished game here.", choices)
        ui.plate(rect, Button(card.title, play, primary=primary), palette.PANEL)
        inner = rect.inset(11)
        if card.portrait:
            ui.picture(
                card.portrait, Rect.around((rect.right - 36, rect.centre[1]), 46 if card.label == "GENSOU" else 72)
            )
        ui.text(card.label, (inner.x, inner.y + 4), 12, palette.GOLD, "Bold")
        ui.text(card.title, (inner.x, inner.y + 22), 16, weight="SemiBold", room=inner.width)
        right, y = (inner.x + 112, inner.bottom - 6) if card.portrait else (inner.right, inner.y + 6)
        if unfinished:
            ui.text(
                "Unfinished", (inner.x if card.portrait else right, y), 12, palette.AMBER, "SemiBold", not card.portrait
            )
        elif best := self.host.profile.cleared.get(card.name):
            words = f"{counted(best.turns, 'move' if card.portrait else 'turn')}, {best.pieces_lost} lost"
            width = ui.text(words, (right, y), 12, palette.GREEN, "SemiBold", 1)
            ui.picture("icon-check", Rect(right - width - 17, y - 6, 13, 13), palette.GREEN)
        for place, (look, hue, (files, ranks)) in enumerate(card.foes):
            tile = min(34 / files, 36 / ranks)
            spot = Rect(
                inner.x + 17 + place * 36 - files * tile / 2,
                inner.bottom + 9 - ranks * tile,
                files * tile,
                ranks * tile,
            )
            ui.picture(look, spot, hue=hue)

    def _choose_side(self, opponent: str) -> None:
        def play(white: str, black: str) -> None:
            self.host.open(Request("chess", self.seed, settings={"players.white": white, "players.black": black}))

        if opponent == "human":
            play(opponent, opponent)
        else:
            white, black = partial(play, "human", opponent), partial(play, opponent, "human")
            self.host.ask("Which side will you take?", [Button("Black", black), Button("White", white, primary=True)])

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
