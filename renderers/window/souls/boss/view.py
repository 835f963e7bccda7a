"""The view of a boss fight."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.habit_text import HABIT_MESSAGES, boss_lines, habit_message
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
from rogueboard.renderers.window.souls.boss.health_bar import draw_boss_bar
from rogueboard.renderers.window.souls.boss.riddle_box import draw_riddle
from rogueboard.renderers.window.souls.boss.skins import PhaseSkin, boss_backdrop, boss_skin
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening, Move, Shot

_MIRROR, _PAGE = Sprite("souls-mirror", -75, -146, 150, 150), Sprite.centred("souls-page", 34)
_SMEAR_SECONDS = 0.14
_SEEN, _SCORCHED = "YOU ARE SEEN", ("YOUR LORE BURNS", "Win, to get it back", _PAGE.name, palette.AMBER)
_ANSWERED = "YOUR ANSWER"
_ANSWERS = {
    "right": ("Right", palette.GREEN, "chime"),
    "wrong": ("Wrong", palette.ROSE, "refuse"),
    "late": ("Too late", palette.ROSE, "refuse"),
}

_WARY = "IT IS WARY, AND PARRIES EVERY ATTACK", "Dodge through a blow, or parry one"
_WARNINGS = {"rhythm": ("IT HAS READ YOUR RHYTHM", "Break the beat"), "recklessness": _WARY}  # By their cause


class BossView(ArenaView):
    """An arena view that adds the boss's bodies, telegraphs, hazards, health bar, captions and riddles."""

    def __init__(self, frame: Frame, play: Callable[[str], None]) -> None:
        assert frame.ring.boss
        self.foe, self.hall = frame.ring.boss, boss_backdrop(frame.ring.boss.look)
        self.boss_animators: dict[int, BossAnimator] = {}
        self.captions = Captions()
        self.answer: Callable[[int], None] | None = None  # Takes the number of a riddle's answer
        self.held: set[int] = set()  # The ids of the bodies that are delaying a strike
        self._pillar_delays: dict[int, int] = {}  # The full delay of each pillar that has yet to rise, by shot id
        self._smears: dict[int, tuple[float, Fighter, Move, Box]] = {}  # Each body's last active hitbox, with its time
        self._riddle_time_limit = 0
        super().__init__(frame, play)

    @property
    def phase_skin(self) -> PhaseSkin:
        """The boss's skin for its current phase."""
        return boss_skin(self.foe.look).phase_skin(self.frame.phase)

    def move_of(self, source: Fighter | Shot | Happening) -> Move | None:
        """Return the move that a fighter, a shot or an event names, or None."""
        return self.frame.ring.moves.get(source.move or "")

    def show(self, frame: Frame, happenings: Sequence[Happening] = ()) -> None:
        before = self.frame
        super().show(frame, happenings)
        if frame.number != before.number and not frame.riddle:
            self._react_to_bodies({body.id: body for body in before.fighters})
            self._react_to_pillars()
        self._riddle_time_limit = max(self._riddle_time_limit, frame.riddle.frames_left or 0) if frame.riddle else 0

    def cut(self) -> None:
        super().cut()
        self.boss_animators, self.captions, self._smears = {}, Captions(), {}

    def update(self, seconds: float, blend: float, frozen: bool = False) -> None:
        """Advance the arena's animations, the captions and an animator for each of the boss's bodies."""
        super().update(seconds, blend, frozen)
        self.captions.update(seconds)
        player, phase, old = self.fighters[0], self.frame.phase, self.boss_animators
        bodies = [body for body in self.fighters if body.side != player.side]
        if any("wary" in body.marks for body in bodies) and not self.frame.outcome:
            self.captions.notice(*_WARY, hazards.EYE.name, self.phase_skin.colour)
        else:
            self.captions.dismiss(_WARY[1])
        self.boss_animators = {body.id: old.get(body.id) or BossAnimator(self.foe.look, phase, body) for body in bodies}
        for body in bodies:
            animator, move = self.boss_animators[body.id], self.move_of(body)
            animator.update(body, move, phase, seconds)
            animator.gaze = math.degrees(math.atan2(player.y - body.y, (player.x - body.x) * body.facing))
            if move and body.hitbox:
                self._smears[body.id] = self.clock, body, move, body.hitbox

    # What happens

    def _react_to_bodies(self, before: dict[int, Fighter]) -> None:
        """Detect delayed strikes, strikes and deaths by comparing the boss's bodies with the previous frame's."""
        for body in self.frame.fighters[1:]:
            was, move = before.get(body.id, body), self.move_of(body)
            if not move or body.piece:  # A copied piece pauses only to charge a shot or because it is slowed.
                self.held.discard(body.id)
            elif body.state == was.state == "windup" and body.age == was.age:
                self.held.add(body.id)
            elif body.id in self.held:
                self.held.remove(body.id)
                self.effects.flare(fx.RING, self._tip(body), palette.WHITE, 0.22, (0.2, 1.5))
                self.play("release")
            if move and was.state == "windup" and body.state == "active" and move.kind == "strike" and not body.piece:
                self._show_strike(body, move)
            if body.state == "down" and was.state != "down":
                self._spray_shards(body, 16)

    def _show_strike(self, body: Fighter, move: Move) -> None:
        """Play the sound of a boss's attack. A slam also raises dust and shakes the screen."""
        self.play("smash" if move.look == "slam" else "swing")
        if move.look == "slam":
            self.effects.puff((body.x + body.facing * (body.width / 2 + 0.7 * move.reach), 0))
            self.shake(6)

    def _react_to_pillars(self) -> None:
        """Play the warning for a new pillar, and the rumble for one that has just risen."""
        delays = {
            shot.id: max(shot.wait, self._pillar_delays.get(shot.id, 0)) for shot in self.frame.shots if shot.wait
        }
        if delays.keys() - self._pillar_delays.keys():
            self.play("warn")
        if any(shot.id in self._pillar_delays and not shot.wait for shot in self.frame.shots):
            self.play("pillar")
            self.shake(4)
        self._pillar_delays = delays

    def _spray_shards(self, body: Fighter, count: int) -> None:
        """Emit shard particles from the middle of the body, in the phase's colour."""
        self.effects.spray(hazards.SHARD, (body.x, body.y + body.height / 2), self.phase_skin.colour, count)

    def react(self, happening: Happening) -> None:
        """Start the effects, sounds and captions for one event, including the boss's tells, phases and riddles."""
        move, colour = self.move_of(happening), self.phase_skin.colour
        if happening.kind == "begin" and happening.fighter and move and move.kind in ("strike", "counter"):
            if move.unblockable:
                self.play("peril")
            else:
                self.play("block" if move.kind == "counter" else "tell")
        else:
            super().react(happening)
        if happening.words:
            if self.frame.outcome:  # The boss's last words skip the queue.
                self.captions.lines.clear()
            self.captions.say(happening.words, urgent=happening.frame > 1)
        match happening.kind:
            case "phase" if happening.amount > 1:
                self._show_phase_change()
            case "adapt":
                self.captions.notice(_SEEN, habit_message(happening.cause), hazards.EYE.name, colour)
                self.play("seen")
                if happening.cause in _WARNINGS and not happening.move:
                    self.captions.announce(*_WARNINGS[happening.cause], colour, 1.2)
            case "riddle" if happening.cause in _ANSWERS:
                words, text_colour, sound = _ANSWERS[happening.cause]
                self.captions.announce(_ANSWERED, words, text_colour, 1.2)
                self.play(sound)
            case "riddle":
                self.play("toll")
            case "scorch":
                self._show_scorch(self.frame.fighters[0])

    def _show_phase_change(self) -> None:
        """Announce the boss's new phase with a banner, flares, a screen shake and a sound."""
        self.captions.announce(f"PHASE {self.frame.phase}", self.phase_skin.title, self.phase_skin.colour)
        for body in self.frame.fighters[1:]:
            middle = body.x, body.y + body.height / 2
            self.effects.flare(telegraphs.HOOP, middle, self.phase_skin.colour, 0.6, (0.4, 3.4))
            self.effects.flare(fx.BURST, middle, palette.WHITE, 0.3, (2.4, 0.6))
            self._spray_shards(body, 8)
        self.shake(10)
        self.play("phase")

    def _show_scorch(self, player: Fighter) -> None:
        """Show a page of lore burning over the player."""
        at = player.x, player.y + player.height + 30
        self.effects.particles.append(fx.Particle(_PAGE, at, palette.PAPER, 1.3, (1.3, 0.7), (0, 70), angle=12))
        self.effects.particles.append(fx.Particle(hazards.FLAME, at, palette.AMBER, 1.3, (0.2, 0.9), (0, 55), angle=0))
        self.captions.notice(*_SCORCHED)
        self.play("pillar")

    # Drawing

    def preload(self, viewport: Viewport) -> None:
        super().preload(viewport)
        for sprite in (
            *telegraphs.SPRITES,
            *hazards.SPRITES,
            *BossAnimator.posed(self.foe.look).sprites(),
            _MIRROR,
            _PAGE,
        ):
            viewport.texture_region(sprite)
        canvas = viewport.canvas  # A caption of age 0 is invisible, so drawing it only caches its textures.
        for line in boss_lines(self.foe):
            draw_speech(canvas, Caption(line, 1), palette.INK)
        heading, words, icon, _ = _SCORCHED
        draw_notice(canvas, Caption(words, 1, heading, icon), 0)
        for habit in HABIT_MESSAGES.values():
            draw_notice(canvas, Caption(habit, 1, _SEEN, hazards.EYE.name), 0)
        for number, phase_skin in enumerate(boss_skin(self.foe.look).phase_skins[1:], 2):
            draw_banner(canvas, Caption(phase_skin.title, 1, f"PHASE {number}"))
        for heading, words in _WARNINGS.values():
            draw_banner(canvas, Caption(words, 1, heading))
        draw_notice(canvas, Caption(_WARY[1], 1, _WARY[0], hazards.EYE.name), 0)
        if self.foe.riddles:
            for words, _, _ in _ANSWERS.values():
                draw_banner(canvas, Caption(words, 1, _ANSWERED))

    def draw_backdrop(self, viewport: Viewport, shake_offset: Point) -> None:
        """Draw the backdrop, with ambient particles that grow denser in each phase."""
        super().draw_backdrop(viewport, shake_offset)
        ring = self.frame.ring
        draw_ambient_particles(
            viewport.canvas,
            viewport.rect(Box(0, 0, ring.width, ring.height)),
            self.phase_skin.colour,
            count=14 * self.frame.phase,
            clock=self.pace * self.idle_clock,
        )

    def draw_shadow(self, viewport: Viewport, fighter: Fighter) -> None:
        """Draw a fighter's shadow. A boss gets a glow instead, and the telegraph of its move's reach."""
        if fighter.id not in self.boss_animators:
            super().draw_shadow(viewport, fighter)
        elif fighter.state != "down":
            size = fighter.width / 30
            viewport.put(fx.GLOW, (fighter.x, 0), size=(size, 0.2 * size), colour=self.phase_skin.colour, alpha=0.5)
            if move := self.move_of(fighter):
                telegraphs.draw_reach(viewport, fighter, move, fighter.id in self.held, self.idle_clock)

    def draw_fighter(self, viewport: Viewport, fighter: Fighter) -> None:
        """Draw a boss through its own animator, and any other fighter as usual."""
        if fighter.id not in self.boss_animators:
            super().draw_fighter(viewport, fighter)
            return
        skeleton = self.animators[fighter.id].skeleton
        if fighter.piece:
            self._draw_mirrored(viewport, fighter)
        else:
            # Tinted only faintly, since this is when a new phase's shape is first seen.
            safe = "invulnerable" in fighter.marks
            self.boss_animators[fighter.id].draw(
                viewport, skeleton.colour, min(skeleton.wash, 0.15) if safe else skeleton.wash
            )
            if "flame" in fighter.marks:
                viewport.put(fx.GLOW, self._tip(fighter), size=(0.7, 0.7), colour=palette.AMBER, alpha=0.7)
            if (smear := self._smears.get(fighter.id)) and (
                strength := 1 - (self.clock - smear[0]) / _SMEAR_SECONDS
            ) > 0:
                telegraphs.draw_smear(viewport, *smear[1:], self.phase_skin.colour, strength)
        if move := self.move_of(fighter):
            telegraphs.draw_telegraph(
                viewport, fighter, move, self._tip(fighter), fighter.id in self.held, self.idle_clock
            )

    def _draw_mirrored(self, viewport: Viewport, fighter: Fighter) -> None:
        """Draw a boss that is copying a piece: the piece's skeleton, with the boss's own shape faint behind it."""
        skeleton, colour = self.animators[fighter.id].skeleton, self.phase_skin.colour
        behind = fighter.x - 22 * fighter.facing, fighter.y + 16 + 4 * math.sin(2 * self.idle_clock)
        presence = self.boss_animators[fighter.id].presence
        if self.foe.look == "judge":
            viewport.put(_MIRROR, behind, alpha=0.6 * presence)
        else:
            viewport.put(self.phase_skin.body, behind, 0, fighter.facing, alpha=0.33 * presence)
        viewport.put(fx.GLOW, (fighter.x, fighter.y + 45), size=(1.9, 2.3), colour=colour, alpha=0.6 * presence)
        for dx in -3, 3:
            rim = skeleton.at[0] + dx, skeleton.at[1] + 2
            replace(skeleton, at=rim, colour=colour, wash=1, alpha=presence**3).draw(viewport)
        if not skeleton.wash:
            skeleton.colour, skeleton.wash = colour, 0.14
        skeleton.alpha = presence
        super().draw_fighter(viewport, fighter)

    def _tip(self, body: Fighter) -> Point:
        """Return where a body's telegraph goes: its weapon's tip, kept inside the walls so that it stays visible."""
        if body.id not in self.boss_animators:
            return body.x, body.y + body.height
        x, y = self.animators[body.id].skeleton.tip if body.piece else self.boss_animators[body.id].tip
        return min(max(x, 10), self.frame.ring.width - 10), y

    def draw_shot(self, viewport: Viewport, shot: Shot) -> None:
        """Draw a projectile, a pillar, or the warning on the floor before a pillar rises."""
        move = self.move_of(shot)
        if move and shot.wait:
            progress = 1 - shot.wait / max(shot.wait, self._pillar_delays.get(shot.id, 0))
            hazards.draw_warning(viewport, shot, move, progress, self.idle_clock)
        elif move and not shot.direction:
            hazards.draw_pillar(viewport, shot, move, self.phase_skin.colour, self.idle_clock)
        elif move and move.look in hazards.SHOT_LOOKS:
            hazards.draw_shot(viewport, shot, move.look, self.phase_skin.colour, self.idle_clock)
        else:
            super().draw_shot(viewport, shot)

    def draw_bars(self, ui: Ui, side: str) -> None:
        """Draw the player's HUD for White or the boss's health bar for Black, and collect the tooltips."""
        if side == "white":
            super().draw_bars(ui, side)
        else:
            self.tips += draw_boss_bar(ui, self.frame, self.foe, self.health_bars[side], self.phase_skin.colour)

    def draw_overlay(self, ui: Ui, viewport: Viewport) -> None:
        """Draw what goes on top of everything else: the clock, the captions and any riddle."""
        super().draw_overlay(ui, viewport)
        self.captions.draw(ui, self.phase_skin.colour)
        if self.frame.riddle:
            draw_riddle(ui, self.frame.riddle, self._riddle_time_limit, self.answer)
