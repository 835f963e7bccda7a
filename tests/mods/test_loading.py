"""How mods are found and switched on, and that nothing else brings one in."""

import json
import os
import shutil
import tomllib

import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.mods.mod import LOADED
from tests.mods.conftest import EXAMPLES, HILL, enable_mods, example

RANDOM = {"players.white": "random", "players.black": "random"}


@pytest.fixture
def site(tmp_path):
    """What pip leaves behind for the example package, and for a broken one. Answers with the variables to find them."""
    folder = tmp_path / "site"
    shutil.copytree(HILL, folder / HILL.name)
    (folder / "cracked.py").write_text("import pathlib\npathlib.Path('imported').touch()\n1 / 0")
    points = tomllib.loads((HILL.parent / "pyproject.toml").read_text())["project"]["entry-points"]
    for name, module in (*points["rogueboard.mods"].items(), ("cracked", "cracked")):
        (info := folder / f"{module}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[rogueboard.mods]\n{name} = {module}\n")
    return {"PYTHONPATH": os.pathsep.join([str(folder), *filter(None, [os.environ.get("PYTHONPATH")])])}


@pytest.mark.slow
def test_an_installed_mod_is_not_even_imported_until_it_is_asked_for(program, site, tmp_path):
    batch = "--games", 20, "--seed", 1, "--json", "--set", "players.white=random", "--set", "players.black=random"
    program("--help", **site)
    plain, modded = (
        json.loads(program("simulate", "chess", *batch, *m, **site).stdout) for m in ([], ["--mod", "hill"])
    )
    assert plain["digest"] == rb.simulate("chess", 20, 1, RANDOM).digest
    assert modded["reasons"]["hill/conquest"] and not (tmp_path / "imported").exists()

    listed = json.loads(program("mods", "--json", **site).stdout)["mods"]
    assert listed["hill"]["scenarios"] == ["hill/race"]
    assert "the mod cracked cannot be loaded: ZeroDivisionError" in listed["cracked"]["error"][0]
    assert "Race to the hill" in program("list", **site).stdout


@pytest.mark.parametrize("name", ["trap", '"trap.py"', '"./trap.py"', '"trap:x"'])
def test_a_scenario_file_cannot_bring_code_in(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "trap.py").write_text("open('ran', 'w').close()")
    for lines in f"[mods.{name}]", '[players]\nblack = "trap/bot"':
        (tmp_path / "level.toml").write_text(f'extends = "chess"\n{lines}')
        with pytest.raises(rb.ScenarioError, match=r"level.toml: it needs the mod .*trap"):
            rb.load("level.toml")
    assert not (tmp_path / "ran").exists()


def test_a_loaded_mod_changes_nothing_until_it_is_on():
    plain = rb.simulate("chess", 10, 1, RANDOM)
    example("hill", "veterans")
    off = {"mods.hill.enabled": False, "mods.absent.enabled": False}
    assert rb.simulate("chess", 10, 1, RANDOM).settings == plain.settings
    assert rb.simulate("chess", 10, 1, RANDOM | off).digest == plain.digest
    assert rb.simulate("chess", 10, 1, RANDOM | {"mods.hill.turns": 1}).reasons != plain.reasons


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("mods.hill.turns", 0, "mods.hill.turns: expected the turns in a row that .*, from 1 to 99, not 0"),
        ("mods.hill.turn", 2, "mods.hill.turn: unknown key; did you mean turns"),
        ("mods.hill.zone", "d4:e9", "mods.hill.zone: e9 is off the board"),
        ("mods.hill.enabled", "no", "mods.hill.enabled: expected true or false"),
        ("mods.hill", True, r"expected \[mods.NAME\] tables"),
        ("mods.hil.turns", 2, "it needs the mod hil, .*did you mean hill"),
    ],
)
def test_a_mods_keys_are_checked_like_any_others(key, value, complaint):
    example("hill")
    with pytest.raises(rb.ScenarioError, match=complaint):
        rb.load("chess", settings={key: value})


@pytest.mark.slow
def test_results_depend_neither_on_threads_nor_on_the_order_of_loading():
    settings = example("hill", "quicksand") | RANDOM
    first = rb.simulate("chess", 20, 1, settings, workers=1)
    mod.load(EXAMPLES / "quicksand.py"), mod.load(HILL)
    second = rb.simulate("chess", 20, 1, settings, workers=2)
    assert (second.digest, second.events) == (first.digest, first.events)
    assert second.table["reason"].to_pylist().count("hill/conquest") == first.reasons["hill/conquest"]


def test_a_position_is_no_repetition_while_a_mods_state_differs(written):
    written("""
        class Clock(State, mod=mine): ticks: int
        class Rules(Keys, mod=mine): runs: bool = key(True, "whether it runs")
        @mine.processor("after-round")
        class Tick(esper.Processor):
            def process(self, w): Clock(w).ticks += Rules(w).runs
    """)
    for runs, outcome in (True, None), (False, rb.Outcome(None, "repetition")):
        game = rb.load("chess", 1, {"players.black": "human", "mods.mine.runs": runs})
        for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
            game.play(move)
        assert game.outcome == outcome


def test_watching_loads_a_mods_file_again_when_it_is_saved(written):
    body = 'class Rules(Keys, mod=mine): size: int = key({}, "size")'
    written(body.format(1))
    watcher = ScenarioWatcher("chess", enable_mods("mine"))
    assert watcher.poll().resolved["mods"]["mine"]["size"] == 1 and watcher.poll() is None
    written("1 / 0", load=False)
    with pytest.raises(mod.ModError, match="ZeroDivisionError"):
        watcher.poll()
    assert watcher.poll() is None and "mine" in LOADED
    written(body.format(22), load=False)
    assert watcher.poll().resolved["mods"]["mine"]["size"] == 22


@pytest.mark.slow
def test_a_cluster_is_sent_a_mods_file_and_tells_of_its_failure(written):
    from tests.lab.loopback import loopback_cluster

    example("brawler")
    options = {"settings": example("hill", "quicksand") | {"players.black": "random"}, "bot": "brawler/grabber"}
    written("""
        @mine.processor("start")
        class Spoil(esper.Processor):
            def process(self, w): 1 / 0
    """)
    with loopback_cluster(1) as cluster:
        there = rb.simulate("chess", 2, 1, **options, cluster=cluster.scheduler_address)
        with pytest.raises(mod.ModError, match=r"(?s)the rule Spoil of the mod mine failed.*line 8"):
            rb.simulate("enemies/level-2", 2, 1, enable_mods("mine"), cluster=cluster.scheduler_address)
        mod.Mod("local").bot(lambda game: "pass")
        with pytest.raises(rb.ClusterError, match="it needs the mod local"):
            rb.simulate("enemies/level-2", 2, 1, enable_mods("local"), cluster=cluster.scheduler_address)
    assert there.digest == rb.simulate("chess", 2, 1, **options).digest
