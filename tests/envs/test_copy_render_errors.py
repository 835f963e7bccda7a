"""Copies, pictures and refusals."""

import copy
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.renderers.export import duel_frame
from tests.envs.helpers import FOOLS_MATE, play, same


def advance(env):
    """One random step. It answers with what is seen afterwards."""
    if hasattr(env, "agent_iter"):
        env.step(env.action_space(env.agent_selection).sample())
        return env.last()[0]
    if hasattr(env, "agents"):
        return env.step({side: env.action_space(side).sample() for side in env.agents})[0]["white"]
    return env.step(env.action_space.sample())[0]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "make",
    [
        lambda: envs.aec_env("gensou/chaos"),
        lambda: envs.parallel_env("souls/watcher"),
        lambda: envs.gym_env("bloody/board", {"players.black": "random"}),
        lambda: envs.vector_env("enemies/level-4", 3),
    ],
)
def test_a_copy_is_independent_and_plays_on_alike(make, duplicate):
    env = make()
    env.reset(seed=1)
    for space in env.action_spaces.values() if hasattr(env, "agents") else [env.action_space]:
        space.seed(1)
    advance(env)
    twin, before = duplicate(env), env.game().digest()
    ahead = [advance(twin) for _ in range(3)]
    assert env.game().digest() == before != twin.game().digest()
    assert all(same(seen, advance(env)) for seen in ahead)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["enemies/level-4", "souls/watcher"])
def test_pictures_follow_the_game(scenario):
    text, image = envs.gym_env(scenario, render_mode="ansi"), envs.vector_env(scenario, 2, render_mode="rgb_array")
    text.reset(seed=1)
    image.reset(seed=1)
    assert text.render() == str(rb.load(scenario, 1))
    first, _ = image.render()
    for _ in range(20):
        advance(image)
    assert (first.dtype, first.shape[2]) == (np.uint8, 3)
    assert (first != image.render()[0]).any()


def test_a_picture_shows_a_boss_in_its_own_look():
    frame = rb.load("souls/watcher", 1).frame()
    disguised = replace(frame, ring=replace(frame.ring, boss=replace(frame.ring.boss, look="judge")))
    assert duel_frame.render_frame(frame) != duel_frame.render_frame(disguised)


@pytest.mark.parametrize("action", [0, -1, 10**6, 10**30, 796.0, "e2e4", None, True, [796, 796]])
def test_an_illegal_action_raises_and_changes_nothing(action):
    for env in envs.aec_env("chess"), envs.gym_env("chess"):
        env.reset(seed=1)
        with pytest.raises(rb.IllegalAction):
            env.step(action)
        assert env.game().turn == 0
        env.step(796)


def test_one_illegal_action_leaves_every_world_as_it_was():
    env = envs.vector_env("chess", 3)
    env.reset()
    with pytest.raises(rb.IllegalAction, match="action 5 is not legal in world 2"):
        env.step([796, 796, 5])
    assert env.game(0).turn == 0


def test_only_a_sample_from_before_the_reset_is_forgiven():
    env = envs.gym_env("chess", {"players.black": "random", "board.fen": "7k/p7/8/8/8/8/P7/K7 w - - 0 1"})
    env.reset(seed=1)
    play(env, "a2a4", "a1b2", "b2c3")
    stale = env.action_space.sample()
    env.reset()
    assert env.step(stale)[4]["ignored"]
    assert env.game().turn == 0
    env.reset()
    with pytest.raises(rb.IllegalAction):
        env.step(int(stale))


@pytest.mark.parametrize("actions", [{}, {"white": [0] * 14}, {"white": [0] * 14, "black": [2] * 14}])
def test_bad_buttons_raise(actions):
    env = envs.parallel_env("bloody/duel")
    env.reset()
    with pytest.raises(rb.IllegalAction, match="buttons"):
        env.step(actions)


def test_a_step_needs_a_game():
    env = envs.aec_env("chess")
    with pytest.raises(rb.RogueboardError, match="call reset"):
        env.step(796)
    env.reset()
    with pytest.raises(rb.IllegalAction, match="resign"):
        env.encode("resign")
    play(env, *FOOLS_MATE)
    env.step(None)
    env.step(None)
    with pytest.raises(rb.IllegalAction, match="call reset"):
        env.step(796)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: envs.gym_env("souls/run"), "take one boss"),
        (lambda: envs.aec_env("enemies/horde-256"), "4,295,557,121 actions"),
        (lambda: envs.aec_env("bloody/duel"), "use parallel_env"),
        (lambda: envs.parallel_env("chess"), "use aec_env"),
        (lambda: envs.vector_env("chess", 0), "from 1 to"),
        (lambda: envs.vector_env("chess", 10**9), "from 1 to"),
        (lambda: envs.gym_env("souls/judge", side="black"), "can play white, not 'black'"),
        (lambda: envs.gym_env("chess", {"players.white": "low"}), "bots have every seat"),
        (lambda: envs.gym_env("chess", render_mode="film"), "human or ansi or rgb_array"),
        (lambda: envs.gym_env("chess").reset(seed=-1), "seed"),
        (lambda: envs.gym_env("chess", {"board.fen": "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"}).reset(), "anything to decide"),
    ],
)
def test_refusals_say_why(make, message):
    with pytest.raises(rb.ScenarioError, match=message):
        make()


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=200, check=False)


def test_without_the_extra_the_import_says_what_to_install():
    done = python("import sys; sys.modules['pettingzoo'] = None; import rogueboard.envs")
    assert 'pip install ".[envs]"' in done.stderr


@pytest.mark.slow
def test_nothing_imports_pyglet():
    draw = "env = rb.envs.gym_env('bloody/duel', render_mode='rgb_array'); env.reset(); env.render()"
    assert python(f"import sys, rogueboard as rb; {draw}; print('pyglet' in sys.modules)").stdout == "False\n"
