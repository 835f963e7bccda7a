"""What a study says of the scenarios that it played."""

import html
import re

import rogueboard as rb
from tests.lab.helpers import EVEN_ODDS, LEVEL, on_progress


def words_of(page):
    text = re.sub(r"<wbr>|<style>.*?</style>", "", page.read_text("utf-8"), flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


def test_two_scenarios_are_shown_with_the_settings_that_differ_and_both_rates(cli, tmp_path):
    (tmp_path / "short.toml").write_text(f'extends = "{LEVEL}"\nmax_turns = 1\n')
    printed = cli(f"compare {LEVEL} short.toml --change enemy.grunt.hp=5 --games 20 --seed 1 --out o").stdout
    headline = f"From {LEVEL} to short.toml with enemy.grunt.hp = 5, White's win rate fell from 100.0% to 0.0%"
    for words in " ".join(printed.split()), words_of(tmp_path / "o" / "report.html"):
        assert f"{headline}, a change of -100.0%" in words
        assert "max_turns 600 1 " in words and "enemy.grunt.hp 2 5 " in words


def test_a_table_that_only_one_scenario_has_is_one_difference():
    found = rb.compare(LEVEL, change={"spawn.2.enemy": "grunt"}, settings=EVEN_ODDS, games=1)
    assert list(found.differing_settings) == ["spawn.2"] and found.differing_settings["spawn.2"][0] is None
    assert (found.changes, found.after.changes) == (EVEN_ODDS, EVEN_ODDS | {"spawn.2.enemy": "grunt"})


def test_five_pairs_that_all_time_out_leave_the_elo_wide_open():
    elo = rb.compare(LEVEL, change={"enemy.grunt.hp": 9}, settings={"max_turns": 1}, games=5, seed=1).elo
    assert elo.value == 0 and elo.low < -100 and elo.high > 100


def test_the_changes_of_a_result_are_the_users_own_as_they_were_given():
    given = {"spawn": [{"tile": "d6"}], "max_turns": 2}
    assert rb.simulate("enemies/level-9", 1, 1, given).changes == given
    stage = {"campaign.stage": rb.load("campaign").scenario.route[0]}
    assert rb.simulate("campaign", 1, 1, stage, bot="random").changes == stage


def test_a_study_plays_the_file_as_it_was_when_the_study_began(tmp_path):
    (file := tmp_path / "mine.toml").write_text(f'extends = "{LEVEL}"\nmax_turns = 1')
    edit = on_progress(lambda: file.write_text(f'extends = "{LEVEL}"'), after=0)
    found = rb.sweep(file, {"enemy.grunt.hp": "2,3"}, games=5, seed=1, progress=edit)
    assert [point.outcomes["timeout"] for point in found.points] == [5, 5]
