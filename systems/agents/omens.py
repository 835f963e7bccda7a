"""What enemies and bosses give away: strikes, waves, countdowns and marked pieces."""

from rogueboard.ecs.driver import Flow, Frame
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, rows
from rogueboard.ecs.world import World
from rogueboard.systems.agents.components import Channel, Reading
from rogueboard.systems.agents.features import (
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
    note,
)
from rogueboard.systems.agents.tiles import paint, paint_unit, start_of
from rogueboard.systems.board.components import Board, Kind, Position, Square, Unit
from rogueboard.systems.cheats.back_off import BackOff, turns_to_wait
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.cheats.enchant import Enchant, Shielded
from rogueboard.systems.cheats.fair_play import coming_turn, turns_until
from rogueboard.systems.cheats.horses import JUMP, Charging, Gallop, Horses
from rogueboard.systems.cheats.mind_control import MindControl
from rogueboard.systems.cheats.shake import Shake, Tantrum
from rogueboard.systems.cheats.slack import Sacrifices, Slack, has_crew
from rogueboard.systems.cheats.slam import Slam, files_to_slam, slam_end, top_of
from rogueboard.systems.enemies.advice import is_armed
from rogueboard.systems.enemies.components import Arrived, Enemy, Health, Mark, Round, Strikers, Telegraph, Wave
from rogueboard.systems.enemies.scans import scan_attack_zone, this_round

COUNTDOWNS = ("horses", "shake", "slack", "enchant", "slam", "mind-control", "back-off")
HORSES_DUE, SHAKE_DUE, SLACK_DUE, ENCHANT_DUE, SLAM_DUE, CONTROL_DUE, BACK_OFF_DUE = range(len(COUNTDOWNS))


@kernel
def note_waves(w: World, start: int) -> None:
    soonest = 0
    for row in range(rows(w, Wave)):
        wait = max(1, Wave(w, row).turn - this_round(w))
        if Arrived(w, row).count < Wave(w, row).count and (soonest == 0 or wait < soonest):
            soonest = wait
    note(w, start, NEXT_WAVE, 0, soonest)
    note(w, start, TO_COME, 0, Round(w).to_come)


@kernel
def paint_enemies(w: World, view: int) -> None:
    for enemy in each(w, Enemy):
        here, body = Position(w, enemy), Kind(w, Unit(w, enemy).kind)
        paint_unit(w, view, enemy, CORNER, 1)
        for y in range(here.y, here.y + body.height):
            for x in range(here.x, here.x + body.width):
                note(w, start_of(w, view, x, y), HP, 0, Health(w, enemy).hp)
    order = 0
    for row in range(Round(w).strikes, Round(w).warnings):
        enemy = Strikers(w, row).enemy
        if is_armed(w, enemy):
            order += 1
            paint_unit(w, view, enemy, WARNING, order)
            paint(w, view, Telegraph(w, enemy).aim, AIM, 0, order)
            for mark in range(scan_attack_zone(w, enemy)):
                red = Square(w, Mark(w, mark).tile)
                Reading(w, start_of(w, view, red.x, red.y) + Channel(w, RED).first).value += 1


@inline
def note_due(w: World, start: int, cheat: int, wait: int) -> None:
    note(w, start, COUNTDOWN, cheat, wait + 1)


@kernel
def note_cheats(w: World, start: int) -> None:
    turn = coming_turn(w)
    note(w, start, FIRST_PHASE, 0, Boss(w).waiting)
    note(w, start, LOST_TURNS, 0, Boss(w).turns_to_lose)
    if rows(w, Horses):
        if Gallop(w).running:
            note(w, start, CHARGE_LEFT, 0, Gallop(w).turns_left)
        else:
            note_due(w, start, HORSES_DUE, max(0, Gallop(w).due - turn) + Horses(w).every * Gallop(w).spooked)
    if rows(w, Shake):
        every = Shake(w).every
        wait = every - Tantrum(w).charges - 1 if Shake(w).after_charges else turns_until(turn, every, every)
        note_due(w, start, SHAKE_DUE, 0 if Tantrum(w).owed else wait)
    if rows(w, Slack) and has_crew(w):
        note_due(w, start, SLACK_DUE, 0 if Sacrifices(w).owed else turns_until(turn, Slack(w).first, Slack(w).every))
    if rows(w, Enchant):
        note_due(w, start, ENCHANT_DUE, turns_until(turn, Enchant(w).first, Enchant(w).every))
    if rows(w, Slam):
        note_due(w, start, SLAM_DUE, turns_until(turn, Slam(w).first, Slam(w).every))
    if rows(w, MindControl):
        note_due(w, start, CONTROL_DUE, turns_until(turn, MindControl(w).first, MindControl(w).every))
    if rows(w, BackOff) and not Boss(w).waiting:
        note_due(w, start, BACK_OFF_DUE, turns_to_wait(w, turn))


@kernel
def paint_cheats(w: World, view: int) -> None:
    for piece in each(w, Shielded):
        paint_unit(w, view, piece, SHIELDED, 1)
    for piece in each(w, Charging):
        paint_unit(w, view, piece, CHARGING, 1)
    if Flow(w).over:
        return
    if Frame(w, Flow(w).depth - 1).task == JUMP:
        paint_unit(w, view, Frame(w, Flow(w).depth - 1).a, ASKED, 1)
    files = files_to_slam(w) if rows(w, Slam) else 0
    for x in range(Board(w).width if files else 0):
        if files >> x & 1:
            for tile in range(slam_end(w, x), top_of(w, x), Board(w).stride):
                paint(w, view, tile, SLAM, 0, 1)
