"""Draws a boss's active cheats on the board, and the banner that announces a cheat or a spell."""

import math

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation.components import Banner, ease_out
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect, cell_in_range
from rogueboard.scenarios.view import Scene, Unit
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.mechanics import TITLES, UNIT_MARKS

Marks = list[tuple[str, list[tuple[int, int]]]]  # Each sprite, with the tiles that it covers

LEVITATION = 0.26  # In tiles

COLOURS = {
    "horses": palette.YELLOW,
    "shake": palette.AMBER,
    "slack": palette.ROSE,
    "enchant": palette.PURPLE,
    "slam": palette.AMBER,
    "mind-control": palette.ROSE,
    "pity": palette.GREEN,
    "undo": palette.BLUE,
    "freeze": palette.BLUE,
    "skip": palette.GREEN,
    "spell": palette.PURPLE,
}
_ICONS = {"undo": "undo-move", "skip": "freeze"}
_DRAWN_MARKS = {
    "charging",
    "pretender",
    "stunned",
    "boosted",
    "armour",
    *assets.STATUS_SPRITES,
}  # Any other mechanic's mark is shown as a star.


def cheat_icon(cheat: str) -> str:
    """Return the name of a cheat's icon."""
    return f"icon-{_ICONS.get(cheat, cheat)}"


def pulse(now: float) -> float:
    """Return a value that swings between 0 and 1 about once a second."""
    return 0.5 + 0.5 * math.sin(now * 6)


def draw_under(canvas: Canvas, unit: Unit, floor: Rect, now: float) -> None:
    """Draw the glow under a charging piece, and the cloud under an invulnerable one."""
    if "charging" in unit.marks:
        canvas.picture("glow", floor.inset(-0.2 * floor.width), palette.YELLOW, 0.55 + 0.45 * pulse(now))
    if "invulnerable" in unit.marks:
        canvas.picture("glow", floor.inset(-0.2 * floor.width), palette.GOLD, 0.7)
        canvas.picture("cloud", floor._replace(y=floor.y - 0.06 * floor.height))


def draw_over(canvas: Canvas, unit: Unit, body: Rect, alpha: float, now: float) -> None:
    """Draw a piece's shield and its badges, or a star for any mark that has no art of its own."""
    if "shielded" in unit.marks:
        canvas.picture("shield", body.inset(-0.05 * body.width), alpha=alpha * (0.8 + 0.2 * pulse(now / 2)))
    tile, badges = body.width / unit.width, assets.badge_sprites(unit)
    for place, badge in enumerate(badges):
        canvas.picture(badge, Rect(body.x, body.y + 0.3 * tile * place, tile, tile), alpha=alpha)
    if not badges and any(mark in UNIT_MARKS and mark not in _DRAWN_MARKS for mark in unit.marks):
        canvas.picture("star", Rect(body.x, body.y, 0.35 * body.width, 0.35 * body.width), alpha=alpha)


def draw_danger_icon(canvas: Canvas, tile: Rect) -> None:
    """Mark a tile as dangerous, for those who cannot tell its colour."""
    size = max(12, 0.3 * tile.width)
    canvas.picture("icon-danger", Rect(tile.x + 0.02 * tile.width, tile.y + 0.02 * tile.width, size, size))


def draw_marked_tiles(canvas: Canvas, camera: Camera, marks: Marks) -> None:
    """Draw the tiles in view that mechanics, goals and mods have marked."""
    seen = camera.seen()
    for sprite, cells in marks:
        for cell in cells:
            if cell_in_range(cell, *seen):
                canvas.put(canvas.art(sprite, camera.tile, camera.tile), camera.rect(*cell))


