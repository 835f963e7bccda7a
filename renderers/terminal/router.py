"""The terminal's table from each kind of game to its prompts. Nothing else in the terminal tells the kinds apart."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import (
    board_prompt,
    campaign_prompt,
    draft_prompt,
    duel_prompt,
    rogue_prompt,
    saves_prompt,
    souls_prompt,
)
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.modes import AnyReplay, AnySession
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.souls.run import Run


@dataclass(frozen=True)
class ModePrompts:
    """How the terminal plays one kind of game. Each function takes that kind's own session or replay first."""

    play: Callable[[Any, LaunchRequest, TerminalRenderer], None]
    watch: Callable[[Any, TerminalRenderer], None] | None = None  # None if it has no replay of its own
    play_stage: Callable[[Any, Campaign, Autosave, TerminalRenderer], None] | None = None  # As a campaign's stage


def _play_board(game: Game, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Play a board game at the terminal's prompt, after mentioning any unfinished one, and after its draft."""
    saves_prompt.mention_unfinished(game.scenario, request, renderer)
    if draft_prompt.is_wanted(game, request):
        if not (drafted := draft_prompt.play_draft(game, renderer)):
            return
        game = drafted
    board_prompt.BoardPrompt(game, renderer, request.watcher, request.autosave(game)).run()


def _play_run(run: Run, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Play a Souls run with autosave, and say how to resume it if a save is left."""
    saves_prompt.mention_unfinished(run.scenario, request, renderer)
    autosave = request.autosave(run)
    souls_prompt.play_run(run, renderer, autosave)
    if autosave.slot.path:
        renderer.say("The run is kept. Resume with: rogueboard play --resume")


def _play_stage(campaign: Campaign, autosave: Autosave, renderer: TerminalRenderer) -> None:
    """Play the campaign's current stage."""
    assert campaign.current
    play_stage = _MODE_PROMPTS[campaign.current.mode].play_stage
    assert play_stage
    play_stage(campaign.current, campaign, autosave, renderer)


_MODE_PROMPTS: dict[str, ModePrompts] = {
    Game.mode: ModePrompts(
        play=_play_board,
        watch=board_prompt.watch_replay,
        play_stage=lambda game, campaign, autosave, renderer: campaign_prompt.StagePrompt(
            game, campaign, autosave, renderer
        ).run(),
    ),
    Duel.mode: ModePrompts(
        play=lambda duel, request, renderer: duel_prompt.play_duel(duel, renderer),
        watch=duel_prompt.watch_replay,
    ),
    Run.mode: ModePrompts(
        play=_play_run,
        play_stage=lambda run, campaign, autosave, renderer: souls_prompt.play_run(run, renderer, autosave),
    ),
    RogueRun.mode: ModePrompts(play=rogue_prompt.play_rogue),
    Campaign.mode: ModePrompts(
        play=lambda campaign, request, renderer: campaign_prompt.play_campaign(
            campaign, request, renderer, _play_stage
        ),
    ),
}


def play(session: AnySession, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Play the session that the request has started, until the player quits."""
    if not request.save:
        renderer.warn(session.scenario.memory_warnings())
    _MODE_PROMPTS[session.mode].play(session, request, renderer)


def watch(replay: AnyReplay, renderer: TerminalRenderer) -> None:
    """Show a replay."""
    watch_replay = _MODE_PROMPTS[replay.mode].watch
    assert watch_replay
    watch_replay(replay, renderer)
