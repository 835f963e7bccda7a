"""Lists the player's saves or replays in the terminal, and opens or deletes one."""

from pathlib import Path

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import save_list, user_data
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.wording import pluralize

_Entry = tuple[int, tuple[Path, float]]  # A file's number in the list, its path and its time

_NOUNS = {user_data.SAVES: "save", user_data.REPLAYS: "replay"}
_VERBS = {user_data.SAVES: "play on", user_data.REPLAYS: "watch"}


def mention_unfinished(scenario: ScenarioBase, request: LaunchRequest, renderer: TerminalRenderer) -> None:
    """Tell a player who starts a new game how to get back to their unfinished ones, if they have any."""
    if not scenario.has_human or request.save or request.watcher:
        return
    if paths := save_list.unfinished(scenario.name, scenario.settings.title):
        advice = "To go back, run rogueboard play --renderer terminal, and type saves."
        renderer.say(f"This is a new game, beside {pluralize(len(paths), 'unfinished one')}. {advice}", "cyan")


def choose_file(kind: str, renderer: TerminalRenderer) -> Path | None:
    """Return the save or the replay that the player picks, or None if they go back. Raises EOFError."""
    stored, noun = user_data.list_files(kind), _NOUNS[kind]
    if not stored:
        renderer.say(f"There is no {noun}.")
    numbered = {str(number): path for number, (path, _) in enumerate(stored, 1)}
    unlisted = _list_some(kind, list(enumerate(stored, 1)), renderer)
    prompt = f"Type a number to {_VERBS[kind]}, delete NUMBER, or back: "
    while numbered and (line := read_line(prompt).lower()) != "back":
        word, _, chosen = line.partition(" ")
        if line in QUIT_WORDS:
            raise EOFError
        if line in numbered:
            return numbered[line]
        if line == "more":
            unlisted = _list_some(kind, unlisted, renderer)
        elif word == "delete" and chosen in numbered:
            if _delete(kind, numbered[chosen], renderer):
                del numbered[chosen]
        else:
            renderer.say(f"There is no {noun} with the number {(chosen or word)[:40]!r}.", "yellow")
    return None


def _list_some(kind: str, entries: list[_Entry], renderer: TerminalRenderer) -> list[_Entry]:
    """Print as many of the numbered files as the terminal has rows for, and return the rest."""
    count = max(1, renderer.rows - 1)
    for number, (path, when) in entries[:count]:
        renderer.say(f"{number:>3}  {save_list.format_time(when)}  {save_list.caption(kind, path)}")
    if rest := entries[count:]:
        renderer.say(f"Type more for the {len(rest):,} older.", "dim")
    return rest


def _delete(kind: str, path: Path, renderer: TerminalRenderer) -> bool:
    """Delete a file if the player confirms, and return whether it was deleted."""
    renderer.say(save_list.caption(kind, path))
    if read_line(f"Delete this {_NOUNS[kind]}? (yes or no) ").lower() not in ("y", "yes"):
        return False
    try:
        files.remove(path)
    except FileError as error:
        renderer.warn([str(error)])
        return False
    renderer.say("Deleted.")
    return True
