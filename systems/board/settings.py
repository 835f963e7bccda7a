"""The scenario keys that every board has. A field's description is what `new` and error messages say of it."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Literal, get_args
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.percentages import parse_range
from rogueboard.systems.board.pieces.chess960 import POSITIONS
from rogueboard.systems.looks import ENEMY_LOOKS, MARK_LOOKS, PIECE_LOOKS, TERRAIN_LOOKS, is_picture

MAX_SIDE = 256
MAX_UNITS = 30_000
MAX_LEAP = 7
MAX_WORTH = 30
DEFAULT_FEN = "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"


class SettingError(Exception):
    """A setting that is well formed but cannot work."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key, self.problem = key, problem


@contextmanager
def as_setting_error(key: str) -> Iterator[None]:
    """Turn a ValueError into a SettingError for the key."""
    try:
        yield
    except ValueError as error:
        raise SettingError(key, str(error)) from None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a hint that names the closest choice, or lists the choices if none is close."""
    choices = list(choices)
    close = difflib.get_close_matches(word[:100].lower(), choices, 1)
    return f"did you mean {close[0]}?" if close else f"the choices are {', '.join(choices[:40])}"


def printable(text: str) -> str:
    """Return the text without the characters that a terminal would obey or that it cannot be sent."""
    unfit = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unfit, "\ufffd", text.replace("\r\n", "\n"))


def _strip_and_lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


CaseInsensitive = BeforeValidator(_strip_and_lower)  # "E5" and " melee" are what people type.
LowercaseStr = Annotated[str, CaseInsensitive]
NfcStr = Annotated[str, AfterValidator(lambda text: normalize("NFC", text))]  # Some editors save é as two letters.
PrintableStr = Annotated[NfcStr, AfterValidator(printable)]
PieceName = Annotated[Literal["pawn", "knight", "bishop", "rook", "queen", "king"], CaseInsensitive]


def look_among(choices: Sequence[str]) -> AfterValidator:
    """Return a validator that accepts one of those built-in drawings, or the path of a PNG or SVG file."""

    def check(text: str) -> str:
        if is_picture(text := text.strip()):
            return text
        if text.lower() in choices:
            return text.lower()
        if re.search(r"[./\\]", text) or not choices:
            raise ValueError(f"{text[:100]!r} is not a .png or .svg file, which a picture must be")
        raise ValueError(f"there is no picture called {text[:100]!r}; {did_you_mean(text, choices)}")

    return AfterValidator(check)


def describe_looks(choices: Sequence[str]) -> str:
    """Return the description of a key that takes one of those drawings, or a picture."""
    return f"its picture: {', '.join(choices)}, or {PICTURE_FILE}"


def _hex_colour(text: str) -> str:
    """Return a colour as "#rrggbb", given any of its forms in CSS. Raises ValueError."""
    from PIL import ImageColor  # Only a scenario that names a colour pays for importing it.

    try:
        channels = ImageColor.getrgb(text.strip())[:3]
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not a colour; give {COLOUR_FORMS}") from None
    return "#" + "".join(f"{min(channel, 255):02x}" for channel in channels)


PICTURE_FILE = "a PNG or SVG file in the scenario's folder"
COLOUR_FORMS = 'a name like "teal", or a code like "#ff8800"'
Colour = Annotated[str, AfterValidator(_hex_colour)]
Picture = Annotated[str, look_among(())]
MapTheme = Literal["overworld", "pirate-seas", "volcanic-wasteland", "kings-court"]
THEME_CHOICES = "overworld, pirate-seas, volcanic-wasteland, kings-court, or a PNG or SVG file of a floor tile"
BossTheme = Literal["nursery", "captains-cabin", "theatre", "throne-room", "ruined-throne"]
Theme = Annotated[Literal["castle", MapTheme, BossTheme], CaseInsensitive] | Picture
BOARD_THEME_CHOICES = f"castle, {', '.join(get_args(BossTheme))}, {THEME_CHOICES}"
Track = Literal["menu", "castle", MapTheme, "gensou", "boss", "duel", "descent", "descent-boss"]
TRACKS: tuple[str, ...] = get_args(Track)
Music = Annotated[Literal[Track, "none"], CaseInsensitive]
MUSIC_CHOICES = f"the track that plays: {', '.join(TRACKS)} or none"
UnitLook = Annotated[str, look_among((*ENEMY_LOOKS, *PIECE_LOOKS))]
TerrainLook = Annotated[str, look_among(TERRAIN_LOOKS)]
MarkLook = Annotated[str, look_among((*MARK_LOOKS, *TERRAIN_LOOKS))]


def as_list(value: Any) -> Any:
    """Let a single word or table stand for a list of one."""
    return [value] if isinstance(value, str | dict) else value


MAX_ABILITIES = 4  # Of one owner
AbilityKeys = Annotated[list[LowercaseStr], BeforeValidator(as_list), Field(max_length=MAX_ABILITIES)]
ABILITY_KEYS = f"a list of up to {MAX_ABILITIES} abilities' keys"


class SettingsTable(BaseModel):
    """The base of every TOML table's model. Unknown keys and loosely typed values are errors."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    # Setting a key drops the inherited keys that it replaces.
    replaces: ClassVar[dict[str, tuple[str, ...]]] = {}

    @classmethod
    def known_keys(cls) -> dict[str, FieldInfo]:
        """Return the fields, by the names that a file uses."""
        return {found.alias or name: found for name, found in cls.model_fields.items()}


