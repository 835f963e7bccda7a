"""Serialization of the state, by column and field name, so that a new column cannot break a save."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import GROUPS, Column, Component, Grouping, State
from rogueboard.ecs.primitives import each_in, mark, mark_in
from rogueboard.ecs.scheduler import SCHEDULE, Continuation, SchedulerState
from rogueboard.ecs.world import Past, World

Values = list[Any] | str  # A string holds a long list of numbers, compressed.
SerializedState = dict[str, dict[str, Values]]

_ENTITIES, _GROUPS, _PAST = "(entities)", "(groups)", "past "
_MAX_PLAIN_LIST = 4096  # Turning more into JSON would keep other threads, such as the window's, waiting.


def dump(w: World) -> SerializedState:
    """Return the world's State columns as data that JSON can hold."""
    stored = {column.title_: _dump_column(w, column) for column in _columns(w)}
    for (column, name), words in _symbols(w).items():
        stored[column.title_][name] = [words[number] for number in w.columns[column][name].tolist()]
    if Past in w.columns:
        past = _past_world(w)
        stored |= {_PAST + column.title_: _dump_column(past, column) for column in _columns(w) if column.rewinds_}
    return stored


def load(w: World, stored: SerializedState) -> None:
    """Overwrite the stored fields and leave the rest. Raises ValueError if the data does not fit this world."""
    columns = {column.title_: column for column in _columns(w)}
    symbols = {key: {word: number for number, word in words.items()} for key, words in _symbols(w).items()}
    past = _past_world(w) if Past in w.columns else None
    for title, fields in stored.items():
        world = past if past and title.startswith(_PAST) else w
        for name, values in fields.items():
            try:
                column = columns[title if world is w else title.removeprefix(_PAST)]
                listed = _unpack(values, max_numbers=w.state.nbytes) if isinstance(values, str) else values
                numbers = [symbols[column, name][v] for v in listed] if (column, name) in symbols else listed
                _load_field(world, column, name, numbers)
            except (LookupError, ValueError, TypeError, OverflowError, zlib.error) as error:
                raise ValueError(f"{title}.{name} does not fit the scenario") from error
    if past:
        w.columns[Past]["value"] = past.state[: len(w.columns[Past])]


def _dump_column(w: World, column: type[Column]) -> dict[str, Values]:
    """Serialize a column's fields, with the entities that have it or the members of its groups."""
    fields = {name: _pack(w.columns[column][name]) for name in _fields(column)}
    if issubclass(column, Component):
        fields[_ENTITIES] = _pack(w.entities(column))
    if issubclass(column, Grouping):
        fields[_GROUPS] = [list(each_in(w, column, group)) for group in range(GROUPS)]
    return fields


def _pack(numbers: NDArray[Any]) -> Values:
    """Return the numbers as a list, or as compressed text if there are many."""
    if len(numbers) <= _MAX_PLAIN_LIST:
        return list(numbers.tolist())
    return base64.b64encode(zlib.compress(numbers.astype("<i8").tobytes(), 1)).decode()


def _unpack(text: str, max_numbers: int) -> list[Any]:
    """Return the numbers in text from `_pack`. Raises ValueError if there are more than `max_numbers`."""
    stream = zlib.decompressobj()
    content = stream.decompress(base64.b64decode(text), 8 * max_numbers)
    if not stream.eof:
        raise ValueError("the numbers are cut short or too many")
    return list(np.frombuffer(content, "<i8").tolist())


def _load_field(w: World, column: type[Column], name: str, values: list[Any]) -> None:
    """Deserialize one field of a column into the world, or else its presence bits or groups."""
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


def _past_world(w: World) -> World:
    """Return a copy of the world, rewound to its `Past`."""
    past = w.copy()
    past.state[: len(w.columns[Past])] = w.columns[Past]["value"]
    return past


def _columns(w: World) -> list[type[Column]]:
    """Return the columns that are serialized: all State except `Past` and the indexes."""
    return [column for column in w.layout.sizes if issubclass(column, State) and column.saved_ and column is not Past]


def _fields(column: type[Column]) -> tuple[str, ...]:
    """Return the names of a column's fields."""
    return column.dtype_.names or ()


def _symbols(w: World) -> dict[tuple[type[Column], str], dict[int, str]]:
    """Return the fields whose numbers depend on what is installed, each with the names that a save holds instead."""
    hooks = {0: ""} | {slot: rules[0].hook.name for slot, rules in w.layout.rules.items()}
    systems = {index: rule.name for index, rule in enumerate(w.layout.rules[SCHEDULE])}
    return {(Continuation, "task"): hooks, (Continuation, "menu"): hooks, (SchedulerState, "system"): systems}
