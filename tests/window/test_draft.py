"""The draft in turns, with real clicks."""

import pytest

from rogueboard.renderers.launch_request import LaunchRequest
from tests.window.test_spells import cast_of

pytestmark = pytest.mark.window


def test_a_person_picks_in_turns_and_a_new_game_has_a_new_draft(launch):
    player = launch(request=LaunchRequest("gensou/standard", 3))
    player.reach("DraftScreen")
    draft = player.screen.draft
    assert "Undo" not in player.labels
    player.click("Cirno", "Undo")
    assert not draft.picks and draft.left("white") == draft.budget
    player.click("Tewi")
    assert [pick.side for pick in draft.picks] == ["white", "black", "black"]
    player.click("Alice", "Flandre")  # A second king, and one who can only be a first pick
    before = list(draft.picks)
    assert len(before) == 3
    player.click("Pick for me")
    player.key("u")
    assert draft.picks == before
    player.click("Pick for me", "Begin")
    player.reach("BoardPlayScreen")
    for side in draft.sides:
        assert cast_of(player.game, side) == set(draft.characters_of(side))
    assert "tewi" in cast_of(player.game, "white") and len(cast_of(player.game, "white")) == 3
    player.screen.restart()
    player.reach("DraftScreen")
    assert not player.screen.draft.picks
