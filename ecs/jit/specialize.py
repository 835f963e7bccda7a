"""Compiles a hot kernel a second time, with all that it calls, for one shape of world.

The source and the results are the same. But hooks become direct calls, absent columns vanish, and every address is a
constant offset from the world's.
"""

import math
import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rogueboard.ecs.jit import cache, linker
from rogueboard.ecs.jit.codegen import CompileJob
from rogueboard.ecs.jit.compile_pool import CompileError, compile_in_subprocess
from rogueboard.ecs.kernels import AnyKernel, NativeFunction
from rogueboard.ecs.world import World

TIER_UP_VARIABLE = "ROGUEBOARD_TAILOR"
TIER_UP_SECONDS = 5.0  # About what specializing costs, so a short run never pays much more than it could save

_compile_lock = threading.Lock()
_registry_lock = threading.Lock()


class TieredKernel:
    """One kernel on one shape of world. It runs the generic code until the specialized code is ready."""

    def __init__(self, kernel: AnyKernel, w: World) -> None:
        parts = cache.with_callees([kernel, *_known_rules(w)])
        key = cache.key_of(kernel, *parts, also=w.shape)
        self._kernel, self._job = kernel, CompileJob(kernel.path, [part.path for part in parts], w.shape, key)
        self._seconds, self._requested = 0.0, False
        self._specialized: NativeFunction | None = None
        if code := cache.read(cache.entry_path(kernel, key=key)):
            self._load(code)

    @property
    def is_ready(self) -> bool:
        return self._specialized is not None

    def __call__(self, *args: Any) -> int:
        wait = tier_up_seconds()
        if wait == 0:
            self.specialize()
        if self._specialized:
            return self._specialized(*args)
        if self._seconds > wait and not self._requested:
            self._requested = True
            threading.Thread(target=self._specialize_if_possible, daemon=True).start()  # Quitting need not wait.
        generic_code = _generic_code(self._kernel)
        start = time.perf_counter()
        status = generic_code(*args)
        self._seconds += time.perf_counter() - start
        return status

    def _specialize_if_possible(self) -> None:
        with suppress(CompileError, OSError):  # The generic code keeps running.
            self.specialize()

    def specialize(self) -> None:
        """Compile and load the specialized code, unless that has been done. Blocks until it is ready."""
        if not self._specialized:
            with _compile_lock:
                if not self._specialized:
                    self._load(compile_in_subprocess(self._job))

    def _load(self, code: bytes) -> None:
        linker.link([self._kernel])  # A call with two worlds goes to generic code.
        self._specialized = self._kernel.native_at(linker.load_object(code, f"{self._job.key}.{self._kernel.symbol}"))


def _known_rules(w: World) -> list[AnyKernel]:
    """Return the rules that the shapes of the world and of its inner worlds name."""
    own: list[AnyKernel] = [rule for slot in w.shape.rules for rule in w.layout.rules[slot]]
    return own + _known_rules(w.inner) if w.inner else own


TIERED_KERNELS: dict[object, TieredKernel] = {}


def tiered_code(kernel: AnyKernel, w: World) -> Callable[..., int]:
    """Return the code that runs a hot kernel on this world. Worlds of one shape share it."""
    if tier_up_seconds() == math.inf:
        return _generic_code(kernel)
    with _registry_lock:
        if (key := (kernel, repr(w.shape))) not in TIERED_KERNELS:
            TIERED_KERNELS[key] = TieredKernel(kernel, w)
        return TIERED_KERNELS[key]


def _generic_code(kernel: AnyKernel) -> NativeFunction:
    if not kernel.address:
        linker.link([kernel])
    return kernel.generic_code


def specialize_now(kernel: AnyKernel, w: World) -> bool:
    """Specialize the kernel at once, as a benchmark needs. Return whether it will run specialized."""
    if w.interpreted or not isinstance(found := tiered_code(kernel, w), TieredKernel):
        return False
    found.specialize()
    return True


def tier_up_seconds() -> float:
    """Return how long a hot kernel runs before it is specialized: 0 for at once, or infinity for never."""
    try:
        return float(os.environ.get(TIER_UP_VARIABLE) or TIER_UP_SECONDS)
    except ValueError:
        warnings.warn(
            f"{TIER_UP_VARIABLE} is a number of seconds, or inf; not {os.environ[TIER_UP_VARIABLE]!r}", stacklevel=1
        )
        return TIER_UP_SECONDS
