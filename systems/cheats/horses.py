"""Go! My Horses! The boss's two knights go home, alive or not, and charge while nothing else moves."""

from typing import Annotated

from pydantic import Field

from rogueboard.ecs.columns import I16, I32, Component, Flag, State, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    Continuation,
    Phase,
    SchedulerState,
    defer,
    on_world_init,
    request_decision,
    resume_continuation,
    system,
)
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN, source_of, target_of, with_cause
from rogueboard.systems.board.builder import BoardBuilder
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
from rogueboard.systems.board.mechanic import Timer, UnitMark
from rogueboard.systems.board.planes import observe, show_countdown, show_tile, show_value
from rogueboard.systems.board.reasons import (
    Refusal,
    declare_reason,
    explains,
    offered_actions,
    pending_decision,
    refuses,
)
from rogueboard.systems.board.settings import LowercaseStr, as_setting_error
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number, move_piece, spend_turn
from rogueboard.systems.board.units import create_piece, drop_unit, is_immobile, lift_unit, remove_unit
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.cheats.cheat import (
    COUNT_RANGE,
    FIRST,
    NEW,
    TURNS_RANGE,
    Cheat,
    CheatTable,
    CheatTables,
    Count,
    Turns,
)
from rogueboard.systems.cheats.common import add_skipped_turns, emit_cheat_event, next_boss_turn
from rogueboard.systems.cheats.components import BossRules, BossState
from rogueboard.systems.cheats.events import CHEAT, EXPIRY, FIZZLE
from rogueboard.systems.chess.attacks import in_check, is_king_attacked, king_tile, must_avoid_check, step_towards
from rogueboard.systems.chess.legal_movegen import GEN_ALL, forbids, generate_legal

TELEPORT = NEW.event("teleport")
BY_HORSES, BY_STOMP = NEW.cause("horses"), NEW.cause("stomp")
COUNTDOWN, CHARGE_LEFT = NEW.plane("countdown:horses"), NEW.plane("charge-left")
CHARGING, ASKED = NEW.plane("charging"), NEW.plane("asked")
HORSE_NEAR_KING = declare_reason("horse-near-king", "a charging horse may not land where it would attack the king")
NOT_THE_HORSE = declare_reason("not-the-horse", "only the horse on {source} may move now")
BAD_JUMP = declare_reason(
    "bad-jump", "a charging horse jumps forward if it can, and never to where it would attack the king"
)

BOTH_HORSES = 0b11  # A team has a bit for each horse.
FALLEN_HORSE_VALUE = 150  # It is worth something still, since it will be back.


class HorsesTable(CheatTable):
    """The [cheats.horses] table."""

    every: Turns = Field(6, description=f"the boss's turns from the end of a charge to the next, {TURNS_RANGE}")
    first: Turns = Field(4, description=FIRST)
    turns: Turns = Field(5, description=f"how long a charge lasts, {TURNS_RANGE}")
    lost_turns: Count = Field(1, description=f"the turns that losing a charging horse costs, {COUNT_RANGE}")
    homes: Annotated[list[LowercaseStr], Field(min_length=2, max_length=2)] = Field(
        ["b8", "g8"], description='the two tiles that the horses charge from, like ["b8", "g8"]'
    )


class HorsesRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32
    every: I32  # Counted from the end of a charge
    turns: I16
    lost_turns: I16


class HorseSlot(Static, slot=NEW.slot()):
    """A row for each horse, queenside first."""

    home: I32
    horse: I16


class HorsesState(State, slot=NEW.slot()):
    """The running charge, or the turn on which the next is due."""

    due: I32  # The boss's turn
    turns_left: I16
    running: Flag
    cancelled: Flag
    skips_next_charge: Flag  # A horse has been shaken off, so the next charge does not happen.


class Charging(Component, slot=NEW.slot()):
    """A horse that takes part in the running charge."""


@hook(NEW.slot())
def start_horse_jump(w: World, horse: int, b: int, unused: int) -> int:
    """Begin one horse's jump, as a deferred task."""
    return 0


