"""Declares terrain as a mechanic: its rules, its words, its planes and its switches for `ablate`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.mechanic import Mechanic
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.terrain import components as c
from rogueboard.systems.terrain import entering, evaluation, ground
from rogueboard.systems.terrain.components import (
    HAZARD,
    HAZARD_PLANE,
    KIND_PLANE,
    NO_TERRAIN,
    SLIPPERY,
    SLIPPERY_PLANE,
    TerrainTile,
)
from rogueboard.systems.terrain.settings import RULE_KEYS

_TRAITS = {
    "deadly": "Kills any piece or enemy that stops on it. A sliding piece passes over it",
    "blocks": "Nothing can stand on it or slide across it, and it blocks a push",
    "slippery": "Whatever moves onto it slides on, until it is off or something is in the way",
}


@dataclass(frozen=True, kw_only=True)
class TerrainMechanic(Mechanic):
    """All of a board's terrain."""

    kind: ClassVar[str] = "terrain"

    def switches(self, settings: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield a switch for each kind of terrain that does anything, which makes it plain floor."""
        for name, table in settings["terrain"].items():
            if used := [key for key in RULE_KEYS if table.get(key)]:
                yield name, {f"terrain.{name}.{key}": type(table[key])() for key in used}


def terrain_traits(values: Mapping[str, Any]) -> tuple[str, ...]:
    """Return the lines of a terrain's card."""
    return tuple(line for key, line in _TRAITS.items() if values[key])


@observe.rule()
def observe_terrain(w: World) -> None:
    """Report each tile's kind of terrain, counted from 1, and whether it is a hazard or slippery."""
    for tile in range(rows(w, TerrainTile)):
        here = TerrainTile(w, tile)
        if here.kind != NO_TERRAIN:
            show_tile(w, KIND_PLANE, tile, here.kind + 1)
        if here.traits & HAZARD:
            show_tile(w, HAZARD_PLANE, tile, 1)
        if here.traits & SLIPPERY:
            show_tile(w, SLIPPERY_PLANE, tile, 1)


MECHANIC = TerrainMechanic(
    key="terrain",
    title="Terrain",
    rule_text="Some tiles kill, block or are slippery.",
    columns=[c.Entered, c.Settling],
    rules=[
        entering.note_entry,
        entering.settle_entered,
        entering.settle_after_move,
        entering.settle_after_triggers,
        entering.settle_after_turn,
        entering.settle_after_round,
        ground.rests_on_hazard,
        evaluation.order_away_from_hazards,
        evaluation.expect_hazards,
        observe_terrain,
    ],
    sentences={
        "slide": "{name} slides on to {target}",
        "capture terrain": "{who} dies in the {title} on {source}",
        "death terrain": "{who} dies in the {title} on {source}",
    },
    recaps={
        "slide": "{who} slid from {source} to {target}",
        "capture terrain": "{who} died in the {title} on {source}",
    },
    extra_planes=[KIND_PLANE, HAZARD_PLANE, SLIPPERY_PLANE],
)
