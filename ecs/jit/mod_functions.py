"""A mod's functions, whether compiled or left in Python.

Each has a `mod_id`. When its machine code fails, it writes that and the line to `FaultLocation`.
"""

import ctypes
import re
import zlib
from collections.abc import Callable
from typing import Any

from rogueboard.ecs.columns import I64, Scratch
from rogueboard.ecs.kernels import RAISED_IN_PYTHON, Function, Hook, Inline, Rule
from rogueboard.ecs.world import World

LINE_BITS = 20


class FaultLocation(Scratch, slot=384):
    """Where a mod failed: in the innermost function, and in the rule that called it.

    Each is a `mod_id` shifted left by LINE_BITS, plus a line counted from the function's first.
    """

    innermost: I64
    rule: I64


class ModFunction(Function[..., Any]):
    """A mod's function. Unlike the engine's, it may be defined anywhere, and defined again."""

    def __init__(self, function: Callable[..., Any], name: str, parameters: list[type], result: type | None) -> None:
        self.function, self.module, self.name, self.__doc__ = function, function.__module__, name, function.__doc__
        self.parameters, self.result = parameters, result
        # Two functions with one symbol would silently share their machine code.
        self.symbol = "mod." + re.sub(r"[^\w.]", "_", name, flags=re.ASCII)
        while (mod_id := zlib.crc32(self.symbol.encode()) + 1) in MOD_FUNCTIONS:
            self.symbol += "_"
        self.mod_id = mod_id
        self.refusal: Callable[[Exception], Exception] = lambda error: error  # Rewords a failure to compile it
        MOD_FUNCTIONS[mod_id] = self


MOD_FUNCTIONS: dict[int, ModFunction] = {}


class ModHelper(ModFunction, Inline[..., Any]):
    """A mod's inline function."""


class ModRule(ModFunction, Rule[..., Any]):
    """A mod's rule for a hook."""

    def __init__(self, function: Callable[..., Any], name: str, hook: Hook[..., Any], priority: int) -> None:
        super().__init__(function, name, hook.parameters, hook.result)
        self.hook, self.priority = hook, priority


class PythonRule(ModRule):
    """A rule that stays in Python. Compiled code calls it through the same table as any other."""

    def trampoline(self) -> str:
        """Return LLVM IR that calls the Python function.

        A ctypes callback would drop a Ctrl-C that arrives as it is entered.
        """
        self._entry = lambda address, *args: int(self.function(World.at(address), *args) or 0)
        self._format = ctypes.c_char_p(b"L" * len(self.parameters))
        words = ", ".join(f"i64 %a{n}" for n in range(len(self.parameters)))
        arguments = f"ptr {_pointer(id(self._entry))}, ptr {_pointer(self._format)}, {words}"
        api = {name: _pointer(getattr(ctypes.pythonapi, name)) for name in re.findall(r"{(Py\w+)}", _TRAMPOLINE)}
        keep = "store i64 %answer, ptr %value" if self.result else ""
        known = {"symbol": self.symbol, "words": words, "arguments": arguments, "keep": keep}
        return _TRAMPOLINE.format(**known, **api, raised=RAISED_IN_PYTHON)


def _pointer(target: Any) -> str:
    """Return an IR constant for an address in this process."""
    return f"inttoptr (i64 {ctypes.cast(target, ctypes.c_void_p).value} to ptr)"


_TRAMPOLINE = """
define i32 @"{symbol}"(ptr %value, ptr %raised, {words}) {{
  %kind = alloca ptr
  %trace = alloca ptr
  %lock = call i32 {PyGILState_Ensure}()
  %result = call ptr (ptr, ptr, ...) {PyObject_CallFunction}({arguments})
  %failed = icmp eq ptr %result, null
  br i1 %failed, label %failure, label %success
success:
  %answer = call i64 {PyLong_AsLongLong}(ptr %result)
  {keep}
  call void {Py_DecRef}(ptr %result)
  call void {PyGILState_Release}(i32 %lock)
  ret i32 0
failure:
  call void {PyErr_Fetch}(ptr %kind, ptr %raised, ptr %trace)
  call void {PyErr_NormalizeException}(ptr %kind, ptr %raised, ptr %trace)
  %class = load ptr, ptr %kind
  call void {Py_DecRef}(ptr %class)
  %frames = load ptr, ptr %trace
  %bare = icmp eq ptr %frames, null
  br i1 %bare, label %leave, label %attach
attach:
  %error = load ptr, ptr %raised
  call i32 {PyException_SetTraceback}(ptr %error, ptr %frames)
  call void {Py_DecRef}(ptr %frames)
  br label %leave
leave:
  call void {PyGILState_Release}(i32 %lock)
  ret i32 {raised}
}}
"""
