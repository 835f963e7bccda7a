"""The screen on which the kept replays and saves are looked through."""

from collections.abc import Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from rogueboard.ecs import driver, storage
from rogueboard.ecs.world import World
from rogueboard.renderers import images, palette
from rogueboard.renderers.request import Request
from rogueboard.renderers.window.arena import stills
from rogueboard.renderers.window.arena.ringside import RATE, verdict
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Deed, Ui
from rogueboard.renderers.window.menus.listing import Listing
from rogueboard.renderers.window.menus.page import Page, draw_page, draw_tabs, neighbour
from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.souls.tableau import draw_boss
from rogueboard.scenarios import files, home, loading, save_list
from rogueboard.scenarios.campaign import standing
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.observer import read_scene
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.saves import Save
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.saves import Save as RunSave

REPLAYS, SAVED_GAMES = "Replays", "Saved games"

_KINDS = {REPLAYS: home.REPLAYS, SAVED_GAMES: home.SAVES}
_NONE_YET = {
    home.REPLAYS: "Every game in which you make a move leaves a replay here.",
    home.SAVES: "A game that you leave unfinished, or save, is kept here.",
}
_LIST, _MOST_UNITS = 470, 2000


@dataclass(frozen=True)
class Preview:
    """`picture` is the last position. With a `fault`, the file cannot be opened."""

    words: str = ""
    facts: tuple[str, ...] = ()
    picture: Image.Image | None = None
    fault: str = ""
    boss: str = ""  # The look of one that is shown in place of a picture


def _board_of(data: dict[str, Any]) -> Image.Image | None:
    """Straight from the stored state, where opening the game would compile its rules."""
    if "moves" not in data:
        return None
    save = Save.model_validate(data)
    scenario = Scenario(save.source(), interpreted=True)
    if scenario.plan.units > _MOST_UNITS:
        return None
    world = World(scenario.layout)
    driver.prepare(world)
    storage.load(world, save.state)
    return images.draw(read_scene(world, scenario.plan, scenario.stage))


def _preview_of_run(journey: Journey, facts: list[str]) -> Preview:
    boss = journey.subject if journey.place == "fight" else journey.here.boss
    where = "In a fight" if journey.place == "fight" else "Between fights"
    words = f"{where} on floor {journey.floor}" + (f", as a {journey.piece}." if journey.piece else ".")
    return Preview(words, tuple(facts), boss=boss)


def _preview(kind: str, path: Path) -> Preview:
    """Nothing is compiled for it."""
    if kind == home.SAVES:
        data = files.read_save(path)
        settings = data.get("settings", {})
        facts = [counted(len(data["moves"]), "step")] if "moves" in data else []
        facts += [str(data.get("scenario")), f"seed {data.get('seed')}"]
        with files.reading(path, "save"):
            facts = standing.facts(data) + facts
            stage = data.get("current") or data  # A campaign holds the save of its stage.
            if "journey" in stage:
                return _preview_of_run(RunSave.model_validate(stage).journey, facts)
            board = _board_of(stage)
        return Preview("" if board else str(settings.get("description", "")), tuple(facts), board)
    replay = loading.read_replay(path)
    origin = replay.scenario, f"seed {replay.seed}"
    with files.reading(path, "replay"):
        if isinstance(replay, Replay):
            *_, (scene, events) = replay.scenes()
            board = images.draw(scene, events)
            return Preview("", (counted(replay.length, "step"), *origin), board)
        frame, happenings = replay.film[-1]
        words = verdict(frame, None)[1] if frame.outcome else "It was left unfinished."
        about = counted(round(replay.length / RATE), "second"), *origin
        if boss := frame.ring.boss:
            return Preview(f"Against {boss.name}.", about, boss=boss.look)
        return Preview(words, about, stills.draw(frame, happenings))


