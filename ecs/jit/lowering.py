"""Teaches numba our columns and hooks, and translates one function into LLVM IR.

Only this module, `intrinsics.py` and `mod_debug_info.py` import numba, and only a process that compiles loads them.
"""

from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import extending
from numba.core import cgutils, compiler, errors, imputils, registry, types, typing

from rogueboard.ecs.columns import Column, ColumnMeta, Static
from rogueboard.ecs.jit.slot_accessors import accessor_name
from rogueboard.ecs.kernels import Function, Hook
from rogueboard.ecs.slots import ROWS, START
from rogueboard.ecs.world import StateWord, World

BYTE, WORD = ir.IntType(8), ir.IntType(64)
INT, BOOL, NONE = types.int64, types.boolean, types.none


def translate(function: Function[..., Any], pipeline: Any = compiler.Compiler) -> llvm.ModuleRef:
    """Return the function's unoptimized IR, under its symbol. The functions that it calls are only declared."""
    target, flags = registry.cpu_target, compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    signature = _signature(function)
    library = target.target_context.codegen().create_library(function.symbol)
    result = compiler.compile_extra(
        target.typing_context,
        target.target_context,
        function.function,
        signature.args,
        signature.return_type,
        flags,
        {},
        library=library,
        pipeline_class=pipeline,
    )
    module = library._final_module
    for builtin in set(library._linking_libraries):
        module.link_in(builtin._get_module_for_linking(), preserve=True)
    # Rename it in the text, because a function that calls itself has already declared its symbol.
    text = str(module).replace(f"@{result.fndesc.llvm_func_name}(", f'@"{function.symbol}"(')
    lines = [line for line in text.splitlines() if not (line.startswith("declare") and f"@{function.symbol}(" in line)]
    return llvm.parse_assembly("\n".join(lines))


# Types


class _Pointer(types.Type):  # type: ignore[misc]
    """The numba type of an opaque pointer."""


class _Row(_Pointer):
    """The numba type of a pointer to one row of a column."""

    def __init__(self, column: type[Column]) -> None:
        self.column = column
        super().__init__(f"row of {column.__name__}#{column.slot_}")


class Callee(types.Dummy, types.Callable):  # type: ignore[misc]
    """The numba type of a global that is a column, a hook or a compiled function. `_lower_call` emits its calls."""

    def __init__(self, value: Any, name: str, *signatures: Any) -> None:
        self.value, self.signatures = value, signatures
        super().__init__(name)

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        for signature in self.signatures:
            if not kws and len(args) == len(signature.args) and all(map(accepts_type, args, signature.args)):
                return signature.replace(recvr=self)
        return None

    def get_call_signatures(self) -> Any:
        return self.signatures, False

    def get_impl_key(self, signature: Any) -> Any:
        return Callee


WORLD = _Pointer("World")
_NUMBA_TYPES: dict[type | None, Any] = {World: WORLD, int: INT, bool: BOOL, None: NONE}


def accepts_type(given: Any, wanted: Any) -> bool:
    """Return whether an argument of the type `given` fits a parameter. Any integer or boolean fits an integer."""
    given = types.unliteral(given)
    return bool(given == wanted or (wanted == INT and isinstance(given, types.Integer | types.Boolean)))


def _signature(function: Function[..., Any]) -> Any:
    return _NUMBA_TYPES[function.result](*(_NUMBA_TYPES[kind] for kind in function.parameters))


@extending.typeof_impl.register(ColumnMeta)  # type: ignore[untyped-decorator]
def _type_column(column: type[Column], _: Any) -> Any:
    row = _Row(column)
    return Callee(column, f"{column.__name__}#{column.slot_}", row(WORLD, INT), row(WORLD))


@extending.typeof_impl.register(Function)  # type: ignore[untyped-decorator]
def _type_function(function: Function[..., Any], _: Any) -> Any:
    return Callee(function, function.symbol, _signature(function))


@typing.templates.infer_getattr
class _Fields(typing.templates.AttributeTemplate):  # type: ignore[misc]
    """Tells numba the types of a row's fields."""

    key = _Row

    def generic_resolve(self, row: _Row, name: str) -> Any:
        if name in (row.column.dtype_.names or ()):
            # Every integer widens as it is read, so rule code has one integer type.
            return BOOL if row.column.dtype_[name].kind == "b" else INT
        return None


for _kind in _Pointer, _Row, Callee:
    extending.register_model(_kind)(extending.models.OpaqueModel)
imputils.lower_constant(Callee)(lambda context, *_: context.get_dummy_value())


# The slot table


def _constant_load(builder: Any, pointer: Any) -> Any:
    """Emit a load of a value that never changes, which LLVM may move out of loops."""
    value = builder.load(pointer)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def slot_word(builder: Any, world: Any, slot: Any, word: int, kind: Any = WORD) -> Any:
    """Emit a read of one word of the slot table. `slot` is a Python int, or an LLVM value if known only at run time."""
    if isinstance(slot, int):
        name, args = accessor_name(slot, word), [world]
    else:
        name, args = accessor_name(None, word), [world, slot]
    shape = ir.FunctionType(WORD if word == ROWS else BYTE.as_pointer(), [arg.type for arg in args])
    return builder.bitcast(builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args), kind)


