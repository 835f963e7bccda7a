"""The vector environment against PettingZoo's own chess, and on two threads against one."""

import zlib

import numpy as np
import pytest
from pettingzoo.classic.chess import chess

from benchmarks.conftest import digest_of, timed
from rogueboard import envs

WORLDS, STEPS, PEER_STEPS = 1024, 200, 400


def test_vector_chess(race, report):
    """Both replay random games that were drawn beforehand, and hand out an observation and a mask at each step."""
    ours, theirs, random = envs.vector_env("chess", WORLDS), chess.raw_env(), np.random.default_rng(1)
    ours.action_space.seed(1)

    def play_ours(choose):
        ours.reset(seed=1)
        for step in range(STEPS):
            ours.step(choose(step))

    def play_theirs(choose):
        theirs.reset()
        for step in range(PEER_STEPS):
            if any(theirs.terminations.values()):
                theirs.reset()
            theirs.step(choose(step, theirs.last()[0]["action_mask"]))

    our_moves, their_moves = {}, {}
    play_ours(lambda step: our_moves.setdefault(step, ours.action_space.sample()))
    play_theirs(lambda step, mask: their_moves.setdefault(step, random.choice(np.flatnonzero(mask))))
    rounds = race(lambda: play_ours(our_moves.get), timed(lambda: play_theirs(their_moves.get)), 7)
    rates = np.array([(WORLDS * STEPS / us, PEER_STEPS / them) for us, them in rounds])
    detail = "{:,.0f} against {:,.0f} positions a second".format(*np.median(rates, axis=0))
    report("vector_env of 1,024 against PettingZoo's chess", list(rates[:, 0] / rates[:, 1]), detail, at_least=100)


@pytest.mark.parametrize("scenario", ["chess", "enemies/level-9", "bosses/queen"])
def test_two_workers(race, compare, benchmark, scenario):
    """Both replay the same random games. Against the Queen, each step includes her thinking."""
    one, two = (envs.vector_env(scenario, WORLDS, workers=workers) for workers in (1, 2))
    steps = 3 if benchmark.disabled else STEPS // (4 if scenario == "bosses/queen" else 1)
    one.action_space.seed(1)
    one.reset(seed=1)
    moves = []
    for _ in range(steps):
        moves.append(one.action_space.sample())
        one.step(moves[-1])
    last = {}

    def play(env):
        env.reset(seed=1)
        for actions in moves:
            last[env] = env.step(actions)[0]["observation"]

    rounds = race(lambda: play(two), timed(lambda: play(one)), 7)
    assert (last[one] == last[two]).all()
    ours, theirs = ([WORLDS * steps / each for each in seconds] for seconds in zip(*rounds, strict=True))
    what = f"vector_env of 1,024 in {scenario}: two workers ÷ one"
    compare(what, ours, theirs, "positions", digest_of(zlib.crc32(last[one])), at_least=1.7)
