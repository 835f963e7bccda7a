"""Each goal ends the game when it should, on a level and against an army, and is shown wherever a game is."""

import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.scenarios.text.messages import goal_of, progress_line
from tests.enemies.helpers import archer, chaser, guard, level, settings_for, wait
from tests.envs.helpers import plane

LAVA = {"terrain.lava.deadly": True}


def army(fen, **goal):
    return rb.load("chess", seed=1, settings={"board.fen": fen, "players.black": "human", "goal": goal})


def play(game, moves):
    for move in moves.split():
        game.step(move)
    return game


def result(game):
    return game.outcome and (game.outcome.winner, game.outcome.reason)


def progress(game):
    return {goal.key: goal.progress for goal in game.scene().status.goals}


def test_surviving_wins_after_the_last_turns_strikes():
    game = level("Ka1", guard("h8"), goal={"survive": 3}, max_turns=3)
    wait(game, 2)
    assert (result(game), progress(game)) == (None, {"slay": "0 of 1", "survive": "2 of 3"})
    wait(game)
    assert result(game) == ("white", "survived")
    struck = play(level("Ka1 Rh1", archer("c3"), goal={"survive": 2}), "h1h2 h2h1")
    assert (result(struck), progress(struck)["survive"]) == (("black", "king-struck"), "1 of 2")


@pytest.mark.parametrize(("slay", "ending"), [(True, ("white", "cleared")), (False, None)])
def test_slaying_every_enemy_wins_unless_it_is_switched_off(slay, ending):
    assert result(play(level("Ka1 Rh1", guard("h8", hp=1), goal={"slay": slay, "survive": 5}), "h1h8")) == ending


def test_reaching_wins_before_the_enemies_strike_and_the_preview_says_so():
    game = play(level("Ka1", archer("d4", strike=[3, 3]), goal={"reach": "c1"}), "a1b1")
    assert "c1" in game.highlighted()
    assert game.preview("b1c1")[-1].cause == "reached"
    assert result(play(game, "b1c1")) == ("white", "reached")


@pytest.mark.parametrize(("piece", "wins"), [(None, False), ("rook", True), ("any", True), ("c1", True), ("h1", False)])
def test_only_the_named_piece_reaches(piece, wins):
    game = level("Ka1 Rc1 Rh1", guard("h8"), goal={"reach": "b6:d7"} | ({"piece": piece} if piece else {}))
    assert bool(play(game, "c1c6").outcome) == wins


def test_a_pawn_that_promotes_on_the_goal_has_reached_it():
    assert result(play(level("Ka1 Pc7", guard("h1"), goal={"reach": "c8", "piece": "pawn"}), "c7c8n"))[1] == "reached"


@pytest.mark.parametrize(("slay", "ending"), [(False, ("black", "unprotected")), (True, None)])
def test_losing_the_last_runner_loses_only_if_nothing_else_can_win(slay, ending):
    game = level("Ka1 Ne5", guard("e6"), goal={"slay": slay, "reach": "h8", "piece": "knight"})
    wait(game, 2)
    assert (game.at("e5").kind, result(game)) == ("foe1", ending)


def test_protection_follows_the_piece_and_not_its_tile_or_kind():
    game = play(level("Ka1 Rc1 Rd1", guard("e6"), goal={"protect": ["c1"]}), "d1d5 c1c2")
    assert (game.scene().status.pieces_lost, result(game), game.at("c2").marks) == (1, None, ("protected",))
    assert result(play(game, "c2c4 a1b1")) == ("black", "unprotected")


def test_slaying_the_named_type_wins_once_all_of_it_have_come():
    spawns = guard("h8", hp=1), guard("c8")
    assert result(play(level("Ka1 Rh1", *spawns, goal={"slay": "foe1"}), "h1h8")) == ("white", "slain")
    settings = settings_for("Ka1 Rh1", *spawns, goal={"slay": "foe1"})
    settings["spawn"].append({"enemy": "foe1", "tile": "h3", "turn": 2})
    game = play(rb.load("enemies/level-1", settings=settings), "h1h8 a1b1")
    assert (result(game), progress(game), game.at("h3").marks) == (None, {"slay": "1 HP left"}, ("target",))
    assert result(play(game, "h8h3")) == ("white", "slain")


@pytest.mark.parametrize(("last", "ending"), [("h1h8", ("white", "cleared")), ("b1a1", ("black", "too-slow"))])
def test_the_last_turn_allowed_can_still_win(last, ending):
    game = play(level("Ka1 Rh1", guard("h8", hp=1), goal={"within": 2}), "a1b1")
    assert progress(game)["within"] == "1 turn left"
    assert result(play(game, last)) == ending


