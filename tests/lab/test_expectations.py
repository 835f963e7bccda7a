import json
import math

import pytest

import rogueboard as rb
from rogueboard.systems.board.percentages import parse_range
from tests.lab.helpers import EVEN_ODDS, LEVEL


def scenario(folder, *tables):
    text = "".join(f"[[expect]]\n{table}\n" for table in tables)
    (folder / "intent.toml").write_text(f'extends = "{LEVEL}"\n{text}', "utf-8")
    return folder / "intent.toml"


PASSES, FAILS, TOO_FEW = 'wins = "80%.."', 'wins = "..20%"', 'wins = "99.9%.."\ngames = 50'


@pytest.mark.parametrize(
    ("tables", "verdicts", "status"),
    [
        ([PASSES], ["pass"], 0),
        ([PASSES, TOO_FEW], ["pass", "undecided"], 3),
        ([FAILS, TOO_FEW], ["fail", "undecided"], 1),
    ],
)
def test_the_exit_status_is_that_of_the_worst_verdict(tables, verdicts, status, cli, tmp_path):
    found = json.loads(cli(f"check {scenario(tmp_path, *tables).name} --expect --seed 1 --json", status).stdout)
    assert [finding["verdict"] for finding in found["findings"]] == verdicts


def test_a_table_has_its_own_bot_and_settings(tmp_path):
    tables = 'bot = "random"\nset = { max_turns = 1, enemy.grunt.hp = 9 }\ntimeouts = "90%.."', PASSES
    findings = rb.expect(scenario(tmp_path, *tables), seed=1).findings
    assert [(each.bots["white"], each.verdict) for each in findings] == [("random", "pass"), ("elo-1200", "pass")]


def test_a_clear_verdict_takes_few_games():
    assert rb.expect(LEVEL, seed=1, settings=EVEN_ODDS | {"expect": [{"wins": "..1%"}]}).games == 40


def test_forty_games_without_a_loss_do_not_show_that_losses_never_happen(tmp_path):
    (found,) = rb.expect(
        scenario(tmp_path, 'pieces_lost = "0.01..0.1"\nset.enemy.grunt.hp = 1\nset.max_turns = 1'), games=40, seed=1
    ).findings
    assert (found.estimate.value, found.verdict) == (0, "undecided")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('wins = "55%"', "give a range"),
        ('timeouts = "..0%"', "give a range"),
        ('wins = "100%.."', "give a range"),
        ('wins = "55..70"', "55..70%"),
        ('wins = "70..55%"', "backwards"),
        ('turns = "5..9%"', "not a rate"),
        ("wins = 0.6", "a range in quotes"),
        ('note = "fair"', "expects nothing"),
        (f'{PASSES}\nbot = "meduim"', "medium"),
        (f"{PASSES}\nset = {{ max_truns = 3 }}", "max_turns"),
    ],
)
def test_a_table_that_cannot_be_tested_is_refused_by_number(table, cause, cli, tmp_path):
    for flag in "", "--expect":
        complaint = cli(f"check {scenario(tmp_path, PASSES, table).name} {flag}", 2).stderr
        assert "expect.2" in complaint and cause in complaint and "Playing" not in complaint


@pytest.mark.parametrize(
    ("band", "spellings"),
    [
        ((0.55, 0.7), ["55..70%", "55–70%", "55%-70%", "55 % to 70\xa0%", "0.55..0.7", "55,0…70%"]),
        ((0.55, math.inf), ["55%..", ">=55%", "> 55 %", "≥55%", "At least 55%"]),
        ((-math.inf, 0.05), ["..5%", "<5%", "<= 5%", "≤ 5%", "at most 5%"]),
    ],
)
def test_a_range_is_read_as_people_type_it(band, spellings):
    assert {text: parse_range(text, True) for text in spellings} == dict.fromkeys(spellings, band)
