"""Each planted flaw is found, with a position that shows it too, and sound levels are left alone."""

import tomllib

import pytest

import rogueboard as rb
from tests.audit.helpers import AMBUSH, BASE, POST, at, audit, level, of_kind

CELL = "....#./....##/....../....../....../K.R..."
OPEN = "....../....../....../....../....../K.R..."
MOAT = "...../OOOOO/...../K...."
LOSS, UNWINNABLE, CHEAP, STALL = "forced-loss", "unwinnable", "cheap-win", "stall"

# The kind, whether it is proved, words of its sentence, and the level
PLANTED = {
    "ambush": (LOSS, True, "whatever the player does", AMBUSH),
    "walled in": (UNWINNABLE, True, "reach the grunt on f6", level(CELL, at("grunt", "f6"), at("grunt", "a5:c5"))),
    "walled in on some seeds": (UNWINNABLE, True, "on f6", level(CELL, at("grunt", ["f6", "a6"]))),
    "a wave is walled in": (UNWINNABLE, True, "on f6", level(CELL, at("grunt", "a6"), at("grunt", "f6", turn=2))),
    "wrong colour": (
        UNWINNABLE,
        True,
        "post on a4",
        level("..../..../..../B...", at("post", "a4:b4"), enemy__post=POST),
    ),
    "moat": (UNWINNABLE, True, "no piece can ever reach", level(MOAT, at("grunt", "a4:e4"))),
    "a moat of lava": (
        UNWINNABLE,
        True,
        "no piece can ever reach",
        level(MOAT.replace("O", "^"), at("grunt", "a4:e4")),
    ),
    "walled in, with lava elsewhere": (
        UNWINNABLE,
        True,
        "on f6",
        level(CELL, at("grunt", "f6"), terrain__lava__zone="a3"),
    ),
    "too little time": (
        UNWINNABLE,
        True,
        "every line ends",
        level(".../.../K..", at("post", "c3"), enemy__post=POST | {"hp": 9}, goal__within=8),
    ),
    "healed too fast": (
        UNWINNABLE,
        False,
        "Bots won none",
        level(
            "..../..../K..R",
            at("troll", "a3:d3"),
            enemy__troll=POST | {"hp": 3, "abilities": ["regrow"]},
            ability__regrow={"trigger": "turn-end", "effects": [{"do": "heal", "amount": 3}]},
            max_turns=30,
        ),
    ),
    "a lucky shot": (
        CHEAP,
        True,
        "can be won in 1 move, where a usual win takes",
        level(
            "..O.../....../....../....../....../K.R...",
            at("brute", "a5:f5"),
            enemy__brute={"hp": 12},
            enemy__grunt__hp=2,
        ),
    ),
    "a sitting duck": (CHEAP, True, "One fixed line of 2 moves", level(OPEN, at("grunt", "c4"))),
    "an open road": (
        CHEAP,
        True,
        "One fixed line of 5 moves",
        level(
            "........./........./........./........./........./K........",
            at("grunt", "i1:i6"),
            goal={"slay": False, "reach": "a6"},
        ),
    ),
    "harmless survival": (
        CHEAP,
        True,
        "One fixed line of 6 moves",
        level("........./K........", at("grunt", "i2"), goal={"slay": False, "survive": 6}),
    ),
    "stuck behind a gap": (
        STALL,
        True,
        "ogre on a5 is stuck",
        level("....../....../##.###/....../....../K.R..N", at("ogre", "a5:b6"), at("grunt", "d3:f3")),
    ),
    "nothing attacks": (
        STALL,
        True,
        "No enemy ever gets at the king",
        level(OPEN, at("post", "d5:f6", 3), enemy__post=POST),
    ),
    "a fortress": (
        STALL,
        True,
        "No enemy ever gets at the king",
        level("....../....../....../###.../..#.../K.#.R.", at("grunt", "a5:f6", 2)),
    ),
    "a refuge": (
        STALL,
        True,
        "the king can walk to",
        level("......./......./......./####.../#...K../####..R", at("ogre", "a5:d6")),
    ),
    "too few to catch him": (
        STALL,
        True,
        "merely keeps moving",
        level("...../...../...../...../K....", at("archer", "a5:e5")),
    ),
}


