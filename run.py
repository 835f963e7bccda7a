"""Runs Rogueboard from a checkout with nothing but Python: `python3 run.py play`, or `python3 run.py test`.

It installs what the command needs into .venv beside this file. Other arguments go to the `rogueboard` command.
Python 3.6 must be able to run this file as far as the message that it is too old.
"""

import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

OLDEST, NEWEST = (3, 11), (3, 15)  # numba has no wheels for a later Python.
NEWEST_FOR_TESTS = (3, 14)  # PettingZoo's limit
PARTS = ["game", "lab", "tests"]  # Each includes those before it.
LAB_ONLY = {"jinja2", "markupsafe", "pyarrow", "scipy"}
NEVER_BUILT = "llvmlite,numba,numpy,pyarrow,scipy"  # Building one takes long, and fails without its compilers.


def part_for(arguments: "list[str]") -> str:
    """Return the part of the project that a command line needs."""
    if not arguments or arguments[0] == "play" or arguments[0].startswith("-"):
        return "game"
    return "tests" if arguments[0] == "test" else "lab"


def version_problem(part: str) -> str:
    """Return why this version of Python cannot install the part, or an empty string."""
    newest = NEWEST_FOR_TESTS if part == "tests" else NEWEST
    if platform.python_implementation() == "CPython" and OLDEST <= sys.version_info[:2] <= newest:
        return ""
    subject = "Rogueboard's tests need" if part == "tests" else "Rogueboard needs"
    return (
        f"{subject} CPython {OLDEST[0]}.{OLDEST[1]} to {newest[0]}.{newest[1]}, and this is "
        f"{platform.python_implementation()} {platform.python_version()}. Install one, and run this again with it."
    )


def platform_problem(part: str) -> str:
    """Return why the part's dependencies have no wheels for this machine, or an empty string."""
    system, machine = sysconfig.get_platform(), platform.machine()
    if sys.maxsize < 2**32:
        return "Rogueboard needs a 64-bit Python, and this one is 32-bit."
    if system.startswith("macosx") and machine == "x86_64":
        return (
            "Rogueboard cannot be installed on an Intel Mac, because its compiler, numba, has no build for one. "
            "If this Mac has Apple silicon, run this again with an arm64 Python."
        )
    if system == "win-arm64" and (part != "game" or sys.version_info[:2] == OLDEST):
        return (
            "Python for Windows on Arm can only play Rogueboard, and only from Python 3.12, because pyarrow and numba "
            "lack builds for it. Install the x64 Python, which Windows also runs, and run this again with it."
        )
    if system.startswith("linux") and (machine not in ("x86_64", "aarch64") or platform.libc_ver()[0] != "glibc"):
        return "On Linux, Rogueboard needs x86-64 or 64-bit Arm, and glibc: its compiler, numba, has no other build."
    return ""


def problem(part: str) -> str:
    return version_problem(part) or platform_problem(part)


def succeeds(*arguments: str) -> bool:
    """Run the environment's Python quietly, and return whether it succeeded."""
    try:
        quiet = subprocess.DEVNULL
        return subprocess.call([str(PYTHON), *arguments], cwd=ROOT, stdin=quiet, stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def prepare_environment(part: str) -> None:
    """Keep an environment that can hold the part, and otherwise make one with this Python."""
    if not succeeds("-B", "-c", f"import run; raise SystemExit(bool(run.problem({part!r})))"):
        if problem(part):
            sys.exit(problem(part))
        # A copy of uv's, mise's or Homebrew's interpreter cannot find its libraries, so it is linked.
        venv.create(ENVIRONMENT, clear=(ENVIRONMENT / "pyvenv.cfg").exists(), symlinks=os.name != "nt")
    if not succeeds("-m", "pip", "--version") and not succeeds("-m", "ensurepip"):
        sys.exit("This Python cannot install pip. On Debian or Ubuntu, install python3-venv, and run this again.")


def game_requirements() -> "list[str]":
    """Return the project's dependencies without those that only studies use."""
    # The Python that runs this file may be older than the environment's, and have no tomllib.
    script = "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\\n')"
    lines = subprocess.check_output([str(PYTHON), "-c", script], cwd=ROOT).decode().splitlines()
    return [line for line in lines if re.split(r"[^\w.-]", line)[0] not in LAB_ONLY]


def pip_install(*arguments: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--no-warn-conflicts", "--only-binary", NEVER_BUILT]
    command = [str(PYTHON), "-m", "pip", "install", *options, *arguments]
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above.")


def install(part: str) -> None:
    """Install the part, unless it was installed from this pyproject.toml in this folder."""
    stamps = [ENVIRONMENT / f"installed-{name}" for name in PARTS[PARTS.index(part) :]]
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and any(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    prepare_environment(part)
    print(f"Installing Rogueboard's {part} into {ENVIRONMENT} (only once)", file=sys.stderr)
    if part == "game":
        pip_install(*game_requirements())
        pip_install("--no-deps", "--editable", ".")
    else:
        pip_install("--editable", ".[test]" if part == "tests" else ".")
    stamps[0].write_bytes(wanted)


def main(arguments: "list[str]") -> None:
    try:
        install(part_for(arguments))
    except KeyboardInterrupt:
        sys.exit("The installation was stopped. Run this again to finish it.")
    except OSError as error:
        sys.exit(f"Rogueboard cannot be installed into {ENVIRONMENT}: {error}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Containers often set it, and it slows every start.
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        # Three processes keep two cores busy while one waits for a window or a cluster.
        command = [str(PYTHON), "-m", "pytest", "-n", "3", "--dist", "worksteal", *arguments[1:]]
    else:
        command = [str(PYTHON), "-P", "-m", "rogueboard", *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda number, frame: None)  # Or Ctrl-C would kill the game while it saves.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # So that Ctrl-C reaches the game, and only the game.


if __name__ == "__main__":
    main(sys.argv[1:])
