"""Rebuilds the log of a game that is resumed. Playing it again is slow, so that can be done ahead, on any thread."""

from weakref import WeakKeyDictionary

from rogueboard.renderers.window.panel.scoresheet import LoggedStep
from rogueboard.scenarios.board.game import Game

MAX_QUICK_UNITS = 2000  # With more units, reading the scene and the events of one step takes most of a frame.

_prepared = WeakKeyDictionary[Game, list[LoggedStep]]()


def prepare(game: Game) -> None:
    """Do the slow part of opening the game's screen: read its scene, and rebuild its log."""
    game.scene().occupants  # noqa: B018
    _prepared[game] = _replayed(game)


def logged_steps(game: Game) -> list[LoggedStep]:
    """Return the steps that the game has played so far."""
    return _prepared.pop(game, None) or _replayed(game)


def _replayed(game: Game) -> list[LoggedStep]:
    """Play the game again, and return its steps. A huge level has none, since that would take too long."""
    if not game.history or (game.scenario.builder.units > MAX_QUICK_UNITS and not game.scenario.stage.is_chess):
        return []
    replay = game.replay(films=False)
    return [
        LoggedStep(number, scene, events, step.side, step.san)
        for number, (step, (scene, events)) in enumerate(zip(replay.steps, replay.scenes(), strict=True))
    ]
