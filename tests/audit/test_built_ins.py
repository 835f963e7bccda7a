"""No built-in board or campaign stage has a forced loss. ROGUEBOARD_SOAK_AUDIT_GAMES=1000 checks it in full."""

import os

import pytest

import rogueboard as rb
from rogueboard.scenarios.config.resolve import built_in_names

pytestmark = pytest.mark.slow

GAMES = int(os.environ.get("ROGUEBOARD_SOAK_AUDIT_GAMES") or 0)
LEVELS = [name for name in built_in_names() if name.startswith(("enemies/", "goals/"))]


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_has_a_forced_loss(name):
    result = rb.audit(name, GAMES or (2 if name == "enemies/horde-256" else 200), seed=0, only="forced-loss")
    assert result.clean and "too large" not in result.searched[0]


def test_no_stage_of_the_campaign_has_a_forced_loss(rough_odds):
    settings = {} if GAMES else {"campaign.difficulty": "hard"}
    result = rb.audit("campaign", GAMES or 20, 0, settings, moves=None if GAMES else 2, only="forced-loss")
    assert result.clean and len(result.searched) >= 17


@pytest.mark.parametrize("name", LEVELS if GAMES else ["enemies/level-1", "goals/reach"])
def test_a_level_has_no_flaw_of_any_kind(name):
    assert rb.audit(name, GAMES or 20, seed=0).findings == []
