"""Generated abilities, on random owners and terrain, are refused with a cause, or finish their games and replay them.

Set ROGUEBOARD_SOAK_ABILITY_GAMES to how many games to play, and pass -s to see what became of them.
"""

import os
import random
from collections import Counter
from itertools import takewhile

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.text.tooltips import unit_tooltip
from tests.soak.ability_generator import AbilityGenerator
from tests.soak.random_play import BoardSoak
from tests.soak.scenario_checks import ScenarioCheck

GAMES = int(os.environ.get("ROGUEBOARD_SOAK_ABILITY_GAMES") or 150)
GAMES_EACH = 10
USE_EVERY = 7  # Scenarios, of which one is also played through the public API
STEPS = 12
HARMS = dict.fromkeys(("capture", "push", "promotion"), "source") | dict.fromkeys(
    ("freeze", "root", "deflect"), "target"
)


def marked_tiles(scene):
    return scene.highlighted | {
        tile for mark in scene.status.marked if mark.title == "Blast zone" for tile in mark.tiles
    }


def harm_done(events):
    """Yield the first harm that an ability does to each of White's pieces, with its tile. It is the first event."""
    own = takewhile(
        lambda e: e.kind != "ability" and e.cause in ("spell", "damage", "annihilation", "pull"), events[1:]
    )
    moved = set()
    for event in own:
        if event.side == "white" and event.kind in HARMS and event.unit not in moved:
            yield event, getattr(event, HARMS[event.kind])
        moved |= {event.unit, event.other} if event.kind in ("push", "swap") else set()


def check_warned(before, events, shown, preview):
    """An enemy's ability harms only on the tiles that White was `shown`, or as the preview of White's action said."""
    for number, event in enumerate(events):
        if event.kind == "ability" and event.name in before.stage.enemies:
            for harm, tile in harm_done(events[number:]):
                assert tile in shown or (before.status.to_move == "white" and harm in preview), (event, harm)
            is_warned = "marks the tiles a turn ahead" in before.stage.abilities[event.ability].rule
            was_free = event.unit in before.units and not before.units[event.unit].held
            if is_warned and was_free and not before.status.question:
                assert set(event.tiles) <= before.highlighted, event


def use(check, scenario):
    """As a person would, who reads every card and sometimes asks a bot."""
    assert modes.build_scenario(ScenarioSource(scenario.name, scenario.resolved)).resolved == scenario.resolved
    scenario.warnings()
    game, chance = rb.Game(scenario, check.seed), random.Random(check.seed)
    assert all(str(unit_tooltip(game.scene(), unit)) for unit in game.units())
    shown = set()
    for _ in range(STEPS):
        if game.outcome:
            break
        action = (
            game.suggest(chance.choice(["low", "greedy"]))
            if chance.random() < 0.3
            else chance.choice(game.legal_actions())
        )
        before, preview, events = game.scene(), game.preview(action), game.step(str(action))
        assert all(map(str, preview + events))
        assert all(event in events for event in preview if event.kind == "end")
        if before.status.to_move == "white":
            shown = marked_tiles(before) | (shown if before.status.question else set())
        check_warned(before, events, shown, preview)
    assert all(map(str, game.replay().deaths())) and str(game)
    check.keep(game)


def tried(seed, folder):
    drawn = AbilityGenerator(seed)
    check = ScenarioCheck(drawn.base, drawn.settings, seed, folder, interprets=False)
    try:
        if scenario := check.load():
            soak = BoardSoak(scenario, usual_roster=False)
            for game in range(GAMES_EACH):
                check.met[f"ends by {soak.play(seed + game)}"] += 1
                check_invariants(soak.world)
                check.met["games"] += 1
            if seed % USE_EVERY == 0:
                use(check, scenario)
    except rb.ScenarioError as error:
        assert "a chain of triggers never ends" in str(error), f"seed {seed}: {error}"
        check.met["endless chain"] += 1
    except Exception as error:
        raise pytest.fail.Exception(f"seed {seed}, a {drawn.genre}: {error!r}") from error
    return check.met + Counter(scenarios=1)


@pytest.mark.slow
def test_generated_abilities_finish_or_are_refused(tmp_path):
    met = Counter()
    while met["games"] < GAMES and met["scenarios"] < GAMES:
        met += tried(met["scenarios"], tmp_path)
    print(f"\n{dict(met.most_common())}")
    assert met["games"] > GAMES_EACH * met["scenarios"] / 2 and met["refusals"]
