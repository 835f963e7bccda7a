"""Reimu: Maiden's Grace, and her rage at fairies and Tenshi."""

import pytest

from tests.spells.helpers import (
    fired,
    marked,
    parse_pieces,
    pieces,
    play,
    play_until_seed,
    points,
    reseeded,
    rights,
    start,
    under_the_stone,
)
from tests.terminal.helpers import play_piped

TRIES = 1000
MARGIN = 0.05  # Over three standard errors, for any chance


def dodged(game):
    return any(unit.character == "reimu" for unit in game.units())


def share_dodged(game, capture):
    action = game.read_action(capture)
    return sum("maidens-grace" in fired(game.copy(seed).play(action)) for seed in range(TRIES)) / TRIES


def angry(position):
    """White is to move, and Tenshi has enraged its Reimu on d4."""
    game = start(f"Reimu@d4 tenshi@b5 {position}", "b")
    game.play("--")
    assert marked(game, "angry") == {"d4"}
    return game


@pytest.mark.slow
def test_reimu_dodges_three_captures_in_ten():
    game = start("Kh1 kh8 Ra2 reimu@a5")
    assert game.chance_to_miss("a2a5") == 0.3
    assert share_dodged(game, "a2a5") == pytest.approx(0.3, abs=MARGIN)


@pytest.mark.slow
def test_under_the_stone_she_dodges_one_in_two():
    game = under_the_stone("Kh1 kh7 Reimu@b3 rb8")
    assert game.chance_to_miss("b8b3") == 0.5
    assert share_dodged(game, "b8b3") == pytest.approx(0.5, abs=MARGIN)


def test_a_dodge_swaps_her_with_the_attacker_earns_nothing_and_spends_the_turn():
    game = play_until_seed(start("Kh1 kh8 Ra2 reimu@a5"), "a2a5", dodged)
    assert pieces(game) == parse_pieces("Kh1 kh8 Ra5 reimu@a2")
    assert (points(game), game.to_move) == (0, "black")


def test_when_she_fails_to_dodge_she_is_taken_like_any_queen():
    game = play_until_seed(start("Kh1 kh8 Ra2 reimu@a5"), "a2a5", lambda game: not dodged(game))
    assert (pieces(game), points(game)) == (parse_pieces("Kh1 kh8 Ra5"), 9)


@pytest.mark.parametrize(("letter", "kind"), [("q", "queen"), ("n", "knight")])
def test_a_pawn_that_misses_her_on_the_last_rank_promotes_as_it_chose(letter, kind):
    game = play_until_seed(start("Kh2 kh6 Pb7 reimu@a8"), f"b7a8{letter}", dodged)
    assert (game.at("a8").kind, game.at("b7").character) == (kind, "reimu")


def test_a_pawn_that_misses_her_has_still_moved_and_restarts_the_fifty_moves():
    game = play_until_seed(start("Kh1 kh8 Pb4 reimu@a5", clock=40), "b4a5", dodged)
    assert game.fen().split()[4] == "0"


def test_a_rook_that_misses_her_can_no_longer_castle():
    game = start("Ke1 Bf1 Rh1 ka8 reimu@h6", rights="K")
    assert rights(play_until_seed(game, "h1h6", dodged)) == "-"


@pytest.mark.slow
def test_she_cannot_dodge_a_spell():
    for twin in reseeded(start("Kh1 kh8 Marisa@a2 reimu@a5")):
        twin.play("a2:master-spark:a5")
        assert not dodged(twin)


@pytest.mark.slow
def test_she_cannot_dodge_a_blast_or_flandres_revenge():
    for twin in reseeded(start("Alice@h1 kh8 Pb4 reimu@b5")):
        twin.play("h1:rigged")
        assert not dodged(twin)
    for twin in reseeded(start("Kh1 kh8 Flandre@b3 reimu@b5", "b")):
        twin.play("b5b3")
        assert not dodged(twin)


@pytest.mark.parametrize("position", ["Kh1 kh8 Ra1 reimu@a5", "Kg4 kh8 Rc4 reimu@c6"])
def test_where_the_swap_would_check_the_attackers_king_the_capture_misses_and_both_stay(position):
    game = start(position)
    (capture,) = (action for action in game.legal_actions() if game.at(action.target))
    assert game.chance_to_miss(capture) == 0.3
    missed = play_until_seed(game, str(capture), dodged)
    assert (pieces(missed), points(missed), missed.to_move) == (parse_pieces(position), 0, "black")
    assert "misses Reimu, and both stay" in " ".join(map(str, missed.replay().steps[-1].events))


