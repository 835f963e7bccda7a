"""Thaw ends a piece's hold early."""

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import ON_PIECE, Frozen
from rogueboard.systems.spells.effects.common import emit_piece_event, value_to_owner
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.holds import immobilise_value
from rogueboard.systems.spells.resolve import apply_effect

THAW = NEW.event("thaw")


@kernel
def unfreeze(w: World, piece: int) -> None:
    """Let a frozen or rooted piece move again, and emit THAW."""
    mark(w, Frozen, piece, False)
    update_movement(w, piece)
    emit_piece_event(w, THAW, piece, 0)


@apply_effect.rule()
def thaw(w: World, piece: int, row: int, commit: int) -> int:
    """Free a frozen or rooted piece if `commit` is set, and return the effect's value to the bots."""
    if not has(w, Frozen, piece):
        return 0
    if commit:
        unfreeze(w, piece)
    return value_to_owner(w, piece, immobilise_value(w, piece, Frozen(w, piece).turns))


MECHANIC = Effect(
    key="thaw",
    title="Thaw",
    rule=thaw,
    on=ON_PIECE,
    worth=4,
    rule_text="she frees {it} from ice and roots",
    self_text="she breaks free of ice and roots",
    sentences={"thaw": "{who} on {target} can move again"},
)
