"""Loops: patterns of buttons that repeat whatever the foe does, and the bot that plays one."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import I16, I32, Static
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.duel.builder import DuelBuilder
from rogueboard.systems.duel.buttons import BUTTONS, LEFT, PAD_BITS, PAD_MASK, RIGHT, direction_button, pack_buttons
from rogueboard.systems.duel.components import FPS, Body
from rogueboard.systems.duel.fighters import nearest_foe, now
from rogueboard.systems.duel.hooks import override_bot_buttons

MAX_PERIOD = 60 * FPS
TOWARDS, AWAY = 1 << PAD_BITS, 2 << PAD_BITS
LOOP_BUTTONS = {name: 1 << bit for bit, name in enumerate(BUTTONS) if not name.startswith("answer")}
LOOP_BUTTONS |= {"towards": TOWARDS, "away": AWAY}

_DIRECTIONS = LEFT | RIGHT | TOWARDS | AWAY
_EXAMPLE = "every 56: towards, dodge 0, attack 22, block 30-40"


class LoopDef(Static, slot=570):
    """Each bot's loop, as rows of LoopFrame. A bot without one has a period of 0."""

    first: I32
    period: I16


class LoopFrame(Static, slot=571):
    """The buttons of each frame of the loops. Every loop has room for MAX_PERIOD, so a search can replace it."""

    buttons: I32


class Hold(NamedTuple):
    """A button that is held for some frames of a loop. It may go on into the next period."""

    button: str
    first: int
    frames: int = 1


@dataclass(frozen=True)
class Loop:
    """Buttons that are held at the same frames of every `period`. A later direction replaces an earlier one."""

    period: int
    holds: tuple[Hold, ...]

    @classmethod
    def parse(cls, text: str) -> "Loop":
        """Return the loop that `str` writes as this text. Raises ValueError."""
        if not (whole := re.fullmatch(r"every\s+(\d{1,9})\s*:(.*)", text.strip().lower(), re.DOTALL | re.ASCII)):
            raise ValueError(f'expected a period and some buttons, like "{_EXAMPLE}"')
        if not 1 <= (period := int(whole[1])) <= MAX_PERIOD:
            raise ValueError(f"the period is from 1 to {MAX_PERIOD:,} frames")
        return cls(period, tuple(_parse_hold(part.strip(), period) for part in whole[2].split(",") if part.strip()))

    def __str__(self) -> str:
        """Return it as a [duelist.KEY] table's `loop` is written."""
        return f"every {self.period}: {', '.join(map(self._hold_text, self.holds))}".strip()

    def frames(self) -> NDArray[np.int32]:
        """Return the buttons of each frame, as rows of LoopFrame."""
        held = np.zeros(self.period, np.int32)
        for button, first, frames in self.holds:
            bit = LOOP_BUTTONS[button]
            for part in held[first : first + frames], held[: max(0, first + frames - self.period)]:
                if bit & _DIRECTIONS:
                    part &= ~_DIRECTIONS
                part |= bit
        return held

    def _hold_text(self, hold: Hold) -> str:
        if hold.frames >= self.period:
            return hold.button
        last = (hold.first + hold.frames - 1) % self.period
        return f"{hold.button} {hold.first}" if hold.frames == 1 else f"{hold.button} {hold.first}-{last}"


def _parse_hold(text: str, period: int) -> Hold:
    """Return the hold for a button alone, with a frame, or with a range of frames. Raises ValueError."""
    if not (found := re.fullmatch(r"([a-z]+)(?:\s+(\d{1,9})(?:\s*-\s*(\d{1,9}))?)?", text, re.ASCII)):
        raise ValueError(f'{text[:40]!r} is not a button and its frames, like "attack 22" or "block 30-40"')
    if (button := found[1]) not in LOOP_BUTTONS:
        raise ValueError(f"there is no button called {button[:40]!r}; {did_you_mean(button, LOOP_BUTTONS)}")
    if not found[2]:
        return Hold(button, 0, period)
    first, last = int(found[2]), int(found[3] or found[2])
    if max(first, last) >= period:
        raise ValueError(f"{text}: the frames of this loop are 0 to {period - 1}")
    return Hold(button, first, (last - first) % period + 1)


@inline
def loop_buttons(w: World, fighter: int, profile: int) -> int:
    """Return the buttons that the bot's loop holds in the coming frame."""
    loop = LoopDef(w, profile)
    held = LoopFrame(w, loop.first + now(w) % loop.period).buttons
    if held & (TOWARDS | AWAY):
        foe = nearest_foe(w, fighter)
        if foe != NOBODY:
            ahead = Body(w, foe).x - Body(w, fighter).x
            held |= direction_button(ahead if held & TOWARDS else -ahead)
    return held & PAD_MASK


@override_bot_buttons.rule(10)
def play_loop(w: World, side: int, profile: int, key: int) -> int:
    """Return the buttons of a bot that has a loop, or 0 for any other."""
    return pack_buttons(loop_buttons(w, side, profile), 0) if LoopDef(w, profile).period else 0


def install(builder: DuelBuilder) -> None:
    """Add the duelists' loops and the rule that plays them, if there are any. Raises SettingError."""
    loops: list[tuple[int, ...]] = []
    frames: list[tuple[int, ...]] = []
    for name, table in builder.settings.duelist.items():
        if table.loop is None:
            loops.append((0, 0))
            continue
        if table.button:
            raise SettingError(f"duelist.{name}.loop", "a bot has a loop or a single button, but not both")
        try:
            loop = Loop.parse(table.loop)
        except ValueError as error:
            raise SettingError(f"duelist.{name}.loop", str(error)) from None
        loops.append((len(frames), loop.period))
        frames += [(held,) for held in loop.frames().tolist()] + [(0,)] * (MAX_PERIOD - loop.period)
    if frames:
        builder.tables |= {LoopDef: loops, LoopFrame: frames}
        builder.rules.append(play_loop)
