"""The one order in which a capture meets spells, duels and a boss's shields."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import NOW, marked, moves, parse_pieces, play, result
from tests.duels.captures.helpers import win
from tests.mixed_rules.helpers import ALWAYS_GRACE, DUELS, NO_GRACE, army, duel, kinds, mixed
from tests.spells.helpers import charges, fired, points, question, reach


def test_luna_dial_comes_first_then_a_dodge_and_only_then_the_duel():
    game = mixed("Ka1 Rd1 kh8 reimu@d5 sakuya@b8", DUELS, ALWAYS_GRACE)
    game.play("d1d5")
    assert question(game) == "reaction"
    assert fired(game.play("pass")) == ["maidens-grace"]
    assert (game.duel, army(game)) == (None, parse_pieces("Ka1 Rd5 kh8 reimu@d1 sakuya@b8"))

    game = mixed("Ka1 Rd1 kh8 reimu@d5 sakuya@b8", DUELS, NO_GRACE)
    play(game, "d1d5 pass")
    assert question(game) == "duel"


def test_an_invulnerable_piece_cannot_be_challenged():
    game = mixed("Ka1 Rd1 kh8 nd5 kaguya@e6", DUELS, side="b")
    game.play("e6:eternal-night:d5")
    assert "d5" not in reach(game, "d1")


def test_cover_absorbs_a_lost_defence_and_both_pieces_stay():
    game = mixed("Ka1 Rd1 remilia@d8", DUELS)
    assert fired(game.play("d1d8")) == []
    assert fired(win(game, "white")) == ["charismatic-cover"]
    assert (army(game), charges(game, "d8", "charismatic-cover")) == (parse_pieces("Ka1 Rd1 remilia@d8"), 0)


def test_grace_and_cover_do_not_protect_an_attacker():
    game = mixed("Ka1 Reimu@d1 kh8 nd5", DUELS, ALWAYS_GRACE)
    duel(game, "d1d5", "black")
    assert army(game) == parse_pieces("Ka1 kh8 nd5")
    game = mixed("Remilia@d4 kh8 nd5", DUELS)
    duel(game, "d4d5", "black")
    assert result(game) == ("black", "king-taken")


def test_a_winning_defender_earns_points_and_meets_the_attackers_revenge():
    game = mixed("Ka1 Flandre@e4 kh8 nd5", DUELS)
    events = duel(game, "e4d5", "black")
    assert (points(game, "black"), army(game)) == (1, parse_pieces("Ka1 kh8"))
    assert [(e.name, e.source) for e in events if e.kind == "capture"] == [("pawn", "e4"), ("knight", "d5")]


def test_a_shielded_attacker_that_loses_explodes_on_its_own_tile():
    game = mixed("Ka1 Rd1 Pe5 kh8 rd5", DUELS, enchant=NOW)
    play(game, "-- -- --")
    assert marked(game, "shielded") == {"d5"}
    duel(game, "d5d1", "white")
    assert army(game) == parse_pieces("Ka1 Rd1 kh8")


def test_the_blast_comes_before_revenge_and_return():
    game = mixed("Ka1 Rd1 Flandre@c4 kh8 youmu@b8", {"ability.konpaku.charges": 1}, enchant=NOW)
    play(game, "-- b8d7")
    events = game.play("d1d7")
    assert [kind for kind in kinds(events) if kind in ("capture", "blast", "summon")] == [
        *("capture", "blast", "capture", "summon")
    ]
    assert (army(game), points(game)) == (parse_pieces("Ka1 Flandre@c4 kh8 youmu@b8"), 3)


def test_bowing_replaces_death_so_there_is_no_revenge_and_no_blast():
    game = mixed("Kd4 kh8 flandre@d5", DUELS)
    assert fired(duel(game, "d4d5", "white")) == []
    assert army(game) == parse_pieces("Kd5 Pd4 kh8")
    game = mixed("Kd4 Pe6 kh8 nd5", DUELS, enchant=NOW)
    play(game, "-- --")
    assert "blast" not in kinds(duel(game, "d4d5", "white"))
    assert (army(game), marked(game, "shielded")) == (parse_pieces("Kd5 Pd4 Pe6 kh8"), set())


def test_alice_and_remilia_are_bowed_to_as_any_royal_is():
    for king in "Alice", "Remilia":
        game = mixed(f"{king}@d4 kh8 nd5", DUELS)
        duel(game, "d4d5", "white")
        assert army(game) == parse_pieces(f"{king}@d5 Pd4 kh8")


def test_youmus_return_wins_over_bowing_once():
    game = mixed("Kd4 kh8 youmu@b6", DUELS, side="b")
    game.play("b6d5")
    duel(game, "d4d5", "white")
    assert army(game) == parse_pieces("Kd5 kh8 youmu@b6")
    play(game, "b6c4")
    duel(game, "d5c4", "white")
    assert army(game) == parse_pieces("Kc4 Pd5 kh8")


def test_an_extra_king_fights_as_a_king_but_nobody_bows_to_it():
    game = mixed("Ka1 Rd1 ke8 pd5", DUELS, on_top={})
    game.play("d1d5")
    assert game.fighter("black").kind == "king"
    win(game, "black")
    assert army(game) == parse_pieces("Ka1 ke8 kd5")


def test_a_character_fights_with_its_pieces_kit_even_when_frozen():
    game = mixed("Ka1 Cirno@d4 Rh5 kg8 marisa@d5", DUELS)
    play(game, "d4:perfect-freeze -- h5d5")
    plain = mixed("Ka1 Rh5 kg8 rd5", DUELS)
    plain.play("h5d5")
    assert game.fighter("black") == plain.fighter("black")
    win(game, "black")
    assert marked(game, "frozen") == {"d5"}


def test_patchoulis_energy_is_not_the_arenas_stamina():
    game = mixed("Ka1 Patchouli@d1 kh8 nh5", DUELS, {"ability.mukyu.effects.1.regain": 0})
    play(game, "d1d5 -- d5h5")
    assert game.at("d5").energy == (11, 15)
    assert game.fighter("white").stamina == game.fighter("white").max_stamina
    assert "stamina" not in game.scene().stage.abilities["mukyu"].rule


@pytest.mark.usefixtures("rough_odds")
def test_each_of_chaineaters_bites_is_a_duel_and_her_wounds_last_until_her_turn_ends():
    game = mixed("Ka1 Yuyuko@d1 kh8 pd5 pf5", DUELS, {"fighter.pawn.health": 5, "duel.seconds": 5})
    game.play("d1d5")
    while game.fighter("white").health == game.fighter("white").max_health:
        game.tick(black={"attack"})
        game.tick()
    left = game.fighter("white").health
    while game.duel:
        game.tick(white={"attack"} if game.duel.frame().number % 2 else None)
    assert (question(game), moves(game)) == ("bite", {"pass", "d5f5"})
    game.play("d5f5")
    assert game.fighter("white").health == left
    while game.duel:
        game.tick(white={"attack"} if game.duel.frame().number % 2 else None)
    assert (game.to_move, game.at("f5").wounds) == ("black", 0)


def test_a_spell_starts_no_duel():
    game = mixed("Ka1 Marisa@d1 kh8 nd5", DUELS)
    game.play("d1:master-spark:d5")
    assert (game.duel, game.at("d5")) == (None, None)


def test_a_game_saved_between_a_bite_and_its_duel_goes_on_the_same(tmp_path):
    game = mixed("Ka1 Yuyuko@d1 kh8 pd5 pf5", DUELS)
    duel(game, "d1d5", "white")
    game.play("d5f5")
    game.tick(white={"attack"})
    game.save(tmp_path / "save.json")
    twin = rb.restore(tmp_path / "save.json")
    assert (twin.play("auto"), twin.digest()) == (game.play("auto"), game.digest())
