"""Shows the mods' state: to players as counters, pockets and marked tiles, to agents as planes, and in a FEN."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.mods.columns import Component, Shown, State
from rogueboard.scenarios.view import Counter, MarkedTiles, Status
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Position, Unit
from rogueboard.systems.board.pieces.variant_fen import VariantFields
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import StartPosition
from rogueboard.systems.mods import components as c

ShownColumn = type[State] | type[Component]

_WORD_BYTES = 8
_MAX_MARKS = 12  # The different values of one column that each get a mark of their own
_FEN_PARTS = {"pocket": "a pocket", "promoted": "promoted pieces, marked ~", "checks": "counts of checks"}


class Plane(NamedTuple):
    """A plane of the observation: a column's field in one row, or in all. No field means having the component."""

    name: str
    column: ShownColumn
    field: str | None
    row: int = 0


def _fields(column: ShownColumn) -> tuple[str, ...]:
    return column.dtype_.names or ()


def _row_labels(column: type[State], builder: BoardBuilder) -> list[str]:
    """Return what sets each plane of one field apart."""
    if column.per_ == "pocket":
        return [f":{side}:{kind}" for side in builder.sides for kind in builder.piece_names]
    return [f":{side}" for side in builder.sides] if column.per_ == "side" else [""]


def list_planes(columns: Sequence[ShownColumn], builder: BoardBuilder) -> list[Plane]:
    """Return the planes of the columns that are not hidden, in the order of their codes."""
    planes = []
    for column in (column for column in columns if not column.shown_.hidden):
        labels = _row_labels(column, builder) if issubclass(column, State) else [""]
        if issubclass(column, Component):
            planes.append(Plane(column.title_, column, None))
        for field in _fields(column):
            planes += [Plane(f"{column.title_}.{field}{label}", column, field, n) for n, label in enumerate(labels)]
    return planes


def attach_to_layout(layout: Layout, columns: Sequence[ShownColumn], builder: BoardBuilder) -> None:
    """Fill the tables that tell compiled rules where the columns lie in the state."""
    places = {column: (first, bits) for column, first, bits, _ in layout.places()}
    rows = []
    for code, (_, column, field, row) in enumerate(list_planes(columns, builder), c.FIRST_PLANE):
        first, bits = places[column]
        size, within = (column.dtype_[field].itemsize, getattr(column.struct_, field).offset) if field else (0, 0)
        shape = c.ON_UNITS if issubclass(column, Component) else c.ON_TILES if column.per_ == "tile" else c.ONE_NUMBER
        row_bytes = column.dtype_.itemsize
        rows.append((code, shape, size, first * _WORD_BYTES + row * row_bytes + within, row_bytes, bits))
    layout.tables[c.ModField] = np.array(rows, c.ModField.dtype_)
    given = [value for column in columns for value in _start_values(column, *places[column], builder)]
    layout.tables[c.ModStartValue] = np.array(given, c.ModStartValue.dtype_)


def _start_values(column: ShownColumn, first: int, bits: int, builder: BoardBuilder) -> Iterator[tuple[int, int, int]]:
    """Yield the rows of `ModStartValue` for a column that starts at those words."""
    pocket, promoted, checks = builder.opening.variant_fields
    letters = builder.opening.letters
    if column.shown_.fen == "pocket":
        for row, letter in enumerate(letters + letters.lower()):
            if letter in (pocket or ""):
                yield first + row, (pocket or "").count(letter), NOWHERE
    elif column.shown_.fen == "checks":
        yield from ((first + side, count, NOWHERE) for side, count in enumerate(checks or ()))
    elif column.shown_.fen == "promoted":
        yield from ((bits, 1, builder.geometry.tile(x, y)) for x, y in sorted(promoted))


def check_fen(start: StartPosition, columns: Sequence[ShownColumn]) -> None:
    """Raise SettingError if the FEN has a part that no mod keeps, or two mods keep the same part."""
    kept = [column.shown_.fen for column in columns]
    for (part, words), given in zip(_FEN_PARTS.items(), start.variant_fields, strict=True):
        if given and part not in kept:
            variant = "three-check" if part == "checks" else "crazyhouse"
            raise SettingError(start.key, f"it has {words}, which this game does not; variants/{variant} does")
        if kept.count(part) > 1:
            raise SettingError("mods", f"two of them keep {words}, and a game has room for one")


