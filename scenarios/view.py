"""What a renderer sees of a game on a board: plain, frozen values that no later move can change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from rogueboard.scenarios.event import Event as Event
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES
from rogueboard.systems.board.geometry import tile_name


@dataclass(frozen=True, slots=True)
class Unit:
    """A piece or an enemy. `x` and `y` are its lower left file and rank, from 0. Pieces have no `hp`.

    Against a boss, `marks` may hold shielded, charging, invulnerable, and pretender for a king that is not royal.
    Among spells it may hold frozen, rooted or stunned (for `held` turns), warded, angry, doll and boosted.
    `charges` are in the order of `Scene.abilities_of`: None where none is needed, and -1 where one is used up.
    `cooldowns` are the turns that each must still wait, in a game that has any. `abilities` has the keys of any that
    are not just its character's.
    `energy` is what is left, and the most. `wounds` is the share of its health that a duel has left it without.
    `champion` is the key of the arena boss who fights its duels.
    """

    id: int
    kind: str
    side: str
    x: int
    y: int
    width: int = 1
    height: int = 1
    hp: int | None = None
    character: str | None = None
    marks: tuple[str, ...] = ()
    charges: tuple[int | None, ...] = ()
    energy: tuple[int, int] | None = None
    held: int = 0
    wounds: float = 0.0
    champion: str | None = None
    abilities: tuple[str, ...] = ()
    cooldowns: tuple[int, ...] = ()
    armour: int = 0

    @property
    def tile(self) -> str:
        """The name of its lower left tile, such as "e4"."""
        return tile_name(self.x, self.y)

    @property
    def cells(self) -> list[tuple[int, int]]:
        """The file and rank, from 0, of each tile that it covers."""
        return [(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]

    @property
    def tiles(self) -> frozenset[str]:
        """The names of the tiles that it covers."""
        return frozenset(tile_name(x, y) for x, y in self.cells)


@dataclass(frozen=True, slots=True)
class Telegraph:
    """A strike that will land after the next move. `unit` is the enemy's id, and `attack` is melee or ranged.

    One with `push` moves the pieces that it hits by so many tiles, instead of killing them.
    """

    unit: int
    attack: str
    target: str
    tiles: tuple[str, ...]
    push: int = 0
    ability: str = ""  # The key of the ability that lands, if `attack` is "ability"


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game: the side that won, or None for a draw, and the `reason` why it ended."""

    winner: str | None
    reason: str


@dataclass(frozen=True, slots=True)
class EnemyType:
    """What a player may know of a type of enemy. `traits` are short sentences, and `name` is empty if it has none."""

    look: str
    hp: int
    reach: int
    traits: tuple[str, ...]
    name: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Terrain:
    """A kind of terrain, and the file and rank of each of its `tiles`. `traits` are short sentences.

    A `hazard` kills or hurts. The tiles of one that `blocks` are among the board's walls too.
    """

    name: str
    tiles: tuple[tuple[int, int], ...]
    symbol: str = ""
    look: str = ""
    colour: str = ""
    description: str = ""
    traits: tuple[str, ...] = ()
    hazard: bool = False
    blocks: bool = False
    slippery: bool = False


@dataclass(frozen=True, slots=True)
class PieceType:
    """A kind of piece that a scenario describes. `letter` is a capital, and `worth` is in pawns.

    `moves` is a sentence, which is empty for a usual piece.
    """

    letter: str
    moves: str
    worth: int
    look: str = ""
    description: str = ""


@dataclass(frozen=True, slots=True)
class Cheat:
    """One of a boss's cheats. `key` is its name in a scenario file, and `rule` says what it does."""

    key: str
    title: str
    rule: str


@dataclass(frozen=True, slots=True)
class SecondPhase:
    """How a boss presents its second phase. With no `theme`, the board stays as it is."""

    title: str = "The second phase"
    greeting: str = ""
    summary: str = "The armies are back at the start."
    theme: str = ""


@dataclass(frozen=True)
class Boss:
    """The cheating opponent in a game of chess, with its cheats and the lines that it says."""

    name: str
    portrait: str
    cheats: tuple[Cheat, ...]
    taunts: dict[str, tuple[str, ...]]
    blast_radius: int = 0
    moods: dict[str, str] = field(default_factory=dict)  # Its own pictures for "gloating" and "beaten"
    title: str = ""
    summary: str = ""  # How it cheats, in a line
    colour: str = ""
    entrance: str = ""  # How its army arrives
    defeat: str = ""  # How its army is routed
    second_phase: SecondPhase = SecondPhase()


@dataclass(frozen=True, slots=True)
class Champion:
    """An arena boss who fights for a piece."""

    name: str
    look: str


