"""[relic.NAME] tables: how they are found, how they combine, and what players are shown of them."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.renderers import assets
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.resolve import built_in_roster
from rogueboard.scenarios.config.stock import stock_tables
from rogueboard.scenarios.text.relic_text import ASLEEP, describe_relic, relics_of
from rogueboard.systems.spells.settings import MAX_RELICS
from tests.abilities.helpers import chess, load, play, wait
from tests.enemies.helpers import guard
from tests.relics.test_descriptions import holding, hp, post
from tests.terminal.helpers import play_piped

RELICS = stock_tables("relic")
QUARTERS = [list(RELICS)[first::4] for first in range(4)]
HALVES = [one + other for one, other in combinations(QUARTERS, 2)]  # Any two relics are in one of these.
CASTS = [key for key in RELICS if stock_tables("ability").get(key, {}).get("takes_turn") is False]


def test_there_are_many_relics_each_with_a_picture_and_one_sentence():
    assert len(RELICS) >= 24
    for key, table in RELICS.items():
        assert assets.relic_sprite(table["look"]) == f"relic-{key}"
        assert re.fullmatch(r"[A-Z][^.]+\.", table["description"])
    assert built_in_roster()["ability"].isdisjoint(stock_tables("ability"))


def test_the_manual_lists_every_relic_as_it_is():
    page = (Path(__file__).parents[2] / "docs" / "relics.md").read_text("utf-8")
    listed = re.findall(r"^\| `([a-z-]+)` \| ([^|]+) \| (yes|no) \|$", page, re.M)
    assert listed == [(key, it["description"], "yes" if it.get("bosses", True) else "no") for key, it in RELICS.items()]


@pytest.mark.parametrize("held", HALVES)
@pytest.mark.parametrize("name", ["enemies/menagerie", "bosses/king"])
def test_any_relics_play_together(name, held):
    summary = rb.simulate(name, 3, seed=1, bot="random", settings={"relics.white": held, "max_turns": 60}, workers=1)
    assert (summary.games, summary.warnings) == (3, [])


def test_a_rated_bot_uses_every_relics_spell():
    summary = rb.simulate("enemies/menagerie", 20, seed=1, settings={"relics.white": CASTS}, workers=1)
    assert {key for key in CASTS if not summary.abilities.get(key)} == set()


def test_a_rated_bot_knocks_an_enemy_into_a_pit_before_it_moves():
    settings = {"relics.white": ["gale-fan"], "board.layout": "....O.\n" + "......\n" * 4 + "K....."}
    settings["spawn"] = [{"tile": "e5"}, {"tile": "a6"}]
    chances = rb.load("enemies/level-1", settings=settings, seed=1).policy("elo-1200")
    assert chances[next(action for action in chances if str(action) == "a1:gale-fan:e4")] > 0.8


def test_rules_add_up_with_each_other_and_with_the_levels_own():
    game = holding("iron-gauntlet ringing-maul", "Ka1 Rc1", post("c6", 9), **{"rules.collision_damage": 1})
    for again in game, rb.Game.from_data(game.to_data()):
        play(again, "c1c6")
        assert hp(again) == {"c6": 9 - 1 - 2 - 1 - 1}
    assert "Loses 4 more HP" in " ".join(game.scene().stage.enemies["foe1"].traits)


def test_a_spells_knockback_obeys_the_rules_of_other_relics():
    game = holding("gale-fan iron-gauntlet ringing-maul", "Ka1 Pd3", post("d6", 5), guard("d4"))
    wait(game)
    play(game, "b1:gale-fan:d5")
    assert hp(game) == {"d6": 2}  # The guard was crushed against the pawn.
    game = holding("gale-fan ringing-maul", "Ka1 Pd3", guard("d4"))
    wait(game)
    play(game, "b1:gale-fan:c4 b1a1")
    assert (game.at("d3").kind, hp(game)) == ("pawn", {"e4": 2})


def test_a_sacrifice_sets_off_the_other_relics():
    game = holding("obsidian-dagger powder-keg funeral-bell", "Ka1 Pc3", post("d4", 5))
    play(game, "a1:obsidian-dagger:c3")
    assert (hp(game), game.at("d4").held) == ({"d4": 1}, 2)


def test_a_relic_sleeps_against_a_boss_unless_it_says_otherwise():
    game = load("bosses/queen", {"relics.white": ["sun-sceptre", "leaden-plate", "frost-lantern"]})
    assert {action.spell for action in game.legal_actions()} == {None, "frost-lantern"}
    assert not any(unit.armour for unit in game.units())
    stage = game.scene().stage
    assert [ASLEEP in describe_relic(stage, relic) for relic in relics_of(stage, "white")] == [True, True, False]


def test_either_side_of_a_game_of_chess_can_hold_a_relic():
    game = chess("4k3/8/8/8/8/8/r7/R3K3 w - - 0 1", **{"relics.black": ["phoenix-feather"]})
    play(game, "a1a2 e8e7 a2b2 e7e8")
    assert (game.at("a2").side, game.at("a2").kind) == ("black", "rook")


def test_a_scenarios_own_ability_or_relic_hides_the_built_in_one():
    own = {"ability.gale-fan": {"shape": "board", "side": "enemy", "effects": "damage"}}
    game = holding("gale-fan", "Ka1", post("f6"), **own)
    play(game, "a1:gale-fan")
    assert (hp(game), game.scene().stage.relics) == ({"f6": 2}, ())
    game = holding("kit", "Ka1", post("d4"), **{"relic.kit.abilities": ["gale-fan", "sun-sceptre"]})
    assert {action.spell for action in game.legal_actions()} == {None, "gale-fan", "sun-sceptre"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"relic.kit.abilities": ["nope"]}, "relic.kit.abilities: there is no ability called 'nope'"),
        ({"relic.kit.recruits": ["dragon"]}, "relic.kit.recruits: there is no piece called 'dragon'"),
        ({"relic.kit.look": "gael-fan"}, "did you mean gale-fan"),
        ({"relics.white": ["gael-fan"]}, "did you mean gale-fan"),
        ({"relics.white": list(RELICS)}, f"up to {MAX_RELICS}"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(rb.ScenarioError, match=message):
        modes.load("enemies/level-1", settings, interpreted=True)


def test_the_terminal_lists_relics_and_says_which_spells_are_ready():
    held = '["gale-fan", "iron-gauntlet", "frost-lantern"]'
    shown = " ".join(play_piped("enemies/level-1", "rules\nquit\n", {"relics.white": held}).split())
    assert f"Iron Gauntlet. {RELICS['iron-gauntlet']['description']}" in shown
    assert "White's relics ready: gale-fan, frost-lantern." in shown
