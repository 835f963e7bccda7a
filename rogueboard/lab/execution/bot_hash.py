"""Hashes a Python bot, so that a resumed study does not mix the games of two different bots."""

import hashlib
import inspect
import random
import site
import sysconfig
import threading
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_MAX_DEPTH = 12
# An unseeded generator or a thread's state differs in every process, and makes no other bot.
_HASHED_BY_TYPE = random.Random, np.random.Generator, np.random.RandomState, threading.Thread


def hash_bot(bot: object) -> str:
    """Return a hash of a bot's code and of the values that it holds, which is the same in every process.

    It covers a partial's arguments, an object's attributes, and a function's defaults, closure and globals. It follows
    those into the user's other modules, but not into installed libraries.
    """
    return _hash(bot, 0, {})


def _hash(value: Any, depth: int, seen: dict[int, tuple[Any, str]]) -> str:
    """Return the hash of a value and its parts. `seen` holds the hashes so far, by object id."""
    if value is None or isinstance(value, str | bytes | int | float):
        return repr(value)
    if id(value) not in seen:
        seen[id(value)] = value, "cycle"  # Holding the value keeps its id from being used again.
        parts = [_hash(part, depth + 1, seen) for part in _parts(value)] if depth < _MAX_DEPTH else []
        text = repr((type(value).__qualname__, sorted(parts) if isinstance(value, Set) else parts))
        seen[id(value)] = value, hashlib.sha256(text.encode()).hexdigest()
    return seen[id(value)][1]


def _parts(value: Any) -> list[Any]:
    """Return the values that decide how this value behaves."""
    if isinstance(value, _HASHED_BY_TYPE):
        return []
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, list | tuple | Set):
        return list(value)
    if hasattr(type(value), "tolist"):  # An array or a tensor
        return [repr(value.tolist())]
    try:
        reduced = value.__reduce_ex__(4)
        call = inspect.getattr_static(type(value), "__call__", None)
        wrapped = inspect.getattr_static(value, "__wrapped__", None)  # A cached function is pickled by its name alone.
        return [type(value), call, wrapped, *(list(part) if isinstance(part, Iterator) else part for part in reduced)]
    except Exception:  # Whatever cannot be pickled, such as an open file
        return [type(value)]


def _class_parts(kind: type) -> list[Any]:
    """Return a class's name, the code of its methods and its simple constants."""
    members = [member for base in kind.__mro__ for name, member in vars(base).items() if name != "__firstlineno__"]
    methods = [member.__code__ for member in members if isinstance(member, FunctionType)]
    return [kind.__qualname__, methods, [member for member in members if isinstance(member, str | int | float)]]


def _function_parts(function: FunctionType) -> list[Any]:
    """Return a function's name, code, defaults and closure, and the globals that it uses."""
    if function.__module__ and function.__module__.startswith("rogueboard."):  # The study checks our version itself.
        return [function.__qualname__]
    code, scope = function.__code__, function.__globals__
    closure = []
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # It has not been assigned yet.
            closure.append(cell.cell_contents)
    names = _names(code)
    used = {name: scope[name] for name in names if name in scope}
    for name, value in used.items():
        if isinstance(value, ModuleType) and not _is_library(vars(value)):
            used[name] = {key: vars(value)[key] for key in names if key in vars(value)}
        elif isinstance(value, FunctionType) and value.__globals__ is not scope and _is_library_function(value):
            used[name] = value.__code__  # Following its globals would walk whole libraries.
    return [function.__qualname__, code, function.__defaults__, function.__kwdefaults__, closure, used]


def _is_library_function(function: FunctionType) -> bool:
    """Return whether a library defines the function at its top level. A closure holds its caller's values."""
    return "<locals>" not in function.__qualname__ and _is_library(function.__globals__)


def _is_library(scope: Mapping[str, Any]) -> bool:
    """Return whether a module's globals are those of Python, of Rogueboard or of an installed package."""
    package = str(scope.get("__name__")).partition(".")[0]
    if package == "__main__":
        return False
    if package == "rogueboard" or not scope.get("__file__"):
        return True
    folders = sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()
    return any(Path(scope["__file__"]).is_relative_to(folder) for folder in folders)


def _names(code: CodeType) -> list[str]:
    """Return the global and attribute names that the code uses, including those of its nested functions."""
    inner = [name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant)]
    return [*code.co_names, *inner]
