"""Draws what the theatre moves: each unit with its health, and the particles."""

import math
from dataclasses import replace

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation.components import Particle, UnitSprite, ease_out
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.overlays import cheat_overlay, spell_overlay
from rogueboard.renderers.window.board.overlays.annotations import draw_badge
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect, lerp
from rogueboard.scenarios.view import Scene


def draw_footprint(canvas: Canvas, camera: Camera, figure: UnitSprite) -> None:
    """A picture leaves its corners bare, but a large enemy fills them."""
    unit, tile = figure.unit, camera.tile
    if unit.width * unit.height > 1:
        rect = camera.rect(figure.x, figure.y, unit.width, unit.height).inset(0.04 * tile)
        canvas.box(rect, palette.INK, 0.3 * figure.alpha, 0.16 * tile)


def draw_unit(canvas: Canvas, camera: Camera, scene: Scene, figure: UnitSprite, now: float, held: bool = False) -> None:
    unit = figure.unit
    if canvas.reduced_motion:  # It still slides and fades, but does not hop, shake, spin or flash.
        figure = replace(figure, height=0, shake=0, angle=0, wash=min(figure.wash, 0.3))
    look, hue = assets.unit_sprite(unit, scene.stage)
    floor = camera.rect(figure.x + figure.shake, figure.y, unit.width, unit.height)
    height = figure.height + ("invulnerable" in unit.marks) * (cheat_overlay.LEVITATION + 0.04 * math.sin(now * 3))
    rect = floor._replace(y=floor.y - height * camera.tile)
    cheat_overlay.draw_under(canvas, unit, floor, now)
    spell_overlay.draw_under(canvas, unit, floor, now)
    stamp = canvas.art(look, rect.width, rect.height, hue)
    if held:
        rect = rect.inset(-0.06 * camera.tile)
    elif unit.hp is not None and camera.is_roomy:
        breath = 0.016 * rect.height * (1 + math.sin(now * 2.6 + unit.id * 1.7))
        rect = Rect(rect.x, rect.y + 0.9 * breath, rect.width, rect.height - breath)
    tint, wash = figure.tint, figure.wash
    if "charging" in unit.marks and not wash:
        tint, wash = palette.YELLOW, 0.05 + 0.33 * cheat_overlay.pulse(now)
    canvas.put(stamp, rect, tint, figure.alpha, figure.angle + spell_overlay.tilt(unit), wash)
    spell_overlay.draw_over(canvas, scene, unit, rect, figure.alpha)
    cheat_overlay.draw_over(canvas, unit, rect, figure.alpha, now)


def draw_health(canvas: Canvas, camera: Camera, scene: Scene, figure: UnitSprite) -> None:
    tile, unit, hp = camera.tile, figure.unit, figure.unit.hp
    body = camera.rect(figure.x, figure.y, unit.width, unit.height)
    x, y = body.centre[0], body.bottom - 0.1 * tile
    if unit.wounds:
        bar = Rect.around((x, y), 0.7 * tile, 0.08 * tile)
        canvas.fill(bar.inset(-0.025 * tile), palette.INK)
        canvas.fill(bar._replace(width=bar.width * min(1, max(0, 1 - unit.wounds))), palette.GREEN)
    if hp is None or (not camera.shows_detail and hp == scene.stage.enemies[unit.kind].hp):
        return
    y -= figure.height * tile * (not canvas.reduced_motion)
    pips = assets.hp_pips(hp, scene.stage.enemies[unit.kind].hp, unit.width)
    if pips is None:
        draw_badge(canvas, camera, (x, y - 0.06 * tile), str(hp), palette.GREEN)
    for offset, _ in pips or ():  # Without a pale rim they pass for a green enemy's toes.
        canvas.disc((x + offset * tile, y), 0.23 * tile, palette.PAPER, figure.alpha)
    for offset, full in pips or ():
        canvas.disc((x + offset * tile, y), 0.19 * tile, palette.INK, figure.alpha)
        canvas.disc((x + offset * tile, y), 0.125 * tile, palette.GREEN if full else palette.LIT, figure.alpha)


def draw_particle(canvas: Canvas, camera: Camera, particle: Particle, now: float) -> None:
    t, size = particle.progress(now), particle.size * camera.tile
    if canvas.reduced_motion and particle.fades:  # What only flies about is left out, and the rest holds still.
        if particle.picture and particle.origin != particle.goal:
            return
        particle = replace(particle, origin=particle.goal, spin=0)
    at = camera.point(*lerp(particle.origin, particle.goal, ease_out(t) if particle.fades else t))
    alpha = 1 - t**3 if particle.fades else 1
    if particle.picture:
        stamp = canvas.art(particle.picture, size, size)
        canvas.put(stamp, Rect.around(at, size), particle.colour, alpha, particle.angle + particle.spin * t)
        return
    for dx, dy in (-1.5, 0), (1.5, 0), (0, -1.5), (0, 2.5):
        canvas.text(particle.words, (at[0] + dx, at[1] + dy), size, palette.INK, "Black", 0.5, alpha)
    canvas.text(particle.words, at, size, particle.colour, "Black", 0.5, alpha)
