"""An action is one integer: a source tile, a target tile, a promotion, a verb and perhaps a detail. It is never 0.

A move's detail is its cause, a cast's is its ability, and a summons' is its character.
"""

from rogueboard.ecs.kernels import inline
from rogueboard.systems.board.vocabulary import BY_MOVE

MOVES, CASTLES, PASSES, TAKES_IN_PASSING, RESIGNS = range(1, 6)
CASTS, SMITES, TELEPORTS, SUMMONS = range(6, 10)  # To smite is to cast a spell that removes pieces.
GAMBLES = 10
STEPS, STRIKES, SHOOTS = range(11, 14)  # What an enemy does. Nobody is offered these.
MOST_DETAILS = 128
PASS = PASSES << 48
CHANCE, WINS, LOSES = (GAMBLES << 48 | result for result in range(3))  # Let a gamble take its course, or end it so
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
    return action >> 48 & 0xFF


@inline
def caused_by(action: int, cause: int) -> int:
    """The same action, but its events name this cause."""
    return action | cause << 56


@inline
def detail_of(action: int) -> int:
    return action >> 56


@inline
def cause_of(action: int) -> int:
    return detail_of(action) if detail_of(action) else BY_MOVE
