"""Writes the LLVM IR of the accessors, the small functions through which compiled code finds its columns.

Generic accessors read the world's slot table. Those specialized for one `WorldShape` return what it knows as constants.
"""

from rogueboard.ecs.jit.symbols import ACCESSOR
from rogueboard.ecs.shape import ABSENT, SlotShape, WorldShape
from rogueboard.ecs.slots import ROWS, SLOT_WORDS, START


def define_accessor(name: str, shape: WorldShape | None) -> str:
    """Return IR that defines the accessor, specialized if a shape is given."""
    slot, word = name.removeprefix(ACCESSOR).split(".")
    known = shape.slots.get(int(slot), ABSENT) if shape else SlotShape()
    if not word.isdigit():
        value = dict(known.constants).get(word, "%loaded")
        return f'define i64 @"{name}"(i64 %loaded) {{\nret i64 {value}\n}}'
    kind = "i64" if int(word) == ROWS else "ptr"
    return f'define {kind} @"{name}"(ptr %world) {{\n{_word_ir(int(slot), int(word), known)}\nret {kind} %found\n}}'


def load_word_ir(result: str, slot: int | str, word: int) -> str:
    """Return instructions that load one word of the slot table of `%world`."""
    place = f"{result}.place = getelementptr inbounds [{SLOT_WORDS} x i64], ptr %world, i64 {slot}, i64 {word}"
    return f"{place}\n{result} = load {'i64' if word == ROWS else 'ptr'}, ptr {result}.place, !invariant.load !{{}}"


def _word_ir(slot: int, word: int, known: SlotShape) -> str:
    """Return instructions that set `%found` to one word of a slot."""
    if word == ROWS:
        if known.least_rows == known.most_rows:
            return f"%found = add i64 0, {known.least_rows}"
        return f"{load_word_ir('%found', slot, word)}, !range !{{i64 {known.least_rows}, i64 {known.most_rows + 1}}}"
    offset = known.start if word == START else known.bits
    if offset is None:
        return load_word_ir("%found", slot, word)
    return f"%found = getelementptr inbounds i8, ptr %world, i64 {offset}"
