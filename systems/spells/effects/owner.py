"""Effects on the ability's owner, which need no target: its defences, its appetite, and what it always has."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import promotion_of
from rogueboard.systems.board.components import (
    PAWN,
    Capturable,
    GameState,
    HasCaptureEffect,
    Hitbox,
    Position,
    Royal,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.events import BY_MOVE
from rogueboard.systems.board.hooks import on_move
from rogueboard.systems.board.units import promote
from rogueboard.systems.spells.captures import add_points
from rogueboard.systems.spells.components import (
    Angry,
    EffectContext,
    EffectDef,
    Energy,
    Fallen,
    Puppeteer,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.places import swap_pieces
from rogueboard.systems.spells.effects.scoring import SMALL_VALUE, SPELL_POINT_VALUE
from rogueboard.systems.spells.events import BLOCK, BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.spawning import try_respawn
from rogueboard.systems.spells.tile_markers import on_arrival


@apply_effect.rule()
def dodge(w: World, nobody: int, row: int, commit: int) -> int:
    owner, attacker = EffectContext(w).owner, EffectContext(w).other
    if has(w, Angry, attacker) or has(w, Hitbox, attacker) or not (has(w, Unit, attacker) and has(w, Unit, owner)):
        return 0
    if commit:
        source, TriggerQueue(w).foiled = Position(w, attacker).tile, True
        swap_pieces(w, attacker, owner)
        if Unit(w, attacker).kind == PAWN:
            GameState(w).halfmove_clock = 0
        on_last_rank = TileInfo(w, Position(w, attacker).tile).promotes >> Unit(w, attacker).side & 1
        if promotion_of(TriggerQueue(w).move) and on_last_rank:
            promote(w, attacker, promotion_of(TriggerQueue(w).move), BY_MOVE)
        on_move(w, attacker, source)
        on_arrival(w, owner)
    return SMALL_VALUE


@apply_effect.rule()
def block(w: World, nobody: int, row: int, commit: int) -> int:
    owner, attacker = EffectContext(w).owner, EffectContext(w).other
    if commit:
        TriggerQueue(w).foiled = True
        emit(w, BLOCK, BY_SPELL, owner, attacker, Position(w, attacker).tile, Position(w, owner).tile, 0)
    return SMALL_VALUE


@apply_effect.rule()
def respawn(w: World, nobody: int, row: int, commit: int) -> int:
    owner = EffectContext(w).owner
    if has(w, Unit, owner) or Fallen(w, owner).returning:
        return 0
    if commit:
        Fallen(w, owner).returning = True
        try_respawn(w, owner)
    return SMALL_VALUE


@apply_effect.rule()
def bite(w: World, nobody: int, row: int, commit: int) -> int:
    """`amount` is the most captures in one turn. A capture that a cheat forces is in nobody's turn."""
    if TriggerQueue(w).bites + 1 >= EffectContext(w).amount or GameState(w).environment_phase:
        return 0
    if commit:
        TriggerQueue(w).chain_capturer = EffectContext(w).owner + 1
    return SMALL_VALUE


@apply_effect.rule()
def points(w: World, nobody: int, row: int, commit: int) -> int:
    if commit:
        add_points(w, EffectContext(w).owner, EffectContext(w).amount)
    return SPELL_POINT_VALUE * EffectContext(w).amount


@apply_effect.rule()
def energy(w: World, nobody: int, row: int, commit: int) -> int:
    bar = Energy(w, EffectContext(w).owner)
    bar.left, bar.ability, bar.effect = EffectDef(w, row).amount, EffectContext(w).ability, row
    mark(w, Energy, EffectContext(w).owner, True)
    return 0


@apply_effect.rule()
def ignore_check(w: World, nobody: int, row: int, commit: int) -> int:
    if has(w, Royal, EffectContext(w).owner):
        mark(w, Capturable, EffectContext(w).owner, True)
        mark(w, HasCaptureEffect, EffectContext(w).owner, True)
    return 0


@apply_effect.rule()
def doll(w: World, nobody: int, row: int, commit: int) -> int:
    puppeteer = Puppeteer(w, EffectContext(w).owner)
    puppeteer.doll, puppeteer.ability = NOBODY, EffectContext(w).ability
    mark(w, Puppeteer, EffectContext(w).owner, True)
    return 0


@apply_effect.rule()
def no_op(w: World, nobody: int, row: int, commit: int) -> int:
    """For `immune` and `stop`, which other rules look up when they need them."""
    return 0
