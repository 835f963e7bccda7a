"""Reads and updates what a character has: abilities, charges, labels and a way of moving."""

from rogueboard.ecs.events import LOG_COUNT, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    KING,
    UNLIMITED_RANGE,
    Army,
    Board,
    MovementOverride,
    Piece,
    Position,
    Royal,
    Unit,
)
from rogueboard.systems.board.reasons import LEGAL, declare_reason
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    NONE,
    AbilityCharges,
    AbilityCooldown,
    AbilityDef,
    AbilityRound,
    AbilitySlot,
    AbilityUses,
    Aura,
    Character,
    CharacterDef,
    Condition,
    Energy,
    Frozen,
    KindInfo,
    SharedCharges,
    SideSpellState,
    SpellRules,
    StateLabels,
    TerrainOwner,
)
from rogueboard.systems.spells.events import ABILITY, BY_SPELL
from rogueboard.systems.terrain.components import BY_TERRAIN

SPELL_BARRED = declare_reason("spell-barred", "your side may not use {ability}")
USED_UP = declare_reason("used-up", "{ability} has been used up")
TOO_COSTLY = declare_reason("too-costly", "{ability} costs {cost}, and you have {points}; captures earn more")
COOLING_DOWN = declare_reason("cooling-down", "{ability} is not ready again yet")
ONE_A_TURN = declare_reason("one-a-turn", "you have cast a spell this turn already, and must now move")
CONDITION_UNMET = declare_reason("condition-unmet", "the condition of {ability} is not met")


@hook(474)
def state_labels(w: World, unit: int) -> int:
    """Return the bits of the STATE_LABELS that fit the unit."""
    return 0


@hook(475)
def fails_condition(w: World, owner: int, ability: int) -> bool:
    """Return whether the ability's `when` or `unless` keeps it from firing now."""
    return False


@inline
def ability_count(w: World, piece: int) -> int:
    """Return how many abilities the character has."""
    return CharacterDef(w, Character(w, piece).number).abilities


@inline
def ability_in_slot(w: World, piece: int, slot: int) -> int:
    """Return the row of `AbilityDef` for one of the character's abilities."""
    return AbilitySlot(w, CharacterDef(w, Character(w, piece).number).first_slot + slot).ability


@inline
def character_has_trigger(w: World, character: int, trigger: int) -> bool:
    """Return whether the character has an ability with that trigger."""
    return CharacterDef(w, Character(w, character).number).triggers >> trigger & 1 == 1


@inline
def has_trigger(w: World, piece: int, trigger: int) -> bool:
    """Return whether the piece is a character that has an ability with that trigger."""
    return has(w, Character, piece) and character_has_trigger(w, piece, trigger)


@inline
def is_named(w: World, piece: int) -> bool:
    """Return whether the piece is a named character, or was one when it left the board."""
    return Character(w, piece).home != 0 and CharacterDef(w, Character(w, piece).number).is_named


@inline
def is_enemy(w: World, unit: int) -> bool:
    """Return whether the unit is of an enemy type. It may have left the board."""
    return KindInfo(w, Unit(w, unit).kind).is_enemy


@inline
def terrain_row(w: World) -> int:
    """Return the unit row that stands in for a tile of terrain while its ability fires. No unit ever has it."""
    return rows(w, Unit) - 1


@inline
def is_terrain(w: World, owner: int) -> bool:
    """Return whether the owner is a tile of terrain."""
    return rows(w, TerrainOwner) > 0 and owner == terrain_row(w)


@inline
def has_ability(w: World, owner: int, ability: int) -> bool:
    """Return whether the owner still has an ability that it has begun to use. A change of kind may have taken it."""
    if rows(w, AbilityRound) == 0 or is_terrain(w, owner):
        return True
    found = False
    for slot in range(ability_count(w, owner) if Character(w, owner).home else 0):
        found |= ability_in_slot(w, owner, slot) == ability
    return found


@inline
def select_terrain(w: World, tile: int) -> None:
    """Make `terrain_row` stand in for the terrain on that tile. It sees the board as White does."""
    here = Position(w, terrain_row(w))
    here.tile, here.x = tile, NOWHERE  # With no file, it is in no aura.
    Character(w, terrain_row(w)).number = TerrainOwner(w, tile).character


@inline
def acting_unit(w: World, owner: int) -> int:
    """Return the unit that gets the credit for what the owner does, which for terrain is NOBODY."""
    return NOBODY if is_terrain(w, owner) else owner


@kernel
def relic_bearer(w: World, side: int) -> int:
    """Return the piece from which the side casts its relics: its king, or else its first piece, or NOBODY."""
    king = Army(w, side).king
    if has(w, Royal, king) and Unit(w, king).side == side:
        return king
    for piece in each(w, Piece):
        if Unit(w, piece).side == side:
            return piece
    return NOBODY


@inline
def labels_of(w: World, piece: int) -> int:
    """Return, as bits, the labels that filters know the piece by: its kind, its character, her tags and its state."""
    own = CharacterDef(w, Character(w, piece).number).labels if Character(w, piece).home else 0
    if rows(w, StateLabels):
        own |= state_labels(w, piece)
    return own | KindInfo(w, Unit(w, piece).kind).labels


