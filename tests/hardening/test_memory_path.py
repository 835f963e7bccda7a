"""A scenario or a save may name any file as `souls.memory`. Only a path that the player types is written."""

import json

import pytest

import rogueboard as rb
from rogueboard.scenarios.souls import memory_file
from tests.hardening.fuzzing import dump_with_checksum, read_for_editing

pytestmark = pytest.mark.slow

FIGHT = "left dodge\nquit\n"
RUN = "1\n1\nfight\nleft dodge\nquit\n"
OTHERS = {
    "settings": '{"token": "hunter2"}',
    "not-json": '{"token": "hunter2", // mine\n}',
    "a-memory": '{"attacks": 7, "token": "hunter2", "last_build": {"token": "hunter2"}}',
}


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config").mkdir()
    return tmp_path / "config" / "settings.json"


@pytest.fixture
def play(command):
    return lambda *arguments, **how: command("play", *arguments, "--renderer", "terminal", **how)


def stored(home):
    return b"".join(path.read_bytes() for path in home.rglob("*.json"))


def left_rolls(path):
    return memory_file.read_or_blank(path)[0].dodge_left_count


@pytest.mark.parametrize("text", [*OTHERS.values(), None], ids=[*OTHERS, "missing"])
@pytest.mark.parametrize(("base", "typed"), [("souls/watcher", FIGHT), ("souls/run", RUN)], ids=["fight", "run"])
def test_a_scenario_cannot_have_a_file_written_or_copied(base, typed, text, config, play, tmp_path, home):
    if text:
        config.write_text(text)
    (tmp_path / "shared.toml").write_text(f"extends = '{base}'\nsouls.memory = '{config}'")
    play("shared.toml", typed=typed)
    assert [path.read_text() for path in config.parent.iterdir()] == ([text] if text else [])
    assert left_rolls(config) == 1  # The bosses have learnt all the same.
    assert b"hunter2" not in stored(home)


def test_a_save_cannot_have_a_file_written(config, play, tmp_path):
    config.write_text(OTHERS["a-memory"])
    rb.load("souls/run", 1).save(save := tmp_path / "run.json")
    content = read_for_editing(save)
    content["settings"]["souls"]["memory"] = str(config)
    save.write_text(dump_with_checksum(content))
    play("run.json", typed=RUN)
    assert [path.read_text() for path in config.parent.iterdir()] == [OTHERS["a-memory"]]
    assert left_rolls(config) == 1


def test_editing_a_scenarios_memory_starts_the_bosses_afresh_from_it(config, play, tmp_path):
    config.write_text('{"dodge_left_count": 10}')
    (tmp_path / "mine.toml").write_text(f"extends = 'souls/watcher'\nsouls.memory = '{config}'")
    play("mine.toml", typed=FIGHT)
    assert left_rolls(config) == 11
    assert rb.simulate(tmp_path / "mine.toml", 1, 1).settings["souls"]["remembered"] == {"dodge_left_count": 10}
    config.write_text('{"dodge_left_count": 50}')
    assert left_rolls(config) == 50


@pytest.mark.parametrize("text", [None, OTHERS["a-memory"]], ids=["new", "a-memory"])
def test_a_typed_path_is_written_even_after_a_resume(text, config, play, home):
    if text:
        config.write_text(text)
    play("souls/run", "--set", f"souls.memory={config}", typed="1\n1\nquit\n")
    play("--resume", typed="fight\nleft dodge\nquit\n")
    written = json.loads(config.read_text())
    assert written["dodge_left_count"] == 1 and ("token" in written) == bool(text)
    assert b"hunter2" not in stored(home)


@pytest.mark.parametrize("kind", ["settings", "not-json"])
def test_a_typed_path_that_is_no_memory_is_refused(kind, config, play):
    config.write_text(OTHERS[kind])
    assert "settings.json" in play("souls/watcher", "--set", f"souls.memory={config}", typed=FIGHT, status=2).stderr
    assert [path.read_text() for path in config.parent.iterdir()] == [OTHERS[kind]]


def test_a_batch_stores_only_a_memorys_own_keys(config):
    config.write_text(OTHERS["a-memory"])
    summary = json.dumps(rb.simulate("souls/watcher", 1, 1, {"souls.memory": config}).to_dict())
    assert '"attacks": 7' in summary and "hunter2" not in summary
