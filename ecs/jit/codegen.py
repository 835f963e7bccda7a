"""Turns kernels into machine code: one alone for any world, or a whole program for one shape of world."""

from collections.abc import Sequence
from functools import cache as once
from importlib import import_module
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from rogueboard.ecs import atomic_file
from rogueboard.ecs.jit import cache, slot_accessors
from rogueboard.ecs.jit.slot_accessors import WorldShape
from rogueboard.ecs.kernels import AnyKernel, Function, Inline


class CompileJob(NamedTuple):
    """What to compile, in terms that another process can look up."""

    kernel: tuple[str, str]
    parts: Sequence[tuple[str, str]] = ()  # For a whole program: all its kernels
    shape: WorldShape | None = None
    key: str = ""  # In the cache, and in their symbols, which must differ from every other program's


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


def compile_job(order: CompileJob) -> bytes:
    kernel, *parts = (getattr(import_module(module), name) for module, name in (order.kernel, *order.parts))
    code = machine_code(kernel, parts, order.shape, order.key and f".{order.key}")
    if order.key:  # The run that asked for it may be over by now, but the next will find it.
        cache.write(cache.entry_path(kernel, key=order.key), code)
    return code


def machine_code(
    kernel: AnyKernel, parts: Sequence[AnyKernel] = (), shape: WorldShape | None = None, suffix: str = ""
) -> bytes:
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
    inlines = [callee for part in (kernel, *parts) for callee in cache.callees(part) if isinstance(callee, Inline)]
    module = _llvm_module(kernel).clone()
    for function in dict.fromkeys([*parts, *inlines]):
        if function is not kernel:
            module.link_in(_llvm_module(function), preserve=True)
    asked = [function.name for function in module.functions if function.name.startswith(slot_accessors.PREFIX)]
    module.link_in(llvm.parse_assembly(slot_accessors.define_accessors(asked, shape)))
    return module


@once
def _llvm_module(function: Function[..., Any]) -> llvm.ModuleRef:
    """This is the slow step, so it has a place of its own in the cache."""
    if bitcode := atomic_file.read_checksummed(path := cache.entry_path(function, "bc")):
        return llvm.parse_bitcode(bitcode)
    from rogueboard.ecs.jit import intrinsics, lowering, mod_debug_info  # noqa: F401

    module = mod_debug_info.translate(function) if function.mod_id else lowering.translate(function)
    cache.write(path, module.as_bitcode())
    return module
