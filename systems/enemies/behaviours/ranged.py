"""The ranged attack: the enemy strikes from where it stands. It needs no rule: a strike with no landing is a shot."""

from collections.abc import Iterator

from pydantic import Field

from rogueboard.systems.board.settings import MAX_SIDE, SettingsTable
from rogueboard.systems.enemies.behaviour import Behaviour, Topic, TypeSpec, TypeValues, describe_targets


class RangedKeys(SettingsTable):
    """The key that the ranged attack adds to an enemy type."""

    range: int | None = Field(None, ge=1, le=MAX_SIDE, description=f"how far it shoots, from 1 to {MAX_SIDE}")


def shoots(values: TypeValues) -> bool:
    """Return whether an enemy type has a ranged attack."""
    return values["attack"] in ("ranged", "both")


def configure(spec: TypeSpec) -> None:
    """Limit a shooter's reach to its range, which by default is its sight."""
    spec.table.range = spec.table.range or spec.table.sight
    if shoots(dict(spec.table)):
        spec.reach = min(spec.reach, spec.table.range)


def range_warnings(values: TypeValues, written: set[str]) -> Iterator[tuple[str, str]]:
    """Yield a doubt about a `range` that has no effect."""
    if "range" not in written:
        return
    if values["attack"] == "melee" and values["range"] != values["sight"]:
        yield "range", "a melee enemy does not shoot; it lunges as far as its sight"
    elif not shoots(values) and values["range"] != values["sight"]:
        yield "range", "it does not shoot, so only its sight counts"
    elif values["range"] > values["sight"]:
        yield "range", f"it sees only {values['sight']}, so it will not shoot farther"


def describe_shot(values: TypeValues) -> str:
    """Return the clause of an enemy's card that describes its ranged attack."""
    shot = f"Shoots {describe_targets(values['reach'])}"
    return f"{shot}, and lunges when adjacent" if values["attack"] == "both" else shot


MECHANIC = Behaviour(
    key="ranged",
    title="Ranged attack",
    rule_text=describe_shot,
    topic=Topic.ATTACK,
    settings=RangedKeys,
    choices={"attack": ["ranged", "both"]},
    uses=shoots,
    configure=configure,
    warnings=range_warnings,
    sentences={"strike ranged": "{name} fires at {tiles}"},
    recaps={"capture ranged": "{whom} fired at {source} and killed {who}"},
    crowd_verbs={"highlight ranged": "take aim", "strike ranged": "fire"},
    attack_causes=["ranged"],
)
