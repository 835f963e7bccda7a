"""Chooses how the terminal plays whatever has just been loaded."""

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import board_prompt, campaign_prompt, duel_prompt, saves_prompt, souls_prompt
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.souls.run import Run


def play(game: AnySession, request: LaunchRequest, screen: TerminalRenderer) -> None:
    """Play the game that the request started, until the player quits."""
    if isinstance(game, Duel):
        duel_prompt.play_duel(game, screen)
        return
    if isinstance(game, Campaign):
        campaign_prompt.play_campaign(game, screen, request)
        return
    if game.scenario.has_human and not (request.save or request.watcher):
        saves_prompt.mention_unfinished(game.scenario, screen)
    autosave = request.autosave(game)
    if isinstance(game, Run):
        souls_prompt.play_run(game, screen, autosave)
        if autosave.slot.path:
            screen.say("The run is kept. Resume with: rogueboard play --resume")
    else:
        board_prompt.BoardPrompt(game, screen, request.watcher, autosave).run()
