"""The compile cache: files of IR and of machine code, each named after everything that went into it.

numba's own cache ignores edits to a callee and needs numba loaded to be read. This one does neither.
"""

import contextlib
import dis
import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from rogueboard.ecs import atomic_file, primitives, slots
from rogueboard.ecs.columns import Column
from rogueboard.ecs.kernels import NO_SUCH_ROW, AnyKernel, Function, Hook, Inline, Kernel

MAX_BYTES = 200_000_000  # The rules of every built-in scenario take less than a tenth of this.
_ENTRY = re.compile(r".+-[0-9a-f]{24}\.(bin|bc)")
_FRONT_END = "jit/intrinsics", "jit/lowering", "jit/pipeline", "jit/symbols", "primitives"  # The modules that write IR
_BACK_END = "jit/codegen", "jit/hook_dispatch", "jit/program", "jit/slot_accessors"
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]


def folder() -> Path:
    """Return the cache's folder: ROGUEBOARD_CACHE, or else the user's cache folder."""
    return Path(os.environ.get("ROGUEBOARD_CACHE") or platformdirs.user_cache_dir("rogueboard"))


def entry_path(kernel: AnyKernel, key: str = "") -> Path:
    """Return the path of the kernel's machine code. The key defaults to that of its generic code."""
    return folder() / f"{kernel.name}-{key or key_of(kernel)}.bin"


def ir_path(function: Function[..., Any]) -> Path:
    """Return the path of the function's IR, which depends neither on its callees' bodies nor on code generation."""
    return folder() / f"{function.name}-{_hash(_toolchain(_FRONT_END), _fingerprint(function))}.bc"


def key_of(*kernels: AnyKernel, also: object = ()) -> str:
    """Return a hash of all that the kernels' machine code depends on, and of `also`."""
    inlines = dict.fromkeys(callee for kernel in kernels for callee in callees(kernel) if isinstance(callee, Inline))
    return _hash(_toolchain(_FRONT_END + _BACK_END), *map(_fingerprint, (*kernels, *inlines)), repr(also))


def _hash(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:24]


def read(path: Path) -> bytes | None:
    """Return a cached file's content, or None if it is missing or damaged, and mark it as used."""
    with contextlib.suppress(OSError):
        os.utime(path)
    return atomic_file.read_checksummed(path)


def write(path: Path, content: bytes) -> None:
    """Store a file in the cache, if the cache can be written."""
    # Without a writable cache the game still runs; it only compiles again next time.
    with contextlib.suppress(OSError):
        atomic_file.write_checksummed(path, content)
        _prune_once(path.parent)