def draw_threats(canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
    """Draw the king in check, the horse that must jump, and the way of each rook that may slam."""
    status = scene.status
    if status.check:
        canvas.fill(camera.rect(*tile_xy(status.check)), palette.RED, 0.45)
        canvas.picture("glow", camera.rect(*tile_xy(status.check)), palette.RED)
        draw_danger_icon(canvas, camera.rect(*tile_xy(status.check)))
    if status.jumping:
        canvas.frame(camera.rect(*tile_xy(status.jumping)), palette.YELLOW, 4)
    for (x, top), (_, end) in ((tile_xy(first), tile_xy(last)) for first, last in status.possible_slams):
        draw_possible_slam(canvas, camera.rect(x, end, 1, top - end + 1), camera.tile)
    imminent = any((due.cheat, due.turns) == ("slam", 1) for due in status.countdowns)
    for (x, top), (_, end) in ((tile_xy(first), tile_xy(last)) for first, last in status.slams):
        colour, alpha = (palette.RED, 0.3 + 0.12 * pulse(now)) if imminent else (palette.AMBER, 0.24)
        canvas.fill(camera.rect(x + 0.14, end + 0.06, 0.72, top - end - 0.06), colour, alpha)
        for y in range(end, top):
            if (x, y) not in scene.occupants:
                angle = math.pi / 2 * (-1 if camera.flipped else 1)
                canvas.arrowhead(camera.point(x + 0.5, y + 0.5), angle, 0.24 * camera.tile, colour, 0.75)
                if imminent:
                    for ahead in 0.3, 0.7:
                        canvas.arrowhead(camera.point(x + 0.5, y + ahead), angle, 0.24 * camera.tile, colour, 0.75)
            elif imminent:
                canvas.picture("warning", camera.rect(x, y))
            else:
                canvas.frame(camera.rect(x, y), palette.AMBER, 3)


def draw_possible_slam(canvas: Canvas, lane: Rect, tile: float) -> None:
    """Outline with dashes the tiles that the coming slam reaches only if the moves before it open their file."""
    lane, dash, width = lane.inset(0.07 * tile), tile / 6, max(2, 0.05 * tile)
    for number in range(0, round(lane.height / dash), 2):
        for x in lane.x, lane.right - width:
            piece = Rect(x, lane.y + number * dash, width, dash)
            canvas.fill(piece.inset(-1), palette.NIGHT, 0.7)
            canvas.fill(piece, palette.AMBER)
    canvas.fill(lane, palette.AMBER, 0.12)


def draw_blast_area(canvas: Canvas, camera: Camera, scene: Scene, bomb: Unit) -> None:
    """Highlight the tiles that a shielded piece's explosion would reach."""
    radius = scene.stage.boss.blast_radius if scene.stage.boss else 0
    area = camera.rect(bomb.x, bomb.y).inset(-radius * camera.tile)
    canvas.fill(area, palette.PURPLE, 0.4)
    canvas.frame(area, palette.PURPLE, 3)


def draw_banner(canvas: Canvas, port: Rect, banner: Banner, now: float) -> None:
    """Draw a banner across the board, sliding in and fading out."""
    age, colour = now - banner.start, COLOURS.get(banner.moment, palette.GOLD)
    rise = ease_out(min(1, age / 0.18))
    alpha = min(rise, (banner.seconds - age) / 0.2)
    if canvas.reduced_motion:
        rise = 1
    words = banner.words or TITLES.get(banner.moment, "Black loses a turn")
    band = Rect.around(port.centre, port.width, 96 * rise)
    canvas.fill(band, palette.NIGHT, 0.92 * alpha)
    for y in band.y, band.bottom - 4:
        canvas.fill(Rect(band.x, y, band.width, 4), colour, alpha)
    left = port.centre[0] - (canvas.measure(words, 44, "Black") + 70) / 2 + 60 * (1 - rise)
    icon = Rect(left, port.centre[1] - 27, 54, 54)
    canvas.picture(
        banner.picture or cheat_icon(banner.moment), icon, palette.WHITE if banner.picture else colour, alpha
    )
    canvas.text(words, (left + 70, port.centre[1]), 44, colour, "Black", alpha=alpha)
