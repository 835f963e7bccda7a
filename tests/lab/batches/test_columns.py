"""Each kind of game has its own result columns, and its own words for them."""

import pyarrow.csv
import pytest

import rogueboard as rb

FIRST = ["game", "outcome", "reason", "turns", "steps"]
LAST = ["digest", "seed", "timed_out"]
FRAIL = {"souls.career": 3, "fighter.pawn.health": 1, "souls.class": "pawn"}


def test_a_board_counts_pieces_and_enemies():
    summary = rb.simulate("enemies/level-1", 2, 1)
    assert summary.table.column_names == [*FIRST, "pieces_lost", "enemies_killed", *LAST, "ended_by", "spawns"]
    assert summary.deaths is None


def test_a_duel_has_no_enemies_or_spawns():
    summary = rb.simulate("bloody/duel", 2, 1)
    assert summary.table.column_names == [*FIRST, "pieces_lost", *LAST]
    assert summary.enemies_killed is None


@pytest.mark.slow
def test_a_career_counts_deaths_and_bosses():
    summary = rb.simulate("souls/run", 2, 1, FRAIL, bot="novice")
    assert summary.table.column_names == [*FIRST, "deaths", "bosses_beaten", *LAST]
    assert (summary.table["deaths"].to_pylist(), summary.deaths.value, summary.bosses_beaten.value) == ([3, 3], 3, 0)


@pytest.mark.slow
@pytest.mark.parametrize("metric", ["deaths", "pieces-lost"])
def test_a_sweep_of_careers_names_their_deaths(metric, tmp_path):
    rb.sweep("souls/run", {"souls.career": "1,2"}, games=2, seed=1, settings=FRAIL, metric=metric, out=tmp_path)
    table = pyarrow.csv.read_csv(tmp_path / "sweep.csv")
    assert table["deaths"].to_pylist() == [1, 2]
    assert "pieces_lost" not in table.column_names


@pytest.mark.slow
def test_a_campaign_counts_the_stages_that_it_cleared():
    settings = {"world.overworld.stages": ["boarding"], "campaign.worlds": ["overworld"], "campaign.attempts": 1}
    summary = rb.simulate("campaign", 1, 1, settings, bot="greedy")
    assert summary.table.column_names == [*FIRST, "pieces_lost", "stages_cleared", *LAST]
    assert summary.stages_cleared.value == summary.outcomes["white"] == 1


def test_a_comparison_lists_no_setting_of_an_enemy_that_neither_side_spawns(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text('extends = "enemies/level-1"\n[enemy.archer]\nhp = 1\n')
    comparison = rb.compare(path, change={"board.height": 10}, games=2, seed=1)
    assert comparison.before.settings["enemy"]["archer"] != comparison.after.settings["enemy"]["archer"]
    assert list(comparison.differing_settings) == ["board.height", "enemy.grunt.spawn.ranks", "spawn.1.ranks"]


def test_one_game_is_counted_in_the_singular(command):
    assert ": 1 game, seed 1" in command("simulate", "enemies/level-1", "--games", 1, "--seed", 1).stdout
    arguments = "--change", "enemy.grunt.hp=3", "--games", 1, "--seed", 1
    assert "1 pair of games" in command("compare", "enemies/level-1", *arguments).stdout
