"""Reads a world's columns and log into the values that renderers and scripts see."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rogueboard.ecs import events
from rogueboard.ecs.primitives import has, inner_world
from rogueboard.ecs.scheduler import SchedulerState, deciding_side
from rogueboard.ecs.world import World
from rogueboard.scenarios import view
from rogueboard.scenarios.board import extract_cheats, extract_mechanics, extract_spells
from rogueboard.scenarios.persist.untrusted_state import reads_state
from rogueboard.scenarios.session import read_outcome
from rogueboard.scenarios.text import rules_text
from rogueboard.scenarios.text.messages import fill_placeholders
from rogueboard.scenarios.view import BoardInfo, EnemyType, Event, Question, Scene, Status, Telegraph, Unit
from rogueboard.systems.board import components as board
from rogueboard.systems.board import events as board_events
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.cheats.events import RESET, REWIND
from rogueboard.systems.chess.attacks import in_check, is_attacked_by_any, king_tile
from rogueboard.systems.chess.components import ChessState
from rogueboard.systems.contest.components import Champion, PendingCapture, Wounds
from rogueboard.systems.contest.duels import kit_of
from rogueboard.systems.contest.events import BOW
from rogueboard.systems.duel.components import Kit
from rogueboard.systems.enemies import components as enemies
from rogueboard.systems.enemies.behaviours.waves import rounds_to_next_wave
from rogueboard.systems.enemies.cards import enemy_traits
from rogueboard.systems.enemies.evaluation import will_strike
from rogueboard.systems.enemies.events import HIT
from rogueboard.systems.enemies.targeting import scan_attack_zone, this_round
from rogueboard.systems.spells.effects.places.summon import SUMMON


def read_board_info(plan: BoardBuilder, settings: dict[str, Any]) -> BoardInfo:
    spawned = {table["enemy"] for table in settings.get("spawn", []) if table["count"]}
    rows = np.array(plan.tables.get(enemies.EnemyType, []), enemies.EnemyType.dtype_)
    reaches = dict(zip(plan.kinds, rows["reach"].tolist(), strict=False))
    types = {
        name: EnemyType(table["look"], table["hp"], reaches[name], enemy_traits(table, reaches[name]))
        for name, table in settings.get("enemy", {}).items()
        if name in spawned
    }
    walls = tuple((x, y) for y, x in np.argwhere(plan.walls).tolist())
    size = plan.geometry.width, plan.geometry.height
    words, boss = (settings["title"], settings["description"], plan.goal), extract_cheats.read_boss(settings)
    roster: Any = {"characters": rules_text.read_characters(settings), "abilities": rules_text.read_abilities(settings)}
    roster |= {"duels": plan.duels, "theme": settings["theme"], "champions": _read_champions(plan, settings)}
    roster["champions_only"] = plan.duels and not settings["duel"]["captures"]
    return BoardInfo(*words, *size, plan.max_turns, walls, types, dict(settings["players"]), boss, **roster)


def _read_champions(plan: BoardBuilder, settings: dict[str, Any]) -> dict[str, view.Champion]:
    bosses = {key: settings["arena_boss"][key] for key in plan.champions if key in settings["champions"].values()}
    return {key: view.Champion(boss["name"], boss["look"]) for key, boss in bosses.items()}


@reads_state
def read_scene(w: World, plan: BoardBuilder, stage: BoardInfo) -> Scene:
    units = read_units(w, plan, w.entities(board.Unit).tolist())
    return Scene(stage, read_status(w, plan), {unit.id: unit for unit in units}, read_telegraphs(w, plan))


@reads_state
def read_units(w: World, plan: BoardBuilder, ids: list[int]) -> list[Unit]:
    units, places = w.columns[board.Unit][ids], w.columns[board.Position][ids]
    bodies = w.columns[board.UnitKind][units["kind"]]
    kinds, sides = np.array(plan.kinds, object)[units["kind"]], np.array(board.SIDES, object)[units["side"]]
    fields = [kinds, sides, places["x"], places["y"], bodies["width"], bodies["height"]]
    if enemies.Health in w.columns:
        hp = w.columns[enemies.Health]["hp"][ids]
        fields.append(np.where(np.isin(ids, w.entities(enemies.Health)), hp, np.array(None)))
    found = list(map(Unit, ids, *(field.tolist() for field in fields)))
    if plan.spells:
        found = [extract_spells.with_character(unit, w, plan) for unit in found]
    if plan.duels:
        found = [_with_duels(unit, w, plan) for unit in found]
    marks = extract_mechanics.read_unit_marks(w, plan)
    return [_with_marks(unit, marks[unit.id]) if unit.id in marks else unit for unit in found] if marks else found


def _with_duels(unit: Unit, w: World, plan: BoardBuilder) -> Unit:
    lost = Wounds(w, unit.id).lost
    champion = plan.champions[Champion(w, unit.id).boss] if has(w, Champion, unit.id) else None
    if not (lost or champion):
        return unit
    return replace(unit, wounds=round(lost / Kit(inner_world(w), kit_of(w, unit.id)).health, 3), champion=champion)


def _with_marks(unit: Unit, marks: tuple[str, ...]) -> Unit:
    """Add marks to a unit. The boss's king is called invulnerable where any other piece is called warded."""
    is_boss = unit.kind == "king" and unit.side == "black" and "invulnerable" in marks
    spare = "warded" if is_boss else "invulnerable"
    return replace(unit, marks=tuple(mark for mark in (*unit.marks, *marks) if mark != spare))


