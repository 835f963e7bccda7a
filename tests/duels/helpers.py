"""Scripted fights. The frame of a press is a move's first, so a startup of 10 hits on frame 11."""

import random

import pytest

import rogueboard as rb

PIECES = ("pawn", "knight", "bishop", "rook", "queen", "king")
WHITE, BLACK = 0, 1
BOTH_HUMAN = {"players.white": "human", "players.black": "human"}
ALWAYS = range(1, 100_000)


def _blow(startup, active, recovery, reach, knockback=40, **more):
    timing = {"startup": startup, "active": active, "recovery": recovery, "hitstun": 12}
    return timing | {"reach": reach, "knockback": knockback, "travel": 0, "bottom": 0, "top": 100} | more


def _shot(startup, recovery, **more):
    return _blow(startup, 1, recovery, 30, bottom=40, top=70, speed=700) | more


_MOVES = {
    "short-sword": _blow(10, 3, 14, 70),
    "lance": _blow(6, 3, 9, 65),
    "hammer": _blow(22, 5, 26, 95, 140),
    "rapier": _blow(8, 3, 13, 85, 20),
    "second-cut": _blow(8, 3, 13, 85, 20, travel=20, power=50),
    "third-cut": _blow(8, 3, 20, 85, 60, travel=20, power=50),
    "kings-sword": _blow(11, 3, 14, 90),
    "royal-decree": _blow(14, 25, 30, 70, 80, hits=5, power=60, cost=50, cooldown=600),
    "sacred-flame": _shot(8, 14, full_speed=350),
    "dart": _shot(10, 18, cost=10),
    "dodge": {"startup": 1, "active": 14, "recovery": 5, "travel": 130, "safe_from": 2, "safe_to": 11, "cost": 20},
    "blink-strike": {"travel": 200, "power": 100, "hitstun": 12, "knockback": 40},
    "diagonal-warp": {"travel": 220, "recovery": 6},
}
SPEEDS = dict(zip(PIECES, (240, 330, 210, 150, 270, 220), strict=True))
_ARENA = {"width": 960, "height": 480, "seconds": 60, "parry_rearm": 20, "blockstun": 8, "combo": 3, "protection": 20}

# Our own figures are pinned, so that tuning them breaks no test. The design's figures are never set here.
FIXED_FRAME_DATA = {f"move.{move}.{key}": value for move, table in _MOVES.items() for key, value in table.items()}
FIXED_FRAME_DATA |= {f"fighter.{piece}.speed": speed for piece, speed in SPEEDS.items()}
FIXED_FRAME_DATA |= {f"fighter.{piece}.size": [50, 90] for piece in PIECES}
FIXED_FRAME_DATA |= {f"duel.{key}": value for key, value in _ARENA.items()}


def fight(white="pawn", black="pawn", gap=30, settings=None):
    """Two people, with that many pixels between their bodies. It is a copy, since esper's steps are much slower."""
    cast = {"duel.white": white, "duel.black": black, "duel.apart": 50 + gap}
    return rb.load("bloody/duel", seed=1, settings=FIXED_FRAME_DATA | BOTH_HUMAN | cast | (settings or {})).copy()


def bots(white="pawn", black="pawn", settings=None):
    """The settings of a duel between bots, with the shipped frame data."""
    seats = {"players.white": "expert", "players.black": "average"}
    return {"duel.white": white, "duel.black": black} | seats | (settings or {})


def held(first, last):
    return range(first, last + 1)


def mashed(first, last=10_000):
    """Every other frame, which with the buffer starts a move on the first frame that allows it."""
    return range(first, last + 1, 2)


def play(duel, until, white=None, black=None):
    """Play up to and including that frame. A script maps a frame, or several, to the buttons that are down in it."""
    happenings = []
    for frame in range(duel.frame().number + 1, until + 1):
        happenings += duel.tick(_down(white, frame), _down(black, frame))
        if happenings and happenings[-1].kind == "end":
            break
    return happenings


def _down(script, frame):
    due = [names for when, names in (script or {}).items() if frame in ((when,) if isinstance(when, int) else when)]
    return " ".join(due).split()


def frames(happenings, kind, fighter=None):
    return [found.frame for found in happenings if found.kind == kind and fighter in (None, found.fighter)]


def amounts(happenings, kind="hit"):
    return [found.amount for found in happenings if found.kind == kind]


def refusals(happenings):
    return [(found.frame, found.cause) for found in happenings if found.kind == "refuse"]


def track(duel, until, side="white", white=None, black=None):
    """The side's fighter after each frame, by the frame's number."""
    seen = {duel.frame().number: duel.fighter(side)}
    for frame in range(duel.frame().number + 1, until + 1):
        play(duel, frame, white, black)
        seen[frame] = duel.fighter(side)
    return seen


def marked(seen, mark):
    """The frames in which a tracked fighter had the mark."""
    return [frame for frame, fighter in seen.items() if mark in fighter.marks]


def after_defense(attack, defense):
    return attack * 100 / (100 + defense)


def approx_units(value):
    """Health is kept in hundredths, and lengths and stamina in sixtieths."""
    return pytest.approx(value, abs=0.02)


def random_buttons(seed):
    """Endless buttons for one side. Each is held for a while, so that charges, stances and flights come about."""
    chance, down = random.Random(seed), set()
    eagerness = {"left": 0.06, "right": 0.06, "up": 0.02, "down": 0.02, "block": 0.04, "item": 0.01}
    eagerness |= {"jump": 0.03, "attack": 0.06, "shoot": 0.03, "dodge": 0.02, "special": 0.03}
    while True:
        down ^= {name for name, odds in eagerness.items() if chance.random() < (0.08 if name in down else odds)}
        yield set(down)
