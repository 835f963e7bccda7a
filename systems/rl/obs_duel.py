"""Writes a duel's observation from the poses that the window draws, with the agent's own fighter first."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import lsb, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.duel.buttons import ATTACK, BUTTONS, DODGE, FIRST_ANSWER, ITEM, SHOOT, SPECIAL
from rogueboard.systems.duel.components import MAX_PROJECTILES, PIXEL, POINT, DuelState, Kit, MoveDef
from rogueboard.systems.duel.fighters import whole_hp
from rogueboard.systems.duel.render_state import (
    ABSENT,
    MARKS,
    STATES,
    Pose,
    ProjectilePose,
    Scoreboard,
    extract_render_state,
)
from rogueboard.systems.rl.components import ActionMask, Channel, EnvConfig, Observation
from rogueboard.systems.rl.features import BOSS, CLOCK, FIGHTER, HEALTH, SHOT, YOU, write_feature, write_value

CLOCK_PARTS = ("frame", "frames-left", "attacker")
HEALTH_PARTS = ("own", "own-most", "foe", "foe-most")
BOSS_PARTS = ("phase", "riddle", "riddle-order", "riddle-frames-left")
EDGES = ("left", "bottom", "right", "top")
BODY_FIELDS = ("x", "y", "width", "height", "facing", "health", "max-health", "stamina", "max-stamina", "age", "charge")
FIGHTER_FIELDS = (*BODY_FIELDS, "busy", "cooldown", "flasks", *(f"hitbox-{edge}" for edge in EDGES))
SHOT_FIELDS = ("own", "move", *EDGES, "speed", "wait", "charge")
MASK_EITHER = 2  # In the mask of a MultiBinary space: the button may be up or down.

_FIGHTER_SIZE, _SHOT_SIZE = len(FIGHTER_FIELDS), len(SHOT_FIELDS)
_STATES, _MARKS, _BUTTONS = len(STATES), len(MARKS), len(BUTTONS)


@inline
def write_bits(w: World, at: int, bits: int) -> None:
    """Write a 1 at `at + n` for each bit n that is set."""
    while bits:
        Observation(w, at + lsb(bits)).value = 1
        bits &= bits - 1


@inline
def write_box(w: World, at: int, left: int, bottom: int, right: int, top: int) -> None:
    """Write four coordinates, converted to whole pixels."""
    write_value(w, at, left // PIXEL)
    write_value(w, at + 1, bottom // PIXEL)
    write_value(w, at + 2, right // PIXEL)
    write_value(w, at + 3, top // PIXEL)


@kernel
def observe_fighter(w: World, at: int, fighter: int, own: bool) -> None:
    """Write a fighter's fields, state, marks, kit and move. Only the agent's `own` fighter shows its buttons."""
    pose = Pose(w, fighter)
    write_box(w, at, pose.x, pose.y, pose.width, pose.height)
    write_value(w, at + 4, pose.facing)
    write_value(w, at + 5, whole_hp(pose.health))
    write_value(w, at + 6, whole_hp(pose.max_health))
    write_value(w, at + 7, pose.stamina // POINT)
    write_value(w, at + 8, pose.max_stamina // POINT)
    write_value(w, at + 9, pose.age)
    write_value(w, at + 10, pose.charge)
    write_value(w, at + 11, pose.busy)
    write_value(w, at + 12, pose.cooldown)
    write_value(w, at + 13, pose.flasks)
    write_box(w, at + 14, pose.left, pose.bottom, pose.right, pose.top)
    at += _FIGHTER_SIZE
    write_bits(w, at, 1 << pose.state | (pose.marks | pose.buttons * own << _MARKS) << _STATES)
    at += _STATES + _MARKS + _BUTTONS
    write_value(w, at + pose.kit, 1)
    write_value(w, at + rows(w, Kit) + pose.move, 1)


@kernel
def observe_shots(w: World, at: int, viewer: int) -> None:
    """Write the projectiles in flight, one after another."""
    for row in range(MAX_PROJECTILES):
        shot = ProjectilePose(w, row)
        if shot.move:
            write_value(w, at, shot.side == viewer)
            write_value(w, at + 1, shot.move)
            write_box(w, at + 2, shot.left, shot.bottom, shot.right, shot.top)
            write_value(w, at + 6, shot.speed)
            write_value(w, at + 7, shot.wait)
            write_value(w, at + 8, shot.charge)
            at += _SHOT_SIZE


@kernel
def observe_scoreboard(w: World, start: int, viewer: int) -> None:
    """Write the clock, both sides' health, and a boss's phase and riddle."""
    board = Scoreboard(w)
    own, foe = (0, 2) if viewer == WHITE else (2, 0)
    write_feature(w, start, YOU, viewer, 1)
    write_feature(w, start, CLOCK, 0, board.frame)
    write_feature(w, start, CLOCK, 1, max(0, board.limit - board.frame))
    write_feature(w, start, CLOCK, 2, DuelState(w).attacker == viewer)
    write_feature(w, start, HEALTH, own, whole_hp(board.white))
    write_feature(w, start, HEALTH, own + 1, whole_hp(board.white_most))
    write_feature(w, start, HEALTH, foe, whole_hp(board.black))
    write_feature(w, start, HEALTH, foe + 1, whole_hp(board.black_most))
    write_feature(w, start, BOSS, 0, board.phase)
    if board.riddle:
        write_feature(w, start, BOSS, 1, board.riddle)
        write_feature(w, start, BOSS, 2, board.shuffle)
        write_feature(w, start, BOSS, 3, board.riddle_left)


@kernel
def observe_duel(w: World, view: int, viewer: int) -> None:
    """Write the whole observation of side `viewer` into view number `view`."""
    start = view * EnvConfig(w).width
    for at in range(start, start + EnvConfig(w).width):
        Observation(w, at).value = 0
    extract_render_state(w)
    observe_scoreboard(w, start, viewer)
    size = _FIGHTER_SIZE + _STATES + _MARKS + _BUTTONS + rows(w, Kit) + rows(w, MoveDef)
    for place in range(rows(w, Pose)):
        fighter = place ^ viewer  # Black is an agent only where there are two fighters.
        if Pose(w, fighter).state != ABSENT:
            observe_fighter(w, start + Channel(w, FIGHTER).first + place * size, fighter, place == 0)
    observe_shots(w, start + Channel(w, SHOT).first, viewer)


@kernel
def write_button_mask(w: World, start: int, viewer: int) -> None:
    """Write the mask of the buttons that can do anything. Call `observe_duel` first, since this reads its poses."""
    kit = Kit(w, Pose(w, viewer).kit)
    idle = ATTACK * (kit.on_attack == 0) | SHOOT * (kit.on_shoot == 0) | DODGE * (kit.on_dodge == 0)
    idle |= SPECIAL * (kit.on_special == 0) | ITEM * (kit.on_item == 0)
    useful = -FIRST_ANSWER if Scoreboard(w).riddle else FIRST_ANSWER - 1 & ~idle
    for button in range(_BUTTONS):
        ActionMask(w, start + button).value = MASK_EITHER * (useful >> button & 1)
