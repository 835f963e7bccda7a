import csv
import json

import numpy as np
import pyarrow.parquet as pq
import pytest

import rogueboard as rb
from rogueboard.lab.execution.study_runner import checked_games
from rogueboard.lab.studies.base import StudyInput
from rogueboard.lab.studies.value_ranges import parse_values
from tests.lab.helpers import LEVEL

SWEEP, TUNE = f"sweep {LEVEL} --vary", f"tune {LEVEL} --vary max_turns=1..9 --target"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"simulate {LEVEL} --precision 1", "as in 1%"),
        (f"simulate {LEVEL} --precision 0%", "at least"),
        (f"simulate {LEVEL} --precision tight", "precision"),
        (f"simulate {LEVEL} --precision 1..2%", "one percentage"),
        (f"simulate {LEVEL} --cluster 127.0.0.1:1 --workers 2", "leave it out"),
        (f"{SWEEP} max_turns", "KEY=VALUE"),
        (f"{SWEEP} max_turns=", "expected values"),
        (f"{SWEEP} max_turns=1.5..3", "whole numbers"),
        (f"{SWEEP} max_turns=1..9:0", "cannot be 0"),
        (f"{SWEEP} max_turns=1..999999999", "the limit is 1,000"),
        (f"{SWEEP} max_turns=5,0", "--vary: max_turns: "),
        (f"{SWEEP} max_truns=1,2", "max_turns"),
        (f"{SWEEP} enemy.grnt.hp=1,2", "--vary: enemy.grnt"),
        (f"{SWEEP} max_turns=1,2 --set enemy.grunt.hp=0", "--set: enemy.grunt.hp: "),
        (f"{TUNE} white=55% --vary enemy.grunt.hp=0..2", "--vary: enemy.grunt.hp: "),
        (f"compare {LEVEL} --change max_turns=0", "--change: max_turns: "),
        (f"compare {LEVEL} --change max_turns=0 --change enemy.grunt.hp=0", "\n--change: "),
        (f"check {LEVEL} --expect --set 'expect=[{{turns=\"1..2\",set.max_turns=0}}]'", "expect.1: set: max_turns: "),
        (f"{SWEEP} max_turns=1 --vary max_turns=2", "named twice"),
        (f"{SWEEP} max_turns=1,2 --metric truns", "did you mean turns"),
        (f"{TUNE} 55%", "like white=55%"),
        (f"{TUNE} white=55", "as in 55%"),
        (f"{TUNE} white=155%", "over 100%"),
        (f"{TUNE} white=", "expected a figure"),
        (f"{TUNE} turns=1,000", "comma"),
        (f"{TUNE} white=55% --tries 0", "tries"),
        (f"{TUNE} white=55% --vary players.white=low,medium", "use sweep"),
        (f"{TUNE} white=55% --file '{__file__}/tuned.toml'", "cannot be written"),
        (f"compare {LEVEL}", "a second scenario or a change"),
        (f"ablate {LEVEL}", "second enemy type"),
        (f"matrix {LEVEL}", "no duels"),
        (f"check {LEVEL} --expect", "no [[expect]] table"),
        (f"check {LEVEL}", "add --expect"),
    ],
)
def test_bad_input_exits_2_with_its_cause_before_any_game(line, cause, cli, tmp_path):
    printed = cli(f"{line} --out out --json", 2)
    assert cause in printed.stderr and "Playing" not in printed.stderr
    assert (printed.stdout, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize(
    "typed", ["2,3,4", "2, 3, 4,", "2..4", "4..2", "2-4", "2–4", "2 to 4", (2, 3, 4), np.arange(2, 5)]
)
def test_values_are_read_as_people_give_them(typed):
    assert json.dumps(list(parse_values("key", typed))) == "[2, 3, 4]"


def test_bare_words_and_lists_can_be_mixed():
    assert parse_values("key", "king,[[1,0],[0,1]],none") == ["king", [[1, 0], [0, 1]], "none"]


def test_a_commands_spelling_in_python_is_answered_with_pythons():
    with pytest.raises(rb.ScenarioError, match="by key"):
        rb.sweep(LEVEL, "max_turns=1,2")
    with pytest.raises(rb.ScenarioError, match="by key"):
        rb.compare(LEVEL, change="max_turns=1")
    with pytest.raises(rb.RogueboardError, match="address"):
        rb.simulate(LEVEL, cluster=object())


def test_comparing_turns_with_frames_is_warned_of():
    assert "frames" in rb.compare(LEVEL, "bloody/duel", games=1).warnings[-1]
    assert not rb.compare(LEVEL, LEVEL, games=1).warnings


@pytest.mark.parametrize("typed", ["5%", "5 %", "±5%", "5,0%", "0.05", 0.05])
def test_a_precision_is_read_as_people_give_it(typed):
    assert rb.simulate(LEVEL, seed=1, precision=typed).games == 40


def test_text_stays_text_in_csv_and_in_the_terminal(cli, tmp_path):
    titles = ["=1+1", "@SUM(A1)", "[bold]a[/bold]", "\x9b2J\u202e", 'é, "b"']
    listed = ",".join(map(json.dumps, titles))
    printed = cli(f"{SWEEP} 'title={listed}' --games 1 --out out").stdout
    assert "[bold]a[/bold]" in printed and not {"\x1b", "\x9b", "\u202e"} & set(printed)
    with (tmp_path / "out" / "sweep.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["title"] for row in csv.DictReader(file)] == ["'=1+1", "'@SUM(A1)", *titles[2:]]
    assert pq.read_table(tmp_path / "out" / "sweep.parquet")["title"].to_pylist() == titles


def test_a_sweep_of_long_keys_has_one_line_a_point_within_80_columns(cli):
    keys = "enemy.grunt.hp=1,2 --vary rules.knockback_interrupts=true --vary enemy.grunt.sight=1"
    lines = cli(f"{SWEEP} {keys} --games 5 --seed 1 --bot greedy").stdout.splitlines()[2:]
    assert max(map(len, lines)) <= 80
    assert [line.split()[:3] for line in lines if "% to " in line] == [["1", "true", "1"], ["2", "true", "1"]]
    assert all(line.count("%") == 3 for line in lines if "% to " in line) and "knockback_interrupts" in "".join(lines)


@pytest.mark.parametrize(
    ("scenario", "bot", "games"),
    [(LEVEL, None, 10_000), ("chess", None, 1000), ("bosses/queen", "greedy", 1000), ("bosses/queen", "low", 200)],
)
def test_the_default_number_of_games_goes_by_how_long_they_take(scenario, bot, games):
    assert checked_games(None, [StudyInput(scenario, bot=bot).job]) == games
