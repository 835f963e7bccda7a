"""The campaign's screens, with real clicks and keys."""

import shutil

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import user_data
from tests.campaign.helpers import clear, die, play_board, write
from tests.promises.test_stored import FORMAT_1_DIR

pytestmark = pytest.mark.window


def resume(launch, campaign, tmp_path, screen="CampaignMapScreen"):
    campaign.save(tmp_path / "save.json")
    player = launch(request=LaunchRequest(save=tmp_path / "save.json"))
    player.reach(screen)
    return player


def wait_for(player, label):
    player.until(lambda: label in player.labels, 0.1)


def test_a_newcomer_is_taught_once_leaves_in_mid_stage_and_continues(launch, home):
    player = launch(request=LaunchRequest("campaign", seed=1))
    player.reach("CampaignStartScreen")
    assert "Continue" not in player.labels
    player.click("Easy", "2. The scout")
    assert "Begin" not in player.labels
    player.click("1. First blood", "Begin")
    player.reach("BoardStageScreen")
    player.settle()
    assert player.screen.tutorial_hint.key == "hit"
    player.click("c1", "c4")
    player.settle()
    assert player.screen.tutorial_hint.key == "push"
    player.click("Got it", "Got it", "Map")
    assert "Go on" in player.labels
    player.written()
    assert [path.name.rpartition("-")[0] for path in (home / "saves").iterdir()] == ["the-campaign-unfinished"]

    player.app.open(LaunchRequest("campaign"))
    player.reach("CampaignStartScreen")
    player.click("Continue")
    player.reach("BoardStageScreen")
    player.settle()
    assert (player.screen.tutorial_hint, player.game.highlighted()) == (None, {"c4"})
    player.click("c4", "c5")
    wait_for(player, "Go on")
    player.click("Go on")
    player.written()
    kept = rb.restore(next((home / "saves").iterdir()))
    assert (kept.cleared, kept.difficulty, player.screen.briefing.key) == (["first-blood"], "easy", "scout")


def test_a_card_left_unread_does_not_hold_up_the_opponent_and_a_click_closes_one_that_does(launch, tmp_path):
    campaign = rb.load("campaign", 1, {"world.overworld.stages": ["ladder"], "campaign.worlds": ["overworld"]})
    campaign.begin()
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    player.settle()
    screen = player.screen
    assert len(screen.hints) == 2
    screen._play(player.game.read_action("a1a4"))
    player.until(lambda: screen.tutorial_hint, 0.1)
    assert [hint.key for hint in screen.hints] == ["giving-check"]
    player.click("f1")
    player.until(lambda: len(player.game.history) == 2, 0.1)
    assert "giving-check" in screen._taught and "goal-within" in [hint.key for hint in screen.hints]


@pytest.mark.parametrize(("undoes", "note"), [(False, "You earn a star"), (True, "For a star")])
def test_a_victory_says_whether_it_earns_a_star_and_the_way_on_outlasts_its_card(launch, tmp_path, undoes, note):
    campaign = rb.load(write(tmp_path), seed=1)
    game = campaign.begin()
    game.has_undone = undoes
    game.play("c1c4")
    game.play("c4c5")
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    wait_for(player, "Go on")
    assert player.screen._result_note().startswith(note)
    player.key("Escape")
    player.click("Go on")
    assert player.screen.campaign.ledger.cleared["one"].has_star != undoes


def test_the_keyboard_alone_welcomes_recruits_picks_a_party_and_flips_a_switch(launch, tmp_path):
    def press(label):
        for _ in player.labels:
            if player.app.ui.focus != label:
                player.key("Tab")
        player.key("Return")

    campaign = rb.load(write(tmp_path), seed=1)
    game = campaign.begin()
    game.play("c1c4")
    game.play("c4c5")
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    player.app.profile.reduced_motion = True
    wait_for(player, "Go on")
    player.key("Return")
    assert not player.screen.update(0, set())  # The king does not walk.
    for name in "marisa", "cirno", "yuyuko":
        assert player.screen.joined[0] == name
        player.key("Return")
    assert player.screen.briefing.stage_options.party == ("marisa", "cirno")
    press("Yuyuko")
    press("Duels")
    press("Begin")
    player.reach("BoardStageScreen")
    assert {unit.character for unit in player.game.units()} == {None, "yuyuko", "marisa"}
    assert player.game.scene().stage.duels


