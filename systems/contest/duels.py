"""Turns a capture into a duel. The loser leaves the board, or joins the king who beat it as a pawn."""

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
    """List the actions that are legal while a capture waits for its duel."""
    return 0


@hook(337)
def apply_duel_result(w: World, a: int, b: int, action: int) -> int:
    """Apply the action that says how the duel ended."""
    return 0


DUEL_MENU, DUEL_TASK = duel_menu.slot, apply_duel_result.slot


@inline
def kit_of(w: World, unit: int) -> int:
    """Return the row of Kit that the unit fights with, or NO_FIGHTER."""
    return UnitKind(w, Unit(w, unit).kind).fighter


@inline
def is_duel(w: World, attacker: int, victim: int) -> bool:
    """Return whether a capture between these two units is settled by a duel."""
    contested = ContestRules(w).everyone or has(w, Champion, attacker) or has(w, Champion, victim)
    return contested and kit_of(w, attacker) != NO_FIGHTER and kit_of(w, victim) != NO_FIGHTER


@inline
def is_human(w: World, unit: int) -> bool:
    """Return whether a human may fight the unit's duels."""
    return has(w, Piece, unit) and DuelSeat(w, Unit(w, unit).side).human


@contest_capture.rule(600)
def start_duel(w: World, attacker: int, victim: int, action: int) -> bool:
    """Hold the capture back and request its duel's result. Return whether the capture needs a duel."""
    if verb_of(action) == VERB_SHOOT or not is_duel(w, attacker, victim):
        return False
    pending, championed = PendingCapture(w), piece_with_champion(w, attacker, victim)
    pending.move, pending.attacker, pending.defender, GameState(w).chance_node = action, attacker, victim, True
    emit(w, DUEL, cause_of(action), attacker, victim, source_of(action), Position(w, victim).tile, 0)
    # The decision goes to a human if one fights, and never to the side of an enemy or a champion.
    defender_decides = not has(w, Piece, attacker) or (is_human(w, victim) and not is_human(w, attacker))
    defender_decides = defender_decides if championed == NOBODY else championed == attacker
    request_decision(w, Unit(w, victim if defender_decides else attacker).side, DUEL_MENU, DUEL_TASK, 0, 0)
    return True


@duel_menu.rule()
def generate_duel_actions(w: World, a: int, b: int, side: int) -> int:
    """Offer the one legal action, which has the bots settle the duel."""
    push_action(w, CHANCE_ROLL)
    return 0


@inline
def duel_seed(w: World) -> int:
    """Return the duel's seed. Several enemies may strike after one decision, so their seeds include the fighters."""
    pending = PendingCapture(w)
    fighters = pending.attacker << 48 | pending.defender << 32 if verb_of(pending.move) == VERB_STRIKE else 0
    return SchedulerState(w).decisions + fighters


@inline
def assign_fighter(w: World, arena: World, team: int, unit: int) -> None:
    """Give a team of the arena the unit's kit, wounds and bot."""
    Team(arena, team).kit, Team(arena, team).wounds = kit_of(w, unit), Wounds(w, unit).lost
    BotSeat(arena, team).bot_profile = DuelSeat(w, Unit(w, unit).side).bot_profile


@inline
def start_fight(w: World, arena: World) -> None:
    """Seed the arena, and run it to its first frame."""
    seed_game(arena, stream_key(w, DUEL_STREAM), duel_seed(w))
    on_new_game(arena)
    advance(arena)


@kernel
def set_up_duel(w: World) -> None:
    """Reset the inner world to the first frame of the pending duel. The side that moves earlier is on the left."""
    arena, pending = inner_world(w), PendingCapture(w)
    team = int(Unit(w, pending.attacker).side > Unit(w, pending.defender).side)
    restore_snapshot(arena, INITIAL_SNAPSHOT)
    assign_fighter(w, arena, team, pending.attacker)
    assign_fighter(w, arena, 1 - team, pending.defender)
    DuelState(arena).attacker = team
    start_fight(w, arena)


@kernel
def set_up_boss_fight(w: World) -> None:
    """Reset the arena's own inner world, which has the bosses' rules, to the first frame of the pending fight."""
    boss_arena, pending = inner_world(inner_world(w)), PendingCapture(w)
    championed = piece_with_champion(w, pending.attacker, pending.defender)
    challenger = pending.attacker + pending.defender - championed
    restore_snapshot(boss_arena, INITIAL_SNAPSHOT)
    assign_fighter(w, boss_arena, PLAYER, challenger)
    Loadout(boss_arena).boss, DuelState(boss_arena).attacker = (
        Champion(w, championed).boss,
        championed == pending.attacker,
    )
    DuelState(boss_arena).judged = True  # One of the two must lose.
    start_fight(w, boss_arena)
    Vitals(boss_arena, PLAYER).hp = max(1, Vitals(boss_arena, PLAYER).hp - Wounds(w, challenger).lost)


