"""Plays a duel from typed lines. Time passes only when a line is read, so a script can play."""

import re
from collections.abc import Sequence

from rogueboard.renderers.terminal import commentary
from rogueboard.renderers.terminal.duel_view import FRAMES_PER_SECOND, render_frame
from rogueboard.renderers.terminal.renderer import QUIT_WORDS, TerminalRenderer, read_line
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.arena.view import Frame, Happening
from rogueboard.scenarios.errors import IllegalAction

_HELP = """\
Time passes only as you type. There are 60 frames a second.
The buttons are left, right, up, down, jump, attack, shoot, block, dodge,
special and item.
  right 20      hold buttons for so many frames
  left dodge    tap them, and go on until you can act again
  attack black block 20    press Black's too, if you play both sides
  wait 30       hold nothing          answer 2   answer a riddle
  look          draw the arena        auto       let the computer fight the rest
  quit          leave the fight"""
_MAX_FRAMES = 60 * FRAMES_PER_SECOND
_COLUMNS, _ROWS = 80, 8


def fight(duel: Duel, human_sides: Sequence[str], renderer: TerminalRenderer, autosave: Autosave | None = None) -> bool:
    """Play until the duel ends or the player leaves, and return whether a bot is to fight the rest.

    Raises EOFError when the lines run out.
    """
    if not human_sides:
        while not duel.outcome:
            _hold(duel, {"white": []}, _MAX_FRAMES, renderer)
        return False
    renderer.say("Type help for the commands.", "dim")
    _draw(duel.frame(), renderer)
    while not duel.outcome and (line := read_line("fight> ").lower()) not in QUIT_WORDS:
        try:
            if line in ("help", "?"):
                renderer.say(_HELP)
            elif line == "auto":
                return True
            elif line:
                if line != "look":
                    _hold(duel, *_read_buttons(line, human_sides[0], duel.frame()), renderer)
                if autosave:
                    renderer.warn(autosave.save())
                _draw(duel.frame(), renderer)
        except IllegalAction as error:
            renderer.say(str(error), "yellow")
    return False


def watch_replay(recording: Recording, renderer: TerminalRenderer) -> None:
    """Print a recorded duel's first frame, its events and its last frame."""
    _draw(recording[0][0], renderer)
    for tick, happenings in sorted(recording.happenings.items()):
        _narrate(recording[min(tick, recording.ticks)][0], happenings, renderer)
    _draw(recording[recording.ticks][0], renderer)


def _read_buttons(line: str, side: str, frame: Frame) -> tuple[dict[str, list[str]], int | None]:
    """Parse a line into the buttons that each side holds and a number of frames, which is None for a tap.

    Raises IllegalAction.
    """
    words, held = line.replace(",", " ").replace("+", " ").split(), {side: list[str]()}
    if frame.riddle and len(words) == 1 and line.isdecimal():
        words.insert(0, "answer")
    if words[:1] == ["answer"]:
        if not frame.riddle or words[1:] not in (["1"], ["2"], ["3"]):
            raise IllegalAction("type answer 1, answer 2 or answer 3" if frame.riddle else "nobody has asked a riddle")
        return {side: [f"answer-{words[1]}"]}, None
    frames = None
    if words and words[-1].lstrip("-").isdecimal():
        number = words.pop()
        if not (re.fullmatch(r"\d{1,9}", number) and 1 <= (frames := int(number)) <= _MAX_FRAMES):
            raise IllegalAction(f"give a number of frames from 1 to {_MAX_FRAMES:,}")
    for word in words:
        if word in frame.ring.players:
            side = word
        elif word != "wait":
            held.setdefault(side, []).append(word)
    return held, frames


def _hold(duel: Duel, held: dict[str, list[str]], frames: int | None, renderer: TerminalRenderer) -> None:
    """Advance the duel with the buttons held for `frames` frames, or tap them and wait until the fighter can act.

    It stops early if a riddle is asked.
    """
    side = next((side for side, buttons in held.items() if buttons), next(iter(held)))
    for done in range(frames or _MAX_FRAMES):
        happenings = duel.tick(**held if frames or not done else {})
        if happenings:
            _narrate(duel.frame(), happenings, renderer)
        asked = any((happening.kind, happening.cause) == ("riddle", "asked") for happening in happenings)
        if duel.outcome or asked or (not frames and done and (duel.frame().riddle or not duel.fighter(side).busy)):
            return


def _narrate(frame: Frame, happenings: Sequence[Happening], renderer: TerminalRenderer) -> None:
    """Print the commentary on these events, each with its time."""
    for happening in happenings:
        for line in *commentary.event_lines(frame, [happening]), *commentary.speech_lines(frame, [happening]):
            renderer.console.print(f"{happening.frame / FRAMES_PER_SECOND:5.1f} s ", line)


def _draw(frame: Frame, renderer: TerminalRenderer) -> None:
    """Print a frame of the duel as text, with its riddle if it has one."""
    for line in *render_frame(frame, _COLUMNS, _ROWS), *(commentary.riddle_lines(frame.riddle) if frame.riddle else ()):
        line.rstrip()
        renderer.console.print(line)
