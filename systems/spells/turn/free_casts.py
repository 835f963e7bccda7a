"""Generates and plays the casts that take no turn. A side may make one before its move."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState, request_decision
from rogueboard.ecs.snapshots import end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_CAST, VERB_CAST_REMOVAL, detail_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import Army, Board, GameState, SideInfo, Tile, Unit
from rogueboard.systems.board.hooks import execute_action, generate_actions
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.turn import TURN_MENU, TURN_TASK
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.chess.legal_movegen import has_legal_move
from rogueboard.systems.chess.referee import adjudicate_mate, can_act
from rogueboard.systems.enemies.win_conditions import adjudicate_level
from rogueboard.systems.spells.aims import push_aims
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, can_cast, has_trigger, may_cast
from rogueboard.systems.spells.components import CAST, AbilityDef, AbilityRound, Character
from rogueboard.systems.spells.effects.pieces.shield import shield_waiting_king
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.turn.casts import cast_action
from rogueboard.systems.spells.turn.check_evasion import play_pick


@inline
def cast_freely(w: World, piece: int, ability: int, aim: int) -> None:
    """Pay for the spell and resolve it, as the turn's one free cast."""
    AbilityRound(w).has_cast = AbilityRound(w).is_casting = True
    play_pick(w, piece, ability, centre_of(w, piece, ability, NOBODY), aim, True)
    AbilityRound(w).is_casting = False


@kernel
def leaves_a_move(w: World, piece: int, ability: int, aim: int) -> bool:
    """Return whether the caster's side could go on with its turn after the cast, and has not checked the other."""
    side = Unit(w, piece).side
    if not Board(w).has_opponent:
        return True
    begin_legality_test(w)
    cast_freely(w, piece, ability, aim)
    is_legal = SchedulerState(w).over
    if not is_legal and not in_check(w, SideInfo(w, side).next):
        is_legal = has_legal_move(w, side) or can_act(w, side)
    end_speculation(w)
    return is_legal


@kernel
def generate_free_aims(w: World, piece: int, ability: int, just_one: bool) -> None:
    """Push the legal casts of one spell that takes no turn."""
    first, centre = ActionGen(w).count, centre_of(w, piece, ability, NOBODY)
    kept = first
    if centre:
        push_aims(w, piece, ability, NOBODY, centre)
    for row in range(first, ActionGen(w).count):
        aim = ActionList(w, row).action
        if not (just_one and kept > first) and leaves_a_move(w, piece, ability, aim):
            ActionList(w, kept).action = cast_action(w, piece, ability, aim)
            kept += 1
    ActionGen(w).count = kept


@kernel
def generate_side_casts(w: World, side: int, just_one: bool) -> None:
    """Push the side's legal casts that take no turn. With `just_one`, push at most one of each spell."""
    for piece in each(w, Character):
        if has_trigger(w, piece, CAST) and may_cast(w, piece, side):
            for slot in range(ability_count(w, piece)):
                ability = ability_in_slot(w, piece, slot)
                if not AbilityDef(w, ability).takes_turn and can_cast(w, piece, ability):
                    generate_free_aims(w, piece, ability, just_one)


@generate_actions.rule(11)
def generate_free_casts(w: World, a: int, b: int, side: int) -> int:
    """Push the casts that take no turn, unless a search wants only captures."""
    if not ActionGen(w).noisy_only:
        generate_side_casts(w, side, False)
    return 0


@can_act.rule(20)
def has_free_cast(w: World, side: int) -> bool:
    """Return whether a cast would give a move to a side that has none."""
    first = ActionGen(w).count
    generate_side_casts(w, side, True)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@execute_action.rule(5)
def play_free_cast(w: World, a: int, b: int, action: int) -> int:
    """Play the action if it is a cast that takes no turn, and ask its side to move."""
    if not VERB_CAST <= verb_of(action) <= VERB_CAST_REMOVAL or AbilityDef(w, detail_of(action)).takes_turn:
        return 0
    cast_freely(w, Tile(w, source_of(action)).unit, detail_of(action), target_of(action))
    GameState(w).must_pass = False
    if not SchedulerState(w).over:
        if Board(w).has_opponent:  # What the cast has set off by chance was not tested.
            shield_waiting_king(w)
            adjudicate_mate(w)
        else:
            adjudicate_level(w)
    if not SchedulerState(w).over and not (Board(w).sides > 2 and Army(w, GameState(w).side).royals_lost):
        request_decision(w, GameState(w).side, TURN_MENU, TURN_TASK, 0, 0)
    return 1
