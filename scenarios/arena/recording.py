"""Records how each frame of a fight looked, so that a replay can be watched without running any rules."""

from __future__ import annotations

import base64
import contextlib
import math
import zlib
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, model_validator

from rogueboard.ecs.world import Rows
from rogueboard.scenarios.arena import extract
from rogueboard.scenarios.arena.scenario import DUEL_SIDES
from rogueboard.scenarios.arena.view import DuelInfo, Frame, Happening
from rogueboard.scenarios.errors import FileError
from rogueboard.systems.duel.components import FPS, MAX_PROJECTILES

if TYPE_CHECKING:
    from rogueboard.scenarios.arena.duel import Duel

MAX_MINUTES = 30
MAX_TICKS = MAX_MINUTES * 60 * FPS

_MAX_NUMBERS_PER_FRAME = 256  # For one `RecordedColumn`


def delta_encode(numbers: NDArray[np.int32] | Sequence[int]) -> str:
    """Return the numbers as compressed base64 text.

    Each is stored as its difference from the one before, which is mostly 0.
    """
    changes = np.diff(np.asarray(numbers, np.int64).ravel(), prepend=0).astype("<i4")
    return base64.b64encode(zlib.compress(changes.tobytes())).decode()


def delta_decode(text: str, max_count: int, what: str = "frames") -> NDArray[np.int32]:
    """Return the numbers that `delta_encode` stored.

    Raises ValueError, naming `what`, if they are damaged or too many.
    """
    stream = zlib.decompressobj()
    with contextlib.suppress(zlib.error, ValueError):
        changes = np.frombuffer(stream.decompress(base64.b64decode(text), 4 * max_count + 1), "<i4")
        if stream.eof:
            return np.cumsum(changes, dtype=np.int32)
    raise ValueError(f"its {what} are garbled, cut short or too many")


def is_too_long(duel: Duel) -> bool:
    """Return whether the duel has more frames than a replay can hold."""
    return len(duel.pressed) > MAX_TICKS


def decode_buttons(text: str) -> array[int]:
    """Return the buttons of each tick from their stored text. Raises ValueError."""
    return array("I", delta_decode(text, MAX_TICKS, "buttons").astype(np.uint32).tolist())


def check_frames(ring: DuelInfo, boards: Rows, fighters: Rows, shots: Rows) -> None:
    """Raise ValueError unless every frame of these rows can be drawn."""
    extract.check_frame_rows(ring, boards, fighters, shots)
    corners = fighters[:, : len(DUEL_SIDES)]
    if corners.shape[1] < len(DUEL_SIDES) or ring.players.keys() != set(DUEL_SIDES):
        raise ValueError("it does not have two players")
    for name in "state", "max_health", "max_stamina":
        if corners[name].min() < 1:
            raise ValueError(f"a frame's fighter has no {name}")


class RecordedColumn(BaseModel, defer_build=True):
    """The values of one render-state column over a whole fight, stored with the names of its fields."""

    rows: int = Field(ge=1, le=MAX_PROJECTILES)
    fields: list[str] = Field(max_length=64)
    numbers: str

    @classmethod
    def of(cls, frames: Sequence[Rows]) -> RecordedColumn:
        """Encode the column's rows of each frame."""
        stack = np.frombuffer(b"".join(rows.tobytes() for rows in frames), np.int32).reshape(
            len(frames), len(frames[0]), -1
        )
        return cls(rows=len(frames[0]), fields=list(frames[0].dtype.names or ()), numbers=delta_encode(stack.T))

    def decoded(self, kind: np.dtype[np.void], frames: int) -> Rows:
        """Return the rows of each frame with the dtype `kind`. Fields that were not stored are 0. Raises ValueError."""
        shape, found = (len(self.fields), self.rows, frames), np.zeros((frames, self.rows), kind)
        if len(self.fields) * self.rows > _MAX_NUMBERS_PER_FRAME:
            raise ValueError(f"a reel is over the limit of {_MAX_NUMBERS_PER_FRAME} numbers a frame")
        numbers = delta_decode(self.numbers, math.prod(shape))
        if len(numbers) != math.prod(shape):
            raise ValueError(f"it does not have all of its {frames:,} frames")
        for name, values in zip(self.fields, numbers.reshape(shape), strict=True):
            if name in (kind.names or ()):
                found[name] = values.T
        return found


