"""Measures the music: `python -m tools.music` prints each track's loudness, peak, seam and clashes.

With a folder, it also writes each track there as a WAV file that plays the loop twice.
"""

import sys
import wave
from pathlib import Path

import numpy as np
from scipy import signal

from rogueboard.renderers.music.mixdown import render
from rogueboard.renderers.music.score import TRACKS_DIR, read_score
from rogueboard.renderers.music.synth import SAMPLE_RATE

TARGET_LUFS = -19
LONGEST_CLASH = 0.45  # Seconds. A passing note may rub against its chord for this long.
NAMES = "C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"

# The K-weighting filter of ITU-R BS.1770, which gives its coefficients for 48 kHz
METER_RATE = 48_000
K_WEIGHTING = [
    [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585],
    [1, -2, 1, 1, -1.99004745483398, 0.99007225036621],
]


def scores():
    """Return every track's score by name."""
    return {path.stem: read_score(path.read_text(encoding="utf-8")) for path in sorted(TRACKS_DIR.glob("*.toml"))}


def measure(samples):
    """Return the integrated loudness in LUFS, the range of the loudness over 3 s in LU, and the peak in dBFS.

    The peak is read at twice the sample rate.
    """
    upsampled = signal.resample_poly(np.ascontiguousarray(samples.T), METER_RATE // SAMPLE_RATE, 1, axis=1)
    power = (signal.sosfilt(K_WEIGHTING, upsampled) ** 2).sum(axis=0)
    hop = METER_RATE // 10
    tenths = power[: len(power) // hop * hop].reshape(-1, hop).mean(axis=1)
    blocks = np.convolve(tenths, np.ones(4) / 4, "valid")
    blocks = blocks[blocks > 10 ** ((-70 + 0.691) / 10)]
    loudness = -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())
    short_term = np.convolve(tenths, np.ones(30) / 30, "valid") + 1e-12
    return loudness, 10 * np.log10(short_term.max() / short_term.min()), 20 * np.log10(np.abs(upsampled).max())


def seam(samples):
    """Return the sharpest bend in the wave where the loop joins, over the sharpest in the 10 ms before it.

    A click is a bend that stands out, so a clean loop gives about 1 or less. What follows the join is left out, since
    a drum on the first beat would hide any click.
    """
    bends = np.abs(np.diff(np.concatenate([samples[-SAMPLE_RATE // 100 :], samples[:1]]), 2, axis=0)).max(axis=1)
    return bends[-1] / bends[:-1].max()


def clashes(score):
    """Return a line for each note that is likely to be a mistake.

    A note outside its chord must be in the scale, and be reached or left by step. No two notes may be held a minor
    second or ninth apart.
    """
    found = []
    notes = sorted((note for note in score.notes if note.pitch is not None), key=lambda note: note.start)

    def report(note, fault):
        found.append(f"{note.part}'s {NAMES[note.pitch % 12]} at step {note.start:g} {fault}")

    for part in score.parts:
        line = [note for note in notes if note.part == part]
        for index, note in enumerate(line):
            chords = (c for c in score.chords if c.start < note.start + note.length and note.start < c.end)
            if all(note.pitch % 12 in chord.tones for chord in chords):
                continue
            if note.pitch % 12 not in score.scale:
                report(note, "is in neither the chord nor the scale")
            elif not any(0 < abs(line[(index + way) % len(line)].pitch - note.pitch) <= 2 for way in (-1, 1)):
                report(note, "is outside the chord, and has a leap on both sides")
    sounding = []
    for note in notes:
        sounding = [other for other in sounding if other.start + other.length > note.start]
        for other in sounding:
            overlap = min(note.length, other.start + other.length - note.start) * score.step_seconds
            if abs(note.pitch - other.pitch) % 12 == 1 and overlap > LONGEST_CLASH:
                report(note, f"is held against {other.part}'s {NAMES[other.pitch % 12]}")
        sounding.append(note)
    return found


def write_wave(path, samples):
    """Write the loop twice over as a WAV file."""
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(2 * (samples * 32767).astype(np.int16).tobytes())


def main(folder=None):
    print(f"{'Track':20}Seconds   LUFS  Range   Peak   Seam  Gain for {TARGET_LUFS} LUFS")
    for name, score in scores().items():
        samples = render(score)
        loudness, spread, peak = measure(samples)
        figures = f"{score.seconds:7.1f}{loudness:7.1f}{spread:7.1f}{peak:7.1f}{seam(samples):7.2f}"
        print(f"{name:20}{figures}{score.gain + TARGET_LUFS - loudness:7.1f}", *clashes(score), sep="\n  ")
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)
            write_wave(Path(folder) / f"{name}.wav", samples)


if __name__ == "__main__":
    main(*sys.argv[1:])
