"""What a player carries from stage to stage, and from a save with older stages to today's."""

import shutil

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import campaign_progress, user_data
from rogueboard.scenarios.app.autosave import Autosave
from tests.campaign.helpers import TINY, clear, write
from tests.promises.test_stored import FORMAT_1_DIR

WITH_RELIC = (
    TINY.replace('level-3"', 'level-3"\nrelics = ["whistle"]')
    + """
[relic.whistle]
description = "It calls a knight."
abilities = ["toot"]

[ability.toot]
shape = "around"
pick = 1
effects = [{ do = "summon", piece = "knight" }]
"""
)


@pytest.mark.parametrize("spells", [True, False])
def test_a_relic_is_held_in_every_stage_after_the_one_that_gave_it(tmp_path, spells):
    campaign = rb.load(write(tmp_path, WITH_RELIC), seed=1)
    clear(campaign)
    assert (campaign.relics, campaign.begin().scene().stage.relics) == ([], ())
    clear(campaign)
    campaign.save(tmp_path / "save.json")
    campaign = rb.restore(tmp_path / "save.json")
    game = campaign.begin(spells=spells)
    game.play("e1:toot:d2")
    assert (campaign.relics, game.at("d2").kind) == (["whistle"], "knight")
    assert campaign.begin("two").scene().stage.relics == ()


def test_a_stage_alone_has_the_relics_won_by_then_beside_its_own_and_no_others(tmp_path):
    file = write(tmp_path, WITH_RELIC.replace("[stage.three]", '[stage.three]\nset.relics.white = ["grail"]'))
    second, third = (modes.load(file, {"campaign.stage": key}) for key in ("two", "three"))
    assert [relic.key for relic in third.stage.relics] == ["grail", "whistle"]
    assert (second.warnings(), "toot" in second.stage.abilities) == ([], False)


def test_a_stage_may_change_a_relic_and_an_override_may_change_a_stages_own_ability(tmp_path):
    own = 'set.ability.toot.cooldown = 2\nset.spawn = [{ enemy = "bomber" }]'
    file = write(tmp_path, WITH_RELIC.replace("[stage.three]", f"[stage.three]\n{own}"))
    abilities = modes.load(file, {"campaign.stage": "three", "ability.boom.shape": "cross"}).resolved["ability"]
    assert (abilities["toot"]["cooldown"], abilities["boom"]["shape"]) == (2, "cross")


def test_a_player_who_never_chooses_has_the_party_of_the_stage_alone():
    campaign = rb.load("campaign", seed=1)
    for key in campaign.stages[:-1]:
        options = campaign.stage_options(key)
        assert options == campaign.scenario.default_options(key, "normal", campaign.scenario.recruits_before(key)), key
        campaign.enter(key, options, None)
        campaign.settle(rb.Outcome("white", "cleared"), "")


def test_progress_carries_over_to_changed_stages_and_nothing_that_was_open_closes(tiny, tmp_path):
    autosave = Autosave(tiny)
    clear(tiny, 2)
    before = tiny.digest()
    text = TINY.replace('"one", "two"', '"one", "new", "two"') + '[stage.new]\nscenario = "enemies/level-1"'
    changed = rb.load(write(tmp_path, text), seed=1)
    autosave.save()
    assert campaign_progress.latest_autosave(changed.scenario).is_outdated
    changed.carry_over(tiny)
    assert (changed.ledger.cleared, changed.recruits) == (tiny.ledger.cleared, tiny.recruits)
    assert (changed.stage, changed.legal_actions()) == ("new", ["one", "new", "two", "three"])
    clear(changed)
    assert (changed.stage, tiny.digest()) == ("three", before)


def test_progress_in_stages_and_difficulties_that_are_gone_leaves_a_save_that_opens(tiny, tmp_path):
    tiny.difficulty = "cruel"
    clear(tiny, 2)
    tiny.begin()
    changed = rb.load(write(tmp_path, 'world.w.stages = ["two"]\nstage.two.scenario = "enemies/level-1"'))
    changed.carry_over(tiny)
    changed.save(tmp_path / "save.json")
    changed = rb.restore(tmp_path / "save.json")
    assert (changed.cleared, changed.recruits, changed.current, changed.outcome.winner) == (["two"], [], None, "white")


def test_the_releases_save_moves_to_todays_stages_with_its_stars_and_its_unfinished_game(command, home):
    (home / "saves").mkdir(parents=True)
    old = rb.restore(FORMAT_1_DIR / "campaign-save.json")
    kept = shutil.copy(FORMAT_1_DIR / "campaign-save.json", user_data.autosave_path("The Campaign", "0123abcd"))
    printed = command("play", "campaign", "--renderer", "terminal", typed="update\nquit\n").stdout
    assert "The stages have changed" in printed
    (path,) = set((home / "saves").iterdir()) - {kept}
    moved = rb.restore(path)
    assert moved.stages == rb.load("campaign").stages
    assert [key for key, result in moved.ledger.cleared.items() if result.has_star] == old.cleared
    assert (moved.recruits, moved.stage, moved.current.digest()) == (["cirno"], "raiders", old.current.digest())
    assert kept.read_bytes() == (FORMAT_1_DIR / "campaign-save.json").read_bytes()
