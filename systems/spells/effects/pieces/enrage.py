"""Enrage makes a piece angry for good. Its captures annihilate, and cannot be dodged."""

from rogueboard.ecs.columns import Component
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.components import ON_PIECE
from rogueboard.systems.spells.effects.common import SMALL_VALUE, emit_piece_event, show_unit, value_to_owner
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.resolve import apply_effect

RAGE = NEW.event("rage")
BY_RAGE = NEW.cause("rage")  # A capture by an angry piece
ANGRY_PLANE = NEW.plane("angry")


class Angry(Component, slot=NEW.slot()):
    """A piece whose captures annihilate."""


@apply_effect.rule()
def enrage(w: World, piece: int, row: int, commit: int) -> int:
    """Make the piece angry if `commit` is set, and return the effect's value to the bots."""
    if has(w, Angry, piece):
        return 0
    if commit:
        mark(w, Angry, piece, True)
        emit_piece_event(w, RAGE, piece, 0)
    return value_to_owner(w, piece, SMALL_VALUE)


@observe.rule()
def observe_anger(w: World) -> None:
    """Mark each angry piece in the observation plane."""
    for piece in each(w, Angry):
        show_unit(w, ANGRY_PLANE, piece, 1)


MECHANIC = Effect(
    key="enrage",
    title="Enrage",
    rule=enrage,
    on=ON_PIECE,
    spares_enemies=True,
    worth=4,
    risk=HARMLESS,
    always_installed=True,
    columns=[Angry],
    rules=[observe_anger],
    rule_text="she enrages {it}",
    self_text="she grows angry",
    note="An angry piece annihilates all that it takes.",
    sentences={"rage": "{who} is angry", "capture rage": "{who} on {source} is annihilated by {whom}"},
    recaps={
        "rage": "{who} grew angry",
        "capture rage": "{whom}{came} took {who} on {source}, and her anger annihilated it",
    },
    unit_marks=[UnitMark("angry", "", "It annihilates all that it takes, so no revenge follows.", Angry, priority=3)],
    extra_planes=[ANGRY_PLANE],
)
