"""A scenario that cannot be played is refused, naming the file, the key and the cause."""

import datetime
import random
import re

import pytest

import rogueboard as rb
from tests.enemies.helpers import archer, chaser, foes, settings_for

SPAWN = "\n[[spawn]]\n"
OGRE = "[enemy.ogre]\nsize = [2, 2]\n[[spawn]]\nenemy = 'ogre'\n"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bad.toml"


def refusal(scenario, settings=None):
    with pytest.raises(rb.ScenarioError) as caught:
        rb.load(scenario, seed=1, settings=settings)
    return str(caught.value)


def check(path, text, key, cause):
    path.write_text(text, encoding="utf-8")
    message = refusal(path)
    assert message.startswith(f"{path}: {key}")
    assert cause in message.removeprefix(f"{path}: {key}")


@pytest.mark.parametrize(
    ("text", "key", "meant"),
    [
        ("max_turn = 5" + SPAWN, "max_turn", "max_turns"),
        ('extend = "enemies/level-1"', "extend", "extends"),
        ("[bord]\nwidth = 9" + SPAWN, "bord", "board"),
        ("[enemy.grunt]\nsihgt = 2" + SPAWN, "enemy.grunt.sihgt", "sight"),
        ("[enemy.grunt]\nHP = 2" + SPAWN, "enemy.grunt.HP", "hp"),
        ("[enemy.grunt.spawn]\nzones = 'a8'" + SPAWN, "enemy.grunt.spawn.zones", "zone"),
        (SPAWN + SPAWN + "cuont = 2", "spawn.2.cuont", "count"),
        (SPAWN + "enemy = 'grnut'", "spawn.1.enemy", "grunt"),
        ("[players]\nwhite = 'gready'" + SPAWN, "players.white", "greedy"),
        ("extends = 'enemies/levl-3'", "extends", "enemies/level-3"),
    ],
)
def test_a_misspelling_gets_a_did_you_mean(path, text, key, meant):
    check(path, text, key, f"did you mean {meant}?")


def test_a_top_level_key_typed_under_a_table_is_told_where_it_belongs(path):
    check(path, SPAWN + "max_turns = 5", "spawn.1.max_turns", "top of the file")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('hp = "three"', '"three"'),
        ("hp = 2.5", "2.5"),
        ("hp = true", "true"),
        ("hp = 0", "from 1"),
        ("hp = 99999999999999999999999", "9999"),
        ("size = 2", "[files, ranks]"),
        ("size = [2, 2, 2]", "[files, ranks]"),
        ("size = [0, 1]", "from 1"),
        pytest.param(f"size = [0x{'f' * 4000}, 1]", "from 1", id="a huge number in a list"),
        ("sight = -1", "from 1"),
        ('attack = "magic"', "melee, ranged, both, none or charge"),
        ("strike = []", "offsets"),
        ("strike = [[0, 99]]", "at most"),
        ('move = "dragon"', "knight"),
        ("move = [[0, 0]]", '"none"'),
        ('spawn = "a6:h8"', "zone ="),
    ],
)
def test_a_wrong_enemy_value_is_told_what_was_expected(path, line, cause):
    check(path, f"[enemy.grunt]\n{line}{SPAWN}", f"enemy.grunt.{line.split()[0]}", cause)


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("title = 5" + SPAWN, "title", "not 5"),
        ("max_turns = 0" + SPAWN, "max_turns", "not 0"),
        ("max_turns = 2024-01-01" + SPAWN, "max_turns", "2024-01-01"),
        ("board = 8" + SPAWN, "board", "table"),
        ("extends = ['enemies/level-1']", "extends", "one scenario"),
        ("[spawn]\ncount = 1", "spawn", "double brackets"),
        ("spawn = ['grunt']", "spawn.1", "table"),
        (SPAWN + "count = -1", "spawn.1.count", "not -1"),
        ("[rules]\nknockback_interrupts = 'yes'" + SPAWN, "rules.knockback_interrupts", "true"),
        ("[enemy.queen]" + SPAWN, "enemy.queen", "piece"),
        ("[players]\nblack = 'human'" + SPAWN, "players.black", "enemies"),
        ("title = 'Nobody home'", "spawn", "needs an enemy"),
    ],
)
def test_other_wrong_values_are_explained(path, text, key, cause):
    check(path, text, key, cause)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fen = '8/8/8/8/1P15/8/8/4K3 w - - 0 1'", "rank 4 has 17"),
        ("fen = '4r3/8/8/8/8/8/8/4K3 w - - 0 1'", "black piece"),
        ("fen = '8/8/8/8/8/8/8/4K3 b - - 0 1'", "White moves first"),
        ("fen = '8/8/8/8/8/8/8/4K3 w - - moves e1d1'", "moves"),
        ("fen = '8/8/8/8/8/8/8/8'", "no pieces"),
        ("fen = 'P7/8/8/8/8/8/8/4K3'", "a8"),
        ('layout = "...\\n.?.\\nK.."', "'?' on b2"),
        ('layout = "...\\n..\\nK.."', "rank 2"),
        ("width = 4", "off the board"),
    ],
)
def test_a_wrong_board_is_explained(path, line, cause):
    check(path, f"[board]\n{line}{SPAWN}", f"board.{line.split()[0]}", cause)


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        (SPAWN + "tile = 'e2'", "spawn.1.tile", "e2 is taken"),
        (2 * (SPAWN + "tile = 'e5'"), "spawn.2.tile", "e5 is taken"),
        (SPAWN + "tile = 'e5'\ncount = 2", "spawn.1", "only 1 of 2"),
        (SPAWN + "tile = 'e9'", "spawn.1.tile", "e9"),
        (SPAWN + "tile = 'five'", "spawn.1.tile", "five"),
        (SPAWN + "zone = 'a6:k8'", "spawn.1.zone", "k8"),
        (SPAWN + "zone = 'a8:c8'\ncount = 4", "spawn.1", "only 3 of 4"),
        (SPAWN + "count = 25", "spawn.1", "only 24 of 25"),
        (SPAWN + "lane = 'j'", "spawn.1.lane", "a to h"),
        (SPAWN + "ranks = [9]", "spawn.1.ranks", "no rank 9"),
        (SPAWN + "lane = 'c'\nranks = [9]", "spawn.1.ranks", "no rank 9"),
        (SPAWN + "tile = 'e5'\nzone = 'a6:h8'", "spawn.1", "not both"),
        (OGRE + "tile = 'h8'", "spawn.1.tile", "does not fit"),
        (OGRE + "zone = 'a8:h8'", "spawn.1.zone", "does not fit"),
        (OGRE + "zone = 'a8:h8'\nturn = 5", "spawn.1.zone", "does not fit"),
        (OGRE + "tile = 'd5'" + SPAWN + "tile = 'e6'", "spawn.2.tile", "e6 is taken"),
        ('[board]\nlayout = ".#\\nK."' + SPAWN + "tile = 'b2'", "spawn.1.tile", "wall"),
    ],
)
def test_an_impossible_spawn_is_refused_at_load(path, text, key, cause):
    check(path, text, key, cause)


