"""How soon the editor's live panel answers an edit, and how long `generate` takes and how well it hits its rating."""

import subprocess
import sys
import time
from statistics import median

import pytest

import rogueboard as rb
from benchmarks.conftest import warm_up
from rogueboard.lab.live import precompile
from rogueboard.lab.live.analyst import LiveAnalyst
from rogueboard.scenarios import modes
from rogueboard.scenarios.editing.grid import Grid, board_changes

LEVEL = "enemies/level-5"  # 8×8, with seven enemies

# Each is made to the level as it stands: tiles to paint, and settings. Most bring in rules that it did not have.
EDITS = {
    "a wall": ({(3, 4): "#"}, {}),
    "a piece": ({(0, 0): "R"}, {}),
    "hit points": ({}, {"enemy.grunt.hp": 4}),
    "a wave": ({}, {"spawn.4": {"enemy": "hound", "count": 3, "turn": 5}}),
    **{f"the first {name}": ({(3, 3): symbol}, {}) for name, symbol in {"pit": "O", "lava": "^", "ice": "="}.items()},
    **{
        f"the first {name}": ({}, {"spawn.4": {"enemy": name}})
        for name in ("ogre", "charger", "pusher", "healer", "summoner", "bomber", "armoured")
    },
    "friendly fire": ({}, {"rules.friendly_fire": True}),
    "a goal to reach": ({}, {"goal.reach": "a8"}),
    "a deadline": ({}, {"goal.within": 20}),
}
SOURCES = [
    f"enemies/{name}" for name in ("bestiary", "level-1", "level-5", "level-8", "level-9", "menagerie", "pitfalls")
]
SOURCES += ["enemies/thin-ice", "enemies/level-10", "goals/survive"]


@pytest.fixture(autouse=True)
def compiled(benchmark):
    """Fill the cache as the editor does in its first minutes: with every rule, and the program that levels share."""
    if not benchmark.disabled:
        precompile.start().wait()
        warm_up(lambda: rb.simulate(LEVEL, 1, settings={"max_turns": 9}))


def edited(tiles, settings):
    """Return the level with an edit."""
    source = modes.load(LEVEL).source
    return modes.load(LEVEL, board_changes(source, Grid.of(source.values).painted(tiles)) | settings)


def time_edit(analyst, scenario, precision):
    """Return the seconds until the first figures and until that precision, and whether it waited for the compiler."""
    start, first, compiled = time.perf_counter(), None, False
    analyst.study(scenario)
    while True:
        figures, seconds = analyst.figures(), time.perf_counter() - start
        compiled |= figures.status.startswith("Compiling")
        assert figures.players or not figures.settled, figures.status
        if figures.players:
            first = first or seconds
            if all(player.wins.high - player.wins.low <= 2 * precision for player in figures.players):
                return first, seconds, compiled
        time.sleep(0.005)


def test_live_panel(benchmark, note):
    """Each edit interrupts the games of the one before."""
    edits, precision = (dict(list(EDITS.items())[:1]), 0.5) if benchmark.disabled else (EDITS, 0.03)
    analyst, times = LiveAnalyst(), {}

    def make_edits():
        for name, edit in edits.items():
            times[name] = time_edit(analyst, edited(*edit), precision)

    try:
        time_edit(analyst, modes.load(LEVEL), precision)
        benchmark.pedantic(make_edits, rounds=1)
    finally:
        analyst.close()
    for column, (what, limit) in enumerate([("First figures", 1), ("±3 points for all three players", 5)]):
        slowest = max(times, key=lambda name: times[name][column])
        usual, most = median(each[column] for each in times.values()), times[slowest][column]
        verdict = "met" if most < limit else "MISSED"
        note(f"{what}: {usual:.2f} s as a median, {most:.2f} s after {slowest} (under {limit} s: {verdict})")
    waited = [name for name, (*_, compiled) in times.items() if compiled]
    note(f"Edits that waited for the compiler: {', '.join(waited) or 'none'} of {len(times)}")


@pytest.mark.parametrize("rating", [800, 1200, 1600])
def test_generate(benchmark, note, rating, tmp_path):
    """Each time is that of the whole command. `rate` then plays other seeds than any that made the level."""
    if benchmark.disabled and rating > 800:
        pytest.skip("one rating shows that it runs")
    seconds, misses = [], []

    def generate_all():
        for seed, source in enumerate(SOURCES[:1] if benchmark.disabled else SOURCES):
            file, start = tmp_path / f"{seed}.toml", time.perf_counter()
            options = "--from", source, "--rating", str(rating), "--seed", str(seed)
            subprocess.run(
                [sys.executable, "-m", "rogueboard", "generate", file, *options], check=True, capture_output=True
            )
            seconds.append(time.perf_counter() - start)
            found = rb.rate(file, 4 if benchmark.disabled else None, seed=1000 + seed).rating
            misses.append(abs(found.value - rating) if found else 1600)

    benchmark.pedantic(generate_all, rounds=1)
    verdict = "met" if max(seconds) < 30 else "MISSED"
    times = f"{median(seconds):.1f} s as a median, {max(seconds):.1f} s at most"
    note(f"generate at {rating}: {times} (under 30 s: {verdict})")
    within = sum(miss <= 150 for miss in misses)
    note(
        f"    rate is within 150 points for {within} of {len(misses)} levels, and {median(misses):.0f} away as a median"
    )
