"""Assigns champions: arena bosses who fight a piece's duels in its place."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import on_world_init
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Position
from rogueboard.systems.board.hooks import hash_rule_state, on_remove, on_restart
from rogueboard.systems.contest.components import Champion, ChampionAssignment


@inline
def piece_with_champion(w: World, attacker: int, defender: int) -> int:
    """Return whichever of the two pieces has a champion, or NOBODY if neither or both have one."""
    if has(w, Champion, attacker) == has(w, Champion, defender):
        return NOBODY
    return attacker if has(w, Champion, attacker) else defender


@on_world_init.rule(30)
def assign_champions(w: World) -> None:
    """Give each piece the champion that the scenario names for it."""
    for row in range(rows(w, ChampionAssignment)):
        piece = ChampionAssignment(w, row).piece
        Champion(w, piece).boss = ChampionAssignment(w, row).boss
        mark(w, Champion, piece, has(w, Piece, piece))


@on_restart.rule()
def reassign_champions(w: World) -> None:
    """Assign the champions again when the board restarts."""
    assign_champions(w)


@on_remove.rule(20)
def release_champion(w: World, unit: int, by: int, cause: int) -> None:
    """Take the champion from a piece that leaves the board."""
    mark(w, Champion, unit, False)


@hash_rule_state.rule()
def champions_position_key(w: World) -> int:
    """Return the champions' part of the position's hash."""
    total = 0
    for piece in each(w, Champion):
        total ^= hash_mix(Champion(w, piece).boss, Position(w, piece).tile)
    return total >> 8
