"""What a batch counts, and how the terminal, the page and the tables give it."""

import json
import shlex
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow.parquet as pq
import pytest
from bs4 import BeautifulSoup

import rogueboard as rb
from rogueboard.cli import print_results
from rogueboard.lab.execution.rerun import rerun_stored_game
from rogueboard.lab.output import summary_text
from rogueboard.lab.statistics.distinct_count import EXACT_UP_TO, DistinctCounter

SHORT_DUEL = {"duel.seconds": 5}
FIXED_SPAWN = {"spawn": [{"tile": "d6"}]}


def words(text):
    return " ".join(text.split())


def printed(result, capsys):
    print_results.print_result(result)
    return words(capsys.readouterr().out)


@pytest.fixture(scope="module")
def level_9(tmp_path_factory):
    out = tmp_path_factory.mktemp("level-9")
    return rb.simulate("enemies/level-9", 20, seed=1, bot="greedy", out=out), out


def test_a_duel_that_is_judged_counts_as_a_timeout_and_as_a_win(capsys):
    summary = rb.simulate("bloody/duel", 50, 1, SHORT_DUEL)
    assert summary.reasons.keys() == {"timeout", "tie"}
    assert (summary.outcomes["timeout"], summary.rates["timeout"].value, summary.outcomes["draw"]) == (50, 1, 0)
    assert summary.wins_on_time == Counter(summary.table["outcome"].to_pylist())
    assert summary.wins_on_time == {side: summary.outcomes[side] for side in ("white", "black")}
    assert summary.table["timed_out"].to_pylist() == [True] * 50
    assert "Timeout 50 100.0%" in printed(summary, capsys)


def test_a_knockout_is_no_timeout():
    summary = rb.simulate("bloody/duel", 50, 1, {"duel.seconds": 15})
    ran_out = [row["turns"] == 900 and row["reason"] != "knockout" for row in summary.table.to_pylist()]
    assert summary.table["timed_out"].to_pylist() == ran_out
    assert 0 < summary.outcomes["timeout"] == sum(ran_out) < 50


def test_duels_that_all_run_out_of_time_fail_an_expectation_of_few_timeouts():
    found = rb.expect("bloody/duel", seed=1, settings=SHORT_DUEL | {"expect": [{"timeouts": "..2%"}]})
    assert (found.verdict, found.findings[0].estimate.value) == ("fail", 1)


def test_a_matrix_counts_a_level_duel_among_its_timeouts_and_names_its_changes(capsys):
    matrix = rb.matrix("bloody/duel", 2, 1, {"duel.seconds": 1})
    pairings = [pairing for row in matrix.pairings.values() for pairing in row.values()]
    assert {pairing.timeouts for pairing in pairings} == {2}
    assert any(pairing.ties for pairing in pairings)
    assert printed(matrix, capsys).startswith("bloody/duel with duel.seconds = 1: 2 duels")


def test_the_terminal_names_the_changed_settings(capsys):
    settings = {"max_turns": 3, "expect": [{"wins": "..5%"}]}
    for study in rb.simulate, rb.expect:
        assert "max_turns = 3" in printed(study("enemies/level-9", games=2, settings=settings), capsys).split(":")[0]


@pytest.mark.slow
def test_losses_spawns_and_endings_are_those_of_the_games_played_alone(level_9):
    summary, out = level_9
    losses, kings, rows = Counter(), Counter(), []
    for index in range(summary.games):
        game = rb.load("enemies/level-9", seed=1, settings={"players.white": "greedy"}, game=index)
        spawns = [f"{unit.tile} {unit.kind}" for unit in game.scene().units.values() if unit.side == "black"]
        events = game.play()
        spawns += [f"{event.target} {event.name}" for event in events if event.kind == "spawn"]
        fallen = [event for event in events if event.kind == "capture"]
        losses.update((event.other_name, event.cause) for event in fallen)
        kings.update(royal := [(event.other_name, event.cause) for event in fallen if event.name == "king"])
        last_kill = [event.other_name for event in events if event.kind == "death"][-1:]
        rows.append({"seed": 1, "ended_by": royal[0][0] if royal else last_kill[0], "spawns": ", ".join(spawns)})
    assert kings.total() == summary.outcomes["black"] > 0
    assert {(loss.killer, loss.cause): loss.pieces for loss in summary.losses} == losses
    assert {(loss.killer, loss.cause): loss.kings for loss in summary.losses if loss.kings} == kings
    assert pq.read_table(out / "games.parquet", columns=list(rows[0])).to_pylist() == rows


@pytest.mark.slow
def test_the_terminal_the_page_and_a_table_say_what_kills_white(level_9, capsys):
    summary, out = level_9
    worst, page = summary.losses[0], BeautifulSoup((out / "report.html").read_bytes(), "html.parser").get_text()
    assert f"sentinel melee {worst.pieces} {worst.pieces / 20:.2f} {worst.kings}" in printed(summary, capsys)
    assert "What kills White's pieces" in page and "king falls mostly to the sentinel (melee)" in page
    assert "rogueboard sweep enemies/level-9 --bot greedy --vary enemy.sentinel.hp=" in page
    assert pq.read_table(out / "losses.parquet").to_pylist() == [vars(loss) for loss in summary.losses]


