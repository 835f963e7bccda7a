"""The duel HUD: health, stamina, the special move's cooldown, flasks and the clock."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import move_list
from rogueboard.renderers.window.arena.hud_text import draw_digits
from rogueboard.renderers.window.arena.rig.costumes import costume_of
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.arena.rig.skeleton import FLASK
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Tip
from rogueboard.scenarios.arena.view import DuelInfo, Fighter, Frame
from rogueboard.systems.board.wording import with_article

_HUD_WIDTH, _CLOCK_WIDTH, _PORTRAIT_WIDTH = 1176, 92, 88
_NAME_WIDTH = 240
_TRAIL_DELAY = 0.6  # Seconds before the damage trail starts to shrink
_TRAIL_SPEED = 0.5  # In bar lengths per second
_LOW_HEALTH, _LOW_TIME_SECONDS, _MAX_FLASKS = 0.25, 10, 12
_STAMINA_COLOUR = (92, 205, 220)
_STAMINA_RULE = "Dodges, shots and specials spend it, and it returns when you stop. With none left you are slowed."


class HealthBar:
    """A health bar's animation state: `share` is the fraction left, and `trail` lags behind it after damage."""

    def __init__(self) -> None:
        self.share = self.trail = self._delay_left = 0.0

    def update(self, share: float, seconds: float) -> None:
        """Set the fraction of health left, and shrink the damage trail once its delay has passed."""
        self._delay_left = _TRAIL_DELAY if share < self.share else self._delay_left - seconds
        self.share = share
        if self._delay_left <= 0:
            self.trail -= _TRAIL_SPEED * seconds
        self.trail = max(share, self.trail)


def full_name(ring: DuelInfo, fighter: Fighter) -> str:
    """Return a fighter's name with its side, as in "White's Knight". An enemy has only its name."""
    owner, name = ring.owner_of(fighter), ring.name_of(fighter)
    return f"{owner}'s {name}" if owner else name


def hud_rect(canvas: Canvas, side: str) -> Rect:
    """Return the area of one side's portrait and bars."""
    width = (_HUD_WIDTH - _CLOCK_WIDTH) / 2 - 8
    return Rect(
        canvas.whole.centre[0] + (-_HUD_WIDTH / 2 if side == "white" else _HUD_WIDTH / 2 - width), 18, width, 100
    )


def draw_bar(canvas: Canvas, rect: Rect, direction: int, *fills: tuple[float, palette.Colour]) -> None:
    """Draw a bar of (fraction, colour) fills, the last on top. It fills from the left if `direction` is 1."""
    canvas.box(rect.inset(-3), palette.INK, radius=5, hollow=True)
    covered = 0.0
    for share, colour in *reversed(fills), (1, palette.RAISED):
        if (end := rect.width * min(1.0, share)) > covered:
            left = rect.x + covered if direction > 0 else rect.right - end
            canvas.fill(Rect(left, rect.y, end - covered, rect.height), colour)
            covered = end
    canvas.fill(rect._replace(height=rect.height / 3), palette.WHITE, 0.16)


