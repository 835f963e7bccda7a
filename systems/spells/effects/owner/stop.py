"""Stop is the reaction that halts another side's move on its way. `turn/piece_moves.py` asks the player for it."""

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
    can_cast,
    can_trigger,
    emit_ability,
    has_trigger,
    is_boosted,
    may_cast,
    pay_for_ability,
)
from rogueboard.systems.spells.components import ONCE, REACTION, AbilityDef, Character, EffectDef, TriggerQueue
from rogueboard.systems.spells.effects.common import no_op
from rogueboard.systems.spells.effects.effect import NEW, PLAYERS, Effect
from rogueboard.systems.spells.effects.holds import hold_mark, immobilise
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.events import BY_SPELL

STOP, STUN = NEW.event("stop"), NEW.event("stun")


@inline
def declared_mover(w: World) -> int:
    """Return the unit whose move has been declared."""
    return Tile(w, source_of(TriggerQueue(w).move)).unit


@inline
def unit_step(w: World, action: int) -> int:
    """Return the step that the move repeats, or the whole of it if it is one leap."""
    source, target = source_of(action), target_of(action)
    mover = Tile(w, source).unit
    kind = MovementOverride(w, mover).kind if has(w, MovementOverride, mover) else Unit(w, mover).kind
    if kind == PAWN and target - source == 2 * SideInfo(w, Unit(w, mover).side).forward:
        return (target - source) >> 1
    if verb_of(action) == VERB_MOVE:
        for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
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
    """Use the piece's ability to end the declared move on that tile. A knight that is stopped is stunned."""
    source, mover = source_of(TriggerQueue(w).move), declared_mover(w)
    pay_for_ability(w, piece, ability)
    emit_ability(w, piece, ability, mover, tile)
    emit(w, STOP, BY_SPELL, mover, piece, tile, target_of(TriggerQueue(w).move), 0)
    if tile != source:
        do_move(w, encode_action(VERB_MOVE, source, tile, 0))
    elif Unit(w, mover).kind == KNIGHT:
        turns = EffectDef(w, AbilityDef(w, ability).first_effect).amount + is_boosted(w, piece)
        immobilise(w, mover, turns, STUN)


@inline
def is_safe_stop(w: World, piece: int, ability: int, tile: int) -> bool:
    """Return whether a stop on that tile leaves the mover's king out of check."""
    side = Unit(w, declared_mover(w)).side
    if tile == source_of(TriggerQueue(w).move):
        return not in_check(w, side)
    begin_legality_test(w)
    stop_move(w, piece, ability, tile)
    return end_legality_test(w, side)


@inline
def is_fleeing(w: World, mover: int) -> bool:
    """Return whether the mover is a piece whose king ignores check, and is attacked. Its move cannot be stopped."""
    side = Unit(w, mover).side
    ignores_check = has(w, Piece, mover) and has(w, Capturable, Army(w, side).king)
    return ignores_check and is_attacked_by_any(w, king_tile(w, side), side)


@kernel
def generate_stops(w: World, side: int, just_one: bool) -> None:
    """Push the side's ways to stop the declared move. None may leave the mover's king open to capture."""
    move, mover = TriggerQueue(w).move, declared_mover(w)
    if has(w, Royal, mover) and has(w, Invulnerable, mover):
        return
    for piece in each(w, Character):
        if not (has_trigger(w, piece, REACTION) and may_cast(w, piece, side)):
            continue
        for slot in range(ability_count(w, piece)):
            ability = ability_in_slot(w, piece, slot)
            if AbilityDef(w, ability).trigger != REACTION or not can_cast(w, piece, ability):
                continue
            if can_trigger(w, mover, ability) and not is_fleeing(w, mover):
                for tile in range(source_of(move), target_of(move), unit_step(w, move)):
                    if is_safe_stop(w, piece, ability, tile):
                        push_action(w, with_cause(encode_action(VERB_CAST, Position(w, piece).tile, tile, 0), ability))
                        if just_one:
                            return


@inline
def can_stop(w: World, side: int) -> bool:
    """Return whether the side has a way to stop the declared move."""
    first = ActionGen(w).count
    generate_stops(w, side, True)
    found = ActionGen(w).count > first
    ActionGen(w).count = first
    return found


MECHANIC = Effect(
    key="stop",
    title="Stop",
    rule=no_op,
    on=ONCE,
    keys=[TURNS.with_default(1)],
    worth=130,
    trigger="reaction",
    owners=PLAYERS,
    always_installed=True,
    relies_on=["freeze"],
    rule_text="she may stop it anywhere on its way, or before it starts",
    note="A leap or castling can only be cancelled, and a stopped knight cannot move for {turns}.",
    note_among_enemies="A shot cannot be stopped.",
    sentences={
        "stop": "{who} is stopped on {source}, short of {target}",
        "stun": "{who} on {target} falls, and cannot move for {turns}",
    },
    recaps={
        "stop": "{who} was stopped on {source} by {whom}",
        "stun": "{who} was knocked down on {target} for {turns}",
    },
    unit_marks=[hold_mark("stunned", STUN, "It was stopped in mid-leap, and cannot move until it gets up.")],
)
