"""Decides when a boss's cutscenes play."""

from collections.abc import Sequence

from rogueboard.renderers.window.board.cutscenes import scripts
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.view import Event, Scene


def open_game(host: ScreenHost, game: Game, view: BoardView) -> None:
    """Start the boss's entrance, unless the game is under way or the last board was this boss's too."""
    boss = view.scene.stage.boss
    # More than the name, so that a designer who changes the entrance of a watched file sees it again
    billing = " ".join((boss.name, boss.title, boss.summary, boss.entrance, boss.colour)) if boss else ""
    is_retry, host.last_bosses["board"] = host.last_bosses.get("board") == billing, billing
    if boss and not (is_retry or game.history or game.outcome):
        view.play_cutscene(scripts.entrance(view.scene, boss))


def follow_step(view: BoardView, before: Scene, events: Sequence[Event]) -> None:
    """Queue the cutscene for a step that has ended the game or begun the second phase. An undo has no events."""
    scene, boss = view.scene, view.scene.stage.boss
    if boss and events and scene.status.outcome:
        view.play_cutscene(scripts.ending(scene, boss))
    elif boss and events and scene.is_second_phase and not before.is_second_phase:
        view.play_cutscene(scripts.second_phase(boss))
