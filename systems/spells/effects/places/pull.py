"""Pull draws a piece towards the centre of the ability's shape or area, until something blocks it."""

from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Hitbox, Position
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.enemies.collision import CLEAR, obstacle
from rogueboard.systems.spells.components import ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import TOO_HEAVY
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.keys import TILES
from rogueboard.systems.spells.effects.places.push import effect_centre, shift_piece
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.terrain.hooks import leads_to_hazard

BY_PULL = NEW.cause("pull")


@apply_effect.rule()
def pull(w: World, piece: int, row: int, commit: int) -> int:
    """Pull the piece towards the spell's centre if `commit` is set, and return the effect's value to the bots."""
    if has(w, Hitbox, piece):
        return 0
    centre, tile = effect_centre(w), Position(w, piece).tile
    for _ in range(EffectContext(w).amount):
        step = direction_to(w, tile, centre)  # Aimed afresh, so that a piece off the eight lines does not pass by
        if step == 0 or obstacle(w, piece, tile + step) != CLEAR:
            break
        tile += step
        if leads_to_hazard(w, piece, tile):
            break
    return shift_piece(w, piece, tile, BY_PULL, commit)


MECHANIC = Effect(
    key="pull",
    title="Pull",
    rule=pull,
    on=ON_PIECE,
    keys=[TILES.with_default(1)],
    hostile=True,
    harms=True,
    spares_royals=True,
    boosts=True,
    worth=20,
    rule_text="she pulls {it} up to {tiles} closer",
    note_among_enemies=TOO_HEAVY,
    sentences={"push pull": "{who} is pulled from {source} to {target}"},
    recaps={"push pull": "{who} was pulled from {source} to {target}"},
)
