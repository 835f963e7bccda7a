"""Go! My Horses! The boss's two knights go home, alive or not, and charge while nothing else moves."""

from typing import Annotated

from pydantic import Field

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import (
    Phase,
    on_world_init,
    system,
)
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KNIGHT,
    WALL,
    GameState,
    Invulnerable,
    Piece,
    Position,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.events import SPAWN
from rogueboard.systems.board.hooks import (
    evaluate,
    finish_triggers,
    hash_rule_state,
    on_remove,
)
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe, show_countdown, show_tile, show_value
from rogueboard.systems.board.settings import LowercaseStr, as_setting_error
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number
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
from rogueboard.systems.cheats.common import (
    add_skipped_turns,
    cheat_timer,
    emit_cheat_event,
    is_in_time,
    next_boss_turn,
)
from rogueboard.systems.cheats.components import BossState, Charging, HorseSlot, HorsesRules, HorsesState
from rogueboard.systems.cheats.events import CHEAT, EXPIRY, FIZZLE
from rogueboard.systems.cheats.horse_jumps import BY_HORSES, JUMP_RULES, jumping_tile, queue_jumps, reaches_king

TELEPORT = NEW.event("teleport")
BY_STOMP = NEW.cause("stomp")
COUNTDOWN, CHARGE_LEFT = NEW.plane("countdown:horses"), NEW.plane("charge-left")
CHARGING, ASKED = NEW.plane("charging"), NEW.plane("asked")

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


@on_world_init.rule(20)
def schedule_first_charge(w: World) -> None:
    """Set the turn of the first charge."""
    HorsesState(w).due = HorsesRules(w).first


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until a charge is due. One that is overdue stays due."""
    return max(0, HorsesState(w).due - turn)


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
def turns_to_charge(w: World) -> int:
    """Return the boss's turns until the next charge that is not called off."""
    return turns_to_wait(w, next_boss_turn(w)) + (HorsesRules(w).every if HorsesState(w).skips_next_charge else 0)


@inline
def will_charge(w: World) -> bool:
    """Return whether the boss has horses that can charge again: a home is no wall, and there is time."""
    if rows(w, HorseSlot) == 0:
        return False
    has_home = Tile(w, HorseSlot(w, 0).home).unit != WALL or Tile(w, HorseSlot(w, 1).home).unit != WALL
    return has_home and is_in_time(w, turns_to_charge(w))


@observe.rule()
def observe_horses(w: World) -> None:
    """Write the countdown or the running charge into an agent's observation."""
    charge = HorsesState(w)
    if charge.running:
        show_value(w, CHARGE_LEFT, charge.turns_left)
    elif will_charge(w):
        show_countdown(w, COUNTDOWN, turns_to_charge(w))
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
        *JUMP_RULES,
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
    timers=[cheat_timer("horses", COUNTDOWN, describe_charge)],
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
