"""How an enemy behaviour is declared: its kind of mechanic, its numbers, and its view of an enemy type."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rogueboard.ecs.columns import Static
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.mechanic import Allocator, Mechanic
from rogueboard.systems.board.pieces.kinds import Offsets

NEW = Allocator(
    slots=[82, *range(480, 512)],
    events=[17, *range(10, 16), 22, 23, *range(114, 126)],
    causes=[16, 18, 19, 22, *range(12, 16), 27, *range(74, 79)],
    planes=range(88, 125),
)

MAX_OFFSET = 15
MAX_OFFSETS = 256

Offset = Annotated[list[Annotated[int, Field(ge=-MAX_OFFSET, le=MAX_OFFSET)]], Field(min_length=2, max_length=2)]
OffsetList = Annotated[list[Offset], Field(min_length=1, max_length=MAX_OFFSETS)]
OFFSET_LIST = f"a list of [dx, dy] offsets of at most {MAX_OFFSET}"  # For the descriptions of settings

TypeValues = Mapping[str, Any]  # One [enemy.NAME] table, by key. A key with no value may be missing.


class Topic(IntEnum):
    """The lines of an enemy's card, from the top."""

    ATTACK = 0
    AREA = 1
    BODY = 2
    MOVEMENT = 3
    SPECIAL = 4


@dataclass(kw_only=True)
class TypeSpec:
    """An enemy type while its level is being built. Behaviours may change the fields from `reach` on."""

    name: str
    table: Any  # Its [enemy.NAME] table, checked
    kind: int  # Its row in `UnitKind`, `EnemyType` and every behaviour's table of types
    count: int  # How many of it the level spawns
    reach: int  # The distance from which it attacks
    steps: Offsets = ()
    slides: bool = False
    # The tiles that its strike covers, measured from the target. `choose_pattern` picks among several of one length.
    patterns: Sequence[Offsets] = (((0, 0),),)
    body_tiles: int = 1  # The most that its body can strike besides
    standoff: int = 0  # It steps no nearer than this to a piece.
    filters_targets: bool = False  # Whether the hook `rejects_target` is asked about each piece that it sees

    @property
    def strike_tiles(self) -> int:
        """The most tiles that one of its strikes can cover."""
        return len(self.patterns[0]) + self.body_tiles


@dataclass(frozen=True, kw_only=True)
class Behaviour(Mechanic):
    """Something that enemies do. A level installs it only if a [[spawn]] table names a type that `uses` it.

    `settings` has the keys that it adds to every [enemy.NAME] table. Give a new key the default None, so that the
    settings of other levels stay as they are. Only the fields are copied, so check keys against each other in
    `configure`. `rule_text` is its clause on the card of a type that uses it, and may have the blank {reach}.
    Its rules are systems, or implement the hooks of `systems/enemies/hooks.py`.
    """

    kind: ClassVar[str] = "behaviour"

    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # The values that it adds to `attack` or `ai`
    uses: Callable[[TypeValues], bool] = lambda values: True  # Whether a type has it
    applies: Callable[[Any], bool] = lambda settings: True  # A further condition, on the whole level's settings
    rule_key: str = ""  # The key of [rules] that switches it on, if one does. `rule_text` may have it as a blank.
    configure: Callable[[TypeSpec], None] = lambda spec: None  # Checks and adjusts every type, even one that is unused
    # Fills its static columns, given the types that use it and the level's settings
    install: Callable[[BoardBuilder, list[TypeSpec], Any], None] = lambda builder, users, settings: None
    off: Mapping[str, Any] = field(default_factory=dict)  # The values with which `ablate` takes it from a type
    # Yields a key and a doubt about it for `check`, given a type and the keys that its author wrote
    warnings: Callable[[TypeValues, set[str]], Iterable[tuple[str, str]]] = lambda values, written: ()

    topic: Topic | None = Topic.SPECIAL  # The card's line for `rule_text`, or None to leave it off the card
    other_clauses: Callable[[TypeValues], Mapping[Topic, str]] = lambda values: {}  # For further lines of the card
    crowd_verbs: Mapping[str, str] = field(default_factory=dict)  # By kind and cause, as in "12 enemies advance"
    attack_causes: Sequence[str] = ()  # The causes of strikes, which follow a warning
    step_causes: Sequence[str] = ()  # The causes of moves that enemies make by themselves
    arrival_causes: Sequence[str] = ()  # The causes of spawns, which the account of a death leaves out

    def is_on(self, rules: Mapping[str, Any]) -> bool:
        """Return whether a level with that [rules] table may have it."""
        return not self.rule_key or bool(rules.get(self.rule_key))

    def clauses(self, values: TypeValues) -> dict[Topic, str]:
        """Return what it adds to the card of a type that uses it. An empty clause adds nothing."""
        own = {} if self.topic is None else {self.topic: self.describe(values)}
        return {**own, **self.other_clauses(values)}

    def switches(self, settings: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield a switch for each spawned type that uses it, if it declares `off`, and one for its `rule_key`."""
        if self.rule_key:
            yield self.title.lower(), {f"rules.{self.rule_key}": type(settings["rules"][self.rule_key])()}
        for name in dict.fromkeys(spawn["enemy"] for spawn in settings["spawn"] if spawn["count"]):
            if self.off and self.uses(settings["enemy"][name]):
                yield f"{name}'s {self.key}", {f"enemy.{name}.{key}": value for key, value in self.off.items()}


def set_type_rows(builder: BoardBuilder, column: type[Static], rows: Mapping[int, tuple[int, ...]]) -> None:
    """Fill a column that has a row for each kind of unit. The kinds that `rows` leaves out get zeros."""
    blank = (0,) * len(column.dtype_.names or ())
    builder.tables[column] = [rows.get(kind, blank) for kind in range(len(builder.kinds))]


def describe_targets(reach: int) -> str:
    """Return the pieces that an attack with that reach can hit, in a card's words."""
    return "an adjacent piece" if reach == 1 else f"a piece up to {reach} tiles away"
