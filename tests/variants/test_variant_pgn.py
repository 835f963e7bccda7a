"""PGN's Variant tag is written and read."""

import io
import random

import chess.pgn
import pytest

import rogueboard as rb

TAGS = {
    "chess960": "Chess960",
    "king-of-the-hill": "King of the Hill",
    "three-check": "Three-check",
    "atomic": "Atomic",
    "crazyhouse": "Crazyhouse",
    "capablanca": "Capablanca",
    "spell": "Spell Chess",
}
KNOWN_TO_PYTHON_CHESS = TAGS.keys() - {"capablanca", "spell"}


def read(text, tmp_path):
    (tmp_path / "game.pgn").write_text(text, "utf-8")
    return next(rb.read_pgn(tmp_path / "game.pgn"))


@pytest.mark.parametrize("variant", TAGS)
def test_a_random_game_is_read_back(variant, tmp_path):
    game, rng = rb.load(f"variants/{variant}", 3, {"players.black": "human"}).copy(), random.Random(1)
    while not game.outcome and game.turn < 80:
        game.step(rng.choice(game.legal_actions()))
    text = game.pgn()
    assert f'[Variant "{TAGS[variant]}"]' in text
    assert ("[FEN " in text) == (variant == "chess960")
    again = read(text, tmp_path)
    assert (again.fen(), again.pgn()) == (game.fen(), text)
    if variant in KNOWN_TO_PYTHON_CHESS:
        assert chess.pgn.read_game(io.StringIO(text)).end().board().fen() == game.fen()


@pytest.mark.parametrize(
    ("tags", "moves", "fen"),
    [
        ('[Variant "Crazyhouse"]', "1. e4 d5 2. exd5 Qxd5 3. @e4 P@e6", "ppp1pppp/4p3/3q4/4P3/8/PPPP1PPP/RNBQKBNR[] w"),
        ('[Variant "crazyhouse"] [FEN "4k3/8/8/8/8/8/8/4K3/Nq w - - 0 1"]', "1. N@f6+ Kf7", "4K3[q] w"),
        ('[Variant "3-check"] [FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0"]', "1. Ra8+", " b - - 1+3 "),
    ],
)
def test_the_forms_that_sites_write_are_read(tags, moves, fen, tmp_path):
    assert fen in read(f"{tags}\n\n{moves} *", tmp_path).fen()


def test_other_spellings_of_a_variant_are_read(tmp_path):
    game = read('[Variant "fischerandom"]\n\n1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *', tmp_path)
    assert str(game.history[-1].action) == "e1h1"
    assert read('[Variant "Capablanca Chess"]\n\n1. Ad3 Ci6 *', tmp_path).at("i6").kind == "chancellor"
    with pytest.raises(
        rb.FileError, match="the variant is 'Horde'; the variants that can be read are Standard, Chess960"
    ):
        read('[Variant "Horde"]\n\n1. e5 *', tmp_path)


def test_a_variant_with_other_rules_does_not_pass_for_the_usual_one():
    game = rb.load("variants/capablanca", 1, {"piece.archbishop.moves": "bishop + king"})
    assert '[Variant "Rogueboard: Capablanca chess"]' in game.pgn()
    assert '[Variant "Rogueboard: ' in rb.load("variants/three-check", 1, {"mods.atomic.enabled": True}).pgn()
    assert '[Variant "Atomic"]' in rb.load("variants/atomic", 1, {"bots.medium": 500, "title": "Mine"}).pgn()
