"""Gives each unit the abilities of its kind, and gives relics and tiles their charges."""

from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.scheduler import on_world_init
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Unit
from rogueboard.systems.board.hooks import on_new_kind, on_restart
from rogueboard.systems.spells.characters import is_named, shared_row, update_movement
from rogueboard.systems.spells.components import (
    NONE,
    AbilityCharges,
    Character,
    Energy,
    Fallen,
    KindInfo,
    Puppeteer,
    SharedCharges,
)
from rogueboard.systems.spells.spawning import give_abilities


@on_new_kind.rule()
def give_kind_abilities(w: World, unit: int) -> None:
    """Replace the unit's abilities with those of its kind. A named or a respawning piece keeps its own."""
    if (has(w, Character, unit) and is_named(w, unit)) or (has(w, Fallen, unit) and Fallen(w, unit).returning):
        return
    mark(w, Energy, unit, False)
    mark(w, Puppeteer, unit, False)
    number = KindInfo(w, Unit(w, unit).kind).character
    if number != NONE:
        give_abilities(w, unit, number, True)
    elif has(w, Character, unit):
        mark(w, Character, unit, False)
        Character(w, unit).home = 0
        update_movement(w, unit)


@on_world_init.rule(19)
def fill_shared_charges(w: World) -> None:
    """Give the relics and the tiles of terrain their starting charges."""
    for number in range(rows(w, SharedCharges)):
        AbilityCharges(w, shared_row(w, number)).count = SharedCharges(w, number).count


@on_restart.rule(11)
def restore_abilities(w: World) -> None:
    """Give all charges back, when a boss has set the armies up again."""
    fill_shared_charges(w)
    for piece in each(w, Fallen):
        mark(w, Fallen, piece, False)
    for piece in each(w, Piece):
        give_kind_abilities(w, piece)
