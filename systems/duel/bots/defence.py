"""How a bot meets the blows, shots and pillars that it has seen coming."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, hash_mix
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.bots.perception import delayed_history_row, gap_to, predicted_move_age
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, DODGE, JUMP, SPECIAL, direction_button
from rogueboard.systems.duel.components import (
    BLINK,
    PIXEL,
    SHOT,
    STANCE,
    STRIKE,
    ActiveMove,
    Body,
    BotProfile,
    DuelRules,
    FighterHistory,
    Kit,
    MoveDef,
    Projectile,
    Stats,
)
from rogueboard.systems.duel.fighters import clamp_to_walls, kit_of, now
from rogueboard.systems.duel.moves import is_ready

NO_RESPONSE = -1  # In place of buttons: the bot has seen nothing that needs an answer.
THREAT_HORIZON = 24  # Frames. A shot that is further off than this is no reason to stop.
UNBLOCKABLE_DODGE_FACTOR = 4  # How many times as readily it dodges what can be neither blocked nor parried
THREAT_MARGIN = 20 * PIXEL
ROLL_LEAD, PARRY_LEAD, BLOCK_LEAD, JUMP_LEAD = 4, 3, 14, 11  # Frames before the blow, at which each is best begun


@kernel
def roll_direction(w: World, fighter: int, temper: int, key: int) -> int:
    """Its habit, or else a way that has room and no warning on the floor."""
    if BotProfile(w, temper).rolls:
        return BotProfile(w, temper).rolls
    body, far = Body(w, fighter), MoveDef(w, Kit(w, kit_of(w, fighter)).on_dodge).travel
    way = 2 * random_below(key, 4, 2) - 1
    for row in each(w, Projectile):
        shot = Projectile(w, row)
        noticed = shot.speed == 0 and now(w) - shot.began >= BotProfile(w, temper).delay
        if noticed and abs(body.x + way * far - shot.x) < MoveDef(w, shot.move).reach + body.width >> 1:
            return -way
    return way if far < body.x + way * far < DuelRules(w).width - far else sign(DuelRules(w).width - 2 * body.x)


@kernel
def respond_to_threat(w: World, fighter: int, temper: int, key: int, threat: int, wait: int, away: int) -> int:
    """The buttons for a threat that lands in `wait` frames. `key` is the threat's own, so the bot keeps to one plan."""
    mind, kit, move = BotProfile(w, temper), Kit(w, kit_of(w, fighter)), MoveDef(w, threat)
    if random_below(key, 0, 100) >= mind.alert:
        return NO_RESPONSE
    choice, due = random_below(key, 1, 100), wait + random_below(key, 2, 2 * mind.slop + 1) - mind.slop
    special = MoveDef(w, kit.on_special)
    if random_below(key, 3, 100) < mind.flair and is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK:
            return SPECIAL * (due <= ROLL_LEAD)
        if special.kind == STANCE and move.kind == STRIKE and wait > special.startup:
            return SPECIAL
    relentless = move.unblockable and move.unparryable
    # One who seldom dodges may try to block a grab from habit. Nobody tries to block the floor.
    if choice < mind.dodge or (relentless and (choice < UNBLOCKABLE_DODGE_FACTOR * mind.dodge or move.kind != STRIKE)):
        if move.top < kit.height and move.speed and not mind.rolls and random_below(key, 5, 2):
            return JUMP * (due <= JUMP_LEAD)
        if is_ready(w, fighter, kit.on_dodge):
            way = roll_direction(w, fighter, temper, key)
            outruns = way == away and move.kind == SHOT  # So it must let the shot come closer.
            return DODGE | direction_button(way) if due <= ROLL_LEAD >> outruns else 0
        if relentless:
            return direction_button(away)
    if ActiveMove(w, fighter).move:
        return NO_RESPONSE
    return BLOCK * (due <= (PARRY_LEAD if choice < mind.dodge + mind.parry or move.unblockable else BLOCK_LEAD))


