"""Levels, weapons and passives, and the flame that a weapon leaves behind."""

from rogueboard.ecs.driver import Phase, set_up, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import CEILING, FPS, HP, Arena, Body, Breath, Corner, Move, Stats, Vitals
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import struck
from rogueboard.systems.duel.strike import wound
from rogueboard.systems.souls.boss import first_body, lord
from rogueboard.systems.souls.components import NONE, PLAYER, Descent, Gear, Loadout, Lord, Scheme, Struggle
from rogueboard.systems.souls.vocabulary import BURN

BURNS_FOR, BURNS_EVERY = 3 * FPS, FPS // 2


@inline
def raised(number: int, percent: int) -> int:
    return min((number * (100 + percent) + 50) // 100, CEILING)


@kernel
def equip(w: World, fighter: int, row: int) -> None:
    stats, gear = Stats(w, fighter), Gear(w, row)
    stats.attack, stats.ranged = raised(stats.attack, gear.power), raised(stats.ranged, gear.power)
    stats.regen, stats.speed = raised(stats.regen, gear.regen), raised(stats.speed, gear.speed)
    stats.defense, stats.slowness = stats.defense + gear.guard, stats.slowness + gear.slowness
    stats.flasks += gear.flasks * (fighter == PLAYER)


@set_up.rule(10)
def arm_player(w: World) -> None:
    """A level of defense counts as if it were of health, since 5% of a small defense would be nothing."""
    loadout, stats, vitals, breath = Loadout(w), Stats(w, PLAYER), Vitals(w, PLAYER), Breath(w, PLAYER)
    bonus, scale = Descent(w).level_bonus, Arena(w).defense_scale
    vitals.hp = vitals.most = Corner(w, PLAYER).most = raised(vitals.most, bonus * loadout.health_level)
    breath.left = breath.most = raised(breath.most, bonus * loadout.stamina_level)
    stats.attack = raised(stats.attack, bonus * loadout.attack_level)
    stats.ranged = raised(stats.ranged, bonus * loadout.attack_level)
    stats.defense = raised(scale + stats.defense, bonus * loadout.defense_level) - scale
    stats.flasks = Descent(w).flasks
    equip(w, PLAYER, loadout.weapon)
    for row in range(Descent(w).weapons, rows(w, Gear)):
        if loadout.passives >> row - Descent(w).weapons & 1:
            equip(w, PLAYER, row)


@inline
def weapon_of(w: World, fighter: int) -> int:
    return Loadout(w).weapon if fighter == PLAYER else Struggle(w).weapon


@inline
def burn_of(w: World, fighter: int) -> int:
    return 0 if weapon_of(w, fighter) == NONE else Gear(w, weapon_of(w, fighter)).burn


@inline
def is_flame(w: World, attacker: int, move: int) -> bool:
    return Move(w, move).flame or burn_of(w, attacker) > 0


@struck.rule()
def set_alight(w: World, attacker: int, victim: int, move: int) -> None:
    if burn_of(w, attacker):
        Scheme(w, victim).burns_until = now(w) + BURNS_FOR


@system(Phase.JUDGE_MOVE, 50)
def burning(w: World) -> None:
    for victim in each(w, Body):
        if now(w) % BURNS_EVERY == 0 and now(w) <= Scheme(w, victim).burns_until:
            source, weakness = (first_body(w), 0) if victim == PLAYER else (PLAYER, Lord(w, lord(w)).weak_to_flame)
            wound(w, BURN, source, victim, 0, raised(burn_of(w, source) * BURNS_EVERY * HP // FPS, weakness))
