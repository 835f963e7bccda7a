"""Generates and plays a turn's actions other than moves: casts, teleports through a gap, and summonses."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, lsb, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_CAST_REMOVAL,
    VERB_SUMMON,
    VERB_TELEPORT,
    detail_of,
    encode_action,
    source_of,
    target_of,
    verb_of,
    with_cause,
)
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    PAWN,
    Board,
    GameState,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import execute_action, generate_actions
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import spend_turn
from rogueboard.systems.board.units import teleport_unit
from rogueboard.systems.chess.attacks import in_check, must_avoid_check
from rogueboard.systems.chess.legal_movegen import forbids, has_legal_move
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.chess.referee import can_act
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_cast,
    character_has_trigger,
    has_trigger,
    is_boosted,
    may_cast,
)
from rogueboard.systems.spells.components import (
    CAPTURES,
    CAST,
    AbilityDef,
    Character,
    CharacterDef,
    CharacterUsed,
    EffectDef,
    Frozen,
    SideSpellState,
    SpellRules,
    TileMarkers,
)
from rogueboard.systems.spells.effects.pieces.shield import make_invulnerable
from rogueboard.systems.spells.effects.places.gap import opens_gaps
from rogueboard.systems.spells.effects.places.summon import is_first_rank, summon_piece
from rogueboard.systems.spells.effects.places.teleport import WARP
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.spawning import free_row
from rogueboard.systems.spells.tile_markers import marker_row, on_arrival
from rogueboard.systems.spells.trigger_queue import pick_count, run_trigger_queue
from rogueboard.systems.spells.turn.casts import begin_cast, generate_casts
from rogueboard.systems.spells.turn.check_evasion import generate_evading_captures


@kernel
def play_teleport_or_summon(w: World, action: int) -> None:
    """Teleport a piece to a gap, or buy a character, and fire what that sets off."""
    side = GameState(w).side
    if verb_of(action) == VERB_SUMMON:
        definition = CharacterDef(w, detail_of(action))
        SideSpellState(w, side).points -= definition.price
        summon_piece(w, side, definition.kind, detail_of(action), target_of(action))
    else:
        piece = Tile(w, source_of(action)).unit
        turns = EffectDef(w, CharacterDef(w, Character(w, piece).number).gap).amount + is_boosted(w, piece)
        teleport_unit(w, piece, target_of(action), WARP, BY_SPELL)
        on_arrival(w, piece)
        if turns:
            make_invulnerable(w, piece, turns)
    run_trigger_queue(w)


@kernel
def push_if_safe(w: World, action: int, is_safe: bool) -> None:
    """Push a teleport or a summons if it leaves the king safe. With `is_safe`, that needs no test."""
    if not is_safe:
        begin_legality_test(w)
        play_teleport_or_summon(w, action)
        is_safe = end_legality_test(w, GameState(w).side)
    if is_safe:
        push_action(w, action)


@inline
def generate_teleports(w: World, piece: int, side: int) -> None:
    """Push the piece's teleports to each of its side's gaps."""
    for y in range(Board(w).height):
        files = TileMarkers(w, marker_row(w, side, y)).gaps
        while files:
            action = encode_action(VERB_TELEPORT, Position(w, piece).tile, tile_at(w, lsb(files), y), 0)
            files &= files - 1
            push_if_safe(w, action, not must_avoid_check(w, side))


@inline
def can_be_summoned(w: World, number: int, side: int) -> bool:
    """Return whether the character is in the pool, is no king, and has not been used yet."""
    definition, used_by = CharacterDef(w, number), CharacterUsed(w, number).sides
    unused = used_by == 0 if SpellRules(w).unique else used_by >> side & 1 == 0
    return definition.in_pool and definition.kind != KING and unused


@kernel
def generate_summons(w: World, side: int) -> None:
    """Push the summonses that the side can afford: pawns onto its second rank, and other pieces onto its first."""
    cheapest = SideSpellState(w, side).points + 1
    for number in range(rows(w, CharacterUsed)):
        cheapest = min(cheapest, CharacterDef(w, number).price)
    if cheapest > SideSpellState(w, side).points or free_row(w, side) == NOBODY:
        return
    for tile in range(rows(w, Tile)):
        if Tile(w, tile).unit != EMPTY:
            continue
        on_second_rank = TileInfo(w, tile).double_step >> side & 1 == 1
        if on_second_rank or is_first_rank(w, tile, side):
            for number in range(rows(w, CharacterUsed)):
                definition = CharacterDef(w, number)
                fits = (definition.kind == PAWN) == on_second_rank
                if fits and definition.price <= SideSpellState(w, side).points and can_be_summoned(w, number, side):
                    push_if_safe(w, with_cause(encode_action(VERB_SUMMON, 0, tile, 0), number), not GameState(w).check)


@kernel
def generate_capture_chain_evasions(w: World, side: int) -> None:
    """Push the first captures of chains that end a check. As with moves, a boss forbids one only if a move is left."""
    first = ActionGen(w).count
    for piece in each(w, Character):
        if Unit(w, piece).side == side and has_trigger(w, piece, CAPTURES) and has(w, Piece, piece):
            generate_evading_captures(w, piece)
    only_way = ActionGen(w).count > first and not has_legal_move(w, side)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        push_action_if(w, action, only_way or not forbids(w, action, side))


@inline
def generate_piece_casts(w: World, piece: int, noisy_only: bool) -> None:
    """Push the casts that the character can pay for. The noisy ones are those that remove pieces."""
    for slot in range(ability_count(w, piece)):
        number = ability_in_slot(w, piece, slot)
        ability = AbilityDef(w, number)
        is_wanted = ability.trigger == CAST and (ability.verb == VERB_CAST_REMOVAL or not noisy_only)
        if is_wanted and ability.takes_turn and can_cast(w, piece, number):
            generate_casts(w, piece, number, pick_count(w, piece, number) - 1, GameState(w).check, True)


@generate_actions.rule(10)
def generate_spell_actions(w: World, a: int, b: int, side: int) -> int:
    """Push the side's legal casts, teleports and summonses, and the chains of captures that end a check."""
    noisy_only = ActionGen(w).noisy_only
    for piece in each(w, Character):
        if may_cast(w, piece, side):
            if character_has_trigger(w, piece, CAST):
                generate_piece_casts(w, piece, noisy_only)
            if opens_gaps(w, piece) and not noisy_only and not has(w, Frozen, piece):
                generate_teleports(w, piece, side)
    if SpellRules(w).summoning and not noisy_only and not SpellRules(w).barred >> side & 1:
        generate_summons(w, side)
    if GameState(w).check:
        generate_capture_chain_evasions(w, side)
    return 0


@can_act.rule()
def has_spell_action(w: World, side: int) -> bool:
    """Return whether the side has a spell action, which saves it from mate and stalemate."""
    first, check = ActionGen(w).count, GameState(w).check
    GameState(w).check = in_check(w, side)  # A cheat's fairness test asks before the referee has set this.
    generate_spell_actions(w, 0, 0, side)
    GameState(w).check = check
    found = ActionGen(w).count > first
    ActionGen(w).count = first
    return found


@execute_action.rule(10)
def play_spell_action(w: World, a: int, b: int, action: int) -> int:
    """Play the action if it is a cast, a teleport or a summons, and return 1 if it was."""
    if not VERB_CAST <= verb_of(action) <= VERB_SUMMON:
        return 0
    spend_turn(w)
    if verb_of(action) <= VERB_CAST_REMOVAL:
        begin_cast(w, action)
    else:
        play_teleport_or_summon(w, action)
    return 1
