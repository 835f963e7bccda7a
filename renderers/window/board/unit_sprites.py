"""Draws the animation world's entities: units, their health and particles."""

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


def draw_footprint(canvas: Canvas, camera: Camera, sprite: UnitSprite) -> None:
    """Shade all the tiles of a large enemy, since its sprite leaves the corners bare."""
    unit, tile = sprite.unit, camera.tile
    if unit.width * unit.height > 1:
        rect = camera.rect(sprite.x, sprite.y, unit.width, unit.height).inset(0.04 * tile)
        canvas.box(rect, palette.INK, 0.3 * sprite.alpha, 0.16 * tile)


def draw_unit(canvas: Canvas, camera: Camera, scene: Scene, sprite: UnitSprite, now: float, held: bool = False) -> None:
    """Draw a unit with its status overlays. `now` is the idle clock, and a `held` piece is enlarged."""
    unit = sprite.unit
    if canvas.reduced_motion:  # It still slides and fades, but does not hop, shake, spin or flash.
        sprite = replace(sprite, height=0, shake=0, angle=0, wash=min(sprite.wash, 0.3))
    sprite_name, hue = assets.unit_sprite(unit, scene.stage)
    floor = camera.rect(sprite.x + sprite.shake, sprite.y, unit.width, unit.height)
    height = sprite.height
    if "invulnerable" in unit.marks:
        height += cheat_overlay.LEVITATION + 0.04 * math.sin(now * 3)
    rect = floor._replace(y=floor.y - height * camera.tile)
    cheat_overlay.draw_under(canvas, unit, floor, now)
    spell_overlay.draw_under(canvas, unit, floor, now)
    region = canvas.art(sprite_name, rect.width, rect.height, hue)
    if held:
        rect = rect.inset(-0.06 * camera.tile)
    elif unit.hp is not None and camera.is_roomy:
        breath = 0.016 * rect.height * (1 + math.sin(now * 2.6 + unit.id * 1.7))
        rect = Rect(rect.x, rect.y + 0.9 * breath, rect.width, rect.height - breath)
    tint, wash = sprite.tint, sprite.wash
    if "charging" in unit.marks and not wash:
        tint, wash = palette.YELLOW, 0.05 + 0.33 * cheat_overlay.pulse(now)
    canvas.put(region, rect, tint, sprite.alpha, sprite.angle + spell_overlay.tilt(unit), wash)
    spell_overlay.draw_over(canvas, scene, unit, rect, sprite.alpha)
    cheat_overlay.draw_over(canvas, unit, rect, sprite.alpha, now)


def draw_health(canvas: Canvas, camera: Camera, scene: Scene, sprite: UnitSprite) -> None:
    """Draw a unit's armour, and a wounded piece's health bar or an enemy's hit points, as pips or as a number."""
    tile, unit, hp = camera.tile, sprite.unit, sprite.unit.hp
    body = camera.rect(sprite.x, sprite.y, unit.width, unit.height)
    x, y = body.centre[0], body.bottom - 0.1 * tile
    if unit.wounds:
        bar = Rect.around((x, y), 0.7 * tile, 0.08 * tile)
        canvas.fill(bar.inset(-0.025 * tile), palette.INK)
        canvas.fill(bar._replace(width=bar.width * min(1, max(0, 1 - unit.wounds))), palette.GREEN)
    if unit.armour and camera.shows_detail:
        shield = Rect(body.x, body.bottom - 0.52 * tile, 0.36 * tile, 0.36 * tile)
        canvas.picture("armour", shield, alpha=sprite.alpha)
        canvas.text(str(unit.armour), shield.centre, 0.2 * tile, palette.INK, "Black", 0.5, sprite.alpha)
    if hp is None or (not camera.shows_detail and hp == scene.stage.enemies[unit.kind].hp):
        return
    if not canvas.reduced_motion:
        y -= sprite.height * tile
    pips = assets.hp_pips(hp, scene.stage.enemies[unit.kind].hp, unit.width)
    if pips is None:
        draw_badge(canvas, camera, (x, y - 0.06 * tile), str(hp), palette.GREEN)
        return
    for offset, _ in pips:  # A pale rim sets the pips off from a green enemy.
        canvas.disc((x + offset * tile, y), 0.23 * tile, palette.PAPER, sprite.alpha)
    for offset, full in pips:
        canvas.disc((x + offset * tile, y), 0.19 * tile, palette.INK, sprite.alpha)
        canvas.disc((x + offset * tile, y), 0.125 * tile, palette.GREEN if full else palette.LIT, sprite.alpha)


def draw_particle(canvas: Canvas, camera: Camera, particle: Particle, now: float) -> None:
    """Draw a particle, which is either a picture or outlined text."""
    t, size = particle.progress(now), particle.size * camera.tile
    if canvas.reduced_motion and particle.fades:  # Flying debris is left out, and the rest holds still.
        if particle.picture and particle.origin != particle.goal:
            return
        particle = replace(particle, origin=particle.goal, spin=0)
    at = camera.point(*lerp(particle.origin, particle.goal, ease_out(t) if particle.fades else t))
    alpha = 1 - t**3 if particle.fades else 1
    if particle.picture:
        region = canvas.art(particle.picture, size, size)
        canvas.put(region, Rect.around(at, size), particle.colour, alpha, particle.angle + particle.spin * t)
        return
    for dx, dy in (-1.5, 0), (1.5, 0), (0, -1.5), (0, 2.5):
        canvas.text(particle.words, (at[0] + dx, at[1] + dy), size, palette.INK, "Black", 0.5, alpha)
    canvas.text(particle.words, at, size, particle.colour, "Black", 0.5, alpha)
