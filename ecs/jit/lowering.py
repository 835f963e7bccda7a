"""Teaches numba our worlds, columns and hooks: their types, and the LLVM IR for each use of one."""

from functools import cache
from typing import Any, NamedTuple

from llvmlite import ir
from numba import extending
from numba.core import cgutils, errors, imputils, types, typing

from rogueboard.ecs.columns import Column, ColumnMeta, Static
from rogueboard.ecs.jit import symbols
from rogueboard.ecs.kernels import NO_SUCH_ROW, Function, Hook
from rogueboard.ecs.slots import ROWS, START
from rogueboard.ecs.world import StateWord, World

BYTE, STATUS, WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
INT, BOOL, NONE = types.int64, types.boolean, types.none

# Types


class _Pointer(types.Type):  # type: ignore[misc]
    """The numba type of an opaque pointer."""


class WorldType(_Pointer):
    """The numba type of a world. An inner world has a type of its own, so that it can have its own shape."""

    def __init__(self, scope: str) -> None:
        self.scope = scope
        super().__init__(f"{scope}World")


class WorldValue(NamedTuple):
    """The LLVM value of a world, and the scope of the functions that are called on it."""

    pointer: Any
    scope: str


class _Row(_Pointer):
    """The numba type of a pointer to one row of a column."""

    def __init__(self, column: type[Column], scope: str) -> None:
        self.column, self.scope = column, scope
        super().__init__(f"{scope}row of {column.__name__}#{column.slot_}")


class Callee(types.Dummy, types.Callable):  # type: ignore[misc]
    """The numba type of a global that is a column, a hook or a compiled function. `lower_call` emits its calls."""

    def __init__(self, value: Any, name: str, *signatures: Any) -> None:
        self.value, self.signatures = value, signatures
        super().__init__(name)

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        for signature in self.signatures:
            if not kws and len(args) == len(signature.args) and all(map(accepts_type, args, signature.args)):
                is_column = isinstance(self.value, ColumnMeta)
                result = _Row(self.value, args[0].scope) if is_column else signature.return_type
                return typing.signature(result, *map(parameter_type, args, signature.args), recvr=self)
        return None

    def get_call_signatures(self) -> Any:
        return self.signatures, False

    def get_impl_key(self, signature: Any) -> Any:
        return Callee


WORLD = WorldType("")
_NUMBA_TYPES: dict[type | None, Any] = {World: WORLD, int: INT, bool: BOOL, None: NONE}
_HOOK_RESULTS: dict[type | None, str] = {None: symbols.NO_RESULT, bool: symbols.FIRST_FLAG, int: symbols.FIRST_NUMBER}


def accepts_type(given: Any, wanted: Any) -> bool:
    """Return whether an argument of the type `given` fits a parameter. Any integer or boolean fits an integer."""
    given = types.unliteral(given)
    is_number = isinstance(given, types.Integer | types.Boolean)
    return bool(given == parameter_type(given, wanted) or (wanted == INT and is_number))


def parameter_type(given: Any, wanted: Any) -> Any:
    """Return the type as which an argument is passed. A world keeps its own."""
    return given if wanted == WORLD and isinstance(given, WorldType) else wanted


def signature_of(function: Function[..., Any]) -> Any:
    """Return the function's signature in numba's types."""
    return _NUMBA_TYPES[function.result](*(_NUMBA_TYPES[kind] for kind in function.parameters))


@extending.typeof_impl.register(ColumnMeta)  # type: ignore[untyped-decorator]
@cache
def _type_column(column: type[Column], _: Any) -> Any:
    row = _Row(column, "")
    return Callee(column, f"{column.__name__}#{column.slot_}", row(WORLD, INT), row(WORLD))


@extending.typeof_impl.register(Function)  # type: ignore[untyped-decorator]
@cache
def _type_function(function: Function[..., Any], _: Any) -> Any:
    return Callee(function, function.symbol, signature_of(function))


@typing.templates.infer_getattr
class _Fields(typing.templates.AttributeTemplate):  # type: ignore[misc]
    """Tells numba the types of a row's fields."""

    key = _Row

    def generic_resolve(self, row: _Row, name: str) -> Any:
        if name in (row.column.dtype_.names or ()):
            # Every integer widens as it is read, so rule code has one integer type.
            return BOOL if row.column.dtype_[name].kind == "b" else INT
        return None


for _kind in WorldType, _Row, Callee:
    extending.register_model(_kind)(extending.models.OpaqueModel)
