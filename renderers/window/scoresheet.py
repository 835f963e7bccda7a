"""The list of moves, with the cheats between them. Clicking a move looks at the position after it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window import omens
from rogueboard.renderers.window.panel import Moment
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.narrator import tell
from rogueboard.scenarios.scene import Event

_PITCH, _MOVE_SIZE, _NOTE_SIZE = 22, 16, 14
_NUMBER = 44
_UNTOLD = ("check", "end", "promotion", "points", "slam")


@dataclass
class Row:
    """A number and up to a move of each side, or else a line about a cheat."""

    step: int
    number: int = 0
    moves: dict[str, tuple[int, str]] = field(default_factory=dict)  # By side: its step, and its notation
    words: str = ""
    colour: palette.Colour = palette.MUTED


class Scoresheet:
    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.sides = ["white", "black"]  # In the order of their turns
        self._rows: list[Row] = []
        self._scrolled = 0  # Rows back from the newest
        self._followed = -1

    def note(self, moment: Moment) -> None:
        """Add a step, and forget any after it."""
        self._scrolled = 0
        if moment.step < len(self.moments):
            self._rows = [row for row in self._rows if row.step <= moment.step]
            for row in self._rows:
                row.moves = {side: move for side, move in row.moves.items() if move[0] <= moment.step}
            del self.moments[moment.step + 1 :]
            return
        asked = self.moments[-1].scene.status.question if self.moments else None
        if moment.san and moment.side and not asked:
            number, last = self.moments[-1].scene.status.move, self._rows[-1] if self._rows else Row(0)
            if last.number != number or any(side in last.moves for side in self.sides[self.sides.index(moment.side) :]):
                self._rows.append(last := Row(moment.step, number))
            last.moves[moment.side] = moment.step, _brief(moment.san, moment)
        elif asked and asked.kind == "reaction" and moment.san and moment.san[-1] in "+#":
            self._sign_last_move(moment.san[-1])
        own = next((n for n, event in enumerate(moment.events) if event.kind in ("move", "castle")), -1)
        for event in moment.events[0 if moment.scene.stage.abilities or moment.scene.stage.duels else own + 1 :]:
            if (event.cause != "move" and event.kind not in _UNTOLD and not _is_routine(event, moment)) or (
                asked and event.kind == "capture"
            ):
                loud = event.kind in ("cheat", "skip", "blast", "ability", "bow") or event.cause == "duel-lost"
                colour = omens.COLOURS.get(event.cause, palette.GOLD) if loud else palette.MUTED
                self._rows.append(Row(moment.step, words=tell(event), colour=colour))
        self.moments.append(moment)

    def _sign_last_move(self, sign: str) -> None:
        """A move that could be stopped gives check only once it has been let by."""
        for row in [row for row in self._rows if row.moves][-1:]:
            side, (step, san) = max(row.moves.items(), key=lambda move: move[1])
            row.moves[side] = step, san.rstrip("+#") + sign

    def scroll(self, notches: float) -> None:
        self._scrolled = max(0, self._scrolled + round(2 * notches))

    def draw(self, ui: Ui, rect: Rect, shown: int, secret: bool, look_at: Callable[[int], None]) -> None:
        """While the board is playing the last step out, its cheats are still a `secret`."""
        rows = [row for row in self._rows if not (secret and row.words and row.step == len(self.moments) - 1)]
        room = max(1, int(rect.height / _PITCH))
        if shown != self._followed and shown < len(self.moments) - 1:
            back = sum(row.step > shown for row in rows)
            self._scrolled = min(max(self._scrolled, back - room + 3), back)
        elif shown != self._followed:
            self._scrolled = 0
        self._followed, self._scrolled = shown, min(self._scrolled, max(0, len(rows) - room))
        if not rows:
            ui.text("The moves will be written here.", (rect.x, rect.y + _PITCH / 2), 15, palette.MUTED, alpha=0.6)
        above = 0
        for index, row in enumerate(rows[: len(rows) - self._scrolled][-room:]):
            y = rect.y + (index + 0.5) * _PITCH
            if row.words:
                weight = "Medium" if row.colour == palette.MUTED else "Bold"
                ui.text(row.words, (rect.x + 4, y), _NOTE_SIZE, row.colour, weight, room=rect.width - 4)
                continue
            ui.text(f"{row.number}." * (row.number != above), (rect.x + _NUMBER - 10, y), 14, palette.MUTED, "Bold", 1)
            above = row.number
            for side, (step, san) in row.moves.items():
                width = (rect.width - _NUMBER) / len(self.sides)
                cell = Rect(rect.x + _NUMBER + width * self.sides.index(side), y - _PITCH / 2, width - 2, _PITCH)
                ui.links.append((cell, Button(f"Step {step}", partial(look_at, step))))
                if step == shown or cell.holds(ui.pointer):
                    ui.box(cell, palette.LIT if step == shown else palette.RAISED, radius=6)
                size = _MOVE_SIZE if len(self.sides) == 2 else _NOTE_SIZE
                ui.text(san, (cell.x + 6, y), size, weight="SemiBold", room=cell.width - 6)


def _brief(san: str, moment: Moment) -> str:
    """A spell by its title. The lines under it say the rest."""
    abilities = moment.scene.stage.abilities
    keys = [part for part in san.rstrip("+#").split(":") if part in (*abilities, "teleport", "summon")]
    return (abilities[keys[0]].title if keys[0] in abilities else keys[0].title()) if keys else san


def _is_routine(event: Event, moment: Moment) -> bool:
    """What a character does on every turn, or a whole army at once, would crowd out the rest."""
    ability = moment.scene.stage.abilities.get(event.ability or "")
    return event.cause == "defeat" or bool(
        ability and ability.trigger == "always" and (event.other is None or event.target)
    )
