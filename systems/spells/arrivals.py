"""How a piece becomes a character, and how new and fallen pieces come onto the board."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, Army, Match, Position, Potent, Stride, Tile, Unit, Volatile
from rogueboard.systems.board.rehearsal import last_to_move
from rogueboard.systems.board.units import count_pieces, enlist, new_row, withdraw
from rogueboard.systems.chess.attacks import attacks, is_bound, king_tile
from rogueboard.systems.spells.characters import abilities_of, ability_in, restride
from rogueboard.systems.spells.components import (
    ALWAYS,
    KNACKS,
    NONE,
    REACTION,
    Ability,
    Called,
    Casting,
    Chain,
    Character,
    Charge,
    Fallen,
    Persona,
    Spellbook,
)
from rogueboard.systems.spells.ground import arrive
from rogueboard.systems.spells.performing import NO_SPOT, affect, prepare
from rogueboard.systems.spells.vocabulary import BY_SPELL, SUMMON


@kernel
def take_part(w: World, piece: int) -> None:
    """Give the piece all that its character always has."""
    persona, casting = Persona(w, Character(w, piece).number), Casting(w)
    mark(w, Character, piece, True)
    mark(w, Volatile, piece, persona.volatile)
    mark(w, Potent, piece, persona.potent)
    owner, ability, other, centre, aim = casting.owner, casting.ability, casting.other, casting.centre, casting.aim
    for place in range(abilities_of(w, piece)):
        if Ability(w, ability_in(w, piece, place)).trigger == ALWAYS:
            prepare(w, piece, ability_in(w, piece, place), NOBODY, 0, 0)
            affect(w, NO_SPOT, True)
    prepare(w, owner, ability, other, centre, aim)  # A spell may be in the middle of summoning it.
    restride(w, piece)


@kernel
def cast_as(w: World, piece: int, number: int, charged: bool) -> None:
    """Unless `charged`, its spells have no free charge."""
    character = Character(w, piece)
    character.number, character.gait, character.home = number, Persona(w, number).gait, Position(w, piece).tile
    Called(w, number).sides |= 1 << Unit(w, piece).side
    for place in range(abilities_of(w, piece)):
        ability = Ability(w, ability_in(w, piece, place))
        Charge(w, KNACKS * piece + place).count = max(0, ability.charges) * (charged or ability.trigger > REACTION)
    take_part(w, piece)
    arrive(w, piece)


@kernel
def free_row(w: World, side: int) -> int:
    """A row for one more piece of the side, or NOBODY. Those of the dead are used once the fresh ones run out."""
    book = Spellbook(w)
    if Army(w, side).units < book.largest_army or count_pieces(w, side) < book.largest_army:
        if Chain(w).brought < book.spare_rows:
            return Match(w).entities
        for row in range(book.first_reusable, Match(w).entities):
            if not (has(w, Unit, row) or has(w, Fallen, row)):
                return row
    return NOBODY


@inline
def tell_of_arrival(w: World, piece: int, number: int) -> None:
    what = Unit(w, piece).kind | Unit(w, piece).side << 8 | number + 1 << 16
    emit(w, SUMMON, BY_SPELL, piece, NOBODY, NOWHERE, Position(w, piece).tile, what)
    Chain(w).lost = True  # Its army's pieces may have to be counted again.


@kernel
def bring_in(w: World, side: int, kind: int, number: int, tile: int) -> None:
    """Put a new piece on an empty tile. `number` is its character, or NONE."""
    piece = free_row(w, side)
    if piece == Match(w).entities:
        piece, Chain(w).brought = new_row(w), Chain(w).brought + 1
    enlist(w, piece, kind, side, tile, False)
    Character(w, piece).home = 0
    tell_of_arrival(w, piece, number)
    if number == NONE:
        arrive(w, piece)
    else:
        cast_as(w, piece, number, False)


@kernel
def come_back(w: World, piece: int) -> None:
    """Return a fallen piece to its starting tile, unless that is taken or it would attack the mover's king there."""
    home, side, mover, quiet = Character(w, piece).home, Unit(w, piece).side, last_to_move(w), Match(w).quiet
    if has(w, Unit, piece):  # A cheat has raised it already.
        mark(w, Fallen, piece, False)
        return
    if Tile(w, home).unit != EMPTY:
        return
    enlist(w, piece, Unit(w, piece).kind, side, home, False)
    mark(w, Character, piece, True)
    restride(w, piece)
    if side != mover and is_bound(w, mover) and attacks(w, piece, king_tile(w, mover)):
        withdraw(w, piece)
        mark(w, Character, piece, False)
        mark(w, Stride, piece, False)
        Match(w).quiet = quiet
        return
    mark(w, Fallen, piece, False)
    tell_of_arrival(w, piece, Character(w, piece).number)
    take_part(w, piece)
    arrive(w, piece)
