"""Turns kernels into machine code: generic code for one kernel, or specialized code for a kernel and all it calls."""

from collections.abc import Sequence
from functools import cache as once
from importlib import import_module
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from rogueboard.ecs import atomic_file
from rogueboard.ecs.jit import cache, slot_accessors
from rogueboard.ecs.kernels import AnyKernel, Function, Inline
from rogueboard.ecs.world import WorldShape


class CompileJob(NamedTuple):
    """A request to compile a kernel. Functions are given as (module, name), so that another process can import them."""

    kernel: tuple[str, str]
    parts: Sequence[tuple[str, str]] = ()  # For specialized code: every kernel that it can reach
    shape: WorldShape | None = None
    key: str = ""  # For specialized code: its cache key, which also makes its symbols unique


def target_machine() -> llvm.TargetMachine:
    """Return LLVM's description of this computer's processor."""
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


def compile_job(job: CompileJob) -> bytes:
    """Return the job's machine code. Specialized code is also written to the cache."""
    kernel, *parts = (getattr(import_module(module), name) for module, name in (job.kernel, *job.parts))
    code = machine_code(kernel, parts, job.shape, f".{job.key}" if job.key else "")
    if job.key:  # The process that asked for it may have ended, but the next one will find it.
        cache.write(cache.entry_path(kernel, key=job.key), code)
    return code


def machine_code(
    kernel: AnyKernel, parts: Sequence[AnyKernel] = (), shape: WorldShape | None = None, suffix: str = ""
) -> bytes:
    """Return an optimized object file that exports the kernel's symbol plus `suffix`.

    The kernels in `parts` are compiled into the same file. Raises TypeError if the code needs numba at run time.
    """
    machine, module = target_machine(), _link_modules(kernel, parts, shape)
    kernels = {part.symbol for part in (kernel, *parts)}
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != kernel.symbol:
            value.linkage = "internal"
            if value.is_function and value.name not in kernels:
                value.add_function_attribute("alwaysinline")
        if value.name in kernels:
            value.name += suffix
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    known = {callee.symbol for callee in cache.callees(kernel)}
    for function in module.functions:
        if function.is_declaration and function.name not in known and not function.name.startswith("llvm."):
            raise TypeError(f"it needs {function.name} from numba's run-time library, which games do not load")
    return bytes(machine.emit_object(module))


def _link_modules(kernel: AnyKernel, parts: Sequence[AnyKernel], shape: WorldShape | None) -> llvm.ModuleRef:
    """Return one LLVM module with the kernel, the parts, their inline functions and the slot accessors they call."""
    inlines = [callee for part in (kernel, *parts) for callee in cache.callees(part) if isinstance(callee, Inline)]
    module = _llvm_module(kernel).clone()
    for function in dict.fromkeys([*parts, *inlines]):
        if function is not kernel:
            module.link_in(_llvm_module(function), preserve=True)
    accessors = [function.name for function in module.functions if function.name.startswith(slot_accessors.PREFIX)]
    module.link_in(llvm.parse_assembly(slot_accessors.define_accessors(accessors, shape)))
    return module


@once
def _llvm_module(function: Function[..., Any]) -> llvm.ModuleRef:
    """Return the function's unoptimized IR. Running numba is the slowest step, so its result is cached separately."""
    if bitcode := atomic_file.read_checksummed(path := cache.entry_path(function, "bc")):
        return llvm.parse_bitcode(bitcode)
    # These modules load numba, which only a process that compiles should pay for.
    from rogueboard.ecs.jit import intrinsics, lowering, mod_debug_info  # noqa: F401

    module = mod_debug_info.translate(function) if function.mod_id else lowering.translate(function)
    cache.write(path, module.as_bitcode())
    return module
