"""Compiles every rule that an edit could bring into a level, so that the edit need not wait for it."""

import pkgutil
import subprocess
from collections.abc import Iterator
from importlib import import_module

from rogueboard.ecs.jit import linker
from rogueboard.ecs.kernels import AnyKernel, Kernel
from rogueboard.scenarios.app import precompile

# Those that a designer is likely to need first come first.
_PACKAGES = "enemies", "terrain", "goals", "audit", "board", "spells", "ai", "chess", "cheats"


def start() -> subprocess.Popen[bytes]:
    """Start compiling in a process of the lowest priority, and return it. It may be ended at any moment."""
    return precompile.start(__name__)


def compile_at_low_priority() -> None:
    """Lower this process's priority, and compile what the cache lacks."""
    precompile.go_to_background()
    for kernels in level_kernels():
        linker.link(kernels)


def level_kernels() -> Iterator[list[AnyKernel]]:
    """Yield the kernels of each module of rules that a level may install."""
    for name in _PACKAGES:
        package = import_module(f"rogueboard.systems.{name}")
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            yield [value for value in vars(import_module(found.name)).values() if isinstance(value, Kernel)]
