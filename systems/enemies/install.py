"""Adds enemies to a board: the rules that they all share, and the behaviours that the level's types use."""

import re

import numpy as np

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import NO_FIGHTER, HasCaptureEffect
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.board.movegen import generate_pseudo_legal
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.board.turn import time_limit
from rogueboard.systems.enemies import attack, evaluation, health, spawn_areas, spawning, win_conditions
from rogueboard.systems.enemies import components as c
from rogueboard.systems.enemies.approach import ApproachGoal, ApproachMap
from rogueboard.systems.enemies.behaviour import TypeSpec, set_type_rows
from rogueboard.systems.enemies.behaviours import BEHAVIOURS
from rogueboard.systems.enemies.collision import collision
from rogueboard.systems.enemies.settings import MAX_TYPES, EnemySettings, EnemyTable, SpawnTable
from rogueboard.systems.enemies.spawn_tables import add_spawns
from rogueboard.systems.looks import ENEMY_LOOKS

_EVENTS_PER_ENEMY = 4  # In one round, besides those that list the tiles of its strike
_MAX_ENEMY_POINTS = 99  # An enemy is worth its hit points, up to this.
_LOOKS_BY_ATTACK = {"ranged": "archer", "both": "wraith"}


def arrange(start: StartPosition, settings: EnemySettings) -> None:
    """Check that enemies can join this opening, and add the default spawn if they are enabled without one."""
    switch = settings.enemies
    black_army = start.has_opponent_army(settings.players)
    if black_army and start.sides == 2 and not start.find("k"):
        for y, x in np.argwhere(np.char.islower(start.cells)).tolist():
            problem = f"{start.cells[y, x]} on {tile_name(x, y)} is a black piece, and Black has no king"
            raise SettingError(start.key, f"{problem}; White's pieces are in capitals")
        raise SettingError("players.black", "enemies follow their own rules, so nobody can take Black's seat")
    if switch and switch.enabled is False:
        raise SettingError("enemies.enabled", "without its enemies, this level has nobody to play against")
    if switch and switch.enabled and not settings.spawn:
        height = len(start.cells)
        middle_ranks = list(range(height // 2 + 1, min(height, height // 2 + 2) + 1))
        area = {"ranks": middle_ranks} if black_army else {}
        settings.spawn = [SpawnTable.model_validate({"count": switch.count} | area)]
    may_join_boss = settings.allow_enemies_with_boss or (switch and switch.enabled)
    if settings.spawn and settings.has_cheater() and black_army and not may_join_boss:
        raise SettingError("spawn", "a boss fights alone, unless allow_enemies_with_boss = true")


def install(builder: BoardBuilder, settings: EnemySettings) -> None:
    """Add the enemy types, their spawns, their behaviours, and the rules that end a level."""
    if not builder.has_opponent:
        _check_army(builder, settings)
    settings.enemy = {"grunt": EnemyTable.model_validate({})} | settings.enemy
    if (types := len(settings.enemy)) > MAX_TYPES:
        raise SettingError("enemy", f"with the grunt there are {types} types, and the limit is {MAX_TYPES}")
    counts = _count_enemies(builder, settings)
    builder.enemies = sum(counts.values())
    specs = [_add_kind(builder, name, table, counts[name]) for name, table in settings.enemy.items()]
    fits = {tuple(spec.table.size): spawn_areas.footprint_mask(~builder.walls, *spec.table.size) for spec in specs}
    _add_type_tables(builder, specs, fits)
    add_spawns(builder, settings, fits)
    _add_shared_rules(builder)
    _add_behaviours(builder, specs, settings)
    if builder.has_opponent:
        builder.has_environment_phase, builder.no_spawns = True, False
        builder.components.append(HasCaptureEffect)
        builder.rules += [attack.count_round, evaluation.evaluate_intruders]
        return
    builder.rules += [generate_pseudo_legal, time_limit, win_conditions.victory, win_conditions.defeat]
    builder.rules.append(evaluation.evaluate_enemies)
    alive = "your king" if (builder.opening.cells == "K").any() else "a piece"
    builder.goal = f"Slay every enemy. Keep {alive} alive."


def _count_enemies(builder: BoardBuilder, settings: EnemySettings) -> dict[str, int]:
    """Make room for the enemies that are spawned or may be summoned, and return their number by type."""
    counts = dict.fromkeys(settings.enemy, 0)
    for number, table in enumerate(settings.spawn, 1):
        table.enemy = _known_type(table.enemy, settings, f"spawn.{number}.enemy")
        counts[table.enemy] += table.count
        builder.add_units(f"spawn.{number}.count", table.count)
    for name, count in builder.summons.items():
        counts[name] += count
        builder.add_units(f"enemy.{name}", count)
    if not any(counts.values()) and (builder.has_opponent or settings.needs_enemies()):
        remedy = 'add a [[spawn]] table or black pieces, or extends = "enemies/level-1"'
        raise SettingError("spawn", f"a level needs an enemy; {remedy}")
    return counts


def _add_shared_rules(builder: BoardBuilder) -> None:
    """Add the columns and rules that every enemy needs, whatever its behaviours."""
    builder.components += [c.Enemy, c.Health, c.Target, c.Telegraph, c.Retreat]
    builder.sizes |= {c.StrikeQueue: builder.enemies, c.EnemyRound: 1}
    builder.sizes |= {evaluation.DangerMap: builder.geometry.size, evaluation.DangerScan: 1}
    builder.sizes |= {ApproachMap: builder.geometry.size, ApproachGoal: 1}
    builder.rules += [
        spawning.spawn_initial_enemies,
        health.clear_enemy_components,
        collision,
        attack.strike,
        attack.detection,
        attack.highlight,
        evaluation.count_hit_points,
        evaluation.fill_danger_map,
        evaluation.order_against_enemies,
        evaluation.mark_strikes,
        evaluation.expect_hits,
        evaluation.hash_enemies,
    ]
    if builder.has_opponent or builder.spells or builder.duels:
        builder.rules += [health.absorb_enemy_hit, attack.resume_enemy_action]


def _add_behaviours(builder: BoardBuilder, specs: list[TypeSpec], settings: EnemySettings) -> None:
    """Install each behaviour that is used by a type which is spawned or summoned."""
    named = {table.enemy for table in settings.spawn} | builder.summons.keys()
    in_play = [(spec, dict(spec.table)) for spec in specs if spec.name in named]
    rules = dict(settings.rules_in_force())
    for behaviour in BEHAVIOURS:
        users = [spec for spec, table in in_play if behaviour.uses(table)]
        if users and behaviour.applies(settings) and behaviour.is_on(rules):
            builder.add_mechanic(behaviour)
            behaviour.install(builder, users, settings)


def _check_army(builder: BoardBuilder, settings: EnemySettings) -> None:
    """Check what a level with no black army needs: pieces, White to move, and a limit of turns."""
    opening = builder.opening
    if opening.side != "w":
        raise SettingError(opening.key, "White moves first in an enemy level")
    if not builder.pieces:
        raise SettingError(opening.key, "the player has no pieces")
    if builder.max_turns is None:
        raise SettingError("max_turns", "an enemy level has no draws, so it needs a number of turns")


def _known_type(name: str, settings: EnemySettings, key: str) -> str:
    """Return the type that a [[spawn]] table means, whatever its capitals."""
    if name in settings.enemy:
        return name
    for known in settings.enemy:
        if known.casefold() == name.strip().casefold():
            return known
    raise SettingError(key, f"no enemy type is called {name!r}; {did_you_mean(name, settings.enemy)}")


def _check_name(name: str, builder: BoardBuilder) -> None:
    """Raise SettingError if an enemy's name is malformed, or clashes with another kind's."""
    key = f"enemy.{name}"
    if not re.fullmatch(r"\w[\w '-]{0,31}", name) or name in builder.piece_names:
        raise SettingError(key, "name an enemy with up to 32 letters, digits, spaces and hyphens, and not as a piece")
    for other in builder.kinds[len(builder.piece_names) :]:
        if other.casefold() == name.casefold():
            raise SettingError(key, f"its name differs from enemy.{other} only in capitals; write it the same way")


def default_look(name: str, table: EnemyTable) -> str:
    """Choose a picture by the type's name, or else by its shape, or else by its attack."""
    width, height = table.size
    if name.lower() in ENEMY_LOOKS:
        return name.lower()
    if height > 1:
        return "ogre" if width > 1 else "sentinel"
    if width > 1:
        return "crawler"
    return _LOOKS_BY_ATTACK.get(dict(table)["attack"], "slime")


def _fighter_number(builder: BoardBuilder, name: str, table: EnemyTable) -> int:
    """Return the fighter that the type duels as, or NO_FIGHTER. Only a board with duels knows every fighter."""
    if table.fighter in builder.fighters:
        return builder.fighters.index(table.fighter)
    if table.fighter and builder.duels:
        problem = f"there is no fighter called {table.fighter!r}; {did_you_mean(table.fighter, builder.fighters)}"
        raise SettingError(f"enemy.{name}.fighter", problem)
    return NO_FIGHTER


def _add_kind(builder: BoardBuilder, name: str, table: EnemyTable, count: int) -> TypeSpec:
    """Check an enemy type, fill in its defaults, let the behaviours configure it, and add it as a kind of unit."""
    _check_name(name, builder)
    if table.look is None:
        table.look = default_look(name, table)
    spec = TypeSpec(name=name, table=table, kind=len(builder.kinds), count=count, reach=table.sight)
    spec.body_tiles = table.size[0] * table.size[1]
    for behaviour in BEHAVIOURS:
        behaviour.configure(spec)
    area_key = spawn_areas.resolve_area(table.spawn, None, builder.geometry, f"enemy.{name}.spawn")
    if count:  # An inherited type that goes unused need not fit this board.
        spawn_areas.spawn_points(table.spawn, [1, 1], ~builder.walls, builder.geometry, area_key)
    fighter = _fighter_number(builder, name, table)
    builder.add_kind(name, spec.steps, spec.slides, min(table.hp, _MAX_ENEMY_POINTS), table.size, fighter)
    return spec


def _add_type_tables(
    builder: BoardBuilder, specs: list[TypeSpec], fits: dict[tuple[int, ...], spawn_areas.Mask]
) -> None:
    """Fill `EnemyType` and the tables that it points into. `fits` says where each footprint is clear of walls."""
    board = builder.geometry
    blank_maps = np.full((len(fits), board.size), c.BLOCKED, np.int64)
    for blank_map, (size, corners) in zip(blank_maps, fits.items(), strict=True):
        ranks, files = np.nonzero(corners)
        is_safe = spawn_areas.safe_footprints(builder, size)[ranks, files]
        blank_map[board.tile(files, ranks)] = np.where(is_safe, c.UNREACHED, c.HAZARDOUS)
    builder.tables[c.BlankPathMap] = blank_maps.ravel().view(c.BlankPathMap.dtype_)

    rows, widest_strike = {}, 0
    offsets: list[tuple[int, ...]] = []
    for spec in specs:
        width, height = spec.table.size
        first_offset, first_tile = len(offsets), list(fits).index((width, height)) * board.size
        end_offset = first_offset + len(spec.patterns[0])
        offsets += [offset for pattern in spec.patterns for offset in pattern]
        rows[spec.kind] = spec.table.hp, spec.reach, spec.filters_targets, first_offset, end_offset, first_tile
        widest_strike = max(widest_strike, spec.strike_tiles)
        builder.events += spec.count * (_EVENTS_PER_ENEMY + spec.strike_tiles)
    set_type_rows(builder, c.EnemyType, rows)
    builder.tables[c.AttackOffset] = offsets
    builder.sizes[c.AttackTile] = widest_strike


def _applies(start: StartPosition, settings: EnemySettings) -> bool:
    """Return whether the board has enemies. One on which Black has no army always does."""
    if not start.has_opponent_army(settings.players):
        return True
    if settings.enemies and settings.enemies.enabled is not None:
        return settings.enemies.enabled
    return bool(settings.spawn) or settings.summons_enemies()


ENEMIES = RuleSet(EnemySettings, install, _applies, arrange)
