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

_COUNTDOWN_STEP_FRAMES, _FIGHT_BANNER_FRAMES = (
    36,
    32,
)  # Frames that a number of the countdown is shown for, and that "Fight" is
_END_BANNERS = {"knockout": "K.O.", "timeout": "TIME", "tie": "TIE"}
_STAT_LABELS = {"hit": "Blows landed", "block": "Blocks", "parry": "Parries", "evade": "Dodges"}


def pause_menu_rect(ui: Ui) -> Rect:
    """It leaves the bars in sight."""
    return Rect.around((ui.whole.centre[0], ui.whole.centre[1] + 60), 1080, 570)


class DuelPlayScreen(DuelScreen):
    """A subclass may change `view_type`, and any method without an underscore."""

    picks = "Fighters"  # What `pick` lets the player choose
    beats = 3  # Of the countdown
    ending_delay = 1.5  # Seconds. Until then the fight's keys do nothing, so that mashing presses no button.
    autosave: Autosave | None = None  # That of the game which the duel is part of

    def __init__(self, host: ScreenHost, duel: Duel) -> None:
        super().__init__(host, duel.frame())
        self.duel, self.source = duel, duel.scenario.source
        self.countdown = self.beats * _COUNTDOWN_STEP_FRAMES  # Frames until the fight begins; it goes on below 0
        self.player_inputs: dict[str, controls.PlayerInput] = {}
        self.tally: Counter[tuple[str, str]] = Counter()  # By side and happening
        past = duel.rewound()
        self._count(happening for buttons in duel.pressed for happening in past.press(buttons))
        self._on_pad: set[str] = set()  # Who last touched a gamepad
        self._keys: Set[str] = set()
        self.take_seats()

    def take_seats(self) -> None:
        seats = self.duel.seats
        self.player_inputs = {
            side: self.player_inputs.get(side) or controls.PlayerInput() for side in seats if seats[side] == "human"
        }
        controls.assign_bindings(self.host.profile, self.player_inputs, self.host.gamepads.numbers, self._on_pad)

    @property
    def hero(self) -> str | None:
        return next(iter(self.player_inputs)) if len(self.player_inputs) == 1 else None

    @property
    def over(self) -> bool:
        """Whether the ending is on show."""
        return self.view.ended > self.ending_delay

    def body_of(self, side: str) -> Fighter | None:
        return next((fighter for fighter in self.view.frame.fighters if fighter.side == side), None)

    # The fight

    def update(self, seconds: float, keys: Set[str]) -> bool:
        self._keys = keys
        self.take_seats()  # A pad may have come or gone, or a key been changed.
        return super().update(seconds, keys)

    def step(self, keys: Set[str]) -> None:
        if self.beats and self.countdown >= 0 and self.countdown % _COUNTDOWN_STEP_FRAMES == 0:
            self.host.speaker.play("count" if self.countdown else "fight")
        self.countdown -= 1
        if self.countdown >= 0 or self.duel.outcome:
            for hand in self.player_inputs.values():
                hand.forget()
            return
        happenings = self.duel.tick(**{side: self.buttons(side, keys) for side in self.player_inputs})
        self.show(self.duel.frame(), happenings)
        if self.duel.outcome:
            self.finished()
        elif self.autosave and (job := self.autosave.prepare_in_fight(self.duel)):
            self.host.jobs.queue(job)  # A warning would cover the fight. The save after it gives one.

    def buttons(self, side: str, keys: Set[str]) -> frozenset[str]:
        """Up jumps too, as players expect, for a piece that has no flight to spend it on."""
        held, body = self.player_inputs[side].read(keys), self.body_of(side)
        kit = self.view.frame.ring.kits.get(body.piece or "") if body else None
        return held | {"jump"} if "up" in held and kit and "jump" not in kit.moves else held

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        super().show(frame, happenings)
        self._count(happenings)

    def _count(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            if happening.kind in _STAT_LABELS:
                doer = happening.other if happening.kind == "hit" else happening.fighter
                self.tally["white" if doer == 0 else "black", happening.kind] += 1

    def finished(self) -> None:
        """The rules have just named a winner."""
        outcome = self.duel.outcome
        self.host.speaker.play("victory" if outcome and self.hero in (None, outcome.winner) else "defeat")
        self.remember()

    def remember(self) -> None:
        """Tell the Entity how the people fought, and save the game that the duel is part of."""
        queue_save(self.host, recorder.prepare_leave_duel(self.duel, self.autosave))

    def leave(self) -> None:
        """The replay is written only now, as the work would make the last blow stutter."""
        self.remember()
        if self.duel.pressed:
            frame, duel = self.view.frame, self.duel.copy()
            result = duel_result_text(frame, self.hero)[0] if frame.outcome else "unfinished"
            words = [duel.fighter("white").kind, "v", duel.fighter("black").kind, result]
            self.host.jobs.queue(lambda: duel.replay().save(user_data.dated_path(user_data.REPLAYS, words)))

    def restart(self) -> None:
        self.host.open(self.rematch())

    def pick(self) -> None:
        self.host.open(replace(self.rematch(), picks=True))

    def rematch(self) -> LaunchRequest:
        return LaunchRequest(scenario=self.duel.scenario)

    # Input

    def intercept_key(self, name: str) -> bool:
        side = next((side for side, hand in self.player_inputs.items() if name in hand.keys), None)
        if not side or self.paused or self.over:
            return False
        self.player_inputs[side].tap(self.player_inputs[side].keys[name])
        (self._on_pad.add if controls.pad_control(name) else self._on_pad.discard)(side)
        return True

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE" and self.over:
            self.dismiss()
        elif name == "ESCAPE":
            self.pause(not self.paused)

    def dismiss(self) -> None:
        """What Esc does at the ending."""
        self.to_menu()

    def pause(self, paused: bool = True) -> None:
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
        room = Rect(ui.whole.centre[0] - 588, ui.whole.bottom - 56, 1176, 46)
        for place, (side, hand) in zip(
            room.columns(len(self.player_inputs) or 1, 80), self.player_inputs.items(), strict=False
        ):
            if body := self.body_of(side):
                listed = move_list.entries(self.view.frame.ring, body.piece, body.flasks)
                move_list.draw_strip(ui, place, listed, hand.labels, hand.held(self._keys))
        x = room.centre[0] - 22 if len(self.player_inputs) == 2 else room.right - 44
        ui.button(Rect(x, room.y, 44, 44), Button("Pause", self.pause, "pause", "Esc"), icon_only=True)

    def draw_announcement(self, ui: Ui) -> None:
        """The countdown, and the word that ends the fight."""
        at, outcome = (ui.whole.centre[0], ui.whole.centre[1] - 70), self.view.frame.outcome
        if outcome:
            draw_outlined_text(ui, _END_BANNERS.get(outcome.reason, "K.O."), at, 120, palette.RED)
        elif self.countdown > 0:
            for words in "FIGHT", *_END_BANNERS.values():  # Their stamps are made while nothing moves.
                draw_outlined_text(ui, words, (0, -ui.whole.height), 120, palette.INK)
            draw_outlined_text(ui, str(math.ceil(self.countdown / _COUNTDOWN_STEP_FRAMES)), at, 120, palette.PAPER)
            for side in self.player_inputs:
                self.view.label_fighter(ui, side, "YOU" if self.hero else side.upper())
        elif self.beats and self.countdown > -_FIGHT_BANNER_FRAMES:
            draw_outlined_text(
                ui, "FIGHT", at, 120, palette.GOLD, min(1, 3 + 3 * self.countdown / _FIGHT_BANNER_FRAMES)
            )

    def draw_pause(self, ui: Ui) -> None:
        ui.begin_modal(0.55)
        ring = self.view.frame.ring
        bodies = [body for side in SIDE_COLOURS if (body := self.body_of(side)) and body.piece in ring.kits]
        card = pause_menu_rect(ui)
        room = ui.card(card)
        ui.text("Paused", (room.x, room.y + 12), 30, weight="Bold")
        ui.text(self.pause_note(), (room.right, room.y + 14), 14, palette.MUTED, align=1)
        for place, body in zip(Rect(room.x, room.y + 50, room.width, 0).columns(2, 44), bodies, strict=False):
            kit, hand = ring.kits[body.piece or ""], self.player_inputs.get(body.side)
            width = ui.text(kit.key.title(), (place.x, place.y + 12), 21, SIDE_COLOURS[body.side], "Black")
            ui.text(kit.role, (place.x + width + 10, place.y + 14), 15, palette.MUTED, "SemiBold")
            listed = move_list.entries(ring, body.piece, body.flasks)
            move_list.draw_list(ui, place._replace(y=place.y + 38), listed, hand.labels if hand else {})
        buttons = [
            Button("Go on", partial(self.pause, False), "play", primary=True),
            *self.pause_buttons(),
            self.host.rules_button(),
            self.host.settings_button(),
            Button("Menu", self.to_menu, "menu"),
        ]
        ui.row(Rect(room.x, room.bottom - 50, room.width, 50), buttons)
        for tip in self.view.tips:  # There is time to read them now, and the keyboard is free to reach them.
            if tip.over.bottom < card.y:
                ui.focusable_tip(*tip)

    def pause_note(self) -> str:
        return f"Seed {self.duel.seed}  ·  {self.view.frame.ring.title}"

    def pause_buttons(self) -> list[Button]:
        return [Button("Start again", self.restart, "restart"), Button(self.picks, self.pick, "duel")]

    def draw_ending(self, ui: Ui) -> None:
        headline, reason, colour = duel_result_text(self.view.frame, self.hero)
        room = ui.card(Rect.around((ui.whole.centre[0], ui.whole.centre[1] - 85), 560, 310), colour)
        middle = room.centre[0]
        ui.text(headline, (middle, room.y + 22), 48, colour, "Black", 0.5)
        ui.text(reason, (middle, room.y + 68), 18, align=0.5, room=room.width)
        for row, (kind, title) in enumerate(_STAT_LABELS.items()):
            y = room.y + 108 + 24 * row
            ui.text(title, (middle, y), 15, palette.MUTED, align=0.5)
            for side, dx in ("white", -100), ("black", 100):
                ui.text(str(self.tally[side, kind]), (middle + dx, y), 17, SIDE_COLOURS[side], "Bold", 0.5)
        ui.row(Rect(room.x, room.bottom - 50, room.width, 50), self.ending_buttons())

    def ending_buttons(self) -> list[Button]:
        again = Button("Fight again", self.restart, "restart", primary=True)
        return [Button("Menu", self.to_menu, "menu"), Button(self.picks, self.pick, "duel"), again]
