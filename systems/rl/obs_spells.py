"""Writes spells into an observation: characters, charges, what lies on the tiles, and the open question."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import Army, Board, Position, Unit
from rogueboard.systems.rl.features import (
    AIM,
    ASKED,
    AURA,
    CHARACTER,
    CHARGES,
    COOLDOWN,
    GAP,
    MARKER,
    PICKS_LEFT,
    POINTS,
    QUESTION,
    RETURNING,
    write_feature,
)
from rogueboard.systems.rl.obs_tiles import tile_offset, write_tile_feature, write_unit_feature
from rogueboard.systems.spells.characters import ability_count, is_named, slot_row, turns_to_cool
from rogueboard.systems.spells.components import (
    RECTANGLE,
    AbilityCharges,
    AbilityDef,
    Aura,
    Character,
    Fallen,
    SideSpellState,
    TileMarkers,
    TriggerQueue,
)
from rogueboard.systems.spells.tile_markers import marker_row
from rogueboard.systems.spells.turn.casts import PICK_TASK
from rogueboard.systems.spells.turn.piece_moves import BITE_TASK, REACTION_TASK

QUESTIONS = ("reaction", "bite", "pick", "corner")
TO_REACT, TO_BITE, TO_PICK, TO_CORNER = range(len(QUESTIONS))
NO_QUESTION = -1


@inline
def open_question(w: World) -> int:
    """Return the index in `QUESTIONS` of the spell decision that the game waits for, or NO_QUESTION."""
    if SchedulerState(w).over:
        return NO_QUESTION
    decision = Continuation(w, SchedulerState(w).depth - 1)
    if decision.task == PICK_TASK:
        return TO_CORNER if AbilityDef(w, decision.a & 0xFF).shape == RECTANGLE else TO_PICK
    if decision.task == REACTION_TASK:
        return TO_REACT
    return TO_BITE if decision.task == BITE_TASK else NO_QUESTION


@kernel
def observe_spell_globals(w: World, start: int) -> None:
    """Write each side's points and the open question into the tile that begins at `start`."""
    for side in range(Board(w).sides):
        write_feature(w, start, POINTS, side, SideSpellState(w, side).points)
    asked = open_question(w)
    if asked != NO_QUESTION:
        write_feature(w, start, QUESTION, asked, 1)
        picks_left = Continuation(w, SchedulerState(w).depth - 1).b if asked == TO_PICK else 0
        write_feature(w, start, PICKS_LEFT, 0, picks_left)


@kernel
def observe_characters(w: World, view: int) -> None:
    """Write each character, each owner's charges and cooldowns, and the tiles to which fallen ones will return."""
    for piece in each(w, Character):
        tile = Position(w, piece).tile
        if is_named(w, piece):
            write_tile_feature(w, view, tile, CHARACTER, Character(w, piece).number, 1)
        for slot in range(ability_count(w, piece)):
            row = slot_row(w, piece, slot)
            write_tile_feature(w, view, tile, CHARGES, slot, max(0, AbilityCharges(w, row).count))
            write_tile_feature(w, view, tile, COOLDOWN, slot, turns_to_cool(w, row))
    for piece in each(w, Fallen):
        if Army(w, Unit(w, piece).side).units and not SchedulerState(w).over:
            write_tile_feature(w, view, Character(w, piece).home, RETURNING, Unit(w, piece).side, 1)


@kernel
def observe_tile_markers(w: World, view: int) -> None:
    """Write each side's markers, gaps and auras."""
    for side in range(Board(w).sides):
        for y in range(Board(w).height):
            rank = TileMarkers(w, marker_row(w, side, y))
            for x in range(Board(w).width if rank.markers | rank.gaps else 0):
                write_feature(w, tile_offset(w, view, x, y), MARKER, side, rank.markers >> x & 1)
                write_feature(w, tile_offset(w, view, x, y), GAP, side, rank.gaps >> x & 1)
    for piece in each(w, Aura):
        aura = Aura(w, piece)
        for y in range(aura.bottom, aura.top + 1):
            for x in range(aura.left, aura.right + 1):
                write_feature(w, tile_offset(w, view, x, y), AURA, Unit(w, piece).side, 1)


@kernel
def observe_spell_tiles(w: World, view: int) -> None:
    """Write every spell feature that belongs to a single tile, including the tiles of the open question."""
    observe_characters(w, view)
    observe_tile_markers(w, view)
    asked = open_question(w)
    if asked == TO_REACT:
        write_tile_feature(w, view, source_of(TriggerQueue(w).move), ASKED, 0, 1)
        write_tile_feature(w, view, target_of(TriggerQueue(w).move), AIM, 0, 1)
    elif asked != NO_QUESTION:
        decision = Continuation(w, SchedulerState(w).depth - 1)
        write_unit_feature(w, view, decision.a if asked == TO_BITE else decision.a >> 8, ASKED, 1)
        if asked == TO_CORNER:
            write_tile_feature(w, view, decision.b, AIM, 0, 1)