def test_a_file_cannot_extend_itself(path):
    check(path, "extends = './bad.toml'", "extends", "loop")


def test_a_loop_of_files_is_refused_and_spelt_out(path):
    path.write_text("extends = 'other.toml'")
    path.with_name("other.toml").write_text("extends = 'bad.toml'")
    assert re.search(r"\.toml: extends: .*loop.*bad\.toml.*other\.toml.*bad\.toml", refusal(path))


def test_a_missing_parent_is_named(path):
    check(path, "extends = 'gone.toml'", "extends", "gone.toml")


def test_a_fault_in_the_parent_is_blamed_on_the_parent(path):
    path.write_text("[enemy.grunt]\nhp = 'x'" + SPAWN)
    path.with_name("child.toml").write_text("extends = 'bad.toml'\n[enemy.grunt]\nsight = 2")
    assert refusal(path.with_name("child.toml")).startswith(f"{path}: enemy.grunt.hp: ")


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("enemy.grunt.hpp", 3, "did you mean hp?"),
        ("enemy.grnt.hp", 3, "did you mean grunt?"),
        ("enemy.grunt.hp", "3", 'not "3"'),
        ("spawn.0.count", 2, "counted from 1"),
        ("spawn.5.count", 2, "counted from 1"),
        ("max_turns.limit", 2, "one value"),
    ],
)
def test_a_wrong_override_is_blamed_on_the_override(key, value, cause):
    message = refusal("enemies/level-1", {key: value})
    assert message.startswith(f"--set: {key}: ") and cause in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"title = 'a'\nmax_turns = = 3", "line 2"),
        ("title = “Gate”".encode(), "straight quotes"),
        (b"[[spawn]]\nenemy = grunt", "needs quotes"),
        (b"PK\x03\x04\x14\x00\x00\xa7", "binary"),
        ("title = 'Gate'".encode("utf-16-le"), "UTF-8"),
        (b"title = " + b"[" * 5000, "nested"),
    ],
    ids=["syntax", "curly quotes", "bare word", "archive", "unmarked UTF-16", "deep lists"],
)
def test_a_file_that_is_not_toml_is_explained(path, content, cause):
    path.write_bytes(content)
    assert re.match(f"{re.escape(str(path))}: .*{cause}", refusal(path))


def test_a_missing_file_or_a_folder_is_named(path):
    assert refusal(path) == f"{path}: there is no such file"
    assert refusal(path.parent).startswith(f"{path.parent}: ")


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("[board]\nwidth = 257" + SPAWN, "board.width", "256"),
        ("[board]\nheight = 257" + SPAWN, "board.height", "256"),
        ("[board]\nfen = '257/K256'" + SPAWN, "board.fen", "limit is 256"),
        ("[board]\nfen = '99999999999999/K'" + SPAWN, "board.fen", "limit is 256"),
        ("[board]\nlayout = '''" + "..\n" * 256 + "K.'''" + SPAWN, "board.layout", "limit is 256"),
        (SPAWN + "count = 30001", "spawn.1.count", "30,000"),
        (2 * (SPAWN + "count = 15000\nturn = 1"), "spawn.2.count", "limit is 30,000"),
        (SPAWN + "#" * 4_000_000, "", "4 MB"),
    ],
    ids=["width", "height", "fen", "huge fen", "layout", "one spawn", "with the army", "file"],
)
def test_a_scenario_past_a_limit_is_told_the_limit(path, text, key, cause):
    check(path, text, key, cause)


