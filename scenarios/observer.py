"""Reads a world's columns and log into the values that renderers and scripts see."""

from dataclasses import replace
from typing import Any

import numpy as np

from rogueboard.ecs import events
from rogueboard.ecs.driver import Flow, decider
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.scenarios.narrator import traits
from rogueboard.scenarios.scene import EnemyType, Event, Outcome, Scene, Stage, Status, Telegraph, Unit
from rogueboard.systems.board import components as board
from rogueboard.systems.board import vocabulary
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.enemies import components as enemies
from rogueboard.systems.enemies.scans import scan_attack_zone
from rogueboard.systems.enemies.vocabulary import HIT


def read_stage(plan: Plan, settings: dict[str, Any]) -> Stage:
    spawned = {table["enemy"] for table in settings["spawn"] if table["count"]}
    breeds = np.array(plan.tables[enemies.Breed], enemies.Breed.dtype_)
    reaches = dict(zip(plan.kinds, breeds["reach"].tolist(), strict=True))
    types = {
        name: EnemyType(table["look"], table["hp"], reaches[name], traits(table, reaches[name]))
        for name, table in settings["enemy"].items()
        if name in spawned
    }
    walls = tuple((x, y) for y, x in np.argwhere(plan.walls).tolist())
    size = plan.geometry.width, plan.geometry.height
    return Stage(settings["title"], settings["description"], plan.goal, *size, settings["max_turns"], walls, types)


def read_scene(w: World, plan: Plan, stage: Stage) -> Scene:
    units = read_units(w, plan, w.entities(board.Unit).tolist())
    return Scene(stage, read_status(w), {unit.id: unit for unit in units}, read_telegraphs(w, plan))


def read_units(w: World, plan: Plan, ids: list[int]) -> list[Unit]:
    units, places = w.columns[board.Unit][ids], w.columns[board.Position][ids]
    bodies = w.columns[board.Kind][units["kind"]]
    kinds, sides = np.array(plan.kinds, object)[units["kind"]], np.array(board.SIDES, object)[units["side"]]
    hp = np.where(np.isin(ids, w.entities(enemies.Health)), w.columns[enemies.Health]["hp"][ids], np.array(None))
    fields = kinds, sides, places["x"], places["y"], bodies["width"], bodies["height"], hp
    return list(map(Unit, ids, *(field.tolist() for field in fields)))


def read_telegraphs(w: World, plan: Plan) -> tuple[Telegraph, ...]:
    progress, names, found = enemies.Round(w), plan.geometry.names, []
    for enemy in w.columns[enemies.Strikers]["enemy"][progress.strikes : progress.warnings].tolist():
        if has(w, enemies.Telegraph, enemy):
            warning = enemies.Telegraph(w, enemy)
            tiles = w.columns[enemies.Mark]["tile"][: scan_attack_zone(w, enemy)].tolist()
            attack = "ranged" if warning.landing == events.NOWHERE else "melee"
            found.append(Telegraph(enemy, attack, names[warning.aim], tuple(names[tile] for tile in tiles)))
    return tuple(found)


def read_outcome(w: World) -> Outcome | None:
    match = board.Match(w)
    if not Flow(w).over:
        return None
    return Outcome(None if match.winner == board.NO_WINNER else board.SIDES[match.winner], events.CAUSES[match.reason])


def read_to_move(w: World) -> str | None:
    return None if Flow(w).over else board.SIDES[decider(w)]


def read_status(w: World) -> Status:
    waves = w.columns[enemies.Wave]
    due = waves["turn"][w.columns[enemies.Arrived]["count"] < waves["count"]]
    turn = board.Match(w).turn
    return Status(
        turn=turn,
        to_move=read_to_move(w),
        outcome=read_outcome(w),
        pieces_lost=board.Army(w, board.WHITE).lost,
        enemies_left=board.Army(w, board.BLACK).units,
        enemies_to_come=enemies.Round(w).to_come,
        next_wave=max(int(due.min()), turn + 1) if len(due) else None,
    )


def read_kinds(w: World) -> list[int]:
    return list(w.columns[board.Unit]["kind"].tolist())


def read_events(w: World, plan: Plan, kinds: list[int]) -> list[Event]:
    """Empty the log. `kinds` is from before the step, since a pawn that promotes was a pawn when it moved."""
    found: list[Event] = []
    tiles: dict[int, list[str]] = {}
    names = plan.geometry.names  # No tile, or one past the edge, has no name.
    for kind, cause, unit, other, source, target, amount in events.drain(w):
        if kind == vocabulary.TILE:
            tiles.setdefault(len(found) - 1, []).append(names[target])
            continue
        if kind in (vocabulary.SPAWN, vocabulary.PROMOTION):
            kinds[unit] = amount
        found.append(
            Event(
                events.KINDS[kind],
                events.CAUSES[cause],
                None if unit == events.NOBODY else unit,
                None if unit == events.NOBODY else plan.kinds[kinds[unit]],
                None if other == events.NOBODY else other,
                None if other == events.NOBODY else plan.kinds[kinds[other]],
                names.get(source),
                names.get(target),
                hp=amount if kind == HIT else None,
            )
        )
    for index, marked in tiles.items():
        found[index] = replace(found[index], tiles=tuple(marked))
    return found
