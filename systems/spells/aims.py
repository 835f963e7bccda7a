"""Lists the aims at which an ability would do something, and chooses among them where no player does."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import hash_mix
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, KING, MoveVector, Tile, TileInfo, UnitKind
from rogueboard.systems.spells.components import CAST, LINE, NONE, AbilityDef
from rogueboard.systems.spells.resolve import dry_run_ability, push_picks
from rogueboard.systems.spells.targets import beam_origin, has_area


@kernel
def push_aims(w: World, owner: int, ability: int, other: int, centre: int) -> None:
    """Push the aims at which the ability would do something, with 0 for one that needs none.

    A line that is cast is aimed at the first piece on it, or else at its last tile.
    """
    definition = AbilityDef(w, ability)
    if definition.pick:
        push_picks(w, owner, ability, other, centre)
    elif definition.shape != LINE or definition.trigger != CAST:
        push_action_if(w, 0, dry_run_ability(w, owner, ability, other, centre, 0) != 0)
    else:
        for row in range(UnitKind(w, KING).first_vector, UnitKind(w, KING).end_vector):
            step = MoveVector(w, row).step
            aim = origin = beam_origin(w, centre, step)
            for _ in range(definition.range):
                if TileInfo(w, aim + step).wall or (aim != origin and Tile(w, aim).unit != EMPTY):
                    break
                aim += step
            push_action_if(w, aim, aim != origin and dry_run_ability(w, owner, ability, other, centre, aim) != 0)


@inline
def would_act(w: World, owner: int, ability: int, other: int, centre: int) -> bool:
    """Return whether the ability would do something, at some aim."""
    if not has_area(w, ability):
        return dry_run_ability(w, owner, ability, other, centre, 0) != 0
    first = ActionGen(w).count
    push_picks(w, owner, ability, other, centre)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@kernel
def best_aim_row(w: World, first: int, owner: int, ability: int, centre: int, key: int) -> int:
    """Return the row, from `first` on, of the aim that gains the owner most, or NONE if none gains anything.

    Of equal aims, one at a unit comes first, and the random `key` decides the rest.
    """
    best_row, best = NONE, 0
    for row in range(first, ActionGen(w).count):
        aim = ActionList(w, row).action
        worth = dry_run_ability(w, owner, ability, NOBODY, centre, aim)
        score = (2 * worth + (Tile(w, aim).unit >= 0)) << 16 | hash_mix(key, aim) & 0xFFFF
        if worth > 0 and score > best:
            best_row, best = row, score
    return best_row


@kernel
def pop_aim(w: World, first: int, owner: int, ability: int, centre: int) -> int:
    """Remove and return one of the aims from row `first` on, or NONE: a cast's best, or else a random one."""
    count = ActionGen(w).count - first
    if count == 0:
        return NONE
    if ActionList(w, first).action == 0:  # It needs no aim, so there is nothing to choose.
        row = first
    elif AbilityDef(w, ability).trigger == CAST:
        row = best_aim_row(w, first, owner, ability, centre, roll(w, 1 << 30))
    else:
        row = first + roll(w, count)
    if row == NONE:
        return NONE
    ActionGen(w).count -= 1
    aim, ActionList(w, row).action = ActionList(w, row).action, ActionList(w, ActionGen(w).count).action
    return aim
