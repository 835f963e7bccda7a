"""The audit command: its JSON, its exit status, its files, its workers and [[expect]]."""

import json
import signal

import pytest
import tomlkit

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.audit.auditors import audit_scenario
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.batch_player import Halted
from tests.audit.helpers import AMBUSH, BASE, audit

OPTIONS = "--games", 20, "--seed", 1


@pytest.fixture
def ambush(tmp_path):
    values = {"extends": BASE, "spawn": AMBUSH["spawn"], "board": {"layout": AMBUSH["board.layout"]}}
    (path := tmp_path / "ambush.toml").write_text(tomlkit.dumps(values | {"enemy": {"grunt": {"strike": [3, 3]}}}))
    return path


def test_findings_exit_with_1_and_their_files_open(command, ambush, tmp_path):
    printed = json.loads(command("audit", ambush, *OPTIONS, "--json", "--out", "out", status=1).stdout)
    losses = [found for found in printed["findings"] if found["kind"] == "forced-loss"]
    assert len(losses) > 1 and not printed["clean"]
    assert json.loads((tmp_path / "out" / "audit.json").read_text())["findings"] == printed["findings"]
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert losses[0]["sentence"] in page and losses[0]["replay_file"] in page
    for found in losses:
        game = rb.load(ambush, 1, game=found["game"])
        for move in found["evidence"]["line"]:
            game.play(move)
        assert game.outcome.winner == "black"
        assert rb.read_replay(tmp_path / "out" / found["replay_file"]).game == found["game"]
        assert rb.load(tmp_path / "out" / found["position_file"]).legal_actions()
    assert "whatever the player does" in command("audit", ambush, *OPTIONS, "--examples", 1, status=1).stdout


def test_a_clean_audit_says_what_was_searched(command):
    printed = command("audit", "enemies/level-1", *OPTIONS).stdout
    assert "The audit is clean." in printed and "search of 6 moves in each of 20 games" in printed
    assert all(f"{kind}:" in printed for kind in ("forced-loss", "unwinnable", "cheap-win", "stall"))


@pytest.mark.parametrize(
    "option", [("--only", "bug"), ("--moves", 0), ("--moves", 99), ("--games", 0), ("--examples", -1)]
)
def test_bad_options_are_refused_by_name(command, option):
    assert option[0].strip("-") in command("audit", "enemies/level-1", *option, status=2).stderr


def test_the_workers_do_not_change_the_result():
    here = audit_scenario(modes.load(BASE, AMBUSH), AuditRun(1, 60, examples=1))
    threaded = audit(AMBUSH, 60, workers=3)
    assert here.findings == threaded.findings != [] and here.searched == threaded.searched


def test_an_audit_on_this_thread_can_be_stopped():
    asked = iter(range(10**6))
    with pytest.raises(Halted):
        audit_scenario(modes.load("enemies/level-1"), AuditRun(1, 10**5, is_stopped=lambda: next(asked) > 100))


def test_an_interrupted_audit_is_not_clean_and_can_be_resumed(tmp_path):
    def interrupt(stage, done, total):
        if stage == "playing" and done:
            signal.raise_signal(signal.SIGINT)

    options = {"only": "forced-loss", "examples": 0, "workers": 1, "out": tmp_path}
    with pytest.raises(rb.Interrupted) as stopped:
        rb.audit(BASE, 200, None, AMBUSH, **options, progress=interrupt)
    assert not stopped.value.result.clean
    resumed = rb.audit(BASE, 200, None, AMBUSH, **options, resume=True)
    assert resumed.findings == rb.audit(BASE, 200, stopped.value.result.seed, AMBUSH, **options).findings != []


def test_an_expect_table_can_demand_a_clean_audit(command, ambush):
    demand = "--set", "expect=[{audit='clean'}]"
    assert "forced-loss" in command("check", ambush, "--expect", *demand, *OPTIONS, "--out", "out", status=1).stdout
    assert "pass" in command("check", "enemies/level-1", "--expect", *demand, *OPTIONS).stdout


def test_a_campaigns_finding_names_its_stage_and_its_difficulty(tmp_path, ambush):
    campaign = {
        "difficulty": {"calm": {}, "cruel": {}},
        "world": {"only": {"stages": ["yard"]}},
        "stage": {"yard": {"scenario": ambush.name, "on": {"calm": {"enemy": {"grunt": {"strike": [1, 1]}}}}}},
        "campaign": {"difficulty": "calm"},
    }
    (path := tmp_path / "campaign.toml").write_text(tomlkit.dumps(campaign))
    result = rb.audit(path, 20, 1, only="forced-loss", examples=0)
    assert {(found.stage, found.difficulty) for found in result.findings} == {("yard", "cruel")}
    stage = rb.audit(
        path, 20, 1, {"campaign.stage": "yard", "campaign.difficulty": "cruel"}, only="forced-loss", examples=0
    )
    assert [found.game for found in stage.findings] == [found.game for found in result.findings]
    assert rb.audit(path, 20, 1, {"campaign.difficulty": "calm"}, only="forced-loss").clean