def test_a_miss_in_place_does_not_keep_her_from_swapping_later():
    game = start("Kh1 kh8 Ra1 reimu@a5", settings={"ability.maidens-grace.chance": 100})
    play(game, "a1a5 -- h1h2 -- a1a5")
    assert pieces(game) == parse_pieces("Kh2 kh8 Ra5 reimu@a1")


def test_the_odds_count_every_defence():
    settings = {
        "ability.cloak": {"trigger": "attacked", "chance": 50, "effects": "block"},
        "character.reimu.abilities": ["maidens-grace", "cloak"],
    }
    assert start("Kh1 kh8 Ra2 reimu@a5", settings=settings).chance_to_miss("a2a5") == 0.65


def test_the_terminal_previews_the_odds():
    settings = {"spells.draft": 0, "characters.a5": "reimu", "board.fen": "7k/8/8/q7/8/8/8/R6K w - - 0 1"}
    assert "fails 30% of the time" in play_piped("gensou/standard", "preview a1a5\nquit\n", settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("position", "capture"),
    [("Ka1 kh8 reimu@b2", "a1b2"), ("Kh1 kh8 Ra1 reimu@a8", "a1a8")],
    ids=["a king takes her", "she gives check from both tiles"],
)
def test_she_does_not_dodge_if_the_attackers_king_would_be_in_check_either_way_and_the_odds_say_so(position, capture):
    game = start(position)
    assert game.chance_to_miss(capture) == 0
    for twin in reseeded(game):
        twin.play(capture)
        assert not dodged(twin)


def test_the_odds_and_the_preview_do_not_give_the_roll_away():
    twins = list(reseeded(start("Kh1 kh8 Ra2 reimu@a5")))
    assert len({(twin.chance_to_miss("a2a5"), tuple(twin.preview("a2a5"))) for twin in twins}) == 1


@pytest.mark.parametrize("fairy", ["cirno", "lily-white", "sunny"])
def test_a_fairy_that_threatens_her_enrages_her(fairy):
    game = start(f"Kh1 kh7 Reimu@d4 {fairy}@e6 pa7", "b")
    play(game, "-- --")
    assert not marked(game, "angry")
    game.play("e6e5")
    assert marked(game, "angry") == {"d4"}


def test_she_is_enraged_by_stepping_into_tenshis_reach_and_stays_so():
    game = start("Kh1 kh7 Reimu@d1 tenshi@b5")
    game.play("d1d4")
    assert marked(game, "angry") == {"d4"}
    play(game, "-- d4g1 -- -- --")
    assert marked(game, "angry") == {"g1"}


@pytest.mark.parametrize("other", ["pe5", "mystia@e5", "mokou@b5", "Tenshi@b5", "Sunny@e3", "sunny@d5"])
def test_other_foes_friends_and_fairies_that_do_not_threaten_her_leave_her_calm(other):
    game = start(f"Kh1 kh7 Reimu@d4 {other}")
    play(game, "-- --")
    assert not marked(game, "angry")


def test_an_enemy_fairys_spell_enrages_her():
    game = start("Kh1 kh7 Reimu@d4 cirno@d5 pa7", "b")
    game.play("d5:perfect-freeze")
    assert marked(game, "angry") == {"d4"}


def test_her_own_sides_fairy_freezes_her_without_enraging_her():
    game = start("Kh1 kh7 Reimu@d4 Cirno@d3")
    game.play("d3:perfect-freeze")
    assert (marked(game, "frozen"), marked(game, "angry")) == ({"d4"}, set())


def test_an_angry_reimu_takes_flandre_without_revenge_and_is_still_paid():
    game = angry("Kh1 kh7 flandre@d6")
    game.play("d4d6")
    assert (pieces(game), points(game)) == (parse_pieces("Kh1 kh7 Reimu@d6 tenshi@b5"), 1)


@pytest.mark.slow
def test_an_angry_reimu_cannot_be_dodged():
    game = angry("Kh1 kh7 reimu@d7")
    assert game.chance_to_miss("d4d7") == 0
    for twin in reseeded(game):
        play(twin, "-- d4d7")
        assert pieces(twin) == parse_pieces("Kh1 kh7 Reimu@d7 tenshi@b5")
