"""Ban keeps a unit from moving for some turns. Unlike a hold, it leaves it to attack, defend, give check and cast."""

from rogueboard.ecs.columns import I8, I32, Component, Scratch
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, hash_mix, mark
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action_if, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    PASS,
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_PASS,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Board, GameState, Piece, Position, Tile, Unit
from rogueboard.systems.board.events import MOVE
from rogueboard.systems.board.hooks import evaluate, generate_actions, hash_rule_state, on_remove
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.reasons import declare_reason, refuses
from rogueboard.systems.board.turn import castling_rook_tile
from rogueboard.systems.chess.legal_movegen import forbids
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.spells.components import IS_BANNED, ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import emit_piece_event, show_unit, value_for_side, value_to_owner
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.effects.holds import immobilise_value, is_on_turn
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.resolve import apply_effect

BAN, BANNED_PLANE = NEW.event("ban"), NEW.plane("banned")
MOVER_BANNED = declare_reason("mover-banned", "a ban keeps that piece from moving")


class Banned(Component, slot=NEW.slot()):
    """A unit that may not move."""

    turns: I8


class FirstMove(Scratch, slot=NEW.slot()):
    """The row of ActionList at which the moves that are being generated begin."""

    row: I32


@inline
def ban_value(w: World, unit: int, turns: int) -> int:
    """Return what the unit's side loses by a ban of that many turns, which is half of what a hold costs it."""
    return immobilise_value(w, unit, turns) // 2 + 1


@apply_effect.rule()
def ban(w: World, unit: int, row: int, commit: int) -> int:
    """Ban the unit for `amount` turns after the present one. Of two bans, the longer one stays."""
    turns = EffectContext(w).amount
    if commit:
        Banned(w, unit).turns = max(turns + is_on_turn(w, unit), Banned(w, unit).turns * has(w, Banned, unit))
        mark(w, Banned, unit, True)
        emit_piece_event(w, BAN, unit, turns)
    return value_to_owner(w, unit, -ban_value(w, unit, turns))


@refuses(MOVER_BANNED)
@forbids.rule(30)
def moves_banned_piece(w: World, action: int, side: int) -> bool:
    """Return whether the action is the move of a banned piece, or castles with one."""
    if verb_of(action) > VERB_EN_PASSANT or verb_of(action) == VERB_PASS:
        return False
    source = source_of(action)
    partner = castling_rook_tile(w, source, target_of(action)) if verb_of(action) == VERB_CASTLE else source
    return has(w, Banned, Tile(w, source).unit) or has(w, Banned, Tile(w, partner).unit)


@generate_actions.rule(-1)
def note_first_move(w: World, a: int, b: int, side: int) -> int:
    """Record where the moves begin, for `drop_banned_moves`."""
    FirstMove(w).row = ActionGen(w).count
    return 0


@generate_actions.rule(2)
def drop_banned_moves(w: World, a: int, b: int, side: int) -> int:
    """Remove the banned moves on a level, where nothing asks `forbids`. If none is left, the side passes."""
    if not Board(w).has_opponent:
        end, ActionGen(w).count = ActionGen(w).count, FirstMove(w).row
        for row in range(FirstMove(w).row, end):
            action = ActionList(w, row).action
            push_action_if(w, action, not moves_banned_piece(w, action, side))
        push_action_if(w, PASS, ActionGen(w).count == FirstMove(w).row)
    return 0


@propose_move.rule(-10)
def hold_banned_enemy(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    """Take over a banned enemy's own step or lunge, and leave it where it is. It can still be pushed."""
    return event == MOVE and has(w, Banned, enemy)


@inline
def tick_ban(w: World, unit: int) -> None:
    """Count down a turn of the unit's ban, and end it when none is left."""
    Banned(w, unit).turns = max(0, Banned(w, unit).turns - 1)
    mark(w, Banned, unit, Banned(w, unit).turns > 0)


@system(Phase.RESOLVE, 502)
def expire_piece_bans(w: World) -> None:
    """Count down the bans of the side whose turn is ending."""
    for unit in each(w, Banned):
        if has(w, Piece, unit) and Unit(w, unit).side == GameState(w).side:
            tick_ban(w, unit)


@system(Phase.CLOSE, 502)
def expire_enemy_bans(w: World) -> None:
    """Count down the enemies' bans."""
    for unit in each(w, Banned):
        if not has(w, Piece, unit):
            tick_ban(w, unit)


@on_remove.rule(66)
def drop_ban(w: World, unit: int, by: int, cause: int) -> None:
    """End the ban of a unit that has left the board."""
    mark(w, Banned, unit, False)


@evaluate.rule()
def evaluate_bans(w: World, side: int) -> int:
    """Return what the bans gain the side."""
    score = 0
    for unit in each(w, Banned):
        score -= value_for_side(w, Unit(w, unit).side, side, ban_value(w, unit, Banned(w, unit).turns))
    return score


@hash_rule_state.rule()
def bans_position_key(w: World) -> int:
    """Return a hash of every ban."""
    key = 0
    for unit in each(w, Banned):
        key ^= hash_mix(BAN << 8 | Banned(w, unit).turns, Position(w, unit).tile)
    return key >> 8


@observe.rule()
def observe_bans(w: World) -> None:
    """Report each banned unit's remaining turns, at least 1."""
    for unit in each(w, Banned):
        show_unit(w, BANNED_PLANE, unit, max(1, Banned(w, unit).turns))


MECHANIC = Effect(
    key="ban",
    title="Ban",
    rule=ban,
    on=ON_PIECE,
    keys=[TURNS.with_default(1)],
    hostile=True,
    harms=True,
    boosts=True,
    worth=20,
    risk=HARMLESS,
    status_bit=IS_BANNED,
    columns=[Banned, FirstMove],
    rules=[
        moves_banned_piece,
        note_first_move,
        drop_banned_moves,
        hold_banned_enemy,
        expire_piece_bans,
        expire_enemy_bans,
        drop_ban,
        evaluate_bans,
        bans_position_key,
        observe_bans,
    ],
    rule_text="she bans {it} from moving for {turns}",
    self_text="she may not move for {turns}",
    passive_text="she may not move",
    sentences={"ban": "{who} on {target} may not move for {turns}"},
    recaps={"ban": "{who} was banned from moving on {target} for {turns}"},
    unit_marks=[UnitMark("banned", "~", "It may not move, but it still attacks and defends.", Banned, priority=3)],
    extra_planes=[BANNED_PLANE],
)
