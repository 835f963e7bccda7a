"""Reads a table of people's chess games, and splits it for training, validation and testing."""

import csv
import gzip
import zlib
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["training", "validation", "test"]

OPENING_PLIES = 10  # They are left out of every measurement, since people play them from memory.
BANDS = (900, 1300, 1700, 2100)
BAND_RADIUS = 200


class HumanGame(NamedTuple):
    ratings: tuple[int, int]  # White's and Black's
    termination: str
    moves: list[str]  # As UCI writes them


def part_of(moves: str) -> Part:
    """Return the part to which a game belongs. It depends on the moves alone, so copies of a game stay together."""
    parts: dict[int, Part] = {0: "test", 1: "validation"}
    return parts.get(zlib.crc32(moves.encode()) % 10, "training")


def read_games(path: Path, part: Part) -> list[HumanGame]:
    """Return one part of the games in a gzipped table with tabs between its columns."""
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return [
            HumanGame(
                (int(row["white_rating"]), int(row["black_rating"])),
                row["termination"],
                row["moves"].split(),
            )
            for row in csv.DictReader(file, delimiter="\t")
            if part_of(row["moves"]) == part
        ]


def in_band(rating: int, band: int) -> bool:
    """Return whether the rating is within BAND_RADIUS of the band's middle."""
    return band - BAND_RADIUS <= rating < band + BAND_RADIUS
