"""Cut the Slack! The boss gives up some pawns for a new queen."""

from rogueboard.ecs.columns import I8, I16, I32, State, Static
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, PAWN, PAWN_VALUE, Piece, PieceList, Position, Unit, UnitKind
from rogueboard.systems.board.events import SPAWN
from rogueboard.systems.board.hooks import evaluate, finish_triggers, hash_rule_state
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import black_turn_number
from rogueboard.systems.board.units import create_piece, pawn_group, remove_without_triggers
from rogueboard.systems.cheats.common import countdown_key, emit_cheat_event, turns_until
from rogueboard.systems.cheats.components import FirstCreatedPiece
from rogueboard.systems.cheats.events import BY_SLACK, CHEAT, FIZZLE


class SlackRules(Static, slot=148):
    first: I32
    every: I32
    first_row: I16  # Of those that are set aside for the new pieces
    pawns: I8
    kind: I8


class SacrificeOrder(Static, slot=149):
    """The boss's pawns, in the order that they are given up."""

    pawn: I16


class SlackState(State, slot=150):
    owed: I16  # Those that are due, but have not been safe
    made: I16


@inline
def push_next_pawns(w: World) -> bool:
    """List the next pawns to go, and answer whether there are enough."""
    wanted = ActionGen(w).count + SlackRules(w).pawns
    for row in range(rows(w, SacrificeOrder)):
        pawn = SacrificeOrder(w, row).pawn
        serves = has(w, Piece, pawn) and Unit(w, pawn).kind == PAWN and Unit(w, pawn).side == BLACK
        if serves and ActionGen(w).count < wanted:
            push_action(w, pawn)
    return ActionGen(w).count == wanted


@inline
def has_spare_row(w: World) -> bool:
    """Pawns can come back, but the rows for new pieces run out."""
    return SlackState(w).made < rows(w, SacrificeOrder) // SlackRules(w).pawns


@inline
def can_sacrifice(w: World) -> bool:
    first = ActionGen(w).count
    enough, ActionGen(w).count = push_next_pawns(w), first
    return enough and has_spare_row(w)


@inline
def file_rank_key(w: World, row: int) -> int:
    here = Position(w, ActionList(w, row).action)
    return here.x << 16 | here.y


@kernel
def sacrifice(w: World, first: int) -> None:
    """The new piece stands where the middle pawn did, by file and then by rank."""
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
    debts, first = SlackState(w), ActionGen(w).count
    debts.owed = min(
        debts.owed + (turns_until(black_turn_number(w), SlackRules(w).first, SlackRules(w).every) == 0),
        1 + rows(w, SacrificeOrder),
    )
    while debts.owed:
        ActionGen(w).count = first
        if not has_spare_row(w) or not push_next_pawns(w):
            debts.owed = 0
            emit_cheat_event(w, FIZZLE, BY_SLACK)
            break
        begin_legality_test(w)
        sacrifice(w, first)
        if not end_fairness_test(w):
            break
        emit_cheat_event(w, CHEAT, BY_SLACK)
        sacrifice(w, first)
        debts.owed -= 1
    ActionGen(w).count = first


@hash_rule_state.rule()
def slack_position_key(w: World) -> int:
    return hash_mix(countdown_key(w, BY_SLACK, SlackRules(w).first, SlackRules(w).every), SlackState(w).owed) >> 8


@evaluate.rule()
def evaluate_spare_pawns(w: World, side: int) -> int:
    """Pawns that will be traded up are worth most of the difference already."""
    crew = 0
    for _ in each_in(w, PieceList, pawn_group(BLACK)):
        crew += 1
    gain = PAWN_VALUE * (UnitKind(w, SlackRules(w).kind).worth - SlackRules(w).pawns) * (crew // SlackRules(w).pawns)
    return (gain if side == BLACK else -gain) * 3 // 4
