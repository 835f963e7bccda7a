"""Lays out a boss's cutscenes from its table and the position."""

import math
import random
from collections.abc import Sequence

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation.components import Particle
from rogueboard.renderers.window.board.cutscenes.cutscene import Act, Beat, Cutscene, TitleCard
from rogueboard.renderers.window.board.cutscenes.routines import DEFEATS, ENTRANCES, Routine, cheer, fall_over
from rogueboard.renderers.window.drawing.rects import Point, cell_centre
from rogueboard.scenarios.text import boss_text
from rogueboard.scenarios.view import Boss, Scene, Unit

_ARRIVAL_SECONDS, _ROUT_SECONDS = 1.5, 0.9  # From the first group's start to the last one's
_LOOK_SECONDS, _FALL_SECONDS = 0.7, 0.9  # To see the last position, and for a king to fall
_GLANCE_SECONDS, _LETTERS_A_SECOND = 2.0, 28  # How long a card takes to read
_MAX_BURSTS, _CONFETTI = 32, 90


def entrance(scene: Scene, boss: Boss) -> Cutscene:
    """Return the cutscene in which the boss introduces itself while its army arrives."""
    card = _card(boss, 0.3, "", boss.title, boss.name, boss_text.greeting(boss), boss_text.summary(boss))
    style = boss.entrance if boss.entrance in ENTRANCES else "march"
    cutscene, army = Cutscene(card, is_opening=True, beats=[Beat(0, f"fanfare-{style}")]), _army(scene, "black")
    end = _perform(cutscene, ENTRANCES[style], army, _king_place(scene), 0.6, _ARRIVAL_SECONDS, is_arrival=True)
    pretenders = sorted((unit for unit in army if "pretender" in unit.marks), key=lambda unit: unit.x)
    for place, unit in enumerate(pretenders):
        time = cutscene.acts[unit.id].is_pawn_until = end + 0.2 + place / len(pretenders)
        cutscene.particles += _burst(time, cell_centre((unit.x, unit.y)), "star", (palette.GOLD,))
        cutscene.beats.append(Beat(time, "chime"))
    card.seconds = max(card.seconds, end + (1.8 if pretenders else 0.5))
    return cutscene


def second_phase(boss: Boss) -> Cutscene:
    """Return the cutscene in which the boss begins its second phase."""
    phase = boss.second_phase
    card = _card(boss, 0.4, "gloating", phase.title, boss.name, phase.greeting, phase.summary)
    return Cutscene(card, is_opening=True, beats=[Beat(0, "phase", 0.14), Beat(0.4, "toll")])


def ending(scene: Scene, boss: Boss) -> Cutscene:
    """Return the cutscene for a finished game: the boss's defeat, its gloat, or its word on a draw."""
    assert scene.status.outcome
    winner = scene.status.outcome.winner
    mood = {"black": "gloating", None: ""}.get(winner, "beaten")
    headline, speech = boss_text.verdict(boss, winner), boss_text.last_words(boss, winner)
    title = boss.second_phase.title if scene.is_second_phase else boss.title
    cutscene = Cutscene(_card(boss, _LOOK_SECONDS, mood, title, headline, speech))
    if winner == "black":
        _gloat(cutscene, scene)
    elif winner:
        _defeat(cutscene, scene, DEFEATS.get(boss.defeat, DEFEATS["topple"]))
    return cutscene


def _gloat(cutscene: Cutscene, scene: Scene) -> None:
    """Add White's king falling, and the boss's army cheering."""
    for king in filter(_is_true_king, _army(scene, "white")):
        cutscene.acts[king.id] = Act(0.2, _FALL_SECONDS, fall_over)
    for unit in _army(scene, "black"):
        cutscene.acts[unit.id] = Act(_LOOK_SECONDS + unit.id % 4 / 12, 1.6, cheer, 1 if unit.id % 2 else -1)
    cutscene.card.start = 0.4 + _FALL_SECONDS
    cutscene.beats.append(Beat(cutscene.card.start, "laugh"))


