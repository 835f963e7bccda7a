"""The draft in which the sides pick in turns from one pool, each within the same budget.

A character over the price cap has no equal, so whoever picks her gives her to every side.
"""

from rogueboard.ecs.columns import I8, I16, Scratch, Static
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import popcount, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, on_new_game, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, Board
from rogueboard.systems.spells.components import MAX_POINTS, NONE, CharacterDef, CharacterUsed, SpellRules
from rogueboard.systems.spells.draft import assign_to_random_piece, plain_kinds, remember_draft
from rogueboard.systems.spells.trigger_queue import pop_random_choice


class DraftRules(Static, slot=622):
    """The scenario's `spells.budget` and `spells.price_cap`."""

    budget: I16
    price_cap: I16


class DraftPrice(Static, slot=623):
    """Each character's price."""

    price: I16


class PresetPick(Static, slot=624):
    """For each turn of the draft, the character that `spells.picks` names, or NONE."""

    character: I8


class Drafter(Scratch, slot=625):
    """How far each side has come in the draft."""

    picks: I16
    left: I16  # Of its budget


@inline
def is_drafter(w: World, side: int) -> bool:
    """Return whether the side takes part in the draft."""
    return SpellRules(w).drafters >> side & 1 == 1


@inline
def begin_draft(w: World) -> None:
    """Give each side its budget."""
    for side in range(Board(w).sides):
        Drafter(w, side).picks, Drafter(w, side).left = 0, DraftRules(w).budget


@inline
def is_shared(w: World, side: int, number: int) -> bool:
    """Return whether the side's pick of the character would give her to every side. Only a first pick can."""
    rules, kind = SpellRules(w), CharacterDef(w, number).kind
    if DraftPrice(w, number).price <= DraftRules(w).price_cap or Drafter(w, side).picks:
        return False
    shared = popcount(rules.drafters) > 1 and not rules.unique
    for other in range(Board(w).sides):
        if is_drafter(w, other) and not (Drafter(w, other).picks < rules.draft and plain_kinds(w, other) >> kind & 1):
            shared = False
    return shared


@inline
def is_available(w: World, number: int, kinds: int, sides: int) -> bool:
    """Return whether the character is in the pool, is one of the `kinds`, and is with none of the `sides` (bits)."""
    definition = CharacterDef(w, number)
    return definition.in_pool and kinds >> definition.kind & 1 == 1 and CharacterUsed(w, number).sides & sides == 0


@kernel
def push_affordable(w: World, side: int, kinds: int, sides: int) -> None:
    """Push the available characters that the side can pay for, or would share."""
    most = min(Drafter(w, side).left, DraftRules(w).price_cap)
    for number in range(rows(w, DraftPrice)):
        if is_available(w, number, kinds, sides):
            push_action_if(w, number, DraftPrice(w, number).price <= most or is_shared(w, side, number))


@kernel
def push_offers_among(w: World, side: int, kinds: int) -> None:
    """Push the characters of those `kinds` that the side may pick.

    If the pool has none that it can pay for, it may take a rival's too, or failing that the cheapest of all.
    """
    first, sides, cheapest = ActionGen(w).count, -1 if SpellRules(w).unique else 1 << side, MAX_POINTS
    push_affordable(w, side, kinds, -1)
    if ActionGen(w).count == first:
        push_affordable(w, side, kinds, sides)
    if ActionGen(w).count == first:
        for number in range(rows(w, DraftPrice)):
            if is_available(w, number, kinds, sides):
                cheapest = min(cheapest, DraftPrice(w, number).price)
        for number in range(rows(w, DraftPrice)):
            push_action_if(w, number, is_available(w, number, kinds, sides) and DraftPrice(w, number).price == cheapest)


@inline
def push_offers(w: World, side: int) -> None:
    """Push the characters that the side may pick now."""
    first, kinds = ActionGen(w).count, plain_kinds(w, side)
    if SpellRules(w).crowned and Drafter(w, side).picks == 0:
        push_offers_among(w, side, kinds & 1 << KING)
    if ActionGen(w).count == first:
        push_offers_among(w, side, kinds)


@kernel
def side_to_pick(w: World) -> int:
    """Return the side whose turn it is, or NONE at the end. Every other round goes in the opposite order."""
    chosen, fewest, first = NONE, SpellRules(w).draft, ActionGen(w).count
    for side in range(Board(w).sides):
        picks = Drafter(w, side).picks
        if is_drafter(w, side) and (picks < fewest or (picks == fewest and picks & 1 and chosen != NONE)):
            push_offers(w, side)
            if ActionGen(w).count > first:
                chosen, fewest = side, picks
            ActionGen(w).count = first
    return chosen


@kernel
def choose_pick(w: World, side: int) -> int:
    """Return a random pick for the side, among those that leave it no more than its later picks are likely to spend."""
    first, size, dearest = ActionGen(w).count, SpellRules(w).draft, 0
    push_offers(w, side)
    for row in range(first, ActionGen(w).count):
        if not is_shared(w, side, ActionList(w, row).action):
            dearest = max(dearest, DraftPrice(w, ActionList(w, row).action).price)
    # A later pick is counted on for one and a half even shares of the budget.
    later = (size - Drafter(w, side).picks - 1) * 3 * DraftRules(w).budget // (2 * size)
    least = min(dearest, Drafter(w, side).left - later)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        number = ActionList(w, row).action
        push_action_if(w, number, DraftPrice(w, number).price >= least)
    return pop_random_choice(w, first)


@kernel
def take_turn(w: World, side: int, wanted: int) -> int:
    """Pick the `wanted` character for the side, or a random one if that is NONE, and return her."""
    number = choose_pick(w, side)  # It always rolls, so that naming the seed's own pick leaves the game as it was.
    if wanted != NONE:
        number = wanted
    shared = is_shared(w, side, number)
    if not shared:
        Drafter(w, side).left = max(0, Drafter(w, side).left - DraftPrice(w, number).price)
    for taker in range(Board(w).sides):
        if taker == side or (shared and is_drafter(w, taker)):
            Drafter(w, taker).picks += 1
            assign_to_random_piece(w, taker, number)
    return number


@on_new_game.rule(-2)
def draft_in_turns(w: World) -> None:
    """Play the picks that the scenario names, and leave the rest to chance."""
    begin_draft(w)
    for turn in range(rows(w, PresetPick)):
        side = side_to_pick(w)
        if side != NONE:
            take_turn(w, side, PresetPick(w, turn).character)
    remember_draft(w)


def offers(w: World, side: int) -> list[int]:
    """Return the characters that the side may pick now."""
    first = ActionGen(w).count
    push_offers(w, side)
    end, ActionGen(w).count = ActionGen(w).count, first
    return [ActionList(w, row).action for row in range(first, end)]


def refusal(w: World, side: int, number: int, name: str) -> str:
    """Return why the side may not pick the character, who has that name, or an empty string if it may."""
    if side == NONE:
        return f"the draft is over before {name} can be picked"
    if number in offers(w, side):
        return ""
    price, left = DraftPrice(w, number).price, Drafter(w, side).left
    if not CharacterDef(w, number).in_pool:
        return f"{name} is not in the pool"
    if CharacterUsed(w, number).sides:
        return f"{name} has been picked already"
    if not plain_kinds(w, side) >> CharacterDef(w, number).kind & 1:
        return f"there is no piece left for {name} to be"
    if price > DraftRules(w).price_cap:
        return f"{name} is too strong for one side, and can only be shared as a first pick"
    return f"{name} costs {price}, and the budget has {left} left" if price > left else "a king must be picked first"
