"""Loads kernels' machine code into this process, compiling what the cache lacks."""

import threading
from collections.abc import Callable, Iterable
from functools import cache as once

import llvmlite.binding as llvm

from rogueboard.ecs.jit import cache
from rogueboard.ecs.jit.codegen import cached_code, target_machine
from rogueboard.ecs.jit.compile_pool import CompileError, compile_all
from rogueboard.ecs.jit.mod_functions import ModFunction, PythonRule
from rogueboard.ecs.kernels import AnyKernel

Progress = Callable[[int, int], None]  # Called with the number of steps done, and the total

use_subprocesses = True  # If False, this process compiles, on one core and at its own priority.
_link_lock = threading.Lock()
_engine_lock = threading.Lock()  # Held only briefly, so that loading specialized code never waits for a compiler


def link(kernels: Iterable[AnyKernel], progress: Progress | None = None) -> None:
    """Load the kernels and all that they call, and set their addresses.

    `progress` is called only if some must be compiled.
    """
    wanted = [kernel for kernel in kernels if not kernel.address]
    if not wanted:
        return
    with _link_lock:
        for callback in wanted:
            if isinstance(callback, PythonRule) and not callback.address:
                with _engine_lock:
                    _engine().add_module(llvm.parse_assembly(callback.trampoline()))
                    _engine().finalize_object()
                    callback.address = _engine().get_function_address(callback.symbol)
        needed = cache.with_callees(wanted, lambda kernel: kernel.address)
        code = {kernel: found for kernel in needed if (found := cache.read(cache.entry_path(kernel)))}
        missing = [kernel for kernel in needed if kernel not in code]

        def done(kernel: AnyKernel, compiled: bytes) -> None:
            code[kernel] = compiled
            if progress:
                progress(len(code) - len(needed) + len(missing), len(missing))

        if missing:
            if progress:
                progress(0, len(missing))
            for kernel in missing:
                # No other process could be sure to import a mod, or to give its columns the same slots.
                if isinstance(kernel, ModFunction) or not use_subprocesses:
                    done(kernel, _compile_in_process(kernel))
            compile_all([kernel for kernel in missing if kernel not in code], done)
        with _engine_lock:
            engine = _engine()
            for kernel in needed:
                engine.add_object_file(llvm.ObjectFileRef.from_data(code[kernel]))
            engine.finalize_object()
            for kernel in needed:
                kernel.address = engine.get_function_address(kernel.symbol)


def load_object(code: bytes, symbol: str) -> int:
    """Load machine code that calls only loaded kernels, and return the address of `symbol`."""
    with _engine_lock:
        _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
        _engine().finalize_object()
        return int(_engine().get_function_address(symbol))


def _compile_in_process(kernel: AnyKernel) -> bytes:
    try:
        return cached_code(kernel)
    except Exception as error:
        if isinstance(kernel, ModFunction):
            raise kernel.refusal(error) from error
        raise CompileError(f"{kernel.symbol} does not compile:\n{error}") from error


@once
def _engine() -> llvm.ExecutionEngine:
    """Return the process's one LLVM execution engine, which owns all loaded code."""
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