@pytest.mark.slow
def test_a_batch_that_white_mostly_wins_keeps_a_typical_defeat(level_9):
    summary, _ = level_9
    rows, chosen = summary.table.to_pylist(), summary.history.highlights
    defeats = sorted(row["turns"] for row in rows if row["outcome"] == "black")
    defeat = rows[chosen["typical-defeat"]]
    assert (defeat["outcome"], defeat["turns"]) == ("black", defeats[(len(defeats) - 1) // 2])
    assert "typical-win" not in chosen


@pytest.mark.slow
def test_games_with_a_fixed_spawn_are_counted_once_for_each_line_of_play(capsys):
    summary, lines = rb.simulate("enemies/level-1", 100, 1, FIXED_SPAWN, bot="greedy"), set()
    for index in range(100):
        game = rb.load("enemies/level-1", 1, FIXED_SPAWN | {"players.white": "greedy"}, game=index)
        game.play()
        lines.add(tuple(decision.action.code for decision in game.history))
    assert summary.distinct_games == len(lines) < 50
    assert f"Distinct games: {len(lines)} of 100. The intervals still hold" in printed(summary, capsys)


def test_fighters_that_never_vary_fight_one_distinct_duel():
    still = {"players.white": "stand", "players.black": "guard"}
    assert rb.simulate("bloody/duel", 10, 1, SHORT_DUEL | still).distinct_games == 1
    assert rb.simulate("bloody/duel", 10, 1, SHORT_DUEL).distinct_games == 10


@pytest.mark.parametrize(("distinct", "error"), [(EXACT_UP_TO, 0), (200_000, 0.03)])
def test_distinct_games_are_counted_in_bounded_memory_and_in_any_order(distinct, error):
    hashes = np.random.default_rng(1).integers(-(2**63), 2**63, distinct).repeat(2)
    counters = DistinctCounter(), DistinctCounter()
    for counter, parts in zip(counters, (np.array_split(hashes, 7), np.array_split(hashes[::-1], 20)), strict=True):
        for part in parts:
            counter.add(part)
        assert len(counter._smallest) <= EXACT_UP_TO + 1
    assert counters[0].count() == counters[1].count() == pytest.approx(distinct, rel=error)


def test_a_slow_batch_gives_its_seconds_a_game_and_a_rare_loss_its_digits(capsys):
    summary = rb.simulate("enemies/level-1", 4, 1)
    text = printed(replace(summary, seconds=10.0, pieces_lost=rb.Estimate(0.0006, 0.0002, 0.0013)), capsys)
    assert "(2.5 s a game," in text
    assert "Pieces lost 0.00060 0.00020 to 0.0013" in text


@pytest.mark.slow
def test_the_terminal_leaves_out_abilities_that_nobody_has(capsys):
    settings = {"characters.e2": "flandre", "players.black": "random", "max_turns": 1}
    summary = rb.simulate("gensou/standard", 2, 1, settings, bot="random")
    hers, text = summary.settings["character"]["flandre"]["abilities"], printed(summary, capsys).replace(",", " ")
    assert [key for key in summary.abilities if key in text.replace(".", " ").split()] == hers


@pytest.mark.parametrize(
    ("scenario", "settings", "finding"),
    [
        ("enemies/level-1", {}, "White is favoured."),
        ("enemies/level-9", {"players.white": "random"}, "The enemies are favoured."),
        ("enemies/level-9", {"max_turns": 1}, "No game had a winner. 100.0% of the games run out of time."),
        ("bloody/duel", SHORT_DUEL, "No side is shown to be favoured."),
    ],
)
def test_the_verdict_says_whom_the_games_favour(scenario, settings, finding):
    assert finding in summary_text.headline(rb.simulate(scenario, 20, 1, settings))


@pytest.mark.slow
def test_the_suggested_commands_study_the_same_scenario(command):
    settings = {"title": "It's mine", "enemy.sentinel.hp": 2, "spawn": [{"enemy": "sentinel", "tile": "d6"}]}
    summary = rb.simulate("enemies/level-9", 5, 1, settings, bot="random")
    batch, sweep = (
        json.loads(command(*shlex.split(step.command)[1:], "--games", 5, "--seed", 1, "--json").stdout)
        for step in summary_text.next_steps(summary)
    )
    assert batch["digest"] == summary.digest
    assert [point["changes"] for point in sweep["points"]] == [{"enemy.sentinel.hp": hp} for hp in (1, 2, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_suggested_command_finds_a_stage_of_a_campaign(command, tmp_path, in_a_file):
    file = tmp_path / "mine.toml"
    file.write_text('extends = "campaign"\ncampaign.stage = "gatehouse"\n')
    name, settings = (file, {}) if in_a_file else ("campaign", {"campaign.stage": "gatehouse"})
    summary = rb.simulate(name, 2, 1, settings, bot="random")
    arguments = shlex.split(summary_text.next_steps(summary)[0].command)[1:]
    assert json.loads(command(*arguments, "--games", 2, "--seed", 1, "--json").stdout)["digest"] == summary.digest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("column", "value", "complaint"),
    [
        ("digest", "0" * 16, "still has a win for White at turn"),
        ("turns", 999, "had a win for White at turn 999 where"),
    ],
)
def test_a_game_that_plays_out_otherwise_is_not_passed_off_as_the_batchs(level_9, tmp_path, column, value, complaint):
    summary, out = level_9
    number = summary.history.highlights["typical"]
    row = summary.table.slice(number, 1).select(["game", "outcome", "turns", "digest"]).to_pylist()[0]
    (tmp_path / "summary.json").write_bytes((out / "summary.json").read_bytes())
    pq.write_table(type(summary.table).from_pylist([row | {"digest": "0", column: value}]), tmp_path / "games.parquet")
    assert rerun_stored_game(out, number)[1] is None
    assert complaint in rerun_stored_game(tmp_path, number)[1]
