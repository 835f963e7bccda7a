"""The FEN parser, which reads a start position from FEN, EPD or a layout picture."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.geometry import TILE_PATTERN, Geometry, file_name, tile_name
from rogueboard.systems.board.pieces.chess960 import FILES, shuffled_files
from rogueboard.systems.board.pieces.kinds import USUAL_KINDS, PieceKind, letters_of, read_piece_kinds
from rogueboard.systems.board.pieces.variant_fen import VariantFields, split_variant_fen
from rogueboard.systems.board.settings import (
    DEFAULT_FEN,
    MAX_SIDE,
    ArmyTable,
    BoardSettings,
    BoardTable,
    PlayersTable,
    SettingError,
    as_setting_error,
    did_you_mean,
)

FLOOR, WALL = ".", "#"
_MIN_CASTLING_WIDTH = 7  # The king needs two empty tiles on either side.

_FOUR_PLAYER_PROMOTION_RANK = 7

# What follows the fields of an EPD: operations that end in a semicolon, which people leave off the usual ones.
_EPD_OPERATIONS = re.compile(r"(?s);|[A-Za-z]\w++[^;]*+;|(?:[abdps]m|id|c[0-9e]|pv|ac[dns]|hmvc|fmvn)\s")


class Castling(NamedTuple):
    """A right to castle: its rank, the files of the king and the rook, and the file on which the king lands."""

    rank: int
    king: int
    rook: int
    king_to: int


@dataclass
class StartPosition:
    """A start position as a grid of letters, with the other fields of a FEN."""

    key: str  # The setting that it came from
    cells: NDArray[np.str_]  # A letter for each tile, by rank and then file
    rights: str | None = None  # As a FEN claims them. A picture has all that its pieces allow.
    side: str = "w"
    en_passant: str = "-"
    halfmove_clock: int = 0
    move: int = 1
    sized: bool = False  # Whether board.height was given too
    sides: int = 2  # With 4, the cells hold White's army alone, and the others are turned copies of it.
    kinds: tuple[PieceKind, ...] = USUAL_KINDS
    chess960: bool = False  # Whether a king and rook may castle from any files
    castles_to: tuple[int, int] | None = None  # The king's files after O-O-O and O-O, unless it moves two tiles

    def __post_init__(self) -> None:
        """Record the size as drawn, and start with no non-royal kings and no pieces moved or added by a boss."""
        self.drawn_height, self.drawn_width = self.cells.shape
        self.non_royal_kings: set[tuple[int, int]] = set()  # The files and ranks of the kings that are not royal
        self.shifted: dict[tuple[int, int], tuple[int, int]] = {}  # Where a boss has moved its pieces, by old tile
        self.extras: set[tuple[int, int]] = set()  # The pieces that a boss has added
        self.variant_fields = VariantFields()
        self.symbols: dict[str, list[tuple[int, int]]] = {}  # Where the layout has each symbol of terrain
        self.terrain: dict[str, NDArray[np.bool_]] = {}  # Each terrain's tiles, by rank and then file

    @property
    def letters(self) -> str:
        """The capital letter of each kind of piece."""
        return letters_of(self.kinds)

    def first_rank(self, side: int) -> int:
        """Return the rank on which White's or Black's king starts."""
        return min(self.drawn_height, len(self.cells)) - 1 if side else 0

    def castles(self) -> dict[str, Castling]:
        """Return each claimed right whose king and rook stand at home, by its letter among KQkq."""
        corner = int(np.argmax(self.cells[0] != WALL)) if self.sides > 2 else 0  # Four-player boards have none.
        if self.drawn_width - 2 * corner < _MIN_CASTLING_WIDTH:
            return {}
        found, claimed = {}, "KQkq" if self.rights is None else self.rights
        for side, case in enumerate((str.upper, str.lower)):
            y = self.first_rank(side)
            rank = "".join(self.cells[y]).ljust(self.drawn_width)[: self.drawn_width]
            king = rank.find(case("K")) if self.chess960 else self.drawn_width // 2
            rooks = [x for x, letter in enumerate(rank) if letter == case("R") and rank[king] == case("K")]
            if not self.chess960:
                rooks = [x for x in rooks if x in (corner, self.drawn_width - 1 - corner)]
            queenside, kingside = self.castles_to or (king - 2, king + 2)
            for right, outermost_first, king_to in (
                (case("K"), [x for x in reversed(rooks) if x > king], kingside),
                (case("Q"), [x for x in rooks if x < king], queenside),
            ):
                # Shredder-FEN and X-FEN name a right by its rook's file.
                named = [x for x in outermost_first if case(file_name(x)) in set(claimed) - set("KQkq")]
                if rook := named or (outermost_first if right in claimed else []):
                    found[right] = Castling(y, king, rook[0], king_to)
        return found

    @property
    def last_rank(self) -> int:
        """The rank on which White's pawns promote."""
        return min(len(self.cells) - 1, _FOUR_PLAYER_PROMOTION_RANK) if self.sides > 2 else len(self.cells) - 1

    def has_opponent_army(self, players: PlayersTable) -> bool:
        """Return whether White faces an army that takes turns."""
        return bool(players.black or self.sides > 2 or np.char.islower(self.cells).any())

    def find(self, letter: str) -> list[tuple[int, int]]:
        """Return the file and rank of each piece with that letter."""
        return [(x, y) for y, x in np.argwhere(self.cells == letter).tolist()]


