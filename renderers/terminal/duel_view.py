"""Draws one frame of a duel as lines of text. Every state has its own letter, so nothing depends on colour."""

import itertools
import math

from rich.text import Text

from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Shot
from rogueboard.systems.board.settings import printable

FRAMES_PER_SECOND = 60

_VISIBLE_HEIGHT = 330  # Pixels. Whatever is higher is drawn on the top row.
_SIDE_STYLES = {"white": "cyan", "black": "red"}
_FILLS = {"windup": "!", "block": "=", "hurt": "x", "stunned": "?", "recovery": "-", "down": "_"}
_WARNING, _DEADLY = "bold yellow", "bold magenta"


def fighter_name(frame: Frame, side: str) -> str:
    """Return the name shown for a side: a boss's or an enemy's name, or a piece such as "White Knight"."""
    if side == "black" and frame.ring.boss:
        return frame.ring.boss.name
    fighter = next(fighter for fighter in frame.fighters if fighter.side == side)
    name = frame.ring.name_of(fighter)
    return name if frame.ring.boss else f"{frame.ring.owner_of(fighter)} {name}".strip()


def render_frame(frame: Frame, columns: int, rows: int) -> list[Text]:
    """Return the lines of a frame: the bars, `rows` rows of arena, the floor and each side's status."""
    return [
        *_bars(frame, columns),
        *_Grid(frame, columns, rows).lines(),
        *(_status_line(frame, side) for side in _SIDE_STYLES),
    ]


def _bar(value: float, maximum: float, length: int) -> str:
    """Return a meter of `length` characters."""
    full = math.ceil(length * max(0, min(value, maximum)) / maximum) if maximum else 0
    return "█" * full + "·" * (length - full)


def _bars(frame: Frame, columns: int) -> list[Text]:
    """Return the three top lines: each side's name, health, and stamina or boss phase."""
    half, boss = columns // 2, frame.ring.boss
    length, lines = max(4, half - 20), [Text(), Text(), Text()]
    for side, colour in _SIDE_STYLES.items():
        health, maximum = frame.health[side]
        stamina = ""
        if boss and side == "black":
            stamina = f"Phase {frame.phase} of {len(boss.phases)}"
        elif body := next((fighter for fighter in frame.fighters if fighter.side == side), None):
            stamina = f"Stamina {_bar(body.stamina, body.max_stamina, length)} {body.stamina:.0f}"
        cells = (
            Text(printable(fighter_name(frame, side)), f"bold {colour}"),
            Text(f"Health  {_bar(health, maximum, length)} {math.ceil(health)}/{maximum:.0f}", colour),
            Text(stamina, "green"),
        )
        for line, cell in zip(lines, cells, strict=True):
            cell.truncate(half, pad=True)
            line.append(cell)
    if frame.frames_left is not None:
        clock = f" {math.ceil(frame.frames_left / FRAMES_PER_SECOND)} s"
        lines[0].truncate(columns - len(clock), pad=True)
        lines[0].append(clock)
    return lines


def _status_line(frame: Frame, side: str) -> Text:
    """Return a line that says what a side's fighters are doing."""
    line = Text.assemble((f"{printable(fighter_name(frame, side))}: ", _SIDE_STYLES[side]))
    bodies = [body for body in frame.fighters if body.side == side]
    for body in bodies:
        move = frame.ring.moves[body.move] if body.move else None
        title = printable(frame.ring.title_of(move, body)) if move else body.state
        if move and body.state == "windup":
            share = _bar(body.charge, 1, 8) if body.charge else _bar(body.age, move.startup, 8)
            unblockable = " unblockable" if move.unblockable else ""
            warning = f"{title} {share}{unblockable}  "
            line.append(warning, _DEADLY if move.unblockable else _WARNING)
        elif move or len(bodies) == 1:
            line.append(f"{title}  ")
    for body in bodies[:1]:
        notes = sorted(body.marks - {"flame", "heavy"})
        notes += [f"special in {body.cooldown / FRAMES_PER_SECOND:.1f} s"] if body.cooldown else []
        notes += [f"flasks {body.flasks}"] if frame.ring.boss and side == "white" else []
        line.append(", ".join(notes), "dim")
    return line


