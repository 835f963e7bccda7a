"""Runs numba on one function to get its LLVM IR, with only the passes that compiled functions need.

numba's own pipeline takes three times as long. It also serves closures, `with`, arrays and reference counts, and keeps
every variable in memory.
"""

from collections import defaultdict
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import analysis, cgutils, compiler, errors, funcdesc, ir_utils, registry, ssa, types
from numba.core import ir as numba_ir
from numba.core.bytecode import ByteCode, FunctionIdentity
from numba.core.compiler_lock import global_compiler_lock
from numba.core.interpreter import Interpreter
from numba.core.lowering import Lower
from numba.core.rewrites.static_getitem import RewriteConstGetitems
from numba.core.rewrites.static_raise import RewriteConstRaises
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import type_inference_stage

from rogueboard.ecs.jit import intrinsics, lowering  # noqa: F401 - Importing intrinsics registers the primitives.
from rogueboard.ecs.kernels import Function


@global_compiler_lock  # type: ignore[untyped-decorator]
def translate(function: Function[..., Any]) -> llvm.ModuleRef:
    """Return the function's unoptimized IR, under its symbol. The functions that it calls are only declared."""
    flags, signature, library = compiler_flags(), lowering.signature_of(function), _Library()
    with ConfigStack().enter(flags):
        context, code = _target_context(), _numba_ir(function)
        typed = type_inference_stage(context.typing_context, context, code, signature.args, signature.return_type)
        description = funcdesc.PythonFunctionDescriptor.from_specialized_function(
            code, *typed[:3], mangler=lambda *_, **__: function.symbol, inline=False, noalias=False, abi_tags=()
        )
        with context.push_code_library(library):
            lower = _SsaLower(context, library, description, code)
            lower.lower_normal_function(description)
    module = llvm.parse_assembly(cgutils.normalize_ir_text(str(lower.module)))
    for builtin in library.builtins:
        module.link_in(builtin._get_module_for_linking(), preserve=True)
    module.verify()
    return module


def compiler_flags() -> Any:
    """Return numba's options for code that allocates nothing, and that only other machine code calls."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    return flags


def _numba_ir(function: Function[..., Any]) -> Any:
    """Return the function in numba's untyped IR, in which each variable is assigned once (SSA form)."""
    identity = FunctionIdentity.from_function(function.function)
    code = Interpreter(identity).interpret(ByteCode(identity))
    for rewrite in RewriteConstRaises(), RewriteConstGetitems():
        for label, block in code.blocks.items():
            if rewrite.match(code, block, None, None):
                code.blocks[label] = rewrite.apply()
    code = ssa.reconstruct_ssa(code)
    code._definitions = ir_utils.build_definitions(code.blocks)
    return code


@cache
def _target_context() -> Any:
    """Return numba's context for lowering, with a typing context that remembers its answers."""
    target = registry.cpu_target
    target.typing_context.refresh()
    target.target_context.refresh()
    context = compiler._make_subtarget(target.target_context, compiler_flags())
    return context.subtarget(typing_context=_CachedTyping(target.typing_context))


class _CachedTyping:
    """numba's typing context, which would otherwise search all of its templates for each `+` that it meets."""

    def __init__(self, context: Any) -> None:
        self._context, self._resolve = context, cache(lambda call, args: context.resolve_function_type(call, args, {}))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, call: Any, args: Any, keywords: Any) -> Any:
        if keywords:
            return self._context.resolve_function_type(call, args, keywords)
        if all(isinstance(kind, types.Integer | types.Boolean) for kind in args):
            args = map(types.unliteral, args)
        return self._resolve(call, tuple(args))


class _Library:
    """Stands in for numba's code library. It notes the built-in functions, such as `min`, that the code calls."""

    def __init__(self) -> None:
        self.builtins: dict[Any, None] = {}

    def create_ir_module(self, name: str) -> ir.Module:
        return registry.cpu_target.target_context.create_module(name)

    def add_linking_library(self, library: Any) -> None:
        self.builtins[library] = None


class _SsaLower(Lower):  # type: ignore[misc]
    """numba's lowering, for code in SSA form. A variable is an LLVM value, and only a phi goes through memory."""

    def init(self) -> None:
        self._values: dict[str, Any] = {}
        self._phi_places: dict[str, Any] = {}

    def loadvar(self, name: str) -> Any:
        return self._values[name]

    def lower_function_body(self) -> Any:
        """Lower the blocks, each after those that dominate it, and return the entry block."""
        entry, phi_inputs = self.builder.basic_block, defaultdict(list)
        self.pyapi = None
        for label, block in self.blocks.items():
            self.blkmap[label] = self.function.append_basic_block(f"B{label}")
            for statement in filter(_is_phi, block.body):
                name, phi = statement.target.name, statement.value
                self._phi_places[name] = cgutils.alloca_once(
                    self.builder, self.context.get_value_type(self.typeof(name)), zfill=True
                )
                for source, value in zip(phi.incoming_blocks, phi.incoming_values, strict=True):
                    if value is not numba_ir.UNDEFINED:
                        phi_inputs[source].append((name, value.name))
        for label in analysis.compute_cfg_from_blocks(self.blocks).topo_order():
            self.builder.position_at_end(self.blkmap[label])
            *body, terminator = self.blocks[label].body
            for statement in body:
                self._lower_statement(statement)
            for phi, name in phi_inputs[label]:
                value = self.context.cast(self.builder, self._values[name], self.typeof(name), self.typeof(phi))
                self.builder.store(value, self._phi_places[phi])
            self._lower_statement(terminator)
        return entry

    def _lower_statement(self, statement: Any) -> None:
        self.loc = statement.loc
        try:
            if _is_phi(statement):
                self._values[statement.target.name] = self.builder.load(self._phi_places[statement.target.name])
            elif isinstance(statement, numba_ir.Assign):
                self._values[statement.target.name] = self.lower_assign(self.typeof(statement.target.name), statement)
            else:
                self.lower_inst(statement)
        except (errors.NumbaError, NotImplementedError) as error:
            raise errors.LoweringError(str(error), self.loc) from error

    def lower_binop(self, result: Any, operation: Any, operator: Any) -> Any:
        """Lower an operator as numba does, but with the cached typing, and with no search for a constant version."""
        typing, signature = self.context.typing_context, self.fndesc.calltypes[operation]
        args = list(map(self._cast_var, (operation.lhs, operation.rhs), signature.args))
        call = typing.resolve_value_type(operator)
        emit = self.context.get_function(call, typing.resolve_function_type(call, signature.args, {}))
        return self.context.cast(self.builder, emit(self.builder, args), signature.return_type, result)

    def lower_call(self, result: Any, call: Any) -> Any:
        """Lower a call. Those of columns, hooks and compiled functions, which are most, skip numba's search."""
        if not isinstance(callee := self.typeof(call.func.name), lowering.Callee):
            return super().lower_call(result, call)
        signature = self.fndesc.calltypes[call]
        args = self.fold_call_args(callee, signature, call.args, call.vararg, call.kws)
        value = lowering.lower_call(self.context, self.builder, signature.as_function(), [None, *args])
        return self.context.cast(self.builder, value, signature.return_type, result)


def _is_phi(statement: Any) -> bool:
    return isinstance(statement, numba_ir.Assign) and getattr(statement.value, "op", None) == "phi"
