"""The editor's forms. Their fields come from the JSON Schema of the settings models, so no key is listed by hand."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, count
from typing import Any

from rogueboard.scenarios.config import json_schema
from rogueboard.scenarios.config.resolve import KeyPath, built_in_roster
from rogueboard.scenarios.config.stock import stock_tables
from rogueboard.scenarios.config.toml_io import parse_value
from rogueboard.scenarios.editing.edits import Table, as_written, effect_tables, value_at
from rogueboard.scenarios.editing.level import Level, bestiary
from rogueboard.scenarios.editing.toml_text import inline
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.mod import Mod
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.settings import BoardSettings, as_list
from rogueboard.systems.spells.effects import EFFECTS

Edit = dict[KeyPath, Any]
Node = dict[str, Any]  # A part of the schema

_HIDDEN = ("ours",), ("board", "layout"), ("board", "width"), ("board", "height")  # The board itself shows these.
_FIRST: dict[KeyPath, tuple[str, ...]] = {  # The keys that lead the form of the whole scenario, and of an ability
    (): (
        "title",
        "description",
        "theme",
        "music",
        "max_turns",
        "extends",
        "rules",
        "enemy",
        "spawn",
        "terrain",
        "ability",
        "mods",
    ),
    ("ability",): ("title", "trigger", "effects", "shape", "range", "side", "pick", "cooldown", "charges", "chance"),
}
_LABELS = {"hp": "Hit points", "ai": "Behaviour", "do": "Effect", "fen": "FEN"}
_MAX_ENTRIES = 200


class Control(Enum):
    """How a field is shown and changed."""

    SWITCH = auto()
    NUMBER = auto()
    PAIR = auto()  # Two numbers
    CHOICE = auto()
    PATTERN = auto()  # Offsets from a tile
    TEXT = auto()
    LINK = auto()  # Opens the form of its key
    ADD = auto()  # Adds an entry to the list at its key
    ADD_NAMED = auto()  # Adds a named table at its key, or an ability to the list there


@dataclass(frozen=True)
class Field:
    """One row of a form. `removal` is the edit that resets or removes it, if the file can do that."""

    key: KeyPath
    label: str
    control: Control
    description: str = ""
    value: Any = None
    removal: Edit | None = None
    choices: tuple[Any, ...] = ()
    limits: tuple[int, int] = (0, 0)
    types: frozenset[str] = frozenset()  # The JSON types that it takes, and "offsets"
    is_optional: bool = False  # Whether it has no value once it is reset
    off: Any = None  # The value that switches off an inherited one, if there is such a value

    @property
    def text(self) -> str:
        """The value as a designer would type it."""
        is_plain = isinstance(self.value, str) and "\n" not in self.value
        return "" if self.value is None else self.value if is_plain else inline(self.value)

    def read(self, typed: str) -> Any:
        """Return the value that was typed, or None for nothing. Text needs no quotes, and a list no brackets."""
        if not (typed := typed.strip()):
            return None
        if self.types == {"string"} and not (isinstance(self.value, str) and "\n" in self.value):
            return typed
        value = parse_value(typed)
        is_list = "array" in self.types and ("," in typed or "string" not in self.types)
        if is_list and not isinstance(value, list | dict):
            return [parse_value(part) for part in typed.split(",") if part.strip()]
        return value


class Forms:
    """The forms of every table, including those of the mods that are installed."""

    def __init__(self) -> None:
        self._schema = json_schema.schema([mod for _, mod in discovery.all_mods() if isinstance(mod, Mod)])

    def fields(self, level: Level, key: KeyPath) -> list[Field]:
        """Return the rows of the form for a table, or for a list of tables."""
        values, forms = _shown_values(level), self._forms_at(key)
        if entries := next((form for form in forms if self._is_table_list(form)), None):
            listed = _entries(key, value_at(values, key))
            rows = [_entry_link(key, listed, index) for index in range(min(len(listed), _MAX_ENTRIES))]
            has_room = len(listed) < entries.get("maxItems", len(listed) + 1)
            return [*rows, Field(key, "Add one", Control.ADD)] if has_room else rows
        table = next((form for form in forms if form.get("type") == "object"), {})
        known, given = table.get("properties", {}), value_at(values, key)
        given = given if isinstance(given, dict) else {}
        names = _names(key, known, given) if key else _own_tables_first(_names(key, known, given), level)
        rows = [row for name in names for row in self._rows(level, values, (*key, name))]
        if isinstance(table.get("additionalProperties"), dict) and key != ("mods",):
            rows.append(Field(key, "Add one", Control.ADD_NAMED))
        return rows

    def form_of(self, key: KeyPath) -> KeyPath:
        """Return the key of the form that shows a key: its own if it is a table, or else the nearest around it."""
        while key and not self._is_link(self._forms_at(key), key):
            key = key[:-1]
        return key

    def _rows(self, level: Level, values: Table, key: KeyPath) -> Iterator[Field]:
        """Yield the rows for one key of a table. A list of abilities has one for each."""
        node, forms, value = self._node_at(key), self._forms_at(key), value_at(values, key)
        label, description = _label(key, is_name="description" not in node), node.get("description", "")
        removal: Edit | None = {key: None} if level.is_own(key) else None
        if key[-1] == "enabled" and node.get("default") and value_at(values, key[:-1]) is None:
            value = False  # The default holds only once the table is there.
        if key[-1] == "abilities" and forms:
            yield from _ability_rows(level, key, as_list(value or []), node)
        elif self._is_link(forms, key):
            yield Field(key, label, Control.LINK, description, _summary(key, value), removal if key[1:] else None)
        else:
            types = frozenset(form["type"] for form in forms if "type" in form)
            types |= {"offsets" for form in forms if form.get("items", {}).get("type") == "array"}
            choices = _choices(level, key, forms, description)
            numbers: Node = next(
                (form.get("items", form) for form in forms if form.get("type") in ("integer", "array")), {}
            )
            yield Field(
                key=key,
                label=label,
                control=_control(key, forms, types, choices),
                description=description,
                value=node.get("default") if value is None else value,
                removal=removal,
                choices=choices,
                limits=(numbers.get("minimum", -(10**9)), numbers.get("maximum", 10**9)),
                types=types,
                is_optional="default" not in node and level.inherited(key) is None,
                off=_off(key, forms) if level.inherited(key) is not None else None,
            )

    def _node_at(self, key: KeyPath) -> Node:
        """Return the schema of a key, which is empty if the key is unknown."""
        if not key:
            return self._schema
        for form in self._forms_at(key[:-1]):
            inner = form.get("properties", {}).get(key[-1]) or form.get("additionalProperties")
            if isinstance(inner := form.get("items") if key[-1].isdecimal() and not inner else inner, dict):
                return inner
        return {}

    def _forms_at(self, key: KeyPath) -> list[Node]:
        return self._forms(node) if (node := self._node_at(key)) else []

    def _forms(self, node: Node) -> list[Node]:
        """Return each form that a value may take."""
        if "$ref" in node:
            return self._forms(self._schema["definitions"][node["$ref"].rpartition("/")[2]])
        return [form for other in node["anyOf"] for form in self._forms(other)] if "anyOf" in node else [node]

    def _is_table_list(self, form: Node) -> bool:
        return "items" in form and any("properties" in inner for inner in self._forms(form["items"]))

    def _is_link(self, forms: list[Node], key: KeyPath) -> bool:
        """Return whether a key has a form of its own. A table with a short form is typed instead, unless in a list."""
        tables = ["properties" in form or isinstance(form.get("additionalProperties"), dict) for form in forms]
        return any(map(self._is_table_list, forms)) or (any(tables) and (all(tables) or key[-1].isdecimal()))


def setting(level: Level, key: KeyPath, value: Any) -> Edit:
    """Return the edit that sets a key. A built-in enemy or ability that the level lacks is copied into it first."""
    edit: Edit = {}
    if key[2:] and value_at(level.values, key[:2]) is None and (table := value_at(_built_in_tables(), key[:2])):
        edit[key[:2]] = table
    if key[-3:-2] == ("effects",) and key[-1] == "do":  # The old effect's keys would be mistakes in the new one.
        return edit | {key[:-1]: {"do": value}}
    return edit | {key: value}


def addition(level: Level, key: KeyPath, name: str = "") -> tuple[Edit, KeyPath]:
    """Return the edit that adds an entry to a list, a named table or an ability, and the key of its form."""
    values = _shown_values(level)
    if key[-1] in ("abilities", "ability") and name not in values["ability"]:
        name = _unused_ability_name(name, values["ability"])
    if key[-1] == "abilities":
        new = {} if name in values["ability"] else addition(level, ("ability",), name)[0]
        return new | setting(level, key, [*as_list(value_at(values, key) or []), name]), ("ability", name)
    if name:
        is_new = value_at(values, (*key, name)) is None and not (key == ("piece",) and name in PIECES)
        return {(*key, name): _starter(level, key)} if is_new else {}, (*key, name)
    listed = [*_entries(key, value_at(values, key)), _starter(level, key)]
    return setting(level, key, listed), (*key, str(len(listed)))


def _unused_ability_name(name: str, known: Table) -> str:
    """Return the name, numbered if a built-in character's ability has it. A table of that name would change hers."""
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(it for it in names if it not in known and it not in built_in_roster()["ability"])


