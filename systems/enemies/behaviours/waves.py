"""Waves: the enemies of a [[spawn]] table with a `turn` arrive later, as soon as there is room for them."""

from typing import Any

from rogueboard.ecs.columns import Flag, Scratch
from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Board, UnitKind
from rogueboard.systems.board.mechanic import TileMark
from rogueboard.systems.board.planes import observe, show_lasting_value, show_tile
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, TypeSpec
from rogueboard.systems.enemies.components import EnemyRound, SpawnPoint, Wave, WaveProgress
from rogueboard.systems.enemies.spawning import pick_spawn_point, spawn_enemy
from rogueboard.systems.enemies.targeting import this_round

BY_WAVE = NEW.cause("wave")
TO_COME, NEXT_WAVE = NEW.plane("enemies-to-come"), NEW.plane("next-wave")
ARRIVAL = NEW.plane("arrival")


class ArrivalTile(Scratch, slot=NEW.slot()):
    """For each tile, whether it has been found in the area of a wave that is due. Areas may overlap."""

    found: Flag


@system(Phase.CLOSE, 100)
def waves(w: World) -> None:
    """Spawn the enemies that are due. Those that find no room wait for another round."""
    for wave in range(rows(w, Wave)):
        while WaveProgress(w, wave).count < Wave(w, wave).count and Wave(w, wave).turn <= this_round(w):
            tile = pick_spawn_point(w, wave)
            if tile == NOWHERE:
                break
            spawn_enemy(w, wave, tile, BY_WAVE)


@kernel
def rounds_to_next_wave(w: World) -> int:
    """Return the rounds until more enemies are due, which is at least 1, or 0 if all have arrived."""
    soonest = 0
    for wave in range(rows(w, Wave)):
        wait = max(1, Wave(w, wave).turn - this_round(w))
        if WaveProgress(w, wave).count < Wave(w, wave).count and (soonest == 0 or wait < soonest):
            soonest = wait
    return soonest


@inline
def find_arrival_tiles(w: World, wave: int) -> None:
    """Mark each tile that an enemy of the wave could arrive on. One that is taken counts, since it may be left."""
    body, first = UnitKind(w, Wave(w, wave).kind), Wave(w, wave).first_point
    for point in range(first, first + Wave(w, wave).points):
        for y in range(body.height):
            for x in range(body.width):
                ArrivalTile(w, SpawnPoint(w, point).tile + y * Board(w).stride + x).found = True


@observe.rule()
def observe_waves(w: World) -> None:
    """Report how many enemies are still to come, how soon, and the areas of those that are due in this round."""
    if rounds_to_next_wave(w) == 1 and not SchedulerState(w).over:
        for wave in range(rows(w, Wave)):
            if WaveProgress(w, wave).count < Wave(w, wave).count and Wave(w, wave).turn <= this_round(w) + 1:
                find_arrival_tiles(w, wave)
        for tile in range(rows(w, ArrivalTile)):
            if ArrivalTile(w, tile).found:
                ArrivalTile(w, tile).found = False
                show_tile(w, ARRIVAL, tile, 1)
    show_lasting_value(w, TO_COME, EnemyRound(w).to_come)
    show_lasting_value(w, NEXT_WAVE, rounds_to_next_wave(w))


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Give `ArrivalTile` a row for each tile."""
    builder.sizes[ArrivalTile] = builder.geometry.size


MECHANIC = Behaviour(
    key="wave",
    title="Waves",
    rule_text="May arrive after the game has begun",
    topic=None,
    applies=lambda settings: any(spawn.turn for spawn in settings.spawn),
    install=install,
    rules=[waves, observe_waves],
    tile_marks=[
        TileMark(ARRIVAL, "Wave", "Enemies arrive in this area after your move, on tiles that are free.", "wave")
    ],
    extra_planes=[TO_COME, NEXT_WAVE],
    crowd_verbs={"spawn wave": "arrive"},
    arrival_causes=["wave"],
)
