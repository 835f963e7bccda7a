"""The commands, each run as a user runs it."""

import json
import re
import shlex
import subprocess
import sys
import tomllib

import pytest
from PIL import Image

import rogueboard as rb
from rogueboard.cli.options import read_settings
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scaffold import render_template
from rogueboard.scenarios.config.toml_io import format_value

HOSTILE = 'extends = "enemies/level-1"\ntitle = "[bold]é[/oops] :skull: \\u001b[2J"\n'


@pytest.mark.slow
def test_help_loads_no_engine_and_the_engine_loads_no_window_or_compiler():
    def loaded(code):
        script = f"import sys; {code}; print(*(m for m in ('numpy', 'numba', 'pyglet') if m in sys.modules))"
        return subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert loaded("import rogueboard.cli") == []
    assert loaded("import rogueboard as rb; rb.simulate('enemies/level-1', 1)") == ["numpy"]


def test_list_names_every_scenario(command):
    assert re.findall(r"^[a-z]\S+", command("list").stdout, re.MULTILINE) == rb.list_scenarios()
    assert [row["name"] for row in json.loads(command("list", "--json").stdout)["scenarios"]] == rb.list_scenarios()


def test_show_draws_the_spawn_areas_and_says_whose_each_setting_is(command):
    printed = command("show", "enemies/level-1", "--set", "enemy.grunt.hp=5", "--set", "spawn.1.zone=a8:b8").stdout
    assert re.search(r"^8  (g5  \*a|\*a  g5)  \. ", printed, re.MULTILINE)
    standings = dict(re.findall(r"^(\S+) = .*# (\w+)$", printed, re.MULTILINE))
    keys = "enemy.grunt.hp", "enemy.grunt.sight", "max_turns", "spawn.1.zone", "spawn.1.count"
    assert [standings[key] for key in keys] == ["overridden", "design", "ours", "overridden", "design"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["enemies/level-1", "enemies/level-9", "enemies/horde"])
def test_every_key_that_show_prints_works_in_set(name):
    scenario = BoardScenario.load(name)
    for key, value in scenario.listing():
        settings = read_settings([f"{'.'.join(key)}={format_value(value)}"])
        assert BoardScenario.load(name, settings).resolved == scenario.resolved


@pytest.mark.parametrize("name", ["bloody/board", "bloody/duel"])
def test_the_keys_of_a_fight_work_in_set(name):
    scenario = modes.load(name)
    settings = read_settings([f"{'.'.join(key)}={format_value(value)}" for key, value in scenario.listing()])
    assert modes.load(name, settings).resolved == scenario.resolved


@pytest.mark.slow
@pytest.mark.parametrize("name", rb.list_scenarios())
def test_a_new_file_is_its_parent_with_its_comments_on_or_off(name, tmp_path):
    parent = modes.load(name)
    head, _, body = render_template(parent, name, "mine").partition("`rogueboard simulate`.\n")
    for text in (body, re.sub("^# ", "", body, flags=re.MULTILINE)):
        (tmp_path / "mine.toml").write_text(head + text, encoding="utf-8")
        assert modes.load(tmp_path / "mine.toml").resolved == parent.resolved | {"title": "mine"}


def test_new_extends_a_file_from_another_folder_and_never_overwrites_it(command, tmp_path):
    command("new", "base.toml", "--from", "enemies/level-3")
    command("new", "my levels/child.toml", "--from", "base.toml")
    assert tomllib.loads((tmp_path / "my levels/child.toml").read_text("utf-8"))["extends"] == "../base.toml"
    assert "16 pieces, 2 enemies" in command("check", "my levels/child.toml").stdout
    assert "left alone" in command("new", "base.toml", "--from", "my levels/child.toml", status=2).stderr
    assert "level-3" in (tmp_path / "base.toml").read_text("utf-8")


def test_new_writes_what_set_changes(command, tmp_path):
    changes = ["spawn.3.count=1", "enemy.archer.spawn.lane=c", "board.width=9", "title=Mine"]
    command("new", "a.toml", "--from", "enemies/level-5", *(word for change in changes for word in ("--set", change)))
    assert (
        BoardScenario.load(tmp_path / "a.toml").resolved
        == BoardScenario.load("enemies/level-5", read_settings(changes)).resolved
    )


def test_accents_saved_as_two_letters_are_the_same_name(tmp_path):
    (tmp_path / "a.toml").write_text(
        'extends = "enemies/level-1"\n[enemy."fe\u0301e"]\n[[spawn]]\nenemy = "fée"', "utf-8"
    )
    assert rb.load(tmp_path / "a.toml").units()[-1].kind == "fée"


