"""Enchant! A piece of the boss gets a shield, which protects nothing but explodes when the piece is taken."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rogueboard.ecs.columns import I8, I32, Component, Flag, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, hash_mix, mark
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.builder import BoardBuilder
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
from rogueboard.systems.board.hooks import (
    action_gain,
    evaluate,
    hash_rule_state,
    move_order_score,
    on_capture,
    on_remove,
)
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.board.reasons import Refusal, declare_reason, explains
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import are_triggers_suppressed, non_pawn_group, remove_unit
from rogueboard.systems.cheats.cheat import EVERY, FIRST, NEW, Cheat, CheatTable, CheatTables, Turns
from rogueboard.systems.cheats.common import (
    NOTHING,
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    has_black_pawn,
    new_draw_key,
    next_boss_turn,
    pop_random,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import BossState, FirstCreatedPiece
from rogueboard.systems.cheats.events import CHEAT, FIZZLE
from rogueboard.systems.cheats.horses import will_charge
from rogueboard.systems.chess.legality_filter import UNSAFE_EFFECTS

SHIELD, BLAST = NEW.event("shield"), NEW.event("blast")
BY_ENCHANT, BY_BLAST = NEW.cause("enchant"), NEW.cause("blast")
COUNTDOWN, SHIELDED = NEW.plane("countdown:enchant"), NEW.plane("shielded")
UNSAFE_BLAST = declare_reason("unsafe-blast", "once the shield had exploded, your king would be in check")

SHIELD_WORTH = 60


class EnchantTable(CheatTable):
    """The [cheats.enchant] table."""

    every: Turns = Field(3, description=EVERY)
    first: Turns = Field(2, description=FIRST)
    radius: int = Field(1, ge=0, le=7, description="how far a blast reaches, from 0 to 7; 1 covers 3×3 tiles")
    chains: bool = Field(False, description="true if a blast sets off the shields in it, or false")


class EnchantRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32
    every: I32
    radius: I8
    chains: Flag


class Shielded(Component, slot=NEW.slot()):
    """A piece with an exploding shield."""

    live: Flag  # Whether it was still there when the piece left the board


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn, EnchantRules(w).first, EnchantRules(w).every)


@inline
def choose_piece(w: World) -> int:
    """Return a random piece to shield, or NOTHING. The first shield prefers the first piece that a cheat made."""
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
    """Give a piece a shield, if the cheat is due."""
    if turns_to_wait(w, black_turn_number(w)) == 0:
        piece = choose_piece(w)
        emit_cheat_event(w, FIZZLE if piece == NOTHING else CHEAT, BY_ENCHANT)
        if piece != NOTHING:
            mark(w, Shielded, piece, True)
            mark(w, HasCaptureEffect, piece, True)
            emit(w, SHIELD, BY_ENCHANT, piece, NOBODY, NOWHERE, Position(w, piece).tile, 0)


@inline
def in_blast(w: World, piece: int, centre: int) -> bool:
    """Return whether a blast on that tile kills the piece."""
    here, there = Position(w, piece), TileInfo(w, centre)
    safe = has(w, Royal, piece) or has(w, Invulnerable, piece)
    return max(abs(here.x - there.x), abs(here.y - there.y)) <= EnchantRules(w).radius and not safe


@kernel
def explode(w: World, bomb: int, centre: int) -> None:
    """Remove the pieces around a shield, and set off their own shields if blasts chain."""
    emit(w, BLAST, BY_ENCHANT, bomb, NOBODY, NOWHERE, centre, 0)
    for piece in each(w, Piece):
        if in_blast(w, piece, centre):
            chains = EnchantRules(w).chains and has(w, Shielded, piece)
            remove_unit(w, piece, NOBODY, BY_BLAST)
            if chains:
                explode(w, piece, Position(w, piece).tile)


@on_capture.rule(500)
def explode_on_capture(w: World, winner: int, loser: int, tile: int, prize: int) -> None:
    """Set off a captured piece's shield."""
    if Shielded(w, loser).live and not SchedulerState(w).over:
        explode(w, loser, tile)


