"""The keys that effects take, as in `{ do = "freeze", turns = 2 }`. An effect may also declare a key of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rogueboard.systems.spells.components import MAX_BOARD_SIZE, MAX_COUNT


@dataclass(frozen=True)
class Names:
    """What a scenario's effects can name, each with the number that compiled rules know it by."""

    abilities: Mapping[str, int]
    pieces: Mapping[str, int]
    enemies: Mapping[str, int]


@dataclass(frozen=True)
class Key:
    """A key of an effect's table. All the effects that have a key of one name share its limits and description.

    Its value is a number within `limits`, or else a word from `choices`. The effect's rule finds the number, or the
    word's number, in the field of `EffectDef` that `field` names. A key with no default must be given, unless it
    `replaces` another.
    """

    name: str
    description: str
    limits: tuple[int, int] | None = None
    choices: Callable[[Names], Mapping[str, int]] | None = None
    noun: str = ""  # What its number counts, or what its word names
    field: str = "amount"
    default: int | str | None = None
    replaces: str = ""  # A key of the same effect that this one may be given instead of
    check: Callable[[Any], str] = lambda value: ""  # Returns the problem with a value, or an empty string

    def with_default(self, default: int | str) -> "Key":
        """Return the same key with that default."""
        return replace(self, default=default)

    def encode(self, value: Any, names: Names) -> int:
        """Return a checked value as the number that compiled rules read."""
        return self.choices(names)[value] if self.choices else int(value)


def _check_turns(turns: int) -> str:
    """Return an error message if the duration is 0, or else an empty string."""
    return "" if turns else "it must last at least 1 turn"


def non_kings(names: Names) -> dict[str, int]:
    """Return the kinds of piece that an effect may make."""
    return {name: kind for name, kind in names.pieces.items() if name != "king"}


TURNS = Key("turns", f"a number of turns, up to {MAX_COUNT}", (0, MAX_COUNT), noun="turn", check=_check_turns)
TILES = Key("tiles", f"a number of tiles to push or pull, from 1 to {MAX_BOARD_SIZE}", (1, MAX_BOARD_SIZE), noun="tile")
AMOUNT = Key("amount", f"a number from 1 to {MAX_COUNT}", (1, MAX_COUNT), noun="point")
LIMIT = Key("limit", f"a number from 1 to {MAX_COUNT}", (1, MAX_COUNT))
REGAIN = Key("regain", f"tiles a turn, up to {MAX_BOARD_SIZE}", (0, MAX_BOARD_SIZE), field="extra")
PIECE = Key(
    "piece",
    "pawn, knight, bishop, rook, queen or a piece of your own; to summon, also copy",
    choices=non_kings,
    noun="piece",
    field="extra",
)
ENEMY = Key(
    "enemy",
    "the name of an enemy type",
    choices=lambda names: names.enemies,
    noun="enemy type",
    field="enemy",
    replaces="piece",
)
TO = Key("to", "the key of an ability", choices=lambda names: names.abilities, noun="ability", field="immune_to")

STANDARD_KEYS = TURNS, TILES, AMOUNT, LIMIT, REGAIN, PIECE, TO
