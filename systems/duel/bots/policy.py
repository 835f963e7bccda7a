"""Chooses a bot's buttons. A bot keeps no state: each random choice is a hash of the frame, so replays are exact."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, hash_mix, logical_shift
from rogueboard.ecs.rng import FIRST_BOT_STREAM, random_below, stream_key
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.bots.adaptation import adapted_buttons, has_adapted
from rogueboard.systems.duel.bots.defence import NO_RESPONSE, defence_buttons
from rogueboard.systems.duel.bots.perception import delayed_history_row, gap_to, predicted_x, predicted_y, punish_window
from rogueboard.systems.duel.bots.spam import is_threatened, should_pause
from rogueboard.systems.duel.buttons import (
    ATTACK,
    BLOCK,
    BUFFERED,
    DODGE,
    ITEM,
    JUMP,
    PAD_MASK,
    SHOOT,
    SPECIAL,
    UP,
    direction_button,
    pack_buttons,
)
from rogueboard.systems.duel.components import (
    BLINK,
    COUNTER,
    FLIGHT,
    NO_BOT,
    PIXEL,
    SHOT,
    STANCE,
    STRIKE,
    WARP,
    ActiveMove,
    Body,
    BotProfile,
    BotRolls,
    BotSeat,
    DuelRules,
    FighterHistory,
    Guard,
    InputState,
    Kit,
    MoveDef,
    Stamina,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.fighters import frames_busy, kit_of, nearest_foe, now
from rogueboard.systems.duel.hooks import override_bot_buttons
from rogueboard.systems.duel.moves import can_warp, is_ready

DECISION_FRAMES = 16  # The frames between two random choices
CLOSE, FAR = 90 * PIXEL, 240 * PIXEL
REACH_MARGIN = 25 * PIXEL  # How far inside its reach it comes before a blow that costs stamina
BOSS_WINDUP = 30  # What a bot expects to have, after a boss has recovered, before its next blow
BURST_FRAMES = 40  # A bot that spent stamina this recently keeps attacking, since only a pause restores it.


@inline
def continue_move(w: World, fighter: int, profile: int, key: int) -> int:
    """Return the buttons that continue the current move: its combo, stance, flight or charge."""
    current, bot = ActiveMove(w, fighter), BotProfile(w, profile)
    move, percent_roll = MoveDef(w, current.move), random_below(key, current.began, 100)
    if move.chain and current.struck and percent_roll < 50 + bot.alert:
        return current.button & ~InputState(w, fighter).held
    if move.kind == STANCE:
        return SPECIAL if current.charge < DECISION_FRAMES else 0
    if move.kind == FLIGHT:
        return UP | direction_button(Body(w, fighter).facing) if current.charge < 20 + (percent_roll >> 1) else 0
    if move.charge_to and current.age <= move.startup and 2 * percent_roll < bot.flair:
        foe = nearest_foe(w, fighter)
        threat, gap = (
            defence_buttons(w, fighter, profile, key),
            gap_to(w, fighter, foe, predicted_x(w, foe, profile, 0)),
        )
        if current.charge > move.charge_from and threat > 0 and threat & DODGE:
            return threat | current.button
        return current.button if gap > FAR and threat <= 0 else 0
    return 0


@inline
def is_rested(w: World, fighter: int) -> bool:
    """Return whether the fighter has the stamina to start a burst of attacks, or to go on with one."""
    pool = Stamina(w, fighter)
    return 10 * pool.left >= 8 * pool.most or (now(w) - pool.spent_at < BURST_FRAMES and 3 * pool.left > pool.most)


@inline
def zoning_buttons(w: World, fighter: int, gap: int, ahead: int, percent_roll: int, is_open: bool) -> int:
    """Return the buttons of a fighter whose attack is a shot: it keeps its distance, and shoots when it is worth it."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    cornered = not CLOSE < body.x - ahead * (body.width >> 1) < DuelRules(w).width - CLOSE
    if gap < CLOSE and not is_open and percent_roll < 30:
        direction = ahead if cornered else -ahead
        warps = MoveDef(w, kit.on_special).kind == WARP and can_warp(w, fighter, kit.on_special, direction, 1)
        if warps and is_ready(w, fighter, kit.on_special) and percent_roll < 10:
            return SPECIAL | direction_button(direction)
        if cornered and is_ready(w, fighter, kit.on_dodge):
            return DODGE | direction_button(ahead)
    worth_a_shot = is_open or is_rested(w, fighter) or gap < 2 * CLOSE
    if worth_a_shot and is_ready(w, fighter, kit.on_attack) and body.y < kit.height:
        return ATTACK
    if gap < FAR and not cornered:
        return direction_button(-ahead)
    return BLOCK if gap < CLOSE else 0


