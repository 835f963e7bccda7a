"""What each boss holds against a player: no levels, too much healing, or cruelty. And what one cannot bear: flame."""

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
from rogueboard.systems.souls.events import FOR_CRUELTY, FOR_DEATHS, FOR_HEALING, FOR_NO_LEVELS, SCORCH
from rogueboard.systems.souls.gear import is_flame

HEALS_PER_FLASK = 3  # A king's parry counts as a third of one.


@inline
def punishment_bonus(w: World) -> int:
    """The percentage that is added to the boss's damage."""
    loadout, descent, sin = Loadout(w), SoulsRules(w), BossDef(w, boss_row(w)).punishes
    if sin == UNLEVELLED:
        levels = loadout.health_level + loadout.attack_level + loadout.defense_level + loadout.stamina_level
        return descent.unlevelled * (levels == 0)
    return min(descent.most_offence, descent.offence * loadout.offences) * (sin == CRUELTY)


@kernel
def announce_punishments(w: World) -> None:
    deaths = min(RememberedHabits(w).deaths, SoulsRules(w).most_deaths)
    if deaths:
        say_once(w, FOR_DEATHS, deaths - 1)
        announce_adaptation(w, 1, FOR_DEATHS, 0)
    if punishment_bonus(w):
        announce_adaptation(w, 1, FOR_NO_LEVELS if BossDef(w, boss_row(w)).punishes == UNLEVELLED else FOR_CRUELTY, 0)


@damage_bonus.rule()
def boss_fight_damage_bonus(w: World, attacker: int, victim: int, move: int) -> int:
    return (
        BossDef(w, boss_row(w)).weak_to_flame * is_flame(w, attacker, move)
        if attacker == PLAYER
        else punishment_bonus(w)
    )


@inline
def is_hurt(w: World, body: int) -> bool:
    return body != PLAYER and 0 < Vitals(w, body).hp < Vitals(w, body).most


@on_heal.rule()
def punish_healing(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    struggle = BossFightState(w)
    if fighter != PLAYER or amount == 0:
        return
    if BossDef(w, boss_row(w)).punishes == HEALING and struggle.heals >= HEALS_PER_FLASK:
        announce_adaptation(w, first_boss_body(w), FOR_HEALING, 0)
        cup, hurt = amount >> 1, 0
        for body in each(w, Body):
            hurt += is_hurt(w, body)
        for body in each(w, Body):
            if is_hurt(w, body):
                vitals = Vitals(w, body)
                gain = min(cup // hurt, vitals.most - vitals.hp)
                vitals.hp, cup, hurt = vitals.hp + gain, cup - gain, hurt - 1
                emit_fighter_event(w, HEAL, body, 0, gain)
    struggle.heals += HEALS_PER_FLASK if by_flask else 1


@on_hit.rule(10)
def burn_lore(w: World, attacker: int, victim: int, move: int) -> None:
    faith_fire = victim == PLAYER and MoveDef(w, move).kind == PILLAR and MoveDef(w, move).flame
    if faith_fire and PhaseDef(w, phase_row(w)).burns_lore and BossFightState(w).burnt < Loadout(w).lore:
        BossFightState(w).burnt += 1
        emit_duel_event(w, SCORCH, BY_BLACK, victim, attacker, move, 0)
