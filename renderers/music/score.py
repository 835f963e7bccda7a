"""Reads a track's score from its TOML file into a list of notes. docs/music.md describes the notation."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

TRACKS_DIR = Path(__file__).with_name("tracks")

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_QUALITIES = {"": (0, 4, 7), "m": (0, 3, 7), "dim": (0, 3, 6), "sus": (0, 5, 7), "7": (0, 4, 7, 10)}
_CHORD = re.compile(r"([A-G][#b]?)(|m|dim|sus|7)(?:/([A-G][#b]?))?")
_PITCH = re.compile(r"([A-G][#b]?)(\d)")
_CHORD_TONES = {"1": (0, 0), "3": (1, 0), "5": (2, 0), "8": (0, 12), "10": (1, 12), "12": (2, 12)}  # Index and octave
_DRUM_HITS = {"X": 1.0, "x": 0.6, "o": 0.3}
_SECTION_KEYS = {"name", "chords", "level"}


class Chord(NamedTuple):
    """A chord that lasts from `start` to `end`, in steps. Its tones are pitch classes, with the root first."""

    start: float
    end: float
    tones: tuple[int, ...]
    bass: int


class Note(NamedTuple):
    """A note of one part, timed in steps. Its pitch is a MIDI number, or None for a drum."""

    part: str
    start: float
    length: float
    pitch: int | None
    velocity: float


@dataclass(frozen=True)
class Part:
    """A player in the band."""

    instrument: str
    level: float = 0  # In dB
    pan: float = 0  # From -1 (left) to 1
    reverb: float = 1  # Its share of the track's reverb
    lowest: str = "C3"  # Chords are voiced upwards from this note.
    octave: int = 0  # Moves the notes that are written out
    drum: bool = False


@dataclass(frozen=True)
class Score:
    """One loop of a track."""

    title: str
    scale: frozenset[int]
    step_seconds: float
    steps: int
    gain: float  # In dB
    reverb_seconds: float
    parts: dict[str, Part]
    chords: list[Chord]
    notes: list[Note]

    @property
    def seconds(self) -> float:
        """The length of the loop."""
        return self.steps * self.step_seconds


def track_path(track: str) -> Path:
    """Return the path of a built-in track's score."""
    return TRACKS_DIR / f"{track}.toml"


def read_score(text: str) -> Score:
    """Return the score that a TOML text describes. Raises ValueError if a bar or a chord is malformed."""
    table = tomllib.loads(text)
    bar_steps = table["beats"] * table["steps"]
    parts = {name: Part(**keys) for name, keys in table["part"].items()}
    phrases: dict[str, str] = table.get("phrase", {})
    chords: list[Chord] = []
    notes: list[Note] = []
    start = 0
    for section in table["section"]:
        chord_bars = phrases.get(section["chords"], section["chords"]).split("|")
        bar_starts = range(start, start + bar_steps * len(chord_bars), bar_steps)
        for bar_start, bar in zip(bar_starts, chord_bars, strict=True):
            chords += _read_chords(bar, bar_start, bar_steps)
        for name in (key for key in section if key not in _SECTION_KEYS):
            bars = phrases.get(section[name], section[name]).split("|")
            if len(chord_bars) % len(bars):
                raise ValueError(f"{name} has {len(bars)} bars in {section['name']}, which has {len(chord_bars)}")
            read_bar = _read_drum_bar if parts[name].drum else _read_bar
            for bar_start, bar in zip(bar_starts, cycle(bars)):
                for offset, length, symbol, accent in read_bar(bar, bar_steps):
                    velocity = accent * 10 ** (section.get("level", 0) / 20)
                    note = Note(name, bar_start + offset, length, None, velocity)
                    notes += [note] if parts[name].drum else _pitched(note, symbol, parts[name], chords)
        start = bar_starts.stop
    return Score(
        title=table["title"],
        scale=frozenset(map(_pitch_class, table["scale"].split())),
        step_seconds=60 / table["tempo"] / table["steps"],
        steps=start,
        gain=table["gain"],
        reverb_seconds=table["reverb"],
        parts=parts,
        chords=chords,
        notes=notes,
    )


def _pitch_class(name: str) -> int:
    """Return the semitones from C up to a note such as "F#"."""
    return (_LETTERS[name[0]] + name.count("#") - name.count("b")) % 12


def _midi_number(name: str) -> int:
    """Return the MIDI number of a note such as "F#4". Raises ValueError."""
    if not (found := _PITCH.fullmatch(name)):
        raise ValueError(f"{name!r} is not a note")
    return 12 * (int(found[2]) + 1) + _pitch_class(found[1])


def _read_chords(bar: str, start: int, steps: int) -> Iterator[Chord]:
    """Yield a bar's chords, which share it equally."""
    names = bar.split()
    length = steps / len(names)
    for index, name in enumerate(names):
        if not (found := _CHORD.fullmatch(name)):
            raise ValueError(f"{name!r} is not a chord")
        tones = tuple((_pitch_class(found[1]) + interval) % 12 for interval in _QUALITIES[found[2]])
        yield Chord(start + index * length, start + (index + 1) * length, tones, _pitch_class(found[3] or found[1]))


def _read_bar(bar: str, steps: int) -> Iterator[tuple[float, float, str, float]]:
    """Yield the offset, length, symbol and accent of each note in a bar. The first beat is the strongest."""
    offset = 0.0
    for word in bar.split():
        symbol, _, written_length = word.partition(":")
        length = float(written_length or 1)
        if symbol != "r":
            yield offset, length, symbol, 1.0 if offset == 0 else 0.9 if length > 1 else 0.8
        offset += length
    if offset != steps:
        raise ValueError(f"the bar {bar.strip()!r} has {offset:g} steps, not {steps}")


def _read_drum_bar(bar: str, steps: int) -> Iterator[tuple[float, float, str, float]]:
    """Yield the same for a drum's bar, whose characters share it equally."""
    grid = bar.strip()
    if len(grid) % steps and steps % len(grid):
        raise ValueError(f"the bar {grid!r} does not fit {steps} steps")
    length = steps / len(grid)
    yield from ((index * length, length, hit, _DRUM_HITS[hit]) for index, hit in enumerate(grid) if hit != ".")


def _pitched(note: Note, symbol: str, part: Part, chords: list[Chord]) -> Iterator[Note]:
    """Yield the notes that a symbol stands for. One that follows the chords is struck again where they change."""
    if symbol not in ("x", "b", *_CHORD_TONES):
        yield note._replace(pitch=_midi_number(symbol) + 12 * part.octave)
        return
    end = note.start + note.length
    for chord in (chord for chord in chords if chord.start < end and note.start < chord.end):
        start = max(note.start, chord.start)
        for pitch in _voice(symbol, chord, _midi_number(part.lowest)):
            yield note._replace(start=start, length=min(end, chord.end) - start, pitch=pitch)


def _voice(symbol: str, chord: Chord, lowest: int) -> list[int]:
    """Return the pitches of a whole chord ("x"), its bass ("b") or one of its tones, from `lowest` upwards."""

    def above(floor: int, tone: int) -> int:
        return floor + (tone - floor) % 12

    if symbol == "x":
        return [above(lowest, tone) for tone in chord.tones]
    if symbol == "b":
        return [above(lowest, chord.bass)]
    index, octave = _CHORD_TONES[symbol]
    return [above(above(lowest, chord.tones[0]), chord.tones[index]) + octave]
