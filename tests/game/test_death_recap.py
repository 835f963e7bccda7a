"""Why a piece died, and what is on a tile."""

import random

import pytest

import rogueboard as rb
from rogueboard.scenarios.text import death_recap, tooltips
from rogueboard.scenarios.view import Event
from rogueboard.systems.board.geometry import tile_xy
from tests.cheats.helpers import NOW, fen, fight, play
from tests.spells.helpers import start


def level(position, tile="e5", **grunt):
    settings = {f"enemy.grunt.{key}": value for key, value in grunt.items()}
    return rb.load("enemies/level-1", seed=1, settings=settings | {"board.fen": fen(position), "spawn.1.tile": tile})


def deaths(game, moves=""):
    play(game, moves)
    return game.replay(films=False).deaths()


def words(death):
    return [cause.words for cause in death.causes]


def test_a_piece_that_stays_on_a_marked_tile_is_told_so():
    (death,) = deaths(level("Ka1 Re1"), "e1e4 a1a2")
    assert str(death).splitlines() == [
        "Your rook died on e4.",
        "  Turn 1: Your rook moved from e1 to e4.",
        "  Turn 1: The grunt on e5 marked e4.",
        "  Turn 2: Your rook stayed on the marked tile.",
        "  Turn 2: The grunt struck e4 and killed your rook.",
    ]
    assert (death.step, death.causes[-1].source, death.causes[-1].target) == (2, "e5", "e4")


def test_a_piece_that_walks_onto_a_marked_tile_did_not_stay_there():
    (death,) = deaths(level("Ka1 Re1 Rd1", strike=[3, 1]), "e1e4 d1d4")[1:]
    assert words(death)[:2] == ["The grunt on e5 marked e4, d4, f4.", "Your rook moved from d1 to d4."]
    assert not any("stayed" in line for line in words(death))


def test_an_enemy_dies_of_all_its_hits():
    assert words(*deaths(level("Ka1 Re1"), "e1e5 e5e6")) == [
        "Your rook hit the grunt on e5, leaving 1 HP.",
        "Your rook took the last HP of the grunt on e6.",
    ]


def test_a_blast_is_traced_back_through_the_capture_to_the_shield():
    game = fight("Ke1 Rd1 Pc4 kh8 nd5", enchant=NOW)
    (pawn,) = (death for death in deaths(game, "-- -- Rxd5") if death.tile == "c4")
    assert words(pawn) == [
        "Black's knight on d5 was given a shield that explodes.",
        "White's rook from d1 took Black's knight on d5.",
        "The shield on d5 exploded.",
        "White's pawn on c4 was caught in the blast.",
    ]
    assert [cause.when for cause in pawn.causes] == ["Move 1", "Move 2", "Move 2", "Move 2"]


def test_a_slam_names_its_cheat_and_its_rook():
    (death,) = deaths(fight("Ke1 Nb2 kh8 rb8", slam=NOW), "-- --")
    assert [cause.event.kind for cause in death.causes] == ["cheat", "slam", "capture"]
    assert words(death)[0].endswith("cheated: Rookie Mistake!")


def test_revenge_is_traced_back_to_the_capture_that_set_it_off():
    _, avenged = deaths(start("Ke1 Rd1 kh8 flandre@d5"), "Rxd5")
    assert [cause.event.kind for cause in avenged.causes] == ["capture", "move", "ability", "capture"]
    assert words(avenged)[0] == "White's rook from d1 took Flandre on d5."
    assert words(avenged)[-1] == "That destroyed White's rook on d5."


def test_ice_that_held_the_victim_is_a_cause():
    game = start("Ke1 Cirno@d4 Ra5 Pa2 kh8 nd5")
    (death,) = deaths(game, "d4:perfect-freeze -- Rxd5")
    assert words(death)[0] == "Black's knight was frozen on d5 for 3 turns."


def test_a_death_that_the_king_takes_back_is_off_the_list_from_then_on():
    game = fight("Ke1 Ra1 kh8 na5 ph7", back_off={"every": 1, "abilities": ["undo"]})
    play(game, "Rxa5 h6")
    inquest = death_recap.DeathTracker()
    for step, (scene, events) in enumerate(game.replay().scenes()):
        inquest.note(step, scene, events)
    assert game.at("a5").kind == "knight"
    assert ([death.tile for death in inquest.fallen(1)], inquest.fallen()) == (["a5"], [])


def test_after_an_undo_the_story_is_that_of_the_moves_that_stand():
    game, inquest = level("Ka1 Re1 Rd1"), death_recap.DeathTracker()

    class Clerk:
        def show(self, scene, events):
            inquest.note(len(game.history), scene, events)

    game.watch(Clerk())
    play(game, "e1e4 a1a2")
    game.undo()
    assert inquest.fallen() == []
    game.undo()
    assert len(deaths(game, "d1d4 a1b1")) == 1
    assert inquest.fallen() == deaths(game)


def test_a_cause_that_a_mod_brings_is_named_and_is_not_read_as_a_pattern():
    scene = level("Ka1 Re1").scene()
    event = Event("capture", "{lava}", 1, "rook", source="e1", side="white")
    assert words(*death_recap.deaths([(scene, []), (scene, [event])])) == ["Your rook died on e1 ({lava})."]


@pytest.mark.parametrize("name", ["enemies/level-7", "bosses/kings-son", "bosses/jester", "gensou/chaos"])
def test_every_death_of_a_random_game_has_a_known_cause_and_every_unit_a_legend(name):
    game, dice, events = rb.load(name, seed=2), random.Random(2), []
    while not game.outcome and len(game.history) < 60:
        events += game.step(dice.choice(game.legal_actions()))
    fallen = deaths(game)
    assert [death.event for death in fallen] == [event for event in events if event.kind in ("capture", "death")] != []
    assert not [line for death in fallen for line in words(death) if "None" in line or "(" in line]
    assert all(tooltips.tile_tooltip(game.scene(), cell).text for cell in game.scene().occupants)


def titles(game, tile):
    about = tooltips.tile_tooltip(game.scene(), tile_xy(tile))
    return [about.title, *(entry.title for entry in about.entries)]


def test_a_tile_tells_of_its_unit_and_of_what_threatens_it():
    game = level("Ka1 Re1")
    play(game, "e1e5")
    assert (titles(game, "e5"), titles(game, "e6")) == (["Your rook", "Marked"], ["Grunt, 1/2 HP", "About to strike"])
    assert "the grunt on e6 will strike" in str(tooltips.tile_tooltip(game.scene(), tile_xy("e5")))
    assert titles(game, "h8") == ["Tile h8"]
    assert titles(rb.load("enemies/level-5"), "c6") == ["Wall on c6"]


def test_a_tile_tells_of_cheats_and_spells():
    game = fight("Ke1 Nb2 kh8 rb8", enchant=NOW, slam={"first": 5})
    play(game, "-- --")
    assert (titles(game, "b8"), titles(game, "b5")) == (["Black's rook", "Shielded"], ["Tile b5", "Under a rook"])
    game = start("Ke1 Patchouli@b2 Cirno@d4 kh8 nd5")
    play(game, "Rb5 -- d4:perfect-freeze")
    assert (titles(game, "b2"), titles(game, "d5")) == (["Tile b2", "White's marker"], ["Black's knight", "Frozen"])
