"""Installs the enabled mods: validates their keys, and adds their columns and rules to a board and its layout."""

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
    """The top-level key that mods add to a scenario."""

    mods: dict[str, dict[str, Any]] = Field({}, max_length=32, description="[mods.NAME] tables")


def enabled_mods(settings: Any) -> list[Mod]:
    """Return the mods that the settings switch on, sorted by name. Raises ModError."""
    return [discovery.find(name) for name in discovery.enabled(settings.mods)]


def install(builder: BoardBuilder, settings: ModSettings) -> None:
    """Add the enabled mods' columns and rules to the builder, with the adapters that call those rules."""
    mods = enabled_mods(settings)
    _check_keys(settings, mods)
    if not (rules := [rule for mod in mods for rule in mod.rules_]):
        return
    for rule in rules:
        check_rule(rule)
        rule.refusal = partial(compile_failure, rule)
    zones: list[NDArray[np.bool_]] = []
    rows = {"game": 1, "side": len(builder.sides), "tile": builder.geometry.size}
    for mod in mods:
        for column in mod.columns_:
            if issubclass(column, Keys):
                builder.tables[column] = [_read_keys(builder, mod, column, settings.mods[mod.name], zones)]
            elif issubclass(column, State):
                builder.sizes[column] = rows[column.per_]
            elif issubclass(column, Component):
                builder.components.append(column)
    codes = {number: code for number, (code, _) in _events(mods).items()}
    builder.tables[c.ModEventCode] = [(codes.get(number, 0),) for number in range(max(codes, default=0) + 1)]
    builder.tables[c.ZoneTile] = np.array(zones, bool).ravel().view(c.ZoneTile.dtype_)
    builder.sizes |= {FaultLocation: 1, c.ActionListStart: SEARCH_SNAPSHOTS + 1}
    builder.no_spawns = False
    builder.events += 2 * RESERVED_LOG_ROWS + _EVENTS_PER_UNIT * builder.units * len(mods)
    builder.sizes |= {c.ModNotification: _QUEUED_EVENTS_PER_UNIT * (builder.units + 4), c.ModQueue: 1}
    builder.rules += [
        *rules,
        *event_queue.FLUSH_RULES,
        event_queue.enqueue_removal,
        adapters.hash_mods,
        adapters.lose_on_king_removal,
    ]
    used_hooks, has_opponent = {rule.hook for rule in rules}, builder.opening.has_opponent_army(settings.players)
    builder.rules += [adapter for hook in used_hooks for adapter in _ADAPTERS.get(hook, ())]
    if builder.spells:
        builder.rules.append(event_queue.arrive_among_spells)
    if not has_opponent:
        builder.rules.append(event_queue.adjudicate_after_mods)
    if hooks.blocks_capture in used_hooks and has_opponent:
        builder.components.append(HasMoveEffect)
        builder.rules += [adapters.mark_move_effects, adapters.note_legality_test]


def attach_to_layout(layout: Layout, mods: list[Mod]) -> None:
    """Give the layout what it needs to guard the mods' columns and to name their events."""
    if FaultLocation in layout.sizes:
        own = {column for mod in mods for column in mod.columns_}
        spans = [(*words, column.dtype_.itemsize) for column, *words in layout.places() if column in own]
        layout.tables[c.ModColumnSpan] = np.array(spans, c.ModColumnSpan.dtype_)
        layout.guard, layout.causes = partial(guard, mods), dict(_events(mods).values())


def with_mod_info(info: BoardInfo, mods: list[Mod], settings: dict[str, Any] | None = None) -> BoardInfo:
    """Return the board info with the mods' goals, sentences and zones, so that a replay can be shown without them."""
    sentences = {title: sentence for mod in mods for title, sentence in mod.events_.values()}
    forbidden = ", or ".join(reason for mod in mods for reason in mod.refusals_)
    goal = " ".join(filter(None, [info.goal, *(mod.goal_ for mod in mods)]))
    if settings:
        tables = [keys for mod in mods for keys in mod.columns_ if issubclass(keys, Keys)]
        colours = {zone: colour for keys in tables for zone, colour in keys.colours_.items()}
        info = replace(info, zones=tuple(_zones(info, mods, settings)), zone_colours=colours)
    return replace(info, goal=goal, sentences=sentences, forbidden=forbidden)


def _zones(info: BoardInfo, mods: list[Mod], settings: dict[str, Any]) -> Iterator[tuple[str, int, int, int, int]]:
    """Yield each rectangle of the mods' zones as (meaning, file, rank, width, height)."""
    board = Geometry(info.width, info.height, 0)
    for mod in mods:
        if not mod.rules_:
            continue
        zones = [zone for keys in mod.columns_ if issubclass(keys, Keys) for zone in keys.zones_.items()]
        for name, meaning in zones:
            for files, ranks in _rectangles(board, settings["mods"][mod.name][name]):
                yield meaning, files.start, ranks.start, len(files), len(ranks)


def _rectangles(board: Geometry, zone: str | list[str]) -> list[tuple[range, range]]:
    """Return the files and ranks of each rectangle in a zone setting."""
    return [board.read_zone(text) for text in ([zone] if isinstance(zone, str) else zone)]


def _events(mods: list[Mod]) -> dict[int, tuple[int, str]]:
    """Return the cause code and the name of each of the mods' events, by event number. Raises SettingError."""
    titles = {number: title for mod in mods for number, (title, _) in mod.events_.items()}
    if len(titles) > len(c.CAUSE_CODES):
        raise SettingError("mods", f"together they have {len(titles)} events, and the limit is {len(c.CAUSE_CODES)}")
    return {number: (code, title) for code, (number, title) in zip(c.CAUSE_CODES, titles.items(), strict=False)}


def _check_keys(settings: ModSettings, mods: list[Mod]) -> None:
    """Validate the mods' tables, and fill in their defaults.

    They are validated nested under `mods`, so that an error names the whole key.
    """
    tables: dict[str, Any] = {f"mod{n}": (mod.table_, Field(alias=mod.name)) for n, mod in enumerate(mods)}
    whole = create_model(
        "Whole", __base__=SettingsTable, mods=(create_model("Mods", __base__=SettingsTable, **tables), ...)
    )
    checked = whole.model_validate({"mods": {mod.name: settings.mods[mod.name] for mod in mods}})
    settings.mods = settings.mods | checked.model_dump(by_alias=True)["mods"]


def _read_keys(
    builder: BoardBuilder, mod: Mod, keys: type[Keys], values: dict[str, Any], zones: list[NDArray[np.bool_]]
) -> tuple[int, ...]:
    """Return the row of a mod's `Keys`. Each zone's tile mask is appended to `zones`, and the row holds its index."""
    numbers = dict(values)
    for name in keys.zones_:
        numbers[name], inside = len(zones), np.zeros(builder.geometry.size, bool)
        with as_setting_error(f"mods.{mod.name}.{name}"):
            rectangles = _rectangles(builder.geometry, values[name])
        for files, ranks in rectangles:
            inside[builder.geometry.tile(np.array(files)[None], np.array(ranks)[:, None])] = True
        zones.append(inside)
    return tuple(numbers[name] for name in keys.dtype_.names or ())


MODS = RuleSet(ModSettings, install, lambda start, settings: bool(settings.mods))
