"""Follows the walk-throughs of CONTRIBUTING.md on a copy of the source, and runs their tests there.

A code block with a title is a step: a `python` block is a new file, and a `diff` block adds its "+" lines to a file.
The section "Add a NAME" has its further checks in `check_NAME.py`, which only the copy can pass. All the sections
share one copy and one process.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = "ecs", "systems", "scenarios", "renderers", "rogueboard", "tests"
DECLARATIONS = "tests/game/test_mechanics.py"


def read_walkthroughs():
    """Return the steps of each walk-through, as (language, path, text), by the name of what it adds."""
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    sections = re.findall(r"^## Add an? ([^\n]+)\n(.*?)(?=^## |\Z)", guide, re.MULTILINE | re.DOTALL)
    step = re.compile(r'^```(\w+) title="([^"]+)"\n(.*?)^```', re.MULTILINE | re.DOTALL)
    return {name.replace(" ", "_"): steps for name, text in sections if (steps := step.findall(text))}


WALKTHROUGHS = read_walkthroughs()


def apply_step(root, language, path, text):
    file = root / path
    if language == "diff":
        lines = text.splitlines(keepends=True)
        context = "".join(line[1:] for line in lines if not line.startswith("+"))
        source = file.read_text(encoding="utf-8")
        assert source.count(context) == 1, f"the diff does not fit {path}"
        text = source.replace(context, "".join(line[1:] for line in lines))
    else:
        assert not file.exists(), f"{path} is not a new file"
    file.write_text(text, encoding="utf-8")


def files_to_run(name):
    own = [path for _, path, _ in WALKTHROUGHS[name] if path.startswith("tests/")]
    return [*own, f"tests/walkthroughs/check_{name}.py"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The test cases that ran in the copy, as JUnit elements."""
    copy = tmp_path_factory.mktemp("walkthroughs")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder, symlinks=True)
    shutil.copy(ROOT / "pyproject.toml", copy)
    for steps in WALKTHROUGHS.values():
        for step in steps:
            apply_step(copy, *step)
    files = [DECLARATIONS, *(path for name in WALKTHROUGHS for path in files_to_run(name))]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--junitxml=results.xml", *files],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert done.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED), done.stdout + done.stderr
    return list(ElementTree.parse(copy / "results.xml").iter("testcase"))


@pytest.mark.parametrize("name", WALKTHROUGHS)
def test_a_mechanic_is_one_module_one_line_and_one_test(name):
    (_, module, _), (language, _, listing), (_, test, _) = WALKTHROUGHS[name]
    assert module.startswith("systems/") and test.startswith("tests/")
    assert language == "diff" and len(re.findall(r"^\+", listing, re.MULTILINE)) == 1


@pytest.mark.slow
def test_the_mechanics_that_the_guide_adds_work_everywhere(results):
    assert {"cheat", "spell_effect", "enemy_behaviour"} <= WALKTHROUGHS.keys()
    faults = [fault.text for case in results for fault in case if fault.tag in ("failure", "error")]
    assert not faults, "\n\n".join(faults)
    passed = {case.get("classname") for case in results if case.find("skipped") is None}
    wanted = {path.removesuffix(".py").replace("/", ".") for name in WALKTHROUGHS for path in files_to_run(name)}
    assert wanted <= passed
