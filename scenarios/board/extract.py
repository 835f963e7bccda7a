"""Reads a world's columns and log into the values that renderers and scripts see."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from rogueboard.ecs import events
from rogueboard.ecs.primitives import has, inner_world
from rogueboard.ecs.scheduler import SchedulerState, deciding_side
from rogueboard.ecs.world import World
from rogueboard.scenarios import view
from rogueboard.scenarios.board import extract_cheats, extract_mechanics, extract_spells
from rogueboard.scenarios.mods.install import installed_mods
from rogueboard.scenarios.mods.shown_state import with_mod_state
from rogueboard.scenarios.persist.untrusted_state import reads_state
from rogueboard.scenarios.session import read_outcome
from rogueboard.scenarios.text import rules_text
from rogueboard.scenarios.text.messages import fill_placeholders
from rogueboard.scenarios.text.piece_text import read_piece_types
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
from rogueboard.systems.enemies.behaviours.push import push_distance
from rogueboard.systems.enemies.behaviours.waves import rounds_to_next_wave
from rogueboard.systems.enemies.cards import enemy_traits
from rogueboard.systems.enemies.evaluation import will_strike
from rogueboard.systems.enemies.events import HIT
from rogueboard.systems.enemies.targeting import scan_attack_zone, this_round
from rogueboard.systems.spells.effects.pieces.heal import HEAL
from rogueboard.systems.spells.effects.places.summon import SUMMON
from rogueboard.systems.spells.owners.listing import AllSettings
from rogueboard.systems.terrain.components import BY_TERRAIN, HAZARD
from rogueboard.systems.terrain.install import tiles_with
from rogueboard.systems.terrain.mechanic import terrain_traits

_plain_unit = lru_cache(4096)(
    Unit
)  # Most units are as they were in the last scene, and a frozen value is slow to make.


def read_board_info(builder: BoardBuilder, settings: dict[str, Any], model: AllSettings) -> BoardInfo:
    """Return the static description of a board, from its builder, its resolved settings and their model."""
    spawned = {table["enemy"] for table in settings.get("spawn", []) if table["count"]} | builder.summons.keys()
    rows = np.array(builder.tables.get(enemies.EnemyType, []), enemies.EnemyType.dtype_)
    reaches = dict(zip(builder.kinds, rows["reach"].tolist(), strict=False))
    types = {
        name: EnemyType(
            table["look"],
            table["hp"],
            reaches[name],
            enemy_traits(dict(model.rules_in_force()) | table, reaches[name]),
            name=table.get("name", ""),
            description=table.get("description", ""),
        )
        for name, table in settings.get("enemy", {}).items()
        if name in spawned
    }
    walls = tuple((x, y) for y, x in np.argwhere(builder.walls).tolist())
    abilities = rules_text.read_abilities(settings) if builder.spells else {}
    return BoardInfo(
        title=settings["title"],
        description=settings["description"],
        goal=builder.goal,
        width=builder.geometry.width,
        height=builder.geometry.height,
        max_turns=builder.max_turns,
        walls=walls,
        enemies=types,
        pieces=read_piece_types(builder, settings),
        terrain=_read_terrain(builder, settings),
        players=dict(settings["players"]),
        boss=extract_cheats.read_boss(settings, abilities),
        characters=rules_text.read_characters(settings),
        abilities=abilities,
        relics=tuple(extract_spells.read_relics(model)),
        duels=builder.duels,
        theme=settings["theme"],
        music=settings.get("music", ""),
        scenery=settings.get("scenery", {}),
        champions=_read_champions(builder, settings),
        champions_only=builder.duels and not settings["duel"]["captures"],
    )


def _read_terrain(builder: BoardBuilder, settings: dict[str, Any]) -> dict[str, view.Terrain]:
    """Return each kind of terrain that lies on the board, by key."""
    found = {}
    for key, tiles in builder.opening.terrain.items():
        table = settings["terrain"][key]
        if tiles.any():
            found[key] = view.Terrain(
                name=table.get("name", key),
                tiles=tuple((x, y) for y, x in np.argwhere(tiles).tolist()),
                **{text: table.get(text, "") for text in ("symbol", "look", "colour", "description")},
                traits=terrain_traits(table),
                hazard=bool(tiles_with(builder, HAZARD)[tiles].any()),
                blocks=table["blocks"],
                slippery=table["slippery"],
            )
    return found


def _read_champions(builder: BoardBuilder, settings: dict[str, Any]) -> dict[str, view.Champion]:
    """Return the arena bosses that fight for a piece in this scenario, by key."""
    bosses = {key: settings["arena_boss"][key] for key in builder.champions if key in settings["champions"].values()}
    return {key: view.Champion(boss["name"], boss["look"]) for key, boss in bosses.items()}


@reads_state
def read_scene(w: World, builder: BoardBuilder, info: BoardInfo) -> Scene:
    """Return a frozen view of the world's position."""
    units = read_units(w, builder, w.entities(board.Unit).tolist())
    return Scene(info, read_status(w, builder), {unit.id: unit for unit in units}, read_telegraphs(w, builder))


