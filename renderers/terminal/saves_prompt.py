"""The player's saves in the terminal: lists them, and opens or deletes one."""

from pathlib import Path

from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.text.messages import pluralize


def mention_unfinished(scenario: ScenarioBase, screen: TerminalRenderer) -> None:
    """Tell the player who starts a new game how to get back to the earlier ones."""
    if paths := save_list.unfinished(scenario.name, scenario.settings.title):
        advice = "To go back, run rogueboard play --renderer terminal, and type saves."
        screen.say(f"This is a new game, beside {pluralize(len(paths), 'unfinished one')}. {advice}", "cyan")


def choose_save(screen: TerminalRenderer) -> Path | None:
    """Return the save that the player picks, or None if they go back. Raises EOFError."""
    stored = user_data.list_files(user_data.SAVES)
    if not stored:
        screen.say("There is no saved game.")
    for number, (path, when) in enumerate(stored, 1):
        screen.say(f"{number:>3}  {save_list.format_time(when)}  {save_list.summary(path).caption}")
    numbered = {str(number): path for number, (path, _) in enumerate(stored, 1)}
    while numbered and (line := read_line("Type a number to play on, delete NUMBER, or back: ").lower()) != "back":
        word, _, chosen = line.partition(" ")
        if line in QUIT_WORDS:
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
