"""Joins a kernel's IR with that of all it needs, as one LLVM module."""

from collections.abc import Iterable, Mapping
from functools import cache as once
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from rogueboard.ecs.jit import cache, hook_dispatch, slot_accessors, symbols
from rogueboard.ecs.kernels import AnyKernel, Function, Kernel
from rogueboard.ecs.shape import WorldShape

Functions = Mapping[str, Function[..., Any]]  # By symbol
Declarations = dict[str, list[str]]  # Functions by name, each with the LLVM types of its parameters after the world

_SCOPES = symbols.INNER_SCOPE, symbols.GENERIC_SCOPE
_DISPATCHERS = symbols.ALL_RULES, symbols.ONE_RULE, symbols.ANY_TASK


class _Translation(NamedTuple):
    """One function's IR, and the functions that it only declares."""

    module: llvm.ModuleRef
    declared: Declarations


def link_program(
    kernel: AnyKernel, parts: Iterable[AnyKernel], shape: WorldShape | None, prefix: str
) -> llvm.ModuleRef:
    """Return a module that exports only the kernel, under its symbol with a prefix.

    With a shape, it holds those of the `parts` that the kernel can reach. Without, it only declares other kernels.
    """
    functions = {each.symbol: each for part in (kernel, *parts) for each in (part, *cache.callees(part))}
    program = _Program(functions, kernel)
    program.add_scope({kernel.symbol: []}, shape, prefix)
    module = _link_all(program.modules)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and (name := value.name) != prefix + kernel.symbol:
            value.linkage = "internal"
            if value.is_function and name not in program.outlined:
                value.add_function_attribute("alwaysinline")
    return module


class _Program:
    """Collects the modules of a program. Each shape of world has a scope, with its own copy of what it calls."""

    def __init__(self, functions: Functions, entry: AnyKernel) -> None:
        self._functions, self._entry = functions, entry
        self.modules: list[llvm.ModuleRef] = []
        self.outlined: set[str] = set()  # The functions that LLVM need not inline

    def add_scope(self, roots: Declarations, shape: WorldShape | None, prefix: str) -> None:
        """Define the roots and all that they call, for worlds of that shape, under their names with the prefix."""
        module, reached = self._define(roots, shape, prefix)
        external = {name for name in reached if self._is_external(name, shape, prefix)}
        if prefix:
            ours = [each for each in module.functions if each.name in reached and each.name not in external]
            for function in sorted(ours, key=lambda each: -len(each.name)):  # A new name may be a longer old one.
                function.name = prefix + function.name
        self.modules.append(module)
        for name in sorted(roots.keys() & external):
            self.modules.append(llvm.parse_assembly(hook_dispatch.define_thunk(prefix + name, name, roots[name])))
        for scope in _SCOPES:
            if inside := {name.removeprefix(scope): reached[name] for name in reached if name.startswith(scope)}:
                self.add_scope(inside, shape.inner if shape and scope == symbols.INNER_SCOPE else None, prefix + scope)

    def _is_external(self, name: str, shape: WorldShape | None, prefix: str) -> bool:
        """Return whether the name is a kernel's whose generic code is loaded separately."""
        function = self._functions.get(name)
        return isinstance(function, Kernel) and not shape and (function is not self._entry or bool(prefix))

    def _define(
        self, roots: Declarations, shape: WorldShape | None, prefix: str
    ) -> tuple[llvm.ModuleRef, Declarations]:
        """Return a module with all that the roots reach within their scope, and the names that they reach."""
        modules, text, reached, waiting = list[llvm.ModuleRef](), list[str](), dict(roots), list(roots)
        while waiting:
            name, callees = waiting.pop(), Declarations()
            if name in self._functions and not self._is_external(name, shape, prefix):
                module, callees = _translation(self._functions[name])
                modules.append(module.clone())
                if isinstance(self._functions[name], Kernel):
                    self.outlined.add(prefix + name)
            elif name.startswith(symbols.ACCESSOR):
                text.append(slot_accessors.define_accessor(name, shape))
            elif name.startswith(_DISPATCHERS):
                body, callees = hook_dispatch.define_dispatcher(name, reached[name], shape)
                text.append(body)
                if not hook_dispatch.is_short(name, shape):
                    self.outlined.add(prefix + name)
            waiting += [callee for callee in callees if callee not in reached]
            reached |= callees
        rules = {rule for hook in (shape.hooks.values() if shape else ()) for rule in hook.rules or ()}
        text += [f'declare i32 @"{rule}"(...)' for rule in sorted(rules & reached.keys())]
        return _link_all([*modules, llvm.parse_assembly("\n".join(text))]), reached


def _link_all(modules: list[llvm.ModuleRef]) -> llvm.ModuleRef:
    """Link the modules into the first. They are joined by halves, since each link takes time for all of its target."""
    if len(modules) == 1:
        return modules[0]
    first = _link_all(modules[: len(modules) // 2])
    first.link_in(_link_all(modules[len(modules) // 2 :]))
    return first


@once
def _translation(function: Function[..., Any]) -> _Translation:
    """Return the function's IR. Running numba is the slowest step, so its result is cached separately."""
    if bitcode := cache.read(path := cache.ir_path(function)):
        module = llvm.parse_bitcode(bitcode)
    else:
        # These modules load numba, which only a process that compiles should pay for.
        from rogueboard.ecs.jit import mod_debug_info, pipeline

        module = mod_debug_info.translate(function) if function.mod_id else pipeline.translate(function)
        cache.write(path, module.as_bitcode())
    declared = {
        each.name: str(each.global_value_type).removesuffix(")").split(", ")[3:]
        for each in module.functions
        if each.is_declaration and not each.name.startswith("llvm.")
    }
    return _Translation(module, declared)
