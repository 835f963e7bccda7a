"""Builds a scenario's layout. The builder starts with the board, and each rule set adds its columns and rules."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Column, Component, State, Static
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.kernels import AnyKernel, AnyRule
from rogueboard.ecs.world import Family, Layout, Rows, Tables, World
from rogueboard.systems.board import components as c
from rogueboard.systems.board import start_position
from rogueboard.systems.board.events import record_event_units
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.mechanic import Mechanic
from rogueboard.systems.board.pieces.kinds import Offsets, PieceKind, Ranges, nearest_usual_kind, ranges_of
from rogueboard.systems.board.planes import Reading, ReadingList, collect_readings
from rogueboard.systems.board.settings import MAX_UNITS, BoardSettings, SettingError
from rogueboard.systems.board.turn import execute_move, place_start_position, turn
from rogueboard.systems.board.units import count_material

# Each side's step forwards, and the side that plays after it when there are four: clockwise
_FACINGS = ((0, 1, c.RED), (0, -1, c.BLUE), (1, 0, c.BLACK), (-1, 0, c.WHITE))

_MAX_KINDS = 127

NESTED_ACTION_LISTS = 4  # Of actions, one above another: a bot's, a cheat's, and those that judge a trial

BOARD_FAMILY = Family(fixed_columns={*scheduler.CORE_COLUMNS, c.Board, c.SideInfo, c.GameState, c.EnPassant, c.Army})


def _as_byte(bits: int) -> int:
    """Four sides have eight rights to castle, and the last is the sign."""
    return (bits ^ 128) - 128


class BoardBuilder:
    def __init__(self, settings: BoardSettings, start: start_position.StartPosition, longest_leap: int) -> None:
        """Start the layout with the chess piece kinds, the start position's pieces and the terrain."""
        self.opening = start
        height, width = self.opening.cells.shape
        self.geometry = Geometry(width, height, longest_leap)
        self.walls = self.opening.cells == start_position.WALL
        self.sides = c.SIDES[: start.sides]
        self.piece_kinds = start.kinds  # The first rows of UnitKind: the usual six, and then the scenario's own
        self.piece_names = [kind.name for kind in start.kinds]
        self.promotions = [number for number, kind in enumerate(start.kinds) if kind.promotion]
        self.fighters = list(c.PIECES)  # What `UnitKind.fighter` may stand for
        self.kinds: list[str] = []
        self.kind_ranges: list[Ranges] = []
        self.spells: list[str] = []  # The abilities and the characters that an action's detail may stand for
        self.characters: list[str] = []
        self.units = 0
        self.events = 16  # The most that one round can record
        self.goal = ""
        self.has_opponent = start.has_opponent_army(settings.players)  # Whether Black takes turns too
        self.has_environment_phase = False  # Whether anything happens between Black's turn and White's
        self.enemies = 0
        self.summons: dict[str, int] = {}  # The rows for each enemy type that can arrive without a [[spawn]] table
        self.causes: dict[int, str] = {}  # The names of the event causes that are this scenario's own
        self.champions: list[str] = []
        self.duels = False  # Whether a capture is fought for, so that kings are taken and not mated
        self.no_spawns = True  # Whether pieces leave only by capture, and none arrives
        self.boss: tuple[str, int, int, int] | None = None  # Its level, how often it errs, and by how little or much
        self.kernels: list[AnyKernel] = []  # Those that only Python calls, to be compiled with the rest
        self.validators: list[Callable[[World], None]] = []  # Each may refuse the opening position with a SettingError.
        self.components: list[type[State]] = [c.Position, c.Unit, c.Piece, c.Royal, c.Hitbox, c.PieceList]
        self.sizes: dict[type[Column], int] = scheduler.CORE_COLUMNS | {
            c.Tile: self.geometry.size,
            c.GameState: 1,
            c.EnPassant: 1,
        }
        self.sizes[c.Army] = self.sizes[c.RecentMove] = start.sides
        self.per_unit: dict[
            type[Column], int
        ] = {}  # The columns that have several rows for each unit, beyond their `sizes`
        self.tables: dict[type[Static], Rows | Sequence[tuple[int, ...]]] = {}
        self.rules: list[AnyRule] = [place_start_position, turn, execute_move, count_material, record_event_units]
        self.mechanics: list[Mechanic] = []
        self._kinds: list[tuple[int, ...]] = []
        self._vectors: list[tuple[int, ...]] = []
        self._add_piece_kinds()
        self._add_pieces()
        self._add_terrain()
        self.max_turns = None if settings.max_turns == "none" else settings.max_turns

    def add_kind(
        self,
        name: str,
        steps: Offsets,
        slides: bool,
        worth: int,
        size: Sequence[int] = (1, 1),
        fighter: int = c.NO_FIGHTER,
    ) -> int:
        """Register a kind of unit that moves by `steps`, once or sliding, and return its number."""
        return self.add_kind_with_ranges(name, ranges_of(steps, slides), worth, size, fighter)

    def add_kind_with_ranges(
        self,
        name: str,
        ranges: Ranges,
        worth: int,
        size: Sequence[int] = (1, 1),
        fighter: int = c.NO_FIGHTER,
    ) -> int:
        """Add a kind whose steps each have a range of their own."""
        if len(self.kinds) == _MAX_KINDS:
            raise SettingError("enemy", f"pieces, enemy types and characters' own moves may be {_MAX_KINDS} in all")
        first = len(self._vectors)
        self._vectors += [(dy * self.geometry.stride + dx, far, far > 1) for (dx, dy), far in ranges.items()]
        self._kinds.append((first, len(self._vectors), worth, *size, fighter))
        self.kinds.append(name)
        self.kind_ranges.append(ranges)
        return len(self.kinds) - 1

    def set_fighter(self, kind: int, fighter: int) -> None:
        """Have that kind of unit duel as the fighter with that index in `fighters`."""
        self._kinds[kind] = (*self._kinds[kind][:-1], fighter)

    def add_mechanic(self, mechanic: Mechanic) -> None:
        """Install a mechanic's columns and rules. Filling its static columns is left to the caller."""
        if mechanic in self.mechanics:
            return
        self.mechanics.append(mechanic)
        self.rules += mechanic.rules
        for column in mechanic.columns:
            if issubclass(column, Component):
                self.components.append(column)
            else:
                self.sizes.setdefault(column, 1)
        if readings := len(mechanic.planes) * self.opening.cells.size:
            self.sizes |= {Reading: self.sizes.get(Reading, 0) + readings, ReadingList: 1}
            self.kernels.append(collect_readings)

    def add_units(self, key: str, count: int) -> None:
        """Reserve rows for `count` more units. Above MAX_UNITS, raises SettingError for the setting `key`."""
        self.units += count
        if self.units > MAX_UNITS:
            raise SettingError(key, f"that makes {self.units:,} units, and the limit is {MAX_UNITS:,}")

    def spare_rows(self, count: int) -> int:
        """Set rows aside for units that a rule may bring in, and return the first."""
        self.units += count
        return self.units - count

    def expect_pieces(self, count: int) -> None:
        """Make the lists of actions long enough for so many."""
        width, height = self.geometry.width, self.geometry.height
        pawn_moves = 3 * len(self.promotions)  # Which is also how many can end on one tile
        own_moves = [sum(min(far, max(width, height)) for far in kind.ranges.values()) for kind in self.own_kinds]
        most_of_a_piece = max(pawn_moves, 2 * (width + height), *own_moves)
        most_to_a_tile = pawn_moves + len({step for kind in self.piece_kinds for step in kind.ranges})
        self.max_actions = 3 + min(count * most_of_a_piece, self.opening.cells.size * most_to_a_tile)

    @property
    def own_kinds(self) -> Sequence[PieceKind]:
        """The kinds of piece that the scenario adds to those of chess."""
        return self.piece_kinds[len(c.PIECES) :]

    def layout(
        self, interpreted: bool = False, more_rules: Iterable[AnyRule] = (), more_tables: Tables | None = None
    ) -> Layout:
        """Return the finished layout: the sizes of the columns, the static tables and the rules."""
        board, start = self.geometry, self.opening
        sizes = (
            self.sizes
            | dict.fromkeys(self.components, self.units)
            | {scheduler.ActionList: NESTED_ACTION_LISTS * self.max_actions}
        )
        sizes |= {column: sizes.get(column, 0) + count * self.units for column, count in self.per_unit.items()}
        size = board.width, board.height, board.stride, board.tile(0, 0), self.max_turns or 0
        numbers = *size, self._rights, start.halfmove_clock, start.side == "b", start.sides, self.has_opponent
        self.tables |= {c.Board: [numbers], c.UnitKind: self._kinds, c.MoveVector: self._vectors}
        tables = {**self.tables, **(more_tables or {})}
        layout = Layout(sizes, tables, [*self.rules, *more_rules], interpreted, backend=JIT)
        layout.causes, layout.family = dict(self.causes), BOARD_FAMILY
        return layout

    def start_pieces(self, position: start_position.StartPosition) -> list[tuple[int, int, int, bool]]:
        """Return the position's pieces, as rows of StartPiece."""
        found = []
        for y, x in np.argwhere(np.char.isalpha(position.cells)).tolist():
            kind, side = position.letters.index(position.cells[y, x].upper()), int(position.cells[y, x].islower())
            royal = kind == c.KING and (x, y) not in position.non_royal_kings
            found += [(self.tile_seen_by(copy, x, y), kind, side + copy, royal) for copy in self._copies]
        return found

    def tile_seen_by(self, side: int, x: int, y: int) -> int:
        """Return the tile that is to the side what that file and rank are to White."""
        far_x, far_y = self.geometry.width - 1 - x, self.geometry.height - 1 - y
        return self.geometry.tile(*((x, y), (far_x, far_y), (y, far_x), (far_y, x))[side])

    @property
    def _copies(self) -> range:
        """One index for each army in a game of more than two sides, or else just 0."""
        return range(self.opening.sides if self.opening.sides > 2 else 1)

    def allow_castling(self, position: start_position.StartPosition) -> int:
        """Make room for the position's castling rights, and return them as bits."""
        rights = {}
        for right, (y, *files) in position.castles().items():
            for copy in self._copies:
                tiles = [self.tile_seen_by(copy, x, y) for x in files]
                rights[right + "'" * copy] = right.islower() + copy, *tiles
        for right, castle in rights.items():
            if right not in self.castles:
                _, king, rook, _ = castle
                whole_rank = self._squares["y"] == self._squares["y"][king]
                homes = whole_rank if position.chess960 else [king, rook]  # A shuffle may move them.
                self._squares["castling"][homes] |= _as_byte(1 << len(self.castles))
                self.castles[right] = castle
        self.tables[c.CastlingRight] = list(self.castles.values())
        if position.chess960 and self.castles:
            self.sizes[c.CastlingHome] = len(self.castles)
        return _as_byte(sum(1 << bit for bit, right in enumerate(self.castles) if right in rights))

    def _add_piece_kinds(self) -> None:
        """Register every kind of piece. One of the scenario's own duels as the usual piece that is nearest in worth."""
        for number, kind in enumerate(self.piece_kinds):
            fighter = number if number <= c.KING else nearest_usual_kind(kind.worth)
            self.add_kind_with_ranges(kind.name, kind.ranges, kind.worth, fighter=fighter)
        if self.own_kinds:
            self.components.append(c.MovementOverride)
            self.tables[c.OwnPromotion] = [(kind,) for kind in self.promotions if kind > c.KING]

    def _add_pieces(self) -> None:
        """Fill the table of starting pieces, and reserve their units and events."""
        starters = self.start_pieces(self.opening)
        self.pieces = len(starters)
        self.add_units(self.opening.key, self.pieces)
        self.tables[c.StartPiece] = starters
        self.events += self.pieces
        self.expect_pieces(self.pieces)

    def _add_terrain(self) -> None:
        """Build the `TileInfo` table, with each tile's coordinates and whether it is a wall."""
        board = self.geometry
        squares = self._squares = np.zeros(board.size, c.TileInfo.dtype_)
        squares["x"], squares["y"] = x, y = board.xy(np.arange(board.size))
        squares["wall"] = True
        ranks, files = np.nonzero(~self.walls)
        squares["wall"][board.tile(files, ranks)] = False
        four, sides = len(self.sides) > 2, []
        last = self.opening.last_rank
        for side, rank in enumerate((y, board.height - 1 - y, x, board.width - 1 - x)[: len(self.sides)]):
            squares["double_step"] |= (rank == 1) << side
            squares["promotes"] |= (rank >= last) << side
            dx, dy, after = _FACINGS[side]
            sides.append((dy * board.stride + dx, 1 if dy else board.stride, dx, dy, after if four else 1 - side))
        self.tables |= {c.TileInfo: squares, c.SideInfo: sides}
        self.castles: dict[str, tuple[int, ...]] = {}  # By FEN's letter, in the order of the bits
        self._rights = self.allow_castling(self.opening)


@dataclass(frozen=True)
class RuleSet:
    """A rule set's scenario keys, and how it installs itself in a builder.

    It joins those that `applies` to. `arrange` may first change the opening; `install` fills in the keys' defaults.
    """

    settings: type[BoardSettings]
    install: Callable[[BoardBuilder, Any], None]
    applies: Callable[[start_position.StartPosition, Any], bool] = lambda start, settings: True
    arrange: Callable[[start_position.StartPosition, Any], None] = lambda start, settings: None
