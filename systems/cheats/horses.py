"""Go! My Horses! The boss's two knights go home, alive or not, and charge while nothing else moves."""

from rogueboard.ecs.columns import I16, I32, Component, Flag, State, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    Phase,
    defer,
    on_world_init,
    request_decision,
    resume_continuation,
    system,
)
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN, source_of, target_of, with_cause
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KNIGHT,
    WHITE,
    GameState,
    Invulnerable,
    Piece,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.events import SPAWN
from rogueboard.systems.board.hooks import (
    declare_action,
    evaluate,
    finish_triggers,
    hash_rule_state,
    on_remove,
    replace_turn,
)
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number, move_piece, spend_turn
from rogueboard.systems.board.units import create_piece, is_immobile, lift_unit, place_unit, remove_unit
from rogueboard.systems.cheats.common import add_skipped_turns, emit_cheat_event, next_boss_turn
from rogueboard.systems.cheats.components import BossRules, BossState
from rogueboard.systems.cheats.events import BY_HORSES, BY_ON_TOP, BY_SHAKE, BY_STOMP, CHEAT, EXPIRY, FIZZLE, TELEPORT
from rogueboard.systems.chess.attacks import in_check, is_king_attacked, king_tile, must_avoid_check, step_towards
from rogueboard.systems.chess.legal_movegen import GEN_ALL, forbids, generate_legal

BOTH_HORSES = 0b11  # A team has a bit for each horse.
FALLEN_HORSE_VALUE = 150  # It is worth something still, since it will be back.


class HorsesRules(Static, slot=138):
    first: I32
    every: I32  # Counted from the end of a charge
    turns: I16
    lost_turns: I16


class HorseSlot(Static, slot=139):
    """A row for each horse, queenside first."""

    home: I32
    horse: I16


class HorsesState(State, slot=141):
    due: I32  # The boss's turn
    turns_left: I16
    running: Flag
    cancelled: Flag
    skips_next_charge: Flag  # A horse has been shaken off, so the next charge does not happen.


class Charging(Component, slot=142):
    """A horse that takes part in the running charge."""


@hook(143)
def start_horse_jump(w: World, horse: int, b: int, unused: int) -> int:
    return 0


@hook(144)
def horse_jump_menu(w: World, horse: int, b: int, side: int) -> int:
    return 0


@hook(145)
def apply_horse_jump(w: World, horse: int, b: int, action: int) -> int:
    return 0


START_JUMP_TASK, JUMP_MENU, JUMP_TASK = start_horse_jump.slot, horse_jump_menu.slot, apply_horse_jump.slot


@on_world_init.rule(20)
def schedule_first_charge(w: World) -> None:
    HorsesState(w).due = HorsesRules(w).first


@inline
def reaches_king(w: World, tile: int) -> bool:
    return step_towards(w, KNIGHT, TileInfo(w, tile).x, TileInfo(w, tile).y, king_tile(w, WHITE)) != 0


@inline
def can_be_stomped(w: World, unit: int) -> bool:
    return unit == EMPTY or (has(w, Piece, unit) and not has(w, Royal, unit) and not has(w, Invulnerable, unit))


@inline
def can_charge(w: World, horse: int) -> bool:
    """One that is frozen, or lives on as something else, sits out."""
    itself = Unit(w, horse).side == BLACK and Unit(w, horse).kind == KNIGHT
    return not has(w, Piece, horse) or (itself and not is_immobile(w, horse))


@inline
def can_send_home(w: World, team: int) -> bool:
    """A horse that sits out is never stomped by the other."""
    for stall in range(2):
        home = HorseSlot(w, stall).home
        resting = Tile(w, home).unit == HorseSlot(w, 1 - stall).horse and team != BOTH_HORSES
        barred = resting or not can_be_stomped(w, Tile(w, home).unit) or reaches_king(w, home)
        if team >> stall & 1 and (barred or not can_charge(w, HorseSlot(w, stall).horse)):
            return False
    return True


