"""`rate-player` finds the rating behind recorded moves, and reads the files that people have."""

import json

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.lab.player_rating.estimator import DISPERSION, estimate_rating
from rogueboard.lab.player_rating.moves import RATINGS, MoveScores, score_game

LEVEL = "enemies/level-9"
CAREFUL_AND_CARELESS = "1. e4 g5 2. d4 Nh6 3. Bxg5 Ng4 4. Qxg4 f6 5. Qh5# 1-0"


def played(bot, seed, name=LEVEL, **settings):
    """A game in which the bot has made a person's moves, so that only the moves can tell its rating."""
    game = rb.load(name, seed, {"max_turns": 40} | settings).copy()
    while not game.outcome:
        game.play(game.suggest(bot))
    return game


def pgn(white="Tal, Mikhail", black="Zoë", moves=CAREFUL_AND_CARELESS, tags=""):
    return f'[Event "?"]\n[White "{white}"]\n[Black "{black}"]\n{tags}\n{moves}\n\n'


@pytest.fixture
def rate(tmp_path):
    def rate(*games, **options):
        (path := tmp_path / "games.pgn").write_text("".join(games), "utf-8")
        return rb.rate_player(path, **options)

    return rate


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("chess", 8), (LEVEL, 12)])
def test_a_bots_games_give_its_own_rating(name, games):
    def estimate(bot):
        return estimate_rating([score_game(played(bot, seed, name), ["white"])["white"] for seed in range(games)])

    (weak, _), (strong, _) = estimate("elo-800"), estimate("elo-1800")
    assert weak.low <= 800 <= weak.high < 1800 and 800 < strong.low <= 1800 <= strong.high
    assert estimate("random") == (rb.Estimate(600, 600, 600), "below")


@pytest.mark.parametrize("games", [1, 10])
def test_the_interval_covers_the_rating_of_a_player_whose_games_vary_as_peoples_do(games):
    draw, means, variances = np.random.default_rng(1), np.linspace(0, 14, len(RATINGS)), np.full(len(RATINGS), 6.0)
    covered = []
    for rating in draw.integers(600, 2201, 400):
        spread = np.sqrt(np.interp(rating, RATINGS, variances * DISPERSION))
        totals = draw.normal(np.interp(rating, RATINGS, means), spread, games)
        found, _ = estimate_rating([MoveScores(30, total, means, variances) for total in totals])
        covered.append(found.low <= rating <= found.high)
    assert 0.93 <= np.mean(covered) < 0.995


def test_games_that_disagree_widen_the_interval():
    def width(*totals):
        found, _ = estimate_rating([MoveScores(99, total, np.linspace(0, 100, 5), np.ones(5)) for total in totals])
        return found.high - found.low

    assert width(20, 80, 20, 80) > 3 * width(50, 50, 50, 50)


def test_a_side_or_a_name_picks_whose_moves_count(rate):
    both, white, black = rate(pgn()), rate(pgn(), side="White"), rate(pgn(), side="black")
    assert (both.games, both.moves, white.moves, black.moves) == (1, 9, 5, 4)
    assert white.rating.value > 1200 > black.rating.value
    assert [(row["name"], row["rating"]) for row in both.rows()] == [
        ("Tal, Mikhail", white.rating.value),
        ("Zoë", black.rating.value),
    ]
    swapped = pgn(), pgn("Zoë", "tal, mikhail"), pgn("Ann", "Bob")
    assert rate(*swapped, player="mikhail TAL").moves == 9
    assert rate(*swapped, player="ZOE\u0308", side="black").rating == black.rating
    with pytest.raises(rb.FileError, match="nobody called 'Anne' plays in these games; did you mean 'ann'"):
        rate(*swapped, player="Anne")
    with pytest.raises(rb.ScenarioError, match="did you mean white"):
        rate(pgn(), side="whte")


def test_a_notebook_shows_the_players_with_error_bars_and_their_names_stay_text(rate):
    found = rate(pgn("<img src=x>"))
    shown = found._repr_html_()
    assert "<table" in shown and "<svg" in shown and f"({found.rating.value})" in shown and found.note[-30:] in shown
    assert "<img" not in shown and "&lt;img" in shown


def test_a_computers_moves_are_left_out_unless_they_are_asked_for(rate):
    assert rate(pgn("human", "Beginner (900)")).moves == 5
    assert rate(pgn(tags='[WhiteTitle "BOT"]\n')).moves == 4
    assert rate(pgn("human", "Beginner (900)"), side="black").moves == 4


def test_a_faulty_game_is_left_out_with_a_warning_and_no_moves_are_an_error(rate):
    faulty, empty = pgn(moves="1. e4 e4 *"), pgn(moves="*")
    found = rate(faulty, empty, pgn(), pgn(moves="1. e4 -- 2. d4 *"))
    assert (found.games, found.moves) == (2, 11)
    assert ["game 1, line 5" in warning for warning in found.warnings] == [True]
    with pytest.raises(rb.FileError, match="game 1, line 5"):
        rate(faulty)
    with pytest.raises(rb.FileError, match="no move to rate"):
        rate(empty)


def test_the_command_rates_the_people_in_a_folder_of_replays(command, tmp_path):
    (folder := tmp_path / "testers").mkdir()
    games = played("elo-900", 1, max_turns=6), played("elo-900", 1, "bosses/queen", max_turns=6)
    for number, game in enumerate(games):
        game.replay().save(folder / f"{number}.json")
    rb.load("bloody/duel", 1).replay().save(folder / "duel.json")
    done = command("rate-player", folder, folder / "0.json", "--json", "--workers", 1)
    printed = json.loads(done.stdout)
    assert printed == rb.rate_player([folder]).to_dict()
    assert (printed["games"], printed["moves"], printed["rating"].keys()) == (2, 6 + 3, {"value", "low", "high"})
    assert "duel.json: this is a fight" in done.stderr.replace("\n", "")
    words = " ".join(command("rate-player", folder).stdout.split())
    assert f"--bot elo-{printed['rating']['value']}" in words and "other rules is an assumption" in words
    assert "no such file" in command("rate-player", folder, "lost.pgn", status=2).stderr


def test_a_replay_that_todays_rules_play_otherwise_is_refused(tmp_path):
    played("elo-900", 1, max_turns=4).replay().model_copy(update={"seed": 2}).save(path := tmp_path / "game.json")
    with pytest.raises(rb.FileError, match="does not play as it was recorded"):
        rb.rate_player(path)
