"""What terrain does to the units that enter it: they slide, and then they die or set off its abilities.

Whoever moves a unit has more to do with it, so entering only leaves a mark. The terrain acts at the next `settle`.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, Position, Unit, UnitKind
from rogueboard.systems.board.hooks import finish_triggers, on_enter, on_move, settle
from rogueboard.systems.board.units import displace_unit, remove_unit
from rogueboard.systems.terrain.components import ACTS, BY_TERRAIN, DEADLY, SLIDE, Entered, Settling, TerrainTile
from rogueboard.systems.terrain.ground import is_spared, resting_tile, traits_under
from rogueboard.systems.terrain.hooks import on_terrain

MAX_CHAIN = 8  # The times in a row that abilities may send units onto more terrain and have its abilities fire too


@on_enter.rule()
def note_entry(w: World, unit: int, source: int) -> None:
    """Mark a unit that has entered terrain which acts on it."""
    entered = traits_under(w, unit, Position(w, unit).tile) & ACTS != 0
    mark(w, Entered, unit, entered)
    if entered:
        Entered(w, unit).source, Settling(w).pending = source, True


@inline
def fire_abilities(w: World, unit: int) -> None:
    """Call `on_terrain` for each kind of terrain under the unit."""
    corner, body, seen = Position(w, unit).tile, UnitKind(w, Unit(w, unit).kind), 0
    for y in range(body.height):
        for x in range(body.width):
            tile = corner + y * Board(w).stride + x
            ground = TerrainTile(w, tile)
            if ground.traits & ACTS and not seen >> ground.kind & 1 and has(w, Unit, unit):
                seen |= 1 << ground.kind
                on_terrain(w, unit, ground.kind, tile)


@kernel
def settle_unit(w: World, unit: int, with_abilities: bool) -> None:
    """Slide the unit as far as it goes, and have the terrain there act on it."""
    tile = resting_tile(w, unit, Entered(w, unit).source, Position(w, unit).tile)
    if tile != Position(w, unit).tile:
        displace_unit(w, unit, tile, SLIDE, BY_TERRAIN)
        mark(w, Entered, unit, False)
    if traits_under(w, unit, tile) & DEADLY and not is_spared(w, unit):
        remove_unit(w, unit, NOBODY, BY_TERRAIN)
    elif with_abilities:
        fire_abilities(w, unit)


@settle.rule()
def settle_entered(w: World) -> None:
    """Have the terrain act on each unit that has entered it, and resolve whatever that sets off."""
    state = Settling(w)
    if state.running or not state.pending:
        return
    state.running = True
    for chain in range(MAX_CHAIN + 1):
        state.pending = False
        for unit in each(w, Entered):
            mark(w, Entered, unit, False)
            if has(w, Unit, unit) and not SchedulerState(w).over:
                settle_unit(w, unit, chain < MAX_CHAIN)
        finish_triggers(w)
        if not state.pending:
            break
    state.running = False


@on_move.rule(900)
def settle_after_move(w: World, piece: int, source: int) -> None:
    """Make the terrain's effect a part of the move, so that previews and the test for check see it."""
    settle(w)


@finish_triggers.rule(900)
def settle_after_triggers(w: World) -> None:
    """Settle the units that a cheat, an ability or a duel has moved."""
    settle(w)


@system(Phase.RESOLVE, 940)
def settle_after_turn(w: World) -> None:
    """Settle the units that a side's turn has moved, before it is judged."""
    settle(w)


@system(Phase.CLOSE, 150)
def settle_after_round(w: World) -> None:
    """Settle the units that a cheat or a wave has brought in."""
    settle(w)
