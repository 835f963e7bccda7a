"""A run's HUD: the character bar along the top, and the floors along the bottom."""

from collections.abc import Collection

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.rig.costumes import costume
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import CharacterSheet

_FLOOR_SPACING = 190
_LEVEL_TIPS = {
    "health": "Each lets you take more before you fall.",
    "attack": "Each makes your blows hurt more.",
    "defense": "Each softens the blows that you take.",
    "stamina": "Each gives you more to spend on dodges and specials.",
}


def draw_character_bar(ui: Ui, sheet: CharacterSheet) -> None:
    """Draw the class, weapon, levels, Ashlight and keepsakes. Nothing is drawn until there is a class and a weapon."""
    if not (sheet.piece and sheet.weapon):
        return
    strip = Rect(ui.whole.centre[0] - 588, 12, 1176, 60)
    ui.box(strip, palette.INK)
    y = strip.centre[1]
    Viewport(ui, (strip.x + 36, strip.bottom - 12), 0.85).put(costume(sheet.piece, "white").portrait, (0, 0))
    ui.text(sheet.piece.title(), (strip.x + 72, y - 9), 20, weight="Bold")
    passives = ", ".join(passive.title for passive in sheet.passives)
    ui.text(passives or "No passive skill", (strip.x + 72, y + 13), 13, palette.MUTED, room=120)
    descriptions = [STORY.piece[sheet.piece], *(f"{passive.title}: {passive.detail}" for passive in sheet.passives)]
    ui.focusable_tip(Rect(strip.x + 4, strip.y + 4, 182, 52), f"Your {sheet.piece.title()}", "\n".join(descriptions))
    ui.focusable_tip(
        Rect(strip.x + 192, strip.y + 4, 170, 52), f"Your {sheet.weapon.title.lower()}", sheet.weapon.detail
    )
    ui.picture(f"souls-weapon-{sheet.weapon.key}", Rect(strip.x + 190, y - 22, 44, 44))
    ui.text(sheet.weapon.title, (strip.x + 234, y), 17, weight="SemiBold")
    for index, (stat, level) in enumerate(sheet.levels.items()):
        x = strip.x + 410 + 78 * index
        ui.focusable_tip(Rect.around((x, y), 72, 52), f"Levels in {stat}", _LEVEL_TIPS.get(stat, ""))
        ui.text(stat.upper(), (x, y - 12), 12, palette.MUTED, "Bold", 0.5)
        ui.text(f"+{level}", (x, y + 9), 19, palette.GREEN if level else palette.MUTED, "Bold", 0.5)
    ui.picture("souls-ashlight", Rect(strip.x + 716, y - 18, 36, 36))
    ui.text("ASHLIGHT", (strip.x + 756, y - 12), 12, palette.MUTED, "Bold")
    ui.text(f"{sheet.ashlight:,}", (strip.x + 756, y + 9), 19, palette.GOLD, "Bold")
    ui.focusable_tip(
        Rect(strip.x + 712, strip.y + 4, 130, 52), "Ashlight", "Bosses leave it behind. Spend it on levels at a camp."
    )
    for index, keepsake in enumerate(sheet.keepsakes):
        rect = Rect(strip.right - 58 - 52 * index, y - 24, 48, 48)
        ui.picture(f"souls-{keepsake.key}", rect)
        ui.focusable_tip(rect, keepsake.title, keepsake.detail)


def draw_floor_progress(ui: Ui, current_floor: int, beaten: Collection[str]) -> None:
    """Draw a row of the floors and their bosses. `beaten` holds the keys of the defeated bosses."""
    left, y = ui.whole.centre[0] - _FLOOR_SPACING * (len(STORY.floor) - 1) / 2, ui.whole.bottom - 76
    for number, floor in enumerate(STORY.floor, 1):
        x, text_colour = (
            left + _FLOOR_SPACING * (number - 1),
            palette.GOLD if number == current_floor else palette.MUTED,
        )
        if number > 1:
            ui.fill(
                Rect(x - _FLOOR_SPACING + 36, y - 1, _FLOOR_SPACING - 72, 3),
                palette.GOLD if number <= current_floor else palette.LIT,
            )
        ui.disc((x, y), 64, palette.GOLD if number <= current_floor else palette.LIT)
        ui.disc((x, y), 58, palette.INK)
        draw_boss(ui, floor.boss, (x, y + 23), 42, shade=0 if number == current_floor or floor.boss in beaten else 1)
        if floor.boss in beaten:
            ui.disc((x + 24, y + 20), 22, palette.GREEN)
            ui.picture("icon-check", Rect.around((x + 24, y + 20), 14), palette.INK)
        ui.text(floor.title, (x, y + 46), 14, text_colour, "SemiBold", 0.5)
        if floor.boss in beaten:
            words = f"{STORY.boss[floor.boss].title} has fallen."
        elif number == current_floor:
            words = f"{STORY.boss[floor.boss].title} waits here."
        else:
            words = "You have not met its boss."
        if floor.optional and number >= current_floor and floor.boss not in beaten:
            words += " It can be passed by."
        ui.focusable_tip(Rect.around((x, y), 68), f"Floor {number}: {floor.title}", words)
        if number < current_floor and floor.boss not in beaten:
            ui.text("passed by", (x, y + 62), 12, palette.MUTED, align=0.5)
