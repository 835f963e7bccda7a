"""What enemies and bosses give away: strikes, waves, countdowns and marked pieces."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, Position, TileInfo, Unit, UnitKind
from rogueboard.systems.cheats.back_off import BackOffRules, turns_to_wait
from rogueboard.systems.cheats.common import next_boss_turn, turns_until
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.enchant import EnchantRules, Shielded
from rogueboard.systems.cheats.horses import JUMP_TASK, Charging, HorsesRules, HorsesState
from rogueboard.systems.cheats.mind_control import MindControlRules
from rogueboard.systems.cheats.shake import ShakeRules, ShakeState
from rogueboard.systems.cheats.slack import SlackRules, SlackState, can_sacrifice
from rogueboard.systems.cheats.slam import SlamRules, files_to_slam, slam_end, top_tile
from rogueboard.systems.enemies.components import (
    AttackTile,
    Enemy,
    EnemyRound,
    Health,
    StrikeQueue,
    Telegraph,
    Wave,
    WaveProgress,
)
from rogueboard.systems.enemies.evaluation import will_strike
from rogueboard.systems.enemies.targeting import scan_attack_zone, this_round
from rogueboard.systems.rl.components import Channel, Observation
from rogueboard.systems.rl.features import (
    AIM,
    ASKED,
    CHARGE_LEFT,
    CHARGING,
    CORNER,
    COUNTDOWN,
    FIRST_PHASE,
    HP,
    LOST_TURNS,
    NEXT_WAVE,
    RED,
    SHIELDED,
    SLAM,
    TO_COME,
    WARNING,
    write_feature,
)
from rogueboard.systems.rl.obs_tiles import tile_offset, write_tile_feature, write_unit_feature

COUNTDOWNS = ("horses", "shake", "slack", "enchant", "slam", "mind-control", "back-off")
HORSES_DUE, SHAKE_DUE, SLACK_DUE, ENCHANT_DUE, SLAM_DUE, CONTROL_DUE, BACK_OFF_DUE = range(len(COUNTDOWNS))


@kernel
def observe_waves(w: World, start: int) -> None:
    soonest = 0
    for row in range(rows(w, Wave)):
        wait = max(1, Wave(w, row).turn - this_round(w))
        if WaveProgress(w, row).count < Wave(w, row).count and (soonest == 0 or wait < soonest):
            soonest = wait
    write_feature(w, start, NEXT_WAVE, 0, soonest)
    write_feature(w, start, TO_COME, 0, EnemyRound(w).to_come)


@kernel
def observe_enemies(w: World, view: int) -> None:
    for enemy in each(w, Enemy):
        here, body = Position(w, enemy), UnitKind(w, Unit(w, enemy).kind)
        write_unit_feature(w, view, enemy, CORNER, 1)
        for y in range(here.y, here.y + body.height):
            for x in range(here.x, here.x + body.width):
                write_feature(w, tile_offset(w, view, x, y), HP, 0, Health(w, enemy).hp)
    order = 0
    for row in range(EnemyRound(w).strikes, EnemyRound(w).warnings):
        enemy = StrikeQueue(w, row).enemy
        if will_strike(w, enemy):
            order += 1
            write_unit_feature(w, view, enemy, WARNING, order)
            write_tile_feature(w, view, Telegraph(w, enemy).aim, AIM, 0, order)
            for mark in range(scan_attack_zone(w, enemy)):
                red = TileInfo(w, AttackTile(w, mark).tile)
                Observation(w, tile_offset(w, view, red.x, red.y) + Channel(w, RED).first).value += 1


@inline
def write_countdown(w: World, start: int, cheat: int, wait: int) -> None:
    write_feature(w, start, COUNTDOWN, cheat, wait + 1)


@kernel
def observe_cheat_timers(w: World, start: int) -> None:
    turn = next_boss_turn(w)
    write_feature(w, start, FIRST_PHASE, 0, BossState(w).in_first_phase)
    write_feature(w, start, LOST_TURNS, 0, BossState(w).turns_to_skip)
    if rows(w, HorsesRules):
        if HorsesState(w).running:
            write_feature(w, start, CHARGE_LEFT, 0, HorsesState(w).turns_left)
        else:
            write_countdown(
                w,
                start,
                HORSES_DUE,
                max(0, HorsesState(w).due - turn) + HorsesRules(w).every * HorsesState(w).skips_next_charge,
            )
    if rows(w, ShakeRules):
        every = ShakeRules(w).every
        wait = every - ShakeState(w).charges - 1 if ShakeRules(w).after_charges else turns_until(turn, every, every)
        write_countdown(w, start, SHAKE_DUE, 0 if ShakeState(w).owed else wait)
    if rows(w, SlackRules) and can_sacrifice(w):
        write_countdown(
            w,
            start,
            SLACK_DUE,
            0 if SlackState(w).owed else turns_until(turn, SlackRules(w).first, SlackRules(w).every),
        )
    if rows(w, EnchantRules):
        write_countdown(w, start, ENCHANT_DUE, turns_until(turn, EnchantRules(w).first, EnchantRules(w).every))
    if rows(w, SlamRules):
        write_countdown(w, start, SLAM_DUE, turns_until(turn, SlamRules(w).first, SlamRules(w).every))
    if rows(w, MindControlRules):
        write_countdown(w, start, CONTROL_DUE, turns_until(turn, MindControlRules(w).first, MindControlRules(w).every))
    if rows(w, BackOffRules) and not BossState(w).in_first_phase:
        write_countdown(w, start, BACK_OFF_DUE, turns_to_wait(w, turn))


@kernel
def observe_cheat_tiles(w: World, view: int) -> None:
    for piece in each(w, Shielded):
        write_unit_feature(w, view, piece, SHIELDED, 1)
    for piece in each(w, Charging):
        write_unit_feature(w, view, piece, CHARGING, 1)
    if SchedulerState(w).over:
        return
    if Continuation(w, SchedulerState(w).depth - 1).task == JUMP_TASK:
        write_unit_feature(w, view, Continuation(w, SchedulerState(w).depth - 1).a, ASKED, 1)
    files = files_to_slam(w) if rows(w, SlamRules) else 0
    for x in range(Board(w).width if files else 0):
        if files >> x & 1:
            for tile in range(slam_end(w, x), top_tile(w, x), Board(w).stride):
                write_tile_feature(w, view, tile, SLAM, 0, 1)
