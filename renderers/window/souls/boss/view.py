"""Draws a fight against a boss."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.view import ArenaView
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.souls.ambient_particles import draw_ambient_particles
from rogueboard.renderers.window.souls.boss import hazards, telegraphs
from rogueboard.renderers.window.souls.boss.animator import BossAnimator
from rogueboard.renderers.window.souls.boss.captions import Caption, Captions, draw_banner, draw_notice, draw_speech
from rogueboard.renderers.window.souls.boss.habit_text import HABIT_MESSAGES, boss_lines, habit_message
from rogueboard.renderers.window.souls.boss.health_bar import draw_boss_bar
from rogueboard.renderers.window.souls.boss.riddle_box import draw_riddle
from rogueboard.renderers.window.souls.boss.skins import PhaseSkin, boss_backdrop, boss_skin
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening, Move, Shot

_MIRROR, _PAGE = Sprite("souls-mirror", -75, -146, 150, 150), Sprite.centred("souls-page", 34)
_SMEAR = 0.14  # Seconds
_SEEN, _SCORCHED = "YOU ARE SEEN", ("YOUR LORE BURNS", "Win, to get it back", _PAGE.name, palette.AMBER)
_ANSWERED = "YOUR ANSWER"
_ANSWERS = {
    "right": ("Right", palette.GREEN, "chime"),
    "wrong": ("Wrong", palette.ROSE, "refuse"),
    "late": ("Too late", palette.ROSE, "refuse"),
}


class BossView(ArenaView):
    def __init__(self, frame: Frame, play: Callable[[str], None]) -> None:
        assert frame.ring.boss
        self.foe, self.backdrop = frame.ring.boss, boss_backdrop(frame.ring.boss.look)
        self.figures: dict[int, BossAnimator] = {}
        self.captions = Captions()
        self.answer: Callable[[int], None] | None = None  # Takes the number of a riddle's answer
        self.held: set[int] = set()  # The bodies that are holding a blow back
        self._waits: dict[int, int] = {}  # The longest that each pillar has had to wait
        self._smears: dict[int, tuple[float, Fighter, Move, Box]] = {}
        self._allowed = 0
        super().__init__(frame, play)

    @property
    def phase_skin(self) -> PhaseSkin:
        return boss_skin(self.foe.look).phase_skin(self.frame.phase)

    def move_of(self, doer: Fighter | Shot | Happening) -> Move | None:
        return self.frame.ring.moves.get(doer.move or "")

    def show(self, frame: Frame, happenings: Sequence[Happening] = ()) -> None:
        before = self.frame
        super().show(frame, happenings)
        if frame.number != before.number and not frame.riddle:
            self._watch_bodies({body.id: body for body in before.fighters})
            self._watch_pillars()
        self._allowed = max(self._allowed, frame.riddle.frames_left or 0) if frame.riddle else 0

    def cut(self) -> None:
        super().cut()
        self.figures, self.captions, self._smears = {}, Captions(), {}

    def update(self, seconds: float, blend: float, frozen: bool = False) -> None:
        super().update(seconds, blend, frozen)
        self.captions.update(seconds)
        hero, phase, old = self.fighters[0], self.frame.phase, self.figures
        bodies = [body for body in self.fighters if body.side != hero.side]
        self.figures = {body.id: old.get(body.id) or BossAnimator(self.foe.look, phase, body) for body in bodies}
        for body in bodies:
            figure, move = self.figures[body.id], self.move_of(body)
            figure.update(body, move, phase, seconds)
            figure.gaze = math.degrees(math.atan2(hero.y - body.y, (hero.x - body.x) * body.facing))
            if move and body.hitbox:
                self._smears[body.id] = self.clock, body, move, body.hitbox

    # What happens

    def _watch_bodies(self, before: dict[int, Fighter]) -> None:
        for body in self.frame.fighters[1:]:
            was, move = before.get(body.id, body), self.move_of(body)
            if not move or body.piece:  # A piece stands still only to charge a shot, or because a copy is slow.
                self.held.discard(body.id)
            elif body.state == was.state == "windup" and body.age == was.age:
                self.held.add(body.id)
            elif body.id in self.held:
                self.held.remove(body.id)
                self.effects.flare(fx.RING, self._tip(body), palette.WHITE, 0.22, (0.2, 1.5))
                self.play("release")
            if move and was.state == "windup" and body.state == "active" and move.kind == "strike" and not body.piece:
                self._strike(body, move)
            if body.state == "down" != was.state:
                self._scatter(body, 16)

    def _strike(self, body: Fighter, move: Move) -> None:
        self.play("smash" if move.look == "slam" else "swing")
        if move.look == "slam":
            self.effects.puff((body.x + body.facing * (body.width / 2 + 0.7 * move.reach), 0))
            self.shake(6)

    def _watch_pillars(self) -> None:
        waits = {shot.id: max(shot.wait, self._waits.get(shot.id, 0)) for shot in self.frame.shots if shot.wait}
        if waits.keys() - self._waits.keys():
            self.play("warn")
        if any(shot.id in self._waits and not shot.wait for shot in self.frame.shots):
            self.play("pillar")
            self.shake(4)
        self._waits = waits

    def _scatter(self, body: Fighter, count: int) -> None:
        self.effects.spray(hazards.SHARD, (body.x, body.y + body.height / 2), self.phase_skin.colour, count)

    def react(self, happening: Happening) -> None:
        move, colour = self.move_of(happening), self.phase_skin.colour
        if happening.kind == "begin" and happening.fighter and move and move.kind in ("strike", "counter"):
            self.play("peril" if move.unblockable else "block" if move.kind == "counter" else "tell")
        else:
            super().react(happening)
        if happening.words:
            if self.frame.outcome:  # Its last words wait for nothing.
                self.captions.lines.clear()
            self.captions.say(happening.words, urgent=happening.frame > 1)
        match happening.kind:
            case "phase" if happening.amount > 1:
                self._change_phase()
            case "adapt":
                self.captions.notice(_SEEN, habit_message(happening.cause), hazards.EYE.name, colour)
                self.play("seen")
            case "riddle" if happening.cause in _ANSWERS:
                words, ink, sound = _ANSWERS[happening.cause]
                self.captions.announce(_ANSWERED, words, ink, 1.2)
                self.play(sound)
            case "riddle":
                self.play("toll")
            case "scorch":
                self._scorch(self.frame.fighters[0])

    def _change_phase(self) -> None:
        self.captions.announce(f"PHASE {self.frame.phase}", self.phase_skin.title, self.phase_skin.colour)
        for body in self.frame.fighters[1:]:
            middle = body.x, body.y + body.height / 2
            self.effects.flare(telegraphs.HOOP, middle, self.phase_skin.colour, 0.6, (0.4, 3.4))
            self.effects.flare(fx.BURST, middle, palette.WHITE, 0.3, (2.4, 0.6))
            self._scatter(body, 8)
        self.shake(10)
        self.play("phase")

    def _scorch(self, hero: Fighter) -> None:
        at = hero.x, hero.y + hero.height + 30
        self.effects.particles.append(fx.Particle(_PAGE, at, palette.PAPER, 1.3, (1.3, 0.7), (0, 70), angle=12))
        self.effects.particles.append(fx.Particle(hazards.FLAME, at, palette.AMBER, 1.3, (0.2, 0.9), (0, 55), angle=0))
        self.captions.notice(*_SCORCHED)
        self.play("pillar")

    # Drawing

    def preload(self, ground: Viewport) -> None:
        super().preload(ground)
        for sprite in (
            *telegraphs.SPRITES,
            *hazards.SPRITES,
            *BossAnimator.posed(self.foe.look).sprites(),
            _MIRROR,
            _PAGE,
        ):
            ground.texture_region(sprite)
        canvas = ground.canvas  # A caption that has only just begun is drawn wholly clear.
        for line in boss_lines(self.foe):
            draw_speech(canvas, Caption(line, 1), palette.INK)
        for heading, words, icon, _ in (
            _SCORCHED,
            *((_SEEN, habit, hazards.EYE.name, 0) for habit in HABIT_MESSAGES.values()),
        ):
            draw_notice(canvas, Caption(words, 1, heading, icon), 0)
        for number, guise in enumerate(boss_skin(self.foe.look).phase_skins[1:], 2):
            draw_banner(canvas, Caption(guise.title, 1, f"PHASE {number}"))
        for words, _, _ in _ANSWERS.values() if self.foe.riddles else ():
            draw_banner(canvas, Caption(words, 1, _ANSWERED))

    def draw_backdrop(self, ui: Ui, jolt: Point) -> None:
        super().draw_backdrop(ui, jolt)
        ground, ring = Viewport.fitted(ui, self.frame.ring, jolt), self.frame.ring
        draw_ambient_particles(
            ui,
            ground.rect(Box(0, 0, ring.width, ring.height)),
            self.phase_skin.colour,
            14 * self.frame.phase,
            self.pace * self.idle_clock,
        )

    def draw_shadow(self, ground: Viewport, fighter: Fighter) -> None:
        if fighter.id not in self.figures:
            super().draw_shadow(ground, fighter)
        elif fighter.state != "down":
            size = fighter.width / 30
            ground.put(fx.GLOW, (fighter.x, 0), size=(size, 0.2 * size), colour=self.phase_skin.colour, alpha=0.5)
            if move := self.move_of(fighter):
                telegraphs.draw_reach(ground, fighter, move, fighter.id in self.held, self.idle_clock)

    def draw_fighter(self, ground: Viewport, fighter: Fighter) -> None:
        if fighter.id not in self.figures:
            super().draw_fighter(ground, fighter)
            return
        puppet = self.animators[fighter.id].skeleton
        if fighter.piece:
            self._draw_mirrored(ground, fighter)
        else:
            safe = "invulnerable" in fighter.marks  # Only faintly, as this is when a new shape is first seen.
            self.figures[fighter.id].draw(ground, puppet.colour, min(puppet.wash, 0.15) if safe else puppet.wash)
            if (smear := self._smears.get(fighter.id)) and (left := 1 - (self.clock - smear[0]) / _SMEAR) > 0:
                telegraphs.draw_smear(ground, *smear[1:], self.phase_skin.colour, left)
        if move := self.move_of(fighter):
            telegraphs.draw_telegraph(
                ground, fighter, move, self._tip(fighter), fighter.id in self.held, self.idle_clock
            )

    def _draw_mirrored(self, ground: Viewport, fighter: Fighter) -> None:
        """The boss's own shape hangs behind the piece that it is wearing."""
        puppet, colour = self.animators[fighter.id].skeleton, self.phase_skin.colour
        behind = fighter.x - 22 * fighter.facing, fighter.y + 16 + 4 * math.sin(2 * self.idle_clock)
        presence = self.figures[fighter.id].presence
        if self.foe.look == "judge":
            ground.put(_MIRROR, behind, alpha=0.6 * presence)
        else:
            ground.put(self.phase_skin.body, behind, 0, fighter.facing, alpha=0.33 * presence)
        ground.put(fx.GLOW, (fighter.x, fighter.y + 45), size=(1.9, 2.3), colour=colour, alpha=0.6 * presence)
        for dx in -3, 3:
            rim = puppet.at[0] + dx, puppet.at[1] + 2
            replace(puppet, at=rim, colour=colour, wash=1, alpha=presence**3).draw(ground)
        if not puppet.wash:
            puppet.colour, puppet.wash = colour, 0.14
        puppet.alpha = presence
        super().draw_fighter(ground, fighter)

    def _tip(self, body: Fighter) -> Point:
        """Kept inside the walls, or a boss with its back to one would hide its tell."""
        if body.id not in self.figures:
            return body.x, body.y + body.height
        x, y = self.animators[body.id].skeleton.tip if body.piece else self.figures[body.id].tip
        return min(max(x, 10), self.frame.ring.width - 10), y

    def draw_shot(self, ground: Viewport, shot: Shot) -> None:
        move = self.move_of(shot)
        if move and shot.wait:
            done = 1 - shot.wait / max(shot.wait, self._waits.get(shot.id, 0))
            hazards.draw_warning(ground, shot, move, done, self.idle_clock)
        elif move and not shot.direction:
            hazards.draw_pillar(ground, shot, move, self.phase_skin.colour, self.idle_clock)
        elif move and move.look in hazards.SHOT_LOOKS:
            hazards.draw_shot(ground, shot, move.look, self.phase_skin.colour, self.idle_clock)
        else:
            super().draw_shot(ground, shot)

    def draw_bars(self, ui: Ui, side: str) -> None:
        if side == "white":
            super().draw_bars(ui, side)
        else:
            self.tips += draw_boss_bar(ui, self.frame, self.foe, self.health_bars[side], self.phase_skin.colour)

    def draw_overlay(self, ui: Ui, ground: Viewport) -> None:
        super().draw_overlay(ui, ground)
        self.captions.draw(ui, self.phase_skin.colour)
        if self.frame.riddle:
            draw_riddle(ui, self.frame.riddle, self._allowed, self.answer)
