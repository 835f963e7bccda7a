"""Describes the events of a duel in sentences, for the terminal."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from rogueboard.renderers.habit_text import habit_message
from rogueboard.renderers.terminal.duel_view import FRAMES_PER_SECOND, fighter_name
from rogueboard.scenarios.arena.view import Frame, Happening, Riddle
from rogueboard.systems.board.settings import printable

_LINES = {
    "hit": ("{move} hits {who} for {amount}.", ""),
    "block": ("{who} blocks {move}, and takes {amount}.", ""),
    "parry": ("{who} parries {move}!", "bold green"),
    "evade": ("{who} evades {move}.", "green"),
    "reflect": ("{who} takes {amount} back.", ""),
    "heal": ("{who} heals {amount}.", "green"),
    "exhaust": ("{who} is exhausted.", "yellow"),
    "predictable": ("{who} has become predictable.", "magenta"),
    "mistime": ("The parry was {amount} frames {cause}.", "yellow"),
    "phase": ("Phase {amount} begins.", "bold magenta"),
    "scorch": ("A page of your lore burns.", "bold red"),
}
_ADAPTATIONS = {
    "rhythm": "It has read your rhythm. Break the beat!",
    "recklessness": "It is wary, and parries every attack. Dodge through a blow, or parry one!",
    "weapon": "It has taken up your favourite weapon.",
    "grudge": "It remembers your earlier runs, and hits harder.",
}
_REFUSALS = {"stamina": "not enough stamina", "cooldown": "not ready", "wall": "no room", "flasks": "none left"}
_ANSWERS = {"right": "You answer truly.", "wrong": "That is the wrong answer.", "late": "You answer too late."}


def event_lines(frame: Frame, happenings: Iterable[Happening]) -> Iterator[Text]:
    """Yield a styled line for each event that is worth a comment, such as a hit or a parry."""
    sides = {fighter.id: fighter.side for fighter in frame.fighters}
    for happening in happenings:
        side = sides.get(happening.fighter or 0, "black")
        move = _move_name(frame, happening)
        if happening.kind == "adapt" and happening.cause in _ADAPTATIONS:
            yield Text(_ADAPTATIONS[happening.cause], "bold magenta")
        elif happening.kind == "adapt":
            yield Text(f"It adapts. {habit_message(happening.cause)}.", "magenta")
        elif happening.kind in _LINES:
            line, style = _LINES[happening.kind]
            facts = {"amount": f"{round(happening.amount, 1):g}", "cause": happening.cause.replace("-", " ")}
            yield Text(printable(line.format(who=fighter_name(frame, side), move=move, **facts)), style)
        elif happening.kind == "refuse" and frame.ring.players[side] == "human":
            yield Text(printable(f"{move}: {_REFUSALS.get(happening.cause, happening.cause)}."), "yellow")
        elif happening.kind == "riddle" and happening.cause in _ANSWERS:
            yield Text(_ANSWERS[happening.cause], "bold")


def _move_name(frame: Frame, happening: Happening) -> str:
    """Return the name of an event's move, as in "Lance" or "Hound's attack"."""
    if not happening.move:
        return "A blow"
    move = frame.ring.moves[happening.move]
    striker = next((fighter for fighter in frame.fighters if fighter.id == happening.other), None)
    if striker and (title := frame.ring.title_of(move, striker)) != move.title:
        return f"{frame.ring.name_of(striker)}'s {title.lower()}"
    return move.title


def speech_lines(frame: Frame, happenings: Iterable[Happening]) -> Iterator[Text]:
    """Yield what the boss says in these events."""
    for happening in happenings:
        if happening.words:
            yield Text(printable(f"{fighter_name(frame, 'black')}: “{happening.words}”"), "italic magenta")


def riddle_lines(riddle: Riddle) -> list[Text]:
    """Return the riddle's question and its numbered answers."""
    clock = "" if riddle.frames_left is None else f" ({riddle.frames_left // FRAMES_PER_SECOND} s)"
    answers = (Text(printable(f"  {number}  {answer}")) for number, answer in enumerate(riddle.answers, 1))
    return [Text(printable(riddle.question + clock), "bold magenta"), *answers]


def result_text(frame: Frame) -> str:
    """Return a sentence that says who won the duel, how and when."""
    if not frame.outcome:
        return "The fight is left unfinished."
    took = f"after {frame.number / FRAMES_PER_SECOND:.1f} s"
    if not frame.outcome.winner:
        return f"Time runs out {took}."
    how = {"timeout": "on health", "tie": "a tie, as the defender,"}.get(frame.outcome.reason, "by knockout")
    return f"{fighter_name(frame, frame.outcome.winner)} wins {how} {took}."