@inline
def expects_attack(w: World, fighter: int, foe: int, profile: int, key: int) -> bool:
    """Return whether the bot expects an attack: its own has just ended, or the foe repeats one or waits to counter."""
    current, bot = ActiveMove(w, fighter), BotProfile(w, profile)
    seen = FighterHistory(w, delayed_history_row(w, foe, bot.delay))
    exposed = now(w) - current.ended < DECISION_FRAMES >> 1 and MoveDef(w, current.last).kind == STRIKE
    expected = exposed or seen.streak > 2 or MoveDef(w, seen.move).kind == COUNTER
    return expected and random_below(key, current.ended + seen.began, 100) < bot.alert


@inline
def special_move_buttons(w: World, fighter: int, gap: int, ahead: int, percent_roll: int) -> int:
    """Return the buttons for a special move, shot or jump that suits the distance, or NO_RESPONSE."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    special = MoveDef(w, kit.on_special)
    if is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK and gap + 2 * body.width < special.travel:
            return SPECIAL
        if (special.kind == STRIKE or (special.kind == STANCE and percent_roll < 10)) and gap < max(
            special.reach, CLOSE >> 1
        ):
            return SPECIAL
    if (
        gap > CLOSE
        and MoveDef(w, kit.on_shoot).kind == SHOT
        and is_ready(w, fighter, kit.on_shoot)
        and percent_roll < 70
    ):
        return SHOOT
    if CLOSE < gap < FAR and percent_roll >= 70:
        return (UP if is_ready(w, fighter, kit.on_jump) and percent_roll & 1 else JUMP) | direction_button(ahead)
    return NO_RESPONSE


@inline
def update_rolls(w: World, fighter: int, key: int) -> None:
    """Fill the fighter's `BotRolls`, if a new choice is due."""
    rolls, choice = BotRolls(w, fighter), -1 - (now(w) + (key & DECISION_FRAMES - 1)) // DECISION_FRAMES
    if (rolls.key != key) | (rolls.choice != choice):
        rolls.key, rolls.choice, key = key, choice, hash_mix(key, choice)
        rolls.percent, rolls.stance = random_below(key, 0, 100), random_below(key, 1, 100)
        rolls.misjudge = logical_shift(hash_mix(key, 2), 0, 32)
        rolls.greed, rolls.flair = random_below(key, 3, 100), random_below(key, 4, 100)


