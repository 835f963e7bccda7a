"""The window's table from each kind of game to its screens. Nothing else in the window tells the kinds apart."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.fighter_select_screen import FighterSelectScreen
from rogueboard.renderers.window.arena.play_screen import DuelPlayScreen
from rogueboard.renderers.window.arena.replay_screen import DuelReplayScreen
from rogueboard.renderers.window.arena.training_screen import TrainingScreen
from rogueboard.renderers.window.board import history
from rogueboard.renderers.window.board.draft_screen import DraftScreen
from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.board.replay_screen import BoardReplayScreen
from rogueboard.renderers.window.campaign import map_art
from rogueboard.renderers.window.campaign.briefing import BoardBriefing, RunBriefing
from rogueboard.renderers.window.campaign.map_screen import CampaignMapScreen, StageUi
from rogueboard.renderers.window.campaign.stage_screens import BoardStageScreen, RunStageScreen
from rogueboard.renderers.window.campaign.start_screen import CampaignStartScreen
from rogueboard.renderers.window.menus import file_preview, rules_reference
from rogueboard.renderers.window.menus.file_preview import FilePreview
from rogueboard.renderers.window.rogue import map_screen as rogue_map
from rogueboard.renderers.window.rogue import reference as rogue_reference
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.renderers.window.souls.boss.screens import BossPlayScreen, BossReplayScreen
from rogueboard.renderers.window.souls.loadout_screen import LoadoutScreen
from rogueboard.renderers.window.souls.run_screen import RunScreen
from rogueboard.scenarios import modes
from rogueboard.scenarios.app.campaign_progress import lacks_new_stages
from rogueboard.scenarios.app.resume_from_replay import take_over_duel
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.souls.run import Run


@dataclass(frozen=True)
class ReplayUi:
    """How the window shows one kind of replay."""

    screen: Callable[[ScreenHost, Any], Screen]
    preview: Callable[[Any], FilePreview]


@dataclass(frozen=True)
class ModeUi:
    """How the window shows one kind of game. Each function takes that kind's own session, save data or scenario."""

    screen: Callable[[ScreenHost, LaunchRequest, Any], Screen]
    preview_save: Callable[[dict[str, Any]], FilePreview]
    rules: rules_reference.ChapterMaker
    replay: ReplayUi | None = None  # None if it has no replay of its own
    stage: StageUi | None = None  # None if it cannot be a stage of a campaign
    is_customisable: bool = False  # Whether the Custom game screen offers it
    prepare: Callable[[Any], None] = lambda session: None  # Does the slow part of `screen` ahead, on any thread


def _board_screen(host: ScreenHost, request: LaunchRequest, game: Game) -> Screen:
    """Return a board game's first screen: the draft if one is needed, or else the play screen."""
    if request.taken_over:
        host.toast("You have taken over. This game sets no best result.")
    elif game.scenario.stage.characters and not (request.drafted or request.save or request.watcher):
        return DraftScreen(host, game, lambda drafted: host.show(BoardPlayScreen(host, drafted)))
    return BoardPlayScreen(host, game, request.autosave(game))


def _duel_screen(host: ScreenHost, request: LaunchRequest, duel: Duel) -> Screen:
    """Return a duel's first screen: a selection screen if the request asks for one, or else the fight."""
    if duel.ring.boss:
        return LoadoutScreen(host, duel, request.seed) if request.picks else BossPlayScreen(host, duel)
    if request.picks:
        return FighterSelectScreen(host, duel, request.seed)
    return TrainingScreen(host, duel) if duel.ring.training else DuelPlayScreen(host, duel)


def _duel_replay_screen(host: ScreenHost, replay: DuelReplay) -> Screen:
    """Return the screen that plays back a duel or a boss fight."""
    screen = BossReplayScreen if replay.film.ring.boss else DuelReplayScreen
    return screen(host, replay.film, partial(take_over_duel, replay))


def _run_screen(host: ScreenHost, request: LaunchRequest, run: Run) -> Screen:
    """Return the screen of a Souls run, with its autosave."""
    return RunScreen(host, run, request.autosave(run))


def _campaign_screen(host: ScreenHost, request: LaunchRequest, campaign: Campaign) -> Screen:
    """Return the map for a saved campaign, or else the start screen."""
    if request.save:
        if lacks_new_stages(campaign.scenario):
            host.toast("There are new stages. Choose Campaign in the menu to take your progress to them.")
        return CampaignMapScreen(host, campaign, request.autosave(campaign))
    return CampaignStartScreen(host, campaign)


def _prepare_campaign(campaign: Campaign) -> None:
    """Prepare the screen of the stage that a saved campaign goes on with."""
    if campaign.current:
        prepare(campaign.current)


MODE_UIS = {
    Game.mode: ModeUi(
        screen=_board_screen,
        preview_save=file_preview.of_board_save,
        rules=rules_reference.board_chapters,
        replay=ReplayUi(BoardReplayScreen, file_preview.of_board_replay),
        stage=StageUi(BoardStageScreen, BoardBriefing, map_art.draw_board_opponent),
        is_customisable=True,
        prepare=history.prepare,
    ),
    Duel.mode: ModeUi(
        screen=_duel_screen,
        preview_save=file_preview.of_duel_save,
        rules=rules_reference.duel_chapters,
        replay=ReplayUi(_duel_replay_screen, file_preview.of_duel_replay),
    ),
    Run.mode: ModeUi(
        screen=_run_screen,
        preview_save=file_preview.of_run_save,
        rules=rules_reference.duel_chapters,
        stage=StageUi(RunStageScreen, RunBriefing, map_art.draw_run_opponent),
    ),
    RogueRun.mode: ModeUi(
        screen=rogue_map.first_screen,
        preview_save=rogue_reference.preview_save,
        rules=rogue_reference.rogue_chapters,
        prepare=rogue_map.prepare,
    ),
    Campaign.mode: ModeUi(
        screen=_campaign_screen,
        preview_save=lambda data: file_preview.of_campaign_save(data, _preview_save),
        rules=lambda scenario, alone: {},  # It has no rules but those of its stages.
        prepare=_prepare_campaign,
    ),
}


def _preview_save(data: dict[str, Any]) -> FilePreview:
    """Return the preview of a save, as its mode makes it."""
    return MODE_UIS[modes.mode_of_data(data).name].preview_save(data)


def rules_chapters(scenario: modes.AnyScenario, alone: bool) -> rules_reference.Chapters:
    """Return the chapters that a scenario adds to the rules reference."""
    return MODE_UIS[scenario.mode].rules(scenario, alone)


def prepare(session: modes.AnySession) -> modes.AnySession:
    """Do the slow part of `play_screen`, and return the session. It is safe on any thread."""
    MODE_UIS[session.mode].prepare(session)
    return session


def play_screen(host: ScreenHost, request: LaunchRequest, session: modes.AnySession) -> Screen:
    """Return the first screen of a session that the request has started."""
    for warning in session.scenario.memory_warnings():
        host.toast(warning)
    return MODE_UIS[session.mode].screen(host, request, session)


def replay_screen(host: ScreenHost, replay: modes.AnyReplay) -> Screen:
    """Return the screen that plays a replay."""
    replay_ui = MODE_UIS[replay.mode].replay
    assert replay_ui
    return replay_ui.screen(host, replay)
