"""Short ways to set up a board on which rule sets meet.

A position is written as for the spells, and may also have enemies, like "grunt:e5". With a black king it is chess,
both seats are human and either may pass with "--". Without one it is an enemy level.
"""

import rogueboard as rb
from tests.cheats.helpers import fen
from tests.duels.captures.helpers import QUICK, win
from tests.spells.helpers import stage

DUELS = {"duel.captures": True} | QUICK
NO_GRACE = {"ability.maidens-grace.chance": 0}
ALWAYS_GRACE = {"ability.maidens-grace.chance": 100}
_LETTERS = dict(zip(("pawn", "knight", "bishop", "rook", "queen", "king"), "pnbrqk", strict=True))
_TABLE = {"players.black": "human", "chess.null_moves": True, "chess.draws": "unclaimed"}


def mixed(position, *tables, side="w", seed=1, **cheats):
    """Each keyword is a cheat, which is thereby switched on."""
    plain, settings, spawns = [], {}, []
    for part in position.split():
        name, _, tile = part.replace(":", "@").partition("@")
        if ":" in part:
            spawns.append({"enemy": name, "tile": tile})
        elif tile:
            letter = _LETTERS[stage().characters[name.lower()].piece]
            plain.append((letter.upper() if name[0].isupper() else letter) + tile)
            settings[f"characters.{tile}"] = name.lower()
        else:
            plain.append(part)
    settings |= {"board.fen": fen(" ".join(plain), side)} | ({"spawn": spawns} if spawns else {})
    for name, table in cheats.items():
        settings[f"cheats.{name.replace('_', '-')}"] = {"enabled": True} | table
    is_chess = any(piece[0] == "k" for piece in plain)
    settings |= (_TABLE if is_chess else {}) | ({"allow_enemies_with_boss": True} if cheats and spawns else {})
    for table in tables:
        settings |= table
    return rb.load("chess" if is_chess else "enemies/level-1", seed=seed, settings=settings)


def army(game):
    """The pieces, without the enemies."""
    found = set()
    for unit in (unit for unit in game.units() if unit.hp is None):
        name = f"{unit.character}@" if unit.character else _LETTERS[unit.kind]
        found.add((name.capitalize() if unit.side == "white" else name) + unit.tile)
    return found


def enemies(game):
    return {unit.tile: unit.hp for unit in game.units() if unit.hp is not None}


def kinds(events):
    return [event.kind for event in events]


def duel(game, move, winner):
    """Play the capture, and have that corner win its duel."""
    return game.play(move) + win(game, winner)
