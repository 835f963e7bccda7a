"""The arena's speed, and the balance tables of the duels and the bosses."""

import pytest

import rogueboard as rb
from tests.duels.test_balance import BUTTONS, PIECES, mirror
from tests.souls.fights.helpers import BOSSES
from tests.souls.test_balance import LEFT, MEMORIES, remembering


def frames_a_second(scenario, games, bot=None):
    """Return the frames simulated each second over every pairing of bots' pieces, on one thread."""
    matrix = rb.matrix(scenario, games, 1, bot=bot, workers=1)
    return matrix.steps / matrix.seconds


def test_boss_frames(race, report):
    ours = []
    rounds = race(
        lambda: ours.append(frames_a_second("souls/watcher", 25, "varied")),
        lambda: frames_a_second("bloody/duel", 100),
        9,
    )
    theirs = [peer for _, peer in rounds]
    detail = f"at best {max(ours):,.0f} against {max(theirs):,.0f} frames a second"
    report("Boss fights, against plain duels", [a / b for a, b in zip(ours[1:], theirs, strict=True)], detail, 0.5)


@pytest.mark.parametrize("boss", BOSSES)
def test_loop_search(benchmark, report, boss):
    """The rules have been compiled by a short search for one class."""
    if benchmark.disabled and boss != BOSSES[0]:
        pytest.skip("one boss is enough to show that the benchmark runs")
    short = f"souls/{boss}", 1, 0, {"souls.class": "bishop"}
    rb.audit(*short)
    full = f"souls/{boss}", None, 1
    audit = benchmark.pedantic(rb.audit, short if benchmark.disabled else full, {"workers": 2}, rounds=1)
    detail = f"{audit.seconds:.1f} s. {audit.searched[0]}"
    report(f"A search for loops against souls/{boss} ÷ a minute", [audit.seconds / 60], detail, at_most=1)


@pytest.fixture
def once(benchmark):
    """Return a function that runs `work(games)` once, with only two games in a run that is not timed."""
    return lambda work, games: benchmark.pedantic(work, [2 if benchmark.disabled else games], rounds=1)


def test_levels(once, note):
    def measure(games):
        for piece in PIECES:
            steps = [mirror(piece, *pair, games // 5 + 1) for pair in (("average", "novice"), ("expert", "average"))]
            even = mirror(piece, "average", "average", games)
            spam = max(mirror(piece, "average", f"only-{b}", games // 20 + 1).rates["black"].value for b in BUTTONS)
            figures = [batch.rates["white"].value for batch in steps]
            figures += [even.outcomes["white"] / max(1, games - even.reasons.get("tie", 0)), spam]
            note(f"{piece}: the two steps up, a mirror, and one button: {' '.join(f'{n:.1%}' for n in figures)}")

    once(measure, 10_000)


def test_memory(once, note, tmp_path):
    def measure(games):
        for habit, *case in *MEMORIES, ("the other way", "watcher", "right-roller", "pawn", {}, LEFT):
            found = remembering(tmp_path, *case, games)
            before, after, change = (
                found.before.rates["white"].value,
                found.after.rates["white"].value,
                found.difference,
            )
            note(f"{habit}: {before:.1%} to {after:.1%}: {change.value:+.1%} ({change.low:+.1%} to {change.high:+.1%})")

    once(measure, 2000)
