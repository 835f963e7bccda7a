"""How a bot fights a foe who spams: it expects each attack, so it needs no time to react, and it takes few risks."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.world import World
from rogueboard.systems.duel.bots.perception import NEVER, frames_to_shot, gap_after
from rogueboard.systems.duel.bots.spam import is_spamming
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, DODGE, JUMP, SPECIAL, direction_button
from rogueboard.systems.duel.components import (
    BLINK,
    FLIGHT,
    FPS,
    PIXEL,
    ROLL,
    SHOT,
    STRIKE,
    ActiveMove,
    Body,
    BotProfile,
    Cooldown,
    DuelRules,
    Guard,
    HabitCounts,
    Kit,
    MoveDef,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.fighters import frames_busy, kit_of, now
from rogueboard.systems.duel.moves import cooldown_row, is_ready
from rogueboard.systems.duel.rhythm import frames_since_press, frames_to_press

PARRY_LEAD = 2  # The frames before a blow at which it parries
LAPSE_FRAMES = 32  # How long a lapse of attention lasts
# The percentage of frames in which it takes a good chance to attack, and a risky one. Fixed timing could be parried.
ATTACK_CHANCE, GAMBLE_CHANCE = 25, 4
PATIENCE = 3 * FPS
HABIT_FRAMES = 4 * FPS  # A foe who has jumped or tried a parry this recently is expected to do so again.
SHOOTING_GAP = 60 * PIXEL
THREAT_MARGIN, REACH_MARGIN, CROSS_UP_MARGIN = 16 * PIXEL, 8 * PIXEL, 24 * PIXEL


@inline
def has_adapted(w: World, foe: int, profile: int, key: int) -> bool:
    """Return whether the foe spams, and the bot is attending to that."""
    adapts = BotProfile(w, profile).adapts
    return adapts > 0 and is_spamming(w, foe) and random_below(~key, now(w) // LAPSE_FRAMES, 100) < adapts


@inline
def arc_height(w: World, fighter: int, rise: int, frames: int) -> int:
    """Return the height that the fighter gains in so many frames of a jump, whose first step is `rise`."""
    return rise * frames - Kit(w, kit_of(w, fighter)).gravity * frames * (frames - 1) // 2


@inline
def height_after(w: World, fighter: int, frames: int) -> int:
    """Return the fighter's height in so many frames."""
    body = Body(w, fighter)
    if MoveDef(w, ActiveMove(w, fighter).move).kind == FLIGHT:
        return body.y
    return max(0, body.y + arc_height(w, fighter, body.rise, frames))


@inline
def lead_on(w: World, fighter: int, foe: int) -> int:
    """Return how far the fighter is in front of the foe, along the direction of the foe's move."""
    return (Body(w, fighter).x - Body(w, foe).x) * ActiveMove(w, foe).way


@inline
def frames_to_blow(w: World, fighter: int, foe: int) -> int:
    """Return in which of the coming frames, from 1, the foe's move may hit the fighter, or NEVER."""
    current = ActiveMove(w, foe)
    move = MoveDef(w, current.move)
    wait, head = max(1, move.startup + 1 - current.age + current.hold), Body(w, fighter).y + Body(w, fighter).height
    if lead_on(w, fighter, foe) < -Body(w, fighter).width or current.age >= move.startup + move.active:
        return NEVER
    gap = min(gap_after(w, fighter, foe, 0), gap_after(w, fighter, foe, wait + move.active))
    if move.kind == SHOT:
        return wait + max(0, gap - move.reach) // move.speed
    if min(height_after(w, foe, wait), height_after(w, foe, wait + move.active)) + move.bottom >= head:
        return NEVER
    melee = move.kind == BLINK or (move.kind == STRIKE and (move.hits > 1 or not current.struck))
    return wait if melee and gap < move.reach + move.travel + THREAT_MARGIN else NEVER


@inline
def can_hit(w: World, fighter: int, foe: int, frames: int) -> bool:
    """Return whether the fighter's attack would find the foe within reach and vulnerable, in so many frames."""
    attack, current = MoveDef(w, Kit(w, kit_of(w, fighter)).on_attack), ActiveMove(w, foe)
    move = MoveDef(w, current.move)
    if now(w) + frames <= Vitals(w, foe).safe_until or current.age + frames <= move.safe_to:
        return False
    if height_after(w, foe, frames) >= Body(w, fighter).y + attack.top:
        return False
    if move.kind == ROLL and current.age < move.startup + move.active:  # It may end on either side.
        return False
    if gap_after(w, fighter, foe, 0) < 0:  # So may a foe who is overhead.
        return False
    gap = max(gap_after(w, fighter, foe, 0), gap_after(w, fighter, foe, frames))
    return attack.kind == SHOT or gap < attack.reach + attack.travel - REACH_MARGIN


@inline
def can_chain(w: World, foe: int) -> bool:
    """Return whether the foe may cut its move short with the next of a combo."""
    return MoveDef(w, ActiveMove(w, foe).move).chain != 0 and ActiveMove(w, foe).struck != 0


@inline
def is_charging(w: World, foe: int) -> bool:
    """Return whether the foe holds a shot back past its startup."""
    current = ActiveMove(w, foe)
    move = MoveDef(w, current.move)
    return move.charge_to > 0 and current.age <= move.startup < current.charge


@inline
def is_helpless(w: World, foe: int, frames: int) -> bool:
    """Return whether the foe can neither act nor block for so many frames."""
    cannot_block = ActiveMove(w, foe).move != 0 or Vitals(w, foe).reeling != 0
    return frames_busy(w, foe) >= frames and cannot_block and not can_chain(w, foe)


