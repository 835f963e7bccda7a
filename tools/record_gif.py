"""Records the README's animation from the real window: `python -m tools.record_gif docs/play.gif`. It needs a display.

It has three scenes, which bots prepare and clicks then play: a reward, the map and a battle of a roguelike run; a
boss's entrance; and turns of `mix/everything` that hold a spell, a cheat and at last a duel.
"""

import argparse
import os
import tempfile
from itertools import count
from pathlib import Path
from typing import cast

from PIL import Image

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import AUTO, Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from tools.recorder import FRAME_SECONDS, Recorder

SHOWN = 880, 495
MAX_DECISIONS, LAST_DECISION = 5, 40
BATTLES, MOVES = 4, 3  # Of the run: those that are won beforehand, and those that are shown of the next

_SETTINGS = {"duel.bots.white": "expert", "duel.bots.black": "average"}


def find_run(seed: int) -> RogueRun:
    """Return a run that a bot has played through the first world, with relics now on offer."""
    scenario = cast(RogueScenario, modes.load("rogue"))
    while True:
        run = RogueRun(scenario, seed)
        while not run.outcome and not (len(run.state.battles) == BATTLES and run.phase != "board"):
            while run.current and not run.current.outcome:
                run.current.step(run.current.suggest("elo-1600"))
            run.apply(run.suggest())
        if run.state.relics and sum(offer.kind == "relic" for offer in run.state.offers) > 1:
            return run
        seed += 1


def find_turns(game: Game) -> tuple[Game, list[Action]] | None:
    """Play the game, and return a position with White to move and the actions up to a duel, or None.

    Those actions show a spell and a cheat.
    """
    past: list[tuple[Game, Action, set[str]]] = []
    while not game.outcome and len(game.history) < LAST_DECISION:
        before, action = game.copy(), game.suggest(game.bot_to_move or "medium")
        seen = {event.kind for event in game.step(action)}
        if action.spell and action.target and before.to_move == "white":
            seen.add("cast")
        past = [] if before.scene().status.question else [*past, (before, action, seen)][-MAX_DECISIONS:]
        if duel := game.duel:
            game.step(AUTO)
            for first in reversed(range(len(past))):
                shown = set().union(*(kinds for *_, kinds in past[first:]))
                if past[first][0].to_move == "white" and shown >= {"cast", "cheat"} and not duel.ring.boss:
                    return past[first][0], [played for _, played, _ in past[first:]]
            past = []
    return None


def record_run(recorder: Recorder, run: RogueRun) -> None:
    """Record the choice of a reward and of a way, and a few moves from the thick of the battle."""
    from rogueboard.renderers.window.rogue.map_screen import first_screen

    recorder.app.show(first_screen(recorder.app, LaunchRequest(afresh=True), run))
    recorder.paint()
    recorder.record(1.6)
    recorder.click(run.view().offers[1].title, 0.6)
    recorder.record(1.4)
    recorder.click("Begin the battle", 0.4)
    recorder.skip(lambda: run.current)
    recorder.paint()
    game, shown = recorder.screen.game, len(recorder.frames)
    while not game.highlighted():
        recorder.play(game.suggest("medium"))
    del recorder.frames[shown:]
    recorder.record(0.6)
    for _ in range(MOVES):
        recorder.play(game.suggest("medium"))


def record_board(recorder: Recorder, game: Game, seconds: float) -> None:
    """Open the game, and record it for so long."""
    from rogueboard.renderers.window.board.play_screen import BoardPlayScreen

    recorder.app.show(BoardPlayScreen(recorder.app, game))
    recorder.paint()
    recorder.record(seconds)


def quantize(frames: list[Image.Image]) -> list[Image.Image]:
    """Return a scene's frames with one palette, so that the file holds only what moves."""
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (SHOWN[0], SHOWN[1] * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * SHOWN[1]))
    colours = sheet.quantize(200, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]


def main() -> None:
    """Find seeds with suitable turns, and record them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gif", type=Path)
    parser.add_argument("--seed", type=int, default=3, help="the first to try")
    arguments, frames = parser.parse_args(), list[Image.Image]()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUEBOARD_HOME"] = home  # So that nothing is left among the player's own games
        scenario = BoardScenario.load("mix/everything", _SETTINGS)
        game, actions = next(filter(None, (find_turns(Game(scenario, seed)) for seed in count(arguments.seed))))
        recorder = Recorder(SHOWN)

        def cut() -> None:
            frames.extend(quantize(recorder.frames))
            recorder.frames.clear()

        record_run(recorder, find_run(arguments.seed))
        cut()
        record_board(recorder, Game(BoardScenario.load("bosses/jester"), 0), 3.6)
        cut()
        record_board(recorder, game, 0.6)
        for action in actions:
            recorder.play(action)
        recorder.fight(4.4)
        cut()
        recorder.app.close()
    duration = round(1000 * FRAME_SECONDS)
    frames[0].save(arguments.gif, save_all=True, append_images=frames[1:], duration=duration, loop=0, optimize=True)
    print(f"{len(frames) * FRAME_SECONDS:.0f} s, {arguments.gif.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
