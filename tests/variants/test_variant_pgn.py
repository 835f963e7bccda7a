"""PGN's Variant tag is written and read."""

import io
import random

import chess.pgn
import pytest

import rogueboard as rb

TAGS = {
    "chess960": "Chess960",
    "capablanca": "Capablanca",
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
