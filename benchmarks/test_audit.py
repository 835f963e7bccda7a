"""How long an audit of 1,000 seeds takes, on two threads."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.config.resolve import built_in_names

LEVELS = [name for name in built_in_names() if name.startswith(("enemies/", "goals/"))]
MINUTE = 60


@pytest.mark.parametrize("scenario", LEVELS)
def test_a_thousand_seeds(benchmark, report, scenario):
    """The rules have been compiled by an audit of one seed."""
    if benchmark.disabled and scenario != LEVELS[0]:
        pytest.skip("one level is enough to show that the benchmark runs")
    rb.audit(scenario, 1, seed=0)
    games = 2 if benchmark.disabled else 1000
    audit = benchmark.pedantic(rb.audit, (scenario, games), {"seed": 1, "workers": 2}, rounds=1)
    detail = f"{audit.seconds:.1f} s, with {len(audit.findings)} findings"
    report(f"An audit of 1,000 seeds of {scenario} ÷ a minute", [audit.seconds / MINUTE], detail, at_most=1)
