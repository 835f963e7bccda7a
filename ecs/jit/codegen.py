"""Turns kernels into machine code: generic code for one kernel, or specialized code for a kernel and all it calls."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache as once
from importlib import import_module
from typing import NamedTuple

import llvmlite.binding as llvm

from rogueboard.ecs.columns import Column
from rogueboard.ecs.jit import cache
from rogueboard.ecs.jit.program import link_program
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.scheduler import Unrolled
from rogueboard.ecs.shape import ColumnShape, WorldShape

_UNROLLED_OPTIONS = "-unroll-threshold=5000", "-inline-threshold=20000"


class CompileJob(NamedTuple):
    """A request to compile a kernel. Functions are given as (module, name), so that another process can import them."""

    kernel: tuple[str, str]
    parts: Sequence[tuple[str, str]] = ()  # For specialized code: every kernel that it can reach
    shape: WorldShape | None = None
    key: str = ""  # For specialized code: its cache key, which also makes its symbols unique


def specialized_job(kernel: AnyKernel, shape: WorldShape, rules: Mapping[str, AnyKernel]) -> CompileJob:
    """Return the job that specializes the kernel for that shape. `rules` has those that it names, by symbol."""
    parts = cache.with_callees([kernel, *(rules[symbol] for symbol in _rule_symbols(shape))])
    shape = _restrict(shape, {column for part in parts for column in cache.columns_of(part)})
    return CompileJob(kernel.path, [part.path for part in parts], shape, cache.key_of(kernel, *parts, also=shape))


def _rule_symbols(shape: WorldShape | None) -> Iterator[str]:
    """Yield the rules that the shape and its inner shapes name."""
    while shape:
        yield from (symbol for hook in shape.hooks.values() for symbol in hook.rules or ())
        shape = shape.inner


def _restrict(shape: WorldShape, used: set[type[Column]]) -> WorldShape:
    """Return the shape in the order of its slots, with only the columns that a program uses.

    It assumes nothing of a column of any length, not even that it is there.
    """
    slots = {column.slot_ for column in used} & shape.columns.keys()
    columns = {slot: shape.columns[slot] for slot in slots} | {c.slot_: ColumnShape() for c in used if c.any_length_}
    inner = _restrict(shape.inner, used) if shape.inner else None
    return WorldShape(dict(sorted(columns.items())), dict(sorted(shape.hooks.items())), inner)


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
    """Return the job's machine code, and store it in the cache. A specialized job needs a process of its own.

    Raises ValueError if this process has other rules than the one that made the job.
    """
    kernel, *parts = (getattr(import_module(module), name) for module, name in (job.kernel, *job.parts))
    if job.shape and cache.key_of(kernel, *parts, also=job.shape) != job.key:
        raise ValueError("its source has changed since it was loaded")
    if job.shape and Unrolled.slot_ in job.shape.columns:
        for option in _UNROLLED_OPTIONS:
            llvm.set_option("", option)  # It lasts as long as the process.
    return cached_code(kernel, parts, job.shape, job.key)


def cached_code(
    kernel: AnyKernel, parts: Sequence[AnyKernel] = (), shape: WorldShape | None = None, key: str = ""
) -> bytes:
    """Return the kernel's machine code. It is compiled and stored, unless another process has been quicker."""
    if not (code := cache.read(path := cache.entry_path(kernel, key))):
        cache.write(path, code := machine_code(kernel, parts, shape, f"{key}." if key else ""))
    return code


def machine_code(
    kernel: AnyKernel, parts: Sequence[AnyKernel] = (), shape: WorldShape | None = None, prefix: str = ""
) -> bytes:
    """Return an optimized object file that exports the kernel's symbol with a prefix.

    The kernels in `parts` are compiled into the same file. Raises TypeError if the code needs numba at run time.
    """
    machine, module = _shared_machine(), link_program(kernel, parts, shape, prefix)
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    # A mod's rule is never specialized, so its generic code must be as fast as it can be.
    (builder.getModulePassManager() if shape or kernel.mod_id else _quick_passes()).run(module, builder)
    known = {callee.symbol for part in (kernel, *parts) for callee in cache.callees(part)}
    for function in module.functions:
        if function.is_declaration and function.name not in known and not function.name.startswith("llvm."):
            raise TypeError(f"it needs {function.name} from numba's run-time library, which games do not load")
    return bytes(machine.emit_object(module))


def _quick_passes() -> llvm.ModulePassManager:
    """Return the few passes for generic code. It compiles in half the time with these, and runs a fifth slower."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_simplify_cfg_pass()
    passes.add_sroa_pass()  # An iterator holds pointers to other variables, which the first run has freed.
    passes.add_instruction_combine_pass()
    passes.add_jump_threading_pass()
    passes.add_simplify_cfg_pass()
    return passes


_shared_machine = once(target_machine)
