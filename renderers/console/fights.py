"""Plays or shows a fight in whichever way this terminal allows."""

from contextlib import suppress

from rogueboard.renderers.console import commentary, live, typed
from rogueboard.renderers.terminal import TerminalRenderer
from rogueboard.scenarios import home
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.film import Film
from rogueboard.scenarios.autosave import Autosave
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.souls import keeping


def fight(duel: Duel, screen: TerminalRenderer, autosave: Autosave | None = None) -> bool:
    """Fight until the duel ends or the player leaves it, and return whether they want a bot to fight the rest.

    `autosave` is that of the game which the duel is part of. Raises EOFError if the player leaves the whole game.
    """
    people = [side for side, player in duel.seats.items() if player == HUMAN]
    # Only the last key pressed repeats, so two people cannot share a terminal in real time.
    if live.is_possible(screen.console) and len(people) < 2:
        return live.fight(duel, people[0] if people else None, screen.console, autosave)
    return typed.fight(duel, people, screen, autosave)


def play_duel(duel: Duel, screen: TerminalRenderer) -> None:
    screen.say(duel.ring.title, "bold")
    screen.say(f"{duel.ring.description}\nSeed {duel.seed}.".strip())
    auto = False
    try:
        with suppress(EOFError):
            auto = not duel.outcome and fight(duel, screen)
    finally:  # All is written before anything is said, because the terminal may have gone.
        warnings = keeping.keep(duel)
        if auto:
            duel.finish()
        news = keep_replay(duel)
    sum_up(duel, warnings, news, screen)


def keep_replay(duel: Duel) -> str:
    """Answers with a line for the player, if there is anything to say."""
    try:
        return f"Replay: {path}" if (path := home.keep_duel(duel)) else ""
    except FileError as error:
        return str(error)


def sum_up(duel: Duel, warnings: list[str], news: str, screen: TerminalRenderer) -> None:
    screen.say(commentary.result(duel.frame()), "bold")
    screen.warn(warnings)
    if news:
        screen.say(news)


def watch(film: Film, screen: TerminalRenderer) -> None:
    screen.say(film.ring.title, "bold")
    if live.is_possible(screen.console):
        with suppress(EOFError):
            live.watch(film, screen.console)
    else:
        typed.watch(film, screen)
    screen.say(commentary.result(film[film.ticks][0]), "bold")
