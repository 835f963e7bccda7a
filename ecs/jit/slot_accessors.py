"""Writes the LLVM IR of the accessors, the small functions through which compiled code finds columns and rules.

Generic accessors read the world's slot table. Those specialized for one `WorldShape` return constants.
"""

from collections.abc import Iterable

from rogueboard.ecs.slots import ROWS, SLOT_WORDS, SLOTS, START
from rogueboard.ecs.world import WorldShape

PREFIX = "slot_table."
ANY_SLOT = "any"  # Stands for the slot in an accessor's name when the slot is known only at run time


def accessor_name(slot: int | None, word: int) -> str:
    """Return the symbol of the accessor for one word of a slot. If `slot` is None, it takes the slot as an argument."""
    return f"{PREFIX}{ANY_SLOT if slot is None else slot}.{word}"


def define_accessors(names: Iterable[str], shape: WorldShape | None = None) -> str:
    """Return IR that defines the named accessors, specialized if a shape is given."""
    lines = ["!0 = !{}", *(_hook_tables_ir(shape) if shape else ())]
    for name in names:
        slot, word = name.removeprefix(PREFIX).split(".")
        kind = "i64" if int(word) == ROWS else "ptr"
        if slot == ANY_SLOT:
            lines += [f"define {kind} @{name}(ptr %world, i64 %slot) {{", _any_slot_ir(int(word), kind, shape), "}"]
        else:
            lines += [f"define {kind} @{name}(ptr %world) {{", _known_slot_ir(int(slot), int(word), kind, shape), "}"]
    return "\n".join(lines)


def _load_word_ir(slot: int | str, word: int, kind: str, table: str = "%world") -> str:
    """Return a function body that loads one word from a slot table."""
    place = f"%place = getelementptr [{SLOT_WORDS} x i64], ptr {table}, i64 {slot}, i64 {word}"
    return f"{place}\n%found = load {kind}, ptr %place, !invariant.load !0\nret {kind} %found"


def _known_slot_ir(slot: int, word: int, kind: str, shape: WorldShape | None) -> str:
    """Return the body of the accessor for a slot that is known at compile time."""
    if shape and word == START and slot in dict(shape.rules):
        return f"ret ptr @rules.{slot}"
    if shape is None or (known := dict(shape.words).get(slot, (0,) * SLOT_WORDS)[word]) is None:
        return _load_word_ir(slot, word, kind)
    if word == ROWS:
        return f"ret i64 {known}"
    return f"%place = getelementptr i8, ptr %world, i64 {known}\nret ptr %place"


def _any_slot_ir(word: int, kind: str, shape: WorldShape | None) -> str:
    """Return the body of the accessor that takes a slot. Specialized, it tries `@hooks` before the world's table."""
    if shape is None:
        return _load_word_ir("%slot", word, kind)
    choice = f"%row = getelementptr [{SLOT_WORDS} x i64], ptr @hooks, i64 %slot\n%rules = load ptr, ptr %row"
    choice += "\n%unknown = icmp eq ptr %rules, null\n%source = select i1 %unknown, ptr %world, ptr @hooks"
    return f"{choice}\n{_load_word_ir('%slot', word, kind, '%source')}"


def _hook_tables_ir(shape: WorldShape) -> Iterable[str]:
    """Yield a constant array of rules for each of the shape's hooks, and `@hooks`, a slot table of those arrays."""
    rules, row = dict(shape.rules), "{ptr, i64, i64}"
    yield from (f'declare i32 @"{symbol}"(...)' for symbols in rules.values() for symbol in symbols)
    for slot, symbols in rules.items():
        addresses = ", ".join(f'ptr @"{symbol}"' for symbol in symbols)
        yield f"@rules.{slot} = private constant [{len(symbols)} x ptr] [{addresses}]"
    rows = (
        f"{{ptr @rules.{n}, i64 {len(rules[n])}, i64 0}}" if n in rules else "zeroinitializer" for n in range(SLOTS)
    )
    yield f"@hooks = private constant [{SLOTS} x {row}] [{', '.join(f'{row} {each}' for each in rows)}]"
