"""A bot. It takes whatever it can, and otherwise asks `low`.

rogueboard play chess --mod examples/brawler.py --set players.black=brawler/grabber
rogueboard simulate enemies/level-3 --mod examples/brawler.py --bot brawler/grabber
"""

import rogueboard as rb
from rogueboard.mod import Mod

brawler = Mod("brawler")


@brawler.bot
def grabber(game: rb.Game) -> rb.Action:
    """Return the first capture, or else the move of the `low` bot."""
    for action in game.legal_actions():
        if action.target and (victim := game.at(action.target)) and victim.side != game.to_move:
            return action
    return game.suggest("low")