class Shelf(Page):
    steers, lists = False, True

    def __init__(self, host: Host, deleted: Deed, tab: str = REPLAYS, chosen: Path | None = None) -> None:
        """`deleted` is called whenever a file has been deleted."""
        super().__init__(host)
        self._deleted = deleted
        self.preview: Preview | None = None
        self._previewed: Path | None = None
        self._reading = False
        self._turn(tab)
        self.listing.choose(next((index for index, (path, _) in enumerate(self.files) if path == chosen), 0))

    def _turn(self, tab: str) -> None:
        self.tab, self.kind, self.files = tab, _KINDS[tab], home.stored(_KINDS[tab])
        self.listing = Listing([path.name for path, _ in self.files])

    @property
    def path(self) -> Path | None:
        return self.files[self.listing.at][0] if self.files else None

    def _caption(self, path: Path) -> str:
        return save_list.summary(path).caption if self.kind == home.SAVES else home.caption(path)

    def _ask_to_delete(self, path: Path) -> None:
        delete = partial(self.host.jobs.queue, partial(files.remove, path), self._list_again)
        answers = [Button("Keep it", lambda: None, primary=True), Button("Delete it", delete)]
        self.host.ask(f"Delete “{self._caption(path)}” for good?", answers)

    def _list_again(self, _: object) -> None:
        self.files = home.stored(self.kind)
        self.listing.labels = [path.name for path, _ in self.files]
        self.listing.choose(self.listing.at)
        self._deleted()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """One file is read at a time, however fast the list is run through."""

        def read(preview: Preview) -> None:
            self.preview, self._previewed, self._reading = preview, path, False

        def refused(error: RogueboardError) -> None:
            read(Preview(fault=str(error).removeprefix(f"{path}: ")))

        if (path := self.path) and path != self._previewed and not self._reading:
            self._reading = True
            self.host.jobs.start(partial(_preview, self.kind, path), read, refused)
        return False

    def key(self, name: str, command: bool) -> None:
        if name in ("LEFT", "RIGHT"):
            self._turn(neighbour(list(_KINDS), self.tab, 1))
        self.listing.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.listing.scroll(point, notches)

    def draw(self, ui: Ui) -> None:
        room = draw_page(ui, "Replays and saves", "The newest are first.", self.host.back)
        left = draw_tabs(ui, room._replace(width=_LIST), list(_KINDS), self.tab, self._turn)
        for index, row in self.listing.rows(ui, left, 54):
            path, when = self.files[index]
            ui.text(self._caption(path), (row.x + 18, row.y + 18), 17, weight="SemiBold", room=row.width - 30)
            ui.text(save_list.written(when), (row.x + 18, row.y + 39), 13, palette.MUTED)
        card = ui.card(Rect(left.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        if not (chosen := self.path):
            ui.text(_NONE_YET[self.kind], card.centre, 19, palette.MUTED, align=0.5)
            return
        ui.text(self._caption(chosen), (card.x, card.y + 10), 26, weight="Bold", room=card.width)
        preview = self.preview if self._previewed == chosen else None
        if preview:
            self._draw_preview(ui, Rect(card.x, card.y + 40, card.width, card.height - 104), preview)
        saved = self.kind == home.SAVES
        open_it = partial(self.host.open, Request(save=chosen) if saved else Request(replay=chosen))
        go = Button(
            "Play on" if saved else "Watch", None if preview and preview.fault else open_it, "play", primary=True
        )
        ui.button(Rect(card.right - 190, card.bottom - 50, 190, 50), go)
        delete = Button("Delete", partial(self._ask_to_delete, chosen), key="DELETE")
        ui.button(Rect(card.right - 308, card.bottom - 50, 110, 50), delete)
        name = Rect(card.x, card.bottom - 36, card.width - 320, 22)
        ui.text(chosen.name, (name.x, name.centre[1]), 13, palette.MUTED, room=name.width)
        ui.tip(name, str(chosen))

    def _draw_preview(self, ui: Ui, room: Rect, preview: Preview) -> None:
        if preview.fault:
            ui.paragraph(f"This cannot be opened: {preview.fault}", room, 18, palette.ROSE)
            return
        y = room.y + (ui.paragraph(preview.words, room._replace(height=100), 17) + 10 if preview.words else 0)
        ui.text("  ·  ".join(preview.facts), (room.x, y + 6), 15, palette.MUTED, room=room.width)
        free = Rect(room.x, y + 26, room.width, room.bottom - y - 26)
        if preview.boss:
            draw_boss(ui, preview.boss, (free.centre[0], free.bottom - 50), 260)
        if not (picture := preview.picture):
            return
        zoom = min(free.width / picture.width, free.height / picture.height)
        place = Rect.around(free.centre, zoom * picture.width, zoom * picture.height)
        size = ui.pixels(place)[2:]
        ui.put(ui.painter.stamp((self._previewed, size), lambda: picture.resize(size, Image.Resampling.LANCZOS)), place)
