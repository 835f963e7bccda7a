"""Who is who at the start of a game."""

from collections import Counter

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.spells.install import draft_pool


def drafts(name="standard", games=30, **spells):
    """For each game, the characters of each side by tile."""
    scenario = BoardScenario.load(f"gensou/{name}", {"spells": spells})
    for index in range(games):
        units = rb.Game(scenario, 1, index).units()
        assert all(scenario.stage.characters[u.character].piece == u.kind for u in units if u.character)
        yield [
            {u.tile: u.character for u in units if u.character and u.side == side} for side in scenario.builder.sides
        ]


def pool_of(settings):
    return draft_pool(BoardScenario.load("gensou/standard", settings).settings)


def drawn(games):
    return {name for sides in games for side in sides for name in side.values()}


def test_the_roster_has_37_characters():
    characters = rb.load("gensou/standard", 1).scene().stage.characters.values()
    counts = {"king": 4, "queen": 6, "rook": 7, "bishop": 5, "knight": 6, "pawn": 9}
    assert Counter(character.piece for character in characters) == counts
    assert {character.key for character in characters if "fairy" in character.tags} == {"cirno", "lily-white", "sunny"}


def test_each_side_draws_three_different_characters():
    assert {(len(side), len(set(side.values()))) for sides in drafts() for side in sides} == {(3, 3)}


def test_the_usual_pool_is_those_with_abilities_and_those_that_set_one_off():
    idle = {f"character.{key}.abilities": [] for key in ("aya", "mystia")}
    assert set(rb.load("gensou/standard").scene().stage.characters) - set(pool_of(idle)) == {"aya"}


def test_all_37_can_be_drawn():
    assert len(drawn(drafts(games=80, pool="all"))) == 37


def test_a_pool_may_be_listed_and_may_run_out():
    assert all(sorted(side.values()) == ["aya", "futo"] for sides in drafts(pool=["aya", "futo"]) for side in sides)


def test_a_seed_gives_one_draft():
    first, again = list(drafts()), list(drafts())
    assert first == again and first[0] != first[1]


def test_a_mirrored_draft_gives_black_the_same_on_the_same_files():
    for white, black in drafts(mirrored=True):
        assert len(white) == 3 and black == {f"{tile[0]}{9 - int(tile[1])}": name for tile, name in white.items()}


def test_a_mirrored_draft_gives_four_sides_the_same():
    for sides in drafts("four-player", mirrored=True, unique=False):
        assert len(sides[0]) == 6 and all(sorted(side.values()) == sorted(sides[0].values()) for side in sides)


def test_hand_picked_characters_replace_the_draft():
    game = rb.load("gensou/standard", 1, {"characters": {"a1": "marisa", "E8": "Remilia", "h1": "none"}})
    assert {unit.tile: unit.character for unit in game.units() if unit.character} == {"a1": "marisa", "e8": "remilia"}


def test_in_chaos_every_officer_and_nine_pawns_are_somebody():
    for white, black in drafts("chaos"):
        everyone = white | black
        assert len(set(everyone.values())) == len(everyone)
        assert Counter(tile[1] in "18" for tile in everyone) == {True: 16, False: 9}


def test_four_players_get_one_of_the_four_kings_each():
    for sides in drafts("four-player"):
        kings = {side[tile] for side in sides for tile in side.keys() & {"h1", "a7", "g14", "n8"}}
        assert kings == {"remilia", "alice", "tewi", "joon"}


@pytest.mark.parametrize("changed", [{"ability.master-spark.cost": 1}, {"character.youmu.name": "Myon"}])
def test_changing_a_number_or_a_name_leaves_a_seeds_draft_alone(changed):
    before, after = (rb.load("gensou/standard", 5, settings).units() for settings in ({}, changed))
    assert [unit.character for unit in before] == [unit.character for unit in after]


GOLEM = {"character.golem": {"piece": "rook", "moves": {"leaps": [[1, 0]]}}}


def who_plays(name, settings):
    return {unit.character for seed in range(4) for unit in rb.load(name, seed, settings).units()} - {None}


@pytest.mark.parametrize("more", [{}, {"spells.draft": 8}, {"spells.enabled": True}])
def test_a_level_with_a_character_of_its_own_drafts_nobody_else(more):
    assert who_plays("enemies/level-1", GOLEM | more) == {"golem"}


def test_an_ability_alone_does_not_ask_for_the_roster():
    assert who_plays("enemies/level-1", {"ability.zap": {"shape": "line", "effects": ["destroy"]}}) == set()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("enemies/level-1", {"spells.enabled": True}),
        ("enemies/level-1", GOLEM | {"spells.pool": "gifted"}),
        ("gensou/standard", GOLEM),
        ("campaign", GOLEM | {"campaign.stage": "first-blood", "stage.first-blood.spells": True}),
    ],
)
def test_a_scenario_that_asks_for_the_roster_draws_from_it(name, settings):
    assert who_plays(name, settings) - {"golem"}


def test_a_save_keeps_the_pool_that_its_game_had(tmp_path):
    game = rb.load("enemies/level-1", 1, GOLEM)
    game.save(tmp_path / "golem.json")
    assert rb.restore(tmp_path / "golem.json").settings["spells"]["pool"] == ["golem"]
