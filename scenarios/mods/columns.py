"""The base classes of a mod's data: `Component`, `State` and `Keys`. A subclass gets a slot when it is defined."""

import ctypes
import inspect
import re
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, NewType, TypedDict, Unpack, get_args

from pydantic import Field, TypeAdapter, ValidationError, create_model

from rogueboard.ecs import columns
from rogueboard.ecs.slots import next_spare_slot
from rogueboard.systems.board.settings import Colour, LowercaseStr, MarkLook, NfcStr, SettingsTable, printable

if TYPE_CHECKING:
    from rogueboard.scenarios.mods.mod import Mod

Zone = NewType("Zone", int)
Kind = NewType("Kind", int)
Per = Literal["game", "side", "tile", "pocket"]
ZoneColour = Literal["white", "red", "orange", "yellow", "green", "blue", "purple"]

MAX_KEY_VALUE = 2**31 - 1

_USUAL_COLOUR = "#6fb7ff"  # For marked tiles. Without a colour or a look, they would be drawn as a danger.

_CTYPES = {int: ctypes.c_int64, bool: ctypes.c_bool, Zone: ctypes.c_int64, Kind: ctypes.c_int64}
_KEY_TYPES = int, bool, Zone, Kind
_ZONES = LowercaseStr | Annotated[list[LowercaseStr], Field(max_length=100)]


class BaseModTable(SettingsTable):
    """The key that every [mods.NAME] table has."""

    enabled: bool = Field(True, description="true or false")


class Display(TypedDict, total=False):
    """The keywords with which a component or a state says how it is shown."""

    title: str
    look: str
    colour: str
    hidden: bool


class Shown(NamedTuple):
    """How a component or a state is shown, and the part of a FEN that it keeps, if any."""

    title: str
    text: str
    look: str
    colour: str
    hidden: bool
    fen: str | None


class Component(columns.Component):
    """Data that a unit may hold: `class Wet(Component, mod=rain): turns: int`. Read it as `Wet(w, unit).turns`."""

    shown_: ClassVar[Shown]

    def __init_subclass__(
        cls, mod: "Mod | None" = None, fen: Literal["promoted"] | None = None, **display: Unpack[Display]
    ) -> None:
        """Declare the subclass as a component of `mod`, with int and bool fields."""
        if fen not in (None, "promoted"):
            raise TypeError(f'{cls.__name__}: a component may have fen="promoted", not {fen!r}')
        cls.shown_ = _shown(cls, mod, fen, display)
        _declare(cls, mod, (int, bool))


class State(columns.State):
    """Data for the game, read as `Score(w)`, or for each side or tile, read as `Score(w, side)`. It starts at 0."""

    per_: ClassVar[Per]
    shown_: ClassVar[Shown]

    def __init_subclass__(
        cls,
        mod: "Mod | None" = None,
        per: Per = "game",
        fen: Literal["checks"] | None = None,
        **display: Unpack[Display],
    ) -> None:
        """Declare the subclass as state of `mod`, with a row for the game, or each side, tile or `pocket_row`."""
        if per not in get_args(Per):
            raise TypeError(f'{cls.__name__}: per is "game", "side", "tile" or "pocket", not {per!r}')
        if fen is not None and (fen, per) != ("checks", "side"):
            raise TypeError(f'{cls.__name__}: a state may have fen="checks", and then needs per="side"')
        cls.per_, cls.shown_ = per, _shown(cls, mod, "pocket" if per == "pocket" else fen, display)
        if cls.shown_.fen and list(_checked_annotations(cls, mod, (int, bool)).values()) != [int]:
            raise TypeError(f"{cls.__name__}: it needs exactly one field, which is an int")
        _declare(cls, mod, (int, bool))


class Keys(columns.Static):
    """The mod's scenario keys, each an int, a bool, a Zone or a Kind declared with `key`. Read as `Rules(w).turns`."""

    zones_: ClassVar[dict[str, str]]  # The meaning of each Zone field, by name
    kinds_: ClassVar[list[str]]  # The fields that name a kind of unit
    colours_: ClassVar[dict[str, str]]  # The colour of each zone that has one, by meaning

    def __init_subclass__(cls, mod: "Mod | None" = None) -> None:
        """Declare the subclass's fields as the scenario keys of `mod`. Raises TypeError if it has keys already."""
        declared, hints = dict(vars(cls)), _checked_annotations(cls, mod, _KEY_TYPES)
        assert mod
        if mod.table_ is not BaseModTable:
            raise TypeError(f"{cls.__name__}: a mod has one class of Keys")
        fields: dict[str, Any] = {}
        for name, kind in hints.items():
            if name == "enabled" or not isinstance(declared.get(name), _Key):
                raise TypeError(f'{cls.__name__}.{name}: write it as `turns: int = key(3, "what it means")`')
            if declared[name].colour and kind is not Zone:
                raise TypeError(f"{cls.__name__}.{name}: only a Zone has a colour")
            fields[name] = declared[name].field(kind)
        table = create_model(f"Mod_{mod.name}", __base__=BaseModTable, **fields)
        try:
            table.model_validate({name: declared[name].default for name in hints})
        except ValidationError as error:
            detail = error.errors()[0]
            raise TypeError(f"{cls.__name__}.{detail['loc'][0]}: its default is refused: {detail['msg']}") from None
        _declare(cls, mod, _KEY_TYPES)
        cls.kinds_ = [name for name in hints if hints[name] is Kind]
        mod.table_ = table
        cls.zones_ = {name: printable(declared[name].meaning) for name in hints if hints[name] is Zone}
        cls.colours_ = {meaning: declared[name].colour for name, meaning in cls.zones_.items() if declared[name].colour}


