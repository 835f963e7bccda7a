"""Synthesizes single notes. An instrument is a sum of layers, each a wavetable or a band of noise that fades."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 24_000
INSTRUMENTS_PATH = Path(__file__).with_name("instruments.toml")

Samples = NDArray[np.float32]

_TABLE_SIZE = 8192
_HIGHEST_HERTZ = 0.45 * SAMPLE_RATE  # Harmonics above this are left out, or they would alias.
_VIBRATO_HERTZ, _VIBRATO_DELAY = 5.3, 0.4
_SWEEP_SECONDS = 0.03


@dataclass(frozen=True)
class Layer:
    """One component of an instrument's sound."""

    harmonics: tuple[float, ...] = (1,)  # Their amplitudes, from the fundamental up
    noise: tuple[float, ...] = ()  # The lowest and highest frequency, for a layer of noise
    ratio: float = 1  # Its frequency as a multiple of the note's
    gain: float = 1
    decay: float = 0  # The seconds in which it falls to 1/e, or 0 if it is sustained


@dataclass(frozen=True)
class Instrument:
    """A sound that can play any note."""

    layers: tuple[Layer, ...]
    attack: float = 0.004
    release: float = 0.08
    vibrato: float = 0  # Its depth in cents
    hertz: float = 100  # A drum's pitch
    sweep: float = 0  # How far above its pitch a drum starts, as a multiple of it


@cache
def instruments() -> dict[str, Instrument]:
    """Return the instruments by name."""
    found = {}
    for name, table in tomllib.loads(INSTRUMENTS_PATH.read_text(encoding="utf-8")).items():
        layers = [
            Layer(**keys | {key: tuple(keys[key]) for key in keys.keys() & {"harmonics", "noise"}})
            for keys in table["layers"]
        ]
        found[name] = Instrument(**table | {"layers": tuple(layers)})
    return found


def synthesize_note(instrument: Instrument, pitch: int | None, seconds: float) -> Samples:
    """Return a note that is held for `seconds` and then released. It starts and ends at zero."""
    hertz = instrument.hertz if pitch is None else 440 * 2 ** ((pitch - 69) / 12)
    time = np.arange(int((seconds + instrument.release) * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE
    vibrato = np.minimum(1, time / _VIBRATO_DELAY) * np.sin(2 * np.pi * _VIBRATO_HERTZ * time)
    bend = 1 + (2 ** (instrument.vibrato / 1200) - 1) * vibrato + instrument.sweep * np.exp(-time / _SWEEP_SECONDS)
    cycles = np.cumsum(bend, dtype=np.float64) * (hertz / SAMPLE_RATE)
    sound: Samples = np.zeros(len(time), np.float32)
    for layer in instrument.layers:
        if layer.noise:
            wave = np.resize(_noise(*layer.noise), len(time))
        else:
            table = _wavetable(layer.harmonics[: int(_HIGHEST_HERTZ / (hertz * layer.ratio))])
            wave = table[(cycles * (layer.ratio * _TABLE_SIZE)).astype(np.int64) & (_TABLE_SIZE - 1)]
        sound += layer.gain * wave * (np.exp(-time / layer.decay) if layer.decay else 1)
    sound *= np.minimum(1, time / instrument.attack) * np.minimum(1, (time[-1] - time) / instrument.release) ** 2
    return sound


@cache
def _wavetable(harmonics: tuple[float, ...]) -> Samples:
    """Return one cycle of a wave. Its harmonics' phases are spread, which lowers its peak."""
    phase = np.linspace(0, 2 * np.pi, _TABLE_SIZE, endpoint=False)
    wave = np.zeros(_TABLE_SIZE, np.float32)
    for number, amplitude in enumerate(harmonics, 1):
        wave += amplitude * np.sin(number * phase + 0.4 * number**2)
    return wave


@cache
def _noise(low: float, high: float) -> Samples:
    """Return a second of noise between two frequencies, as strong as a sine wave of amplitude 1. It loops."""
    hertz = np.arange(1.0, SAMPLE_RATE // 2 + 1)
    spectrum = np.exp(2j * np.pi * np.random.default_rng(0).random(len(hertz)))
    wave = np.fft.irfft(np.r_[0, spectrum / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4)])
    return np.asarray(wave / wave.std() / np.sqrt(2), np.float32)
