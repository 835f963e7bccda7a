"""Photographs a hit being previewed: `python -m tools.window_picture docs/window.png`. It needs a display."""

import argparse
import os
import tempfile
from itertools import count
from pathlib import Path

from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.scenario import BoardScenario
from tools.record_gif import record_board
from tools.recorder import Recorder

RED_TILES = 3


def find_hit(game: Game) -> tuple[Game, Action] | None:
    """Play the game until a move would push an ogre among red tiles. Return it and that move, or None."""
    while not game.outcome:
        for action in game.legal_actions() if len(game.highlighted()) >= RED_TILES else ():
            unit = game.at(action.target or "")
            if unit and unit.kind == "ogre" and any(event.kind == "knockback" for event in game.copy().step(action)):
                return game, action
        game.step(game.suggest("elo-1200"))
    return None


def main() -> None:
    """Find such a move, and save the window with the pointer on its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("png", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUEBOARD_HOME"] = home  # So that nothing is left among the player's own games
        scenario = BoardScenario.load("enemies/level-10")
        game, action = next(filter(None, (find_hit(Game(scenario, seed)) for seed in count())))
        assert action.source and action.target
        recorder = Recorder()
        record_board(recorder, game, 1)
        recorder.click(action.source)
        recorder.point(action.target)
        recorder.pointer = None
        recorder.paint()
        recorder.record(0.4)
        recorder.frames[-1].save(arguments.png, optimize=True)
        recorder.app.close()


if __name__ == "__main__":
    main()
