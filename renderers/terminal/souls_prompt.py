"""Plays a Souls run in the terminal, a typed choice at a time."""

import textwrap
from contextlib import suppress

from rogueboard.renderers.terminal import duel_prompt
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import resimulate
from rogueboard.scenarios.errors import IllegalAction, RogueboardError
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import CharacterSheet, Choice, Page

_HELP = """\
Type a choice's number or its word. Enter goes on through dialogue.
  look          show the page again           save [FILE]   save the run
  quit          stop; the run is kept for `play --resume`"""
_MAX_WIDTH = 100


def play_run(run: Run, screen: TerminalRenderer, autosave: Autosave) -> None:
    """Play until the run ends or the player quits. `autosave` is the run's, or its campaign's."""
    screen.say(run.scenario.settings.title, "bold")
    screen.say(f"Seed {run.seed}. Type help for the commands.", "dim")
    with suppress(EOFError):
        while True:
            if duel := run.duel:
                _fight(run, duel, screen, autosave)
            _print_page(page := run.page(), screen)
            if not (page.choices and _choose(run, page, screen, autosave)):
                break
            screen.warn(autosave.save())


def _fight(run: Run, duel: Duel, screen: TerminalRenderer, autosave: Autosave) -> None:
    screen.say(f"\n{run.page().title}", "bold")
    try:
        while not (auto := duel_prompt.fight(duel, screen, autosave)) and run.leaving_is_death:
            screen.say("Ctrl-C keeps the fight for later.", "dim")
            if _ask_yes_no(run.forfeit):
                break
    except BaseException:  # The whole game is being left, so the fight is saved as it stands.
        duel.world.state[:] = resimulate(
            duel.rewound(), duel.pressed
        ).world.state  # A signal may have cut a frame short.
        if duel.outcome:
            run.leave_fight()
            duel_prompt.save_replay(duel)
        screen.warn(autosave.save())
        raise
    run.leave_fight(auto)
    warnings, news = autosave.save(), duel_prompt.save_replay(duel)  # First, because the terminal may have gone
    duel_prompt.print_result(duel, warnings, news, screen)


def _choose(run: Run, page: Page, screen: TerminalRenderer, autosave: Autosave) -> bool:
    """Answers False if the player quits."""
    if run.is_bot_only:
        screen.say(f"{page.place}> {run.step()}")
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
                screen.say(_HELP)
            elif word.lower() == "look":
                return True
            elif word.lower() == "save":
                screen.say_saved(autosave.prepare_manual_save(rest)())
            elif line:
                raise IllegalAction(f"{line[:40]} is not a choice here; type {', '.join(choices)} or help")
        except RogueboardError as error:
            screen.say(str(error), "yellow")
    return False


def _confirm_choice(choice: Choice) -> bool:
    return not (choice.available and choice.confirm) or _ask_yes_no(choice.confirm)


def _ask_yes_no(question: str) -> bool:
    return read_line(f"{question} (yes or no) ").lower() in ("y", "yes")


def _print_page(page: Page, screen: TerminalRenderer) -> None:
    width = min(screen.console.width, _MAX_WIDTH)
    screen.say(f"\n{page.speaker or page.title}", "bold")
    for paragraph in page.text:
        screen.say(textwrap.fill(f"“{paragraph}”" if page.speaker else paragraph, width), "italic" * bool(page.speaker))
    if page.place in ("camp", "level", "equip"):
        screen.say(textwrap.fill(_describe_character(page.sheet), width), "cyan")
    keys = max((len(choice.key) for choice in page.choices), default=0)
    for number, choice in enumerate(page.choices, 1):
        words = choice.label + f". {choice.detail}" * bool(choice.detail)
        line = f"{number if choice.available else '-':>3}  {choice.key:<{keys}}  {words}"
        screen.say(textwrap.fill(line, width, subsequent_indent=" " * (keys + 7)), "" if choice.available else "dim")


def _describe_character(sheet: CharacterSheet) -> str:
    assert sheet.piece and sheet.weapon
    levels = [f"{stat} +{level}" for stat, level in sheet.levels.items() if level]
    carried = [item.title for item in (*sheet.passives, *sheet.keepsakes)]
    return ", ".join(
        [sheet.piece.title(), sheet.weapon.title.lower(), f"{sheet.ashlight:,} Ashlight", *levels, *carried]
    )
