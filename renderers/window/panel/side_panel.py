"""The side panel beside the board.

It has a part for each rule set in play, above the dead units, the log and the buttons.
"""

from collections.abc import Callable, Sequence

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import LINE_HEIGHT
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel import death_recap, goal_list, pockets, relics, scoreboard
from rogueboard.renderers.window.panel.boss_box import BossBox
from rogueboard.renderers.window.panel.event_log import EventLogView
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.renderers.window.panel.minimap import Minimap
from rogueboard.renderers.window.panel.scoresheet import LoggedStep, LogLine, Scoresheet
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.text.death_recap import Death, DeathTracker
from rogueboard.scenarios.text.messages import describe_outcome, goal_of, hero_side, moves_left_text, prompt_line
from rogueboard.scenarios.text.tooltips import has_player_abilities
from rogueboard.scenarios.view import Scene

PANEL_WIDTH = 372

_MAX_IN_A_ROW = 8
_MAX_CHEAT_LINES = 4
_MIN_LOG, _MIN_MAP, _ABOUT, _SHORT_ABOUT, _WAVE = 66, 64, 132, 96, 22
_ROOM_FOR_ABOUT = 230  # The height that the description and the log need together


class SidePanel:
    """Lays out and draws the panel. `look_at` is called with a step when the player clicks a move in the log."""

    def __init__(self, view: BoardView, minimap: Minimap, look_at: Callable[[int], None]) -> None:
        stage, self.view, self.minimap, self._look_at = view.scene.stage, view, minimap, look_at
        self.scoresheet = Scoresheet(scoreboard.in_turn_order(stage.players)) if stage.is_chess else None
        self.sheet = self.scoresheet or EventLogView()  # Whichever log is drawn
        self.death_tracker = DeathTracker()
        self.shown = 0  # The step whose position is on the board
        self.log = Rect(0, 0, 0, 0)
        self.card: tuple[Rect, InfoCard] | None = None  # The card on screen
        self.chosen: Death | None = None  # The death that was chosen by a key or a click
        self.recap: Death | None = None  # The death that is being explained: the chosen one, or one under the pointer
        self.line: LogLine | None = None  # The log's line under the pointer
        # Draws the player's spells from the top of a rectangle, and returns the y at which they end.
        self.controls: Callable[[Ui, Rect], float] = lambda ui, room: room.y
        self.clocks: Callable[[Ui, Rect], None] | None = None  # Draws the chess clocks, if the game has any
        self.pocket_buttons: pockets.PocketButtons = lambda side, kind: (None, False)
        self.pointed: tuple[Rect, InfoCard] | None = None  # The part of the panel under the pointer, and its card
        self._boss = BossBox(view, stage.boss) if stage.boss else None
        self._lists_goals = bool(view.scene.status.goals) and hero_side(stage) != "black"
        self._compact = sum(map(bool, (stage.boss, stage.characters, stage.enemies, len(stage.players) > 2))) > 1

    def note(self, logged: LoggedStep) -> None:
        """Log a step, and forget any after it."""
        self.sheet.note(logged)
        self.death_tracker.note(logged.step, logged.scene, logged.events)
        self.shown = logged.step
        self.chosen = self.chosen if self.chosen and self.chosen.step <= logged.step else None

    @property
    def fallen(self) -> list[Death]:
        """The deaths up to the position on the board. Those of a step that is still being animated are left out."""
        return self.death_tracker.fallen(self.shown - self.view.is_showing_step)

    def choose(self, death: Death | None) -> None:
        """Choose a death to explain, or close it if it is already chosen."""
        self.chosen = None if death is self.chosen else death

    def draw(self, ui: Ui, card: InfoCard | None, buttons: Sequence[Button], footer: str, busy: bool = False) -> None:
        """Draw the panel.

        `card` describes what is under the pointer on the board; while `busy`, it stays clear of the spells.
        """
        room, self.pointed, self.card = self._draw_frame(ui, buttons, footer), None, None
        scene, sheet = self.view.scene, self.sheet
        hide_last_events = self.view.is_showing_step and self.shown > 0
        settled = self.scoresheet.moments[self.shown - 1].scene if hide_last_events and self.scoresheet else scene

        def below(y: float) -> Rect:
            return Rect(room.x, y, room.width, room.bottom - y)

        top = y = (
            self._boss.draw_face(ui, room, self._compact, not self._lists_goals)
            if self._boss
            else self._draw_heading(ui, room)
        )
        if self._boss:
            self._boss.draw_speech(ui, bubble := below(y)._replace(height=42 if self._compact else 60))
            y = bubble.bottom + 5
        if self._lists_goals:
            top = y = goal_list.draw_goals(ui, scene.status.goals, below(y))
        y = self._draw_standings(ui, settled, below(y))
        map_height = _MIN_MAP if self.view.camera.scrolls else 0
        spare = death_recap.ROW_HEIGHT + _MIN_LOG + map_height
        y = free = self.controls(ui, below(y)._replace(height=room.bottom - y - spare))
        about = 0
        if not self._boss and room.bottom - y >= _ROOM_FOR_ABOUT + map_height:
            about = _ABOUT if scene.stage.enemies else _SHORT_ABOUT
            self._draw_description(ui, scene, below(y)._replace(height=about))
            y += about + 8
        elif (wave := scoreboard.next_wave_text(scene)) and room.bottom - y >= spare + _WAVE:
            ui.text(wave, (room.x, y + 8), 15, palette.AMBER, "SemiBold", room=room.width)
            y += _WAVE
        if self.view.camera.scrolls:
            height = max(_MIN_MAP - 4, min(160, room.bottom - y - death_recap.ROW_HEIGHT - _MIN_LOG - 44))
            self.minimap.draw(ui, scene, below(y)._replace(height=height).inset(8))
            ui.tip(self.minimap.rect, "The frame is the part in view. Click to look elsewhere.", "The whole board")
            y += height + 4
        row, deaths = below(y)._replace(height=death_recap.ROW_HEIGHT), self.fallen
        self.recap = death_recap.draw_fallen_row(ui, scene.stage, deaths, self.chosen, row, self.choose)
        foot = toast.y - 4 if (toast := ui.toast.place(room)) else room.bottom
        self.log = Rect(room.x, row.bottom + 5, room.width, foot - row.bottom - 5)
        self.line = sheet.draw(ui, self.log, self.shown, hide_last_events, self._look_at)
        if self.line:
            self.recap = self.line.death_among(deaths)
        if self.recap:
            recap = death_recap.recap_card(self.recap, scene.stage)
            fits = recap.height(ui, room.width, room.height) <= row.y - 8 - top  # Then it hides none of the log.
            self.pointed = self.line.rect if self.line and not fits else row, recap
        elif self.chosen in deaths and self.chosen and not (self.pointed or self.line):
            self.recap, self.pointed = self.chosen, (row, death_recap.recap_card(self.chosen, scene.stage))
        room = room._replace(height=foot - room.y)
        if self.pointed:
            self._place_beside(ui, self.pointed[1], below(top), self.pointed[0])
        elif card:
            self._place(
                ui,
                card,
                below(min(free, room.bottom - _SHORT_ABOUT) if busy else top),
                below(free)._replace(height=about),
            )

    def _place_beside(self, ui: Ui, card: InfoCard, room: Rect, subject: Rect) -> None:
        """Draw a card just above `subject`, or under it if the card needs the greater room there."""
        over, under = subject.y - 8 - room.y, room.bottom - subject.bottom - 8
        if over >= min(under, card.height(ui, room.width, room.height)):
            self._place(ui, card, room._replace(height=over), subject._replace(height=0))
        else:
            room = Rect(room.x, room.bottom - under, room.width, under)
            self._place(ui, card, room, room._replace(height=0))

    def _place(self, ui: Ui, card: InfoCard, room: Rect, slot: Rect) -> None:
        """Draw a card that fills `slot`, and grows down and then up within `room`, so that it never hides the goal."""
        height = max(slot.height, card.height(ui, room.width, room.height))
        rect = Rect(room.x, min(slot.y, room.bottom - height), room.width, height)
        # Cover the row of dead units wholly or not at all.
        if self.log.y - death_recap.ROW_HEIGHT - 7 < rect.bottom < self.log.y <= room.bottom:
            rect = rect._replace(height=self.log.y - rect.y - 3)
        self.card = rect, card
        card.draw(ui, rect)

    def _draw_frame(self, ui: Ui, buttons: Sequence[Button], footer: str) -> Rect:
        """Draw the buttons and the footer, and return the area above them."""
        whole = Rect(
            ui.whole.width - PANEL_WIDTH, 0, PANEL_WIDTH, ui.whole.height
        )  # The background is already its colour.
        room, half = whole.inset(22), (len(buttons) + 1) // 2
        rows, height = ([buttons], 44) if len(buttons) <= _MAX_IN_A_ROW else ([buttons[:half], buttons[half:]], 34)
        top = whole.bottom - 28 - len(rows) * (height + 6)
        for number, row in enumerate(rows):
            ui.row(Rect(room.x, top + number * (height + 6), room.width, height), row, icon_only=True)
        ui.text(footer, (whole.centre[0], whole.bottom - 17), 13, palette.MUTED, align=0.5, room=room.width)
        return room._replace(height=top - 10 - room.y)

    def _draw_heading(self, ui: Ui, room: Rect) -> float:
        """Draw the title and the goal, and return the y at which they end."""
        (x, y, width, _), stage = room, self.view.scene.stage
        small = self._compact or bool(stage.characters)
        size = 19 if ui.measure(stage.title, 28, "Bold") > width else 22 if small else 28
        title = Rect(x, y - 6, width, 30 if small else 54)
        y += ui.paragraph(stage.title, title, size, weight="Bold") - 2
        if stage.description:
            ui.tip(title._replace(height=y - title.y), stage.description, stage.title)
        if self._lists_goals:
            return y + 4
        ui.picture("icon-flag", Rect(x, y + 1, 18, 18), palette.GOLD)
        goal = Rect(x + 26, y, width - 26, 90)
        return y + ui.paragraph(goal_of(self.view.scene), goal, 14 if small else 16, palette.GOLD, "SemiBold") + 10

    def _draw_standings(self, ui: Ui, scene: Scene, room: Rect) -> float:
        """Draw the state of the game under each of its rule sets, and return the y at which that ends."""
        stage, compact, y = scene.stage, self._compact, room.y

        def take(height: float) -> Rect:
            nonlocal y
            y += height + 5
            return Rect(room.x, y - height - 5, room.width, height)

        if self._boss and stage.boss:
            chips = compact or len(stage.boss.cheats) > _MAX_CHEAT_LINES
            y = self._boss.draw_cheats(ui, scene, room._replace(y=y), chips)
        if stage.characters or len(stage.players) > 2:
            for side in scoreboard.in_turn_order(stage.players):
                if (
                    stage.boss
                    and side == "black"
                    and not any(u.character and u.side == side for u in scene.units.values())
                ):
                    continue  # The boss has a part of its own, and nothing to spend points on.
                if pointed := scoreboard.draw_side(ui, scene, side, take(36 if compact else 42)):
                    self.pointed = pointed[0], InfoCard.of_unit(scene, pointed[1])
        elif stage.is_chess and not stage.boss:
            scoreboard.draw_players(ui, scene, take(52))
        if self.clocks:
            self.clocks(ui, take(30 if compact else 40))
        for side in scoreboard.in_turn_order(stage.players):
            if height := relics.height_for(stage, side):
                relics.draw_relics(ui, scene, side, take(height))
        for side in scene.status.pockets:
            pockets.draw_pocket(ui, scene, side, take(pockets.POCKET_HEIGHT), self.pocket_buttons)
        if rows := pockets.counter_rows(scene):
            pockets.draw_counters(ui, rows, take(min(len(rows), pockets.MAX_COUNTERS) * pockets.COUNTER_HEIGHT))
        if scene.status.enemies_left or scene.status.enemies_to_come or not stage.is_chess:
            scoreboard.draw_counters(ui, scene, take(26 if compact or stage.is_chess else 62))
        if stage.is_chess or has_player_abilities(stage) or stage.duels:
            self._draw_status(ui, scene, take(28 if compact else 32))
        return y + 2

    def _draw_status(self, ui: Ui, scene: Scene, rect: Rect) -> None:
        """Draw the line that says whose move it is, or how the game ended."""
        status, sheet = scene.status, self.scoresheet
        if status.outcome:
            headline, reason = describe_outcome(status.outcome, scene.stage)
            fits = ui.measure(f"{headline}. {reason}", 16, "Bold") <= rect.width - 12
            words, colour = f"{headline}. {reason}" if fits else headline, palette.GOLD
        elif scene.stage.result and sheet and self.shown == len(sheet.moments) - 1:
            words, colour = f"Result: {scene.stage.result}", palette.GOLD
        else:
            words, colour = prompt_line(status), palette.ROSE if status.check else palette.PAPER
            if not (scene.stage.is_chess or status.question) and scene.stage.players.get(status.to_move or "") == HUMAN:
                words = "Your move"  # A level has no Black.
            if scene.stage.is_chess and not status.question and (left := moves_left_text(scene)):
                words, colour = f"{words}  ·  {left}", colour if status.check else palette.AMBER
            colour = palette.MUTED if self.view.is_animating else colour
        ui.box(rect, palette.NIGHT, radius=8)
        ui.text(words, rect.centre, 14 if status.question else 16, colour, "Bold", 0.5, room=rect.width - 12)

    def _draw_description(self, ui: Ui, scene: Scene, box: Rect) -> None:
        """Draw the scenario's description or its result, in the box that a card covers when there is one."""
        ui.box(box, palette.NIGHT)
        status, rect = scene.status, box.inset(11)
        last_line = rect.x, rect.bottom - 7
        if status.outcome and not self.view.is_showing_step:
            headline, reason = describe_outcome(status.outcome, scene.stage)
            ui.text(headline, (rect.x, rect.y + 13), 26, palette.GOLD, "Black")
            ui.paragraph(reason, rect._replace(y=rect.y + 34, height=rect.height - 34), 16)
            return
        words, place = scene.stage.description, rect._replace(y=rect.y - 2, height=rect.height - 14)
        size = next(
            (n for n in (15, 14, 13) if len(ui.wrap(words, n, rect.width)) * n * LINE_HEIGHT <= place.height), 12
        )
        ui.paragraph(words, place, size)
        if wave := scoreboard.next_wave_text(scene):
            ui.text(wave, last_line, 15, palette.AMBER, "SemiBold")
        else:
            ui.text("Point at anything to learn what it does.", last_line, 14, palette.MUTED)