def read_variant_fields(w: World, columns: Sequence[ShownColumn], builder: BoardBuilder) -> VariantFields:
    """Return the parts of the position's FEN that the columns keep."""
    found, letters = VariantFields(), builder.opening.letters
    for column in columns:
        if column.shown_.fen and issubclass(column, Component):
            places = w.columns[Position][np.intersect1d(w.entities(column), w.entities(Unit))]
            found = found._replace(promoted=frozenset(places[["x", "y"]].tolist()))
        elif column.shown_.fen:
            counts = w.columns[column][_fields(column)[0]].clip(0, 99).tolist()
            if column.shown_.fen == "checks":
                found = found._replace(checks=(counts[0], counts[1]))
            else:  # Each side's most valuable pieces come first.
                held = [letter * count for letter, count in zip(letters + letters.lower(), counts, strict=False)]
                found = found._replace(pocket="".join(held[: len(letters)][::-1] + held[len(letters) :][::-1]))
    return found


def with_mod_state(status: Status, w: World, columns: Sequence[ShownColumn], builder: BoardBuilder) -> Status:
    """Return the status with the counters, pockets and marked tiles of the columns that are not hidden."""
    counters: list[Counter] = []
    marked, pockets = list(status.marked), status.pockets
    for column in (column for column in columns if not column.shown_.hidden):
        if issubclass(column, Component) or column.per_ == "tile":
            marked += _marked_tiles(w, column, builder)
        elif column.per_ == "pocket":
            counts = w.columns[column][_fields(column)[0]].reshape(len(builder.sides), -1).tolist()
            pockets = {
                side: {kind: count for kind, count in zip(builder.piece_names, held, strict=True) if count > 0}
                for side, held in zip(builder.sides, counts, strict=True)
            }
        else:
            counters += _counters(w, column, builder)
    return replace(status, counters=tuple(counters), pockets=pockets, marked=tuple(marked))


def _counters(w: World, column: type[State], builder: BoardBuilder) -> Iterator[Counter]:
    """Yield a counter for each field and row. Against enemies, only White has any."""
    sides = builder.sides if builder.has_opponent else builder.sides[:1]
    for field in _fields(column):
        title = column.shown_.title if len(_fields(column)) == 1 else f"{column.shown_.title} {_words(field)}"
        values = w.columns[column][field].tolist()
        for side, value in zip(sides if column.per_ == "side" else [None], values, strict=False):
            yield Counter(title, int(value), side)


def _marked_tiles(w: World, column: ShownColumn, builder: BoardBuilder) -> Iterator[MarkedTiles]:
    """Yield the tiles whose rows are not 0, or the units that have the component. Equal values share a mark."""
    if issubclass(column, Component):
        rows = np.intersect1d(w.entities(column), w.entities(Unit))
        tiles = w.columns[Position]["tile"][rows]
    else:
        rows = tiles = np.flatnonzero(np.any([w.columns[column][field] for field in _fields(column)], axis=0))
    by_values: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for tile, values in zip(tiles.tolist(), w.columns[column][rows].tolist(), strict=True):
        if tile in builder.geometry.names:
            by_values[values].append(builder.geometry.names[tile])
    if len(by_values) > _MAX_MARKS:
        by_values = {(): [name for names in by_values.values() for name in names]}
    for values, names in sorted(by_values.items()):
        yield _mark(column.shown_, dict(zip(_fields(column), values, strict=False)), names)


def _mark(shown: Shown, values: dict[str, int], tiles: list[str]) -> MarkedTiles:
    """Return the mark for tiles that have those values."""
    details = [
        _words(name) if value is True else f"{_words(name)} {value:,}" for name, value in values.items() if value
    ]
    text = " ".join(filter(None, [shown.text, f"{', '.join(details).capitalize()}." if details else ""]))
    return MarkedTiles(shown.title, text, tuple(tiles), shown.look, shown.colour)


def _words(field: str) -> str:
    return field.replace("_", " ")
