"""The search for button loops finds planted ones, and its findings can be played again."""

import random
import shlex
from itertools import pairwise

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.audit.loops import corner
from rogueboard.scenarios.audit.loops.matchups import matchups_of
from rogueboard.scenarios.audit.loops.mutation import random_loop
from rogueboard.scenarios.audit.loops.task import Task
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.duel.bots.loops import Hold, Loop

# A boss who reads no rhythm, and has no answer to the Queen
UNWARY = {"souls.class": "queen", "souls.counters.rhythm": "", "arena_boss.watcher.answers.queen.chance": 0}
PAWNS = {"duel.white": "pawn", "duel.black": "pawn", "players.black": "stand"}
ENDLESS_STUN = PAWNS | {"duel.protection": 0, "move.short-sword.hitstun": 30, "move.short-sword.knockback": 0}


def audit(name, settings, seed=1, **options):
    return rb.audit(name, 20, seed, settings, **{"workers": 1} | options)


def looping(text):
    return {"duelist.x.loop": text, "players.white": "x", "players.black": "stand"}


def test_a_bot_holds_its_loops_buttons_and_turns_with_its_foe():
    duel, held = rb.load("bloody/duel", 1, settings=looping("every 6: towards, away 1, attack 2, block 5-0")), []
    for _ in range(12):
        duel.tick()
        held.append(duel.fighter("white").buttons)
    assert held == [{"right", "block"}, {"left"}, {"right", "attack"}, {"right"}, {"right"}, {"right", "block"}] * 2
    black = rb.load("bloody/duel", 1, settings=looping("every 1: towards") | {"players.black": "x"})
    black.tick()
    assert black.fighter("black").buttons == {"left"}


@pytest.mark.parametrize("text", ["every 56: towards, dodge 0, attack 22", "every 9: block 7-2", "every 1:"])
def test_a_loop_is_written_as_it_is_read(text):
    assert str(Loop.parse(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attack 3", "expected a period"),
        ("every 0: attack", "from 1 to 3,600"),
        ("every 3601: attack", "from 1 to 3,600"),
        ("every 10: atack 3", "did you mean attack"),
        ("every 10: attack 10", "0 to 9"),
        ("every 10: attack at 3", "not a button and its frames"),
    ],
)
def test_a_bad_loop_is_refused(text, message):
    with pytest.raises(rb.ScenarioError, match=f"duelist.x.loop.*{message}"):
        rb.load("bloody/duel", settings=looping(text))


def test_the_search_starts_with_some_loops_that_hold_block_and_attack_at_uneven_times():
    def is_such(loop):
        attacks = [hold.first for hold in loop.holds if hold.button == "attack"]
        gaps = {later - earlier for earlier, later in pairwise(attacks)}
        return Hold("block", 0, loop.period) in loop.holds and len(gaps) > 8 and min(gaps) >= 15

    chance = random.Random(1)
    loops = [random_loop(chance, ["attack", "dodge", "jump"]) for _ in range(200)]
    assert sum(map(is_such, loops)) >= 5
    assert all(Loop.parse(str(loop)) == loop for loop in loops)


@pytest.mark.slow
def test_it_finds_a_loop_against_a_boss_who_reads_none_and_simulate_agrees():
    (finding,) = audit("souls/watcher", UNWARY).findings
    evidence = finding.evidence
    assert (finding.kind, finding.proved, evidence["limit"]) == ("loop", False, 0.1)
    assert evidence["wins"] >= 90
    assert f"beats The Watcher in Code in {evidence['wins']} of 100 fights" in finding.sentence
    assert (finding.replay.outcome.winner, finding.replay.verify()) == ("white", None)
    batch = rb.simulate("souls/watcher", 100, 1, UNWARY | evidence["settings"], workers=1)
    assert batch.outcomes["white"] == evidence["wins"]
    assert f"duelist.looper.loop={evidence['loop']}" in shlex.split(evidence["options"])


@pytest.mark.slow
def test_it_finds_a_loop_that_finishes_runs_whose_bosses_are_feeble():
    feeble = {"souls.class": "queen", "souls.weapon": "standard"}
    feeble |= {f"arena_boss.{boss}.health": 3 for boss in STORY.boss}
    (finding,) = audit("souls/run", feeble).findings
    assert "runs with" in finding.sentence
    assert (finding.evidence["wins"] > 50, finding.evidence["limit"]) == (True, 0.05)
    assert finding.replay.film.ring.boss.key == "entity"


def test_it_proves_that_an_endless_stun_cannot_be_escaped():
    (finding,) = audit("bloody/duel", ENDLESS_STUN).findings
    assert finding.proved
    assert "traps a cornered Pawn" in finding.sentence
    assert (finding.replay.outcome.winner, finding.replay.verify()) == ("white", None)


@pytest.mark.parametrize(("hitstun", "escapes"), [(26, False), (25, True)])
def test_a_single_free_frame_is_an_escape(hitstun, escapes):
    frames = {"move.short-sword.startup": 9, "move.short-sword.active": 3, "move.short-sword.recovery": 14}
    scenario = modes.load("bloody/duel", ENDLESS_STUN | frames | {"move.short-sword.hitstun": hitstun})
    (matchup,) = matchups_of(scenario)
    duel = corner.cornered_duel(Task(scenario, matchup, 1), Loop.parse("every 26: attack 0"), 0)
    assert corner.can_escape(duel) == escapes


def test_a_clean_audit_says_what_it_tried_and_is_the_same_on_any_number_of_workers():
    one, two = (audit("bloody/duel", {"duel.black": "pawn", "players.black": "stand"}, workers=n) for n in (1, 2))
    assert not one.findings
    assert one.searched == two.searched
    assert "button loops of 6 classes were tried against a cornered fighter" in " ".join(one.searched)


def test_every_class_meets_every_bot_unless_one_is_chosen():
    def fights(settings):
        found = matchups_of(modes.load("bloody/duel", settings))
        return {tuple(matchup.settings.values()) for matchup in found if matchup.kind == "bot"}

    assert len(fights({})) == 6 * 3
    chosen = {"duel.white": "king", "duel.black": "rook", "players.black": "expert"}
    assert fights(chosen) == {("king", "rook", "expert")}


def test_a_loop_that_is_found_on_a_board_can_fight_its_duels(rough_odds):
    board = {"champions.d8": "watcher", "arena_boss.watcher.health": 1, "souls.class": "pawn", "max_turns": 2}
    (finding,) = audit("chess", board, only="loop", examples=0).findings
    game = rb.load("chess", 1, settings=board | finding.evidence["settings"])
    assert game.scenario.duel_setup.duelists["white"] == "looper"