@kernel
def result_action(arena: World) -> int:
    """Return the board action that reports the duel's result. Its target is the health that the winner has lost."""
    vitals = Vitals(arena, GameState(arena).winner)
    result = CHANCE_WIN if GameState(arena).winner == DuelState(arena).attacker else CHANCE_LOSS
    return result | (vitals.most - vitals.hp) << TILE_BITS


@kernel
def play_out_duel(arena: World) -> int:
    """Have the bots fight the duel to its end, and return its result action."""
    while not SchedulerState(arena).over:
        apply_action(arena, both_bots_buttons(arena, 0, 0, 0))
        advance(arena)
    return result_action(arena)


@kernel
def auto_resolve_duel(w: World) -> int:
    """Settle the pending duel without a human, by the odds or by a fight of bots, and return its result action."""
    if not ContestRules(w).fights:
        draw = random_below(stream_key(w, DUEL_STREAM), duel_seed(w), THOUSAND)
        return CHANCE_WIN if draw < win_probability(w) else CHANCE_LOSS
    if piece_with_champion(w, PendingCapture(w).attacker, PendingCapture(w).defender) == NOBODY:
        set_up_duel(w)
        return play_out_duel(inner_world(w))
    set_up_boss_fight(w)
    return play_out_duel(inner_world(inner_world(w)))


@on_capture.rule(100)
def bow(w: World, king: int, loser: int, tile: int, prize: int) -> None:
    """Put the piece that lost to a king back on the board, as a pawn of the king's side."""
    if are_triggers_suppressed(w, loser) and Tile(w, source_of(PendingCapture(w).move)).unit == EMPTY:
        side, tile, GameState(w).no_triggers_for = Unit(w, king).side, source_of(PendingCapture(w).move), 0
        create_piece(w, loser, PAWN, side, tile, False)
        emit(w, BOW, BY_BOW, loser, king, tile, tile, side)
        if TileInfo(w, tile).promotes >> side & 1:
            promote(w, loser, QUEEN, BY_BOW)


@on_move.rule()
def clamp_wounds(w: World, piece: int, source: int) -> None:
    """Limit a piece's wounds to its health, which a promotion may have lowered."""
    if Wounds(w, piece).lost:
        Wounds(w, piece).lost = min(Wounds(w, piece).lost, Kit(inner_world(w), kit_of(w, piece)).health)


@on_remove.rule(30)
def clear_wounds(w: World, unit: int, by: int, cause: int) -> None:
    """Heal a unit that leaves the board."""
    Wounds(w, unit).lost = 0


@system(Phase.RESOLVE, 600)
def heal_chain_capturer(w: World) -> None:
    """Heal a piece that kept its wounds only for the captures of one turn."""
    if PendingCapture(w).chain_capturer:
        Wounds(w, PendingCapture(w).chain_capturer - 1).lost, PendingCapture(w).chain_capturer = 0, 0


@kernel
def defeat_attacker(w: World, defender: int, attacker: int, tile: int) -> None:
    """Remove an attacker that lost its duel, unless something absorbs the hit."""
    if not absorb_hit(w, attacker, defender, BY_LOSING):
        prize = capture_value(w, attacker)
        remove_unit(w, attacker, defender, BY_LOSING)
        on_capture(w, defender, attacker, tile, prize)


@apply_duel_result.rule()
def resolve_duel(w: World, a: int, b: int, action: int) -> int:
    """Apply the duel's result to the board: the winner's wounds, and the capture of the loser."""
    SchedulerState(w).decisions -= 1  # A duel's result does not count as a move.
    action = auto_resolve_duel(w) if action == CHANCE_ROLL else action
    pending, won, game = PendingCapture(w), source_of(action) == source_of(CHANCE_WIN), GameState(w)
    attacker, defender = pending.attacker, pending.defender
    winner, loser = (attacker, defender) if won else (defender, attacker)
    takes_wounds = has(w, Piece, winner) and piece_with_champion(w, attacker, defender) != winner
    wounds = min(target_of(action), Kit(inner_world(w), kit_of(w, winner)).health) if takes_wounds else 0
    Wounds(w, winner).lost, game.chance_node = wounds if ContestRules(w).keeps_wounds else 0, False
    bows = has(w, Royal, winner) and not has(w, Royal, loser) and not would_respawn(w, loser, winner)
    game.no_triggers_for = loser + 1 if bows else 0
    if won:
        resolve_capture(w, attacker, defender, pending.move, BY_WINNING)
    else:
        defeat_attacker(w, defender, attacker, source_of(pending.move))
    pending.move, pending.attacker, pending.defender, game.no_triggers_for = 0, 0, 0, 0
    finish_triggers(w)
    if continue_captures(w, attacker) and not ContestRules(w).keeps_wounds:
        Wounds(w, attacker).lost, pending.chain_capturer = wounds, attacker + 1
    return 1
