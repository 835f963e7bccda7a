"""Plays a draft with a budget in the terminal."""

import difflib
import sys
from copy import deepcopy

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.play.draft import SHARED_NOTE, Draft, has_budget
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.view import BoardInfo

_HELP = """\
Type a name to pick her, or what NAME to read her card. Enter picks for you,
undo takes a pick back, list shows the choices, and begin picks all the rest."""


def is_wanted(game: Game, request: LaunchRequest) -> bool:
    """Return whether a person at a keyboard has picks to make. A script's first line is a move."""
    is_new = not (request.save or request.watcher)
    return is_new and game.has_human and has_budget(game.scenario) and sys.stdin.isatty()


def play_draft(game: Game, renderer: TerminalRenderer) -> Game | None:
    """Ask for each person's picks, and return the game with those characters, or None if the player quits."""
    draft, stage, seats, told = Draft(game), game.scenario.stage, game.scenario.seats, 0
    while True:
        draft.pick_for_bots(seats)
        if news := " ".join(map(draft.describe, draft.picks[told:])):
            renderer.say(news, "bold magenta")
        if not draft.to_pick:
            break
        told = len(draft.picks)
        _show_offers(draft, stage, renderer)
        try:
            seats = seats if _ask_for_pick(draft, stage, renderer) else {}
        except EOFError:
            return None
    if not draft.settings():
        return game
    source = deepcopy(game.scenario.source)
    source.override(draft.settings())
    return Game(BoardScenario(source), game.seed, game.index)


def _ask_for_pick(draft: Draft, stage: BoardInfo, renderer: TerminalRenderer) -> bool:
    """Take commands until a pick is made or undone. Return False to begin at once. Raises EOFError to quit."""
    while (line := read_line(f"{draft.to_pick} picks> ").lower()) != "begin":
        word, _, rest = line.partition(" ")
        if line in QUIT_WORDS:
            raise EOFError
        try:
            if word == "what":
                _show_card(_character_meant(rest, stage), draft, stage, renderer)
            elif line in ("list", "help", "?"):
                _show_offers(draft, stage, renderer)
            elif line == "undo":
                draft.undo()
                return True
            else:
                draft.pick(_character_meant(line, stage) if line else None)
                return True
        except IllegalAction as error:
            renderer.say(str(error), "yellow")
    return False


def _character_meant(typed: str, stage: BoardInfo) -> str:
    """Return the key of the character with that name or key. Raises IllegalAction."""
    keys = {card.name.lower(): key for key, card in stage.characters.items()} | {key: key for key in stage.characters}
    if (typed := typed.strip()) in keys:
        return keys[typed]
    close = difflib.get_close_matches(typed[:40], keys, 1)
    advice = f"Did you mean {stage.characters[keys[close[0]]].name}?" if close else "Type begin to start the game."
    raise IllegalAction(f"Nobody is called {typed[:40]!r}. {advice}")


def _show_offers(draft: Draft, stage: BoardInfo, renderer: TerminalRenderer) -> None:
    """Print the characters who may be picked now with their prices, and what each side has."""
    cards = [stage.characters[key] for key in draft.prices if key in draft.offers]
    renderer.say_in_columns([f"{draft.price_tag(card.key):>4} {card.name}, {card.piece}" for card in cards])
    if any(draft.is_over_cap(card.key) for card in cards):
        renderer.say("A character with no price is free, but every side gets her.", "dim")
    for side in draft.sides:
        names = ", ".join(stage.characters[key].name for key in draft.characters_of(side))
        renderer.say(f"{side.title()}, {draft.describe_budget(side)}: {names or 'nobody yet'}", "dim")
    renderer.say(draft.describe_turn(), "bold")
    renderer.say(_HELP, "cyan")


def _show_card(key: str, draft: Draft, stage: BoardInfo, renderer: TerminalRenderer) -> None:
    """Print a character's price and abilities."""
    card = stage.characters[key]
    if key not in draft.prices:
        price = "She is not in the pool."
    else:
        price = SHARED_NOTE if draft.is_over_cap(key) else f"She costs {draft.prices[key]}."
    renderer.say(f"{card.name}. {card.moves} {price}", "bold")
    for ability in (stage.abilities[name] for name in card.abilities):
        renderer.say(f"  {ability.title}. {ability.rule} {ability.price}".rstrip())