def test_a_defeat_can_be_tried_again_and_the_difficulty_changed(launch, tmp_path):
    campaign = rb.load(write(tmp_path), seed=1)
    lost = campaign.begin()
    lost.resign()
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    wait_for(player, "Try again")
    player.click("Try again")
    player.reach("BoardStageScreen")
    assert (player.game.outcome, player.game.seed != lost.seed) == (None, True)
    player.click("Map", "Gentle", "Cruel", "Give up", "Give it up", "Begin")
    player.reach("BoardStageScreen")
    assert player.game.at("c4").hp == 5


def test_the_descent_rises_at_its_camp_and_is_kept_with_the_campaign(launch, tmp_path, home):
    campaign = rb.load(write(tmp_path), seed=1)
    clear(campaign, 3)
    die(campaign.begin())
    campaign.difficulty = "cruel"
    player = resume(launch, campaign, tmp_path, "RunStageScreen")
    player.click("Rise at the camp")
    assert player.screen.page.place == "camp"
    player.click(player.screen.page.choices[1].label)
    player.written()
    [path] = (home / "saves").iterdir()
    assert rb.restore(path).current.page() == player.screen.run.page() != campaign.current.page()


def test_trying_again_after_continue_keeps_the_party_and_switches(launch, tmp_path):
    campaign = rb.load(write(tmp_path), seed=1)
    clear(campaign)
    campaign.begin(spells=False).resign()
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    wait_for(player, "Try again")
    player.click("Try again")
    player.reach("BoardStageScreen")
    assert (player.game.outcome, {unit.character for unit in player.game.units()}) == (None, {None})


def test_starting_again_after_a_victory_plays_the_same_stage_and_the_recruits_wait(launch, tmp_path):
    campaign = rb.load(write(tmp_path), seed=1)
    play_board(campaign.begin())
    player = resume(launch, campaign, tmp_path, "BoardStageScreen")
    wait_for(player, "Go on")
    player.key("r")
    player.reach("BoardStageScreen")
    campaign = player.screen.autosave.session
    assert (campaign.stage, campaign.cleared, player.game.outcome) == ("one", ["one"], None)
    play_board(player.game)
    wait_for(player, "Go on")
    player.click("Go on")
    assert player.screen.joined == ["marisa", "cirno", "yuyuko"]


def test_on_the_map_tab_explains_an_enemy_and_a_toast_hides_no_button(launch, tmp_path):
    player = resume(launch, rb.load(write(tmp_path), seed=1), tmp_path)
    ui = player.app.ui
    for _ in range(player.labels.index("Grunt") + 1):
        player.key("Tab")
    player.frame()
    assert ui.shown_tip.heading == "Grunt"
    player.app.toast("On the map you can lower the difficulty, and keep all your progress.")
    player.frame()
    assert not any(ui.toast.rect.overlap(rect) for rect, _ in ui.buttons)


def test_the_map_shows_the_enemies_where_each_attempt_will_have_them(launch, tmp_path):
    player, seen = resume(launch, rb.load("campaign", seed=1), tmp_path), set()
    for _ in range(2):
        shown = player.screen.briefing.units()
        assert "grunt" in {unit.kind for unit in shown}
        player.click("Begin")
        player.reach("BoardStageScreen")
        assert player.game.units() == shown
        seen.add(player.game.seed)
        player.click("Map", "Give up", "Give it up")
    assert len(seen) == 2


def test_the_releases_save_can_move_to_todays_stages_and_is_kept(launch, home):
    (home / "saves").mkdir(parents=True)
    shutil.copy(FORMAT_1_DIR / "campaign-save.json", user_data.autosave_path("The Campaign", "0123abcd"))
    player = launch(request=LaunchRequest("campaign", seed=1))
    player.reach("CampaignStartScreen")
    player.click("Continue", "Play the new ones")
    player.reach("BoardStageScreen")
    player.written()
    saved = [rb.restore(path) for path in (home / "saves").iterdir()]
    assert sorted((len(each.stages), len(each.cleared), each.stage) for each in saved) == [
        (18, 3, "raiders"),
        (len(rb.load("campaign").stages), 3, "raiders"),
    ]


def test_the_menus_continue_tells_of_new_stages_only_if_the_save_lacks_them(launch, tmp_path, monkeypatch):
    rb.load("campaign", 1).save(tmp_path / "save.json")
    player, told = launch(), []
    monkeypatch.setattr(player.app, "toast", told.append)
    player.app.open(LaunchRequest(save=tmp_path / "save.json"))
    player.reach("CampaignMapScreen")
    assert not told
    player.app.open(LaunchRequest(save=FORMAT_1_DIR / "campaign-save.json"))
    player.reach("BoardStageScreen")
    assert any("new stages" in words for words in told)
