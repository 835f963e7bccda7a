"""The bars over a fight: health, stamina, the special's cooldown, flasks and the clock."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import move_list
from rogueboard.renderers.window.arena.hud_text import draw_digits
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.arena.rig.skeleton import FLASK, head_sprite, piece_of
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Tip
from rogueboard.scenarios.arena.view import Fighter, Frame

_HUD_WIDTH, _CLOCK, _PORTRAIT = 1176, 92, 88
_HOLD, _DRAIN = 0.6, 0.5  # Seconds that lost health lingers, and bars a second that it then runs out at
_LOW_HEALTH, _LOW_TIME_SECONDS, _MAX_FLASKS = 0.25, 10, 12
_STAMINA = (92, 205, 220)
_STAMINA_RULE = "Dodges, shots and specials spend it, and it returns when you stop. With none left you are slowed."


class HealthBar:
    """A side's health, and the chunk that it has just lost."""

    def __init__(self) -> None:
        self.share = self.trail = self._held = 0.0

    def update(self, share: float, seconds: float) -> None:
        self._held = _HOLD if share < self.share else self._held - seconds
        self.share = share
        self.trail = max(share, self.trail - _DRAIN * seconds * (self._held <= 0))


def hud_rect(canvas: Canvas, side: str) -> Rect:
    width = (_HUD_WIDTH - _CLOCK) / 2 - 8
    return Rect(
        canvas.whole.centre[0] + (-_HUD_WIDTH / 2 if side == "white" else _HUD_WIDTH / 2 - width), 18, width, 100
    )


def draw_bar(canvas: Canvas, rect: Rect, way: int, *fills: tuple[float, palette.Colour]) -> None:
    """Each fill is a share and a colour. They grow from the left if `way` is 1, and the last is on top."""
    canvas.box(rect.inset(-3), palette.INK, radius=5, hollow=True)
    covered = 0.0
    for share, colour in *reversed(fills), (1, palette.RAISED):
        if (end := rect.width * min(1.0, share)) > covered:
            left = rect.x + covered if way > 0 else rect.right - end
            canvas.fill(Rect(left, rect.y, end - covered, rect.height), colour)
            covered = end
    canvas.fill(rect._replace(height=rect.height / 3), palette.WHITE, 0.16)


def draw_bars(canvas: Canvas, frame: Frame, fighter: Fighter, gauge: HealthBar, who: str, clock: float) -> list[Tip]:
    """Answers with what each part means."""
    room, way = hud_rect(canvas, fighter.side), 1 if fighter.side == "white" else -1
    align, blink = (1 - way) / 2, canvas.reduced_motion or math.sin(14 * clock) > 0

    def span(start: float, y: float, width: float, height: float) -> Rect:
        return Rect(room.x + start if way > 0 else room.right - start - width, room.y + y, width, height)

    face = span(0, 2, _PORTRAIT - 4, _PORTRAIT - 4)
    canvas.box(face.inset(-3), SIDE_COLOURS[fighter.side], radius=14, hollow=True)
    canvas.box(face, palette.STONE, radius=11)
    Viewport(canvas, (face.centre[0], face.bottom - 14), 1.25).put(
        head_sprite(piece_of(fighter), fighter.side), (0, 0), 0, way
    )

    start = _PORTRAIT + 10
    health = span(start, 28, room.width - start, 26)
    edge = health.x if way > 0 else health.right
    width = canvas.text(fighter.kind.upper(), (edge, room.y + 10), 22, weight="Black", align=align)
    canvas.text(who, (edge + way * (width + 10), room.y + 12), 15, palette.MUTED, "SemiBold", align)
    colour = palette.GREEN if gauge.share > 0.5 else palette.GOLD if gauge.share > _LOW_HEALTH else palette.AMBER
    draw_bar(canvas, health, way, (gauge.trail, palette.RED), (gauge.share, colour))
    left = str(math.ceil(frame.health[fighter.side][0]))
    draw_digits(canvas, left, (edge + way * health.width, room.y + 11), 18, palette.PAPER, 1 - align)

    stamina, spent = span(start, 63, 240, 10), "exhausted" in fighter.marks
    share = fighter.stamina / max(1, fighter.max_stamina)
    draw_bar(canvas, stamina, way, (spent and blink, (120, 40, 52)), (share, palette.ROSE if spent else _STAMINA))
    words, ink = ("EXHAUSTED", palette.ROSE) if spent else ("STAMINA", palette.MUTED)
    canvas.text(words, (edge, room.y + 86), 12, ink, "Bold", align)

    kit, whose = frame.ring.kits.get(fighter.piece or ""), f"{fighter.side.title()}'s"
    tips = [
        Tip(health, f"{whose} health", f"{left} of {fighter.max_health:g}. Red is what the last blows took."),
        Tip(stamina._replace(height=30), f"{whose} stamina", _STAMINA_RULE),
    ]
    if kit:
        tips.insert(
            0, Tip(face, f"{whose} {kit.key.title()}", f"{kit.role}. Attack {kit.attack}, defense {kit.defense}.")
        )
    if move := frame.ring.moves.get(kit.moves.get("special", "") if kit else ""):
        special, ready = span(start + 254, 63, health.width - 254, 10), not fighter.cooldown
        share = 1 - fighter.cooldown / max(1, move.cooldown)
        draw_bar(canvas, special, way, (share, palette.PURPLE if ready else (112, 92, 150)))
        words = f"{move_list.note_of(move)} It is ready when this bar is full.".strip()
        tips.append(Tip(special._replace(height=30), f"{whose} {move.title}", words))
        at = edge + way * 254, room.y + 86
        canvas.text(move.title.upper(), at, 12, palette.PAPER if ready else palette.MUTED, "Bold", align, room=180)
    for flask in range(min(fighter.flasks, _MAX_FLASKS)):
        Viewport(canvas, span(4 + 26 * flask, 102, 24, 24).centre, 1).put(FLASK, (0, 0))
    if fighter.flasks:
        rack = span(4, 100, 26 * min(fighter.flasks, _MAX_FLASKS), 28)
        tips.append(Tip(rack, f"{whose} flasks", f"{fighter.flasks} left. Each heals, unless a blow lands first."))
    return tips


def draw_clock(canvas: Canvas, frames_left: int) -> Tip:
    seconds, rect = math.ceil(frames_left / 60), Rect.around((canvas.whole.centre[0], 59), _CLOCK - 14, 62)
    canvas.box(rect, palette.INK, radius=14)
    draw_digits(canvas, str(seconds), rect.centre, 40, palette.ROSE if seconds <= _LOW_TIME_SECONDS else palette.PAPER)
    return Tip(rect, "The clock", "The seconds that are left. A duel between pieces then goes to the less hurt.")
