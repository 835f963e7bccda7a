"""Damage tracking: finds the parts of the window in which a frame differs from the last one."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ATTRIBUTES = (4, 4, 4, 4, 2)  # The floats of a quad's box, source, opaque bounds, colour, and angle and wash
QUAD = struct.Struct(f"{sum(ATTRIBUTES)}f")

Edges = tuple[int, int, int, int]  # Left, top, right and bottom, in pixels
Draw = tuple[int, Edges | None, bytes]  # A texture, what it is clipped to, and some packed quads

_ANGLE = 16
_MAX_CHANGES, _MAX_REGIONS = 300, 6  # Past either, it is quicker to draw everything.
_NEAR = 48  # Changes that are within so many pixels share a region.
_MAX_SHARE = 0.7  # Of the window. Past this, finding the quads that touch the regions costs more than it saves.


def damaged_regions(before: Sequence[Draw], after: Sequence[Draw], window: Edges) -> list[Edges]:
    """Return a few separate regions of the window, outside which two frames have the same pixels."""
    if before == after:
        return []
    changed = set(before).symmetric_difference(after)
    if len(changed) > _MAX_CHANGES:
        return [window]
    if [draw for draw in before if draw not in changed] != [draw for draw in after if draw not in changed]:
        return [window]  # The same things are drawn in another order.
    edges = np.nan_to_num(_bounds(_unpack(b"".join(quads for _, _, quads in changed)))).clip(0, window[2:] * 2)
    regions: list[Edges] = []
    for left, top, right, bottom in sorted(edges.astype(int).tolist()):
        if left < right and top < bottom:
            _add_region(regions, (left, top, right, bottom))
    area = sum((right - left) * (bottom - top) for left, top, right, bottom in regions)
    return regions if len(regions) <= _MAX_REGIONS and area <= _MAX_SHARE * window[2] * window[3] else [window]


def touching(quads: bytes, regions: Sequence[Edges]) -> list[bytes]:
    """Return, for each region, those of the quads that may touch it."""
    rows = _unpack(quads)
    left, top, right, bottom = _bounds(rows).T
    return [rows[(left < x2) & (right > x1) & (top < y2) & (bottom > y1)].tobytes() for x1, y1, x2, y2 in regions]


def intersection(a: Edges, b: Edges) -> Edges:
    """Return what two regions share, which may have no area."""
    left, top = max(a[0], b[0]), max(a[1], b[1])
    return left, top, max(left, min(a[2], b[2])), max(top, min(a[3], b[3]))


def _unpack(quads: bytes) -> NDArray[np.float32]:
    """Return packed quads as an array, with a row for each."""
    return np.frombuffer(quads, np.float32).reshape(-1, sum(ATTRIBUTES))


def _bounds(quads: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the left, top, right and bottom of each quad, with a pixel to spare."""
    half = quads[:, 2:4] / 2
    centre, reach = quads[:, :2] + half, np.abs(half)
    cos, sin = np.abs(np.cos(quads[:, _ANGLE, None])), np.abs(np.sin(quads[:, _ANGLE, None]))
    reach = cos * reach + sin * reach[:, ::-1] + 1
    return np.hstack([centre - reach, centre + reach])


def _add_region(regions: list[Edges], new: Edges) -> None:
    """Add a region, merged with those that are near it."""
    left, top, right, bottom = new
    for old in regions:
        if old[0] - _NEAR < right and left < old[2] + _NEAR and old[1] - _NEAR < bottom and top < old[3] + _NEAR:
            if left < old[0] or top < old[1] or right > old[2] or bottom > old[3]:
                regions.remove(old)
                _add_region(regions, (min(left, old[0]), min(top, old[1]), max(right, old[2]), max(bottom, old[3])))
            return
    regions.append(new)
