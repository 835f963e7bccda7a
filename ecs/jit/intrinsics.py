"""The LLVM implementation of each function in `primitives.py`. Importing this module registers them with numba."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, errors, imputils, types, typing

from rogueboard.ecs import primitives
from rogueboard.ecs.columns import GROUPS, Column, Static
from rogueboard.ecs.jit import symbols
from rogueboard.ecs.jit.lowering import (
    BOOL,
    BYTE,
    INT,
    NONE,
    WORD,
    WORLD,
    Callee,
    WorldType,
    WorldValue,
    accepts_type,
    call,
    check_bounds,
    parameter_type,
    row_pointer,
    slot_word,
    tag_no_alias,
)
from rogueboard.ecs.slots import BITS, INNER_WORLD_SLOT, ROWS, SLOTS, START

_CHUNK = ir.VectorType(ir.IntType(16), 32)  # One register of AVX-512, or several smaller ones


class _EntityIterator(types.SimpleIteratorType):  # type: ignore[misc]
    """The numba type of `each` and `each_in`. `index` is the current word, and `left` masks its unvisited bits."""


extending.register_model(_EntityIterator)(
    lambda manager, kind: extending.models.StructModel(
        manager,
        kind,
        [("words", types.CPointer(INT)), ("count", INT)]
        + [(name, types.EphemeralPointer(INT)) for name in ("index", "left")],
    )
)
_EACH = _EntityIterator("each", INT)


def _intrinsic(function: Any, result: Any, *parameters: Any) -> Callable[[Any], Any]:
    """Return a decorator that registers the code generator of a primitive."""

    def typer(self: Any, given: Any, kws: Any) -> Any:
        if len(given) != len(parameters):
            return None
        kinds = [
            argument if parameter is Column and isinstance(argument, Callee) else parameter_type(argument, parameter)
            for argument, parameter in zip(given, parameters, strict=True)
        ]
        if not all(map(accepts_type, given, kinds)):
            return None
        return (WorldType(given[0].scope + symbols.INNER_SCOPE) if result == WORLD else result)(*kinds)

    def register(emit: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            value = emit(context, builder, *map(_argument, signature.args, args))
            return context.get_dummy_value() if result == NONE else value

        template = type("Template", (typing.templates.AbstractTemplate,), {"key": function, "generic": typer})
        typing.templates.infer_global(function)(template)
        extending.lower_builtin(function, types.VarArg(types.Any))(lower)
        return emit

    return register


def _argument(kind: Any, value: Any) -> Any:
    """Return an argument as a primitive's code generator takes it: a column as its class, a world with its scope."""
    if isinstance(kind, Callee):
        return kind.value
    return WorldValue(value, kind.scope) if isinstance(kind, WorldType) else value


def _bits(builder: Any, world: Any, column: type[Column]) -> Any:
    """Emit a pointer to the column's presence bits."""
    return slot_word(builder, world, column.slot_, BITS, WORD.as_pointer())


def _word_count(builder: Any, world: Any, column: type[Column]) -> Any:
    """Emit the number of 64-bit words in one set of the column's presence bits."""
    return builder.lshr(builder.add(slot_word(builder, world, column.slot_, ROWS), WORD(63)), WORD(6))


def _group(context: Any, builder: Any, world: Any, column: type[Column], group: Any) -> Any:
    """Emit a pointer to the presence bits of one group."""
    check_bounds(context, builder, group, WORD(GROUPS), f"{column.__name__}: no such group")
    return builder.gep(_bits(builder, world, column), [builder.mul(group, _word_count(builder, world, column))])


def _presence(builder: Any, words: Any, entity: Any) -> tuple[Any, Any]:
    """Emit a pointer to the word that holds the entity's presence bit, and the bit's mask."""
    return builder.gep(words, [builder.lshr(entity, WORD(6))]), builder.shl(WORD(1), builder.and_(entity, WORD(63)))


def _presence_word(builder: Any, pointer: Any) -> Any:
    return tag_no_alias(builder, builder.load(pointer), "presence")


@_intrinsic(primitives.rows, INT, WORLD, Column)
def _rows(context: Any, builder: Any, world: Any, column: type[Column]) -> Any:
    return slot_word(builder, world, column.slot_, ROWS)


