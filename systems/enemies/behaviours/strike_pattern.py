"""The strike pattern: a lunge or a shot can cover a rectangle around its target, or any list of offsets from it."""

from typing import Annotated

from pydantic import Field

from rogueboard.systems.board.settings import SettingsTable
from rogueboard.systems.enemies.behaviour import (
    MAX_OFFSET,
    OFFSET_LIST,
    Behaviour,
    OffsetList,
    Topic,
    TypeSpec,
    TypeValues,
)

StrikeSize = Annotated[list[Annotated[int, Field(ge=1, le=MAX_OFFSET)]], Field(min_length=2, max_length=2)]


class PatternKeys(SettingsTable):
    """The key that the strike pattern adds to an enemy type."""

    strike: StrikeSize | OffsetList = Field([1, 1], description=f"[files, ranks] up to {MAX_OFFSET}, or {OFFSET_LIST}")


def configure(spec: TypeSpec) -> None:
    """Turn the `strike` key into offsets. A rectangle is centred on the target."""
    match spec.table.strike:
        case [int(files), int(ranks)]:
            offsets = [(x - (files - 1) // 2, y - (ranks - 1) // 2) for y in range(ranks) for x in range(files)]
        case listed:
            offsets = sorted({(dx, dy) for dx, dy in listed})
    spec.patterns = [offsets]


def describe_pattern(values: TypeValues) -> str:
    """Return the card's clause, which is empty if the strike covers one tile."""
    match values["strike"]:
        case [int(files), int(ranks)] if files * ranks > 1:
            return f"Its blow covers {files}×{ranks} tiles"
        case [list(), list(), *_] as offsets:
            return f"Its blow covers {len(offsets)} tiles"
    return ""


MECHANIC = Behaviour(
    key="strike-pattern",
    title="Strike pattern",
    rule_text=describe_pattern,
    topic=Topic.AREA,
    settings=PatternKeys,
    uses=lambda values: values["strike"] != [1, 1],
    configure=configure,
)
