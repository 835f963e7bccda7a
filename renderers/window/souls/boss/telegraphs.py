"""The signs that say what a boss is about to do, and when. Amber can be blocked, and red cannot."""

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
_TRAVELLING, _STRAIGHT = ("rush", "lunge"), ("rush", "lunge", "thrust", "grab")
_DODGE_CUE_FRAMES = 8  # Frames before the blow at which the glint says to dodge


def colour_of(move: Move) -> palette.Colour:
    return palette.RED if move.unblockable else palette.AMBER


def draw_reach(ground: Viewport, body: Fighter, move: Move, held: bool, clock: float) -> None:
    """On the floor, under everyone: how far the strike will go. It fills as the blow comes."""
    if move.kind != "strike" or body.state != "windup":
        return
    colour, start, canvas = (
        HELD_COLOUR if held else colour_of(move),
        body.x + body.facing * body.width / 2,
        ground.canvas,
    )
    reach = move.reach + move.travel

    def stretch(length: float, bottom: float, top: float) -> Box:
        left, right = sorted((start, start + body.facing * length))
        return Box(left, bottom, right, top)

    canvas.fill(ground.rect(stretch(reach, -9, 0)), colour, 0.3)
    canvas.fill(ground.rect(stretch(reach * move_progress(body, move), -9, 0)), colour, 0.9)
    if move.look in _TRAVELLING:
        for mark in range(5):
            at = ground.point(start + body.facing * (mark + 3 * clock % 1) * 34, 22)
            canvas.arrowhead(at, math.pi * (body.facing < 0), 26, colour, 0.9 - 0.16 * mark)
    elif move.look == "uppercut":
        for mark in range(3):
            at = ground.point(start + body.facing * 24, body.y + 0.6 * body.height + (mark + 3 * clock % 1) * 30)
            canvas.arrowhead(at, -math.pi / 2, 26, colour, 0.9 - 0.25 * mark)


def draw_telegraph(ground: Viewport, body: Fighter, move: Move, tip: Point, held: bool, clock: float) -> None:
    """Over the body. A hoop closes on the weapon, and is shut when the blow lands."""
    size = max(0.7, body.height / 130)
    if move.kind == "counter" or move.look == "guard":
        if body.state != "recovery":
            at, ready = (body.x + body.facing * 0.75 * body.width, body.y + body.height / 2), body.state == "active"
            pulse = size * (1.2 + 0.06 * math.sin(20 * clock))
            ground.put(fx.GLOW, at, size=(size, 2.6 * size), colour=palette.YELLOW, alpha=0.6 * ready)
            ground.put(fx.GUARD, at, 0, body.facing, (pulse, pulse), palette.YELLOW, 1 if ready else 0.4)
        return
    if body.state != "windup" or move.kind not in ("strike", "shot", "pillar"):
        return
    done, colour = move_progress(body, move), HELD_COLOUR if held else colour_of(move)
    if move.look == "grab":
        tip = body.x + body.facing * 0.55 * body.width, body.y + 0.72 * body.height
        ground.put(_CLAW, tip, 25, body.facing, (size * (0.6 + 0.4 * done),) * 2)
    else:
        ground.put(fx.GLOW, tip, size=(size * (0.6 + 0.7 * done),) * 2, colour=colour)
    ground.put(HOOP, tip, size=(size * (1.25 - 1.05 * done),) * 2, colour=colour, alpha=min(1, 0.3 + 2 * done))
    if not held and move.startup - body.age < _DODGE_CUE_FRAMES:
        ground.put(fx.SPARK, tip, 120 * done, size=(1.5 * size,) * 2)
    if move.unblockable:
        ground.put(PERIL, (body.x, body.y + 1.15 * body.height + 26), size=(1 + 0.1 * math.sin(24 * clock),) * 2)


def draw_smear(ground: Viewport, body: Fighter, move: Move, box: Box, colour: palette.Colour, left: float) -> None:
    """The smear of a strike, over its hitbox. `left` runs down from 1 as it fades."""
    colour, middle = palette.ROSE if move.unblockable else colour, (box.bottom + box.top) / 2
    if move.look in _STRAIGHT:
        ground.fill(fx.STREAK, box._replace(bottom=middle - 28, top=middle + 28), body.facing, colour, 0.85 * left)
    elif move.look == "uppercut":
        ground.fill(fx.ARC, box._replace(bottom=box.top, top=box.bottom), body.facing, colour, 0.85 * left)
    else:
        ground.fill(fx.ARC, box._replace(top=box.top + 30 * (move.look != "sweep")), body.facing, colour, 0.85 * left)
    if move.look == "grab":
        ground.put(_CLAW, (box.right - 30 if body.facing > 0 else box.left + 30, middle), 0, body.facing, alpha=left)
