"""Turns the enemy settings into tables, and adds the enemy rules to a plan."""

import re

import numpy as np

from rogueboard.systems.board.builder import MOVEMENT, BoardBuilder, Offsets, RuleSet
from rogueboard.systems.board.components import NO_FIGHTER, PIECES, HasCaptureEffect
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.movegen import generate_pseudo_legal
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.board.turn import time_limit
from rogueboard.systems.enemies import attack, evaluation, knockback, spawn_areas, spawning, win_conditions
from rogueboard.systems.enemies import components as c
from rogueboard.systems.enemies.collision import collision
from rogueboard.systems.enemies.pursuit import pursuit
from rogueboard.systems.enemies.settings import LOOKS, MAX_TYPES, EnemySettings, EnemyTable, SpawnTable
from rogueboard.systems.enemies.spawn_tables import add_spawns

_PATH_MAP_TILE_COST = 6  # Mapping a tile costs about as much as weighing this many pairs of enemy and piece.
_EVENTS_PER_ENEMY = 4
_MAX_ENEMY_POINTS = 99  # An enemy is worth its hit points, up to this.


def arrange(start: StartPosition, settings: EnemySettings) -> None:
    switch, rivals = settings.enemies, start.has_opponent_army(settings.players)
    if rivals and start.sides == 2 and not start.find("k"):
        for y, x in np.argwhere(np.char.islower(start.cells)).tolist():
            problem = f"{start.cells[y, x]} on {tile_name(x, y)} is a black piece, and Black has no king"
            raise SettingError(start.key, f"{problem}; White's pieces are in capitals")
        raise SettingError("players.black", "enemies follow their own rules, so nobody can take Black's seat")
    if switch and switch.enabled is False:
        raise SettingError("enemies.enabled", "without its enemies, this level has nobody to play against")
    if switch and switch.enabled and not settings.spawn:
        height = len(start.cells)
        middle = {"ranks": list(range(height // 2 + 1, min(height, height // 2 + 2) + 1))}
        settings.spawn = [SpawnTable.model_validate({"count": switch.count} | (middle if rivals else {}))]
    if settings.has_cheater() and rivals and not (settings.allow_enemies_with_boss or (switch and switch.enabled)):
        raise SettingError("spawn", "a boss fights alone, unless allow_enemies_with_boss = true")


def install(plan: BoardBuilder, settings: EnemySettings) -> None:
    if not plan.has_opponent:
        _check_army(plan, settings)
    settings.enemy = {"grunt": EnemyTable.model_validate({})} | settings.enemy
    if (types := len(settings.enemy)) > MAX_TYPES:
        raise SettingError("enemy", f"with the grunt there are {types} types, and the limit is {MAX_TYPES}")
    counts = dict.fromkeys(settings.enemy, 0)
    for number, table in enumerate(settings.spawn, 1):
        table.enemy = _known_type(table.enemy, settings, f"spawn.{number}.enemy")
        counts[table.enemy] += table.count
        plan.add_units(f"spawn.{number}.count", table.count)
    if not any(counts.values()):
        remedy = 'add a [[spawn]] table or black pieces, or extends = "enemies/level-1"'
        raise SettingError("spawn", f"a level needs an enemy; {remedy}")

    fits = {
        tuple(table.size): spawn_areas.footprint_mask(~plan.walls, *table.size) for table in settings.enemy.values()
    }
    _add_enemy_types(plan, settings, counts, fits)
    add_spawns(plan, settings, fits)
    rules = settings.rules
    plan.tables[c.EnemyRules] = [(rules.knight_knockback == "diagonal", rules.knockback_interrupts)]
    plan.components += [c.Enemy, c.Health, c.PendingKnockback, c.Target, c.Telegraph, c.Retreat]
    plan.enemies = sum(counts.values())
    plan.sizes |= {c.StrikeQueue: plan.enemies, c.EnemyRound: 1, c.DangerMap: plan.geometry.size, c.DangerScan: 1}
    plan.rules += [
        spawning.spawn_initial_enemies,
        knockback.hit,
        knockback.clear_enemy_components,
        collision,
        knockback.knockback,
        attack.strike,
    ]
    plan.rules += [attack.detection, attack.highlight, pursuit, evaluation.count_hit_points, evaluation.fill_danger_map]
    plan.rules += [evaluation.order_against_enemies, evaluation.hash_enemies]
    if plan.has_opponent or plan.spells or plan.duels:
        plan.rules += [knockback.absorb_enemy_hit, knockback.resolve_knockback_now, attack.resume_enemy_action]
    if any(table.turn for table in settings.spawn):
        plan.rules.append(spawning.waves)
    if plan.has_opponent:
        plan.has_environment_phase, plan.no_spawns = True, False
        plan.components.append(HasCaptureEffect)
        plan.rules += [attack.count_round, evaluation.evaluate_intruders]
        return
    plan.rules += [
        generate_pseudo_legal,
        time_limit,
        win_conditions.victory,
        win_conditions.defeat,
        evaluation.evaluate_enemies,
    ]
    alive = "your king" if (plan.opening.cells == "K").any() else "a piece"
    plan.goal = f"Slay every enemy. Keep {alive} alive."


def _check_army(plan: BoardBuilder, settings: EnemySettings) -> None:
    opening = plan.opening
    if opening.side != "w":
        raise SettingError(opening.key, "White moves first in an enemy level")
    if not plan.pieces:
        raise SettingError(opening.key, "the player has no pieces")
    if plan.max_turns is None:
        raise SettingError("max_turns", "an enemy level has no draws, so it needs a number of turns")


def _known_type(name: str, settings: EnemySettings, key: str) -> str:
    if name in settings.enemy:
        return name
    for known in settings.enemy:
        if known.casefold() == name.strip().casefold():
            return known
    raise SettingError(key, f"no enemy type is called {name!r}; {did_you_mean(name, settings.enemy)}")


def _resolve_enemy_type(name: str, table: EnemyTable, plan: BoardBuilder, spawns: bool) -> None:
    key = f"enemy.{name}"
    if not re.fullmatch(r"\w[\w '-]{0,31}", name) or name in PIECES:
        raise SettingError(key, "name an enemy with up to 32 letters, digits, spaces and hyphens, and not as a piece")
    for twin in plan.kinds[len(PIECES) :]:
        if twin.casefold() == name.casefold():
            raise SettingError(key, f"its name differs from enemy.{twin} only in capitals; write it the same way")
    if table.look is None:
        by_shape = "ogre" if min(table.size) > 1 else "sentinel" if table.size[1] > 1 else "crawler"
        by_attack = {"melee": "slime", "ranged": "archer", "both": "wraith"}[table.attack]
        table.look = name.lower() if name.lower() in LOOKS else by_shape if max(table.size) > 1 else by_attack
    if table.look not in LOOKS:
        raise SettingError(
            f"{key}.look", f"there is no picture called {table.look!r}; {did_you_mean(table.look, LOOKS)}"
        )
    if isinstance(table.move, list) and [0, 0] in table.move:
        raise SettingError(f"{key}.move", '[0, 0] is no move; for an enemy that stands still, write move = "none"')
    table.range = table.range or table.sight
    where = spawn_areas.resolve_area(table.spawn, None, plan.geometry, f"{key}.spawn")
    if spawns:  # An inherited type that goes unused need not fit this board.
        spawn_areas.spawn_points(table.spawn, [1, 1], ~plan.walls, plan.geometry, where)


def _movement(table: EnemyTable) -> tuple[Offsets, bool]:
    if isinstance(table.move, list):
        return sorted({(dx, dy) for dx, dy in table.move}), False
    return {**MOVEMENT, "none": ((), False), "pawn": (((0, -1),), False)}[table.move]


def _strike_pattern(table: EnemyTable) -> Offsets:
    match table.strike:
        case [int(files), int(ranks)]:
            return [(x - (files - 1) // 2, y - (ranks - 1) // 2) for y in range(ranks) for x in range(files)]
    return sorted({(dx, dy) for dx, dy in np.array(table.strike).tolist()})


def _add_enemy_types(
    plan: BoardBuilder, settings: EnemySettings, counts: dict[str, int], fits: dict[tuple[int, ...], spawn_areas.Mask]
) -> None:
    board = plan.geometry
    ground = np.full((len(fits), board.size), c.BLOCKED, np.int64)
    for row, corners in zip(ground, fits.values(), strict=True):
        ranks, files = np.nonzero(corners)
        row[board.tile(files, ranks)] = c.UNREACHED

    breeds = [(0,) * len(c.EnemyType.dtype_.names or ())] * len(plan.kinds)  # The pieces' rows go unused.
    blows: list[tuple[int, ...]] = []
    maps = marks = 0
    for name, table in settings.enemy.items():
        _resolve_enemy_type(name, table, plan, counts[name] > 0)
        steps, slides = _movement(table)
        fighter = PIECES.index(table.fighter) if table.fighter else NO_FIGHTER
        plan.add_kind(name, steps, slides, min(table.hp, _MAX_ENEMY_POINTS), table.size, fighter)
        reach = table.sight if table.attack == "melee" else min(table.sight, table.range or table.sight)
        ai = c.AI_NAMES.index(table.ai) if steps else c.HOLD
        few = counts[name] * plan.pieces <= _PATH_MAP_TILE_COST * plan.walls.size
        beeline = table.move == "king" and not plan.walls.any() and few
        pattern = _strike_pattern(table)
        tables = len(blows), len(blows) + len(pattern), list(fits).index(tuple(table.size)) * board.size
        breeds.append((table.hp, reach, c.ATTACK_NAMES.index(table.attack), ai, beeline, *tables, maps * board.size))
        blows += pattern
        maps += counts[name] > 0 and ai != c.HOLD and not beeline
        most = len(pattern) + table.size[0] * table.size[1]
        marks = max(marks, most)
        plan.events += counts[name] * (_EVENTS_PER_ENEMY + most)
    plan.tables |= {
        c.EnemyType: breeds,
        c.AttackOffset: blows,
        c.BlankPathMap: ground.ravel().view(c.BlankPathMap.dtype_),
    }
    plan.sizes |= {
        c.PathMap: maps * board.size,
        c.Frontier: board.size,
        c.PathMapVersion: len(breeds),
        c.AttackTile: marks,
    }


def _applies(start: StartPosition, settings: EnemySettings) -> bool:
    switch = settings.enemies and settings.enemies.enabled
    return (bool(settings.spawn) if switch is None else switch) or not start.has_opponent_army(settings.players)


ENEMIES = RuleSet(EnemySettings, install, _applies, arrange)