@dataclass(frozen=True, slots=True)
class Countdown:
    """When a cheat is next due.

    A cheat fires after the boss's next move if `turns` is 1. One that is under way or waiting has only a `note`.
    """

    cheat: str
    turns: int | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class MarkedTiles:
    """Tiles that a mechanic has marked. `text` says what will happen there.

    With neither a `look` nor a `colour`, they are drawn as a danger.
    """

    title: str
    text: str
    tiles: tuple[str, ...]
    look: str = ""
    colour: str = ""

    @property
    def is_danger(self) -> bool:
        """Whether the tiles are drawn, and told of, as a warning."""
        return self.look == "warning" or not (self.look or self.colour)


@dataclass(frozen=True, slots=True)
class TileAbility:
    """The `charges` that an ability of terrain has left on one tile, if it needs any, and the turns it must wait."""

    tile: str
    ability: str
    charges: int | None
    cooldown: int


@dataclass(frozen=True, slots=True)
class Goal:
    """One of White's goals, under its `key` of [goal]. If it `wins`, meeting it wins; if not, breaking it loses.

    `progress` is in words, and also `done` out of `total` unless that is 0. `tiles` are those to reach.
    """

    key: str
    text: str
    wins: bool
    progress: str = ""
    done: int = 0
    total: int = 0
    tiles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Counter:
    """A number in a mod's state, which belongs to a `side` or else to the whole game."""

    title: str
    value: int
    side: str | None = None


@dataclass(frozen=True, slots=True)
class ActionType:
    """A kind of action that a mod adds. `notation` is how it is written, with {piece}, {source} and {target}."""

    title: str
    text: str
    notation: str


@dataclass(frozen=True, slots=True)
class Ability:
    """An ability. `owners` are the tables, other than characters', that have it, such as "enemy.bomber".

    `rule` says what it does and `price` what it takes. `cost` is the points for a use without a charge.
    """

    key: str
    title: str
    trigger: str
    rule: str
    price: str
    cost: int | None
    look: str
    owners: tuple[str, ...] = ()
    charges: int | None = None  # Those that an owner starts with, if it needs any
    barred: tuple[str, ...] = ()  # The sides for which it never fires
    relic: str = ""  # The key of the [relic.NAME] table that gives it, if one does

    @property
    def is_chosen(self) -> bool:
        """Whether a player decides when to use it, as a cast or a reaction."""
        return self.trigger in ("cast", "reaction")


@dataclass(frozen=True, slots=True)
class Relic:
    """A relic that a `side` holds, with the keys of its abilities. One that `sleeps` does nothing against this boss."""

    key: str
    side: str
    title: str
    description: str
    look: str
    abilities: tuple[str, ...]
    sleeps: bool = False


@dataclass(frozen=True, slots=True)
class Character:
    """A character who stands in for a `piece`. `abilities` has the keys of her abilities."""

    key: str
    name: str
    piece: str
    tags: tuple[str, ...]
    abilities: tuple[str, ...]
    moves: str
    emblem: str
    look: str = ""


@dataclass(frozen=True, slots=True)
class Spot:
    """A side's marker or gap, its aura from `tile` to `corner`, or the tile that its `character` will return to."""

    side: str
    tile: str
    corner: str | None = None
    character: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """A decision within a turn, about the piece on `tile`.

    It is a reaction to its move to `target`, its next bite, its next pick for an `ability`, the corner that is
    opposite `target`, or its duel with the piece on `target`.
    """

    kind: str
    tile: str
    target: str | None = None
    ability: str | None = None


@dataclass(frozen=True)
class BoardInfo:
    """The part of a scene that never changes."""

    title: str
    description: str
    goal: str
    width: int
    height: int
    max_turns: int | None
    walls: tuple[tuple[int, int], ...]
    enemies: dict[str, EnemyType]
    players: dict[str, str] = field(default_factory=dict)
    boss: Boss | None = None
    names: dict[str, str] = field(default_factory=dict)  # Of the people who played an imported game
    result: str = ""  # As its file gives it
    characters: dict[str, Character] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    duels: bool = False
    sentences: dict[str, str] = field(default_factory=dict)  # For mods' events, by cause
    forbidden: str = ""  # Why a mod refuses a move
    zones: tuple[tuple[str, int, int, int, int], ...] = ()  # Of mods: a name, a lower left file and rank, and a size
    theme: str = "castle"
    champions: dict[str, Champion] = field(default_factory=dict)
    zone_colours: dict[str, str] = field(default_factory=dict)  # By a zone's name, if its mod has chosen one
    champions_only: bool = False  # Whether the only duels are those of champions
    actions: dict[str, ActionType] = field(default_factory=dict)  # Those that mods add, by key
    scenery: dict[str, str] = field(default_factory=dict)  # Its own pictures for "light", "dark", "wall" and "backdrop"
    terrain: dict[str, Terrain] = field(default_factory=dict)
    pieces: dict[str, PieceType] = field(default_factory=dict)  # Those that have a [piece.NAME] table
    music: str = ""  # The track that the scenario names, if any
    relics: tuple[Relic, ...] = ()  # Those that have a [relic.NAME] table

    @cached_property
    def terrain_at(self) -> dict[tuple[int, int], str]:
        """The key of the terrain on each tile that has any, by its file and rank."""
        return {cell: key for key, terrain in self.terrain.items() for cell in terrain.tiles}

    def kind_name(self, kind: str) -> str:
        """Return what players call a kind of unit: an enemy type's `name`, or else the kind itself."""
        return (self.enemies[kind].name if kind in self.enemies else "") or kind

    @property
    def piece_letters(self) -> dict[str, str]:
        """The capital letter of every kind of piece, usual or not."""
        own = {kind: piece.letter for kind, piece in self.pieces.items()}
        return dict(zip(PIECES, PIECE_LETTERS, strict=True)) | own

    def abilities_of(self, owner: str) -> list[Ability]:
        """Return the abilities of an owner such as "enemy.bomber", "piece.rook", "terrain.lava" or "relics.white"."""
        return [ability for ability in self.abilities.values() if owner in ability.owners]

    @property
    def is_chess(self) -> bool:
        """Whether Black has an army and takes turns."""
        return "black" in self.players


