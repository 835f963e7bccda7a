"""Seeded damage to text and to JSON. ROGUEBOARD_FUZZ multiplies the number of tries."""

import json
import os
import re
from copy import deepcopy

import pytest

from rogueboard.scenarios.persist import files, ordered_tables

FUZZ_MULTIPLIER = int(os.environ.get("ROGUEBOARD_FUZZ", "1"))

_PIECES = [
    *" \t\n\r/-:=+#!?.,;*\"'\\{}[]()%$@<>0189abhxzOoKQkqPp",
    *("", "\0", "\x1b[2J", "\ufeff", "\u00a0", "\u2028", "é", "ß", "İ", "ſ", "\u212a", "٣", "²", "½", "♞", "\ud800"),  # noqa: RUF001
    *("-1", "00", "10", "257", "99999", str(2**31), str(2**63), "9" * 5000, "1e9", "a0", "a9", "i1", "zz99", "e.p."),
]
_NUMBERS = [0, 1, 2, 3, 5, 7, 9, 17, 63, 64, 100, 127, -1, -2, -128, 255, 1000, 32767, -32768, 2**31 - 1, -(2**31)]
_VALUES = [None, True, False, 0, -1, 1.5, float("nan"), float("inf"), 2**31, 2**63, 10**30, "", "zz99", "é\0\ud800"]
_VALUES += ["\x1b[2J", "x" * 5000, "white", "red", "human", "king", "a1", [], [[]], [0], [None], ["a1"], {}, {"a": 1}]


def mutate_text(text, dice, words=()):
    """One to three slips. `words` are those of the text's own language."""
    for _ in range(dice.choice((1, 1, 1, 2, 3))):
        parts = re.findall(dice.choice((r"(?s).", r"\w+|\W", r"\S+|\s+")), text) or [""]
        at, other = dice.randrange(len(parts)), dice.randrange(len(parts))
        new = dice.choice(words if words and dice.random() < 0.5 else _PIECES)
        match dice.randrange(8):
            case 0 | 1:
                parts[at] = new
            case 2 | 3:
                parts.insert(at, new)
            case 4:
                del parts[at : at + dice.choice((1, 1, 3, len(parts)))]
            case 5:
                parts[at], parts[other] = parts[other], parts[at]
            case 6:
                parts[at] *= dice.choice((2, 3, 300))
            case 7:
                parts[at] = parts[at].swapcase()
        text = "".join(parts)[:200_000]
    return text


def mutate_json(content, dice):
    """A copy with one value changed, and where that is."""
    spoilt = holder = deepcopy(content)
    # A part is picked by its size, though only roughly, or the small ones would never be.
    sizes = [min(len(str(value)), 3000) ** 0.5 for value in holder.values()]
    path = dice.choices(list(holder), sizes)
    while isinstance(inner := holder[path[-1]], dict | list) and inner and dice.random() < 0.95:
        holder, first = inner, dice.choice((2, len(inner), len(inner)))
        path.append(dice.choice(list(inner)) if isinstance(inner, dict) else dice.randrange(min(first, len(inner))))
    key = path[-1]
    if dice.random() < 0.1:
        del holder[key]
    else:
        holder[key] = _other(holder[key], holder, dice)
    return dump_with_checksum(spoilt), ".".join(map(str, path))


def read_for_editing(path):
    """A save's or a replay's JSON, with its ordered tables as plain ones."""
    return ordered_tables.decode(json.loads(path.read_text()))


def dump_with_checksum(content):
    """As text. A save gets a checksum to match, as from a faulty version."""
    if content.pop("checksum", None):
        content["checksum"] = files.checksum({name: content[name] for name in content.keys() - files.HEADER_KEYS})
    return json.dumps(content)


def _other(value, holder, dice):
    if dice.random() < 0.25:
        return dice.choice([*_VALUES, *(holder.values() if isinstance(holder, dict) else holder)])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return dice.choice([value + 1, value - 1, -value, *dice.choices(_NUMBERS, k=6)])
    if isinstance(value, str):
        return mutate_text(value, dice)
    if isinstance(value, list):
        return dice.choice([value[1:], value[:-1], value * 2, value[::-1], [*value, dice.choice(_NUMBERS)]])
    return dice.choice(_VALUES)


def fuzz(attempt, tries):
    """`attempt(seed)` answers whether its input was accepted. Both ends must come up, or it tests too little."""
    accepted = set()
    for seed in range(tries * FUZZ_MULTIPLIER):
        try:
            accepted.add(attempt(seed))
        except Exception as error:
            raise pytest.fail.Exception(f"seed {seed}: {error!r}") from error
    assert accepted == {True, False}
