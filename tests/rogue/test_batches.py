"""Batches of runs."""

import rogueboard as rb

SHORT = {"rogue.worlds": ["overworld"]}


def test_a_run_of_a_batch_is_the_played_run_of_its_number():
    summary = rb.simulate("rogue", 4, 3, SHORT, bot="elo-700", workers=2)
    rows = summary.table.to_pylist()
    assert {row["outcome"] for row in rows} >= {"white", "black"}
    for row in rows:
        run = rb.load("rogue", 3, SHORT | {"players.white": "elo-700"}, game=row["game"])
        run.play()
        view = run.view()
        assert (row["digest"], row["turns"], row["pieces_lost"]) == (run.digest(), view.moves, len(view.fallen))
        assert (row["reason"], bool(row["ended_by"])) == (run.outcome.reason, row["outcome"] == "black")
        assert run.replay().outcome.reason == row["reason"]
    assert summary.route[0].reached == 4
    assert sum(step.deaths for step in summary.route) == summary.outcomes["black"]


def test_simulate_prints_the_route_and_replays_a_runs_last_board(command):
    short = "--set", 'rogue.worlds=["overworld"]', "--seed", 1, "--workers", 1
    assert "King's Son" in command("simulate", "rogue", "--games", 2, "--out", "out", *short).stdout
    assert (
        "Heir to everything" in command("replay", "out", "--game", 1, "--renderer", "terminal", typed="quit\n").stdout
    )


def test_a_bot_can_be_told_which_ways_to_take():
    ratings = {}
    for route in "safe", "bold":
        run = rb.load("rogue", 1, SHORT | {"rogue.bot.route": route})
        ratings[route] = run.view().nodes[run.suggest()].rating
    assert ratings["safe"] < ratings["bold"]


def test_an_audit_searches_every_board_that_the_bot_meets():
    audit = rb.audit("rogue", 1, 1, SHORT, moves=2, workers=1)
    assert audit.clean and "on the 3 boards that the bot met" in audit.searched[0]
