"""A champion is an arena boss who fights in a piece's place, and whoever meets it does so as a class."""

from rogueboard.ecs.driver import lay_out
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark, mix, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Piece, Position
from rogueboard.systems.board.hooks import fingerprint, removed, restarted
from rogueboard.systems.contest.components import Champion, Pledge


@inline
def championed(w: World, attacker: int, defender: int) -> int:
    """The one of the two that a champion fights for, or NOBODY. Two champions will not fight each other."""
    if has(w, Champion, attacker) == has(w, Champion, defender):
        return NOBODY
    return attacker if has(w, Champion, attacker) else defender


@lay_out.rule(30)
def pledge_champions(w: World) -> None:
    for row in range(rows(w, Pledge)):
        piece = Pledge(w, row).piece
        Champion(w, piece).boss = Pledge(w, row).boss
        mark(w, Champion, piece, has(w, Piece, piece))


@restarted.rule()
def pledge_again(w: World) -> None:
    pledge_champions(w)


@removed.rule(20)
def release_champion(w: World, unit: int, by: int, cause: int) -> None:
    mark(w, Champion, unit, False)


@fingerprint.rule()
def fingerprint_champions(w: World) -> int:
    total = 0
    for piece in each(w, Champion):
        total ^= mix(Champion(w, piece).boss, Position(w, piece).tile)
    return total >> 8
