"""A riddle stops the fight until it is answered."""

from rogueboard.ecs.chance import pick, roll
from rogueboard.ecs.driver import Phase, restart_round, system
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.buttons import FIRST_ANSWER, both
from rogueboard.systems.duel.components import FPS, Body, Temper, Vitals
from rogueboard.systems.duel.controls import fresh
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.duel.hooks import distraction
from rogueboard.systems.duel.vocabulary import tell
from rogueboard.systems.souls.boss import first_body, form, lord
from rogueboard.systems.souls.components import PLAYER, Descent, Form, Loadout, Lord, Quiz
from rogueboard.systems.souls.phases import phase_health
from rogueboard.systems.souls.vocabulary import ANSWERED, ASKED, MISTAKEN, RIDDLE, TOO_LATE

ANSWERS = 3
PONDER = FPS // 2  # How long a bot thinks


@inline
def pose_riddle(w: World) -> None:
    quiz, count = Quiz(w), Lord(w, lord(w)).riddles
    quiz.asked = (quiz.asked if quiz.asked else roll(w, count)) % count + 1
    quiz.riddle, quiz.shuffle, quiz.waited = quiz.asked, roll(w, 2 * ANSWERS), 0
    tell(w, RIDDLE, ASKED, first_body(w), PLAYER, 0, 0)


@inline
def close_riddle(w: World, cause: int) -> None:
    victim = first_body(w) if cause == ANSWERED else PLAYER
    damage = -(-phase_health(w) // 3) if cause == ANSWERED else Vitals(w, PLAYER).most * Descent(w).wrong_answer // 100
    left = damage
    for body in each(w, Body):  # What one of the boss's bodies cannot bear falls on the next.
        if (body == PLAYER) == (victim == PLAYER):
            share = min(left, Vitals(w, body).hp)
            Vitals(w, body).hp, left = Vitals(w, body).hp - share, left - share
    Quiz(w).riddle, Quiz(w).due = 0, now(w) + Form(w, form(w)).riddle_every
    tell(w, RIDDLE, cause, victim, first_body(w) if victim == PLAYER else PLAYER, 0, damage)


@system(Phase.DECIDE, 100)
def riddles(w: World) -> None:
    quiz = Quiz(w)
    if quiz.riddle:
        answer = fresh(w, PLAYER) // FIRST_ANSWER
        quiz.waited += 1
        if answer:
            close_riddle(w, ANSWERED if answer == 1 << quiz.shuffle % ANSWERS else MISTAKEN)
        elif quiz.waited == Descent(w).riddle_seconds * FPS:
            close_riddle(w, TOO_LATE)
    elif Form(w, form(w)).riddle_every and now(w) >= quiz.due:
        pose_riddle(w)
    if quiz.riddle:
        restart_round(w)


@distraction.rule()
def ponder(w: World, side: int, temper: int, key: int) -> int:
    """A bot that was never told the answer guesses. So does one with a single button, if waiting would never end."""
    quiz, mind = Quiz(w), Temper(w, temper)
    if quiz.riddle == 0:
        return 0
    if quiz.waited % 2 or quiz.waited < PONDER or (mind.every and Descent(w).riddle_seconds):
        return both(0, 0)
    wits = min(mind.wits, 100 // ANSWERS) if mind.every or Loadout(w).unheard >> quiz.riddle - 1 & 1 else mind.wits
    slip = 0 if pick(key, -now(w), 100) < wits else 1 + pick(key, now(w), ANSWERS - 1)
    return FIRST_ANSWER << (quiz.shuffle + slip) % ANSWERS
