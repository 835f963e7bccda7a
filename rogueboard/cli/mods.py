"""`mods` and `schema`, and the `--mod` option."""

from typing import Annotated, Any

import typer

from rogueboard.cli.options import Json

Mods = Annotated[
    list[str] | None,
    typer.Option("--mod", metavar="NAME|FILE", help="Switch on an installed mod, or one in a Python file. Repeatable."),
]


def enable_mods(chosen: Mods = None) -> None:
    """Switch on the mods that `--mod` names."""
    for name in chosen or ():
        from rogueboard.scenarios.mods import discovery

        discovery.enable(name)


def mods(as_json: Json = False) -> None:
    """List the built-in and the installed mods, and what each adds."""
    from rogueboard.cli import output
    from rogueboard.scenarios.config.resolve import scenarios_of
    from rogueboard.scenarios.errors import ModError
    from rogueboard.scenarios.mods import discovery

    found: dict[str, dict[str, Any]] = {}
    installed = dict(discovery.all_mods())
    for name, mod in (discovery.built_in_mods() | installed).items():
        if isinstance(mod, ModError):
            found[name] = {"error": [str(mod)]}
            continue
        found[name] = {
            "rules": [rule.name.partition(".")[2] for rule in mod.rules_],
            "keys": [f"mods.{name}.{key}" for key in mod.table_.known_keys()] if mod.rules_ else [],
            "bots": list(mod.bots_),
            "renderers": list(mod.renderers_),
            "scenarios": list(scenarios_of(mod)),
        }
    if as_json:
        output.print_json({"mods": found})
        return
    for name, parts in found.items():
        output.say(name if name in installed else f"{name} (built in)", "bold")
        for kind in filter(parts.get, parts):
            output.say(f"  {kind}: {', '.join(parts[kind])}")
    if not installed:
        output.say("No other mod is installed. To try one that is a file, give any command --mod FILE.")


def schema() -> None:
    """Print a JSON Schema of scenario files, for editors. It has the keys of installed mods too."""
    import json

    from rogueboard.cli import output
    from rogueboard.scenarios.config import json_schema
    from rogueboard.scenarios.errors import ModError
    from rogueboard.scenarios.mods import discovery

    loaded = []
    for _, mod in discovery.all_mods():
        if isinstance(mod, ModError):
            output.warn(str(mod))
        else:
            loaded.append(mod)
    print(json.dumps(json_schema.schema(loaded), indent=2))
