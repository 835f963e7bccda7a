"""Teaches numba our columns, hooks and primitives, and turns one function into LLVM IR.

Only this module and `tracing.py` import numba, and only a process that compiles ever loads them.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import extending
from numba.core import cgutils, compiler, errors, imputils, registry, types, typing

from rogueboard.ecs import primitives
from rogueboard.ecs.columns import GROUPS, Column, ColumnClass, Fixed
from rogueboard.ecs.kernels import Function, Hook
from rogueboard.ecs.slots import BITS, INNER, ROWS, SLOTS, START, WORDS
from rogueboard.ecs.world import World

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_INT, _BOOL, _NONE = types.int64, types.boolean, types.none


def translate(function: Function[..., Any], pipeline: Any = compiler.Compiler) -> llvm.ModuleRef:
    """The function's unoptimised IR, named by its symbol. What it calls is left undefined."""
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
    pass


class _Row(_Pointer):
    def __init__(self, column: type[Column]) -> None:
        self.column = column
        super().__init__(f"row of {column.__name__}#{column.slot_}")


class _Each(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _Callee(types.Dummy, types.Callable):  # type: ignore[misc]
    """A global whose call is lowered in place."""

    def __init__(self, value: Any, name: str, *signatures: Any) -> None:
        self.value, self.signatures = value, signatures
        super().__init__(name)

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        for signature in self.signatures:
            if not kws and len(args) == len(signature.args) and all(map(_fits, args, signature.args)):
                return signature.replace(recvr=self)
        return None

    def get_call_signatures(self) -> Any:
        return self.signatures, False

    def get_impl_key(self, signature: Any) -> Any:
        return _Callee


_WORLD, _EACH = _Pointer("World"), _Each("each", _INT)
_KINDS: dict[type | None, Any] = {World: _WORLD, int: _INT, bool: _BOOL, None: _NONE}
_TASK = _INT(_WORLD, _INT, _INT, _INT)


def _fits(given: Any, wanted: Any) -> bool:
    given = types.unliteral(given)
    return bool(given == wanted or (wanted == _INT and isinstance(given, types.Integer | types.Boolean)))


def _signature(function: Function[..., Any]) -> Any:
    return _KINDS[function.result](*(_KINDS[kind] for kind in function.parameters))


@extending.typeof_impl.register(ColumnClass)  # type: ignore[untyped-decorator]
def _type_column(column: type[Column], _: Any) -> Any:
    row = _Row(column)
    return _Callee(column, f"{column.__name__}#{column.slot_}", row(_WORLD, _INT), row(_WORLD))


@extending.typeof_impl.register(Function)  # type: ignore[untyped-decorator]
def _type_function(function: Function[..., Any], _: Any) -> Any:
    return _Callee(function, function.symbol, _signature(function))


@typing.templates.infer_getattr
class _Fields(typing.templates.AttributeTemplate):  # type: ignore[misc]
    key = _Row

    def generic_resolve(self, row: _Row, name: str) -> Any:
        if name in (row.column.dtype_.names or ()):
            # Every integer widens as it is read, so rule code has one integer type.
            return _BOOL if row.column.dtype_[name].kind == "b" else _INT
        return None


for _kind in _Pointer, _Row, _Callee:
    extending.register_model(_kind)(extending.models.OpaqueModel)
extending.register_model(_Each)(
    lambda manager, kind: extending.models.StructModel(
        manager,
        kind,
        [("words", types.CPointer(_INT)), ("count", _INT)]
        + [(name, types.EphemeralPointer(_INT)) for name in ("index", "left")],
    )
)
imputils.lower_constant(_Callee)(lambda context, *_: context.get_dummy_value())


# The directory


def _constant_load(builder: Any, pointer: Any) -> Any:
    value = builder.load(pointer)
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _entry(builder: Any, world: Any, slot: Any, word: int, kind: Any = _WORD) -> Any:
    index = builder.add(builder.mul(_WORD(slot) if isinstance(slot, int) else slot, _WORD(WORDS)), _WORD(word))
    address = builder.gep(builder.bitcast(world, _WORD.as_pointer()), [index])
    return _constant_load(builder, builder.bitcast(address, kind.as_pointer()))


def _require(context: Any, builder: Any, index: Any, limit: Any, message: str) -> None:
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, limit)):
        context.call_conv.return_user_exc(builder, IndexError, (message,))


