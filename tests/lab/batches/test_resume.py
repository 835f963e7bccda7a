import json
import signal
import subprocess
import sys

import pytest

import rogueboard as rb
from tests.lab.helpers import EVEN_ODDS, LEVEL, batch_in, ctrl_c, deterministic_results

pytestmark = pytest.mark.slow

GAMES = 2000
KILLED = f"""
import os, sys
import rogueboard as rb
from rogueboard.lab.execution import checkpoints
from tests.lab.helpers import on_progress

checkpoints._CHECKPOINT_SECONDS = 0
kill = on_progress(lambda: os.kill(os.getpid(), 9), 500)
rb.simulate({LEVEL!r}, {GAMES}, 1, {EVEN_ODDS}, out=sys.argv[1], progress=kill)
"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    rb.simulate(LEVEL, GAMES, 1, EVEN_ODDS, workers=1, out=(folder := tmp_path_factory.mktemp("whole")))
    return batch_in(folder)


@pytest.fixture
def stopped(tmp_path, monkeypatch):
    """A folder whose batch was stopped by Ctrl-C, with a page for each 100 games or fewer."""
    monkeypatch.setattr("rogueboard.lab.execution.checkpoints._CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr("rogueboard.scenarios.batch.runner.LARGEST_CHUNK", 100)
    with pytest.raises(rb.Interrupted):
        rb.simulate(LEVEL, GAMES, 1, EVEN_ODDS, workers=1, out=tmp_path, progress=ctrl_c(500))
    return tmp_path


def resume(folder):
    """Answers with the first game that had to be played. The seed is left for the folder to supply."""
    seen = []
    rb.simulate(LEVEL, GAMES, settings=EVEN_ODDS, out=folder, resume=True, progress=lambda *told: seen.append(told))
    assert not (folder / ".unfinished").exists()
    return next(done for stage, done, _ in seen if stage == "playing")


def pages(folder):
    return {int(page.stem.rpartition("-")[2]): page for page in (folder / ".unfinished").glob("*.page")}


def test_two_threads_write_what_one_does(whole, tmp_path):
    rb.simulate(LEVEL, GAMES, 1, EVEN_ODDS, workers=2, out=tmp_path)
    assert batch_in(tmp_path) == whole


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_batch_goes_on_from_where_it_was(whole, tmp_path, pytestconfig):
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, tmp_path], cwd=pytestconfig.rootpath, timeout=300, check=False
    )
    assert killed.returncode == -signal.SIGKILL
    assert 500 <= resume(tmp_path) < GAMES
    assert batch_in(tmp_path) == whole


def test_a_batch_stopped_by_ctrl_c_goes_on_from_where_it_was(whole, stopped):
    kept = json.loads((stopped / "summary.json").read_text())["games"]
    assert resume(stopped) == kept >= 500
    assert batch_in(stopped) == whole


@pytest.mark.parametrize("which", [0, -1], ids=["first", "last"])
@pytest.mark.parametrize("damage", ["emptied", "cut", "flipped", "deleted"])
def test_a_damaged_page_is_played_again(damage, which, whole, stopped):
    first, page = sorted(pages(stopped).items())[which]
    content = page.read_bytes()
    flipped = content[:-40] + bytes([content[-40] ^ 1]) + content[-39:]
    page.unlink()
    if damage != "deleted":
        page.write_bytes({"emptied": b"", "cut": content[:200], "flipped": flipped}[damage])
    assert resume(stopped) == first
    assert batch_in(stopped) == whole


@pytest.mark.parametrize("other", ["--set max_turns=5", "--seed 2", "--bot random"])
def test_resuming_other_work_is_refused_and_loses_nothing(other, stopped, cli):
    def contents():
        return {path: path.read_bytes() for path in stopped.rglob("*") if path.is_file()}

    before = contents()
    assert "other settings" in cli(f"simulate {LEVEL} --set max_turns=4 {other} --out . --resume", 2).stderr
    assert contents() == before


def test_another_version_cannot_resume(stopped, monkeypatch):
    monkeypatch.setattr("rogueboard.lab.execution.checkpoints.source_version", lambda: "0.0.1")
    with pytest.raises(rb.FileError, match="another version"):
        resume(stopped)


def test_another_function_cannot_resume(tmp_path):
    def mine(game):
        return game.suggest()

    with pytest.raises(rb.Interrupted):
        rb.simulate(LEVEL, GAMES, 1, bot=mine, out=tmp_path, progress=ctrl_c(1))
    with pytest.raises(rb.FileError, match="bots"):
        rb.simulate(LEVEL, GAMES, 1, bot=lambda game: game.suggest(), out=tmp_path, resume=True)


def test_resume_needs_a_folder(cli):
    assert "needs --out" in cli(f"simulate {LEVEL} --resume", 2).stderr


@pytest.mark.parametrize(
    ("study", "plays"),
    [
        (lambda **where: rb.sweep(LEVEL, {"max_turns": "3..5"}, games=400, **where), 2),
        (
            lambda **where: rb.tune(LEVEL, "white>90%", {"max_turns": "1..99"}, settings=EVEN_ODDS, games=400, **where),
            2,
        ),
        (
            lambda **where: rb.compare(LEVEL, LEVEL, settings=EVEN_ODDS, games=1000, early=True, paired=False, **where),
            1,
        ),
        (lambda **where: rb.simulate(LEVEL, settings=EVEN_ODDS, precision="3%", **where), 1),
    ],
    ids=["sweep", "tune", "compare", "precision"],
)
def test_a_resumed_study_has_the_figures_of_an_unbroken_one_for_less_work(study, plays, tmp_path):
    starts = {"resumed": [], "whole": []}

    def run(name, **where):
        return deterministic_results(
            study(out=tmp_path / name, progress=lambda *told: starts[name].append(told[:2]), **where)
        )

    with pytest.raises(rb.Interrupted):
        study(seed=1, out=tmp_path / "resumed", progress=ctrl_c(150, plays))
    assert run("resumed", resume=True) == run("whole", seed=1)
    assert starts["resumed"].count(("playing", 0)) == starts["whole"].count(("playing", 0)) - plays


def test_another_lambda_cannot_resume(tmp_path):
    bots = [
        lambda game: game.legal_actions()[0],
        lambda game: game.legal_actions()[-1],
    ]
    batch = {"games": 200, "seed": 1, "settings": {"max_turns": 2}, "out": tmp_path}
    with pytest.raises(KeyboardInterrupt):
        rb.simulate("enemies/level-1", bot=bots[0], progress=ctrl_c(1), **batch)
    with pytest.raises(rb.RogueboardError, match="other settings, bots"):
        rb.simulate("enemies/level-1", bot=bots[1], resume=True, **batch)
    assert rb.simulate("enemies/level-1", bot=bots[0], resume=True, **batch).games == 200
