"""The fights by which a search scores a loop. The loop's bot is White."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.scheduler import SchedulerState, advance, apply_action, reset_game
from rogueboard.ecs.snapshots import INITIAL_SNAPSHOT, restore_snapshot, save_snapshot
from rogueboard.ecs.world import World
from rogueboard.systems.ai.selfplay import seated_bot_action
from rogueboard.systems.board.components import BLACK, WHITE, GameState
from rogueboard.systems.duel.bots.loops import loop_buttons
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, DODGE, JUMP, LEFT, SPECIAL, pack_buttons
from rogueboard.systems.duel.components import FPS, Body, BotSeat, InputState, Team, Vitals
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.referee import team_health

FULL_DAMAGE, WIN, FULL_HEALTH = 1000, 1300, 300  # Scores: for taking all of Black's health; a win; and its bonus

ONGOING, ESCAPED, TRAPPED = range(3)
TRAPPED_FRAMES = 10 * FPS  # A string that lasts this long need not kill.
RESPITE = FPS  # So long without damage is an escape, and a string that kills sooner is no string.
FIRST_HIT_FRAMES = 2 * FPS
REVERSALS = DODGE | LEFT, BLOCK, ATTACK, JUMP | LEFT, SPECIAL | LEFT  # The usual ways out of the right-hand corner


@hot_kernel
def score_fight(w: World, seed: int, game: int) -> int:
    """Play a game from the opening that the world holds, and return White's score.

    A loss scores the damage dealt, and a win the health that is left, so that a search can tell which way to go.
    """
    save_snapshot(w, INITIAL_SNAPSHOT)
    reset_game(w, seed, game)
    advance(w)
    while not SchedulerState(w).over:
        apply_action(w, seated_bot_action(w))
        advance(w)
    if GameState(w).winner == WHITE:
        return WIN + FULL_HEALTH * team_health(w, WHITE) // Team(w, WHITE).most
    return FULL_DAMAGE - FULL_DAMAGE * team_health(w, BLACK) // Team(w, BLACK).most


@inline
def is_in_hitstun(w: World, fighter: int) -> bool:
    """Return whether the fighter can neither act nor block in the coming frame."""
    return Vitals(w, fighter).reeling != 0 and now(w) + 1 < Vitals(w, fighter).free_at


@kernel
def step_corner(w: World, buttons: int) -> int:
    """Play a frame in which Black, in the right-hand corner, holds the buttons. Return how it stands afterwards.

    Black's input buffer is emptied and its buttons let go, so that any press may follow and equal positions are equal.
    """
    apply_action(w, pack_buttons(loop_buttons(w, WHITE, BotSeat(w, WHITE).bot_profile), buttons))
    advance(w)
    inputs, attacker, victim = InputState(w, BLACK), Vitals(w, WHITE), Vitals(w, BLACK)
    inputs.held, inputs.before, inputs.buffer, inputs.lean = inputs.held & BLOCK, 0, 0, 0
    if attacker.hp < attacker.most or attacker.reeling or Body(w, BLACK).x < Body(w, WHITE).x:
        return ESCAPED
    if victim.hp <= 0 or now(w) >= TRAPPED_FRAMES:
        return TRAPPED
    return ESCAPED if now(w) - max(0, victim.wounded_at) > RESPITE and not is_in_hitstun(w, BLACK) else ONGOING


@kernel
def land_first_hit(w: World) -> bool:
    """Play until Black, who stands still, is first hit. Return False if the loop does not hit it soon."""
    while Vitals(w, BLACK).hp == Vitals(w, BLACK).most and now(w) < FIRST_HIT_FRAMES and not SchedulerState(w).over:
        step_corner(w, 0)
    return 0 < Vitals(w, BLACK).hp < Vitals(w, BLACK).most and not SchedulerState(w).over


@kernel
def score_corner(w: World) -> int:
    """Return WIN if the loop traps Black against each of REVERSALS, or else more the longer that it holds Black."""
    if not land_first_hit(w):
        return 0
    save_snapshot(w, INITIAL_SNAPSHOT)
    began, score = now(w), WIN
    for reversal in REVERSALS:
        restore_snapshot(w, INITIAL_SNAPSHOT)
        status, last_hit = ONGOING, began
        while status == ONGOING and not SchedulerState(w).over:
            status = step_corner(w, 0 if is_in_hitstun(w, BLACK) else reversal)
            last_hit = Vitals(w, BLACK).wounded_at
        if status != TRAPPED or last_hit - began < RESPITE:
            score = min(score, 1 + last_hit - began)
    return score
