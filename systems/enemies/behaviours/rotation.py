"""Rotation: the strike pattern turns to face the target. It is written as for an attack down the board."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rogueboard.ecs.columns import Flag, Static
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import Board, Unit
from rogueboard.systems.board.settings import SettingsTable
from rogueboard.systems.enemies.behaviour import NEW, Behaviour, Topic, TypeSpec, TypeValues, set_type_rows
from rogueboard.systems.enemies.hooks import choose_pattern
from rogueboard.systems.enemies.targeting import attack_heading

# The eighths of a turn anticlockwise from straight down, for each heading: by rank and then file, from the lower left
_EIGHTHS = (7, 0, 1, 6, 0, 2, 5, 4, 3)


class RotationKeys(SettingsTable):
    """The key that rotation adds to an enemy type."""

    rotate_strike: bool | None = Field(None, description="true if its strike pattern turns to face the target")


class RotationType(Static, slot=NEW.slot()):
    """For each kind, whether it has a pattern for each heading."""

    rotates: Flag


@choose_pattern.rule()
def face_target(w: World, enemy: int) -> int:
    """Return the number of the pattern for the attack's heading."""
    if not RotationType(w, Unit(w, enemy).kind).rotates:
        return 0
    from_lower_left = attack_heading(w, enemy) + Board(w).stride + 1
    return 3 * (from_lower_left // Board(w).stride) + from_lower_left % Board(w).stride


def rotated(dx: int, dy: int, eighths: int) -> tuple[int, int]:
    """Return the offset turned anticlockwise. It goes round its square ring, so no two offsets ever merge."""
    ring = max(abs(dx), abs(dy))
    for _ in range(ring * eighths):
        if dy == -ring and dx < ring:
            dx += 1
        elif dx == ring and dy < ring:
            dy += 1
        elif dy == ring and dx > -ring:
            dx -= 1
        else:
            dy -= 1
    return dx, dy


def rotates(values: TypeValues) -> bool:
    """Return whether an enemy type has a pattern that turns."""
    return bool(values.get("rotate_strike")) and values["strike"] != [1, 1] and values["attack"] != "none"


def configure(spec: TypeSpec) -> None:
    """Give the type a pattern for each heading."""
    if rotates(dict(spec.table)):
        (written,) = spec.patterns
        spec.patterns = [[rotated(dx, dy, eighths) for dx, dy in written] for eighths in _EIGHTHS]


def install(builder: BoardBuilder, users: list[TypeSpec], settings: Any) -> None:
    """Flag the types whose pattern turns, in `RotationType`."""
    set_type_rows(builder, RotationType, {spec.kind: (True,) for spec in users})


def rotation_warnings(values: TypeValues, written: set[str]) -> Iterator[tuple[str, str]]:
    """Yield a doubt about a `rotate_strike` that has nothing to turn."""
    if "rotate_strike" in written and values["rotate_strike"] and not rotates(values):
        yield "rotate_strike", "it has no pattern to turn; give it an attack, and a strike like [3, 1]"


MECHANIC = Behaviour(
    key="rotation",
    title="Rotation",
    rule_text="turns to face its target",
    topic=Topic.AREA,
    settings=RotationKeys,
    uses=rotates,
    off={"rotate_strike": False},
    configure=configure,
    warnings=rotation_warnings,
    install=install,
    rules=[face_target],
)
