"""Generates and plays casts, and the further picks that some of them ask for."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, lsb
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    push_action,
    push_action_if,
    request_decision,
)
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASS, detail_of, encode_action, source_of, target_of, with_cause
from rogueboard.systems.board.components import (
    Board,
    GameState,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.chess.attacks import in_check, must_avoid_check
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.spells.aims import push_aims
from rogueboard.systems.spells.characters import has_ability
from rogueboard.systems.spells.components import RECTANGLE, AbilityDef
from rogueboard.systems.spells.resolve import dry_run_ability
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.tile_markers import shared_files
from rogueboard.systems.spells.trigger_queue import pick_count
from rogueboard.systems.spells.turn.check_evasion import play_pick, starts_evasion


@hook(197)
def pick_menu(w: World, spell: int, left: int, side: int) -> int:
    """List a cast's next picks.

    `spell` packs the caster and the ability. `left` counts the picks to come, or is a rectangle's first corner.
    """
    return 0


@hook(198)
def apply_pick(w: World, spell: int, left: int, action: int) -> int:
    """Play a cast's next pick. The arguments are as for `pick_menu`."""
    return 0


PICK_MENU, PICK_TASK = pick_menu.slot, apply_pick.slot


@inline
def cast_action(w: World, piece: int, ability: int, aim: int) -> int:
    """Return the action that casts the piece's ability at that aim."""
    return with_cause(encode_action(AbilityDef(w, ability).verb, Position(w, piece).tile, aim, 0), ability)


@kernel
def is_safe_cast(w: World, piece: int, ability: int, centre: int, aim: int, check: bool, opening: bool) -> bool:
    """Return whether the pick leaves the caster's king out of check. `check` says whether it is in check now."""
    side, definition = Unit(w, piece).side, AbilityDef(w, ability)
    if definition.harmless or not must_avoid_check(w, side) or (definition.king_safe and not check):
        return not check
    begin_legality_test(w)
    play_pick(w, piece, ability, centre, aim, opening)
    return end_legality_test(w, side)


@kernel
def generate_far_corners(w: World, piece: int, ability: int, corner: int, check: bool, just_one: bool) -> None:
    """Push a cast for each marker that completes a useful and safe rectangle with that corner."""
    near = TileInfo(w, corner)
    for y in range(Board(w).height):
        files = shared_files(w, Unit(w, piece).side, near.y, y)
        if not files >> near.x & 1:
            continue
        files ^= 1 << near.x
        while files:
            far = tile_at(w, lsb(files), y)
            files &= files - 1
            works = AbilityDef(w, ability).has_aura or dry_run_ability(w, piece, ability, NOBODY, corner, far) != 0
            if works and is_safe_cast(w, piece, ability, corner, far, check, True):
                push_action(w, cast_action(w, piece, ability, far))
                if just_one:
                    return


@inline
def generate_first_corners(w: World, piece: int, ability: int, check: bool) -> None:
    """Push a cast for each marker that has a far corner."""
    for y in range(Board(w).height):
        files = 0
        for other_y in range(Board(w).height):
            files |= shared_files(w, Unit(w, piece).side, y, other_y)
        while files:
            first, corner = ActionGen(w).count, tile_at(w, lsb(files), y)
            files &= files - 1
            generate_far_corners(w, piece, ability, corner, check, True)
            # If that pushed a far corner, this one takes its row.
            ActionList(w, first).action = cast_action(w, piece, ability, corner)


@kernel
def generate_casts(w: World, piece: int, ability: int, left: int, check: bool, opening: bool) -> None:
    """Push the legal casts of one spell. One that would change nothing is not legal, as it would be a pass.

    `left` counts the picks that may follow, which may answer a check together with this one.
    """
    first, centre = ActionGen(w).count, centre_of(w, piece, ability, NOBODY)
    if AbilityDef(w, ability).shape == RECTANGLE:
        generate_first_corners(w, piece, ability, check)
    elif centre:
        push_aims(w, piece, ability, NOBODY, centre)
        end, ActionGen(w).count = ActionGen(w).count, first
        for row in range(first, end):
            aim, kept = ActionList(w, row).action, ActionGen(w).count
            ActionGen(w).count = end  # The tests use the rows above the aims.
            safe = is_safe_cast(w, piece, ability, centre, aim, check, opening)
            if check and left > 0 and not safe:
                safe = starts_evasion(w, piece, ability, aim, left, opening)
            ActionGen(w).count = kept
            push_action_if(w, cast_action(w, piece, ability, aim), safe)


@inline
def ask_for_pick(w: World, piece: int, ability: int, left: int) -> None:
    """Ask the caster's side for the next pick. `left` is as for `pick_menu`."""
    GameState(w).sub_decision = True
    request_decision(w, Unit(w, piece).side, PICK_MENU, PICK_TASK, piece << 8 | ability, left)


@kernel
def cast_at(w: World, piece: int, ability: int, aim: int, left: int, opening: bool) -> None:
    """Play one pick, and ask for the next if any are `left` and one is possible."""
    first = ActionGen(w).count
    play_pick(w, piece, ability, centre_of(w, piece, ability, NOBODY), aim, opening)
    if left > 0 and has(w, Unit, piece) and has_ability(w, piece, ability) and not SchedulerState(w).over:
        generate_casts(w, piece, ability, left - 1, in_check(w, Unit(w, piece).side), False)
        if ActionGen(w).count > first:
            ask_for_pick(w, piece, ability, left)
        ActionGen(w).count = first


@inline
def begin_cast(w: World, action: int) -> None:
    """Play a cast's first pick, or ask for a rectangle's far corner."""
    piece, ability = Tile(w, source_of(action)).unit, detail_of(action)
    if AbilityDef(w, ability).shape == RECTANGLE:
        ask_for_pick(w, piece, ability, target_of(action))
    else:
        cast_at(w, piece, ability, target_of(action), pick_count(w, piece, ability) - 1, True)


@pick_menu.rule()
def generate_next_picks(w: World, spell: int, left: int, side: int) -> int:
    """Push the actions for a spell's next target. `spell` packs the piece and the ability."""
    piece, ability = spell >> 8, spell & 0xFF
    if AbilityDef(w, ability).shape == RECTANGLE:
        generate_far_corners(w, piece, ability, left, GameState(w).check, False)
    else:
        check = in_check(w, side)
        push_action_if(w, PASS, not check)
        generate_casts(w, piece, ability, left - 1, check, False)
    return 0


@apply_pick.rule()
def play_next_pick(w: World, spell: int, left: int, action: int) -> int:
    """Cast the spell at the next target that was picked, unless the action is a pass."""
    piece, ability = spell >> 8, spell & 0xFF
    GameState(w).sub_decision = False
    if AbilityDef(w, ability).shape == RECTANGLE:
        play_pick(w, piece, ability, left, target_of(action), True)
    elif action != PASS:
        cast_at(w, piece, ability, target_of(action), left - 1, False)
    return 1
