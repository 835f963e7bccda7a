"""The arguments that several commands share."""

from typing import Annotated, Any

import typer

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A built-in name, or a TOML file.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fixes every random choice. By default, a fresh one.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting that `show` prints. Repeatable."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
Games = Annotated[int | None, typer.Option(metavar="N", help="By default 10,000, or 200 if a bot searches.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Threads. By default, one for each core.")]
Bot = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Takes the human seats: random, greedy, low, medium, strong, or a duelist.",
    ),
]


def read_settings(pairs: list[str] | None, flag: str = "--set") -> dict[str, Any]:
    from rogueboard.scenarios.errors import ScenarioError
    from rogueboard.scenarios.sources import read_value

    settings = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise ScenarioError(f"{flag}: {pair}: expected KEY=VALUE, like enemy.grunt.hp=3")
        settings[key.strip()] = read_value(value)
    return settings