def default_table(table: type[SettingsTable]) -> Any:
    """Return a factory for the table with every key at its default."""
    return lambda: table.model_validate({})


class BoardTable(SettingsTable):
    """The [board] table: the start position and the board's size."""

    replaces = {"fen": ("layout", "width", "height", "shuffle"), "layout": ("fen", "width", "height", "shuffle")}

    fen: str | None = Field(None, description="the opening position as FEN, in quotes")
    layout: str | None = Field(
        None, description="a picture of the board, top rank first: . is empty, # a wall, PNBRQK White and pnbrqk Black"
    )
    width: int | None = Field(None, ge=2, le=MAX_SIDE, description=f"a number of files, from 2 to {MAX_SIDE}")
    height: int | None = Field(None, ge=2, le=MAX_SIDE, description=f"a number of ranks, from 2 to {MAX_SIDE}")
    sides: Literal[2, 4] | None = Field(None, description="2, or 4 to copy White's army to each edge of a square board")
    shuffle: bool | Annotated[int, Field(ge=0, lt=POSITIONS)] | None = Field(
        None, description="true to shuffle the first ranks by the seed, as in Chess960, or a position from 0 to 959"
    )
    castling: Annotated[Literal["standard", "chess960"], CaseInsensitive] | None = Field(
        None, description="standard, or chess960 to let a king and rook castle from any files"
    )
    castles_to: Annotated[list[LowercaseStr], Field(min_length=2, max_length=2)] | None = Field(
        None, description='the files on which a king lands by O-O-O and by O-O, like ["c", "i"]'
    )


StepPair = Annotated[list[Annotated[int, Field(ge=-MAX_LEAP, le=MAX_LEAP)]], Field(min_length=2, max_length=2)]


def _piece_names(value: Any) -> Any:
    """Return the usual pieces that a list, or text such as "rook + knight", names. Raises ValueError."""
    names = value.split("+") if isinstance(value, str) else value
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise ValueError('expected pieces, like "rook + knight"; steps go in a table, like { leaps = [[1, 2]] }')
    names = [name for name in dict.fromkeys(map(_strip_and_lower, names)) if name != "none"]
    for name in names:
        if name == "pawn":
            raise ValueError("only a pawn has a pawn's moves, since any other piece moves alike in every direction")
        if name not in PIECES:
            raise ValueError(f"no usual piece is called {name[:40]!r}; {did_you_mean(name, [*PIECES[1:], 'none'])}")
    return names