def read_start_position(settings: BoardSettings, symbols: str = "") -> StartPosition:
    """Return the position that the tables describe, and fill in the board table's size and default FEN.

    `symbols` are the characters that stand for terrain in a layout.
    """
    board, kinds = settings.board, read_piece_kinds(settings.piece)
    for kind in kinds:
        if kind.letter in symbols.upper():
            raise SettingError(f"piece.{kind.name}.letter", f"{kind.letter} is the symbol of a terrain; give another")
    if board.fen is not None and board.layout is not None:
        raise SettingError("board.layout", "give board.fen or board.layout, not both")
    if board.layout is None:
        board.fen = DEFAULT_FEN if board.fen is None else board.fen
        with as_setting_error("board.fen"):
            fen, variant_fields = split_variant_fen(board.fen, letters_of(kinds), board.height)
            start = read_fen(fen, "board.fen", kinds)
        start.variant_fields = variant_fields
    else:
        with as_setting_error("board.layout"):
            start = StartPosition("board.layout", _read_layout(board.layout, letters_of(kinds), symbols), kinds=kinds)
        start.symbols = {symbol: start.find(symbol) for symbol in symbols}
        start.cells[np.isin(start.cells, list(symbols))] = FLOOR
    _resize(start, board)
    for number, table in enumerate(settings.army, 1):
        letters = {kind.name: kind.letter for kind in kinds}
        if table.piece not in letters:
            problem = f"no piece is called {table.piece[:40]!r}; {did_you_mean(table.piece, letters)}"
            raise SettingError(f"army.{number}.piece", problem)
        with as_setting_error(f"army.{number}.zone"):
            _place_army(start, table, letters[table.piece])
    start.sides = board.sides or 2
    check_pawns(start)
    if start.sides > 2:
        _check_rotatable(start)
    _set_castling(start, board)
    if not isinstance(board.shuffle, bool | None):
        ranks = ranks_to_shuffle(start)
        start.rights = start.rights and "".join(start.castles())  # As KQkq, since the rooks' files change
        for y in ranks:
            start.cells[y, shuffled_files(board.shuffle)] = start.cells[y].copy()
    return start


def _set_castling(start: StartPosition, board: BoardTable) -> None:
    """Record how kings castle. Raises SettingError if they cannot do so on this board."""
    is_shuffled = board.shuffle is not None and board.shuffle is not False  # 0 is a position's number.
    start.chess960 = is_shuffled or board.castling == "chess960"
    if is_shuffled and board.castling == "standard":
        raise SettingError("board.castling", 'a shuffled first rank needs castling = "chess960"')
    if start.chess960 and start.sides > 2:
        raise SettingError("board.shuffle" if is_shuffled else "board.castling", "Chess960 is for two sides")
    if start.chess960:
        start.castles_to = 2, start.drawn_width - 2
    if board.castles_to:
        files = [file_name(x) for x in range(min(start.drawn_width, len(start.cells.T)))]
        inner = files[1:-1]
        if not set(board.castles_to) <= set(inner):
            raise SettingError("board.castles_to", f"give two files that lie between {files[0]} and {files[-1]}")
        start.castles_to = files.index(board.castles_to[0]), files.index(board.castles_to[1])
    for _, king, rook, king_to in () if start.chess960 else start.castles().values():
        if not (king + 1 < king_to < rook or rook < king_to < king - 1):
            problem = f"from the {file_name(king)} file, a king must go at least two tiles and stop short of its rook"
            raise SettingError("board.castles_to", f'{problem}, unless castling = "chess960"')


