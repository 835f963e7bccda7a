"""Chooses how the terminal plays whatever has just been loaded."""

from rogueboard.renderers.console import camp, fights, march, prompt, saves
from rogueboard.renderers.request import Request
from rogueboard.renderers.terminal import TerminalRenderer
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.loading import Played
from rogueboard.scenarios.souls.run import Run


def play(game: Played, request: Request, screen: TerminalRenderer) -> None:
    """Play the game that the request started, until the player quits."""
    if isinstance(game, Duel):
        fights.play_duel(game, screen)
        return
    if isinstance(game, Campaign):
        march.play_campaign(game, screen, request)
        return
    if game.scenario.has_human and not (request.save or request.watcher):
        saves.mention_unfinished(game.scenario, screen)
    autosave = request.autosave(game)
    if isinstance(game, Run):
        camp.play_run(game, screen, autosave)
        if autosave.slot.path:
            screen.say("The run is kept. Resume with: rogueboard play --resume")
    else:
        prompt.Prompt(game, screen, request.watcher, autosave).run()
