"""Switches mods on: checks their keys, and adds their columns and rules to a plan and its layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, create_model

from rogueboard.ecs.jit.mod_functions import FaultLocation
from rogueboard.ecs.world import Layout
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.columns import Component, Keys, State
from rogueboard.scenarios.mods.compile_errors import check_rule, compile_failure
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.mods.runtime_errors import guard
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.ai.install import SEARCH_SNAPSHOTS
from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.components import HasMoveEffect
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.settings import BoardSettings, SettingError, SettingsTable, as_setting_error
from rogueboard.systems.mods import adapters, event_queue, hooks
from rogueboard.systems.mods import components as c
from rogueboard.systems.mods.api import RESERVED_LOG_ROWS

_EVENTS_PER_UNIT, _QUEUED_EVENTS_PER_UNIT = 8, 2
_ADAPTERS: dict[Any, list[Any]] = {
    hooks.mod_on_move: [event_queue.enqueue_move],
    hooks.blocks_capture: [adapters.apply_mod_blocks],
    hooks.forbids_move: [adapters.note_list_start, adapters.filter_forbidden],
}


class ModSettings(BoardSettings):
    mods: dict[str, dict[str, Any]] = Field({}, max_length=32, description="[mods.NAME] tables")


def enabled_mods(settings: Any) -> list[Mod]:
    """In the order of their names. Raises ModError."""
    return [discovery.find(name) for name in discovery.enabled(settings.mods)]


def install(plan: BoardBuilder, settings: ModSettings) -> None:
    mods = enabled_mods(settings)
    _check_keys(settings, mods)
    if not (rules := [rule for mod in mods for rule in mod.rules_]):
        return
    for rule in rules:
        check_rule(rule)
        rule.refusal = partial(compile_failure, rule)
    zones: list[NDArray[np.bool_]] = []
    rows = {"game": 1, "side": len(plan.sides), "tile": plan.geometry.size}
    for mod in mods:
        for column in mod.columns_:
            if issubclass(column, Keys):
                plan.tables[column] = [_read_keys(plan, mod, column, settings.mods[mod.name], zones)]
            elif issubclass(column, State):
                plan.sizes[column] = rows[column.per_]
            elif issubclass(column, Component):
                plan.components.append(column)
    codes = {number: code for number, (code, _) in _events(mods).items()}
    plan.tables[c.ModEventCode] = [(codes.get(number, 0),) for number in range(max(codes, default=0) + 1)]
    plan.tables[c.ZoneTile] = np.array(zones, bool).ravel().view(c.ZoneTile.dtype_)
    plan.sizes |= {FaultLocation: 1, c.ActionListStart: SEARCH_SNAPSHOTS + 1}
    plan.no_spawns, plan.events = False, plan.events + 2 * RESERVED_LOG_ROWS + _EVENTS_PER_UNIT * plan.units * len(mods)
    plan.sizes |= {c.ModNotification: _QUEUED_EVENTS_PER_UNIT * (plan.units + 4), c.ModQueue: 1}
    plan.rules += [
        *rules,
        *event_queue.FLUSH_RULES,
        event_queue.enqueue_removal,
        adapters.hash_mods,
        adapters.lose_on_king_removal,
    ]
    answered, has_rivals = {rule.hook for rule in rules}, plan.opening.has_opponent_army(settings.players)
    plan.rules += [joint for hook in answered for joint in _ADAPTERS.get(hook, ())]
    plan.rules += [event_queue.arrive_among_spells] * bool(plan.spells) + [event_queue.adjudicate_after_mods] * (
        not has_rivals
    )
    if hooks.blocks_capture in answered and has_rivals:
        plan.components.append(HasMoveEffect)
        plan.rules += [adapters.mark_move_effects, adapters.note_legality_test]


def attach_to_layout(layout: Layout, mods: list[Mod]) -> None:
    """Give the layout what it needs to guard the mods' columns and to name their events."""
    if FaultLocation in layout.sizes:
        own = {column for mod in mods for column in mod.columns_}
        spans = [(*words, column.dtype_.itemsize) for column, *words in layout.places() if column in own]
        layout.tables[c.ModColumnSpan] = np.array(spans, c.ModColumnSpan.dtype_)
        layout.guard, layout.causes = partial(guard, mods), dict(_events(mods).values())


