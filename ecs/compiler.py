"""Turns kernels into machine code, in other processes so that a window in this one keeps drawing."""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm

from rogueboard.ecs.cache import callees
from rogueboard.ecs.kernels import AnyKernel, Function, Inline

_MOST_PROCESSES = 4
_KERNELS_WORTH_A_PROCESS = 6  # Each process first spends a second or two on loading numba.


class CompileError(Exception):
    """A kernel does not compile."""


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple = llvm.get_process_triple()
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=3,
        reloc="static" if triple.startswith("x86") else "default",
        jit=True,
    )


def compile_all(kernels: Sequence[AnyKernel], done: Callable[[AnyKernel, bytes], None]) -> None:
    """Compile the kernels, and hand each to `done` on some thread as it is finished."""
    waiting = deque(kernels)
    count = min(_MOST_PROCESSES, os.cpu_count() or 1, -(-len(kernels) // _KERNELS_WORTH_A_PROCESS))
    failures: list[Exception] = []

    def feed(take: Callable[[], AnyKernel]) -> None:
        try:
            _feed(take, done)
        except Exception as error:
            failures.append(error)
            waiting.clear()

    # Neighbours share inline functions, so the processes work inwards from the two ends.
    takes = [waiting.pop if index % 2 else waiting.popleft for index in range(count)]
    feeders = [threading.Thread(target=feed, args=[take], daemon=True) for take in takes]  # Quitting need not wait.
    try:
        for feeder in feeders:
            feeder.start()
        for feeder in feeders:
            feeder.join()
    finally:
        waiting.clear()
    if failures:
        raise failures[0]


def _feed(take: Callable[[], AnyKernel], done: Callable[[AnyKernel, bytes], None]) -> None:
    # multiprocessing would import the user's script again, which few scripts are written to survive.
    command = [sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as c; c.serve()"]
    pipe, environment = subprocess.PIPE, os.environ | {"NUMBA_DISABLE_JIT": "0"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True) as process:
        assert process.stdin and process.stdout
        while True:
            try:
                kernel = take()
            except IndexError:
                return
            process.stdin.write(f"{kernel.module} {kernel.name}\n".encode())
            process.stdin.flush()
            try:
                answer = pickle.load(process.stdout)
            except EOFError:
                answer = f"the compiling process ended with status {process.wait()}"
            if isinstance(answer, str):
                raise CompileError(f"{kernel.symbol} does not compile:\n{answer}")
            done(kernel, answer)


def serve() -> None:
    """Answer each kernel's name on standard input with its machine code, or with the text of the failure."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    for line in sys.stdin.buffer:
        module, name = line.decode().split()
        answer: bytes | str
        try:
            answer = machine_code(getattr(import_module(module), name))
        except Exception as error:
            answer = "".join(traceback.format_exception_only(error))
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)  # The game was closed while it compiled.


@cache
def _translated(function: Function[..., Any]) -> llvm.ModuleRef:
    from rogueboard.ecs import lowering, tracing, twins  # noqa: F401

    return tracing.translate(function) if function.mark else lowering.translate(function)


def optimised(kernel: AnyKernel, machine: llvm.TargetMachine) -> llvm.ModuleRef:
    module = _translated(kernel).clone()
    for callee in callees(kernel):
        if isinstance(callee, Inline):
            module.link_in(_translated(callee), preserve=True)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != kernel.symbol:
            value.linkage = "internal"
            if value.is_function:
                value.add_function_attribute("alwaysinline")
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return module


def machine_code(kernel: AnyKernel) -> bytes:
    machine = target_machine()
    module = optimised(kernel, machine)
    known = {callee.symbol for callee in callees(kernel)}
    for function in module.functions:
        if function.is_declaration and function.name not in known and not function.name.startswith("llvm."):
            raise TypeError(f"it needs {function.name} from numba's run-time library, which games do not load")
    return bytes(machine.emit_object(module))