def ranks_to_shuffle(start: StartPosition) -> list[int]:
    """Return the first rank of each army. Raises SettingError unless they are laid out as the usual ones are."""
    ranks = []
    for side, pattern in enumerate(["R[A-OQ-Z]{3}K[A-OQ-Z]{2}R", "r[a-oq-z]{3}k[a-oq-z]{2}r"]):
        if side == 0 or start.find("k"):
            ranks.append(start.first_rank(side))
            if not re.fullmatch(pattern, "".join(start.cells[ranks[-1]])):
                problem = "each first rank must be eight pieces, with rooks on a and h and the king on e"
                raise SettingError("board.shuffle", problem)
    if any(castling.rook not in (0, FILES - 1) for castling in start.castles().values()):
        raise SettingError("board.shuffle", "only the rooks on a and h may have the right to castle")
    return ranks


def _check_rotatable(start: StartPosition) -> None:
    """Raise SettingError unless White's army can be copied to all four edges."""
    cells = start.cells
    if len(cells) != len(cells.T):
        raise SettingError("board.sides", f"four sides need a square board, and this is {len(cells.T)}×{len(cells)}")
    if np.char.islower(cells).any() or start.side != "w":
        raise SettingError("board.sides", "with four sides, draw White's army alone, and let White move first")
    for turns in 1, 2, 3:
        for y, x in np.argwhere(np.char.isalpha(cells) & (np.rot90(cells, turns) != FLOOR)).tolist():
            raise SettingError("board.sides", f"the piece on {tile_name(x, y)} has no room at another edge")


def check_pawns(start: StartPosition) -> None:
    """Raise SettingError if a pawn starts on or beyond its promotion rank."""
    ranks = np.arange(len(start.cells))[:, None]
    promoted = (start.cells == "P") & (ranks >= start.last_rank) | (start.cells == "p") & (ranks == 0)
    where = "has reached the rank where it promotes" if start.sides > 2 else "is on the last rank"
    for y, x in np.argwhere(promoted).tolist():
        raise SettingError(start.key, f"in the piece placement, the pawn on {tile_name(x, y)} {where}")


def read_fen(text: str, key: str, kinds: tuple[PieceKind, ...] = USUAL_KINDS) -> StartPosition:
    """Return the position of a FEN or an EPD. Raises ValueError, naming the field."""
    placement, side, rights, en_passant, halfmove_clock, move = _fen_fields(text)
    for name, value, pattern in (
        ("side to move", side, "[wb]"),
        ("castling", rights, "[-A-Z]{1,4}"),
        ("en passant", en_passant, f"-|{TILE_PATTERN}"),
        ("halfmove clock", halfmove_clock, "[0-9]{1,6}"),
        ("move number", move, "[0-9]{1,6}"),
    ):
        if not re.fullmatch(pattern, value, re.IGNORECASE):
            raise ValueError(f"the {name} field cannot be {value[:20]!r}")
    lines, letters = placement.split("/"), letters_of(kinds)
    _check_size(len(lines), "ranks")
    ranks = []
    for line in lines:
        if stray := re.search(f"[^0-9{letters}{letters.lower()}]|(?<![0-9])0", line):
            raise ValueError(f"{stray[0]!r} is not a piece or a count of empty tiles; walls need board.layout")
        runs = re.findall("[0-9]+|.", line)
        _check_size(sum(int(run[:9]) if run.isdigit() else 1 for run in runs), "files")
        ranks.append("".join(FLOOR * int(run) if run.isdigit() else run for run in runs))
    clocks = int(halfmove_clock), max(1, int(move))
    return StartPosition(key, _grid(ranks), rights, side.lower(), en_passant.lower(), *clocks, kinds=kinds)


