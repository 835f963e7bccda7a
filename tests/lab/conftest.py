import shlex

import pytest


@pytest.fixture
def cli(command, tmp_path, monkeypatch):
    """Runs a command as it would be typed. The test works in the same folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, status=0: command(*shlex.split(line), status=status)
