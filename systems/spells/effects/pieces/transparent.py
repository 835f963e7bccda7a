"""Transparent lets every side's pieces jump over a piece for a while. A jump gives no check, but it can take a king."""

from rogueboard.ecs.columns import I16, Component
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.components import (
    EMPTY,
    GAME_VALUE,
    PAWN,
    Army,
    Board,
    Capturable,
    Invulnerable,
    Piece,
    Position,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import generate_actions, hash_rule_state, on_remove
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.movegen import generate_piece_moves, holds_opponent
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.tile_math import direction_to
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.chess.attacks import must_avoid_check, piece_attacks
from rogueboard.systems.chess.events import KING_TAKEN
from rogueboard.systems.chess.legal_movegen import forbids
from rogueboard.systems.chess.legality_filter import is_legal_when_played
from rogueboard.systems.chess.referee import can_act
from rogueboard.systems.spells.components import ON_PIECE, AbilityRound, EffectContext
from rogueboard.systems.spells.effects.common import capped_piece_value, emit_piece_event, show_unit
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.resolve import apply_effect

TRANSPARENT = NEW.event("transparent")
TRANSPARENT_PLANE = NEW.plane("transparent")


class Transparent(Component, slot=NEW.slot()):
    """A piece that others may jump over."""

    turns: I16  # Those of every side count.


@kernel
def best_jump_value(w: World, hurdle: int, side: int) -> int:
    """Return the worth of the best capture that the side could make by sliding over the piece."""
    best, tile = 0, Position(w, hurdle).tile
    for piece in each(w, Piece):
        if Unit(w, piece).side == side and piece != hurdle and piece_attacks(w, piece, tile):
            step = direction_to(w, Position(w, piece).tile, tile)
            target = tile + step
            while Tile(w, target).unit == EMPTY:
                target += step
            Tile(w, tile).unit = EMPTY
            if holds_opponent(w, target, side) and piece_attacks(w, piece, target):
                victim = Tile(w, target).unit
                best = max(best, GAME_VALUE if has(w, Royal, victim) else capped_piece_value(w, victim))
            Tile(w, tile).unit = hurdle
    return best


@apply_effect.rule()
def transparent(w: World, piece: int, row: int, commit: int) -> int:
    """Make the piece transparent for `amount` turns of each side."""
    context = EffectContext(w)
    if commit:
        is_before_move = rows(w, AbilityRound) > 0 and AbilityRound(w).is_casting
        turns = context.amount * Board(w).sides + (not is_before_move)
        Transparent(w, piece).turns = max(turns, Transparent(w, piece).turns if has(w, Transparent, piece) else 0)
        mark(w, Transparent, piece, True)
        emit_piece_event(w, TRANSPARENT, piece, context.amount)
    return best_jump_value(w, piece, Unit(w, context.owner).side) | 1


@inline
def lift_transparent(w: World, lifted: bool) -> None:
    """Take the transparent pieces out of `Tile` for a moment, or put them back."""
    for piece in each(w, Transparent):
        Tile(w, Position(w, piece).tile).unit = EMPTY if lifted else piece


@inline
def is_listed(w: World, action: int, first: int, end: int) -> bool:
    """Return whether the action is in those rows of `ActionList`."""
    found = False
    for row in range(first, end):
        found |= ActionList(w, row).action == action
    return found


@inline
def is_legal_jump(w: World, piece: int, action: int) -> bool:
    """Return whether the move may end on its target, and leaves its king safe or takes the other."""
    side, victim = Unit(w, piece).side, Tile(w, target_of(action)).unit
    if victim != EMPTY and (
        Unit(w, piece).kind == PAWN or Unit(w, victim).side == side or has(w, Invulnerable, victim)
    ):
        return False
    return not forbids(w, action, side) and (not must_avoid_check(w, side) or is_legal_when_played(w, action, side))


@kernel
def generate_piece_jumps(w: World, piece: int) -> None:
    """Push the legal moves that the piece has only because it may jump."""
    first = kept = ActionGen(w).count
    lift_transparent(w, True)
    generate_piece_moves(w, piece, True)
    lift_transparent(w, False)
    usual = ActionGen(w).count
    generate_piece_moves(w, piece, True)
    for row in range(first, usual):
        action = ActionList(w, row).action
        if not is_listed(w, action, usual, ActionGen(w).count) and is_legal_jump(w, piece, action):
            ActionList(w, kept).action = action
            kept += 1
    ActionGen(w).count = kept


@generate_actions.rule(12)
def generate_jumps(w: World, a: int, b: int, side: int) -> int:
    """Push the side's moves over transparent pieces."""
    for _ in each(w, Transparent):
        for piece in each(w, Piece):
            if Unit(w, piece).side == side:
                generate_piece_jumps(w, piece)
        break
    return 0


@can_act.rule(10)
def has_jump(w: World, side: int) -> bool:
    """Return whether the side can jump, which saves it from mate and stalemate."""
    first = ActionGen(w).count
    generate_jumps(w, 0, 0, side)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@on_remove.rule(905)
def end_with_taken_king(w: World, piece: int, by: int, cause: int) -> None:
    """End the game if a jump has taken a king who could otherwise only be mated."""
    mark(w, Transparent, piece, False)
    army = Army(w, Unit(w, piece).side)
    if piece == army.king and army.royals_lost and not has(w, Capturable, piece):
        finish_game(w, 1 - Unit(w, piece).side, KING_TAKEN)


@system(Phase.RESOLVE, 510)
def expire_transparency(w: World) -> None:
    """Count down a turn of each piece's transparency."""
    for piece in each(w, Transparent):
        Transparent(w, piece).turns -= 1
        mark(w, Transparent, piece, Transparent(w, piece).turns > 0)


@hash_rule_state.rule()
def transparent_position_key(w: World) -> int:
    """Return a hash of the transparent pieces."""
    key = 0
    for piece in each(w, Transparent):
        key ^= hash_mix(TRANSPARENT << 16 | Transparent(w, piece).turns, Position(w, piece).tile)
    return key >> 8


@observe.rule()
def observe_transparency(w: World) -> None:
    """Report the turns for which each piece stays transparent."""
    for piece in each(w, Transparent):
        show_unit(w, TRANSPARENT_PLANE, piece, Transparent(w, piece).turns)


MECHANIC = Effect(
    key="transparent",
    title="Transparent",
    rule=transparent,
    on=ON_PIECE,
    keys=[TURNS.with_default(1)],
    spares_enemies=True,
    worth=120,
    risk=HARMLESS,
    needs_chess=True,
    columns=[Transparent],
    rules=[
        generate_jumps,
        has_jump,
        end_with_taken_king,
        expire_transparency,
        transparent_position_key,
        observe_transparency,
    ],
    rule_text="she makes {it} transparent for {turns} of each side",
    self_text="she is transparent for {turns} of each side",
    note="Any piece that slides may jump over it, even to take a king.",
    sentences={"transparent": "{who} on {target} can be jumped over for {turns}"},
    unit_marks=[UnitMark("transparent", "'", "Any piece that slides may jump over it.", Transparent, priority=7)],
    extra_planes=[TRANSPARENT_PLANE],
)
