"""What a side may do with its turn besides a move: cast a spell, step through a gap, or summon a character."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, lsb, rows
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
from rogueboard.systems.board.components import EMPTY, KING, PAWN, Board, GameState, Position, Tile, TileInfo, Unit
from rogueboard.systems.board.hooks import execute_action, generate_actions
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import spend_turn
from rogueboard.systems.board.units import move_unit
from rogueboard.systems.chess.attacks import in_check, must_avoid_check
from rogueboard.systems.chess.legal_movegen import forbids, has_legal_move
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.chess.referee import can_act
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_pay,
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
    SideSpellState,
    SpellRules,
    TileMarkers,
)
from rogueboard.systems.spells.effects.pieces import make_invulnerable
from rogueboard.systems.spells.effects.places import is_first_rank
from rogueboard.systems.spells.events import BY_SPELL, WARP
from rogueboard.systems.spells.spawning import free_row, summon_piece
from rogueboard.systems.spells.tile_markers import marker_row, on_arrival, opens_gaps
from rogueboard.systems.spells.trigger_queue import pick_count, run_trigger_queue
from rogueboard.systems.spells.turn.casts import begin_cast, generate_casts
from rogueboard.systems.spells.turn.check_evasion import generate_evading_captures


@kernel
def play_teleport_or_summon(w: World, action: int) -> None:
    """Play a teleport or a summons."""
    side = GameState(w).side
    if verb_of(action) == VERB_SUMMON:
        persona = CharacterDef(w, detail_of(action))
        SideSpellState(w, side).points -= persona.price
        summon_piece(w, side, persona.kind, detail_of(action), target_of(action))
    else:
        piece = Tile(w, source_of(action)).unit
        turns = EffectDef(w, CharacterDef(w, Character(w, piece).number).gap).amount + is_boosted(w, piece)
        move_unit(w, piece, target_of(action), WARP, BY_SPELL)
        on_arrival(w, piece)
        if turns:
            make_invulnerable(w, piece, turns)
    run_trigger_queue(w)


@kernel
def push_if_safe(w: World, action: int, sure: bool) -> None:
    if not sure:
        begin_legality_test(w)
        play_teleport_or_summon(w, action)
        sure = end_legality_test(w, GameState(w).side)
    if sure:
        push_action(w, action)


@inline
def generate_teleports(w: World, piece: int, side: int) -> None:
    for y in range(Board(w).height):
        files = TileMarkers(w, marker_row(w, side, y)).gaps
        while files:
            tile, files = tile_at(w, lsb(files), y), files & files - 1
            push_if_safe(
                w, encode_action(VERB_TELEPORT, Position(w, piece).tile, tile, 0), not must_avoid_check(w, side)
            )


@inline
def can_be_summoned(w: World, number: int, side: int) -> bool:
    persona, had = CharacterDef(w, number), CharacterUsed(w, number).sides
    unused = had == 0 if SpellRules(w).unique else had >> side & 1 == 0
    return persona.in_pool and persona.kind != KING and unused


@kernel
def generate_summons(w: World, side: int) -> None:
    """An officer comes onto the first rank, and a pawn onto the second."""
    cheapest = SideSpellState(w, side).points + 1
    for number in range(rows(w, CharacterDef)):
        cheapest = min(cheapest, CharacterDef(w, number).price)
    for tile in range(
        rows(w, Tile) if cheapest <= SideSpellState(w, side).points and free_row(w, side) != NOBODY else 0
    ):
        if Tile(w, tile).unit == EMPTY:
            second = TileInfo(w, tile).double_step >> side & 1 == 1
            for number in range(rows(w, CharacterDef) if second or is_first_rank(w, tile, side) else 0):
                persona = CharacterDef(w, number)
                fits = (persona.kind == PAWN) == second and persona.price <= SideSpellState(w, side).points
                if fits and can_be_summoned(w, number, side):
                    push_if_safe(w, with_cause(encode_action(VERB_SUMMON, 0, tile, 0), number), not GameState(w).check)


@kernel
def generate_capture_chain_evasions(w: World, side: int) -> None:
    """Offer the first captures of chains that end a check. As with moves, a boss forbids one only if a move is left."""
    first = ActionGen(w).count
    for piece in each(w, Character):
        if Unit(w, piece).side == side and has_trigger(w, piece, CAPTURES):
            generate_evading_captures(w, piece)
    only_way = ActionGen(w).count > first and not has_legal_move(w, side)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        push_action_if(w, action, only_way or not forbids(w, action, side))


@generate_actions.rule(10)
def generate_spell_actions(w: World, a: int, b: int, side: int) -> int:
    loud = ActionGen(w).noisy_only
    for piece in each(w, Character):
        if may_cast(w, piece, side):
            for place in range(ability_count(w, piece) if has_trigger(w, piece, CAST) else 0):
                number = ability_in_slot(w, piece, place)
                ability = AbilityDef(w, number)
                if (
                    ability.trigger == CAST
                    and (ability.verb == VERB_CAST_REMOVAL or not loud)
                    and can_pay(w, piece, number)
                ):
                    generate_casts(w, piece, number, pick_count(w, piece, number) - 1, GameState(w).check, True)
            if opens_gaps(w, piece) and not loud:
                generate_teleports(w, piece, side)
    if SpellRules(w).summoning and not loud and not SpellRules(w).barred >> side & 1:
        generate_summons(w, side)
    if GameState(w).check:
        generate_capture_chain_evasions(w, side)
    return 0


@can_act.rule()
def has_spell_action(w: World, side: int) -> bool:
    first, check = ActionGen(w).count, GameState(w).check
    GameState(w).check = in_check(w, side)  # A cheat asks in its rehearsal, before the referee has seen the position.
    generate_spell_actions(w, 0, 0, side)
    GameState(w).check = check
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@execute_action.rule(10)
def play_spell_action(w: World, a: int, b: int, action: int) -> int:
    if not VERB_CAST <= verb_of(action) <= VERB_SUMMON:
        return 0
    spend_turn(w)
    if verb_of(action) <= VERB_CAST_REMOVAL:
        begin_cast(w, action)
    else:
        play_teleport_or_summon(w, action)
    return 1
