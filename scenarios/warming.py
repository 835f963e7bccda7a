"""Compiles the other games' rules on an idle core, while the first game is played."""

import os
import subprocess
import sys

from rogueboard.ecs import linker
from rogueboard.scenarios import loading
from rogueboard.scenarios.sources import built_in

# The campaign needs their rules in this order.
SOONEST = "enemies/level-5", "gensou/standard", "bosses/kings-son", "bloody/board", "mix/everything"


def start() -> subprocess.Popen[bytes]:
    """The process may be ended at any moment: the cache keeps what it has finished."""
    script = f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as w; w.work_idly()"
    quiet, idle = subprocess.DEVNULL, getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    return subprocess.Popen([sys.executable, "-c", script], stdin=quiet, stdout=quiet, stderr=quiet, creationflags=idle)


def work_idly() -> None:
    if sys.platform != "win32":
        os.nice(19)
    linker.uses_helpers = False
    compile_all()


def compile_all() -> None:
    for name in dict.fromkeys([*SOONEST, *built_in()]):
        loading.load(name).compile()
