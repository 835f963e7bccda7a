"""The bots' evaluation, move ordering and position hash for spells. None of it changes the rules."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, popcount
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_CAST_REMOVAL,
    VERB_MOVE,
    VERB_SUMMON,
    VERB_TELEPORT,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    PAWN_VALUE,
    Board,
    Invulnerable,
    Position,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import action_gain, evaluate, hash_rule_state, move_order_score
from rogueboard.systems.spells.characters import ability_in_slot, charge_row, is_boosted
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    NONE,
    REACTION,
    RECTANGLE,
    AbilityCharges,
    AbilityDef,
    Aura,
    Character,
    CharacterDef,
    Energy,
    Fallen,
    Frozen,
    Puppeteer,
    SideSpellState,
    SpellRules,
    TileMarkers,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.common import SMALL_VALUE, SPELL_POINT_VALUE, capped_piece_value, value_for_side
from rogueboard.systems.spells.effects.holds import immobilise_value
from rogueboard.systems.spells.effects.pieces.enrage import Angry
from rogueboard.systems.spells.effects.places.aura import AURA_VALUE
from rogueboard.systems.spells.effects.places.gap import opens_gaps
from rogueboard.systems.spells.resolve import dry_run_ability
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.tile_markers import marker_row
from rogueboard.systems.spells.trigger_queue import pick_count
from rogueboard.systems.spells.turn.casts import PICK_TASK

OPEN_GAP_VALUE = 45  # For a side's first gap only
MARKER_PAIR_VALUE = 6  # For each of the first few markers that share a rank or file with another
USEFUL_POINTS = 15  # Without summoning, a side has no use for more.
PROMOTION_VALUE = 8 * PAWN_VALUE  # What a pawn gains by becoming a queen


@inline
def marker_value(w: World, piece: int, side: int) -> int:
    """Return the value of the side's gaps and markers to the piece.

    A rectangle is too far off for a search to see, so each step towards one counts.
    """
    gaps = files = pairs = 0
    for y in range(Board(w).height):
        rank = TileMarkers(w, marker_row(w, side, y))
        gaps |= rank.gaps
        pairs += (popcount(rank.markers) > 1) + popcount(files & rank.markers)
        files |= rank.markers
    leaves_markers = CharacterDef(w, Character(w, piece).number).leaves_markers
    return OPEN_GAP_VALUE * (gaps != 0 and opens_gaps(w, piece)) + MARKER_PAIR_VALUE * min(4, pairs) * leaves_markers


@inline
def character_value(w: World, piece: int, side: int) -> int:
    """Return what a character's abilities, charges and statuses add to the value of her piece."""
    worth, barred = SMALL_VALUE * has(w, Angry, piece), SpellRules(w).barred >> side & 1
    for slot in range(CharacterDef(w, Character(w, piece).number).own):
        ability = AbilityDef(w, ability_in_slot(w, piece, slot))
        charges = AbilityCharges(w, ABILITY_SLOTS * piece + slot).count
        if ability.charges == NONE:
            worth += ability.worth
        elif ability.trigger > REACTION or not barred:
            recasts = ability.cost != NONE and charges != NONE  # It can be cast again for as long as the piece lives.
            worth += ability.worth * min(max(0, charges), 3) + (ability.worth >> 1) * recasts
    definition = CharacterDef(w, Character(w, piece).number)
    if definition.leaves_markers or definition.gap != NONE:
        worth += marker_value(w, piece, side)
    return worth + AURA_VALUE * has(w, Aura, piece) + SMALL_VALUE * is_boosted(w, piece)


@evaluate.rule()
def evaluate_spells(w: World, side: int) -> int:
    """Return the side's lead in characters, holds, returning pieces and spell points."""
    score = 0
    for piece in each(w, Character):
        score += value_for_side(w, Unit(w, piece).side, side, character_value(w, piece, Unit(w, piece).side))
    for piece in each(w, Frozen):
        score -= value_for_side(w, Unit(w, piece).side, side, immobilise_value(w, piece, Frozen(w, piece).turns))
    for piece in each(w, Fallen):
        score += value_for_side(w, Unit(w, piece).side, side, capped_piece_value(w, piece) * 3 >> 2)
    for owner in range(Board(w).sides):
        points = 0 if SpellRules(w).barred >> owner & 1 else SideSpellState(w, owner).points
        useful = 2 * points if SpellRules(w).summoning else min(points, USEFUL_POINTS)
        score += value_for_side(w, owner, side, SPELL_POINT_VALUE * useful)
    return score


