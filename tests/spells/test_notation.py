"""Spells as they are typed, refused, shown and stored."""

import re
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.spells.components import TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.settings import SHAPES, AbilityTable, CharacterTable, SpellsTable

DOCS = Path(__file__).parents[2] / "docs"
OPEN = "r3k3/p1p5/8/8/8/8/4P3/R3K3 w - - 0 1"


def start(characters, moves="", name="standard", **settings):
    game = rb.load(f"gensou/{name}", 1, {"characters": characters, "players.black": "human"} | settings)
    for move in moves.split():
        game.play(move)
    return game


@pytest.mark.parametrize("text", ["a1:master-spark:a7", "master-spark:a7", "A1: Master Spark: A7"])
def test_a_spell_may_be_typed_loosely(text):
    game = start({"a1": "marisa"}, **{"board.fen": OPEN})
    game.play(text)
    assert not game.at("a7") and game.history[-1].san == "a1:master-spark:a7"


def test_a_summons_names_the_character_and_the_tile():
    game = start({"a1": "none"}, "Nf3 e5 summon:youmu:g1", "summoning", **{"spells.points": 8})
    assert game.at("g1").character == "youmu" and game.scene().status.points["white"] == 0


@pytest.mark.parametrize(
    ("characters", "moves", "text", "words"),
    [
        ({"a1": "marisa"}, "", "a1:mister-spark:a2", "did you mean master-spark?"),
        ({"a1": "marisa"}, "", "a1:master-spark:a7", "the choices are a1:master-spark:"),
        ({"a1": "marisa"}, "", "h1:master-spark:h2", "no piece of yours on h1 has Master Spark"),
        ({"a1": "marisa"}, "master-spark:a2 e5", "master-spark:a7", "costs 5 points, and you have 0"),
        ({"d1": "reimu"}, "", "maidens-grace", "it happens by itself"),
        ({"d1": "yukari"}, "", "teleport", "no gap of yours"),
        ({"d1": "yukari"}, "", "summon", "you can summon nobody"),
        ({"a1": "patchouli"}, "", "philosophers-stone", "needs four markers"),
        ({"e2": "cirno"}, "", "perfect-freeze", "has nothing to act on"),
        ({"e2": "cirno"}, "e4 e5 perfect-freeze Nf6 d4", "exd4", "frozen for 2 more turns"),
        ({"b8": "sakuya"}, "e4", "e5", "Black may stop the move from e2 to e4, or pass"),
        ({"b8": "sakuya"}, "e4", "Nd4", "Black may stop the move from e2 to e4, or pass"),
        ({"e2": "flandre"}, "four-of-a-kind:e3", "d4", "White may choose another tile, or pass"),
        ({"e2": "cirno", "e7": "cirno"}, "", "e7:perfect-freeze", "no piece of yours on e7"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(characters, moves, text, words):
    game = start(characters, moves)
    before = game.digest()
    with pytest.raises(rb.IllegalAction, match=re.escape(words)):
        game.play(text)
    assert game.digest() == before


QUESTIONS = {
    "reaction": ({"b8": "sakuya"}, "e4", "luna-dial:e3", {}),
    "bite": ({"a1": "yuyuko"}, "Rxa7", "Rxc7", {"board.fen": OPEN}),
    "pick": ({"e2": "flandre"}, "four-of-a-kind:e3", "four-of-a-kind:d3", {}),
    "corner": (
        {"a1": "patchouli"},
        "Rb1 Kd8 Rb3 Ke8 Ra3 Kf8 philosophers-stone:a1",
        "philosophers-stone:b3",
        {"board.fen": OPEN},
    ),
}


@pytest.fixture(params=QUESTIONS)
def asked(request):
    """A game in the middle of a turn, and an answer to its question."""
    characters, moves, answer, settings = QUESTIONS[request.param]
    game = start(characters, moves, **settings)
    assert game.scene().status.question.kind == request.param
    return game, answer


def test_a_game_saved_in_the_middle_of_a_turn_goes_on_from_there(asked, tmp_path):
    game, answer = asked
    game.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert restored.scene() == game.scene() and restored.can_undo
    assert restored.play(answer) == game.play(answer) and restored.digest() == game.digest()


def test_undo_goes_back_to_the_question_and_then_to_before_it(asked):
    game, answer = asked
    scene = game.scene()
    game.play(answer)
    game.undo()
    assert game.scene() == scene
    game.undo()
    assert not game.scene().status.question and game.to_move == "white"


def test_a_replay_verifies_in_the_middle_of_a_turn_and_after_it(asked, tmp_path):
    game, answer = asked
    for action in None, answer:
        game.play(action)
        game.replay().save(tmp_path / "replay.json")
        assert rb.read_replay(tmp_path / "replay.json").verify() is None


def test_a_player_may_resign_in_the_middle_of_a_turn(asked):
    game, _ = asked
    loser = game.to_move
    game.resign()
    assert game.outcome.winner not in (loser, None) and game.replay().verify() is None


def test_pgn_names_the_characters_and_tells_what_spells_did():
    text = " ".join(start({"a1": "marisa"}, "master-spark:a7 Kd7", **{"board.fen": OPEN}).pgn().split())
    assert "{Characters: Marisa on a1.} 1. a1:master-spark:a7 {Marisa: Master Spark." in text
    assert "is annihilated.} 1... Kd7 *" in text


def test_the_terminal_shows_the_cards_and_lists_the_answers_to_a_question(command):
    settings = ["--set", "characters.b8=sakuya", "--set", "players.black=human"]
    typed = "e4\nluna-dial:e3\nquit\n"
    said = command("play", "gensou/standard", "--renderer", "terminal", *settings, typed=typed).stdout
    assert "Luna Dial (luna-dial): When an enemy piece moves" in said
    assert "pass b8:luna-dial:e2 b8:luna-dial:e3" in said and "is stopped on e3, short of e4" in said


def test_a_new_file_offers_a_spell_that_works_once_its_comments_are_removed(command, tmp_path):
    command("new", "mine.toml", "--from", "gensou/standard", "--set", "ability.perfect-freeze.effects.1.turns=2")
    settings, example = (tmp_path / "mine.toml").read_text("utf-8").split("## [character.letty]")
    (tmp_path / "mine.toml").write_text(f"{settings}[character.letty]{re.sub('(?m)^## ?', '', example)}", "utf-8")
    abilities = rb.load(tmp_path / "mine.toml").scene().stage.abilities
    assert "for 2 turns" in abilities["perfect-freeze"].rule and "cold-snap" in abilities


@pytest.mark.parametrize("effects", ["root", ["root"], {"do": "root"}])
def test_an_effects_key_can_be_set_however_the_effect_was_written(effects):
    game = rb.load("gensou/standard", 1, {"ability.zap.effects": effects, "ability.zap.effects.1.turns": 4})
    assert game.settings["ability"]["zap"]["effects"] == [{"do": "root", "turns": 4}]


def test_every_setting_that_is_shown_can_be_set():
    scenario = BoardScenario.load("gensou/four-player")
    settings = {".".join(key): value for key, value in scenario.listing()}
    assert BoardScenario.load("gensou/four-player", settings).resolved == scenario.resolved


def test_the_reference_names_every_key_trigger_shape_and_effect():
    guide, reference = ((DOCS / name).read_text("utf-8") for name in ("abilities.md", "reference/keys.md"))
    assert [word for word in [*TRIGGERS, *SHAPES, *EFFECTS] if f"`{word}`" not in guide] == []
    keys = [*AbilityTable.model_fields, *CharacterTable.model_fields, *SpellsTable.model_fields]
    assert [key for key in keys if f"`{key}`" not in reference] == []


def test_the_references_examples_play_as_described(tmp_path):
    games = []
    for text in re.findall(r"```toml\n(.*?)```", (DOCS / "abilities.md").read_text("utf-8"), re.DOTALL):
        (tmp_path / "example.toml").write_text(text, "utf-8")
        assert BoardScenario.load(tmp_path / "example.toml").warnings() == []
        if "[character." in text:
            games.append(rb.load(tmp_path / "example.toml", 1, {"players.black": "human"}))
    snap, thorns = games
    for move in ["d4", "e5", "Bg5", "h6", "cold-snap"]:
        snap.play(move)
    assert [unit.tile for unit in snap.units() if unit.held] == ["e5", "g7"]
    for move in ["Nc4", "d5", "e3", "dxc4"]:
        thorns.play(move)
    assert thorns.at("c4").character == "meiling" and thorns.at("d5").held == 2
