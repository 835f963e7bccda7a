"""Counts the moves that each kind of piece needs from each tile to a goal, round walls and terrain but not units."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import KING, PAWN, UNLIMITED_RANGE, WHITE, TileInfo
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.pieces.kinds import Ranges
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.spells.owners.hazards import may_kill, must_kill
from rogueboard.systems.spells.owners.listing import AllSettings
from rogueboard.systems.terrain.components import HAZARD, SLIPPERY, TerrainTile

NO_PATH = 1 << 20
PAWN_CAPTURE_MOVES = 4  # What a pawn's diagonal step counts as, since it must wait for something to take

Distances = NDArray[np.int32]


@dataclass(frozen=True)
class Ground:
    """What lies on each tile, by its number. A piece may pass over a hazard, but must not stop there."""

    board: Geometry
    wall: list[bool]
    hazard: list[bool]
    slippery: list[bool]

    @classmethod
    def of(cls, builder: BoardBuilder, with_terrain: bool = True) -> "Ground":
        """Return a board's ground, or just its walls."""
        traits = np.zeros(builder.geometry.size, np.int8)
        if with_terrain and TerrainTile in builder.tables:
            traits = np.asarray(builder.tables[TerrainTile])["traits"]
        wall = np.asarray(builder.tables[TileInfo])["wall"]
        return cls(builder.geometry, wall.tolist(), (traits & HAZARD > 0).tolist(), (traits & SLIPPERY > 0).tolist())

    def heading(self, dx: int, dy: int) -> int:
        """Return the step by which a piece slides on after such a move, as `heading_to` does in the rules."""
        across = sign(dx) if abs(dx) >= abs(dy) else 0
        up = sign(dy) if abs(dy) >= abs(dx) else 0
        return up * self.board.stride + across

    def resting_tile(self, tile: int, heading: int) -> int:
        """Return where a piece that enters the tile with that heading stops."""
        while self.slippery[tile] and not self.wall[tile + heading]:
            tile += heading
        return tile

    def entries(self, tile: int, heading: int) -> Iterator[int]:
        """Yield each tile that a piece with that heading can enter in order to stop on this one."""
        if self.slippery[tile] and not self.wall[tile + heading]:
            return
        yield tile
        while self.slippery[tile := tile - heading]:
            yield tile


def runner_distances(
    builder: BoardBuilder, settings: AllSettings, goal: list[int], runners: dict[int, int], within: int | None
) -> Distances:
    """Return `distances_by_kind` for the runners, whose kinds are given by their first tiles.

    A kind keeps off all terrain that could kill it if that leaves it a way in time, and else only off what must.
    """
    moves = np.full((len(builder.piece_kinds), builder.geometry.size), NO_PATH, np.int32)
    for kind in set(runners.values()):
        starts = [tile for tile in runners if runners[tile] == kind]
        cautious, bold = (_ground_for(builder, settings, kind, kills) for kills in (may_kill, must_kill))
        own = distances_by_kind(builder, cautious, goal, [kind])
        if own[kind, starts].min() > (within or NO_PATH - 1) and bold != cautious:
            own = distances_by_kind(builder, bold, goal, [kind])
        moves = np.minimum(moves, own)
    return moves


def _ground_for(
    builder: BoardBuilder, settings: AllSettings, kind: int, kills: Callable[[AllSettings, str, str], bool]
) -> Ground:
    """Return the ground on which the hazards are the deadly tiles, and those whose abilities kill that kind."""
    ground = Ground.of(builder)
    if kind == KING and builder.has_opponent:  # The rules keep him off hazards, and no other terrain kills him.
        return ground
    hazard = np.array(ground.hazard)
    for name, tiles in builder.opening.terrain.items():
        if settings.terrain[name].abilities and not settings.terrain[name].deadly:
            ranks, files = np.nonzero(tiles)
            hazard[builder.geometry.tile(files, ranks)] = kills(settings, name, builder.kinds[kind])
    return replace(ground, hazard=hazard.tolist())


def distances_by_kind(builder: BoardBuilder, ground: Ground, goal: list[int], kinds: Iterable[int]) -> Distances:
    """Return the moves to the goal by kind and tile, for those kinds and whatever a pawn among them may become."""
    wanted = set(kinds)
    promotions = list(builder.promotions) if PAWN in wanted else []
    moves = np.full((len(builder.piece_kinds), ground.board.size), NO_PATH, np.int32)
    for kind in wanted.union(promotions) - {PAWN}:
        moves[kind] = _piece_distances(ground, goal, builder.piece_kinds[kind].ranges)
    if PAWN in wanted:
        moves[PAWN] = _pawn_distances(builder, ground, goal, moves[promotions].min(axis=0).tolist())
    return moves


def _piece_distances(ground: Ground, goal: list[int], ranges: Ranges) -> list[int]:
    """Search breadth-first from the goal, making the piece's moves backwards."""
    moves, queue = [NO_PATH] * ground.board.size, list(goal)
    for tile in queue:
        moves[tile] = 0
    # A slider's line is walked once: whatever lies behind a tile that was passed has been reached as soon or sooner.
    vectors = [
        (dy * ground.board.stride + dx, ground.heading(dx, dy), reach, bytearray(len(moves)))
        for (dx, dy), reach in ranges.items()
    ]
    for tile in queue:
        for step, heading, reach, passed in vectors:
            for source in ground.entries(tile, heading):
                for _ in range(reach):
                    source -= step
                    if ground.wall[source] or passed[source]:
                        break
                    passed[source] = reach == UNLIMITED_RANGE
                    if moves[source] == NO_PATH and not ground.hazard[source]:
                        moves[source] = moves[tile] + 1
                        queue.append(source)
    return moves


def _pawn_distances(builder: BoardBuilder, ground: Ground, goal: list[int], promoted: list[int]) -> list[int]:
    """Work down from the last rank, since a pawn only goes up. `promoted` has the distances after a promotion."""
    info, up = np.asarray(builder.tables[TileInfo]), ground.board.stride
    promotes, double_step = ((info[name] >> WHITE & 1).tolist() for name in ("promotes", "double_step"))
    moves, goals = [NO_PATH] * ground.board.size, set(goal)
    for tile in reversed(ground.board.names):
        if tile in goals:
            moves[tile] = 0
        if tile in goals or ground.wall[tile] or ground.hazard[tile]:
            continue
        steps = [(up, up, 1), (up - 1, up - 1, PAWN_CAPTURE_MOVES), (up + 1, up + 1, PAWN_CAPTURE_MOVES)]
        if double_step[tile] and not ground.wall[tile + up]:
            steps.append((2 * up, up, 1))
        for step, heading, cost in steps:
            if not ground.wall[tile + step]:
                end = ground.resting_tile(tile + step, heading)
                moves[tile] = min(moves[tile], cost + (promoted if promotes[end] else moves)[end])
    return moves
