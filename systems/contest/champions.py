"""A champion is an arena boss who fights in a piece's place, and whoever meets it does so as a class."""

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
    """The one of the two that a champion fights for, or NOBODY. Two champions will not fight each other."""
    if has(w, Champion, attacker) == has(w, Champion, defender):
        return NOBODY
    return attacker if has(w, Champion, attacker) else defender


@on_world_init.rule(30)
def assign_champions(w: World) -> None:
    for row in range(rows(w, ChampionAssignment)):
        piece = ChampionAssignment(w, row).piece
        Champion(w, piece).boss = ChampionAssignment(w, row).boss
        mark(w, Champion, piece, has(w, Piece, piece))


@on_restart.rule()
def reassign_champions(w: World) -> None:
    assign_champions(w)


@on_remove.rule(20)
def release_champion(w: World, unit: int, by: int, cause: int) -> None:
    mark(w, Champion, unit, False)


@hash_rule_state.rule()
def champions_position_key(w: World) -> int:
    total = 0
    for piece in each(w, Champion):
        total ^= hash_mix(Champion(w, piece).boss, Position(w, piece).tile)
    return total >> 8
