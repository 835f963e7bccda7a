"""A misspelt name, or a setting that changes no game, never passes for a finding."""

import pytest

import rogueboard as rb
from tests.lab.helpers import EVEN_ODDS, LEVEL

DUEL, TYPO = "bloody/duel", "duelist.avarage.delay"
QUICK = {"games": 2, "seed": 1}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (f"sweep {DUEL} --vary {TYPO}=6,30", "average"),
        (f"sweep bloody/board --vary max_turns=1,2 --vary {TYPO}=6,30", "average"),
        (f"tune {DUEL} --target white=50% --vary {TYPO}=6..30", "average"),
        (f"compare {DUEL} --change {TYPO}=6", "average"),
        (f"compare {DUEL} --change 'duelist.avarage={{delay=6}}'", "average"),
        ("sweep souls/watcher --vary weapon.flaem.power=1,2", "flame"),
        ("sweep souls/watcher --vary passive.keen-egde.power=1,2", "keen-edge"),
    ],
)
def test_a_study_refuses_to_vary_a_misspelt_name(line, meant, cli):
    refusal = cli(f"{line} --games 1", 2).stderr
    assert refusal.startswith(("--vary: ", "--change: ")) and f"did you mean {meant}?" in refusal


@pytest.mark.parametrize(
    "line", [f"simulate {DUEL} --games 1", f"check {DUEL}", f"new mine.toml --from {DUEL}", "matrix --games 1"]
)
def test_a_misspelt_name_in_a_setting_is_named(line, cli):
    assert "did you mean average?" in cli(f"{line} --set {TYPO}=6").stderr


def test_a_file_may_keep_a_duelist_for_later_but_a_near_miss_is_named(tmp_path):
    (file := tmp_path / "mine.toml").write_text(f'extends = "{DUEL}"\nduelist.sleepy.delay = 30\n{TYPO} = 6')
    (warning,) = rb.simulate(file, **QUICK).warnings
    assert "duelist.avarage" in warning and "did you mean average?" in warning


def test_a_new_duelist_that_plays_is_no_misspelling():
    own = {"duelist.average2.delay": 3}
    studies = [
        rb.simulate(DUEL, settings=own, bot="average2", **QUICK),
        rb.simulate(DUEL, settings=own | {"players.black": "Average2"}, **QUICK),
        rb.compare(DUEL, settings=own, change={"players.black": "average2"}, **QUICK),
        rb.sweep(DUEL, {"duelist.mine.delay": [3, 30], "players.black": ["novice", "mine"]}, **QUICK),
    ]
    assert [study.warnings for study in studies] == [[]] * 4


@pytest.mark.parametrize(
    "study",
    [
        lambda **options: rb.sweep(LEVEL, {"bots.medium": "50,2000"}, **options),
        lambda **options: rb.sweep(LEVEL, {"bots.medium": "50,2000", "enemy.grunt.hp": "1,9"}, **options),
        lambda **options: rb.compare(LEVEL, change={"bots.medium": 50}, **options),
        lambda **options: rb.tune(LEVEL, "turns>=50", {"bots.medium": "50,2000"}, confirm_games=2, **options),
    ],
    ids=["sweep", "sweep-of-two", "compare", "tune"],
)
def test_a_setting_that_changed_no_game_is_said_to(study):
    (warning,) = study(settings=EVEN_ODDS, **QUICK).warnings
    assert warning.startswith("bots.medium changed no game")


def test_a_setting_that_is_only_carried_in_the_state_changed_no_game():
    settings = {"players.black": "random", "max_turns": 4}
    found = rb.sweep("gensou/standard", {"spells.points": "0,1"}, settings=settings, bot="random", **QUICK)
    assert found.points[0].digest != found.points[1].digest and "spells.points changed no game" in found.warnings[0]


def test_a_change_to_rules_that_are_not_in_play_is_said_to_change_nothing():
    assert "the same games" in rb.compare(LEVEL, change={"duel.seconds": 9}, settings=EVEN_ODDS, **QUICK).warnings[-1]


@pytest.mark.parametrize(
    ("memory", "named"),
    [
        ('{"total_deaths_to_boss": {"wacher": 3}}', "'wacher' is no built-in boss, though it is close to watcher"),
        ('{"total_deaths_to_boss": {"The Ash-Soked Knight": 3}}', "close to ash-knight"),
        ('{"attacks": 1, "dodge_lef_count": 3}', "close to dodge_left_count"),
        ('{"last_build": {"wepon": "flame"}}', "close to last_build.weapon"),
        ('{"total_deaths_to_boss": {"The Watcher": 3, "dragon": 1, "all": 2}, "notes": 1}', None),
    ],
)
def test_a_misspelt_name_in_a_memory_is_named(memory, named, cli, tmp_path):
    (tmp_path / "entity.json").write_text(memory)
    warned = " ".join(cli("check souls/watcher --set souls.memory=entity.json").stderr.split())
    assert named in warned if named else not warned
