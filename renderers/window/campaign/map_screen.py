"""The campaign's map screen, on which stages are chosen and to which each of them returns."""

import math
from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import partial
from typing import Any

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.campaign import map_art, popups
from rogueboard.renderers.window.campaign.briefing import BriefingPanel
from rogueboard.renderers.window.campaign.stage_screens import ReturnCallback
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.music import map_track
from rogueboard.renderers.window.panel.side_panel import PANEL_WIDTH
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.souls.run import Run

_WALK_SECONDS = 1.1  # For the king to walk from one stage to the next
_DEFEATS_BEFORE_ADVICE = 2


@dataclass(frozen=True)
class StageUi:
    """How the map shows one kind of game as a stage."""

    screen: Callable[[ScreenHost, Any, Campaign, Autosave, ReturnCallback], Screen]
    briefing: Callable[[Campaign, str, Callable[[str], object]], BriefingPanel[Any]]
    draw_opponent: map_art.OpponentDrawer


class CampaignMapScreen(Screen):
    """Shows one world's stages, beside the briefing of the selected one."""

    animates_when_idle = arrows_move_focus = True

    def __init__(self, host: ScreenHost, campaign: Campaign, autosave: Autosave) -> None:
        super().__init__(host)
        self.campaign, self.autosave, self.source = campaign, autosave, campaign.scenario.source
        self.joined: list[str] = []  # The recruits whose popups have yet to be shown
        self.won: list[str] = []  # And the relics
        self.finale = self._loading = self._closed = self._unfocus = False
        self._should_resume = bool(campaign.current)
        self._compiling: tuple[int, int] | None = None
        self._clock, self._walked = 0.0, 1.0
        self._built: set[tuple[str, str]] = set()  # The stages whose scenarios have been made, with the difficulty
        self.choose(campaign.stage or campaign.scenario.route[-1])
        if campaign.scenario.lacks_shipped_stages:
            host.toast("There are new stages. To take your progress to them, choose Campaign in the menu.")

    @property
    def _has_rewards(self) -> bool:
        """Whether the popup of a recruit or a relic is still to be closed."""
        return bool(self.joined or self.won)

    def _stage_ui(self, key: str) -> StageUi:
        """Return the `StageUi` for the kind of game that stage `key` is."""
        scenario = self.campaign.scenario.scenario(key, self.campaign.difficulty)
        stage_ui = self.host.ui_for(scenario.mode).stage
        assert stage_ui
        return stage_ui

    def choose(self, key: str) -> None:
        """Select a stage, and show its world and its briefing."""
        self.briefing = self._stage_ui(key).briefing(self.campaign, key, self._refuse)
        scenario = self.campaign.scenario
        self.world = scenario.world_of[key]
        self.music = scenario.settings.world[self.world].music or map_track(map_art.map_theme(scenario, self.world))

    def _refuse(self, reason: str) -> None:
        """Play the refusal sound, and show the reason as a toast."""
        self.host.sound_player.play("refuse")
        self.host.toast(reason)

    def _save(self) -> None:
        """Queue an autosave of the campaign."""
        queue_save(self.host, self.autosave.prepare())

    # Into a stage, and out of it

    def _begin(self) -> None:
        """Compile and make the selected stage in the background, and then open it."""
        key, options = self.briefing.key, self.briefing.stage_options

        def make_stage() -> Game | Run:
            self.campaign.due(key, options)[0].compile(self._report)
            return self.campaign.make_stage(key, options)

        def refused(error: RogueboardError) -> None:
            self._loading, self._compiling = False, None
            self._refuse(str(error))

        self._loading = True
        # It waits for the queued saves, as a Souls run must know of the duel that has just ended.
        self.host.jobs.start(make_stage, partial(self._on_stage_ready, key, options), refused, waits=True)

    def _report(self, done: int, total: int) -> None:
        """Record how much of the stage's rules has been compiled."""
        self._compiling = done, total

    def _on_stage_ready(self, key: str, options: StageOptions, session: Game | Run) -> None:
        """Enter the stage that has finished loading, save and open it, unless the map has been closed meanwhile."""
        self._loading, self._compiling = False, None
        if not self._closed:
            self.campaign.enter(key, options, session)
            self._save()
            self._open_stage()

    def _open_stage(self) -> None:
        """Push the screen of the campaign's current stage."""
        campaign = self.campaign
        if campaign.current and campaign.ledger.stage:
            screen = self._stage_ui(campaign.ledger.stage).screen
            self.host.push_screen(screen(self.host, campaign.current, campaign, self.autosave, self._return_from_stage))

    def _return_from_stage(self, again: bool) -> None:
        """Close the stage's screen, and record its result if it has ended. With `again`, restart it at once."""
        campaign, key, frontier = self.campaign, self.briefing.key, self.campaign.frontier
        self.host.pop_screen()
        if campaign.current and campaign.current.outcome:
            won, was_over = campaign.current.outcome.winner == "white", bool(campaign.outcome)
            carried = campaign.relics
            self.joined += campaign.finish()  # Those of a win that was played again at once are still waiting.
            self.won += [name for name in campaign.relics if name not in carried]
            self.finale |= won and not (was_over or campaign.frontier)
            self._save()
            if campaign.frontier != frontier and not again:
                self._walked = float(self.host.profile.reduced_motion)
                self.choose(campaign.frontier or key)
            elif not (won or campaign.current):  # A run that goes on from a checkpoint keeps its difficulty.
                self._suggest_easier(key)
            if (self._has_rewards or self.finale) and not again:
                self.host.sound_player.play("promote")
            if again and campaign.current:  # It has gone back to a checkpoint.
                self._open_stage()
                return
        if again:
            self._begin()

    def _suggest_easier(self, key: str) -> None:
        """Mention the lower difficulties, once, after a few defeats at a stage."""
        campaign = self.campaign
        easiest = campaign.difficulty == next(iter(campaign.scenario.settings.difficulty))
        if campaign.ledger.attempts[key] == _DEFEATS_BEFORE_ADVICE and not easiest:
            self.host.toast("On the map you can lower the difficulty, and keep all your progress.")

    def _set_difficulty(self, key: str) -> None:
        """Change the difficulty and save. If its stages are invalid, keep the old one and show the error."""
        campaign, before = self.campaign, self.campaign.difficulty
        campaign.difficulty = key
        try:
            if not campaign.scenario.is_as_shipped:
                campaign.scenario.default_stages(key)
        except RogueboardError as error:
            campaign.difficulty = before
            self._refuse(str(error))
        self.choose(self.briefing.key)
        self._save()

    def _ask_difficulty(self) -> None:
        """Open a dialog in which the player chooses the next stage's difficulty."""
        choices = [
            Button(table.title or key, partial(self._set_difficulty, key), primary=key == self.campaign.difficulty)
            for key, table in self.campaign.scenario.settings.difficulty.items()
        ]
        self.host.ask("Choose the difficulty of the next stage.", choices)

    def _close_card(self) -> None:
        """Close the popup of a recruit, a relic or the ending."""
        if self._has_rewards:
            del (self.joined or self.won)[0]
        else:
            self.finale = False
        self._unfocus = True

    # Input

    def leave(self) -> None:
        self._closed = True
        self._save()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Reopen a stage that is to be resumed, and advance the map's animations."""
        if self._should_resume:
            self._should_resume = False
            self._open_stage()
        if not self.host.profile.reduced_motion:
            self._clock += seconds
        if not self._has_rewards:
            self._walked = min(1, self._walked + seconds / _WALK_SECONDS)
        return self._walked < 1 and not self._has_rewards

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE" and (self._has_rewards or self.finale):
            self._close_card()
        elif name == "ESCAPE":
            self.host.open(LaunchRequest())

    # Drawing

    def draw(self, ui: Ui) -> None:
        if self._unfocus:
            self._unfocus, ui.focus = False, ""
        room = ui.whole._replace(width=ui.whole.width - PANEL_WIDTH)
        ui.toast.place(Rect(room.centre[0] - 380, room.bottom - 80, 760, 68))
        map_art.draw_map(ui, self.campaign.scenario, self.world, room)
        self._draw_nodes(ui, room)
        self._draw_worlds(ui, Rect(room.x + 12, room.y + 12, room.width - 24, 54))
        inner = Rect(room.right, 0, PANEL_WIDTH, room.height).inset(22)
        self.briefing.draw(ui, inner._replace(height=inner.height - 126))
        ui.row(Rect(inner.x, inner.bottom - 114, inner.width, 56), self._start_buttons())
        self._draw_tools(ui, Rect(inner.x, inner.bottom - 44, inner.width, 44))
        if self._compiling:
            popups.draw_compile_progress(ui, *self._compiling)
        elif self._loading:
            ui.begin_modal(0)
        elif self.joined:
            popups.draw_recruit(ui, self.campaign.scenario.cast, self.joined[0], self._close_card)
        elif self.won:
            popups.draw_relic(ui, self.campaign.scenario.relic(self.won[0]), self._close_card)
        elif self.finale:
            popups.draw_finale(ui, self.campaign, self._close_card)

    def _start_buttons(self) -> list[Button]:
        """Return the buttons that begin, resume or give up the selected stage."""
        campaign, key = self.campaign, self.briefing.key
        if not campaign.is_open(key):
            return [Button("Clear the stages before it", None)]
        if key == campaign.ledger.stage:
            return [
                Button("Give up", partial(self._confirm, self._give_up), "resign"),
                Button("Go on", self._open_stage, "play", primary=True),
            ]
        begin = partial(self._confirm, self._begin) if campaign.current else self._begin
        return [Button("Play it again" if key in campaign.ledger.cleared else "Begin", begin, "play", primary=True)]

    def _confirm(self, give_up: Callback) -> None:
        """Ask before giving up the unfinished attempt."""
        title = self.campaign.scenario.settings.stage[self.campaign.ledger.stage or ""].title
        answers = [Button("No", lambda: None, primary=True), Button("Give it up", give_up, "resign")]
        self.host.ask(f"Give up your unfinished attempt at {title}?", answers)

    def _give_up(self) -> None:
        """Abandon the stage in progress, and save the campaign."""
        self.campaign.finish()
        self._unfocus = True
        self._save()

    def _draw_tools(self, ui: Ui, row: Rect) -> None:
        """Draw the toolbar: the difficulty, Rules, Settings and Menu buttons."""
        table = self.campaign.scenario.settings.difficulty[self.campaign.difficulty]
        difficulty = Button(
            table.title or "", self._ask_difficulty, "skull", tip=f"Change the difficulty. {table.description}"
        )
        ui.button(row._replace(width=row.width - 168), difficulty)
        tools = [
            self.host.rules_button(),
            self.host.settings_button(),
            Button("Menu", partial(self.host.open, LaunchRequest()), "menu", "Esc"),
        ]
        ui.row(Rect(row.right - 160, row.y, 160, row.height), tools, icon_only=True)

    def _draw_worlds(self, ui: Ui, row: Rect) -> None:
        """Draw a tab for each world, with a dot for each of its stages."""
        campaign, settings = self.campaign, self.campaign.scenario.settings
        for place, key in zip(row.columns(len(settings.campaign.worlds), 6), settings.campaign.worlds, strict=True):
            world, shown = settings.world[key], key == self.world
            ahead = campaign.stage if campaign.stage in world.stages else world.stages[0]
            title, is_open = world.title or key, campaign.is_open(world.stages[0])
            ui.button_background(
                place, Button(title, partial(self.choose, ahead)), palette.LIT if shown else palette.PANEL
            )
            ink = palette.GOLD if shown else palette.PAPER if is_open else palette.MUTED
            words = title if ui.measure(title, 16, "Bold") < place.width - 12 else title.removeprefix("The ")
            ui.text(words, (place.centre[0], place.y + 20), 16, ink, "Bold", 0.5, room=place.width - 8)
            pitch = min(14, (place.width - 12) / len(world.stages))
            for number, stage in enumerate(world.stages):
                spot = place.centre[0] + pitch * (number - (len(world.stages) - 1) / 2), place.y + 41
                done = stage in campaign.ledger.cleared
                ui.disc(
                    spot, 8, palette.GREEN if done else palette.GOLD if stage == campaign.frontier else palette.MUTED
                )

    def _draw_nodes(self, ui: Ui, room: Rect) -> None:
        """Draw the current world's stages as nodes along a trail."""
        campaign, scenario = self.campaign, self.campaign.scenario
        keys = scenario.settings.world[self.world].stages
        points, size = map_art.node_positions(room, len(keys)), 96 if len(keys) <= 7 else 88 if len(keys) == 8 else 68
        trail = [(room.x - 30, points[0][1] + 30), *points]
        reached = max((number for number, key in enumerate(keys, 1) if campaign.is_open(key)), default=0)
        map_art.draw_trail(ui, trail, reached)
        self._build_stages(ui, scenario.route[: scenario.route.index(keys[-1]) + 1])
        for key, foot in zip(keys, points, strict=True):
            button = Button(
                f"{scenario.route.index(key) + 1}. {scenario.settings.stage[key].title}", partial(self._pick, key)
            )
            node = map_art.StageNode(campaign, key, foot, size, chosen=key == self.briefing.key, clock=self._clock)
            is_built = (key, campaign.difficulty) in self._built
            map_art.draw_stage_node(ui, node, button, self._stage_ui(key).draw_opponent if is_built else None)
        if (frontier := campaign.frontier) in keys:
            self._draw_king(ui, trail[keys.index(frontier)], trail[keys.index(frontier) + 1], size)

    def _build_stages(self, ui: Ui, keys: list[str]) -> None:
        """Make as many of the stages' scenarios as the frame has time for. A node's picture needs the earlier ones."""
        scenario, difficulty = self.campaign.scenario, self.campaign.difficulty
        for key in keys:
            if (key, difficulty) not in self._built:
                if not ui.sprite_batch.painter.small(partial(scenario.scenario, key, difficulty)):
                    return
                self._built.add((key, difficulty))

    def _pick(self, key: str) -> None:
        """Select a stage, or begin it if it is already selected."""
        buttons = self._start_buttons()
        if key != self.briefing.key:
            self.choose(key)
        elif buttons[-1].callback:
            buttons[-1].callback()

    def _draw_king(self, ui: Ui, start: Point, end: Point, size: float) -> None:
        """Draw the player's king on its way between two nodes."""
        x, y = map_art.point_on_trail(start, end, self._walked)
        hop, side = 12 * abs(math.sin(5 * math.pi * self._walked)), 0.66 * size
        ui.put(ui.art("king", side, side), Rect(x - 0.9 * size, y - 0.8 * side - hop, side, side))
