"""The encoding of an action as one non-zero integer: source tile, target tile, promotion, verb and detail.

A move's detail is its cause, a cast's is its ability, and a summons' is its character.
"""

from rogueboard.ecs.kernels import inline
from rogueboard.systems.board.events import BY_MOVE

VERB_MOVE, VERB_CASTLE, VERB_PASS, VERB_EN_PASSANT, VERB_RESIGN = range(1, 6)
# VERB_CAST_REMOVAL casts a spell that removes pieces, which a search treats as a capture.
VERB_CAST, VERB_CAST_REMOVAL, VERB_TELEPORT, VERB_SUMMON = range(6, 10)
VERB_CHANCE = 10
VERB_STEP, VERB_STRIKE, VERB_SHOOT = range(11, 14)  # What an enemy does. Nobody is offered these.
VERB_MOD = (
    20  # An action that a mod adds. Its detail is its cause, and its promotion is the kind of piece that it names.
)
MAX_DETAILS = 128
PASS = VERB_PASS << 48
# At a chance node: let the dice decide, or force one outcome.
CHANCE_ROLL, CHANCE_WIN, CHANCE_LOSS = (VERB_CHANCE << 48 | result for result in range(3))
TILE_BITS = 20
TILE_MASK = (1 << TILE_BITS) - 1


@inline
def encode_action(verb: int, source: int, target: int, promotion: int) -> int:
    """Return the action with these fields and no detail."""
    return source | target << 20 | promotion << 40 | verb << 48


@inline
def source_of(action: int) -> int:
    """Return the action's source tile (its from-square)."""
    return action & TILE_MASK


@inline
def target_of(action: int) -> int:
    """Return the action's target tile (its to-square)."""
    return action >> 20 & TILE_MASK


@inline
def promotion_of(action: int) -> int:
    """Return the kind that a pawn becomes, or 0."""
    return action >> 40 & 0xFF


@inline
def verb_of(action: int) -> int:
    """Return the action's verb: the code that says which kind of action it is."""
    return action >> 48 & 0xFF


@inline
def with_cause(action: int, cause: int) -> int:
    """Return the action with its detail set. For a move, that is the cause that its events name."""
    return action | cause << 56


@inline
def detail_of(action: int) -> int:
    """Return the action's detail: an argument whose meaning depends on the verb, such as an ability."""
    return action >> 56


@inline
def cause_of(action: int) -> int:
    """Return the cause that the move's events name."""
    return detail_of(action) if detail_of(action) else BY_MOVE
