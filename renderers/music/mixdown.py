"""Renders a score to one seamless stereo loop, and keeps it in the cache.

All the slow work is in numpy calls that are short or release the GIL, so a thread can do it beside a window.
"""

import hashlib
import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.jit import cache
from rogueboard.renderers.music.score import Score, read_score, track_path
from rogueboard.renderers.music.synth import INSTRUMENTS_PATH, SAMPLE_RATE, Samples, instruments, synthesize_note

Loop = NDArray[np.int16]  # A row for each frame: left, right

_FOLDER = "music"  # It is pruned alone, so that music never pushes machine code out.
_TAIL = 8 * SAMPLE_RATE  # Room for the last notes' release and reverb
_FFT_SIZE = 1 << 18
_REVERB_GAIN, _REVERB_DELAY = 0.4, 0.02
_REVERB_BAND = 250, 4000  # Hertz. Lower would muddy the bass, and higher would hiss.
_VELOCITY_SPREAD = 0.08  # No player strikes two notes alike.


def load_track(track: str) -> Loop:
    """Return a built-in track's loop from the cache, or render it and store it there."""
    sources = [track_path(track), INSTRUMENTS_PATH, *sorted(Path(__file__).parent.glob("*.py"))]
    key = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:24]
    path = cache.folder() / _FOLDER / f"{track}-{key}.bin"
    if not (content := cache.read(path)):
        samples = render(read_score(track_path(track).read_text(encoding="utf-8")))
        content = (np.clip(samples, -1, 1) * 32767).round().astype(np.int16).tobytes()
        cache.write(path, content)
    return np.frombuffer(content, np.int16).reshape(-1, 2)


def render(score: Score) -> Samples:
    """Return a score's loop, with a row for each frame. What rings on past its end is heard at its start."""
    frames = round(score.seconds * SAMPLE_RATE)
    mix, send = np.zeros((2, frames + _TAIL), np.float32), np.zeros(frames + _TAIL, np.float32)
    for name, part in score.parts.items():
        stem = _render_part(score, name, frames + _TAIL)
        angle = (part.pan + 1) * math.pi / 4
        mix[0] += math.cos(angle) * stem
        mix[1] += math.sin(angle) * stem
        send += part.reverb * stem
    _add_reverb(mix, send, score.reverb_seconds)
    for start in range(frames, frames + _TAIL, frames):
        tail = mix[:, start : start + frames]
        mix[:, : tail.shape[1]] += tail
    return mix[:, :frames].T * np.float32(10 ** (score.gain / 20))


def _render_part(score: Score, name: str, frames: int) -> Samples:
    """Return one part alone, in mono."""
    part, stem = score.parts[name], np.zeros(frames, np.float32)
    sounds: dict[tuple[int | None, float], Samples] = {}
    random = np.random.default_rng(list(name.encode()))
    for note in (note for note in score.notes if note.part == name):
        key = note.pitch, 0 if part.drum else note.length * score.step_seconds
        if key not in sounds:
            sounds[key] = synthesize_note(instruments()[part.instrument], *key)
        gain = 10 ** (part.level / 20) * note.velocity * (1 + random.uniform(-_VELOCITY_SPREAD, _VELOCITY_SPREAD))
        start = round(note.start * score.step_seconds * SAMPLE_RATE)
        stem[start : start + len(sounds[key])] += gain * sounds[key]
    return stem


def _add_reverb(mix: Samples, send: Samples, seconds: float) -> None:
    """Add a hall's echo of `send` to the mix, by convolving it block by block with noise that falls by 60 dB."""
    time = np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    impulse = np.random.default_rng(0).standard_normal((2, len(time))) * 1000 ** (-time / seconds)
    impulse *= np.clip(time / _REVERB_DELAY - 1, 0, 1)
    impulse *= _REVERB_GAIN / np.linalg.norm(impulse[0])
    # The filters are causal, so that nothing wraps round within a block.
    low, high = (1j * np.fft.rfftfreq(_FFT_SIZE, 1 / SAMPLE_RATE) / corner for corner in _REVERB_BAND)
    response = (np.fft.rfft(impulse, _FFT_SIZE) * low / (1 + low) / (1 + high)).astype(np.complex64)
    block = _FFT_SIZE - len(time)
    for start in range(0, len(send), block):
        echo = np.fft.irfft(np.fft.rfft(send[start : start + block], _FFT_SIZE) * response)
        mix[:, start : start + _FFT_SIZE] += echo[:, : len(send) - start]
