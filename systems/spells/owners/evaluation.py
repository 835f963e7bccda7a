"""What bots know of relics, of enemies' warnings, and of the abilities that a move sets off. None of it is a rule."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_MOVE, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    GAME_VALUE,
    PAWN_VALUE,
    WHITE,
    Board,
    Danger,
    GameState,
    Invulnerable,
    Royal,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import (
    action_gain,
    evaluate,
    finish_triggers,
    mark_dangers,
    move_order_score,
    prepare_ordering,
)
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import do_move, victim_tile
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.components import Health
from rogueboard.systems.enemies.evaluation import HP_VALUE, KILL_BONUS, THREAT_PENALTY, DangerMap, DangerScan
from rogueboard.systems.spells.characters import has_trigger, shared_row
from rogueboard.systems.spells.components import (
    ATTACKED,
    CAPTURES,
    HURT,
    MOVES,
    NONE,
    REMOVED,
    AbilityCharges,
    AbilityDef,
    Frozen,
    TerrainOwner,
)
from rogueboard.systems.spells.effects.common import value_for_side
from rogueboard.systems.spells.effects.holds import immobilise_value
from rogueboard.systems.spells.effects.pieces.armour import ARMOUR_VALUE, Armour, armour_of
from rogueboard.systems.spells.owners.warnings import AbilityWarning, Warned, first_warning, push_warned_spots
from rogueboard.systems.spells.resolve import apply_effects_at, push_targets, set_effect_context
from rogueboard.systems.spells.targets import spot_tile
from rogueboard.systems.terrain.hooks import leads_to_hazard

MAX_VALUED_CHARGES = 8


@evaluate.rule()
def evaluate_relics(w: World, side: int) -> int:
    """Return the side's lead in the charges of relics."""
    score = 0
    for number in range(rows(w, AbilityDef)):
        ability = AbilityDef(w, number)
        for owner in range(Board(w).sides if ability.first_charge != NONE and not ability.after else 0):
            charges = max(0, AbilityCharges(w, shared_row(w, ability.first_charge + owner)).count)
            score += value_for_side(w, owner, side, ability.worth * min(charges, MAX_VALUED_CHARGES))
    return score


@evaluate.rule()
def evaluate_warnings(w: World, side: int) -> int:
    """Return what the warned abilities will gain Black. White saves the most valuable piece if it is to move."""
    total = highest = 0
    first = ActionGen(w).count
    for enemy in each(w, Warned):
        for row in range(first_warning(w, enemy), first_warning(w, enemy + 1)):
            warning = AbilityWarning(w, row)
            if warning.centre and not is_immobile(w, enemy):
                push_targets(w, enemy, warning.ability, warning.centre, warning.aim)
                set_effect_context(w, enemy, warning.ability, NOBODY, warning.centre, warning.aim)
                for spot in range(first, ActionGen(w).count):
                    worth = apply_effects_at(w, ActionList(w, spot).action, False)
                    total, highest = total + worth, max(highest, worth)
                ActionGen(w).count = first
    if GameState(w).side == WHITE and highest:
        total += THREAT_PENALTY - highest
    return value_for_side(w, BLACK, side, total)


@prepare_ordering.rule(10)
def add_warnings_to_danger_map(w: World, side: int) -> None:
    """Count the warned tiles among those that are about to be struck."""
    first = ActionGen(w).count
    for enemy in each(w, Warned):
        if not is_immobile(w, enemy):
            push_warned_spots(w, enemy, NONE)
            for row in range(first, ActionGen(w).count):
                DangerMap(w, spot_tile(ActionList(w, row).action)).scan = DangerScan(w).number
            ActionGen(w).count = first


@mark_dangers.rule()
def mark_warned_tiles(w: World, side: int) -> None:
    """Tell a rated bot that plays White of the warned tiles."""
    first = ActionGen(w).count
    for enemy in each(w, Warned):
        if side == WHITE and not is_immobile(w, enemy):
            push_warned_spots(w, enemy, NONE)
            for row in range(first, ActionGen(w).count):
                Danger(w, spot_tile(ActionList(w, row).action)).marked = True
            ActionGen(w).count = first


@inline
def unit_value(w: World, unit: int) -> int:
    """Return what the unit is worth to its side, with its hit points but not its armour or a hold."""
    if has(w, Health, unit):
        return KILL_BONUS + HP_VALUE * Health(w, unit).hp
    return GAME_VALUE if has(w, Royal, unit) else PAWN_VALUE * Unit(w, unit).worth


@kernel
def balance(w: World, side: int) -> int:
    """Return the worth of the side's units, less that of all others."""
    total = 0
    for unit in each(w, Unit):
        worth = unit_value(w, unit) + ARMOUR_VALUE * armour_of(w, unit)
        if has(w, Frozen, unit):
            worth -= immobilise_value(w, unit, Frozen(w, unit).turns)
        total += worth if Unit(w, unit).side == side else -worth
    return total


@inline
def sets_off_abilities(w: World, piece: int, victim: int, target: int) -> bool:
    """Return whether abilities may change what the move does. Terrain has its own advice about hazards."""
    if has_trigger(w, piece, MOVES):
        return True
    if rows(w, TerrainOwner) and TerrainOwner(w, target).character != NONE and not leads_to_hazard(w, piece, target):
        return True
    answers = has_trigger(w, victim, ATTACKED) or has_trigger(w, victim, REMOVED) or has_trigger(w, victim, HURT)
    is_covered = has(w, Armour, victim) or has(w, Invulnerable, victim)
    return victim >= 0 and (answers or is_covered or has_trigger(w, piece, CAPTURES))


@kernel
def gain_from_abilities(w: World, action: int) -> int:
    """Return what the abilities that a move is certain to set off add to its gain, by trying it."""
    if verb_of(action) != VERB_MOVE and verb_of(action) != VERB_EN_PASSANT:
        return 0
    piece = Tile(w, source_of(action)).unit
    side = Unit(w, piece).side
    victim = Tile(w, victim_tile(w, action, side)).unit
    if not sets_off_abilities(w, piece, victim, target_of(action)):
        return 0
    expected = balance(w, side)
    if victim >= 0:
        expected += HP_VALUE if has(w, Health, victim) and Health(w, victim).hp > 1 else unit_value(w, victim)
    if promotion_of(action):
        expected += PAWN_VALUE * (UnitKind(w, promotion_of(action)).worth - Unit(w, piece).worth)
    begin_legality_test(w)
    do_move(w, action)
    finish_triggers(w)
    gain = 0 if GameState(w).chance_node else balance(w, side) - expected
    end_speculation(w)
    return gain


@action_gain.rule()
def expect_abilities(w: World, action: int) -> int:
    """Tell a rated bot what a move will set off."""
    return gain_from_abilities(w, action)


@move_order_score.rule()
def order_by_abilities(w: World, action: int) -> int:
    """Have the other bots try a move early or late by what it sets off."""
    return gain_from_abilities(w, action)
