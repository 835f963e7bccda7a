"""The arena's bots. They keep no plans: each whim is a hash of the time, so a replay of their buttons is exact."""

from rogueboard.ecs.chance import FIRST_BOT_STREAM, pick, stream
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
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
    both,
    towards,
)
from rogueboard.systems.duel.components import (
    BLINK,
    COUNTER,
    FLIGHT,
    PIXEL,
    SHOT,
    STANCE,
    STRIKE,
    UNSEATED,
    WARP,
    Act,
    Arena,
    Body,
    Brain,
    Breath,
    Guard,
    Kit,
    Move,
    Pad,
    Stats,
    Temper,
    Trace,
    Vitals,
)
from rogueboard.systems.duel.defence import UNMOVED, defend
from rogueboard.systems.duel.fighters import frames_busy, kit_of, nearest_foe, now
from rogueboard.systems.duel.hooks import distraction
from rogueboard.systems.duel.moves import can_warp, is_ready
from rogueboard.systems.duel.sight import gap_to, glimpse, guessed_x, guessed_y, opening

BEAT = 16  # Frames between two whims
CLOSE, FAR = 90 * PIXEL, 240 * PIXEL
SURE = 25 * PIXEL  # How far inside its reach it comes before a blow that costs stamina
BOSS_WINDUP = 30  # What a bot expects to have, after a boss has recovered, before its next blow
BURST = 40  # One who spent this recently keeps on, since a pause is what brings stamina back.


@inline
def keep_going(w: World, fighter: int, temper: int, key: int) -> int:
    """The buttons that carry on the move in hand."""
    act, mind = Act(w, fighter), Temper(w, temper)
    move, whim = Move(w, act.move), pick(key, act.began, 100)
    if move.chain and act.struck and whim < 50 + mind.alert:
        return act.button & ~Pad(w, fighter).held
    if move.kind == STANCE:
        return SPECIAL * (act.charge < BEAT)
    if move.kind == FLIGHT:
        return (UP | towards(Body(w, fighter).facing)) * (act.charge < 20 + (whim >> 1))
    if move.charge_to and act.age <= move.startup and 2 * whim < mind.flair:
        foe = nearest_foe(w, fighter)
        threat, gap = defend(w, fighter, temper, key), gap_to(w, fighter, foe, guessed_x(w, foe, temper, 0))
        if act.charge > move.charge_from and threat > 0 and threat & DODGE:
            return threat | act.button
        return act.button * (gap > FAR and threat <= 0)
    return 0


@inline
def is_rested(w: World, fighter: int) -> bool:
    breath = Breath(w, fighter)
    return 10 * breath.left >= 8 * breath.most or (now(w) - breath.spent_at < BURST and 3 * breath.left > breath.most)


@inline
def zone(w: World, fighter: int, gap: int, ahead: int, whim: int, is_open: bool) -> int:
    """For a fighter that only shoots: keep away, and spend stamina on the shots that are hard to see coming."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    cornered = not CLOSE < body.x - ahead * (body.width >> 1) < Arena(w).width - CLOSE
    if gap < CLOSE and not is_open and whim < 30:
        way = ahead if cornered else -ahead
        warps = Move(w, kit.on_special).kind == WARP and can_warp(w, fighter, kit.on_special, way, 1)
        if warps and is_ready(w, fighter, kit.on_special) and whim < 10:
            return SPECIAL | towards(way)
        if cornered and is_ready(w, fighter, kit.on_dodge):
            return DODGE | towards(ahead)
    worth_a_shot = is_open or is_rested(w, fighter) or gap < 2 * CLOSE
    if worth_a_shot and is_ready(w, fighter, kit.on_attack) and body.y < kit.height:
        return ATTACK
    return towards(-ahead) if gap < FAR and not cornered else BLOCK * (gap < CLOSE)


@inline
def is_wary(w: World, fighter: int, foe: int, temper: int, key: int) -> bool:
    """Whether it expects a blow: its own has just failed, or the foe attacks in a rhythm or waits to counter."""
    act, mind = Act(w, fighter), Temper(w, temper)
    seen = Trace(w, glimpse(w, foe, mind.delay))
    exposed = now(w) - act.ended < BEAT >> 1 and Move(w, act.last).kind == STRIKE
    expected = exposed or seen.streak > 2 or Move(w, seen.move).kind == COUNTER
    return expected and pick(key, act.ended + seen.began, 100) < mind.alert


@inline
def show_off(w: World, fighter: int, gap: int, ahead: int, whim: int) -> int:
    """One of the kit's own tricks, if any suits the distance."""
    kit, body = Kit(w, kit_of(w, fighter)), Body(w, fighter)
    special = Move(w, kit.on_special)
    if is_ready(w, fighter, kit.on_special):
        if special.kind == BLINK and gap + 2 * body.width < special.travel:
            return SPECIAL
        if (special.kind == STRIKE or (special.kind == STANCE and whim < 10)) and gap < max(special.reach, CLOSE >> 1):
            return SPECIAL
    if gap > CLOSE and Move(w, kit.on_shoot).kind == SHOT and is_ready(w, fighter, kit.on_shoot) and whim < 70:
        return SHOOT
    if CLOSE < gap < FAR and whim >= 70:
        return (UP if is_ready(w, fighter, kit.on_jump) and whim & 1 else JUMP) | towards(ahead)
    return UNMOVED