@dataclass(frozen=True, slots=True)
class Status:
    """The state of a game apart from its units: whose turn it is, the result, and what is about to happen.

    `turn` counts the turns so far. `next_wave` is the turn after which more enemies are due, or in chess the move.

    In chess, `move` is the number on the scoresheet, `castling` the rights as in FEN, and `check` the tile of a king in
    check. `slams` has the first and last tile of each open slam. When a slam is due this round, `possible_slams` has
    the first and last of the further tiles of each file that the moves before it could open. `jumping` is the tile of
    a horse whose jump is the open question, and `banned` a move that has been undone and may not be played again.
    `unbound` names the sides whose kings ignore check, and can be taken. `marked` has any other mechanic's tiles.
    """

    turn: int
    to_move: str | None
    outcome: Outcome | None
    pieces_lost: int
    enemies_left: int
    enemies_to_come: int
    next_wave: int | None
    move: int = 0
    check: str | None = None
    castling: str = ""
    unbound: tuple[str, ...] = ()
    countdowns: tuple[Countdown, ...] = ()
    slams: tuple[tuple[str, str], ...] = ()
    jumping: str | None = None
    banned: tuple[str, str] | None = None
    points: dict[str, int] = field(default_factory=dict)
    markers: tuple[Spot, ...] = ()
    gaps: tuple[Spot, ...] = ()
    auras: tuple[Spot, ...] = ()
    returning: tuple[Spot, ...] = ()
    question: Question | None = None
    possible_slams: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # A forecast, which no replay needs
    marked: tuple[MarkedTiles, ...] = field(default=(), compare=False)  # So are these
    goals: tuple[Goal, ...] = ()  # Empty unless the scenario sets some
    # The state of mods, which a replay may lack
    counters: tuple[Counter, ...] = field(default=(), compare=False)
    pockets: dict[str, dict[str, int]] = field(default_factory=dict, compare=False)  # By side, and then by kind
    tile_abilities: tuple[TileAbility, ...] = field(default=(), compare=False)  # Those that are not as they began

    @property
    def must_go_on(self) -> bool:
        """Whether the open question is a further pick or capture that cannot be declined, since the check stands."""
        further = self.question is not None and self.question.kind in ("pick", "bite")
        return further and self.check is not None and self.to_move not in self.unbound


@dataclass(frozen=True)
class Scene:
    """One position of a game on a board. `units` is by id, and `telegraphs` is in the order that they will strike."""

    stage: BoardInfo
    status: Status
    units: dict[int, Unit]
    telegraphs: tuple[Telegraph, ...]

    @cached_property
    def occupants(self) -> dict[tuple[int, int], Unit]:
        """The unit on each occupied tile, by its file and rank."""
        return {cell: unit for unit in self.units.values() for cell in unit.cells}

    @property
    def is_second_phase(self) -> bool:
        """Whether the boss has lost its extra kings, and has started the game over."""
        return Countdown("on-top", note="over") in self.status.countdowns

    def abilities_of(self, unit: Unit) -> tuple[str, ...]:
        """Return the keys of the unit's abilities. A side's relics are its king's, or else its first piece's."""
        return unit.abilities or (self.stage.characters[unit.character].abilities if unit.character else ())

    def name_of(self, unit: Unit) -> str:
        """Return the unit's name for a sentence: its character's name, or its kind, as in "the rook"."""
        return (
            self.stage.characters[unit.character].name if unit.character else f"the {self.stage.kind_name(unit.kind)}"
        )

    @cached_property
    def highlighted(self) -> frozenset[str]:
        """The tiles that enemies will strike after the next move."""
        return frozenset(tile for telegraph in self.telegraphs for tile in telegraph.tiles)

    @cached_property
    def marked_tiles(self) -> frozenset[str]:
        """The tiles that any other mechanic has marked."""
        return frozenset(tile for mark in self.status.marked for tile in mark.tiles)


class Renderer(Protocol):
    """The interface of a renderer. Pass one to `Game.watch` or `Replay.watch`."""

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Draw the scene that the events led to. There are none at the start or after an undo."""
