"""The arguments that several commands share."""

import functools
import gc
import inspect
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated, Any

import typer

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A built-in name, a TOML file or a pack.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fixes every random choice. By default, a fresh one.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting that `show` prints. Repeatable."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that are not this command's own earlier output.")]
Games = Annotated[
    int | None, typer.Option(metavar="N", help="By default 10,000; 1,000 between rated bots, or 200 if a bot searches.")
]
MetricName = Annotated[str, typer.Option(metavar="NAME", help="win-rate, turns, pieces-lost, black, draw or timeout.")]
Bot = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Takes the human seats: elo-600 to elo-2200 (by default elo-1200), random, greedy, low, medium, strong, "
        "a duelist, or a mod's bot.",
    ),
]


def read_pairs(pairs: list[str] | None, flag: str, example: str) -> dict[str, str]:
    """Return the KEY=VALUE arguments of an option as text, by key. Raises ScenarioError."""
    from rogueboard.scenarios.errors import ScenarioError

    found = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise ScenarioError(f"{flag}: {pair}: expected KEY=VALUE, like {example}")
        if flag == "--vary" and key.strip() in found:
            raise ScenarioError(f"{flag}: {key.strip()} is named twice; list its values together, like {example}")
        found[key.strip()] = value
    return found


def read_settings(pairs: list[str] | None, flag: str = "--set") -> dict[str, Any]:
    """Return the KEY=VALUE arguments of an option as TOML values, by key. Raises ScenarioError."""
    from rogueboard.scenarios.config.toml_io import parse_value

    return {key: parse_value(value) for key, value in read_pairs(pairs, flag, "enemy.grunt.hp=3").items()}


def import_engine() -> None:
    """Import the rules and the scenarios, out of sight of the garbage collector, which would take a sixth longer."""
    if (name := "rogueboard.scenarios.modes") not in sys.modules:
        gc.disable()
        try:
            import_module(name)
        finally:
            gc.freeze()
            gc.enable()


def with_options(command: Callable[..., None], more: Callable[..., Any], name: str = "") -> Callable[..., None]:
    """Return the command with the options of `more` added.

    `more` is called first. If there is a `name`, its result is passed to the command as that argument.
    """
    signature, added = inspect.signature(command), inspect.signature(more).parameters

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        import_engine()
        result = more(**{option: arguments.pop(option) for option in added})
        if name:
            arguments[name] = result
        command(**arguments)

    parameters = [each for each in (*signature.parameters.values(), *added.values()) if each.name != name]
    vars(run)["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
