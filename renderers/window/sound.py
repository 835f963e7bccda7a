"""Sound effects, synthesized from sine waves and noise when first needed.

`SoundPlayer` hands each sound to pyglet at the profile's volume.
"""

import io
import random
import sys
import time
import wave
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogueboard.scenarios.app.user_data import Profile

SAMPLE_RATE = 44_100
_MAX_AMPLITUDE = 0.7
_MIN_GAP = 0.05  # A crowd that strikes together makes one sound, not a roar.
# The semitones and the loudness of each variant of a sound that is heard again and again. Signals and tunes have one.
_VARIANTS = (0, 1), (-1.3, 0.95), (0.7, 0.85), (1.5, 0.9)
VARIED = {"move", "step", "bump", "hit", "death", "swing", "shoot", "capture", "smash", "block", "jump", "roll"}


class Note(NamedTuple):
    """A fading tone that slides between two pitches, mixed with noise that follows the pitch."""

    start: float
    seconds: float
    pitch: float
    end_pitch: float
    loudness: float = 1.0
    noise_share: float = 0.0


def _tune(gap: float, *pitches: float) -> list[Note]:
    """Return notes of these pitches, `gap` seconds apart. The last rings longer."""
    lengths = [2.2 * gap] * (len(pitches) - 1) + [6 * gap]
    return [Note(index * gap, lengths[index], pitch, pitch, 0.5) for index, pitch in enumerate(pitches)]


