"""Observations and masks agree with what `Game` and `Duel` show a player."""

from collections import Counter

import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs
from tests.envs.helpers import BOTH_HUMAN, plane, play, positions, scalar_features

PROMOTIONS = {"board.fen": "r1r1r2k/1P1P4/8/8/8/8/1p1p4/R1R1R2K w - - 0 1"}
MARKS = {"shielded", "charging", "angry", "doll"}
CHARGES_LEFT = {"after the charge": 1, "after 2 charges": 2}


def expected_planes(game):
    """From the scene alone. A number stands for the same value on every tile."""
    scene = game.scene()
    status, found = scene.status, {}

    def add(feature, tile, value=1):
        if value:
            found.setdefault(feature, {})[tile] = value

    for unit in scene.units.values():
        for tile in unit.tiles:
            add(f"side:{unit.side}", tile)
            add(f"kind:{unit.kind}", tile)
            add("own", tile, int(unit.side == game.to_move))
            add("hp", tile, unit.hp)
        add("corner", unit.tile, int(unit.hp is not None))
        add(f"character:{unit.character}", unit.tile, int(bool(unit.character)))
        add("held", unit.tile, unit.held)
        add("energy", unit.tile, unit.energy and unit.energy[0])
        for place, count in enumerate(unit.charges, 1):
            add(f"charges:{place}", unit.tile, max(0, count or 0))
        for mark in MARKS.intersection(unit.marks):
            add(mark, unit.tile)
    for order, telegraph in enumerate(scene.telegraphs, 1):
        add("warning", scene.units[telegraph.unit].tile, order)
        add("aim", telegraph.target, order)
    found["red"] = dict(Counter(tile for telegraph in scene.telegraphs for tile in telegraph.tiles))
    for feature, spots in ("marker", status.markers), ("gap", status.gaps), ("returning", status.returning):
        for spot in spots:
            add(f"{feature}:{spot.side}", spot.tile)
    for top, end in status.slams:
        for rank in range(int(end[1:]), int(top[1:])):
            add("slam", f"{top[0]}{rank}")
    add("asked", status.jumping, int(bool(status.jumping)))
    if question := status.question:
        found[f"question:{question.kind}"] = 1
        add("asked", question.tile)
        add("aim", question.target, int(bool(question.target)))
    found |= {f"countdown:{due.cheat}": due.turns or CHARGES_LEFT.get(due.note) for due in status.countdowns}
    found |= {f"points:{side}": points for side, points in status.points.items()}
    found |= {f"to-move:{game.to_move}": 1, f"you:{game.to_move}": 1, "enemies-to-come": status.enemies_to_come}
    return found | {"next-wave": status.next_wave and status.next_wave - game.turn}


CHECKED = {"side", "kind", "own", "hp", "corner", "character", "held", "energy", "charges", *MARKS, "warning", "aim"}
CHECKED |= {"red", "marker", "gap", "returning", "slam", "asked", "question", "countdown", "points", "to-move", "you"}
CHECKED |= {"enemies-to-come", "next-wave"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "settings", "steps", "must_meet"),
    [
        ("chess", PROMOTIONS, 30, "kind"),
        ("enemies/level-9", {}, 100, "hp red warning aim next-wave enemies-to-come"),
        ("bosses/kings-son", BOTH_HUMAN | {"cheats.shake.counts": "turns"}, 100, "charging asked countdown"),
        ("bosses/kings-son", BOTH_HUMAN | {"cheats.shake.every": 2}, 60, "countdown"),
        ("bosses/queen", BOTH_HUMAN, 80, "countdown shielded"),
        ("bosses/jester", BOTH_HUMAN, 80, "countdown slam"),
        ("bosses/king", BOTH_HUMAN | {"cheats.on-top.enabled": False}, 80, "countdown"),
        ("gensou/chaos", {}, 300, "character charges held question asked aim marker points"),
        ("gensou/summoning", {}, 100, "character points"),
        ("gensou/four-player", {}, 60, "character to-move"),
        ("bloody/board", {}, 60, "kind"),
    ],
)
def test_planes_match_the_scene_and_masks_the_legal_actions(scenario, settings, steps, must_meet):
    met = set()
    for env, observation in positions(scenario, settings, steps):
        game = env.game()
        legal = game.legal_actions()
        numbers = [env.worlds.number_of(action.code, 0) for action in legal]
        assert sorted(numbers) == np.flatnonzero(observation["action_mask"]).tolist()
        assert env.decode(numbers[-1]) == legal[-1]
        expected = expected_planes(game)
        for channel, feature in enumerate(env.features):
            if (group := feature.split(":")[0]) in CHECKED:
                wanted, values = expected.get(feature) or 0, observation["observation"][..., channel]
                if isinstance(wanted, dict):
                    assert plane(env, observation, feature) == wanted, feature
                else:
                    assert (values == wanted).all(), feature
                met |= {group} if wanted else set()
    assert met >= set(must_meet.split())


