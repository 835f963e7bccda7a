"""Aura leaves a rectangle in which the abilities of the owner's side are stronger. See `characters.is_boosted`."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import TileInfo, Unit
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.spells.characters import is_boosted
from rogueboard.systems.spells.components import ONCE, Aura, Character, EffectContext
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, PLAYERS, Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect

AURA = NEW.event("aura")

AURA_VALUE = 70
AURA_TEXT = (
    "adds 1 to durations, pushes, a beam's hits, summoned pieces, energy, and the charges or points that abilities earn"
)


@apply_effect.rule()
def aura(w: World, nobody: int, row: int, commit: int) -> int:
    """Set the owner's aura to the picked rectangle if `commit` is set, and return the effect's value to the bots."""
    context = EffectContext(w)
    if not has(w, Unit, context.owner):
        return 0
    if commit:
        area, near, far = Aura(w, context.owner), TileInfo(w, context.centre), TileInfo(w, context.aim)
        area.left, area.right = min(near.x, far.x), max(near.x, far.x)
        area.bottom, area.top = min(near.y, far.y), max(near.y, far.y)
        mark(w, Aura, context.owner, True)
        emit(w, AURA, BY_SPELL, context.owner, NOBODY, context.centre, context.aim, 0)
    return AURA_VALUE


def boosted_characters(w: World) -> list[int]:
    """Return the characters who stand in an aura of their side's."""
    return [piece for piece in w.entities(Character).tolist() if is_boosted(w, piece)]


MECHANIC = Effect(
    key="aura",
    title="Aura",
    rule=aura,
    on=ONCE,
    owners=PLAYERS,
    worth=10,
    risk=HARMLESS,
    trigger="cast",
    check_ability=lambda ability: "" if ability.shape == "rectangle" else 'an aura needs shape = "rectangle"',
    always_installed=True,
    ability_flags=["has_aura"],
    columns=[Aura],
    rule_text="she leaves an aura there",
    note=f"For your characters who stand in it, the aura {AURA_TEXT}.",
    sentences={"aura": "An aura spreads from {source} to {target}"},
    unit_marks=[
        UnitMark("boosted", "", f"It stands in its side's aura, which {AURA_TEXT}.", boosted_characters, priority=5)
    ],
)
