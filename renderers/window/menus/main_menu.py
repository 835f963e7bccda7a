"""The main menu, and the screen that is shown while a game loads."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.menus import catalogue
from rogueboard.renderers.window.menus.base_screen import MENU_SIZE, draw_backdrop
from rogueboard.renderers.window.menus.custom_game_screen import CustomGameScreen
from rogueboard.renderers.window.menus.load_screen import LoadScreen
from rogueboard.renderers.window.menus.scenario_select_screen import ScenarioSelectScreen, offer_unfinished
from rogueboard.renderers.window.rogue.menu_card import draw_run_card
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.app.rogue.autosave import latest_run

_EVERYTHING = "Everything"
_GAMES = {  # A picture, and what a newcomer needs to know
    catalogue.LEVELS: ("ogre", "Your pieces against monsters that show their next blow."),
    catalogue.BOSSES: ("boss-jester", "Four rivals who cheat, or one who does not."),
    catalogue.VARIANTS: ("archbishop", "Chess960, Atomic, Crazyhouse and more."),
    catalogue.GENSOU: ("face-reimu", "Chess in which some pieces cast spells."),
    catalogue.BLOODY: ("black-queen", "Captures are duels, fought in real time."),
    catalogue.SOULS: ("", "One life, against bosses that learn your habits."),
    _EVERYTHING: ("emblem", "Monsters, cheats, spells and duels on one board."),
    catalogue.MORE: ("crystal", "Packs from friends, mods, and your own games."),
}
_RIVALS = "kings-son", "queen", "jester", "king"
_GAP = 10
_REFRESH_SECONDS = 0.5  # Another window or a terminal may be saving too.


def _draw_progress(ui: Ui, centre: Point, done: int, total: int) -> None:
    """Draw the progress bar of compiling the rules."""
    ui.bar(Rect.around(centre, 360, 8), done / total)
    words = "Getting this game ready. This happens only once."
    ui.text(words, (centre[0], centre[1] + 20), 14, palette.MUTED, align=0.5)


class LoadingScreen(Screen):
    """Shows the emblem, and the compiler's progress if it is working. Esc goes to the menu."""

    def draw(self, ui: Ui) -> None:
        x, y = ui.whole.centre
        ui.picture("emblem", Rect.around((x, y - 70), 190))
        if self.host.compiling:
            _draw_progress(ui, (x, y + 70), *self.host.compiling)

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE":
            self.host.open(LaunchRequest())


