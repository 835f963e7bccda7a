"""Plays or shows a fight in whichever way this terminal allows."""

from contextlib import suppress

from rogueboard.renderers.terminal import commentary, duel_realtime, duel_stdin
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.app import memory_writer, user_data
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError


def fight(duel: Duel, screen: TerminalRenderer, autosave: Autosave | None = None) -> bool:
    """Fight until the duel ends or the player leaves it, and return whether they want a bot to fight the rest.

    `autosave` is that of the game which the duel is part of. Raises EOFError if the player leaves the whole game.
    """
    people = [side for side, player in duel.seats.items() if player == HUMAN]
    # Only the last key pressed repeats, so two people cannot share a terminal in real time.
    if duel_realtime.is_supported(screen.console) and len(people) < 2:
        return duel_realtime.fight(duel, people[0] if people else None, screen.console, autosave)
    return duel_stdin.fight(duel, people, screen, autosave)


def play_duel(duel: Duel, screen: TerminalRenderer) -> None:
    screen.say(duel.ring.title, "bold")
    screen.say(f"{duel.ring.description}\nSeed {duel.seed}.".strip())
    auto = False
    try:
        with suppress(EOFError):
            auto = not duel.outcome and fight(duel, screen)
    finally:  # All is written before anything is said, because the terminal may have gone.
        warnings = memory_writer.write(duel)
        if auto:
            duel.finish()
        news = save_replay(duel)
    print_result(duel, warnings, news, screen)


def save_replay(duel: Duel) -> str:
    """Answers with a line for the player, if there is anything to say."""
    try:
        return f"Replay: {path}" if (path := user_data.save_duel_replay(duel)) else ""
    except FileError as error:
        return str(error)


def print_result(duel: Duel, warnings: list[str], news: str, screen: TerminalRenderer) -> None:
    screen.say(commentary.result_text(duel.frame()), "bold")
    screen.warn(warnings)
    if news:
        screen.say(news)


def watch_replay(film: Recording, screen: TerminalRenderer) -> None:
    screen.say(film.ring.title, "bold")
    if duel_realtime.is_supported(screen.console):
        with suppress(EOFError):
            duel_realtime.watch_replay(film, screen.console)
    else:
        duel_stdin.watch_replay(film, screen)
    screen.say(commentary.result_text(film[film.ticks][0]), "bold")
