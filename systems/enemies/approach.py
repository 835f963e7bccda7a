"""Measures the way round walls and hazards to the enemy that a rated bot heads for."""

from rogueboard.ecs.columns import I32, I64, Scratch
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, TileInfo
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.ground import traits_at

NO_WAY = 1 << 20


class ApproachMap(Scratch, slot=307):
    """For each tile, the king's steps from it to the goal. The rows also hold the queue of the search."""

    steps: I32  # Or NO_WAY
    queued: I32


class ApproachGoal(Scratch, slot=308):
    """The tile to which `ApproachMap` leads, or 0 before there is one."""

    tile: I64


@kernel
def steps_to(w: World, goal: int, tile: int) -> int:
    """Return the king's steps between the tiles, whatever units stand in the way, or NO_WAY."""
    if ApproachGoal(w).tile != goal:
        for row in range(rows(w, ApproachMap)):
            ApproachMap(w, row).steps = NO_WAY
        ApproachGoal(w).tile, ApproachMap(w, 0).queued, ApproachMap(w, goal).steps = goal, goal, 0
        head, tail = 0, 1
        while head < tail:
            here, head = ApproachMap(w, head).queued, head + 1
            for cell in range(9):
                there = here + (cell // 3 - 1) * Board(w).stride + cell % 3 - 1
                is_open = not TileInfo(w, there).wall and not traits_at(w, there) & HAZARD
                if is_open and ApproachMap(w, there).steps == NO_WAY:
                    ApproachMap(w, there).steps = ApproachMap(w, here).steps + 1
                    ApproachMap(w, tail).queued, tail = there, tail + 1
    return ApproachMap(w, tile).steps
