"""Seats mods' bots. One callback answers for them all, so they play wherever a built-in bot does."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rogueboard.ecs.foreign import Callback
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.world import World
from rogueboard.scenarios.bot_view import ask_for_action
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.mods.blame import blaming
from rogueboard.scenarios.mods.mod import LOADED
from rogueboard.systems.ai.bots import mod_seat
from rogueboard.systems.board.settings import suggest

if TYPE_CHECKING:
    from rogueboard.scenarios.game import Game

_MOST = 0x7FFF // SLOTS  # A seat holds 16 bits.

_seated: list[str] = []
_stand_ins: WeakKeyDictionary[World, "Game"] = WeakKeyDictionary()


def known(*wanted: str) -> list[str]:
    """The bots of the mods that are loaded, once any that those names call for is. Raises ModError."""
    for name in wanted:
        if "/" in name and name not in (mod := shelf.find(name.partition("/")[0])).bots_:
            raise ModError(
                f"there is no bot called {name!r}; {suggest(name, mod.bots_) if mod.bots_ else 'that mod has none'}"
            )
    return [name for _, mod in sorted(LOADED.items()) for name in mod.bots_]


def seat_of(name: str) -> int:
    """The number that `think` takes."""
    if name not in _seated:
        known(name)
        if len(_seated) == _MOST:
            raise ModError(f"the limit is {_MOST} bots of mods in one process")
        _seated.append(name)
    return mod_seat.slot + SLOTS * _seated.index(name)


def _ask(w: World, key: int, side: int, number: int) -> int:
    """The bot is shown a copy, so nothing that it does can change the game."""
    from rogueboard.scenarios.game import Game

    name = _seated[number]
    if w not in _stand_ins:
        _stand_ins[w] = Game(w.layout.owner, 0).copy()
    with blaming("bot", name):
        return ask_for_action(shelf.find(name.partition("/")[0]).bots_[name], _stand_ins[w], w).code


ASK_A_BOT = Callback(_ask, "ask_a_bot", mod_seat, 0)
