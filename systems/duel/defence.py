"""How a bot meets the blows, shots and pillars that it has seen coming."""

from rogueboard.ecs.chance import pick
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, DODGE, JUMP, SPECIAL, towards
from rogueboard.systems.duel.components import (
    BLINK,
    PIXEL,
    SHOT,
    STANCE,
    STRIKE,
    Act,
    Arena,
    Body,
    Kit,
    Move,
    Shot,
    Stats,
    Temper,
    Trace,
)
from rogueboard.systems.duel.fighters import kit_of, now, within_walls
from rogueboard.systems.duel.moves import is_ready
from rogueboard.systems.duel.sight import gap_to, glimpse, guessed_age

UNMOVED = -1  # In place of buttons: the bot has seen nothing that needs an answer.
SOON = 24  # Frames. A shot that is further off than this is no reason to stop.
HABIT = 4  # How many times as readily it dodges what can be neither blocked nor parried
MARGIN = 20 * PIXEL
ROLL_LEAD, PARRY_LEAD, BLOCK_LEAD, JUMP_LEAD = 4, 3, 14, 11  # Frames before the blow, at which each is best begun


@kernel
def roll_way(w: World, fighter: int, temper: int, key: int) -> int:
    """Its habit, or else a way that has room and no warning on the floor."""
    if Temper(w, temper).rolls:
        return Temper(w, temper).rolls
    body, far = Body(w, fighter), Move(w, Kit(w, kit_of(w, fighter)).on_dodge).travel
    way = 2 * pick(key, 4, 2) - 1
    for row in each(w, Shot):
        shot = Shot(w, row)
        noticed = shot.speed == 0 and now(w) - shot.began >= Temper(w, temper).delay
        if noticed and abs(body.x + way * far - shot.x) < Move(w, shot.move).reach + body.width >> 1:
            return -way
    return way if far < body.x + way * far < Arena(w).width - far else sign(Arena(w).width - 2 * body.x)


@kernel
def answer(w: World, fighter: int, temper: int, key: int, threat: int, wait: int, away: int) -> int:
    """The buttons for a threat that lands in `wait` frames. `key` is the threat's own, so the bot keeps to one plan."""
    mind, kit, move = Temper(w, temper), Kit(w, kit_of(w, fighter)), Move(w, threat)
    if pick(key, 0, 100) >= mind.alert:
        return UNMOVED
    choice, due = pick(key, 1, 100), wait + pick(key, 2, 2 * mind.slop + 1) - mind.slop
    special = Move(w, kit.on_special)
    if pick(key, 3, 100) < mind.flair and is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK:
            return SPECIAL * (due <= ROLL_LEAD)
        if special.kind == STANCE and move.kind == STRIKE and wait > special.startup:
            return SPECIAL
    relentless = move.unblockable and move.unparryable
    # One who seldom dodges may try to block a grab from habit. Nobody tries to block the floor.
    if choice < mind.dodge or (relentless and (choice < HABIT * mind.dodge or move.kind != STRIKE)):
        if move.top < kit.height and move.speed and not mind.rolls and pick(key, 5, 2):
            return JUMP * (due <= JUMP_LEAD)
        if is_ready(w, fighter, kit.on_dodge):
            way = roll_way(w, fighter, temper, key)
            outruns = way == away and move.kind == SHOT  # So it must let the shot come closer.
            return DODGE | towards(way) if due <= ROLL_LEAD >> outruns else 0
        if relentless:
            return towards(away)
    if Act(w, fighter).move:
        return UNMOVED
    return BLOCK * (due <= (PARRY_LEAD if choice < mind.dodge + mind.parry or move.unblockable else BLOCK_LEAD))


@inline
def meet_blow(w: World, fighter: int, foe: int, temper: int, key: int) -> int:
    delay = Temper(w, temper).delay
    seen = Trace(w, glimpse(w, foe, delay))
    move, age, away = Move(w, seen.move), guessed_age(w, foe, delay), sign(Body(w, fighter).x - seen.x)
    if age > move.startup + move.active or away == -seen.facing:
        return UNMOVED
    gap, begun = gap_to(w, fighter, foe, seen.x), max(0, seen.age - move.startup)
    key = mix(key, seen.began + seen.age + delay - age)
    if move.kind == SHOT and age <= move.startup + 1:  # From close by, there is no time to wait for the shot itself.
        wait = move.startup + 1 - age + max(0, gap - (move.reach >> 1)) // move.speed
        return answer(w, fighter, temper, key, seen.move, wait, away) if wait < SOON else UNMOVED
    if move.kind != STRIKE:
        return UNMOVED
    short = gap - move.reach
    if short > MARGIN + move.travel * (move.active - begun) // move.active:
        return UNMOVED
    wait = move.startup + 1 + (begun + short * move.active // move.travel if move.travel and short > 0 else 0) - age
    own = Move(w, Kit(w, kit_of(w, fighter)).on_attack)
    quicker = own.kind == STRIKE and gap < own.reach and own.startup + Stats(w, fighter).slowness < wait
    if quicker and not Kit(w, kit_of(w, foe)).poise and pick(key, 0, 100) < Temper(w, temper).alert:
        return ATTACK
    return answer(w, fighter, temper, key, seen.move, wait, away)


@inline
def meet_shot(w: World, fighter: int, row: int, temper: int, key: int) -> int:
    shot, body, mind = Shot(w, row), Body(w, fighter), Temper(w, temper)
    move, away = Move(w, shot.move), sign(body.x - shot.x)
    if Body(w, shot.owner).side == body.side or (shot.grazed and shot.speed) or now(w) + 1 - shot.began < mind.delay:
        return UNMOVED
    gap, key = abs(body.x - shot.x) - (move.reach + body.width >> 1), mix(key, shot.began)
    if shot.speed:
        level = shot.y + move.bottom < body.y + body.height and body.y < shot.y + move.top
        wait = gap // abs(shot.speed)
        near = away == sign(shot.speed) and level and wait < SOON
        return answer(w, fighter, temper, key, shot.move, wait, away) if near else UNMOVED
    wait, away = shot.armed_at - now(w) - 1, away if away else -body.facing
    if gap > MARGIN or (mind.rolls and gap > 0):
        return UNMOVED
    edge = shot.x + away * (move.reach + body.width >> 1)
    walled = edge != within_walls(w, fighter, edge)
    away, gap = (-away, gap - 2 * abs(body.x - shot.x)) if walled else (away, gap)
    if not mind.rolls and wait * Stats(w, fighter).speed > -gap and pick(key, 0, 100) < mind.alert:
        return towards(away)
    return answer(w, fighter, temper, key, shot.move, wait, away)


@inline
def defend(w: World, fighter: int, temper: int, key: int) -> int:
    """A plan to wait gives way to any that presses something."""
    buttons = UNMOVED
    for foe in each(w, Body):
        if Body(w, foe).side != Body(w, fighter).side and buttons <= 0:
            buttons = max(buttons, meet_blow(w, fighter, foe, temper, key))
    for row in each(w, Shot):
        if buttons <= 0:
            buttons = max(buttons, meet_shot(w, fighter, row, temper, key))
    return buttons
