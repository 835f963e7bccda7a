"""Seeded games go as they went. After a deliberate change to a rule or a bot, run `python -m tests.transcripts`."""

import pytest

import rogueboard as rb
from tests.transcripts.recording import FOLDER, RATED_PATH, path_of, rated_transcript, transcript


@pytest.mark.slow
@pytest.mark.parametrize("name", rb.list_scenarios())
def test_a_scenario_plays_as_its_transcript_says(name):
    assert transcript(name).splitlines() == path_of(name).read_text(encoding="utf-8").splitlines()


@pytest.mark.slow
def test_the_rated_bots_play_as_their_transcript_says():
    assert rated_transcript().splitlines() == RATED_PATH.read_text(encoding="utf-8").splitlines()


def test_every_transcript_is_of_a_built_in_scenario():
    assert set(FOLDER.iterdir()) == {path_of(name) for name in rb.list_scenarios()}