class _Key:
    """The declaration of one scenario key, as `key` returns it."""

    def __init__(self, default: Any, meaning: str, least: int, most: int, colour: ZoneColour | None) -> None:
        self.default, self.meaning, self.least, self.most, self.colour = default, meaning, least, most, colour

    def field(self, kind: Any) -> tuple[Any, Any]:
        """Return the key's type and pydantic field, for `create_model`."""
        if kind is int:
            description = f"{self.meaning}, from {self.least:,} to {self.most:,}"
            return int, Field(self.default, ge=self.least, le=self.most, description=description)
        if kind is bool:
            return bool, Field(self.default, description=f"{self.meaning}: true or false")
        if kind is Kind:
            return NfcStr, Field(self.default, description=f"{self.meaning}: the name of a piece or an enemy type")
        form = 'a tile, a rectangle like "d4:e5", or a list of them'
        return _ZONES, Field(self.default, description=f"{self.meaning}: {form}")


def key(
    default: int | bool | str | list[str],
    meaning: str,
    least: int = 0,
    most: int = 1_000_000,
    *,
    colour: ZoneColour | None = None,
) -> Any:
    """Declare a field of `Keys`. Error messages, editors and `rogueboard new` show its `meaning`.

    `least` and `most` bound an int, and `colour` is the colour in which a Zone is drawn.
    """
    if colour not in (None, *get_args(ZoneColour)):
        raise ValueError(f"a zone's colour is one of {', '.join(get_args(ZoneColour))}, not {colour!r}")
    if not -MAX_KEY_VALUE <= least <= most <= MAX_KEY_VALUE:
        raise ValueError(f"a key's bounds are in order, and within {MAX_KEY_VALUE:,} of 0")
    return _Key(default, meaning, least, most, colour)


def _shown(cls: type, mod: "Mod | None", fen: str | None, display: Display) -> Shown:
    """Return how the class is shown. Its tooltip is its docstring's first line. Raises TypeError or ValueError."""
    _checked_annotations(cls, mod, (int, bool))
    assert mod
    for unknown in display.keys() - Display.__annotations__.keys():
        raise TypeError(f"{cls.__name__}: there is no keyword {unknown}; it may have title, look, colour and hidden")
    title = display.get("title") or re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", cls.__name__).capitalize()
    look, colour = display.get("look", ""), display.get("colour", "")
    try:
        look = look and mod.picture_(TypeAdapter(MarkLook).validate_python(look))
        colour = TypeAdapter(Colour).validate_python(colour or _USUAL_COLOUR) if colour or not look else ""
    except ValidationError as error:
        raise ValueError(f"{cls.__name__}: {error.errors()[0]['msg'].removeprefix('Value error, ')}") from None
    text = (cls.__doc__ or "").strip().partition("\n")[0]
    return Shown(printable(title)[:40], printable(text)[:200], look, colour, bool(display.get("hidden")), fen)


def _checked_annotations(cls: type, mod: "Mod | None", allowed: tuple[Any, ...]) -> dict[str, Any]:
    """Return the class's fields and their types. Raises TypeError if it names no mod, or a field is invalid."""
    if mod is None or not hasattr(mod, "columns_"):
        raise TypeError(f"name its mod, as in `class {cls.__name__}({cls.__mro__[1].__name__}, mod=my_mod):`")
    hints = inspect.get_annotations(cls, eval_str=True)
    for name, kind in hints.items():
        if kind not in allowed or name.startswith("_") or name.endswith("_"):
            kinds = " or ".join(kind.__name__ for kind in allowed)
            raise TypeError(f"{cls.__name__}.{name}: a field is {kinds}, and its name has no _ at either end")
        if Zone not in allowed and name in vars(cls):
            raise TypeError(f"{cls.__name__}.{name}: a field starts at 0; give it another value in a system")
    return hints


def _declare(cls: type[columns.Column], mod: "Mod | None", allowed: tuple[Any, ...]) -> None:
    """Give the class a spare slot, and add it to the mod's columns."""
    hints = _checked_annotations(cls, mod, allowed)
    assert mod
    if (title := f"{mod.name}/{cls.__name__}") in [column.title_ for column in mod.columns_]:
        raise TypeError(f"the mod {mod.name} already has a class called {cls.__name__}")
    cls.declare_(next_spare_slot(), title, {name: _CTYPES[kind] for name, kind in hints.items()})
    mod.columns_.append(cls)
