"""How a cheat is declared: its kind of mechanic, its numbers and the parts of its settings table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.mechanic import Allocator, Mechanic
from rogueboard.systems.board.settings import SettingsTable
from rogueboard.systems.board.start_position import StartPosition

NEW = Allocator(
    slots=[*range(143, 169), *range(400, 448)],
    events=[*range(28, 32), *range(86, 100)],
    causes=[*range(28, 42), *range(49, 52)],
    planes=range(48),
)
OWN_CAUSES = range(52, 60)  # For a scenario's own cheats, which it names

MAX_TURNS = 1000

Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Count = Annotated[int, Field(ge=0, le=MAX_TURNS)]

# For the descriptions of settings
TURNS_RANGE = f"from 1 to {MAX_TURNS}"
COUNT_RANGE = f"from 0 to {MAX_TURNS}"
EVERY = f"the boss's turns from one use to the next, {TURNS_RANGE}"
FIRST = f"the boss's turn of the first use, {TURNS_RANGE}"
FIRST_OR_EVERY = f"{FIRST}; by default, the same as `every`"


class CheatTable(SettingsTable):
    """The base class of every [cheats.KEY] table."""

    enabled: bool = Field(True, description="true or false")


CheatTables = Mapping[str, Any]  # Each [cheats.KEY] table that a scenario has, enabled or not


@dataclass(frozen=True, kw_only=True)
class Cheat(Mechanic):
    """A cheat, which a scenario switches on with a [cheats.KEY] table. Each function gets that table, checked."""

    kind: ClassVar[str] = "cheat"

    settings: type[CheatTable]
    # Fills its static columns from its table
    install: Callable[[BoardBuilder, Any, CheatTables], None] = lambda builder, table, cheats: None
    install_priority: int = 0  # Lower ones are installed first.
    arrange: Callable[[StartPosition, Any], None] = lambda start, table: None  # Changes the opening position
    warnings: Callable[[BoardBuilder, Any, CheatTables], Iterable[str]] = (
        lambda builder, table, cheats: ()
    )  # For `check`
    has_taunts: bool = True  # Whether it is announced under its own titles, which a boss may have taunts for

    def switches(self, settings: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield the cheat's name with the override that switches it off, for `ablate`."""
        yield self.key, {f"cheats.{self.key}.enabled": False}


def is_enabled(cheats: CheatTables, key: str) -> bool:
    """Return whether the scenario has that cheat switched on."""
    return key in cheats and bool(cheats[key].enabled)