@kernel
def send_home(w: World, team: int) -> None:
    for stall in range(2):
        horse = HorseSlot(w, stall).horse
        if team >> stall & 1 and has(w, Piece, horse):
            lift_unit(w, horse)
    for stall in range(2):
        horse, home = HorseSlot(w, stall).horse, HorseSlot(w, stall).home
        if team >> stall & 1:
            if Tile(w, home).unit != EMPTY:
                remove_unit(w, Tile(w, home).unit, horse, BY_STOMP)
            if has(w, Piece, horse):
                if Position(w, horse).tile != home:
                    emit(w, TELEPORT, BY_HORSES, horse, NOBODY, Position(w, horse).tile, home, 0)
                place_unit(w, horse, home)
            else:
                create_piece(w, horse, KNIGHT, BLACK, home, False)
                emit(w, SPAWN, BY_HORSES, horse, NOBODY, NOWHERE, home, KNIGHT)
                GameState(w).halfmove_clock = 0
            mark(w, Charging, horse, True)
    finish_triggers(w)


@inline
def queue_jumps(w: World) -> None:
    HorsesState(w).turns_left -= 1
    for stall in range(1, -1, -1):
        defer(w, START_JUMP_TASK, HorseSlot(w, stall).horse, 0)


@system(Phase.RESPOND, 10)
def horses(w: World) -> None:
    charge = HorsesState(w)
    if charge.running or black_turn_number(w) < charge.due:
        return
    if charge.skips_next_charge:
        charge.skips_next_charge, charge.due = False, black_turn_number(w) + HorsesRules(w).every
        emit_cheat_event(w, FIZZLE, BY_HORSES)
        return
    for attempt in range(3):
        team = attempt if attempt else BOTH_HORSES
        if can_send_home(w, team):
            begin_legality_test(w)
            send_home(w, team)
            if end_fairness_test(w):
                emit_cheat_event(w, CHEAT, BY_HORSES)
                send_home(w, team)
                charge.running, charge.turns_left = True, HorsesRules(w).turns
                queue_jumps(w)
                return


@inline
def may_jump(w: World, action: int) -> bool:
    if reaches_king(w, target_of(action)):
        return False
    if BossRules(w).cheats_can_mate and must_avoid_check(w, BLACK):
        return True
    for result in range(CHANCE_WIN, CHANCE_LOSS + 1):
        begin_legality_test(w)
        move_piece(w, with_cause(action, BY_HORSES))
        fought = GameState(w).chance_node
        if fought:
            resume_continuation(w, result)
        if not end_fairness_test(w):
            return False
        if not fought:
            break
    return True


@horse_jump_menu.rule()
def generate_horse_jumps(w: World, horse: int, b: int, side: int) -> int:
    """Its forward jumps, or if it has none, the others."""
    first, here, forward = ActionGen(w).count, Position(w, horse).tile, False
    generate_legal(w, BLACK, GEN_ALL)
    kept = first
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, row).action
        if source_of(action) == here and (target_of(action) < here or not forward) and may_jump(w, action):
            if target_of(action) < here and not forward:
                kept, forward = first, True
            ActionList(w, kept).action = action
            kept += 1
    ActionGen(w).count = kept
    return 0


@inline
def best_capture_jump(w: World, horse: int) -> int:
    """The jump that takes the most, or 0 if the horse has none."""
    first, choice, most = ActionGen(w).count, 0, -1
    if has(w, Charging, horse) and not HorsesState(w).cancelled:
        horse_jump_menu(w, horse, 0, BLACK)
    for row in range(first, ActionGen(w).count):
        victim = Tile(w, target_of(ActionList(w, row).action)).unit
        worth = 0 if victim == EMPTY else Unit(w, victim).worth
        if worth > most:
            choice, most = ActionList(w, row).action, worth
    ActionGen(w).count = first
    return choice


