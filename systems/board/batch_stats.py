"""What a batch records beyond each game's result: who kills whom, where enemies spawn, and which games are alike.

Only a batch's world has these columns. Nothing is recorded during a search or other speculation.
"""

from rogueboard.ecs.columns import I8, I16, I32, I64, Scratch
from rogueboard.ecs.events import LOG_COUNT, MAX_CODES, NOBODY, EventLog
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, Royal, Unit

NO_KILLER = -1


class GameRecorder(Scratch, slot=376):
    """The running record of the game being played. A killer is a kind of unit, or NO_KILLER."""

    moves: I64  # A hash of its opening and its actions so far
    position_words: I32  # The words at the start of the state that hold no random keys
    spawns_each: I32  # The rows of Spawn for each game
    next_spawn: I32
    end_spawn: I32
    white_killer: I8  # Of the last of White's pieces to fall
    others_killer: I8  # Of the last of any other units
    king_killer: I8  # Of the last royal piece, whoever's it was


class GameRecord(Scratch, slot=377):
    """A row for each finished game of a chunk."""

    any_length_ = True
    fingerprint: I64  # Unlike the digest, it is the same for two games that went alike.
    white_killer: I8
    others_killer: I8
    king_killer: I8


class SpawnRecord(Scratch, slot=378):
    """`spawns_each` rows for each game of a chunk, in the order of arrival. The tile of an unused row is 0."""

    any_length_ = True
    tile: I32
    kind: I16


class LossCount(Scratch, slot=379):
    """White's lost pieces, indexed by killer (nobody, then each kind), whether it was White's own, and cause."""

    any_length_ = True
    pieces: I64
    kings: I64


@inline
def is_recording(w: World) -> bool:
    """Return whether this is a batch's world, outside any speculation."""
    return rows(w, GameRecorder) > 0 and EventLog(w).mode == LOG_COUNT


@kernel
def record_loss(w: World, unit: int, by: int, cause: int) -> None:
    """Record who killed the unit. Call it while the unit is still on the board."""
    recorder, royal = GameRecorder(w), has(w, Royal, unit)
    killer = NO_KILLER if by == NOBODY else Unit(w, by).kind
    if royal:
        recorder.king_killer = killer
    if Unit(w, unit).side == WHITE:
        by_own_side = by != NOBODY and Unit(w, by).side == WHITE
        losses = LossCount(w, (2 * (killer - NO_KILLER) + by_own_side) * MAX_CODES + cause)
        losses.pieces += 1
        losses.kings += royal
        recorder.white_killer = killer
    else:
        recorder.others_killer = killer


@inline
def record_spawn(w: World, kind: int, tile: int) -> None:
    """Record an enemy's arrival, if the game has a row of SpawnRecord left."""
    if is_recording(w) and GameRecorder(w).next_spawn < GameRecorder(w).end_spawn:
        spawn = SpawnRecord(w, GameRecorder(w).next_spawn)
        spawn.tile, spawn.kind = tile, kind
        GameRecorder(w).next_spawn += 1


@inline
def start_record(w: World, row: int) -> None:
    """Reset the recorder for the game that will fill that row of the chunk."""
    recorder = GameRecorder(w)
    recorder.next_spawn, recorder.end_spawn = row * recorder.spawns_each, (row + 1) * recorder.spawns_each
    recorder.white_killer = recorder.others_killer = recorder.king_killer = NO_KILLER


@inline
def finish_record(w: World, row: int, fingerprint: int) -> None:
    """Fill that row of GameRecord, and start the next."""
    record, recorder = GameRecord(w, row), GameRecorder(w)
    record.fingerprint, record.king_killer = fingerprint, recorder.king_killer
    record.white_killer, record.others_killer = recorder.white_killer, recorder.others_killer
    start_record(w, row + 1)
