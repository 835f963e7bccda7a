"""A faulty ability, character or draft is refused with the file, the key and the choices."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.board.scenario import BoardScenario


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "mine.toml").write_text(f'extends = "gensou/standard"\n{text}', "utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("ability.zap = {}", "ability.zap.effects", "missing"),
        ('ability.zap.effects = "explode"', "ability.zap.effects.1.do", "the choices are destroy, annihilate"),
        ('ability.zap.effects = { do = "freeze", turn = 2 }', "ability.zap.effects.1.turn", "did you mean turns?"),
        ('ability.zap.effects = { do = "freeze", tiles = 2 }', "ability.zap.effects.1.tiles", "it takes turns"),
        ('ability.zap.effects = { do = "become", piece = "king" }', "ability.zap.effects.1.piece", "rook or queen"),
        ('ability.zap.effects = "dodge"', "ability.zap.effects.1.do", 'trigger = "attacked"'),
        ('ability.zap.effects = "swap"', "ability.zap.effects.1.do", "pick = 1"),
        ('ability.zap.effects = "summon"', "ability.zap.shape", "needs an empty tile"),
        ('ability.rage.trigger = "on-death"', "ability.rage.trigger", "the choices are cast, reaction"),
        ('ability.rage.by = "fairies"', "ability.rage.by", "did you mean fairy?"),
        ("ability.rage.cost = 2", "ability.rage.cost", "cast or reaction"),
        ('ability.rigged.shape = "circle"', "ability.rigged.shape", "line, board or rectangle"),
        ("ability.rigged.shape = [1, 2]", "ability.rigged.shape", "[right, ahead] offsets"),
        ('ability.rigged.center = "self"', "ability.rigged.center", "did you mean centre?"),
        ('ability.rigged.centre = "other"', "ability.rigged.centre", "there is no other piece"),
        ("ability.rigged.chance = 30", "ability.rigged.chance", "cannot fail"),
        ('ability.luna-dial.shape = "around"', "ability.luna-dial.shape", "nothing is aimed"),
        ("ability.master-sprak.cost = 2", "ability.master-sprak.effects", "did you mean ability.master-spark?"),
        ('ability.Zap.effects = "root"', "ability.Zap", "small letters"),
        ('ability.e4.effects = "root"', "ability.e4", "cannot be a tile"),
        ('ability.pass.effects = "root"', "ability.pass", "cannot be a tile"),
        ('character.none.piece = "rook"', "character.none", "cannot be a tile"),
        ('character.letty.piece = "dragon"', "character.letty.piece", "pawn, knight"),
        ('character.aya.abilities = "master spark"', "character.aya.abilities", "did you mean master-spark?"),
        ('character.aya.abilities = "rigged"', "character.aya.abilities", "none gives it a doll"),
        ('character.aya.abilities = "blood-moon"', "character.aya.abilities", "only a king"),
        ('character.tewi.abilities = "konpaku"', "character.tewi.abilities", "a side has one king"),
        ("character.aya.moves.leaps = [1, 2]", "character.aya.moves.leaps", "like [[1, 2]]"),
        ("character.aya.moves = { leaps = [[2, 0]], slides = [[0, 1]] }", "character.aya.moves", "the same tile"),
        ("character.cirno.moves.leaps = [[1, 2]]", "character.cirno.moves", "a pawn keeps its own moves"),
        ('characters.a1 = "marissa"', "characters.a1", "did you mean marisa?"),
        ('characters.a2 = "marisa"', "characters.a2", "Marisa is a rook, and a pawn stands on a2"),
        ('characters.z9 = "marisa"', "characters.z9", "off the board"),
        ('characters.letty.piece = "rook"', "characters.letty", "[character.letty]"),
        ('spells.pool = "some"', "spells.pool", "the choices are gifted, all, remilia"),
        ('spells.barred = "red"', "spells.barred", "white or black"),
        ("spells = { mirrored = true, unique = true }", "spells.mirrored", "spells.unique = false"),
        ('spells = { sides = ["whiet"] }', "spells.sides", "did you mean white"),
    ],
)
def test_a_refusal_names_the_file_the_key_and_the_way_out(file, text, key, words):
    with pytest.raises(rb.ScenarioError) as refusal:
        rb.load(path := file(text))
    assert str(refusal.value).startswith(f"{path}: {key}: ") and words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('ability.zap.effects = "root"', "ability.zap"),
        ("ability.the-gap.range = 3", "ability.the-gap.range"),
        ("ability.rigged.hits = 2", "ability.rigged.hits"),
        ('ability.luna-dial.only = "rook"', "ability.luna-dial.only"),
        ('ability.blooming-chaos = { shape = "centre" }', "ability.blooming-chaos.shape"),
        ('ability.master-spark.charges = "none"', "ability.master-spark.charges"),
        ('character.letty.piece = "rook"', "character.letty"),
    ],
)
def test_a_setting_that_does_nothing_is_warned_of(file, text, key):
    assert key in [doubt.partition(":")[0] for doubt in BoardScenario.load(file(text)).warnings()]


@pytest.mark.parametrize("name", ["standard", "chaos", "summoning", "four-player"])
def test_the_built_in_scenarios_raise_no_doubts(name):
    assert BoardScenario.load(f"gensou/{name}").warnings() == []


def test_the_command_exits_with_the_message_alone(file, command):
    assert "did you mean freeze?" in command("check", file('ability.zap.effects = "freez"'), status=2).stderr


ECHOES = """
board.fen = "1n2k3/8/8/8/8/8/8/1N2K3 w - - 0 1"
characters = { b1 = "echo", b8 = "echo" }
character.echo = { piece = "knight", abilities = ["shout", "shout-back"] }
ability.shout = { trigger = "moves", shape = "around", range = 4, only = "echo", effects = "freeze" }
ability.shout-back = { trigger = "frozen", centre = "other", effects = "freeze" }
"""


def test_a_chain_without_end_is_named_and_leaves_the_game_unchanged(file):
    game = rb.load(file(ECHOES), 1, {"players.black": "human"})
    before = game.digest(), game.legal_actions()
    with pytest.raises(rb.ScenarioError, match=r"mine\.toml: ability\.shout-back: .* shout-back → shout-back"):
        game.play("Nc3")  # Black's knight could now come within range.
    assert (game.digest(), game.legal_actions()) == before and not game.history
    game.play("Ke2")
    assert game.to_move == "black"


@pytest.mark.parametrize("bot", ["random", "low"])
def test_a_chain_without_end_stops_a_batch(file, bot):
    with pytest.raises(rb.ScenarioError, match="shout-back → shout-back"):
        rb.simulate(file(ECHOES), games=20, seed=1, settings={"players.black": bot}, bot=bot, workers=1)


def test_charges_end_such_a_chain(file):
    settings = {"players.black": "random", "ability.shout-back.charges": 3}
    assert rb.simulate(file(ECHOES), games=20, seed=1, settings=settings, bot="random", workers=1).games == 20
