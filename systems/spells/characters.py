"""Reads and updates what a character has: abilities, charges, labels and a way of moving."""

from rogueboard.ecs.events import LOG_COUNT, NOBODY, EventLog, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import KING, UNLIMITED_RANGE, Board, MovementOverride, Position, Unit
from rogueboard.systems.board.reasons import LEGAL, declare_reason
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    NONE,
    AbilityCharges,
    AbilityDef,
    AbilitySlot,
    AbilityUses,
    Aura,
    Character,
    CharacterDef,
    Energy,
    Frozen,
    SideSpellState,
    SpellRules,
)
from rogueboard.systems.spells.events import ABILITY, BY_SPELL

SPELL_BARRED = declare_reason("spell-barred", "your side may not use {ability}")
USED_UP = declare_reason("used-up", "{ability} has been used up")
TOO_COSTLY = declare_reason("too-costly", "{ability} costs {cost}, and you have {points}; captures earn more")


@inline
def ability_count(w: World, piece: int) -> int:
    """Return how many abilities the character has."""
    return CharacterDef(w, Character(w, piece).number).abilities


@inline
def ability_in_slot(w: World, piece: int, slot: int) -> int:
    """Return the row of `AbilityDef` for one of the character's abilities."""
    return AbilitySlot(w, ABILITY_SLOTS * Character(w, piece).number + slot).ability


@inline
def has_trigger(w: World, piece: int, trigger: int) -> bool:
    """Return whether the piece is a character that has an ability with that trigger."""
    return has(w, Character, piece) and CharacterDef(w, Character(w, piece).number).triggers >> trigger & 1 == 1


@inline
def labels_of(w: World, piece: int) -> int:
    """Return, as bits, the labels that filters know the piece by: its kind, its character and her tags."""
    own = CharacterDef(w, Character(w, piece).number).labels if Character(w, piece).home else 0
    return own | (1 << Unit(w, piece).kind if Unit(w, piece).kind <= KING else 0)


@inline
def can_trigger(w: World, other: int, ability: int) -> bool:
    """Return whether the other piece may trigger the ability, according to the ability's `by` filter."""
    return AbilityDef(w, ability).by == 0 or (other != NOBODY and labels_of(w, other) & AbilityDef(w, ability).by != 0)


@inline
def charge_row(w: World, piece: int, ability: int) -> int:
    """Return the row of `AbilityCharges` for an ability, which the piece must have."""
    slot = 0
    while ability_in_slot(w, piece, slot) != ability:
        slot += 1
    return ABILITY_SLOTS * piece + slot


@inline
def check_payment(w: World, piece: int, ability: int) -> int:
    """Return LEGAL if the piece can pay for its ability, with a charge or else with points, or the reason why not."""
    charges, cost = AbilityCharges(w, charge_row(w, piece, ability)).count, AbilityDef(w, ability).cost
    if AbilityDef(w, ability).barred >> Unit(w, piece).side & 1:
        return SPELL_BARRED
    if charges:
        return LEGAL if charges > 0 else USED_UP
    if AbilityDef(w, ability).charges == NONE:
        return LEGAL
    if cost == NONE:
        return USED_UP
    return LEGAL if cost <= SideSpellState(w, Unit(w, piece).side).points else TOO_COSTLY


@inline
def can_pay(w: World, piece: int, ability: int) -> bool:
    """Return whether the piece can pay the ability's cost."""
    return check_payment(w, piece, ability) == LEGAL


@inline
def pay_for_ability(w: World, piece: int, ability: int) -> None:
    """Spend a charge, or else the ability's cost in points."""
    charges = AbilityCharges(w, charge_row(w, piece, ability))
    if charges.count:
        charges.count -= 1
    elif AbilityDef(w, ability).charges != NONE:
        SideSpellState(w, Unit(w, piece).side).points -= AbilityDef(w, ability).cost
    if AbilityDef(w, ability).once:
        charges.count = NONE


@inline
def may_cast(w: World, piece: int, side: int) -> bool:
    """Return whether the piece is the side's, is not held, and is not barred from casting."""
    return Unit(w, piece).side == side and not has(w, Frozen, piece) and not SpellRules(w).barred >> side & 1


@inline
def is_boosted(w: World, piece: int) -> bool:
    """Return whether the piece stands in an aura of its side's."""
    here = Position(w, piece)
    for holder in each(w, Aura):
        aura = Aura(w, holder)
        inside = aura.left <= here.x <= aura.right and aura.bottom <= here.y <= aura.top
        if inside and Unit(w, holder).side == Unit(w, piece).side:
            return True
    return False


@kernel
def emit_ability(w: World, piece: int, ability: int, other: int, aim: int) -> None:
    """Announce that the piece's ability fires, and count it in a batch."""
    emit(w, ABILITY, BY_SPELL, piece, other, Position(w, piece).tile, aim, ability)
    if EventLog(w).mode == LOG_COUNT:
        AbilityUses(w, ability).count += 1


@kernel
def update_movement(w: World, piece: int) -> None:
    """Set the piece's `MovementOverride`. Call it after any change to its kind, its hold or its energy."""
    override, kind = MovementOverride(w, piece), Unit(w, piece).kind
    own_moves = Character(w, piece).gait if has(w, Character, piece) else 0
    override.kind = own_moves if own_moves else kind
    if has(w, Frozen, piece):
        override.range = 0
    elif has(w, Energy, piece) and Energy(w, piece).left < max(Board(w).width, Board(w).height) - 1:
        override.range = Energy(w, piece).left
    else:
        override.range = UNLIMITED_RANGE
    mark(w, MovementOverride, piece, override.kind != kind or override.range != UNLIMITED_RANGE)
