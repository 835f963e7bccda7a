"""Saving and publishing while another program holds a file open.

Windows refuses to replace or move such a file. These tests run there for real, and need no fixture of ours.
Elsewhere a stand-in refuses in the same way.
"""

import errno
import json
import os
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.ecs import atomic_file

LEVEL = "enemies/level-1"


@pytest.fixture
def hold(monkeypatch):
    """Returns a context in which a file is open, as in a spreadsheet."""
    held = set()

    def refusing(operation):
        def run(*paths, **options):
            if held & {os.path.realpath(path) for path in paths}:
                raise PermissionError(errno.EACCES, "Access is denied")
            return operation(*paths, **options)

        return run

    if os.name != "nt":
        monkeypatch.setattr(atomic_file, "OPEN_FILES_ARE_LOCKED", True)
        for name in "replace", "rename", "unlink":
            monkeypatch.setattr(os, name, refusing(getattr(os, name)))

    @contextmanager
    def holding(path):
        with Path(path).open("rb"):
            held.add(os.path.realpath(path))
            try:
                yield
            finally:
                held.clear()

    return holding


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(atomic_file, "_PAUSES", (0.01,))


@pytest.fixture
def out(tmp_path):
    rb.simulate(LEVEL, 20, 1, out=tmp_path / "out")
    return tmp_path / "out"


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and ".unfinished" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in found}


def games_in(folder):
    return json.loads((folder / "summary.json").read_text("utf-8"))["games"]


def test_a_save_waits_for_a_program_that_holds_it_for_a_moment(hold, tmp_path, monkeypatch):
    game, path = rb.load(LEVEL, 1), tmp_path / "save.json"
    game.save(path)
    game.play("e2e3")
    is_held, has_waited = threading.Event(), threading.Event()

    def scanner():
        with hold(path):
            is_held.set()
            has_waited.wait(20)

    def pause(_):
        has_waited.set()
        thread.join()

    (thread := threading.Thread(target=scanner)).start()
    is_held.wait(20)
    monkeypatch.setattr(atomic_file.time, "sleep", pause)
    game.save(path)
    assert has_waited.is_set()
    assert rb.restore(path).digest() == game.digest()
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_that_stays_open_is_left_whole_and_the_player_is_told_why(hold, impatient, tmp_path):
    game, path = rb.load(LEVEL, 1), tmp_path / "save.json"
    game.save(path)
    before = contents(tmp_path)
    game.play("e2e3")
    with hold(path), pytest.raises(rb.FileError, match="another program has it open"):
        game.save(path)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_study_is_refused_before_it_plays_if_a_table_is_open(hold, impatient, out):
    before, stages = contents(out), []
    with hold(out / "summary.csv"), pytest.raises(rb.FileError, match=r"summary\.csv.*another program has it open"):
        rb.simulate(LEVEL, 30, 2, out=out, progress=lambda stage, *_: stages.append(stage))
    assert "playing" not in stages
    assert contents(out) == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["summary.csv", "games.csv", "summary.json", "replays/shortest.json"])
def test_a_file_that_is_opened_at_the_last_moment_mixes_no_batches_and_loses_no_games(
    name, hold, impatient, out, monkeypatch
):
    from rogueboard.lab.execution import study_folder

    before, move = contents(out), study_folder._move

    def move_while_held(names, source, target):
        if source != out:
            return move(names, source, target)
        with hold(out / name):
            return move(names, source, target)

    with monkeypatch.context() as patch, pytest.raises(rb.FileError, match=r"has it open.*--resume"):
        patch.setattr(study_folder, "_move", move_while_held)
        rb.simulate(LEVEL, 30, 2, out=out)
    assert contents(out) == before

    stages = []
    rb.simulate(LEVEL, 30, 2, out=out, resume=True, progress=lambda stage, *_: stages.append(stage))
    assert "playing" not in stages
    assert games_in(out) == 30
    assert not (out / ".unfinished").exists()


@pytest.mark.slow
def test_a_second_study_in_one_folder_is_refused_at_once(tmp_path):
    refusals = []

    def start_another(stage, *_):
        if stage == "playing" and not refusals:
            with pytest.raises(rb.FileError, match="another study is writing there") as refusal:
                rb.simulate(LEVEL, 10, 2, out=tmp_path, force=True)
            refusals.append(refusal)

    rb.simulate(LEVEL, 20, 1, out=tmp_path, progress=start_another)
    assert refusals and games_in(tmp_path) == 20
    assert len((tmp_path / "games.csv").read_text("utf-8").splitlines()) == 21
