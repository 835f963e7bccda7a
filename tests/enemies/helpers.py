"""Small levels with their own enemy types, so that rebalancing the built-in ones breaks no rule's test."""

import re
from string import ascii_lowercase

import rogueboard as rb

_FILES = [first + second for first in ("", *ascii_lowercase) for second in ascii_lowercase]
_LETTERS = {"pawn": "P", "knight": "N", "bishop": "B", "rook": "R", "queen": "Q", "king": "K"}
_SPAWN_KEYS = ("tile", "zone", "lane", "ranks", "count", "turn")
_PLAIN = {"hp": 2, "size": [1, 1], "sight": 1, "attack": "melee", "strike": [1, 1], "move": "king"}


def guard(tile=None, **keys):
    """A melee enemy that holds its ground. Takes the keys of an enemy type and of a spawn."""
    return {**_PLAIN, "ai": "hold", **({"tile": tile} if tile else {}), **keys}


def chaser(tile=None, **keys):
    return guard(tile, **{"ai": "chase", **keys})


def archer(tile=None, **keys):
    return guard(tile, **{"attack": "ranged", "sight": 3, **keys})


def settings_for(position, *spawns, size=(8, 8), **settings):
    """`position` is a FEN, or pieces and walls like "Ka1 Re1 #e6". The types are named foe1, foe2 and so on."""
    types, tables = {}, []
    for number, keys in enumerate(spawns, 1):
        types[f"foe{number}"] = {key: value for key, value in keys.items() if key not in _SPAWN_KEYS}
        tables.append({"enemy": f"foe{number}", **{key: keys[key] for key in _SPAWN_KEYS if key in keys}})
    board = {"fen": position} if "/" in position else {"layout": _picture(position, *size)}
    return {"board": board, "enemy": types, "spawn": tables, "max_turns": 600, **settings}


def level(position, *spawns, seed=1, **settings):
    return rb.load("enemies/level-1", seed=seed, settings=settings_for(position, *spawns, **settings))


def _picture(position, width, height):
    ranks = [["."] * width for _ in range(height)]
    for word in position.split():
        file, rank = re.fullmatch(r"([a-z]+)(\d+)", word[1:]).groups()
        ranks[int(rank) - 1][_FILES.index(file)] = word[0]
    return "\n".join("".join(rank) for rank in reversed(ranks))


def wall(files, rank):
    return " ".join(f"#{file}{rank}" for file in files)


def block(files, *ranks):
    return {f"{file}{rank}" for file in files for rank in ranks}


def wait(game, rounds=1):
    """Spend moves by shuffling the king between a1 and b1. Returns the last round's events."""
    for _ in range(rounds):
        events = game.play("a1b1" if "Ka1" in pieces(game) else "b1a1")
    return events


def pieces(game):
    return {_LETTERS[unit.kind] + unit.tile for unit in game.units() if unit.side == "white"}


def foes(game):
    return [unit for unit in game.units() if unit.side == "black"]


def enemies(game):
    """Their lower left tiles, in spawn order."""
    return [unit.tile for unit in foes(game)]


def destinations(game, source):
    return {action.target for action in game.legal_actions() if action.source == source}


def events_of_kind(kind, events):
    return [event for event in events if event.kind == kind]


def enemy_events(events):
    """What the enemies did, as (type, kind of event) in order."""
    return [(event.name, event.kind) for event in events if (event.name or "").startswith("foe")]
