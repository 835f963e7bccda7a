"""Terrain on boards where Black has an army: with check, bosses, spells, duels and four players."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import destinations
from tests.spells.helpers import start


def chess(fen, name="chess", **zones):
    settings = {f"terrain.{terrain}.zone": zone for terrain, zone in zones.items()}
    return rb.load(name, 1, {"board.fen": fen, "players.black": "human", **settings})


def test_a_king_that_can_be_mated_may_not_step_or_slide_onto_a_hazard():
    game = chess("4k3/8/8/8/8/8/8/K6R w", pit=["a2", "c3"], ice="b2")
    assert destinations(game, "a1") == {"b1"}
    with pytest.raises(rb.IllegalAction, match="not safe"):
        game.play("a1b2")


def test_a_king_is_judged_where_its_slide_ends():
    game = chess("4k3/8/8/8/8/7r/8/K7 w", ice="a2")
    assert "a2" not in destinations(game, "a1")
    game = chess("4k3/8/8/8/8/8/7r/K7 w", ice="a2")
    assert "a2" in destinations(game, "a1")


def test_pits_take_away_flight_squares_and_blocks_so_that_it_is_mate():
    game = chess("4k3/8/8/8/2R5/8/7r/K7 b", pit=["a2", "b2", "c1"])
    game.play("h2h1")
    assert game.outcome == rb.Outcome("black", "checkmate")


def test_a_slide_can_block_a_check_and_a_stop_on_ice_cannot():
    game = chess("4k3/8/8/8/2RR4/8/8/K6r w", ice=["c2"])
    assert destinations(game, "c4") == {"c1", "c2"}
    game = chess("4k3/8/8/K6r/8/8/8/2R5 w", ice="c5")
    assert not destinations(game, "c1")


def test_a_capture_may_not_slide_off_the_line_that_its_victim_blocked():
    fen = "4k3/8/8/K1n4r/8/8/8/2R5 w"
    assert "c5" in destinations(chess(fen, ice="h1"), "c1")
    with pytest.raises(rb.IllegalAction, match="the terrain on c5"):
        chess(fen, ice="c5").play("c1c5")


def test_the_notation_shows_the_check_that_a_slide_gives():
    game = chess("4k3/8/8/8/8/8/8/K1R5 w", ice="d1")
    game.play("c1d1")
    assert game.history[-1].san == "Rd1+"


def test_check_passes_over_a_pit_but_not_over_water():
    assert chess("4k3/8/8/8/8/8/8/K6r w", pit="d1").scene().status.check == "a1"
    assert chess("4k3/8/8/8/8/8/8/K6r w", water="d1").scene().status.check is None


def test_the_king_may_not_castle_onto_a_pit_but_the_rook_may_be_lost_in_one():
    assert "g1" not in destinations(chess("4k3/8/8/8/8/8/8/4K2R w K", pit="g1"), "e1")
    game = chess("4k3/8/8/8/8/8/8/4K2R w K", pit="f1")
    game.play("e1g1")
    assert game.fen().startswith("4k3/8/8/8/8/8/8/6K1 b")


def test_two_bare_kings_are_no_dead_position_and_the_pgn_is_no_plain_chess():
    game = chess("4k3/8/8/8/8/8/8/K7 w", pit="d4")
    assert game.outcome is None
    assert "Pit: d4" in game.pgn()


def test_a_king_that_can_be_taken_dies_in_a_pit():
    game = chess("4k3/8/8/8/8/8/8/K6R w", "bloody/board", pit="a2")
    game.play("a1a2")
    assert game.outcome.winner == "black"


def test_a_spell_pushes_a_piece_into_a_pit_and_a_teleport_does_not_slide():
    abilities = {
        "shove": {"shape": "around", "pick": 1, "side": "enemy", "effects": ["push"]},
        "blink": {"shape": "board", "pick": 1, "effects": ["teleport"]},
    }
    settings = {"ability": abilities, "character.marisa.abilities": list(abilities)}
    settings |= {"terrain.pit.zone": "c5", "terrain.ice.zone": "f3:f5"}
    game = start("Ke1 ke8 Marisa@c3 nc4 ph7", settings=settings)
    blinked = game.copy()
    game.play("c3:shove:c4")
    assert game.at("c4") is game.at("c5") is None
    blinked.play("c3:blink:f3")
    assert blinked.at("f3").character == "marisa"


def test_a_drop_into_a_pit_blocks_no_check_and_a_drop_on_ice_does():
    game = chess("4k3/8/8/8/8/8/8/K6r[N] w", "variants/crazyhouse", pit="c1", ice="d1")
    drops = {str(action) for action in game.legal_actions() if "@" in str(action)}
    assert drops == {"N@b1", "N@d1", "N@e1", "N@f1", "N@g1"}


def test_lava_is_no_flight_square_and_blocks_no_check():
    game = chess("4k3/8/8/8/2R5/8/7r/K7 b", lava=["a2", "b2", "c1"])
    game.play("h2h1")
    assert game.outcome == rb.Outcome("black", "checkmate")
