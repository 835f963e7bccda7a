"""Lets mods' bots take a seat. One callback runs them all, so they play wherever a built-in bot does."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rogueboard.ecs.jit.mod_functions import PythonRule
from rogueboard.ecs.slots import SLOTS
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.board.bot_view import ask_for_action
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.mod import LOADED
from rogueboard.scenarios.mods.runtime_errors import attribute_errors
from rogueboard.scenarios.session import session_type
from rogueboard.systems.ai.bots import mod_bot
from rogueboard.systems.board.settings import did_you_mean

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game

_bot_names: list[str] = []
_game_copies: WeakKeyDictionary[World, "Game"] = WeakKeyDictionary()


def available_bots(*wanted: str) -> list[str]:
    """Return the names of the loaded mods' bots, after loading the mods of the `wanted` ones. Raises ModError."""
    for name in wanted:
        if "/" not in name:
            continue
        mod = discovery.find(name.partition("/")[0])
        if name not in mod.bots_:
            advice = did_you_mean(name, mod.bots_) if mod.bots_ else "that mod has none"
            raise ModError(f"there is no bot called {name!r}; {advice}")
    return [name for _, mod in sorted(LOADED.items()) for name in mod.bots_]


def slot_of(name: str) -> int:
    """Return the number by which `choose_action` and `Seat` know a mod's bot. Raises ModError."""
    if name not in _bot_names:
        available_bots(name)
        _bot_names.append(name)
    return mod_bot.slot + SLOTS * _bot_names.index(name)


def _call_bot(w: World, key: int, side: int, number: int) -> int:
    """Return a bot's action. The bot is shown a copy, so nothing that it does can change the game."""
    name = _bot_names[number]
    if w not in _game_copies:
        scenario = w.layout.owner
        _game_copies[w] = session_type(scenario.mode)(scenario, 0).copy()
    with attribute_errors("bot", name):
        return ask_for_action(discovery.find(name.partition("/")[0]).bots_[name], _game_copies[w], w).code


MOD_BOT_CALLBACK = PythonRule(_call_bot, "ask_a_bot", mod_bot, 0)


def attach_to_layout(layout: Layout, scenario: object) -> None:
    """Let the scenario's worlds seat any mod's bot, whether or not that mod is on."""
    layout.owner, layout.rules[MOD_BOT_CALLBACK.hook.slot] = scenario, [MOD_BOT_CALLBACK]
