"""Cards, lessons and endings say what the rules then do."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.text.messages import describe_outcome

FEN = "8/8/8/8/8/8/8/R3K3 w - - 0 1"


def stage(key):
    return rb.load("campaign", 1, {"campaign.stage": key})


def texts(game, events=()):
    return {lesson.key: lesson.text for lesson in tutorial.due_hints(game.scene(), events, ())}


def test_a_blocked_push_does_not_invite_the_hit_that_loses_the_king():
    game = stage("scout")
    told = texts(game, game.play("e1e2"))
    game.play("e1e2")
    assert game.outcome.reason == "king-struck"
    assert "look for its marked tiles before you hit again" in told["blocked"]


def test_youmus_card_says_whose_ability_she_is_immune_to():
    rule = rb.load("campaign", 1).scenario.cast.abilities["the-gardener"].rule
    assert rule.startswith("If she ever meets Yuuka, the ability Blooming Chaos does not affect her")


def test_only_the_players_pieces_are_said_to_die_on_a_marked_tile():
    game = stage("first-blood")
    game.play("c1c4")
    assert texts(game)["red"].startswith("A piece of yours that is on a striped tile after your move dies.")


def test_a_spell_that_annihilates_is_said_to_take_one_hp_where_it_does():
    game = rb.load("enemies/level-1", 1, {"characters.a1": "marisa", "spawn": [{"tile": "a5"}], "board.fen": FEN})
    game.play("a1:master-spark:a5")
    assert [unit.hp for unit in game.units() if unit.hp] == [1]
    assert "An enemy with HP loses 1 HP instead." in game.scene().stage.abilities["master-spark"].rule
    assert "HP" not in rb.load("gensou/standard", 1).scene().stage.abilities["master-spark"].rule


def test_a_recruits_card_says_what_her_spell_does_to_an_enemy():
    assert "loses 1 HP instead" in rb.load("campaign", 1).scenario.cast.abilities["master-spark"].rule


def test_a_duel_with_an_enemy_is_said_to_cost_it_one_hp():
    assert "it loses 1 HP" in texts(stage("pit"))["duel-with-enemy"]


def test_a_stage_whose_duels_are_switched_off_does_not_speak_of_them():
    campaign = rb.load("campaign", 1, {"world.overworld.stages": ["boarding"], "campaign.worlds": ["overworld"]})
    assert "duel" not in campaign.begin(duels=False).scene().stage.description


@pytest.mark.parametrize(
    ("winner", "words"), [("white", "Black's king has fallen."), ("black", "White's king has fallen.")]
)
def test_the_end_of_a_game_of_duels_names_the_king_who_fell(winner, words):
    board = rb.load("bloody/board", 1).scene().stage
    assert describe_outcome(rb.Outcome(winner, "king-taken"), board)[1] == words


@pytest.mark.parametrize(
    ("key", "lessons"),
    [
        ("sea-dogs", {"goal-survive", "relic"}),
        ("guns", {"goal-slay"}),
        ("deck", {"terrain-ice", "terrain-sea"}),  # Its water kills, unlike that of the lesson before.
        ("tourney", {"rivals"}),
    ],
)
def test_a_stages_new_idea_is_explained_as_it_begins(key, lessons):
    assert lessons <= texts(stage(key)).keys()


def test_checkmate_is_not_called_a_choice_of_targets_and_a_check_is_explained_as_it_is_given():
    game = rb.load("campaign", 1, {"campaign.stage": "ladder", "players.black": "human"})
    assert texts(game).keys() == {"chess", "ladder", "goal-within"}
    game.play("a1a4")
    assert "giving-check" in texts(game)
