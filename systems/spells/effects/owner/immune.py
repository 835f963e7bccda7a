"""Immune shields the owner from one ability. `resolve.immunity_to` looks it up before any effect is applied."""

from rogueboard.systems.spells.components import ONCE
from rogueboard.systems.spells.effects.common import no_op
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.effects.keys import TO

MECHANIC = Effect(
    key="immune",
    title="Immune",
    rule=no_op,
    on=ONCE,
    keys=[TO],
    worth=0,
    trigger="always",
    rule_text="{to} does not affect her",
    blanks=lambda table, settings: {"to": settings["ability"][table["to"]]["title"]},
)