@kernel
def offence_buttons(w: World, fighter: int, foe: int, profile: int, key: int) -> int:
    """Return the buttons of a bot that has no attack to react to.

    It heals if that is safe, and punishes an opening. Otherwise it idles, guards, backs off, uses a special move, or
    closes in and attacks, by the range, its stamina and random rolls against its profile.
    """
    bot, kit, body = BotProfile(w, profile), Kit(w, kit_of(w, fighter)), Body(w, fighter)
    attack, other = MoveDef(w, kit.on_attack), Kit(w, kit_of(w, foe))
    update_rolls(w, fighter, key)
    rolls = BotRolls(w, fighter)
    startup = attack.startup + Stats(w, fighter).slowness
    percent_roll, stance_roll = rolls.percent, rolls.stance
    x = predicted_x(w, foe, profile, startup)
    gap = gap_to(w, fighter, foe, x) + ((rolls.misjudge * (2 * bot.misjudge + 1) >> 32) - bot.misjudge) * PIXEL
    ahead = sign(x - body.x) if x != body.x else body.facing
    # A bot feels its own block or parry at once, and knows what that leaves the foe open to.
    just_blocked = (
        now(w) - Guard(w, fighter).met_at <= DECISION_FRAMES
        and random_below(key, Guard(w, fighter).met_at, 100) < bot.alert
    )
    opening = max(punish_window(w, foe, bot.delay), DECISION_FRAMES * just_blocked)
    is_open = opening > 0 and (not other.poise or opening + BOSS_WINDUP > startup + attack.active + attack.recovery)
    if Stats(w, fighter).flasks and 100 * Vitals(w, fighter).hp < bot.thirst * Vitals(w, fighter).most:
        safe_frames = max(opening, Vitals(w, foe).safe_until - now(w)) + BOSS_WINDUP * other.poise
        if safe_frames + max(0, gap) // (other.speed + 1) > MoveDef(w, kit.on_item).total:
            return ITEM
    if stance_roll < bot.idle and not just_blocked:
        return 0
    threat, stance_roll = MoveDef(w, other.on_attack), stance_roll - bot.idle
    in_danger = gap < threat.reach + (CLOSE >> 1)
    defensive_buttons = direction_button(-ahead) if threat.unblockable or other.poise else BLOCK
    if opening <= startup and not just_blocked and expects_attack(w, fighter, foe, profile, key):
        if in_danger:
            return defensive_buttons
        if threat.kind == SHOT:
            return direction_button(ahead) if attack.kind != SHOT else 0
    if predicted_y(w, foe, bot.delay, startup) > body.y + attack.top and gap < FAR and percent_roll < bot.alert:
        return defensive_buttons if in_danger else 0  # An attack would pass under the foe.
    careful = other.poise and not is_open and rolls.greed >= bot.greed
    # Against a boss, it keeps the stamina for a dodge.
    low_stamina = Stamina(w, fighter).left < attack.cost + MoveDef(w, kit.on_dodge).cost
    if attack.kind == SHOT and ((careful and gap < FAR) or (other.poise and low_stamina)):
        return direction_button(-ahead)
    if attack.kind == SHOT:
        return zoning_buttons(w, fighter, gap, ahead, percent_roll, is_open)
    if not is_ready(w, fighter, kit.on_attack) or (attack.cost and not is_open and not is_rested(w, fighter)):
        if percent_roll <= bot.guard:
            return defensive_buttons
        return direction_button(-ahead) if in_danger else 0
    if not is_open:
        if in_danger and stance_roll < bot.guard + bot.retreat:
            return defensive_buttons if stance_roll < bot.guard else direction_button(-ahead)
        if careful:
            return direction_button(ahead) if gap > attack.reach - DECISION_FRAMES * PIXEL else 0
    special = special_move_buttons(w, fighter, gap, ahead, percent_roll) if rolls.flair < bot.flair else NO_RESPONSE
    if special != NO_RESPONSE:
        return special
    if body.y > 0 and body.rise <= 0 and body.jumps < kit.jumps and percent_roll < bot.flair:
        return JUMP | direction_button(ahead)
    sure_range = attack.reach + attack.travel - REACH_MARGIN * (attack.cost > 0)
    return ATTACK if gap < sure_range and body.y + attack.bottom < 2 * kit.height else direction_button(ahead)


@kernel
def bot_buttons(w: World, fighter: int, profile: int, key: int) -> int:
    """Return the buttons that the bot holds in the coming frame."""
    bot, foe = BotProfile(w, profile), nearest_foe(w, fighter)
    if bot.every:
        return bot.button if now(w) % bot.every == 0 else 0
    if foe == NOBODY or not has(w, Body, fighter):
        return 0
    if has_adapted(w, foe, profile, key):
        if ActiveMove(w, fighter).move == 0 or frames_busy(w, fighter) == 0:
            return adapted_buttons(w, fighter, foe, key) & ~(InputState(w, fighter).held & BUFFERED)
        if Body(w, foe).y > 0:  # The rest of a combo would pass under the foe.
            return 0
    if frames_busy(w, fighter) or MoveDef(w, ActiveMove(w, fighter).move).kind == FLIGHT:
        guarding = Guard(w, fighter).up and defence_buttons(w, fighter, profile, key) == BLOCK
        return continue_move(w, fighter, profile, key) | (BLOCK if guarding else 0)
    buttons = defence_buttons(w, fighter, profile, key)
    buttons = offence_buttons(w, fighter, foe, profile, key) if buttons == NO_RESPONSE else buttons
    if buttons == ATTACK and bot.adapts and should_pause(w, fighter):  # A bot that knows spam avoids it.
        return BLOCK if is_threatened(w, fighter) else 0
    return buttons & ~(InputState(w, fighter).held & BUFFERED)  # A button must be let go before it is pressed again.


@inline
def side_buttons(w: World, side: int) -> int:
    """Return the buttons of the side's bot, or 0 if it has none."""
    profile, key = BotSeat(w, side).bot_profile, stream_key(w, FIRST_BOT_STREAM + side)
    if profile == NO_BOT:
        return 0
    other = override_bot_buttons(w, side, profile, key)
    return other & PAD_MASK if other else bot_buttons(w, side, profile, key)


@hook(291)
def duel_bots_seat(w: World, key: int, asked: int, unused: int) -> int:
    """Return the action that the bots choose for a frame of a duel."""
    return 0


@duel_bots_seat.rule()
def both_bots_buttons(w: World, key: int, asked: int, unused: int) -> int:
    """Return the action that holds the buttons of both sides' bots."""
    return pack_buttons(side_buttons(w, 0), side_buttons(w, 1))