def read_telegraphs(w: World, plan: BoardBuilder) -> tuple[Telegraph, ...]:
    if enemies.EnemyRound not in w.columns:
        return ()
    progress, names, found = enemies.EnemyRound(w), plan.geometry.names, []
    for enemy in w.columns[enemies.StrikeQueue]["enemy"][progress.strikes : progress.warnings].tolist():
        if will_strike(w, enemy):
            warning = enemies.Telegraph(w, enemy)
            tiles = w.columns[enemies.AttackTile]["tile"][: scan_attack_zone(w, enemy)].tolist()
            attack = "ranged" if warning.landing == events.NOWHERE else "melee"
            found.append(Telegraph(enemy, attack, names[warning.aim], tuple(names[tile] for tile in tiles)))
    return tuple(found)


def read_to_move(w: World) -> str | None:
    return None if SchedulerState(w).over else board.SIDES[deciding_side(w)]


def read_side(w: World) -> int:
    """Return the side that must decide, or whose turn it would have been."""
    return board.GameState(w).side if SchedulerState(w).over else deciding_side(w)


def read_castling(w: World, plan: BoardBuilder) -> str:
    return "".join(sorted(right for bit, right in enumerate(plan.castles) if board.GameState(w).castling >> bit & 1))


def _shows_check(w: World, plan: BoardBuilder, side: int) -> bool:
    """Return whether to show the side's king in check. Among duels, check binds nobody, but it is still shown."""
    return is_attacked_by_any(w, king_tile(w, side), side) if plan.duels else in_check(w, side)


def read_status(w: World, plan: BoardBuilder) -> Status:
    turn, lost = board.GameState(w).turn, board.Army(w, board.WHITE).lost
    status = Status(turn, read_to_move(w), read_outcome(w), lost, len(w.entities(enemies.Enemy)), 0, None)
    if plan.has_opponent:
        status = _with_chess(status, w, plan)
    if plan.enemies:
        status = _with_waves(status, w)
    if plan.spells:
        status = extract_spells.with_spells(status, w, plan)
    if status.outcome:
        return status
    if board.GameState(w).chance_node:
        move, names = PendingCapture(w).move, plan.geometry.names
        there = board.Position(w, PendingCapture(w).defender).tile
        there = there if has(w, board.Piece, PendingCapture(w).defender) else target_of(move)
        status = replace(status, question=Question("duel", names[source_of(move)], names[there]))
    return extract_mechanics.with_mechanics(status, w, plan) if plan.mechanics else status


def _with_chess(status: Status, w: World, plan: BoardBuilder) -> Status:
    match = board.GameState(w)
    side = match.side if match.sub_decision or match.chance_node else read_side(w)
    stands = has(w, board.Piece, board.Army(w, side).king)
    check = plan.geometry.names[king_tile(w, side)] if stands and _shows_check(w, plan, side) else None
    late = match.environment_phase and not status.outcome  # The round has been counted, but is not over.
    unbound = tuple(name for n, name in enumerate(plan.sides) if has(w, board.Capturable, board.Army(w, n).king))
    return replace(
        status, move=ChessState(w).move - late, check=check, castling=read_castling(w, plan), unbound=unbound
    )


