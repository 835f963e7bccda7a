"""Decides what is stored, and in which order, when a player ends or leaves a game or a fight.

The window and the terminal both go through here. Each `prepare_` function copies what it needs at once, and returns a
job that is safe on any thread: the window queues it, and the terminal calls it.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rogueboard.scenarios.app import memory_writer, user_data
from rogueboard.scenarios.app.autosave import Autosave, Job
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import resimulate
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.souls.run import Run


class Stored(NamedTuple):
    """The result of storing a game that the player has left."""

    save_warnings: list[str]
    replay: Path | None = None
    replay_error: str = ""  # Why no replay could be written

    @property
    def warnings(self) -> list[str]:
        """All the warnings, including the reason why no replay was written."""
        return [*self.save_warnings, self.replay_error] if self.replay_error else self.save_warnings


def record_best_result(game: Game, autosave: Autosave, profile: user_data.Profile) -> bool:
    """Put a win in the profile if it is the player's best, and return whether it is.

    A game that was taken over from a replay does not count.
    """
    return not autosave.taken_over and profile.record(game)


def prepare_leave_board(game: Game, autosave: Autosave, with_replay: bool = True) -> Callable[[], Stored]:
    """Return a job that saves the game, or its campaign, and then writes the game's replay."""
    save = autosave.prepare()
    copy = game.copy() if with_replay else None

    def store() -> Stored:
        warnings = save()
        try:
            return Stored(warnings, user_data.save_replay(copy) if copy else None)
        except FileError as error:
            return Stored(warnings, replay_error=str(error))

    return store


def prepare_leave_duel(duel: Duel, autosave: Autosave | None = None) -> Job:
    """Return a job that writes the player's habits to the memory, and then saves the game that the duel is part of.

    Call this as soon as the player stops fighting, and before a bot takes over.
    """
    write_memory = memory_writer.prepare_write(duel)
    if not autosave:
        return write_memory
    save = autosave.prepare()
    return lambda: write_memory() + save()


def prepare_end_run_fight(run: Run, autosave: Autosave, auto: bool = False) -> Job:
    """Take the run out of its fight, and return a job that saves it. With `auto`, a bot fights the rest first."""
    run.leave_fight(auto)
    return autosave.prepare()


def prepare_suspend_run_fight(run: Run, autosave: Autosave) -> Job:
    """Return a job that saves a run in the middle of its fight.

    A fight that has been decided is ended first, so that quitting cannot undo a death.
    """
    if run.duel and run.duel.outcome:
        return prepare_end_run_fight(run, autosave)
    return autosave.prepare()


def discard_partial_frame(duel: Duel) -> None:
    """Put a duel back to its last whole frame, after a signal that may have interrupted one."""
    duel.world.state[:] = resimulate(duel.rewound(), duel.pressed).world.state
