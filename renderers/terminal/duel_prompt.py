"""Plays or replays a duel: in real time if the terminal allows, or else by typed lines."""

from contextlib import suppress

from rogueboard.renderers.terminal import commentary, duel_realtime, duel_stdin
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.app import recorder, user_data
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError


def fight(duel: Duel, renderer: TerminalRenderer, autosave: Autosave | None = None) -> bool:
    """Fight until the duel ends or the player leaves it, and return whether they want a bot to fight the rest.

    `autosave` is that of the game which the duel is part of. Raises EOFError if the player leaves the whole game.
    """
    human_sides = [side for side, player in duel.seats.items() if player == HUMAN]
    # Only the last key pressed repeats, so two people cannot share a terminal in real time.
    if duel_realtime.is_supported(renderer.console) and len(human_sides) < 2:
        return duel_realtime.fight(duel, human_sides[0] if human_sides else None, renderer.console, autosave)
    return duel_stdin.fight(duel, human_sides, renderer, autosave)


def play_duel(duel: Duel, renderer: TerminalRenderer) -> None:
    """Play a duel that is not part of another game, store it, and print its result."""
    renderer.say(duel.ring.title, "bold")
    renderer.say(f"{duel.ring.description}\nSeed {duel.seed}.".strip())
    auto = False
    try:
        with suppress(EOFError):
            auto = not duel.outcome and fight(duel, renderer)
    finally:  # The files are written first, since the terminal may have closed.
        warnings = recorder.prepare_leave_duel(duel)()
        if auto:
            duel.finish()
        replay_line = save_replay(duel)
    print_result(duel, warnings, replay_line, renderer)


def save_replay(duel: Duel) -> str:
    """Write the duel's replay. Return a line that says where it is or why it failed, or "" if there is none."""
    try:
        return f"Replay: {path}" if (path := user_data.save_duel_replay(duel)) else ""
    except FileError as error:
        return str(error)


def print_result(duel: Duel, warnings: list[str], replay_line: str, renderer: TerminalRenderer) -> None:
    """Print the duel's result, any warnings, and the line about its replay."""
    renderer.say(commentary.result_text(duel.frame()), "bold")
    renderer.warn(warnings)
    if replay_line:
        renderer.say(replay_line)


def watch_replay(replay: DuelReplay, renderer: TerminalRenderer) -> None:
    """Show a duel's replay, and then its result."""
    recording = replay.film
    renderer.say(recording.ring.title, "bold")
    if duel_realtime.is_supported(renderer.console):
        with suppress(EOFError):
            duel_realtime.watch_replay(recording, renderer.console)
    else:
        duel_stdin.watch_replay(recording, renderer)
    renderer.say(commentary.result_text(recording[recording.ticks][0]), "bold")