@start_horse_jump.rule()
def ask_for_jump(w: World, horse: int, b: int, unused: int) -> int:
    action = best_capture_jump(w, horse)
    if action:
        # Black is never asked for anything while White's king stands attacked, so then the horse picks for itself.
        if in_check(w, WHITE):
            apply_horse_jump(w, horse, 0, action)
        else:
            request_decision(w, BLACK, JUMP_MENU, JUMP_TASK, horse, 0)
    return 1


@apply_horse_jump.rule()
def play_jump(w: World, horse: int, b: int, action: int) -> int:
    if not declare_action(w, with_cause(action, BY_HORSES)):
        move_piece(w, with_cause(action, BY_HORSES))
    return 1


@replace_turn.rule(10)
def horse_turn(w: World, side: int) -> bool:
    if side != BLACK or not HorsesState(w).running:
        return False
    if is_king_attacked(w, BLACK):
        answers = 0
        for horse in each(w, Charging):
            answers |= best_capture_jump(w, horse) * must_avoid_check(w, BLACK)
        if not answers:
            HorsesState(w).turns_left -= 1
            return False
    spend_turn(w)
    queue_jumps(w)
    return True


@forbids.rule(10)
def forbid_horse_check(w: World, action: int, side: int) -> bool:
    """Even in an ordinary reply to check, a charging horse keeps away from White's king."""
    return has(w, Charging, Tile(w, source_of(action)).unit) and reaches_king(w, target_of(action))


@on_remove.rule(10)
def on_horse_removed(w: World, unit: int, by: int, cause: int) -> None:
    if has(w, Charging, unit):
        mark(w, Charging, unit, False)
        HorsesState(w).cancelled = cause != BY_ON_TOP
        if cause == BY_ON_TOP:  # A fresh start owes nobody anything.
            HorsesState(w).running, HorsesState(w).due = False, black_turn_number(w) + HorsesRules(w).every
    if (
        cause == BY_SHAKE
        and Unit(w, unit).kind == KNIGHT
        and (unit == HorseSlot(w, 0).horse or unit == HorseSlot(w, 1).horse)
    ):
        HorsesState(w).skips_next_charge = True


@kernel
def stop_charge(w: World) -> None:
    charge = HorsesState(w)
    emit_cheat_event(w, EXPIRY, BY_HORSES)
    for horse in each(w, Charging):
        mark(w, Charging, horse, False)
    if charge.cancelled:
        add_skipped_turns(w, HorsesRules(w).lost_turns, BY_HORSES)
    charge.running = charge.cancelled = False
    charge.turns_left, charge.due, BossState(w).charge_ended = 0, black_turn_number(w) + HorsesRules(w).every, True


@system(Phase.RESPOND, 11)
def end_finished_charge(w: World) -> None:
    if HorsesState(w).running and (HorsesState(w).turns_left == 0 or HorsesState(w).cancelled):
        stop_charge(w)


@system(Phase.DECIDE, 600)
def end_cancelled_charge(w: World) -> None:
    if HorsesState(w).cancelled and GameState(w).side == BLACK:
        stop_charge(w)


@hash_rule_state.rule()
def horses_position_key(w: World) -> int:
    charge = HorsesState(w)
    total = hash_mix(
        max(0, charge.due - next_boss_turn(w)), 4 * charge.turns_left + 2 * charge.cancelled + charge.skips_next_charge
    )
    for stall in range(2):
        horse = HorseSlot(w, stall).horse
        if has(w, Piece, horse):
            total ^= hash_mix(Position(w, horse).tile, has(w, Charging, horse))
    return total >> 8


@evaluate.rule()
def evaluate_fallen_horses(w: World, side: int) -> int:
    score = 0
    for stall in range(2):
        score += FALLEN_HORSE_VALUE * (not has(w, Piece, HorseSlot(w, stall).horse))
    return score if side == BLACK else -score
