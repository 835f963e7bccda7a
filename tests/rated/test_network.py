"""The policy network: its inputs, its integer arithmetic, and the tool that fits it."""

import random

import chess
import numpy as np
import pytest

import rogueboard as rb
from rogueboard.ecs.primitives import ACTIVATION_MAX
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.ai.rated import attack_map, inputs, network
from rogueboard.systems.ai.rated.components import MoveOutlook, PolicyEntry
from rogueboard.systems.ai.rated.consequences import DIRECT_CHECK, DISCOVERED_CHECK, foresee
from rogueboard.systems.ai.rated.policy import score_moves
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import Tile
from tests.cheats.helpers import fight
from tools.policy import trainer
from tools.policy.dataset import make_examples
from tools.policy.games import HumanGame, read_games
from tools.policy.positions import Replayer
from tools.policy.prediction import prediction_table


def best_of_captures(tier, attackers, defenders):
    """The exchange by plain recursion."""
    if not attackers:
        return 0
    first, *rest = sorted(attackers)
    return max(0, attack_map.TIER_WORTH[tier] - best_of_captures(first, defenders, rest))


def test_an_exchange_is_what_taking_turns_with_the_cheapest_piece_gives():
    world, chance = rb.load("chess").world, random.Random(1)
    for _ in range(2000):
        tier = chance.randint(1, 5)
        sides = [[chance.randint(1, 5) for _ in range(chance.randint(0, 4))] for _ in range(2)]
        counts = [sum(map(attack_map.one_of, side)) for side in sides]
        assert attack_map.exchange(world, tier, *counts) == best_of_captures(tier, *sides)


@pytest.mark.parametrize(
    ("position", "move", "expected"),
    [
        ("Kh1 Nc3 kh8 pe6", "c3d5", {"risk": 3}),
        ("Kh1 Nc3 Pe4 kh8 pe6", "c3d5", {"risk": 2}),
        ("Kh1 Qd4 kh8 rd8 pg7", "d4d2", {"risk": 9}),  # It stays on the rook's file.
        ("Kh1 Ra1 Pg2 kh8 bf6", "g2g3", {"others_before": 5, "others_after": 5}),
        ("Kh1 Ra1 Pc2 Pb2 kh8 bf6 pa7", "c2c3", {"others_before": 1, "others_after": 0}),  # It blocks.
        ("Kh1 Qd1 Nf3 kh8 bg4", "f3d4", {"others_before": 0, "others_after": 9}),  # It was pinned.
        ("Kh1 Nb5 ke8 ra8", "b5c7", {"threat": 5, "check": DIRECT_CHECK}),
        ("Kh1 Re1 Ne4 ke8", "e4c3", {"check": DISCOVERED_CHECK}),
        ("Kh1 Bc1 kh8 qd8 nf6", "c1g5", {"pin": 2, "threat": 0}),
    ],
)
def test_a_moves_consequences_are_seen_without_playing_it(position, move, expected):
    game = fight(position)
    world, action = game.world_for("elo-1200"), game.read_action(move).code
    score_moves(world, 0, 1200)
    foresee(world, Tile(world, source_of(action)).unit, target_of(action), Tile(world, target_of(action)).unit, 0)
    assert {name: getattr(MoveOutlook(world), name) for name in expected} == expected


def test_black_sees_a_position_as_white_sees_its_mirror_image():
    board = chess.Board("r2qk2r/ppp2ppp/2np1n2/2b1p3/2B1P1b1/2NP1N2/PPP2PPP/R1BQ1RK1 w kq - 0 7")
    white, black = (sorted(fight(each.fen()).policy("elo-1000").values()) for each in (board, board.mirror()))
    assert white == black


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["chess", "enemies/level-9"])
def test_compiled_and_interpreted_code_give_the_same_chances(scenario):
    games = [rb.Game(BoardScenario.load(scenario, interpreted=interpreted), 1) for interpreted in (False, True)]
    for _ in range(4):
        action = str(games[0].suggest("elo-1400"))
        for game in games:
            game.step(action)
    compiled, interpreted = ({str(a): chance for a, chance in game.policy("elo-1400").items()} for game in games)
    assert compiled == interpreted


def games_of(bot, count):
    games = [rb.load("chess", seed, {"players.black": "human", "max_turns": 60}).copy() for seed in range(count)]
    for game in games:
        while not game.outcome:
            game.step(game.suggest(bot))
    return [HumanGame((1000, 1000), "", [str(decision.action) for decision in game.history]) for game in games]


@pytest.mark.slow
def test_training_computes_what_the_bots_do_and_learns_the_same_each_time(monkeypatch):
    games = games_of("elo-1000", 12)
    examples, replayer, losses = make_examples(games), Replayer(), []
    for game in games:
        for ply, rating, played in replayer.walk(game):
            count = score_moves(replayer.world, ply % 2, rating)
            logits = replayer.world.columns[PolicyEntry]["logit"][:count] / network.NAT
            if ply >= 10 and count > 1:
                losses.append(np.log(np.exp(logits).sum()) - logits[played])
    weights = network.load_weights().view(np.int16).reshape(len(inputs.FAMILIES), -1).astype(np.float32)
    weights[: inputs.FROM_OUTPUT] /= ACTIVATION_MAX
    weights[inputs.FROM_OUTPUT :] /= network.OUTPUT_QUANTIZATION
    assert trainer.score(weights, examples)[0] == pytest.approx(np.mean(losses), abs=0.002)

    monkeypatch.setattr(trainer, "BATCH", 64)
    monkeypatch.setattr(trainer, "WARM_UP", 1)
    first, second = (trainer.fit(examples, examples, 3, report=len) for _ in range(2))
    assert (trainer.quantize(first) == trainer.quantize(second)).all()
    assert trainer.score(first, examples)[0] < 2.6  # Any legal move gives over 3.


@pytest.mark.slow
def test_the_likeliest_move_is_often_a_persons_in_games_that_it_was_not_fitted_to(public_data):
    games = read_games(public_data / "human" / "games.tsv.gz", "test")
    sample = [game for game in games if max(game.ratings) < 1600][:120]  # The bots above that take longer.
    _, name, positions, right, loss, *_ = (cell.strip() for cell in prediction_table(sample)[-1].split("|"))
    assert (name, int(positions.replace(",", "")) > 5000) == ("All", True)
    assert float(right.removesuffix("%")) >= 43
    assert float(loss) < 2
