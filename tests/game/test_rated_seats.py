"""A rated bot takes any seat on a board, is the default there, and tells its policy."""

from collections import Counter

import pytest
from scipy.stats import chisquare

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.text.bot_names import player_name
from rogueboard.systems.ai.ratings import DEFAULT_BOT

WAYS_TO_NAME = {
    "suggest": lambda bot: rb.load("enemies/level-1", 1).suggest(bot),
    "policy": lambda bot: rb.load("enemies/level-1", 1).policy(bot),
    "--bot": lambda bot: BatchJob.fill(modes.load("chess"), bot),
    "[players]": lambda bot: modes.load("chess", {"players.black": bot}),
    "boss.level": lambda bot: modes.load("bosses/queen", {"boss.level": bot}),
    "[[expect]]": lambda bot: rb.expect(
        "enemies/level-1", games=2, settings={"expect": [{"bot": bot, "turns": "1.."}]}
    ),
    "a campaign's --bot": lambda bot: modes.load("campaign").bot(bot),
}


@pytest.mark.parametrize("way", WAYS_TO_NAME)
def test_any_whole_rating_in_the_range_is_a_bot_and_a_near_miss_is_told_the_range(way):
    for bot in "elo-600", " ELO-1234", "elo-2200":
        WAYS_TO_NAME[way](bot)
    for bot in "elo-599", "elo-2201", "elo1200", "elo-1200.5", "1200", "elo", "elo-01200", "elo-" + "9" * 30:
        with pytest.raises(rb.ScenarioError, match="elo-600 to elo-2200"):
            WAYS_TO_NAME[way](bot)


@pytest.mark.parametrize(
    ("typed", "meant"), [("Elo 1500", 1500), ("elo_800", 800), (1200, 1200), ("beginner", 900), ("club player", 1600)]
)
def test_another_spelling_is_corrected(typed, meant):
    with pytest.raises(rb.ScenarioError, match=rf"did you mean elo-{meant}\?"):
        modes.load("chess").bot(typed)


@pytest.mark.parametrize("name", ["bloody/duel", "souls/watcher", "souls/run"])
def test_a_rated_bot_cannot_fight(name):
    with pytest.raises(rb.ScenarioError, match="elo-900 plays only on a board"):
        rb.simulate(name, 1, bot="elo-900")
    with pytest.raises(rb.ScenarioError, match=r"players\.white: elo-900 plays only on a board"):
        rb.load(name, settings={"players.white": "elo-900"})


@pytest.mark.parametrize(
    ("name", "seats"),
    [("enemies/level-1", 1), ("chess", 2), ("bloody/board", 2), ("gensou/four-player", 4), ("campaign", 1)],
)
def test_it_is_the_default_in_every_seat_of_a_batch(name, seats):
    assert list(BatchJob.fill(modes.load(name)).bots.values()) == [DEFAULT_BOT] * seats


def test_a22_each_boss_has_a_rating_of_its_tier_and_the_designs_bad_moves():
    low, medium, strong = range(600, 901), range(900, 1401), range(1500, 2201)
    for name, tier, every in ("kings-son", medium, 3), ("queen", low, 5), ("jester", medium, 4), ("king", strong, 0):
        boss = modes.load(f"bosses/{name}").resolved["boss"]
        assert int(boss["level"].removeprefix("elo-")) in tier
        assert boss["bad_move_every"] == every


def test_pgn_and_a_batchs_replay_name_it_plainly():
    assert '[Black "Casual player (1200)"]' in rb.load("chess", 1).pgn()
    job = BatchJob.fill(modes.load("enemies/level-1"), "elo-850")
    assert job.player.rerun(1, 0).replay().stage.names == {"white": "Beginner (850)"}
    assert [player_name(name) for name in ("elo-2200", "low")] == ["Expert (2200)", "low"]


def queen_before_a_bad_move():
    game = rb.load("bosses/queen", 1, {"boss.bad_move_every": 2})
    game.play("e2e4")
    game.step("d1h5")
    return game


def with_red_tiles():
    game = rb.load("enemies/level-4", 3)
    while not game.highlighted():
        game.play(game.suggest())
    return game


@pytest.mark.parametrize(
    ("start", "bot"),
    [
        (lambda: rb.load("chess", 1), "elo-1350"),
        (lambda: rb.load("chess", 1), "random"),
        (with_red_tiles, "elo-700"),
        (lambda: rb.load("gensou/standard", 1), "elo-900"),
        (queen_before_a_bad_move, "boss"),
    ],
)
def test_the_policy_is_what_the_bot_draws_from(start, bot):
    game, draws = start(), 150
    before, policy = game.digest(), game.policy(bot)
    assert (list(policy), game.digest()) == (game.legal_actions(), before)
    assert sum(policy.values()) == pytest.approx(1)
    drawn = Counter(game.copy(seed=seed).suggest(bot) for seed in range(draws))
    assert all(policy[action] > 0 for action in drawn)
    likeliest = sorted(policy, key=policy.get)[::-1]
    groups = [group for group in (likeliest[:1], likeliest[1:2], likeliest[2:4], likeliest[4:]) if policy[group[0]]]
    expected = [draws * sum(map(policy.get, group)) for group in groups]
    assert len(groups) > 1
    assert chisquare([sum(drawn[action] for action in group) for group in groups], expected).pvalue > 0.001


def test_a_bot_that_draws_nothing_is_sure_of_its_move_and_a_finished_game_has_no_policy():
    game = with_red_tiles()
    policy = game.policy("greedy")
    assert list(policy) == game.legal_actions()
    assert {action: chance for action, chance in policy.items() if chance} == {game.suggest("greedy"): 1}
    game.resign()
    assert game.policy("elo-900") == {}
