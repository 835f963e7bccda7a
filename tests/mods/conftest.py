from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from rogueboard import mod
from rogueboard.scenarios.mods.mod import LOADED

EXAMPLES = Path(__file__).parents[2] / "examples"
HILL = EXAMPLES / "hill" / "rogueboard_hill"
MOD_HEADER = 'import esper\nimport rogueboard as rb\nfrom rogueboard.mod import *\nmine = Mod("mine")\n'


def enable_mods(*names, **more):
    return {f"mods.{name}.enabled": True for name in names} | more


@cache
def _loaded_once(path):
    return mod.load(path)


def example(*names):
    for name in names:
        LOADED.update({each.name: each for each in _loaded_once(HILL if name == "hill" else EXAMPLES / f"{name}.py")})
    return enable_mods(*names)


@pytest.fixture(autouse=True)
def no_mod_stays_loaded():
    yield
    LOADED.clear()


@pytest.fixture
def written(tmp_path):
    """Writes and loads the mod `mine`."""

    def write(body, load=True):
        (path := tmp_path / "mine.py").write_text(MOD_HEADER + dedent(body), "utf-8")
        if load:
            mod.load(path)
        return path

    return write
