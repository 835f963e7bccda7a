"""Switches mods on: checks their keys, and adds their columns and rules to a plan and its layout."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, create_model

from rogueboard.ecs.foreign import Fault
from rogueboard.ecs.world import Layout
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.mods.blame import guard
from rogueboard.scenarios.mods.bots import ASK_A_BOT
from rogueboard.scenarios.mods.columns import Component, Keys, State
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.scenarios.mods.vetting import compile_failure, vet
from rogueboard.scenarios.scene import Stage
from rogueboard.systems.ai.install import SEARCH_SNAPSHOTS
from rogueboard.systems.board.components import Potent
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.plan import Plan, RuleSet
from rogueboard.systems.board.settings import BoardSettings, SettingError, Table, blame
from rogueboard.systems.mods import components as c
from rogueboard.systems.mods import hooks, joints, news
from rogueboard.systems.mods.verbs import ROOM_FOR_THE_REST

_EVENTS_PER_UNIT, _NEWS_PER_UNIT = 8, 2
_JOINTS: dict[Any, list[Any]] = {
    hooks.answer_move: [news.post_move],
    hooks.blocks_capture: [joints.let_mods_block],
    hooks.forbids_move: [joints.note_list_start, joints.strike_forbidden],
}


class ModSettings(BoardSettings):
    mods: dict[str, dict[str, Any]] = Field({}, max_length=32, description="[mods.NAME] tables")


def switched_on(settings: Any) -> list[Mod]:
    """In the order of their names. Raises ModError."""
    return [shelf.find(name) for name in shelf.enabled(settings.mods)]


def install(plan: Plan, settings: ModSettings) -> None:
    mods = switched_on(settings)
    _check_keys(settings, mods)
    if not (rules := [rule for mod in mods for rule in mod.rules_]):
        return
    for rule in rules:
        vet(rule)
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
    plan.tables[c.Cause] = [(codes.get(number, 0),) for number in range(max(codes, default=0) + 1)]
    plan.tables[c.Zoned] = np.array(zones, bool).ravel().view(c.Zoned.dtype_)
    plan.sizes |= {Fault: 1, c.ListStart: SEARCH_SNAPSHOTS + 1}
    plan.sealed, plan.events = False, plan.events + 2 * ROOM_FOR_THE_REST + _EVENTS_PER_UNIT * plan.units * len(mods)
    plan.sizes |= {c.News: _NEWS_PER_UNIT * (plan.units + 4), c.Bulletin: 1}
    plan.rules += [*rules, *news.CATCHING_UP, news.post_removal, joints.fingerprint_mods, joints.fall_of_a_bound_king]
    answered, has_rivals = {rule.hook for rule in rules}, plan.opening.has_rivals(settings.players)
    plan.rules += [joint for hook in answered for joint in _JOINTS.get(hook, ())]
    plan.rules += [news.arrive_among_spells] * bool(plan.spells) + [news.judge_again] * (not has_rivals)
    if hooks.blocks_capture in answered and has_rivals:
        plan.components.append(Potent)
        plan.rules += [joints.doubt_every_move, joints.bar_mods_luck]


def fit(layout: Layout, mods: list[Mod], scenario: object) -> None:
    """Any board can seat a mod's bot, whether or not that mod is on."""
    layout.owner, layout.rules[ASK_A_BOT.hook.slot] = scenario, [ASK_A_BOT]
    if Fault in layout.sizes:
        own = {column for mod in mods for column in mod.columns_}
        spans = [(*words, column.dtype_.itemsize) for column, *words in layout.places() if column in own]
        layout.tables[c.Span] = np.array(spans, c.Span.dtype_)
        layout.guard, layout.causes = partial(guard, mods), dict(_events(mods).values())


def described(stage: Stage, mods: list[Mod], settings: dict[str, Any] | None = None) -> Stage:
    """The stage holds the mods' words, so that a replay can be told without them."""
    sentences = {title: sentence for mod in mods for title, sentence in mod.events_.values()}
    forbidden = ", or ".join(reason for mod in mods for reason in mod.refusals_)
    goal = " ".join(filter(None, [stage.goal, *(mod.goal_ for mod in mods)]))
    if settings:
        tables = [keys for mod in mods for keys in mod.columns_ if issubclass(keys, Keys)]
        colours = {zone: colour for keys in tables for zone, colour in keys.colours_.items()}
        stage = replace(stage, zones=tuple(_zones(stage, mods, settings)), zone_colours=colours)
    return replace(stage, goal=goal, sentences=sentences, forbidden=forbidden)


def _zones(stage: Stage, mods: list[Mod], settings: dict[str, Any]) -> Iterator[tuple[str, int, int, int, int]]:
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
    whole = create_model("Whole", __base__=Table, mods=(create_model("Mods", __base__=Table, **tables), ...))
    checked = whole.model_validate({"mods": {mod.name: settings.mods[mod.name] for mod in mods}})
    settings.mods = settings.mods | checked.model_dump(by_alias=True)["mods"]


def _read_keys(
    plan: Plan, mod: Mod, keys: type[Keys], values: dict[str, Any], zones: list[NDArray[np.bool_]]
) -> tuple[int, ...]:
    numbers = dict(values)
    for name in keys.zones_:
        numbers[name], inside = len(zones), np.zeros(plan.geometry.size, bool)
        with blame(f"mods.{mod.name}.{name}"):
            rectangles = _rectangles(plan.geometry, values[name])
        for files, ranks in rectangles:
            inside[plan.geometry.tile(np.array(files)[None], np.array(ranks)[:, None])] = True
        zones.append(inside)
    return tuple(numbers[name] for name in keys.dtype_.names or ())


MODS = RuleSet(ModSettings, install, lambda start, settings: bool(settings.mods))
