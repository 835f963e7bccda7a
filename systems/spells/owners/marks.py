"""Shows players and agents where enemies' abilities will do harm, and declares those abilities as a mechanic."""

from rogueboard.ecs.columns import I64, Scratch, State
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, Board, Piece, Position, Unit, UnitKind
from rogueboard.systems.board.mechanic import Mechanic, TileMark
from rogueboard.systems.board.planes import PLANES, observe, show_tile
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.chess.attacks import piece_attacks
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, can_afford, can_trigger, has_trigger
from rogueboard.systems.spells.components import ATTACKED, NONE, REMOVED, SELF, AbilityDef
from rogueboard.systems.spells.owners import enemies
from rogueboard.systems.spells.owners.warnings import Warned, push_reach, push_warned_spots
from rogueboard.systems.spells.targets import has_area, spot_tile

WARNED_PLANE, BLAST_PLANE = PLANES.declare(77, "ability-warning"), PLANES.declare(78, "blast-zone")
NO_PLANE = -1  # The tiles that are reported on it go to `MarkedTiles`.
TILES_A_ROW = 32


class MarkedTiles(State, slot=327):
    """The tiles that enemies' abilities had marked when White last decided, with a bit for each."""

    bits: I64


class TileStamp(Scratch, slot=323):
    """For each tile, the number of the last plane that reported it. Row 0 is in the margin, and has the latest."""

    number: I64


@inline
def begin_plane(w: World) -> None:
    """Let `show_spots` report every tile once more."""
    TileStamp(w).number += 1


@inline
def was_marked(w: World, tile: int) -> bool:
    """Return whether the tile is one of `MarkedTiles`."""
    return MarkedTiles(w, tile // TILES_A_ROW).bits >> tile % TILES_A_ROW & 1 == 1


@kernel
def show_spots(w: World, plane: int, first: int) -> None:
    """Pop the spots from row `first` on, and report the tiles that have not been since `begin_plane`."""
    for row in range(first, ActionGen(w).count):
        tile = spot_tile(ActionList(w, row).action)
        if plane == NO_PLANE:
            MarkedTiles(w, tile // TILES_A_ROW).bits |= 1 << tile % TILES_A_ROW
        elif TileStamp(w, tile).number != TileStamp(w).number:
            TileStamp(w, tile).number = TileStamp(w).number
            show_tile(w, plane, tile, 1)
    ActionGen(w).count = first


@kernel
def show_reach(w: World, plane: int, owner: int, ability: int, centre: int) -> None:
    """Report every tile that the ability could act on from that centre, whatever it picks."""
    first = ActionGen(w).count
    push_reach(w, owner, ability, centre, 0)
    end = ActionGen(w).count
    for row in range(first, end if has_area(w, ability) else first):
        push_reach(w, owner, ability, centre, spot_tile(ActionList(w, row).action))
        show_spots(w, plane, end)
    show_spots(w, plane, first)


@kernel
def show_blast_zone(w: World, plane: int, enemy: int, ability: int) -> None:
    """Report the tiles of an ability that fires when the enemy is hit or killed.

    One that is centred on the attacker fires before the move if it is `attacked`, and after it if it is `removed`.
    """
    corner, body = Position(w, enemy).tile, UnitKind(w, Unit(w, enemy).kind)
    if AbilityDef(w, ability).centre == SELF:
        show_reach(w, plane, enemy, ability, corner)
        return
    for part in range(body.width * body.height):
        tile = corner + part // body.width * Board(w).stride + part % body.width
        if AbilityDef(w, ability).trigger == REMOVED:
            show_reach(w, plane, enemy, ability, tile)
            continue
        for piece in each(w, Piece):
            if Unit(w, piece).side == WHITE and can_trigger(w, piece, ability) and piece_attacks(w, piece, tile):
                show_reach(w, plane, enemy, ability, Position(w, piece).tile)


@kernel
def show_enemy_abilities(w: World, warned_plane: int, blast_plane: int) -> None:
    """Report the tiles that enemies have warned of, and those that an enemy harms at once when it is hit or killed."""
    first = ActionGen(w).count
    begin_plane(w)
    for enemy in each(w, Warned):
        if not is_immobile(w, enemy):
            push_warned_spots(w, enemy, NONE)
            show_spots(w, warned_plane, first)
    begin_plane(w)
    for enemy in each(w, Enemy):
        if has_trigger(w, enemy, REMOVED) or has_trigger(w, enemy, ATTACKED):
            for slot in range(ability_count(w, enemy)):
                ability = ability_in_slot(w, enemy, slot)
                if AbilityDef(w, ability).harms and not AbilityDef(w, ability).warns and can_afford(w, enemy, ability):
                    show_blast_zone(w, blast_plane, enemy, ability)


@observe.rule()
def observe_enemy_abilities(w: World) -> None:
    """Report the enemies' warnings and blast zones."""
    show_enemy_abilities(w, WARNED_PLANE, BLAST_PLANE)


ENEMY_ABILITIES = Mechanic(
    key="enemy-abilities",
    title="Abilities of enemies",
    rule_text="An enemy warns of a harmful ability a turn ahead, or keeps its tiles marked if a hit sets it off.",
    columns=[enemies.Stepped, enemies.Waiting],
    rules=[enemies.enemy_blocks, enemies.enemy_shrugs_off, enemies.forget_enemy, observe_enemy_abilities],
    sentences={
        "highlight spell": "{name} on {source} readies {title}, and marks {tiles}",
        "spawn spell": "{name} is summoned on {target}",
    },
    recaps={"highlight spell": "{who} on {source} readied {title}, and marked {tiles}"},
    tile_marks=[
        TileMark(
            BLAST_PLANE,
            "Blast zone",
            "An enemy's ability covers this tile, and fires at once when that enemy is hit or dies.",
            look="blast",
        )
    ],
    extra_planes=[WARNED_PLANE],
)