@pytest.mark.parametrize(("kind", "proved", "words", "settings"), PLANTED.values(), ids=PLANTED)
def test_a_planted_flaw_is_found_and_its_position_shows_it_too(kind, proved, words, settings, tmp_path):
    result = audit(settings, 20 if kind == LOSS else 12 if proved else 1, only=kind, examples=1 + (kind == STALL))
    found = next((each for each in result.findings if words in each.sentence), None)
    assert found and found.proved == proved, result.findings
    assert found.replay.game == found.game and found.replay.verify() is None
    if kind == CHEAP:
        assert found.replay.outcome.winner == "white"
    (path := tmp_path / "position.toml").write_text(found.position, "utf-8")
    assert rb.audit(path, 6, seed=7, only=kind, examples=0, workers=1).findings, found.position


def test_no_enemy_and_no_piece_can_be_taken_from_the_smallest_position(tmp_path):
    padded = level(
        "......./......./......./......P/.#....P/K.#...P",
        at("grunt", "a2:b3", 2),
        at("grunt", "g6"),
        enemy__grunt__strike=[3, 3],
    )
    found = audit(padded, 30, only=LOSS).findings[0]
    settings = tomllib.loads(found.position)
    assert "P" not in settings["board"]["layout"] and settings["board"]["width"] < 7
    (path := tmp_path / "position.toml").write_text(found.position, "utf-8")
    spawns = settings["spawn"]
    assert len(spawns) < 3 and not rb.audit(path, 1, 0, only=LOSS, examples=0, workers=1).clean
    for fewer in filter(None, (spawns[:n] + spawns[n + 1 :] for n in range(len(spawns)))):
        assert rb.audit(path, 1, 0, {"spawn": fewer}, only=LOSS, workers=1).clean


def test_a_position_is_not_lost_or_won_sooner_than_its_game(tmp_path):
    """Without the knight the king would fall sooner, and without a post the win would be shorter."""
    guarded = AMBUSH | {"spawn": [at("grunt", "a1:e4", 3)]}
    posts = level(OPEN, at("post", "c3"), at("post", "c5"), at("post", "f5"), enemy__post=POST)
    path, lengths = tmp_path / "position.toml", set()
    for found in audit(guarded, 2, only=LOSS).findings + audit(posts, only=CHEAP).findings:
        path.write_text(found.position, "utf-8")
        (again,) = rb.audit(path, 1, 0, only=found.kind, examples=0, workers=1).findings
        assert again.evidence["moves"] >= found.evidence["moves"]
        lengths.add((found.kind, found.evidence["moves"]))
    assert lengths == {(LOSS, 4), (CHEAP, 3)}


def test_a_walk_to_a_safe_corner_is_a_cheap_way_to_survive():
    layout = "........../" * 5 + "###......./..#......./.......K../###......."
    ogres = [at("ogre", "a6:j9", count, turn) for count, turn in ((5, 0), (3, 3), (3, 6))]
    (found,) = audit(level(layout, *ogres, goal={"slay": False, "survive": 30}), 4, only=CHEAP, examples=0).findings
    assert found.evidence["games"] >= 3 and found.evidence["fixed"][-1][2:] in ("a2", "a3", "b2", "b3", "c2")


def test_only_the_seeds_with_the_walled_in_enemy_are_unwinnable():
    settings = PLANTED["walled in on some seeds"][-1]
    walled_in = [number for number in range(12) if rb.load(BASE, 1, settings, game=number).at("f6")]
    assert [found.game for found in of_kind(audit(settings), UNWINNABLE)] == walled_in
    assert 0 < len(walled_in) < 12


