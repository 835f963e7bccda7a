"""The spells that a side may cast on its turn, and the further picks that some of them ask for."""

from rogueboard.ecs.driver import Flow, Offer, Offers, ask, offer, offer_if
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, lowest_bit
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASS, action_of, caused_by, detail_of, source_of, target_of
from rogueboard.systems.board.components import EMPTY, KING, Board, Gait, Kind, Match, Position, Square, Tile, Unit
from rogueboard.systems.board.rehearsal import begin_luckless_trial
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.chess.attacks import in_check, is_bound
from rogueboard.systems.chess.sifting import ends_safely
from rogueboard.systems.spells.chain import picks_of
from rogueboard.systems.spells.components import LINE, RECTANGLE, Ability
from rogueboard.systems.spells.escapes import begins_an_escape, loose
from rogueboard.systems.spells.ground import shared_files
from rogueboard.systems.spells.performing import foresee, offer_picks
from rogueboard.systems.spells.targets import centre_of


@hook(197)
def pick_menu(w: World, spell: int, left: int, side: int) -> int:
    """`spell` is the caster and the ability. `left` counts the picks to come, or is a rectangle's first corner."""
    return 0


@hook(198)
def next_pick(w: World, spell: int, left: int, action: int) -> int:
    return 0


PICK_MENU, PICK_TASK = pick_menu.slot, next_pick.slot


@inline
def cast_of(w: World, piece: int, ability: int, aim: int) -> int:
    return caused_by(action_of(Ability(w, ability).verb, Position(w, piece).tile, aim, 0), ability)


@kernel
def is_safe_cast(w: World, piece: int, ability: int, centre: int, aim: int, check: bool, opening: bool) -> bool:
    side = Unit(w, piece).side
    if Ability(w, ability).harmless or not is_bound(w, side) or (Ability(w, ability).gentle and not check):
        return not check
    begin_luckless_trial(w)
    loose(w, piece, ability, centre, aim, opening)
    return ends_safely(w, side)


@kernel
def offer_far_corners(w: World, piece: int, ability: int, corner: int, check: bool, just_one: bool) -> None:
    near = Square(w, corner)
    for y in range(Board(w).height):
        files = shared_files(w, Unit(w, piece).side, near.y, y)
        files = files ^ 1 << near.x if files >> near.x & 1 else 0
        while files:
            far, files = tile_at(w, lowest_bit(files), y), files & files - 1
            works = Ability(w, ability).has_aura or foresee(w, piece, ability, NOBODY, corner, far) != 0
            if works and is_safe_cast(w, piece, ability, corner, far, check, True):
                offer(w, cast_of(w, piece, ability, far))
                if just_one:
                    return


@inline
def offer_corners(w: World, piece: int, ability: int, check: bool) -> None:
    for y in range(Board(w).height):
        files = 0
        for other_y in range(Board(w).height):
            files |= shared_files(w, Unit(w, piece).side, y, other_y)
        while files:
            first, corner, files = Offers(w).count, tile_at(w, lowest_bit(files), y), files & files - 1
            offer_far_corners(w, piece, ability, corner, check, True)
            Offer(w, first).action = cast_of(w, piece, ability, corner)  # In place of the far one, if any was offered


@inline
def offer_aims(w: World, piece: int, ability: int, centre: int) -> None:
    """A line is aimed at the first piece on it, or else at its last tile."""
    if Ability(w, ability).pick:
        offer_picks(w, piece, ability, NOBODY, centre)
    elif Ability(w, ability).shape != LINE:
        offer_if(w, 0, foresee(w, piece, ability, NOBODY, centre, 0) != 0)
    else:
        for row in range(Kind(w, KING).first_gait, Kind(w, KING).end_gait):
            aim, step = centre, Gait(w, row).step
            for _ in range(Ability(w, ability).range):
                if Square(w, aim + step).wall or (aim != centre and Tile(w, aim).unit != EMPTY):
                    break
                aim += step
            offer_if(w, aim, aim != centre and foresee(w, piece, ability, NOBODY, centre, aim) != 0)


@kernel
def offer_casts(w: World, piece: int, ability: int, left: int, check: bool, opening: bool) -> None:
    """Offer the spell's aims. `left` counts the picks that may follow, which may answer a check together with this one.

    A spell that would change nothing is no way to pass.
    """
    first, centre = Offers(w).count, centre_of(w, piece, ability, NOBODY)
    if Ability(w, ability).shape == RECTANGLE:
        offer_corners(w, piece, ability, check)
    elif centre:
        offer_aims(w, piece, ability, centre)
        end, Offers(w).count = Offers(w).count, first
        for row in range(first, end):
            aim, kept, Offers(w).count = Offer(w, row).action, Offers(w).count, end
            safe = is_safe_cast(w, piece, ability, centre, aim, check, opening)  # It borrows the rows above the aims.
            if check and left > 0 and not safe:
                safe = begins_an_escape(w, piece, ability, aim, left, opening)
            Offers(w).count = kept
            offer_if(w, cast_of(w, piece, ability, aim), safe)


@inline
def ask_for_pick(w: World, piece: int, ability: int, left: int) -> None:
    Match(w).aside = True
    ask(w, Unit(w, piece).side, PICK_MENU, PICK_TASK, piece << 8 | ability, left)


@kernel
def cast_at(w: World, piece: int, ability: int, aim: int, left: int, opening: bool) -> None:
    first = Offers(w).count
    loose(w, piece, ability, centre_of(w, piece, ability, NOBODY), aim, opening)
    if left > 0 and has(w, Unit, piece) and not Flow(w).over:
        offer_casts(w, piece, ability, left - 1, in_check(w, Unit(w, piece).side), False)
        if Offers(w).count > first:
            ask_for_pick(w, piece, ability, left)
        Offers(w).count = first


@inline
def begin_cast(w: World, action: int) -> None:
    piece, ability = Tile(w, source_of(action)).unit, detail_of(action)
    if Ability(w, ability).shape == RECTANGLE:
        ask_for_pick(w, piece, ability, target_of(action))
    else:
        cast_at(w, piece, ability, target_of(action), picks_of(w, piece, ability) - 1, True)


@pick_menu.rule()
def offer_next_pick(w: World, spell: int, left: int, side: int) -> int:
    if Ability(w, spell & 0xFF).shape == RECTANGLE:
        offer_far_corners(w, spell >> 8, spell & 0xFF, left, Match(w).check, False)
    else:
        check = in_check(w, side)
        offer_if(w, PASS, not check)
        offer_casts(w, spell >> 8, spell & 0xFF, left - 1, check, False)
    return 0


@next_pick.rule()
def pick_again(w: World, spell: int, left: int, action: int) -> int:
    Match(w).aside = False
    if Ability(w, spell & 0xFF).shape == RECTANGLE:
        loose(w, spell >> 8, spell & 0xFF, left, target_of(action), True)
    elif action != PASS:
        cast_at(w, spell >> 8, spell & 0xFF, target_of(action), left - 1, False)
    return 1