def _row(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> Any:
    _require(context, builder, row, _entry(builder, world, column.slot_, ROWS), f"{column.__name__}: no such row")
    start = _entry(builder, world, column.slot_, START, _BYTE.as_pointer())
    return builder.gep(start, [builder.mul(row, _WORD(column.dtype_.itemsize))])


def _apart(builder: Any, access: Any, part: str) -> Any:
    """Tell LLVM that a write to one field leaves every other alone, so values stay in registers."""
    add = builder.module.add_metadata
    kind = add([part, add(["columns"]), _WORD(0)])
    access.set_metadata("tbaa", add([kind, kind, _WORD(0)]))
    return access


def _field(builder: Any, column: type[Column], row: Any, name: str) -> Any:
    field = getattr(column.struct_, name)
    return builder.bitcast(builder.gep(row, [_WORD(field.offset)]), ir.IntType(8 * field.size).as_pointer())


def _read(context: Any, builder: Any, kind: _Row, row: Any, name: str) -> Any:
    column = kind.column
    pointer = _field(builder, column, row, name)
    if issubclass(column, Fixed):
        value = _constant_load(builder, pointer)
    else:
        value = _apart(builder, builder.load(pointer), f"{column.slot_}.{name}")
    return cgutils.is_not_null(builder, value) if column.dtype_[name].kind == "b" else builder.sext(value, _WORD)


def _write(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    column = signature.args[0].column
    if issubclass(column, Fixed):
        raise errors.TypingError(f"{column.__name__} is fixed, so {name} cannot be set")
    pointer = _field(builder, column, args[0], name)
    value = builder.trunc(context.cast(builder, args[1], signature.args[1], _INT), pointer.type.pointee)
    _apart(builder, builder.store(value, pointer), f"{column.slot_}.{name}")


extending.lower_getattr_generic(_Row)(_read)
extending.lower_setattr_generic(_Row)(_write)


# Calls


def _call(context: Any, builder: Any, callee: Any, signature: Any, args: Any) -> Any:
    status, value = context.call_conv.call_function(builder, callee, signature.return_type, signature.args, args)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return value


def _call_rule(context: Any, builder: Any, slot: Any, index: Any, signature: Any, args: Any) -> Any:
    kind = context.call_conv.get_function_type(signature.return_type, signature.args).as_pointer()
    addresses = _entry(builder, args[0], slot, START, kind.as_pointer())
    return _call(context, builder, _constant_load(builder, builder.gep(addresses, [index])), signature, args)


def _call_hook(context: Any, builder: Any, slot: Any, signature: Any, args: Any, adds: bool = False) -> Any:
    answer = cgutils.alloca_once_value(builder, context.get_constant_null(signature.return_type))
    with cgutils.for_range(builder, _entry(builder, args[0], slot, ROWS)) as loop:
        value = _call_rule(context, builder, slot, loop.index, signature, args)
        if adds:
            builder.store(builder.add(builder.load(answer), value), answer)
        elif signature.return_type != _NONE:
            builder.store(value, answer)
            with builder.if_then(cgutils.is_not_null(builder, value)):
                loop.do_break()
    return builder.load(answer)


def _lower_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    callee, args = signature.args[0].value, list(args[1:])
    if isinstance(callee, ColumnClass):
        return _row(context, builder, args[0], signature.args[0].value, args[1] if args[1:] else _WORD(0))
    signature = _signature(callee)
    if isinstance(callee, Hook):
        return _call_hook(context, builder, callee.slot, signature, args, callee.adds)
    kind = context.call_conv.get_function_type(signature.return_type, signature.args)
    return _call(context, builder, cgutils.get_or_insert_function(builder.module, kind, callee.symbol), signature, args)


extending.lower_builtin(_Callee, _Callee, types.VarArg(types.Any))(_lower_call)


# Primitives


def _twin(function: Any, result: Any, *wanted: Any) -> Callable[[Any], Any]:
    """Register the compiled twin of a primitive. It is handed each column as its class."""

    def typer(self: Any, given: Any, kws: Any) -> Any:
        kinds = [g if w is Column and isinstance(g, _Callee) else w for g, w in zip(given, wanted, strict=False)]
        return result(*kinds) if len(given) == len(wanted) and all(map(_fits, given, kinds)) else None

    def register(twin: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = (k.value if isinstance(k, _Callee) else v for k, v in zip(signature.args, args, strict=True))
            value = twin(context, builder, *values)
            return context.get_dummy_value() if result == _NONE else value

        template = type("Template", (typing.templates.AbstractTemplate,), {"key": function, "generic": typer})
        typing.templates.infer_global(function)(template)
        extending.lower_builtin(function, types.VarArg(types.Any))(lower)
        return twin

    return register


def _bits(builder: Any, world: Any, column: type[Column]) -> Any:
    return _entry(builder, world, column.slot_, BITS, _WORD.as_pointer())


def _word_count(builder: Any, world: Any, column: type[Column]) -> Any:
    return builder.lshr(builder.add(_entry(builder, world, column.slot_, ROWS), _WORD(63)), _WORD(6))


def _group(context: Any, builder: Any, world: Any, column: type[Column], group: Any) -> Any:
    _require(context, builder, group, _WORD(GROUPS), f"{column.__name__}: no such group")
    return builder.gep(_bits(builder, world, column), [builder.mul(group, _word_count(builder, world, column))])


def _presence(builder: Any, words: Any, entity: Any) -> tuple[Any, Any]:
    return builder.gep(words, [builder.lshr(entity, _WORD(6))]), builder.shl(_WORD(1), builder.and_(entity, _WORD(63)))


def _presence_word(builder: Any, pointer: Any) -> Any:
    return _apart(builder, builder.load(pointer), "presence")


@_twin(primitives.rows, _INT, _WORLD, Column)
def _rows(context: Any, builder: Any, world: Any, column: type[Column]) -> Any:
    return _entry(builder, world, column.slot_, ROWS)


@_twin(primitives.has, _BOOL, _WORLD, Column, _INT)
def _has(context: Any, builder: Any, world: Any, column: type[Column], entity: Any) -> Any:
    found = cgutils.alloca_once_value(builder, cgutils.false_bit)
    with builder.if_then(builder.icmp_unsigned("<", entity, _rows(context, builder, world, column)), likely=True):
        word, bit = _presence(builder, _bits(builder, world, column), entity)
        builder.store(cgutils.is_not_null(builder, builder.and_(_presence_word(builder, word), bit)), found)
    return builder.load(found)


@_twin(primitives.mark, _NONE, _WORLD, Column, _INT, _BOOL)
def _mark(context: Any, builder: Any, world: Any, column: type[Column], entity: Any, present: Any) -> None:
    _row(context, builder, world, column, entity)
    _set_bit(builder, _bits(builder, world, column), entity, present)


@_twin(primitives.mark_in, _NONE, _WORLD, Column, _INT, _INT, _BOOL)
def _mark_in(context: Any, builder: Any, world: Any, column: Any, group: Any, entity: Any, present: Any) -> None:
    _row(context, builder, world, column, entity)
    _set_bit(builder, _group(context, builder, world, column, group), entity, present)


def _set_bit(builder: Any, words: Any, entity: Any, present: Any) -> None:
    word, bit = _presence(builder, words, entity)
    old = _presence_word(builder, word)
    new = builder.select(present, builder.or_(old, bit), builder.and_(old, builder.not_(bit)))
    _apart(builder, builder.store(new, word), "presence")


@_twin(primitives.each, _EACH, _WORLD, Column)
def _each(context: Any, builder: Any, world: Any, column: type[Column]) -> Any:
    return _walk(context, builder, _bits(builder, world, column), _word_count(builder, world, column))


@_twin(primitives.each_in, _EACH, _WORLD, Column, _INT)
def _each_in(context: Any, builder: Any, world: Any, column: type[Column], group: Any) -> Any:
    return _walk(context, builder, _group(context, builder, world, column, group), _word_count(builder, world, column))


def _walk(context: Any, builder: Any, words: Any, count: Any) -> Any:
    walk = context.make_helper(builder, _EACH)
    walk.words, walk.count = words, count
    walk.index = cgutils.alloca_once_value(builder, _WORD(0))
    walk.left = cgutils.alloca_once_value(builder, _WORD(-1))
    return walk._getvalue()


def _next_entity(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    walk = context.make_helper(builder, _EACH, args[0])
    test, read, skip, found, done = (builder.append_basic_block() for _ in range(5))
    result.set_exhausted()
    builder.branch(test)
    builder.position_at_end(test)
    index = builder.load(walk.index)
    builder.cbranch(builder.icmp_unsigned("<", index, walk.count), read, done)
    builder.position_at_end(read)
    left = builder.and_(builder.load(walk.left), _presence_word(builder, builder.gep(walk.words, [index])))
    builder.cbranch(cgutils.is_not_null(builder, left), found, skip)
    builder.position_at_end(skip)
    builder.store(builder.add(index, _WORD(1)), walk.index)
    builder.store(_WORD(-1), walk.left)
    builder.branch(test)
    builder.position_at_end(found)
    builder.store(builder.and_(left, builder.sub(left, _WORD(1))), walk.left)
    result.set_valid()
    result.yield_(builder.or_(builder.shl(index, _WORD(6)), builder.cttz(left, cgutils.true_bit)))
    builder.branch(done)
    builder.position_at_end(done)


extending.lower_builtin("iternext", _Each)(imputils.iternext_impl(imputils.RefType.UNTRACKED)(_next_entity))


@_twin(primitives.copy_rows, _NONE, _WORLD, Column, _INT, Column, _INT, _INT)
def _copy_rows(context: Any, builder: Any, world: Any, target: Any, to: Any, source: Any, start: Any, n: Any) -> None:
    if target.dtype_.itemsize != source.dtype_.itemsize or issubclass(target, Fixed):
        raise errors.TypingError(f"rows of {source.__name__} cannot be copied to {target.__name__}")
    pointers = []
    for column, first in ((target, to), (source, start)):
        _row(context, builder, world, column, builder.add(first, builder.sub(n, _WORD(1))))
        pointers.append(_row(context, builder, world, column, first))
    _require(context, builder, n, builder.add(_rows(context, builder, world, source), _WORD(1)), "too many rows")
    cgutils.raw_memcpy(builder, *pointers, n, target.dtype_.itemsize)


def _lanes(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> Any:
    kind = ir.VectorType(ir.IntType(16), column.dtype_.itemsize // 2)
    return builder.bitcast(_row(context, builder, world, column, row), kind.as_pointer())


def _load_lanes(builder: Any, pointer: Any) -> Any:
    return _apart(builder, builder.load(pointer, align=2), "lanes")


@_twin(primitives.add_row, _NONE, _WORLD, Column, _INT, Column, _INT, _INT)
def _add_row(context: Any, builder: Any, world: Any, target: Any, to: Any, source: Any, row: Any, times: Any) -> None:
    total, more = _lanes(context, builder, world, target, to), _lanes(context, builder, world, source, row)
    kind, lane = total.type.pointee, ir.IntType(32)
    first = builder.insert_element(kind(None), builder.trunc(times, kind.element), lane(0))
    factor = builder.shuffle_vector(first, first, ir.VectorType(lane, kind.count)(None))
    value = builder.add(_load_lanes(builder, total), builder.mul(_load_lanes(builder, more), factor))
    _apart(builder, builder.store(value, total, align=2), "lanes")


@_twin(primitives.weigh_row, _INT, _WORLD, Column, _INT, Column, _INT)
def _weigh_row(context: Any, builder: Any, world: Any, column: Any, row: Any, weights: Any, weights_row: Any) -> Any:
    value = _load_lanes(builder, _lanes(context, builder, world, column, row))
    weight, kind = _load_lanes(builder, _lanes(context, builder, world, weights, weights_row)), value.type
    for beyond, limit in ("<", kind(None)), (">", kind([primitives.LANE_CAP] * kind.count)):
        value = builder.select(builder.icmp_signed(beyond, value, limit), limit, value)
    wide = ir.VectorType(ir.IntType(32), kind.count)
    terms = builder.mul(builder.sext(builder.mul(value, weight), wide), builder.sext(value, wide))
    name, adder = f"llvm.vector.reduce.add.v{kind.count}i32", ir.FunctionType(wide.element, [wide])
    return builder.sext(builder.call(cgutils.get_or_insert_function(builder.module, adder, name), [terms]), _WORD)


@_twin(primitives.prefetch, _NONE, _WORLD, Column, _INT)
def _prefetch(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> None:
    flag, pointer = ir.IntType(32), _row(context, builder, world, column, row)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
    read, keep_near, data = flag(0), flag(3), flag(1)
    builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [pointer, read, keep_near, data]
    )


@_twin(primitives.inner, _WORLD, _WORLD)
def _inner(context: Any, builder: Any, world: Any) -> Any:
    _require(context, builder, _WORD(0), _entry(builder, world, INNER, ROWS), "there is no inner world")
    return _entry(builder, world, INNER, START, _BYTE.as_pointer())


@_twin(primitives.count_rules, _INT, _WORLD, _INT)
def _count_rules(context: Any, builder: Any, world: Any, slot: Any) -> Any:
    _require(context, builder, slot, _WORD(SLOTS), "no such hook")
    return _entry(builder, world, slot, ROWS)


@_twin(primitives.run_rule, _NONE, _WORLD, _INT, _INT)
def _run_rule(context: Any, builder: Any, world: Any, slot: Any, index: Any) -> None:
    _require(context, builder, index, _count_rules(context, builder, world, slot), "no such rule")
    _call_rule(context, builder, slot, index, _NONE(_WORLD), [world])


@_twin(primitives.run_answer, _INT, _WORLD, _INT, _INT, _INT, _INT, _INT)
def _run_answer(context: Any, builder: Any, world: Any, slot: Any, index: Any, *args: Any) -> Any:
    _require(context, builder, index, _count_rules(context, builder, world, slot), "no such rule")
    return _call_rule(context, builder, slot, index, _TASK, [world, *args])


@_twin(primitives.run_task, _INT, _WORLD, _INT, _INT, _INT, _INT)
def _run_task(context: Any, builder: Any, world: Any, slot: Any, *args: Any) -> Any:
    _count_rules(context, builder, world, slot)
    return _call_hook(context, builder, slot, _TASK, [world, *args])


@_twin(primitives.mix, _INT, _INT, _INT)
def _mix(context: Any, builder: Any, key: Any, counter: Any) -> Any:
    value = builder.add(key, builder.mul(builder.add(counter, _WORD(1)), _WORD(primitives.GOLDEN)))
    for shift, multiplier in primitives.MIX_ROUNDS:
        value = builder.mul(builder.xor(value, builder.lshr(value, _WORD(shift))), _WORD(multiplier))
    return value


@_twin(primitives.count_bits, _INT, _INT)
def _count_bits(context: Any, builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_twin(primitives.lowest_bit, _INT, _INT)
def _lowest_bit(context: Any, builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


@_twin(primitives.shifted, _INT, _INT, _INT, _INT)
def _shifted(context: Any, builder: Any, bits: Any, up: Any, down: Any) -> Any:
    return builder.lshr(builder.shl(bits, up), down)


@_twin(primitives.top_bits, _INT, _INT, _INT, _INT)
def _top_bits(context: Any, builder: Any, bits: Any, multiplier: Any, count: Any) -> Any:
    return builder.lshr(builder.mul(bits, multiplier), builder.sub(_WORD(64), count))


@_twin(primitives.stopwatch, _INT)
def _stopwatch(context: Any, builder: Any) -> Any:
    counter = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_WORD, []), "llvm.readcyclecounter")
    return builder.call(counter, [])
