"""`generate`, on games whose true rating is known. `benchmarks/test_design.py` rates real levels."""

import json
from dataclasses import replace

import pytest

import rogueboard as rb
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.studies.design import generation
from rogueboard.scenarios import modes
from rogueboard.scenarios.levels.floor_plans import FloorPlan
from tests.design.pretend_levels import pretend_levels, steep, true_rating
from tests.design.test_layouts import blueprints

SOURCE = "enemies/level-5"


def test_the_level_has_the_rating_whatever_the_workers(monkeypatch, tmp_path):
    pretend_levels(monkeypatch)
    rating = 700  # No bot is 150 below it.
    made = rb.generate(tmp_path / "new.toml", SOURCE, rating, seed=1, workers=2)
    assert abs(true_rating(modes.load(made.file).resolved) - rating) <= 100
    assert rating - 150 <= made.rating.low <= made.rating.value <= made.rating.high <= rating + 150
    assert rb.generate(None, SOURCE, rating, seed=1, workers=1).text == made.text


def test_the_command_prints_json_writes_a_report_and_keeps_an_edited_level(command, monkeypatch, tmp_path):
    pretend_levels(monkeypatch)
    line = "generate", "new.toml", "--from", SOURCE, "--rating", 1000, "--seed", 2, "--workers", 1
    result = json.loads(command(*line, "--json", "--out", "out").stdout)
    assert (result["file"], result["target"], result["source"], result["seed"]) == ("new.toml", 1000, SOURCE, 2)
    assert result["settings"]["title"] in (tmp_path / "out" / "report.html").read_text("utf-8")
    (path := tmp_path / "new.toml").write_text(edited := path.read_text("utf-8") + "# Mine\n", "utf-8")
    assert "left alone" in command(*line, status=2).stderr and path.read_text("utf-8") == edited


def test_a_level_that_was_only_lucky_in_the_search_is_not_written(monkeypatch, tmp_path):
    pretend_levels(monkeypatch)
    monkeypatch.setattr(generation, "MAX_LEVELS", 2)
    real_search = generation.RatingSearch

    def search_of_a_harder_level(job, runner, first):
        job.scenario.resolved["spawn"][0]["count"] += 2
        return real_search(job, runner, first)

    monkeypatch.setattr(generation, "RatingSearch", search_of_a_harder_level)
    with pytest.raises(rb.ScenarioError, match="missed the rating on fresh seeds"):
        rb.generate(tmp_path / "new.toml", SOURCE, 1200, seed=1, workers=1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("chance", "has_flaw", "cause"),
    [
        (lambda rating, settings: 0.99, False, "were too easy; ask for a lower rating"),
        (lambda rating, settings: 0.01, False, "were too hard; ask for a higher rating"),
        (lambda rating, settings: steep(1200, settings), False, "left too little to skill"),
        (steep, True, "had a flaw that the audit found"),
    ],
)
def test_it_says_why_no_level_will_do(chance, has_flaw, cause, monkeypatch):
    pretend_levels(monkeypatch, chance, lambda level: has_flaw)
    monkeypatch.setattr(generation, "MAX_LEVELS", 2)
    with pytest.raises(rb.ScenarioError, match=f"{SOURCE}: no level of rating 1200 .* 2 {cause}"):
        rb.generate(None, SOURCE, 1200, seed=1, workers=1)


def test_the_auditor_rejects_a_level_whose_enemies_are_walled_in():
    (level,) = blueprints("enemies/level-1", 1, army="R", enemies=1)
    level = replace(level, goal="slay", plan=FloorPlan((".....",) * 3 + ("#####",) * 2 + (".....",) * 3, "gate", "#"))
    with StudyRunner(1, workers=1) as runner:
        assert generation._has_flaw(level, runner, 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "chess"], "it spawns no enemies"),
        (["--from", "bloody/duel"], "fought in the arena"),
        (["--rating", "2300"], "from 600 to 2200"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, cause, command, tmp_path):
    printed = command("generate", "new.toml", *options, status=2).stderr
    assert cause in printed and "Playing" not in printed and list(tmp_path.iterdir()) == []


def test_a_stopped_search_writes_no_level_and_resumes_with_its_seed(monkeypatch, tmp_path):
    pretend_levels(monkeypatch)
    options = {"scenario": SOURCE, "rating": 700, "workers": 1, "out": tmp_path / "out"}
    with monkeypatch.context() as patch, pytest.raises(rb.Interrupted) as stopped:
        patch.setattr(generation, "_confirm", lambda search, rating, runner: runner.stop())
        rb.generate(tmp_path / "new.toml", seed=1, **options)
    assert stopped.value.result.text == "" and not (tmp_path / "new.toml").exists()
    assert "with seed 1." in rb.generate(tmp_path / "new.toml", resume=True, **options).text