@reads_state
def read_units(w: World, builder: BoardBuilder, ids: list[int]) -> list[Unit]:
    """Return the view of each unit with one of those ids."""
    units, places, bodies = w.columns[board.Unit], w.columns[board.Position], w.columns[board.UnitKind]
    rows = np.array(ids, np.intp)
    kinds, sides = units["kind"][rows], units["side"][rows]
    fields = [np.array(builder.kinds, object)[kinds], np.array(board.SIDES, object)[sides]]
    fields += [places["x"][rows], places["y"][rows], bodies["width"][kinds], bodies["height"][kinds]]
    if enemies.Health in w.columns:
        hp = w.columns[enemies.Health]["hp"][rows]
        has_hp = np.bincount(w.entities(enemies.Health), minlength=len(w.columns[enemies.Health]))[rows]
        fields.append(np.where(has_hp, hp, np.array(None)))
    found = list(map(_plain_unit, ids, *(field.tolist() for field in fields)))
    if builder.spells:
        found = [extract_spells.with_abilities(unit, w, builder) for unit in found]
    if builder.duels:
        found = [_with_duels(unit, w, builder) for unit in found]
    marks = extract_mechanics.read_unit_marks(w, builder)
    if marks:
        found = [_with_marks(unit, marks[unit.id]) if unit.id in marks else unit for unit in found]
    return found


def _with_duels(unit: Unit, w: World, builder: BoardBuilder) -> Unit:
    """Return the unit with its wounds, as a share of its health, and its champion."""
    lost = Wounds(w, unit.id).lost
    champion = builder.champions[Champion(w, unit.id).boss] if has(w, Champion, unit.id) else None
    if not (lost or champion):
        return unit
    return replace(unit, wounds=round(lost / Kit(inner_world(w), kit_of(w, unit.id)).health, 3), champion=champion)


def _with_marks(unit: Unit, marks: tuple[str, ...]) -> Unit:
    """Add marks to a unit. The boss's king is called invulnerable where any other piece is called warded."""
    is_boss = unit.kind == "king" and unit.side == "black" and "invulnerable" in marks
    spare = "warded" if is_boss else "invulnerable"
    return replace(unit, marks=tuple(mark for mark in (*unit.marks, *marks) if mark != spare))


def read_telegraphs(w: World, builder: BoardBuilder) -> tuple[Telegraph, ...]:
    """Return the coming strikes, in the order that they will land."""
    if enemies.EnemyRound not in w.columns:
        return ()
    progress, names, found = enemies.EnemyRound(w), builder.geometry.names, []
    for enemy in w.columns[enemies.StrikeQueue]["enemy"][progress.strikes : progress.warnings].tolist():
        if will_strike(w, enemy):
            warning = enemies.Telegraph(w, enemy)
            tiles = w.columns[enemies.AttackTile]["tile"][: scan_attack_zone(w, enemy)].tolist()
            attack = "ranged" if warning.landing == events.NOWHERE else "melee"
            marked = tuple(names[tile] for tile in tiles)
            found.append(Telegraph(enemy, attack, names[warning.aim], marked, push=push_distance(w, enemy)))
    return *found, *extract_spells.read_ability_warnings(w, builder)


def read_to_move(w: World) -> str | None:
    """Return the name of the side that must decide, or None once the game is over."""
    return None if SchedulerState(w).over else board.SIDES[deciding_side(w)]


def read_side(w: World) -> int:
    """Return the side that must decide, or whose turn it would have been."""
    return board.GameState(w).side if SchedulerState(w).over else deciding_side(w)