def _fen_fields(text: str) -> list[str]:
    """Return all six fields, with defaults for those left out. Of an EPD's operations, only the counters are read."""
    fields: list[str] = []
    operations = ""
    for word in re.finditer(r"[^\s;]+|;", text):
        if word[0] == ";" or (4 <= len(fields) <= 6 and _EPD_OPERATIONS.match(text, word.start())):
            operations = re.sub('"[^"]*"', "", text[word.start() :])
            break
        fields.append(word[0])
    if len(fields) > 6:
        raise ValueError(f"a FEN has at most six fields, and this has {len(fields)}")
    counters = dict(re.findall(r"(?:^|;)\s*+(hmvc|fmvn)\s++([^\s;]+)", operations))
    defaults = ["", "w", "-", "-", counters.get("hmvc", "0"), counters.get("fmvn", "1")]
    fields += defaults[len(fields) :]
    return fields[:4] + [defaults[place] if fields[place] == "-" else fields[place] for place in (4, 5)]


def _read_layout(text: str, letters: str, symbols: str) -> NDArray[np.str_]:
    """Return the grid of letters that a layout picture shows. Raises ValueError."""
    ranks = [rank for line in text.splitlines() if (rank := "".join(line.split()))]
    _check_size(len(ranks), "ranks")
    for number, rank in enumerate(ranks):
        _check_size(len(rank), "files")
        if stray := re.search(f"[^.#{letters}{letters.lower()}{re.escape(symbols)}]", rank):
            tile = tile_name(stray.start(), len(ranks) - 1 - number)
            choices = f"use . for a tile, # for a wall or {letters}, or give it to a [terrain.NAME] or a [piece.NAME]"
            raise ValueError(f"{stray[0]!r} on {tile} means nothing; {choices}")
    return _grid(ranks) if ranks else np.empty((0, 0), "U1")


def _check_size(count: int, what: str) -> None:
    """Raise ValueError if the board has too many ranks or files."""
    if count > MAX_SIDE:
        raise ValueError(f"it has {count:,} {what}, and the limit is {MAX_SIDE}")


def _grid(ranks: list[str]) -> NDArray[np.str_]:
    """Return the ranks as an array with the first rank first. Raises ValueError if their lengths differ."""
    widths = [len(rank) for rank in ranks]
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths):
        if width != usual:
            raise ValueError(f"rank {len(ranks) - number} has {width} tiles, but the others have {usual}")
    return np.array([list(rank) for rank in reversed(ranks)], "U1")


def _resize(start: StartPosition, board: BoardTable) -> None:
    """Fit the position to the table's size. It grows to the right and upwards, and may lose no piece."""
    height, width = start.cells.shape
    start.sized = board.height is not None
    board.width, board.height = board.width or width, board.height or height
    if min(board.width, board.height) < 2:
        raise SettingError(start.key, "a board is at least 2×2; draw one, or set board.width and board.height")
    for y, x in np.argwhere(~np.isin(start.cells, (FLOOR, WALL))).tolist():
        if x >= board.width or y >= board.height:
            key = "board.width" if x >= board.width else "board.height"
            raise SettingError(key, f"the piece on {tile_name(x, y)} would be off the board")
    kept = start.cells[: board.height, : board.width]
    start.cells = np.full((board.height, board.width), FLOOR)
    start.cells[: kept.shape[0], : kept.shape[1]] = kept


def _place_army(start: StartPosition, table: ArmyTable, letter: str) -> None:
    """Spread the table's pieces evenly over the empty tiles of its zone."""
    height, width = start.cells.shape
    files, ranks = Geometry(width, height, 0).read_zone(table.zone)
    zone = start.cells[ranks.start : ranks.stop, files.start : files.stop]
    plain = start.cells == FLOOR
    for x, y in chain.from_iterable(start.symbols.values()):
        plain[y : y + 1, x : x + 1] = False  # A slice, since the board may have been cut down.
    free = np.flatnonzero(plain[ranks.start : ranks.stop, files.start : files.stop])
    if table.count > len(free):
        raise ValueError(f"{table.zone} has {len(free):,} empty tiles, too few for {table.count:,}")
    if table.count:
        spread = (2 * np.arange(table.count) + 1) * len(free) // (2 * table.count)
        zone.flat[free[spread]] = letter