def _with_waves(status: Status, w: World) -> Status:
    to_come = enemies.EnemyRound(w).to_come
    if not to_come:
        return status
    now = status.move - 1 if status.move else this_round(w)
    return replace(status, enemies_to_come=to_come, next_wave=now + rounds_to_next_wave(w))


@dataclass
class UnitIdentities:
    """The character and the champion of each unit before a step, by id. One that falls in the step loses both."""

    characters: dict[int, str]
    champions: dict[int, str]


@reads_state
def read_identities(w: World, plan: BoardBuilder) -> UnitIdentities:
    backed = w.entities(Champion).tolist() if plan.champions else []
    champions = {unit: plan.champions[Champion(w, unit).boss] for unit in backed}
    return UnitIdentities(extract_spells.read_characters(w, plan), champions)


@reads_state
def read_events(w: World, plan: BoardBuilder, stage: BoardInfo, cast: UnitIdentities) -> list[Event]:
    """Empty the log, and return its events."""
    found: list[Event] = []
    tiles: dict[int, list[str]] = {}
    names = plan.geometry.names  # No tile, or one past the edge, has no name.
    causes = events.cause_names(w.layout)
    records = events.drain_events(w)
    units = w.columns[board_events.EventUnits][: len(records)].tolist()
    for record, (unit_kind, unit_side, other_kind) in zip(records, units, strict=True):
        kind, cause, unit, other, source, target, amount = record
        if kind == board_events.TILE:
            tiles.setdefault(len(found) - 1, []).append(names[target])
            continue
        if kind in (RESET, REWIND):
            cast.characters = extract_spells.read_characters(w, plan)
        elif kind in (board_events.SPAWN, BOW):
            cast.characters.pop(unit, None)
        elif kind == SUMMON:
            number = (amount >> 16) - 1
            cast.characters[unit] = plan.characters[number] if number >= 0 else ""
        found.append(
            Event(
                events.EVENT_KINDS[kind],
                causes[cause],
                None if unit == events.NOBODY else unit,
                None if unit == events.NOBODY else plan.kinds[unit_kind],
                None if other == events.NOBODY else other,
                None if other == events.NOBODY else plan.kinds[other_kind],
                names.get(source),
                names.get(target),
                hp=amount if kind == HIT else None,
                side=None if unit == events.NOBODY else board.SIDES[unit_side],
            )
        )
        if plan.spells:
            found[-1] = _with_spell_details(found[-1], amount, plan, stage, cast)
        if cast.champions:
            found[-1] = _with_champion_names(found[-1], stage, cast)
        if sentence := stage.sentences.get(causes[cause]):
            side = board.SIDES[amount] if kind == board_events.END and amount >= 0 else found[-1].side
            found[-1] = replace(
                found[-1],
                title=fill_placeholders(sentence, side, found[-1].name, names.get(target) or names.get(source)),
            )
    for index, marked in tiles.items():
        found[index] = replace(found[index], tiles=tuple(marked))
    return found


def _with_champion_names(event: Event, stage: BoardInfo, cast: UnitIdentities) -> Event:
    """Name the champion who fights in a duel. Two champions will not fight each other, so their pieces do."""
    is_result = event.cause in ("duel-won", "duel-lost") and event.kind in ("capture", "death", "hit")
    own, other = (
        stage.champions.get(cast.champions.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    if not (is_result or event.kind == "duel") or bool(own) == bool(other):
        return event
    return replace(event, champion=own.name if own else None, other_champion=other.name if other else None)


def _with_spell_details(event: Event, amount: int, plan: BoardBuilder, stage: BoardInfo, cast: UnitIdentities) -> Event:
    own, other = (
        stage.characters.get(cast.characters.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    ability = stage.abilities[plan.spells[amount]] if event.kind == "ability" else None
    return replace(
        event,
        side=board.SIDES[amount] if event.kind in extract_spells.SIDE_EVENTS else event.side,
        character=own.key if own else None,
        called=own.name if own else None,
        other_called=other.name if other else None,
        ability=ability.key if ability else None,
        title=ability.title if ability else None,
        amount=amount if event.kind in extract_spells.COUNTED_EVENTS else None,
    )
