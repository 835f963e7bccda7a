"""Small levels with planted flaws, and a brute-force search through the public API."""

import rogueboard as rb

BASE = "enemies/bestiary"
POST = {"hp": 1, "attack": "none", "ai": "hold"}


def level(layout, *spawns, **more):
    """The settings of a level. The ranks of its layout are parted by slashes, and `__` in a key stands for a dot."""
    settings = {"board.layout": layout.replace("/", "\n"), "spawn": list(spawns)}
    return settings | {key.replace("__", "."): value for key, value in more.items()}


def at(enemy, zone, count=1, turn=0):
    return {"enemy": enemy, "zone": zone, "count": count, "turn": turn}


def audit(settings, games=12, base=BASE, **options):
    return rb.audit(base, games, 1, settings, **{"workers": 1, "examples": 1} | options)


def of_kind(result, kind):
    return [finding for finding in result.findings if finding.kind == kind]


def is_lost(game, moves):
    """Whether White loses within so many moves whatever it does, if Black plays its best."""
    if game.outcome:
        return game.outcome.winner == "black"
    is_white = game.to_move == "white"
    if is_white and moves == 0:
        return False
    for action in game.legal_actions():
        game.step(action)
        lost = is_lost(game, moves - is_white)
        game.return_to(len(game.history) - 1)
        if lost != is_white:
            return lost
    return is_white


# The king is cornered on some seeds.
AMBUSH = level("...../...../...../K...N", at("grunt", "a1:e4", 2), enemy__grunt__strike=[3, 3])
