"""Declares compiled functions (inline functions, kernels and rules) and the hooks through which rule sets meet.

Each takes the world and then integers or booleans, and returns one of those or None. Each also runs as plain Python.
"""

from __future__ import annotations

import ctypes
import inspect
import pickle
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from rogueboard.ecs.slots import claim_slot, name_in_slot

if TYPE_CHECKING:
    from rogueboard.ecs.world import World

P = ParamSpec("P")
R = TypeVar("R")
# numba's calling convention: pointers for the result and an exception, then the arguments. It returns a status.
NativeFunction = Callable[..., int]

_RAISED = 1  # numba's status for an exception
RAISED_IN_PYTHON = 2  # Our status for an exception that a `PythonRule` raised
NO_SUCH_ROW = 3  # Plus a column's slot: our status for a row check that failed


class _ExceptionInfo(ctypes.Structure):
    """The start of numba's record of an exception: a pickle of its class and arguments."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


class Function(Generic[P, R]):
    """A module-level function whose annotations are its one compiled signature."""

    mod_id = 0  # Only a mod's function has one. See `jit/mod_functions.py`.

    def __init__(self, function: Callable[Concatenate[World, P], R]) -> None:
        """Wrap a function. Raises TypeError unless it has a module-level name of its own."""
        self.function: Callable[..., Any] = function
        self.module, self.name = function.__module__, function.__name__
        self.symbol = f"{self.module}.{self.name}"
        self.__doc__ = function.__doc__
        if function.__qualname__ != self.name or self.name in function.__globals__:
            raise TypeError(f"{self.symbol}: a compiled function needs a module-level name of its own")
        hints = inspect.get_annotations(function, eval_str=True)
        self.result: type | None = hints.pop("return")
        self.parameters: list[type] = list(hints.values())

    @property
    def path(self) -> tuple[str, str]:
        """The module and name by which another process imports it."""
        return self.module, self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.symbol}>"


class Inline(Function[P, R]):
    """A function whose code is copied into each compiled caller."""

    def __call__(self, *args: Any) -> Any:
        """Call the function as plain Python."""
        return self.function(*args)


def inline(function: Callable[P, R]) -> Callable[P, R]:
    """Declare a small function that is copied into each compiled caller.

    It need not take the world. When Python calls it, it is interpreted.
    """
    return cast(Callable[P, R], Inline(cast(Any, function)))


class Kernel(Function[P, R]):
    """A function that is compiled and cached alone. It runs without the GIL, and may recurse."""

    address = 0  # Set by the linker; valid in this process only.

    def __call__(self, w: World, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the kernel on a world, compiled or interpreted as the world requires."""
        if kwargs:
            raise TypeError(f"{self.name} takes no keywords")
        if w.layout.guard and not w.guarded:
            with w.layout.guard(w):
                return self(w, *args, **kwargs)
        try:
            return cast(R, self.function(w, *args)) if w.interpreted else self._run(w, *args)
        except w.layout.deferred_errors as error:
            raise w.layout.format_error(w, error) from None

    def _run(self, w: World, *args: Any) -> R:
        """Call the machine code, and turn a failing status back into an exception."""
        value, raised = ctypes.c_int64(), ctypes.POINTER(_ExceptionInfo)()
        status = self._native(w)(ctypes.byref(value), ctypes.byref(raised), w.address, *args)
        if status == RAISED_IN_PYTHON:
            error = ctypes.cast(raised, ctypes.c_void_p)
            try:
                raise ctypes.cast(error, ctypes.py_object).value
            finally:
                ctypes.pythonapi.Py_DecRef(error)
        if status == _RAISED:
            kind, message, _ = pickle.loads(ctypes.string_at(raised[0].pickled, raised[0].size))
            raise kind(*message or ())
        if status >= NO_SUCH_ROW:
            raise IndexError(f"{name_in_slot(status - NO_SUCH_ROW)}: no such row")
        return cast(R, self.result(value.value) if self.result else None)

    def _native(self, w: World) -> NativeFunction:
        """Return the machine code to run on this world, linking it if need be."""
        if not self.address:
            w.layout.backend.link([self])
        return self.generic_code

    @cached_property
    def generic_code(self) -> NativeFunction:
        """Its machine code for any world. The kernel must have been linked."""
        return self.native_at(self.address)

    def native_at(self, address: int) -> NativeFunction:
        """Return a Python callable for machine code that has this kernel's signature."""
        words = [ctypes.c_int64] * (len(self.parameters) - 1)
        return ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *words)(address)


class HotKernel(Kernel[P, R]):
    """A kernel that Python calls for long stretches, which `jit/specialize.py` compiles again for its world."""

    def _native(self, w: World) -> NativeFunction:
        """Return this kernel's tiered native code, which is cached on the world."""
        if self not in w.tiered_kernels:
            w.tiered_kernels[self] = w.layout.backend.tiered_code(self, w)
        return w.tiered_kernels[self]


kernel, hot_kernel = Kernel, HotKernel


class Rule(Kernel[P, R]):
    """A kernel that implements a hook."""

    def __init__(self, function: Callable[Concatenate[World, P], R], hook: Hook[P, R], priority: int) -> None:
        """Declare a rule of the hook. Raises TypeError if their signatures differ."""
        super().__init__(function)
        if (self.parameters, self.result) != (hook.parameters, hook.result):
            raise TypeError(f"{self.symbol} must have the signature of the hook {hook.name}")
        self.hook, self.priority = hook, priority


class Hook(Function[P, R]):
    """An extension point. A call runs the installed rules in order until one returns non-zero.

    If `adds` is set, it runs them all and returns the sum.
    """

    def __init__(self, declaration: Callable[Concatenate[World, P], R], slot: int, adds: bool) -> None:
        super().__init__(declaration)
        self.slot, self.adds = claim_slot(slot, self.symbol), adds

    def __call__(self, w: World, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Call the world's rules for this hook. Return their sum if the hook adds, or else the first true result."""
        results: Any = (rule(w, *args, **kwargs) for rule in w.layout.rules.get(self.slot, ()))
        value = sum(results) if self.adds else next(filter(None, results), 0)
        return cast(R, self.result(value) if self.result else None)

    @property
    def is_task(self) -> bool:
        """Whether `call_hook_at` may call it: it takes three integers, and returns the first answer."""
        return self.parameters[1:] == [int] * 3 and self.result is int and not self.adds

    def rule(self, priority: int = 0) -> Callable[[Callable[Concatenate[World, P], R]], Rule[P, R]]:
        """Declare a rule for this hook. Lower priorities run first. Two may tie only if their order cannot matter."""
        return lambda function: Rule(function, self, priority)


def hook(slot: int, adds: bool = False) -> Callable[[Callable[Concatenate[World, P], R]], Hook[P, R]]:
    """Declare a hook. The function gives its signature and docstring; the body never runs."""
    return lambda declaration: Hook(declaration, slot, adds)


AnyKernel = Kernel[..., Any]
AnyRule = Rule[..., Any]
