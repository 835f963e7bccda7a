"""Applies the player's levels, weapons and passives, and the burn that a flame weapon causes."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.scheduler import Phase, on_new_game, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import (
    FPS,
    HP,
    MAX_DAMAGE,
    Body,
    DuelRules,
    MoveDef,
    Stamina,
    Stats,
    Team,
    Vitals,
)
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import on_hit
from rogueboard.systems.duel.strike import apply_damage
from rogueboard.systems.souls.boss import boss_row, first_boss_body
from rogueboard.systems.souls.components import (
    NONE,
    PLAYER,
    BossBodyState,
    BossDef,
    BossFightState,
    Gear,
    Loadout,
    SoulsRules,
)
from rogueboard.systems.souls.events import BURN

BURN_FRAMES, BURN_INTERVAL = 3 * FPS, FPS // 2


@inline
def add_percent(number: int, percent: int) -> int:
    """Return the number increased by that percentage, rounded and capped at MAX_DAMAGE."""
    return min((number * (100 + percent) + 50) // 100, MAX_DAMAGE)


@kernel
def equip(w: World, fighter: int, row: int) -> None:
    """Apply a row of Gear to the fighter's stats. Only the player gains flasks."""
    stats, gear = Stats(w, fighter), Gear(w, row)
    stats.attack, stats.ranged = add_percent(stats.attack, gear.power), add_percent(stats.ranged, gear.power)
    stats.regen, stats.speed = add_percent(stats.regen, gear.regen), add_percent(stats.speed, gear.speed)
    stats.defense, stats.slowness = stats.defense + gear.guard, stats.slowness + gear.slowness
    if fighter == PLAYER:
        stats.flasks += gear.flasks


@on_new_game.rule(10)
def apply_loadout(w: World) -> None:
    """Apply the player's levels and gear.

    A level of defense protects as much as a level of health, since 5% of a small defense would be nothing.
    """
    loadout, stats, vitals, pool = Loadout(w), Stats(w, PLAYER), Vitals(w, PLAYER), Stamina(w, PLAYER)
    bonus, scale = SoulsRules(w).level_bonus, DuelRules(w).defense_scale
    vitals.hp = vitals.most = Team(w, PLAYER).most = add_percent(vitals.most, bonus * loadout.health_level)
    pool.left = pool.most = add_percent(pool.most, bonus * loadout.stamina_level)
    stats.attack = add_percent(stats.attack, bonus * loadout.attack_level)
    stats.ranged = add_percent(stats.ranged, bonus * loadout.attack_level)
    stats.defense = add_percent(scale + stats.defense, bonus * loadout.defense_level) - scale
    stats.flasks = SoulsRules(w).flasks
    equip(w, PLAYER, loadout.weapon)
    for row in range(SoulsRules(w).weapons, rows(w, Gear)):
        if loadout.passives >> row - SoulsRules(w).weapons & 1:
            equip(w, PLAYER, row)


@inline
def weapon_of(w: World, fighter: int) -> int:
    """Return the row of Gear of the fighter's weapon, or NONE."""
    return Loadout(w).weapon if fighter == PLAYER else BossFightState(w).weapon


@inline
def burn_damage(w: World, fighter: int) -> int:
    """Return the damage a second of the burn that the fighter's weapon causes."""
    return 0 if weapon_of(w, fighter) == NONE else Gear(w, weapon_of(w, fighter)).burn


@inline
def is_flame(w: World, attacker: int, move: int) -> bool:
    """Return whether the move or the attacker's weapon counts as flame."""
    return MoveDef(w, move).flame or burn_damage(w, attacker) > 0


@on_hit.rule()
def set_alight(w: World, attacker: int, victim: int, move: int) -> None:
    """Start the victim burning, if the attacker has a flame weapon."""
    if burn_damage(w, attacker):
        BossBodyState(w, victim).burns_until = now(w) + BURN_FRAMES


@system(Phase.JUDGE_MOVE, 50)
def burning(w: World) -> None:
    """Damage each burning fighter, once every BURN_INTERVAL frames."""
    for victim in each(w, Body):
        if now(w) % BURN_INTERVAL == 0 and now(w) <= BossBodyState(w, victim).burns_until:
            source = first_boss_body(w) if victim == PLAYER else PLAYER
            bonus = SoulsRules(w).damage - 100 if victim == PLAYER else BossDef(w, boss_row(w)).weak_to_flame
            damage = burn_damage(w, source) * BURN_INTERVAL * HP // FPS
            apply_damage(w, BURN, source, victim, 0, add_percent(damage, bonus))
