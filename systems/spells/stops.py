"""The reaction that stops another side's move on its way, as Luna Dial does."""

from rogueboard.ecs.driver import Offers, offer
from rogueboard.ecs.events import emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CASTS, MOVES, action_of, caused_by, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KNIGHT,
    PAWN,
    Army,
    Capturable,
    Gait,
    Invulnerable,
    Kind,
    Piece,
    Position,
    Royal,
    Side,
    Stride,
    Tile,
    Unit,
)
from rogueboard.systems.board.rehearsal import begin_luckless_trial
from rogueboard.systems.board.turn import carry_out
from rogueboard.systems.chess.attacks import attacked_by_any, in_check, king_tile
from rogueboard.systems.chess.sifting import ends_safely
from rogueboard.systems.spells.characters import (
    abilities_of,
    ability_in,
    announce,
    answers,
    can_pay,
    is_boosted,
    may_cast,
    pay,
    sets_off,
)
from rogueboard.systems.spells.components import REACTION, Ability, Chain, Character, Effect
from rogueboard.systems.spells.effects.pieces import hold
from rogueboard.systems.spells.vocabulary import BY_SPELL, STOP, STUN


@inline
def mover(w: World) -> int:
    """Whose move has been declared."""
    return Tile(w, source_of(Chain(w).move)).unit


@inline
def step_of(w: World, action: int) -> int:
    """The step that the move repeats, or the whole of it if it is one leap."""
    source, target, runner = source_of(action), target_of(action), Tile(w, source_of(action)).unit
    kind = Stride(w, runner).kind if has(w, Stride, runner) else Unit(w, runner).kind
    if kind == PAWN and target - source == 2 * Side(w, Unit(w, runner).side).forward:
        return (target - source) >> 1
    for row in range(Kind(w, kind).first_gait, Kind(w, kind).end_gait if verb_of(action) == MOVES else 0):
        tile = source
        for _ in range(Gait(w, row).range):
            tile += Gait(w, row).step
            if tile == target:
                return Gait(w, row).step
            if Tile(w, tile).unit != EMPTY:
                break
    return target - source if target != source else 1


@kernel
def stop_move(w: World, piece: int, ability: int, tile: int) -> None:
    source, runner = source_of(Chain(w).move), mover(w)
    pay(w, piece, ability)
    announce(w, piece, ability, runner, tile)
    emit(w, STOP, BY_SPELL, runner, piece, tile, target_of(Chain(w).move), 0)
    if tile != source:
        carry_out(w, action_of(MOVES, source, tile, 0))
    elif Unit(w, runner).kind == KNIGHT:
        hold(w, runner, Effect(w, Ability(w, ability).first_effect).amount + is_boosted(w, piece), STUN)


@inline
def is_safe_stop(w: World, piece: int, ability: int, tile: int) -> bool:
    side = Unit(w, mover(w)).side
    if tile == source_of(Chain(w).move):
        return not in_check(w, side)
    begin_luckless_trial(w)
    stop_move(w, piece, ability, tile)
    return ends_safely(w, side)


@kernel
def offer_stops(w: World, side: int, just_one: bool) -> None:
    """No stop may leave the mover's king open to capture."""
    move, runner = Chain(w).move, mover(w)
    turn = Unit(w, runner).side
    if has(w, Royal, runner) and has(w, Invulnerable, runner):
        return
    for piece in each(w, Character):
        for place in range(abilities_of(w, piece) if answers(w, piece, REACTION) and may_cast(w, piece, side) else 0):
            ability, source = ability_in(w, piece, place), source_of(move)
            if Ability(w, ability).trigger != REACTION or not can_pay(w, piece, ability):
                continue
            fleeing = has(w, Piece, runner) and has(w, Capturable, Army(w, turn).king)
            fleeing = fleeing and attacked_by_any(w, king_tile(w, turn), turn)
            if sets_off(w, runner, ability) and not fleeing:
                for tile in range(source, target_of(move), step_of(w, move)):
                    if is_safe_stop(w, piece, ability, tile):
                        offer(w, caused_by(action_of(CASTS, Position(w, piece).tile, tile, 0), ability))
                        if just_one:
                            return


@inline
def can_stop(w: World, side: int) -> bool:
    first = Offers(w).count
    offer_stops(w, side, True)
    found, Offers(w).count = Offers(w).count > first, first
    return found
