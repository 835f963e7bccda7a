"""The compiled enemy rules against the plain model, move by move, on generated levels."""

import random
from collections import Counter
from contextlib import closing

import pytest

import rogueboard as rb
from tests.enemies.helpers import foes
from tests.plain.board import KINDS, parse_layout, parse_move, tile_name
from tests.plain.levels import generate
from tests.plain.model import Model

SLICES = 10
GAMES_PER_SLICE = 300

# Each slice must meet all of these, or agreeing would prove little.
SITUATIONS = {
    *("hit", "death", "knockback", "cancel", "promotion", "castle", "pass", "spawn", "wave:waiting"),
    *(f"bounce:{cause}" for cause in ("knockback", "strike", "pursuit")),
    *(f"move:{cause}" for cause in ("move", "strike", "pursuit", "retreat")),
    *(f"{kind}:{cause}" for kind in ("highlight", "strike", "capture") for cause in ("melee", "ranged")),
    *(f"outcome:{reason}" for reason in ("cleared", "king-struck", "wiped-out", "timeout")),
}


def model_of(game, layout):
    """The army and its rights come from the picture, so that the engine's reading of it is checked too."""
    symbols = parse_layout(layout)
    width = len(layout.split()[0])
    pieces = [(KINDS[symbol.lower()], tile_name(tile)) for tile, symbol in symbols.items() if symbol.isalpha()]
    castling = ""
    if width >= 7 and symbols[width // 2, 0] == "K":
        castling = "".join(side for side, file in (("K", width - 1), ("Q", 0)) if symbols[file, 0] == "R")
    return Model(game.settings, pieces, [(unit.kind, unit.tile) for unit in foes(game)], castling)


def compare(game, model):
    """Assert that the two agree, and return the legal moves."""
    units = game.units()
    enemies = [unit for unit in units if unit.side == "black"]
    index = {unit.id: number for number, unit in enumerate(enemies)}
    pieces = [(unit.tile, unit.kind) for unit in units if unit.side == "white"]
    assert sorted(pieces) == sorted(model.pieces().items())
    assert [(unit.kind, unit.tile, unit.hp) for unit in enemies] == model.enemies()
    assert [(index[telegraph.unit], set(telegraph.tiles)) for telegraph in game.telegraphs()] == model.marks()
    assert game.fen().split()[2] == model.castling()
    outcome = game.outcome
    assert (None if outcome is None else (outcome.winner, outcome.reason)) == model.outcome()
    moves = sorted(model.legal_moves())
    assert sorted(map(str, game.legal_actions())) == moves
    return moves


def choose(rng, moves, model, aggression):
    """A random move, leaning towards hits, castling and promotion, which uniform play seldom reaches."""
    if moves == ["pass"]:
        return "pass"
    board = model.board
    kings = {king for king, _ in board.castling.values()}
    hits, special = [], []
    for move in moves:
        origin, target, promotion = parse_move(move)
        if target in board.enemies:
            hits.append(move)
        if promotion or (origin in kings and abs(target[0] - origin[0]) == 2):
            special.append(move)
    if hits and rng.random() < aggression:
        return rng.choice(hits)
    return rng.choice(special if special and rng.random() < 0.3 else moves)


def play(seed, settings, played, met):
    try:
        game = rb.load("enemies/level-1", seed=seed, settings=settings)
    except rb.ScenarioError:
        return
    met["loaded"] += 1
    rng = random.Random(f"moves {seed}")
    aggression = rng.choice([0.2, 0.6, 0.95])
    with closing(model_of(game, settings["board.layout"])) as model:
        while moves := compare(game, model):
            played.append(choose(rng, moves, model, aggression))
            events = game.play(played[-1])
            model.move(played[-1])
            model.enemy_phase()
            model.end_round([(event.name, event.target) for event in events if event.kind == "spawn"])
            for event in events:
                met.update((event.kind, f"{event.kind}:{event.cause}"))
            if not model.outcome() and model.waiting():
                met["wave:waiting"] += 1
        met[f"outcome:{game.outcome.reason}"] += 1


@pytest.mark.slow
@pytest.mark.parametrize("part", range(SLICES))
def test_the_engine_plays_generated_levels_as_the_plain_model_does(part):
    met = Counter()
    for seed in range(part * GAMES_PER_SLICE, (part + 1) * GAMES_PER_SLICE):
        settings, played = generate(seed), []
        try:
            play(seed, settings, played, met)
        except Exception as error:
            error.add_note(f"seed = {seed}\nsettings = {settings}\nmoves = {played}\n{settings['board.layout']}")
            raise
    assert met["loaded"] >= 0.85 * GAMES_PER_SLICE
    assert SITUATIONS - met.keys() == set()
