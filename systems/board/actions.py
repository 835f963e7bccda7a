"""An action is one integer: a source tile, a target tile, a promotion and a verb. It is never 0."""

from rogueboard.ecs.kernels import inline

MOVES, CASTLES, PASSES = range(1, 4)
TILE_BITS = 20
TILE_MASK = (1 << TILE_BITS) - 1


@inline
def action_of(verb: int, source: int, target: int, promotion: int) -> int:
    return source | target << 20 | promotion << 40 | verb << 48


@inline
def source_of(action: int) -> int:
    return action & TILE_MASK


@inline
def target_of(action: int) -> int:
    return action >> 20 & TILE_MASK


@inline
def promotion_of(action: int) -> int:
    """The kind that a pawn becomes, or 0."""
    return action >> 40 & 0xFF


@inline
def verb_of(action: int) -> int:
    return action >> 48
