"""The screen on which the kept replays and saves are looked through."""

from collections.abc import Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from rogueboard.ecs import scheduler, serialize
from rogueboard.ecs.world import World
from rogueboard.renderers import palette
from rogueboard.renderers.export import duel_frame, images
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.base_screen import TICK_RATE, duel_result_text
from rogueboard.renderers.window.drawing.list_widget import ListWidget
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.menus.base_screen import MenuScreen, cycle_item, draw_menu_frame, draw_tabs
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import campaign_progress, save_list, user_data
from rogueboard.scenarios.board.extract import read_scene
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.saves import BoardSave
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.souls.saves import RunSave
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.text.messages import pluralize

REPLAYS, SAVED_GAMES = "Replays", "Saved games"

_KINDS = {REPLAYS: user_data.REPLAYS, SAVED_GAMES: user_data.SAVES}
_NONE_YET = {
    user_data.REPLAYS: "Every game in which you make a move leaves a replay here.",
    user_data.SAVES: "A game that you leave unfinished, or save, is kept here.",
}
_LIST, _MAX_UNITS = 470, 2000


@dataclass(frozen=True)
class FilePreview:
    """`picture` is the last position. With a `fault`, the file cannot be opened."""

    words: str = ""
    facts: tuple[str, ...] = ()
    picture: Image.Image | None = None
    fault: str = ""
    boss: str = ""  # The look of one that is shown in place of a picture


def _board_thumbnail(data: dict[str, Any]) -> Image.Image | None:
    """Straight from the stored state, where opening the game would compile its rules."""
    if "moves" not in data:
        return None
    save = BoardSave.model_validate(data)
    scenario = BoardScenario(save.source(), interpreted=True)
    if scenario.plan.units > _MAX_UNITS:
        return None
    world = World(scenario.layout)
    scheduler.init_world(world)
    serialize.load(world, save.state)
    return images.render_scene(read_scene(world, scenario.plan, scenario.stage))


def _preview_of_run(journey: RunState, facts: list[str]) -> FilePreview:
    boss = journey.subject if journey.place == "fight" else journey.current_floor.boss
    where = "In a fight" if journey.place == "fight" else "Between fights"
    words = f"{where} on floor {journey.floor}" + (f", as a {journey.piece}." if journey.piece else ".")
    return FilePreview(words, tuple(facts), boss=boss)


def _preview(kind: str, path: Path) -> FilePreview:
    """Nothing is compiled for it."""
    if kind == user_data.SAVES:
        data = files.read_save(path)
        settings = data.get("settings", {})
        facts = [pluralize(len(data["moves"]), "step")] if "moves" in data else []
        facts += [str(data.get("scenario")), f"seed {data.get('seed')}"]
        with files.reading(path, "save"):
            facts = campaign_progress.describe_save(data) + facts
            stage = data.get("current") or data  # A campaign holds the save of its stage.
            if "journey" in stage:
                return _preview_of_run(RunSave.model_validate(stage).journey, facts)
            board = _board_thumbnail(stage)
        return FilePreview("" if board else str(settings.get("description", "")), tuple(facts), board)
    replay = modes.read_replay(path)
    origin = replay.scenario, f"seed {replay.seed}"
    with files.reading(path, "replay"):
        if isinstance(replay, Replay):
            *_, (scene, events) = replay.scenes()
            board = images.render_scene(scene, events)
            return FilePreview("", (pluralize(replay.length, "step"), *origin), board)
        frame, happenings = replay.film[-1]
        words = duel_result_text(frame, None)[1] if frame.outcome else "It was left unfinished."
        about = pluralize(round(replay.length / TICK_RATE), "second"), *origin
        if boss := frame.ring.boss:
            return FilePreview(f"Against {boss.name}.", about, boss=boss.look)
        return FilePreview(words, about, duel_frame.render_frame(frame, happenings))


