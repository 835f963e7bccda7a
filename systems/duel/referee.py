"""Starts the fight and ends it, and keeps the record of it that bots and bosses look at."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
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
HEATMAP_STRIPS = 24  # Of the arena, for a map of where fighters fall


@on_new_game.rule()
def spawn_teams(w: World) -> None:
    for side in range(2):
        corner, facing = Team(w, side), 1 - 2 * side
        spawn_fighter(w, side, side, corner.kit, DuelRules(w).width - facing * DuelRules(w).apart >> 1, facing)
        corner.most = Vitals(w, side).most
        Vitals(w, side).hp = max(1, corner.most - corner.wounds)


@kernel
def team_health(w: World, side: int) -> int:
    total = Team(w, side).reserve
    for fighter in each(w, Body):
        total += max(0, Vitals(w, fighter).hp) * (Body(w, fighter).side == side)
    return total


@side_strength.rule()
def count_health(w: World, side: int) -> int:
    return whole_hp(team_health(w, side))


@inline
def knock_out(w: World, fighter: int) -> None:
    army = Army(w, Body(w, fighter).side)
    army.units, army.lost, Vitals(w, fighter).hp = army.units - 1, army.lost + 1, 0
    record_death_tile(w, Body(w, fighter).x * HEATMAP_STRIPS // DuelRules(w).width, Body(w, fighter).side)
    emit_fighter_event(w, KNOCKOUT, fighter, 0, 0)
    mark(w, Body, fighter, False)
    mark(w, KnockbackSlide, fighter, False)


@system(Phase.JUDGE_MOVE, 900)
def referee(w: World) -> None:
    """Exactly one side loses: the attacker, if nothing else tells them apart."""
    for fighter in each(w, Body):
        if Vitals(w, fighter).hp <= 0:
            knock_out(w, fighter)
    white, black, bout = Army(w, WHITE).units > 0, Army(w, BLACK).units > 0, DuelState(w)
    if not (white and black):
        finish_game(w, 1 - bout.attacker if white == black else int(black), TIE if white == black else KNOCKED_OUT)
    elif 0 < bout.limit <= now(w):
        lead = team_health(w, WHITE) * Team(w, BLACK).most - team_health(w, BLACK) * Team(w, WHITE).most
        if not bout.judged:
            finish_game(w, NO_WINNER, TIMEOUT)
        else:
            finish_game(w, 1 - bout.attacker if lead == 0 else int(lead < 0), TIE if lead == 0 else TIMEOUT)


@system(Phase.JUDGE_MOVE, 800)
def refill_training_health(w: World) -> None:
    """In training nobody falls, and wounds close after a pause."""
    for fighter in each(w, Body):
        vitals = Vitals(w, fighter)
        if vitals.hp <= 0 or now(w) > vitals.wounded_at + REFILL_AFTER:
            vitals.hp = vitals.most


@system(Phase.CLOSE)
def record_history(w: World) -> None:
    frame = now(w)
    for fighter in each(w, Body):
        trace, body, act = (
            FighterHistory(w, HISTORY_FRAMES * fighter + frame % HISTORY_FRAMES),
            Body(w, fighter),
            ActiveMove(w, fighter),
        )
        trace.x, trace.y, trace.facing = body.x, body.y, body.facing
        trace.move, trace.began, trace.streak = act.move, act.began, act.streak * (act.move != 0)
        trace.age = act.age - act.hold * (act.hold_at == 1)
        trace.reeling = max(0, Vitals(w, fighter).free_at - frame) * (Vitals(w, fighter).reeling != 0)
    for side in range(2):
        HabitCounts(w, side).passive_frames += frame - HabitCounts(w, side).attacked_at > PASSIVE_AFTER
