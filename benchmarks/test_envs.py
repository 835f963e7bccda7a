"""The vector environment against PettingZoo's own chess."""

import numpy as np
from pettingzoo.classic.chess import chess

from benchmarks.conftest import timed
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
