"""The live panel's engine: its worker on this process's threads, and once as a process of its own."""

import re
import subprocess
import sys
import time
from itertools import count
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.ecs.jit.mod_functions import PythonRule
from rogueboard.lab.live import analyst, messages, precompile, worker
from rogueboard.lab.live.measurement import SEED, Measurement
from rogueboard.scenarios import modes
from rogueboard.scenarios.audit.findings import AuditResult, Finding
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.editing.live import Suggestion, Suggestions
from tests.design.pretend_levels import pretend_levels

LEVEL = "enemies/level-1"
SMALL = {"board.layout": ".....\n.....\n.....\n.....\n..KN.", "spawn.1.count": 3, "max_turns": 40}


class Panel:
    """Sends a worker requests, and waits for their replies."""

    def __init__(self):
        self.replies, self.numbers = SimpleQueue(), count(1)
        self.worker = worker.Worker(lambda number, reply: self.replies.put((number, reply)))

    def ask(self, request, until=lambda reply: True):
        self.worker.handle(asked := next(self.numbers), request)
        while until:
            number, reply = self.replies.get(timeout=300)
            if number == asked and until(reply):
                return reply
        return None

    def study(self, settings, until=lambda figures: figures.settled):
        return self.ask(messages.Study(modes.load(LEVEL, SMALL | settings).source, {}), until)


@pytest.fixture
def panel(monkeypatch):
    monkeypatch.setattr(worker, "ROUNDS", (worker.Round(16, 300, 8, 0), worker.Round(64, 300, 16, 0)))
    monkeypatch.setattr(worker, "audit_scenario", lambda scenario, run: AuditResult())
    yield (made := Panel())
    made.ask(messages.Study(None, {}), None)


def test_the_figures_are_those_of_simulate_and_each_has_its_game(panel):
    figures = panel.study({})
    assert [(player.bot, player.games) for player in figures.players] == [(f"elo-{n}", 64) for n in (800, 1200, 1600)]
    seed = Measurement(modes.load(LEVEL, SMALL)).job(1200).seed(SEED)
    batch = rb.simulate(LEVEL, 64, seed, SMALL, bot="elo-1200")
    assert figures.players[1].wins.value == batch.rates["white"].value and figures.turns.value == batch.turns.value
    assert 0 < sum(figures.deaths.values()) <= 2 and figures.change == "" and figures.findings == ()

    assert panel.ask(messages.Example("win:elo-800")).outcome.winner == "white"
    assert panel.ask(messages.Example("loss:elo-800")).outcome.winner != "white"
    x, y = min(figures.deaths, key=figures.deaths.get)
    tile = f"{'abcde'[x]}{y + 1}"
    assert tile in {death.tile for death in panel.ask(messages.Example(f"death:{tile}")).deaths()}
    assert isinstance(panel.ask(messages.Example("death:z9")), messages.Failure)


def test_a_change_is_measured_on_the_same_seeds_and_an_undo_plays_nothing(panel, monkeypatch):
    first = panel.study({})
    harder = panel.study({"enemy.grunt.hp": 9})
    assert harder.change.startswith("Harder") and harder.players[1].change.high < 0
    assert panel.ask(messages.Example("changed:elo-1200")).outcome.winner != "white"
    monkeypatch.setattr(worker, "play_batch", None)
    undone = panel.study({})
    assert undone.change.startswith("Easier") and undone.players[0].wins == first.players[0].wins
    assert panel.study({"title": "Renamed", "enemy.grunt.look": "ogre"}) == undone
    assert panel.ask(messages.Example("typical")).stage.title == "Renamed"


def test_an_edit_stops_the_games_of_the_level_before(panel, monkeypatch):
    monkeypatch.setattr(worker, "ROUNDS", (worker.Round(10**9, 300, 8, 0),) * 2)
    monkeypatch.setattr(worker, "_PUBLISH_SECONDS", 0)
    panel.study({}, lambda figures: figures.players)
    before = panel.worker._level
    panel.study({"bots.low": 1}, until=None)
    played = before.played()
    figures = panel.study({"bots.low": 1}, lambda figures: figures.players)
    assert before.played() == played and re.fullmatch("None of .* games has a different winner.", figures.change)


