"""Counts the lapses of a player who is not watching the boss, and makes the boss wary of one who has too many.

A *lapse* is an attack into a wind-up, a dodge or a mashed parry at nothing, or a blow that is taken or merely blocked.
To dodge through a blow, or to parry it, makes up for two. Presses that ignore the boss are mostly lapses, however
uneven they are, so this catches what has no rhythm. A wary boss parries, which no amount of levels gets round.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.bots.policy import bot_buttons
from rogueboard.systems.duel.buttons import ATTACK, BLOCK, SHOOT, SPECIAL, pack_buttons
from rogueboard.systems.duel.components import FPS, STRIKE, ActiveMove, Body, BotProfile, Guard, MoveDef, Projectile
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import on_blocked, on_defended, on_hit, override_bot_buttons
from rogueboard.systems.duel.moves import is_attack
from rogueboard.systems.duel.rhythm import Beat, gap_before
from rogueboard.systems.souls.boss import announce_adaptation, first_boss_body, phase_row
from rogueboard.systems.souls.components import PLAYER, Lapses, PhaseDef, SoulsRules
from rogueboard.systems.souls.counters import gap_to_player
from rogueboard.systems.souls.events import FOR_RECKLESSNESS

ATTACKS = ATTACK | SHOOT | SPECIAL
DEFENCE_CREDIT = 2
REACTION_FRAMES = 16  # The time that anyone needs to see a telegraph
EARLIEST_DODGE, LATEST_DODGE = 10, 10  # Frames after a wind-up begins, and after its blow ends
BLOCK_BEAT = BLOCK.bit_length() - 1  # The row of Beat for the player's block
MASH_GAP = 3 * FPS // 2  # A block that is pressed again this soon is being mashed.


@inline
def counts_lapses(w: World) -> bool:
    """Return whether the boss minds lapses in this phase. A copy has no telegraphs, so it does not."""
    return SoulsRules(w).lapses != 0 and not PhaseDef(w, phase_row(w)).mirrors


@inline
def is_wary(w: World) -> bool:
    """Return whether the boss parries every attack."""
    return Lapses(w).count >= SoulsRules(w).lapses and counts_lapses(w)


@kernel
def add_lapse(w: World) -> None:
    """Count a lapse, and announce the one that makes the boss wary. One defence is always enough to end that."""
    lapses, most = Lapses(w), SoulsRules(w).lapses
    if counts_lapses(w) and lapses.count < most + DEFENCE_CREDIT - 1:
        lapses.count += 1
        if lapses.count == most:
            lapses.wary_at = now(w)
            announce_adaptation(w, first_boss_body(w), FOR_RECKLESSNESS, 0)


@on_hit.rule(20)
def note_hit(w: World, attacker: int, victim: int, move: int) -> None:
    """Note that the player has been hit. It is a lapse unless it caught them in a dodge."""
    if victim == PLAYER:
        Lapses(w).hit_at, current = now(w), ActiveMove(w, PLAYER)
        if not (current.ended == now(w) and MoveDef(w, current.last).safe_to):
            add_lapse(w)


@on_blocked.rule()
def note_block(w: World, fighter: int) -> None:
    """Count a blocked blow as a lapse, since a block can be held without looking."""
    if fighter == PLAYER:
        add_lapse(w)


@on_defended.rule()
def note_defence(w: World, fighter: int) -> None:
    """Take some lapses off the count of a player who has dodged through a blow or parried it."""
    if fighter == PLAYER:
        Lapses(w).count = max(0, Lapses(w).count - DEFENCE_CREDIT)


@inline
def is_windup_in_reach(w: World) -> bool:
    """Return whether the player has had time to see a blow coming that will reach them."""
    for body in each(w, Body):
        blow = ActiveMove(w, body)
        move = MoveDef(w, blow.move)
        is_seen = move.kind == STRIKE and blow.age <= move.startup and now(w) - blow.began > REACTION_FRAMES
        if body != PLAYER and is_seen and gap_to_player(w, body) < move.reach:
            return True
    return False


@inline
def is_attack_in_sight(w: World) -> bool:
    """Return whether a dodge or a parry that begins now could answer a wind-up, a blow, a shot or a pillar."""
    for body in each(w, Body):
        blow = ActiveMove(w, body)
        move = MoveDef(w, blow.move)
        is_seen = now(w) - blow.began >= EARLIEST_DODGE and blow.age <= move.startup + move.active + LATEST_DODGE
        if body != PLAYER and is_attack(w, blow.move) and is_seen:
            return True
    for row in each(w, Projectile):  # noqa: SIM110
        if Projectile(w, row).owner != PLAYER:
            return True
    return False


@inline
def is_mashing_parry(w: World) -> bool:
    """Return whether the player has just tried a parry, soon after another press of block."""
    has_tried = Guard(w, PLAYER).armed_at == now(w) - 1
    return has_tried and Beat(w, BLOCK_BEAT).presses > 1 and gap_before(w, BLOCK_BEAT, 0) < MASH_GAP


@system(Phase.DECIDE, 280)
def judge_new_move(w: World) -> None:
    """Count a lapse if the player has just begun a dodge or a mashed parry at nothing, or an attack into a wind-up."""
    if is_mashing_parry(w) and not is_attack_in_sight(w):
        add_lapse(w)
    current = ActiveMove(w, PLAYER)
    if current.move and current.began == now(w) - 1:
        if is_attack(w, current.move):
            if current.streak and is_windup_in_reach(w) and not MoveDef(w, current.move).safe_to:
                add_lapse(w)
        elif MoveDef(w, current.move).safe_to and not is_attack_in_sight(w):
            add_lapse(w)


@override_bot_buttons.rule(20)
def heed_warning(w: World, side: int, profile: int, key: int) -> int:
    """Return the buttons of a bot that has the wits to stop attacking a wary boss, or 0 for any other."""
    bot, since = BotProfile(w, profile), Lapses(w).wary_at
    if is_wary(w) and not bot.every and now(w) - since > bot.delay and random_below(key, since, 100) < bot.wits:
        return pack_buttons(bot_buttons(w, side, profile, key) & ~ATTACKS, 0)
    return 0
