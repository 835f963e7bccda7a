"""Stages open in order, recruits join, and the switches work."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.app import campaign_progress, save_list
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.persist import files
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


@pytest.mark.slow
def test_spells_and_duels_are_switches_on_every_board_stage():
    campaign = rb.load("campaign", seed=1)
    for key in campaign.stages[:-1]:
        campaign.ledger.favourites = campaign.scenario.recruits_before(key)
        for spells, duels in (True, True), (False, False):
            scenario, _ = campaign.due(key, campaign.stage_options(key, spells=spells, duels=duels))
            assert (bool(scenario.builder.characters), scenario.builder.duels) == (spells, duels), key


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


@pytest.mark.slow
def test_a_death_goes_back_to_the_camp_only_with_checkpoints(tiny):
    clear(tiny, 3)
    die(run := tiny.begin())
    tiny.finish()
    assert tiny.current is run
    assert (run.outcome, run.page().place, run.page().sheet.floor) == (None, "camp", 1)
    tiny.difficulty = "cruel"
    die(tiny.begin())
    tiny.finish()
    assert tiny.current is None
    assert tiny.begin().page().place == "class"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("begun_on", "changed_to", "stakes"),
    [("gentle", "cruel", "returns you to the camp"), ("cruel", "gentle", "ends the run")],
)
def test_a_descent_keeps_and_tells_the_death_rule_that_it_began_with(tiny, tmp_path, begun_on, changed_to, stakes):
    clear(tiny, 3)
    tiny.difficulty = begun_on
    tiny.begin()
    tiny.difficulty = changed_to
    tiny.save(tmp_path / "save.json")
    for campaign in tiny, rb.restore(tmp_path / "save.json"):
        run = campaign.current
        run.choose("pawn")
        assert run.choose("standard").choices[0].detail == f"Death {stakes}."
        assert stakes in run.forfeit
        die(run)
        assert ("to the gate again" in run.page().text[0]) == (begun_on == "cruel")
        campaign.finish()
        assert campaign.current is (run if begun_on == "gentle" else None)


def test_a_save_keeps_the_party_and_switches_of_the_stage_in_hand(tiny, tmp_path):
    clear(tiny)
    tiny.begin(party=["yuyuko"], duels=True)
    tiny.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert (
        restored.initial_options("two")
        == StageOptions(("yuyuko",), spells=True, duels=True)
        != restored.stage_options("two")
    )
    assert restored.initial_options("one") == restored.stage_options("one")


@pytest.mark.slow
def test_the_library_writes_no_file(tiny, home):
    clear(tiny, 4)
    assert tiny.outcome == rb.Outcome("white", "ending")
    assert not home.exists()


@pytest.mark.slow
def test_a_list_of_saves_tells_the_stage_the_difficulty_and_a_win(tiny):
    autosave = Autosave(tiny)

    def told():
        autosave.save()
        return save_list.summary(autosave.slot.path).caption, *campaign_progress.describe_save(
            files.read_save(autosave.slot.path)
        )

    clear(tiny)
    tiny.begin()
    tiny.difficulty = "cruel"
    assert told() == ("Tiny, unfinished, stage 2 of 4", "Stage 2 of 4: A pair of blades", "Gentle")
    tiny.difficulty = "gentle"
    clear(tiny, 3)
    assert told() == ("Tiny, won", "Won", "Gentle")


def test_a_large_enemys_lesson_tells_that_it_crushes():
    scene = rb.load("enemies/bestiary", seed=1).scene()
    texts = {lesson.key: lesson.text for lesson in tutorial.due_hints(scene, [], ())}
    assert "Its lunge crushes every piece under its 2×2 body" in texts["enemy-ogre"]
    assert "crushes" not in texts["enemy-hound"]