class LoadScreen(MenuScreen):
    arrows_move_focus, arrows_scroll_list = False, True

    def __init__(self, host: ScreenHost, deleted: Callback, tab: str = REPLAYS, chosen: Path | None = None) -> None:
        """`deleted` is called whenever a file has been deleted."""
        super().__init__(host)
        self._deleted = deleted
        self.preview: FilePreview | None = None
        self._previewed: Path | None = None
        self._reading = False
        self._turn(tab)
        self.listing.choose(next((index for index, (path, _) in enumerate(self.files) if path == chosen), 0))

    def _turn(self, tab: str) -> None:
        self.tab, self.kind, self.files = tab, _KINDS[tab], user_data.list_files(_KINDS[tab])
        self.listing = ListWidget([path.name for path, _ in self.files])

    @property
    def path(self) -> Path | None:
        return self.files[self.listing.at][0] if self.files else None

    def _caption(self, path: Path) -> str:
        return save_list.summary(path).caption if self.kind == user_data.SAVES else user_data.caption(path)

    def _ask_to_delete(self, path: Path) -> None:
        delete = partial(self.host.jobs.queue, partial(files.remove, path), self._list_again)
        answers = [Button("Keep it", lambda: None, primary=True), Button("Delete it", delete)]
        self.host.ask(f"Delete “{self._caption(path)}” for good?", answers)

    def _list_again(self, _: object) -> None:
        self.files = user_data.list_files(self.kind)
        self.listing.labels = [path.name for path, _ in self.files]
        self.listing.choose(self.listing.at)
        self._deleted()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """One file is read at a time, however fast the list is run through."""

        def read(preview: FilePreview) -> None:
            self.preview, self._previewed, self._reading = preview, path, False

        def refused(error: RogueboardError) -> None:
            read(FilePreview(fault=str(error).removeprefix(f"{path}: ")))

        if (path := self.path) and path != self._previewed and not self._reading:
            self._reading = True
            self.host.jobs.start(partial(_preview, self.kind, path), read, refused)
        return False

    def key(self, name: str, command: bool) -> None:
        if name in ("LEFT", "RIGHT"):
            self._turn(cycle_item(list(_KINDS), self.tab, 1))
        self.listing.key(name)
        super().key(name, command)

    def scroll(self, point: Point, notches: Point) -> None:
        self.listing.scroll(point, notches)

    def draw(self, ui: Ui) -> None:
        room = draw_menu_frame(ui, "Replays and saves", "The newest are first.", self.host.pop_screen)
        left = draw_tabs(ui, room._replace(width=_LIST), list(_KINDS), self.tab, self._turn)
        for index, row in self.listing.rows(ui, left, 54):
            path, when = self.files[index]
            ui.text(self._caption(path), (row.x + 18, row.y + 18), 17, weight="SemiBold", room=row.width - 30)
            ui.text(save_list.format_time(when), (row.x + 18, row.y + 39), 13, palette.MUTED)
        card = ui.card(Rect(left.right + 18, room.y + 2, room.width - _LIST - 20, room.height - 4))
        if not (chosen := self.path):
            ui.text(_NONE_YET[self.kind], card.centre, 19, palette.MUTED, align=0.5)
            return
        ui.text(self._caption(chosen), (card.x, card.y + 10), 26, weight="Bold", room=card.width)
        preview = self.preview if self._previewed == chosen else None
        if preview:
            self._draw_preview(ui, Rect(card.x, card.y + 40, card.width, card.height - 104), preview)
        saved = self.kind == user_data.SAVES
        open_it = partial(self.host.open, LaunchRequest(save=chosen) if saved else LaunchRequest(replay=chosen))
        go = Button(
            "Play on" if saved else "Watch", None if preview and preview.fault else open_it, "play", primary=True
        )
        ui.button(Rect(card.right - 190, card.bottom - 50, 190, 50), go)
        delete = Button("Delete", partial(self._ask_to_delete, chosen), key="DELETE")
        ui.button(Rect(card.right - 308, card.bottom - 50, 110, 50), delete)
        name = Rect(card.x, card.bottom - 36, card.width - 320, 22)
        ui.text(chosen.name, (name.x, name.centre[1]), 13, palette.MUTED, room=name.width)
        ui.tip(name, str(chosen))

    def _draw_preview(self, ui: Ui, room: Rect, preview: FilePreview) -> None:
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
        ui.put(
            ui.sprite_batch.texture_region(
                (self._previewed, size), lambda: picture.resize(size, Image.Resampling.LANCZOS)
            ),
            place,
        )