class PieceMovesTable(SettingsTable):
    """A piece's moves. Each step is turned and mirrored every way."""

    like: Annotated[list[str], BeforeValidator(_piece_names, json_schema_input_type=str | list[str])] = Field(
        [], description='the usual pieces whose moves it has, like "rook + knight"'
    )
    leaps: list[StepPair] = Field([], max_length=16, description=f"jumps like [[1, 2]], of up to {MAX_LEAP} each way")
    slides: list[StepPair] = Field([], max_length=16, description="steps that it may repeat, like [[1, 0], [1, 1]]")
    range: int | None = Field(None, ge=1, le=MAX_SIDE, description=f"the most steps of a slide, from 1 to {MAX_SIDE}")

    def longest_leap(self) -> int:
        """Return the most files or ranks that one of its leaps, or one step of a slide, crosses."""
        return max((abs(distance) for step in self.leaps + self.slides for distance in step), default=0)


def _as_moves_table(value: Any) -> Any:
    """Let the names of usual pieces stand for a table of moves."""
    return {"like": _piece_names(value)} if isinstance(value, str | list) else value


Moves = Annotated[
    PieceMovesTable | None, BeforeValidator(_as_moves_table, json_schema_input_type=str | list[str] | PieceMovesTable)
]
MOVES_FORMS = 'usual pieces, like "rook + knight", or a table of leaps, slides, range and like'


class PieceTable(SettingsTable):
    """A [piece.NAME] table: a new kind of piece, or additions to a usual one."""

    letter: Annotated[str, Field(pattern="^[A-Za-z]$"), AfterValidator(str.upper)] | None = Field(
        None, description="one letter from A to Z, for layouts, FEN and SAN; by default its initial"
    )
    moves: Moves = Field(None, description=MOVES_FORMS)
    worth: int | None = Field(
        None, ge=0, le=MAX_WORTH, description=f"its worth in pawns, up to {MAX_WORTH}; by default an estimate"
    )
    promotion: bool | None = Field(None, description="true if a pawn may become one, or false")
    description: PrintableStr | None = Field(
        None, max_length=200, description="a line for its card, up to 200 characters"
    )
    look: UnitLook | None = Field(None, description=describe_looks(PIECE_LOOKS))
    fighter: LowercaseStr | None = Field(None, description="the fighter that it duels as, where captures are duels")
    abilities: AbilityKeys | None = Field(None, description=ABILITY_KEYS)


class ArmyTable(SettingsTable):
    """An [[army]] table, which spreads more of White's pieces over a zone."""

    piece: LowercaseStr = Field(description="pawn, knight, bishop, rook, queen, king, or a piece of your own")
    zone: LowercaseStr = Field(description='a tile or a rectangle, like "a2:h3"')
    count: int = Field(1, ge=0, le=MAX_UNITS, description=f"how many to spread over the zone, up to {MAX_UNITS:,}")


_PLAYER = "human, or the name of a bot, such as elo-1200 on a board"


class PlayersTable(SettingsTable):
    """The [players] table: who plays each side."""

    white: LowercaseStr = Field("human", description=_PLAYER)
    black: LowercaseStr | None = Field(None, description=_PLAYER)
    red: LowercaseStr | None = Field(None, description=_PLAYER)
    blue: LowercaseStr | None = Field(None, description=_PLAYER)


class SceneryTable(SettingsTable):
    """The [scenery] table: pictures that replace parts of the theme."""

    light: Picture | None = Field(None, description=f"a light tile: {PICTURE_FILE}")
    dark: Picture | None = Field(None, description=f"a dark tile: {PICTURE_FILE}")
    wall: Picture | None = Field(None, description=f"a wall: {PICTURE_FILE}")
    backdrop: Picture | None = Field(None, description=f"what lies around the board: {PICTURE_FILE}")


def _range_validator(is_rate: bool) -> AfterValidator:
    """Return a validator that accepts a range which a batch could confirm."""

    def check(text: str) -> str:
        low, high = parse_range(text, is_rate)
        if max(0, low) == min(1 if is_rate else high, high):
            raise ValueError(f"no batch can show that a figure is exactly {text}; give a range")
        return text

    return AfterValidator(check)


