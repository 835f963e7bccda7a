"""Wah Wah Wah! The boss shakes the board, and a piece of each side falls off."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rogueboard.ecs.columns import I32, Flag, State, Static
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, rows
from rogueboard.ecs.scheduler import ActionGen, Phase, push_action, system
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    KING,
    KNIGHT,
    QUEEN,
    WHITE,
    GameState,
    Invulnerable,
    Piece,
    Unit,
)
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state, on_remove
from rogueboard.systems.board.planes import observe, show_countdown
from rogueboard.systems.board.settings import CaseInsensitive
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import remove_unit
from rogueboard.systems.cheats.cheat import (
    NEW,
    TURNS_RANGE,
    Cheat,
    CheatTable,
    CheatTables,
    Turns,
    is_enabled,
)
from rogueboard.systems.cheats.common import (
    NOTHING,
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    new_draw_key,
    next_boss_turn,
    pop_random,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import BossState, HorseSlot, HorsesState
from rogueboard.systems.cheats.events import CHEAT, FIZZLE
from rogueboard.systems.cheats.horses import will_charge
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.referee import is_mate_or_stalemate

BY_SHAKE = NEW.cause("shake")
COUNTDOWN = NEW.plane("countdown:shake")

DEFAULT_TURNS_BETWEEN = 6


class ShakeTable(CheatTable):
    """The [cheats.shake] table."""

    every: Turns | None = Field(None, description=f"the charges or turns from one shake to the next, {TURNS_RANGE}")
    counts: Annotated[Literal["charges", "turns"], CaseInsensitive] | None = Field(
        None, description="what `every` counts: charges (of the horses) or turns"
    )


class ShakeRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    every: I32
    after_charges: Flag  # Whether `every` counts charges of the horses, and not turns


class ShakeState(State, slot=NEW.slot()):
    """The charges that have ended since the last shake, and whether one is overdue."""

    charges: I32
    owed: Flag  # A shake is due, but no pair of pieces could safely fall.


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due, where it counts turns."""
    return turns_until(turn, ShakeRules(w).every, ShakeRules(w).every)


@inline
def can_be_shaken_off(w: World, piece: int, side: int) -> bool:
    """Return whether the piece is that side's, and is neither a king, a queen nor invulnerable."""
    unit = Unit(w, piece)
    return unit.side == side and unit.kind != QUEEN and unit.kind != KING and not has(w, Invulnerable, piece)


@inline
def push_pairs_with(w: World, white: int) -> None:
    """List White's piece with each of Black's that can fall. A pair is one number: two rows from 1, or 0 for nobody."""
    first = ActionGen(w).count
    for black in each(w, Piece):
        if can_be_shaken_off(w, black, BLACK):
            push_action(w, white + 1 << 16 | black + 1)
    if ActionGen(w).count == first and white != NOBODY:
        push_action(w, white + 1 << 16)


@kernel
def knock_off(w: World, pair: int) -> None:
    """Remove both pieces of a pair."""
    if pair >> 16:
        remove_unit(w, (pair >> 16) - 1, NOBODY, BY_SHAKE)
    if pair & 0xFFFF:
        remove_unit(w, (pair & 0xFFFF) - 1, NOBODY, BY_SHAKE)
    finish_triggers(w)


@inline
def may_fall(w: World, pair: int) -> bool:
    """Return whether losing the pair leaves a fair position.

    The shake after a cancelled charge comes just before Black's move, so then it is White that cannot answer.
    """
    must_answer = GameState(w).side == BLACK and is_king_attacked(w, BLACK)
    left_open = is_king_attacked(w, WHITE)
    begin_legality_test(w)
    knock_off(w, pair)
    checked = is_king_attacked(w, BLACK)
    black_moves_next = (must_answer and checked) or (GameState(w).side == BLACK and BossState(w).turns_to_skip == 0)
    if not black_moves_next:
        return end_fairness_test(w)
    safe = (
        (must_answer or not checked)
        and (left_open or not is_king_attacked(w, WHITE))
        and not is_mate_or_stalemate(w, BLACK)
    )
    end_speculation(w)
    return safe


@kernel
def shake_board(w: World) -> None:
    """Knock off a random pair that may fall. If none may, the shake stays owed."""
    first, key = ActionGen(w).count, new_draw_key(w)
    for white in each(w, Piece):
        if can_be_shaken_off(w, white, WHITE):
            push_pairs_with(w, white)
    if ActionGen(w).count == first:
        push_pairs_with(w, NOBODY)
    has_pairs, pair = ActionGen(w).count > first, pop_random(w, first, key)
    while pair != NOTHING and not may_fall(w, pair):
        pair = pop_random(w, first, key)
    ActionGen(w).count = first
    if pair != NOTHING or not ShakeState(w).owed:
        emit_cheat_event(w, FIZZLE if pair == NOTHING else CHEAT, BY_SHAKE)
    ShakeState(w).owed = has_pairs and pair == NOTHING
    if pair != NOTHING:
        knock_off(w, pair)


