"""Compiles a hot kernel a second time, with all that it calls, and decides when and for which shape of world.

The source and the results are the same. But hooks become direct calls, and absent columns vanish. A *shared* program
serves a family of scenarios, whatever their sizes. In an *exact* one, lengths and addresses are constants too.
"""

import math
import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from rogueboard.ecs.jit import cache, linker
from rogueboard.ecs.jit.codegen import CompileJob, specialized_job
from rogueboard.ecs.jit.compile_pool import compile_in_subprocess
from rogueboard.ecs.kernels import AnyKernel, NativeFunction
from rogueboard.ecs.shape import WorldShape
from rogueboard.ecs.world import World

TIER_UP_VARIABLE = "ROGUEBOARD_TAILOR"
# How long a kernel runs on one shape of world, with a shared program, before it asks for an exact one
BUILT_IN_SECONDS, EDITED_SECONDS = 1.0, 30.0

_POLL_SECONDS = 0.2
_MAX_REQUESTS = 3  # For one program. A request may be dropped from a full queue, or fail.

_compile_lock = threading.Lock()
_registry_lock = threading.RLock()
_waited, _waiting_since = 0.0, math.inf


class Program:
    """A kernel's specialized code for one shape of world. `code` is None until it has been loaded."""

    def __init__(self, kernel: AnyKernel, job: CompileJob) -> None:
        self._kernel, self.job, self._requests = kernel, job, 0
        self.code: NativeFunction | None = None

    def load_if_cached(self) -> bool:
        """Load the code if the cache has it, and return whether it is loaded."""
        if not self.code and (code := cache.read(cache.entry_path(self._kernel, self.job.key))):
            self._load(code)
        return self.code is not None

    def request(self) -> None:
        """Have it compiled in the background. Without a cache that can be written, it never is."""
        from rogueboard.ecs.jit import background  # Its file locks are slow to import, and a warm cache needs none.

        with suppress(OSError):
            if background.is_requested(self.job):
                background.start_worker()
            elif self._requests < _MAX_REQUESTS and not self.load_if_cached():
                self._requests += 1
                background.request(self.job)

    def wait(self) -> None:
        """Compile it now, unless it is loaded or cached. Raises CompileError."""
        global _waited, _waiting_since
        with _compile_lock:
            if not self.load_if_cached():
                _waiting_since = time.perf_counter()
                try:
                    self._load(compile_in_subprocess(self.job))
                finally:
                    _waited, _waiting_since = seconds_waited(), math.inf

    def _load(self, code: bytes) -> None:
        linker.link([self._kernel])  # A call with worlds of two shapes goes to generic code.
        with _registry_lock:
            if not self.code:
                self.code = self._kernel.native_at(linker.load_object(code, f"{self.job.key}.{self._kernel.symbol}"))


class TieredKernel:
    """One kernel on one shape of world. Each call runs the best code that is ready."""

    def __init__(self, kernel: AnyKernel, w: World) -> None:
        family = w.layout.family
        self._kernel, self._rules, self._shared_shape = kernel, _rules_of(w), w.shared_shape
        self.exact = _program(kernel, w.shape, self._rules)
        self._is_built_in = w.layout.is_built_in
        # A built-in level starts on the program that all levels share, so that ten of them need not wait for ten.
        self._shares = not self._is_built_in or bool(family.optional_rules)
        self._code: NativeFunction | None = None
        self._seconds, self._next_poll = 0.0, 0.0

    @cached_property
    def shared(self) -> Program:
        """The program that serves the world's whole family."""
        return _program(self._kernel, self._shared_shape, self._rules)

    @property
    def is_ready(self) -> bool:
        """Whether it runs specialized code."""
        return bool(self.exact.code or self.shared.code)

    def __call__(self, *args: Any) -> int:
        if self.exact.code:
            return self.exact.code(*args)
        if not self._code or time.perf_counter() >= self._next_poll:
            self._code, self._next_poll = self._best_code(), time.perf_counter() + _POLL_SECONDS
        start = time.perf_counter()
        status = self._code(*args)
        self._seconds += time.perf_counter() - start
        return status

    def specialize(self) -> None:
        """Wait for the best program that a short run would ask for. Raises CompileError."""
        if not self.exact.load_if_cached():
            (self.exact if self._is_built_in else self.shared).wait()
        self._next_poll = 0.0

    def _best_code(self) -> NativeFunction:
        """Return the fastest code that is ready, and ask for any faster that is due."""
        if (wait := tier_up_seconds()) == 0:
            self.specialize()
        if not self.exact.load_if_cached():
            has_shared = self.shared.load_if_cached()
            if wait is None or 0 < wait < self._seconds:
                patience = BUILT_IN_SECONDS if self._is_built_in else EDITED_SECONDS
                if self._shares and not has_shared:
                    self.shared.request()
                elif not self._shares or self._seconds > patience:
                    self.exact.request()
        return self.exact.code or self.shared.code or _generic_code(self._kernel)


PROGRAMS: dict[object, Program] = {}
TIERED_KERNELS: dict[object, TieredKernel] = {}


def tiered_code(kernel: AnyKernel, w: World) -> Callable[..., int]:
    """Return the code that runs a hot kernel on this world. Worlds of one shape share it."""
    if tier_up_seconds() == math.inf:
        return _generic_code(kernel)
    with _registry_lock:
        key = kernel, repr(w.shape), w.layout.is_built_in, *w.layout.family.optional_rules
        if key not in TIERED_KERNELS:
            TIERED_KERNELS[key] = TieredKernel(kernel, w)
        return TIERED_KERNELS[key]


def _program(kernel: AnyKernel, shape: WorldShape, rules: dict[str, AnyKernel]) -> Program:
    """Return the process's one program for that kernel and shape. `rules` has those that the shape names."""
    job = specialized_job(kernel, shape, rules)
    with _registry_lock:
        return PROGRAMS.setdefault(job.key, Program(kernel, job))


def _rules_of(w: World) -> dict[str, AnyKernel]:
    """Return the rules that a shape of the world or of its inner worlds can name, by symbol."""
    own: dict[str, AnyKernel] = {rule.symbol: rule for rule in (*w.layout.kernels, *w.layout.family.optional_rules)}
    return own | _rules_of(w.inner) if w.inner else own


def _generic_code(kernel: AnyKernel) -> NativeFunction:
    if not kernel.address:
        linker.link([kernel])
    return kernel.generic_code


def specialize_now(kernel: AnyKernel, w: World) -> bool:
    """Wait for the kernel's exact program, and return whether it will run specialized.

    A benchmark needs this: were one run timed on a shared program and the next on an exact one, they would not compare.
    """
    if w.interpreted or not isinstance(found := tiered_code(kernel, w), TieredKernel):
        return False
    found.exact.wait()
    return True


def seconds_waited() -> float:
    """Return how long this process has so far waited for specialized code, which says nothing of a batch's pace."""
    return _waited + max(0.0, time.perf_counter() - _waiting_since)


def tier_up_seconds() -> float | None:
    """Return how long a hot kernel runs before it asks for specialized code, or None if it asks at its first call.

    At 0 it also waits for that code, and at infinity it never uses any.
    """
    if not (text := os.environ.get(TIER_UP_VARIABLE)):
        return None
    try:
        return float(text)
    except ValueError:
        warnings.warn(f"{TIER_UP_VARIABLE} is a number of seconds, or inf; not {text!r}", stacklevel=1)
        return None
