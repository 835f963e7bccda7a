"""Asks riddles, each of which pauses the fight until it is answered."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.rng import random_below, roll
from rogueboard.ecs.scheduler import Phase, restart_round, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import FIRST_ANSWER, pack_buttons
from rogueboard.systems.duel.components import FPS, Body, BotProfile, Vitals
from rogueboard.systems.duel.controls import just_pressed
from rogueboard.systems.duel.events import emit_duel_event
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import override_bot_buttons
from rogueboard.systems.souls.boss import boss_row, first_boss_body, phase_row
from rogueboard.systems.souls.components import PLAYER, BossDef, Loadout, PhaseDef, RiddleState, SoulsRules
from rogueboard.systems.souls.events import ANSWERED, ASKED, MISTAKEN, RIDDLE, TOO_LATE
from rogueboard.systems.souls.phases import phase_health

ANSWERS = 3
BOT_THINKING_FRAMES = FPS // 2  # How long a bot thinks


@inline
def ask_riddle(w: World) -> None:
    """Open the next riddle, with its answers in a random order. The first riddle is chosen at random."""
    riddle, count = RiddleState(w), BossDef(w, boss_row(w)).riddles
    riddle.asked = (riddle.asked if riddle.asked else roll(w, count)) % count + 1
    riddle.riddle, riddle.shuffle, riddle.waited = riddle.asked, roll(w, 2 * ANSWERS), 0
    emit_duel_event(w, RIDDLE, ASKED, first_boss_body(w), PLAYER, 0, 0)


@inline
def close_riddle(w: World, cause: int) -> None:
    """Close the riddle. A right answer damages the boss, and a wrong or late one the player."""
    victim = first_boss_body(w) if cause == ANSWERED else PLAYER
    if cause == ANSWERED:
        damage = (phase_health(w) + 2) // 3  # A third, rounded up
    else:
        damage = Vitals(w, PLAYER).most * SoulsRules(w).wrong_answer // 100
    left = damage
    for body in each(w, Body):  # Damage beyond one body's health goes to the next.
        if (body == PLAYER) == (victim == PLAYER):
            share = min(left, Vitals(w, body).hp)
            Vitals(w, body).hp, left = Vitals(w, body).hp - share, left - share
    RiddleState(w).riddle, RiddleState(w).due = 0, now(w) + PhaseDef(w, phase_row(w)).riddle_every
    emit_duel_event(w, RIDDLE, cause, victim, first_boss_body(w) if victim == PLAYER else PLAYER, 0, damage)


@system(Phase.DECIDE, 100)
def riddles(w: World) -> None:
    """Ask a riddle when one is due, and hold the fight until it is answered or its time runs out."""
    riddle = RiddleState(w)
    if riddle.riddle:
        answer = just_pressed(w, PLAYER) // FIRST_ANSWER
        riddle.waited += 1
        if answer:
            close_riddle(w, ANSWERED if answer == 1 << riddle.shuffle % ANSWERS else MISTAKEN)
        elif riddle.waited == SoulsRules(w).riddle_seconds * FPS:
            close_riddle(w, TOO_LATE)
    elif PhaseDef(w, phase_row(w)).riddle_every and now(w) >= riddle.due:
        ask_riddle(w)
    if riddle.riddle:
        restart_round(w)


@override_bot_buttons.rule()
def bot_answer_riddle(w: World, side: int, profile: int, key: int) -> int:
    """Return a bot's buttons while a riddle is open, or 0.

    A bot that was never told the answer guesses. So does one with a single button, if the riddle has no time limit.
    """
    riddle, bot = RiddleState(w), BotProfile(w, profile)
    if riddle.riddle == 0:
        return 0
    if riddle.waited % 2 or riddle.waited < BOT_THINKING_FRAMES or (bot.every and SoulsRules(w).riddle_seconds):
        return pack_buttons(0, 0)
    wits = min(bot.wits, 100 // ANSWERS) if bot.every or Loadout(w).unheard >> riddle.riddle - 1 & 1 else bot.wits
    error = 0 if random_below(key, -now(w), 100) < wits else 1 + random_below(key, now(w), ANSWERS - 1)
    return FIRST_ANSWER << (riddle.shuffle + error) % ANSWERS
