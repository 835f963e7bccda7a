"""Shuffles the first ranks by the game's seed, as Chess960 does."""

from rogueboard.ecs.columns import I8, I16, I32, Static
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import on_new_game
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import CastlingHome, CastlingRight, GameState, TileInfo
from rogueboard.systems.board.pieces.chess960 import FILES, POSITIONS, shuffled_files
from rogueboard.systems.board.settings import BoardSettings
from rogueboard.systems.board.start_position import ranks_to_shuffle
from rogueboard.systems.board.units import lift_unit, place_unit
from rogueboard.systems.chess.attacks import in_check


class ShuffledPiece(Static, slot=213):
    """A piece of a first rank, and its tile before the shuffle."""

    piece: I16
    tile: I32


class ShuffledFile(Static, slot=214):
    """For each position's number and then each file, the file to which the piece there goes."""

    x: I8


class ShuffleSettings(BoardSettings):
    """The keys that the shuffle reads. It has none of its own, since `shuffle` is in [board]."""


@inline
def shuffled_tile(w: World, number: int, tile: int) -> int:
    """Return where that position puts the piece that is drawn on the tile."""
    return tile - TileInfo(w, tile).x + ShuffledFile(w, FILES * number + TileInfo(w, tile).x).x


@inline
def set_up_position(w: World, number: int) -> None:
    """Arrange the first ranks as the position with that number has them."""
    rights = GameState(w).castling
    for row in range(rows(w, ShuffledPiece)):
        lift_unit(w, ShuffledPiece(w, row).piece)
    for row in range(rows(w, ShuffledPiece)):
        place_unit(w, ShuffledPiece(w, row).piece, shuffled_tile(w, number, ShuffledPiece(w, row).tile))
    GameState(w).castling = rights
    for row in range(rows(w, CastlingHome)):
        CastlingHome(w, row).king = shuffled_tile(w, number, CastlingRight(w, row).king)
        CastlingHome(w, row).rook = shuffled_tile(w, number, CastlingRight(w, row).rook)


@on_new_game.rule(-100)
def shuffle_first_ranks(w: World) -> None:
    """Set up a random position. One in which a king could be taken at once, for want of pawns, is passed over."""
    first = roll(w, POSITIONS)
    for skipped in range(POSITIONS):
        set_up_position(w, (first + skipped) % POSITIONS)
        if not in_check(w, 1 - GameState(w).side):
            return


def install(builder: BoardBuilder, settings: ShuffleSettings) -> None:
    """Add the tables and the rule of the shuffle. Raises SettingError if the first ranks do not allow one."""
    ranks, starters = ranks_to_shuffle(builder.opening), builder.start_pieces(builder.opening)
    builder.tables[ShuffledPiece] = [
        (piece, tile) for piece, (tile, *_) in enumerate(starters) if builder.geometry.xy(tile)[1] in ranks
    ]
    builder.tables[ShuffledFile] = [(x,) for number in range(POSITIONS) for x in shuffled_files(number)]
    builder.rules.append(shuffle_first_ranks)


SHUFFLE = RuleSet(ShuffleSettings, install, lambda _, settings: settings.board.shuffle is True)