@explains(explode_on_capture)
def explain_blast(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Blame the shield for a capture whose effects would expose the king."""
    if found == Refusal(UNSAFE_EFFECTS) and has(w, Shielded, Tile(w, target_of(move)).unit):
        return Refusal(UNSAFE_BLAST)
    return found


@on_remove.rule()
def drop_shield(w: World, unit: int, by: int, cause: int) -> None:
    """Take the shield off a removed unit, and note whether it may still explode."""
    Shielded(w, unit).live = has(w, Shielded, unit) and not are_triggers_suppressed(w, unit)
    mark(w, Shielded, unit, False)
    mark(w, HasCaptureEffect, unit, False)


@hash_rule_state.rule()
def enchant_position_key(w: World) -> int:
    """Return a hash of the countdown and the shielded tiles."""
    total = countdown_key(BY_ENCHANT, turns_to_wait(w, next_boss_turn(w)))
    for piece in each(w, Shielded):
        total ^= hash_mix(BY_BLAST, Position(w, piece).tile) >> 8
    return total


@move_order_score.rule()
def blast_order_score(w: World, action: int) -> int:
    """Score a capture by what its blast takes of the boss's pieces, less the player's."""
    bomb, taker, gain = Tile(w, target_of(action)).unit, Tile(w, source_of(action)).unit, 0
    if has(w, Shielded, bomb):
        for piece in each(w, Piece):
            dies = in_blast(w, piece, target_of(action)) or (piece == taker and not has(w, Royal, piece))
            if dies and piece != bomb:
                gain += Unit(w, piece).worth if Unit(w, piece).side == BLACK else -Unit(w, piece).worth
    return PAWN_VALUE * gain


@action_gain.rule()
def expect_blast(w: World, action: int) -> int:
    """Have a rated bot expect the blast of a shielded piece that it captures."""
    return blast_order_score(w, action)


@evaluate.rule()
def evaluate_shields(w: World, side: int) -> int:
    """Score each shield in the boss's favour."""
    score = 0
    for _ in each(w, Shielded):
        score += SHIELD_WORTH
    return score if side == BLACK else -score


@inline
def can_enchant_again(w: World) -> bool:
    """Return whether the boss has a piece to shield, or can get one from a pawn, a charge or his second phase."""
    for piece in each_in(w, PieceList, non_pawn_group(BLACK)):
        if Unit(w, piece).kind != KING and not has(w, Shielded, piece):
            return True
    return has_black_pawn(w) or will_charge(w) or BossState(w).in_first_phase


@observe.rule()
def observe_enchant(w: World) -> None:
    """Write the countdown and the shielded tiles into an agent's observation."""
    if can_enchant_again(w):
        show_cheat_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)))
    for piece in each(w, Shielded):
        show_tile(w, SHIELDED, Position(w, piece).tile, 1)


def install(builder: BoardBuilder, table: EnchantTable, cheats: CheatTables) -> None:
    """Fill in `EnchantRules` from the cheat's table."""
    builder.tables[EnchantRules] = [(table.first, table.every, table.radius, table.chains)]


def rule_text(table: Mapping[str, Any]) -> str:
    """Return the cheat's rule for players, with the size of its blast."""
    area = 2 * table["radius"] + 1
    return (
        f"A piece gets a purple shield. Take it, and the pieces in the {area}×{area} tiles around it die, "
        "your own too. True kings are spared."
    )


MECHANIC = Cheat(
    key="enchant",
    title="Enchant!",
    rule_text=rule_text,
    settings=EnchantTable,
    install=install,
    columns=[Shielded, HasCaptureEffect],
    rules=[
        enchant,
        explode_on_capture,
        drop_shield,
        enchant_position_key,
        blast_order_score,
        expect_blast,
        evaluate_shields,
        observe_enchant,
    ],
    sentences={
        "fizzle enchant": "Nothing is left to enchant",
        "shield": "The {name} on {target} will explode if it is taken",
        "blast": "The shield on {target} explodes",
        "capture blast": "{side}'s {name} on {source} dies in the blast",
    },
    recaps={
        "shield": "{who} on {target} was given a shield that explodes",
        "blast": "the shield on {target} exploded",
        "hit blast": "a blast hit {who} on {target}, leaving {hp} HP",
        "capture blast": "{who} on {source} was caught in the blast",
    },
    timers=[cheat_timer("enchant", COUNTDOWN)],
    unit_marks=[
        UnitMark(
            "shielded",
            "*",
            "Whoever takes it sets off a blast, which kills the pieces in the {area}×{area} tiles around it. "
            "It spares true kings, and invulnerable pieces.",
            Shielded,
            priority=10,
        )
    ],
    extra_planes=[SHIELDED],
)
