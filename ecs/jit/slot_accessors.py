"""How compiled code finds its columns and rules: it calls small functions, which are written here as LLVM IR.

The general ones read the world's directory. Those for one `WorldShape` answer with constants.
"""

from collections.abc import Iterable
from typing import NamedTuple

from rogueboard.ecs.slots import ROWS, SLOT_WORDS, SLOTS, START

PREFIX = "directory."
ANY_SLOT = "any"  # In a name, for a hook that is known only at run time


class WorldShape(NamedTuple):
    """All that tailored code assumes of a world. It has none of a table's numbers, so many scenarios share one."""

    # Each slot in use, with its words. An address is a distance from the directory, and None must be looked up.
    words: tuple[tuple[int, tuple[int | None, ...]], ...]
    rules: tuple[tuple[int, tuple[str, ...]], ...]  # Each hook that no mod answers, with its rules' symbols


def accessor_name(slot: int | None, word: int) -> str:
    return f"{PREFIX}{ANY_SLOT if slot is None else slot}.{word}"


def define_accessors(names: Iterable[str], shape: WorldShape | None = None) -> str:
    lines = ["!0 = !{}", *(_hook_tables_ir(shape) if shape else ())]
    for name in names:
        slot, word = name.removeprefix(PREFIX).split(".")
        kind = "i64" if int(word) == ROWS else "ptr"
        if slot == ANY_SLOT:
            lines += [f"define {kind} @{name}(ptr %world, i64 %slot) {{", _any_slot_ir(int(word), kind, shape), "}"]
        else:
            lines += [f"define {kind} @{name}(ptr %world) {{", _known_slot_ir(int(slot), int(word), kind, shape), "}"]
    return "\n".join(lines)


def _load_word_ir(slot: int | str, word: int, kind: str, directory: str = "%world") -> str:
    place = f"%place = getelementptr [{SLOT_WORDS} x i64], ptr {directory}, i64 {slot}, i64 {word}"
    return f"{place}\n%found = load {kind}, ptr %place, !invariant.load !0\nret {kind} %found"


def _known_slot_ir(slot: int, word: int, kind: str, shape: WorldShape | None) -> str:
    if shape and word == START and slot in dict(shape.rules):
        return f"ret ptr @rules.{slot}"
    if shape is None or (known := dict(shape.words).get(slot, (0,) * SLOT_WORDS)[word]) is None:
        return _load_word_ir(slot, word, kind)
    return f"ret i64 {known}" if word == ROWS else f"%place = getelementptr i8, ptr %world, i64 {known}\nret ptr %place"


def _any_slot_ir(word: int, kind: str, shape: WorldShape | None) -> str:
    if shape is None:
        return _load_word_ir("%slot", word, kind)
    choice = f"%row = getelementptr [{SLOT_WORDS} x i64], ptr @hooks, i64 %slot\n%rules = load ptr, ptr %row"
    choice += "\n%unknown = icmp eq ptr %rules, null\n%source = select i1 %unknown, ptr %world, ptr @hooks"
    return f"{choice}\n{_load_word_ir('%slot', word, kind, '%source')}"


def _hook_tables_ir(shape: WorldShape) -> Iterable[str]:
    """`hooks` is a directory of the known hooks alone."""
    rules, row = dict(shape.rules), "{ptr, i64, i64}"
    yield from (f'declare i32 @"{symbol}"(...)' for symbols in rules.values() for symbol in symbols)
    for slot, symbols in rules.items():
        addresses = ", ".join(f'ptr @"{symbol}"' for symbol in symbols)
        yield f"@rules.{slot} = private constant [{len(symbols)} x ptr] [{addresses}]"
    rows = (
        f"{{ptr @rules.{n}, i64 {len(rules[n])}, i64 0}}" if n in rules else "zeroinitializer" for n in range(SLOTS)
    )
    yield f"@hooks = private constant [{SLOTS} x {row}] [{', '.join(f'{row} {each}' for each in rows)}]"
