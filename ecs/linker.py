"""Loads kernels' machine code into this process, compiling what the cache lacks."""

import threading
from collections.abc import Callable, Iterable
from functools import cache as once

import llvmlite.binding as llvm

from rogueboard.ecs import cache
from rogueboard.ecs.compiler import compile_all, target_machine
from rogueboard.ecs.kernels import AnyKernel, Kernel

Progress = Callable[[int, int], None]  # Told how much is done, and of how much.

_lock = threading.Lock()


def link(kernels: Iterable[AnyKernel], progress: Progress | None = None) -> None:
    """Give the kernels, and all that they call, their addresses. `progress` is called only if some must compile."""
    wanted = [kernel for kernel in kernels if not kernel.address]
    if not wanted:
        return
    with _lock:
        needed = _with_callees(wanted)
        code = {kernel: found for kernel in needed if (found := cache.read(kernel))}
        missing = [kernel for kernel in needed if kernel not in code]

        def done(kernel: AnyKernel, compiled: bytes) -> None:
            cache.write(kernel, compiled)
            code[kernel] = compiled
            if progress:
                progress(len(code) - len(needed) + len(missing), len(missing))

        if missing:
            if progress:
                progress(0, len(missing))
            compile_all(missing, done)
        engine = _engine()
        for kernel in needed:
            engine.add_object_file(llvm.ObjectFileRef.from_data(code[kernel]))
        engine.finalize_object()
        for kernel in needed:
            kernel.address = engine.get_function_address(kernel.symbol)


def _with_callees(kernels: list[AnyKernel]) -> list[AnyKernel]:
    found: set[AnyKernel] = set()
    while kernels:
        kernel = kernels.pop()
        if kernel not in found and not kernel.address:
            found.add(kernel)
            kernels += [callee for callee in cache.callees(kernel) if isinstance(callee, Kernel)]
    return sorted(found, key=lambda kernel: kernel.symbol)


@once
def _engine() -> llvm.ExecutionEngine:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