@pytest.mark.slow
def test_a_scenario_at_every_limit_loads_and_plays(path):
    text = "[board]\nwidth = 256\nheight = 256" + SPAWN + "count = 29984\nzone = 'a10:iv256'\n"
    path.write_bytes(text.ljust(4_000_000, "#").encode())
    game = rb.load(path, seed=1)
    before = foes(game)
    game.play("e4")
    assert len(game.units()) == 30_000
    assert foes(game) != before
    assert len({unit.tile for unit in game.units()}) == 30_000


@pytest.mark.parametrize(
    "text",
    [
        '"@" = 1',
        'max_turns = "@"',
        'extends = "@"',
        'extends = "@.toml"',
        'extends = "~@"',
        '[enemy."@"]' + SPAWN,
        '[enemy.grunt]\nlook = "@"' + SPAWN,
        '[board]\nfen = "K@"' + SPAWN,
        '[board]\nlayout = "K@"' + SPAWN,
        '[players]\nwhite = "@"' + SPAWN,
        *(f'{SPAWN}{key} = "@"' for key in ("enemy", "tile", "zone", "lane")),
    ],
)
def test_control_characters_in_a_file_never_reach_a_message(path, text):
    for spelling in (r"\u001b[2J\u0007\u0000\r\u009b\u202e", "\x1b[2J\x07\x9b\u202e"):
        path.write_text(text.replace("@", spelling), encoding="utf-8")
        assert not CONTROL.search(refusal(path))


def test_control_characters_in_a_name_or_an_override_never_reach_a_message():
    assert not CONTROL.search(refusal("\x1b[2J.toml") + refusal("enemies/level-1", {"\x1b[2J": "\x07"}))


def test_control_characters_in_a_title_or_description_never_reach_the_screen(path):
    path.write_text('title = "A\\u001b[2J"\ndescription = "B\\u0007"' + SPAWN)
    stage = rb.load(path).scene().stage
    assert not CONTROL.search(stage.title + stage.description)


KEYS = [
    *("title", "max_turns", "board", "enemy", "enemy.foe1", "spawn", "spawn.1", "army", "army.1", "rules", "players"),
    *(f"board.{key}" for key in ("fen", "layout", "width", "height")),
    *(f"enemy.foe1.{key}" for key in ("hp", "size", "size.1", "sight", "range", "attack", "strike", "move", "ai")),
    *(f"enemy.foe2.{key}" for key in ("size", "sight", "strike", "move", "look", "spawn", "spawn.zone", "spawn.ranks")),
    *(f"spawn.{n}.{key}" for n in (1, 2) for key in ("enemy", "count", "turn", "tile", "zone", "lane", "ranks")),
    *("army.1.piece", "army.1.zone", "army.1.count", "rules.knockback_interrupts", "players.black"),
]
VALUES = [
    *(0, 1, 2, 3, 8, -1, 15, 256, 257, 9999, 30_000, 2**31, 2**63, -(2**63), 10**5000, 1.5, float("nan"), float("inf")),
    *(True, None, datetime.date(2024, 1, 1), "", " ", "a1", "h8", "a0", "a1:h8", "h8:", "c", "K", "8/K7", "é\x00"),
    *("x" * 5000, "knight", "queen", "none", "both", "keep-distance", "foe2", {}, {"zone": 1}, {"tile": "c5"}, {1: 2}),
    *([], [[]], [{}], [0], [8], [1, 1], [8, 8], [2, 3], [15, 15], [-1, 2**63], [[15, -15]], [[0, 0]], ["a1", "c7"]),
]


@pytest.mark.slow
def test_any_mutated_setting_either_plays_or_is_refused():
    dice, played, crashes = random.Random(1), 0, []
    base = settings_for("Ka1 Re1 #c4", chaser(), archer(ai="chase", turn=1), army=[{"piece": "pawn", "zone": "a2:h2"}])
    for _ in range(1500):
        picks = {dice.choice(KEYS): dice.randrange(len(VALUES)) for _ in range(dice.choice((1, 1, 2)))}
        try:
            game = rb.load("enemies/level-1", 1, base | {key: VALUES[index] for key, index in picks.items()})
            while game.turn < 4 and not game.outcome:
                game.play(dice.choice(game.legal_actions()))
            played += 1
        except rb.ScenarioError:
            pass
        except Exception as error:
            crashes.append(f"{picks} (indexes into VALUES): {error!r}")
    assert not crashes, "\n".join(crashes)
    assert played > 50
