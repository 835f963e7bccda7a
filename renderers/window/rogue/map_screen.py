"""The map screen of a run, on which ways and rewards are chosen and to which each battle returns."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import help_text
from rogueboard.renderers.window.arena.controls import pad_control
from rogueboard.renderers.window.board import history
from rogueboard.renderers.window.campaign import popups
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.music import map_track
from rogueboard.renderers.window.panel.side_panel import PANEL_WIDTH
from rogueboard.renderers.window.rogue import reward_popup
from rogueboard.renderers.window.rogue.army_bar import BAR_HEIGHT, draw_army_bar, draw_pointed
from rogueboard.renderers.window.rogue.battle_screen import BattleScreen
from rogueboard.renderers.window.rogue.board_dealer import BoardDealer
from rogueboard.renderers.window.rogue.route_map import RouteMap, boss_sprite, draw_scenery, node_label, world_theme
from rogueboard.renderers.window.rogue.summary_screen import SummaryScreen
from rogueboard.renderers.window.rogue.way_panel import draw_way_panel
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.rogue import wording
from rogueboard.scenarios.app.rogue.autosave import (
    RogueAutosave,
    end_if_recorded,
    is_repeat,
    note_preview,
    run_in_progress,
    start_run,
)
from rogueboard.scenarios.app.rogue.hints import INTRODUCTION
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.view import ROUTE, Offer
from rogueboard.systems.board.wording import capitalize_first

_LONG_WAIT = 0.5  # Seconds. Only compiling makes a board take longer to deal.
_KEYS = {"Arrows": "choose a road", "Enter": "take it", "Tab": "next button", "Esc": "menu", "M": "mute"}


def prepare(run: RogueRun) -> None:
    """Do the slow part of opening a run's screen. It is safe on any thread."""
    end_if_recorded(run)
    run.scenario.cast  # noqa: B018
    run.scenario.is_built_in  # noqa: B018
    run.view()
    if run.current:
        history.prepare(run.current)


def first_screen(host: ScreenHost, request: LaunchRequest, run: RogueRun) -> Screen:
    """Return a run's map, or its summary if it is over. A new run asks first if another is in progress."""
    if not request.save:
        start_run(run)
        queue_save(host, partial(note_preview, run))
    autosave = RogueAutosave(run, request.slot)
    if run.current and run.current.outcome:
        run.finish()
    if run.outcome:
        return SummaryScreen(host, autosave)
    if not (request.save or request.afresh or request.watcher) and (other := run_in_progress(run)):
        resume = Button("Go on with it", partial(host.open, LaunchRequest(save=other)), "play", primary=True)
        question = wording.describe_unfinished(run, save_list.summary(other).progress)
        host.ask(question, [Button("Start a new run", lambda: None, "restart"), resume])
    return RogueMapScreen(host, autosave)


