"""Random games on random terrain. Set ROGUEBOARD_TERRAIN_GAMES to how many boards of each kind to try."""

import os
import random

import chess
import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from tests.plain import levels
from tests.soak.random_play import BoardSoak

BOARDS = int(os.environ.get("ROGUEBOARD_TERRAIN_GAMES") or 1)
BASES = [
    "bosses/kings-son",
    "bosses/queen",
    "bosses/jester",
    "bosses/king",
    "gensou/chaos",
    "gensou/four-player",
    "mix/everything",
]

pytestmark = pytest.mark.slow


def scatter(rng, cells, names=("pit", "ice", "ice", "ice", "water", "lava")):
    """Return the settings that lay terrain on about a third of the tiles."""
    zones = {}
    for cell in rng.sample(cells, len(cells) // 3):
        zones.setdefault(f"terrain.{rng.choice(names)}.zone", []).append(cell)
    return zones


def empty_tiles(name, settings):
    builder = modes.load(name, settings).builder
    taken = {piece[0] for piece in builder.start_pieces(builder.opening)}
    return [tile for number, tile in builder.geometry.names.items() if number not in taken]


def soak(name, settings, seed):
    """Play with the invariants on, and then again with the log, the scenes and the accounts of deaths."""
    scenario = modes.load(name, settings)
    played = BoardSoak(scenario, usual_roster=False)
    played.play(seed)
    replay = played.resimulate(seed).replay()
    deadly = {cell for key, terrain in replay.stage.terrain.items() if key == "pit" for cell in terrain.tiles}
    for scene, events in replay.scenes():
        assert all(str(event) for event in events)
        if not (scene.status.question or scene.status.outcome):
            assert deadly.isdisjoint(scene.occupants), f"{name}, seed {seed}"
    return replay.deaths()


@pytest.mark.parametrize("name", BASES)
def test_terrain_mixes_with_every_rule_set(name):
    settings = {"max_turns": 60, "players.black": "human"}
    settings |= {"duel.resolve": "odds"} if name == "mix/everything" else {}
    # The King's second phase starts from the usual ranks, so those stay clear.
    free = [tile for tile in empty_tiles(name, settings) if name != "bosses/king" or tile[1] in "3456"]
    for seed in range(BOARDS):
        soak(name, settings | scatter(random.Random(seed), free), seed)


def test_every_new_behaviour_mixes_with_terrain():
    causes = set()
    for seed in range(12 * BOARDS):
        rng, settings = random.Random(seed), levels.generate(seed)
        try:
            settings |= scatter(rng, empty_tiles("enemies/level-1", settings))
            for key in [key for key in settings if key.startswith("enemy.")]:
                attack = rng.choice([settings[key]["attack"], "charge", "charge", "none"])
                flags = {flag: rng.random() < 0.5 for flag in ("rotate_strike", "detour")}
                settings[key] |= {"attack": attack, "push": rng.choice([0, 0, 1, 3]), **flags}
            settings |= {"rules.friendly_fire": rng.random() < 0.6, "rules.collision_damage": rng.choice([0, 1, 3])}
            causes |= {death.event.cause for death in soak("enemies/level-1", settings, seed)}
        except rb.ScenarioError as error:
            assert "spawn" in str(error)
    assert {"terrain", "melee"} <= causes


def after(board, move, pits, ice):
    """Return the board after a pseudo-legal move, by the manual's rules and with python-chess's attacks."""
    board, square = board.copy(), move.to_square
    dx, dy = (part(square) - part(move.from_square) for part in (chess.square_file, chess.square_rank))
    dx, dy = (dx > 0) - (dx < 0) if abs(dx) >= abs(dy) else 0, (dy > 0) - (dy < 0) if abs(dy) >= abs(dx) else 0
    board.push(move)
    piece = board.remove_piece_at(square)
    while square in ice:
        x, y = chess.square_file(square) + dx, chess.square_rank(square) + dy
        if not (0 <= x < 8 and 0 <= y < 8) or board.piece_at(chess.square(x, y)):
            break
        square = chess.square(x, y)
    if piece.piece_type == chess.PAWN and chess.square_rank(square) in (0, 7):
        piece = chess.Piece(chess.QUEEN, piece.color)
    if square not in pits:
        board.set_piece_at(square, piece)
    if square != move.to_square or square in pits:
        board.ep_square = None
    return board


def test_chess_on_ice_and_pits_agrees_with_a_plain_model():
    start = "r1b1kb1r/ppp2ppp/8/8/8/8/PPP2PPP/RN1QK1NR w - - 0 1"
    for seed in range(2 * BOARDS):
        rng, board = random.Random(seed), chess.Board(start)
        free = [square for square in chess.SQUARES if not board.piece_at(square)]
        pits = rng.sample(free, 4)
        ice = rng.sample([square for square in chess.SQUARES if square not in pits], 24)
        zones = {f"terrain.{name}.zone": list(map(chess.square_name, at)) for name, at in (("pit", pits), ("ice", ice))}
        game = rb.load("chess", seed, {"board.fen": start, "players.black": "human", "max_turns": 60, **zones})
        while not game.outcome:
            results = {move.uci(): after(board, move, pits, ice) for move in board.pseudo_legal_moves}
            legal = {
                move: result
                for move, result in results.items()
                if result.king(board.turn) is not None and not result.was_into_check()
            }
            assert set(map(str, game.legal_actions())) == legal.keys(), f"seed {seed}: {board.fen()}"
            board = legal[move := rng.choice(sorted(legal))]
            game.step(move)
            assert game.fen().split()[0] == board.board_fen()
