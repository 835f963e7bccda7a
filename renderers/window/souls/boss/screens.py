"""The screens that play a boss fight and play back its recording."""

import math
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace

from rogueboard.renderers import palette
from rogueboard.renderers.habit_text import habit_message
from rogueboard.renderers.window.arena.base_screen import TICK_RATE
from rogueboard.renderers.window.arena.controls import pad_control
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.arena.play_screen import DuelPlayScreen, pause_menu_rect
from rogueboard.renderers.window.arena.replay_screen import DuelReplayScreen
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.boss.cutscenes import THROES_SECONDS, BossCutscenes
from rogueboard.renderers.window.souls.boss.telegraph_help import draw_telegraph_help
from rogueboard.renderers.window.souls.boss.view import BossView
from rogueboard.scenarios.app.greeting import greeting_of
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.view import Frame, Happening

_INTRO_FRAMES = 80
_READY_FRAMES = 30  # From the end of the greeting to the first frame
_RETRY_SECONDS = 2.0  # For the one line that a boss says before another try
_ENDING_SECONDS = 2.4  # For the banner that ends the fight
_RIDDLE_INPUT_DELAY = 0.6  # Seconds for which a new riddle ignores a gamepad, whose buttons are still being mashed
_PAD_IN_A_RIDDLE = "left", "right", "up", "down", "a"
_END_BANNERS = {
    "white": ("VICTORY", palette.GOLD),
    "black": ("YOU ARE SLAIN", palette.RED),
    None: ("OUT OF TIME", palette.ROSE),
}


class BossReplayScreen(DuelReplayScreen):
    """Plays back a recorded boss fight."""

    view_type = BossView


