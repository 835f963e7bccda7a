"""The column beside a game of chess: the opponent, its cheats and when they are due, and the moves."""

from collections.abc import Callable, Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window import omens
from rogueboard.renderers.window.board import BoardView
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.panel import Moment, Panel
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.scoresheet import Scoresheet
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.narrator import CHEAT_TITLES, countdown_words, goal_of, prompt_line, verdict
from rogueboard.scenarios.scene import Boss, Scene, Unit

_PORTRAIT, _CHEAT_ROW, _BUBBLE = 112, 28, 62
_MOOD_SECONDS, _TAUNT_SECONDS = 3, 9
_STATES = {
    "invulnerable": "His king cannot be taken or checked until it lands, but it still attacks.",
    "freeze": "He will miss his next turn, unless he is in check.",
}
_SORE = ("check", "loss", "defeat", "skip", "freeze")


class ChessPanel(Panel):
    def __init__(self, view: BoardView, look_at: Callable[[int], None]) -> None:
        super().__init__()
        self.view, self._look_at = view, look_at
        self.sheet = Scoresheet()
        self.shown = 0  # The step whose position is on the board

    def note(self, moment: Moment) -> None:
        self.sheet.note(moment)
        self.shown = moment.step

    def scroll(self, notches: float) -> None:
        self.sheet.scroll(notches)

    def draw(
        self, ui: Ui, scene: Scene, hovered: Unit | None, minimap: Minimap, buttons: Sequence[Button], footer: str
    ) -> None:
        room = self.draw_frame(ui, buttons, footer)
        (x, y, width, _), boss, performing = room, scene.stage.boss, self.view.performing
        # Until the board has played a step out, the panel gives none of it away.
        told = self.sheet.moments[self.shown - 1].scene if performing and self.shown else scene
        rule = ""
        if boss:
            self._portrait(ui, scene, boss, Rect(x, y - 6, width, _PORTRAIT))
            bubble = Rect(x, y + _PORTRAIT, width, _BUBBLE)
            y, rule = self._countdowns(ui, told, boss, Rect(x, bubble.bottom + 8, width, _CHEAT_ROW))
            self._speech(ui, scene, boss, bubble)
        else:
            y = self._players(ui, scene, room)
        self._state(ui, told, performing, Rect(x, y + 6, width, 34))
        y = self.draw_minimap(ui, scene, minimap, Rect(x, y + 46, width, room.bottom - y - 46))
        self.log = Rect(x, y + 2, width, min(room.bottom, ui.toast_top) - y - 2)
        self.sheet.draw(ui, self.log, self.shown, performing, self._look_at)
        if rule:
            height = len(ui.wrap(rule, 15, width - 24)) * 20 + 22
            ui.box(card := Rect(x, y, width, height), palette.PAPER)
            ui.paragraph(rule, card.inset(11)._replace(height=height), 15, palette.INK)

    def _on_its_mind(self, scene: Scene) -> tuple[str, float]:
        """What the boss last had something to say about, and how long ago."""
        if (outcome := scene.status.outcome) and not self.view.performing:
            return {"black": "victory", "white": "defeat", None: "draw"}[outcome.winner], 0
        return self.view.theatre.last_remark()

    def _portrait(self, ui: Ui, scene: Scene, boss: Boss, rect: Rect) -> None:
        moment, age = self._on_its_mind(scene)
        lit = age < _MOOD_SECONDS and moment not in ("", "start", "draw")
        mood = "" if not lit else "-beaten" if moment in _SORE else "-gloating"
        ui.picture(f"boss-{boss.portrait}{mood}", Rect(rect.x - 4, rect.y, _PORTRAIT, _PORTRAIT))
        left, width = rect.x + _PORTRAIT + 8, rect.width - _PORTRAIT - 8
        size = 28 if ui.measure(boss.name, 28, "Bold") <= width else 18
        ui.text(boss.name, (left, rect.y + 24), size, weight="Bold", room=width)
        ui.paragraph(goal_of(scene), Rect(left, rect.y + 46, width, 64), 15, palette.GOLD, "SemiBold")

    def _speech(self, ui: Ui, scene: Scene, boss: Boss, rect: Rect) -> None:
        theatre = self.view.theatre
        moment, age = self._on_its_mind(scene)
        lines = boss.taunts.get(moment, ())
        if lines and age < _TAUNT_SECONDS:
            words = lines[theatre.remarks.count(moment) % len(lines) - 1]
            ui.arrowhead((rect.x + 52, rect.y), -1.571, 18, palette.PAPER)
            ui.box(rect, palette.PAPER)
            count = min(2, len(ui.wrap(words, 16, rect.width - 24, "SemiBold")))
            ui.paragraph(words, Rect.around(rect.centre, rect.width - 24, count * 22), 16, palette.INK, "SemiBold")
        else:
            ui.box(rect, palette.NIGHT)
            words = scene.stage.description or "Point at a cheat to read what it does."
            ui.paragraph(words, Rect(rect.x + 12, rect.y + 5, rect.width - 24, rect.height - 6), 13, palette.MUTED)

    def _countdowns(self, ui: Ui, scene: Scene, boss: Boss, row: Rect) -> tuple[float, str]:
        """Answers with where they end, and with the rule of the one under the pointer."""
        rules, rule = {cheat.key: cheat.rule for cheat in boss.cheats}, ""
        due = {countdown.cheat: countdown for countdown in scene.status.countdowns}
        for key in rules | due:
            colour, middle = omens.COLOURS.get(key, palette.GOLD), row.centre[1]
            if row.holds(ui.pointer):
                rule = rules.get(key) or _STATES.get(key, "")
                ui.box(row, palette.RAISED, radius=7)
            ui.picture(omens.icon_of(key), Rect(row.x + 4, middle - 10, 20, 20), colour)
            words, urgent = (countdown_words(due[key]), due[key].turns == 1) if key in due else ("", False)
            width = ui.measure(words, 14, "Bold") + 16
            if urgent:
                ui.box(Rect(row.right - width, row.y + 3, width, row.height - 6), palette.RED, radius=11)
            ui.text(words, (row.right - 8, middle), 14, palette.WHITE if urgent else palette.MUTED, "Bold", 1)
            ui.text(
                CHEAT_TITLES.get(key, key), (row.x + 32, middle), 16, weight="SemiBold", room=row.width - width - 32
            )
            row = row._replace(y=row.bottom)
        return row.y, rule

    def _players(self, ui: Ui, scene: Scene, room: Rect) -> float:
        stage = scene.stage
        y = self.draw_heading(ui, stage, room) + 12
        for place, (side, player) in zip(
            Rect(room.x, y, room.width, 56).columns(2, 8), stage.players.items(), strict=False
        ):
            ui.box(place, palette.RAISED if scene.status.to_move == side else palette.NIGHT)
            ui.picture("king" if side == "white" else "black-king", Rect(place.x + 4, place.y + 5, 46, 46))
            ui.text(side.title(), (place.x + 54, place.y + 18), 17, weight="Bold")
            who = stage.names.get(side) or ("a person" if player == "human" else f"the {player} bot")
            ui.text(who, (place.x + 54, place.y + 38), 14, palette.MUTED, room=place.width - 58)
        return y + 58

    def _state(self, ui: Ui, scene: Scene, performing: bool, rect: Rect) -> None:
        status = scene.status
        if status.outcome:
            words, colour = (
                f"{verdict(status.outcome, scene.stage)[0]}: {status.outcome.reason.replace('-', ' ')}",
                palette.GOLD,
            )
        elif scene.stage.result and self.shown == len(self.sheet.moments) - 1:
            words, colour = f"Result: {scene.stage.result}", palette.GOLD
        else:
            words, colour = prompt_line(status), palette.ROSE if status.check else palette.PAPER
            colour = palette.MUTED if performing else colour
        ui.box(rect, palette.NIGHT)
        ui.text(words, rect.centre, 14 if status.question else 16, colour, "Bold", 0.5, room=rect.width - 12)
