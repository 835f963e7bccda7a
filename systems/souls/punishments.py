"""Punishes a player for having no levels, for healing or for cruelty, and applies a boss's weakness to flame."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import PILLAR, Body, MoveDef, Vitals
from rogueboard.systems.duel.events import BY_BLACK, HEAL, emit_duel_event, emit_fighter_event
from rogueboard.systems.duel.hooks import damage_bonus, on_heal, on_hit
from rogueboard.systems.souls.boss import announce_adaptation, boss_row, first_boss_body, phase_row, say_once
from rogueboard.systems.souls.components import (
    CRUELTY,
    HEALING,
    PLAYER,
    UNLEVELLED,
    BossDef,
    BossFightState,
    Loadout,
    PhaseDef,
    RememberedHabits,
    SoulsRules,
)
from rogueboard.systems.souls.events import FOR_CRUELTY, FOR_DEATHS, FOR_GRUDGE, FOR_HEALING, FOR_NO_LEVELS, SCORCH
from rogueboard.systems.souls.gear import is_flame

HEALS_PER_FLASK = 3  # A king's parry counts as a third of one.


@inline
def punishment_bonus(w: World) -> int:
    """Return the percentage that the boss's punishment adds to its damage."""
    loadout, rules, punishes = Loadout(w), SoulsRules(w), BossDef(w, boss_row(w)).punishes
    if punishes == UNLEVELLED:
        levels = loadout.health_level + loadout.attack_level + loadout.defense_level + loadout.stamina_level
        return rules.unlevelled if levels == 0 else 0
    offences = loadout.offences + RememberedHabits(w).offences
    return min(rules.most_offence, rules.offence * offences) if punishes == CRUELTY else 0


@kernel
def announce_punishments(w: World) -> None:
    """Announce, as the fight starts, that the boss has killed the player before or punishes them."""
    deaths = min(RememberedHabits(w).deaths, SoulsRules(w).most_deaths)
    if deaths:
        say_once(w, FOR_DEATHS, deaths - 1)
        announce_adaptation(w, 1, FOR_DEATHS, 0)
    if punishment_bonus(w) == 0:
        return
    if BossDef(w, boss_row(w)).punishes == UNLEVELLED:
        announce_adaptation(w, 1, FOR_NO_LEVELS, 0)
        return
    if Loadout(w).offences:
        announce_adaptation(w, 1, FOR_CRUELTY, 0)
    if RememberedHabits(w).offences:
        announce_adaptation(w, 1, FOR_GRUDGE, 0)


@damage_bonus.rule()
def boss_fight_damage_bonus(w: World, attacker: int, victim: int, move: int) -> int:
    """Return the bonus for the player's flame against a boss who is weak to it, or for the boss's punishment."""
    if attacker != PLAYER:
        return punishment_bonus(w)
    return BossDef(w, boss_row(w)).weak_to_flame if is_flame(w, attacker, move) else 0


@inline
def is_hurt(w: World, body: int) -> bool:
    """Return whether that is a living body of the boss that has lost health."""
    return body != PLAYER and 0 < Vitals(w, body).hp < Vitals(w, body).most


@on_heal.rule()
def punish_healing(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    """Share half of the player's healing among the boss's bodies, after the first flask, if the boss punishes it."""
    fight = BossFightState(w)
    if fighter != PLAYER or amount == 0:
        return
    if BossDef(w, boss_row(w)).punishes == HEALING and fight.heals >= HEALS_PER_FLASK:
        announce_adaptation(w, first_boss_body(w), FOR_HEALING, 0)
        left_to_share, hurt = amount >> 1, 0
        for body in each(w, Body):
            hurt += is_hurt(w, body)
        for body in each(w, Body):
            if is_hurt(w, body):
                vitals = Vitals(w, body)
                gain = min(left_to_share // hurt, vitals.most - vitals.hp)
                vitals.hp, left_to_share, hurt = vitals.hp + gain, left_to_share - gain, hurt - 1
                emit_fighter_event(w, HEAL, body, 0, gain)
    fight.heals += HEALS_PER_FLASK if by_flask else 1


@on_hit.rule(10)
def burn_lore(w: World, attacker: int, victim: int, move: int) -> None:
    """Burn a lore entry when a pillar of flame hits the player, in a phase that burns lore."""
    by_flame_pillar = victim == PLAYER and MoveDef(w, move).kind == PILLAR and MoveDef(w, move).flame
    if by_flame_pillar and PhaseDef(w, phase_row(w)).burns_lore and BossFightState(w).burnt < Loadout(w).lore:
        BossFightState(w).burnt += 1
        emit_duel_event(w, SCORCH, BY_BLACK, victim, attacker, move, 0)
