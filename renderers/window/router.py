"""Chooses the screen for whatever has just been loaded."""

from functools import partial
from typing import TYPE_CHECKING

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.fighter_select_screen import FighterSelectScreen
from rogueboard.renderers.window.arena.play_screen import DuelPlayScreen
from rogueboard.renderers.window.arena.replay_screen import DuelReplayScreen
from rogueboard.renderers.window.arena.training_screen import TrainingScreen
from rogueboard.renderers.window.board.draft_screen import DraftScreen
from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.board.replay_screen import BoardReplayScreen
from rogueboard.renderers.window.campaign.map_screen import CampaignMapScreen
from rogueboard.renderers.window.campaign.start_screen import CampaignStartScreen
from rogueboard.renderers.window.screen import Screen
from rogueboard.renderers.window.souls.boss.screens import BossPlayScreen, BossReplayScreen
from rogueboard.renderers.window.souls.loadout_screen import LoadoutScreen
from rogueboard.renderers.window.souls.run_screen import RunScreen
from rogueboard.scenarios.app.resume_from_replay import take_over_duel
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import BossScenario

if TYPE_CHECKING:
    from rogueboard.renderers.window.app import App

Loaded = AnySession | Replay | DuelReplay


def first_screen(client: "App", request: LaunchRequest, loaded: Loaded) -> Screen:
    if isinstance(loaded, Duel | Run) and isinstance(loaded.scenario, BossScenario):
        for warning in loaded.scenario.load_memory()[1]:
            client.toast(warning)
    if isinstance(loaded, Campaign):
        return (
            CampaignMapScreen(client, loaded, request.autosave(loaded))
            if request.save
            else CampaignStartScreen(client, loaded)
        )
    if isinstance(loaded, Replay):
        return BoardReplayScreen(client, loaded)
    if isinstance(loaded, DuelReplay):
        screen = BossReplayScreen if loaded.film.ring.boss else DuelReplayScreen
        return screen(client, loaded.film, partial(take_over_duel, loaded))
    if isinstance(loaded, Run):
        return RunScreen(client, loaded, request.autosave(loaded))
    if isinstance(loaded, Duel) and loaded.ring.boss:
        return LoadoutScreen(client, loaded, request.seed) if request.picks else BossPlayScreen(client, loaded)
    if isinstance(loaded, Duel) and request.picks:
        return FighterSelectScreen(client, loaded, request.seed)
    if isinstance(loaded, Duel):
        return (TrainingScreen if loaded.ring.training else DuelPlayScreen)(client, loaded)
    if loaded.scenario.stage.characters and not (request.drafted or request.save or request.watcher):
        return DraftScreen(client, loaded, lambda game: client.show(BoardPlayScreen(client, game)))
    return BoardPlayScreen(client, loaded, request.autosave(loaded))
