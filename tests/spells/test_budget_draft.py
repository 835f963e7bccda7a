"""The standard draft: turns, a budget, and the characters who are shared."""

from collections import Counter

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.scenarios.board.play.draft import Draft, has_budget
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import CHARACTERS_FILE
from tests.spells.test_draft import drafts
from tools import characters

GIANTS = {"remilia", "flandre", "sakuya", "marisa"}
PRICES = {"remilia": 50, "aya": 6, "futo": 5, "orin": 4, "tewi": 3, "alice": 3, "hina": 2, "cirno": 0, "suika": 0}
SHOP = {"spells.budget": 9, "spells.price_cap": 9, "spells.pool": list(PRICES)}
SHOP |= {f"character.{key}.price": price for key, price in PRICES.items()}


def draft_after(*picks, **settings):
    draft = Draft(rb.load("gensou/standard", 1, SHOP | settings))
    for key in picks:
        draft.pick(key)
    return draft


def cast(game, side):
    return {unit.character for unit in game.units() if unit.side == side and unit.character}


def test_the_sides_pick_in_turns_that_go_there_and_back():
    draft = draft_after("aya", "futo", "orin", "tewi", "cirno", "suika")
    assert [pick.side[0] for pick in draft.picks] == list("wbbwwb")
    assert (draft.to_pick, draft.left("white"), draft.left("black")) == (None, 0, 0)


@pytest.mark.parametrize(
    ("picks", "problem"),
    [
        ("aya aya", "Aya has been picked already"),
        ("aya futo hina orin", "Orin costs 4, and the budget has 3 left"),
        ("aya tewi alice", "here is no piece left for Alice"),
        ("aya futo remilia", "only be shared as a first pick"),
        ("koishi", "Koishi is not in the pool"),
        ("aya futo orin tewi cirno suika hina", "draft is over"),
    ],
)
def test_a_pick_that_is_not_allowed_is_refused_by_hand_and_in_the_settings(picks, problem):
    with pytest.raises(rb.IllegalAction, match=problem):
        draft_after(*picks.split())
    with pytest.raises(rb.ScenarioError, match=rf"spells\.picks\.{len(picks.split())}: .*{problem}"):
        rb.load("gensou/standard", 1, SHOP | {"spells.picks": picks.split()})


def test_picks_are_refused_where_nothing_is_picked():
    with pytest.raises(rb.ScenarioError, match="nothing is picked"):
        rb.load("gensou/standard", 1, {"spells.picks": "aya", "spells.mirrored": True})


@pytest.mark.parametrize("before", [(), ("aya",)])
def test_a_character_over_the_cap_goes_to_both_sides_and_takes_a_pick_but_no_budget(before):
    draft = draft_after(*before, "remilia")
    assert (draft.characters_of("white"), draft.characters_of("black")) == ([*before, "remilia"], ["remilia"])
    assert draft.left("black") == 9
    draft.pick_for_bots({})
    assert [len(draft.characters_of(side)) for side in draft.sides] == [3, 3]


def test_she_is_not_offered_once_the_other_side_has_no_piece_for_her():
    assert "remilia" not in draft_after("tewi").offers


def test_a_side_that_can_afford_nobody_takes_the_cheapest():
    assert draft_after("aya", "futo", "orin", **{"spells.pool": ["aya", "futo", "orin"]}).offers == ["orin"]


def test_left_to_itself_a_draft_makes_the_picks_of_the_seed_and_naming_them_changes_nothing():
    for seed in range(5):
        draft = Draft(game := rb.load("gensou/standard", seed))
        draft.pick_for_bots({})
        assert not draft.settings() and all(set(draft.characters_of(side)) == cast(game, side) for side in draft.sides)
    named = rb.load("gensou/standard", seed, {"spells.picks": [pick.character for pick in draft.picks]})
    assert named.digest() == game.digest()


def test_a_game_drafted_by_hand_is_saved_with_its_history_and_counts_as_built_in(tmp_path):
    game = rb.load("gensou/standard", 1, {"spells.picks": ["marisa", "aya"]})
    game.play("e4")
    game.save(tmp_path / "game.json")
    restored = rb.restore(tmp_path / "game.json")
    assert cast(restored, "black") >= {"marisa", "aya"} and restored.history and restored.digest() == game.digest()
    assert restored.scenario.is_built_in
    assert not rb.load("gensou/standard", 1, {"spells.picks": "aya", "spells.budget": 99}).scenario.is_built_in


def test_seeded_drafts_use_everyone_spend_alike_and_share_the_four_strongest():
    standard, seen, gaps = Draft(rb.load("gensou/standard", 1)), Counter(), []
    for sides in drafts(games=250):
        white, black = (set(side.values()) for side in sides)
        assert white & black == (white | black) & GIANTS
        spent = [sum(standard.prices[key] for key in side - GIANTS) for side in (white, black)]
        assert max(spent) <= standard.budget
        seen.update(white | black)
        gaps.append(abs(spent[0] - spent[1]))
    assert len(seen) == 37 and max(seen.values()) < 125 and np.mean(gaps) < 1.5


@pytest.mark.parametrize("size", [1, 2, 8])
def test_the_count_is_kept_whatever_the_budget(size):
    assert {len(side) for sides in drafts(games=10, draft=size) for side in sides} == {size}


def test_a_unique_draft_shares_nobody_and_a_crowned_one_begins_with_a_king():
    assert "remilia" not in draft_after(**{"spells.unique": True}).offers
    assert set(draft_after(**{"spells.crowned": True}).offers) == {"remilia", "tewi", "alice"}


def test_a_character_without_a_price_costs_an_even_share():
    assert draft_after(**{"character.letty.piece": "rook", "spells.pool": ["letty"]}).prices == {"letty": 3}


def test_only_the_standard_game_and_summoning_have_a_budget():
    names = [name for name in rb.list_scenarios() if name.startswith(("gensou/", "mix/"))]
    assert [name for name in names if has_budget(BoardScenario.load(name))] == ["gensou/standard", "gensou/summoning"]


def test_the_fit_finds_the_worths_that_made_the_results():
    chance, worths = np.random.default_rng(1), np.array([0, 100, 300])
    sides = chance.integers(-1, 2, (20_000, 3))
    wins = chance.random(len(sides)) < 1 / (1 + 10 ** (-(sides @ worths + 20) / 400))
    found = characters.fit(characters.Games(sides, wins))
    assert (abs(found.elo - worths) < 3 * found.errors).all() and found.errors.max() < 5


def test_the_tool_can_write_every_price():
    toml = characters.with_prices(CHARACTERS_FILE.read_text("utf-8"), dict.fromkeys(characters.roster(), 777))
    assert toml.count("price = 777") == 37
