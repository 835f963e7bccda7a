"""Compiles the other games' rules on an idle core, while the first game is played."""

import os
import subprocess
import sys
from contextlib import suppress

from rogueboard.ecs.jit import linker
from rogueboard.ecs.subprocesses import python_command
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.resolve import built_in_names

# The campaign needs their rules in this order.
COMPILE_FIRST = (
    *("enemies/level-5", "gensou/standard", "enemies/pitfalls", "goals/reach"),
    *("bosses/kings-son", "bloody/board", "mix/everything"),
)


def start(module: str = __name__) -> subprocess.Popen[bytes]:
    """Run the module's `compile_at_low_priority` in a low-priority process, and return that process.

    It may be ended at any moment: the cache keeps what it has finished.
    """
    command = python_command(module, "compile_at_low_priority")
    quiet, idle = subprocess.DEVNULL, getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=idle)
    if sys.platform != "win32":
        with suppress(OSError):  # Its imports take a second, before it can lower its own priority.
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    return process


def go_to_background() -> None:
    """Lower this process's priority, and have it compile by itself."""
    if sys.platform != "win32":
        os.nice(19)
    linker.use_subprocesses = False


def compile_at_low_priority() -> None:
    """Lower this process's priority and compile everything. This is the background process's entry point."""
    go_to_background()
    compile_all()


def compile_all() -> None:
    """Compile every built-in scenario, beginning with those that the campaign needs."""
    for name in dict.fromkeys([*COMPILE_FIRST, *built_in_names()]):
        modes.load(name).compile()
