"""Reads and writes the mods' state without knowing its columns: for the RL observation, and from a FEN."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, logical_shift, rows
from rogueboard.ecs.scheduler import on_new_game
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.components import Position, Tile, Unit
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.mods.api import is_on_board
from rogueboard.systems.mods.components import ON_TILES, ON_UNITS, ModField, ModStartValue

MAX_READING = 2**31 - 1


@inline
def show_field(w: World, field: int, row: int, tile: int) -> None:
    """Report one row of a field, unless it is 0."""
    form = ModField(w, field)
    byte, value = form.offset + row * form.row_bytes, 1
    if form.size == 1:
        value = StateWord(w, byte >> 3).value >> 8 * (byte & 7) & 1
    elif form.size:
        value = StateWord(w, byte >> 3).value
    if value:
        show_tile(w, form.plane, tile, max(-MAX_READING, min(MAX_READING, value)))


@observe.rule()
def observe_mods(w: World) -> None:
    """Report each field of the mods' state on its plane."""
    for field in range(rows(w, ModField)):
        if ModField(w, field).shape == ON_UNITS:
            for unit in each(w, Unit):
                if StateWord(w, ModField(w, field).bits + (unit >> 6)).value >> (unit & 63) & 1:
                    show_field(w, field, unit, Position(w, unit).tile)
        elif ModField(w, field).shape == ON_TILES:
            for tile in range(rows(w, Tile)):
                if is_on_board(w, tile):
                    show_field(w, field, tile, tile)
        else:
            show_field(w, field, 0, NOWHERE)


@on_new_game.rule(945)
def set_state_from_fen(w: World) -> None:
    """Write what the FEN gives, after the mods' own rules have set their defaults."""
    for row in range(rows(w, ModStartValue)):
        given = ModStartValue(w, row)
        if given.tile == NOWHERE:
            StateWord(w, given.word).value = given.value
        elif Tile(w, given.tile).unit >= 0:
            unit = Tile(w, given.tile).unit
            StateWord(w, given.word + (unit >> 6)).value |= logical_shift(1, unit & 63, 0)
