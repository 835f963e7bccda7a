"""Chooses a bot's response to the attacks and projectiles that it has seen coming."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, rows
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
def roll_direction(w: World, fighter: int, profile: int, key: int) -> int:
    """Return the direction to roll in: the bot's habit, or else one with room and no warning on the floor."""
    if BotProfile(w, profile).rolls:
        return BotProfile(w, profile).rolls
    body, roll_distance = Body(w, fighter), MoveDef(w, Kit(w, kit_of(w, fighter)).on_dodge).travel
    direction = 2 * random_below(key, 4, 2) - 1
    for row in each(w, Projectile):
        projectile = Projectile(w, row)
        noticed = projectile.speed == 0 and now(w) - projectile.began >= BotProfile(w, profile).delay
        if (
            noticed
            and abs(body.x + direction * roll_distance - projectile.x)
            < MoveDef(w, projectile.move).reach + body.width >> 1
        ):
            return -direction
    return (
        direction
        if roll_distance < body.x + direction * roll_distance < DuelRules(w).width - roll_distance
        else sign(DuelRules(w).width - 2 * body.x)
    )


@kernel
def respond_to_threat(w: World, fighter: int, profile: int, key: int, threat: int, wait: int, away: int) -> int:
    """Return the buttons that answer the move `threat`, which lands in `wait` frames, or NO_RESPONSE.

    `key` is the same in every frame of one threat, so the bot keeps to one plan.
    """
    bot, kit, move = BotProfile(w, profile), Kit(w, kit_of(w, fighter)), MoveDef(w, threat)
    if random_below(key, 0, 100) >= bot.alert:
        return NO_RESPONSE
    choice, due = random_below(key, 1, 100), wait + random_below(key, 2, 2 * bot.slop + 1) - bot.slop
    special = MoveDef(w, kit.on_special)
    if random_below(key, 3, 100) < bot.flair and is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK:
            return SPECIAL if due <= ROLL_LEAD else 0
        if special.kind == STANCE and move.kind == STRIKE and wait > special.startup:
            return SPECIAL
    if kit.parry_stamina and not move.unparryable and random_below(key, 6, 100) < bot.thrift:
        choice = bot.dodge
    must_dodge = move.unblockable and move.unparryable
    # A bot that seldom dodges may try to block a grab from habit, but never a pillar.
    if choice < bot.dodge or (must_dodge and (choice < UNBLOCKABLE_DODGE_FACTOR * bot.dodge or move.kind != STRIKE)):
        if move.top < kit.height and move.speed and not bot.rolls and random_below(key, 5, 2):
            return JUMP if due <= JUMP_LEAD else 0
        if is_ready(w, fighter, kit.on_dodge):
            direction = roll_direction(w, fighter, profile, key)
            outruns = direction == away and move.kind == SHOT  # So it must let the shot come closer.
            return DODGE | direction_button(direction) if due <= ROLL_LEAD >> outruns else 0
        if must_dodge:
            return direction_button(away)
    if ActiveMove(w, fighter).move:
        return NO_RESPONSE
    lead = PARRY_LEAD if choice < bot.dodge + bot.parry or move.unblockable else BLOCK_LEAD
    return BLOCK if due <= lead else 0


@inline
def respond_to_melee(w: World, fighter: int, foe: int, profile: int, key: int) -> int:
    """Return the buttons that answer the move which the foe was last seen making, or NO_RESPONSE."""
    delay = BotProfile(w, profile).delay
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    if seen.move == 0:
        return NO_RESPONSE
    move, age, away = MoveDef(w, seen.move), predicted_move_age(w, foe, delay), sign(Body(w, fighter).x - seen.x)
    if age > move.startup + move.active or away == -seen.facing:
        return NO_RESPONSE
    gap, begun = gap_to(w, fighter, foe, seen.x), max(0, seen.age - move.startup)
    key = hash_mix(key, seen.began + seen.age + delay - age)
    if move.kind == SHOT and age <= move.startup + 1:  # From close by, there is no time to wait for the shot itself.
        wait = move.startup + 1 - age + max(0, gap - (move.reach >> 1)) // move.speed
        return (
            respond_to_threat(w, fighter, profile, key, seen.move, wait, away) if wait < THREAT_HORIZON else NO_RESPONSE
        )
    if move.kind != STRIKE:
        return NO_RESPONSE
    out_of_reach = gap - move.reach
    if out_of_reach > THREAT_MARGIN + move.travel * (move.active - begun) // move.active:
        return NO_RESPONSE
    wait = (
        move.startup
        + 1
        + (begun + out_of_reach * move.active // move.travel if move.travel and out_of_reach > 0 else 0)
        - age
    )
    own_attack = MoveDef(w, Kit(w, kit_of(w, fighter)).on_attack)
    quicker = (
        own_attack.kind == STRIKE and gap < own_attack.reach and own_attack.startup + Stats(w, fighter).slowness < wait
    )
    if quicker and not Kit(w, kit_of(w, foe)).poise and random_below(key, 0, 100) < BotProfile(w, profile).alert:
        return ATTACK
    return respond_to_threat(w, fighter, profile, key, seen.move, wait, away)


@inline
def respond_to_projectile(w: World, fighter: int, row: int, profile: int, key: int) -> int:
    """Return the buttons that answer a shot or a pillar, or NO_RESPONSE."""
    projectile, body, bot = Projectile(w, row), Body(w, fighter), BotProfile(w, profile)
    move, away = MoveDef(w, projectile.move), sign(body.x - projectile.x)
    if (
        Body(w, projectile.owner).side == body.side
        or (projectile.evaded and projectile.speed)
        or now(w) + 1 - projectile.began < bot.delay
    ):
        return NO_RESPONSE
    gap, key = abs(body.x - projectile.x) - (move.reach + body.width >> 1), hash_mix(key, projectile.began)
    if projectile.speed:
        same_height = projectile.y + move.bottom < body.y + body.height and body.y < projectile.y + move.top
        wait = gap // abs(projectile.speed)
        near = away == sign(projectile.speed) and same_height and wait < THREAT_HORIZON
        return respond_to_threat(w, fighter, profile, key, projectile.move, wait, away) if near else NO_RESPONSE
    wait, away = projectile.armed_at - now(w) - 1, away if away else -body.facing
    if gap > THREAT_MARGIN or (bot.rolls and gap > 0):
        return NO_RESPONSE
    edge = projectile.x + away * (move.reach + body.width >> 1)
    walled = edge != clamp_to_walls(w, fighter, edge)
    away, gap = (-away, gap - 2 * abs(body.x - projectile.x)) if walled else (away, gap)
    if not bot.rolls and wait * Stats(w, fighter).speed > -gap and random_below(key, 0, 100) < bot.alert:
        return direction_button(away)
    return respond_to_threat(w, fighter, profile, key, projectile.move, wait, away)


@inline
def defence_buttons(w: World, fighter: int, profile: int, key: int) -> int:
    """Return the first response that presses a button; otherwise 0 to wait, or NO_RESPONSE if nothing threatens."""
    buttons = NO_RESPONSE
    for foe in range(rows(w, Body)):
        if has(w, Body, foe) and Body(w, foe).side != Body(w, fighter).side and buttons <= 0:
            buttons = max(buttons, respond_to_melee(w, fighter, foe, profile, key))
    for row in each(w, Projectile):
        if buttons <= 0:
            buttons = max(buttons, respond_to_projectile(w, fighter, row, profile, key))
    return buttons
