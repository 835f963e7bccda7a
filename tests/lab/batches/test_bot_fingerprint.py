"""Telling Python bots apart, for `resume`."""

import random
import subprocess
import sys
import tempfile
import threading
from functools import cache, partial
from types import ModuleType

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.lab.execution.bot_hash import hash_bot
from tests.lab.helpers import LEVEL, ctrl_c

PLACE = 0


def nth(game, place=0):
    return game.legal_actions()[place]


def closure(place):
    return lambda game: game.legal_actions()[place]


def by_global(place):
    return type(nth)((lambda game: nth(game, PLACE)).__code__, {"nth": nth, "PLACE": place})


class Weighted:
    def __init__(self, place):
        self.weights, self.dice, self.lock, self.itself = np.array([place]), random.Random(), threading.Lock(), self

    def __call__(self, game):
        return nth(game, self.weights[0])


MAKERS = {
    "partial": lambda place: partial(nth, place=place),
    "closure": closure,
    "default": lambda place: lambda game, place=place: nth(game, place),
    "global": by_global,
    "object": Weighted,
    "method": lambda place: Weighted(place).__call__,
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_bots_are_the_same_only_if_their_values_are(make):
    assert hash_bot(make(0)) == hash_bot(make(0)) != hash_bot(make(-1))


def test_a_bot_has_one_fingerprint_in_every_process():
    script = """
import runpy, sys
hash_bot = runpy.run_path(sys.argv[1])["hash_bot"]
LIKED = {"e2e4", "d2d4", "c2c4", "g1f3"}
class Bot:
    def __call__(self, game): return game in {"a", "b", "c"} and liked(game)
def liked(game): return [move for move in game if move in LIKED]
print(hash_bot([Bot(), liked]))
"""
    command = [sys.executable, "-c", script, hash_bot.__code__.co_filename]
    assert len({subprocess.check_output(command, env={"PYTHONHASHSEED": seed}) for seed in "12"}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["partial", "closure"])
def test_only_the_same_partial_or_closure_can_resume(kind, tmp_path):
    make, batch = MAKERS[kind], {"games": 100, "seed": 1, "settings": {"max_turns": 1}, "out": tmp_path}
    with pytest.raises(rb.Interrupted):
        rb.simulate(LEVEL, bot=make(0), progress=ctrl_c(1), **batch)
    with pytest.raises(rb.FileError, match="other settings, bots"):
        rb.simulate(LEVEL, bot=make(-1), resume=True, **batch)
    assert rb.simulate(LEVEL, bot=make(0), resume=True, **batch).games == 100


def own_module(place):
    module = ModuleType("my_bots")
    source = f"PLACE = {place}\ndef choose(game): return game.legal_actions()[PLACE]"
    vars(module).update(__file__="my_bots.py")
    exec(source, vars(module))
    return module


def bot_with(expression, **names):
    return eval(f"lambda game: {expression}", {"__name__": "my_study", **names})


ELSEWHERE = {
    "closure": lambda place: bot_with("choose(game)", choose=closure(place)),
    "function": lambda place: bot_with("choose(game)", choose=own_module(place).choose),
    "module's function": lambda place: bot_with("bots.choose(game)", bots=own_module(place)),
    "module's value": lambda place: bot_with("game.legal_actions()[bots.PLACE]", bots=own_module(place)),
    "cached": lambda place: bot_with("choose(game)", choose=cache(closure(place))),
}


@pytest.mark.parametrize("make", ELSEWHERE.values(), ids=ELSEWHERE)
def test_the_values_in_a_users_other_modules_count(make):
    assert hash_bot(make(0)) == hash_bot(make(0)) != hash_bot(make(-1))


def test_the_state_of_a_library_does_not_count(monkeypatch):
    bot = bot_with("tempfile.tempdir or gettempdir()", tempfile=tempfile, gettempdir=tempfile.gettempdir)
    before = hash_bot(bot)
    monkeypatch.setattr(tempfile, "tempdir", "elsewhere")
    assert hash_bot(bot) == before
