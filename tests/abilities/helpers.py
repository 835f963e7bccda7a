"""Small games whose owners are not Gensou's characters. They are interpreted, so they compile nothing."""

import rogueboard as rb
from rogueboard.scenarios import modes
from tests.enemies.helpers import guard, settings_for

BOOM = {"trigger": "removed", "shape": "around", "effects": "damage"}


def load(name, settings, seed=1):
    return rb.Game(modes.load(name, settings, interpreted=True), seed)


def level(position, *spawns, size=(6, 6), seed=1, **settings):
    return load("enemies/level-1", settings_for(position, *spawns, size=size, **settings), seed)


def chess(fen, base="chess", **settings):
    seats = {"players.black": "human", "chess.null_moves": True, "chess.draws": "unclaimed", "max_turns": 200}
    return load(base, {"board.fen": fen} | seats | settings)


def dummy(tile, *abilities, **keys):
    """An enemy that does nothing but use its abilities."""
    return guard(tile, **{"attack": "none", "abilities": list(abilities)} | keys)


def play(game, actions):
    return [event for action in actions.split() for event in game.step(action)]


def wait(game, rounds=1):
    """Shuffle the king between a1 and b1, and return the events."""
    return [event for _ in range(rounds) for event in game.step("a1b1" if game.at("a1") else "b1a1")]


def fired(events):
    return [event.ability for event in events if event.kind == "ability"]


def tiles(game, kind):
    return {unit.tile for unit in game.units() if unit.kind == kind}


def marked(game, title):
    return {tile for mark in game.scene().status.marked if mark.title == title for tile in mark.tiles}


def casts(game, spell):
    return {action.target for action in game.legal_actions() if action.spell == spell}