@_intrinsic(primitives.has, BOOL, WORLD, Column, INT)
def _has(context: Any, builder: Any, world: Any, column: type[Column], entity: Any) -> Any:
    found = cgutils.alloca_once_value(builder, cgutils.false_bit)
    with builder.if_then(builder.icmp_unsigned("<", entity, _rows(context, builder, world, column)), likely=True):
        word, bit = _presence(builder, _bits(builder, world, column), entity)
        builder.store(cgutils.is_not_null(builder, builder.and_(_presence_word(builder, word), bit)), found)
    return builder.load(found)


@_intrinsic(primitives.mark, NONE, WORLD, Column, INT, BOOL)
def _mark(context: Any, builder: Any, world: Any, column: type[Column], entity: Any, present: Any) -> None:
    row_pointer(context, builder, world, column, entity)
    _set_bit(builder, _bits(builder, world, column), entity, present)


@_intrinsic(primitives.mark_in, NONE, WORLD, Column, INT, INT, BOOL)
def _mark_in(context: Any, builder: Any, world: Any, column: Any, group: Any, entity: Any, present: Any) -> None:
    row_pointer(context, builder, world, column, entity)
    _set_bit(builder, _group(context, builder, world, column, group), entity, present)


def _set_bit(builder: Any, words: Any, entity: Any, present: Any) -> None:
    word, bit = _presence(builder, words, entity)
    old = _presence_word(builder, word)
    new = builder.select(present, builder.or_(old, bit), builder.and_(old, builder.not_(bit)))
    tag_no_alias(builder, builder.store(new, word), "presence")


@_intrinsic(primitives.each, _EACH, WORLD, Column)
def _each(context: Any, builder: Any, world: Any, column: type[Column]) -> Any:
    return _make_iterator(context, builder, _bits(builder, world, column), _word_count(builder, world, column))


@_intrinsic(primitives.each_in, _EACH, WORLD, Column, INT)
def _each_in(context: Any, builder: Any, world: Any, column: type[Column], group: Any) -> Any:
    return _make_iterator(
        context, builder, _group(context, builder, world, column, group), _word_count(builder, world, column)
    )


def _make_iterator(context: Any, builder: Any, words: Any, count: Any) -> Any:
    iterator = context.make_helper(builder, _EACH)
    iterator.words, iterator.count = words, count
    iterator.index = cgutils.alloca_once_value(builder, WORD(0))
    iterator.left = cgutils.alloca_once_value(builder, WORD(-1))
    return iterator._getvalue()