def test_noise_is_seldom_called_a_change():
    """Each level's games are looked at as they grow, as the panel does."""
    before, after = (Measurement(modes.load(LEVEL, SMALL)) for _ in range(2))
    rng, alarms = np.random.default_rng(1), 0
    for _ in range(60):
        games, changes = rng.random((2, 3, 1024)) < 0.5, []
        for played in 16, 32, 64, 128, 256, 512, 1024:
            for level, rows in zip((before, after), games, strict=True):
                for each, won in zip(level.games.values(), rows, strict=True):
                    each.won = won[:played]
            changes += [after.change(before, rating) for rating in after.games]
        alarms += any(change.low > 0 or change.high < 0 for change in changes)
    assert alarms <= 4


def test_the_auditors_findings_come_with_their_game(panel, monkeypatch):
    replay = rb.load(LEVEL, 1).replay()
    flaws = [Finding("forced-loss", game, "Lost.", True, tiles=["c1"], replay=replay) for game in range(3)]
    monkeypatch.setattr(worker, "audit_scenario", lambda scenario, run: AuditResult(findings=flaws))
    (finding,) = panel.study({}).findings
    assert finding.sentence.startswith("Lost. There are 2 more") and finding.tiles == ("c1",)
    assert panel.ask(messages.Example(finding.example)) is replay


def test_suggestions_are_for_the_level_that_was_just_sent(panel, monkeypatch):
    pretend_levels(monkeypatch, lambda rating, settings: 0.9 - 0.2 * settings["enemy"]["grunt"]["hp"])
    monkeypatch.setattr(Measurement, "deaths_in", lambda self, chunk: np.zeros(1, np.int64))
    panel.study({"enemy.grunt.hp": 3}, until=None)
    (found,) = panel.ask(messages.Suggest("easier"), lambda reply: reply.done).found
    assert found.changes == {"enemy.grunt.hp": 2} and found.effect.startswith("A casual player wins")


def test_every_rule_of_the_built_in_levels_is_compiled_ahead():
    ahead = {kernel for kernels in precompile.level_kernels() for kernel in kernels}
    for name in "enemies/bestiary", "enemies/menagerie", "enemies/pitfalls", "enemies/thin-ice", "goals/reach":
        scenario = modes.load(name)
        needed = {*scenario.layout_for(["elo-800"]).kernels, *scenario.builder.kernels}
        assert all(isinstance(kernel, PythonRule) for kernel in needed - ahead)


@pytest.mark.slow
def test_the_process_answers_needs_no_extra_library_and_ends_with_the_editor(monkeypatch):
    processes, real_popen = [], subprocess.Popen

    def popen(command, **options):
        unwanted = "import sys; sys.modules.update(dict.fromkeys(['scipy', 'pyarrow', 'jinja2', 'pyglet'])); "
        processes.append(real_popen([sys.executable, "-c", unwanted + command[-1]], **options))
        return processes[-1]

    monkeypatch.setattr(analyst.subprocess, "Popen", popen)
    live = analyst.LiveAnalyst()
    try:
        live.study(modes.load("enemies/level-9"))
        live.study(modes.load(LEVEL, SMALL))
        while not ((figures := live.figures()).turns or figures.settled):
            time.sleep(0.01)
        assert figures.status == "" and all(x < 5 and y < 5 for x, y in figures.deaths)
        live.study(None)
        assert isinstance(live.example("typical"), Replay) and live.figures().players
    finally:
        live.close()
    assert processes[0].wait(60) == 0
    with pytest.raises(rb.RogueboardError, match="stopped"):
        live.example("typical")


def test_suggestions_outlast_a_trial_game_but_not_an_edit(monkeypatch):
    sent = []
    connection = SimpleNamespace(has_ended=False, send=lambda number, make: sent.append((number, make())))
    monkeypatch.setattr(analyst, "_Connection", lambda receive: connection)
    live, level = analyst.LiveAnalyst(), modes.load(LEVEL)

    def play_a_trial():
        live.study(None)
        live.study(level)

    live.study(level)
    live.suggest("easier")
    play_a_trial()
    assert sent[-1][1] == messages.Suggest("easier") and len(sent) == 5  # The search had not finished.
    live._receive(sent[-1][0], found := Suggestions("easier", (Suggestion("Fewer grunts", {}),), done=True))
    play_a_trial()
    assert live.suggestions() == found and len(sent) == 7
    live.study(modes.load(LEVEL, SMALL))
    assert live.suggestions() is None