def _defeat(cutscene: Cutscene, scene: Scene, routine: Routine) -> None:
    """Add the boss's king falling and losing his crown, the rout of his army, and White's celebration."""
    army, throne, fallen = _army(scene, "black"), _king_place(scene), _LOOK_SECONDS + _FALL_SECONDS
    for king in filter(_is_true_king, army):
        direction = 1 if king.x < scene.stage.width / 2 else -1
        cutscene.acts[king.id] = Act(_LOOK_SECONDS, _FALL_SECONDS, fall_over, direction)
        at = cell_centre((king.x, king.y))
        goal = at[0] + 1.8 * direction, at[1] - 0.3
        cutscene.particles.append(Particle(fallen, 1.6, "fallen-crown", at, goal, 0.7, spin=7 * direction))
        cutscene.particles += _burst(fallen, at, "star", (palette.GOLD,), count=10, reach=1.8)
        cutscene.beats.append(Beat(fallen, "capture", 0.1))
    rest = [unit for unit in army if not _is_true_king(unit)]
    end = cutscene.card.start = _perform(cutscene, routine, rest, throne, fallen + 0.15, _ROUT_SECONDS)
    cutscene.beats.append(Beat(end, "triumph"))
    for unit in _army(scene, "white"):
        cutscene.acts[unit.id] = Act(end - 0.4 + unit.id % 4 / 12, 1.6, cheer, 1 if unit.id % 2 else -1)
    for _ in range(_CONFETTI):
        x, y = random.uniform(0, scene.stage.width), random.uniform(1.5, scene.stage.height)
        colour, start = (
            random.choice((palette.GOLD, palette.PAPER, cutscene.card.colour)),
            random.uniform(end, end + 1.4),
        )
        cutscene.particles.append(Particle(start, 1.2, "star", (x, y), (x, y - 1.3), 0.3, colour, spin=4))


def _perform(
    cutscene: Cutscene,
    routine: Routine,
    army: Sequence[Unit],
    throne: Point,
    start: float,
    spread: float,
    is_arrival: bool = False,
) -> float:
    """Add the army's routine, whose groups set off one by one over `spread` seconds. Return when it ends."""
    ranks = {unit.id: routine.order(unit, math.dist((unit.x, unit.y), throne)) for unit in army}
    groups = sorted(set(ranks.values()))
    starts = {rank: start + spread * place / len(groups) for place, rank in enumerate(groups)}
    impact = 0.7 * routine.seconds if is_arrival else 0.0
    cutscene.beats += [Beat(time + impact, routine.sound, routine.shake) for time in starts.values()]
    for unit in army:
        cutscene.acts[unit.id] = Act(
            starts[ranks[unit.id]], routine.seconds, routine.motion, -1 if unit.x < throne[0] else 1
        )
    for unit in army[:_MAX_BURSTS]:
        time = starts[ranks[unit.id]] + (impact or 0.3 * routine.seconds)
        cutscene.particles += _burst(time, cell_centre((unit.x, unit.y)), routine.particle, routine.colours)
    return max(starts.values(), default=start) + routine.seconds


def _burst(
    time: float, at: Point, picture: str, colours: Sequence[palette.Colour], count: int = 4, reach: float = 0.7
) -> list[Particle]:
    """Return particles that fly out from a board position."""
    angles = [math.tau * (index + random.random()) / count for index in range(count)]
    goals = [(at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)) for angle in angles]
    return [Particle(time, 0.7, picture, at, goal, 0.3, random.choice(colours)) for goal in goals]


def _card(boss: Boss, start: float, mood: str, heading: str, headline: str, speech: str, note: str = "") -> TitleCard:
    """Return a card that lasts as long as it takes to read."""
    seconds, colour = (
        _GLANCE_SECONDS + len(speech + note) / _LETTERS_A_SECOND,
        palette.parse_colour(boss.colour, palette.GOLD),
    )
    return TitleCard(start, seconds, assets.boss_sprite(boss, mood), colour, heading, headline, speech, note)


def _army(scene: Scene, side: str) -> list[Unit]:
    """Return the side's pieces."""
    return [unit for unit in scene.units.values() if unit.side == side]


def _is_true_king(unit: Unit) -> bool:
    return unit.kind == "king" and "pretender" not in unit.marks


def _king_place(scene: Scene) -> Point:
    """Return the tile of the boss's king, or the middle of the board if he has been taken."""
    kings = ((unit.x, unit.y) for unit in scene.units.values() if unit.side == "black" and _is_true_king(unit))
    return next(kings, (scene.stage.width / 2, scene.stage.height / 2))
