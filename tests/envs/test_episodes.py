"""Seeds, seats, rewards, endings, and the vector against single environments."""

import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs
from tests.envs.helpers import BOTH_HUMAN, FOOLS_MATE, play, same


def farewells(env):
    found = []
    for agent in env.agent_iter():
        found.append((agent, *env.last()[1:4]))
        env.step(None)
    return found


def test_a_mate_on_the_last_allowed_turn_is_a_win_and_each_agent_hears_of_it_once():
    env = envs.aec_env("chess", {"max_turns": 4})
    env.reset()
    play(env, *FOOLS_MATE)
    assert env.infos["white"]["reason"] == "checkmate"
    assert farewells(env) == [("white", -1, True, False), ("black", 1, True, False)]
    env.reset()
    assert (env.agents, env.agent_selection) == (["white", "black"], "white")


def test_running_out_of_turns_truncates_and_a_draw_terminates():
    env = envs.aec_env("chess", {"max_turns": 2})
    env.reset()
    play(env, "e2e4", "e7e5")
    assert farewells(env) == [("white", 0, False, True), ("black", 0, False, True)]
    env = envs.aec_env("chess", {"board.fen": "7k/8/6K1/5Q2/8/8/8/8 w - - 0 1"})
    env.reset()
    play(env, "f5f7")
    assert farewells(env) == [("white", 0, True, False), ("black", 0, True, False)]


@pytest.mark.parametrize(("scenario", "ending"), [("bloody/duel", (True, False)), ("bloody/training", (False, True))])
def test_a_judged_fight_terminates_on_time_and_an_endless_one_is_truncated(scenario, ending):
    env = envs.gym_env(scenario, {"duel.seconds": 1})
    env.reset(seed=1)
    endings = [env.step([0] * len(env.buttons))[2:4] for _ in range(60)]
    assert endings == [(False, False)] * 59 + [ending]


def test_among_four_the_fallen_leave_at_once_and_the_rest_play_on():
    env, gone = envs.aec_env("gensou/four-player", {"spells.draft": 0}), []
    env.reset(seed=3)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            gone.append((reward, env.game().outcome is None))
            env.step(None)
        else:
            game = env.game()
            assert game.to_move == agent
            env.step(env.worlds.number_of(game.suggest("greedy").code, 0))
        if len(gone) == 2:
            break
    assert gone == [(-1, True), (-1, True)]
    assert env.agent_selection in env.agents


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("enemies/level-9", {}),
        ("bosses/jester", {}),
        ("gensou/chaos", {"players.black": "greedy"}),
        ("bloody/board", {"players.black": "greedy"}),
    ],
)
def test_episodes_are_the_games_that_load_gives(scenario, settings):
    env = envs.gym_env(scenario, settings)
    env.action_space.seed(1)
    for index, seed in enumerate([7, None]):
        assert env.reset(seed=seed)[1] == {"seed": 7, "game": index}
        game = rb.load(scenario, 7, settings, game=index)
        for _ in range(15):
            action = env.action_space.sample()
            game.play(env.decode(action))
            while game.duel:
                game.play("auto")
            _, reward, terminated, _, _ = env.step(action)
            seen = env.game()
            assert seen.digest() == game.copy(seed=seen.seed).digest()
            if game.outcome:
                assert (terminated, reward) == (True, {"white": 1, "black": -1, None: 0}[game.outcome.winner])
                break


def test_who_the_agents_are():
    assert envs.aec_env("gensou/four-player", {"players.red": "random"}).possible_agents == ["white", "black", "blue"]
    assert envs.aec_env("bosses/queen").possible_agents == ["white"]
    assert envs.aec_env("bosses/queen", BOTH_HUMAN).possible_agents == ["white", "black"]
    assert envs.parallel_env("bloody/duel").possible_agents == ["white", "black"]
    assert envs.parallel_env("souls/watcher").possible_agents == ["white"]
    env = envs.gym_env("chess", {"players.white": "random"}, side="black")
    env.reset()
    assert (env.game().to_move, env.game().turn) == ("black", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("enemies/level-9", {}),
        ("bosses/kings-son", {"max_turns": 20}),
        ("gensou/chaos", {"players.black": "low", "bots.low": 30, "max_turns": 20}),
        ("bloody/board", {"players.black": "greedy", "max_turns": 30}),
        ("bloody/duel", {"duel.seconds": 1}),
        ("souls/ash-knight", {"souls.seconds": 1}),
    ],
)
def test_each_world_of_a_vector_plays_as_a_single_environment_would(scenario, settings):
    vector, singles = envs.vector_env(scenario, 3, settings), [envs.gym_env(scenario, settings) for _ in range(3)]
    vector.reset(seed=4)
    vector.action_space.seed(4)
    for row, single in enumerate(singles):
        single.reset(seed=4)
        for _ in range(row):
            single.reset()
    ended, resets = np.zeros(3, bool), 0
    for _ in range(70):
        actions = vector.action_space.sample()
        observations, rewards, terminated, truncated, info = vector.step(actions)
        for row, single in enumerate(singles):
            if ended[row]:
                observation, told = [single.reset() for _ in singles][-1]
                result = [0, False, False]
            else:
                observation, *result, told = single.step(actions[row])
            assert same(observation, {key: value[row] for key, value in observations.items()})
            assert [rewards[row], terminated[row], truncated[row], info["game"][row]] == [*result, told["game"]]
        resets, ended = resets + ended.sum(), terminated | truncated
    assert resets >= 3


def test_in_self_play_a_vector_rewards_the_mover_and_lists_every_sides_reward():
    env = envs.vector_env("chess", 2)
    env.reset()
    for moves in zip(FOOLS_MATE, ("e2e4", "e7e5", "d2d4", "d7d5"), strict=True):
        observations, rewards, terminated, _, info = env.step([env.encode(m, row) for row, m in enumerate(moves)])
    assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
    assert (info["rewards"].tolist(), info["side"].tolist()) == ([[-1, 1], [0, 0]], [1, 0])
    assert not observations["action_mask"][0].any()


def test_two_fighters_have_a_row_each_in_a_vector():
    settings = BOTH_HUMAN | {"duel.seconds": 1}
    vector, pair = envs.vector_env("bloody/duel", 2, settings), envs.parallel_env("bloody/duel", settings)
    vector.reset(seed=2)
    pair.reset(seed=2)
    pair.reset()
    while pair.agents:
        actions = vector.action_space.sample()
        observations, rewards, *_ = vector.step(actions)
        seen, paid, *_ = pair.step({"white": actions[2], "black": actions[3]})
        assert same(seen["black"], {key: value[3] for key, value in observations.items()})
    assert rewards[2:].tolist() == [paid["white"], paid["black"]]
    assert sorted(paid.values()) == [-1, 1]
