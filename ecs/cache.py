"""The compile cache: one file of machine code for each kernel, named after everything that went into it.

numba's own cache ignores edits to a callee and needs numba loaded to be read. This one does neither.
"""

import contextlib
import dis
import hashlib
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs
import safer

from rogueboard.ecs import primitives
from rogueboard.ecs.columns import Column
from rogueboard.ecs.kernels import AnyKernel, Function, Hook, Inline, Kernel

_CHECKSUM = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("ROGUEBOARD_CACHE") or platformdirs.user_cache_dir("rogueboard"))


def read(kernel: AnyKernel) -> bytes | None:
    """The kernel's machine code, or None if it is missing or damaged."""
    try:
        content = _path(kernel).read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM], content[_CHECKSUM:]
    return code if hashlib.sha256(code).digest() == checksum else None


def write(kernel: AnyKernel, code: bytes) -> None:
    # Without a writable cache the game still runs; it only compiles again next time.
    with contextlib.suppress(OSError), safer.open(_path(kernel), "wb", temp_file=True, make_parents=True) as file:
        file.write(hashlib.sha256(code).digest() + code)


def callees(function: Function[..., Any]) -> list[Function[..., Any]]:
    """The kernels and inline functions that end up in, or are called from, the function's machine code."""
    found: dict[Function[..., Any], None] = {}
    for value in _globals(function):
        if isinstance(value, Kernel | Inline):
            found[value] = None
        if isinstance(value, Inline):
            found.update(dict.fromkeys(callees(value)))
    return list(found)


def _path(kernel: AnyKernel) -> Path:
    key = hashlib.sha256((_toolchain() + _fingerprint(kernel)).encode()).hexdigest()
    return folder() / f"{kernel.name}-{key[:24]}.bin"


@cache
def _toolchain() -> str:
    sources = [Path(__file__).with_name(f"{name}.py") for name in ("compiler", "lowering", "primitives", "slots")]
    machine = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    return repr((digest, machine, llvmlite.__version__, sys.version_info[:2]))


@cache
def _globals(function: Function[..., Any]) -> list[Any]:
    known = function.function.__globals__
    names = (op.argval for op in dis.get_instructions(function.function) if op.opname == "LOAD_GLOBAL")
    return [known[name] for name in dict.fromkeys(names) if name in known]


@cache
def _fingerprint(function: Function[..., Any]) -> str:
    code = function.function.__code__
    used = [_describe(value, function) for value in _globals(function)]
    whole = _declaration(function), code.co_code, code.co_consts, code.co_names, used
    return hashlib.sha256(repr(whole).encode()).hexdigest()


def _declaration(function: Function[..., Any]) -> object:
    return function.symbol, function.parameters, function.result


def _describe(value: Any, user: Function[..., Any]) -> object:
    if isinstance(value, Inline):
        return _fingerprint(value)
    if isinstance(value, Kernel):
        return _declaration(value)
    if isinstance(value, Hook):
        return _declaration(value), value.slot, value.adds
    if isinstance(value, type) and issubclass(value, Column):
        return value.__mro__, value.slot_, value.dtype_.descr
    if isinstance(value, int) or (isinstance(value, type) and issubclass(value, Exception)):
        return value
    if getattr(value, "__module__", None) == primitives.__name__:
        return value.__name__
    raise TypeError(f"{user.symbol} uses {value!r}, which compiled code cannot reach")