def _next_entity(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    """Emit one step of `each`. The word is read again at every step, so that a removed entity is skipped."""
    iterator = context.make_helper(builder, _EACH, args[0])
    test, read, skip, found, done = (builder.append_basic_block() for _ in range(5))
    result.set_exhausted()
    builder.branch(test)
    builder.position_at_end(test)
    index = builder.load(iterator.index)
    builder.cbranch(builder.icmp_unsigned("<", index, iterator.count), read, done)
    builder.position_at_end(read)
    left = builder.and_(builder.load(iterator.left), _presence_word(builder, builder.gep(iterator.words, [index])))
    builder.cbranch(cgutils.is_not_null(builder, left), found, skip)
    builder.position_at_end(skip)
    builder.store(builder.add(index, WORD(1)), iterator.index)
    builder.store(WORD(-1), iterator.left)
    builder.branch(test)
    builder.position_at_end(found)
    builder.store(builder.and_(left, builder.sub(left, WORD(1))), iterator.left)
    result.set_valid()
    result.yield_(builder.or_(builder.shl(index, WORD(6)), builder.cttz(left, cgutils.true_bit)))
    builder.branch(done)
    builder.position_at_end(done)


extending.lower_builtin("iternext", _EntityIterator)(imputils.iternext_impl(imputils.RefType.UNTRACKED)(_next_entity))


@_intrinsic(primitives.copy_rows, NONE, WORLD, Column, INT, Column, INT, INT)
def _copy_rows(context: Any, builder: Any, world: Any, target: Any, to: Any, source: Any, start: Any, n: Any) -> None:
    if target.dtype_.itemsize != source.dtype_.itemsize or issubclass(target, Static):
        raise errors.TypingError(f"rows of {source.__name__} cannot be copied to {target.__name__}")
    pointers = []
    for column, first in ((target, to), (source, start)):
        row_pointer(context, builder, world, column, builder.add(first, builder.sub(n, WORD(1))))
        pointers.append(row_pointer(context, builder, world, column, first))
    check_bounds(context, builder, n, builder.add(_rows(context, builder, world, source), WORD(1)), "too many rows")
    cgutils.raw_memcpy(builder, *pointers, n, target.dtype_.itemsize)


def _row_chunks(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> list[Any]:
    """Emit pointers to the parts of a row, each typed as a SIMD vector of 16-bit integers."""
    start = builder.bitcast(row_pointer(context, builder, world, column, row), _CHUNK.as_pointer())
    return [builder.gep(start, [WORD(index)]) for index in range(column.dtype_.itemsize // 2 // _CHUNK.count)]


def _load_vector(builder: Any, pointer: Any) -> Any:
    return tag_no_alias(builder, builder.load(pointer, align=2), "vector")


def _store_vector(builder: Any, value: Any, pointer: Any) -> None:
    tag_no_alias(builder, builder.store(value, pointer, align=2), "vector")


@_intrinsic(primitives.replace_row, NONE, WORLD, Column, INT, Column, INT, INT)
def _replace_row(context: Any, builder: Any, world: Any, target: Any, to: Any, source: Any, old: Any, new: Any) -> None:
    places = (target, to), (source, old), (source, new)
    for pointers in zip(*(_row_chunks(context, builder, world, *place) for place in places), strict=True):
        total, removed, added = (_load_vector(builder, pointer) for pointer in pointers)
        _store_vector(builder, builder.add(builder.sub(total, removed), added), pointers[0])


@_intrinsic(primitives.add_rows, NONE, WORLD, Column, INT, Column, Column, INT)
def _add_rows(context: Any, builder: Any, world: Any, target: Any, to: Any, source: Any, listed: Any, n: Any) -> None:
    chunks = _row_chunks(context, builder, world, target, to)
    totals = [cgutils.alloca_once_value(builder, _load_vector(builder, chunk)) for chunk in chunks]
    with cgutils.for_range(builder, n) as loop:
        entry = row_pointer(context, builder, world, listed, loop.index)
        row = builder.sext(builder.load(builder.bitcast(entry, ir.IntType(16).as_pointer())), WORD)
        for total, more in zip(totals, _row_chunks(context, builder, world, source, row), strict=True):
            builder.store(builder.add(builder.load(total), _load_vector(builder, more)), total)
    for total, chunk in zip(totals, chunks, strict=True):
        _store_vector(builder, builder.load(total), chunk)


@_intrinsic(primitives.screlu_dot, INT, WORLD, Column, INT, Column, INT)
def _screlu_dot(context: Any, builder: Any, world: Any, column: Any, row: Any, weights: Any, weights_row: Any) -> Any:
    lane, places = ir.IntType(32), ((column, row), (weights, weights_row))
    wide, pairs = ir.VectorType(lane, _CHUNK.count), ir.VectorType(lane, _CHUNK.count // 2)
    total = pairs(None)
    for pointers in zip(*(_row_chunks(context, builder, world, *place) for place in places), strict=True):
        value, weight = (_load_vector(builder, pointer) for pointer in pointers)
        for beyond, limit in ("<", _CHUNK(None)), (">", _CHUNK([primitives.ACTIVATION_MAX] * _CHUNK.count)):
            value = builder.select(builder.icmp_signed(beyond, value, limit), limit, value)
        terms = builder.mul(builder.sext(builder.mul(value, weight), wide), builder.sext(value, wide))
        # Written as sums of neighbours, this becomes one multiply-and-add instruction.
        even, odd = (builder.shuffle_vector(terms, terms, pairs(list(range(n, _CHUNK.count, 2)))) for n in (0, 1))
        total = builder.add(total, builder.add(even, odd))
    name, adder = f"llvm.vector.reduce.add.v{pairs.count}i32", ir.FunctionType(lane, [pairs])
    return builder.sext(builder.call(cgutils.get_or_insert_function(builder.module, adder, name), [total]), WORD)


@_intrinsic(primitives.prefetch, NONE, WORLD, Column, INT)
def _prefetch(context: Any, builder: Any, world: Any, column: type[Column], row: Any) -> None:
    flag, pointer = ir.IntType(32), row_pointer(context, builder, world, column, row)
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
    read, keep_near, data = flag(0), flag(3), flag(1)
    builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [pointer, read, keep_near, data]
    )


@_intrinsic(primitives.inner_world, WORLD, WORLD)
def _inner_world(context: Any, builder: Any, world: Any) -> Any:
    check_bounds(
        context, builder, WORD(0), slot_word(builder, world, INNER_WORLD_SLOT, ROWS), "there is no inner world"
    )
    return slot_word(builder, world, INNER_WORLD_SLOT, START, BYTE.as_pointer())


def _constant_slot(slot: Any) -> int:
    """Return the number of a hook's slot. Raises TypingError unless the source gives it as a constant."""
    if not isinstance(slot, ir.Constant):
        raise errors.TypingError("the slot of this hook must be a constant")
    return int(slot.constant)


@_intrinsic(primitives.count_rules, INT, WORLD, INT)
def _count_rules(context: Any, builder: Any, world: Any, slot: Any) -> Any:
    return slot_word(builder, world, _constant_slot(slot), ROWS)


@_intrinsic(primitives.run_rule, NONE, WORLD, INT, INT)
def _run_rule(context: Any, builder: Any, world: Any, slot: Any, index: Any) -> None:
    check_bounds(context, builder, index, _count_rules(context, builder, world, slot), "no such rule")
    name = f"{world.scope}{symbols.ONE_RULE}{_constant_slot(slot)}.{symbols.NO_RESULT}"
    call(context, builder, name, NONE(WORLD, INT), [world.pointer, index])


@_intrinsic(primitives.call_rule_at, INT, WORLD, INT, INT, INT, INT, INT)
def _call_rule_at(context: Any, builder: Any, world: Any, slot: Any, index: Any, *args: Any) -> Any:
    check_bounds(context, builder, index, _count_rules(context, builder, world, slot), "no such rule")
    name = f"{world.scope}{symbols.ONE_RULE}{_constant_slot(slot)}.{symbols.FIRST_NUMBER}"
    return call(context, builder, name, INT(WORLD, INT, INT, INT, INT), [world.pointer, index, *args])


@_intrinsic(primitives.call_hook_at, INT, WORLD, INT, INT, INT, INT)
def _call_hook_at(context: Any, builder: Any, world: Any, slot: Any, *args: Any) -> Any:
    check_bounds(context, builder, slot, WORD(SLOTS), "no such hook")
    name = world.scope + symbols.ANY_TASK
    return call(context, builder, name, INT(WORLD, INT, INT, INT, INT), [world.pointer, slot, *args])


@_intrinsic(primitives.hash_mix, INT, INT, INT)
def _hash_mix(context: Any, builder: Any, key: Any, counter: Any) -> Any:
    value = builder.add(key, builder.mul(builder.add(counter, WORD(1)), WORD(primitives.GOLDEN)))
    for shift, multiplier in primitives.MIX_ROUNDS:
        value = builder.mul(builder.xor(value, builder.lshr(value, WORD(shift))), WORD(multiplier))
    return value


@_intrinsic(primitives.popcount, INT, INT)
def _popcount(context: Any, builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_intrinsic(primitives.lsb, INT, INT)
def _lsb(context: Any, builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


@_intrinsic(primitives.clear_lsb, INT, INT)
def _clear_lsb(context: Any, builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.sub(bits, WORD(1)))


@_intrinsic(primitives.slide, INT, INT, INT, INT)
def _slide(context: Any, builder: Any, occupied: Any, below: Any, above: Any) -> Any:
    lower, upper = builder.or_(builder.and_(occupied, below), WORD(1)), builder.and_(occupied, above)
    nearest_below = builder.lshr(WORD(-(2**63)), builder.ctlz(lower, cgutils.true_bit))
    return builder.and_(builder.or_(below, above), builder.xor(upper, builder.sub(upper, nearest_below)))


@_intrinsic(primitives.logical_shift, INT, INT, INT, INT)
def _logical_shift(context: Any, builder: Any, bits: Any, up: Any, down: Any) -> Any:
    return builder.lshr(builder.shl(bits, up), down)


@_intrinsic(primitives.cycle_counter, INT)
def _cycle_counter(context: Any, builder: Any) -> Any:
    counter = cgutils.get_or_insert_function(builder.module, ir.FunctionType(WORD, []), "llvm.readcyclecounter")
    return builder.call(counter, [])
