"""The functions with which a mod's rule asks what is attacked."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, Board, Invulnerable, Position
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.chess import attacks
from rogueboard.systems.enemies.components import AttackTile, Telegraph
from rogueboard.systems.enemies.evaluation import will_strike
from rogueboard.systems.enemies.targeting import scan_attack_zone
from rogueboard.systems.mods.api import is_on_board, king_of
from rogueboard.systems.spells.components import NONE
from rogueboard.systems.spells.owners.warnings import Warned, push_warned_spots
from rogueboard.systems.spells.targets import spot_tile


@kernel
def will_be_struck(w: World, tile: int) -> bool:
    """Return whether an enemy has warned of a strike or an ability on the tile.

    A strike may be half done, so its list of tiles waits in the second half of `AttackTile` meanwhile.
    """
    half, found = rows(w, AttackTile) >> 1, False
    copy_rows(w, AttackTile, half, AttackTile, 0, half)
    for enemy in each(w, Telegraph):
        for row in range(scan_attack_zone(w, enemy) if will_strike(w, enemy) else 0):
            found |= AttackTile(w, row).tile == tile
    copy_rows(w, AttackTile, 0, AttackTile, half, half)
    first = ActionGen(w).count
    for enemy in each(w, Warned):
        if not is_immobile(w, enemy):
            push_warned_spots(w, enemy, NONE)
            for row in range(first, ActionGen(w).count):
                found |= spot_tile(ActionList(w, row).action) == tile
            ActionGen(w).count = first
    return found


@inline
def is_attacked(w: World, tile: int, by: int) -> bool:
    """Return whether a piece of the side `by` attacks the tile. For BLACK, so does an enemy that has marked it."""
    if not 0 <= by < Board(w).sides:
        raise ValueError("that is no side of this game")
    if not is_on_board(w, tile):
        return False
    return attacks.is_attacked(w, tile, by) or (by == BLACK and rows(w, AttackTile) > 0 and will_be_struck(w, tile))


@inline
def in_check(w: World, side: int) -> bool:
    """Return whether another side's piece attacks the side's king, and nothing shields it."""
    king = king_of(w, side)
    if king == NOBODY or has(w, Invulnerable, king):
        return False
    tile = Position(w, king).tile
    return attacks.is_attacked_by_any(w, tile, side) and not attacks.shields_king(w, side, tile)
