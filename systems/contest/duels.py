"""A capture is a challenge. Whoever loses the duel leaves the board, or bows to the king who beat them."""

from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, inner_world
from rogueboard.ecs.rng import DUEL_STREAM, random_below, seed_game, stream_key
from rogueboard.ecs.scheduler import (
    Phase,
    SchedulerState,
    advance,
    apply_action,
    on_new_game,
    push_action,
    request_decision,
    system,
)
from rogueboard.ecs.snapshots import INITIAL_SNAPSHOT, restore_snapshot
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CHANCE_LOSS,
    CHANCE_ROLL,
    CHANCE_WIN,
    TILE_BITS,
    VERB_SHOOT,
    VERB_STRIKE,
    cause_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    NO_FIGHTER,
    PAWN,
    QUEEN,
    GameState,
    Piece,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import (
    absorb_hit,
    contest_capture,
    continue_captures,
    finish_triggers,
    on_capture,
    on_move,
    on_remove,
    win_probability,
    would_respawn,
)
from rogueboard.systems.board.turn import resolve_capture
from rogueboard.systems.board.units import are_triggers_suppressed, capture_value, create_piece, promote, remove_unit
from rogueboard.systems.contest.champions import piece_with_champion
from rogueboard.systems.contest.components import THOUSAND, Champion, ContestRules, DuelSeat, PendingCapture, Wounds
from rogueboard.systems.contest.events import BOW, BY_BOW, BY_LOSING, BY_WINNING, DUEL
from rogueboard.systems.duel.bots.policy import both_bots_buttons
from rogueboard.systems.duel.components import BotSeat, DuelState, Kit, Team, Vitals
from rogueboard.systems.souls.components import PLAYER, Loadout


@hook(336)
def duel_menu(w: World, a: int, b: int, side: int) -> int:
    return 0


@hook(337)
def apply_duel_result(w: World, a: int, b: int, action: int) -> int:
    return 0


DUEL_MENU, DUEL_TASK = duel_menu.slot, apply_duel_result.slot


@inline
def kit_of(w: World, unit: int) -> int:
    return UnitKind(w, Unit(w, unit).kind).fighter


@inline
def is_duel(w: World, attacker: int, victim: int) -> bool:
    willing = ContestRules(w).everyone or has(w, Champion, attacker) or has(w, Champion, victim)
    return willing and kit_of(w, attacker) != NO_FIGHTER and kit_of(w, victim) != NO_FIGHTER


@inline
def is_human(w: World, unit: int) -> bool:
    """Whether a person may fight for it."""
    return has(w, Piece, unit) and DuelSeat(w, Unit(w, unit).side).human


@contest_capture.rule(600)
def start_duel(w: World, attacker: int, victim: int, action: int) -> bool:
    if verb_of(action) == VERB_SHOOT or not is_duel(w, attacker, victim):
        return False
    pending, backed = PendingCapture(w), piece_with_champion(w, attacker, victim)
    pending.move, pending.attacker, pending.defender, GameState(w).chance_node = action, attacker, victim, True
    emit(w, DUEL, cause_of(action), attacker, victim, source_of(action), Position(w, victim).tile, 0)
    # The question goes to a person if one fights, and never to the side of an enemy or a champion.
    theirs = not has(w, Piece, attacker) or (is_human(w, victim) and not is_human(w, attacker))
    theirs = theirs if backed == NOBODY else backed == attacker
    request_decision(w, Unit(w, victim if theirs else attacker).side, DUEL_MENU, DUEL_TASK, 0, 0)
    return True


@duel_menu.rule()
def generate_duel_actions(w: World, a: int, b: int, side: int) -> int:
    push_action(w, CHANCE_ROLL)
    return 0


@inline
def duel_seed(w: World) -> int:
    """What seeds the duel. Several of the enemies' may follow one decision, so those also go by who fights."""
    pending = PendingCapture(w)
    return SchedulerState(w).decisions + (verb_of(pending.move) == VERB_STRIKE) * (
        pending.attacker << 48 | pending.defender << 32
    )


@inline
def assign_fighter(w: World, arena: World, corner: int, unit: int) -> None:
    Team(arena, corner).kit, Team(arena, corner).wounds = kit_of(w, unit), Wounds(w, unit).lost
    BotSeat(arena, corner).bot_profile = DuelSeat(w, Unit(w, unit).side).bot_profile


@inline
def start_fight(w: World, arena: World) -> None:
    seed_game(arena, stream_key(w, DUEL_STREAM), duel_seed(w))
    on_new_game(arena)
    advance(arena)


@kernel
def set_up_duel(w: World) -> None:
    """Make the inner world the first frame of the duel that waits. The earlier side has the left corner."""
    arena, pending = inner_world(w), PendingCapture(w)
    corner = int(Unit(w, pending.attacker).side > Unit(w, pending.defender).side)
    restore_snapshot(arena, INITIAL_SNAPSHOT)
    assign_fighter(w, arena, corner, pending.attacker)
    assign_fighter(w, arena, 1 - corner, pending.defender)
    DuelState(arena).attacker = corner
    start_fight(w, arena)


