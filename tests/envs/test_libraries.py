"""What Gymnasium's tools and Stable-Baselines3 expect of an environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec

import rogueboard as rb
from rogueboard import envs
from tests.envs.helpers import FOOLS_MATE, same
from tests.window.conftest import display  # noqa: F401

LEVEL, ID = "enemies/level-4", "rogueboard/enemies-level-4-v0"


def row_of(observations, row):
    return {key: value[row] for key, value in observations.items()}


def test_a_fights_action_masks_have_two_entries_for_each_button():
    env, vector = envs.gym_env("bloody/duel"), envs.vector_env("bloody/duel", 3)
    observation, _ = env.reset(seed=1)
    vector.reset(seed=1)
    up, down = env.action_masks().reshape(len(env.buttons), 2).T
    assert up.all() and not down.all()
    assert down.tolist() == (observation["action_mask"] == 2).tolist()
    assert vector.action_masks().tolist() == [env.action_masks().tolist()] * 3


def test_a_boards_action_masks_are_its_legal_actions():
    env = envs.gym_env("chess")
    env.reset(seed=1)
    assert set(np.flatnonzero(env.action_masks())) == set(map(env.encode, env.game().legal_actions()))


@pytest.mark.parametrize("make", [envs.gym_env, lambda name: envs.vector_env(name, 2)])
def test_a_pickled_action_space_holds_nothing_of_ours(make):
    env = make("chess")
    env.reset(seed=1)
    pickled = pickle.dumps(env.action_space)
    assert b"rogueboard" not in pickled
    assert pickle.loads(pickled) == env.action_space


def test_make_gives_the_scenario_of_an_id_with_its_settings():
    env = gymnasium.make(f"rogueboard.envs:{ID}", settings={"enemy.grunt.hp": 7}, render_mode="ansi_list")
    env.reset(seed=3)
    assert env.render() == [str(rb.load(LEVEL, 3, {"enemy.grunt.hp": 7}))]
    assert EnvSpec.from_json(gymnasium.spec(ID).to_json()).kwargs == {"scenario": LEVEL}
    assert gymnasium.make("rogueboard/scenario-v0", scenario="chess").action_space.n == 4673
    assert not {"rogueboard/souls-run-v0", "rogueboard/campaign-v0"} & set(gymnasium.registry)


@pytest.mark.parametrize(("name", "settings"), [(ID, {}), ("rogueboard/chess-v0", {"players.black": "random"})])
def test_make_vec_with_a_list_of_seeds_plays_as_gymnasiums_own_vector_does(name, settings):
    settings = settings | {"max_turns": 4}
    ours, theirs = (gymnasium.make_vec(name, 3, mode, settings=settings) for mode in (None, "sync"))
    assert type(ours) is type(envs.vector_env(LEVEL, num_envs=1))
    assert same(ours.reset(seed=[5, 9, 5])[0], theirs.reset(seed=[5, 9, 5])[0])
    endings = 0
    for _ in range(10):
        actions = ours.action_space.sample()
        (seen, *results, info), (expected, *their_results, their_info) = ours.step(actions), theirs.step(actions)
        assert same(seen, expected) and np.array_equal(results, their_results)
        for key in "game", "winner", "_winner", "reason":
            assert np.array_equal(info.get(key), their_info.get(key))
        endings += "winner" in info
    assert endings


def test_make_vec_leaves_the_other_side_to_its_bot():
    env = gymnasium.make_vec("rogueboard/chess-v0", 1)
    env.reset(seed=1)
    env.step([env.encode("e2e4")])
    assert env.game().to_move == "white"


def test_a_vectors_last_info_has_the_winner():
    env = envs.vector_env("chess", 2)
    env.reset()
    for moves in zip(("e2e4", "e7e5", "d2d4", "d7d5"), FOOLS_MATE, strict=True):
        info = env.step([env.encode(move, row) for row, move in enumerate(moves)])[-1]
    assert [info[key].tolist() for key in ("winner", "reason", "_winner")] == [
        [None, "black"],
        [None, "checkmate"],
        [False, True],
    ]


def test_a_reset_mask_leaves_the_other_worlds_alone():
    env = envs.vector_env(LEVEL, 2)
    env.reset(seed=1)
    before = env.step(env.action_space.sample())[0]
    after, info = env.reset(options={"reset_mask": np.array([False, True])})
    assert same(row_of(after, 0), row_of(before, 0))
    assert (info["game"].tolist(), env.game(1).turn) == ([0, 3], 0)


@pytest.mark.parametrize("seed", [[1], [1, -1], [1, "2"], "12"])
def test_bad_seeds_change_no_world(seed):
    env = envs.vector_env(LEVEL, 2)
    env.reset(seed=4)
    with pytest.raises(rb.ScenarioError, match="seed"):
        env.reset(seed=seed)
    info = env.reset()[1]
    assert (info["seed"].tolist(), info["game"].tolist()) == ([4, 4], [2, 3])


@pytest.mark.parametrize("make", [envs.gym_env, lambda name: envs.vector_env(name, 1)])
def test_an_unseeded_reset_draws_its_seed_from_np_random(make):
    fresh, used = make(LEVEL), make(LEVEL)
    used.reset(seed=1)

    def dealt(env, entropy):
        env.np_random = np.random.default_rng(entropy)
        return [(info["seed"], info["game"]) for _, info in (env.reset(), copy.deepcopy(env).reset())]

    first = dealt(fresh, 5)
    assert first == dealt(used, 5) != dealt(used, 6)
    assert first[1] == (first[0][0], 1)


@pytest.mark.window
def test_human_rendering_shows_each_step_in_a_window(display, monkeypatch):  # noqa: F811
    env = envs.gym_env("chess", {"players.black": "random"}, render_mode="human")
    env.metadata["render_fps"] = 1000
    env.reset(seed=1)
    import pyglet

    window, shown = env._viewer.window, []
    grab = pyglet.image.get_buffer_manager().get_color_buffer
    monkeypatch.setattr(window, "flip", lambda: shown.append(bytes(grab().get_image_data().get_bytes())))
    assert env.render() is None
    env.step(env.encode("e2e4"))
    assert len(shown) == 2 and shown[0] != shown[1]
    assert pickle.loads(pickle.dumps(env)).game().turn == 2
    env.close()
    assert window not in pyglet.app.windows
