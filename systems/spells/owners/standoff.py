"""Has bots end a standoff with an enemy whose blast would cost a piece. The longer it lasts, the more they will pay."""

from rogueboard.ecs.columns import I16, State
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import WHITE, Army, Position, Royal, Tile
from rogueboard.systems.board.hooks import action_gain, evaluate, move_order_score, on_remove
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.health import on_hurt
from rogueboard.systems.spells.characters import is_enemy
from rogueboard.systems.spells.owners.marks import was_marked

PATIENCE = 12  # The rounds in which a bot looks for a way that costs nothing
ROUND_PENALTY = 50  # For each round after those
MAX_ROUNDS = 60
KING_IN_BLAST_PENALTY = 300  # A hit that would kill the king is never made, so he must step away first.


class Standoff(State, slot=284):
    """How long no enemy has been hurt. Unlike the halfmove clock, it is not reset by giving a piece away."""

    rounds: I16


@system(Phase.CLOSE, 515)
def count_standoff(w: World) -> None:
    """Count the round."""
    Standoff(w).rounds = min(MAX_ROUNDS, Standoff(w).rounds + 1)


@on_hurt.rule(10)
def end_standoff_by_wound(w: World, enemy: int, by: int) -> None:
    """Start counting again when an enemy is hurt."""
    Standoff(w).rounds = 0


@on_remove.rule(43)
def end_standoff_by_death(w: World, unit: int, by: int, cause: int) -> None:
    """Start counting again when an enemy dies."""
    if is_enemy(w, unit):
        Standoff(w).rounds = 0


@inline
def standoff_penalty(w: World) -> int:
    """Return what a bot would pay to hurt an enemy."""
    return ROUND_PENALTY * max(0, Standoff(w).rounds - PATIENCE)


@evaluate.rule()
def evaluate_standoff(w: World, side: int) -> int:
    """Count a standoff against White, and more so while the king stands where a blast has been marked."""
    penalty, king = standoff_penalty(w), Army(w, WHITE).king
    if penalty and has(w, Royal, king) and was_marked(w, Position(w, king).tile):
        penalty += KING_IN_BLAST_PENALTY
    return -penalty


@kernel
def standoff_gain(w: World, action: int) -> int:
    """Return what a move gains in a standoff, by hitting an enemy or by taking the king out of a blast zone."""
    if standoff_penalty(w) == 0 or verb_of(action) != VERB_MOVE:
        return 0
    source, target = source_of(action), target_of(action)
    if has(w, Enemy, Tile(w, target).unit):
        return standoff_penalty(w)
    if has(w, Royal, Tile(w, source).unit):
        return KING_IN_BLAST_PENALTY * (was_marked(w, source) - was_marked(w, target))
    return 0


@move_order_score.rule()
def order_in_standoff(w: World, action: int) -> int:
    """Order moves by `standoff_gain`."""
    return standoff_gain(w, action)


@action_gain.rule()
def rate_in_standoff(w: World, action: int) -> int:
    """Tell a rated bot of `standoff_gain`."""
    return standoff_gain(w, action)
