"""The reaction that stops another side's move on its way, as Luna Dial does."""

from rogueboard.ecs.events import emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.scheduler import ActionGen, push_action
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_MOVE,
    encode_action,
    source_of,
    target_of,
    verb_of,
    with_cause,
)
from rogueboard.systems.board.components import (
    EMPTY,
    KNIGHT,
    PAWN,
    Army,
    Capturable,
    Invulnerable,
    MovementOverride,
    MoveVector,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import do_move
from rogueboard.systems.chess.attacks import in_check, is_attacked_by_any, king_tile
from rogueboard.systems.chess.legality_filter import end_legality_test
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_pay,
    can_set_off,
    emit_ability,
    has_trigger,
    is_boosted,
    may_cast,
    pay_for_ability,
)
from rogueboard.systems.spells.components import REACTION, AbilityDef, Character, EffectDef, TriggerQueue
from rogueboard.systems.spells.effects.pieces import immobilise
from rogueboard.systems.spells.events import BY_SPELL, STOP, STUN


@inline
def declared_mover(w: World) -> int:
    """Whose move has been declared."""
    return Tile(w, source_of(TriggerQueue(w).move)).unit


@inline
def unit_step(w: World, action: int) -> int:
    """The step that the move repeats, or the whole of it if it is one leap."""
    source, target, runner = source_of(action), target_of(action), Tile(w, source_of(action)).unit
    kind = MovementOverride(w, runner).kind if has(w, MovementOverride, runner) else Unit(w, runner).kind
    if kind == PAWN and target - source == 2 * SideInfo(w, Unit(w, runner).side).forward:
        return (target - source) >> 1
    for row in range(
        UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector if verb_of(action) == VERB_MOVE else 0
    ):
        tile = source
        for _ in range(MoveVector(w, row).range):
            tile += MoveVector(w, row).step
            if tile == target:
                return MoveVector(w, row).step
            if Tile(w, tile).unit != EMPTY:
                break
    return target - source if target != source else 1


@kernel
def stop_move(w: World, piece: int, ability: int, tile: int) -> None:
    source, runner = source_of(TriggerQueue(w).move), declared_mover(w)
    pay_for_ability(w, piece, ability)
    emit_ability(w, piece, ability, runner, tile)
    emit(w, STOP, BY_SPELL, runner, piece, tile, target_of(TriggerQueue(w).move), 0)
    if tile != source:
        do_move(w, encode_action(VERB_MOVE, source, tile, 0))
    elif Unit(w, runner).kind == KNIGHT:
        immobilise(w, runner, EffectDef(w, AbilityDef(w, ability).first_effect).amount + is_boosted(w, piece), STUN)


@inline
def is_safe_stop(w: World, piece: int, ability: int, tile: int) -> bool:
    side = Unit(w, declared_mover(w)).side
    if tile == source_of(TriggerQueue(w).move):
        return not in_check(w, side)
    begin_legality_test(w)
    stop_move(w, piece, ability, tile)
    return end_legality_test(w, side)


@kernel
def generate_stops(w: World, side: int, just_one: bool) -> None:
    """No stop may leave the mover's king open to capture."""
    move, runner = TriggerQueue(w).move, declared_mover(w)
    turn = Unit(w, runner).side
    if has(w, Royal, runner) and has(w, Invulnerable, runner):
        return
    for piece in each(w, Character):
        for place in range(
            ability_count(w, piece) if has_trigger(w, piece, REACTION) and may_cast(w, piece, side) else 0
        ):
            ability, source = ability_in_slot(w, piece, place), source_of(move)
            if AbilityDef(w, ability).trigger != REACTION or not can_pay(w, piece, ability):
                continue
            fleeing = has(w, Piece, runner) and has(w, Capturable, Army(w, turn).king)
            fleeing = fleeing and is_attacked_by_any(w, king_tile(w, turn), turn)
            if can_set_off(w, runner, ability) and not fleeing:
                for tile in range(source, target_of(move), unit_step(w, move)):
                    if is_safe_stop(w, piece, ability, tile):
                        push_action(w, with_cause(encode_action(VERB_CAST, Position(w, piece).tile, tile, 0), ability))
                        if just_one:
                            return


@inline
def can_stop(w: World, side: int) -> bool:
    first = ActionGen(w).count
    generate_stops(w, side, True)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found
