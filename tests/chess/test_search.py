import chess
import pytest

import rogueboard as rb
from rogueboard.ecs.rng import RngState
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.chess.analysis import Analysis
from rogueboard.systems.ai.components import SearchInfo
from tests.chess.helpers import KIWIPETE, START, game_after

LEVELS = ("low", "medium", "strong")


@pytest.mark.slow
def test_every_public_mate_in_two_is_found(public_data):
    for line in (public_data / "tactics" / "mate_in_2.epd").read_text().splitlines():
        board, keys = chess.Board.from_epd(line)
        *_, [finding] = Analysis(board.fen()).deepen(400_000)
        assert (finding.mate, chess.Move.from_uci(finding.line[0]) in keys["bm"]) == (2, True), line


@pytest.mark.parametrize("bot", LEVELS)
def test_every_level_mates_in_one_and_leaves_a_guarded_pawn_alone(bot):
    assert str(game_after("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").suggest(bot)) == "a1a8"
    assert str(game_after("6k1/8/2p5/3p4/8/8/8/3QK3 w - - 0 1").suggest(bot)) != "d1d5"


def test_a_small_budget_bounds_the_search():
    for budget in (1, 5, 20, 50):
        game = game_after(KIWIPETE, bots__low=budget)
        assert game.suggest("low") in game.legal_actions()
        assert SearchInfo(game.world_for("low")).nodes == budget + 1  # The last is where it stopped.


def test_small_budgets_are_different_players():
    def games(budget):
        return rb.simulate(
            "chess", 2, 1, {"players.black": "low", "bots.low": budget, "max_turns": 30}, bot="low"
        ).digest

    assert len({games(budget) for budget in (1, 5, 20, 50)}) == 4


def test_a_side_that_would_be_mated_takes_a_perpetual_check():
    *_, [finding] = Analysis("6k1/6p1/8/7Q/8/1r6/rq6/7K w - - 0 1").deepen(50_000)
    assert (finding.line[0], finding.centipawns) in (("h5e8", 0), ("h5d5", 0))


def test_a_winning_side_avoids_stalemate():
    assert game_after("7k/8/8/5K2/8/8/8/6Q1 w - - 0 1").suggest("low").target != "g6"


@pytest.mark.slow
@pytest.mark.parametrize("pieces", ["R3K3", "3QK3", "2B1KB2"])
def test_strong_mates_a_lone_king(pieces):
    settings = {"board.fen": f"8/8/8/4k3/8/8/8/{pieces} w - - 0 1", "players.black": "medium"}
    assert rb.simulate("chess", 2, 1, settings, bot="strong").reasons == {"checkmate": 2}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weaker", "stronger", "games"), [("random", "low", 24), ("low", "medium", 24), ("medium", "strong", 6)]
)
def test_each_level_beats_the_one_below(weaker, stronger, games):
    outcomes = rb.simulate("chess", games, 1, {"players.black": stronger}, bot=weaker).outcomes
    assert outcomes["black"] >= games * 5 / 6


@pytest.mark.slow
def test_the_games_of_a_batch_differ_from_the_opening_on():
    games = [rb.load("chess", 7, {"players.white": "medium"}, game=number) for number in range(30)]
    for game in games:
        for _ in range(12):
            game.step(game.suggest("medium"))
    assert len({game.fen() for game in games}) == len(games)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["chess", "bosses/kings-son", "bosses/jester", "enemies/level-8"])
def test_a_searching_batch_is_the_same_on_any_workers_and_each_game_replays_alone(scenario):
    settings = {"players.white": "low", "bots.medium": 300}
    tables = [rb.simulate(scenario, 12, 7, settings, workers=workers).table for workers in (1, 2, 5)]
    assert tables[0] == tables[1] == tables[2]
    assert len(set(tables[0]["digest"].to_pylist())) == 12
    alone = rb.load(scenario, 7, settings, game=9)
    alone.play()
    assert alone.digest() == tables[0]["digest"][9].as_py()


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["bosses/king", "bosses/jester", "enemies/level-9"])
def test_thinking_changes_nothing_and_does_not_depend_on_the_rolls_to_come(scenario):
    game = rb.load(scenario, 2, {"cheats.on-top.enabled": False} if "bosses" in scenario else {}).copy()
    for _ in range(16):
        twin, before = game.copy(), game.digest()
        RngState(twin.world).rules += 1
        action = game.suggest("medium")
        assert (twin.suggest("medium"), game.digest()) == (action, before)
        game.step(action)


@pytest.mark.slow
def test_the_search_is_the_same_compiled_and_interpreted():
    settings = {
        "board.fen": KIWIPETE.replace("KQkq", "KQ"),
        "bots.low": 60,
        "cheats.back-off.every": 1,
        "cheats.enchant.first": 1,
    }
    games = [Game(BoardScenario.load("chess", settings, interpreted), 1).copy() for interpreted in (False, True)]
    for game in games:
        game.step("a3")
        game.step(game.suggest("low"))
    assert games[0].digest() == games[1].digest()


def test_the_search_sees_a_blast():
    fen, shield = "k7/8/8/3n4/8/8/8/K2Q4 b - - 0 1", {"cheats.enchant.first": 1}
    assert str(game_after(fen, "Kb8").suggest("low")) == "d1d5"
    assert str(game_after(fen, "Kb8", **shield).suggest("low")) != "d1d5"


def test_the_search_sees_the_next_slam():
    fen = "1r5k/2pp2pp/8/8/8/8/PN6/K7 w - - 0 1"  # The knight is guarded, so only a slam can take it.
    assert all(
        rb.load("chess", seed, {"board.fen": fen, "cheats.slam.every": 1}).suggest("low").source == "b2"
        for seed in range(5)
    )


def test_the_search_uses_a_turn_that_the_boss_will_lose():
    frozen = {"cheats.back-off.first": 1, "cheats.back-off.every": 9, "cheats.back-off.abilities": ["freeze"]}
    game = game_after("7k/q5pp/8/8/8/8/6PP/2N4K b - - 0 1", "Qa5", **frozen)
    game.step(game.suggest("medium"))
    assert (game.to_move, game.suggest("medium").target) == ("white", "a5")


@pytest.mark.slow
@pytest.mark.parametrize("bot", LEVELS)
def test_the_levels_play_against_enemies_at_least_as_well_as_greedy(bot):
    def wins(player):
        return rb.simulate("enemies/level-10", 30, 1, {"bots.medium": 600, "bots.strong": 1500}, bot=player).outcomes[
            "white"
        ]

    assert wins(bot) >= wins("greedy")


def test_a_search_copes_with_the_largest_board():
    game = rb.load("enemies/horde-256", 1)
    assert game.read_action(game.suggest("medium"))


def test_a_batch_seats_a_rated_bot_in_chess_and_nobody_may_be_a_boss_without_one():
    assert rb.simulate("bosses/queen", 1, 1).bots == {"white": "elo-1200", "black": "boss"}
    with pytest.raises(rb.ScenarioError, match="nobody is called 'boss'"):
        game_after(START, players__black="boss")
