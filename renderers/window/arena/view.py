"""Draws a fight and reacts to what happens in it. It is only ever shown frames, so a film looks as the duel did."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.labels import player_label
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena import hud
from rogueboard.renderers.window.arena.hud_text import draw_digits, draw_outlined_text
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS, TELEPORT_DISTANCE, FighterAnimator
from rogueboard.renderers.window.arena.viewport import Viewport, draw_arena_backdrop
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Tip, Ui
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening, Shot

_CHEER_AFTER, _GRAVITY = 0.8, 1400
_REFUSALS = {"stamina": "No stamina", "cooldown": "Not ready", "wall": "No room", "flasks": "No flasks"}
_BLOOD = 200, 24, 44


class ArenaView:
    """The methods without an underscore are there to be overridden."""

    backdrop = "arena-ramparts"

    def __init__(self, frame: Frame, play: Callable[[str], None]) -> None:
        self.frame = self._before = frame
        self.play, self.effects = play, fx.Effects()
        self.who = {side: "" if bot == "human" else player_label(bot) for side, bot in frame.ring.players.items()}
        self.health_bars = {side: hud.HealthBar() for side in frame.health}
        self.animators: dict[int, FighterAnimator] = {}
        self.fighters: list[Fighter] = []  # As they are drawn, between two frames
        self.shots: list[Shot] = []
        self.boxes = False  # Whether hitboxes and hurtboxes are shown
        self.clock = self.ended = 0.0  # Seconds in all, and since the outcome
        self.reduced_motion, self.pace = False, 1.0  # Reduced motion, and the speed of all that is only for show
        self.tips: list[Tip] = []  # For the bars of the last picture
        self._shake, self._warmed = 0.0, 0.0
        self.update(0, 1)

    @property
    def idle_clock(self) -> float:
        """The clock of whatever only pulses or drifts. Under reduced motion it stands still."""
        return 0 if self.reduced_motion else self.clock

    def show(self, frame: Frame, happenings: Sequence[Happening] = ()) -> None:
        self._before, self.frame = self.frame, frame
        for happening in happenings:
            self.react(happening)

    def cut(self) -> None:
        """Forget what is fading, as the next frame will not follow from this one."""
        self.effects, self.animators, self._shake = fx.Effects(), {}, 0
        self.health_bars = {side: hud.HealthBar() for side in self.health_bars}

    def update(self, seconds: float, blend: float, frozen: bool = False) -> None:
        """`blend` is how far the picture has come from the frame before to the latest. Hitstop is `frozen`."""
        frame = self.frame
        self.clock += seconds
        self.ended = self.ended + seconds * (not frozen) if frame.outcome else 0
        self._shake *= math.exp(-14 * seconds)
        bodies, flying = {f.id: f for f in self._before.fighters}, {s.id: s for s in self._before.shots}
        self.fighters = [self._smoothed(bodies.get(f.id, f), f, blend) for f in frame.fighters]
        self.shots = [] if frame.outcome else [_interpolate_shot(flying.get(s.id, s), s, blend) for s in frame.shots]
        self.animators = {f.id: self.animators.get(f.id) or FighterAnimator(f) for f in self.fighters}
        for fighter in self.fighters:
            self.animators[fighter.id].update(fighter, frame.ring.moves.get(fighter.move or ""), seconds, frozen)
        for side, (left, most) in frame.health.items():
            self.health_bars[side].update(left / max(most, 1e-9), self.pace * seconds)
        self.effects.update(self.pace * seconds)

    def _smoothed(self, before: Fighter, fighter: Fighter, blend: float) -> Fighter:
        if outcome := self.frame.outcome:  # The rules have stopped, so the last fall and the cheer are ours.
            fighter = replace(fighter, y=max(0, fighter.y - _GRAVITY * self.ended**2 / 2), marks=frozenset())
            if fighter.state == "down" or outcome.winner not in (None, fighter.side):
                rests = min(max(fighter.x - 50 * fighter.facing, 75), self.frame.ring.width - 75)
                x = fighter.x + (rests - fighter.x) * min(1, 2.2 * self.ended)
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
        self._shake = max(self._shake, points)

    def hitstop(self, happening: Happening) -> int:
        """For how many frames the fight holds still, so that a blow is felt."""
        move = self.frame.ring.moves.get(happening.move or "")
        light = not move or move.kind != "strike" or move.hits > 1
        hit = 3 if light else min(9, 3 + round(happening.amount / 4))
        return {"hit": hit, "block": 2 if light else 4, "parry": 9, "knockout": 22}.get(happening.kind, 0)

    def react(self, happening: Happening) -> None:
        bodies = {fighter.id: fighter for fighter in (*self._before.fighters, *self.frame.fighters)}
        if happening.fighter in bodies:
            fighter = bodies[happening.fighter]
            other = bodies.get(-1 if happening.other is None else happening.other)
            self._suffer(happening, fighter, -fighter.facing if not other else 1 if fighter.x > other.x else -1)
            self._act(happening, fighter)

    def _suffer(self, happening: Happening, fighter: Fighter, way: int) -> None:
        """`way` is the way that the blow was going."""
        effects, over = self.effects, (fighter.x, fighter.y + fighter.height + 22)
        at = fighter.x - way * fighter.width / 2, fighter.y + 0.58 * fighter.height
        amount, flash = str(max(1, round(happening.amount))), None
        match happening.kind:
            case "hit":
                heavy, flash = happening.amount >= 15, palette.WHITE
                effects.flare(fx.BURST, at, palette.AMBER, 0.16, (0.6, 1.2 if heavy else 0.9))
                effects.flare(fx.BURST, at, palette.WHITE, 0.12, (0.4, 0.6))
                effects.spray(fx.DROP, at, _BLOOD, 11 if heavy else 7, way, 900)
                effects.say(amount, over, palette.WHITE)
                self.shake(min(7, 1.5 + happening.amount / 4))
                self.play("smash" if heavy else "hit")
            case "block":
                effects.particles.append(
                    fx.Particle(fx.GUARD, at, palette.WHITE, 0.2, (1.1, 1.35), angle=0, facing=-way)
                )
                effects.spray(fx.SPARK, at, palette.STEEL, 5, -way)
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
                effects.spray(fx.DROP, at, _BLOOD, 16, way, 900)
                self.shake(11)
                self.play("blast")
        if flash and not self.reduced_motion and fighter.id in self.animators:
            self.animators[fighter.id].flash(flash)

    def _act(self, happening: Happening, fighter: Fighter) -> None:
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
            case "refuse" if self.frame.ring.players.get(fighter.side) == "human":
                effects.say(_REFUSALS.get(happening.cause, "No"), over, palette.PAPER)
                self.play("refuse")

    # Drawing

    def draw(self, ui: Ui) -> None:
        shake, self.tips = 0 if self.reduced_motion else self._shake, []
        jolt = shake * math.sin(71 * self.clock), 0.6 * shake * math.sin(53 * self.clock)
        ground = Viewport.fitted(ui, self.frame.ring, jolt)
        if self._warmed != ui.scale * ground.zoom:
            self._warmed = ui.scale * ground.zoom
            self.preload(ground)
        self.draw_backdrop(ui, jolt)
        for fighter in self.fighters:
            self.draw_shadow(ground, fighter)
        for fighter in sorted(self.fighters, key=lambda body: (body.state != "down", body.move is not None, -body.id)):
            self.draw_fighter(ground, fighter)
        for shot in self.shots:
            self.draw_shot(ground, shot)
        self.effects.draw(ground)
        if self.boxes:
            self._draw_boxes(ground)
        for side in self.frame.health:
            self.draw_bars(ui, side)
        self.draw_overlay(ui, ground)
        for over, heading, words in self.tips:
            ui.tip(over, words, heading)

    def preload(self, ground: Viewport) -> None:
        """Make the stamps now, or the first blow would make its frame late."""
        for sprite in fx.SPRITES:
            ground.texture_region(sprite)
        for words in "0123456789", "PARRY", "Dodged", "Exhausted", *_REFUSALS.values():
            draw_outlined_text(ground.canvas, words, (0, 0), fx.TEXT_SIZE, palette.INK, 0)
        for size in 18, 40:
            draw_digits(ground.canvas, "0123456789", (0, 0), size, palette.INK, alpha=0)

    def draw_backdrop(self, ui: Ui, jolt: Point) -> None:
        draw_arena_backdrop(ui, self.backdrop, self.frame.ring, jolt)

    def draw_shadow(self, ground: Viewport, fighter: Fighter) -> None:
        size = fighter.width / 34 / (1 + fighter.y / 260)
        ground.put(fx.GLOW, (fighter.x, 0), size=(size, 0.22 * size), colour=palette.INK, alpha=0.8)
        ground.put(
            fx.RING, (fighter.x, -1), size=(0.42 * size, 0.085 * size), colour=SIDE_COLOURS[fighter.side], alpha=0.8
        )

    def draw_fighter(self, ground: Viewport, fighter: Fighter) -> None:
        self.animators[fighter.id].draw(ground)

    def draw_shot(self, ground: Viewport, shot: Shot) -> None:
        box, move = shot.box, self.frame.ring.moves.get(shot.move)
        look = move.look if move and move.look in fx.SHOTS else "flame"
        at, size = ((box.left + box.right) / 2, (box.bottom + box.top) / 2), 0.65 + 0.55 * shot.charge
        ground.put(fx.GLOW, at, size=(1.5 * size,) * 2, colour=palette.AMBER if look == "flame" else palette.PURPLE)
        flicker = size * (1 + 0.1 * math.sin(45 * self.idle_clock))
        ground.put(fx.SHOTS[look], at, 0, shot.direction or 1, (flicker, size))

    def draw_bars(self, ui: Ui, side: str) -> None:
        for fighter in [body for body in self.frame.fighters if body.side == side][:1]:
            self.tips += hud.draw_bars(
                ui, self.frame, fighter, self.health_bars[side], self.who.get(side, ""), self.clock
            )

    def draw_overlay(self, ui: Ui, ground: Viewport) -> None:
        if self.frame.frames_left is not None:
            self.tips.append(hud.draw_clock(ui, self.frame.frames_left))

    def label_fighter(self, ui: Ui, side: str, words: str) -> None:
        for fighter in [body for body in self.fighters if body.side == side]:
            lift = fighter.height + 42 + 4 * math.sin(7 * self.idle_clock)
            x, y = Viewport.fitted(ui, self.frame.ring).point(fighter.x, fighter.y + lift)
            ui.arrowhead((x, y), math.pi / 2, 20, SIDE_COLOURS[side])
            draw_outlined_text(ui, words, (x, y - 22), fx.TEXT_SIZE, palette.WHITE)

    def _draw_boxes(self, ground: Viewport) -> None:
        boxes = [(f.hurtbox, palette.WHITE if "invulnerable" in f.marks else palette.GREEN) for f in self.fighters]
        boxes += [(fighter.hitbox, palette.RED) for fighter in self.fighters if fighter.hitbox]
        for box, colour in boxes + [(shot.box, palette.RED) for shot in self.shots]:
            ground.canvas.fill(ground.rect(box), colour, 0.2)
            ground.canvas.frame(ground.rect(box), colour, 2)


def _interpolate_shot(before: Shot, shot: Shot, blend: float) -> Shot:
    box, dx = shot.box, (before.box.left - shot.box.left) * (1 - blend)
    return (
        replace(shot, box=Box(box.left + dx, box.bottom, box.right + dx, box.top))
        if abs(dx) < TELEPORT_DISTANCE
        else shot
    )
