"""Extracts what a frame looks like, so that neither a renderer nor a replay needs the rules."""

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
MARKS = ("invulnerable", "parrying", "exhausted", "empowered", "burning", "flame", "heavy", "wary")
INVULNERABLE, PARRYING, EXHAUSTED, EMPOWERED, BURNING, FLAME, HEAVY, WARY = (1 << n for n in range(len(MARKS)))


class Pose(Scratch, slot=278):
    """What a renderer shows of each fighter. Its hitbox has no width unless it is striking."""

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
    """What a renderer shows of each row of Projectile. `move` is 0 for an unused row."""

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
    """What a renderer shows of the whole fight: the clock, each side's health, the result and any riddle."""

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
    riddle_left: I32  # The frames left to answer, or -1 for no limit


@hook(290)
def extend_render_state(w: World) -> None:
    """Add what another rule set shows to the frame's render state."""


@inline
def pose_state(w: World, fighter: int) -> int:
    """Return the fighter's animation state, as an index into STATES."""
    current, body, vitals = ActiveMove(w, fighter), Body(w, fighter), Vitals(w, fighter)
    move = MoveDef(w, current.move)
    if not has(w, Body, fighter):
        return DOWN if fighter < DuelState(w).bodies else ABSENT
    if current.move:
        if current.age <= move.startup:
            return WINDUP
        return ACTIVE if current.age <= move.startup + move.active else RECOVERY
    if now(w) < vitals.free_at:
        if vitals.reeling:
            return FLINCHING if vitals.reeling == HURT else DAZED
        return GUARDING if Guard(w, fighter).met_at >= 0 else IDLE  # A boss that enters a phase is busy too.
    if Guard(w, fighter).up or is_parrying(w, fighter):
        return GUARDING
    if body.y:
        return AIRBORNE
    return WALKING if body.step else IDLE


@inline
def pose_fighter(w: World, fighter: int) -> None:
    """Fill in the fighter's row of Pose."""
    pose, body, current, vitals = Pose(w, fighter), Body(w, fighter), ActiveMove(w, fighter), Vitals(w, fighter)
    pose.state, pose.side, pose.kit, pose.facing = pose_state(w, fighter), body.side, kit_of(w, fighter), body.facing
    pose.x, pose.y, pose.width, pose.height = body.x, body.y, body.width, body.height
    pose.health, pose.max_health = max(0, vitals.hp), vitals.most
    pose.stamina, pose.max_stamina = Stamina(w, fighter).left, Stamina(w, fighter).most
    pose.move, pose.age, pose.charge = (
        current.move * (pose.state != DOWN),
        current.age,
        lerp_by_charge(w, fighter, 0, 100),
    )
    ready_at = Cooldown(w, cooldown_row(w, fighter, Kit(w, pose.kit).on_special)).ready_at
    pose.busy, pose.cooldown = frames_busy(w, fighter), max(0, ready_at - now(w) - 1)
    pose.flasks, pose.buttons = Stats(w, fighter).flasks, InputState(w, fighter).held
    pose.marks = INVULNERABLE * is_invulnerable(w, fighter) | PARRYING * is_parrying(w, fighter)
    pose.marks |= EXHAUSTED * is_exhausted(w, fighter) | EMPOWERED * (now(w) < Guard(w, fighter).bonus_until)
    pose.left = pose.right = pose.bottom = pose.top = 0
    if has_hitbox(w, fighter) and pose.state != DOWN:
        near, far = hitbox_near_x(w, fighter), hitbox_far_x(w, fighter)
        pose.left, pose.right = min(near, far), max(near, far)
        pose.bottom, pose.top = body.y + MoveDef(w, current.move).bottom, body.y + MoveDef(w, current.move).top


@kernel
def extract_render_state(w: World) -> None:
    """Fill in Pose, ProjectilePose and Scoreboard from the current frame."""
    for fighter in range(rows(w, Pose)):
        pose_fighter(w, fighter)
    for row in range(MAX_PROJECTILES):
        projectile, pose = Projectile(w, row), ProjectilePose(w, row)
        move = MoveDef(w, projectile.move)
        pose.move, pose.side = projectile.move * has(w, Projectile, row), Body(w, projectile.owner).side
        pose.left, pose.right = projectile.x - (move.reach >> 1), projectile.x + (move.reach >> 1)
        pose.bottom, pose.top = projectile.y + move.bottom, projectile.y + move.top
        pose.speed, pose.wait, pose.charge = projectile.speed, max(0, projectile.armed_at - now(w)), projectile.charge
    scoreboard = Scoreboard(w)
    scoreboard.frame, scoreboard.limit, scoreboard.phase = now(w), DuelState(w).limit, 1
    scoreboard.white, scoreboard.white_most = team_health(w, 0), Team(w, 0).most
    scoreboard.black, scoreboard.black_most = team_health(w, 1), Team(w, 1).most
    scoreboard.over, scoreboard.winner, scoreboard.reason = (
        SchedulerState(w).over,
        GameState(w).winner,
        GameState(w).reason,
    )
    extend_render_state(w)