SOUNDS = {
    "click": [Note(0, 0.04, 720, 560, 0.35)],
    "refuse": [Note(0, 0.08, 190, 170, 0.5), Note(0.09, 0.12, 150, 130, 0.5)],
    "move": [Note(0, 0.07, 260, 150, 0.8, 0.35)],
    "step": [Note(0, 0.06, 150, 110, 0.4, 0.5)],
    "bump": [Note(0, 0.12, 110, 60, 0.9, 0.3)],
    "hit": [Note(0, 0.16, 210, 70, 1.0, 0.25), Note(0, 0.07, 2400, 900, 0.6, 0.9)],
    "death": [Note(0.08, 0.45, 520, 90, 0.55, 0.2), Note(0.08, 0.4, 900, 200, 0.3, 1.0)],
    "warn": [Note(0, 0.09, 880, 880, 0.35), Note(0.1, 0.18, 1175, 1175, 0.35)],
    "swing": [Note(0, 0.16, 700, 3200, 0.55, 1.0)],
    "shoot": [Note(0, 0.18, 1500, 380, 0.45, 0.4)],
    "capture": [Note(0, 0.4, 130, 42, 1.0, 0.2), Note(0, 0.22, 3000, 500, 0.6, 1.0)],
    "spawn": [Note(0, 0.3, 110, 330, 0.5, 0.3)],
    "cheat": [Note(0, 0.16, 233, 233, 0.6), Note(0.14, 0.5, 330, 311, 0.6), Note(0.14, 0.5, 165, 156, 0.5)],
    "gallop": [Note(start, 0.05, 420, 240, 0.6, 0.4) for start in (0, 0.07, 0.16)],
    "rumble": [Note(start, 0.4, 90, 50, 0.9, 0.8) for start in (0, 0.2, 0.45)],
    "blast": [Note(0, 0.6, 120, 30, 1.0, 0.5), Note(0, 0.4, 1800, 200, 0.8, 1.0)],
    "rewind": [Note(start, 0.2, 300, 1400, 0.35, 0.2) for start in (0, 0.18, 0.36)],
    "spell": [*_tune(0.05, 523, 784, 1047, 1568), Note(0, 0.5, 196, 392, 0.35, 0.2)],
    "chime": _tune(0.04, 1175, 1568),
    "ice": [
        Note(start, 0.16, pitch, 0.9 * pitch, 0.3, 0.5) for start, pitch in ((0, 2600), (0.05, 3400), (0.11, 2900))
    ],
    "smash": [Note(0, 0.28, 150, 42, 1.0, 0.3), Note(0, 0.12, 2000, 500, 0.8, 0.95)],
    "block": [Note(0, 0.07, 520, 380, 0.7, 0.45), Note(0, 0.1, 1240, 1180, 0.3, 0.2)],
    "parry": [Note(0, 0.5, 1760, 1750, 0.5), Note(0, 0.4, 2637, 2630, 0.35), Note(0, 0.05, 5000, 3000, 0.6, 1.0)],
    "jump": [Note(0, 0.1, 240, 520, 0.4, 0.2)],
    "roll": [Note(0, 0.22, 900, 260, 0.4, 1.0)],
    "warp": [Note(0, 0.16, 400, 2200, 0.4, 0.15)],
    "count": [Note(0, 0.16, 587, 587, 0.45)],
    "fight": [Note(0, 0.6, 1175, 1175, 0.4), Note(0, 0.7, 147, 140, 0.8, 0.15)],
    "tell": [Note(0, 0.22, 300, 620, 0.35, 0.3)],
    "peril": [Note(0, 0.3, 740, 740, 0.5), Note(0, 0.3, 784, 784, 0.5), Note(0, 0.3, 98, 92, 0.6)],
    "release": [Note(0, 0.14, 2100, 2600, 0.5, 0.15)],
    "pillar": [Note(0, 0.5, 180, 900, 0.7, 0.9), Note(0, 0.4, 80, 55, 0.7)],
    "seen": [Note(0, 0.06, 1319, 1319, 0.3), Note(0.07, 0.06, 932, 932, 0.3), Note(0.14, 0.4, 659, 622, 0.35)],
    "toll": [Note(0, 1.6, pitch, pitch, loudness) for pitch, loudness in ((110, 0.8), (262, 0.4), (443, 0.25))],
    "phase": [Note(0, 1.0, 55, 165, 0.9, 0.4), Note(0, 1.0, 78, 233, 0.6), Note(0, 0.4, 2400, 300, 0.5, 1.0)],
    "promote": _tune(0.06, 659, 831, 988, 1319),
    "victory": _tune(0.12, 392, 523, 659, 784, 1047),
    "defeat": _tune(0.2, 330, 311, 262, 196),
    "fanfare-march": [*_tune(0.16, 196, 196, 233, 294), Note(0, 0.9, 98, 92, 0.6, 0.2)],
    "fanfare-gallop": _tune(0.11, 523, 659, 784, 659, 784, 784, 1047),
    "fanfare-sail": [*_tune(0.15, 294, 440, 440, 392, 349, 330, 294), Note(0, 1.4, 500, 200, 0.3, 1.0)],
    "fanfare-tumble": [*_tune(0.09, 784, 740, 698, 740, 698, 659, 622, 587), Note(0.8, 0.35, 400, 1400, 0.4)],
    "fanfare-descend": [*_tune(0.24, 147, 147, 220, 294), *_tune(0.24, 220, 220, 294, 440)],
    "laugh": [Note(0.17 * count, 0.15, 300 - 22 * count, 210 - 18 * count, 0.7, 0.25) for count in range(5)],
    "triumph": [*_tune(0.14, 523, 523, 523, 659, 784, 659, 784, 1047), *_tune(0.245, 262, 330, 392, 392, 523)],
}


def variants(name: str) -> range:
    """Return the numbers of a sound's variants."""
    return range(len(_VARIANTS) if name in VARIED else 1)


def synthesize(name: str, volume: int = 100, variant: int = 0) -> NDArray[np.int16]:
    """Return a sound's 16-bit samples. `volume` is a percentage. It is squared, so that equal steps sound equal."""
    notes, generator = SOUNDS[name], np.random.default_rng(variant)
    semitones, loudness = _VARIANTS[variant]
    mixed = np.zeros(int(SAMPLE_RATE * max(note.start + note.seconds for note in notes)) + 2)
    for note in notes:
        age = np.linspace(0, 1, int(SAMPLE_RATE * note.seconds))
        cycles = np.cumsum(note.pitch * (note.end_pitch / note.pitch) ** age) * 2 ** (semitones / 12) / SAMPLE_RATE
        tone = 0.8 * np.sin(2 * np.pi * cycles) + 0.2 * np.sin(6 * np.pi * cycles)
        knots = np.arange(int(4 * cycles[-1]) + 2)
        noise = np.interp(4 * cycles, knots, generator.uniform(-1, 1, len(knots)))
        envelope = np.minimum(1, age * note.seconds / 0.003) * (1 - age) ** 2  # The short rise avoids a click.
        sound = note.loudness * envelope * ((1 - note.noise_share) * tone + note.noise_share * noise)
        mixed[int(SAMPLE_RATE * note.start) :][: len(sound)] += sound
    return np.asarray(np.tanh(mixed) * loudness * _MAX_AMPLITUDE * (volume / 100) ** 2 * 32767, np.int16)


