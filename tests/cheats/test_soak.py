"""Random games against every boss, with python-chess as a second opinion at each decision.

Set ROGUEBOARD_SOAK_GAMES for a longer run, and pass -s to see the share of games that time out.
"""

import os
import random
from collections import Counter
from functools import cache

import chess
import pytest

import rogueboard as rb
from rogueboard.scenarios.board.invariants import check_invariants
from tests.cheats.helpers import events_of_kind, fired, marked, play
from tests.duels.helpers import BOTH_HUMAN

pytestmark = pytest.mark.slow

AUDIT_EVERY = 16

SEVEN_CHEATS = {
    **{"cheats.horses.first": 2, "cheats.horses.every": 3, "cheats.horses.turns": 3, "cheats.shake.every": 1},
    **{"cheats.slack.first": 3, "cheats.slack.every": 4, "cheats.enchant.every": 2, "cheats.slam.every": 4},
    **{"cheats.mind-control.every": 2, "cheats.back-off.every": 1, "max_turns": 600},
}
EIGHT_CHEATS = SEVEN_CHEATS | {"cheats.on-top.enabled": True}
SHORT_FIRST_PHASE = {"board.fen": "1n2k1n1/8/8/8/8/3p4/PPPPPPPP/RNBQKBNR w KQ - 0 1"}
NO_MATES = {"boss.cheats_can_mate": False}

read_move = cache(chess.Move.from_uci)


def squares(game, mark):
    return chess.SquareSet(map(chess.parse_square, marked(game, mark)))


def royal_kings(board):
    """Extra kings are flagged as promoted, a flag that python-chess carries along with the piece."""
    return chess.SquareSet(board.kings & ~board.promoted)


def royal_king(board, color):
    (square,) = royal_kings(board) & board.occupied_co[color]
    return square


def leaves_king_safe(board, move, shields, radius):
    mover = board.turn
    after = board.copy(stack=False)
    after.push(move)
    if move.to_square in shields:
        for square in chess.SquareSet(after.occupied) - royal_kings(after):
            if chess.square_distance(square, move.to_square) <= radius:
                after.remove_piece_at(square)
    return not after.is_attacked_by(not mover, royal_king(after, mover))


def check_decision(game, actions, banned, radius):
    board = chess.Board(game.fen())
    pretenders, aloft, shields = (squares(game, mark) for mark in ("pretender", "invulnerable", "shielded"))
    board.promoted = int(pretenders)
    mover, royals = board.turn, royal_kings(board)
    offered = {read_move(str(action)) for action in actions}

    assert chess.COLOR_NAMES[mover] == game.to_move
    assert sorted(board.color_at(square) for square in royals) == [chess.BLACK, chess.WHITE], "a royal king is gone"
    assert len(offered) == len(actions) > 0, "there is no action, or one is offered twice"
    assert not any(move.to_square in royals for move in offered), "a royal king can be taken"
    waiting = royal_king(board, not mover)
    assert waiting in aloft or not board.is_attacked_by(mover, waiting), "the waiting king is attacked"

    if royal_king(board, mover) in aloft:
        steps = [move.to_square for move in offered if move.from_square in aloft]
        assert all(chess.square_distance(step, waiting) > 1 for step in steps), "the kings may touch"
        return
    if pretenders or aloft or any(board.is_attacked_by(mover, shield) for shield in shields if mover == chess.WHITE):
        possible = (move for move in board.pseudo_legal_moves if move.to_square not in aloft)
        lawful = {move for move in possible if leaves_king_safe(board, move, shields, radius)}
    else:
        lawful = set(board.legal_moves)
    assert offered <= lawful, f"these are illegal: {sorted(map(str, offered - lawful))}"
    if mover == chess.WHITE or not (pretenders or marked(game, "charging")):
        assert len(lawful - offered) <= banned, f"these are missing: {sorted(map(str, lawful - offered))}"


def check_ending(game, events):
    if game.outcome.reason in ("checkmate", "stalemate") and game.fen().split()[1] == "w":
        cheated = fired(events) or any(event.cause == "horses" for event in events_of_kind("move", events))
        assert not cheated or game.settings["boss"]["cheats_can_mate"], "a cheat has left White with no move"


def soak(scenario, games, settings=None):
    """Play seeds 0, 1, 2 and so on at random, and answer with a count of the cheats that fired."""
    first, endings, cheats = rb.load(scenario, seed=0, settings=BOTH_HUMAN | (settings or {})), Counter(), Counter()
    radius = first.settings["cheats"].get("enchant", {}).get("radius", 0)
    for seed in range(games):
        game, chance, events = rb.Game(first.scenario, seed), random.Random(seed), []
        try:
            while not game.outcome:
                actions = game.legal_actions()
                check_decision(game, actions, bool(events_of_kind("rewind", events)), radius)
                if len(game.history) % AUDIT_EVERY == 0:
                    check_invariants(game.world)
                events = game.play(chance.choice(actions))
                cheats.update(fired(events))
            check_invariants(game.world)
            check_ending(game, events)
        except Exception as error:
            moves = " ".join(str(decision.action) for decision in game.history)
            raise AssertionError(f"{scenario}, seed {seed}: {error}\nat {game.fen()}\nafter {moves}") from error
        endings[game.outcome.reason] += 1
    print(f"\n{scenario}: {endings['timeout'] / games:.1%} of {games} games timed out; {dict(endings)}")
    return cheats