class _Grid:
    """The arena as a grid of styled characters. Row 0 is the floor, where ^ marks the reach of a coming attack."""

    def __init__(self, frame: Frame, columns: int, rows: int) -> None:
        """Draw the frame's shots, threats and fighters into a grid of characters."""
        self.frame, self.columns, self.rows = frame, columns, rows
        self.cells = [[("▀", "dim") if not row else (" ", "")] * columns for row in range(rows + 1)]
        for shot in frame.shots:
            self._shot(shot)
        for body in reversed(frame.fighters):
            self._threat(body)
        for body in reversed(frame.fighters):
            self._body(body)

    def lines(self) -> list[Text]:
        """Return the rows, top first."""
        runs = (itertools.groupby(row, key=lambda cell: cell[1]) for row in reversed(self.cells))
        return [Text.assemble(*(("".join(c for c, _ in cells), style) for style, cells in row)) for row in runs]

    def _across(self, left: float, right: float) -> range:
        """Return the columns that cover a span of arena pixels."""
        return _span(left, right, self.columns / self.frame.ring.width, self.columns)

    def _fill(self, box: Box, letter: str, style: str) -> tuple[range, int]:
        """Fill a box with a letter, and return its columns and its top row."""
        across = self._across(box.left, box.right)
        up = _span(box.bottom, box.top, self.rows / _VISIBLE_HEIGHT, self.rows)
        for row, column in itertools.product(up, across):
            self.cells[row + 1][column] = letter, style
        return across, up[-1] + 1

    def _underline(self, *ends: float) -> None:
        """Mark the floor between two positions as threatened."""
        for column in self._across(min(ends), max(ends)):
            self.cells[0][column] = "^", _WARNING

    def _shot(self, shot: Shot) -> None:
        """Draw a projectile or a pillar, or its warning while it is still waiting."""
        if shot.wait:
            self._fill(shot.box, ":", _WARNING)
            self._underline(shot.box.left, shot.box.right)
        else:
            self._fill(shot.box, {-1: "<", 0: "#", 1: ">"}[shot.direction], f"bold {_SIDE_STYLES[shot.side]}")

    def _threat(self, body: Fighter) -> None:
        """Draw a fighter's active hitbox, or the reach of the attack that it is winding up."""
        move = self.frame.ring.moves[body.move] if body.move else None
        if body.hitbox:
            self._fill(body.hitbox, "*", f"bold {_SIDE_STYLES[body.side]}")
        elif move and move.kind == "strike" and body.state == "windup":
            front = body.x + body.facing * body.width / 2
            self._underline(front, front + body.facing * move.reach)

    def _body(self, body: Fighter) -> None:
        """Draw a fighter, headed by its initial and the way it faces."""
        box = body.hurtbox._replace(top=body.y + 1) if body.state == "down" else body.hurtbox
        letter = "░" if "invulnerable" in body.marks else _FILLS.get(body.state, "█")
        colour = _SIDE_STYLES[body.side]
        across, top = self._fill(box, letter, _WARNING if letter == "!" else colour)
        name = printable(self.frame.ring.name_of(body))
        initial = "N" if name == "Knight" else name[:1]
        head = f"{initial}>".rjust(len(across)) if body.facing > 0 else f"<{initial}".ljust(len(across))
        for column, mark in zip(across, head, strict=False):
            self.cells[top][column] = mark, f"bold reverse {colour}"


def _span(low: float, high: float, scale: float, limit: int) -> range:
    """Return the cells that cover a span, at least one.

    Their number is the same wherever the span lies, so that nothing flickers in size as it moves.
    """
    length = max(1, round((high - low) * scale))
    start = round(low * scale)
    return range(max(0, min(start, limit - 1)), max(1, min(start + length, limit)))
