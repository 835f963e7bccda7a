"""Cut the Slack! The boss gives up some pawns for a new queen."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rogueboard.ecs.columns import I8, I16, I32, State, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import (
    BLACK,
    PAWN,
    PAWN_VALUE,
    PIECES,
    Piece,
    PieceList,
    Position,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.events import SPAWN
from rogueboard.systems.board.hooks import evaluate, finish_triggers, hash_rule_state
from rogueboard.systems.board.planes import observe
from rogueboard.systems.board.settings import CaseInsensitive
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import create_piece, pawn_group, remove_without_triggers
from rogueboard.systems.cheats.cheat import EVERY, FIRST, NEW, Cheat, CheatTable, CheatTables, Turns
from rogueboard.systems.cheats.common import (
    cheat_timer,
    countdown_key,
    emit_cheat_event,
    next_boss_turn,
    show_cheat_countdown,
    turns_until,
)
from rogueboard.systems.cheats.components import FirstCreatedPiece, SecondPhasePiece
from rogueboard.systems.cheats.events import CHEAT, FIZZLE

BY_SLACK = NEW.cause("slack")
COUNTDOWN = NEW.plane("countdown:slack")

SACRIFICE_FILES = (0, 1, 2, 7, 6, 5, 3, 4)  # The left, the right, and then the middle


class SlackTable(CheatTable):
    """The [cheats.slack] table."""

    every: Turns = Field(3, description=EVERY)
    first: Turns = Field(1, description=FIRST)
    pawns: int = Field(3, ge=1, le=8, description="the pawns that a new piece costs, from 1 to 8")
    piece: Annotated[Literal["knight", "bishop", "rook", "queen"], CaseInsensitive] = Field(
        "queen", description="knight, bishop, rook or queen"
    )


class SlackRules(Static, slot=NEW.slot()):
    """The cheat's settings, for compiled code."""

    first: I32
    every: I32
    first_row: I16  # Of those that are set aside for the new pieces
    pawns: I8
    kind: I8


class SacrificeOrder(Static, slot=NEW.slot()):
    """The boss's pawns, in the order that they are given up."""

    pawn: I16


class SlackState(State, slot=NEW.slot()):
    """How many sacrifices are overdue, and how many have been made."""

    owed: I16  # Those that are due, but have not been safe
    made: I16


@inline
def turns_to_wait(w: World, turn: int) -> int:
    """Return the boss's turns from that one until the cheat is due."""
    return turns_until(turn, SlackRules(w).first, SlackRules(w).every)


@inline
def push_next_pawns(w: World) -> bool:
    """List the next pawns to go, and return whether there are enough."""
    wanted = ActionGen(w).count + SlackRules(w).pawns
    for row in range(rows(w, SacrificeOrder)):
        pawn = SacrificeOrder(w, row).pawn
        is_black_pawn = has(w, Piece, pawn) and Unit(w, pawn).kind == PAWN and Unit(w, pawn).side == BLACK
        if is_black_pawn and ActionGen(w).count < wanted:
            push_action(w, pawn)
    return ActionGen(w).count == wanted


@inline
def has_spare_row(w: World) -> bool:
    """Return whether a row is left for a new piece. Pawns can come back, but those rows run out."""
    return SlackState(w).made < rows(w, SacrificeOrder) // SlackRules(w).pawns


@inline
def can_sacrifice(w: World) -> bool:
    """Return whether the boss has the pawns and the spare row for another sacrifice."""
    first = ActionGen(w).count
    enough = push_next_pawns(w)
    ActionGen(w).count = first
    return enough and has_spare_row(w)


@inline
def file_rank_key(w: World, row: int) -> int:
    """Return a key that sorts the pawn in that row of the action list by file, and then by rank."""
    here = Position(w, ActionList(w, row).action)
    return here.x << 16 | here.y


