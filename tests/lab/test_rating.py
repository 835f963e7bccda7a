"""`rate`, and a rating as the target of `tune` or of an [[expect]] table."""

import json

import pytest

import rogueboard as rb
from rogueboard.lab.output.formatting import RATED_BOTS_NOTE
from tests.lab.helpers import LEVEL, ctrl_c, deterministic_results
from tests.lab.pretend_games import logistic, pretend_games, pretend_wins_or_draws
from tests.lab.test_comparison import words_of

HP = "enemy.grunt.hp"  # It starts at 2.


@pytest.fixture
def played(monkeypatch):
    """Each of the grunt's hit points is worth 300 points of rating, so the level's own rating is 900."""
    return pretend_games(
        monkeypatch, lambda rating, settings: logistic(300 + 300 * settings["enemy"]["grunt"]["hp"])(rating)
    )


def test_the_games_go_to_the_ratings_near_the_answer(played):
    found = rb.rate(LEVEL, seed=1)
    assert 860 < found.rating.low < 900 < found.rating.high < 940 and found.beyond is None
    games = {point.rating: point.games for point in found.curve}
    assert games == {int(bot[4:]): len(numbers) for bot, numbers in played.items()}
    assert (games[900], games[1600], games[2200], sum(games.values())) == (640, 80, 26, found.games)


def test_a_number_of_games_is_played_at_every_rating(played):
    assert {point.games for point in rb.rate(LEVEL, 30, 1).curve} == {30}


@pytest.mark.parametrize(("chance", "beyond", "words"), [(0.9, "below", "under 600"), (0.1, "above", "over 2200")])
def test_a_rating_beyond_the_bots_is_null(chance, beyond, words, monkeypatch, cli):
    pretend_games(monkeypatch, lambda *_: chance)
    found = json.loads(cli(f"rate {LEVEL} --seed 1 --json").stdout)
    assert (found["rating"], found["beyond"], len(found["curve"])) == (None, beyond, 9)
    assert words in cli(f"rate {LEVEL} --seed 1").stdout


def test_a_draw_is_not_a_win_and_is_shown(monkeypatch):
    pretend_wins_or_draws(monkeypatch, lambda *_: 0.3)
    found = rb.rate(LEVEL, 200, 1)
    assert found.beyond == "above" and all(point.draws == round(200 * (1 - point.wins.value)) for point in found.curve)


def test_wins_that_fall_with_rating_get_a_warning(monkeypatch):
    pretend_games(monkeypatch, lambda rating, _: 0.8 if rating < 1500 else 0.2)
    assert "wins less than" in rb.rate(LEVEL, seed=1).warnings[0]


def test_the_terminal_and_the_page_plot_it_and_say_what_the_bots_rest_on(played, cli, tmp_path):
    printed = cli(f"rate {LEVEL} --seed 1 --out o").stdout
    found = json.loads((tmp_path / "o" / "rating.json").read_text())
    for words in " ".join(printed.split()), words_of(tmp_path / "o" / "report.html"):
        assert "The rating that wins half is {value} ({low} to {high})".format(**found["rating"]) in words
        assert RATED_BOTS_NOTE in words and "a draw or a timeout" in words
    bars = [line.count("█") for line in printed.splitlines() if "|" in line]
    assert bars == [round(20 * point["wins"]["value"]) for point in found["curve"]]
    assert (tmp_path / "o" / "report.html").read_text("utf-8").count("<circle") == len(found["curve"])


def test_neither_the_workers_nor_a_resume_change_the_result(played, tmp_path):
    with pytest.raises(rb.Interrupted) as caught:
        rb.rate(LEVEL, seed=1, out=tmp_path, workers=2, progress=ctrl_c(1, plays=4))
    assert (caught.value.result.rating, caught.value.result.beyond) == (None, None)
    assert "gives no rating" in words_of(tmp_path / "report.html")
    resumed = rb.rate(LEVEL, out=tmp_path, resume=True, workers=3)
    assert deterministic_results(resumed) == deterministic_results(rb.rate(LEVEL, seed=1, workers=1))


def test_a_point_of_the_curve_is_a_batch_of_real_games():
    settings = {"max_turns": 6}
    point = rb.rate(LEVEL, 20, 1, settings).curve[0]
    batch = rb.simulate(LEVEL, 20, point.seed, settings, bot="elo-600")
    assert (point.wins, point.timeouts) == (batch.rates["white"], batch.outcomes["timeout"])