def _starter(level: Level, key: KeyPath) -> Table:
    """Return the values of a new table, with which it is valid from the start."""
    taken = "".join([*level.letters, *(table.symbol or "" for table in level.terrain.values())]).upper()
    starters: dict[str, Table] = {
        "enemy": {"hp": 2},
        "terrain": {"symbol": next((it for it in "%&*+@$!?0123456789" if it not in taken), "/")},
        "piece": {"letter": next((it for it in string.ascii_uppercase if it not in taken), "Z"), "moves": "king"},
        "ability": {"trigger": "removed", "shape": "around", "effects": [{"do": "damage", "amount": 1}]},
        "effects": {"do": "damage", "amount": 1},
        "spawn": {"enemy": "grunt"},
        "army": {"piece": "pawn", "zone": "a2"},
        "expect": {"wins": "40..60%"},
    }
    return starters.get(key[-1], {})


def _built_in_tables() -> Table:
    return {"enemy": bestiary() | stock_tables("enemy"), "ability": stock_tables("ability")}


def _shown_values(level: Level) -> Table:
    """Return the level's values over those of the built-in tables, with each ability's effects as tables."""
    values = dict(level.values)
    of_relics = {name for relic in stock_tables("relic").values() for name in relic.get("abilities", ())}
    defaults = {
        "enemy": {name: table.model_dump(exclude_unset=True) for name, table in level.enemies.items()},
        "terrain": {name: table.model_dump(exclude_unset=True) for name, table in level.terrain.items()},
        "ability": {name: table for name, table in stock_tables("ability").items() if name not in of_relics},
    }
    for group, tables in defaults.items():
        given = values[group] if isinstance(values.get(group), dict) else {}
        own = {name: tables.get(name, {}) | table for name, table in given.items() if isinstance(table, dict)}
        values[group] = own | {name: table for name, table in tables.items() if name not in own}
    values["ability"] = {
        name: it | {"effects": effect_tables(it.get("effects"))} for name, it in values["ability"].items()
    }
    return dict(as_written(values | {"extends": value_at(level.own, ("extends",))}))


