"""A vector environment's workers share its worlds, and change no result."""

import pickle
import threading
import time

import gymnasium
import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.envs.env_threads import EnvThreads


def threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("env_")}


def played(env, steps):
    """All that the environment returns over some random steps, with a partial reset among them."""
    env.action_space.seed(2)
    returned = [env.reset(seed=1)]
    for step in range(steps):
        returned.append(env.step(env.action_space.sample()))
        if step == 3:
            returned.append(env.reset(options={"reset_mask": np.arange(env.num_envs) >= env.num_envs - 4}))
    env.close()
    return returned


@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("enemies/level-4", {"max_turns": 6}),
        ("bosses/queen", {}),
        ("bloody/duel", {"players.white": "human", "players.black": "human"}),
    ],
)
def test_any_number_of_workers_gives_the_same_results(scenario, settings):
    alone = played(envs.vector_env(scenario, 7, settings), 15)
    for workers in 2, 3, 9:
        np.testing.assert_equal(played(envs.vector_env(scenario, 7, settings, workers=workers), 15), alone)


def test_an_illegal_action_in_the_last_workers_share_moves_no_world():
    env = envs.vector_env("chess", 4, workers=2)
    env.reset(seed=1)
    legal = env.action_space.sample()
    for wrong in 0, -1, 10**9:
        with pytest.raises(rb.IllegalAction, match="world 3"):
            env.step(np.array([*legal[:3], wrong]))
    assert [env.game(world).turn for world in range(4)] == [0] * 4
    env.close()


def test_an_error_on_a_worker_reaches_the_caller_after_all_have_stopped():
    env, done = envs.vector_env("chess", 3, workers=3), []

    def task(world, first, end):
        done.append(first)
        if first == 2:
            raise ValueError("the third")

    with pytest.raises(ValueError, match="the third"):
        env.worlds._threads.run(task)
    assert sorted(done) == [0, 1, 2]
    env.close()


def test_there_are_no_threads_by_default_or_after_closing_and_a_copy_keeps_its_workers():
    before = threads()
    envs.vector_env("chess", 4).reset(seed=1)
    assert threads() <= before
    env = gymnasium.make_vec("rogueboard/enemies-level-4-v0", 4, workers=2)
    env.reset(seed=1)
    assert threads() - before
    twin, actions = pickle.loads(pickle.dumps(env)), env.action_space.sample()
    np.testing.assert_equal(twin.step(actions), env.step(actions))
    assert twin.worlds.workers == 2
    env.close()
    twin.close()
    assert threads() <= before


@pytest.mark.parametrize("workers", [0, -1, 1.5, "2", 257])
def test_a_bad_number_of_workers_is_refused(workers):
    with pytest.raises(rb.ScenarioError, match="workers: expected"):
        envs.vector_env("chess", 4, workers=workers)


def test_a_slow_thread_is_given_fewer_games_and_each_game_still_runs_once():
    threads, runs = EnvThreads(["quick", "slow"], 1024), []

    def task(world, first, end):
        time.sleep(0.002 * (world == "slow"))
        runs[-1][world] = range(first, end)

    for _ in range(10):
        runs.append({})
        threads.run(task)
    threads.close()
    assert all([*run["quick"], *run["slow"]] == list(range(1024)) for run in runs)
    assert len(runs[-1]["slow"]) < len(runs[0]["slow"]) == 512
