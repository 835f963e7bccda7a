"""Makes random loops, and random changes to a loop."""

import random
from collections.abc import Sequence

from rogueboard.systems.duel.bots.loops import Hold, Loop
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.settings import FighterTable

LONGEST_PERIOD = 30 * FPS

_MAX_HOLDS, _PASSAGE = 120, 2 * FPS
_CHANGES = {"shift": 3, "length": 1, "button": 1, "add": 2, "remove": 3, "burst": 1, "period": 3, "twice": 1}
_CHANGES |= {"passage": 4}
_PERIODS, _PERIOD_WEIGHTS = ((2, 12), (12, 150), (150, 600), (600, LONGEST_PERIOD)), (1, 11, 3, 5)
_MOVEMENTS = "towards", "towards", "away", "left", "right"
_UNEVEN_SHARE, _GUARDED_SHARE = 0.4, 0.25
_SHORTEST_BEAT, _LONGEST_BEAT = FPS // 2, 2 * FPS


def useful_buttons(fighter: FighterTable, has_flasks: bool) -> list[str]:
    """Return the buttons that do something for the fighter, each as often as it should be drawn."""
    buttons = ["attack"] * 5 + ["dodge"] * 2 + ["block"] * 2 + ["jump", "towards", "away"]
    for button, is_useful in (
        ("shoot", fighter.on_shoot),
        ("special", fighter.on_special),
        ("up", fighter.on_jump),
        ("item", has_flasks),
    ):
        if is_useful:
            buttons.append(button)
    return buttons


def random_loop(rng: random.Random, buttons: Sequence[str]) -> Loop:
    """Return a loop of scattered presses, or of a few that recur at uneven times. Some hold block throughout."""
    if rng.random() < _UNEVEN_SHARE:
        loop = _uneven(rng, _scattered(rng, rng.randint(_SHORTEST_BEAT, _LONGEST_BEAT), buttons))
    else:
        least, most = rng.choices(_PERIODS, _PERIOD_WEIGHTS)[0]
        loop = _scattered(rng, round(least * (most / least) ** rng.random()), buttons)
    guard = [Hold("block", 0, loop.period)] if rng.random() < _GUARDED_SHARE else []
    return _tidy(loop.period, [*guard, *loop.holds])


def _uneven(rng: random.Random, loop: Loop) -> Loop:
    """Return a long loop that plays this one over and over, with a different pause each time, so it has no rhythm."""
    brief = [hold for hold in loop.holds if hold.frames < loop.period]
    holds, start, slack = list[Hold](), 0, rng.randint(loop.period // 5, loop.period // 2)
    while start + loop.period + slack <= LONGEST_PERIOD and len(holds) + len(loop.holds) < _MAX_HOLDS:
        holds += [hold._replace(first=start + hold.first) for hold in brief]
        start += loop.period + rng.randint(-slack, slack)
    return _tidy(start, [Hold(hold.button, 0, start) for hold in loop.holds if hold not in brief] + holds)


def _scattered(rng: random.Random, period: int, buttons: Sequence[str]) -> Loop:
    """Return a loop of that period with an attack and a few other presses. Most walk towards the foe."""
    holds = (
        [Hold("towards" if rng.random() < 0.6 else rng.choice(_MOVEMENTS), 0, period)] if rng.random() < 0.85 else []
    )
    holds.append(Hold("attack", rng.randrange(period)))
    more = rng.randint(0, 2) if rng.random() < 0.5 and period < 2 * FPS else rng.randint(period // 60, 2 + period // 20)
    holds += [_random_hold(rng, period, buttons) for _ in range(more)]
    return _tidy(period, holds)


def mutate(rng: random.Random, loop: Loop, buttons: Sequence[str]) -> Loop:
    """Return the loop with one or more random changes."""
    period, holds = loop.period, list(loop.holds) or [Hold("attack", 0)]
    place, step = rng.randrange(len(holds)), rng.choice((-1, 1)) * round(20 ** rng.random())
    hold = holds[place]
    match rng.choices(list(_CHANGES), list(_CHANGES.values()))[0]:
        case "shift":
            holds[place] = hold._replace(first=hold.first + step)
        case "length":
            holds[place] = hold._replace(frames=hold.frames + step)
        case "button":
            holds[place] = hold._replace(button=rng.choice(_MOVEMENTS if hold.button in _MOVEMENTS else buttons))
        case "add":
            holds.append(_random_hold(rng, period, buttons))
        case "remove":
            del holds[place]
        case "burst":  # As a combo needs
            gap = rng.randint(4, 40)
            holds += [Hold(hold.button, hold.first + gap * count) for count in range(1, rng.randint(2, 4))]
        case "period":
            period = min(LONGEST_PERIOD, max(2, period + step))
            holds = [each._replace(frames=period) if each.frames >= loop.period else each for each in holds]
        case "passage" if period > _PASSAGE:  # One press is too little of a long loop to make a difference.
            start, fresh = rng.randrange(period), random_loop(rng, buttons)
            frames = min(fresh.period, rng.randint(_PASSAGE // 2, 3 * _PASSAGE))
            holds = [each for each in holds if each.frames >= period or not start <= each.first < start + frames]
            brief = [each for each in fresh.holds if each.first < frames and each.frames < fresh.period]
            holds += [each._replace(first=start + each.first) for each in brief]
        case "twice" if 2 * period + abs(step) <= LONGEST_PERIOD:  # Two unequal halves hide a rhythm.
            period, holds = _doubled(rng, loop, abs(step))
    changed = _tidy(period, holds)
    return mutate(rng, changed, buttons) if changed == loop or rng.random() < 0.3 else changed


def _doubled(rng: random.Random, loop: Loop, slack: int) -> tuple[int, list[Hold]]:
    """Return the period and the holds of the loop played twice, the second time with each press up to `slack` late."""
    period = 2 * loop.period + slack
    holds = [Hold(hold.button, 0, period) for hold in loop.holds if hold.frames >= loop.period]
    brief = [hold for hold in loop.holds if hold.frames < loop.period]
    late = [hold._replace(first=hold.first + loop.period + rng.randint(0, slack)) for hold in brief]
    return period, holds + brief + late


def _random_hold(rng: random.Random, period: int, buttons: Sequence[str]) -> Hold:
    """Return a press, or a hold, which is usual for a block or a direction."""
    button = rng.choice(buttons)
    is_held = rng.random() < (0.9 if button in ("block", "up", *_MOVEMENTS) else 0.15)
    return Hold(button, rng.randrange(period), rng.randint(1, min(period, FPS)) if is_held else 1)


def _tidy(period: int, holds: Sequence[Hold]) -> Loop:
    """Return the loop of these holds, fitted into the period and in the order of their frames."""
    fitted = {
        Hold(button, 0, period) if frames >= period else Hold(button, first % period, max(1, frames))
        for button, first, frames in holds[:_MAX_HOLDS]
    }
    return Loop(period, tuple(sorted(fitted, key=lambda hold: (hold.frames < period, hold.first, hold))))
