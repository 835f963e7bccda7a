"""Works out what a frame looks like, so that neither a renderer nor a replay needs the rules."""

from rogueboard.ecs.columns import I32, Scratch
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import GameState
from rogueboard.systems.duel.components import (
    HURT,
    MAX_PROJECTILES,
    ActiveMove,
    Body,
    Cooldown,
    DuelState,
    Guard,
    InputState,
    Kit,
    MoveDef,
    Projectile,
    Stamina,
    Stats,
    Team,
    Vitals,
)
from rogueboard.systems.duel.fighters import frames_busy, is_exhausted, is_invulnerable, is_parrying, kit_of, now
from rogueboard.systems.duel.hitboxes import has_hitbox, hitbox_far_x, hitbox_near_x
from rogueboard.systems.duel.moves import cooldown_row
from rogueboard.systems.duel.referee import team_health
from rogueboard.systems.duel.stamina import lerp_by_charge

STATES = ("absent", "idle", "walk", "air", "block", "windup", "active", "recovery", "hurt", "stunned", "down")
ABSENT, IDLE, WALKING, AIRBORNE, GUARDING, WINDUP, ACTIVE, RECOVERY, FLINCHING, DAZED, DOWN = range(len(STATES))
MARKS = ("invulnerable", "parrying", "exhausted", "empowered", "burning", "flame", "heavy")
INVULNERABLE, PARRYING, EXHAUSTED, EMPOWERED, BURNING, FLAME, HEAVY = (1 << n for n in range(len(MARKS)))


class Pose(Scratch, slot=278):
    """For each fighter. Its hitbox has no width unless it is striking."""

    state: I32
    side: I32
    kit: I32
    x: I32
    y: I32
    width: I32
    height: I32
    facing: I32
    health: I32
    max_health: I32
    stamina: I32
    max_stamina: I32
    move: I32
    age: I32
    charge: I32
    busy: I32
    cooldown: I32
    flasks: I32
    marks: I32
    buttons: I32
    left: I32
    bottom: I32
    right: I32
    top: I32


class ProjectilePose(Scratch, slot=279):
    """For each row of Shot. Its move is 0 if there is none."""

    move: I32
    side: I32
    left: I32
    bottom: I32
    right: I32
    top: I32
    speed: I32
    wait: I32
    charge: I32


class Scoreboard(Scratch, slot=280):
    frame: I32
    limit: I32
    white: I32
    white_most: I32
    black: I32
    black_most: I32
    over: I32
    winner: I32
    reason: I32
    phase: I32
    riddle: I32  # From 1
    shuffle: I32  # Which order its answers are in
    riddle_left: I32  # Frames, or -1 for as many as it takes


@hook(290)
def extend_render_state(w: World) -> None:
    """Add what another rule set shows."""


@inline
def pose_state(w: World, fighter: int) -> int:
    act, body, vitals = ActiveMove(w, fighter), Body(w, fighter), Vitals(w, fighter)
    move = MoveDef(w, act.move)
    if not has(w, Body, fighter):
        return DOWN if fighter < DuelState(w).bodies else ABSENT
    if act.move:
        return WINDUP if act.age <= move.startup else ACTIVE if act.age <= move.startup + move.active else RECOVERY
    if now(w) < vitals.free_at:
        if vitals.reeling:
            return FLINCHING if vitals.reeling == HURT else DAZED
        return GUARDING if Guard(w, fighter).met_at >= 0 else IDLE  # A boss that enters a phase is busy too.
    if Guard(w, fighter).up or is_parrying(w, fighter):
        return GUARDING
    return AIRBORNE if body.y else WALKING if body.step else IDLE


@inline
def pose_fighter(w: World, fighter: int) -> None:
    pose, body, act, vitals = Pose(w, fighter), Body(w, fighter), ActiveMove(w, fighter), Vitals(w, fighter)
    pose.state, pose.side, pose.kit, pose.facing = pose_state(w, fighter), body.side, kit_of(w, fighter), body.facing
    pose.x, pose.y, pose.width, pose.height = body.x, body.y, body.width, body.height
    pose.health, pose.max_health = max(0, vitals.hp), vitals.most
    pose.stamina, pose.max_stamina = Stamina(w, fighter).left, Stamina(w, fighter).most
    pose.move, pose.age, pose.charge = act.move * (pose.state != DOWN), act.age, lerp_by_charge(w, fighter, 0, 100)
    ready_at = Cooldown(w, cooldown_row(w, fighter, Kit(w, pose.kit).on_special)).ready_at
    pose.busy, pose.cooldown = frames_busy(w, fighter), max(0, ready_at - now(w) - 1)
    pose.flasks, pose.buttons = Stats(w, fighter).flasks, InputState(w, fighter).held
    pose.marks = INVULNERABLE * is_invulnerable(w, fighter) | PARRYING * is_parrying(w, fighter)
    pose.marks |= EXHAUSTED * is_exhausted(w, fighter) | EMPOWERED * (now(w) < Guard(w, fighter).bonus_until)
    pose.left = pose.right = pose.bottom = pose.top = 0
    if has_hitbox(w, fighter) and pose.state != DOWN:
        near, far = hitbox_near_x(w, fighter), hitbox_far_x(w, fighter)
        pose.left, pose.right = min(near, far), max(near, far)
        pose.bottom, pose.top = body.y + MoveDef(w, act.move).bottom, body.y + MoveDef(w, act.move).top


@kernel
def extract_render_state(w: World) -> None:
    for fighter in range(rows(w, Pose)):
        pose_fighter(w, fighter)
    for row in range(MAX_PROJECTILES):
        shot, streak = Projectile(w, row), ProjectilePose(w, row)
        move = MoveDef(w, shot.move)
        streak.move, streak.side = shot.move * has(w, Projectile, row), Body(w, shot.owner).side
        streak.left, streak.right = shot.x - (move.reach >> 1), shot.x + (move.reach >> 1)
        streak.bottom, streak.top = shot.y + move.bottom, shot.y + move.top
        streak.speed, streak.wait, streak.charge = shot.speed, max(0, shot.armed_at - now(w)), shot.charge
    board = Scoreboard(w)
    board.frame, board.limit, board.phase = now(w), DuelState(w).limit, 1
    board.white, board.white_most = team_health(w, 0), Team(w, 0).most
    board.black, board.black_most = team_health(w, 1), Team(w, 1).most
    board.over, board.winner, board.reason = SchedulerState(w).over, GameState(w).winner, GameState(w).reason
    extend_render_state(w)