def check_bounds(context: Any, builder: Any, index: Any, limit: Any, message: str) -> None:
    """Emit code that raises IndexError unless 0 <= index < limit."""
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, limit)):
        context.call_conv.return_user_exc(builder, IndexError, (message,))


def row_pointer(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> Any:
    """Emit a bounds check and a pointer to the row."""
    check_bounds(
        context, builder, row, slot_word(builder, world, column.slot_, ROWS), f"{column.__name__}: no such row"
    )
    start = slot_word(builder, world, column.slot_, START, BYTE.as_pointer())
    return builder.gep(start, [builder.mul(row, WORD(column.dtype_.itemsize))])


def tag_no_alias(builder: Any, access: Any, part: str) -> Any:
    """Mark a load or store as overlapping only those with the same `part`, so that LLVM keeps values in registers."""
    add = builder.module.add_metadata
    kind = add([part, add(["columns"]), WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, WORD(0)]))
    return access


def _field_pointer(builder: Any, column: type[Column], row: Any, name: str) -> Any:
    field = getattr(column.struct_, name)
    return builder.bitcast(builder.gep(row, [WORD(field.offset)]), ir.IntType(8 * field.size).as_pointer())


def _load_field(context: Any, builder: Any, kind: _Row, row: Any, name: str) -> Any:
    """Emit a read of a row's field, widened to 64 bits unless it is a flag."""
    column = kind.column
    pointer = _field_pointer(builder, column, row, name)
    if issubclass(column, Static):
        value = _constant_load(builder, pointer)
    elif column.shared_:
        value = builder.load_atomic(pointer, "monotonic", column.dtype_[name].itemsize)
    elif column is StateWord:  # It overlaps every other State column.
        value = builder.load(pointer)
    else:
        value = tag_no_alias(builder, builder.load(pointer), f"{column.slot_}.{name}")
    return cgutils.is_not_null(builder, value) if column.dtype_[name].kind == "b" else builder.sext(value, WORD)


def _store_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    """Emit a write of a row's field, truncated to the field's size."""
    column = signature.args[0].column
    if issubclass(column, Static):
        raise errors.TypingError(f"{column.__name__} is fixed, so {name} cannot be set")
    pointer = _field_pointer(builder, column, args[0], name)
    value = builder.trunc(context.cast(builder, args[1], signature.args[1], INT), pointer.type.pointee)
    tag_no_alias(builder, builder.store(value, pointer), f"{column.slot_}.{name}")


extending.lower_getattr_generic(_Row)(_load_field)
extending.lower_setattr_generic(_Row)(_store_field)


# Calls


def _call(context: Any, builder: Any, callee: Any, signature: Any, args: Any) -> Any:
    """Emit a call that passes any exception on to the caller."""
    status, value = context.call_conv.call_function(builder, callee, signature.return_type, signature.args, args)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return value


def call_rule(context: Any, builder: Any, slot: Any, index: Any, signature: Any, args: Any) -> Any:
    """Emit an indirect call of the rule at `index` of the hook in `slot`."""
    kind = context.call_conv.get_function_type(signature.return_type, signature.args).as_pointer()
    addresses = slot_word(builder, args[0], slot, START, kind.as_pointer())
    return _call(context, builder, _constant_load(builder, builder.gep(addresses, [index])), signature, args)


def call_hook(context: Any, builder: Any, slot: Any, signature: Any, args: Any, adds: bool = False) -> Any:
    """Emit a loop over the hook's rules, which gives the first non-zero result, or their sum if `adds`."""
    combined = cgutils.alloca_once_value(builder, context.get_constant_null(signature.return_type))
    with cgutils.for_range(builder, slot_word(builder, args[0], slot, ROWS)) as loop:
        value = call_rule(context, builder, slot, loop.index, signature, args)
        if adds:
            builder.store(builder.add(builder.load(combined), value), combined)
        elif signature.return_type != NONE:
            builder.store(value, combined)
            with builder.if_then(cgutils.is_not_null(builder, value)):
                loop.do_break()
    return builder.load(combined)


def _lower_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Emit a call of a `Callee`: a row lookup for a column, a loop for a hook, or else a direct call."""
    callee, args = signature.args[0].value, list(args[1:])
    if isinstance(callee, ColumnMeta):
        row = args[1] if len(args) > 1 else WORD(0)
        return row_pointer(context, builder, args[0], signature.args[0].value, row)
    signature = _signature(callee)
    if isinstance(callee, Hook):
        return call_hook(context, builder, callee.slot, signature, args, callee.adds)
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    return _call(context, builder, cgutils.get_or_insert_function(builder.module, kind, callee.symbol), signature, args)


extending.lower_builtin(Callee, Callee, types.VarArg(types.Any))(_lower_call)