def prune(directory: Path) -> None:
    """Delete the entries that were used longest ago, until the rest fit in MAX_BYTES. Raises OSError."""
    entries = []
    for path in directory.iterdir():
        with contextlib.suppress(OSError):  # Another process may be pruning too.
            if _ENTRY.fullmatch(path.name):
                status = path.stat()
                entries.append((status.st_mtime, status.st_size, path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > MAX_BYTES:
            with contextlib.suppress(OSError):
                path.unlink()


_prune_once = cache(prune)  # Listing the folder is too slow to do for every file.


def with_callees(
    kernels: Iterable[AnyKernel], known: Callable[[AnyKernel], object] = lambda _: False
) -> list[AnyKernel]:
    """Return the kernels and all that they call by name, except those that are `known`, sorted by symbol."""
    waiting, found = list(kernels), set[AnyKernel]()
    while waiting:
        kernel = waiting.pop()
        if kernel not in found and not known(kernel):
            found.add(kernel)
            waiting += [callee for callee in callees(kernel) if isinstance(callee, Kernel)]
    return sorted(found, key=lambda kernel: kernel.symbol)


@cache
def callees(function: Function[..., Any]) -> list[Function[..., Any]]:
    """Return the inline functions in the function's machine code, and the kernels that this code calls."""
    found: dict[Function[..., Any], None] = {}
    for value in _globals(function):
        if isinstance(value, Kernel | Inline):
            found[value] = None
        if isinstance(value, Inline):
            found.update(dict.fromkeys(callees(value)))
    return list(found)


@cache
def columns_of(kernel: AnyKernel) -> set[type[Column]]:
    """Return the columns that the kernel's machine code uses."""
    functions = kernel, *(callee for callee in callees(kernel) if isinstance(callee, Inline))
    return {
        value for each in functions for value in _globals(each) if isinstance(value, type) and issubclass(value, Column)
    }


@cache
def _toolchain(names: tuple[str, ...]) -> str:
    """Return a hash of those modules of the compiler, the processor and the libraries' versions."""
    sources = [Path(__file__).parents[1] / f"{name}.py" for name in names]
    machine = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    table = slots.SLOTS, slots.SLOT_WORDS, slots.START, slots.ROWS, slots.BITS, slots.INNER_WORLD_SLOT
    versions = llvmlite.__version__, metadata.version("numba"), sys.version_info[:2]
    return _hash(repr((digest, table, NO_SUCH_ROW, machine, versions)))


@cache
def _globals(function: Function[..., Any]) -> list[Any]:
    """Return the values of the globals that the function uses, each once."""
    code, known = function.function.__code__, function.function.__globals__
    # Every launch reads a thousand functions, and `dis` takes ten times as long as this.
    words, names, high = code.co_code, dict[str, None](), 0
    for operation, low in zip(words[::2], words[1::2], strict=True):
        if operation == _LOAD_GLOBAL:
            names[code.co_names[(high | low) >> 1]] = None
        high = (high | low) << 8 if operation == dis.EXTENDED_ARG else 0
    values = [known[name] for name in names if name in known]
    if any(isinstance(value, ModuleType) for value in values):
        return list({name: value for name, value, _ in global_uses(function)}.values())
    return values


def global_uses(function: Function[..., Any]) -> list[tuple[str, Any, int]]:
    """Return each use of a global, or of a name inside a module, as (name as written, value, line)."""
    known, uses, after_module = function.function.__globals__, list[tuple[str, Any, int]](), False
    for op in dis.get_instructions(function.function):
        if after_module and op.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            name, module, line = uses.pop()
            uses.append((f"{name}.{op.argval}", getattr(module, op.argval, None), line))
        elif op.opname == "LOAD_GLOBAL" and op.argval in known:
            uses.append((op.argval, known[op.argval], (op.positions and op.positions.lineno) or 0))
        else:
            after_module = False
            continue
        after_module = isinstance(uses[-1][1], ModuleType)
    return uses


def is_compilable_global(value: Any) -> bool:
    """Return whether compiled code can use this value as a global."""
    if isinstance(value, tuple):
        return bool(value) and all(type(item) is int for item in value)
    if isinstance(value, type):
        return issubclass(value, Exception) or hasattr(value, "slot_")
    return isinstance(value, Function | int) or getattr(value, "__module__", None) == primitives.__name__


@cache
def _fingerprint(function: Function[..., Any]) -> str:
    """Return a hash of the function's signature, its bytecode and the globals that it uses."""
    code = function.function.__code__
    used = [_describe(value, function) for value in _globals(function)]
    whole = _declaration(function), code.co_code, code.co_consts, code.co_names, used
    # A mod's machine code holds its line numbers.
    debug_info = repr((_debug_info_hash(), code.co_linetable)) if function.mod_id else ""
    return hashlib.sha256((repr(whole) + debug_info).encode()).hexdigest()


@cache
def _debug_info_hash() -> str:
    """Return a hash of the modules that compile a mod's functions, so that editing them recompiles those."""
    sources = [Path(__file__).with_name(f"{name}.py") for name in ("mod_functions", "mod_debug_info")]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def _declaration(function: Function[..., Any]) -> object:
    return function.symbol, function.parameters, function.result


def _describe(value: Any, user: Function[..., Any]) -> object:
    """Return what the IR of `user` depends on in one global. Raises TypeError if it cannot be compiled."""
    if not is_compilable_global(value):
        raise TypeError(f"{user.symbol} uses {value!r}, which compiled code cannot reach")
    if isinstance(value, Inline | Kernel):
        return _declaration(value)
    if isinstance(value, Hook):
        return _declaration(value), value.slot, value.adds
    if isinstance(value, type) and issubclass(value, Column):
        return _describe_column(value)
    return value if isinstance(value, int | tuple | type) else value.__name__


@cache
def _describe_column(column: type[Column]) -> str:
    return repr((column.__mro__, column.slot_, column.shared_, column.constant_fields_, column.dtype_.descr))