def read_castling(w: World, builder: BoardBuilder) -> str:
    """Return the castling rights as in FEN, or an empty string if there are none."""
    return "".join(sorted(right for bit, right in enumerate(builder.castles) if board.GameState(w).castling >> bit & 1))


def _shows_check(w: World, builder: BoardBuilder, side: int) -> bool:
    """Return whether to show the side's king in check. Among duels, check binds nobody, but it is still shown."""
    return is_attacked_by_any(w, king_tile(w, side), side) if builder.duels else in_check(w, side)


def read_status(w: World, builder: BoardBuilder) -> Status:
    """Return the state of the game apart from its units."""
    turn, lost = board.GameState(w).turn, board.Army(w, board.WHITE).lost
    enemies_left = len(w.entities(enemies.Enemy))
    status = Status(turn, read_to_move(w), read_outcome(w), lost, enemies_left, enemies_to_come=0, next_wave=None)
    if builder.has_opponent:
        status = _with_chess(status, w, builder)
    if builder.enemies:
        status = _with_waves(status, w)
    if builder.spells:
        status = extract_spells.with_spells(status, w, builder)
    if goals := extract_mechanics.read_goals(w, builder):
        status = replace(status, goals=goals)
    if not status.outcome:
        status = _with_pending(status, w, builder)
    return with_mod_state(status, w, state, builder) if (state := installed_mods(builder).state) else status


def _with_pending(status: Status, w: World, builder: BoardBuilder) -> Status:
    """Return the status with what is about to happen: a duel, and the mechanics' countdowns and marked tiles."""
    if board.GameState(w).chance_node:
        move, names = PendingCapture(w).move, builder.geometry.names
        there = board.Position(w, PendingCapture(w).defender).tile
        there = there if has(w, board.Piece, PendingCapture(w).defender) else target_of(move)
        status = replace(status, question=Question("duel", names[source_of(move)], names[there]))
    return extract_mechanics.with_mechanics(status, w, builder) if builder.mechanics else status


def _with_chess(status: Status, w: World, builder: BoardBuilder) -> Status:
    """Return the status with the move number, check, castling rights and the kings that ignore check."""
    state = board.GameState(w)
    side = state.side if state.sub_decision or state.chance_node else read_side(w)
    stands = has(w, board.Piece, board.Army(w, side).king)
    check = builder.geometry.names[king_tile(w, side)] if stands and _shows_check(w, builder, side) else None
    late = state.environment_phase and not status.outcome  # The round has been counted, but is not over.
    unbound = tuple(name for n, name in enumerate(builder.sides) if has(w, board.Capturable, board.Army(w, n).king))
    return replace(
        status, move=ChessState(w).move - late, check=check, castling=read_castling(w, builder), unbound=unbound
    )


def _with_waves(status: Status, w: World) -> Status:
    """Return the status with the number of enemies still to come, and when the next wave is due."""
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
def read_identities(w: World, builder: BoardBuilder) -> UnitIdentities:
    """Return each unit's character and champion. Call it before a step, for `read_events` to use after it."""
    championed = w.entities(Champion).tolist() if builder.champions else []
    champions = {unit: builder.champions[Champion(w, unit).boss] for unit in championed}
    return UnitIdentities(extract_spells.read_characters(w, builder), champions)


