"""Detects a rhythm in a fighter's presses: gaps between the presses of one button that repeat earlier gaps.

Each button is followed alone, so stray presses of another hide nothing. Gaps are compared, rather than frames, so a
rhythm may drift. A pattern may have any length that the log of gaps can hold.
"""

from rogueboard.ecs.columns import I16, I32, Column, State
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, lsb, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import BLOCK
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.controls import just_pressed
from rogueboard.systems.duel.fighters import now

TRACKED = BLOCK.bit_length()  # The buttons up to BLOCK. A direction follows the foe, and has no rhythm of its own.
LOGGED_GAPS = 64
MAX_GAP = 60 * FPS
DEBOUNCE = 12  # A press this soon after the last that counted is part of it, so mashing does not flood the log.
JITTER = 7  # The most by which a gap may differ from the one that it repeats
MIN_SPAN = 5 * FPS // 2  # Longer than any opening in which a player might mash
LONG_GAP = 48  # Repeating a longer gap than this is no further evidence.
EVIDENCE, EVIDENCE_PER_GAP, MOST_EVIDENCE = 30, 4, 48  # A longer pattern has more chances to repeat by luck.
MISS_COST = 6


class Beat(State, slot=572):
    """The rhythm of each tracked button of each side. `period` is 0 while it has none."""

    pressed_at: I32
    presses: I32
    next_at: I32  # When the next press is expected
    since: I32  # When the presses began to repeat
    period: I32


class PressGap(State, slot=573):
    """A ring buffer, for each row of Beat, of the frames between its presses."""

    frames: I16


@inline
def gap_before(w: World, row: int, back: int) -> int:
    """Return the gap before the button's last press, or before the press that was `back` presses earlier."""
    return PressGap(w, row * LOGGED_GAPS + (Beat(w, row).presses - back) % LOGGED_GAPS).frames


@inline
def repeated_span(w: World, row: int, length: int, gaps: int) -> int:
    """Return for how many frames the last gaps have repeated a pattern of that length, or 0 if luck may explain it.

    An exact repeat of a long gap is the best evidence. The last gap must fit, and one of the others may not.
    """
    evidence = span = proven = misses = 0
    needed = min(MOST_EVIDENCE, EVIDENCE + EVIDENCE_PER_GAP * (length - 1))
    for back in range(gaps - length):
        gap = gap_before(w, row, back)
        error = abs(gap - gap_before(w, row, back + length))
        span += gap
        if error <= JITTER:
            evidence += max(1, min(gap, LONG_GAP) // (4 + error + (error >> 1)))
            if evidence >= needed and span >= MIN_SPAN:
                proven = span
        elif back == 0 or misses:
            break
        else:
            evidence, misses = evidence - MISS_COST, 1
    return proven


@kernel
def log_press(w: World, row: int) -> None:
    """Log a press of a button, and find the shortest pattern that its last presses have repeated."""
    beat = Beat(w, row)
    beat.presses += 1
    PressGap(w, row * LOGGED_GAPS + beat.presses % LOGGED_GAPS).frames = min(MAX_GAP, now(w) - beat.pressed_at)
    beat.pressed_at, beat.period = now(w), 0
    gaps = min(LOGGED_GAPS, beat.presses - 1)
    for length in range(1, gaps):
        span = repeated_span(w, row, length, gaps)
        if span:
            beat.since, beat.next_at = now(w) - span, now(w) + gap_before(w, row, length - 1)
            for back in range(length):
                beat.period += gap_before(w, row, back)
            return


@system(Phase.DECIDE, 250)
def track_rhythms(w: World) -> None:
    """Log the presses of each side's first fighter."""
    for side in range(rows(w, Beat) // TRACKED):
        pressed = just_pressed(w, side) & (1 << TRACKED) - 1
        while pressed:
            row, pressed = side * TRACKED + lsb(pressed), clear_lsb(pressed)
            if Beat(w, row).presses == 0 or now(w) - Beat(w, row).pressed_at >= DEBOUNCE:
                log_press(w, row)


@inline
def keeps_rhythm(w: World, row: int) -> bool:
    """Return whether the button has a rhythm, and its next press is not overdue."""
    return Beat(w, row).period != 0 and now(w) <= Beat(w, row).next_at + JITTER


@inline
def rhythm_period(w: World, side: int) -> int:
    """Return the longest period, in frames, of the rhythms that the side keeps, or 0 if it keeps none."""
    period = 0
    for row in range(side * TRACKED, (side + 1) * TRACKED):
        if keeps_rhythm(w, row):
            period = max(period, Beat(w, row).period)
    return period


@inline
def frames_to_press(w: World, side: int, buttons: int) -> int:
    """Return the frames until the side's rhythm next presses one of the buttons, or -1 if none of them has a rhythm."""
    soonest = -1
    for button in range(TRACKED):
        if buttons >> button & 1 and keeps_rhythm(w, side * TRACKED + button):
            wait = max(0, Beat(w, side * TRACKED + button).next_at - now(w))
            soonest = wait if soonest < 0 else min(soonest, wait)
    return soonest


@inline
def frames_since_press(w: World, side: int, button: int) -> int:
    """Return the frames since the side last pressed the button, or MAX_GAP if it never has."""
    beat = Beat(w, side * TRACKED + lsb(button))
    return now(w) - beat.pressed_at if beat.presses else MAX_GAP


def rhythm_columns(sides: int) -> dict[type[Column], int]:
    """Return the sizes of the columns with which `track_rhythms` follows White, or both sides."""
    return {Beat: sides * TRACKED, PressGap: sides * TRACKED * LOGGED_GAPS}
