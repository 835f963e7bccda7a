"""A long study says how long it will take."""

import json
import time

import pytest

import rogueboard as rb
from rogueboard.lab.execution import forecast
from rogueboard.lab.execution.forecast import Forecast, duration
from tests.lab.helpers import LEVEL
from tests.lab.pretend_games import logistic, pretend_games


def begun(likely, most=0, done=100):
    found = Forecast()
    found.plan(likely, most)
    found.begin_batch(100, 2)
    found.add(done)
    return found


@pytest.mark.parametrize(
    ("likely", "most", "done", "words"),
    [
        (10_000, 0, 100, "will take about 3 minutes more."),
        (10_000, 1_000_000, 100, "will take about 3 minutes more, or up to 5 hours if"),
        (0, 10_000, 100, "may take up to 3 minutes more."),
        (10_000, 0, 0, "will take at least 3 hours more."),
    ],
)
def test_the_time_is_the_work_left_at_the_pace_so_far(likely, most, done, words):
    assert words in begun(likely, most, done).announcement(2)


def test_nothing_is_said_too_soon_or_of_a_short_study():
    assert begun(10_000).announcement(1) == begun(300).announcement(2) == ""


def test_an_estimate_is_told_again_only_if_it_was_well_off():
    steady, slowing = begun(10_000), begun(10_000)
    assert steady.announcement(2) and slowing.announcement(2)
    steady.add(400)
    slowing.add(100)
    assert steady.announcement(10) == "" and "about 8 minutes" in slowing.announcement(10)


def test_games_from_a_checkpoint_are_no_part_of_the_pace():
    resumed = begun(10_000)
    resumed.skip(9000)
    assert "about 18 seconds" in resumed.announcement(2)


def test_a_time_is_in_round_figures():
    assert list(map(duration, [9.2, 47, 119, 150_000])) == ["9 seconds", "45 seconds", "120 seconds", "40 hours"]


@pytest.mark.parametrize(
    "study",
    [
        lambda **where: rb.sweep(LEVEL, {"max_turns": "5..9"}, games=50, **where),
        lambda **where: rb.ablate("enemies/level-9", games=80, **where),
        lambda **where: rb.compare(LEVEL, LEVEL, games=80, **where),
        lambda **where: rb.simulate(LEVEL, precision="3%", **where),
        lambda **where: rb.rate(LEVEL, **where),
        lambda **where: rb.tune(LEVEL, "white=0..99%", {"max_turns": "5..6"}, games=50, **where),
    ],
    ids=["sweep", "ablate", "compare", "precision", "rate", "tune"],
)
def test_a_study_of_several_batches_plans_them_all_before_the_first(study, monkeypatch):
    pretend_games(monkeypatch, lambda rating, _: logistic(1200)(rating))
    begin, plans = Forecast.begin_batch, []

    def note(self, *work):
        begin(self, *work)
        plans.append((self, self._likely))

    monkeypatch.setattr(Forecast, "begin_batch", note)
    study(seed=1)
    found, first_plan = plans[0]
    assert len(plans) > 1 and 0.5 < first_plan / found.done < 2


def test_it_is_told_on_standard_error_while_the_first_game_is_still_being_played(monkeypatch, cli):
    monkeypatch.setattr(forecast, "FIRST_SECONDS", 0)
    monkeypatch.setattr(forecast, "LONG_SECONDS", 0)
    monkeypatch.setattr(forecast, "_POLL_SECONDS", 0.001)
    announce, told = Forecast.announcement, []

    def wait_until_told(*_):
        while not any(told):
            time.sleep(0.001)
        return 1

    monkeypatch.setattr(Forecast, "announcement", lambda *given: told.append(line := announce(*given)) or line)
    pretend_games(monkeypatch, wait_until_told)
    done = cli(f"simulate {LEVEL} --games 1000 --json")
    assert "This study will take at least" in done.stderr and json.loads(done.stdout)["games"] == 1000