def test_check_warns_of_settings_that_do_nothing(command, tmp_path):
    (tmp_path / "a.toml").write_text('extends = "enemies/level-1"\n[enemy.grnut]\nhp = 3\n[enemy.grunt]\nrange = 4')
    warnings = json.loads(command("check", "a.toml", "--json").stdout)["warnings"]
    assert [warning.split(":")[0] for warning in warnings] == ["enemy.grunt.range", "enemy.grnut"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "bad.toml"], "bad.toml: enemy.grunt.sigth: unknown key; did you mean sight?"),
        (["simulate", "bad.toml", "--json"], "did you mean sight?"),
        (["play", "bad.toml"], "did you mean sight?"),
        (["show", "enemies/levl-4"], "did you mean enemies/level-4?"),
        (["bench", "--set", "hp"], "expected KEY=VALUE"),
        (["simulate", "enemies/level-1", "--out", "bad.toml"], "bad.toml: cannot be written"),
        (["compare", "enemies/level-1"], "needs a second scenario or a change"),
        (["compare", "enemies/level-1", "--change", "max_turns=9", "--metric", "turn"], "did you mean turns?"),
        (["replay", "bad.toml"], "bad.toml: the replay is damaged"),
        (["replay", "."], "say which game"),
        (["play", "lost.json"], "lost.json: No such file"),
        (["play", "--resume"], "no saved game"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_prints_no_result(command, tmp_path, arguments, words):
    (tmp_path / "bad.toml").write_text('extends = "enemies/level-1"\n[enemy.grunt]\nsigth = 2')
    refusal = command(*arguments, status=2)
    assert (words in refusal.stderr, refusal.stdout) == (True, "")


def test_a_title_stays_text_in_the_terminal(command, tmp_path):
    (tmp_path / "a.toml").write_text(HOSTILE, encoding="utf-8")
    for arguments in (["show", "a.toml"], ["play", "a.toml", "--renderer", "terminal"]):
        printed = command(*arguments).stdout
        assert "[bold]é[/oops] :skull:" in printed
        assert "\x1b" not in printed


@pytest.mark.slow
def test_simulate_reports_the_seed_the_bot_and_intervals(command):
    summary = rb.simulate("enemies/level-9", games=200, seed=3)
    done = command("simulate", "enemies/level-9", "--games", 200, "--seed", 3)
    wins = summary.rates["white"]
    assert "seed 3, white played by elo-1200" in done.stdout
    assert re.search(rf"{summary.outcomes['white']} +{wins.value:.1%} +{wins.low:.1%} to {wins.high:.1%}", done.stdout)
    assert "Playing: 200 of 200" in done.stderr


@pytest.mark.slow
def test_compare_reports_the_change(command):
    arguments = "compare", "enemies/level-4", "--change", "enemy.grunt.hp=5", "--games", 300, "--seed", 1
    assert "With enemy.grunt.hp = 5, pieces lost rose from" in command(*arguments, "--metric", "pieces-lost").stdout
    assert json.loads(command(*arguments, "--json").stdout)["after"]["settings"]["enemy"]["grunt"]["hp"] == 5


def test_bench_times_ticks_and_each_system(command):
    timing = json.loads(command("bench", "--seconds", 0.2, "--json").stdout)
    assert {"detection", "highlight", "strike", "knockback", "pursuit"} < timing["systems_us"].keys()
    assert 0 < timing["latency_us"]["p50"] <= timing["latency_us"]["p99"] <= timing["latency_us"]["max"]
    assert timing["ticks"] >= timing["games"] > 0
    assert re.search(r"AI ticks +[\d,]+ ", command("bench", "enemies/level-5", "--seconds", 0.1).stdout)


@pytest.mark.slow
def test_any_game_of_a_batch_replays_alone_and_exports_without_a_display(program, command, tmp_path):
    row = rb.simulate("enemies/level-6", games=12, seed=7, bot="random", out=tmp_path / "out").table.to_pylist()[9]
    facts = json.loads(program("replay", "out", "--game", 9, "--verify", "--export", "nine.json", "--json").stdout)
    assert (facts["verified"], facts["digest"], facts["steps"]) == (True, row["digest"], row["steps"])
    assert "numbered from 0" in command("replay", "out", "--game", 12, status=2).stderr

    program("replay", "nine.json", "--export", "all.gif")
    command("replay", "nine.json", "--export", "start.png", "--step", 0)
    with Image.open(tmp_path / "all.gif") as gif, Image.open(tmp_path / "start.png") as png:
        assert (gif.n_frames, gif.size) == (row["steps"] + 1, png.size)
    assert command("replay", "nine.json").stdout.count("   a   b   c") == row["steps"] + 1

    summary = tmp_path / "out" / "summary.json"
    summary.write_text(summary.read_text().replace('"random"', '"greedy"'))
    assert "ends differently" in command("replay", "out", "--game", 9, "--verify", status=1).stdout


def test_an_exported_picture_shows_the_red_tile():
    from rogueboard.renderers.export.images import render_scene

    game = rb.load("enemies/level-1", seed=1, settings={"board.fen": "8/8/8/8/8/8/8/K3R3", "spawn.1.tile": "e5"})
    calm = render_scene(game.scene())
    game.play("e1e5")
    corner_of_e5 = 16 + 4 * 72 + 66, 64 + 3 * 72 + 36
    (red, green, _), (grey, also_grey, _) = (
        render_scene(game.scene()).getpixel(corner_of_e5),
        calm.getpixel(corner_of_e5),
    )
    assert red > green + 50 and grey <= also_grey


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "typed", "suggested"),
    [
        ("new 'my level.toml'", "", ["play", "my level.toml", "--watch"]),
        ("play enemies/level-1 --renderer terminal", "save Ann's game\n", ["play", "Ann's game.json"]),
        ("simulate enemies/level-1 --games 2 --out 'my runs'", "", ["replay", "my runs", "--game", "0"]),
    ],
    ids=["new", "save", "simulate"],
)
def test_a_suggested_command_can_be_pasted_into_a_shell(line, typed, suggested, command):
    printed = command(*shlex.split(line), typed=typed).stdout
    assert shlex.split(re.findall(": rogueboard (.*)", printed)[-1]) == suggested