def test_a_level_that_is_won_by_reaching_needs_no_enemy():
    game = level("Ka1", goal={"slay": False, "reach": "c3"})
    assert result(play(game, "a1b2 b2c3")) == ("white", "reached")
    assert game.replay().verify() is None


def test_against_an_army_surviving_counts_whole_moves_and_no_position_repeats():
    game = play(army("4k3/8/8/8/8/8/8/4K3 w - - 0 1", survive=6), "Kd1 Kd8 Ke1 Ke8 " * 2 + "Kd1 Kd8 Ke1")
    assert result(game) is None
    assert result(play(game, "Ke8")) == ("white", "survived")


def test_a_mate_on_the_last_turn_is_not_survived():
    assert result(play(army("r3k3/8/8/8/8/7P/5PP1/6K1 w - - 0 1", survive=1), "Kh2 Ra1"))[1] == "survived"
    assert result(play(army("r3k3/8/8/8/8/8/5PPP/6K1 w - - 0 1", survive=1), "Kh1 Ra1")) == ("black", "checkmate")


def test_an_army_can_be_outrun_or_take_the_protected_piece():
    race = army("4k3/8/8/8/8/8/8/4K3 w - - 0 1", reach="a2:h2")
    assert race.preview("Ke2")[-1].cause == "reached"
    assert result(play(race, "Ke2")) == ("white", "reached")
    assert '[Variant "Rogueboard: Chess"]' in race.pgn()
    guarded = play(army("2r1k3/8/8/8/8/8/8/2B1K3 w - - 0 1", protect="c1"), "Ke2")
    assert guarded.suggest("greedy").target == "c1"
    assert result(play(guarded, "Rxc1")) == ("black", "unprotected")


def test_a_mate_in_time_wins_and_a_later_one_is_too_slow():
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    assert result(play(army(fen, within=1), "Ra8")) == ("white", "checkmate")
    assert result(play(army(fen, within=1), "Ra7 Kh8")) == ("black", "too-slow")


