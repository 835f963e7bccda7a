"""An enemy warns of a harmful ability as it does of a strike: it marks the tiles, and fires a round later."""

from rogueboard.ecs.columns import I8, I32, Component, State
from rogueboard.ecs.events import LOG_RECORD, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, SchedulerState, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, GameState, MoveVector, Position, TileInfo, Unit, UnitKind
from rogueboard.systems.board.events import TILE
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state, on_remove
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.events import BY_DEATH, CANCEL, HIGHLIGHT
from rogueboard.systems.enemies.targeting import this_round
from rogueboard.systems.spells.aims import pop_aim, push_aims
from rogueboard.systems.spells.characters import pay_for_ability
from rogueboard.systems.spells.components import CAST, LINE, NONE, AbilityDef, AbilityRound
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import push_targets, resolve_ability
from rogueboard.systems.spells.targets import beam_origin, centre_of, spot_tile
from rogueboard.systems.spells.trigger_queue import warn_of_ability


class Warned(Component, slot=321):
    """An enemy that has warned of an ability."""


class AbilityWarning(State, slot=322):
    """One aim of an ability that an enemy has warned of. Each unit has as many rows as any enemy can need."""

    centre: I32  # Or 0, if the row is not in use. It and `aim` fix the tiles, even if the enemy is moved.
    aim: I32
    due: I32  # The round in which it lands
    ability: I8


@inline
def first_warning(w: World, enemy: int) -> int:
    """Return the enemy's first row of `AbilityWarning`. Its rows end where the next unit's begin."""
    return enemy * (rows(w, AbilityWarning) // rows(w, Unit))


@inline
def has_warned_of(w: World, enemy: int, ability: int) -> bool:
    """Return whether the enemy's warning of that ability stands."""
    found = False
    for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
        found |= AbilityWarning(w, row).centre != 0 and AbilityWarning(w, row).ability == ability
    return found


@inline
def clear_warning(w: World, row: int) -> None:
    """Free a row of `AbilityWarning`."""
    warning = AbilityWarning(w, row)
    warning.centre = warning.aim = warning.due = warning.ability = 0


@kernel
def push_reach(w: World, owner: int, ability: int, centre: int, aim: int) -> None:
    """Push the spots that the ability could act on after a move. A piece that stops a beam may leave."""
    definition = AbilityDef(w, ability)
    if definition.shape != LINE or (definition.pick and aim):
        push_targets(w, owner, ability, centre, aim)
        return
    for row in range(UnitKind(w, KING).first_vector, UnitKind(w, KING).end_vector):
        step = MoveVector(w, row).step
        tile = centre
        for _ in range(definition.range if aim == 0 or step == direction_to(w, centre, aim) else 0):
            tile = (beam_origin(w, tile, step) if tile == centre else tile) + step
            if TileInfo(w, tile).wall:
                break
            push_action(w, tile)


@kernel
def push_warned_spots(w: World, enemy: int, ability: int) -> None:
    """Push the spots that the enemy has marked for that ability, or for all its abilities if that is NONE."""
    for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
        warning = AbilityWarning(w, row)
        if warning.centre and (ability == NONE or ability == warning.ability):
            push_reach(w, enemy, warning.ability, warning.centre, warning.aim)


@inline
def emit_warning(w: World, enemy: int, ability: int, target: int) -> None:
    """Announce a warning. In a recorded game, an event for each tile that it covers follows."""
    emit(w, HIGHLIGHT, BY_SPELL, enemy, NOBODY, Position(w, enemy).tile, target, ability)
    if EventLog(w).mode == LOG_RECORD:
        first = ActionGen(w).count
        push_warned_spots(w, enemy, ability)
        for row in range(first, ActionGen(w).count):
            emit(w, TILE, BY_SPELL, enemy, NOBODY, NOWHERE, spot_tile(ActionList(w, row).action), 0)
        ActionGen(w).count = first


@warn_of_ability.rule()
def aim_warning(w: World, enemy: int, ability: int, other: int) -> None:
    """Choose the ability's aims and mark them, unless the enemy has warned of it already."""
    if has_warned_of(w, enemy, ability):
        return
    first, centre, row, target = ActionGen(w).count, centre_of(w, enemy, ability, other), first_warning(w, enemy), 0
    push_aims(w, enemy, ability, other, centre)
    for _ in range(max(1, AbilityDef(w, ability).pick)):
        aim = pop_aim(w, first, enemy, ability, centre)
        if aim == NONE:
            break
        while AbilityWarning(w, row).centre:
            row += 1
        warning, target = AbilityWarning(w, row), aim if aim else centre
        warning.centre, warning.aim, warning.due, warning.ability = centre, aim, AbilityRound(w).number + 1, ability
    ActionGen(w).count = first
    if target:
        pay_for_ability(w, enemy, ability)
        mark(w, Warned, enemy, True)
        emit_warning(w, enemy, ability, target)


@kernel
def land_ability(w: World, enemy: int, ability: int) -> None:
    """Fire the ability at each tile that the enemy has aimed it at. A cast that takes a turn takes this one too."""
    if AbilityDef(w, ability).trigger == CAST and AbilityDef(w, ability).takes_turn:
        Enemy(w, enemy).struck_on = this_round(w)
    opening, others_stand = True, False
    for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
        centre, aim = AbilityWarning(w, row).centre, AbilityWarning(w, row).aim
        if centre and AbilityWarning(w, row).ability == ability:
            clear_warning(w, row)
            resolve_ability(w, enemy, ability, NOBODY, centre, aim, opening)
            opening = False
        elif centre:
            others_stand = True
    mark(w, Warned, enemy, others_stand and has(w, Warned, enemy))
    finish_triggers(w)


@inline
def is_fair_landing(w: World, enemy: int, ability: int) -> bool:
    """Return whether the ability would leave a fair position. Only a game of chess has unfair ones."""
    if not GameState(w).environment_phase:
        return True
    begin_legality_test(w)
    land_ability(w, enemy, ability)
    return end_fairness_test(w)


@system(Phase.RESPOND, 150)
def land_abilities(w: World) -> None:
    """Fire the abilities that were warned of in an earlier round. One that cannot fire keeps its warning."""
    for enemy in each(w, Warned):
        for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
            warning = AbilityWarning(w, row)
            is_due = warning.centre != 0 and warning.due <= AbilityRound(w).number and not SchedulerState(w).over
            if is_due and not is_immobile(w, enemy) and is_fair_landing(w, enemy, warning.ability):
                land_ability(w, enemy, warning.ability)


@kernel
def cancel_warnings(w: World, unit: int, cause: int) -> None:
    """Cancel the enemy's warnings, if it has any."""
    if has(w, Warned, unit):
        mark(w, Warned, unit, False)
        emit(w, CANCEL, cause, unit, NOBODY, NOWHERE, NOWHERE, 0)
        for row in range(first_warning(w, unit), first_warning(w, unit + 1)):
            clear_warning(w, row)


@on_remove.rule(41)
def withdraw_warnings(w: World, unit: int, by: int, cause: int) -> None:
    """Cancel a dead enemy's warnings."""
    cancel_warnings(w, unit, BY_DEATH)


@hash_rule_state.rule()
def warnings_position_key(w: World) -> int:
    """Return a hash of the warnings that stand."""
    key = 0
    for enemy in each(w, Warned):
        for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
            warning = AbilityWarning(w, row)
            key ^= hash_mix(warning.centre << 8 | warning.ability, warning.aim) if warning.centre else 0
    return key >> 8
