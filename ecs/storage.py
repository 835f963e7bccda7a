"""The state as plain data, by column and field name, so that a later version's new column cannot break a save."""

from typing import Any

from rogueboard.ecs.columns import GROUPS, Column, Component, Grouping, State
from rogueboard.ecs.driver import SCHEDULE, Flow, Frame
from rogueboard.ecs.primitives import each_in, mark, mark_in
from rogueboard.ecs.world import Past, World

Stored = dict[str, dict[str, list[Any]]]

_ENTITIES, _GROUPS, _PAST = "(entities)", "(groups)", "past "


def dump(w: World) -> Stored:
    stored = {column.title_: _dump_column(w, column) for column in _columns(w)}
    for (column, name), words in _symbols(w).items():
        stored[column.title_][name] = [words[number] for number in stored[column.title_][name]]
    if Past in w.columns:
        past = _as_it_was(w)
        stored |= {_PAST + column.title_: _dump_column(past, column) for column in _columns(w) if column.rewinds_}
    return stored


def load(w: World, stored: Stored) -> None:
    """Overwrite what is stored and leave the rest. Raises ValueError if it does not fit this world."""
    columns = {column.title_: column for column in _columns(w)}
    symbols = {key: {word: number for number, word in words.items()} for key, words in _symbols(w).items()}
    past = _as_it_was(w) if Past in w.columns else None
    for title, fields in stored.items():
        world = past if past and title.startswith(_PAST) else w
        for name, values in fields.items():
            try:
                column = columns[title if world is w else title.removeprefix(_PAST)]
                numbers = [symbols[column, name][v] for v in values] if (column, name) in symbols else values
                _load_field(world, column, name, numbers)
            except (LookupError, ValueError, TypeError, OverflowError) as error:
                raise ValueError(f"{title}.{name} does not fit the scenario") from error
    if past:
        w.columns[Past]["value"] = past.state[: len(w.columns[Past])]


def _dump_column(w: World, column: type[Column]) -> dict[str, list[Any]]:
    fields = {name: w.columns[column][name].tolist() for name in _fields(column)}
    if issubclass(column, Component):
        fields[_ENTITIES] = w.entities(column).tolist()
    if issubclass(column, Grouping):
        fields[_GROUPS] = [list(each_in(w, column, group)) for group in range(GROUPS)]
    return fields


def _load_field(w: World, column: type[Column], name: str, values: list[Any]) -> None:
    if name == _ENTITIES and issubclass(column, Component):
        w.presence[column][:] = 0
        for entity in values:
            mark(w, column, entity, True)
    elif name == _GROUPS and issubclass(column, Grouping):
        w.presence[column][:] = 0
        for group, entities in enumerate(values):
            for entity in entities:
                mark_in(w, column, group, entity, True)
    else:
        w.columns[column][name][: len(values)] = values


def _as_it_was(w: World) -> World:
    past = w.copy()
    past.state[: len(w.columns[Past])] = w.columns[Past]["value"]
    return past


def _columns(w: World) -> list[type[Column]]:
    return [column for column in w.layout.sizes if issubclass(column, State) and column is not Past]


def _fields(column: type[Column]) -> tuple[str, ...]:
    return column.dtype_.names or ()


def _symbols(w: World) -> dict[tuple[type[Column], str], dict[int, str]]:
    """Fields whose numbers depend on what is installed, with the names that stand for them."""
    hooks = {0: ""} | {slot: rules[0].hook.name for slot, rules in w.layout.rules.items()}
    systems = {index: rule.name for index, rule in enumerate(w.layout.rules[SCHEDULE])}
    return {(Frame, "task"): hooks, (Frame, "menu"): hooks, (Flow, "system"): systems}
