"""A generated scenario either loads and finishes, or is refused by a key and a cause.

Set ROGUEBOARD_SOAK_SCENARIOS to how many to try, and pass -s to see what became of them.
"""

import os
from collections import Counter

import pytest

from tests.soak.generator import ScenarioGenerator
from tests.soak.scenario_checks import ScenarioCheck

SCENARIOS = int(os.environ.get("ROGUEBOARD_SOAK_SCENARIOS") or 30)
INTERPRET_EVERY = 5


def tried(seed, folder):
    drawn = ScenarioGenerator(seed)
    trial = ScenarioCheck(drawn.base, drawn.settings, seed, folder, interprets=seed % INTERPRET_EVERY == 0)
    try:
        trial.run()
    except Exception as error:
        raise pytest.fail.Exception(f"seed {seed}, a {drawn.genre}: {error!r}") from error
    return trial.met


@pytest.mark.slow
def test_generated_scenarios_finish_or_are_refused(tmp_path):
    met = sum((tried(seed, tmp_path) for seed in range(SCENARIOS)), Counter())
    print(f"\n{dict(met.most_common())}")
    assert met["finished"] > SCENARIOS / 2 and met["refusals"] and met["interpreted"]
