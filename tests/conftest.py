import os
import subprocess
import sys
from pathlib import Path

import pytest

import rogueboard as rb


def pytest_configure(config):
    os.environ.setdefault("ROGUEBOARD_CACHE", str(config.rootpath / ".pytest_cache" / "compiled"))


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        rb.simulate("enemies/level-5", games=1)  # Compile once, before the test processes start.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own saves."""
    monkeypatch.setenv("ROGUEBOARD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def command(tmp_path):
    """Runs `rogueboard` in a process of its own, with no display."""

    def run(*arguments, typed="", status=0, **environment):
        variables = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | environment
        done = subprocess.run(
            [sys.executable, "-m", "rogueboard", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=variables | {"PYTHONIOENCODING": "utf-8"},
            timeout=300,
            check=False,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def public_data():
    """Other people's test files, which are kept beside the project and never in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public perft, PGN and tactics files are not in ../shared/data")
    return folder


@pytest.fixture
def midgame():
    """Level 9 after five moves: walls, large enemies, a wave that has come, and warnings in the air."""
    game = rb.load("enemies/level-9", seed=3)
    for _ in range(5):
        game.play(game.suggest())
    assert game.highlighted()
    return game
