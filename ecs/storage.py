"""The state as plain data, by column and field name, so that a later version's new column cannot break a save."""

from typing import Any

from rogueboard.ecs.columns import Column, Component, State
from rogueboard.ecs.driver import SCHEDULE, Flow, Frame
from rogueboard.ecs.primitives import mark
from rogueboard.ecs.world import World

Stored = dict[str, dict[str, list[Any]]]

_ENTITIES = "(entities)"


def dump(w: World) -> Stored:
    stored: Stored = {}
    for column in _columns(w):
        fields = stored[column.__name__] = {name: w.columns[column][name].tolist() for name in _fields(column)}
        if issubclass(column, Component):
            fields[_ENTITIES] = w.entities(column).tolist()
    for (column, name), words in _symbols(w).items():
        stored[column.__name__][name] = [words[number] for number in stored[column.__name__][name]]
    return stored


def load(w: World, stored: Stored) -> None:
    """Overwrite what is stored and leave the rest. Raises ValueError if it does not fit this world."""
    columns = {column.__name__: column for column in _columns(w)}
    symbols = {key: {word: number for number, word in words.items()} for key, words in _symbols(w).items()}
    for title, fields in stored.items():
        for name, values in fields.items():
            try:
                column = columns[title]
                if name == _ENTITIES and issubclass(column, Component):
                    w.presence[column][:] = 0
                    for entity in values:
                        mark(w, column, entity, True)
                else:
                    numbers = [symbols[column, name][v] for v in values] if (column, name) in symbols else values
                    w.columns[column][name][: len(numbers)] = numbers
            except (LookupError, ValueError, TypeError, OverflowError) as error:
                raise ValueError(f"{title}.{name} does not fit the scenario") from error


def _columns(w: World) -> list[type[Column]]:
    return [column for column in w.layout.sizes if issubclass(column, State)]


def _fields(column: type[Column]) -> tuple[str, ...]:
    return column.dtype_.names or ()


def _symbols(w: World) -> dict[tuple[type[Column], str], dict[int, str]]:
    """Fields whose numbers depend on what is installed, with the names that stand for them."""
    hooks = {0: ""} | {slot: rules[0].hook.name for slot, rules in w.layout.rules.items()}
    systems = {index: rule.name for index, rule in enumerate(w.layout.rules[SCHEDULE])}
    return {(Frame, "task"): hooks, (Frame, "menu"): hooks, (Flow, "system"): systems}
