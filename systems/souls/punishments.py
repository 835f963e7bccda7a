"""What each boss holds against a player: no levels, too much healing, or cruelty. And what one cannot bear: flame."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import PILLAR, Body, Move, Vitals
from rogueboard.systems.duel.hooks import healed, struck, sway
from rogueboard.systems.duel.vocabulary import BY_BLACK, HEAL, tell, tell_deed
from rogueboard.systems.souls.boss import adapt, first_body, form, lord, say
from rogueboard.systems.souls.components import (
    CRUELTY,
    HEALING,
    PLAYER,
    UNLEVELLED,
    Descent,
    Form,
    Loadout,
    Lord,
    Memory,
    Struggle,
)
from rogueboard.systems.souls.gear import is_flame
from rogueboard.systems.souls.vocabulary import FOR_CRUELTY, FOR_DEATHS, FOR_HEALING, FOR_NO_LEVELS, SCORCH

A_FLASK = 3  # A king's parry counts as a third of one.


@inline
def grudge(w: World) -> int:
    """The percentage that is added to the boss's damage."""
    loadout, descent, sin = Loadout(w), Descent(w), Lord(w, lord(w)).punishes
    if sin == UNLEVELLED:
        levels = loadout.health_level + loadout.attack_level + loadout.defense_level + loadout.stamina_level
        return descent.unlevelled * (levels == 0)
    return min(descent.most_offence, descent.offence * loadout.offences) * (sin == CRUELTY)


@kernel
def air_grudges(w: World) -> None:
    deaths = min(Memory(w).deaths, Descent(w).most_deaths)
    if deaths:
        say(w, FOR_DEATHS, deaths - 1)
        adapt(w, 1, FOR_DEATHS, 0)
    if grudge(w):
        adapt(w, 1, FOR_NO_LEVELS if Lord(w, lord(w)).punishes == UNLEVELLED else FOR_CRUELTY, 0)


@sway.rule()
def weigh_blow(w: World, attacker: int, victim: int, move: int) -> int:
    return Lord(w, lord(w)).weak_to_flame * is_flame(w, attacker, move) if attacker == PLAYER else grudge(w)


@inline
def is_hurt(w: World, body: int) -> bool:
    return body != PLAYER and 0 < Vitals(w, body).hp < Vitals(w, body).most


@healed.rule()
def share_the_cup(w: World, fighter: int, amount: int, by_flask: bool) -> None:
    struggle = Struggle(w)
    if fighter != PLAYER or amount == 0:
        return
    if Lord(w, lord(w)).punishes == HEALING and struggle.heals >= A_FLASK:
        adapt(w, first_body(w), FOR_HEALING, 0)
        cup, hurt = amount >> 1, 0
        for body in each(w, Body):
            hurt += is_hurt(w, body)
        for body in each(w, Body):
            if is_hurt(w, body):
                vitals = Vitals(w, body)
                gain = min(cup // hurt, vitals.most - vitals.hp)
                vitals.hp, cup, hurt = vitals.hp + gain, cup - gain, hurt - 1
                tell_deed(w, HEAL, body, 0, gain)
    struggle.heals += A_FLASK if by_flask else 1


@struck.rule(10)
def burn_lore(w: World, attacker: int, victim: int, move: int) -> None:
    faith_fire = victim == PLAYER and Move(w, move).kind == PILLAR and Move(w, move).flame
    if faith_fire and Form(w, form(w)).burns_lore and Struggle(w).burnt < Loadout(w).lore:
        Struggle(w).burnt += 1
        tell(w, SCORCH, BY_BLACK, victim, attacker, move, 0)
