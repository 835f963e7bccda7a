"""Who fights a board's duels, and what bots make of the odds."""

import random

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.invariants import check_invariants
from tests.chess.helpers import START
from tests.duels.captures.helpers import QUICK, board, play_capture_duel, standing, win
from tests.duels.helpers import BOTH_HUMAN

BRIEF = {"duel.seconds": 4, "duel.apart": 120}
SWINGS = {"duel.bots.white": "only-attack", "duel.bots.black": "stand"}
FOUR = {
    "board.sides": 4,
    "board.layout": "###...###\n" * 3 + ".........\n" * 3 + "###...###\n###PPP###\n###RKR###",
} | dict.fromkeys(["players.white", "players.black", "players.red", "players.blue"], "human")


def four_sides(tmp_path, settings=None, seed=1):
    (tmp_path / "four.toml").write_text("[duel]\ncaptures = true\n")
    return rb.load(tmp_path / "four.toml", seed, QUICK | FOUR | (settings or {}))


def test_a_person_fights_their_own_duels_and_a_bot_those_of_a_bot():
    game = board(settings={"players.black": "random"})
    game.play("d1d5")
    assert game.duel.ring.players == {"white": "human", "black": "average"}


def test_a_bots_attack_waits_for_the_person_who_defends():
    game = board("3rk3/8/8/8/8/8/8/3K4 b - - 0 1", {"players.black": "random"}, seed=2)
    game.return_to(0)
    game.step("d8d1")
    assert (game.play(), game.to_move, game.duel.ring.attacker) == ([], "white", "black")


@pytest.mark.parametrize(("idle", "left"), [("black", "white rook"), ("white", "black knight")])
def test_named_duelists_fight_at_once_for_people(idle, left):
    game = board(settings=dict.fromkeys(SWINGS, "only-attack") | {f"duel.bots.{idle}": "stand"})
    assert game.odds("d1d5") == (idle == "black")
    game.play("d1d5")
    assert (game.duel, standing(game, "d1", "d5"), game.to_move) == (None, [None, left], "black")


def test_a_person_may_fight_for_a_bot():
    game = board(settings={"players.black": "random", "duel.bots.white": "stand", "duel.bots.black": "human"})
    game.play("d1d5")
    assert (game.to_move, game.duel.ring.players) == ("black", {"white": "stand", "black": "human"})
    win(game, "black")
    assert "rook" not in [unit.kind for unit in game.units()]


def test_auto_gives_the_duel_that_stand_ins_fight_frame_by_frame():
    for seed in range(6):
        game = board(settings={"duel.persistent_wounds": True}, seed=seed)
        game.play("d1d5")
        duel = game.duel.copy()
        duel.finish()
        game.play("auto")
        survivor = duel.fighter(duel.outcome.winner)
        assert standing(game, "d5") == [f"{survivor.side} {survivor.kind}"]
        assert game.at("d5").wounds == pytest.approx(1 - survivor.health / survivor.max_health, abs=0.01)


def test_auto_in_the_middle_of_a_duel_keeps_what_has_happened():
    game = board(settings={"duel.stand_in": "stand"})
    game.play("d1d5")
    untouched = game.copy()
    game.tick({"attack"})
    game.play("auto")
    untouched.play("auto")
    assert standing(game, "d5") + standing(untouched, "d5") == ["white rook", "black knight"]


@pytest.mark.slow
@pytest.mark.parametrize("resolve", ["fight", "odds"])
def test_attackers_win_as_often_as_the_odds_say(resolve):
    first = board("4k3/p7/8/3p4/4P3/8/P7/4K3 w - - 0 1", {"duel.resolve": resolve})
    odds, wins = first.odds("e4d5"), 0
    for index in range(150):
        game = rb.Game(first.scenario, 1, index).copy()
        game.play("e4d5")
        assert game.odds("auto") == odds
        game.play("auto")
        wins += game.at("d5").side == "white"
    assert 0.1 < odds < 0.9
    assert wins / 150 == pytest.approx(odds, abs=0.15)


def test_a_person_may_still_fight_where_bots_roll():
    game = board(settings={"duel.resolve": "odds", "fighter.knight.attack": 0})
    game.play("d1d5")
    for _ in range(60):
        game.tick()
    assert standing(game, "d5") == ["black knight"]


