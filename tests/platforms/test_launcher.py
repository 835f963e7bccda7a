"""run.py, in a clone of its own. pip is a stand-in, so nothing is downloaded."""

import os
import shutil
import signal
import sys
import tomllib
import venv
from importlib import util
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path):
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    spec = util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(module := util.module_from_spec(spec))
    module.installed, succeeds = [], module.succeeds
    module.pip_install = lambda *arguments: module.installed.extend(arguments)
    module.succeeds = lambda *arguments: arguments[:2] == ("-m", "pip") or succeeds(*arguments)
    return module


def pretend(run, python=(3, 12), system="linux-x86_64", machine="x86_64", bits=64, libc="glibc"):
    run.sys = SimpleNamespace(**vars(sys) | {"version_info": python, "maxsize": 2 ** (bits - 1) - 1})
    run.sysconfig = SimpleNamespace(get_platform=lambda: system)
    run.platform = SimpleNamespace(
        machine=lambda: machine,
        libc_ver=lambda: (libc, ""),
        python_implementation=lambda: "CPython",
        python_version=lambda: "{}.{}.0".format(*python),
    )


@pytest.mark.slow
def test_each_command_installs_only_what_it_needs_and_only_once(run, tmp_path):
    def installs(*arguments):
        run.installed.clear()
        run.install(run.part_for(arguments))
        return run.installed

    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    *requirements, no_dependencies, _, project = installs("play")
    left_out = [line.partition(">")[0] for line in declared if line not in requirements]
    assert (left_out, no_dependencies, project) == (["jinja2", "markupsafe", "pyarrow", "scipy"], "--no-deps", ".")
    assert installs("play", "chess") == installs("--version") == installs() == []
    assert installs("simulate", "chess") == ["--editable", "."]
    assert installs("test") == ["--editable", ".[test]"]
    assert installs("simulate") == installs("test") == installs("play") == []
    with (tmp_path / "pyproject.toml").open("a") as file:
        file.write("# A newer version\n")
    assert installs("simulate") == ["--editable", "."]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has launchers, not links")
def test_the_interpreter_is_linked_and_an_environment_whose_python_has_gone_is_made_again(run):
    run.install("game")
    assert run.PYTHON.is_symlink()
    run.PYTHON.unlink()
    run.PYTHON.symlink_to("python-that-was-uninstalled")
    run.installed.clear()
    run.install("game")
    assert run.installed and run.PYTHON.resolve() == Path(sys.executable).resolve()


@pytest.mark.slow
def test_a_working_environment_is_kept_whichever_python_runs_the_script(run):
    venv.create(run.ENVIRONMENT, symlinks=os.name != "nt")
    (mine := run.ENVIRONMENT / "my-package.py").touch()
    pretend(run, python=(3, 9))
    run.install("lab")
    assert run.installed and mine.exists()


@pytest.mark.parametrize(
    ("command", "machine", "words"),
    [
        ("play", {"python": (3, 9)}, "needs CPython 3.11 to 3.15, and this is CPython 3.9.0"),
        ("play", {"python": (3, 16)}, "needs CPython 3.11 to 3.15"),
        ("test", {"python": (3, 15)}, "tests need CPython 3.11 to 3.14"),
        ("play", {"system": "macosx-10.13-universal2"}, "Intel Mac.*arm64 Python"),
        ("simulate", {"system": "win-arm64", "machine": "ARM64"}, "Windows on Arm.*x64 Python"),
        ("play", {"system": "win-arm64", "machine": "ARM64", "python": (3, 11)}, "Windows on Arm.*x64 Python"),
        ("play", {"system": "win32", "machine": "AMD64", "bits": 32}, "64-bit Python"),
        ("play", {"libc": ""}, "glibc"),
    ],
)
def test_a_python_or_a_platform_that_will_not_do_is_named_before_anything_is_installed(run, command, machine, words):
    pretend(run, **machine)
    with pytest.raises(SystemExit, match=words):
        run.main([command])
    assert not run.ENVIRONMENT.exists()


@pytest.mark.parametrize(
    "machine",
    [
        {"python": (3, 15)},
        {"system": "linux-aarch64", "machine": "aarch64"},
        {"system": "macosx-10.13-universal2", "machine": "arm64", "libc": ""},
        {"system": "win-amd64", "machine": "AMD64", "libc": ""},
        {"system": "win-amd64", "machine": "ARM64", "libc": ""},
        {"system": "win-arm64", "machine": "ARM64", "libc": ""},
    ],
)
def test_a_platform_that_has_the_games_wheels_may_play(run, machine):
    pretend(run, **machine)
    assert run.problem("game") == ""


def test_on_windows_ctrl_c_is_left_to_the_game(run):
    def game(command):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            return "killed, as subprocess.call kills its child"
        return 0

    run.install = lambda part: None
    run.os, run.subprocess = SimpleNamespace(name="nt", environ={}), SimpleNamespace(call=game)
    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(SystemExit) as ended:
        run.main(["play"])
    signal.signal(signal.SIGINT, handler)
    assert ended.value.code == 0
