"""A star is for a win with no piece lost and no move taken back."""

import rogueboard as rb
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
