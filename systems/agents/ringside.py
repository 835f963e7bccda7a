"""A fight as an agent sees it: the poses that the window draws, with the agent's own fighter first."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import lowest_bit, rows
from rogueboard.ecs.world import World
from rogueboard.systems.agents.components import Allowed, Channel, Lobby, Reading
from rogueboard.systems.agents.features import BOSS, CLOCK, FIGHTER, HEALTH, SHOT, YOU, note, put
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.duel.buttons import ATTACK, BUTTONS, DODGE, FIRST_ANSWER, ITEM, SHOOT, SPECIAL
from rogueboard.systems.duel.components import PIXEL, POINT, SHOTS, Bout, Kit, Move
from rogueboard.systems.duel.fighters import whole_points
from rogueboard.systems.duel.poses import ABSENT, MARKS, STATES, Pose, Scoreboard, Streak, strike_poses

CLOCK_PARTS = ("frame", "frames-left", "attacker")
HEALTH_PARTS = ("own", "own-most", "foe", "foe-most")
BOSS_PARTS = ("phase", "riddle", "riddle-order", "riddle-frames-left")
EDGES = ("left", "bottom", "right", "top")
FIGURES = ("x", "y", "width", "height", "facing", "health", "max-health", "stamina", "max-stamina", "age", "charge")
FIGURES_OF_FIGHTER = (*FIGURES, "busy", "cooldown", "flasks", *(f"hitbox-{edge}" for edge in EDGES))
FIGURES_OF_SHOT = ("own", "move", *EDGES, "speed", "wait", "charge")
FREE = 2  # In the mask of a MultiBinary space: the button may be up or down.

_FIGURES, _SHOT_FIGURES = len(FIGURES_OF_FIGHTER), len(FIGURES_OF_SHOT)
_STATES, _MARKS, _BUTTONS = len(STATES), len(MARKS), len(BUTTONS)


@inline
def put_bits(w: World, at: int, bits: int) -> None:
    while bits:
        Reading(w, at + lowest_bit(bits)).value = 1
        bits &= bits - 1


@inline
def put_box(w: World, at: int, left: int, bottom: int, right: int, top: int) -> None:
    put(w, at, left // PIXEL)
    put(w, at + 1, bottom // PIXEL)
    put(w, at + 2, right // PIXEL)
    put(w, at + 3, top // PIXEL)


@kernel
def put_fighter(w: World, at: int, fighter: int, own: bool) -> None:
    pose = Pose(w, fighter)
    put_box(w, at, pose.x, pose.y, pose.width, pose.height)
    put(w, at + 4, pose.facing)
    put(w, at + 5, whole_points(pose.health))
    put(w, at + 6, whole_points(pose.max_health))
    put(w, at + 7, pose.stamina // POINT)
    put(w, at + 8, pose.max_stamina // POINT)
    put(w, at + 9, pose.age)
    put(w, at + 10, pose.charge)
    put(w, at + 11, pose.busy)
    put(w, at + 12, pose.cooldown)
    put(w, at + 13, pose.flasks)
    put_box(w, at + 14, pose.left, pose.bottom, pose.right, pose.top)
    at += _FIGURES
    put_bits(w, at, 1 << pose.state | (pose.marks | pose.buttons * own << _MARKS) << _STATES)
    at += _STATES + _MARKS + _BUTTONS
    put(w, at + pose.kit, 1)
    put(w, at + rows(w, Kit) + pose.move, 1)


@kernel
def put_shots(w: World, at: int, viewer: int) -> None:
    for row in range(SHOTS):
        shot = Streak(w, row)
        if shot.move:
            put(w, at, shot.side == viewer)
            put(w, at + 1, shot.move)
            put_box(w, at + 2, shot.left, shot.bottom, shot.right, shot.top)
            put(w, at + 6, shot.speed)
            put(w, at + 7, shot.wait)
            put(w, at + 8, shot.charge)
            at += _SHOT_FIGURES


@kernel
def note_score(w: World, start: int, viewer: int) -> None:
    board = Scoreboard(w)
    own, foe = (0, 2) if viewer == WHITE else (2, 0)
    note(w, start, YOU, viewer, 1)
    note(w, start, CLOCK, 0, board.frame)
    note(w, start, CLOCK, 1, max(0, board.limit - board.frame))
    note(w, start, CLOCK, 2, Bout(w).attacker == viewer)
    note(w, start, HEALTH, own, whole_points(board.white))
    note(w, start, HEALTH, own + 1, whole_points(board.white_most))
    note(w, start, HEALTH, foe, whole_points(board.black))
    note(w, start, HEALTH, foe + 1, whole_points(board.black_most))
    note(w, start, BOSS, 0, board.phase)
    if board.riddle:
        note(w, start, BOSS, 1, board.riddle)
        note(w, start, BOSS, 2, board.shuffle)
        note(w, start, BOSS, 3, board.riddle_left)


@kernel
def draw_fight(w: World, view: int, viewer: int) -> None:
    start = view * Lobby(w).width
    for at in range(start, start + Lobby(w).width):
        Reading(w, at).value = 0
    strike_poses(w)
    note_score(w, start, viewer)
    size = _FIGURES + _STATES + _MARKS + _BUTTONS + rows(w, Kit) + rows(w, Move)
    for place in range(rows(w, Pose)):
        fighter = place ^ viewer  # Black is an agent only where there are two fighters.
        if Pose(w, fighter).state != ABSENT:
            put_fighter(w, start + Channel(w, FIGHTER).first + place * size, fighter, place == 0)
    put_shots(w, start + Channel(w, SHOT).first, viewer)


@kernel
def allow_buttons(w: World, start: int, viewer: int) -> None:
    """Those that can do anything. It reads the poses that `draw_fight` has struck."""
    kit = Kit(w, Pose(w, viewer).kit)
    idle = ATTACK * (kit.on_attack == 0) | SHOOT * (kit.on_shoot == 0) | DODGE * (kit.on_dodge == 0)
    idle |= SPECIAL * (kit.on_special == 0) | ITEM * (kit.on_item == 0)
    useful = -FIRST_ANSWER if Scoreboard(w).riddle else FIRST_ANSWER - 1 & ~idle
    for button in range(_BUTTONS):
        Allowed(w, start + button).value = FREE * (useful >> button & 1)