@hook(NEW.slot())
def horse_jump_menu(w: World, horse: int, b: int, side: int) -> int:
    """List the jumps that Black may choose for a horse."""
    return 0


@hook(NEW.slot())
def apply_horse_jump(w: World, horse: int, b: int, action: int) -> int:
    """Play the jump that Black chose."""
    return 0


START_JUMP_TASK, JUMP_MENU, JUMP_TASK = start_horse_jump.slot, horse_jump_menu.slot, apply_horse_jump.slot


@on_world_init.rule(20)
def schedule_first_charge(w: World) -> None:
    """Set the turn of the first charge."""
    HorsesState(w).due = HorsesRules(w).first


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until a charge is due. One that is overdue stays due."""
    return max(0, HorsesState(w).due - turn)


@inline
def reaches_king(w: World, tile: int) -> bool:
    """Return whether a knight on the tile would attack White's king."""
    return step_towards(w, KNIGHT, TileInfo(w, tile).x, TileInfo(w, tile).y, king_tile(w, WHITE)) != 0


@inline
def can_be_stomped(w: World, unit: int) -> bool:
    """Return whether a horse may land on that occupant of its home."""
    return unit == EMPTY or (has(w, Piece, unit) and not has(w, Royal, unit) and not has(w, Invulnerable, unit))


@inline
def can_charge(w: World, horse: int) -> bool:
    """Return whether the horse can take part. One that is frozen, or lives on as something else, sits out."""
    itself = Unit(w, horse).side == BLACK and Unit(w, horse).kind == KNIGHT
    return not has(w, Piece, horse) or (itself and not is_immobile(w, horse))


@inline
def can_send_home(w: World, team: int) -> bool:
    """Return whether the team's homes are open to it. A horse that sits out is never stomped by the other."""
    for index in range(2):
        home = HorseSlot(w, index).home
        resting = Tile(w, home).unit == HorseSlot(w, 1 - index).horse and team != BOTH_HORSES
        barred = resting or not can_be_stomped(w, Tile(w, home).unit) or reaches_king(w, home)
        if team >> index & 1 and (barred or not can_charge(w, HorseSlot(w, index).horse)):
            return False
    return True


@kernel
def send_home(w: World, team: int) -> None:
    """Put the team's horses on their homes, raising the fallen and stomping what stands there."""
    for index in range(2):
        horse = HorseSlot(w, index).horse
        if team >> index & 1 and has(w, Piece, horse):
            lift_unit(w, horse)
    for index in range(2):
        horse, home = HorseSlot(w, index).horse, HorseSlot(w, index).home
        if team >> index & 1:
            if Tile(w, home).unit != EMPTY:
                remove_unit(w, Tile(w, home).unit, horse, BY_STOMP)
            if has(w, Piece, horse):
                if Position(w, horse).tile != home:
                    emit(w, TELEPORT, BY_HORSES, horse, NOBODY, Position(w, horse).tile, home, 0)
                drop_unit(w, horse, home)
            else:
                create_piece(w, horse, KNIGHT, BLACK, home, False)
                emit(w, SPAWN, BY_HORSES, horse, NOBODY, NOWHERE, home, KNIGHT)
                GameState(w).halfmove_clock = 0
            mark(w, Charging, horse, True)
    finish_triggers(w)


@inline
def queue_jumps(w: World) -> None:
    """Spend a turn of the charge, and queue a jump for each horse."""
    HorsesState(w).turns_left -= 1
    for index in range(1, -1, -1):
        defer(w, START_JUMP_TASK, HorseSlot(w, index).horse, 0)


@system(Phase.RESPOND, 10)
def horses(w: World) -> None:
    """Start a charge if one is due: with both horses if that is fair, or else with one."""
    charge = HorsesState(w)
    if charge.running or turns_to_wait(w, black_turn_number(w)):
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
    """Return whether the jump leaves a fair position, however any duel ends."""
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
    """Offer the horse's forward jumps, or if it has none, the others."""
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


