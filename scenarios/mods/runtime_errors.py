"""Turns what goes wrong in a mod into a message with the mod, the rule and the line."""

import linecache
import os
import re
import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import Any

from rogueboard.ecs.events import EventLog
from rogueboard.ecs.jit import mod_functions
from rogueboard.ecs.jit.mod_functions import LINE_BITS, MOD_FUNCTIONS, FaultLocation, ModFunction, ModRule
from rogueboard.ecs.scheduler import ActionGen
from rogueboard.ecs.snapshots import Speculation
from rogueboard.ecs.world import World
from rogueboard.scenarios.errors import ModError, ScenarioError
from rogueboard.scenarios.mods.mod import Mod

_STDLIB_PATH = sysconfig.get_path("stdlib") + os.sep


@contextmanager
def guard(mods: Sequence[Mod], w: World) -> Iterator[None]:
    """Run a block of rules, and roll the world back if anything interrupts it, even during a search.

    Any error but ScenarioError and KeyboardInterrupt is raised again as a ModError that names the rule.
    """
    state, open_snapshots, mode = w.state.copy(), Speculation(w).open, EventLog(w).mode
    w.guarded, FaultLocation(w).innermost, FaultLocation(w).rule = True, 0, 0
    try:
        yield
    except BaseException as error:
        w.state[:] = state
        Speculation(w).open = open_snapshots
        EventLog(w).mode, EventLog(w).count = mode, 0
        ActionGen(w).noisy_only = ActionGen(w).may_defer = False
        if isinstance(error, ScenarioError | KeyboardInterrupt):
            raise
        raise ModError(_describe_failure(mods, w, error)) from error
    finally:
        w.guarded = False


@contextmanager
def attribute_errors(kind: str, title: str) -> Iterator[None]:
    """Turn an error in a mod's bot or renderer into a ModError that names it. `title` is "mod/name"."""
    try:
        yield
    except (ModError, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        raise ModError(f"the {kind} {title} failed: {describe_error(error)}") from error


def describe_error(error: BaseException) -> str:
    """Return the exception's text, and the last line of the mod's own code in its traceback."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"SyntaxError: {error.msg}{quote_source_line(error.filename, error.lineno or 0)}"
    lines = [(code, line) for code, line, module in _frames(error) if _is_mod_code(code, module)]
    own = [place for place in lines if place[0].co_filename == lines[0][0].co_filename]  # Not a library that it calls
    return _error_text(error) + (quote_source_line(own[-1][0].co_filename, own[-1][1]) if own else "")


def quote_source_line(file: str, line: int) -> str:
    """Return a new, indented line that gives the file, the line number and the source text there."""
    linecache.checkcache(file)
    text = linecache.getline(file, line).strip()[:160]
    location = f"\n  {file}, line {line}"
    return f"{location}: {text}" if text else location


def describe_rule(function: ModFunction) -> str:
    """Return how a message names the function: "the rule X of the mod Y" or "the helper X"."""
    mod, _, name = function.name.rpartition(".")
    return f"the rule {name} of the mod {mod}" if isinstance(function, ModRule) else f"the helper {name}"


def _describe_failure(mods: Sequence[Mod], w: World, error: BaseException) -> str:
    """Return the message for an error during the rules, naming the mod's rule and line if they are known."""
    recorded = dict.fromkeys((FaultLocation(w).innermost, FaultLocation(w).rule))
    places = [_decode_location(packed) for packed in recorded if packed]
    if places:
        where = "".join(quote_source_line(function.function.__code__.co_filename, line) for function, line in places)
        if not any(code is rule.function.__code__ for code, _, _ in _frames(error) for rule in _callbacks(mods)):
            return f"{describe_rule(places[-1][0])} failed: {_error_text(error)}{where}"
    rules = {rule.function.__code__: rule for mod in mods for rule in mod.rules_}
    if passed := [rules[code] for code, _, _ in _frames(error) if code in rules]:
        return f"{describe_rule(passed[-1])} failed: {describe_error(error)}"
    named = " and ".join(mod.name for mod in mods)
    return (
        f"the game's own rules failed with the mod {named} on, which may have broken the position: {_error_text(error)}"
    )


def _callbacks(mods: Sequence[Mod]) -> list[ModRule]:
    """Return the mods' rules that run as plain Python."""
    return [rule for mod in mods for rule in mod.rules_ if isinstance(rule, mod_functions.PythonRule)]


def _decode_location(packed: int) -> tuple[ModFunction, int]:
    """Return the function and line number that compiled code packed into a field of `FaultLocation`."""
    function = MOD_FUNCTIONS[packed >> LINE_BITS]
    return function, function.function.__code__.co_firstlineno + packed % (1 << LINE_BITS)


def _error_text(error: BaseException) -> str:
    """Return the error's type and message, with a missing row put in a modder's words."""
    text = re.sub(r"^(\w+): no such row$", r"\1 has no row of that number", str(error))
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def _frames(error: BaseException) -> list[tuple[CodeType, int, Any]]:
    """Return the code, line number and module name of each frame in the error's traceback."""
    steps = traceback.walk_tb(error.__traceback__)
    return [(frame.f_code, line, frame.f_globals.get("__name__", "")) for frame, line in steps]


def _is_mod_code(code: CodeType, module: str) -> bool:
    """Return whether the code belongs to neither Rogueboard nor the standard library."""
    is_standard = code.co_filename.startswith(("<frozen", _STDLIB_PATH)) and "-packages" not in code.co_filename
    return not (is_standard or module.startswith("rogueboard."))
