"""Reads and writes what variants add to a FEN: pockets, promoted pieces and the checks that are left."""

import re
from typing import NamedTuple

from rogueboard.systems.board.settings import MAX_SIDE

MAX_POCKET = 200
_USUAL_RANKS, _USUAL_CHECKS = 8, 3


class VariantFields(NamedTuple):
    """The parts of a FEN that only some variants have. Each is None or empty if the FEN lacks it."""

    pocket: str | None = None  # A letter for each piece in hand, White's in capitals
    promoted: frozenset[tuple[int, int]] = frozenset()  # The files and ranks of the pieces that were pawns
    checks: tuple[int, int] | None = None  # Those that White and Black have yet to give


def split_variant_fen(text: str, letters: str, height: int | None) -> tuple[str, VariantFields]:
    """Return the FEN without its variant's parts, and those parts. Raises ValueError.

    A pocket is "[Qn]" after the placement, or a ninth rank. Checks are "3+2" to give, or lichess's "+0+1" given.
    """
    placement, *others = text.split(maxsplit=1) or [""]
    rest, pocket, checks = "".join(others), None, None
    if placement.endswith("]") and "[" in placement:
        placement, _, pocket = placement[:-1].partition("[")
        pocket = "" if pocket == "-" else pocket
    elif placement.count("/") == _USUAL_RANKS and height in (None, _USUAL_RANKS) and "k" in placement:
        board, _, last = placement.rpartition("/")
        if re.fullmatch("[A-JL-Za-jl-z]*", last):
            placement, pocket = board, last
    if pocket and (stray := re.search(f"[Kk]|[^{letters}{letters.lower()}]", pocket)):
        raise ValueError(f"a pocket cannot hold {stray[0]!r}")
    if pocket and len(pocket) > MAX_POCKET:
        raise ValueError(f"the pockets hold {len(pocket):,} pieces, and the limit is {MAX_POCKET}")
    if found := re.search(r"(?:^|\s)(\+?)([0-9]{1,2})\+([0-9]{1,2})(?=\s|$)", rest):
        white, black = int(found[2]), int(found[3])
        checks = (max(0, _USUAL_CHECKS - white), max(0, _USUAL_CHECKS - black)) if found[1] else (white, black)
        rest = rest[: found.start()] + rest[found.end() :]
    promoted = frozenset(_promoted_tiles(placement) if "~" in placement else ())
    return f"{re.sub('(?<=[A-Za-z])~', '', placement)} {rest}", VariantFields(pocket, promoted, checks)


def _promoted_tiles(placement: str) -> list[tuple[int, int]]:
    """Return the file and rank of each piece that a "~" follows."""
    found = []
    for y, rank in enumerate(placement.split("/")[::-1][:MAX_SIDE]):
        x = 0
        for run in re.findall("[0-9]+|[A-Za-z]~?", rank)[:MAX_SIDE]:
            if run.endswith("~"):
                found.append((x, y))
            x += int(run[:9]) if run.isdigit() else 1
    return found
