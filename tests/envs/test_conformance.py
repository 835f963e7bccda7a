"""The environments pass their libraries' own checks."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from rogueboard import envs

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Their advice on names, dictionaries and registries

QUICK = {"bots.low": 20, "bots.medium": 20, "bots.strong": 20}
BOARDS = ["chess", "enemies/level-9", "bosses/king", "gensou/chaos", "gensou/four-player", "bloody/board"]
FIGHTS = ["bloody/duel", "bloody/training", "souls/judge"]


@pytest.mark.parametrize("scenario", BOARDS)
def test_boards_pass_pettingzoos_checks(scenario):
    api_test(envs.aec_env(scenario, QUICK), 150)
    seed_test(lambda: envs.aec_env(scenario, QUICK), 20)


@pytest.mark.parametrize("scenario", FIGHTS)
def test_fights_pass_pettingzoos_checks(scenario):
    short = {"souls.seconds" if "souls" in scenario else "duel.seconds": 5}
    parallel_api_test(envs.parallel_env(scenario, short), 400)
    parallel_seed_test(lambda: envs.parallel_env(scenario, short), 100)


@pytest.mark.parametrize("scenario", BOARDS + FIGHTS)
def test_gymnasiums_check_passes(scenario):
    check_env(envs.gym_env(scenario, QUICK if scenario in BOARDS else None, render_mode="ansi"))


@pytest.mark.parametrize("scenario", ["enemies/level-9", "bloody/duel"])
def test_the_vector_fits_its_spaces_and_gymnasiums_wrappers(scenario):
    settings = {"duel.seconds": 1} if "duel" in scenario else None
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs.vector_env(scenario, 3, settings))
    assert env.observation_space == gymnasium.vector.utils.batch_space(env.single_observation_space, 3)
    assert env.reset(seed=1)[0] in env.observation_space
    for _ in range(100):
        actions = env.action_space.sample()
        assert actions in env.action_space
        assert env.step(actions)[0] in env.observation_space
    assert set(np.abs(env.return_queue)) == {1}
