"""Every built-in character has a face, which leaves her piece's kind and side in view."""

from itertools import combinations

import numpy as np
import pytest

from rogueboard.renderers import assets
from rogueboard.scenarios import modes

TILE = 64
SIDE = int(assets.PORTRAIT_SHARE * TILE)


@pytest.fixture(scope="module")
def faces():
    board = modes.load("gensou/chaos").stage
    sprites = {key: assets.character_portrait(key, board) for key in board.characters}
    assert sprites == {key: f"face-{key}" for key in board.characters}
    return {key: np.asarray(assets.render_sprite(sprite, SIDE, SIDE), int) for key, sprite in sprites.items()}


def test_the_faces_can_be_told_apart_at_the_size_of_a_tile(faces):
    assert len(faces) == 37
    for first, second in combinations(faces, 2):
        differs = np.abs(faces[first] - faces[second]).max(axis=2) > 48
        assert differs.mean() > 0.25, (first, second)


@pytest.mark.parametrize("piece", ["pawn", "knight", "bishop", "rook", "queen", "king"])
def test_a_face_leaves_most_of_its_piece_in_view(faces, piece):
    body = np.asarray(assets.render_sprite(piece, TILE, TILE))[..., 3] > 200
    for key, face in faces.items():
        hidden = body[-SIDE:, -SIDE:] & (face[..., 3] > 128)
        assert hidden.sum() < 0.45 * body.sum(), key


def test_a_designers_character_borrows_a_badge_and_never_a_face():
    settings = {"character.guest": {"piece": "rook", "emblem": "marisa"}, "character.reimu.emblem": "cirno"}
    board = modes.load("gensou/standard", settings | {"character.nobody.piece": "pawn"}).stage
    portraits = [assets.character_portrait(key, board) for key in ("guest", "reimu", "nobody")]
    assert portraits == ["emblem-marisa", "emblem-cirno", "emblem-stranger"]