@pytest.mark.parametrize(
    ("position", "settings", "cause"),
    [
        ("Ka1", {"goal.slay": False}, "goal.slay: nothing would win"),
        ("Ka1", {"goal.slay": "foe2"}, "goal.slay: no .* brings an enemy called 'foe2'; did you mean foe1"),
        ("Ka1", {"goal.survive": 601}, "goal.survive: max_turns ends the game after 600"),
        ("Ka1", {"goal.survive": 5, "goal.within": 4}, "goal.within: the game would be lost before"),
        ("Ka1", {"goal.within": 2, "spawn.1.turn": 2}, "goal.within: an enemy that must be slain arrives only"),
        ("Ka1", {"goal.reach": "j9"}, "goal.reach: j9 is off the board"),
        ("Ka1", {"goal.reach": "a1:b2"}, "goal.reach: your king starts on a1"),
        ("Ka1 #c3", {"goal.reach": "c3"}, "goal.reach: .* a wall"),
        ("Ka1", {"goal.reach": "c3", "terrain.lava.zone": "c3", **LAVA}, "goal.reach: .* deadly"),
        ("Ka1", {"goal.reach": "c5", "terrain.lava.zone": "a3:h3", **LAVA}, "the terrain leaves your king no way"),
        ("Ka1 #a2 #b2 #b1", {"goal.reach": "c3"}, "goal.reach: your king has no way there"),
        ("Ka1 Bc1", {"goal.reach": "c2", "goal.piece": "bishop"}, "your bishop has no way there"),
        ("Ka1", {"goal.reach": "a6", "goal.within": 4}, "goal.within: your king needs 5 moves"),
        ("Ra1", {"goal.reach": "c3"}, "goal.piece: White starts with no 'king'"),
        ("Ka1", {"goal.piece": "king"}, "goal.piece: .* goal.reach names no tile"),
        ("Ka1", {"goal.protect": ["c1"]}, "goal.protect: no piece of White's starts on c1"),
    ],
)
def test_an_impossible_goal_is_refused_with_its_cause(position, settings, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        level(position, guard("h8"), **settings)


def test_a_goal_that_a_push_could_make_possible_is_only_warned_of():
    game = level("Ka1 Bc1", guard("h8", push=1), goal={"reach": "c2", "piece": "bishop"})
    assert "goal.reach: your bishop has no way there" in game.scenario.warnings()[0]


@pytest.mark.parametrize(
    ("position", "piece", "terrain", "moves"),
    [
        ("Ka1 #a4 #b4 #c4 #d4 #e4 #f4 #g4", "king", {}, 14),
        ("Ka1", "king", {"terrain.lava.zone": "a4:g4", **LAVA}, 14),
        ("Kh1 Ra1", "rook", {"terrain.lava.zone": "a4:h4", **LAVA}, 1),
        ("Ka1", "king", {"terrain.ice.zone": "a2:a7", "terrain.ice.slippery": True}, 1),
        ("Kh1 Pc2", "pawn", {}, 6),
    ],
)
def test_a_bot_takes_the_shortest_real_path(position, piece, terrain, moves):
    game = level(position, goal={"slay": False, "reach": "a8", "piece": piece}, **terrain)
    assert progress(game)["reach"].startswith(f"{moves} move")
    for _ in range(moves):
        game.step(game.suggest("greedy"))
    assert result(game) == ("white", "reached")


def test_a_bot_moves_its_own_piece_out_of_the_runners_way():
    game = level("Ka1 Na2 #b1 #b2", goal={"slay": False, "reach": "a8"})
    assert game.suggest("greedy").source == "a2"


@pytest.mark.parametrize("bot", ["greedy", "elo-2000"])
@pytest.mark.parametrize(
    ("name", "reason"),
    [("survive", "survived"), ("reach", "reached"), ("slay", "slain"), ("protect", "cleared"), ("within", "cleared")],
)
def test_bots_win_each_built_in_level_by_its_goal(name, reason, bot):
    """Random play wins at most a fifth of any of them."""
    assert rb.simulate(f"goals/{name}", 20, bot=bot, seed=1, workers=1).reasons[reason] > 12


def test_a_rated_bot_walks_its_king_out_against_an_army():
    settings = {"goal": {"reach": "a5:h5", "within": 15}, "players.black": "random"}
    assert rb.simulate("chess", 10, bot="elo-1200", seed=1, workers=1, settings=settings).reasons["reached"] > 4


def test_the_terminal_tells_each_goal_and_its_progress():
    game = level("Ka1 Bc1", chaser("h8"), goal={"survive": 8, "reach": "f6", "protect": ["c1"], "within": 9})
    assert goal_of(game.scene()) == (
        "Slay every enemy, or survive 8 turns, or bring your king to f6. Win within 9 turns. Protect your bishop."
        " Keep your king alive."
    )
    assert "Survive 8 turns: 0 of 8. Bring your king to f6: 5 moves away." in progress_line(game.scene())
    assert game.scene().marked_tiles == {"f6"}


def test_goals_outlast_a_save_and_a_replay(tmp_path):
    game = play(level("Ka1 Bc1", guard("h8"), goal={"reach": "c3", "protect": ["c1"]}), "c1d2 a1b2")
    game.save(tmp_path / "game.save")
    restored = rb.restore(tmp_path / "game.save")
    assert restored.scene() == game.scene()
    play(restored, "b2c3").replay().save(tmp_path / "game.replay")
    replay = rb.read_replay(tmp_path / "game.replay")
    assert (replay.verify(), replay.steps[-1].status.goals[1].progress) == (None, "reached")


def test_an_agent_observes_every_goal():
    goal = {"slay": "foe1", "survive": 8, "reach": "f6", "protect": ["c1"], "within": 9}
    env = envs.aec_env("enemies/level-1", settings_for("Ka1 Bc1", guard("h8"), goal=goal))
    env.reset(seed=1)
    env.step(env.encode("a1a2"))
    seen = {name: plane(env, env.observe("white"), name) for name in env.features if name.startswith("goal-")}
    assert (seen.pop("goal-survive")["a1"], seen.pop("goal-within")["a1"]) == (7, 8)
    assert seen == {
        "goal-target": {"h8": 1},
        "goal-zone": {"f6": 1},
        "goal-runner": {"a2": 1},
        "goal-protected": {"c1": 1},
    }


def test_a_level_without_goals_installs_none_of_their_rules_and_other_numbers_need_no_others():
    def rules(**settings):
        return set(level("Ka1", guard("h8"), **settings).scenario.layout.kernels)

    assert not [rule for rule in rules() if ".goals." in rule.module]
    assert rules(goal={"reach": "c3", "survive": 2}) == rules(goal={"reach": "d4:e5", "survive": 9, "piece": "any"})