@inline
def follows_charge(w: World) -> bool:
    """Count a charge that has just ended, and return whether that makes a shake due."""
    if not (ShakeRules(w).after_charges and BossState(w).charge_ended):
        return False
    BossState(w).charge_ended, ShakeState(w).charges = False, (ShakeState(w).charges + 1) % ShakeRules(w).every
    return ShakeState(w).charges == 0


@system(Phase.RESPOND, 20)
def shake(w: World) -> None:
    """Shake the board if that is due or overdue."""
    on_schedule = not ShakeRules(w).after_charges and turns_to_wait(w, black_turn_number(w)) == 0
    if follows_charge(w) or on_schedule or ShakeState(w).owed:
        shake_board(w)


@system(Phase.DECIDE, 610)
def shake_after_cancelled_charge(w: World) -> None:
    """Shake the board before Black's turn, if a cancelled charge has made that due."""
    if follows_charge(w):
        shake_board(w)


@hash_rule_state.rule()
def shake_position_key(w: World) -> int:
    """Return a hash of the countdown and of `ShakeState`."""
    wait = 0 if ShakeRules(w).after_charges else turns_to_wait(w, next_boss_turn(w))
    return hash_mix(countdown_key(BY_SHAKE, wait), 2 * ShakeState(w).charges + ShakeState(w).owed) >> 8


@on_remove.rule(11)
def skip_charge_of_fallen_horse(w: World, unit: int, by: int, cause: int) -> None:
    """Call off the next charge if a horse has been shaken off. It is installed only with the horses."""
    if cause != BY_SHAKE or Unit(w, unit).kind != KNIGHT:
        return
    if unit == HorseSlot(w, 0).horse or unit == HorseSlot(w, 1).horse:
        HorsesState(w).skips_next_charge = True


@inline
def charges_left(w: World) -> int:
    """Return the charges that must end before the next shake."""
    return ShakeRules(w).every - ShakeState(w).charges


@inline
def has_loose_piece(w: World) -> bool:
    """Return whether a piece could fall: one that is neither a king nor a queen, or one that a cheat will bring."""
    for piece in each(w, Piece):
        if Unit(w, piece).kind != QUEEN and Unit(w, piece).kind != KING:
            return True
    return BossState(w).in_first_phase or will_charge(w)


@inline
def awaits_charge(w: World) -> bool:
    """Return whether the shake follows charges, and one is running or still to come."""
    return ShakeRules(w).after_charges and (will_charge(w) or (rows(w, HorsesState) > 0 and HorsesState(w).running))


@observe.rule()
def observe_shake(w: World) -> None:
    """Write the countdown into an agent's observation, while the cheat can fire again."""
    if not has_loose_piece(w):
        return
    if ShakeState(w).owed:
        show_cheat_countdown(w, COUNTDOWN, 0)
    elif not ShakeRules(w).after_charges:
        show_cheat_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)))
    elif awaits_charge(w):
        show_countdown(w, COUNTDOWN, charges_left(w) - 1)


def describe_wait(w: World) -> str:
    """Return when the shake is due, if it waits for charges and not for turns."""
    if ShakeState(w).owed or not awaits_charge(w):
        return ""
    return "after the charge" if charges_left(w) == 1 else f"after {charges_left(w)} charges"


def install(builder: BoardBuilder, table: ShakeTable, cheats: CheatTables) -> None:
    """Install the cheat, with defaults that depend on whether the boss has horses."""
    table.counts = table.counts or ("charges" if "horses" in cheats else "turns")
    table.every = table.every or (1 if table.counts == "charges" else DEFAULT_TURNS_BETWEEN)
    builder.tables[ShakeRules] = [(table.every, table.counts == "charges")]
    if is_enabled(cheats, "horses"):
        builder.rules.append(skip_charge_of_fallen_horse)


def warnings(builder: BoardBuilder, table: ShakeTable, cheats: CheatTables) -> Iterator[str]:
    """Yield a warning if the shake waits for charges that never come."""
    if table.counts == "charges" and not is_enabled(cheats, "horses"):
        yield "it follows a charge, so without the horses it never fires"


MECHANIC = Cheat(
    key="shake",
    title="Wah Wah Wah!",
    rule_text="The board shakes, and a random piece of each side falls off. Kings and queens hold on.",
    settings=ShakeTable,
    install=install,
    warnings=warnings,
    columns=[ShakeState],
    rules=[shake, shake_after_cancelled_charge, shake_position_key, observe_shake],
    sentences={
        "fizzle shake": "The board shakes, but nothing falls",
        "capture shake": "{side}'s {name} on {source} falls off the board",
    },
    recaps={"capture shake": "the board shook, and by chance {who} fell off {source}"},
    timers=[cheat_timer("shake", COUNTDOWN, describe_wait)],
)