class RogueMapScreen(Screen):
    """Shows the present world's route and the army, beside what the selected node holds."""

    animates_when_idle = arrows_move_focus = True
    own_help = help_text.OwnHelp("How a run goes", {help_text.RUN: help_text.TOPICS[help_text.RUN]}, _KEYS)

    def __init__(self, host: ScreenHost, autosave: RogueAutosave) -> None:
        super().__init__(host)
        self.run, self.autosave, self.source = autosave.run, autosave, autosave.run.scenario.source
        self.shows_result = bool(self.run.state.offers)  # Whether the popup after a battle is open
        self._battle: BattleScreen | None = None
        self._should_resume = bool(self.run.current)
        self._is_entering = False  # Whether Begin was pressed before the board was ready
        self._clock = self._popup_seconds = self._seconds_waited = 0.0
        self._new: set[str] = set()  # The titles of the soldiers and relics that the last battle has brought
        self._flight: reward_popup.Flight | None = None
        self._ui: Ui | None = None  # That of the last draw
        self._read_run()
        self._save()
        self._is_repeat = False
        host.jobs.start(partial(is_repeat, self.run), self._note_repeat)

    def _note_repeat(self, repeats: bool) -> None:
        self._is_repeat = repeats

    def _read_run(self) -> None:
        """Show the run as it stands, select its battle or its safest way, and start dealing the ways' boards."""
        run = self.run
        view = self.view = run.view()
        self.route, self._unfocus = RouteMap(run.scenario, view), True
        self.music = view.worlds[view.world].music or map_track(world_theme(view))
        self.dealer = BoardDealer(self.host.jobs, run, lambda: self.chosen) if view.phase == ROUTE else None
        if self.dealer:
            self.chosen = min(view.ways, key=lambda key: wording.danger_of(run.scenario, view.nodes[key]))
            self.dealer.deal_next()
        else:
            self.chosen = view.path[-1]
        self._last_way = self.chosen

    def _save(self) -> None:
        """Queue an autosave of the run."""
        queue_save(self.host, self.autosave.prepare())

    @property
    def _shows_introduction(self) -> bool:
        """Whether the card that says what a run is has yet to be closed."""
        return INTRODUCTION.key not in self.host.profile.taught and not self.shows_result

    def _close_introduction(self) -> None:
        self.host.profile.taught.append(INTRODUCTION.key)
        self.host.save_profile()
        self._unfocus = True

    # Into a battle, and out of it

    def _pick(self, key: str) -> None:
        """Select a node, or begin its battle if it is already selected."""
        if key != self.chosen:
            self.chosen = key
        elif begin := self._begin_button().callback:
            begin()

    def _begin(self) -> None:
        """Enter the selected way and open its battle, or wait for its board if that is still being dealt."""
        dealer, key = self.dealer, self.chosen
        assert dealer
        self._is_entering = key not in dealer.games and key not in dealer.errors
        if key in dealer.errors:
            self.host.toast(dealer.errors[key])
        elif key in dealer.games:
            self.run.enter(key, dealer.games[key])
            self._save()
            self._new = set()
            self._read_run()
            self._open_battle()

    def _open_battle(self) -> None:
        """Push the screen of the battle in progress."""
        assert self.run.current
        self._battle = self._battle or BattleScreen(self.host, self.run.current, self.autosave, self._come_back)
        self.host.push_screen(self._battle)

    def _come_back(self) -> None:
        """Close the battle's screen, and show its result or the run's summary if it is over."""
        if self.run.outcome:
            self.host.show(SummaryScreen(self.host, self.autosave))
            return
        self.host.pop_screen()
        if not self.run.current:
            self._battle, self.shows_result, self._popup_seconds = None, True, 0.0
            self._new = {capitalize_first(soldier.label) for soldier in self.run.state.battles[-1].joined}
            self._read_run()

    def _take(self, offer: Offer, card: Rect) -> None:
        """Take a reward, save, and send its picture to the army."""
        before = {soldier.id for soldier in self.view.army}
        self.run.take(offer.key)
        self._save()
        self._read_run()
        self._new |= {offer.title, *(capitalize_first(each.label) for each in self.view.army if each.id not in before)}
        self.shows_result = bool(self.view.offers)
        self._popup_seconds = 0.0
        self.host.sound_player.play("promote")
        if not self.host.profile.reduced_motion:
            self._flight = reward_popup.Flight(self.run.scenario, offer, card)

    def _close_result(self) -> None:
        """Close the popup after a battle, asking first if that gives rewards up."""
        if self.view.offers:
            answers = Button("No", lambda: None, primary=True), Button("Take nothing", self._skip)
            self.host.ask("Go on without a reward?", answers)
        else:
            self.shows_result, self._unfocus = False, True

    def _skip(self) -> None:
        self.run.skip()
        self._save()
        self._read_run()
        self.shows_result = False

    def _ask_to_give_up(self) -> None:
        answers = Button("Play on", lambda: None, primary=True), Button("Give it up", self._give_up, "resign")
        self.host.ask(wording.GIVE_UP, answers)

    def _give_up(self) -> None:
        self.run.resign()
        self.host.show(SummaryScreen(self.host, self.autosave))

    # Input

    def leave(self) -> None:
        self._save()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Reopen a battle that is to be resumed, and advance the animations."""
        if self._should_resume:
            self._should_resume = False
            self._open_battle()
        self._seconds_waited = self._seconds_waited + seconds if self._is_entering else 0.0
        if self._is_entering:
            self._begin()
        if not self.host.profile.reduced_motion:
            self._clock += seconds
        is_moving = bool(self._flight) or (self.shows_result and self._popup_seconds < reward_popup.DEAL_SECONDS)
        self._popup_seconds += seconds
        if self._flight and not self._flight.advance(seconds):
            self._flight = None
        return is_moving

    def intercept_key(self, name: str) -> bool:
        """Have the first press of an arrow start from the selected node, and not from the Begin button."""
        is_arrow = (pad_control(name) or name).upper() in ("LEFT", "RIGHT", "UP", "DOWN")
        if is_arrow and self._ui and not (self._ui.focus or self._ui.modal):
            self._ui.focus = node_label(self.view.nodes[self.chosen])
        return False

    def _follow_focus(self, focus: str) -> None:
        """Select the node that has the focus. Once the focus leaves the map, select the last way that it was on."""
        if focus:
            nodes = self.route.nodes.items()
            self.chosen = next((key for key, node in nodes if node_label(node) == focus), self._last_way)
        if self.chosen in self.view.ways:
            self._last_way = self.chosen

    def key(self, name: str, command: bool) -> None:
        if name != "ESCAPE":
            return
        if self._shows_introduction:
            self._close_introduction()
        elif self.shows_result and not self.view.offers:
            self._close_result()
        else:
            self.host.open(LaunchRequest())

    # Drawing

    def draw(self, ui: Ui) -> None:
        run, view, self._ui = self.run, self.view, ui
        if self._unfocus:
            self._unfocus, ui.focus = False, ""
        self._follow_focus(ui.focus)
        room = ui.whole._replace(width=ui.whole.width - PANEL_WIDTH)
        bar = Rect(room.x + 12, room.y + 12, room.width - 24, BAR_HEIGHT)
        if self.shows_result:
            draw_scenery(ui, view, ui.whole)
            ui.begin_modal(0.82)
            under = ui.whole._replace(y=bar.bottom + 6, height=ui.whole.height - bar.bottom - 6)
            seconds = self._popup_seconds
            reward_popup.draw_reward_popup(ui, under, run.scenario, view, seconds, self._take, self._close_result)
            bar = bar._replace(x=ui.whole.centre[0] - bar.width / 2)
        else:
            ui.toast.place(Rect(room.centre[0] - 380, bar.bottom + 70, 760, 68), 0)
            self.route.draw(ui, room, self.chosen, self._pick, self._clock)
            self._draw_world(ui, Rect(bar.x, bar.bottom + 8, bar.width, 44))
            self._draw_panel(ui, Rect(room.right, 0, PANEL_WIDTH, room.height).inset(22))
        draw_pointed(ui, draw_army_bar(ui, bar, run.scenario, view, self._new))
        if self._flight:
            self._flight.draw(ui, bar)
        if self._is_entering and self.dealer and self._seconds_waited > _LONG_WAIT:
            popups.draw_compile_progress(ui, *self.dealer.compiling or (0, 1))
        elif self._is_entering:
            ui.begin_modal(0)
        elif self._shows_introduction and not self.host.dialog_is_open:
            self._draw_introduction(ui)

    def _draw_world(self, ui: Ui, row: Rect) -> None:
        """Draw the world's title, and the bosses of the whole run with those that have been passed."""
        view = self.view
        bosses = [node for node in view.nodes.values() if node.is_boss]
        title = f"World {view.world + 1} of {len(view.worlds)}: {view.worlds[view.world].title}"
        width = ui.measure(title, 19, "Bold")
        ui.box(row._replace(width=width + 40 + 38 * len(bosses)), palette.PANEL, radius=12)
        ui.text(title, (row.x + 14, row.centre[1]), 19, palette.GOLD, "Bold")
        won = {battle.node for battle in view.battles if battle.result == "won"}
        for place, boss in enumerate(bosses):
            face = Rect(row.x + width + 30 + 38 * place, row.y + 5, 34, 34)
            is_next = boss.world == view.worlds[view.world].key
            ui.picture(boss_sprite(boss, "beaten" if boss.key in won else ""), face, alpha=1 if is_next else 0.45)
            ui.tip(face, f"Battle {boss.step + 1} of {view.steps}.", boss.title)
            if boss.key in won:
                ui.picture("icon-check", Rect(face.right - 14, face.bottom - 14, 16, 16), palette.GREEN)

    def _draw_panel(self, ui: Ui, room: Rect) -> None:
        """Draw what the selected node holds, and the buttons."""
        run, dealer, host = self.run, self.dealer, self.host
        game = run.current if self.chosen == run.state.node else dealer.games.get(self.chosen) if dealer else None
        top, node = room._replace(height=room.height - 134), self.view.nodes[self.chosen]
        draw_way_panel(ui, top, run.scenario, node, self.view.steps, game, dealer.boss if dealer else None)
        ui.button(Rect(room.x, room.bottom - 124, room.width, 56), self._begin_button())
        tools = [
            Button("Give the run up", self._ask_to_give_up if self.view.path else None, "resign"),
            host.help_button(),
            host.rules_button(),
            host.settings_button(),
            Button("Menu", partial(host.open, LaunchRequest()), "menu", "Esc", tip="The run is kept."),
        ]
        ui.row(Rect(room.x, room.bottom - 58, room.width, 44), tools, icon_only=True)
        name = wording.run_name(run) + ("  ·  a repeat, which sets no record" if self._is_repeat else "")
        ink = palette.AMBER if self._is_repeat else palette.MUTED
        ui.text(name, (room.centre[0], room.bottom + 4), 13, ink, align=0.5, room=room.width + 30)

    def _begin_button(self) -> Button:
        """Return the button that begins or resumes the selected node's battle, or that says why it cannot."""
        if self.chosen == self.run.state.node:
            return Button("Back to the battle", self._open_battle, "play", primary=True)
        if self.chosen in self.view.ways:
            return Button("Begin the battle", self._begin, "play", primary=True)
        if self.route.is_ahead(self.chosen):
            return Button("This lies further on", None)
        return Button("You have been here" if self.chosen in self.view.path else "No road leads here any more", None)

    def _draw_introduction(self, ui: Ui) -> None:
        """Draw the card that says what a run is."""
        ui.begin_modal(0.55)
        room = ui.card(Rect.around(ui.whole.centre, 560, 380), palette.GOLD)
        ui.picture(INTRODUCTION.picture, Rect.around((room.centre[0], room.y + 40), 92))
        ui.text(INTRODUCTION.title, (room.centre[0], room.y + 114), 34, palette.GOLD, "Black", 0.5)
        ui.paragraph(INTRODUCTION.text, Rect(room.x, room.y + 146, room.width, 126), 18, align=0.5)
        ui.button(
            Rect(room.x, room.bottom - 50, room.width, 50), Button("Set out", self._close_introduction, primary=True)
        )
