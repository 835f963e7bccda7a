"""Relics in a run, and their prices."""

import json

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.lab.statistics.intervals import UNKNOWN
from rogueboard.lab.statistics.regression import Regression
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.stock import stock_tables
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.rogue.batch_play import play_headless
from rogueboard.scenarios.rogue.run import RogueRun
from tools import relics as choices

# Two hard levels, with one relic that wins any level and two that do nothing
SHORT = {
    "rogue.worlds": ["test"],
    "rogue.world.test": {"ratings": [2200, 2200], "enemies": ["hound", "archer"], "goals": ["slay"]},
    "rogue.army": ["knight", "pawn"],
    "rogue.way": {way: {"rewards": []} for way in ("trail", "prison", "shrine", "stronghold")},
}
RIGGED = SHORT | {f"relic.{key}.weight": 0 for key in stock_tables("relic")}
RIGGED |= {"relic.doom.abilities": ["doom"], "relic.dud.weight": 10, "relic.toy.weight": 10}
RIGGED |= {"ability.doom": {"trigger": "turn-end", "shape": "board", "side": "enemy", "effects": ["damage", "freeze"]}}


def battles(relic):
    scenario = modes.load("rogue", SHORT | {"rogue.relics": [relic], "rogue.army": ["rook", "rook", "knight", "pawn"]})
    runs = [RogueRun(scenario, 1, index, "elo-1200") for index in range(12)]
    for run in runs:
        play_headless(run)
    return [battle for run in runs for battle in run.state.battles if battle.result == "won"]


def test_the_grail_brings_back_the_two_best_pieces_that_were_lost():
    worth = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
    costly = [battle for battle in battles("grail") if battle.lost]
    assert costly
    for battle in costly:
        assert len(battle.returned) == 2
        assert min(worth[soldier.piece] for soldier in battle.returned) >= max(
            worth[soldier.piece] for soldier in battle.lost
        )


def test_the_war_banner_brings_two_pawns_after_each_battle():
    assert {tuple(soldier.piece for soldier in battle.joined[:2]) for battle in battles("war-banner")} == {
        ("pawn",) * 2
    }


def test_ablate_tells_a_relic_that_wins_from_those_that_do_nothing(command, tmp_path):
    lines = [f"{key} = {format_value(value)}" for key, value in RIGGED.items()]
    (tmp_path / "rigged.toml").write_text("\n".join(['extends = "rogue"', *lines]))
    shown = command(
        "ablate", "rigged.toml", "--games", 10, "--bot", "random", "--seed", 1, "--workers", 1, "--out", "prices"
    ).stdout
    parts = {part["name"]: part for part in json.loads((tmp_path / "prices/ablation.json").read_text())["parts"]}
    assert [parts[name]["verdict"] for name in ("doom", "dud", "toy")] == ["higher", "undecided", "undecided"]
    assert parts["doom"]["price"]["low"] > max(parts["dud"]["price"]["value"], parts["toy"]["price"]["value"])
    assert "Doom" in shown
    assert "Doom" in (tmp_path / "prices/report.html").read_text("utf-8")


def test_a_starting_relic_is_priced_by_runs_without_it():
    study = rb.ablate("rogue", games=8, seed=1, bot="random", settings=RIGGED | {"rogue.relics": ["doom"]}, workers=1)
    assert next(part for part in study.parts if part.name == "doom").verdict == "higher"


def test_the_test_of_choices_fails_a_relic_that_always_wins_and_one_that_does_nothing():
    situations = choices.draw_situations(modes.load("rogue", RIGGED | {"rogue.army": ["rook", "knight"]}), 8, 1)[:2]
    found = {finding.relic: finding for finding in choices.judge(situations, 4, 20)}
    assert (found["doom"].is_worth_taking, found["doom"].can_be_beaten) == (True, False)
    assert (found["dud"].is_worth_taking, found["dud"].can_be_beaten) == (False, True)


def test_a_regressions_intervals_hold_the_truth_although_its_groups_differ_in_spread():
    rng, held = np.random.default_rng(1), 0
    for _ in range(300):
        has = rng.random((120, 2)) < 0.15
        outcomes = 2 * has[:, 0] + rng.normal(size=120) * (1 + 3 * has[:, 0])
        found = Regression(np.column_stack([has, np.ones(120)]), outcomes).estimate(np.array([1.0, 0, 0]))
        held += found.low < 2 < found.high
    assert held / 300 == pytest.approx(0.95, abs=0.03)


def test_a_regression_gives_no_figure_for_terms_that_always_come_together():
    design = np.array([[1, 1, 1], [0, 0, 1]] * 9, float)
    fit = Regression(design, np.arange(18.0))
    assert fit.estimate(np.array([1.0, 0, 0])) == UNKNOWN
    assert fit.estimate(np.array([1.0, 1, 0])).value == pytest.approx(-1)