def test_both_agents_see_the_move_at_once_and_unmirrored():
    env = envs.aec_env("chess")
    env.reset()
    play(env, "e2e4")
    for side in "white", "black":
        observation = env.observe(side)
        pawns = plane(env, observation, "kind:pawn")
        assert "e4" in pawns
        assert not {"e2", "d4", "e5"} & pawns.keys()
        assert ("e4" in plane(env, observation, "own")) == (side == "white")
        assert observation["action_mask"].sum() == 20 * (side == "black")
        assert observation in env.observation_space(side)


def test_castling_en_passant_check_and_the_draw_counters_show():
    env = envs.aec_env("chess", {"board.fen": "r3k3/3p4/8/4P3/8/8/8/R3K2R b Kq - 7 9"})
    env.reset()
    assert plane(env, env.last()[0], "castling") == {"a8": 1, "h1": 1}
    assert plane(env, env.last()[0], "quiet")["c3"] == 7
    play(env, "d7d5")
    assert plane(env, env.last()[0], "en-passant") == {"d6": 1}
    play(env, "h1h8")
    assert plane(env, env.last()[0], "castling") == {"a8": 1}
    assert plane(env, env.last()[0], "check")
    play(env, "e8e7", "h8h7", "e7e8", "h7h8", "e8e7")
    assert plane(env, env.last()[0], "repeats")["a1"] == 1


def test_the_numbers_are_as_the_manual_gives_them():
    env = envs.aec_env("chess", PROMOTIONS)
    env.reset()
    b7, a8 = 6 * 8 + 1, 7 * 8
    assert env.encode("b7a8q") == 64 * b7 + a8
    assert [env.encode(f"b7a8{letter}") - 64 * 64 - 9 * a8 for letter in "nbr"] == [6, 7, 8]


def test_wounds_show_where_they_last():
    env = envs.aec_env("bloody/board", {"duel.persistent_wounds": True})
    env.reset(seed=1)
    play(env, "e2e4", "d7d5", "e4d5")
    wounded = {unit.tile for unit in env.game().units() if unit.wounds}
    assert plane(env, env.last()[0], "wounds").keys() == wounded == {"d5"}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["bloody/duel", "souls/fractured"])
def test_a_fight_is_the_duel_of_that_seed_seen_from_each_corner(scenario):
    settings = BOTH_HUMAN | {"duel.white": "bishop", "duel.black": "queen"} if "duel" in scenario else {}
    env, duel = envs.parallel_env(scenario, settings), rb.load(scenario, 5, settings)
    env.reset(seed=5)
    random, shots = np.random.default_rng(5), 0
    for _ in range(300):
        held = {side: random.random(len(env.buttons)) < 0.2 for side in env.agents}
        duel.tick(**{side: list(np.array(env.buttons)[bits]) for side, bits in held.items()})
        frame = duel.frame()
        for side, observation in env.step(held)[0].items():
            seen = scalar_features(env, observation)
            assert seen["health:own"] == np.ceil(frame.health[side][0])
            for place, body in enumerate(sorted(frame.fighters, key=lambda body: body.side != side)):
                own = {name.split(":", 2)[2]: n for name, n in seen.items() if name.startswith(f"fighter:{place}:")}
                assert (own["x"], own["y"], own["stamina"]) == (int(body.x), int(body.y), int(body.stamina))
                assert own[f"state:{body.state}"] == own[f"move:{body.move or 'none'}"] == 1
                assert {b for b in env.buttons if own[f"button:{b}"]} == (body.buttons if place == 0 else set())
            assert [seen[f"shot:{n}:top"] for n in range(len(frame.shots))] == [int(s.box.top) for s in frame.shots]
            shots += len(frame.shots)
        if not env.agents:
            break
    assert scalar_features(env, observation)["clock:frame"] == frame.number
    assert shots or "souls" in scenario


def test_a_riddle_leaves_only_its_answers_in_the_mask():
    env = envs.gym_env("souls/ash-sister", {"fighter.pawn.health": 10_000})
    observation, _ = env.reset(seed=1)
    assert not observation["action_mask"][-3:].any()
    while not scalar_features(env, observation)["boss:riddle"]:
        observation, *_ = env.step(np.zeros(len(env.buttons)))
    assert env.game().frame().riddle
    assert np.array(env.buttons)[observation["action_mask"] > 0].tolist() == ["answer-1", "answer-2", "answer-3"]
