"""`ablate` lists the parts that someone has, and takes each from those who have it."""

import pytest

import rogueboard as rb
from rogueboard.lab.studies.ablation_switches import list_switches
from rogueboard.scenarios import modes

SHORT = {"players.black": "random", "max_turns": 30}


def parts(name, settings=None):
    return {(part.kind, part.name): part for part in list_switches(modes.load(name, settings))}


def sides_by_spell(name, settings):
    return {part.name: part.sides for part in parts(name, settings).values() if part.kind == "spell"}


@pytest.mark.slow
def test_a_spell_that_only_white_has_is_taken_from_white():
    settings = SHORT | {"characters.e2": "flandre"}
    found = rb.ablate("gensou/standard", games=40, seed=1, settings=settings, bot="random")
    assert {part.name for part in found.parts} == set(found.settings["character"]["flandre"]["abilities"])
    assert all(part.sides == ["white"] for part in found.parts) and found.parts[0].changed_games


@pytest.mark.parametrize(
    ("name", "settings", "sides"),
    [
        ("gensou/standard", {"characters.a1": "marisa"}, ("white",)),
        ("gensou/standard", {"characters.a8": "marisa"}, ("black",)),
        ("gensou/standard", {"spells.sides": ["white"]}, ("white",)),
        ("gensou/standard", {"spells.barred": ["black"]}, ("white",)),
        ("gensou/standard", {"ability.master-spark.barred": ["black"]}, ("white",)),
        ("gensou/summoning", {"characters.e2": "flandre"}, ("black",)),
        ("gensou/four-player", {}, ("black", "red", "blue")),
        ("bosses/queen", {"spells.draft": 2}, ("white",)),
        ("enemies/level-1", {"spells.draft": 2}, ("white",)),
        ("gensou/standard", {"characters.e2": "flandre"}, None),
        ("gensou/standard", {"spells.barred": ["white", "black"]}, None),
        ("gensou/standard", {"board.fen": "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"}, None),
    ],
)
def test_a_spell_is_taken_from_those_who_can_have_it(name, settings, sides):
    assert sides_by_spell(name, settings).get("master-spark") == sides


def test_a_piece_that_cannot_come_onto_the_board_has_no_moves_to_lose():
    names = [name for _, name in parts("bloody/board", {"board.fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"})]
    assert {name.partition("'")[0] for name in names} == {"rook", "king"}


def test_a_champion_loses_its_own_moves_and_the_pieces_theirs():
    found = parts("mix/everything")
    keys = {key for part in found.values() for key in part.changes}
    assert {key for key in keys if key.startswith("arena_boss")} == {"arena_boss.watcher.phases"}
    assert any(key.startswith("fighter.knight") for key in keys)


def test_a_borrowed_move_is_taken_from_the_boss_that_lends_it():
    move = modes.load("souls/watcher").resolved["arena_boss"]["watcher"]["phases"][0]["moves"][0]
    found = parts("souls/ash-knight", {"arena_boss.ash-knight.phases.1.borrows": ["watcher"]})
    assert "arena_boss.watcher.phases" in found["move", move].changes


def test_a_part_that_changed_no_game_is_said_to(cli):
    line = "ablate bosses/queen --bot random --set players.black=random --set max_turns=1 --games 2 --seed 1"
    assert "changed no game" in cli(f"{line} --set cheats.slack.first=50").stdout