class MainMenuScreen(Screen):
    """Offers the campaign, the run, the newest save, each family of scenarios and the other menus."""

    arrows_move_focus = True
    music = "menu"

    def __init__(self, host: ScreenHost, seed: int | None) -> None:
        super().__init__(host)
        self.seed = seed
        self.refresh()

    def refresh(self) -> None:
        """Read the list of saves again."""
        self._saves, self._age = user_data.list_files(user_data.SAVES), 0.0
        self._saved_run = latest_run()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Refresh the list of saves at intervals. Return whether it changed."""
        shown = self._saves
        self._age += seconds
        if self._age > _REFRESH_SECONDS:
            self.refresh()
        return self._saves != shown

    def open_game(self, game: str) -> None:
        """Open the list of a family's scenarios, or start the scenario if it has only one."""
        if game != _EVERYTHING:
            self.host.push_screen(ScenarioSelectScreen(self.host, game, _GAMES[game][1], self.seed))
            return
        title = catalogue.ScenarioCard.of(catalogue.EVERYTHING).title
        play: Callback = partial(self.host.open, LaunchRequest(catalogue.EVERYTHING, seed=self.seed))
        offer_unfinished(self.host, save_list.unfinished(catalogue.EVERYTHING, title), play, self.refresh)()

    def draw(self, ui: Ui) -> None:
        draw_backdrop(ui)
        page = Rect.around(ui.whole.centre, *MENU_SIZE)
        left = page.centre[0] - (ui.measure("ROGUEBOARD", 68, "Black") + 130) / 2
        ui.picture("emblem", Rect(left, page.y - 4, 120, 120))
        ui.text("ROGUEBOARD", (left + 130, page.y + 46), 68, weight="Black")
        ui.text("Chess that breaks the rules", (left + 133, page.y + 94), 20, palette.GOLD, "SemiBold")

        places = Rect(page.x, page.y + 370, page.width, 232).columns(len(_GAMES), _GAP)
        top = Rect(page.x, page.y + 134, places[2].right - page.x, 188)
        self._draw_campaign(ui, top)
        draw_run_card(ui, top._replace(x=places[3].x), self.host, self._saved_run, self.seed)
        self._draw_continue(ui, Rect(places[6].x, top.y, page.right - places[6].x, top.height))
        ui.text("OR PLAY ONE GAME BY ITSELF", (page.x + 2, page.y + 350), 13, palette.MUTED, "Bold")
        for place, game in zip(places, _GAMES, strict=True):
            self._draw_game(ui, place, game)

        host = self.host
        buttons = [
            Button(
                "Level editor",
                partial(host.open, LaunchRequest(edit="")),
                "pencil",
                tip="Paint a level, and see how hard it is.",
            ),
            Button(
                "Custom game",
                lambda: host.push_screen(CustomGameScreen(host, self.seed)),
                "switches",
                tip="Mix the rules as you like.",
            ),
            Button(
                "Replays and saves",
                lambda: host.push_screen(LoadScreen(host, self.refresh)),
                "film",
                tip="Watch a past game, or open a saved one.",
            ),
            host.rules_button(),
            host.settings_button(),
            Button("Quit", host.quit),
        ]
        ui.row(Rect(page.x, page.y + 624, page.width, 52), buttons)
        if not ui.toast.place(Rect(page.x, page.y + 682, page.width, 56), 0) and host.compiling:
            _draw_progress(ui, (page.centre[0], page.y + 696), *host.compiling)

    def _draw_campaign(self, ui: Ui, rect: Rect) -> None:
        """Draw the card that opens the campaign."""
        begin = partial(self.host.open, LaunchRequest(catalogue.CAMPAIGN, seed=self.seed))
        ui.button_background(rect, Button("Campaign", begin, primary=not self._saves), palette.RAISED)
        inner = rect.inset(24)
        ui.text("START HERE", (inner.x, inner.y + 4), 13, palette.GOLD, "Bold")
        ui.text("Campaign", (inner.x - 2, inner.y + 40), 40, weight="Black")
        words = "Learn each rule as you meet it, on the way to the King's court and what lies under it."
        ui.paragraph(words, Rect(inner.x, inner.y + 71, 236, 76), 17)
        for index, rival in enumerate(_RIVALS):
            row, column = divmod(index, 2)
            ui.picture(f"boss-{rival}", Rect(inner.right - 130 + 72 * column, rect.y + 16 + 80 * row, 74, 74))

    def _draw_continue(self, ui: Ui, rect: Rect) -> None:
        """Draw the card that resumes the newest save. It is disabled if there is none."""
        resume = partial(self.host.open, LaunchRequest(save=self._saves[0][0])) if self._saves else None
        ui.button_background(
            rect, Button("Continue", resume, primary=bool(resume)), palette.RAISED if resume else palette.PANEL
        )
        inner, ink = rect.inset(24), palette.PAPER if resume else palette.MUTED
        ui.picture("icon-play", Rect(inner.right - 34, inner.y + 24, 34, 34), palette.GOLD if resume else palette.LIT)
        ui.text("Continue", (inner.x, inner.y + 40), 34, ink, "Black")
        words = "A game that you leave is saved, and you can resume it here."
        if self._saves:
            path, when = self._saves[0]
            ui.text(save_list.format_time(when).upper(), (inner.x, inner.y + 4), 13, palette.GOLD, "Bold")
            words = save_list.summary(path).caption
        ui.paragraph(words, Rect(inner.x, inner.y + 71, inner.width, 76), 17, ink)

    def _draw_game(self, ui: Ui, rect: Rect, game: str) -> None:
        """Draw the card that opens one family of scenarios."""
        ui.button_background(rect, Button(game, partial(self.open_game, game)), palette.PANEL)
        (picture, words), middle = _GAMES[game], rect.centre[0]
        if picture:
            ui.picture(picture, Rect.around((middle, rect.y + 64), 88 if picture in ("crystal", "face-reimu") else 100))
        else:
            draw_boss(ui, "ash-knight", (middle, rect.y + 112), 86)
        ui.text(
            game, (middle, rect.y + 136), 21 if len(game) < 12 else 16, weight="Bold", align=0.5, room=rect.width - 4
        )
        ui.paragraph(words, Rect(rect.x + 6, rect.y + 152, rect.width - 12, 76), 14, palette.MUTED, align=0.5)
