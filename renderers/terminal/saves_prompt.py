"""Lists the player's saves in the terminal, and opens or deletes one."""

from pathlib import Path

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.wording import pluralize


def mention_unfinished(scenario: ScenarioBase, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Tell a player who starts a new game how to get back to their unfinished ones, if they have any."""
    if not scenario.has_human or request.save or request.watcher:
        return
    if paths := save_list.unfinished(scenario.name, scenario.settings.title):
        advice = "To go back, run rogueboard play --renderer terminal, and type saves."
        renderer.say(f"This is a new game, beside {pluralize(len(paths), 'unfinished one')}. {advice}", "cyan")


def choose_save(renderer: TerminalRenderer) -> Path | None:
    """Return the save that the player picks, or None if they go back. Raises EOFError."""
    stored = user_data.list_files(user_data.SAVES)
    if not stored:
        renderer.say("There is no saved game.")
    for number, (path, when) in enumerate(stored, 1):
        renderer.say(f"{number:>3}  {save_list.format_time(when)}  {save_list.summary(path).caption}")
    numbered = {str(number): path for number, (path, _) in enumerate(stored, 1)}
    while numbered and (line := read_line("Type a number to play on, delete NUMBER, or back: ").lower()) != "back":
        word, _, chosen = line.partition(" ")
        if line in QUIT_WORDS:
            raise EOFError
        if line in numbered:
            return numbered[line]
        if word == "delete" and chosen in numbered:
            if _delete(numbered[chosen], renderer):
                del numbered[chosen]
        else:
            renderer.say(f"There is no save with the number {(chosen or word)[:40]!r}.", "yellow")
    return None


def _delete(path: Path, renderer: TerminalRenderer) -> bool:
    """Delete a save if the player confirms, and return whether it was deleted."""
    renderer.say(save_list.summary(path).caption)
    if read_line("Delete this save? (yes or no) ").lower() not in ("y", "yes"):
        return False
    try:
        files.remove(path)
    except FileError as error:
        renderer.warn([str(error)])
        return False
    renderer.say("Deleted.")
    return True
