"""The player's saves in the terminal: lists them, and opens or deletes one."""

from pathlib import Path

from rogueboard.renderers.terminal import QUIT, TerminalRenderer, read_line
from rogueboard.scenarios import files, home, save_list
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.playable import Playable


def mention_unfinished(scenario: Playable, screen: TerminalRenderer) -> None:
    """Tell the player who starts a new game how to get back to the earlier ones."""
    if paths := save_list.unfinished(scenario.name, scenario.settings.title):
        advice = "To go back, run rogueboard play --renderer terminal, and type saves."
        screen.say(f"This is a new game, beside {counted(len(paths), 'unfinished one')}. {advice}", "cyan")


def choose_save(screen: TerminalRenderer) -> Path | None:
    """Return the save that the player picks, or None if they go back. Raises EOFError."""
    stored = home.stored(home.SAVES)
    if not stored:
        screen.say("There is no saved game.")
    for number, (path, when) in enumerate(stored, 1):
        screen.say(f"{number:>3}  {save_list.written(when)}  {save_list.summary(path).caption}")
    numbered = {str(number): path for number, (path, _) in enumerate(stored, 1)}
    while numbered and (line := read_line("Type a number to play on, delete NUMBER, or back: ").lower()) != "back":
        word, _, chosen = line.partition(" ")
        if line in QUIT:
            raise EOFError
        if line in numbered:
            return numbered[line]
        if word == "delete" and chosen in numbered:
            if _delete(numbered[chosen], screen):
                del numbered[chosen]
        else:
            screen.say(f"There is no save with the number {(chosen or word)[:40]!r}.", "yellow")
    return None


def _delete(path: Path, screen: TerminalRenderer) -> bool:
    screen.say(save_list.summary(path).caption)
    if read_line("Delete this save? (yes or no) ").lower() not in ("y", "yes"):
        return False
    try:
        files.remove(path)
    except FileError as error:
        screen.warn([str(error)])
        return False
    screen.say("Deleted.")
    return True
