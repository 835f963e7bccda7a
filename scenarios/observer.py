"""Reads a world's columns and log into the values that renderers and scripts see."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rogueboard.ecs import events
from rogueboard.ecs.driver import Flow, decider
from rogueboard.ecs.primitives import has, inner
from rogueboard.ecs.world import World
from rogueboard.scenarios import bosses, cards, scene, spells
from rogueboard.scenarios.narrator import filled
from rogueboard.scenarios.scene import EnemyType, Event, Outcome, Question, Scene, Stage, Status, Telegraph, Unit
from rogueboard.scenarios.suspicion import reads_state
from rogueboard.systems.board import components as board
from rogueboard.systems.board import vocabulary
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.plan import Plan
from rogueboard.systems.cheats.vocabulary import CONVERSION, RESET, REWIND
from rogueboard.systems.chess.attacks import attacked_by_any, in_check, king_tile
from rogueboard.systems.chess.components import Scoresheet
from rogueboard.systems.contest.components import Challenge, Champion, Wounds
from rogueboard.systems.contest.duels import kit_of
from rogueboard.systems.contest.vocabulary import BOW
from rogueboard.systems.duel.components import Kit
from rogueboard.systems.enemies import components as enemies
from rogueboard.systems.enemies.advice import is_armed
from rogueboard.systems.enemies.scans import scan_attack_zone, this_round
from rogueboard.systems.enemies.vocabulary import HIT
from rogueboard.systems.spells import vocabulary as magic


def read_stage(plan: Plan, settings: dict[str, Any]) -> Stage:
    spawned = {table["enemy"] for table in settings.get("spawn", []) if table["count"]}
    breeds = np.array(plan.tables.get(enemies.Breed, []), enemies.Breed.dtype_)
    reaches = dict(zip(plan.kinds, breeds["reach"].tolist(), strict=False))
    types = {
        name: EnemyType(table["look"], table["hp"], reaches[name], cards.traits(table, reaches[name]))
        for name, table in settings.get("enemy", {}).items()
        if name in spawned
    }
    walls = tuple((x, y) for y, x in np.argwhere(plan.walls).tolist())
    size = plan.geometry.width, plan.geometry.height
    words, boss = (settings["title"], settings["description"], plan.goal), bosses.read_boss(settings)
    roster: Any = {"characters": cards.read_characters(settings), "abilities": cards.read_abilities(settings)}
    roster |= {"duels": plan.duels, "theme": settings["theme"], "champions": _read_champions(plan, settings)}
    roster["champions_only"] = plan.duels and not settings["duel"]["captures"]
    return Stage(*words, *size, plan.max_turns, walls, types, dict(settings["players"]), boss, **roster)


def _read_champions(plan: Plan, settings: dict[str, Any]) -> dict[str, scene.Champion]:
    bosses = {key: settings["arena_boss"][key] for key in plan.champions if key in settings["champions"].values()}
    return {key: scene.Champion(boss["name"], boss["look"]) for key, boss in bosses.items()}


@reads_state
def read_scene(w: World, plan: Plan, stage: Stage) -> Scene:
    units = read_units(w, plan, w.entities(board.Unit).tolist())
    return Scene(stage, read_status(w, plan), {unit.id: unit for unit in units}, read_telegraphs(w, plan))


@reads_state
def read_units(w: World, plan: Plan, ids: list[int]) -> list[Unit]:
    units, places = w.columns[board.Unit][ids], w.columns[board.Position][ids]
    bodies = w.columns[board.Kind][units["kind"]]
    kinds, sides = np.array(plan.kinds, object)[units["kind"]], np.array(board.SIDES, object)[units["side"]]
    fields = [kinds, sides, places["x"], places["y"], bodies["width"], bodies["height"]]
    if enemies.Health in w.columns:
        hp = w.columns[enemies.Health]["hp"][ids]
        fields.append(np.where(np.isin(ids, w.entities(enemies.Health)), hp, np.array(None)))
    found = list(map(Unit, ids, *(field.tolist() for field in fields)))
    if plan.spells:
        found = [spells.with_character(unit, w, plan) for unit in found]
    if plan.duels:
        found = [_with_duels(unit, w, plan) for unit in found]
    marks = bosses.read_marks(w) if plan.boss else {}
    return [_marked(unit, marks[unit.id]) if unit.id in marks else unit for unit in found] if marks else found


def _with_duels(unit: Unit, w: World, plan: Plan) -> Unit:
    lost = Wounds(w, unit.id).lost
    champion = plan.champions[Champion(w, unit.id).boss] if has(w, Champion, unit.id) else None
    if not (lost or champion):
        return unit
    return replace(unit, wounds=round(lost / Kit(inner(w), kit_of(w, unit.id)).health, 3), champion=champion)


def _marked(unit: Unit, marks: tuple[str, ...]) -> Unit:
    """A boss's king that levitates is invulnerable, and any other such piece is warded."""
    spare = "warded" if unit.kind == "king" and unit.side == "black" else "invulnerable"
    return replace(unit, marks=tuple(mark for mark in (*unit.marks, *marks) if mark != spare))


