"""Energy limits how far the owner travels. Each tile costs 1; some comes back each turn, and a capture refills it."""

from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position, TileInfo
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.characters import emit_ability, is_boosted, update_movement
from rogueboard.systems.spells.components import ONCE, EffectContext, EffectDef, Energy
from rogueboard.systems.spells.effects.common import show_unit
from rogueboard.systems.spells.effects.effect import NEW, PLAYERS, Effect
from rogueboard.systems.spells.effects.keys import LIMIT, REGAIN
from rogueboard.systems.spells.resolve import apply_effect

ENERGY_PLANE = NEW.plane("energy")

ENERGY_TOOLTIP = "Each tile that she travels costs 1."


@inline
def max_energy(w: World, piece: int) -> int:
    """Return the piece's limit of energy, with an aura's boost."""
    return EffectDef(w, Energy(w, piece).effect).amount + is_boosted(w, piece)


@inline
def spend_energy(w: World, piece: int, source: int) -> None:
    """Take the cost of the piece's move from `source`: its length in tiles, or 1 for a leap."""
    here, bar = Position(w, piece), Energy(w, piece)
    files, ranks = abs(here.x - TileInfo(w, source).x), abs(here.y - TileInfo(w, source).y)
    is_straight = files == 0 or ranks == 0 or files == ranks
    cost = max(files, ranks) if is_straight else 1
    bar.left = max(0, bar.left - cost)
    emit_ability(w, piece, bar.ability, NOBODY, NOWHERE)


@inline
def regain_energy(w: World, piece: int) -> None:
    """Give the piece one turn's energy."""
    bar = Energy(w, piece)
    bar.left = min(max_energy(w, piece), bar.left + EffectDef(w, bar.effect).extra + is_boosted(w, piece))
    update_movement(w, piece)


@apply_effect.rule()
def energy(w: World, nobody: int, row: int, commit: int) -> int:
    """Give the owner a full bar of energy."""
    bar = Energy(w, EffectContext(w).owner)
    bar.left, bar.ability, bar.effect = EffectDef(w, row).amount, EffectContext(w).ability, row
    mark(w, Energy, EffectContext(w).owner, True)
    return 0


@observe.rule()
def observe_energy(w: World) -> None:
    """Report each piece's remaining energy in the observation plane."""
    for piece in each(w, Energy):
        show_unit(w, ENERGY_PLANE, piece, Energy(w, piece).left)


MECHANIC = Effect(
    key="energy",
    title="Energy",
    rule=energy,
    on=ONCE,
    keys=[LIMIT.with_default(15), REGAIN.with_default(2)],
    owners=PLAYERS,
    worth=-10,
    trigger="always",
    always_installed=True,
    columns=[Energy],
    rules=[observe_energy],
    rule_text="each tile that she travels costs 1 of her {limit} energy",
    note="She regains {regain} each turn, and a capture refills it.",
    extra_planes=[ENERGY_PLANE],
)
