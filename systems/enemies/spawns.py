"""Enemies arrive: at the start, and in waves."""

from rogueboard.ecs.chance import roll
from rogueboard.ecs.driver import Phase, set_up, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, EMPTY, WALL, Kind, Volatile
from rogueboard.systems.board.tallies import record_spawn
from rogueboard.systems.board.units import cover, create, new_row
from rogueboard.systems.board.vocabulary import BY_SETUP, SPAWN
from rogueboard.systems.enemies.collision import CLEAR, footprint_obstacle
from rogueboard.systems.enemies.components import NEVER, Arrived, Breed, Drawn, Enemy, Health, Opener, Round, Spot, Wave
from rogueboard.systems.enemies.scans import this_round
from rogueboard.systems.enemies.vocabulary import BY_WAVE

_BLIND_TRIES = 24


@inline
def is_free(w: World, wave: int, spot: int) -> bool:
    body, tile = Kind(w, Wave(w, wave).kind), Spot(w, Wave(w, wave).first_spot + spot).tile
    return footprint_obstacle(w, NOBODY, tile, body.width, body.height) == CLEAR


@kernel
def find_room(w: World, wave: int) -> int:
    """Any free footprint of the wave's area, all equally likely, or NOWHERE."""
    first, spots = Wave(w, wave).first_spot, Wave(w, wave).spots
    for _ in range(min(spots, _BLIND_TRIES)):
        spot = roll(w, spots)
        if is_free(w, wave, spot):
            return Spot(w, first + spot).tile
    chosen, found = NOWHERE, 0
    for spot in range(spots):
        if is_free(w, wave, spot):
            found += 1
            if roll(w, found) == 0:
                chosen = Spot(w, first + spot).tile
    return chosen


@kernel
def spawn(w: World, wave: int, tile: int, cause: int) -> None:
    kind = Wave(w, wave).kind
    enemy = new_row(w)
    create(w, enemy, kind, BLACK, tile)
    Enemy(w, enemy).struck_on, Health(w, enemy).hp = NEVER, Breed(w, kind).hp
    mark(w, Enemy, enemy, True)
    mark(w, Health, enemy, True)
    if rows(w, Volatile):  # A hit may leave either of the two in another place.
        mark(w, Volatile, enemy, True)
    Arrived(w, wave).count += 1
    Round(w).to_come -= 1
    emit(w, SPAWN, cause, enemy, NOBODY, NOWHERE, tile, kind)
    record_spawn(w, kind, tile)


@inline
def rope_off(w: World, opener: int, occupant: int) -> None:
    body = Kind(w, Wave(w, Opener(w, opener).wave).kind)
    cover(w, Drawn(w, opener).tile, body.width, body.height, occupant)


@set_up.rule(1)
def spawn_openers(w: World) -> None:
    for wave in range(rows(w, Wave)):
        Round(w).to_come += Wave(w, wave).count
    drawn = 0
    while drawn < rows(w, Opener):
        opener = Opener(w, drawn).draw
        Drawn(w, opener).tile = find_room(w, Opener(w, opener).wave)
        if Drawn(w, opener).tile == NOWHERE:
            break
        rope_off(w, opener, WALL)
        drawn += 1
    for turn in range(drawn):
        rope_off(w, Opener(w, turn).draw, EMPTY)
    # An unlucky draw can leave no room for the last. No seed may fail, so that game takes the reserve arrangement.
    jammed = drawn < rows(w, Opener)
    for opener in range(rows(w, Opener)):
        spawn(w, Opener(w, opener).wave, Opener(w, opener).reserve if jammed else Drawn(w, opener).tile, BY_SETUP)


@system(Phase.CLOSE, 100)
def waves(w: World) -> None:
    for wave in range(rows(w, Wave)):
        while Arrived(w, wave).count < Wave(w, wave).count and Wave(w, wave).turn <= this_round(w):
            tile = find_room(w, wave)
            if tile == NOWHERE:
                break
            spawn(w, wave, tile, BY_WAVE)