def _names(key: KeyPath, known: Table, given: Table) -> list[str]:
    """Return the keys that a form lists. An unknown one is listed too, so that it can be removed."""
    names = [name for name in known | given if (*key, name) not in _HIDDEN]
    if key[-2:-1] == ("effects",):
        taken = [it.name for it in effect.keys] if (effect := EFFECTS.get(str(given.get("do")))) else []
        return [name for name in names if name in ("do", *taken, *given)]
    first = _FIRST.get(key[:1], ()) if len(key) in (0, 2) else ()
    return sorted(names, key=lambda name: first.index(name) if name in first else len(first))


def _own_tables_first(names: list[str], level: Level) -> list[str]:
    """Return the top-level keys, led by the title and the tables of a boss, a duel, a campaign or the like."""
    usual = {*_FIRST[()], *BoardSettings.model_fields, "goal"}
    leading = {"title", "description", *(level.values.keys() - usual)}
    return sorted(names, key=lambda name: name not in leading)


def _label(key: KeyPath, is_name: bool) -> str:
    """Return a key in words. A name that a designer gave stays as it is."""
    return key[-1] if is_name else _LABELS.get(key[-1]) or re.sub("[-_]", " ", key[-1]).capitalize()


def _control(key: KeyPath, forms: list[Node], types: frozenset[str], choices: tuple[Any, ...]) -> Control:
    if types == {"boolean"}:
        return Control.SWITCH
    if "integer" in types and "boolean" not in types:
        return Control.NUMBER
    if choices:
        return Control.CHOICE
    if "offsets" in types and key[-1] not in ("leaps", "slides"):  # Those are mirrored every way.
        return Control.PATTERN
    is_pair = len(forms) == 1 and forms[0].get("maxItems") == 2 and forms[0]["items"].get("type") == "integer"
    return Control.PAIR if is_pair else Control.TEXT