def draw_bars(
    canvas: Canvas, frame: Frame, fighter: Fighter, health_bar: HealthBar, player_name: str, clock: float
) -> list[Tip]:
    """Draw one fighter's portrait, bars and flasks, and return their tooltips."""
    area = hud_rect(canvas, fighter.side)
    direction = 1 if fighter.side == "white" else -1
    align = (1 - direction) / 2
    blink = canvas.reduced_motion or math.sin(14 * clock) > 0

    def span(start: float, y: float, width: float, height: float) -> Rect:
        """Return a rectangle that begins `start` from the HUD's outer edge, mirrored for Black."""
        return Rect(area.x + start if direction > 0 else area.right - start - width, area.y + y, width, height)

    portrait = span(0, 2, _PORTRAIT_WIDTH - 4, _PORTRAIT_WIDTH - 4)
    canvas.box(portrait.inset(-3), SIDE_COLOURS[fighter.side], radius=14, hollow=True)
    canvas.box(portrait, palette.STONE, radius=11)
    Viewport(canvas, (portrait.centre[0], portrait.bottom - 14), 1.25).put(
        costume_of(fighter, frame.ring).portrait, (0, 0), 0, direction
    )

    start = _PORTRAIT_WIDTH + 10
    health = span(start, 28, area.width - start, 26)
    edge = health.x if direction > 0 else health.right
    name = frame.ring.name_of(fighter)
    width = canvas.text(name.upper(), (edge, area.y + 10), 22, weight="Black", align=align, room=_NAME_WIDTH)
    canvas.text(player_name, (edge + direction * (width + 10), area.y + 12), 15, palette.MUTED, "SemiBold", align)
    if health_bar.share > 0.5:
        colour = palette.GREEN
    elif health_bar.share > _LOW_HEALTH:
        colour = palette.GOLD
    else:
        colour = palette.AMBER
    draw_bar(canvas, health, direction, (health_bar.trail, palette.RED), (health_bar.share, colour))
    left = str(math.ceil(frame.health[fighter.side][0]))
    draw_digits(canvas, left, (edge + direction * health.width, area.y + 11), 18, palette.PAPER, 1 - align)

    stamina, exhausted = span(start, 63, 240, 10), "exhausted" in fighter.marks
    share = fighter.stamina / max(1, fighter.max_stamina)
    warning = 1.0 if exhausted and blink else 0.0
    draw_bar(
        canvas, stamina, direction, (warning, (120, 40, 52)), (share, palette.ROSE if exhausted else _STAMINA_COLOUR)
    )
    words, text_colour = ("EXHAUSTED", palette.ROSE) if exhausted else ("STAMINA", palette.MUTED)
    canvas.text(words, (edge, area.y + 86), 12, text_colour, "Bold", align)

    kit, whose = frame.ring.kit_of(fighter), f"{frame.ring.owner_of(fighter) or name}'s"
    tips = [
        Tip(health, f"{whose} health", f"{left} of {fighter.max_health:g}. Red shows recent damage."),
        Tip(stamina._replace(height=30), f"{whose} stamina", _STAMINA_RULE),
    ]
    if kit:
        like = "" if name == kit.key.title() else f"Fights as {with_article(kit.key)}. "
        words = f"{like}{kit.role}. Attack {kit.attack}, defense {kit.defense}."
        tips.insert(0, Tip(portrait, full_name(frame.ring, fighter), words))
    if move := frame.ring.moves.get(kit.moves.get("special", "") if kit else ""):
        special, ready = span(start + 254, 63, health.width - 254, 10), not fighter.cooldown
        share = 1 - fighter.cooldown / max(1, move.cooldown)
        draw_bar(canvas, special, direction, (share, palette.PURPLE if ready else (112, 92, 150)))
        words = f"{move_list.note_of(move)} It is ready when this bar is full.".strip()
        tips.append(Tip(special._replace(height=30), f"{whose} {move.title}", words))
        at = edge + direction * 254, area.y + 86
        canvas.text(move.title.upper(), at, 12, palette.PAPER if ready else palette.MUTED, "Bold", align, room=180)
    for flask in range(min(fighter.flasks, _MAX_FLASKS)):
        Viewport(canvas, span(4 + 26 * flask, 102, 24, 24).centre, 1).put(FLASK, (0, 0))
    if fighter.flasks:
        flask_row = span(4, 100, 26 * min(fighter.flasks, _MAX_FLASKS), 28)
        tips.append(Tip(flask_row, f"{whose} flasks", f"{fighter.flasks} left. Each heals, unless a blow lands first."))
    return tips


def draw_clock(canvas: Canvas, frames_left: int) -> Tip:
    """Draw the seconds left, and return the clock's tooltip."""
    seconds, rect = math.ceil(frames_left / 60), Rect.around((canvas.whole.centre[0], 59), _CLOCK_WIDTH - 14, 62)
    canvas.box(rect, palette.INK, radius=14)
    draw_digits(canvas, str(seconds), rect.centre, 40, palette.ROSE if seconds <= _LOW_TIME_SECONDS else palette.PAPER)
    return Tip(
        rect, "The clock", "Seconds left. When they run out in a duel between pieces, the less hurt fighter wins."
    )