def read_telegraphs(w: World, plan: Plan) -> tuple[Telegraph, ...]:
    if enemies.Round not in w.columns:
        return ()
    progress, names, found = enemies.Round(w), plan.geometry.names, []
    for enemy in w.columns[enemies.Strikers]["enemy"][progress.strikes : progress.warnings].tolist():
        if is_armed(w, enemy):
            warning = enemies.Telegraph(w, enemy)
            tiles = w.columns[enemies.Mark]["tile"][: scan_attack_zone(w, enemy)].tolist()
            attack = "ranged" if warning.landing == events.NOWHERE else "melee"
            found.append(Telegraph(enemy, attack, names[warning.aim], tuple(names[tile] for tile in tiles)))
    return tuple(found)


@reads_state
def read_outcome(w: World) -> Outcome | None:
    match = board.Match(w)
    if not Flow(w).over:
        return None
    return Outcome(
        None if match.winner == board.NO_WINNER else board.SIDES[match.winner], events.causes(w.layout)[match.reason]
    )


def read_to_move(w: World) -> str | None:
    return None if Flow(w).over else board.SIDES[decider(w)]


def read_side(w: World) -> int:
    """The side that must decide, or whose turn it would have been."""
    return board.Match(w).side if Flow(w).over else decider(w)


def read_castling(w: World, plan: Plan) -> str:
    return "".join(sorted(right for bit, right in enumerate(plan.castles) if board.Match(w).castling >> bit & 1))


def _is_warned(w: World, plan: Plan, side: int) -> bool:
    """Among duels, check binds nobody, but it is still shown."""
    return attacked_by_any(w, king_tile(w, side), side) if plan.duels else in_check(w, side)


def read_status(w: World, plan: Plan) -> Status:
    turn, lost = board.Match(w).turn, board.Army(w, board.WHITE).lost
    status = Status(turn, read_to_move(w), read_outcome(w), lost, len(w.entities(enemies.Enemy)), 0, None)
    if plan.alternates:
        status = _with_chess(status, w, plan)
    if plan.enemies:
        status = _with_waves(status, w)
    if plan.spells:
        status = spells.with_spells(status, w, plan)
    if status.outcome:
        return status
    if board.Match(w).gamble:
        move, names = Challenge(w).move, plan.geometry.names
        there = board.Position(w, Challenge(w).defender).tile
        there = there if has(w, board.Piece, Challenge(w).defender) else target_of(move)
        status = replace(status, question=Question("duel", names[source_of(move)], names[there]))
    return bosses.with_cheats(status, w, plan) if plan.boss else status


def _with_chess(status: Status, w: World, plan: Plan) -> Status:
    match = board.Match(w)
    side = match.side if match.aside or match.gamble else read_side(w)
    stands = has(w, board.Piece, board.Army(w, side).king)
    check = plan.geometry.names[king_tile(w, side)] if stands and _is_warned(w, plan, side) else None
    late = match.interlude and not status.outcome  # The round has been counted, but is not over.
    unbound = tuple(name for n, name in enumerate(plan.sides) if has(w, board.Capturable, board.Army(w, n).king))
    return replace(
        status, move=Scoresheet(w).move - late, check=check, castling=read_castling(w, plan), unbound=unbound
    )


def _with_waves(status: Status, w: World) -> Status:
    waves, now = w.columns[enemies.Wave], this_round(w)
    due = waves["turn"][w.columns[enemies.Arrived]["count"] < waves["count"]]
    first = status.move - 1 if status.move else now
    next_wave = first + max(int(due.min()) - now, 1) if len(due) else None
    return replace(status, enemies_to_come=enemies.Round(w).to_come, next_wave=next_wave)