@kernel
def set_up_boss_fight(w: World) -> None:
    """Like `set_up_duel`, on the arena's own inner world, which has the bosses' rules."""
    hall, pending = inner_world(inner_world(w)), PendingCapture(w)
    backed = piece_with_champion(w, pending.attacker, pending.defender)
    challenger = pending.attacker + pending.defender - backed
    restore_snapshot(hall, INITIAL_SNAPSHOT)
    assign_fighter(w, hall, PLAYER, challenger)
    Loadout(hall).boss, DuelState(hall).attacker = Champion(w, backed).boss, backed == pending.attacker
    DuelState(hall).judged = True  # One of the two must lose.
    start_fight(w, hall)
    Vitals(hall, PLAYER).hp = max(1, Vitals(hall, PLAYER).hp - Wounds(w, challenger).lost)


@kernel
def result_action(arena: World) -> int:
    """The action that tells a board how this duel ended. Its target is the health that the winner lacks."""
    vitals = Vitals(arena, GameState(arena).winner)
    return (CHANCE_WIN if GameState(arena).winner == DuelState(arena).attacker else CHANCE_LOSS) | (
        vitals.most - vitals.hp
    ) << TILE_BITS


@kernel
def play_out_duel(arena: World) -> int:
    while not SchedulerState(arena).over:
        apply_action(arena, both_bots_buttons(arena, 0, 0, 0))
        advance(arena)
    return result_action(arena)


@kernel
def auto_resolve_duel(w: World) -> int:
    if not ContestRules(w).fights:
        return (
            CHANCE_WIN
            if random_below(stream_key(w, DUEL_STREAM), duel_seed(w), THOUSAND) < win_probability(w)
            else CHANCE_LOSS
        )
    if piece_with_champion(w, PendingCapture(w).attacker, PendingCapture(w).defender) == NOBODY:
        set_up_duel(w)
        return play_out_duel(inner_world(w))
    set_up_boss_fight(w)
    return play_out_duel(inner_world(inner_world(w)))


@on_capture.rule(100)
def bow(w: World, king: int, loser: int, tile: int, prize: int) -> None:
    if are_triggers_suppressed(w, loser) and Tile(w, source_of(PendingCapture(w).move)).unit == EMPTY:
        side, tile, GameState(w).no_triggers_for = Unit(w, king).side, source_of(PendingCapture(w).move), 0
        create_piece(w, loser, PAWN, side, tile, False)
        emit(w, BOW, BY_BOW, loser, king, tile, tile, side)
        if TileInfo(w, tile).promotes >> side & 1:
            promote(w, loser, QUEEN, BY_BOW)


@on_move.rule()
def clamp_wounds(w: World, piece: int, source: int) -> None:
    """A pawn may have lost more health than the piece that it becomes can have."""
    if Wounds(w, piece).lost:
        Wounds(w, piece).lost = min(Wounds(w, piece).lost, Kit(inner_world(w), kit_of(w, piece)).health)


@on_remove.rule(30)
def clear_wounds(w: World, unit: int, by: int, cause: int) -> None:
    Wounds(w, unit).lost = 0


@system(Phase.RESOLVE, 600)
def heal_chain_capturer(w: World) -> None:
    if PendingCapture(w).chain_capturer:
        Wounds(w, PendingCapture(w).chain_capturer - 1).lost, PendingCapture(w).chain_capturer = 0, 0


@kernel
def defeat_attacker(w: World, defender: int, attacker: int, tile: int) -> None:
    if not absorb_hit(w, attacker, defender, BY_LOSING):
        prize = capture_value(w, attacker)
        remove_unit(w, attacker, defender, BY_LOSING)
        on_capture(w, defender, attacker, tile, prize)


@apply_duel_result.rule()
def resolve_duel(w: World, a: int, b: int, action: int) -> int:
    SchedulerState(w).decisions -= 1  # It is no move of anybody's.
    action = auto_resolve_duel(w) if action == CHANCE_ROLL else action
    pending, won, match = PendingCapture(w), source_of(action) == source_of(CHANCE_WIN), GameState(w)
    attacker, defender = pending.attacker, pending.defender
    winner, loser = (attacker, defender) if won else (defender, attacker)
    bleeds = has(w, Piece, winner) and piece_with_champion(w, attacker, defender) != winner
    wounds = min(target_of(action), Kit(inner_world(w), kit_of(w, winner)).health) * bleeds
    Wounds(w, winner).lost, match.chance_node = wounds * ContestRules(w).keeps_wounds, False
    bows = has(w, Royal, winner) and not has(w, Royal, loser) and not would_respawn(w, loser, winner)
    match.no_triggers_for = (loser + 1) * bows
    if won:
        resolve_capture(w, attacker, defender, pending.move, BY_WINNING)
    else:
        defeat_attacker(w, defender, attacker, source_of(pending.move))
    pending.move, pending.attacker, pending.defender, match.no_triggers_for = 0, 0, 0, 0
    finish_triggers(w)
    if continue_captures(w, attacker) and not ContestRules(w).keeps_wounds:
        Wounds(w, attacker).lost, pending.chain_capturer = wounds, attacker + 1
    return 1
