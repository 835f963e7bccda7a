"""Immune shields the owner from one ability. `resolve.immunity_to` looks it up before any effect is applied."""

from collections.abc import Mapping
from typing import Any

from rogueboard.systems.spells.components import ONCE
from rogueboard.systems.spells.effects.common import no_op
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.effects.keys import TO


def _blanks(table: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, str]:
    """Return the ability's title, with the characters who have it, since the reader may never have met them."""
    title, characters = settings["ability"][table["to"]]["title"], settings["character"].values()
    owners = [character["name"] for character in characters if table["to"] in character["abilities"]]
    return {"to": f"if she ever meets {' or '.join(owners)}, the ability {title}" if owners else title}


MECHANIC = Effect(
    key="immune",
    title="Immune",
    rule=no_op,
    on=ONCE,
    keys=[TO],
    worth=0,
    trigger="always",
    rule_text="{to} does not affect her",
    blanks=_blanks,
)
