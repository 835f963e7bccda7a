"""The upkeep between turns: holds run out, energy returns, the fallen come back, and threats set off abilities."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, lsb
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    Army,
    Board,
    GameState,
    Piece,
    Position,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import finish_triggers
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.chess.attacks import piece_attacks
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_trigger,
    character_has_trigger,
)
from rogueboard.systems.spells.components import (
    THREATENED,
    TURN_END,
    AbilityDef,
    Character,
    Energy,
    Fallen,
    Frozen,
    SideSpellState,
    TileMarkers,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.owner.energy import regain_energy
from rogueboard.systems.spells.effects.owner.ignore_check import announce_ignored_check
from rogueboard.systems.spells.effects.owner.respawn import try_respawn
from rogueboard.systems.spells.effects.pieces.thaw import unfreeze
from rogueboard.systems.spells.effects.places.gap import toggle_gap
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers
from rogueboard.systems.spells.tile_markers import marker_row
from rogueboard.systems.spells.trigger_queue import run_trigger_queue


@finish_triggers.rule(500)
def spell_aftermath(w: World) -> None:
    """Fire the queued abilities, and close the gaps that units stand on.

    Cheats and enemies place and remove units without doing either.
    """
    run_trigger_queue(w)
    if GameState(w).environment_phase and SchedulerState(w).depth == 0:
        TriggerQueue(w).move = 0  # A boss's undo may skip the upkeep at the end of the round.
    for side in range(Board(w).sides):
        if SideSpellState(w, side).marker_hash == 0:
            continue
        for y in range(Board(w).height):
            files = TileMarkers(w, marker_row(w, side, y)).gaps
            while files:
                tile = tile_at(w, lsb(files), y)
                files &= files - 1
                if Tile(w, tile).unit != EMPTY:
                    toggle_gap(w, side, tile, Tile(w, tile).unit)


@inline
def tick_hold(w: World, unit: int) -> None:
    """Count down a turn of the unit's hold, and end it at 0."""
    Frozen(w, unit).turns -= 1
    if Frozen(w, unit).turns == 0:
        unfreeze(w, unit)


@system(Phase.CLOSE, 500)
def spell_round_upkeep(w: World) -> None:
    """Count down the enemies' holds, and finish what their round has set off."""
    for enemy in each(w, Frozen):
        if not has(w, Piece, enemy):
            tick_hold(w, enemy)
    TriggerQueue(w).move = 0
    spell_aftermath(w)


@inline
def queue_threat_triggers(w: World, piece: int) -> None:
    """Queue each of the piece's `threatened` abilities once, for the first attacker that can set it off."""
    for slot in range(ability_count(w, piece)):
        ability = ability_in_slot(w, piece, slot)
        if AbilityDef(w, ability).trigger == THREATENED:
            for attacker in each(w, Piece):
                hostile = Unit(w, attacker).side != Unit(w, piece).side
                if (
                    hostile
                    and can_trigger(w, attacker, ability)
                    and piece_attacks(w, attacker, Position(w, piece).tile)
                ):
                    enqueue_trigger(w, ability, piece, attacker)
                    break


@system(Phase.RESOLVE, 500)
def spell_turn_upkeep(w: World) -> None:
    """Do the upkeep of the side whose turn is ending.

    It regains energy, respawns fallen pieces, counts down holds, and fires the turn-end and threat triggers.
    """
    side = GameState(w).side
    for piece in each(w, Energy):
        if Unit(w, piece).side == side:
            regain_energy(w, piece)
    for piece in each(w, Fallen):
        if Unit(w, piece).side == side and Army(w, side).royals_lost == 0:
            try_respawn(w, piece)
    for piece in each(w, Character):
        if character_has_trigger(w, piece, TURN_END) and Unit(w, piece).side == side and has(w, Piece, piece):
            queue_triggers(w, piece, TURN_END, NOBODY)
    markers = SideSpellState(w, side).marker_hash | SideSpellState(w, SideInfo(w, side).next).marker_hash
    if TriggerQueue(w).tail or TriggerQueue(w).lost or markers or Board(w).sides > 2:
        spell_aftermath(w)
    for piece in each(w, Frozen):
        if Unit(w, piece).side == side and has(w, Piece, piece) and Frozen(w, piece).turns == 1:
            tick_hold(w, piece)
    for piece in each(w, Character):
        if character_has_trigger(w, piece, THREATENED):
            queue_threat_triggers(w, piece)
    if TriggerQueue(w).tail:
        run_trigger_queue(w)
    for piece in each(w, Frozen):  # The longer holds come last, since one that a threat began counts this turn too.
        if Unit(w, piece).side == side and has(w, Piece, piece):
            tick_hold(w, piece)
    if not SchedulerState(w).over:
        announce_ignored_check(w, side)
