"""Compiles every rule that an edit could bring into a level, so that the edit need not wait for it."""

import os
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module

from rogueboard.ecs.jit import linker
from rogueboard.ecs.kernels import AnyKernel, Kernel
from rogueboard.ecs.subprocesses import python_command

# Those that a designer is likely to need first come first.
_PACKAGES = "enemies", "terrain", "goals", "audit", "board", "spells", "ai", "chess", "cheats"


def start() -> subprocess.Popen[bytes]:
    """Start compiling in a process of the lowest priority, and return it. It may be ended at any moment."""
    command = python_command(__name__, "compile_at_low_priority")
    quiet, idle = subprocess.DEVNULL, getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=idle)


def compile_at_low_priority() -> None:
    """Lower this process's priority, and compile what the cache lacks."""
    if sys.platform != "win32":
        os.nice(19)
    linker.use_subprocesses = False
    for kernels in level_kernels():
        linker.link(kernels)


def level_kernels() -> Iterator[list[AnyKernel]]:
    """Yield the kernels of each module of rules that a level may install."""
    for name in _PACKAGES:
        package = import_module(f"rogueboard.systems.{name}")
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield [value for value in vars(import_module(found.name)).values() if isinstance(value, Kernel)]