@kernel
def sacrifice(w: World, first: int) -> None:
    """Trade the listed pawns for a new piece. It stands where the middle pawn did, by file and then by rank."""
    end, tile = first + SlackRules(w).pawns, NOWHERE
    for row in range(first, end):
        before = 0
        for other in range(first, end):
            before += file_rank_key(w, other) < file_rank_key(w, row)
        if before == (SlackRules(w).pawns - 1) // 2:
            tile = Position(w, ActionList(w, row).action).tile
    for row in range(first, end):
        remove_without_triggers(w, ActionList(w, row).action, BY_SLACK)
    piece = SlackRules(w).first_row + SlackState(w).made
    create_piece(w, piece, SlackRules(w).kind, BLACK, tile, False)
    emit(w, SPAWN, BY_SLACK, piece, NOBODY, NOWHERE, tile, SlackRules(w).kind)
    mark(w, FirstCreatedPiece, piece, SlackState(w).made == 0)
    SlackState(w).made += 1
    finish_triggers(w)


@system(Phase.RESPOND, 30)
def slack(w: World) -> None:
    """Make each sacrifice that is due. One that would be unfair stays owed."""
    state, first = SlackState(w), ActionGen(w).count
    state.owed = min(
        state.owed + (turns_to_wait(w, black_turn_number(w)) == 0),
        1 + rows(w, SacrificeOrder),
    )
    while state.owed:
        ActionGen(w).count = first
        if not has_spare_row(w) or not push_next_pawns(w):
            state.owed = 0
            emit_cheat_event(w, FIZZLE, BY_SLACK)
            break
        begin_legality_test(w)
        sacrifice(w, first)
        if not end_fairness_test(w):
            break
        emit_cheat_event(w, CHEAT, BY_SLACK)
        sacrifice(w, first)
        state.owed -= 1
    ActionGen(w).count = first


@hash_rule_state.rule()
def slack_position_key(w: World) -> int:
    """Return a hash of the countdown and the overdue sacrifices."""
    return hash_mix(countdown_key(BY_SLACK, turns_to_wait(w, next_boss_turn(w))), SlackState(w).owed) >> 8


@evaluate.rule()
def evaluate_spare_pawns(w: World, side: int) -> int:
    """Score the pawns that will be traded up at three quarters of what the trade will gain."""
    pawn_count = 0
    for _ in each_in(w, PieceList, pawn_group(BLACK)):
        pawn_count += 1
    gain = (
        PAWN_VALUE * (UnitKind(w, SlackRules(w).kind).worth - SlackRules(w).pawns) * (pawn_count // SlackRules(w).pawns)
    )
    return (gain if side == BLACK else -gain) * 3 // 4


@observe.rule()
def observe_slack(w: World) -> None:
    """Write the countdown into an agent's observation, while a sacrifice is possible."""
    if can_sacrifice(w):
        show_cheat_countdown(w, COUNTDOWN, 0 if SlackState(w).owed else turns_to_wait(w, next_boss_turn(w)))


def install(builder: BoardBuilder, table: SlackTable, cheats: CheatTables) -> None:
    """Install the cheat: put the boss's pawns in order, and set rows aside for the pieces that they can buy."""
    # The first phase has no pawns, so with two phases it is the second's that count.
    pieces: Any = builder.tables.get(SecondPhasePiece) or [
        (*s, row) for row, s in enumerate(builder.start_pieces(builder.opening))
    ]
    pawns = [
        (builder.geometry.xy(tile)[0], row) for tile, kind, side, _, row in pieces if (kind, side) == (PAWN, BLACK)
    ]
    builder.tables[SacrificeOrder] = [
        (row,) for x, row in sorted(pawns, key=lambda pawn: SACRIFICE_FILES.index(pawn[0]))
    ]
    first_row = builder.spare_rows(len(pawns) // table.pawns)
    builder.tables[SlackRules] = [(table.first, table.every, first_row, table.pawns, PIECES.index(table.piece))]


MECHANIC = Cheat(
    key="slack",
    title="Cut the Slack!",
    rule_text="Black gives up {pawns} pawns for a new {piece}.",
    settings=SlackTable,
    install=install,
    columns=[SlackState],
    rules=[slack, slack_position_key, evaluate_spare_pawns, observe_slack],
    sentences={
        "fizzle slack": "Too few pawns are left to cut the slack",
        "capture slack": "The pawn on {source} is sacrificed",
        "spawn slack": "A new {name} rises on {target}",
    },
    recaps={"capture slack": "{who} on {source} was given up for a new piece"},
    timers=[cheat_timer("slack", COUNTDOWN, lambda w: "" if can_sacrifice(w) else "too few pawns")],
)
