"""Chooses the screen for whatever has just been loaded."""

from functools import partial
from typing import TYPE_CHECKING

from rogueboard.renderers.request import Request
from rogueboard.renderers.window.arena.fighting import Fighting
from rogueboard.renderers.window.arena.picking import Picking
from rogueboard.renderers.window.arena.rerun import Rerun
from rogueboard.renderers.window.arena.training import Training
from rogueboard.renderers.window.board.drafting import Drafting
from rogueboard.renderers.window.board.playing import Playing
from rogueboard.renderers.window.board.watching import Watching
from rogueboard.renderers.window.campaign.setting_out import SettingOut
from rogueboard.renderers.window.campaign.touring import Touring
from rogueboard.renderers.window.screen import Screen
from rogueboard.renderers.window.souls.descending import Descending
from rogueboard.renderers.window.souls.fighting import BossFight, BossRerun
from rogueboard.renderers.window.souls.practising import Practising
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.loading import Played
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Practice
from rogueboard.scenarios.takeover import take_over_fight

if TYPE_CHECKING:
    from rogueboard.renderers.window.client import Client

Loaded = Played | Replay | DuelReplay


def first_screen(client: "Client", request: Request, loaded: Loaded) -> Screen:
    if isinstance(loaded, Duel | Run) and isinstance(loaded.scenario, Practice):
        for warning in loaded.scenario.recall()[1]:
            client.toast(warning)
    if isinstance(loaded, Campaign):
        return Touring(client, loaded, request.autosave(loaded)) if request.save else SettingOut(client, loaded)
    if isinstance(loaded, Replay):
        return Watching(client, loaded)
    if isinstance(loaded, DuelReplay):
        screen = BossRerun if loaded.film.ring.boss else Rerun
        return screen(client, loaded.film, partial(take_over_fight, loaded))
    if isinstance(loaded, Run):
        return Descending(client, loaded, request.autosave(loaded))
    if isinstance(loaded, Duel) and loaded.ring.boss:
        return Practising(client, loaded, request.seed) if request.picks else BossFight(client, loaded)
    if isinstance(loaded, Duel) and request.picks:
        return Picking(client, loaded, request.seed)
    if isinstance(loaded, Duel):
        return (Training if loaded.ring.training else Fighting)(client, loaded)
    if loaded.scenario.stage.characters and not (request.drafted or request.save or request.watcher):
        return Drafting(client, loaded, lambda game: client.show(Playing(client, game)))
    return Playing(client, loaded, request.autosave(loaded))