@kernel
def cast_order_score(w: World, piece: int, number: int, aim: int) -> int:
    """Return the estimated gain from casting the ability at that aim, less its price."""
    ability, frame = AbilityDef(w, number), Continuation(w, SchedulerState(w).depth - 1)
    has_charge = AbilityCharges(w, charge_row(w, piece, number)).count != 0
    price = ability.worth if has_charge else SPELL_POINT_VALUE * max(0, ability.cost)
    if ability.trigger == REACTION:
        move = TriggerQueue(w).move
        victim, mover = Tile(w, target_of(move)).unit, Tile(w, source_of(move)).unit
        saved = capped_piece_value(w, victim) if victim >= 0 and Unit(w, victim).side == Unit(w, piece).side else 0
        if promotion_of(move):
            saved += PROMOTION_VALUE
        if aim != Position(w, mover).tile:  # Prefer to cancel the move altogether.
            price += SMALL_VALUE
        return saved - price
    if ability.shape == RECTANGLE:
        if frame.task != PICK_TASK:
            return SMALL_VALUE
        files, ranks = TileInfo(w, aim).x - TileInfo(w, frame.b).x, TileInfo(w, aim).y - TileInfo(w, frame.b).y
        return dry_run_ability(w, piece, number, NOBODY, frame.b, aim) + abs(files * ranks)
    worth = dry_run_ability(w, piece, number, NOBODY, centre_of(w, piece, number, NOBODY), aim)
    return worth if frame.task == PICK_TASK else worth * max(1, pick_count(w, piece, number)) - price


@move_order_score.rule()
def spell_order_score(w: World, action: int) -> int:
    """Return a bonus that makes the search try a cast, a summons or the capture of a character early."""
    verb, piece, victim = verb_of(action), Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    if verb == VERB_MOVE and has(w, Character, victim):
        return character_value(w, victim, Unit(w, victim).side) >> 1
    if verb == VERB_SUMMON:
        return PAWN_VALUE * UnitKind(w, CharacterDef(w, detail_of(action)).kind).worth >> 2
    if verb == VERB_TELEPORT:
        return SMALL_VALUE
    if not VERB_CAST <= verb <= VERB_CAST_REMOVAL:
        return 0
    score = cast_order_score(w, piece, detail_of(action), target_of(action))
    # A spell with dozens of aims, each of little worth, must not crowd out the moves.
    if 0 < score < 2 * SMALL_VALUE and Continuation(w, SchedulerState(w).depth - 1).task != PICK_TASK:
        return 0
    return score


@action_gain.rule()
def expect_spells(w: World, action: int) -> int:
    """Have a rated bot expect of a cast, a summons or the capture of a character what the search does."""
    return spell_order_score(w, action)


@hash_rule_state.rule()
def spells_position_key(w: World) -> int:
    """Return a hash of all the state of spells, for the search and for draws by repetition."""
    total = 0
    for piece in each(w, Character):
        state = Character(w, piece).number << 2 | has(w, Angry, piece) << 1 | (Character(w, piece).gait != 0)
        for slot in range(CharacterDef(w, Character(w, piece).number).own):
            state = state << 8 | AbilityCharges(w, ABILITY_SLOTS * piece + slot).count & 0xFF
        total ^= hash_mix(state, Position(w, piece).tile << 8 | Energy(w, piece).left * has(w, Energy, piece))
    for piece in each(w, Frozen):
        total ^= hash_mix(-1 - Frozen(w, piece).turns, Position(w, piece).tile)
    for piece in each(w, Invulnerable):
        total ^= hash_mix(-200 - Invulnerable(w, piece).turns, Position(w, piece).tile)
    for piece in each(w, Puppeteer):
        if Puppeteer(w, piece).doll != NOBODY:
            total ^= hash_mix(-400 - Position(w, piece).tile, Position(w, Puppeteer(w, piece).doll).tile)
    for piece in each(w, Aura):
        aura = Aura(w, piece)
        total ^= hash_mix(aura.left << 24 | aura.right << 16 | aura.bottom << 8 | aura.top, -Position(w, piece).tile)
    for piece in each(w, Fallen):
        total ^= hash_mix(-300, Character(w, piece).home)
    for side in range(Board(w).sides):
        total ^= hash_mix(SideSpellState(w, side).marker_hash + side, SideSpellState(w, side).points)
    return total >> 8
