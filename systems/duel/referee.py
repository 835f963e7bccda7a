"""Starts and ends the fight, and records the history that bots and bosses look at."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.scheduler import Phase, on_new_game, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, NO_WINNER, WHITE, Army
from rogueboard.systems.board.events import TIMEOUT
from rogueboard.systems.board.hooks import side_strength
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.units import record_death_tile
from rogueboard.systems.duel.components import (
    FPS,
    HISTORY_FRAMES,
    ActiveMove,
    Body,
    DuelRules,
    DuelState,
    FighterHistory,
    HabitCounts,
    KnockbackSlide,
    Team,
    Vitals,
)
from rogueboard.systems.duel.events import KNOCKED_OUT, KNOCKOUT, TIE, emit_fighter_event
from rogueboard.systems.duel.fighters import now, spawn_fighter, whole_hp

PASSIVE_AFTER = 2 * FPS
REFILL_AFTER = 2 * FPS
HEATMAP_STRIPS = 24  # The strips into which a heatmap of knockouts divides the arena


@on_new_game.rule()
def spawn_teams(w: World) -> None:
    """Spawn one fighter for each side, facing each other, less any wounds that they bring."""
    for side in range(2):
        team, facing = Team(w, side), 1 - 2 * side
        spawn_fighter(w, side, side, team.kit, DuelRules(w).width - facing * DuelRules(w).apart >> 1, facing)
        team.most = Vitals(w, side).most
        Vitals(w, side).hp = max(1, team.most - team.wounds)


@kernel
def team_health(w: World, side: int) -> int:
    """Return the health of the side's fighters, plus that of its phases to come."""
    total = Team(w, side).reserve
    for fighter in each(w, Body):
        if Body(w, fighter).side == side:
            total += max(0, Vitals(w, fighter).hp)
    return total


@side_strength.rule()
def count_health(w: World, side: int) -> int:
    """Return the side's strength, which is its health in whole points."""
    return whole_hp(team_health(w, side))


@inline
def knock_out(w: World, fighter: int) -> None:
    """Remove the fighter from the arena, and count the loss."""
    army = Army(w, Body(w, fighter).side)
    army.units, army.lost, Vitals(w, fighter).hp = army.units - 1, army.lost + 1, 0
    record_death_tile(w, Body(w, fighter).x * HEATMAP_STRIPS // DuelRules(w).width, Body(w, fighter).side)
    emit_fighter_event(w, KNOCKOUT, fighter, 0, 0)
    mark(w, Body, fighter, False)
    mark(w, KnockbackSlide, fighter, False)


@system(Phase.JUDGE_MOVE, 900)
def referee(w: World) -> None:
    """Remove fighters with no health, and end the duel on a knockout or at the time limit. The attacker loses ties."""
    for fighter in range(rows(w, Body)):
        if has(w, Body, fighter) and Vitals(w, fighter).hp <= 0:
            knock_out(w, fighter)
    white, black, duel = Army(w, WHITE).units > 0, Army(w, BLACK).units > 0, DuelState(w)
    if not (white and black):
        finish_game(w, 1 - duel.attacker if white == black else int(black), TIE if white == black else KNOCKED_OUT)
    elif 0 < duel.limit <= now(w):
        lead = team_health(w, WHITE) * Team(w, BLACK).most - team_health(w, BLACK) * Team(w, WHITE).most
        if not duel.judged:
            finish_game(w, NO_WINNER, TIMEOUT)
        elif lead == 0:
            finish_game(w, 1 - duel.attacker, TIE)
        else:
            finish_game(w, BLACK if lead < 0 else WHITE, TIMEOUT)


@system(Phase.JUDGE_MOVE, 800)
def refill_training_health(w: World) -> None:
    """Refill a fighter's health when it runs out, or after a pause without damage."""
    for fighter in each(w, Body):
        vitals = Vitals(w, fighter)
        if vitals.hp <= 0 or now(w) > vitals.wounded_at + REFILL_AFTER:
            vitals.hp = vitals.most


@system(Phase.CLOSE)
def record_history(w: World) -> None:
    """Write this frame to FighterHistory, and count passive frames."""
    frame = now(w)
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        history = FighterHistory(w, HISTORY_FRAMES * fighter + frame % HISTORY_FRAMES)
        body, current = Body(w, fighter), ActiveMove(w, fighter)
        # This runs in every frame, so conditions are multiplied in to avoid branches.
        history.x, history.y, history.facing = body.x, body.y, body.facing
        history.move, history.began, history.streak = current.move, current.began, current.streak * (current.move != 0)
        history.age = current.age - current.hold * (current.hold_at == 1)
        history.reeling = max(0, Vitals(w, fighter).free_at - frame) * (Vitals(w, fighter).reeling != 0)
    for side in range(2):
        HabitCounts(w, side).passive_frames += frame - HabitCounts(w, side).attacked_at > PASSIVE_AFTER