@reads_state
def read_events(w: World, builder: BoardBuilder, info: BoardInfo, identities: UnitIdentities) -> list[Event]:
    """Empty the log, and return its events. `identities` is updated as units are summoned or replaced."""
    found: list[Event] = []
    tiles: dict[int, list[str]] = {}
    names = builder.geometry.names  # No tile, or one past the edge, has no name.
    causes = events.cause_names(w.layout)
    records = events.drain_events(w)
    units = w.columns[board_events.EventUnits][: len(records)].tolist()
    for record, (unit_kind, unit_side, other_kind) in zip(records, units, strict=True):
        kind, cause, unit, other, source, target, amount = record
        if kind == board_events.TILE:
            tiles.setdefault(len(found) - 1, []).append(names[target])
            continue
        if kind in (RESET, REWIND):
            identities.characters = extract_spells.read_characters(w, builder)
        elif kind in (board_events.SPAWN, BOW):
            identities.characters.pop(unit, None)
        elif kind == SUMMON:
            number = (amount >> 16) - 1
            identities.characters[unit] = builder.characters[number] if number >= 0 else ""
        found.append(
            Event(
                kind=events.EVENT_KINDS[kind],
                cause=causes[cause],
                unit=None if unit == events.NOBODY else unit,
                name=None if unit == events.NOBODY else builder.kinds[unit_kind],
                other=None if other == events.NOBODY else other,
                other_name=None if other == events.NOBODY else builder.kinds[other_kind],
                source=names.get(source),
                target=names.get(target),
                hp=amount if kind in (HIT, HEAL) else None,
                side=None if unit == events.NOBODY else board.SIDES[unit_side],
                is_own_kind=unit != events.NOBODY and board.KING < unit_kind < len(builder.piece_kinds),
            )
        )
        if info.enemies:
            found[-1] = _with_enemy_names(found[-1], info)
        if builder.spells:
            found[-1] = _with_spell_details(found[-1], amount, builder, info, identities)
        if cause == BY_TERRAIN and kind in (board_events.CAPTURE, board_events.DEATH):
            found[-1] = replace(found[-1], title=_killing_terrain(w, builder, info, unit_kind, source))
        if identities.champions:
            found[-1] = _with_champion_names(found[-1], info, identities)
        if info.boss and cause in builder.causes:
            titles = {cheat.key: cheat.title for cheat in info.boss.cheats}
            found[-1] = replace(found[-1], title=titles[causes[cause]])
        if sentence := info.sentences.get(causes[cause]):
            side = board.SIDES[amount] if kind == board_events.END and amount >= 0 else found[-1].side
            found[-1] = replace(
                found[-1],
                title=fill_placeholders(sentence, side, found[-1].name, names.get(target) or names.get(source)),
            )
    for index, marked in tiles.items():
        found[index] = replace(found[index], tiles=tuple(marked))
    return found


def _with_enemy_names(event: Event, info: BoardInfo) -> Event:
    """Return the event with the `name` of each of its enemies whose type has one."""
    own, other = (info.enemies[kind].name if kind in info.enemies else "" for kind in (event.name, event.other_name))
    return replace(event, label=own or None, other_label=other or None) if own or other else event


def _killing_terrain(w: World, builder: BoardBuilder, info: BoardInfo, kind: int, corner: int) -> str:
    """Return the name of the hazard that lies under a unit of that kind, with its lower left corner on that tile."""
    body, (left, bottom) = board.UnitKind(w, kind), builder.geometry.xy(corner)
    cells = ((left + x, bottom + y) for y in range(body.height) for x in range(body.width))
    under = (info.terrain[info.terrain_at[cell]] for cell in cells if cell in info.terrain_at)
    return next((terrain.name for terrain in under if terrain.hazard), "ground")


def _with_champion_names(event: Event, info: BoardInfo, identities: UnitIdentities) -> Event:
    """Name the champion who fights in a duel. Two champions will not fight each other, so their pieces do."""
    is_result = event.cause in ("duel-won", "duel-lost") and event.kind in ("capture", "death", "hit")
    own, other = (
        info.champions.get(identities.champions.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    if not (is_result or event.kind == "duel") or bool(own) == bool(other):
        return event
    return replace(event, champion=own.name if own else None, other_champion=other.name if other else None)


def _with_spell_details(
    event: Event, amount: int, builder: BoardBuilder, info: BoardInfo, identities: UnitIdentities
) -> Event:
    """Return the event with its characters and ability, and with the side or count that `amount` stands for."""
    own, other = (
        info.characters.get(identities.characters.get(-1 if n is None else n, "")) for n in (event.unit, event.other)
    )
    is_about_ability = event.kind in ("ability", "unforeseen") or (event.kind, event.cause) == ("highlight", "spell")
    ability = info.abilities[builder.spells[amount]] if is_about_ability else None
    return replace(
        event,
        side=board.SIDES[amount] if event.kind in extract_spells.SIDE_EVENTS else event.side,
        character=own.key if own else None,
        called=own.name if own else None,
        other_called=other.name if other else None,
        ability=ability.key if ability else None,
        title=ability.title if ability else event.title,
        amount=amount if event.kind in extract_spells.COUNTED_EVENTS else None,
    )
