"""A riddle stops the fight until it is answered."""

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
    quiz, count = RiddleState(w), BossDef(w, boss_row(w)).riddles
    quiz.asked = (quiz.asked if quiz.asked else roll(w, count)) % count + 1
    quiz.riddle, quiz.shuffle, quiz.waited = quiz.asked, roll(w, 2 * ANSWERS), 0
    emit_duel_event(w, RIDDLE, ASKED, first_boss_body(w), PLAYER, 0, 0)


@inline
def close_riddle(w: World, cause: int) -> None:
    victim = first_boss_body(w) if cause == ANSWERED else PLAYER
    damage = (
        -(-phase_health(w) // 3) if cause == ANSWERED else Vitals(w, PLAYER).most * SoulsRules(w).wrong_answer // 100
    )
    left = damage
    for body in each(w, Body):  # What one of the boss's bodies cannot bear falls on the next.
        if (body == PLAYER) == (victim == PLAYER):
            share = min(left, Vitals(w, body).hp)
            Vitals(w, body).hp, left = Vitals(w, body).hp - share, left - share
    RiddleState(w).riddle, RiddleState(w).due = 0, now(w) + PhaseDef(w, phase_row(w)).riddle_every
    emit_duel_event(w, RIDDLE, cause, victim, first_boss_body(w) if victim == PLAYER else PLAYER, 0, damage)


@system(Phase.DECIDE, 100)
def riddles(w: World) -> None:
    quiz = RiddleState(w)
    if quiz.riddle:
        answer = just_pressed(w, PLAYER) // FIRST_ANSWER
        quiz.waited += 1
        if answer:
            close_riddle(w, ANSWERED if answer == 1 << quiz.shuffle % ANSWERS else MISTAKEN)
        elif quiz.waited == SoulsRules(w).riddle_seconds * FPS:
            close_riddle(w, TOO_LATE)
    elif PhaseDef(w, phase_row(w)).riddle_every and now(w) >= quiz.due:
        ask_riddle(w)
    if quiz.riddle:
        restart_round(w)


@override_bot_buttons.rule()
def bot_answer_riddle(w: World, side: int, temper: int, key: int) -> int:
    """A bot that was never told the answer guesses. So does one with a single button, if waiting would never end."""
    quiz, mind = RiddleState(w), BotProfile(w, temper)
    if quiz.riddle == 0:
        return 0
    if quiz.waited % 2 or quiz.waited < BOT_THINKING_FRAMES or (mind.every and SoulsRules(w).riddle_seconds):
        return pack_buttons(0, 0)
    wits = min(mind.wits, 100 // ANSWERS) if mind.every or Loadout(w).unheard >> quiz.riddle - 1 & 1 else mind.wits
    slip = 0 if random_below(key, -now(w), 100) < wits else 1 + random_below(key, now(w), ANSWERS - 1)
    return FIRST_ANSWER << (quiz.shuffle + slip) % ANSWERS
