"""Random buttons, under ordinary and extreme settings."""

import itertools
import os
import random
from dataclasses import fields
from operator import attrgetter

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.systems.duel.settings import DuelTable, FighterTable, MoveTable
from tests.duels.helpers import BOTH_HUMAN, PIECES, random_buttons

pytestmark = pytest.mark.slow

ROUNDS = max(1, int(os.environ.get("ROGUEBOARD_SOAK_GAMES", 0)) // 100)
PAIRINGS = list(itertools.combinations_with_replacement(PIECES, 2))
OTHER_WAY = {"left": "right", "right": "left"}
OTHER_SIDE = {"white": "black", "black": "white"}
SHORT = {"duel.seconds": 15, "duel.apart": 120, "duel.width": 600}


def check(frame):
    ring = frame.ring
    for body in frame.fighters:
        box = body.hurtbox
        assert -1e-9 <= box.left <= box.right <= ring.width + 1e-9, body
        assert 0 <= box.bottom <= box.top <= ring.height + 1e-9, body
        assert 0 <= body.health <= body.max_health, body
        assert 0 <= body.stamina <= body.max_stamina, body
        assert (body.state == "down") == (body.health == 0), body
    assert all(0 <= shot.box.left + shot.box.right <= 2 * ring.width + 1e-9 for shot in frame.shots)


def overlap(frame):
    one, other = (body.hurtbox for body in frame.fighters)
    across, up = min(one.right, other.right) - max(one.left, other.left), min(one.top, other.top)
    return across > 1e-9 and up - max(one.bottom, other.bottom) > 1e-9


def mash(duel, seed):
    white, black = random_buttons(2 * seed), random_buttons(2 * seed + 1)
    while not duel.outcome:
        happenings = duel.tick(next(white), next(black))
        frame = duel.frame()
        check(frame)
        assert all(found.amount >= 0 for found in happenings)
        # One who is hit out of a roll is solid again only from the next frame.
        rolling = any(body.move and frame.ring.moves[body.move].kind == "roll" for body in frame.fighters)
        interrupted = any(found.kind in ("hit", "parry") for found in happenings)
        assert rolling or interrupted or not overlap(frame), frame
    assert duel.outcome.winner in OTHER_SIDE
    assert duel.outcome.reason == "tie" or duel.fighter(duel.outcome.winner).health > 0
    assert frame.number <= 60 * duel.settings["duel"]["seconds"]


@pytest.mark.parametrize(("white", "black"), PAIRINGS)
def test_random_buttons_break_no_invariant(white, black):
    for seed in range(ROUNDS):
        settings = BOTH_HUMAN | SHORT | {"duel.white": white, "duel.black": black}
        mash(rb.load("bloody/duel", seed, settings).copy(), 100 * seed + PAIRINGS.index((white, black)))


def limits(table):
    """The least and the most of each number that the table allows."""
    bounds = {
        name: [getattr(rule, end) for rule in field.metadata for end in ("ge", "le") if hasattr(rule, end)]
        for name, field in table.model_fields.items()
    }
    return {name: ends for name, ends in bounds.items() if len(ends) == 2}


def extreme_settings(seed):
    """Two pieces, with some of their figures at the ends of what is allowed."""
    chance = random.Random(seed)
    white, black = chance.choices(PIECES, k=2)
    kits = rb.load("bloody/duel").frame().ring.kits
    tables = {"duel": DuelTable} | {f"fighter.{piece}": FighterTable for piece in (white, black)}
    tables |= {f"move.{move}": MoveTable for piece in (white, black) for move in kits[piece].moves.values()}
    choices = {f"{key}.{name}": ends for key, table in tables.items() for name, ends in limits(table).items()}
    while True:
        settings = {key: chance.choice(ends) for key, ends in choices.items() if chance.random() < 0.08}
        settings |= {f"fighter.{piece}.size": chance.choices([10, 51, 200], k=2) for piece in (white, black)}
        settings |= {"duel.parry": chance.choice(["stun", "damage_bonus"]), "duel.overdraft": chance.random() < 0.5}
        settings = SHORT | settings | BOTH_HUMAN | {"duel.white": white, "duel.black": black, "duel.seconds": 6}
        try:
            modes.load("bloody/duel", settings)
        except rb.ScenarioError:
            continue
        return settings


@pytest.mark.parametrize("seed", range(30 * ROUNDS))
def test_extreme_settings_break_no_invariant(seed):
    settings = extreme_settings(seed)
    duel = rb.load("bloody/duel", seed, settings).copy()
    mash(duel, seed)
    fought = rb.simulate("bloody/duel", 4, seed, settings, workers=1)
    assert fought.outcomes["white"] + fought.outcomes["black"] == 4


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_extreme_settings_overflow_nothing_in_the_interpreter(seed):
    settings = extreme_settings(seed)
    compiled, interpreted = (modes.start(modes.load("bloody/duel", settings, how), seed) for how in (False, True))
    mash(compiled, seed)
    mash(interpreted, seed)
    assert compiled.digest() == interpreted.digest()


MIRRORED = {"x", "facing", "id", "side", "buttons", "hitbox"}
unmirrored_fields = attrgetter(*(field.name for field in fields(rb.Fighter) if field.name not in MIRRORED))


def from_middle(body, way):
    """The fighter as it looks from the front, or with -1 from behind."""
    x = way * round(60 * (body.x - SHORT["duel.width"] / 2))
    return x, way * body.facing, unmirrored_fields(body)


@pytest.mark.parametrize(("one", "other"), PAIRINGS)
def test_swapping_sides_and_directions_gives_the_mirrored_fight(one, other):
    for seed in range(ROUNDS):
        rules = BOTH_HUMAN | SHORT | {"duel.parry": ("stun", "damage_bonus")[(seed + len(one + other)) % 2]}
        duel = rb.load("bloody/duel", 1, rules | {"duel.white": one, "duel.black": other}).copy()
        twin = rb.load("bloody/duel", 1, rules | {"duel.white": other, "duel.black": one}).copy()
        hands = random_buttons(f"{seed} {one} {other}"), random_buttons(f"{one} {other} {seed}")
        while not duel.outcome:
            buttons = [next(hand) for hand in hands]
            duel.tick(*buttons)
            twin.tick(*({OTHER_WAY.get(name, name) for name in down} for down in reversed(buttons)))
            ours, theirs = duel.frame().fighters, reversed(twin.frame().fighters)
            assert [from_middle(body, 1) for body in ours] == [from_middle(body, -1) for body in theirs]
        assert twin.outcome.winner == ("black" if duel.outcome.reason == "tie" else OTHER_SIDE[duel.outcome.winner])