WINNABLE = {
    "a knight jumps the wall": level(CELL.replace("R", "N"), at("grunt", "f6")),
    "a hound jumps out": level(CELL, at("hound", "f6")),
    "it lunges out": level(CELL, at("grunt", "f6"), enemy__grunt__sight=2),
    "a diagonal gap": level("....#./.....#/....../K.R...", at("grunt", "f4")),
    "a rook crosses the moat": level(MOAT.replace("K..", "K.R"), at("grunt", "a4:e4")),
    "a pawn becomes a queen": level("..../..../.P../B...", at("post", "a2"), enemy__post=POST),
    "it lunges onto the bishop's colour": level("..../..../..../B...", at("grunt", "a4"), enemy__grunt__ai="hold"),
    "it need not be slain": level(CELL, at("mortar", "f6"), goal__survive=5),
    "a bishop summons a rook": level(
        "..../..../..../B...",
        at("post", "a4"),
        enemy__post=POST,
        piece__bishop__abilities=["call"],
        ability__call={"trigger": "cast", "shape": "around", "pick": 1, "effects": [{"do": "summon", "piece": "rook"}]},
    ),
    "armour gets the king across the lava": level(
        MOAT.replace("O", "^"),
        at("grunt", "a4"),
        piece__king__abilities=["mail"],
        ability__mail={"trigger": "always", "effects": [{"do": "armour", "amount": 3}]},
    ),
    "it treads on a trap": level(
        "..../~~~~/..../K...",
        at("grunt", "d4"),
        terrain__trap={"zone": "c4", "abilities": ["snap"]},
        ability__snap={"trigger": "entered", "charges": 1, "effects": [{"do": "damage", "amount": 2}]},
    ),
    "a bomb reaches it": level(
        CELL,
        at("grunt", "f6"),
        at("bomb", "d5"),
        enemy__bomb=POST | {"abilities": ["blast"]},
        ability__blast={
            "trigger": "removed",
            "shape": "around",
            "range": 2,
            "effects": [{"do": "damage", "amount": 2}],
        },
    ),
}


@pytest.mark.parametrize("settings", WINNABLE.values(), ids=WINNABLE)
def test_check_does_not_warn_of_an_enemy_that_can_be_got_at(settings):
    scenario = rb.scenarios.modes.load(BASE, settings, interpreted=True)
    assert not [warning for warning in scenario.warnings() if "unwinnable" in warning]


@pytest.mark.parametrize(
    "name", [name for name in PLANTED if "walled in" in name or "moat" in name or name == "wrong colour"]
)
def test_check_warns_of_the_plain_cases(name):
    warnings = rb.scenarios.modes.load(BASE, PLANTED[name][-1], interpreted=True).warnings()
    assert [warning for warning in warnings if "no piece can ever reach" in warning]


def test_sound_levels_are_clean():
    small = level("....../....../....../....../....../K.R..N", at("grunt", "a5:f6", 2))
    puzzle = level("....../....../.#..#./....../....../K.R..N", at("grunt", "a6"), at("grunt", "f6"), at("hound", "d6"))
    assert [audit(settings, 30).findings for settings in (small, puzzle)] == [[], []]


@pytest.mark.parametrize(("name", "kind"), [("enemies/level-1", "loop"), ("souls/watcher", STALL)])
def test_an_audit_that_would_search_nothing_is_refused_and_not_called_clean(name, kind):
    with pytest.raises(rb.ScenarioError, match=f"can have no finding of the kind {kind}"):
        rb.audit(name, only=kind, workers=1)


def test_a_scenario_can_allow_a_kind_of_finding():
    result = audit(PLANTED["a sitting duck"][-1] | {"audit.allow": [CHEAP]})
    assert result.clean and "cheap-win: not looked for, since audit.allow names it." in result.searched


@pytest.mark.parametrize(
    ("fen", "kind"),
    [("k7/8/1K6/8/8/8/8/7R w", CHEAP), ("k7/8/8/8/8/8/8/K5B1 w", UNWINNABLE), ("k7/pp6/8/8/8/8/8/K7 w", UNWINNABLE)],
)
def test_flaws_against_an_army(fen, kind):
    assert audit({"board.fen": fen, "players.black": "random", "max_turns": 40}, 2, "chess", only=kind).findings
