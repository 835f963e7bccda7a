"""Enchant! A piece of the boss gets a shield, which protects nothing but explodes when the piece is taken."""

from rogueboard.ecs.columns import I8, I32, Component, Fixed, Flag
from rogueboard.ecs.driver import Flow, Offers, Phase, offer, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, mark, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    PAWN_VALUE,
    Invulnerable,
    Piece,
    Position,
    Roster,
    Royal,
    Square,
    Tile,
    Unit,
    Volatile,
)
from rogueboard.systems.board.hooks import captured, evaluate, fingerprint, promise, removed
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import is_spared, officers, remove
from rogueboard.systems.cheats.components import Conjured
from rogueboard.systems.cheats.fair_play import NOTHING, announce, draw, schedule_print, shuffle, turns_until
from rogueboard.systems.cheats.vocabulary import BLAST, BY_BLAST, BY_ENCHANT, CHEAT, FIZZLE, SHIELD

SHIELD_WORTH = 60


class Enchant(Fixed, slot=151):
    first: I32
    every: I32
    radius: I8
    chains: Flag


class Shielded(Component, slot=152):
    live: Flag  # Whether it was still there when the piece left the board


@inline
def choose_piece(w: World) -> int:
    first = Offers(w).count
    for piece in each_in(w, Roster, officers(BLACK)):
        if Unit(w, piece).kind != KING and not has(w, Shielded, piece):
            if has(w, Conjured, piece) and black_turn(w) == Enchant(w).first:
                Offers(w).count = first
                return piece
            offer(w, piece)
    piece = draw(w, first, shuffle(w)) if Offers(w).count > first else NOTHING
    Offers(w).count = first
    return piece


@system(Phase.RESPOND, 40)
def enchant(w: World) -> None:
    if turns_until(black_turn(w), Enchant(w).first, Enchant(w).every) == 0:
        piece = choose_piece(w)
        announce(w, FIZZLE if piece == NOTHING else CHEAT, BY_ENCHANT)
        if piece != NOTHING:
            mark(w, Shielded, piece, True)
            mark(w, Volatile, piece, True)
            emit(w, SHIELD, BY_ENCHANT, piece, NOBODY, NOWHERE, Position(w, piece).tile, 0)


@inline
def in_blast(w: World, piece: int, centre: int) -> bool:
    here, there = Position(w, piece), Square(w, centre)
    safe = has(w, Royal, piece) or has(w, Invulnerable, piece)
    return max(abs(here.x - there.x), abs(here.y - there.y)) <= Enchant(w).radius and not safe


@kernel
def explode(w: World, bomb: int, centre: int) -> None:
    emit(w, BLAST, BY_ENCHANT, bomb, NOBODY, NOWHERE, centre, 0)
    for piece in each(w, Piece):
        if in_blast(w, piece, centre):
            chains = Enchant(w).chains and has(w, Shielded, piece)
            remove(w, piece, NOBODY, BY_BLAST)
            if chains:
                explode(w, piece, Position(w, piece).tile)


@captured.rule(500)
def take_shielded(w: World, winner: int, loser: int, tile: int, prize: int) -> None:
    if Shielded(w, loser).live and not Flow(w).over:
        explode(w, loser, tile)


@removed.rule()
def drop_shield(w: World, unit: int, by: int, cause: int) -> None:
    Shielded(w, unit).live = has(w, Shielded, unit) and not is_spared(w, unit)
    mark(w, Shielded, unit, False)
    mark(w, Volatile, unit, False)


@fingerprint.rule()
def fingerprint_enchant(w: World) -> int:
    total = schedule_print(w, BY_ENCHANT, Enchant(w).first, Enchant(w).every)
    for piece in each(w, Shielded):
        total ^= mix(BY_BLAST, Position(w, piece).tile) >> 8
    return total


@promise.rule()
def promise_of_blast(w: World, action: int) -> int:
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
