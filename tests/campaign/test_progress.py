"""Stages open in order, recruits join, and the switches work."""

import pytest

import rogueboard as rb
from tests.campaign.helpers import clear, die, play_board


def characters(game):
    return {unit.character: unit.kind for unit in game.units() if unit.character}


def test_a_stage_opens_when_the_one_before_it_is_won(tiny):
    with pytest.raises(rb.IllegalAction, match="two is not open yet; the next stage is one"):
        tiny.begin("two")
    tiny.begin().resign()
    assert (tiny.finish(), tiny.stage, tiny.cleared, tiny.outcome) == ([], "one", [], None)
    assert clear(tiny) == ["marisa", "cirno", "yuyuko"]
    assert (tiny.stage, tiny.cleared) == ("two", ["one"])


def test_a_stage_that_is_won_again_recruits_nobody_twice(tiny):
    clear(tiny)
    play_board(tiny.begin("one"))
    assert (tiny.finish(), sorted(tiny.recruits), tiny.stage) == ([], ["cirno", "marisa", "yuyuko"], "two")


def test_each_attempt_has_a_seed_of_its_own(tiny):
    assert len({tiny.begin().seed for _ in range(4)}) == 4


def test_recruits_take_the_places_of_their_pieces_as_far_as_there_is_room(tiny):
    assert characters(tiny.begin()) == {}
    clear(tiny)
    assert characters(tiny.begin()) == {"marisa": "rook", "cirno": "pawn"}
    assert characters(tiny.begin(party=["yuyuko", "marisa"])) == {"marisa": "rook", "yuyuko": "rook"}
    clear(tiny)
    assert characters(tiny.begin()) == {"yuyuko": "rook"}  # There is one rook, and she was the first choice.


@pytest.mark.parametrize(
    ("stage", "party", "reason"),
    [
        ("two", ["reimu"], "reimu has not joined you"),
        ("two", ["marisa", "cirno", "yuyuko"], "room for 2 recruits"),
        ("one", ["cirno"], "no pawn left for Cirno"),
        ("one", ["marisa", "yuyuko"], "no rook left for Yuyuko"),
        ("twoo", None, "did you mean two"),
    ],
)
def test_a_party_that_cannot_come_is_refused_and_changes_nothing(tiny, stage, party, reason):
    clear(tiny)
    tiny.begin()
    before = tiny.digest()
    with pytest.raises(rb.IllegalAction, match=reason):
        tiny.begin(stage, party)
    assert tiny.digest() == before


def test_spells_and_duels_are_switches_on_every_board_stage():
    campaign = rb.load("campaign", seed=1)
    for key in campaign.stages[:-1]:
        campaign.ledger.favourites = campaign.scenario.recruits_before(key)
        for spells, duels in (True, True), (False, False):
            scenario, _ = campaign.due(key, campaign.muster(key, spells=spells, duels=duels))
            assert (bool(scenario.plan.spells), scenario.plan.duels) == (spells, duels), key


def test_the_difficulty_holds_from_the_next_stage_begun(tiny):
    game, tiny.difficulty = tiny.begin(), "cruel"
    assert game.at("c4").hp == 2
    clear(tiny)
    assert tiny.ledger.cleared["one"].difficulty == "gentle"
    assert tiny.begin("one").at("c4").hp == 5
    with pytest.raises(rb.IllegalAction, match="did you mean cruel"):
        tiny.difficulty = "crual"


def test_a_stage_has_its_worlds_theme(tiny):
    assert tiny.begin().scene().stage.theme == "overworld"


def test_a_death_goes_back_to_the_camp_only_with_checkpoints(tiny):
    clear(tiny, 3)
    die(run := tiny.begin())
    tiny.finish()
    assert tiny.current is run
    assert (run.outcome, run.page().place, run.page().sheet.floor) == (None, "camp", 1)
    tiny.difficulty = "cruel"
    die(run)
    tiny.finish()
    assert tiny.current is None
    assert tiny.begin().page().place == "class"


def test_the_library_writes_no_file(tiny, home):
    clear(tiny, 4)
    assert tiny.outcome == rb.Outcome("white", "ending")
    assert not home.exists()
