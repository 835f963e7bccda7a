"""Runs Rogueboard from a checkout with nothing but Python: `python3 run.py play`, or `python3 run.py test`.

The first run installs the project into .venv beside this file. Other arguments go to the `rogueboard` command.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    stamp, wanted = ENVIRONMENT / "installed.toml", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Rogueboard into {ENVIRONMENT} (only once)", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    install()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Containers often set it, and it slows every start.
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "2", "--dist", "worksteal", *arguments[1:]]
    else:
        command = [str(PYTHON), "-P", "-m", "rogueboard", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # So that Ctrl-C reaches the game, and only the game.


if __name__ == "__main__":
    main(sys.argv[1:])