RateRange = Annotated[str, _range_validator(True)]
CountRange = Annotated[str, _range_validator(False)]
_RATES, _COUNTS = 'a range in quotes, like "55..70%" or "..5%"', 'a range in quotes, like "20..30" or "..2"'


class ExpectTable(SettingsTable):
    """An [[expect]] table: the ranges in which a batch's figures are meant to fall."""

    note: PrintableStr = Field("", max_length=200, description="what is intended, up to 200 characters")
    bot: LowercaseStr | None = Field(None, description="the bot that takes the human seats, such as elo-1200")
    set: dict[str, Any] = Field({}, description="a table of settings to change for this test")
    games: int | None = Field(None, ge=2, le=10**9, description="the most games to play, from 2 to 1,000,000,000")
    wins: RateRange | None = Field(None, description=_RATES)
    black: RateRange | None = Field(None, description=_RATES)
    draws: RateRange | None = Field(None, description=_RATES)
    timeouts: RateRange | None = Field(None, description=_RATES)
    turns: CountRange | None = Field(None, description=_COUNTS)
    pieces_lost: CountRange | None = Field(None, description=_COUNTS)
    rating: CountRange | None = Field(None, description='the rating that wins half, as a range like "1000..1400"')
    audit: Literal["clean"] | None = Field(None, description='"clean", to demand that an audit finds nothing')

    def bands(self) -> dict[str, tuple[float, float]]:
        """Return the low and high end of each range that is given."""
        names = ("wins", "black", "draws", "timeouts", "turns", "pieces_lost", "rating")
        return {name: parse_range(text, name in names[:4]) for name in names if (text := getattr(self, name))}


class AuditTable(SettingsTable):
    """The [audit] table."""

    allow: list[Literal["forced-loss", "unwinnable", "cheap-win", "stall"]] = Field(
        [], description="a list of the kinds of finding that are meant: forced-loss, unwinnable, cheap-win or stall"
    )


class BoardSettings(SettingsTable):
    """The top-level keys that every board scenario has."""

    title: PrintableStr = Field("Untitled", max_length=80, description="the name that players see, up to 80 characters")
    description: PrintableStr = Field("", max_length=400, description="a line or two for players, up to 400 characters")
    theme: Theme = Field("castle", description=BOARD_THEME_CHOICES)
    scenery: SceneryTable | None = Field(None, description="a [scenery] table")
    music: Music | None = Field(None, description=MUSIC_CHOICES)
    max_turns: Annotated[int, Field(ge=1, le=1_000_000)] | Annotated[Literal["none"], CaseInsensitive] = Field(
        600, description='the turns before time runs out, from 1 to 1,000,000, or "none"'
    )
    board: BoardTable = Field(default_factory=default_table(BoardTable), description="a [board] table")
    piece: dict[NfcStr, PieceTable] = Field({}, description="[piece.NAME] tables")
    army: list[ArmyTable] = Field([], description="[[army]] tables, which add pieces to the board")
    players: PlayersTable = Field(default_factory=default_table(PlayersTable), description="a [players] table")
    expect: list[ExpectTable] = Field([], max_length=100, description="up to 100 [[expect]] tables")
    audit: AuditTable | None = Field(None, description="an [audit] table")

    def has_cheater(self) -> bool:
        """Return whether Black is a boss, or has any cheat."""
        return False

    def own_cheats(self) -> dict[str, Any]:
        """Return the [cheats.NAME] tables that fire an ability, enabled or not, by name."""
        return {}

    def needs_enemies(self) -> bool:
        """Return whether a level would be won before it began, if it had no enemy."""
        return True

    def mods_enemies(self) -> list[str]:
        """Return the enemy types that a mod can bring onto the board."""
        return []

    def summons_enemies(self) -> bool:
        """Return whether an ability can bring an enemy onto the board."""
        return False

    def added_rules(self) -> list[Any]:
        """Return the [rules] tables that White's relics add to the level's own."""
        return []

    def longest_leap(self) -> int:
        """Return the most files or ranks that any unit crosses in one step."""
        return max([2, *(table.moves.longest_leap() for table in self.piece.values() if table.moves)])