imputils.lower_constant(Callee)(lambda context, *_: context.get_dummy_value())


# The slot table


def _constant_load(builder: Any, pointer: Any) -> Any:
    """Emit a load of a value that never changes, which LLVM may move out of loops."""
    value = builder.load(pointer)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _call_accessor(builder: Any, scope: str, slot: int, part: int | str, result: Any, argument: Any) -> Any:
    name, kind = f"{scope}{symbols.ACCESSOR}{slot}.{part}", ir.FunctionType(result, [argument.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [argument])


def slot_word(builder: Any, world: WorldValue, slot: int, word: int, kind: Any = WORD) -> Any:
    """Emit a read of one word of the slot table."""
    result = WORD if word == ROWS else BYTE.as_pointer()
    return builder.bitcast(_call_accessor(builder, world.scope, slot, word, result, world.pointer), kind)


def check_bounds(context: Any, builder: Any, index: Any, limit: Any, message: str) -> None:
    """Emit code that raises IndexError unless 0 <= index < limit."""
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, limit)):
        context.call_conv.return_user_exc(builder, IndexError, (message,))


def _return_status_if(builder: Any, condition: Any, status: Any) -> None:
    """Emit code that leaves the function with a failing status, if the condition holds."""
    failure, success = builder.append_basic_block(), builder.append_basic_block()
    builder.cbranch(condition, failure, success).set_weights([1, 2000])
    builder.position_at_end(failure)
    builder.ret(status)
    builder.position_at_end(success)


def row_pointer(context: Any, builder: Any, world: WorldValue, column: type[Column], row: Any) -> Any:
    """Emit a bounds check and a pointer to the row."""
    is_beyond = builder.icmp_unsigned(">=", row, slot_word(builder, world, column.slot_, ROWS))
    _return_status_if(builder, is_beyond, STATUS(NO_SUCH_ROW + column.slot_))
    start = slot_word(builder, world, column.slot_, START, BYTE.as_pointer())
    return builder.gep(start, [builder.mul(row, WORD(column.dtype_.itemsize), flags=["nuw", "nsw"])], inbounds=True)


def tag_no_alias(builder: Any, access: Any, part: str) -> Any:
    """Mark a load or store as overlapping only those with the same `part`, so that LLVM keeps values in registers."""
    add = builder.module.add_metadata
    kind = add([part, add(["columns"]), WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, WORD(0)]))
    return access


def _field_pointer(builder: Any, column: type[Column], row: Any, name: str) -> Any:
    field = getattr(column.struct_, name)
    return builder.bitcast(
        builder.gep(row, [WORD(field.offset)], inbounds=True), ir.IntType(8 * field.size).as_pointer()
    )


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
    if name in column.constant_fields_:
        value = _call_accessor(builder, kind.scope, column.slot_, name, WORD, builder.sext(value, WORD))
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


def call(context: Any, builder: Any, name: str, signature: Any, args: Any) -> Any:
    """Emit a call of the function with that name. A failing status is passed on to the caller."""
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    result = cgutils.alloca_once(builder, kind.args[0].pointee)
    args = [builder.zext(arg, BYTE) if arg.type == cgutils.bool_t else arg for arg in args]
    raised = builder.function.args[1]
    status = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [result, raised, *args])
    _return_status_if(builder, builder.icmp_unsigned("!=", status, STATUS(0)), status)
    if signature.return_type == NONE:
        return context.get_dummy_value()
    return context.get_returned_value(builder, signature.return_type, builder.load(result))


def lower_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Emit a call of a `Callee`: a row lookup for a column, a call of its rules for a hook, or else a direct call."""
    callee, args = signature.args[0].value, list(args[1:])
    scopes = {kind.scope for kind in signature.args if isinstance(kind, WorldType)} or {""}
    scope = scopes.pop() if len(scopes) == 1 else symbols.GENERIC_SCOPE
    if isinstance(callee, ColumnMeta):
        row = args[1] if len(args) > 1 else WORD(0)
        return row_pointer(context, builder, WorldValue(args[0], scope), signature.args[0].value, row)
    name = callee.symbol
    if isinstance(callee, Hook):
        name = f"{symbols.ALL_RULES}{callee.slot}.{symbols.SUM if callee.adds else _HOOK_RESULTS[callee.result]}"
    return call(context, builder, scope + name, signature_of(callee), args)


extending.lower_builtin(Callee, Callee, types.VarArg(types.Any))(lower_call)
