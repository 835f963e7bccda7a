"""Compiles a kernel that has run for long a second time, with all that it calls, for one shape of world.

The source and the results are the same. But hooks become direct calls, absent columns vanish, and every address is a
constant distance from the world's.
"""

import math
import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rogueboard.ecs import cache, linker
from rogueboard.ecs.compiler import Order
from rogueboard.ecs.helpers import CompileError, compile_apart
from rogueboard.ecs.kernels import AnyKernel, Native
from rogueboard.ecs.world import World

VARIABLE = "ROGUEBOARD_TAILOR"
PATIENCE = 5.0  # In seconds: about what tailoring costs, so that it never takes much longer than it could have saved

_one_at_a_time = threading.Lock()
_listing = threading.Lock()


class Fitting:
    """One kernel on one shape: the general code until the tailored code is ready."""

    def __init__(self, kernel: AnyKernel, w: World) -> None:
        rules = [rule for slot, _ in w.shape.rules for rule in w.layout.rules[slot]]
        parts = cache.with_callees([kernel, *rules])
        key = cache.key_of(kernel, *parts, also=w.shape)
        self._kernel, self._order = kernel, Order(kernel.path, [part.path for part in parts], w.shape, key)
        self._seconds, self._ordered = 0.0, False
        self._tailored: Native | None = None
        if code := cache.read(cache.entry(kernel, key=key)):
            self._load(code)

    @property
    def is_ready(self) -> bool:
        return self._tailored is not None

    def __call__(self, *args: Any) -> int:
        wait = patience()
        if wait == 0:
            self.tailor()
        if self._tailored:
            return self._tailored(*args)
        if self._seconds > wait and not self._ordered:
            self._ordered = True
            threading.Thread(target=self._tailor_if_possible, daemon=True).start()  # Quitting need not wait.
        start = time.perf_counter()
        status = self._kernel.general(*args)
        self._seconds += time.perf_counter() - start
        return status

    def _tailor_if_possible(self) -> None:
        with suppress(CompileError, OSError):  # The general code plays on.
            self.tailor()

    def tailor(self) -> None:
        if not self._tailored:
            with _one_at_a_time:
                if not self._tailored:
                    self._load(compile_apart(self._order))

    def _load(self, code: bytes) -> None:
        self._tailored = self._kernel.native_at(linker.load(code, f"{self._kernel.symbol}.{self._order.key}"))


FITTINGS: dict[object, Fitting] = {}


def fitting(kernel: AnyKernel, w: World) -> Callable[..., int]:
    if w.inner or patience() == math.inf:  # Tailored code would take the inner world for its own.
        return kernel.general
    with _listing:
        if (kernel, w.shape) not in FITTINGS:
            FITTINGS[kernel, w.shape] = Fitting(kernel, w)
        return FITTINGS[kernel, w.shape]


def tailor_now(kernel: AnyKernel, w: World) -> bool:
    """For a measurement, which must not change its code halfway. Answers whether the kernel will run tailored."""
    if w.interpreted or not isinstance(found := fitting(kernel, w), Fitting):
        return False
    found.tailor()
    return True


def patience() -> float:
    try:
        return float(os.environ.get(VARIABLE) or PATIENCE)
    except ValueError:
        warnings.warn(f"{VARIABLE} is a number of seconds, or inf; not {os.environ[VARIABLE]!r}", stacklevel=1)
        return PATIENCE
