"""Every track is measured, since no test can listen: its length, loudness, peak, seam and harmony."""

import numpy as np
import pytest

from rogueboard.renderers.music import mixdown
from rogueboard.renderers.music.score import read_score
from rogueboard.renderers.music.synth import SAMPLE_RATE, instruments, synthesize_note
from rogueboard.systems.board.settings import TRACKS
from tools.music import TARGET_LUFS, clashes, measure, scores, seam

SCORES = scores()
TIME = np.arange(4 * SAMPLE_RATE) / SAMPLE_RATE
DUET = """
title = "Duet"
scale = "C D E F G A B"
tempo = 60
beats = 4
steps = 1
reverb = 1
gain = -20
part.tune = { instrument = "flute" }
part.pad = { instrument = "strings", lowest = "G3" }
"""


def duet(tune, chords="C", pad="x:4"):
    return read_score(f'{DUET}[[section]]\nname = "All"\nchords = "{chords}"\ntune = "{tune}"\npad = "{pad}"')


def stereo_sine(hertz, amplitude=1):
    return np.tile(amplitude * np.sin(2 * np.pi * hertz * TIME), (2, 1)).T


def test_a_scenario_can_name_exactly_the_tracks_that_there_are():
    assert set(SCORES) == set(TRACKS)


@pytest.mark.slow
@pytest.mark.parametrize("name", TRACKS)
def test_each_track_is_as_loud_as_the_others_and_loops_without_a_click(name):
    samples = mixdown.render(SCORES[name])
    loudness, spread, peak = measure(samples)
    assert 45 <= len(samples) / SAMPLE_RATE <= 90
    assert loudness == pytest.approx(TARGET_LUFS, abs=0.5)
    assert spread < 10
    assert peak < -3.02  # A cross-fade can add that much.
    assert seam(samples) < 1.5 < max(seam(samples[:-lost]) for lost in (50, 500))  # A bad join would show.


@pytest.mark.parametrize("name", TRACKS)
def test_no_track_has_a_clash(name):
    assert clashes(SCORES[name]) == []


def test_the_meter_reads_the_standards_test_tone():
    loudness, _, peak = measure(stereo_sine(997, 10 ** (-23 / 20)))
    assert (loudness, peak) == pytest.approx((-23, -23), abs=0.1)


def test_a_loop_that_is_cut_in_the_middle_of_a_wave_has_a_seam():
    assert seam(stereo_sine(220)) < 1.5 < seam(stereo_sine(220)[:-20])


def test_what_rings_on_past_the_end_is_heard_at_the_start():
    samples = mixdown.render(duet("r:3 C5", pad="r:4"))
    start, before_the_note = (np.abs(samples[n * SAMPLE_RATE :][:1000]).max() for n in (0, 2))
    assert start > 100 * before_the_note and seam(samples) < 1.5


@pytest.mark.parametrize(
    ("tune", "fault"),
    [
        ("E5 F#5 G5:2", "in neither the chord nor the scale"),
        ("C5 A5 E5:2", "a leap on both sides"),
        ("E5 F5:2 E5", "held against pad's E"),
    ],
)
def test_a_wrong_note_is_found(tune, fault):
    assert clashes(duet("E5 D5 C5:2")) == []
    assert [fault in found for found in clashes(duet(tune))] == [True]


def test_an_accompaniment_follows_the_chords():
    def played(pad):
        return [(note.start, note.pitch) for note in duet("r:4", "C G/B", pad).notes]

    assert played("x:4") == [(0, 60), (0, 64), (0, 55), (2, 55), (2, 59), (2, 62)]
    assert played("1 10 b 5") == [(0, 60), (1, 76), (2, 59), (3, 62)]


@pytest.mark.parametrize(
    ("tune", "chords", "message"),
    [("C5:3", "C", "has 3 steps, not 4"), ("H5:4", "C", "not a note"), ("C5:4", "Cq", "not a chord")],
)
def test_a_slip_in_a_score_is_named(tune, chords, message):
    with pytest.raises(ValueError, match=message):
        duet(tune, chords)


def test_every_pitched_instrument_is_in_tune_and_starts_and_ends_at_zero():
    for name in {part.instrument for score in SCORES.values() for part in score.parts.values() if not part.drum}:
        sound = synthesize_note(instruments()[name], 69, 0.8)
        strongest_hertz = np.abs(np.fft.rfft(sound, 2 * SAMPLE_RATE)).argmax() / 2
        assert strongest_hertz == pytest.approx(440, abs=1.5), name
        assert sound[0] == sound[-1] == 0


def test_a_track_is_rendered_once_and_again_if_its_file_is_damaged(monkeypatch, tmp_path):
    rendered = []
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    monkeypatch.setattr(mixdown, "render", lambda score: rendered.append(score.title) or np.array([[0.25, -2]]))
    assert mixdown.load_track("duel").tolist() == mixdown.load_track("duel").tolist() == [[8192, -32767]]
    assert rendered == ["Square Off"]
    next(tmp_path.glob("music/duel-*.bin")).write_bytes(b"damaged")
    assert mixdown.load_track("duel").tolist() == [[8192, -32767]]
    assert len(rendered) == 2
