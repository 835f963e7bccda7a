"""The roguelike run at an 80 by 24 terminal: one life, its save, the daily run and the records."""

import io
import json
from datetime import date

import pytest
from rich.console import Console

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal import board_prompt, router
from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.app.rogue import daily, wording
from rogueboard.scenarios.app.rogue.autosave import summarize
from rogueboard.scenarios.app.rogue.records import Records, RunRecord, read_records
from tests.terminal.test_screen import assert_fits

GIVE_UP = "1", "resign", "yes"


@pytest.fixture(scope="module")
def scenario():
    return LaunchRequest.of("rogue", {}, 1, 0, False, False).scenario


@pytest.fixture
def sit(monkeypatch, scenario):
    """Returns a function that plays a request. It types the lines, or all that a function of the run yields."""

    def sit(*typed, request=None, seed=1):
        out, screens = io.StringIO(), []
        console = Console(file=out, force_terminal=True, color_system=None, width=80, height=24, soft_wrap=True)
        request, renderer = request or LaunchRequest(scenario=scenario, seed=seed), rb.TerminalRenderer(console)
        run = None
        lines = (line for entry in typed for line in (entry(run) if callable(entry) else [entry]))

        def answer(prompt):
            screens.append(out.getvalue() + prompt)
            out.seek(0)
            out.truncate()
            return next(lines, "quit")

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        if not request.wants_menu or board_prompt.choose_from_menu(request, renderer):
            run = request.start()
            router.play(run, request, renderer)
        return [*screens, out.getvalue()]

    return sit


def win(run):
    while run.current:
        yield str(run.current.suggest("medium"))
    yield ""


def die(run):
    while not run.outcome:
        yield str(run.current.suggest("random")) if run.current else "1"
    yield ""


def saved():
    (path,) = save_list.autosaves()
    return path


def test_every_page_fits_and_the_save_follows_each_move_and_each_reward(sit):
    def checked(lines):
        def typed(run):
            for line in lines(run):
                yield line
                assert rb.restore(saved()).digest() == run.digest()

        return typed

    screens = sit("help", "look 1", "1", "help", checked(win), "army", checked(lambda run: ["1"]), "relics", "records")
    for screen in screens:
        assert_fits(screen)
    assert "stays lost" in screens[0] and "The battle is won" in "".join(screens)
    digest = rb.restore(saved()).digest()
    assert "stays lost" not in sit(request=LaunchRequest(save=saved()))[0]
    assert rb.restore(saved()).digest() == digest


def test_a_battle_has_no_second_chance_and_only_three_hints(sit, home):
    def hint_and_move(run):
        for _ in range(4):
            yield from ("hint", "hint", str(next(a for a in run.current.legal_actions() if a.target[1:] == "3")))

    text = "".join(sit("1", hint_and_move, "undo", "restart", "save", "resign", "no"))
    assert (text.count("Try "), text.count("you have used them"), text.count("A run has one life")) == (6, 2, 2)
    run = rb.restore(saved())
    assert (run.current.turn, run.notes.hints) == (4, 3)
    assert len(list((home / "saves").glob("*.json"))) == 1 and not (home / "replays").exists()


def test_a_save_from_before_a_death_shows_that_death_and_counts_nothing_twice(sit, tmp_path):
    def keeping_the_last_save(run):
        for line in die(run):
            if save_list.autosaves():
                kept[:] = saved(), saved().read_bytes()
            yield line

    kept = []
    summary = sit(keeping_the_last_save)[-1]
    assert "The run is over" in summary and "--seed 1" in summary and not save_list.autosaves()
    for path in kept[0], tmp_path / "copy.json":
        path.write_bytes(kept[1])
        (again,) = sit(request=LaunchRequest(save=path))
        assert summary.endswith(again)
    assert len(read_records().runs) == 1 and not save_list.autosaves()


def test_a_new_run_offers_the_one_in_progress_and_keeps_it(sit):
    sit("1")
    first = saved()
    assert "in progress, at battle 1 of" in sit("new", "1", seed=2)[0]
    assert first.exists() and len(save_list.autosaves()) == 2
    menu, *_ = sit("continue", "resign", "yes", request=LaunchRequest())
    assert_fits(menu)
    assert saved() == first and [run.seed for run in read_records().runs] == [2]