class BossPlayScreen(DuelPlayScreen):
    """Plays a boss fight, with an intro instead of a countdown, riddles, and a result that lists the habits seen."""

    view: BossView
    view_type = BossView
    picks = "Class"
    beats = 0
    ending_delay = _ENDING_SECONDS

    def __init__(self, host: ScreenHost, duel: Duel) -> None:
        """Set up the fight's screen, and announce the boss with a banner and a sound."""
        super().__init__(host, duel)
        self.noticed: Counter[str] = Counter()  # How often the boss has adapted to each habit, by its message
        self._answer: set[str] = set()  # The answer button to press on the next tick
        self._riddle_time = -math.inf
        self._banner_delay = 0.0  # Seconds from the outcome to its banner
        self.view.answer = self.answer if self.player_inputs else None
        self.countdown = _INTRO_FRAMES
        self.view.captions.announce(
            duel.ring.description, self.view.foe.name, self.view.phase_skin.colour, _INTRO_FRAMES / TICK_RATE + 0.6
        )
        host.sound_player.play("toll")
        self._greeting = [happening.words for happening in greeting_of(duel)]
        is_retry, host.last_bosses["arena"] = host.last_bosses.get("arena") == self.view.foe.name, self.view.foe.name
        for words in self._greeting[-1:] if is_retry else self._greeting:
            self.view.captions.say(words, urgent=False)
        for line in self.view.captions.lines if is_retry else ():
            line.seconds = _RETRY_SECONDS
        self.cutscenes = BossCutscenes(self.view, arrives=not (is_retry or duel.pressed))

    @property
    def is_greeting(self) -> bool:
        """Whether the boss is still speaking before the fight, which waits for it."""
        return self.countdown > 0 and bool(self.view.captions.lines)

    def skip_greeting(self) -> None:
        """Cut the boss short, so that the fight begins."""
        self.view.captions.lines.clear()
        self.cutscenes.finish_arrival()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the fight, and the boss's arrival or death."""
        is_running = super().update(seconds, keys)
        if is_running:
            self.cutscenes.update(seconds)
        return is_running

    def step(self, keys: Set[str]) -> None:
        if self.is_greeting:
            self.countdown = max(self.countdown, _READY_FRAMES)
            for banner in self.view.captions.banners:  # The boss's name stays for as long as it speaks.
                banner.seconds = max(banner.seconds, banner.age + _READY_FRAMES / TICK_RATE)
        if self.countdown <= 0:
            self.cutscenes.finish_arrival()
        super().step(keys)

    def finished(self) -> None:
        """Hold the result back until a beaten boss has died."""
        super().finished()
        if self.duel.outcome and self.duel.outcome.winner == "white":
            self._banner_delay = THROES_SECONDS / self.view.pace
            self.ending_delay = self._banner_delay + _ENDING_SECONDS

    def answer(self, number: int) -> None:
        """Answer the riddle on the next tick."""
        self._answer = {f"answer-{number}"}

    def buttons(self, side: str, keys: Set[str]) -> frozenset[str]:
        """Return a side's buttons for this tick, with any pending answer to a riddle, which is pressed only once."""
        answer, self._answer = self._answer, set()
        return super().buttons(side, keys) | answer

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Show a frame and its events, and note when a riddle begins and which habits the boss has noticed."""
        if frame.riddle and not self.view.frame.riddle:
            self._riddle_time = self.view.clock
        super().show(frame, [replace(h, words="") if h.words in self._greeting else h for h in happenings])
        self._greeting = []
        self.noticed.update(habit_message(happening.cause) for happening in happenings if happening.kind == "adapt")

    def intercept_key(self, name: str) -> bool:
        """During a riddle, leave the number keys and the gamepad to its answer buttons. Attack skips a greeting."""
        attacks = any(player.keys.get(name) == "attack" for player in self.player_inputs.values())
        if self.is_greeting and attacks and not self.paused:
            self.skip_greeting()
        if self.view.frame.riddle and not self.paused:
            if name in ("NUM_1", "NUM_2", "NUM_3"):
                self.answer(int(name[-1]))
                return True
            if pad_control(name) in _PAD_IN_A_RIDDLE and self.view.clock > self._riddle_time + _RIDDLE_INPUT_DELAY:
                return False
            if name in ("_1", "_2", "_3"):
                return False
        return super().intercept_key(name)

    def draw_announcement(self, ui: Ui) -> None:
        outcome, (x, y) = self.view.frame.outcome, ui.whole.centre
        if outcome:
            words, colour = _END_BANNERS[outcome.winner]
            alpha = min(1, max(0, 1.5 * (self.view.ended - self._banner_delay)))
            draw_outlined_text(ui, words, (x, y - 70), 84, colour, alpha)
        elif self.countdown > 0:
            for words, colour in _END_BANNERS.values():  # Cache their textures, off screen, before the fight.
                draw_outlined_text(ui, words, (x, -y), 84, colour)
            if self.is_greeting:
                ui.button(
                    Rect.around((x, y + 40), 180, 46), Button("Begin the fight", self.skip_greeting, primary=True)
                )

    def draw_pause(self, ui: Ui) -> None:
        """Draw the pause menu, with the guide to telegraphs unless the boss copies a piece."""
        super().draw_pause(ui)
        # A boss that copies a piece has its move list there instead.
        if not ((boss := self.body_of("black")) and boss.piece):
            x, y = pause_menu_rect(ui).centre
            draw_telegraph_help(ui, Rect(x + 22, y - 209, 492, 400))

    def draw_ending(self, ui: Ui) -> None:
        frame, name = self.view.frame, self.view.foe.name
        assert frame.outcome
        headline, colour = _END_BANNERS[frame.outcome.winner]
        left, most = frame.health["black"]
        habits = self.noticed.most_common(4)
        area = ui.card(Rect(ui.whole.centre[0] - 310, 218, 620, 226 + 24 * len(habits)), colour)
        middle, y = area.centre[0], area.y + 96
        ui.text(headline.capitalize(), (middle, area.y + 16), 44, colour, "Black", 0.5)
        words = f"{name} had {math.ceil(100 * left / most)}% left." if left > 0 else f"{name} falls."
        ui.text(words, (middle, area.y + 60), 18, align=0.5, room=area.width)
        ui.text("WHAT IT SAW" if habits else "IT FOUND NO HABIT TO USE", (middle, y), 12, palette.MUTED, "Bold", 0.5)
        for row, (habit, count) in enumerate(habits, 1):
            words = f"{habit}  ×{count}" if count > 1 else habit
            ui.text(words, (middle, y + 24 * row), 16, weight="SemiBold", align=0.5)
        ui.row(Rect(area.x, area.bottom - 50, area.width, 50), self.ending_buttons())