@lru_cache(len(_VARIANTS) * len(SOUNDS))
def _wave_file(name: str, volume: int, variant: int) -> bytes:
    """Return a sound as a WAV file."""
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(synthesize(name, volume, variant).tobytes())
    return content.getvalue()


@lru_cache(len(_VARIANTS) * len(SOUNDS))
def _source(name: str, volume: int, variant: int) -> Any:
    """Return a sound as a pyglet source."""
    from pyglet import media

    return media.load(f"{name}.wav", io.BytesIO(_wave_file(name, volume, variant)), streaming=False)


def _has_no_device() -> bool:
    """Return whether pyglet has fallen back on its silent driver, which it does without a word."""
    from pyglet import media

    return type(media.get_audio_driver()).__name__ == "SilentDriver"  # type: ignore[no-untyped-call]


class SoundPlayer:
    """Plays sound effects at the profile's volume. While muted, it does not open the sound device."""

    def __init__(self, profile: Profile, warn: Callable[[str], object]) -> None:
        self._profile, self._warn = profile, warn
        self.last_played: dict[str, float] = {}
        self._last_variant: dict[str, int] = {}
        self._failure = ""
        self.is_held = False  # Whether sounds are dropped until `prepare`, so that none delays the first frames

    @property
    def problem(self) -> str:
        """Why there is no sound, in a sentence for the player, or an empty string."""
        if self._try(_has_no_device):
            libraries = " through PulseAudio or OpenAL" if sys.platform == "linux" else ""
            return f"There is no sound: no sound device could be opened{libraries}."
        return self._failure

    def synthesize_all(self) -> None:
        """Do the slow part of `prepare`. It is safe on any thread."""
        if sys.platform == "linux" and self._profile.volume and not self._profile.muted:
            # There pyglet runs programs to find its libraries. Other systems tie a device to the thread that opens it.
            with suppress(Exception):  # `prepare` meets the failure again, and reports it.
                import_module("pyglet.media")
        for name in () if self._profile.muted else SOUNDS:
            for variant in variants(name):
                _wave_file(name, self._profile.volume, variant)

    def prepare(self) -> None:
        """Open the device and load every sound, so that none delays a frame when it is first played."""
        self.is_held = False
        for name in SOUNDS:
            for variant in variants(name):
                self._try(partial(_source, name, self._profile.volume, variant))
        if self.problem:
            self._warn(self.problem)

    def play(self, name: str) -> None:
        """Play a sound, unless it has only just been played. No variant comes twice in a row."""
        now = time.perf_counter()
        is_due = now >= self.last_played.get(name, 0) + _MIN_GAP
        variant = random.choice([each for each in variants(name) if each != self._last_variant.get(name)] or [0])
        if is_due and not self.is_held and self._try(lambda: _source(name, self._profile.volume, variant).play()):
            self.last_played[name], self._last_variant[name] = now, variant

    def _try(self, work: Callable[[], object]) -> object:
        """Return the work's result, or None if the sound is off or has failed."""
        if self._profile.muted or not self._profile.volume or self._failure:
            return None
        return self.guard(work)

    def guard(self, work: Callable[[], object]) -> object:
        """Return the result of work that uses the device. If it fails, tell the player, and turn all sound off."""
        try:
            return work()
        except Exception as error:  # Drivers fail in many ways, and the game is whole without them.
            self._failure = f"There is no sound: the sound device failed ({str(error) or type(error).__name__})."
            self._warn(self._failure)
            return None
