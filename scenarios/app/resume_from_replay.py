"""Lets a human take over a game at any moment of its replay."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, cast

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.recording import Recording, decode_buttons
from rogueboard.scenarios.arena.saves import DuelReplay, resimulate
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import FileHeader

_DESYNC_MESSAGE = "Today's rules lead to another position than this replay has at {}, so it cannot be taken over there."


def take_over_board(replay: Replay, step: int, frame: int = 0, progress: Progress | None = None) -> Game:
    """Return the game as it was after `step`, and `frame` frames into any duel that waits there.

    A human plays the side to move, unless one has a side already. Raises RogueboardError.
    """
    *_, (shown, _) = replay.cut(step).scenes()
    changes = {} if HUMAN in replay.stage.players.values() else {f"players.{shown.status.to_move}": HUMAN}
    with files.reading(replay.scenario, "replay"):
        settings = _source_with_overrides(replay, changes).values
        past = replay.model_copy(update={"settings": settings}).begin(progress).copy()
    for number, recorded in enumerate(replay.steps[1 : step + 1], 1):
        try:
            past.step(recorded.action or "")
        except IllegalAction as error:
            raise IllegalAction(f"Today's rules refuse step {number} of this replay: {error}") from None
    if replace(past.scene(), stage=shown.stage) != shown:
        raise IllegalAction(_DESYNC_MESSAGE.format(f"step {step}"))
    game = Game(past.scenario, replay.seed, replay.game)
    game.set_position(past.world.state)
    game.history = past.history
    if frame and past.duel and game.duel and (film := (coming := replay.steps[step + 1]).film):
        fought = past.pending_duel.fought_duel(past.read_action(coming.action or ""))
        shown_duel = resimulate(fought.rewound(), fought.pressed[:frame]) if fought else past.duel
        _copy_duel_state(game.resume_duel(shown_duel.known), shown_duel, film, frame)
    return game


def take_over_duel(replay: DuelReplay, frame: int, progress: Progress | None = None) -> Duel:
    """Return the duel as it was at `frame`, for a human to play.

    A fight from a Souls run goes on alone, as practice. Raises RogueboardError.
    """
    with files.reading(replay.scenario, "replay"):
        past = resimulate(replay.begin(progress).copy(), decode_buttons(replay.buttons)[:frame])
    humans = [side for side, player in replay.seats.items() if HUMAN in (player, past.scenario.seats[side])]
    seats = replay.seats | dict.fromkeys(humans or ["white"], HUMAN)
    changes: dict[str, Any] = {f"players.{side}": player for side, player in seats.items()}
    if boss := past.ring.boss:
        changes |= {"souls.run": False, "souls.boss": boss.key, "souls.class": past.fighter("white").kind}
    scenario = cast(DuelScenario, modes.build_single_scenario(_source_with_overrides(replay, changes)))
    duel = Duel(scenario, replay.seed, replay.game)
    _copy_duel_state(duel, past, replay.film, frame)
    return duel


def _source_with_overrides(replay: FileHeader, changes: Mapping[str, Any]) -> ScenarioSource:
    """Return a copy of the replay's scenario source, with the changes applied."""
    source = deepcopy(replay.source())
    source.override(changes)
    return source


def _copy_duel_state(duel: Duel, past: Duel, film: Recording, frame: int) -> None:
    """Give `duel` the state of `past`. Raises IllegalAction unless that matches the recorded frame."""
    shown, _ = film[frame]
    if replace(past.frame(), ring=shown.ring) != shown:
        raise IllegalAction(_DESYNC_MESSAGE.format(f"frame {frame}"))
    duel.world.state[:], duel.opening, duel.pressed = past.world.state, past.opening, past.pressed
    memory_writer.skip_duel(duel)  # Its state counts the habits of whoever has fought so far.
