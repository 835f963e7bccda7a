"""The arena's bots. They keep no plans: each whim is a hash of the time, so a replay of their buttons is exact."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, hash_mix
from rogueboard.ecs.rng import FIRST_BOT_STREAM, random_below, stream_key
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.bots.defence import NO_RESPONSE, defence_buttons
from rogueboard.systems.duel.bots.perception import delayed_history_row, gap_to, predicted_x, predicted_y, punish_window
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

DECISION_FRAMES = 16  # Frames between two whims
CLOSE, FAR = 90 * PIXEL, 240 * PIXEL
REACH_MARGIN = 25 * PIXEL  # How far inside its reach it comes before a blow that costs stamina
BOSS_WINDUP = 30  # What a bot expects to have, after a boss has recovered, before its next blow
BURST_FRAMES = 40  # One who spent this recently keeps on, since a pause is what brings stamina back.


@inline
def continue_move(w: World, fighter: int, temper: int, key: int) -> int:
    """The buttons that carry on the move in hand."""
    act, mind = ActiveMove(w, fighter), BotProfile(w, temper)
    move, whim = MoveDef(w, act.move), random_below(key, act.began, 100)
    if move.chain and act.struck and whim < 50 + mind.alert:
        return act.button & ~InputState(w, fighter).held
    if move.kind == STANCE:
        return SPECIAL * (act.charge < DECISION_FRAMES)
    if move.kind == FLIGHT:
        return (UP | direction_button(Body(w, fighter).facing)) * (act.charge < 20 + (whim >> 1))
    if move.charge_to and act.age <= move.startup and 2 * whim < mind.flair:
        foe = nearest_foe(w, fighter)
        threat, gap = defence_buttons(w, fighter, temper, key), gap_to(w, fighter, foe, predicted_x(w, foe, temper, 0))
        if act.charge > move.charge_from and threat > 0 and threat & DODGE:
            return threat | act.button
        return act.button * (gap > FAR and threat <= 0)
    return 0


@inline
def is_rested(w: World, fighter: int) -> bool:
    breath = Stamina(w, fighter)
    return 10 * breath.left >= 8 * breath.most or (
        now(w) - breath.spent_at < BURST_FRAMES and 3 * breath.left > breath.most
    )


@inline
def zoning_buttons(w: World, fighter: int, gap: int, ahead: int, whim: int, is_open: bool) -> int:
    """For a fighter that only shoots: keep away, and spend stamina on the shots that are hard to see coming."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    cornered = not CLOSE < body.x - ahead * (body.width >> 1) < DuelRules(w).width - CLOSE
    if gap < CLOSE and not is_open and whim < 30:
        way = ahead if cornered else -ahead
        warps = MoveDef(w, kit.on_special).kind == WARP and can_warp(w, fighter, kit.on_special, way, 1)
        if warps and is_ready(w, fighter, kit.on_special) and whim < 10:
            return SPECIAL | direction_button(way)
        if cornered and is_ready(w, fighter, kit.on_dodge):
            return DODGE | direction_button(ahead)
    worth_a_shot = is_open or is_rested(w, fighter) or gap < 2 * CLOSE
    if worth_a_shot and is_ready(w, fighter, kit.on_attack) and body.y < kit.height:
        return ATTACK
    return direction_button(-ahead) if gap < FAR and not cornered else BLOCK * (gap < CLOSE)


@inline
def expects_attack(w: World, fighter: int, foe: int, temper: int, key: int) -> bool:
    """Whether it expects a blow: its own has just failed, or the foe attacks in a rhythm or waits to counter."""
    act, mind = ActiveMove(w, fighter), BotProfile(w, temper)
    seen = FighterHistory(w, delayed_history_row(w, foe, mind.delay))
    exposed = now(w) - act.ended < DECISION_FRAMES >> 1 and MoveDef(w, act.last).kind == STRIKE
    expected = exposed or seen.streak > 2 or MoveDef(w, seen.move).kind == COUNTER
    return expected and random_below(key, act.ended + seen.began, 100) < mind.alert