@explains(generate_horse_jumps)
def explain_jump(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Refuse every other move while a horse must jump."""
    decision = pending_decision(w)
    if decision.menu != JUMP_MENU or move in offered_actions(w):
        return found
    if source_of(move) != Position(w, decision.a).tile:
        return Refusal(NOT_THE_HORSE, decision.a)
    return found or Refusal(BAD_JUMP)


@inline
def best_capture_jump(w: World, horse: int) -> int:
    """Return the jump that takes the most, or 0 if the horse has none."""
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
    """Ask Black for the horse's jump, if it has any."""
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
    """Play a horse's jump, unless another rule takes the action over. It always returns 1, for handled."""
    if not declare_action(w, with_cause(action, BY_HORSES)):
        move_piece(w, with_cause(action, BY_HORSES))
    return 1


@replace_turn.rule(10)
def horse_turn(w: World, side: int) -> bool:
    """Replace Black's turn by the horses' jumps, unless he is in a check that no horse can answer."""
    if side != BLACK or not HorsesState(w).running:
        return False
    if is_king_attacked(w, BLACK):
        evasions = 0
        for horse in each(w, Charging):
            evasions |= best_capture_jump(w, horse) * must_avoid_check(w, BLACK)
        if not evasions:
            HorsesState(w).turns_left -= 1
            return False
    spend_turn(w)
    queue_jumps(w)
    return True


@refuses(HORSE_NEAR_KING)
@forbids.rule(10)
def forbid_horse_check(w: World, action: int, side: int) -> bool:
    """Keep a charging horse away from White's king, even in an ordinary reply to check."""
    return has(w, Charging, Tile(w, source_of(action)).unit) and reaches_king(w, target_of(action))


@on_remove.rule(10)
def on_horse_removed(w: World, unit: int, by: int, cause: int) -> None:
    """Cancel the charge when a charging horse is lost."""
    if has(w, Charging, unit):
        mark(w, Charging, unit, False)
        HorsesState(w).cancelled = True


@kernel
def stop_charge(w: World) -> None:
    """End the charge and schedule the next. A cancelled one costs the boss turns."""
    charge = HorsesState(w)
    emit_cheat_event(w, EXPIRY, BY_HORSES)
    for horse in each(w, Charging):
        mark(w, Charging, horse, False)
    if charge.cancelled:
        add_skipped_turns(w, HorsesRules(w).lost_turns, BY_HORSES)
    charge.running = charge.cancelled = False
    charge.turns_left = 0
    charge.due = black_turn_number(w) + HorsesRules(w).every
    BossState(w).charge_ended = True


@system(Phase.RESPOND, 11)
def end_finished_charge(w: World) -> None:
    """Stop a charge that has run out or been cancelled, after the horses' jumps."""
    if HorsesState(w).running and (HorsesState(w).turns_left == 0 or HorsesState(w).cancelled):
        stop_charge(w)


@system(Phase.DECIDE, 600)
def end_cancelled_charge(w: World) -> None:
    """Stop a charge that White's move has cancelled, before Black's turn."""
    if HorsesState(w).cancelled and GameState(w).side == BLACK:
        stop_charge(w)


@hash_rule_state.rule()
def horses_position_key(w: World) -> int:
    """Return a hash of the countdown, the charge and the horses' tiles."""
    charge = HorsesState(w)
    total = hash_mix(
        turns_to_wait(w, next_boss_turn(w)), 4 * charge.turns_left + 2 * charge.cancelled + charge.skips_next_charge
    )
    for index in range(2):
        horse = HorseSlot(w, index).horse
        if has(w, Piece, horse):
            total ^= hash_mix(Position(w, horse).tile, has(w, Charging, horse))
    return total >> 8


@evaluate.rule()
def evaluate_fallen_horses(w: World, side: int) -> int:
    """Score each captured horse in the boss's favour, since it will come back."""
    score = 0
    for index in range(2):
        if not has(w, Piece, HorseSlot(w, index).horse):
            score += FALLEN_HORSE_VALUE
    return score if side == BLACK else -score


@inline
def jumping_tile(w: World) -> int:
    """Return the tile of the horse whose jump Black must choose, or NOWHERE."""
    if SchedulerState(w).over:
        return NOWHERE
    decision = Continuation(w, SchedulerState(w).depth - 1)
    return Position(w, decision.a).tile if decision.task == JUMP_TASK else NOWHERE


@observe.rule()
def observe_horses(w: World) -> None:
    """Write the countdown or the running charge into an agent's observation."""
    charge = HorsesState(w)
    if charge.running:
        show_value(w, CHARGE_LEFT, charge.turns_left)
    else:
        skipped = HorsesRules(w).every if charge.skips_next_charge else 0
        show_countdown(w, COUNTDOWN, turns_to_wait(w, next_boss_turn(w)) + skipped)
    for horse in each(w, Charging):
        show_tile(w, CHARGING, Position(w, horse).tile, 1)
    if jumping_tile(w) != NOWHERE:
        show_tile(w, ASKED, jumping_tile(w), 1)


def describe_charge(w: World) -> str:
    """Return how long the running charge will last, if there is one."""
    charge = HorsesState(w)
    if not charge.running:
        return ""
    return f"{pluralize(charge.turns_left, 'turn')} left" if charge.turns_left else "ending"


def install(builder: BoardBuilder, table: HorsesTable, cheats: CheatTables) -> None:
    """Install the cheat, giving each home its horse: the nearest knight, or else a spare row."""
    with as_setting_error("cheats.horses.homes"):
        homes = sorted(map(builder.geometry.read_tile, table.homes))
        if homes[0] == homes[1]:
            raise ValueError("the horses need a tile each")
    knights = builder.opening.find("n")
    starts: dict[int, tuple[int, int]] = {}
    distances = sorted(
        (abs(k[0] - h[0]) + abs(k[1] - h[1]), index, k) for index, h in enumerate(homes) for k in knights
    )
    for _, index, knight in distances:  # Each home takes the nearest knight.
        if index not in starts and knight not in starts.values():
            starts[index] = knight
    tile = builder.geometry.tile
    rows = {starter[0]: row for row, starter in enumerate(builder.start_pieces(builder.opening))}
    units = [rows[tile(*starts[index])] if index in starts else builder.spare_rows(1) for index in range(2)]
    builder.tables[HorseSlot] = [(tile(*home), unit) for home, unit in zip(homes, units, strict=True)]
    builder.tables[HorsesRules] = [(table.first, table.every, table.turns, table.lost_turns)]


MECHANIC = Cheat(
    key="horses",
    title="Go! My Horses!",
    rule_text="Both knights return home, even from the dead, crush what stands there, and jump for {turns} turns. "
    "Black moves nothing else meanwhile, unless in check. Take one to stop the charge.",
    settings=HorsesTable,
    install=install,
    columns=[HorsesState, Charging],
    rules=[
        schedule_first_charge,
        horses,
        end_finished_charge,
        end_cancelled_charge,
        generate_horse_jumps,
        ask_for_jump,
        play_jump,
        horse_turn,
        forbid_horse_check,
        on_horse_removed,
        horses_position_key,
        evaluate_fallen_horses,
        observe_horses,
    ],
    sentences={
        "fizzle horses": "No charge: a horse fell off the board",
        "move horses": "The horse jumps from {source} to {target}",
        "capture horses": "The horse takes {side}'s {name} on {source}",
        "teleport": "The horse on {source} is called home to {target}",
        "spawn horses": "A fallen horse rises on {target}",
        "capture stomp": "The horse stomps {side}'s {name} on {source}",
        "expiry horses": "The charge is over",
    },
    recaps={
        "teleport": "{who} was called home to {target}",
        "capture horses": "{whom}{came} charged {who} on {source}",
        "capture stomp": "{whom} came home to {source}, and crushed {who}",
    },
    timers=[Timer("horses", COUNTDOWN, describe_charge)],
    unit_marks=[
        UnitMark(
            "charging",
            "!",
            "It jumps on each of Black's turns. Take either horse to stop the charge.",
            Charging,
            priority=20,
        )
    ],
    extra_planes=[CHARGE_LEFT, CHARGING, ASKED],
    status=lambda w, board: {"jumping": board.names.get(jumping_tile(w))},
)