def test_the_rated_bots_take_the_humans_side(monkeypatch):
    pretend_games(monkeypatch, lambda *_: 0.1)
    found = rb.rate("chess", 20, 1, {"players.white": "random", "players.black": "human"})
    assert (found.side, found.beyond, found.bots["white"]) == ("black", "below", "random")


@pytest.mark.parametrize("scenario", ["bloody/duel", "souls/watcher", "souls/run"])
def test_the_arena_is_refused(scenario, cli):
    assert "the rated bots play only on a board" in cli(f"rate {scenario}", 2).stderr


def test_every_stage_of_a_campaign_gets_a_rating_or_a_reason(played, cli, tmp_path):
    (tmp_path / "short.toml").write_text(
        'extends = "campaign"\n[campaign]\nworlds = ["overworld"]\n'
        '[world.overworld]\nstages = ["first-blood", "scout", "descent"]\n'
    )
    printed = cli("rate short.toml --seed 1 --out o").stdout
    found = json.loads((tmp_path / "o" / "rating.json").read_text())
    first, second, descent = found["stages"]
    for stage, truth in (first, 900), (second, 1200):
        assert truth - 150 < stage["rating"]["low"] < truth < stage["rating"]["high"] < truth + 150
        assert stage["curve"][-1]["rating"] == 1600
    assert (found["hardest"], found["rating"]) == ("scout", second["rating"])
    assert descent["rating"] is None and descent["note"] in printed
    assert descent["note"] in words_of(tmp_path / "o" / "report.html")


@pytest.mark.parametrize(("target", "hp"), [("rating=1500", 4), ("rating=1100..1300", 3), ("rating>=1700", 5)])
def test_tune_finds_the_smallest_change_with_that_rating(target, hp, played, tmp_path):
    found = rb.tune(LEVEL, target, {HP: "1..8"}, seed=1, file=tmp_path / "tuned.toml")
    assert (found.best.changes, found.verdict) == ({HP: hp}, "pass")
    rating = found.confirmation.estimates["rating"]
    assert found.low <= rating.low < 300 + 300 * hp < rating.high <= (found.high or 2201)
    assert found.confirmation.digest != found.best.digest and found.command.startswith("rogueboard rate ")


def test_tune_does_not_take_a_level_that_is_beyond_the_bots_for_one_at_their_edge(monkeypatch, cli, tmp_path):
    pretend_games(monkeypatch, lambda *_: 0.9)
    printed = cli(f"tune {LEVEL} --target rating=600 --vary {HP}=1..3 --seed 1 --out o", 1).stdout
    assert "under 600" in printed and "under 600" in words_of(tmp_path / "o" / "report.html")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (f"tune {LEVEL} --target rating=3000 --vary {HP}=1..3", "from 600 to 2200"),
        (f"tune {LEVEL} --target rating=50% --vary {HP}=1..3", "cannot have a %"),
        (f"tune {LEVEL} --target rating=1200 --vary {HP}=1..3 --bot greedy", "leave the bot out"),
        ("tune bloody/duel --target rating=1200 --vary duel.seconds=1..3", "only on a board"),
        ("tune campaign --target rating=1200 --vary campaign.attempts=1..3", "name one of its stages"),
        (f"sweep {LEVEL} --metric rating --vary {HP}=1..3", "use rate"),
        (f"rate {LEVEL} --games 0", "games: expected"),
        (f"""check {LEVEL} --set 'expect=[{{rating="100..900"}}]'""", "expect.1: rating: a rating is a whole number"),
    ],
)
def test_a_rating_that_cannot_be_measured_is_refused(arguments, cause, cli):
    assert cause in cli(arguments, 2).stderr


def test_a_table_can_expect_a_range_of_ratings(played):
    tables = [{"rating": "800..1000"}, {"rating": "1000.."}, {"rating": "..900", "games": 100}]
    tables.append({"rating": "..1300", "wins": "40..60%", "bot": "elo-1200", "set": {HP: 3}})
    findings = rb.expect(LEVEL, seed=1, settings={"expect": tables}).findings
    assert [(each.metric, each.verdict) for each in findings] == [
        ("rating", "pass"),
        ("rating", "fail"),
        ("rating", "undecided"),
        ("win-rate", "pass"),
        ("rating", "pass"),
    ]
