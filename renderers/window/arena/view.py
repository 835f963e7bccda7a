"""The view of a duel. It sees only frames and events, so a replay looks the same as live play.

Drawn positions are interpolated between the last two ticks.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.labels import player_label
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena import hud
from rogueboard.renderers.window.arena.backdrop import draw_world
from rogueboard.renderers.window.arena.camera import Camera
from rogueboard.renderers.window.arena.hud_text import draw_digits, draw_outlined_text
from rogueboard.renderers.window.arena.rig.costumes import costume_of
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS, TELEPORT_DISTANCE, FighterAnimator
from rogueboard.renderers.window.arena.scenery import World
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Tip, Ui
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening, Shot

_LEAST_SHAKE = 0.5  # Points. Less cannot be seen, but would have the whole window drawn again.
_CHEER_AFTER = 0.8  # Seconds from the outcome to the winner's pose
_GRAVITY = 1400  # For the fall after the outcome, in arena pixels per second squared
_REFUSALS = {"stamina": "No stamina", "cooldown": "Not ready", "wall": "No room", "flasks": "No flasks"}
_BLOOD = 200, 24, 44


class ArenaView:
    """Draws the fighters, projectiles, effects and HUD, and plays the sounds. Public methods may be overridden."""

    hall = ""  # The drawing of the place that it is fought in, if its staging names no world

    def __init__(self, frame: Frame, play: Callable[[str], None]) -> None:
        self.frame = self._previous = frame
        self.play, self.effects = play, fx.Effects()
        self.world, self.camera = World.of(frame.ring.staging, self.hall), Camera(frame.ring)
        self._is_cut = False  # Whether the camera must jump to the next frame
        self.who = {side: "" if bot == "human" else player_label(bot) for side, bot in frame.ring.players.items()}
        self.health_bars = {side: hud.HealthBar() for side in frame.health}
        self.animators: dict[int, FighterAnimator] = {}
        self.fighters: list[Fighter] = []  # Interpolated between the last two frames
        self.shots: list[Shot] = []
        self.boxes = False  # Whether hitboxes and hurtboxes are shown
        self.clock = self.ended = 0.0  # Seconds since the start, and since the outcome
        self.reduced_motion = False
        self.pace = 1.0  # The speed of cosmetic animation
        self.tips: list[Tip] = []  # The HUD's tooltips from the last draw
        self._shake, self._preloaded_scale = 0.0, 0.0
        self.update(0, 1)

    @property
    def idle_clock(self) -> float:
        """The time for idle animation, such as pulsing and drifting. It stays at 0 under reduced motion."""
        return 0 if self.reduced_motion else self.clock

    def show(self, frame: Frame, happenings: Sequence[Happening] = ()) -> None:
        """Make `frame` the current frame, and react to its events."""
        self._previous, self.frame = self.frame, frame
        for happening in happenings:
            self.react(happening)

    def cut(self) -> None:
        """Reset the effects and animations, because the next frame does not follow from this one."""
        self.effects, self.animators, self._shake, self._is_cut = fx.Effects(), {}, 0, True
        self.health_bars = {side: hud.HealthBar() for side in self.health_bars}

    def update(self, seconds: float, blend: float, frozen: bool = False) -> None:
        """Advance the animations by `seconds`.

        `blend`, from 0 to 1, interpolates from the previous frame to the current one. `frozen` is set during hitstop.
        """
        frame = self.frame
        self.clock += seconds
        if not frame.outcome:
            self.ended = 0
        elif not frozen:
            self.ended += seconds
        self._shake = self._shake * math.exp(-14 * seconds) if self._shake > _LEAST_SHAKE else 0
        bodies, previous_shots = {f.id: f for f in self._previous.fighters}, {s.id: s for s in self._previous.shots}
        self.fighters = [self._interpolate_fighter(bodies.get(f.id, f), f, blend) for f in frame.fighters]
        self.shots = (
            [] if frame.outcome else [_interpolate_shot(previous_shots.get(s.id, s), s, blend) for s in frame.shots]
        )
        animators, self.animators = self.animators, {}
        for fighter in self.fighters:
            costume = costume_of(fighter, frame.ring)
            animator = self.animators[fighter.id] = animators.get(fighter.id) or FighterAnimator(fighter, costume)
            animator.skeleton.costume = costume
            animator.update(fighter, frame.ring.moves.get(fighter.move or ""), seconds, frozen)
        expects_card = self.ended > _CHEER_AFTER or frame.riddle is not None  # It would cover the middle.
        is_wide = expects_card or frame.ring.training  # Reach is learnt best at one scale.
        self.camera.follow(self.fighters, self.shots, math.inf if self._is_cut else seconds, is_wide)
        self._is_cut = False
        for side, (left, most) in frame.health.items():
            self.health_bars[side].update(left / max(most, 1e-9), self.pace * seconds)
        self.effects.update(self.pace * seconds)

    def _interpolate_fighter(self, before: Fighter, fighter: Fighter, blend: float) -> Fighter:
        """Return a fighter as it should be drawn: between two frames, or falling or cheering after the outcome."""
        if outcome := self.frame.outcome:  # The simulation has stopped, so the view animates the ending.
            fighter = replace(fighter, y=max(0, fighter.y - _GRAVITY * self.ended**2 / 2), marks=frozenset())
            if fighter.state == "down" or outcome.winner not in (None, fighter.side):
                rest_x = min(max(fighter.x - 50 * fighter.facing, 75), self.frame.ring.width - 75)
                x = fighter.x + (rest_x - fighter.x) * min(1, 2.2 * self.ended)
                return replace(fighter, x=x, state="down", move=None, hitbox=None)
            if self.ended > _CHEER_AFTER:
                return replace(fighter, state="won" if outcome.winner else "idle", move=None, hitbox=None)
            return replace(fighter, hitbox=None) if self.ended else fighter
        if not self.frame.number:
            return replace(fighter, marks=frozenset())
        dx, dy = before.x - fighter.x, before.y - fighter.y
        if not 0 < abs(dx) + abs(dy) < TELEPORT_DISTANCE:
            return fighter
        return replace(fighter, x=fighter.x + dx * (1 - blend), y=fighter.y + dy * (1 - blend))

    # What happens

    def shake(self, points: float) -> None:
        """Shake the screen by `points`, unless it is already shaking harder."""
        self._shake = max(self._shake, points)

    def hitstop(self, happening: Happening) -> int:
        """Return the number of frames for which an event freezes the fight."""
        move = self.frame.ring.moves.get(happening.move or "")
        light = not move or move.kind != "strike" or move.hits > 1
        hit = 3 if light else min(9, 3 + round(happening.amount / 4))
        return {"hit": hit, "block": 2 if light else 4, "parry": 9, "knockout": 22}.get(happening.kind, 0)

    def react(self, happening: Happening) -> None:
        """Start the effects and sounds for one event."""
        bodies = {fighter.id: fighter for fighter in (*self._previous.fighters, *self.frame.fighters)}
        if happening.fighter in bodies:
            fighter = bodies[happening.fighter]
            other = bodies.get(-1 if happening.other is None else happening.other)
            if other is None:
                direction = -fighter.facing
            elif fighter.x > other.x:
                direction = 1
            else:
                direction = -1
            self._show_impact(happening, fighter, direction)
            self._show_action(happening, fighter)

    def _show_impact(self, happening: Happening, fighter: Fighter, direction: int) -> None:
        """Show an attack reaching `fighter`. `direction` is 1 if the attack travelled right, and -1 if left."""
        effects, over = self.effects, (fighter.x, fighter.y + fighter.height + 22)
        at = fighter.x - direction * fighter.width / 2, fighter.y + 0.58 * fighter.height
        amount, flash = str(max(1, round(happening.amount))), None
        match happening.kind:
            case "hit":
                heavy, flash = happening.amount >= 15, palette.WHITE
                effects.flare(fx.BURST, at, palette.AMBER, 0.16, (0.6, 1.2 if heavy else 0.9))
                effects.flare(fx.BURST, at, palette.WHITE, 0.12, (0.4, 0.6))
                effects.spray(fx.DROP, at, _BLOOD, 11 if heavy else 7, direction, 900)
                effects.say(amount, over, palette.WHITE)
                self.shake(min(7, 1.5 + happening.amount / 4))
                self.play("smash" if heavy else "hit")
            case "block":
                effects.particles.append(
                    fx.Particle(fx.GUARD, at, palette.WHITE, 0.2, (1.1, 1.35), angle=0, facing=-direction)
                )
                effects.spray(fx.SPARK, at, palette.STEEL, 5, -direction)
                effects.say(amount, over, palette.STEEL)
                self.play("block")
            case "parry":
                flash = palette.YELLOW
                effects.flare(fx.RING, at, palette.YELLOW, 0.35, (0.3, 1.7))
                effects.flare(fx.SPARK, at, palette.WHITE, 0.25, (3.2, 1))
                effects.spray(fx.SPARK, at, palette.YELLOW, 9)
                effects.say("PARRY", over, palette.YELLOW)
                self.shake(4)
                self.play("parry")
            case "evade":
                effects.say("Dodged", over, palette.STEEL)
            case "reflect" | "burn":
                flash = palette.AMBER
                effects.say(amount, over, palette.AMBER)
            case "knockout":
                effects.flare(fx.RING, at, palette.WHITE, 0.5, (0.3, 2.4))
                effects.spray(fx.DROP, at, _BLOOD, 16, direction, 900)
                self.shake(11)
                self.play("blast")
        if flash and not self.reduced_motion and fighter.id in self.animators:
            self.animators[fighter.id].flash(flash)

    def _show_action(self, happening: Happening, fighter: Fighter) -> None:
        """Show something that `fighter` did, such as starting a move, jumping or healing."""
        effects, move = self.effects, self.frame.ring.moves.get(happening.move or "")
        middle, over = (fighter.x, fighter.y + fighter.height / 2), (fighter.x, fighter.y + fighter.height + 22)
        match happening.kind:
            case "begin" if move:
                if move.kind == "roll":
                    effects.puff((fighter.x, fighter.y))
                if sound := {"roll": "roll", "stance": "bump", "flight": "spawn", "strike": "swing"}.get(move.kind):
                    self.play("spell" if move.hits > 1 else sound)
            case "fire":
                self.play("shoot")
            case "jump" | "land":
                effects.puff((fighter.x, fighter.y))
                self.play("jump" if happening.kind == "jump" else "step")
            case "warp":
                effects.flare(fx.RING, middle, palette.PURPLE, 0.25, (1.1, 0.3))
                effects.spray(fx.SPARK, middle, palette.PURPLE, 6)
                self.play("warp")
            case "heal":
                effects.spray(fx.SPARK, middle, palette.GREEN, 6)
                effects.say(str(round(happening.amount)), over, palette.GREEN)
                self.play("chime")
            case "exhaust":
                effects.say("Exhausted", over, palette.PAPER)
            case "predictable" if not self.frame.ring.training:
                effects.say("Predictable", over, palette.AMBER)
            case "refuse" if self.frame.ring.players.get(fighter.side) == "human":
                effects.say(_REFUSALS.get(happening.cause, "No"), over, palette.PAPER)
                self.play("refuse")

    # Drawing

    def draw(self, ui: Ui) -> None:
        """Draw the whole duel, from the backdrop to the HUD."""
        self.tips = []
        shake = 0 if self.reduced_motion or self.frame.ring.training else self._shake
        shake_offset = shake * math.sin(71 * self.clock), 0.6 * shake * math.sin(53 * self.clock)
        viewport = self.camera.viewport(ui, shake_offset)
        self.draw_backdrop(viewport, shake_offset)
        for fighter in self.fighters:
            self.draw_shadow(viewport, fighter)
        for fighter in sorted(self.fighters, key=lambda body: (body.state != "down", body.move is not None, -body.id)):
            self.draw_fighter(viewport, fighter)
        for shot in self.shots:
            self.draw_shot(viewport, shot)
        self.effects.draw(viewport)
        if self.boxes:
            self._draw_boxes(viewport)
        for side in self.frame.health:
            self.draw_bars(ui, side)
        self.draw_overlay(ui, viewport)
        for over, heading, words in self.tips:
            ui.tip(over, words, heading)
        if self._preloaded_scale != viewport.texture_scale:
            self.preload(viewport)
            self._preloaded_scale = viewport.texture_scale if ui.is_complete else 0

    def preload(self, viewport: Viewport) -> None:
        """Create the effects' textures ahead of time, so that the first hit does not drop a frame."""
        costumes = [animator.skeleton.costume for animator in self.animators.values()]
        for sprite in *fx.SPRITES, *(_own_shot(worn.outfit.shot) for worn in costumes if worn.outfit.shot):
            viewport.texture_region(sprite)
        for words in "0123456789", "PARRY", "Dodged", "Exhausted", *_REFUSALS.values():
            draw_outlined_text(viewport.canvas, words, (0, 0), fx.TEXT_SIZE, palette.INK, 0)
        for size in 18, 40:
            draw_digits(viewport.canvas, "0123456789", (0, 0), size, palette.INK, alpha=0)

    def draw_backdrop(self, viewport: Viewport, shake_offset: Point) -> None:
        """Draw the world that the duel is fought in."""
        draw_world(viewport, self.world, self.frame.ring, shake_offset)

    def draw_shadow(self, viewport: Viewport, fighter: Fighter) -> None:
        """Draw a fighter's shadow, and a ring in its side's colour. Both shrink as it jumps."""
        size = fighter.width / 34 / (1 + fighter.y / 260)
        viewport.put(fx.GLOW, (fighter.x, 0), size=(size, 0.22 * size), colour=palette.INK, alpha=0.8)
        viewport.put(
            fx.RING, (fighter.x, -1), size=(0.42 * size, 0.085 * size), colour=SIDE_COLOURS[fighter.side], alpha=0.8
        )

    def draw_fighter(self, viewport: Viewport, fighter: Fighter) -> None:
        """Draw one fighter through its animator."""
        self.animators[fighter.id].draw(viewport)

    def draw_shot(self, viewport: Viewport, shot: Shot) -> None:
        """Draw a projectile with its glow, sized by its charge."""
        box, move = shot.box, self.frame.ring.moves.get(shot.move)
        look = move.look if move and move.look in fx.SHOTS else "flame"
        at, size = ((box.left + box.right) / 2, (box.bottom + box.top) / 2), 0.65 + 0.55 * shot.charge
        viewport.put(fx.GLOW, at, size=(1.5 * size,) * 2, colour=palette.AMBER if look == "flame" else palette.PURPLE)
        shooter = next((self.animators[body.id] for body in self.fighters if body.side == shot.side), None)
        if shooter and (own := shooter.skeleton.costume.outfit.shot):
            viewport.put(_own_shot(own), at, 0, shot.direction or 1, (size, size))
            return
        flicker = size * (1 + 0.1 * math.sin(45 * self.idle_clock))
        viewport.put(fx.SHOTS[look], at, 0, shot.direction or 1, (flicker, size))

    def draw_bars(self, ui: Ui, side: str) -> None:
        """Draw a side's HUD, for its first fighter, and collect the tooltips."""
        fighter = next((body for body in self.frame.fighters if body.side == side), None)
        if fighter is not None:
            self.tips += hud.draw_bars(
                ui, self.frame, fighter, self.health_bars[side], self.who.get(side, ""), self.clock
            )

    def draw_overlay(self, ui: Ui, viewport: Viewport) -> None:
        """Draw what goes on top of everything else: here, the clock."""
        if self.frame.frames_left is not None:
            self.tips.append(hud.draw_clock(ui, self.frame.frames_left))

    def label_fighter(self, ui: Ui, side: str, words: str) -> None:
        """Draw a label and an arrow over each fighter of a side."""
        for fighter in [body for body in self.fighters if body.side == side]:
            lift = fighter.height + 42 + 4 * math.sin(7 * self.idle_clock)
            x, y = self.camera.viewport(ui).point(fighter.x, fighter.y + lift)
            ui.arrowhead((x, y), math.pi / 2, 20, SIDE_COLOURS[side])
            draw_outlined_text(ui, words, (x, y - 22), fx.TEXT_SIZE, palette.WHITE)

    def _draw_boxes(self, viewport: Viewport) -> None:
        """Draw hurtboxes in green, or white while invulnerable, and hitboxes in red."""
        boxes = [(f.hurtbox, palette.WHITE if "invulnerable" in f.marks else palette.GREEN) for f in self.fighters]
        boxes += [(fighter.hitbox, palette.RED) for fighter in self.fighters if fighter.hitbox]
        for box, colour in boxes + [(shot.box, palette.RED) for shot in self.shots]:
            viewport.canvas.fill(viewport.rect(box), colour, 0.2)
            viewport.canvas.frame(viewport.rect(box), colour, 2)


def _own_shot(name: str) -> Sprite:
    """Return the sprite of a drawing that flies in place of a shot."""
    return Sprite(name, -48, -22, 70, 44)


def _interpolate_shot(before: Shot, shot: Shot, blend: float) -> Shot:
    """Return a projectile between two frames. One that jumped a long way is not interpolated."""
    box, dx = shot.box, (before.box.left - shot.box.left) * (1 - blend)
    if abs(dx) >= TELEPORT_DISTANCE:
        return shot
    return replace(shot, box=Box(box.left + dx, box.bottom, box.right + dx, box.top))