def _off(key: KeyPath, forms: list[Node]) -> Any:
    """Return the value with which a number or a goal has no effect, or None if it has none."""
    if key in (("goal", "reach"), ("goal", "protect")):
        return []
    is_number = any(form.get("type") == "integer" for form in forms)
    return "none" if is_number and any("none" in form.get("enum", [form.get("const")]) for form in forms) else None


def _choices(level: Level, key: KeyPath, forms: list[Node], description: str) -> tuple[Any, ...]:
    """Return the values to offer: those that the schema lists, the words that its description lists, or names."""
    found = [value for form in forms for value in form.get("enum", [form["const"]] if "const" in form else [])]
    words = [
        word for word in re.split(r",? or |, |; ", description.rpartition(": ")[2]) if re.fullmatch("[a-z-]+", word)
    ]
    types = [form.get("type") for form in forms]
    if not found and len(words) > 1 and "string" in types and not description.startswith("a list"):
        found = words
    if "boolean" in types:
        found = [True, False, *found]
    if key == ("goal", "slay"):
        found += [group.enemy for group in level.groups]
    elif key == ("goal", "piece"):
        found += [level.letters[letter] for letter in level.pieces.values() if letter.isupper()] + ["any"]
    elif key[-1] == "enemy" and "string" in types:
        found += [name for name in level.enemies if name in level.settings.enemy or name not in bestiary()] + ["grunt"]
    return tuple(dict.fromkeys(found))


def _entries(key: KeyPath, value: Any) -> list[Any]:
    return effect_tables(value) if key[-1] == "effects" else value if isinstance(value, list) else []


def _entry_link(key: KeyPath, listed: list[Any], index: int) -> Field:
    """Return the row for one entry of a list of tables."""
    entry, removal = (*key, str(index + 1)), {key: listed[:index] + listed[index + 1 :]}
    values = listed[index].items() if isinstance(listed[index], dict) else ()
    words = ", ".join(value if isinstance(value, str) else f"{name} {inline(value)}" for name, value in values)
    return Field(entry, f"{index + 1}. {words}", Control.LINK, removal=removal)


def _ability_rows(level: Level, key: KeyPath, names: Any, node: Node) -> Iterator[Field]:
    """Yield a link to each of an owner's abilities, and a row that adds one."""
    names = [str(name) for name in names] if isinstance(names, list) else []
    for name in names:
        others = [other for other in names if other != name]
        emptied: list[str] | None = [] if level.inherited(key) or not level.is_own(key) else None
        yield Field(("ability", name), name, Control.LINK, "", "ability", setting(level, key, others or emptied))
    known = tuple(name for name in _shown_values(level)["ability"] if name not in names)
    if len(names) < node.get("maxItems", len(names) + 1):
        yield Field(key, "Add an ability", Control.ADD_NAMED, node.get("description", ""), choices=known)


def _summary(key: KeyPath, value: Any) -> str:
    """Return a word or two on what is behind a link."""
    if isinstance(value, list):
        return ", ".join(str(entry.get("do")) for entry in value) if key[-1] == "effects" else str(len(value))
    return ", ".join(value) if isinstance(value, dict) and len(key) != 2 else ""