@inline
def can_trigger(w: World, other: int, ability: int) -> bool:
    """Return whether the other piece may trigger the ability, according to the ability's `by` filter."""
    return AbilityDef(w, ability).by == 0 or (other != NOBODY and labels_of(w, other) & AbilityDef(w, ability).by != 0)


@inline
def shared_row(w: World, number: int) -> int:
    """Return the row of `AbilityCharges` for a row of `SharedCharges`."""
    return rows(w, AbilityCharges) - 1 - number


@inline
def slot_row(w: World, piece: int, slot: int) -> int:
    """Return the row of `AbilityCharges` for the ability in one of the owner's slots."""
    if rows(w, SharedCharges):
        if is_terrain(w, piece):
            return shared_row(w, TerrainOwner(w, Position(w, piece).tile).first_charge + slot)
        if slot >= CharacterDef(w, Character(w, piece).number).own:
            return shared_row(w, AbilityDef(w, ability_in_slot(w, piece, slot)).first_charge + Unit(w, piece).side)
    return ABILITY_SLOTS * piece + slot


@inline
def turns_to_cool(w: World, row: int) -> int:
    """Return the rounds until the ability with that row of `AbilityCharges` has cooled down."""
    return max(0, AbilityCooldown(w, row).ready - AbilityRound(w).number) if rows(w, AbilityCooldown) else 0


@inline
def is_barred(w: World, piece: int, ability: int) -> bool:
    """Return whether the ability never fires for the piece's side, or is a relic that another piece bears."""
    definition, side = AbilityDef(w, ability), Unit(w, piece).side
    if definition.barred >> side & 1:
        return True
    return rows(w, SharedCharges) > 0 and definition.needs_bearer and piece != relic_bearer(w, side)


@inline
def charge_row(w: World, piece: int, ability: int) -> int:
    """Return the row of `AbilityCharges` for an ability, which the piece must have."""
    slot = 0
    while ability_in_slot(w, piece, slot) != ability:
        slot += 1
    return slot_row(w, piece, slot)


@inline
def check_price(w: World, piece: int, ability: int) -> int:
    """Return LEGAL if the piece can pay for its ability, with a charge or else with points, or the reason why not."""
    row = charge_row(w, piece, ability)
    charges, cost = AbilityCharges(w, row).count, AbilityDef(w, ability).cost
    if is_barred(w, piece, ability):
        return SPELL_BARRED
    if turns_to_cool(w, row):
        return COOLING_DOWN
    if rows(w, AbilityRound) and AbilityRound(w).has_cast and not AbilityDef(w, ability).takes_turn:
        return ONE_A_TURN
    if charges:
        return LEGAL if charges > 0 else USED_UP
    if AbilityDef(w, ability).charges == NONE:
        return LEGAL
    if cost == NONE:
        return USED_UP
    return LEGAL if cost <= SideSpellState(w, Unit(w, piece).side).points else TOO_COSTLY


@inline
def can_afford(w: World, piece: int, ability: int) -> bool:
    """Return whether the piece could pay for the ability, if its condition were met."""
    return check_price(w, piece, ability) == LEGAL


@inline
def check_payment(w: World, piece: int, ability: int) -> int:
    """Return LEGAL if the piece can pay for its ability and meets its condition, or the reason why not."""
    reason = check_price(w, piece, ability)
    return CONDITION_UNMET if rows(w, Condition) and reason == LEGAL and fails_condition(w, piece, ability) else reason


@inline
def can_pay(w: World, piece: int, ability: int) -> bool:
    """Return whether the piece can pay the ability's cost, and meets its condition."""
    return check_payment(w, piece, ability) == LEGAL


@inline
def pay_for_ability(w: World, piece: int, ability: int) -> None:
    """Spend a charge, or else the ability's cost in points, and start its cooldown."""
    row = charge_row(w, piece, ability)
    charges = AbilityCharges(w, row)
    if rows(w, AbilityCooldown) and AbilityDef(w, ability).cooldown:
        AbilityCooldown(w, row).ready = AbilityRound(w).number + AbilityDef(w, ability).cooldown + 1
    if charges.count:
        charges.count -= 1
    elif AbilityDef(w, ability).charges != NONE:
        SideSpellState(w, Unit(w, piece).side).points -= AbilityDef(w, ability).cost
    if AbilityDef(w, ability).once:
        charges.count = NONE


@inline
def may_cast(w: World, piece: int, side: int) -> bool:
    """Return whether the unit is a piece of the side's, and the side is not barred from casting."""
    return Unit(w, piece).side == side and has(w, Piece, piece) and not SpellRules(w).barred >> side & 1


@inline
def is_silenced(w: World, piece: int, ability: int) -> bool:
    """Return whether a hold keeps the piece from casting the ability. A relic is its side's, so no hold stops that."""
    return has(w, Frozen, piece) and not AbilityDef(w, ability).needs_bearer


@inline
def can_cast(w: World, piece: int, ability: int) -> bool:
    """Return whether the piece is free to cast the ability, and can pay for it."""
    return not is_silenced(w, piece, ability) and can_pay(w, piece, ability)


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
    cause = BY_TERRAIN if is_terrain(w, piece) else BY_SPELL
    emit(w, ABILITY, cause, acting_unit(w, piece), other, Position(w, piece).tile, aim, ability)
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
    is_own_kind = kind > KING and has(w, Piece, piece)
    mark(w, MovementOverride, piece, is_own_kind or override.kind != kind or override.range != UNLIMITED_RANGE)