@kernel
def press_on(w: World, fighter: int, foe: int, temper: int, key: int) -> int:
    """With nothing to fear just now: punish, drink, or follow a whim."""
    mind, kit, body = Temper(w, temper), Kit(w, kit_of(w, fighter)), Body(w, fighter)
    attack, other = Move(w, kit.on_attack), Kit(w, kit_of(w, foe))
    beat = mix(key, -1 - (now(w) + (key & BEAT - 1)) // BEAT)
    startup, whim, mood = attack.startup + Stats(w, fighter).slowness, pick(beat, 0, 100), pick(beat, 1, 100)
    x = guessed_x(w, foe, temper, startup)
    gap = gap_to(w, fighter, foe, x) + (pick(beat, 2, 2 * mind.misjudge + 1) - mind.misjudge) * PIXEL
    ahead = sign(x - body.x) if x != body.x else body.facing
    # A bot feels its own block or parry at once, and knows what that leaves the foe open to.
    felt = now(w) - Guard(w, fighter).met_at <= BEAT and pick(key, Guard(w, fighter).met_at, 100) < mind.alert
    spare = max(opening(w, foe, mind.delay), BEAT * felt)
    is_open = spare > 0 and (not other.poise or spare + BOSS_WINDUP > startup + attack.active + attack.recovery)
    if Stats(w, fighter).flasks and 100 * Vitals(w, fighter).hp < mind.thirst * Vitals(w, fighter).most:
        lull = max(spare, Vitals(w, foe).safe_until - now(w)) + BOSS_WINDUP * other.poise
        if lull + max(0, gap) // (other.speed + 1) > Move(w, kit.on_item).total:
            return ITEM
    if mood < mind.idle and not felt:
        return 0
    threat, mood = Move(w, other.on_attack), mood - mind.idle
    in_danger = gap < threat.reach + (CLOSE >> 1)
    shy = towards(-ahead) if threat.unblockable or other.poise else BLOCK
    if spare <= startup and not felt and is_wary(w, fighter, foe, temper, key):
        if in_danger:
            return shy
        if threat.kind == SHOT:
            return towards(ahead) * (attack.kind != SHOT)
    if guessed_y(w, foe, mind.delay, startup) > body.y + attack.top and gap < FAR and whim < mind.alert:
        return shy * in_danger  # A blow would pass under it.
    careful = other.poise and not is_open and pick(beat, 3, 100) >= mind.greed
    spent = Breath(w, fighter).left < attack.cost + Move(w, kit.on_dodge).cost  # Against a boss, it keeps a dodge back.
    if attack.kind == SHOT and ((careful and gap < FAR) or (other.poise and spent)):
        return towards(-ahead)
    if attack.kind == SHOT:
        return zone(w, fighter, gap, ahead, whim, is_open)
    if not is_ready(w, fighter, kit.on_attack) or (attack.cost and not is_open and not is_rested(w, fighter)):
        return towards(-ahead) * in_danger if whim > mind.guard else shy
    if not is_open:
        if in_danger and mood < mind.guard + mind.retreat:
            return shy if mood < mind.guard else towards(-ahead)
        if careful:
            return towards(ahead) * (gap > attack.reach - BEAT * PIXEL)
    trick = show_off(w, fighter, gap, ahead, whim) if pick(beat, 4, 100) < mind.flair else UNMOVED
    if trick != UNMOVED:
        return trick
    if body.y > 0 and body.rise <= 0 and body.jumps < kit.jumps and whim < mind.flair:
        return JUMP | towards(ahead)
    sure = attack.reach + attack.travel - SURE * (attack.cost > 0)
    return ATTACK if gap < sure and body.y + attack.bottom < 2 * kit.height else towards(ahead)


@kernel
def buttons_of(w: World, fighter: int, temper: int, key: int) -> int:
    """What that bot holds on the coming frame."""
    mind, foe = Temper(w, temper), nearest_foe(w, fighter)
    if mind.every:
        return mind.button * (now(w) % mind.every == 0)
    if foe == NOBODY or not has(w, Body, fighter):
        return 0
    if frames_busy(w, fighter) or Move(w, Act(w, fighter).move).kind == FLIGHT:
        guarding = Guard(w, fighter).up and defend(w, fighter, temper, key) == BLOCK
        return keep_going(w, fighter, temper, key) | BLOCK * guarding
    buttons = defend(w, fighter, temper, key)
    buttons = press_on(w, fighter, foe, temper, key) if buttons == UNMOVED else buttons
    return buttons & ~(Pad(w, fighter).held & BUFFERED)  # A button must be let go before it is pressed again.


@hook(291)
def bots_seat(w: World, key: int, asked: int, unused: int) -> int:
    return 0


@bots_seat.rule()
def press_buttons(w: World, key: int, asked: int, unused: int) -> int:
    """The buttons of both sides' bots."""
    white = black = 0
    for side in range(2):
        temper, own = Brain(w, side).temper, stream(w, FIRST_BOT_STREAM + side)
        if temper != UNSEATED:
            other = distraction(w, side, temper, own)
            held = other & PAD_MASK if other else buttons_of(w, side, temper, own)
            white, black = (held, black) if side == 0 else (white, held)
    return both(white, black)
