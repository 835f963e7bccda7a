"""Enchant! A piece of the boss gets a shield, which protects nothing but explodes when the piece is taken."""

from rogueboard.ecs.columns import I8, I32, Component, Flag, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, hash_mix, mark
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    PAWN_VALUE,
    HasCaptureEffect,
    Invulnerable,
    Piece,
    PieceList,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, hash_rule_state, move_order_score, on_capture, on_remove
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import are_triggers_suppressed, non_pawn_group, remove_unit
from rogueboard.systems.cheats.common import (
    NOTHING,
    countdown_key,
    emit_cheat_event,
    new_draw_key,
    pop_random,
    turns_until,
)
from rogueboard.systems.cheats.components import FirstCreatedPiece
from rogueboard.systems.cheats.events import BLAST, BY_BLAST, BY_ENCHANT, CHEAT, FIZZLE, SHIELD

SHIELD_WORTH = 60


class EnchantRules(Static, slot=151):
    first: I32
    every: I32
    radius: I8
    chains: Flag


class Shielded(Component, slot=152):
    live: Flag  # Whether it was still there when the piece left the board


@inline
def choose_piece(w: World) -> int:
    first = ActionGen(w).count
    for piece in each_in(w, PieceList, non_pawn_group(BLACK)):
        if Unit(w, piece).kind != KING and not has(w, Shielded, piece):
            if has(w, FirstCreatedPiece, piece) and black_turn_number(w) == EnchantRules(w).first:
                ActionGen(w).count = first
                return piece
            push_action(w, piece)
    piece = pop_random(w, first, new_draw_key(w)) if ActionGen(w).count > first else NOTHING
    ActionGen(w).count = first
    return piece


@system(Phase.RESPOND, 40)
def enchant(w: World) -> None:
    if turns_until(black_turn_number(w), EnchantRules(w).first, EnchantRules(w).every) == 0:
        piece = choose_piece(w)
        emit_cheat_event(w, FIZZLE if piece == NOTHING else CHEAT, BY_ENCHANT)
        if piece != NOTHING:
            mark(w, Shielded, piece, True)
            mark(w, HasCaptureEffect, piece, True)
            emit(w, SHIELD, BY_ENCHANT, piece, NOBODY, NOWHERE, Position(w, piece).tile, 0)


@inline
def in_blast(w: World, piece: int, centre: int) -> bool:
    here, there = Position(w, piece), TileInfo(w, centre)
    safe = has(w, Royal, piece) or has(w, Invulnerable, piece)
    return max(abs(here.x - there.x), abs(here.y - there.y)) <= EnchantRules(w).radius and not safe


@kernel
def explode(w: World, bomb: int, centre: int) -> None:
    emit(w, BLAST, BY_ENCHANT, bomb, NOBODY, NOWHERE, centre, 0)
    for piece in each(w, Piece):
        if in_blast(w, piece, centre):
            chains = EnchantRules(w).chains and has(w, Shielded, piece)
            remove_unit(w, piece, NOBODY, BY_BLAST)
            if chains:
                explode(w, piece, Position(w, piece).tile)


@on_capture.rule(500)
def explode_on_capture(w: World, winner: int, loser: int, tile: int, prize: int) -> None:
    if Shielded(w, loser).live and not SchedulerState(w).over:
        explode(w, loser, tile)


@on_remove.rule()
def drop_shield(w: World, unit: int, by: int, cause: int) -> None:
    Shielded(w, unit).live = has(w, Shielded, unit) and not are_triggers_suppressed(w, unit)
    mark(w, Shielded, unit, False)
    mark(w, HasCaptureEffect, unit, False)


@hash_rule_state.rule()
def enchant_position_key(w: World) -> int:
    total = countdown_key(w, BY_ENCHANT, EnchantRules(w).first, EnchantRules(w).every)
    for piece in each(w, Shielded):
        total ^= hash_mix(BY_BLAST, Position(w, piece).tile) >> 8
    return total


@move_order_score.rule()
def blast_order_score(w: World, action: int) -> int:
    """A blast is worth a look if it takes more of the boss's pieces than of the player's."""
    bomb, taker, gain = Tile(w, target_of(action)).unit, Tile(w, source_of(action)).unit, 0
    if has(w, Shielded, bomb):
        for piece in each(w, Piece):
            dies = in_blast(w, piece, target_of(action)) or (piece == taker and not has(w, Royal, piece))
            if dies and piece != bomb:
                gain += Unit(w, piece).worth if Unit(w, piece).side == BLACK else -Unit(w, piece).worth
    return PAWN_VALUE * gain


@evaluate.rule()
def evaluate_shields(w: World, side: int) -> int:
    score = 0
    for _ in each(w, Shielded):
        score += SHIELD_WORTH
    return score if side == BLACK else -score
