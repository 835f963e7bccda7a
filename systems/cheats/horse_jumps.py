"""The jumps of a charging horse: which are allowed, who chooses them, and which are safe."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    Continuation,
    SchedulerState,
    defer,
    request_decision,
    resume_continuation,
)
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CHANCE_LOSS,
    CHANCE_WIN,
    VERB_MOVE,
    source_of,
    target_of,
    verb_of,
    with_cause,
)
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KNIGHT,
    WHITE,
    GameState,
    MoveVector,
    Piece,
    Position,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import (
    action_gain,
    declare_action,
    replace_turn,
)
from rogueboard.systems.board.reasons import (
    Refusal,
    declare_reason,
    explains,
    offered_actions,
    pending_decision,
    refuses,
)
from rogueboard.systems.board.speculation import begin_legality_test, end_fairness_test
from rogueboard.systems.board.turn import move_piece, spend_turn
from rogueboard.systems.board.units import despawn_unit
from rogueboard.systems.cheats.cheat import (
    NEW,
)
from rogueboard.systems.cheats.components import BossRules, Charging, HorseSlot, HorsesState
from rogueboard.systems.chess.attacks import (
    in_check,
    is_attacked,
    is_king_attacked,
    king_tile,
    must_avoid_check,
    step_towards,
)
from rogueboard.systems.chess.legal_movegen import GEN_ALL, forbids, generate_legal

BY_HORSES = NEW.cause("horses")
HORSE_NEAR_KING = declare_reason("horse-near-king", "a charging horse may not land where it would attack the king")
NOT_THE_HORSE = declare_reason("not-the-horse", "only the horse on {source} may move now")
BAD_JUMP = declare_reason(
    "bad-jump", "a charging horse jumps forward if it can, and never to where it would attack the king"
)

CERTAIN, NO_JUMP = 100, 101
BEST_WAY, SECOND_WAY = 60, 20  # The percentages of their risks that the two safest next jumps pass on
JUMPS_AHEAD = 4
LOST_HORSE_COST = 500  # In centipawns: the horse, the rest of the charge and a turn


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


@inline
def reaches_king(w: World, tile: int) -> bool:
    """Return whether a knight on the tile would attack White's king."""
    return step_towards(w, KNIGHT, TileInfo(w, tile).x, TileInfo(w, tile).y, king_tile(w, WHITE)) != 0


@inline
def queue_jumps(w: World) -> None:
    """Spend a turn of the charge, and queue a jump for each horse."""
    HorsesState(w).turns_left -= 1
    for index in range(1, -1, -1):
        defer(w, START_JUMP_TASK, HorseSlot(w, index).horse, 0)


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


@kernel
def capture_risk(w: World, tile: int, jumps: int) -> int:
    """Estimate the percentage chance that a horse on the tile is taken before it has made that many more jumps.

    A guard is no help, since the boss loses a turn. White may cover the safest way on, so the second counts too.
    """
    if is_attacked(w, tile, WHITE):
        return CERTAIN
    if jumps == 1:
        return 0
    best = second = NO_JUMP
    for row in range(UnitKind(w, KNIGHT).first_vector, UnitKind(w, KNIGHT).end_vector):
        target = tile + MoveVector(w, row).step
        occupant = Tile(w, target).unit
        is_open = occupant == EMPTY or (occupant >= 0 and Unit(w, occupant).side == WHITE)
        if target < tile and is_open and not reaches_king(w, target):
            risk = capture_risk(w, target, jumps - 1)
            best, second = min(best, risk), min(second, max(best, risk))
    if best == NO_JUMP:
        return 0
    return (BEST_WAY * best + SECOND_WAY * min(CERTAIN, second)) // 100


@kernel
def jump_risk(w: World, action: int) -> int:
    """Estimate the percentage chance that the jump costs the horse while the charge lasts."""
    horse, victim = Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    if HorsesState(w).turns_left == 0:
        return 0
    begin_speculation(w)
    despawn_unit(w, horse)
    if has(w, Piece, victim):
        despawn_unit(w, victim)
    risk = capture_risk(w, target_of(action), min(JUMPS_AHEAD, HorsesState(w).turns_left))
    end_speculation(w)
    return risk


@action_gain.rule()
def expect_lost_horse(w: World, action: int) -> int:
    """Have a rated bot avoid the jumps after which its horse is likely to be taken."""
    if not has(w, Charging, Tile(w, source_of(action)).unit) or verb_of(action) != VERB_MOVE:
        return 0
    return -LOST_HORSE_COST * jump_risk(w, action) // CERTAIN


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


@inline
def jumping_tile(w: World) -> int:
    """Return the tile of the horse whose jump Black must choose, or NOWHERE."""
    if SchedulerState(w).over:
        return NOWHERE
    decision = Continuation(w, SchedulerState(w).depth - 1)
    return Position(w, decision.a).tile if decision.task == JUMP_TASK else NOWHERE


JUMP_RULES = generate_horse_jumps, ask_for_jump, play_jump, horse_turn, forbid_horse_check, expect_lost_horse
