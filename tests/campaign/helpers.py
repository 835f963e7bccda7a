"""A campaign that is small enough to play many times."""

import rogueboard as rb

TINY = """
title = "Tiny"
campaign = { attempts = 3, ending = "All is well." }

[difficulty]
gentle = { checkpoints = true }
cruel = {}

[world.meadow]
theme = "overworld"
stages = ["one", "two", "three"]

[world.cellar]
stages = ["down"]

[stage.one]
scenario = "enemies/level-1"
recruits = ["marisa", "cirno", "yuyuko"]
set.board.fen = "6/6/6/6/6/2R1K1"
set.spawn = [{ tile = "c4" }]
on.cruel.enemy.grunt.hp = 5

[stage.two]
scenario = "enemies/level-3"

[stage.three]
scenario = "enemies/level-1"
set.board.fen = "6/6/6/6/6/2R1K1"

[stage.down]
scenario = "souls/run"
"""


def write(folder, text=TINY):
    (folder / "tiny.toml").write_text(text, "utf-8")
    return folder / "tiny.toml"


def play_board(game, bot="low", moves=10_000):
    while moves and not game.outcome:
        game.play(game.suggest(bot))
        moves -= 1


def play_run(run):
    while not run.outcome:
        run.leave_fight(auto=True) if run.duel else run.step()


def clear(campaign, stages=1):
    """As a person would, who takes a bot's advice."""
    wanted = len(campaign.cleared) + stages
    for _ in range(40 * stages):
        played = campaign.current or campaign.begin()
        (play_run if isinstance(played, rb.Run) else play_board)(played)
        joined = campaign.finish()
        if len(campaign.cleared) == wanted:
            return joined
    raise AssertionError(f"{campaign.stage} was never cleared")


def die(run):
    """Walk into the first fight, and stand still."""
    while not run.duel:
        run.choose("fight") if run.page().place == "camp" else run.step()
    while not run.duel.outcome:
        run.duel.tick()
    run.leave_fight()
    assert run.outcome.winner == "black"
