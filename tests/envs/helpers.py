import numpy as np

from rogueboard import envs

BOTH_HUMAN = {"players.black": "human"}
FOOLS_MATE = "f2f3", "e7e5", "g2g4", "d8h4"


def play(env, *moves):
    for move in moves:
        env.step(env.encode(move))


def plane(env, observation, feature):
    """The tiles on which the feature is not 0, with its value there."""
    values = observation["observation"][..., env.features.index(feature)]
    return {f"{chr(97 + x)}{y + 1}": int(values[y, x]) for y, x in np.argwhere(values)}


def scalar_features(env, observation):
    return dict(zip(env.features, observation["observation"].tolist(), strict=True))


def same(first, second):
    return all(np.array_equal(first[key], second[key]) for key in ("observation", "action_mask"))


def positions(scenario, settings, steps, seed=1):
    """Random play by every agent. It yields the environment and the observation of whoever is asked."""
    env, random = envs.aec_env(scenario, settings), np.random.default_rng(seed)
    env.reset(seed=seed)
    for _ in range(steps):
        if not env.agents:
            env.reset()
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
            continue
        yield env, observation
        allowed = np.flatnonzero(observation["action_mask"])
        rare = allowed[allowed >= observation["observation"][..., 0].size ** 2]
        env.step(random.choice(rare if len(rare) and random.random() < 0.5 else allowed))