@dataclass
class Cast:
    """What each unit was before a step, by id, since a pawn that promotes was a pawn when it moved."""

    kinds: list[int]
    sides: list[int]
    characters: dict[int, str]
    champions: dict[int, str]


@reads_state
def read_cast(w: World, plan: Plan) -> Cast:
    units = w.columns[board.Unit]
    backed = w.entities(Champion).tolist() if plan.champions else []
    champions = {unit: plan.champions[Champion(w, unit).boss] for unit in backed}
    return Cast(units["kind"].tolist(), units["side"].tolist(), spells.read_characters(w, plan), champions)


@reads_state
def read_events(w: World, plan: Plan, stage: Stage, cast: Cast) -> list[Event]:
    """Empty the log."""
    found: list[Event] = []
    tiles: dict[int, list[str]] = {}
    names = plan.geometry.names  # No tile, or one past the edge, has no name.
    kinds, sides, now = cast.kinds, cast.sides, w.columns[board.Unit]
    causes = events.causes(w.layout)
    for kind, cause, unit, other, source, target, amount in events.drain(w):
        if kind == vocabulary.TILE:
            tiles.setdefault(len(found) - 1, []).append(names[target])
            continue
        if kind in (vocabulary.SPAWN, vocabulary.PROMOTION):
            kinds[unit] = amount
        if kind in (vocabulary.SPAWN, CONVERSION):
            sides[unit] = board.WHITE if kind == CONVERSION else board.BLACK
        if kind in (RESET, REWIND):
            kinds, sides = now["kind"].tolist(), now["side"].tolist()
            cast.characters = spells.read_characters(w, plan)
        if kind in (vocabulary.SPAWN, BOW):
            cast.characters.pop(unit, None)
        if kind == BOW:
            kinds[unit], sides[unit] = board.PAWN, amount
        if kind == magic.SUMMON:
            kinds[unit], sides[unit], number = amount & 0xFF, amount >> 8 & 0xFF, (amount >> 16) - 1
            cast.characters[unit] = plan.characters[number] if number >= 0 else ""
        found.append(
            Event(
                events.KINDS[kind],
                causes[cause],
                None if unit == events.NOBODY else unit,
                None if unit == events.NOBODY else plan.kinds[kinds[unit]],
                None if other == events.NOBODY else other,
                None if other == events.NOBODY else plan.kinds[kinds[other]],
                names.get(source),
                names.get(target),
                hp=amount if kind == HIT else None,
                side=None if unit == events.NOBODY else board.SIDES[sides[unit]],
            )
        )
        if plan.spells:
            found[-1] = _among_spells(found[-1], amount, plan, stage, cast)
        if cast.champions:
            found[-1] = _among_champions(found[-1], stage, cast)
        if sentence := stage.sentences.get(causes[cause]):
            side = board.SIDES[amount] if kind == vocabulary.END and amount >= 0 else found[-1].side
            found[-1] = replace(
                found[-1], title=filled(sentence, side, found[-1].name, names.get(target) or names.get(source))
            )
    for index, marked in tiles.items():
        found[index] = replace(found[index], tiles=tuple(marked))
    return found


def _among_champions(event: Event, stage: Stage, cast: Cast) -> Event:
    """Two champions will not fight each other, so their pieces do."""
    is_result = event.cause in ("duel-won", "duel-lost") and event.kind in ("capture", "death", "hit")
    own, other = (
        stage.champions.get(cast.champions.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    if not (is_result or event.kind == "duel") or bool(own) == bool(other):
        return event
    return replace(event, champion=own.name if own else None, other_champion=other.name if other else None)


def _among_spells(event: Event, amount: int, plan: Plan, stage: Stage, cast: Cast) -> Event:
    own, other = (
        stage.characters.get(cast.characters.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    ability = stage.abilities[plan.spells[amount]] if event.kind == "ability" else None
    return replace(
        event,
        side=board.SIDES[amount] if event.kind in ("gap", "gap-closed") else event.side,
        character=own.key if own else None,
        called=own.name if own else None,
        other_called=other.name if other else None,
        ability=ability.key if ability else None,
        title=ability.title if ability else None,
        amount=amount if event.kind in ("freeze", "root", "stun", "ward", "points") else None,
    )