@pytest.mark.parametrize("bot", ["greedy", "low", "medium", "strong"])
@pytest.mark.parametrize(("weak", "strong", "choice"), [("knight", "bishop", "d4a4"), ("bishop", "knight", "d4h4")])
def test_a_bot_takes_the_piece_that_it_can_beat(bot, weak, strong, choice):
    stats = {f"fighter.{weak}.{stat}": 1 for stat in ("health", "speed", "stamina")} | {"move.lance.reach": 1}
    stats |= {f"fighter.{strong}.health": 10_000, f"fighter.{strong}.attack": 1000}
    game = board("k7/pp6/3p4/3P4/n2R3b/8/6PP/7K w - - 0 1", BRIEF | stats)  # The pawns keep the rook from the king.
    other = ({"d4a4", "d4h4"} - {choice}).pop()
    assert game.odds(other) < 0.3 < 0.7 < game.odds(choice)
    assert str(game.suggest(bot)) == choice


@pytest.mark.parametrize(("duelists", "takes"), [(("only-attack", "stand"), True), (("stand", "only-attack"), False)])
def test_a_bot_leaves_a_free_piece_alone_if_it_would_lose_the_duel(duelists, takes):
    game = board(settings=dict(zip(SWINGS, duelists, strict=True)))
    assert (str(game.suggest("medium")) == "d1d5") == takes


@pytest.mark.slow
def test_with_four_sides_a_beaten_king_takes_his_army_with_him(tmp_path):
    game, chance, fallen = four_sides(tmp_path), random.Random(1), []
    while not game.outcome:
        legal = game.legal_actions()
        captures = [action for action in legal if game.odds(action) is not None]
        game.play(chance.choice(captures or legal))
        if game.duel:
            assert set(game.duel.ring.players.values()) == {"human"}
            win(game, chance.choice(["white", "black"]))
        kings = {unit.side for unit in game.units() if unit.kind == "king"}
        assert game.outcome or {unit.side for unit in game.units()} == kings
        fallen.append(4 - len(kings))
    assert (set(fallen), {game.outcome.winner}) == ({0, 1, 2, 3}, kings)
    assert game.replay().verify() is None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_games_lose_one_piece_a_duel_and_keep_the_board_whole(seed, tmp_path):
    rules = [{}, {"duel.persistent_wounds": True}, {"duel.resolve": "odds"}][seed % 3]
    game = (four_sides(tmp_path, rules, seed) if seed > 3 else board(START, rules, seed)).copy()
    chance, duels = random.Random(seed), 0
    while not game.outcome and game.turn < 200:
        before = len(game.units())
        game.play(chance.choice(game.legal_actions()))
        check_invariants(game.world)
        if game.duel:
            events, duels = game.play("auto"), duels + 1
            check_invariants(game.world)
            (loser,) = [event for event in events if event.cause.startswith("duel-") and event.kind == "capture"]
            bowed = sum(event.kind == "bow" for event in events)
            assert bowed == (loser.other_name == "king" and loser.name != "king")
            assert loser.name == "king" or len(game.units()) == before - 1 + bowed
        assert all(0 <= unit.wounds <= 1 for unit in game.units())
    assert duels
    assert game.replay(films=False).verify() is None


@pytest.mark.parametrize("resolve", ["fight", "odds"])
def test_a_batch_of_boards_is_the_same_on_any_workers_and_game_by_game(resolve):
    settings = QUICK | {"duel.resolve": resolve, "players.white": "greedy", "players.black": "random"}
    one, three = (rb.simulate("bloody/board", 12, 4, settings, workers=count) for count in (1, 3))
    game = rb.load("bloody/board", 4, settings, game=7)
    game.play()
    assert (one.digest, one.table["digest"][7].as_py()) == (three.digest, game.digest())
    assert sum(one.events["duel"].values()) == sum(one.events["capture"].values()) > 0


def test_a_board_with_duels_is_the_same_when_interpreted():
    settings = QUICK | BOTH_HUMAN | {"board.fen": "4k3/8/2p5/3n4/8/8/8/3RK3 w - - 0 1", "duel.persistent_wounds": True}
    games = [modes.start(modes.load("bloody/board", settings, how), 1) for how in (False, True)]
    for game in games:
        play_capture_duel(game, "d1d5", "white")
        game.play("c6d5")
        game.play("auto")
    assert games[0].digest() == games[1].digest()
