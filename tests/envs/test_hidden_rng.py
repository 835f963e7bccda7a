"""Nothing that an agent is shown tells it a roll that is still to come."""

import pytest

from rogueboard import envs
from rogueboard.ecs import rng
from rogueboard.systems.rl import episodes
from tests.envs.helpers import same


def test_playing_ahead_on_the_game_does_not_predict_a_spawn():
    waves = [{"tile": "h8"}, {"zone": "a5:g8", "turn": 1}]
    env, predicted = envs.gym_env("enemies/level-1", {"spawn": waves}), 0
    for seed in range(20):
        env.reset(seed=seed)
        ahead = env.game()
        action = ahead.legal_actions()[0]
        ahead.play(action)
        env.step(env.encode(action))
        assert len(ahead.units()) == len(env.game().units())
        predicted += str(ahead) == str(env.game())
    assert predicted < 5


def test_a_fights_copy_has_other_dice_and_is_repeatable():
    env = envs.gym_env("souls/watcher")
    env.reset(seed=1)
    copied = env.game()
    assert copied.seed != 1 and copied.digest() == env.game().digest()
    assert rng.RngState(copied.world).game != rng.RngState(env.worlds._world).game


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["enemies/level-9", "bosses/king", "gensou/chaos", "souls/judge"])
def test_observations_and_masks_are_the_same_under_other_dice(scenario):
    env = envs.gym_env(scenario, {"players.black": "random"} if scenario[0] in "bg" else None)
    env.reset(seed=1)
    env.action_space.seed(1)
    for step in range(100):
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            observation, _ = env.reset()
        rng.seed_game(env.worlds._world, step, 99)
        episodes.write_observation(env.worlds._world, 0, 0, True)
        assert same(observation, env.worlds.observe(0))