@inline
def may_be_parried(w: World, foe: int, frames: int) -> bool:
    """Return whether the foe is in the habit of parrying, and may do so in so many frames."""
    rules, since = DuelRules(w), now(w) + frames - Guard(w, foe).armed_at
    return since < HABIT_FRAMES and not rules.parry_frames <= since < rules.parry_rearm


@inline
def is_risky(w: World, fighter: int, foe: int, frames: int) -> bool:
    """Return whether the foe is likely to interrupt or to evade and punish an attack that lands in so many frames."""
    attack, kit = MoveDef(w, Kit(w, kit_of(w, fighter)).on_attack), Kit(w, kit_of(w, foe))
    side, busy, startup = Body(w, foe).side, frames_busy(w, foe), MoveDef(w, kit.on_attack).startup
    due = frames_to_press(w, side, ATTACK)
    if can_chain(w, foe) or (due >= 0 and max(due, busy + 1) + startup <= frames):
        return True
    rolls = frames_since_press(w, side, DODGE) < HABIT_FRAMES and is_ready(w, foe, kit.on_dodge)
    if rolls and busy + MoveDef(w, kit.on_dodge).total + startup < attack.total:
        return True
    blinks = MoveDef(w, kit.on_special).kind == BLINK and frames_since_press(w, side, SPECIAL) < HABIT_FRAMES
    if blinks and Cooldown(w, cooldown_row(w, foe, kit.on_special)).ready_at <= now(w) + frames:
        return True
    if Body(w, foe).y > 0:
        return Body(w, foe).jumps < kit.jumps
    jumps = frames_since_press(w, side, JUMP) < HABIT_FRAMES
    return jumps and arc_height(w, foe, kit.leap, frames - busy) >= attack.top


@inline
def must_gamble(w: World, fighter: int, foe: int) -> bool:
    """Return whether the fighter is not ahead in health, and has long had no chance to attack."""
    is_ahead = Vitals(w, fighter).hp * Vitals(w, foe).most > Vitals(w, foe).hp * Vitals(w, fighter).most
    return not is_ahead and now(w) - HabitCounts(w, Body(w, fighter).side).attacked_at > PATIENCE


@inline
def should_attack(w: World, fighter: int, foe: int, key: int, blow_in: int, shot_in: int) -> bool:
    """Return whether the fighter should begin its attack, given when a blow and a shot may hit it."""
    kit = Kit(w, kit_of(w, fighter))
    attack = MoveDef(w, kit.on_attack)
    if frames_busy(w, fighter) or not is_ready(w, fighter, kit.on_attack):
        return False
    lands_in = attack.startup + Stats(w, fighter).slowness + 1
    if attack.kind == SHOT:
        lands_in += max(0, gap_after(w, fighter, foe, 0) - attack.reach) // attack.speed
    comes_first = (lands_in < blow_in or is_charging(w, foe)) and attack.total + PARRY_LEAD < shot_in
    if not (comes_first and can_hit(w, fighter, foe, lands_in)):
        return False
    if is_helpless(w, foe, lands_in):
        return True
    chance, parries = ATTACK_CHANCE, may_be_parried(w, foe, lands_in)
    if is_risky(w, fighter, foe, lands_in) or (parries and lands_in < DuelRules(w).parry_rearm):
        chance = GAMBLE_CHANCE if must_gamble(w, fighter, foe) else 0
    elif parries:  # The attack is too slow to fit between two tries at a parry, so there is no better time.
        chance = GAMBLE_CHANCE
    return random_below(~key, -now(w), 100) < chance


@inline
def spacing_buttons(w: World, fighter: int, foe: int) -> int:
    """Return the direction that brings the foe well within reach, or keeps a shooter far enough off to parry."""
    attack, gap = MoveDef(w, Kit(w, kit_of(w, fighter)).on_attack), gap_after(w, fighter, foe, 0)
    ahead = Body(w, foe).x - Body(w, fighter).x
    if attack.kind == SHOT:
        return direction_button(-ahead if gap < SHOOTING_GAP else ahead if gap > 2 * SHOOTING_GAP else 0)
    return direction_button(ahead) if gap > (attack.reach if Body(w, foe).y else attack.reach >> 1) else 0


@kernel
def adapted_buttons(w: World, fighter: int, foe: int, key: int) -> int:
    """Return the buttons of a bot that has adapted. It strikes first where it can, and otherwise parries."""
    blow_in, shot_in = frames_to_blow(w, fighter, foe), frames_to_shot(w, fighter)
    if should_attack(w, fighter, foe, key, blow_in, shot_in):
        return ATTACK
    threat, lead = ActiveMove(w, foe), lead_on(w, fighter, foe)
    faces_away = lead < 0 or (lead == 0 and Body(w, fighter).facing == threat.way)
    if blow_in < NEVER and (faces_away or (lead < CROSS_UP_MARGIN and blow_in > PARRY_LEAD)):  # A blow from overhead
        return direction_button(threat.way if 2 * lead > -CROSS_UP_MARGIN else -threat.way)
    wait, move = min(blow_in, shot_in), MoveDef(w, threat.move)
    if wait <= PARRY_LEAD:
        can_parry = now(w) + 1 - Guard(w, fighter).armed_at >= DuelRules(w).parry_rearm or Guard(w, fighter).up
        return DODGE if move.unblockable and (move.unparryable or not can_parry) else BLOCK
    return spacing_buttons(w, fighter, foe) if wait > 4 * PARRY_LEAD else 0
