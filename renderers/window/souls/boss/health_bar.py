"""The boss's name, health bar and phase markers, under the arena's floor."""

import math
from itertools import accumulate

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud import HealthBar, draw_bar
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Tip
from rogueboard.scenarios.arena.view import BossInfo, Frame

_WIDTH, _BLOOD = 880, (190, 36, 52)


def draw_boss_bar(
    canvas: Canvas, frame: Frame, boss: BossInfo, health_bar: HealthBar, colour: palette.Colour
) -> list[Tip]:
    """Draw the bar, with a notch at each change of phase, and return its tooltips."""
    floor = Viewport.fitted(canvas, frame.ring).origin[1]
    bar = Rect(canvas.whole.centre[0] - _WIDTH / 2, floor + 50, _WIDTH, 14)
    canvas.text(boss.name, (bar.x, bar.y - 18), 20, weight="Bold", room=_WIDTH - 200)
    draw_bar(canvas, bar, 1, (health_bar.trail, palette.GOLD), (health_bar.share, _BLOOD))
    for left in accumulate(boss.phases[:0:-1]):  # The bar runs out to the left, so the last phase is there.
        x = bar.x + bar.width * left / sum(boss.phases)
        canvas.fill(Rect(x - 2, bar.y - 3, 4, bar.height + 6), palette.PAPER)
    for index in range(len(boss.phases)):
        at = bar.right - 7 - 20 * (len(boss.phases) - 1 - index), bar.y - 17
        canvas.disc(at, 14, colour if index < frame.phase else palette.LIT)
    canvas.text("PHASE", (bar.right - 20 * len(boss.phases) - 4, bar.y - 17), 12, palette.MUTED, "Bold", 1)
    health, most = frame.health["black"]
    phases = Rect(bar.right - 20 * len(boss.phases) - 50, bar.y - 28, 20 * len(boss.phases) + 50, 22)
    return [
        Tip(bar.inset(-4), boss.name, f"{math.ceil(health)} of {most:g} health. A new phase begins at each notch."),
        Tip(phases, "Phases", f"This is phase {frame.phase} of {len(boss.phases)}. F2 tells what each brings."),
    ]
