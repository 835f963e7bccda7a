"""Writes what enemies give away into an observation: their health and their warnings."""

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position, TileInfo, Unit, UnitKind
from rogueboard.systems.enemies.components import (
    AttackTile,
    Enemy,
    EnemyRound,
    Health,
    StrikeQueue,
    Telegraph,
)
from rogueboard.systems.enemies.evaluation import will_strike
from rogueboard.systems.enemies.targeting import scan_attack_zone
from rogueboard.systems.rl.components import Channel, Observation
from rogueboard.systems.rl.features import (
    AIM,
    CORNER,
    HP,
    RED,
    WARNING,
    write_feature,
)
from rogueboard.systems.rl.obs_tiles import tile_offset, write_tile_feature, write_unit_feature


@kernel
def observe_enemies(w: World, view: int) -> None:
    """Write each enemy's health, its place in the order of strikes, and the tiles that it will hit."""
    for enemy in each(w, Enemy):
        here, body = Position(w, enemy), UnitKind(w, Unit(w, enemy).kind)
        write_unit_feature(w, view, enemy, CORNER, 1)
        for y in range(here.y, here.y + body.height):
            for x in range(here.x, here.x + body.width):
                write_feature(w, tile_offset(w, view, x, y), HP, 0, Health(w, enemy).hp)
    order = 0
    for row in range(EnemyRound(w).strikes, EnemyRound(w).warnings):
        enemy = StrikeQueue(w, row).enemy
        if will_strike(w, enemy):
            order += 1
            write_unit_feature(w, view, enemy, WARNING, order)
            write_tile_feature(w, view, Telegraph(w, enemy).aim, AIM, 0, order)
            for mark in range(scan_attack_zone(w, enemy)):
                red = TileInfo(w, AttackTile(w, mark).tile)
                Observation(w, tile_offset(w, view, red.x, red.y) + Channel(w, RED).first).value += 1