def with_mod_info(stage: BoardInfo, mods: list[Mod], settings: dict[str, Any] | None = None) -> BoardInfo:
    """The stage holds the mods' words, so that a replay can be told without them."""
    sentences = {title: sentence for mod in mods for title, sentence in mod.events_.values()}
    forbidden = ", or ".join(reason for mod in mods for reason in mod.refusals_)
    goal = " ".join(filter(None, [stage.goal, *(mod.goal_ for mod in mods)]))
    if settings:
        tables = [keys for mod in mods for keys in mod.columns_ if issubclass(keys, Keys)]
        colours = {zone: colour for keys in tables for zone, colour in keys.colours_.items()}
        stage = replace(stage, zones=tuple(_zones(stage, mods, settings)), zone_colours=colours)
    return replace(stage, goal=goal, sentences=sentences, forbidden=forbidden)


def _zones(stage: BoardInfo, mods: list[Mod], settings: dict[str, Any]) -> Iterator[tuple[str, int, int, int, int]]:
    board = Geometry(stage.width, stage.height, 0)
    for mod in (mod for mod in mods if mod.rules_):
        for name, meaning in (pair for keys in mod.columns_ if issubclass(keys, Keys) for pair in keys.zones_.items()):
            for files, ranks in _rectangles(board, settings["mods"][mod.name][name]):
                yield meaning, files.start, ranks.start, len(files), len(ranks)


def _rectangles(board: Geometry, zone: str | list[str]) -> list[tuple[range, range]]:
    return [board.read_zone(text) for text in ([zone] if isinstance(zone, str) else zone)]


def _events(mods: list[Mod]) -> dict[int, tuple[int, str]]:
    """The code and the name for each event's number."""
    titles = {number: title for mod in mods for number, (title, _) in mod.events_.items()}
    if len(titles) > len(c.CAUSE_CODES):
        raise SettingError("mods", f"together they have {len(titles)} events, and the limit is {len(c.CAUSE_CODES)}")
    return {number: (code, title) for code, (number, title) in zip(c.CAUSE_CODES, titles.items(), strict=False)}


def _check_keys(settings: ModSettings, mods: list[Mod]) -> None:
    """Also fills in their defaults. They are checked in place, so that a finding names the whole key."""
    tables: dict[str, Any] = {f"mod{n}": (mod.table_, Field(alias=mod.name)) for n, mod in enumerate(mods)}
    whole = create_model(
        "Whole", __base__=SettingsTable, mods=(create_model("Mods", __base__=SettingsTable, **tables), ...)
    )
    checked = whole.model_validate({"mods": {mod.name: settings.mods[mod.name] for mod in mods}})
    settings.mods = settings.mods | checked.model_dump(by_alias=True)["mods"]


def _read_keys(
    plan: BoardBuilder, mod: Mod, keys: type[Keys], values: dict[str, Any], zones: list[NDArray[np.bool_]]
) -> tuple[int, ...]:
    numbers = dict(values)
    for name in keys.zones_:
        numbers[name], inside = len(zones), np.zeros(plan.geometry.size, bool)
        with as_setting_error(f"mods.{mod.name}.{name}"):
            rectangles = _rectangles(plan.geometry, values[name])
        for files, ranks in rectangles:
            inside[plan.geometry.tile(np.array(files)[None], np.array(ranks)[:, None])] = True
        zones.append(inside)
    return tuple(numbers[name] for name in keys.dtype_.names or ())


MODS = RuleSet(ModSettings, install, lambda start, settings: bool(settings.mods))
