"""The bots see spells as they see moves."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import fen


def table(position, side="w", more=None, **characters):
    settings = {"players.black": "human", "board.fen": fen(position, side)} | (more or {})
    return rb.load("gensou/standard", 1, settings | {f"characters.{tile}": key for tile, key in characters.items()})


def choice(game):
    return str(game.suggest("medium"))


def test_it_sparks_a_queen_that_no_move_could_take():
    assert choice(table("Kh1 Ra1 Ph2 Pg2 kh8 qe5 ph7", a1="marisa")) == "a1:master-spark:e5"


def test_it_does_not_trade_its_queen_for_flandre():
    position = "Kh1 Qc2 Bb1 kh8 ph7 pg7 rg8"
    assert choice(table(position, h7="mystia")) == "c2h7"
    assert choice(table(position, h7="flandre")) != "c2h7"


def test_it_stops_the_capture_of_its_queen_and_lets_an_idle_move_by():
    def answer(position, move):
        game = table(position, g8="sakuya")
        game.step(move)
        return choice(game)

    assert "luna-dial" in answer("Kh1 Ra1 Ph2 Pg2 kh8 ng8 qa7 ph7", "Rxa7")
    assert answer("Kh1 Nb1 Ph2 Pg2 kh8 ng8 pg7 ph7", "h3") == "pass"


def test_it_stops_a_mate():
    game = table("Kh1 Ra1 kh8 nh3 ph7 pg7", h3="sakuya")
    game.step("Ra8")
    assert "luna-dial" in choice(game)


def test_it_eats_on_while_there_is_something_safe_to_eat():
    game = table("Kh1 Ra1 kh8 pa5 nc5 bc2", more={"players.white": "medium"}, a1="yuyuko")
    game.play()
    assert [unit.kind for unit in game.units() if unit.side == "black"] == ["king"]


def test_among_four_it_dodges_a_rook_that_moves_last():
    settings = {"board.sides": 4, "board.fen": "8/8/8/8/8/8/8/3K1R2 w - - 0 1"}
    game = rb.load("chess", 1, settings | {f"players.{side}": "human" for side in ("red", "black", "blue")})
    for move in "f1f2", "a3b3", "c8c7", "h6d6":
        game.step(move)
    game.step(game.suggest("medium"))
    for _ in range(2):
        game.step(next(action for action in game.legal_actions() if not game.at(action.target)))
    king = next(unit for unit in game.units() if (unit.side, unit.kind) == ("white", "king"))
    assert king.tile not in {action.target for action in game.legal_actions()}


@pytest.mark.slow
def test_medium_casts_every_spell_in_self_play():
    stage = rb.load("gensou/chaos").scene().stage
    uncast = {key for key, ability in stage.abilities.items() if ability.is_chosen}
    assert len(uncast) == 17
    for seed in range(30):
        if uncast:
            casters = [key for key, character in stage.characters.items() if uncast & set(character.abilities)]
            settings = {"players.black": "medium", "spells.pool": casters, "spells.unique": False}  # Many of each
            batch = rb.simulate("gensou/chaos", 1, seed, settings, bot="medium")
            uncast -= {key for key, uses in batch.abilities.items() if uses}
    assert not uncast


def test_a_bots_choice_does_not_depend_on_its_earlier_thoughts():
    game = rb.load("gensou/chaos", 5, {"players.black": "human"})
    for _ in range(24):
        action = game.suggest("low")
        assert game.copy().suggest("low") == action
        game.step(action)


def test_a_side_that_is_losing_repeats_even_while_sakuya_could_react():
    game = table("Kg1 Nf3 Pf2 Pg2 Ph2 kg8 qa8 nb8 pf7 pg7 ph7 pa7 pb7", b8="sakuya")
    for move in "Ne1", "pass", "Kh8", "Nf3", "pass", "Kg8":
        game.step(move)
    assert choice(game) == "f3e1"
