"""`RogueState`: everything that a run has drawn and changed so far, apart from the board being played."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt

from rogueboard.scenarios.config.rogue_settings import RewardKind
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.settings import PrintableStr

BOSS = "boss"  # The `way` and the `goal` of a boss's node
KING, PAWN = "king", "pawn"


@dataclass(frozen=True, slots=True)
class Soldier:
    """One piece of the army. `name` is empty for the king, and `boards` counts those that it has come through."""

    id: NonNegativeInt
    piece: str
    character: str | None = None
    name: PrintableStr = ""
    boards: NonNegativeInt = 0
    is_promoted: bool = False

    @property
    def label(self) -> str:
        """What a sentence calls it: "Cirno", "Ada the rook" or "your king"."""
        if not self.name:
            return f"your {self.piece}"
        return self.name if self.character else f"{self.name} the {self.piece}"


@dataclass(frozen=True, slots=True)
class Node:
    """One stop on the route. Its `key` is like "3b", for the second `lane` of the third `step`. Both count from 0.

    `enemies` has the type of each of a level's enemies, in the order of arrival. A boss has none, and no `rating`.
    """

    key: PrintableStr
    step: NonNegativeInt
    lane: NonNegativeInt
    world: str
    way: str
    goal: str
    rating: int | None
    enemies: tuple[str, ...]
    next: tuple[str, ...]

    @property
    def is_boss(self) -> bool:
        """Whether it is a game of chess against a world's boss."""
        return self.way == BOSS


@dataclass(frozen=True, slots=True)
class Reward:
    """Something on offer. `items` has the kinds of its pieces, or the key of its one character or relic."""

    kind: RewardKind
    items: tuple[str, ...]

    @property
    def key(self) -> str:
        """The action that takes it, such as "pieces:rook+pawn" or "character:cirno"."""
        return f"{self.kind}:{'+'.join(self.items)}"


@dataclass(frozen=True, slots=True)
class Battle:
    """How the board of one node went. `reason` is that of its outcome.

    The army `withdrew` if it neither won nor lost its king. `lost` are gone for good, while `returned` fell and came
    back. `promoted` keep their new kinds, and `joined` came of themselves afterwards.
    """

    node: str
    title: PrintableStr
    result: Literal["won", "withdrew", "lost"]
    reason: PrintableStr
    moves: NonNegativeInt
    slain: NonNegativeInt
    lost: tuple[Soldier, ...] = ()
    returned: tuple[Soldier, ...] = ()
    promoted: tuple[Soldier, ...] = ()
    joined: tuple[Soldier, ...] = ()


class Notes(BaseModel, defer_build=True):
    """What a client keeps with a run. It is saved, but is no part of the digest."""

    id: PrintableStr = ""
    seconds: NonNegativeInt = 0
    daily: PrintableStr = ""  # The date whose seed it has
    hints: NonNegativeInt = 0


class RogueState(BaseModel, defer_build=True):
    """A run's progress, as its save holds it. Every value is immutable, so a shallow copy is independent.

    `route` has every node, by step and then by lane. `trail` is a hash of every finished board.
    """

    route: tuple[Node, ...] = Field(min_length=1)
    army: tuple[Soldier, ...]
    enlisted: NonNegativeInt  # The id of the next soldier
    met: tuple[str, ...] = ()  # The characters who have ever joined
    relics: tuple[str, ...] = ()
    promotions: NonNegativeInt = 0  # Those that may still be kept in this world
    node: str | None = None  # The one being played
    battles: tuple[Battle, ...] = ()
    offers: tuple[Reward, ...] = ()
    picks: NonNegativeInt = 0  # How many of the offers may still be taken
    trail: str = ""
    outcome: Outcome | None = None

    def node_at(self, key: str) -> Node:
        """Return the node with that key. Raises StopIteration."""
        return next(node for node in self.route if node.key == key)

    @property
    def ways(self) -> list[Node]:
        """The nodes that follow the last finished board."""
        if not self.battles:
            return [node for node in self.route if node.step == 0]
        return [self.node_at(key) for key in self.node_at(self.battles[-1].node).next]

    @property
    def steps(self) -> int:
        """The number of boards in a whole run."""
        return self.route[-1].step + 1
