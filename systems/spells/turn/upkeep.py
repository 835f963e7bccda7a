"""What happens between turns: statuses run out, energy returns, the fallen come back, and threats are noticed."""

from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, lsb
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    Army,
    Board,
    Capturable,
    GameState,
    Piece,
    Position,
    SideInfo,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import finish_triggers
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.chess.attacks import is_attacked, king_tile, piece_attacks
from rogueboard.systems.spells.captures import max_energy
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_set_off,
    emit_ability,
    has_trigger,
    is_boosted,
    update_movement,
)
from rogueboard.systems.spells.components import (
    NONE,
    THREATENED,
    TURN_END,
    AbilityDef,
    Character,
    CharacterDef,
    EffectDef,
    Energy,
    Fallen,
    Frozen,
    SideSpellState,
    TileMarkers,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.pieces import unfreeze
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers
from rogueboard.systems.spells.spawning import try_respawn
from rogueboard.systems.spells.tile_markers import marker_row, toggle_gap
from rogueboard.systems.spells.trigger_queue import run_trigger_queue


@finish_triggers.rule(500)
def spell_aftermath(w: World) -> None:
    """Cheats and enemies put units on tiles, and take them off, with no thought for spells."""
    run_trigger_queue(w)
    if (
        GameState(w).environment_phase and SchedulerState(w).depth == 0
    ):  # A boss's undo may keep this round from its end.
        TriggerQueue(w).move = 0
    for side in range(Board(w).sides):
        for y in range(Board(w).height if SideSpellState(w, side).marker_hash else 0):
            files = TileMarkers(w, marker_row(w, side, y)).gaps
            while files:
                tile, files = tile_at(w, lsb(files), y), files & files - 1
                if Tile(w, tile).unit != EMPTY:
                    toggle_gap(w, side, tile, Tile(w, tile).unit)


@inline
def tick_freeze(w: World, unit: int) -> None:
    Frozen(w, unit).turns -= 1
    if Frozen(w, unit).turns == 0:
        unfreeze(w, unit)


@system(Phase.CLOSE, 500)
def spell_round_upkeep(w: World) -> None:
    for enemy in each(w, Frozen):
        if not has(w, Piece, enemy):
            tick_freeze(w, enemy)
    TriggerQueue(w).move = 0
    spell_aftermath(w)


@inline
def queue_threat_triggers(w: World, piece: int) -> None:
    for place in range(ability_count(w, piece)):
        ability = ability_in_slot(w, piece, place)
        if AbilityDef(w, ability).trigger == THREATENED:
            for foe in each(w, Piece):
                hostile = Unit(w, foe).side != Unit(w, piece).side
                if hostile and can_set_off(w, foe, ability) and piece_attacks(w, foe, Position(w, piece).tile):
                    enqueue_trigger(w, ability, piece, foe)
                    break


@inline
def announce_ignored_check(w: World, side: int) -> None:
    """Announce the ability that ignores check, so that a player sees why the move was allowed."""
    king = Army(w, side).king
    if has(w, Capturable, king) and has(w, Character, king) and Board(w).sides == 2:
        ability = CharacterDef(w, Character(w, king).number).ignore_check_ability
        if ability != NONE and is_attacked(w, king_tile(w, side), 1 - side):
            emit_ability(w, king, ability, NOBODY, NOWHERE)


@system(Phase.RESOLVE, 500)
def spell_turn_upkeep(w: World) -> None:
    side, four = GameState(w).side, Board(w).sides > 2
    for piece in each(w, Energy):
        if Unit(w, piece).side == side:
            bar = Energy(w, piece)
            bar.left = min(max_energy(w, piece), bar.left + EffectDef(w, bar.effect).extra + is_boosted(w, piece))
            update_movement(w, piece)
    for piece in each(w, Fallen):
        if Unit(w, piece).side == side and Army(w, side).royals_lost == 0:
            try_respawn(w, piece)
    for piece in each(w, Character):
        if Unit(w, piece).side == side and has_trigger(w, piece, TURN_END):
            queue_triggers(w, piece, TURN_END, NOBODY)
    if (
        TriggerQueue(w).tail
        or TriggerQueue(w).lost
        or SideSpellState(w, side).marker_hash
        or SideSpellState(w, SideInfo(w, side).next).marker_hash
        or four
    ):
        spell_aftermath(w)
    for piece in each(w, Frozen):
        if Unit(w, piece).side == side and has(w, Piece, piece):
            tick_freeze(w, piece)
    for piece in each(w, Character):
        if has_trigger(w, piece, THREATENED):
            queue_threat_triggers(w, piece)
    if TriggerQueue(w).tail:
        run_trigger_queue(w)
    if not SchedulerState(w).over:
        announce_ignored_check(w, side)
