"""Loads kernels' machine code into this process, compiling what the cache lacks."""

import threading
from collections.abc import Callable, Iterable
from functools import cache as once
from typing import Any

import llvmlite.binding as llvm

from rogueboard.ecs import cache
from rogueboard.ecs.compiler import compile_all, machine_code, target_machine
from rogueboard.ecs.foreign import Callback, Foreign
from rogueboard.ecs.kernels import AnyKernel, Kernel

Progress = Callable[[int, int], None]  # Told how much is done, and of how much.

uses_helpers = True  # Or else this process compiles, on one core and at its own priority.
_lock = threading.Lock()


def link(kernels: Iterable[AnyKernel], progress: Progress | None = None) -> None:
    """Give the kernels, and all that they call, their addresses. `progress` is called only if some must compile."""
    wanted = [kernel for kernel in kernels if not kernel.address]
    if not wanted:
        return
    with _lock:
        for callback in wanted:
            if isinstance(callback, Callback) and not callback.address:
                _engine().add_module(llvm.parse_assembly(callback.trampoline()))
                _engine().finalize_object()
                callback.address = _engine().get_function_address(callback.symbol)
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
            for kernel in missing:
                if isinstance(kernel, Foreign):
                    done(kernel, _compile_here(kernel))
                elif not uses_helpers:
                    done(kernel, cache.read(kernel) or machine_code(kernel))  # Another process may have been quicker.
            compile_all([kernel for kernel in missing if kernel not in code], done)
        engine = _engine()
        for kernel in needed:
            engine.add_object_file(llvm.ObjectFileRef.from_data(code[kernel]))
        engine.finalize_object()
        for kernel in needed:
            kernel.address = engine.get_function_address(kernel.symbol)


def _compile_here(kernel: Any) -> bytes:
    """No other process could be sure to import a mod, or to give its columns the same slots."""
    try:
        return machine_code(kernel)
    except Exception as error:
        raise kernel.refusal(error) from error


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