def test_a_dailys_first_attempt_is_the_first_that_was_begun(sit, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 31))
    sit("1", seed=20270131)
    first = saved()
    screens = sit("daily", "new", *GIVE_UP, request=LaunchRequest())
    assert "Today's daily run is in progress" in screens[1] and "sets no record" in screens[2]
    assert "31 Jan 2027, repeat" in screens[-1]
    assert "31 Jan 2027, first attempt" in sit("resign", "yes", request=LaunchRequest(save=first))[-1]
    records = read_records()
    assert [run.is_repeat for run in records.dailies] == [False, True] and len(records.best) == 1
    assert [records.daily_streak(date(2027, 2, day)) for day in (1, 2)] == [1, 0]


def test_the_summary_names_the_enemy_or_the_terrain_that_killed_the_king(scenario):
    killers = set()
    for seed in range(1, 4):
        run = LaunchRequest(scenario=scenario, seed=seed).start()
        while not run.outcome:
            while run.current and not run.current.outcome:
                events = run.current.step(run.current.suggest("random"))
            run.apply(run.suggest())
        death = next(event for event in events if (event.kind, event.name) == ("capture", "king"))
        killer, cause = death.other_label or death.other_name or death.title, summarize(run).ending.split(". ")[1]
        assert killer in cause and death.source in cause
        killers.add(killer)
    assert len(killers) > 1


def test_a_changed_run_stays_out_of_the_records(sit, home):
    request = LaunchRequest.of("rogue", {"rogue.worlds": ["overworld"]}, 1, 0, False, False)
    assert "not kept in your records" in sit(*GIVE_UP, request=request)[-1]
    assert not (home / "runs.json").exists()


@pytest.mark.parametrize("seed", [20270131, 20270201])
def test_a_look_at_a_daily_seed_with_changed_settings_spends_its_first_attempt(sit, monkeypatch, seed):
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 31))
    sit(request=LaunchRequest.of("rogue", {"rogue.worlds": ["overworld"]}, seed, 0, False, False))
    assert "repeat" in sit(*GIVE_UP, seed=seed)[-1]
    assert not read_records().counted


def test_damaged_records_are_set_aside_and_the_run_is_still_kept(sit, home):
    sit(*GIVE_UP)
    content = json.loads((home / "runs.json").read_text())
    (home / "runs.json").write_text(damaged := json.dumps(content | {"runs": [{"id": 5}]}))
    text = " ".join("".join(sit("records", *GIVE_UP, seed=2)).split())
    assert "is damaged" in text and "It is now runs-damaged.json" in text
    assert (home / "runs-damaged.json").read_text() == damaged and [run.seed for run in read_records().runs] == [2]


def test_the_map_gives_each_bosss_limit_and_says_that_the_last_draw_ends_the_run(scenario):
    nodes = LaunchRequest(scenario=scenario, seed=1).start().view().nodes.values()
    first, *_, last = (wording.describe_opposition(scenario, node) for node in nodes if node.is_boss)
    limit = scenario.boss_board("overworld", scenario.soldiers(["pawn"])).stage.max_turns // 2
    assert f"After {limit} moves" in first and "ends the run" in last and "ends the run" not in first


def test_the_records_say_which_of_them_a_run_beats():
    records = Records()

    def add(seed, reached=15, **figures):
        facts = {"id": str(len(records.runs)), "ended_on": date.today(), "battles": 15, "battles_won": reached}
        return records.add(RunRecord(seed=seed, reached=reached, is_won=reached == 15, **facts, **figures)).beaten

    assert [add(1, 3), add(2, 3), add(3, 4), add(3, 9)] == [[], [], ["Your furthest run"], []]
    assert add(4, moves=200, seconds=900) == ["Your first win"]
    assert add(5, moves=210, seconds=800) == ["Fastest win"]
    assert [run.seed for run in records.best] == [4, 5, 3, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("rogue --seed 4", "leave out --seed"), ("chess", "only a roguelike run"), ("--resume", "leave out --resume")],
)
def test_daily_is_refused_where_it_means_nothing(command, arguments, message):
    assert message in " ".join(command("play", "--daily", *arguments.split(), status=2).stderr.split())
