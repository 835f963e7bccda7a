"""Short ways to set up a game among characters and to read it.

A position lists pieces such as "Ke1 ke8 Marisa@a1 reimu@d8", with White's in capitals. Both seats are human, either
side may pass with "--", and nothing is drawn unless a test asks for `DRAWS`, so a test need play only the moves that
matter to it.
"""

from functools import cache

import chess

import rogueboard as rb
from tests.cheats.helpers import (
    events_of_kind,
    fen,
    marked,
    moves,
    parse_pieces,
    play,
    play_until_seed,
    reseeded,
    result,
    rights,
)

# These read a game of any kind, and are passed on as they are.
__all__ = [
    "events_of_kind",
    "marked",
    "moves",
    "parse_pieces",
    "play",
    "play_until_seed",
    "reseeded",
    "result",
    "rights",
]

DRAWS = {"chess.draws": "automatic"}
BASE_SETTINGS = {"players.black": "human", "chess.null_moves": True, "chess.draws": "unclaimed", "spells.draft": 0}


@cache
def stage():
    return rb.load("gensou/standard", seed=1).scene().stage


def _letter(kind, white):
    letter = chess.piece_symbol(chess.PIECE_NAMES.index(kind))
    return letter.upper() if white else letter


def start(position, side="w", rights="-", *, points=0, clock=0, settings=None):
    plain, chosen = [], {"spells.points": points}
    for piece in position.split():
        name, _, tile = piece.partition("@")
        if tile:
            chosen[f"characters.{tile}"] = name.lower()
        plain.append(_letter(stage().characters[name.lower()].piece, name[0].isupper()) + tile if tile else piece)
    chosen["board.fen"] = fen(" ".join(plain), side, rights, clock)
    return rb.load("gensou/standard", seed=1, settings=BASE_SETTINGS | chosen | (settings or {}))


def opening(settings=None, **characters):
    """The usual thirty-two pieces, with a character on each tile that is named."""
    chosen = {f"characters.{tile}": name for tile, name in characters.items()}
    return rb.load("gensou/standard", seed=1, settings=BASE_SETTINGS | chosen | (settings or {}))


def pieces(game):
    """In the form that `start` reads."""
    return {
        f"{unit.character.capitalize() if unit.side == 'white' else unit.character}@{unit.tile}"
        if unit.character
        else _letter(unit.kind, unit.side == "white") + unit.tile
        for unit in game.units()
    }


def reach(game, tile):
    """The tiles that the piece may move to."""
    return {action.target for action in game.legal_actions(tile) if not action.spell}


def spell_targets(game, spell):
    return {action.target for action in game.legal_actions() if action.spell == spell}


def can_cast(game, spell):
    return bool(spell_targets(game, spell))


def charges(game, tile, ability):
    unit = game.at(tile)
    return unit.charges[game.scene().stage.characters[unit.character].abilities.index(ability)]


def points(game, side="white"):
    return game.scene().status.points[side]


def question(game):
    asked = game.scene().status.question
    return asked and asked.kind


def in_check(game):
    return game.scene().status.check is not None


def spots(game, what):
    """The tiles of the markers, of the gaps, or of those who are returning."""
    return {spot.tile for spot in getattr(game.scene().status, what)}


def fired(events):
    return [event.ability for event in events_of_kind("ability", events)]


def turns_lost(game, tile):
    """Pass until the piece can move, and count the turns of its side that it sits out."""
    side, count = game.at(tile).side, 0
    while game.to_move != side or not reach(game, tile):
        count += game.to_move == side
        assert count < 10, "it never moves again"
        game.play("--")
    return count


def turns_safe(game, capture):
    """Pass until the capture is legal, and count the turns on which it is not."""
    side, count = game.at(capture[:2]).side, 0
    while game.to_move != side or capture not in moves(game):
        count += game.to_move == side
        assert count < 10, "it is never legal"
        game.play("--")
    return count


def before_the_stone(position, **options):
    """White is to move, and its Patchouli has gone from a1 by a4 and d4 to d1. The position must leave her room."""
    game = start(f"Patchouli@a1 {position}", **options)
    play(game, "a1a4 -- a4d4 -- d4d1 --")
    return game


STONE = "d1:philosophers-stone:a1 d1:philosophers-stone:d4"


def under_the_stone(position, **options):
    """Black is to move, and the Stone covers a1 to d4."""
    game = before_the_stone(position, **options)
    play(game, STONE)
    return game