@inline
def respond_to_melee(w: World, fighter: int, foe: int, temper: int, key: int) -> int:
    delay = BotProfile(w, temper).delay
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    move, age, away = MoveDef(w, seen.move), predicted_move_age(w, foe, delay), sign(Body(w, fighter).x - seen.x)
    if age > move.startup + move.active or away == -seen.facing:
        return NO_RESPONSE
    gap, begun = gap_to(w, fighter, foe, seen.x), max(0, seen.age - move.startup)
    key = hash_mix(key, seen.began + seen.age + delay - age)
    if move.kind == SHOT and age <= move.startup + 1:  # From close by, there is no time to wait for the shot itself.
        wait = move.startup + 1 - age + max(0, gap - (move.reach >> 1)) // move.speed
        return (
            respond_to_threat(w, fighter, temper, key, seen.move, wait, away) if wait < THREAT_HORIZON else NO_RESPONSE
        )
    if move.kind != STRIKE:
        return NO_RESPONSE
    short = gap - move.reach
    if short > THREAT_MARGIN + move.travel * (move.active - begun) // move.active:
        return NO_RESPONSE
    wait = move.startup + 1 + (begun + short * move.active // move.travel if move.travel and short > 0 else 0) - age
    own = MoveDef(w, Kit(w, kit_of(w, fighter)).on_attack)
    quicker = own.kind == STRIKE and gap < own.reach and own.startup + Stats(w, fighter).slowness < wait
    if quicker and not Kit(w, kit_of(w, foe)).poise and random_below(key, 0, 100) < BotProfile(w, temper).alert:
        return ATTACK
    return respond_to_threat(w, fighter, temper, key, seen.move, wait, away)


@inline
def respond_to_projectile(w: World, fighter: int, row: int, temper: int, key: int) -> int:
    shot, body, mind = Projectile(w, row), Body(w, fighter), BotProfile(w, temper)
    move, away = MoveDef(w, shot.move), sign(body.x - shot.x)
    if Body(w, shot.owner).side == body.side or (shot.evaded and shot.speed) or now(w) + 1 - shot.began < mind.delay:
        return NO_RESPONSE
    gap, key = abs(body.x - shot.x) - (move.reach + body.width >> 1), hash_mix(key, shot.began)
    if shot.speed:
        level = shot.y + move.bottom < body.y + body.height and body.y < shot.y + move.top
        wait = gap // abs(shot.speed)
        near = away == sign(shot.speed) and level and wait < THREAT_HORIZON
        return respond_to_threat(w, fighter, temper, key, shot.move, wait, away) if near else NO_RESPONSE
    wait, away = shot.armed_at - now(w) - 1, away if away else -body.facing
    if gap > THREAT_MARGIN or (mind.rolls and gap > 0):
        return NO_RESPONSE
    edge = shot.x + away * (move.reach + body.width >> 1)
    walled = edge != clamp_to_walls(w, fighter, edge)
    away, gap = (-away, gap - 2 * abs(body.x - shot.x)) if walled else (away, gap)
    if not mind.rolls and wait * Stats(w, fighter).speed > -gap and random_below(key, 0, 100) < mind.alert:
        return direction_button(away)
    return respond_to_threat(w, fighter, temper, key, shot.move, wait, away)


@inline
def defence_buttons(w: World, fighter: int, temper: int, key: int) -> int:
    """A plan to wait gives way to any that presses something."""
    buttons = NO_RESPONSE
    for foe in each(w, Body):
        if Body(w, foe).side != Body(w, fighter).side and buttons <= 0:
            buttons = max(buttons, respond_to_melee(w, fighter, foe, temper, key))
    for row in each(w, Projectile):
        if buttons <= 0:
            buttons = max(buttons, respond_to_projectile(w, fighter, row, temper, key))
    return buttons