class Recording(BaseModel, defer_build=True):
    """Every frame of a fight. `recording[n]` is the frame after n ticks, with the events of the last tick."""

    ring: DuelInfo
    ticks: int = Field(ge=0, le=MAX_TICKS, strict=True)
    reels: tuple[RecordedColumn, RecordedColumn, RecordedColumn]
    happenings: dict[int, tuple[Happening, ...]]

    @classmethod
    def of(cls, duel: Duel) -> Recording:
        """Record a duel by playing its buttons again on a copy. Raises FileError if it is too long."""
        if is_too_long(duel):
            raise FileError(f"No replay was kept: the fight is over the limit of {MAX_MINUTES} minutes.")
        rerun, happenings = duel.rewound(), {}
        frame_rows = [extract.read_frame_rows(rerun.world)]
        for buttons in duel.pressed:
            if found := rerun.press(buttons):
                happenings[len(frame_rows)] = tuple(found)
            frame_rows.append(extract.read_frame_rows(rerun.world))
        reels = tuple(RecordedColumn.of(frames) for frames in zip(*frame_rows, strict=True))
        return cls.model_construct(ring=duel.ring, ticks=len(duel.pressed), reels=reels, happenings=happenings)

    def __len__(self) -> int:
        """Return the number of frames, which is one more than the number of ticks."""
        return self.ticks + 1

    def __getitem__(self, tick: int) -> tuple[Frame, tuple[Happening, ...]]:
        """Return the frame at a tick, and what happened on that tick."""
        board, fighters, shots = (rows[tick] for rows in self._decoded)
        return extract.read_frame(self.ring, (board, fighters, shots)), self.happenings.get(tick % len(self), ())

    def frames(self) -> Iterator[tuple[Frame, tuple[Happening, ...]]]:
        """Return an iterator over every frame and its events."""
        return map(self.__getitem__, range(len(self)))

    def cut(self, ticks: int) -> Recording:
        """Return a recording of the first `ticks` ticks."""
        reels = tuple(RecordedColumn.of(list(rows[: ticks + 1])) for rows in self._decoded)
        happenings = {tick: found for tick, found in self.happenings.items() if tick <= ticks}
        return Recording.model_construct(
            ring=self.ring, ticks=min(ticks, self.ticks), reels=reels, happenings=happenings
        )

    def first_difference(self, other: Recording) -> int | None:
        """Return the first tick after which the two recordings differ, or None if they never do."""
        if (self.reels, self.happenings) == (other.reels, other.happenings):
            return None
        pairs = enumerate(zip(self.frames(), other.frames(), strict=False))
        found = next((tick for tick, (ours, theirs) in pairs if ours != theirs), None)
        if found is None and len(self) != len(other):
            return min(len(self), len(other))
        return found

    @cached_property
    def _decoded(self) -> list[Rows]:
        """The decoded rows of each recorded column, in the order of `FRAME_COLUMNS`."""
        return [
            reel.decoded(column.dtype_, len(self))
            for reel, column in zip(self.reels, extract.FRAME_COLUMNS, strict=True)
        ]

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        """Refuse a stored recording that a renderer could not draw."""
        check_frames(self.ring, *self._decoded)
        del self._decoded  # A board's replay has many recordings, and few of them are watched.
        bodies = [None, *range(self.reels[1].rows)]
        for found in (happening for group in self.happenings.values() for happening in group):
            if found.fighter not in bodies or found.other not in bodies or found.move not in (None, *self.ring.moves):
                raise ValueError(f"frame {found.frame} tells of a fighter or a move that is not there")
        return self
