"""The plain model's components."""

from dataclasses import dataclass

from tests.plain.board import EnemyType


@dataclass(slots=True)
class Position:
    tile: tuple


@dataclass(slots=True)
class Piece:
    kind: str
    value: int


@dataclass(slots=True)
class Enemy:
    type: EnemyType
    struck_on: int | None = None  # the turn of its latest strike


@dataclass(slots=True)
class Health:
    hp: int


@dataclass(slots=True)
class Push:
    dx: int
    dy: int


@dataclass(slots=True)
class Target:
    tile: tuple
    landing: tuple | None  # None for a shot


@dataclass(slots=True)
class Telegraph:
    tiles: set
    landing: tuple | None


@dataclass(slots=True)
class Retreat:
    place: tuple
