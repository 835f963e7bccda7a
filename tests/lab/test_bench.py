"""`bench` times any bot, saves its figures, and compares a later run with them."""

import json
import time
from statistics import harmonic_mean

import pytest

import rogueboard as rb
from rogueboard.lab.execution.saved_timing import SavedTiming, compare_timings
from rogueboard.lab.studies.benchmark import _noise

LEVEL = "enemies/level-1"


@pytest.fixture
def saved(tmp_path):
    rb.bench(LEVEL, 0.05, bot="greedy", save=tmp_path / "saved.json")
    return tmp_path / "saved.json"


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def differences(comparison):
    return [sentence for sentence in comparison.differences if "had the processor" not in sentence]


def first_move(game):
    return game.legal_actions()[0]


def test_a_run_of_another_length_plays_the_saved_seeds_games(saved):
    timing = rb.bench(LEVEL, 0.1, bot="greedy", compare=saved)
    assert timing.seed == json.loads(saved.read_text())["seed"]
    assert timing.comparison.same_games and not differences(timing.comparison)
    assert timing.comparison.figures["ticks_per_second"].after == timing.ticks_per_second
    assert {"thinking_us.p50", "systems_us.pursuit"} <= timing.comparison.figures.keys()
    assert "The games are the same" in timing._repr_html_()


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"scenario": "enemies/level-4"}, "it was enemies/level-1, and is enemies/level-4"),
        ({"settings": {"spawn.1.count": 3}}, "settings differ: spawn"),
        ({"bot": "random"}, "white was greedy, and is random"),
        ({"bot": first_move}, "white was greedy, and is first_move in Python"),
    ],
)
def test_a_difference_is_named_and_changes_the_digest(saved, changes, sentence):
    comparison = rb.bench(**{"scenario": LEVEL, "bot": "greedy"} | changes, seconds=0.05, compare=saved).comparison
    assert sentence in differences(comparison)[0] and not comparison.same_games


def test_the_command_says_when_the_seed_or_the_machine_differs(saved, command):
    edit(saved, seed=1, machine=json.loads(saved.read_text())["machine"] | {"processor": "Z80\x1b[2J"})
    printed = command("bench", LEVEL, "--seconds", 0.02, "--bot", "greedy", "--seed", 2, "--compare", saved).stdout
    assert "The seed differs" in printed and "its processor was Z80" in printed and "\x1b[2J" not in printed
    assert "Change" in printed and "Noise" in printed
    data = json.loads(command("bench", LEVEL, "--seconds", 0.02, "--compare", saved, "--json").stdout)
    assert data["comparison"]["figures"]["latency_us.p50"]["after"] == data["latency_us"]["p50"]


def test_a_change_counts_only_beyond_both_runs_noise(saved):
    base = SavedTiming.read(saved)

    def verdict(name, after, noise=(0.05, 0.0)):
        runs = [
            base.model_copy(update={"figures": {name: value}, "noise": {} if each is None else {name: each}})
            for value, each in zip((100, after), noise, strict=True)
        ]
        found = compare_timings(saved, *runs).figures[name]
        return round(found.change, 2), found.noise and round(found.noise, 2), found.verdict

    assert verdict("ticks_per_second", 104) == (0.04, 0.05, "within noise")
    assert verdict("ticks_per_second", 106) == (0.06, 0.05, "faster")
    assert verdict("latency_us.p50", 106) == (0.06, 0.05, "slower")
    assert verdict("latency_us.p50", 50, (0.03, None)) == (-0.5, None, "too few moves")
    assert verdict("latency_us.p50", 100, (0.03, 0.04)) == (0, 0.05, "within noise")


def test_one_interrupted_round_is_noise_and_not_a_slowdown(saved):
    base, name = SavedTiming.read(saved), "ticks_per_second"
    quiet, interrupted = (
        base.model_copy(
            update={"figures": {name: harmonic_mean(rates)}, "noise": _noise([{name: rate} for rate in rates])}
        )
        for rates in ([100, 101] * 5, [2] + [100] * 9)
    )
    assert compare_timings(saved, quiet, interrupted).figures[name].verdict == "within noise"


def test_a_python_bot_is_asked_once_a_move_and_its_time_is_its_own_sides():
    turns = []

    def slow(game):
        turns.append((game.index, game.turn))
        time.sleep(0.005)
        return first_move(game)

    timing = rb.bench("chess", 0.2, 1, {"players.black": "random"}, bot=slow)
    assert len(set(turns)) == len(turns) >= timing.ticks / 2
    assert timing.sides_us["white"] > 4500 and "a bot waits" in timing.warnings[0]


def test_a_python_bot_that_plays_like_a_built_in_one_has_its_digest(tmp_path):
    settings = {"board.fen": "k7/8/8/8/8/P7/2q5/K7 w - - 0 1", "max_turns": 1}  # White has one move.
    rb.bench("chess", 0.01, 1, settings, bot="random", save=tmp_path / "a.json")
    assert rb.bench("chess", 0.05, 1, settings, bot=first_move, compare=tmp_path / "a.json").comparison.same_games


def test_a_python_fighter_is_timed_and_a_change_to_it_is_named(tmp_path):
    def holding(button):
        return lambda duel, side: {button}

    rb.bench("bloody/duel", 0.03, bot=holding("left"), save=tmp_path / "a.json")
    comparison = rb.bench("bloody/duel", 0.03, bot=holding("right"), compare=tmp_path / "a.json").comparison
    assert differences(comparison) == ["The bots differ: the Python bot's code or data has changed."]
    assert not comparison.same_games


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "a newer Rogueboard"),
        ({"format": "rogueboard-save"}, "but a save"),
        ({"digests": []}, "damaged: digests"),
        ({"figures": {"ticks_per_second": float("nan")}}, "damaged: figures"),
    ],
)
def test_a_bad_file_is_refused_before_any_game(saved, changes, message):
    edit(saved, **changes)
    with pytest.raises(rb.FileError, match=message):
        rb.bench(LEVEL, bot=lambda game: pytest.fail("a game was played"), compare=saved)


def test_the_file_that_is_compared_with_is_never_replaced(saved):
    with pytest.raises(rb.FileError, match="is an input"):
        rb.bench(LEVEL, compare=saved, save=saved, force=True)


def test_a_position_with_no_move_is_refused():
    with pytest.raises(rb.ScenarioError, match="nothing to time"):
        rb.bench("chess", 0.01, settings={"board.fen": "k7/8/8/8/8/8/2q5/K7 w - - 0 1"})


def test_a_souls_run_says_that_one_fight_was_timed():
    assert "one boss's fight" in rb.bench("souls/run", 0.01).warnings[0]
