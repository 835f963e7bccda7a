"""The boss's part of the side panel: its portrait, its taunts, and its cheats with their countdowns."""

import math

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.text.messages import describe_countdown, goal_of
from rogueboard.scenarios.text.tooltips import cheat_title
from rogueboard.scenarios.view import Boss, Countdown, Scene
from rogueboard.systems.mechanics import TIMERS

_ROW, _CHIPS_IN_A_ROW = 28, 5
_FEW_CHEATS = 2  # So many keep their titles, even in a tight layout.
_MOOD_SECONDS, _TAUNT_SECONDS = 3, 9
# Descriptions of the timers that belong to no cheat
_STATES = {name: timer.text for name, timer in TIMERS.items() if timer.text}
_SETBACKS = ("check", "loss", "defeat", "skip", "freeze")


class BossBox:
    """Draws the boss's part of the panel. A `tight` layout has a smaller portrait, and a chip for each cheat."""

    def __init__(self, view: BoardView, boss: Boss) -> None:
        self.view, self.boss, self._preloaded = view, boss, False

    def draw_face(self, ui: Ui, area: Rect, tight: bool, with_goal: bool) -> float:
        """Draw the boss's face, with the goal beside it if asked, and return the y at which they end."""
        moment, age = self._current_taunt()
        if age >= _MOOD_SECONDS or moment in ("", "start", "draw"):
            mood = ""
        elif moment in _SETBACKS:
            mood = "beaten"
        else:
            mood = "gloating"
        side = 68 if tight else 104
        if not self._preloaded:
            for other in "beaten", "gloating":  # Rendering these on first use would drop a frame.
                ui.art(assets.boss_sprite(self.boss, other), side, side)
            self._preloaded = ui.is_complete
        face = Rect(area.x - 4, area.y - 8, side, side)
        ui.picture(assets.boss_sprite(self.boss, mood), face)
        if description := self.view.scene.stage.description:
            ui.tip(face, description, self.view.scene.stage.title)
        left, width = face.right + 8, area.right - face.right - 8
        size = 28 if not tight and ui.measure(self.boss.name, 28, "Bold") <= width else 19
        ui.text(self.boss.name, (left, face.y + 0.65 * size), size, weight="Bold", room=width)
        goal = Rect(left, face.y + 1.3 * size, width, 100)
        words = goal_of(self.view.scene) if with_goal else ""
        used = ui.paragraph(words, goal, 14 if tight else 15, palette.GOLD, "SemiBold")
        return max(face.bottom, goal.y + used) + 6

    def draw_speech(self, ui: Ui, rect: Rect) -> None:
        """Draw the boss's taunt, or the game's description while it has none."""
        moment, age = self._current_taunt()
        if not (lines := self.boss.taunts.get(moment, ())) or age >= _TAUNT_SECONDS or self.view.playing_cutscene:
            self._draw_description(ui, rect)
            return
        words = lines[self.view.animation.remarks.count(moment) % len(lines) - 1]  # Each line in turn
        size = 16 if rect.height > 50 else 14
        ui.arrowhead((rect.x + 30, rect.y), -1.571, 18, palette.PAPER)
        ui.box(rect, palette.PAPER)
        count = min(int(rect.height / size / LINE_HEIGHT), len(ui.wrap(words, size, rect.width - 24, "SemiBold")))
        place = Rect.around(rect.centre, rect.width - 24, count * size * LINE_HEIGHT + 1)
        ui.paragraph(words, place, size, palette.INK, "SemiBold")

    def _draw_description(self, ui: Ui, box: Rect) -> None:
        """Draw as many whole sentences of the description as fit. Pointing at them gives it all."""
        stage, room = self.view.scene.stage, Rect(box.x + 10, box.y + 3, box.width - 20, box.height - 4)
        words = stage.description or "Point at a cheat to read what it does."
        while ". " in words and len(ui.wrap(words, 13, room.width)) * 13 * LINE_HEIGHT > room.height:
            words = words[: words.rindex(". ") + 1]
        ui.box(box, palette.NIGHT)
        ui.paragraph(words, room, 13, palette.MUTED)
        if stage.description:
            ui.tip(box, stage.description, stage.title)

    def draw_cheats(self, ui: Ui, scene: Scene, area: Rect, tight: bool) -> float:
        """Draw the cheats and their countdowns, and return the y at which they end."""
        rules = {cheat.key: cheat.rule for cheat in self.boss.cheats}
        due = {countdown.cheat: countdown for countdown in scene.status.countdowns}
        keys = list(rules | due)
        columns = min(len(keys), _CHIPS_IN_A_ROW) if tight and len(keys) > _FEW_CHEATS else 1
        for place, key in enumerate(keys):
            row, column = divmod(place, columns)
            rect = Rect(area.x, area.y + row * _ROW, area.width, _ROW - 3).columns(columns, 4)[column]
            countdown, title = due.get(key, Countdown(key)), cheat_title(scene.stage, key)
            when = f"{describe_countdown(countdown).capitalize()}. " if key in due else ""
            if columns > 1:
                self._draw_chip(ui, rect, countdown)
            else:
                self._draw_row(ui, rect, countdown)
            ui.focusable_tip(rect, title, when + (rules.get(key) or _STATES.get(key, "")))
        return area.y + math.ceil(len(keys) / columns) * _ROW + 4

    def _draw_row(self, ui: Ui, row: Rect, due: Countdown) -> None:
        """Draw one cheat's icon, title and countdown, which turns red when one turn is left."""
        middle, words, urgent = row.centre[1], describe_countdown(due), due.turns == 1
        if row.contains(ui.pointer):
            ui.box(row, palette.RAISED, radius=7)
        self._draw_icon(ui, row, due.cheat)
        width = ui.measure(words, 14, "Bold") + 16
        if urgent:
            ui.box(Rect(row.right - width, middle - 11, width, 22), palette.RED, radius=11)
        ui.text(words, (row.right - 8, middle), 14, palette.WHITE if urgent else palette.MUTED, "Bold", 1)
        title = cheat_title(self.view.scene.stage, due.cheat)
        ui.text(title, (row.x + 32, middle), 16, weight="SemiBold", room=row.width - width - 32)

    def _draw_chip(self, ui: Ui, rect: Rect, due: Countdown) -> None:
        """Draw a cheat as an icon with its countdown, shortened if it does not fit."""
        words, urgent, area = describe_countdown(due), due.turns == 1, rect.width - 27
        if ui.measure(words, 13, "Bold") > area:
            count = words.partition(" ")[0]
            if urgent:
                words = "next"
            elif due.turns:
                words = f"in {due.turns}"
            elif count.isdigit():
                words = f"{count} left"
            else:
                words = "now" if due.cheat in _STATES else "waits"
        ui.box(rect, palette.RED if urgent else palette.NIGHT, radius=7)
        self._draw_icon(ui, rect, due.cheat, palette.WHITE if urgent else None)
        ui.text(words, (rect.x + 26, rect.centre[1]), 13, palette.WHITE if urgent else palette.MUTED, "Bold", room=area)

    def _draw_icon(self, ui: Ui, row: Rect, cheat: str, colour: palette.Colour | None = None) -> None:
        """Draw a cheat's icon at the left of its row."""
        place = Rect(row.x + 4, row.centre[1] - 10, 20, 20)
        if own := assets.own_cheat_sprite(cheat, self.view.scene.stage):
            ui.picture(own, place.inset(-2))
        else:
            ui.picture(cheat_overlay.cheat_icon(cheat), place, colour or cheat_overlay.COLOURS.get(cheat, palette.GOLD))

    def _current_taunt(self) -> tuple[str, float]:
        """Return the moment of the boss's latest taunt, and its age in seconds."""
        if (outcome := self.view.scene.status.outcome) and not self.view.is_showing_step:
            return {"black": "victory", "white": "defeat", None: "draw"}[outcome.winner], 0
        moment, age = self.view.animation.last_taunt()
        return moment, age / self.view.speed
