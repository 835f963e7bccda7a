"""How well each boss plays, and the bad moves that it makes on schedule."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import NOW, events_of_kind, fight, play, reseeded

OFF = {"enabled": False}
HONEST = dict.fromkeys(("horses", "shake", "slack", "enchant", "slam", "mind_control", "on_top", "back_off"), OFF)
ALWAYS = {"bad_move_every": 1}
FREE_KNIGHT = "Kh1 Pg2 Ph2 Pa2 Nd5 kh8 pg7 ph7 pa7 pe6"  # Anything but exd5 gives away three pawns' worth.
QUEEN_OR_ROOK = "Kh1 Pg2 Qb2 Rg3 kg8 rf8 pf7 pg7 ph7 be5"  # The bishop can take either.


def choices(position, seeds=12, **boss):
    return {
        str(game.suggest("boss")) for game in reseeded(fight(position, "b", boss={"level": "medium"} | boss), seeds)
    }


def errs(game):
    return not game.policy("boss")[game.read_action("e6d5")]


@pytest.mark.parametrize(
    ("boss", "level"), [("kings-son", "elo-1000"), ("queen", "elo-700"), ("jester", "elo-900"), ("king", "elo-1600")]
)
def test_each_boss_has_its_own_strength(boss, level):
    assert rb.load(f"bosses/{boss}").settings["boss"]["level"] == level


@pytest.mark.parametrize(
    ("boss", "turns"), [("kings-son", [3, 6, 9, 12]), ("queen", [5, 10]), ("jester", [4, 8, 12]), ("king", [])]
)
def test_each_boss_errs_exactly_on_its_own_schedule_and_the_king_never(boss, turns):
    game, bad = fight(FREE_KNIGHT, against=f"bosses/{boss}", **HONEST), []
    for turn in range(1, 13):
        game.play("--")
        bad += [turn] * errs(game)
        game.play("--")
    assert bad == turns


@pytest.mark.parametrize("level", ["low", "medium", "strong"])
def test_strength_and_the_schedule_of_bad_moves_are_separate_settings(level):
    assert choices(FREE_KNIGHT, 3, level=level, bad_move_every=0) == {"e6d5"}
    assert "e6d5" not in choices(FREE_KNIGHT, 3, level=level, bad_move_every=1)


def test_the_lowest_level_plays_any_legal_move():
    legal = {str(action) for action in fight(FREE_KNIGHT, "b").legal_actions()}
    assert choices(FREE_KNIGHT, 100, level="random") == legal


def test_each_level_looks_at_more_positions_than_the_one_below():
    budgets = rb.load("bosses/king").settings["bots"]
    assert budgets["low"] < budgets["medium"] < budgets["strong"]


@pytest.mark.parametrize("level", ["low", "medium", "strong"])
def test_a_boss_sees_as_far_as_the_budget_of_its_level_allows(level):
    def finds_mate_in_two(budget):
        position = "6k1/5pp1/7p/2q5/8/7n/6PP/R6K b - - 0 1"
        return str(fight(position, boss={"level": level}, bots={level: budget}).suggest("boss")) == "c5g1"

    assert (finds_mate_in_two(1), finds_mate_in_two(50_000)) == (False, True)


def test_the_same_seed_gives_the_same_moves_good_and_bad():
    def moves(seed):
        game = rb.load("bosses/kings-son", seed=seed)
        for _ in range(8):
            game.play(game.legal_actions()[0])
        return [decision.san for decision in game.history]

    assert moves(1) == moves(1) != moves(2)


def test_a_bad_move_is_picked_at_random_from_those_that_are_bad_enough():
    assert len(choices(FREE_KNIGHT, **ALWAYS)) > 2


def test_a_bad_move_gives_away_one_to_five_pawns_worth_and_no_more():
    assert choices(QUEEN_OR_ROOK, bad_move_every=0) == {"e5b2"}
    assert choices(QUEEN_OR_ROOK, **ALWAYS) == {"e5g3"}


def test_a_setting_says_how_much_a_bad_move_gives_away():
    assert not choices(QUEEN_OR_ROOK, bad_move_costs=[700, 1500], **ALWAYS) & {"e5b2", "e5g3"}


def test_when_no_move_is_bad_by_that_much_the_second_best_is_played():
    assert choices(QUEEN_OR_ROOK, bad_move_costs=[9000, 9001], **ALWAYS) == {"e5g3"}


def test_a_bad_move_does_not_allow_mate_in_one_if_that_can_be_helped():
    assert choices("Kg6 Ra1 kg8", **ALWAYS) == {"g8f8"}


def test_a_forced_move_uses_up_the_bad_one():
    game = fight("Kh1 Pg2 Ph2 Ra1 Nd5 kh8 pg7 ph6 pe6", boss={"bad_move_every": 2})
    play(game, "-- -- Ra8+")
    assert [str(game.suggest("boss"))] == [str(action) for action in game.legal_actions()] == ["h8h7"]
    play(game, "Kh7 --")
    assert not errs(game)


def test_a_horse_jumps_its_best_on_a_turn_that_is_due_for_a_bad_move():
    for game in reseeded(fight("Kh1 Ph2 Ba5 ke8 nb8 ng8", "b", horses=NOW, boss=ALWAYS), 6):
        play(game, "-- Nc6 Nf6 --")
        assert str(game.suggest("boss")) == "c6a5"


def test_a_bad_move_that_falls_in_a_charge_is_dropped_and_not_put_off():
    game = fight(f"{FREE_KNIGHT} nb8 ng8", "b", horses=NOW | {"turns": 2}, boss={"bad_move_every": 2})
    play(game, "-- Na6 Nh6 -- Nc5 Nf5 --")
    assert (game.scene().status.jumping, errs(game)) == (None, False)
    play(game, "-- --")
    assert errs(game)


def test_a_bad_move_that_falls_on_a_lost_turn_is_dropped_and_not_put_off():
    game = fight(FREE_KNIGHT, "b", back_off=NOW | {"abilities": ["freeze"]}, boss={"bad_move_every": 2})
    assert len(events_of_kind("skip", play(game, "-- -- --"))) == 1
    assert not errs(game)
    play(game, "-- --")
    assert errs(game)


@pytest.mark.parametrize(
    ("position", "costs", "expected"),
    [
        (QUEEN_OR_ROOK, [100, 500], {"e5g3"}),
        (QUEEN_OR_ROOK, [9000, 9001], {"e5g3"}),  # The second best
        ("Kg6 Ra1 kg8", [100, 500], {"g8f8"}),  # The other move allows a mate in one.
    ],
)
def test_a_rated_boss_makes_the_same_bad_moves(position, costs, expected):
    assert choices(position, level="elo-800", bad_move_costs=costs, **ALWAYS) == expected


def test_a_rated_boss_picks_evenly_among_its_bad_moves():
    game = fight(FREE_KNIGHT, "b", boss={"level": "elo-800"} | ALWAYS)
    chances = {str(action): chance for action, chance in game.policy("boss").items() if chance}
    assert (len(set(chances.values())), "e6d5" in chances) == (1, False)
    assert choices(FREE_KNIGHT, 60, level="elo-800", **ALWAYS) == set(chances)
