"""The built-in campaign, from end to end."""

import itertools
import random

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.config.scenario_base import to_dotted_keys
from tests.campaign.helpers import clear, play_board, play_run

EASY = {"campaign.difficulty": "easy"}
LESSONS = "first-blood", "scout", "sheepfold"


def test_x19_the_levels_lead_to_the_four_bosses_and_then_to_the_descent():
    settings = rb.load("campaign").settings
    worlds = [settings["world"][key] for key in settings["campaign"]["worlds"]]
    assert [settings["stage"][key]["scenario"] for key in worlds[0]["stages"][:4]] == [
        f"enemies/level-{n}" for n in (1, 2, 3, 4)
    ]
    assert [(world.get("theme"), settings["stage"][world["stages"][-1]]["scenario"]) for world in worlds] == [
        ("overworld", "bosses/kings-son"),
        ("pirate-seas", "bosses/queen"),
        ("volcanic-wasteland", "bosses/jester"),
        ("kings-court", "bosses/king"),
        (None, "souls/run"),
    ]


@pytest.mark.slow
def test_a_bot_finishes_it_and_a_batch_plays_the_same_games():
    campaign = rb.load("campaign", seed=1, settings=EASY | {"players.white": "low"})
    campaign.play()
    assert (campaign.outcome, campaign.cleared) == (rb.Outcome("white", "ending"), campaign.stages)
    batch = rb.simulate("campaign", games=1, seed=1, settings=EASY, bot="low", workers=1)
    assert batch.table["digest"].to_pylist() == [campaign.digest()]
    assert {leg.stage: leg.attempts for leg in batch.stages} == campaign.ledger.attempts


@pytest.mark.slow
def test_saved_before_and_within_every_stage_it_resumes_the_same(tmp_path):
    def resumed(campaign):
        campaign.save(tmp_path / "save.json")
        return rb.restore(tmp_path / "save.json")

    straight, broken = (rb.load("campaign", seed=2, settings=EASY) for _ in range(2))
    saved_within = []
    while stage := straight.stage:
        broken = resumed(broken)
        for campaign in straight, broken:
            played = campaign.current or campaign.begin()
            if isinstance(played, rb.Game):
                play_board(played, moves=1)
            else:
                while not played.duel:
                    played.step()
                for _ in range(30):
                    played.duel.tick(white={"right"})
        assert not broken.current.outcome
        broken = resumed(broken)
        saved_within.append(stage)
        for campaign in straight, broken:
            (play_board if isinstance(campaign.current, rb.Game) else play_run)(campaign.current)
            campaign.finish()
        assert broken.digest() == straight.digest(), stage
        assert len(saved_within) < 100
    assert list(dict.fromkeys(saved_within)) == straight.stages
    assert resumed(broken).outcome == rb.Outcome("white", "ending")


def test_every_stage_has_an_expectation_on_every_difficulty():
    itinerary = modes.load("campaign")
    changes = [to_dotted_keys(table.set) for table in itinerary.settings.expect]
    held = {(change.get("campaign.stage"), change.get("campaign.difficulty")) for change in changes}
    assert {(key, level) for key in itinerary.route for level in itinerary.settings.difficulty} <= held


@pytest.mark.parametrize(("difficulty", "bot"), [("easy", "elo-700"), ("normal", "elo-1100"), ("hard", "elo-1600")])
def test_the_expectations_make_each_boss_a_peak_and_each_world_harder(difficulty, bot):
    scenario, ranges = modes.load("campaign"), {}
    settings = scenario.settings
    for table in scenario.resolved["expect"]:
        where = table["set"]["campaign"]
        if where["difficulty"] == difficulty and where["stage"] not in (*LESSONS, "descent"):
            assert table["bot"] == bot
            ranges[where["stage"]] = tuple(map(int, table["wins"].removesuffix("%").split("..")))
    assert all(25 <= low < high <= 95 for low, high in ranges.values())
    worlds = [[ranges[key] for key in world.stages if key in ranges] for world in settings.world.values()][:-1]
    for *stages, boss in worlds:
        assert boss[1] <= min(low for low, _ in stages)
    for earlier, later in itertools.pairwise(worlds):
        assert later[-1] < earlier[-1] and max(later[:-1]) < min(earlier[:-1])


@pytest.mark.parametrize(
    ("key", "tier"),
    [("kings-son", (900, 1400)), ("queen", (600, 900)), ("jester", (900, 1400)), ("king", (1500, 2200))],
)
def test_a22_on_normal_a_boss_cheats_and_blunders_as_designed_at_a_rating_of_its_tier(key, tier):
    stage, preset = modes.load("campaign", {"campaign.stage": key}).resolved, modes.load(f"bosses/{key}").resolved
    level = stage["boss"]["level"]
    assert (stage["cheats"], stage["board"]) == (preset["cheats"], preset["board"])
    assert stage["boss"] == preset["boss"] | {"level": level}
    assert tier[0] <= int(level.removeprefix("elo-")) <= tier[1]


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["orchard", "pit", "descent"])
def test_the_quick_stages_meet_their_expectations(stage):
    found = rb.expect("campaign", seed=1, settings={"campaign.stage": stage}, workers=1)
    assert [finding.verdict for finding in found.findings] == ["pass"] * 3


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_the_descent_s_levels_do_not_carry_a_player_who_dodges_and_attacks_blindly(difficulty):
    gaps = random.Random(1).choices(range(46, 75), k=50)  # Too uneven for a boss to read as a rhythm
    presses = ", ".join(f"dodge {frame}, attack {frame + 22}" for frame in itertools.accumulate([0, *gaps[1:]]))
    settings = {"campaign.stage": "descent", "campaign.difficulty": difficulty, "souls.class": "queen"}
    settings["duelist.blind.loop"] = f"every {sum(gaps)}: towards, {presses}"
    assert rb.simulate("campaign", 40, 1, settings, bot="blind", workers=1).rates["white"].value <= 0.05


def test_the_first_stages_teach_by_playing():
    campaign, taught = rb.load("campaign", seed=1), []

    def learn(game, events):
        due = [lesson.key for lesson in tutorial.pace(tutorial.due_hints(game.scene(), events, taught), game.scene())]
        taught.extend(due)
        return due

    game = campaign.begin()
    assert learn(game, []) == ["hit"]
    assert learn(game, game.play("c1c4")) == ["push", "red"]
    assert learn(game, game.play("c4c5")) == []
    campaign.finish()
    game = campaign.begin()
    assert learn(game, []) == []
    assert learn(game, game.play("b1a3")) == ["king"]
    clear(campaign)
    game = campaign.begin()
    assert "blocked" in learn(game, game.play("b1b5"))
    clear(campaign)
    game = campaign.begin()
    assert learn(game, []) == ["terrain-pit", "character"]
    assert learn(game, game.play("c2c3")) == ["spell"]
    clear(campaign)
    assert learn(campaign.begin(), []) == ["goal-reach", "enemy-archer"]
    clear(campaign)
    game = campaign.begin()
    assert learn(game, []) == ["chess", "ladder"]
    while "stalemate" not in taught:  # Checkmate is taught before a boss demands it.
        assert not game.outcome
        learn(game, game.play(game.suggest("low")))
    clear(campaign, 2)
    game = campaign.begin()
    assert (campaign.stage, learn(game, [])) == ("kings-son", [])
    while "cheat-horses" not in taught:
        events = game.play(game.suggest("random"))
        assert "cheat" not in [event.kind for event in events]  # It is explained before it first fires.
        learn(game, events)