ABILITIES = "invulnerable pity undo freeze"
EVERYTHING = f"horses shake slack enchant slam mind-control back-off {ABILITIES}"
SOAKS = {
    "the king's son": ("bosses/kings-son", {}, "horses shake"),
    "the queen": ("bosses/queen", {}, "slack enchant"),
    "the jester": ("bosses/jester", {}, "slam mind-control"),
    "the king": ("bosses/king", {}, ""),
    "the king's second phase": ("bosses/king", SHORT_FIRST_PHASE, f"back-off {ABILITIES}"),
    "all eight cheats": ("chess", EIGHT_CHEATS, "horses shake enchant slam mind-control"),
    "all eight cheats in the second phase": ("chess", EIGHT_CHEATS | SHORT_FIRST_PHASE, EVERYTHING),
    "cheats that cannot mate": ("chess", EIGHT_CHEATS | SHORT_FIRST_PHASE | NO_MATES, EVERYTHING),
}


@pytest.mark.parametrize(("scenario", "settings", "expected"), SOAKS.values(), ids=SOAKS)
def test_in_random_games_no_king_is_ever_open_to_capture_and_the_right_moves_are_offered(scenario, settings, expected):
    cheats = soak(scenario, int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or 4), settings)
    assert set(cheats) >= set(expected.split())


def test_the_soak_notices_a_missing_move_and_names_the_seed(monkeypatch):
    legal_actions = rb.Game.legal_actions
    monkeypatch.setattr(rb.Game, "legal_actions", lambda game: legal_actions(game)[1:])
    with pytest.raises(AssertionError, match="seed 0: these are missing"):
        soak("bosses/queen", 1)


def forced(ability):
    return {"cheats.on-top.enabled": False, "cheats.back-off.abilities": [ability]}


def counted(cheat):
    return lambda game: any(entry.cheat == cheat for entry in game.scene().status.countdowns)


CALL = "e4 e6 d4 d6 a3 a6 b3 b6"
MOMENTS = {
    "before the first jump": ("kings-son", {}, CALL, lambda game: game.scene().status.jumping == "b8"),
    "between two jumps": ("kings-son", {}, f"{CALL} Nc6", lambda game: game.scene().status.jumping == "g8"),
    "between two turns of a charge": ("kings-son", {}, f"{CALL} Nc6 Nh6", lambda game: marked(game, "charging")),
    "after a cancelled charge": ("kings-son", {}, f"{CALL} Nc6 Nh6 Bxh6", lambda game: game.turn == 10),
    "with a shield up": ("queen", {}, "e3 Nf6 a3 Qxg2", lambda game: marked(game, "shielded")),
    "with a sacrifice owed": ("queen", {}, "e4 Nc6 Qh5 Rb8 a3 Ra8 b3 Rb8", lambda game: game.at("f7")),
    "before a slam": ("jester", {}, "c4 b5 a3 bxc4 h3", lambda game: game.turn == 5),
    "before mind control": ("jester", {}, "c4 b5 a3 bxc4 h3 Nc5 g3", lambda game: game.turn == 7),
    "in the first phase": ("king", SHORT_FIRST_PHASE, "", lambda game: marked(game, "pretender")),
    "after the fresh start": ("king", SHORT_FIRST_PHASE, "exd3", lambda game: game.at("a7")),
    "before the move that will be undone": ("king", forced("undo"), "e4 d5", lambda game: game.turn == 2),
    "before the undo": ("king", forced("undo"), "e4 d5 exd5", lambda game: game.to_move == "black"),
    "under the ban": ("king", forced("undo"), "e4 d5 exd5 Qxd5", lambda game: len(game.legal_actions("e4")) == 1),
    "during levitation": ("king", forced("invulnerable"), "e4 f6 d4 g5 Qh5", counted("invulnerable")),
    "with a turn to lose": ("king", forced("freeze"), "e4 e5 d4 d5", counted("freeze")),
}


def future(game, decisions=40):
    chance, story = random.Random(0), [game.scene()]
    while not game.outcome and len(story) <= decisions:
        actions = game.legal_actions()
        story.append((actions, game.play(chance.choice(actions)), game.scene(), game.digest()))
    return story


@pytest.fixture(params=MOMENTS.values(), ids=MOMENTS)
def moment(request):
    boss, settings, moves, reached = request.param
    game = rb.load(f"bosses/{boss}", seed=1, settings=BOTH_HUMAN | settings)
    play(game, moves)
    assert reached(game)
    return game


def test_a_game_that_is_saved_and_restored_goes_on_identically(moment, tmp_path):
    moment.save(tmp_path / "game.json")
    assert future(rb.restore(tmp_path / "game.json")) == future(moment)


def test_a_copy_goes_on_identically_and_leaves_the_original_alone(moment):
    assert future(moment.copy()) == future(moment)


def test_a_game_that_is_taken_back_to_a_moment_goes_on_identically(moment):
    decisions = len(moment.history)
    first = future(moment, 10)
    while len(moment.history) > decisions:
        moment.undo()
    assert future(moment, 10) == first


def test_a_replay_through_any_moment_verifies_and_ends_on_the_same_scene(moment, tmp_path):
    future(moment, 20)
    moment.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    *_, (last, _) = replay.scenes()
    assert (replay.verify(), last) == (None, moment.scene())


def test_a_replay_of_all_eight_cheats_verifies_but_not_under_another_seed():
    game = rb.load("chess", seed=1, settings=BOTH_HUMAN | EIGHT_CHEATS | SHORT_FIRST_PHASE)
    game.play("exd3")
    future(game, 100)
    assert game.replay().verify() is None
    assert "differs" in game.replay().model_copy(update={"seed": 2}).verify()
