"""The screen on which a duel is fought."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena import controls, move_list
from rogueboard.renderers.window.arena.base_screen import DuelScreen, duel_result_text
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app import recorder, user_data
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening

_COUNTDOWN_STEP_FRAMES = 36  # How long each number of the countdown is shown
_FIGHT_BANNER_FRAMES = 32
_END_BANNERS = {"knockout": "K.O.", "timeout": "TIME", "tie": "TIE"}
_STAT_LABELS = {"hit": "Blows landed", "block": "Blocks", "parry": "Parries", "evade": "Dodges"}


def pause_menu_rect(ui: Ui) -> Rect:
    """Return the pause menu's rectangle, which leaves the HUD visible."""
    return Rect.around((ui.whole.centre[0], ui.whole.centre[1] + 60), 1080, 570)


class DuelPlayScreen(DuelScreen):
    """Plays a duel: the countdown, player input, the pause menu and the result.

    A subclass may change `view_type` and override any public method.
    """

    picks = "Fighters"  # The label of the button that calls `pick`
    beats = 3  # The number that the countdown starts from
    ending_delay = 1.5  # Seconds before the result card appears, so that mashing keys cannot press its buttons
    autosave: Autosave | None = None  # The autosave of the game that the duel is part of

    def __init__(self, host: ScreenHost, duel: Duel) -> None:
        """Seat the players, and rebuild the statistics by replaying the frames already played."""
        super().__init__(host, duel.frame())
        self.duel, self.source = duel, duel.scenario.source
        self.music = duel.scenario.settings.music or self.music
        self.countdown = self.beats * _COUNTDOWN_STEP_FRAMES  # Frames until the fight; negative after that
        self.player_inputs: dict[str, controls.PlayerInput] = {}
        self.tally: Counter[tuple[str, str]] = Counter()  # Counts for the result card, by (side, event kind)
        past = duel.rewound()  # Replaying the inputs recovers the counts of a duel that was resumed.
        self._count_stats(happening for buttons in duel.pressed for happening in past.press(buttons))
        self._on_pad: set[str] = set()  # The sides whose last input came from a gamepad
        self._keys: Set[str] = set()
        self.take_seats()

    def take_seats(self) -> None:
        """Keep a `PlayerInput` for each human side, with the current bindings and gamepads."""
        seats = self.duel.seats
        self.player_inputs = {
            side: self.player_inputs.get(side) or controls.PlayerInput() for side in seats if seats[side] == "human"
        }
        controls.assign_bindings(self.host.profile, self.player_inputs, self.host.gamepads.numbers, self._on_pad)

    @property
    def hero(self) -> str | None:
        """The side of the only human player, or None if there are two or none."""
        return next(iter(self.player_inputs)) if len(self.player_inputs) == 1 else None

    @property
    def over(self) -> bool:
        """Whether the result card is showing."""
        return self.view.ended > self.ending_delay

    def body_of(self, side: str) -> Fighter | None:
        """Return a side's first fighter in the current frame, or None if it has none."""
        return next((fighter for fighter in self.view.frame.fighters if fighter.side == side), None)

    # The fight

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Note the held keys and the players' devices, and run the ticks that are due. Return whether to redraw."""
        self._keys = keys
        self.take_seats()  # A gamepad or a key binding may have changed.
        return super().update(seconds, keys)

    def step(self, keys: Set[str]) -> None:
        """Advance the countdown, or else tick the duel with the players' buttons."""
        if self.beats and self.countdown >= 0 and self.countdown % _COUNTDOWN_STEP_FRAMES == 0:
            self.host.sound_player.play("count" if self.countdown else "fight")
        self.countdown -= 1
        if self.countdown >= 0 or self.duel.outcome:
            for player_input in self.player_inputs.values():
                player_input.forget()
            return
        happenings = self.duel.tick(**{side: self.buttons(side, keys) for side in self.player_inputs})
        self.show(self.duel.frame(), happenings)
        if self.duel.outcome:
            self.finished()
        elif self.autosave and (job := self.autosave.prepare_in_fight(self.duel)):
            self.host.jobs.queue(job)  # A failure is not reported mid-fight; the save after the fight reports it.

    def buttons(self, side: str, keys: Set[str]) -> frozenset[str]:
        """Return a side's buttons for this tick. Up also jumps, unless the piece uses it to fly."""
        held, fighter = self.player_inputs[side].read(keys), self.body_of(side)
        kit = self.view.frame.ring.kit_of(fighter) if fighter else None
        if "up" in held and kit and "jump" not in kit.moves:
            return held | {"jump"}
        return held

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Show a frame and its events, and add the events to the tally."""
        super().show(frame, happenings)
        self._count_stats(happenings)

    def _count_stats(self, happenings: Iterable[Happening]) -> None:
        """Add hits, blocks, parries and dodges to `tally`."""
        for happening in happenings:
            if happening.kind in _STAT_LABELS:
                actor = happening.other if happening.kind == "hit" else happening.fighter
                self.tally["white" if actor == 0 else "black", happening.kind] += 1

    def finished(self) -> None:
        """Play the victory or defeat sound and save. Called on the tick that ends the duel."""
        outcome = self.duel.outcome
        self.host.sound_player.play("victory" if outcome and self.hero in (None, outcome.winner) else "defeat")
        self.remember()

    def remember(self) -> None:
        """Record the players' habits in the Entity's memory, and save the game that the duel is part of."""
        queue_save(self.host, recorder.prepare_leave_duel(self.duel, self.autosave))

    def leave(self) -> None:
        """Save, and write the replay. Writing it when the duel ends would make the last hit stutter."""
        self.remember()
        if self.duel.pressed:
            frame, duel = self.view.frame, self.duel.copy()
            result = duel_result_text(frame, self.hero)[0] if frame.outcome else "unfinished"
            pair = f"{duel.fighter('white').kind} against {duel.fighter('black').kind}"
            words = [duel.ring.boss.name if duel.ring.boss else pair, result]
            self.host.jobs.queue(lambda: duel.replay().save(user_data.dated_path(user_data.REPLAYS, words)))

    def restart(self) -> None:
        """Launch a rematch."""
        self.host.open(self.rematch())

    def pick(self) -> None:
        """Open the fighter selection for a rematch."""
        self.host.open(replace(self.rematch(), picks=True))

    def rematch(self) -> LaunchRequest:
        """Return the request that starts this scenario again."""
        return LaunchRequest(scenario=self.duel.scenario)

    # Input

    def intercept_key(self, name: str) -> bool:
        """Buffer a key that is bound to a player's button. Return whether the key was consumed."""
        side = next((side for side, player_input in self.player_inputs.items() if name in player_input.keys), None)
        if not side or self.paused or self.over:
            return False
        self.player_inputs[side].tap(self.player_inputs[side].keys[name])
        if controls.pad_control(name):
            self._on_pad.add(side)
        else:
            self._on_pad.discard(side)
        return True

    def key(self, name: str, command: bool) -> None:
        """Toggle the pause menu on Escape, or leave if the duel is over. Fighters' keys are polled instead."""
        if name == "ESCAPE" and self.over:
            self.dismiss()
        elif name == "ESCAPE":
            self.pause(not self.paused)

    def dismiss(self) -> None:
        """Leave the result card, as Esc does."""
        self.to_menu()

    def pause(self, paused: bool = True) -> None:
        """Pause or resume. A finished duel cannot be paused."""
        self.paused = paused and not self.duel.outcome

    def lose_focus(self) -> None:
        if self.player_inputs:
            self.pause()

    # Drawing

    def draw(self, ui: Ui) -> None:
        self.view.draw(ui)
        if self.over:
            self.draw_ending(ui)
            return
        if self.paused:
            self.draw_pause(ui)
        else:
            self.draw_footer(ui)
            self.draw_announcement(ui)

    def draw_footer(self, ui: Ui) -> None:
        """Draw each player's key strip and the pause button."""
        area = Rect(ui.whole.centre[0] - 588, ui.whole.bottom - 56, 1176, 46)
        places = area.columns(max(1, len(self.player_inputs)), 80)
        for place, (side, player_input) in zip(places, self.player_inputs.items(), strict=False):
            if fighter := self.body_of(side):
                move_entries = move_list.entries(self.view.frame.ring, fighter.kit or fighter.piece, fighter.flasks)
                move_list.draw_strip(ui, place, move_entries, player_input.labels, player_input.held(self._keys))
        x = area.centre[0] - 22 if len(self.player_inputs) == 2 else area.right - 44
        ui.button(Rect(x, area.y, 44, 44), Button("Pause", self.pause, "pause", "Esc"), icon_only=True)

    def draw_announcement(self, ui: Ui) -> None:
        """Draw the countdown, the "FIGHT" banner or the banner that ends the fight."""
        at, outcome = (ui.whole.centre[0], ui.whole.centre[1] - 70), self.view.frame.outcome
        if outcome:
            draw_outlined_text(ui, _END_BANNERS.get(outcome.reason, "K.O."), at, 120, palette.RED)
        elif self.countdown > 0:
            for words in "FIGHT", *_END_BANNERS.values():  # Cache their textures, off screen, before the fight.
                draw_outlined_text(ui, words, (0, -ui.whole.height), 120, palette.INK)
            draw_outlined_text(ui, str(math.ceil(self.countdown / _COUNTDOWN_STEP_FRAMES)), at, 120, palette.PAPER)
            for side in self.player_inputs:
                self.view.label_fighter(ui, side, "YOU" if self.hero else side.upper())
        elif self.beats and self.countdown > -_FIGHT_BANNER_FRAMES:
            draw_outlined_text(
                ui, "FIGHT", at, 120, palette.GOLD, min(1, 3 + 3 * self.countdown / _FIGHT_BANNER_FRAMES)
            )

    def draw_pause(self, ui: Ui) -> None:
        """Draw the pause menu, with both fighters' move lists."""
        ui.begin_modal(0.55)
        duel_info = self.view.frame.ring
        fighters = [
            fighter for side in SIDE_COLOURS if (fighter := self.body_of(side)) and fighter.piece in duel_info.kits
        ]
        card = pause_menu_rect(ui)
        area = ui.card(card)
        ui.text("Paused", (area.x, area.y + 12), 30, weight="Bold")
        ui.text(self.pause_note(), (area.right, area.y + 14), 14, palette.MUTED, align=1)
        for place, fighter in zip(Rect(area.x, area.y + 50, area.width, 0).columns(2, 44), fighters, strict=False):
            kit, player_input = duel_info.kits[fighter.kit or fighter.piece or ""], self.player_inputs.get(fighter.side)
            name, colour = kit.key.title(), SIDE_COLOURS[fighter.side]
            if fighter.side in duel_info.staging.appearances:  # A boss who mirrors a piece is listed as that piece.
                name = duel_info.name_of(fighter)
            width = ui.text(name, (place.x, place.y + 12), 21, colour, "Black", room=0.6 * place.width)
            ui.text(kit.role, (place.x + width + 10, place.y + 14), 15, palette.MUTED, "SemiBold")
            move_entries = [
                entry._replace(title=duel_info.title_of(entry.move, fighter)) if entry.move else entry
                for entry in move_list.entries(duel_info, kit.key, fighter.flasks)
            ]
            move_list.draw_list(
                ui, place._replace(y=place.y + 38), move_entries, player_input.labels if player_input else {}
            )
        buttons = [
            Button("Go on", partial(self.pause, False), "play", primary=True),
            *self.pause_buttons(),
            self.host.rules_button(),
            self.host.settings_button(),
            Button("Menu", self.to_menu, "menu"),
        ]
        ui.row(Rect(area.x, area.bottom - 50, area.width, 50), buttons)
        for tip in self.view.tips:  # While paused, the keyboard can focus the HUD's tooltips.
            if tip.over.bottom < card.y:
                ui.focusable_tip(*tip)

    def pause_note(self) -> str:
        """Return the small text in the corner of the pause menu."""
        return f"Seed {self.duel.seed}  ·  {self.view.frame.ring.title}"

    def pause_buttons(self) -> list[Button]:
        """Return the pause menu's buttons that are particular to this kind of duel."""
        return [Button("Start again", self.restart, "restart"), Button(self.picks, self.pick, "duel")]

    def draw_ending(self, ui: Ui) -> None:
        """Draw the result card: the winner, both sides' counts and `ending_buttons`."""
        headline, reason, colour = duel_result_text(self.view.frame, self.hero)
        area = ui.card(Rect.around((ui.whole.centre[0], ui.whole.centre[1] - 85), 560, 310), colour)
        middle = area.centre[0]
        ui.text(headline, (middle, area.y + 22), 48, colour, "Black", 0.5)
        ui.text(reason, (middle, area.y + 68), 18, align=0.5, room=area.width)
        for row, (kind, title) in enumerate(_STAT_LABELS.items()):
            y = area.y + 108 + 24 * row
            ui.text(title, (middle, y), 15, palette.MUTED, align=0.5)
            for side, dx in ("white", -100), ("black", 100):
                ui.text(str(self.tally[side, kind]), (middle + dx, y), 17, SIDE_COLOURS[side], "Bold", 0.5)
        ui.row(Rect(area.x, area.bottom - 50, area.width, 50), self.ending_buttons())

    def ending_buttons(self) -> list[Button]:
        """Return the buttons shown when the duel is over: the menu, choosing again, and a restart."""
        again = Button("Fight again", self.restart, "restart", primary=True)
        return [Button("Menu", self.to_menu, "menu"), Button(self.picks, self.pick, "duel"), again]
