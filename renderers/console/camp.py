"""Plays a Souls run in the terminal, a typed choice at a time."""

import textwrap
from contextlib import suppress

from rogueboard.renderers.console import fights
from rogueboard.renderers.terminal import QUIT, TerminalRenderer, read_line
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.stored import retrace
from rogueboard.scenarios.autosave import Autosave
from rogueboard.scenarios.errors import IllegalAction, RogueboardError
from rogueboard.scenarios.souls.page import Choice, Page, Sheet
from rogueboard.scenarios.souls.run import Run

_HELP = """\
Type a choice's number or its word. Enter goes on through dialogue.
  look          show the page again           save [FILE]   save the run
  quit          stop; the run is kept for `play --resume`"""
_WIDEST = 100


def play_run(run: Run, screen: TerminalRenderer, autosave: Autosave) -> None:
    """Play until the run ends or the player quits. `autosave` is the run's, or its campaign's."""
    screen.say(run.scenario.settings.title, "bold")
    screen.say(f"Seed {run.seed}. Type help for the commands.", "dim")
    with suppress(EOFError):
        while True:
            if duel := run.duel:
                _fight(run, duel, screen, autosave)
            _show(page := run.page(), screen)
            if not (page.choices and _choose(run, page, screen, autosave)):
                break
            screen.warn(autosave.save())


def _fight(run: Run, duel: Duel, screen: TerminalRenderer, autosave: Autosave) -> None:
    screen.say(f"\n{run.page().title}", "bold")
    try:
        while not (auto := fights.fight(duel, screen, autosave)) and run.leaving_is_death:
            screen.say("Ctrl-C keeps the fight for later.", "dim")
            if _agrees(run.forfeit):
                break
    except BaseException:  # The whole game is being left, so the fight is saved as it stands.
        duel.world.state[:] = retrace(duel.rewound(), duel.pressed).world.state  # A signal may have cut a frame short.
        if duel.outcome:
            run.leave_fight()
            fights.keep_replay(duel)
        screen.warn(autosave.save())
        raise
    run.leave_fight(auto)
    warnings, news = autosave.save(), fights.keep_replay(duel)  # First, because the terminal may have gone
    fights.sum_up(duel, warnings, news, screen)


def _choose(run: Run, page: Page, screen: TerminalRenderer, autosave: Autosave) -> bool:
    """Answers False if the player quits."""
    if run.is_a_bots:
        screen.say(f"{page.place}> {run.step()}")
        return True
    choices = {choice.key: choice for choice in page.choices}
    typed = choices | {str(number): choice for number, choice in enumerate(page.choices, 1)}
    typed |= {"": choices["next"]} if "next" in choices else {}
    while (line := read_line(f"{page.place}> ")).lower() not in QUIT:
        word, _, rest = line.partition(" ")
        try:
            if choice := typed.get(line.lower()):
                if _is_sure(choice):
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


def _is_sure(choice: Choice) -> bool:
    return not (choice.available and choice.confirm) or _agrees(choice.confirm)


def _agrees(question: str) -> bool:
    return read_line(f"{question} (yes or no) ").lower() in ("y", "yes")


def _show(page: Page, screen: TerminalRenderer) -> None:
    width = min(screen.console.width, _WIDEST)
    screen.say(f"\n{page.speaker or page.title}", "bold")
    for paragraph in page.text:
        screen.say(textwrap.fill(f"“{paragraph}”" if page.speaker else paragraph, width), "italic" * bool(page.speaker))
    if page.place in ("camp", "level", "equip"):
        screen.say(textwrap.fill(_describe(page.sheet), width), "cyan")
    keys = max((len(choice.key) for choice in page.choices), default=0)
    for number, choice in enumerate(page.choices, 1):
        words = choice.label + f". {choice.detail}" * bool(choice.detail)
        line = f"{number if choice.available else '-':>3}  {choice.key:<{keys}}  {words}"
        screen.say(textwrap.fill(line, width, subsequent_indent=" " * (keys + 7)), "" if choice.available else "dim")


def _describe(sheet: Sheet) -> str:
    assert sheet.piece and sheet.weapon
    levels = [f"{stat} +{level}" for stat, level in sheet.levels.items() if level]
    carried = [item.title for item in (*sheet.passives, *sheet.keepsakes)]
    return ", ".join(
        [sheet.piece.title(), sheet.weapon.title.lower(), f"{sheet.ashlight:,} Ashlight", *levels, *carried]
    )
