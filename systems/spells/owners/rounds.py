"""Keeps `AbilityRound`, and judges a board after abilities have acted on it between the sides' turns."""

from rogueboard.ecs.primitives import hash_mix, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.hooks import hash_rule_state
from rogueboard.systems.enemies.win_conditions import adjudicate_level
from rogueboard.systems.spells.characters import shared_row, turns_to_cool
from rogueboard.systems.spells.components import (
    AbilityCharges,
    AbilityCooldown,
    AbilityRound,
    SharedCharges,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.pieces.shield import shield_waiting_king


@system(Phase.DECIDE, 1)
def begin_side_turn(w: World) -> None:
    """Note that a side's turn has begun."""
    AbilityRound(w).enemies_act = False


@system(Phase.DECIDE, 460)
def protect_waiting_king(w: World) -> None:
    """Keep the side that has just moved from losing its king to a chain of abilities that no test foresaw."""
    shield_waiting_king(w)


@system(Phase.RESOLVE, 520)
def end_side_turn(w: World) -> None:
    """Forget the turn's move, and allow the next side its free cast."""
    AbilityRound(w).has_cast, TriggerQueue(w).move = False, 0


@system(Phase.RESPOND, 1)
def begin_enemy_round(w: World) -> None:
    """Note that the sides have had their turns."""
    AbilityRound(w).enemies_act = True


@system(Phase.RESPOND, 700)
def judge_after_abilities(w: World) -> None:
    """Judge a level after the abilities of its enemies and its terrain."""
    adjudicate_level(w)


@system(Phase.CLOSE, 510)
def count_ability_round(w: World) -> None:
    """Count the round, which cools every ability down by one."""
    AbilityRound(w).number += 1


@system(Phase.CLOSE, 520)
def judge_after_arrivals(w: World) -> None:
    """Judge a level after the abilities that a wave's arrival has set off."""
    adjudicate_level(w)


@hash_rule_state.rule()
def shared_position_key(w: World) -> int:
    """Return a hash of the cooldowns, of the charges of relics and tiles, and of the turn's free cast."""
    key = AbilityRound(w).has_cast << 8
    for number in range(rows(w, SharedCharges)):
        key ^= hash_mix(number, AbilityCharges(w, shared_row(w, number)).count)
    for row in range(rows(w, AbilityCooldown)):
        if turns_to_cool(w, row):
            key ^= hash_mix(-1 - row, turns_to_cool(w, row))
    return key >> 8
