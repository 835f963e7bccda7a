"""Every kind of game can be played, saved and replayed through the one `Session` interface."""

import json
import pickle
import subprocess
import sys
from typing import get_args

import pytest

import rogueboard as rb
from rogueboard import api
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.systems.duel.buttons import BUTTONS

SCENARIOS = {"board": "enemies/level-1", "duel": "souls/ash-knight", "run": "souls/run", "campaign": "campaign"}
SCENARIOS |= {"rogue": "rogue"}


def play_actions(session, count):
    """Let bots choose for the innermost unfinished session."""
    for _ in range(count):
        if session.outcome:
            return
        deciding = session
        while deciding.child and not deciding.child.outcome:
            deciding = deciding.child
        action = deciding.suggest()
        assert deciding.to_move and action in deciding.legal_actions()
        deciding.apply(action)


@pytest.mark.slow
@pytest.mark.parametrize("mode", modes.MODES)
def test_a_session_plays_on_from_a_copy_a_pickle_and_a_save_with_its_keys_reversed(mode, tmp_path):
    session = rb.load(SCENARIOS[mode], 3)
    first = session.view()
    play_actions(session, 3)
    assert session.view() != first or session.child
    session.save(path := tmp_path / "save.json")
    stored = json.loads(path.read_text(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    path.write_text(json.dumps(stored))
    assert (stored["mode"], session.mode, session.scenario.mode) == (mode, mode, mode)

    twins = [session.copy(), pickle.loads(pickle.dumps(session)), rb.restore(path)]
    before = session.fingerprint()
    for each in session, *twins:
        play_actions(each, 20)
    assert session.fingerprint() != before
    assert [(twin.fingerprint(), twin.view()) for twin in twins] == [(session.fingerprint(), session.view())] * 3


@pytest.mark.parametrize(
    ("mode", "action"), [("board", "a1a1"), ("duel", -1), ("run", "auto"), ("campaign", "descent"), ("rogue", "2a")]
)
def test_an_illegal_action_changes_nothing(mode, action):
    session = rb.load(SCENARIOS[mode], 3)
    before = session.fingerprint()
    with pytest.raises(rb.IllegalAction):
        session.apply(action)
    assert session.fingerprint() == before


def test_a_duels_action_holds_the_buttons_of_each_human():
    duel = rb.load("bloody/duel", 3, {"players.black": "human"})
    ticked = duel.copy()
    duel.apply(1 << BUTTONS.index("right") | 1 << len(BUTTONS) + BUTTONS.index("jump"))
    ticked.tick({"right"}, {"jump"})
    assert (duel.pressed, duel.digest()) == (ticked.pressed, ticked.digest())


def test_a_duels_suggestions_are_what_the_stand_in_plays():
    duel = rb.load("bloody/duel", 3)
    finished = duel.copy()
    finished.finish()
    play_actions(duel, len(finished.pressed))
    assert (duel.pressed, duel.outcome, duel.to_move) == (finished.pressed, finished.outcome, None)
    assert not duel.legal_actions()


def test_a_finished_child_hands_its_result_to_its_parent():
    campaign = rb.load("campaign", 3)
    while not campaign.cleared:
        play_actions(campaign, 1)
    assert (campaign.child, campaign.legal_actions()) == (None, campaign.stages[:2])
    assert campaign.replay().outcome.winner == "white"


@pytest.mark.slow
def test_pickled_replays_verify_in_a_process_that_imports_nothing_else():
    replays = [rb.load(name, 3).replay() for name in ("bloody/duel", "enemies/level-1")]
    script = "import pickle, sys; print([replay.verify() for replay in pickle.load(sys.stdin.buffer)])"
    done = subprocess.run([sys.executable, "-c", script], input=pickle.dumps(replays), capture_output=True, check=True)
    assert done.stdout.strip() == b"[None, None]"


def test_the_types_of_load_name_every_built_in_scenario_by_its_kind():
    declared = dict.fromkeys(get_args(api._BoardName), "board") | dict.fromkeys(get_args(api._DuelName), "duel")
    found = {name: modes.mode_of_source(ScenarioSource.read(name)).name for name in built_in_names()}
    assert found == declared | {"souls/run": "run", "campaign": "campaign", "rogue": "rogue"}
