"""Levels, weapons and passives, and the flame that a weapon leaves behind."""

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
    return min((number * (100 + percent) + 50) // 100, MAX_DAMAGE)


@kernel
def equip(w: World, fighter: int, row: int) -> None:
    stats, gear = Stats(w, fighter), Gear(w, row)
    stats.attack, stats.ranged = add_percent(stats.attack, gear.power), add_percent(stats.ranged, gear.power)
    stats.regen, stats.speed = add_percent(stats.regen, gear.regen), add_percent(stats.speed, gear.speed)
    stats.defense, stats.slowness = stats.defense + gear.guard, stats.slowness + gear.slowness
    stats.flasks += gear.flasks * (fighter == PLAYER)


@on_new_game.rule(10)
def apply_loadout(w: World) -> None:
    """A level of defense counts as if it were of health, since 5% of a small defense would be nothing."""
    loadout, stats, vitals, breath = Loadout(w), Stats(w, PLAYER), Vitals(w, PLAYER), Stamina(w, PLAYER)
    bonus, scale = SoulsRules(w).level_bonus, DuelRules(w).defense_scale
    vitals.hp = vitals.most = Team(w, PLAYER).most = add_percent(vitals.most, bonus * loadout.health_level)
    breath.left = breath.most = add_percent(breath.most, bonus * loadout.stamina_level)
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
    return Loadout(w).weapon if fighter == PLAYER else BossFightState(w).weapon


@inline
def burn_damage(w: World, fighter: int) -> int:
    return 0 if weapon_of(w, fighter) == NONE else Gear(w, weapon_of(w, fighter)).burn


@inline
def is_flame(w: World, attacker: int, move: int) -> bool:
    return MoveDef(w, move).flame or burn_damage(w, attacker) > 0


@on_hit.rule()
def set_alight(w: World, attacker: int, victim: int, move: int) -> None:
    if burn_damage(w, attacker):
        BossBodyState(w, victim).burns_until = now(w) + BURN_FRAMES


@system(Phase.JUDGE_MOVE, 50)
def burning(w: World) -> None:
    for victim in each(w, Body):
        if now(w) % BURN_INTERVAL == 0 and now(w) <= BossBodyState(w, victim).burns_until:
            source, weakness = (
                (first_boss_body(w), 0) if victim == PLAYER else (PLAYER, BossDef(w, boss_row(w)).weak_to_flame)
            )
            apply_damage(
                w, BURN, source, victim, 0, add_percent(burn_damage(w, source) * BURN_INTERVAL * HP // FPS, weakness)
            )
