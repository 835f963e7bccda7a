"""`Mixer`: an endless stream of samples that loops one track, and cross-fades to the next."""

from dataclasses import dataclass

import numpy as np

from rogueboard.renderers.music.mixdown import Loop
from rogueboard.renderers.music.synth import SAMPLE_RATE

FADE_FRAMES = int(1.5 * SAMPLE_RATE)
_RESUMABLE = 3  # Tracks keep their place until this many others have played, so a board's goes on after a duel.


@dataclass
class _Voice:
    """A track that is playing, or has lately."""

    loop: Loop
    position: int = 0
    fade: int = 0  # From 0 for silent to FADE_FRAMES


class Mixer:
    """Mixes the tracks. One thread may call `play` while another calls `read`."""

    def __init__(self) -> None:
        # The wanted track and the recent ones, latest last. `play` replaces the pair whole, so no lock is needed.
        self._state: tuple[str, dict[str, _Voice]] = "", {}

    def has(self, track: str) -> bool:
        """Return whether `play` can go back to the track without being given its loop."""
        return track in self._state[1]

    def play(self, track: str, loop: Loop | None = None) -> None:
        """Fade the track in, and all others out. One that the mixer neither has nor is given is silence."""
        voices = dict(self._state[1])
        if track in voices:
            voices[track] = voices.pop(track)
        elif loop is not None:
            voices[track] = _Voice(loop)
        recent = list(voices)[-_RESUMABLE:]
        self._state = track, {name: voice for name, voice in voices.items() if voice.fade or name in recent}

    def read(self, frames: int) -> Loop:
        """Return the next frames of the stream."""
        wanted, voices = self._state
        mix, steps = np.zeros((frames, 2)), np.arange(frames)
        for name, voice in voices.items():
            if name == wanted or voice.fade:
                direction = 1 if name == wanted else -1
                fade = np.clip(voice.fade + direction * steps, 0, FADE_FRAMES)
                gain = np.sin(np.pi / 2 * fade / FADE_FRAMES)  # Two such gains keep the power even.
                mix += gain[:, None] * voice.loop[(voice.position + steps) % len(voice.loop)]
                voice.position = (voice.position + frames) % len(voice.loop)
                voice.fade = min(max(voice.fade + direction * frames, 0), FADE_FRAMES)
        return np.asarray(np.clip(mix.round(), -32768, 32767), np.int16)
