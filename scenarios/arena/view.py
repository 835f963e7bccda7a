"""What a renderer sees of a fight. Lengths are in pixels from the arena's lower left, and times in frames."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.components import PIECES


class Box(NamedTuple):
    """A rectangle, given by its edges."""

    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Move:
    """A move's frame data. `kind` is strike, shot, pillar, roll, blink, warp, stance, flight, flask or counter.

    `look` names its picture. A strike with several `hits` spreads them over its active frames.
    """

    key: str
    title: str
    kind: str
    look: str
    startup: int
    active: int
    recovery: int
    reach: int = 0
    hits: int = 1
    cost: int = 0
    cooldown: int = 0
    unblockable: bool = False
    drain: int = 0
    travel: int = 0  # How far it carries the fighter


@dataclass(frozen=True, slots=True)
class FighterInfo:
    """A fighter's stats.

    `moves` has the key of its move for attack, shoot, special, dodge and jump (a flight). `like` is the usual piece
    that a scenario's own fighter starts from, and `look` the picture that it has been given, if any.
    """

    key: str
    role: str
    health: int
    attack: int
    defense: int
    stamina: int
    jumps: int
    moves: dict[str, str]
    like: str = ""
    look: str = ""

    @property
    def body(self) -> str:
        """The usual piece on whose body it is drawn."""
        return self.look if self.look in PIECES else self.like or self.key


@dataclass(frozen=True, slots=True)
class Fighter:
    """One fighter in one frame. `x` is its middle and `y` its feet. `facing` is 1 for right and -1 for left.

    `kind` is a fighter's or a boss's key. `kit` is the fighter whose moves it has, if any: a boss may mirror one.
    `piece` is the usual piece on whose body that fighter is drawn.
    `state` is idle, walk, air, block, windup, active, recovery, hurt, stunned or down. During a `move`, `age` is its
    frame from 1; it stands still while a shot is charged, a blow is delayed, or a stance or a flight is kept up.
    `marks` may hold invulnerable, parrying, exhausted, empowered, burning, flame, heavy and wary.
    `busy` counts the frames until it can act again, as far as is known, and `cooldown` until its special is ready.
    """

    id: int
    side: str
    kind: str
    piece: str | None
    x: float
    y: float
    width: float
    height: float
    facing: int
    health: float
    max_health: float
    stamina: float
    max_stamina: float
    state: str = "idle"
    move: str | None = None
    age: int = 0
    charge: float = 0.0  # From 0 to 1
    busy: int = 0
    cooldown: int = 0
    flasks: int = 0
    marks: frozenset[str] = frozenset()
    buttons: frozenset[str] = frozenset()
    hitbox: Box | None = None
    kit: str | None = None

    @property
    def hurtbox(self) -> Box:
        """The box in which it can be hit."""
        return Box(self.x - self.width / 2, self.y, self.x + self.width / 2, self.y + self.height)


@dataclass(frozen=True, slots=True)
class Shot:
    """A projectile, or a pillar, whose `direction` is 0. While `wait` is above 0 it is only a warning."""

    id: int
    side: str
    move: str
    box: Box
    direction: int
    wait: int = 0
    charge: float = 0.0


@dataclass(frozen=True, slots=True)
class Riddle:
    """A boss's open question.

    The buttons answer-1, answer-2 and answer-3 choose. `frames_left` is None if there is no time limit.
    """

    question: str
    answers: tuple[str, ...]
    frames_left: int | None


@dataclass(frozen=True, slots=True)
class Happening:
    """An event in a duel, which happened to or was done by `fighter`, at `x` and `y`. `amount` is health, unless noted.

    `fighter` acts in: begin (a `move`), fire, jump, land, warp, heal, exhaust, refuse (cause: stamina, cooldown, wall
    or flasks), mistime (cause: early or late; `amount` is frames; only in training), and predictable (it has begun to
    spam, and bots adapt to that).
    `fighter` is on the receiving end of `other`'s `move` in: hit, block, parry, evade, reflect, burn and knockout.
    Against a boss there are also: phase (`amount` is its number from 1), adapt (the cause names the habit),
    riddle (cause: asked, right, wrong or late), scorch (a lore entry burns) and say, which has the boss's `words`.
    The last is end, whose cause is the outcome's reason.
    """

    kind: str
    cause: str
    frame: int
    fighter: int | None = None
    other: int | None = None
    move: str | None = None
    amount: float = 0.0
    x: float = 0.0
    y: float = 0.0
    words: str = ""


@dataclass(frozen=True)
class BossInfo:
    """An arena boss. `phases` has the health of each, in order."""

    key: str
    name: str
    look: str
    phases: tuple[int, ...]
    lines: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    riddles: tuple[tuple[str, str, str, str], ...] = field(default=(), repr=False)  # A question, its answer, two others


@dataclass(frozen=True, slots=True)
class Appearance:
    """The unit that a fighter stands for on a board: what players call it, its side there, and its look.

    `enemy` is the key of its enemy type, and `character` that of the character whose `emblem` it has, if any.
    """

    name: str
    side: str
    look: str = ""
    enemy: str = ""
    character: str = ""
    emblem: str = ""


@dataclass(frozen=True)
class Staging:
    """Where a fight is shown, and who is shown in it. No rule reads it.

    `theme` and `scenery` are as a board's. With no theme, a boss is in its own hall. `appearances` is by side.
    """

    theme: str = ""
    scenery: dict[str, str] = field(default_factory=dict)
    appearances: dict[str, Appearance] = field(default_factory=dict)


@dataclass(frozen=True)
class DuelInfo:
    """The part of a fight that never changes. `attacker` loses a tie. `players` is human or a bot, for each side."""

    title: str
    description: str
    width: int
    height: int
    players: dict[str, str]
    kits: dict[str, FighterInfo]
    moves: dict[str, Move]
    attacker: str = "white"
    training: bool = False
    boss: BossInfo | None = None
    staging: Staging = field(default_factory=Staging, compare=False)

    @cached_property
    def roster(self) -> list[str]:
        """The keys of `kits` in the order that the rules number them: the six pieces, and then the scenario's own."""
        return list(dict.fromkeys([*PIECES, *self.kits]))

    def kit_of(self, fighter: Fighter) -> FighterInfo | None:
        """Return the stats and moves that the fighter uses, or None for a boss that has its own."""
        return self.kits.get(fighter.kit or fighter.piece or "")

    def name_of(self, fighter: Fighter) -> str:
        """Return what players call the fighter, such as "Knight", "Grunt" or "Reimu"."""
        appearance = self.staging.appearances.get(fighter.side)
        return appearance.name if appearance else fighter.kind.title()

    def title_of(self, move: Move, fighter: Fighter) -> str:
        """Return what players call a fighter's move. An enemy that borrows a piece's attack does not take its name."""
        appearance, kit = self.staging.appearances.get(fighter.side), self.kit_of(fighter)
        is_borrowed = appearance and appearance.enemy and kit and kit.key in PIECES
        return "Attack" if is_borrowed and kit and kit.moves.get("attack") == move.key else move.title

    def owner_of(self, fighter: Fighter) -> str:
        """Return the side that the fighter belongs to, such as "White", or "" if its name alone tells who it is."""
        appearance = self.staging.appearances.get(fighter.side)
        if appearance and appearance.enemy:
            return ""
        return (appearance or fighter).side.title()


@dataclass(frozen=True)
class Frame:
    """One frame of a fight. White is fighter 0. `health` has each side's present and full health, over all phases.

    The outcome's reason is knockout, timeout or tie. A timeout against a boss has no winner.
    """

    ring: DuelInfo = field(repr=False)
    number: int
    fighters: tuple[Fighter, ...]
    shots: tuple[Shot, ...]
    health: dict[str, tuple[float, float]]
    frames_left: int | None = None
    outcome: Outcome | None = None
    phase: int = 1
    riddle: Riddle | None = None
