"""Telegraphs: the signs of what a boss is about to do, and when. Amber can be blocked, and red cannot."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.poses import move_progress
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import Box, Fighter, Move

PERIL, HOOP, BEAM = (
    Sprite.centred("souls-peril", 44),
    Sprite.centred("souls-ring", 100),
    Sprite.centred("souls-beam", 32),
)
_CLAW = Sprite.centred("souls-claw", 70)
SPRITES = PERIL, HOOP, BEAM, _CLAW

HELD_COLOUR = palette.STEEL
_TRAVELLING = "rush", "lunge"  # The looks that move the boss forwards
_STRAIGHT = "rush", "lunge", "thrust", "grab"  # The looks whose smear is a streak, not an arc
_DODGE_CUE_FRAMES = 8  # How long before the strike the glint that says "dodge" appears


def colour_of(move: Move) -> palette.Colour:
    """Return a move's telegraph colour: red if it cannot be blocked, and otherwise amber."""
    return palette.RED if move.unblockable else palette.AMBER


def draw_reach(viewport: Viewport, body: Fighter, move: Move, held: bool, clock: float) -> None:
    """Draw a strike's reach on the floor, as a bar that fills during the wind-up.

    `held` means that the boss is delaying the strike.
    """
    if move.kind != "strike" or body.state != "windup":
        return
    canvas = viewport.canvas
    colour = HELD_COLOUR if held else colour_of(move)
    start = body.x + body.facing * body.width / 2
    reach = move.reach + move.travel

    def reach_box(length: float, bottom: float, top: float) -> Box:
        end = start + body.facing * length
        return Box(min(start, end), bottom, max(start, end), top)

    canvas.fill(viewport.rect(reach_box(reach, -9, 0)), colour, 0.3)
    canvas.fill(viewport.rect(reach_box(reach * move_progress(body, move), -9, 0)), colour, 0.9)
    if move.look in _TRAVELLING:
        for mark in range(5):
            at = viewport.point(start + body.facing * (mark + 3 * clock % 1) * 34, 22)
            canvas.arrowhead(at, math.pi if body.facing < 0 else 0, 26, colour, 0.9 - 0.16 * mark)
    elif move.look == "uppercut":
        for mark in range(3):
            at = viewport.point(start + body.facing * 24, body.y + 0.6 * body.height + (mark + 3 * clock % 1) * 30)
            canvas.arrowhead(at, -math.pi / 2, 26, colour, 0.9 - 0.25 * mark)


def draw_telegraph(viewport: Viewport, body: Fighter, move: Move, tip: Point, held: bool, clock: float) -> None:
    """Draw a counter's guard, or a hoop that closes on the weapon's `tip` and shuts as the attack lands."""
    size = max(0.7, body.height / 130)
    if move.kind == "counter" or move.look == "guard":
        if body.state != "recovery":
            at = body.x + body.facing * 0.75 * body.width, body.y + body.height / 2
            ready = body.state == "active"
            pulse = size * (1.2 + 0.06 * math.sin(20 * clock))
            viewport.put(fx.GLOW, at, size=(size, 2.6 * size), colour=palette.YELLOW, alpha=0.6 if ready else 0)
            viewport.put(fx.GUARD, at, 0, body.facing, (pulse, pulse), palette.YELLOW, 1 if ready else 0.4)
        return
    if body.state != "windup" or move.kind not in ("strike", "shot", "pillar"):
        return
    progress, colour = move_progress(body, move), HELD_COLOUR if held else colour_of(move)
    if move.look == "grab":
        tip = body.x + body.facing * 0.55 * body.width, body.y + 0.72 * body.height
        viewport.put(_CLAW, tip, 25, body.facing, (size * (0.6 + 0.4 * progress),) * 2)
    else:
        viewport.put(fx.GLOW, tip, size=(size * (0.6 + 0.7 * progress),) * 2, colour=colour)
    viewport.put(
        HOOP, tip, size=(size * (1.25 - 1.05 * progress),) * 2, colour=colour, alpha=min(1, 0.3 + 2 * progress)
    )
    if not held and move.startup - body.age < _DODGE_CUE_FRAMES:
        viewport.put(fx.SPARK, tip, 120 * progress, size=(1.5 * size,) * 2)
    if move.unblockable:
        viewport.put(PERIL, (body.x, body.y + 1.15 * body.height + 26), size=(1 + 0.1 * math.sin(24 * clock),) * 2)


def draw_smear(
    viewport: Viewport, body: Fighter, move: Move, box: Box, colour: palette.Colour, strength: float
) -> None:
    """Draw the trail of a strike over its hitbox. `strength` falls from 1 as it fades."""
    if move.unblockable:
        colour = palette.ROSE
    middle = (box.bottom + box.top) / 2
    if move.look in _STRAIGHT:
        viewport.fill(
            fx.STREAK, box._replace(bottom=middle - 28, top=middle + 28), body.facing, colour, 0.85 * strength
        )
    elif move.look == "uppercut":
        viewport.fill(fx.ARC, box._replace(bottom=box.top, top=box.bottom), body.facing, colour, 0.85 * strength)
    else:
        top = box.top if move.look == "sweep" else box.top + 30
        viewport.fill(fx.ARC, box._replace(top=top), body.facing, colour, 0.85 * strength)
    if move.look == "grab":
        viewport.put(
            _CLAW, (box.right - 30 if body.facing > 0 else box.left + 30, middle), 0, body.facing, alpha=strength
        )
