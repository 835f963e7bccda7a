"""A star is for a win with no move taken back and, against monsters, few or no pieces lost."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.campaign.state import StageResult
from rogueboard.scenarios.view import Outcome
from tests.campaign.helpers import play_board, write


def test_a_star_is_not_earned_by_undoing_even_across_a_save(tmp_path):
    campaign = rb.load(write(tmp_path), seed=1)
    game = campaign.begin()
    game.play(game.legal_actions()[0])
    game.undo()
    campaign.save(tmp_path / "save.json")
    campaign = rb.restore(tmp_path / "save.json")
    play_board(campaign.current)
    campaign.finish()
    assert campaign.ledger.cleared["one"].pieces_lost == 0 and not campaign.ledger.cleared["one"].has_star

    campaign.ledger.cleared["one"].turns = 1  # A clean win replaces it, though it is slower.
    play_board(campaign.begin("one"))
    campaign.finish()
    assert campaign.ledger.cleared["one"].has_star


@pytest.mark.parametrize(
    ("stage", "turns", "lost", "has_star"),
    [
        ("raiders", 9, 1, False),
        ("stampede", 9, 2, True),
        ("stampede", 9, 3, False),
        ("kings-son", 40, 7, True),
        ("boarding", 30, 4, True),
        ("descent", 0, 0, True),
    ],
)
def test_only_a_stage_of_monsters_limits_the_losses_for_a_star(stage, turns, lost, has_star):
    campaign = rb.load("campaign", seed=1)
    campaign.enter(stage, campaign.stage_options(stage), None)
    campaign.settle(Outcome("white", "checkmate"), "", turns, lost)
    result = rb.Campaign.from_data(campaign.to_data()).ledger.cleared[stage]
    assert result.has_star == has_star
    assert not result.model_copy(update={"has_undone": True}).has_star


def test_a_star_in_an_older_save_stays():
    assert StageResult.model_validate({"difficulty": "normal", "turns": 9, "pieces_lost": 0}).has_star
