"""What an installation must hold, and what it may lack."""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = "ecs", "systems", "scenarios", "renderers"

pytestmark = pytest.mark.slow


def python(script, folder, *options, typed=""):
    command = [sys.executable, *options, "-c", script]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run(
        command, cwd=folder, env=environment, input=typed, capture_output=True, encoding="utf-8", timeout=300
    )


def distribution(requirement):
    return re.sub("[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_packages(path):
    statements = re.findall(r"^ *((?:from [\w.]+ )?import \w[\w.]*)", path.read_text("utf-8"), re.MULTILINE)
    for statement in statements:
        (node,) = ast.parse(statement).body
        yield (getattr(node, "module", None) or node.names[0].name).partition(".")[0]


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = {distribution(line) for line in project["dependencies"] + extras["cluster"] + extras["envs"]}
    sources = [path for folder in ("rogueboard", *LAYERS) for path in (ROOT / folder).rglob("*.py")]
    imported = {name for path in sources for name in imported_packages(path)}
    imported -= {*sys.stdlib_module_names, "rogueboard"}
    providers = metadata.packages_distributions()
    assert "llvmlite" in imported
    assert [name for name in imported if declared.isdisjoint(map(distribution, providers[name]))] == []


def test_a_game_and_a_mod_need_none_of_the_packages_that_run_py_leaves_out(tmp_path):
    left_out = runpy.run_path(str(ROOT / "run.py"))["LAB_ONLY"]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({left_out!r}))
import rogueboard.api, rogueboard.mod
from rogueboard.cli import main
sys.argv[1:] = ["play", "enemies/level-1", "--renderer", "terminal", "--seed", "1"]
main()
"""
    done = python(script, tmp_path, typed="e2e4\n")
    assert done.returncode == 0, done.stderr
    assert "e4" in done.stdout


def test_a_script_at_the_root_of_a_clone_without_symbolic_links_imports_every_layer(tmp_path):
    (tmp_path / "rogueboard").mkdir()
    shutil.copy(ROOT / "rogueboard" / "__init__.py", tmp_path / "rogueboard")
    for layer in LAYERS:
        (tmp_path / layer).mkdir()
        shutil.copy(ROOT / layer / "__init__.py", tmp_path / layer)
        (tmp_path / "rogueboard" / layer).write_text(f"../{layer}")  # What Git writes in a link's place
    script = "; ".join(f"import rogueboard.{layer} as m; print(m.__file__)" for layer in LAYERS)
    done = python(script, tmp_path, "-S")
    assert list(map(Path, done.stdout.splitlines())) == [tmp_path / layer / "__init__.py" for layer in LAYERS]


def test_without_the_visual_cpp_runtime_the_player_is_told_to_install_it(tmp_path):
    script = """
import ctypes, sys, zoneinfo  # zoneinfo must see the real platform.
from rogueboard.cli import main
def load(name):
    raise FileNotFoundError(f"Could not find module {name!r}")
sys.platform, ctypes.CDLL = "win32", load
sys.argv[1:] = ["play", "chess"]
main()
"""
    done = python(script, tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert "needs the Microsoft Visual C++ Redistributable" in done.stderr
