"""Writes the LLVM IR of the accessors, the small functions through which compiled code finds its columns.

Generic accessors read the world's slot table. Those specialized for one `WorldShape` return what it knows as constants.
"""

from rogueboard.ecs.jit.symbols import ACCESSOR
from rogueboard.ecs.shape import NO_COLUMN, ColumnShape, WorldShape
from rogueboard.ecs.slots import INNER_WORLD_SLOT, ROWS, SLOT_WORDS

_MAX_ROWS = 1 << 40  # More than any column has. Knowing that, LLVM need not allow for a negative length.


def define_accessor(name: str, shape: WorldShape | None) -> str:
    """Return IR that defines the accessor, specialized if a shape is given."""
    slot, word = name.removeprefix(ACCESSOR).split(".")
    known = _known_words(int(slot), shape) if shape else ColumnShape()
    if not word.isdigit():
        value = dict(known.constants).get(word, "%loaded")
        return f'define i64 @"{name}"(i64 %loaded) {{\nret i64 {value}\n}}'
    kind = "i64" if int(word) == ROWS else "ptr"
    return f'define {kind} @"{name}"(ptr %world) {{\n{_word_ir(int(slot), int(word), known)}\nret {kind} %found\n}}'


def load_word_ir(result: str, slot: int | str, word: int) -> str:
    """Return instructions that load one word of the slot table of `%world`."""
    place = f"{result}.place = getelementptr inbounds [{SLOT_WORDS} x i64], ptr %world, i64 {slot}, i64 {word}"
    return f"{place}\n{result} = load {'i64' if word == ROWS else 'ptr'}, ptr {result}.place, !invariant.load !{{}}"


def _known_words(slot: int, shape: WorldShape) -> ColumnShape:
    """Return what the shape knows of a slot, whether that is a column's, a hook's or the inner world's."""
    if hook := shape.hooks.get(slot):
        return ColumnShape(rows=None if hook.rules is None or hook.varies else len(hook.rules))
    if slot == INNER_WORLD_SLOT and shape.inner:
        return ColumnShape(rows=1)
    return shape.columns.get(slot, NO_COLUMN)


def _word_ir(slot: int, word: int, known: ColumnShape) -> str:
    """Return instructions that set `%found` to one word of a slot."""
    value = (known.start, known.rows, known.bits)[word]
    if value is None:
        return load_word_ir("%found", slot, word) + (f", !range !{{i64 0, i64 {_MAX_ROWS}}}" if word == ROWS else "")
    if word == ROWS:
        return f"%found = add i64 0, {value}"
    return f"%found = getelementptr inbounds i8, ptr %world, i64 {value}"
