"""Plays a Souls run in the terminal, one typed choice at a time."""

import textwrap
from contextlib import suppress

from rogueboard.renderers.terminal import duel_prompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app import recorder
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import IllegalAction, RogueboardError
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import CharacterSheet, Choice, Page

_HELP = """\
Type a choice's number. Enter goes on through dialogue.
  look          show the page again           save [FILE]   save the run
  quit          stop, and keep the run for `rogueboard play --resume`"""
_MAX_WIDTH = 100


def play_run(run: Run, renderer: TerminalRenderer, autosave: Autosave) -> None:
    """Play until the run ends or the player quits. `autosave` is the run's, or its campaign's."""
    renderer.say(run.scenario.settings.title, "bold")
    renderer.say(f"Seed {run.seed}. Type help for the commands.", "dim")
    with suppress(EOFError):
        while True:
            if duel := run.duel:
                _fight(run, duel, renderer, autosave)
            _print_page(page := run.page(), renderer)
            if not (page.choices and _choose(run, page, renderer, autosave)):
                break
            renderer.warn(autosave.save())


def _fight(run: Run, duel: Duel, renderer: TerminalRenderer, autosave: Autosave) -> None:
    """Play the run's current fight, save the run, and print the result."""
    renderer.say(f"\n{run.page().title}", "bold")
    try:
        while not (auto := duel_prompt.fight(duel, renderer, autosave)) and run.leaving_is_death:
            renderer.say("Ctrl-C keeps the fight for later.", "dim")
            if _ask_yes_no(run.forfeit):
                break
    except BaseException:  # The whole game is being left, so the fight is saved as it stands.
        recorder.discard_partial_frame(duel)
        warnings = recorder.prepare_suspend_run_fight(run, autosave)()
        if duel.outcome:
            duel_prompt.save_replay(duel)
        renderer.warn(warnings)
        raise
    # The files are written first, since the terminal may have closed.
    warnings = recorder.prepare_end_run_fight(run, autosave, auto)()
    replay_line = duel_prompt.save_replay(duel)
    duel_prompt.print_result(duel, warnings, replay_line, renderer)


def _choose(run: Run, page: Page, renderer: TerminalRenderer, autosave: Autosave) -> bool:
    """Read lines until the player makes a choice or asks to see the page again. Return False if they quit."""
    if not run.has_human:
        renderer.say(f"{page.place}> {run.step()}")
        return True
    choices = {choice.key: choice for choice in page.choices}
    typed = choices | {str(number): choice for number, choice in enumerate(page.choices, 1)}
    typed |= {"": choices["next"]} if "next" in choices else {}
    while (line := read_line(f"{page.place}> ")).lower() not in QUIT_WORDS:
        word, _, rest = line.partition(" ")
        try:
            if choice := typed.get(line.lower()):
                if _confirm_choice(choice):
                    run.choose(choice.key)
                    return True
            elif word.lower() in ("help", "?"):
                renderer.say(_HELP)
            elif word.lower() == "look":
                return True
            elif word.lower() == "save":
                renderer.say_saved(autosave.prepare_manual_save(rest)())
            elif line:
                offered = "a number" if renderer.console.is_terminal else ", ".join(choices)
                raise IllegalAction(f"{line[:40]} is not a choice here; type {offered} or help")
        except RogueboardError as error:
            renderer.say(str(error), "yellow")
    return False


def _confirm_choice(choice: Choice) -> bool:
    """Return whether to go ahead with a choice, asking first if it needs confirming."""
    return not (choice.available and choice.confirm) or _ask_yes_no(choice.confirm)


def _ask_yes_no(question: str) -> bool:
    """Ask a question, and return whether the answer is yes."""
    return read_line(f"{question} (yes or no) ").lower() in ("y", "yes")


def _print_page(page: Page, renderer: TerminalRenderer) -> None:
    """Print a page of the run: its text and its numbered choices."""
    width = min(renderer.console.width, _MAX_WIDTH)
    renderer.say(f"\n{page.speaker or page.title}", "bold")
    for paragraph in page.text:
        if page.speaker:
            renderer.say(textwrap.fill(f"“{paragraph}”", width), "italic")
        else:
            renderer.say(textwrap.fill(paragraph, width))
    if page.place in ("camp", "level", "equip"):
        renderer.say(textwrap.fill(_describe_character(page.sheet), width), "cyan")
    # A script is shown each choice's word too, since its number may differ from one run to the next.
    keys = 0 if renderer.console.is_terminal else max((len(choice.key) + 2 for choice in page.choices), default=0)
    for number, choice in enumerate(page.choices, 1):
        words = f"{choice.label}. {choice.detail}" if choice.detail else choice.label
        line = f"{number if choice.available else '-':>3}  {choice.key.ljust(keys) if keys else ''}{words}"
        renderer.say(textwrap.fill(line, width, subsequent_indent=" " * (keys + 5)), "" if choice.available else "dim")


def _describe_character(sheet: CharacterSheet) -> str:
    """Return the player's piece, weapon, Ashlight, levels and items in one line."""
    assert sheet.piece and sheet.weapon
    levels = [f"{stat} +{level}" for stat, level in sheet.levels.items() if level]
    carried = [item.title for item in (*sheet.passives, *sheet.keepsakes)]
    return ", ".join(
        [sheet.piece.title(), sheet.weapon.title.lower(), f"{sheet.ashlight:,} Ashlight", *levels, *carried]
    )