@inline
def special_move_buttons(w: World, fighter: int, gap: int, ahead: int, whim: int) -> int:
    """One of the kit's own tricks, if any suits the distance."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    special = MoveDef(w, kit.on_special)
    if is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK and gap + 2 * body.width < special.travel:
            return SPECIAL
        if (special.kind == STRIKE or (special.kind == STANCE and whim < 10)) and gap < max(special.reach, CLOSE >> 1):
            return SPECIAL
    if gap > CLOSE and MoveDef(w, kit.on_shoot).kind == SHOT and is_ready(w, fighter, kit.on_shoot) and whim < 70:
        return SHOOT
    if CLOSE < gap < FAR and whim >= 70:
        return (UP if is_ready(w, fighter, kit.on_jump) and whim & 1 else JUMP) | direction_button(ahead)
    return NO_RESPONSE


@kernel
def offence_buttons(w: World, fighter: int, foe: int, temper: int, key: int) -> int:
    """With nothing to fear just now: punish, drink, or follow a whim."""
    mind, kit, body = BotProfile(w, temper), Kit(w, kit_of(w, fighter)), Body(w, fighter)
    attack, other = MoveDef(w, kit.on_attack), Kit(w, kit_of(w, foe))
    beat = hash_mix(key, -1 - (now(w) + (key & DECISION_FRAMES - 1)) // DECISION_FRAMES)
    startup, whim, mood = (
        attack.startup + Stats(w, fighter).slowness,
        random_below(beat, 0, 100),
        random_below(beat, 1, 100),
    )
    x = predicted_x(w, foe, temper, startup)
    gap = gap_to(w, fighter, foe, x) + (random_below(beat, 2, 2 * mind.misjudge + 1) - mind.misjudge) * PIXEL
    ahead = sign(x - body.x) if x != body.x else body.facing
    # A bot feels its own block or parry at once, and knows what that leaves the foe open to.
    felt = (
        now(w) - Guard(w, fighter).met_at <= DECISION_FRAMES
        and random_below(key, Guard(w, fighter).met_at, 100) < mind.alert
    )
    spare = max(punish_window(w, foe, mind.delay), DECISION_FRAMES * felt)
    is_open = spare > 0 and (not other.poise or spare + BOSS_WINDUP > startup + attack.active + attack.recovery)
    if Stats(w, fighter).flasks and 100 * Vitals(w, fighter).hp < mind.thirst * Vitals(w, fighter).most:
        lull = max(spare, Vitals(w, foe).safe_until - now(w)) + BOSS_WINDUP * other.poise
        if lull + max(0, gap) // (other.speed + 1) > MoveDef(w, kit.on_item).total:
            return ITEM
    if mood < mind.idle and not felt:
        return 0
    threat, mood = MoveDef(w, other.on_attack), mood - mind.idle
    in_danger = gap < threat.reach + (CLOSE >> 1)
    shy = direction_button(-ahead) if threat.unblockable or other.poise else BLOCK
    if spare <= startup and not felt and expects_attack(w, fighter, foe, temper, key):
        if in_danger:
            return shy
        if threat.kind == SHOT:
            return direction_button(ahead) * (attack.kind != SHOT)
    if predicted_y(w, foe, mind.delay, startup) > body.y + attack.top and gap < FAR and whim < mind.alert:
        return shy * in_danger  # A blow would pass under it.
    careful = other.poise and not is_open and random_below(beat, 3, 100) >= mind.greed
    spent = (
        Stamina(w, fighter).left < attack.cost + MoveDef(w, kit.on_dodge).cost
    )  # Against a boss, it keeps a dodge back.
    if attack.kind == SHOT and ((careful and gap < FAR) or (other.poise and spent)):
        return direction_button(-ahead)
    if attack.kind == SHOT:
        return zoning_buttons(w, fighter, gap, ahead, whim, is_open)
    if not is_ready(w, fighter, kit.on_attack) or (attack.cost and not is_open and not is_rested(w, fighter)):
        return direction_button(-ahead) * in_danger if whim > mind.guard else shy
    if not is_open:
        if in_danger and mood < mind.guard + mind.retreat:
            return shy if mood < mind.guard else direction_button(-ahead)
        if careful:
            return direction_button(ahead) * (gap > attack.reach - DECISION_FRAMES * PIXEL)
    trick = (
        special_move_buttons(w, fighter, gap, ahead, whim) if random_below(beat, 4, 100) < mind.flair else NO_RESPONSE
    )
    if trick != NO_RESPONSE:
        return trick
    if body.y > 0 and body.rise <= 0 and body.jumps < kit.jumps and whim < mind.flair:
        return JUMP | direction_button(ahead)
    sure = attack.reach + attack.travel - REACH_MARGIN * (attack.cost > 0)
    return ATTACK if gap < sure and body.y + attack.bottom < 2 * kit.height else direction_button(ahead)


@kernel
def bot_buttons(w: World, fighter: int, temper: int, key: int) -> int:
    """What that bot holds on the coming frame."""
    mind, foe = BotProfile(w, temper), nearest_foe(w, fighter)
    if mind.every:
        return mind.button * (now(w) % mind.every == 0)
    if foe == NOBODY or not has(w, Body, fighter):
        return 0
    if frames_busy(w, fighter) or MoveDef(w, ActiveMove(w, fighter).move).kind == FLIGHT:
        guarding = Guard(w, fighter).up and defence_buttons(w, fighter, temper, key) == BLOCK
        return continue_move(w, fighter, temper, key) | BLOCK * guarding
    buttons = defence_buttons(w, fighter, temper, key)
    buttons = offence_buttons(w, fighter, foe, temper, key) if buttons == NO_RESPONSE else buttons
    return buttons & ~(InputState(w, fighter).held & BUFFERED)  # A button must be let go before it is pressed again.


@hook(291)
def duel_bots_seat(w: World, key: int, asked: int, unused: int) -> int:
    return 0


@duel_bots_seat.rule()
def both_bots_buttons(w: World, key: int, asked: int, unused: int) -> int:
    """The buttons of both sides' bots."""
    white = black = 0
    for side in range(2):
        temper, own = BotSeat(w, side).bot_profile, stream_key(w, FIRST_BOT_STREAM + side)
        if temper != NO_BOT:
            other = override_bot_buttons(w, side, temper, own)
            held = other & PAD_MASK if other else bot_buttons(w, side, temper, own)
            white, black = (held, black) if side == 0 else (white, held)
    return pack_buttons(white, black)
