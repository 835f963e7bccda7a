"""Spells, duels, enemies and cheats as switches on any board, and the combinations that are refused."""

from itertools import combinations

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.scenario import BoardScenario
from tests.cheats.helpers import NOW, play
from tests.mixed_rules.helpers import mixed

SWITCHES = {
    "spells": {"spells.enabled": True},
    "duels": {"duel.captures": True},
    "enemies": {"enemies.enabled": True},
    "cheat": {"cheats.enchant.enabled": True},
}
OFF = {"spells.enabled": False, "duel.captures": False, "enemies.enabled": False, "champions.e8": "none"}
BOARDS = ["chess", "bosses/jester", "gensou/standard", "bloody/board", "enemies/level-4", "gensou/four-player"]


def in_play(scenario):
    stage = scenario.stage
    found = {"spells": stage.abilities, "duels": stage.duels, "enemies": stage.enemies, "cheat": stage.boss}
    return {name for name, there in found.items() if there}


@pytest.mark.parametrize("name", BOARDS)
def test_every_pair_of_switches_loads_and_its_settings_stand_alone(name):
    for pair in combinations(SWITCHES, 2):
        if "cheat" not in pair or name in BOARDS[:4]:
            scenario = BoardScenario.load(name, SWITCHES[pair[0]] | SWITCHES[pair[1]])
            assert in_play(scenario) >= set(pair)
            assert BoardScenario(scenario.source.part(scenario.resolved)).resolved == scenario.resolved


def test_everything_has_them_all_and_each_can_be_switched_off():
    everything = BoardScenario.load("mix/everything")
    assert (in_play(everything), list(everything.stage.champions)) == (set(SWITCHES), ["watcher"])
    bare = BoardScenario.load("mix/everything", OFF)
    assert (in_play(bare), bare.warnings()) == ({"cheat"}, [])


def test_a_cheat_that_is_switched_off_is_no_boss():
    assert BoardScenario.load("enemies/level-1", {"cheats.slam.enabled": False}).stage.boss is None


@pytest.mark.parametrize(
    ("name", "settings", "reason"),
    [
        ("gensou/four-player", {"cheats.slam.enabled": True}, "its cheats name ranks and files"),
        ("chess", {"board.width": 9, "cheats.slam.enabled": True}, "its cheats name ranks and files"),
        ("enemies/level-1", {"cheats.slam.enabled": True}, "only a boss with an army can cheat"),
        ("enemies/level-1", {"enemies.enabled": False}, "nobody to play against"),
        ("enemies/horde-256", {"spells.enabled": True}, "the-gap leaves .* a board is at most 30×30"),
        ("chess", {"enemies.enabled": True, "enemies.count": 17}, "room for only 16"),
        ("chess", {"champions.e4": "watcher"}, "champions.e4: no piece stands on e4"),
        ("chess", {"champions.e9": "watcher"}, "champions.e9"),
        ("chess", {"champions.e8": "wacher"}, "did you mean watcher"),
        ("bosses/queen", {"boss": [{"level": "low"}, {"level": "low"}]}, "boss: expected a"),
    ],
)
def test_what_cannot_work_is_refused_at_load_with_the_reason(name, settings, reason):
    with pytest.raises(rb.ScenarioError, match=reason):
        rb.load(name, settings=settings)


def test_the_search_sees_a_blast_a_revenge_and_a_coming_strike_through_the_real_rules():
    def choice(position, *tables, before="", **cheats):
        game = mixed(position, *tables, **cheats)
        play(game, before)
        return str(game.suggest("medium"))

    assert choice("Ka1 Qd1 Pa2 kg8 nd5 ph7") == "d1d5"
    assert choice("Ka1 Qd1 Pa2 kg8 nd5 ph7", before="-- --", enchant=NOW) != "d1d5"
    assert choice("Ka1 Qd1 Pa2 kg8 flandre@d5 ph7") != "d1d5"
    assert choice("Ka1 Qd4 Pa2 kh7 ph6 grunt:e3", {"enemy.grunt.hp": 9}, before="-- --").startswith("d4")


def test_the_search_goes_by_the_odds_of_a_duel_even_when_far_behind():
    game = mixed("Ka1 Pd4 Pa2 kh8 re5 qh7 qg8 qg7 qf8 qf7", {"duel.captures": True})
    assert game.odds("d4e5") < 0.3
    assert str(game.suggest("medium")) != "d4e5"


@pytest.mark.slow
def test_bots_finish_everything_and_the_summary_counts_each_abilitys_uses():
    summary = rb.simulate("mix/everything", games=3, seed=1, workers=1)
    assert summary.outcomes["white"] + summary.outcomes["black"] == 3
    assert sum(summary.abilities.values()) > 0
