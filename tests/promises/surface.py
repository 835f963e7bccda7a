"""All that a user's program may rely on, a line each. Run as a module, this adds what is new to the pin."""

import inspect
import re
from pathlib import Path

import typer.main

import rogueboard as rb
from rogueboard import cli, envs, mod
from rogueboard.ecs.kernels import Function
from rogueboard.scenarios.config.json_schema import schema
from tools.public_members import PUBLIC_MEMBERS, public_bases, public_classes, unpacked_keywords

PIN = Path(__file__).with_name("surface.txt")


def call(name, function):
    """The first line holds the arguments that must be given, so a new one of those breaks it."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")]
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    needed = [each.name for each in parameters if each.default is each.empty and each.kind not in stars]
    yield f"{name}({', '.join(needed)})"
    for place, each in enumerate(parameters, 1):
        if each.name not in needed:
            where = f" as argument {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else ""
            yield f"{name} takes {stars.get(each.kind, '')}{each.name}{where}"
    for keyword in unpacked_keywords(function):
        yield f"{name} takes {keyword}"


def members(name, kind, is_public):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("rogueboard")]
    for base in public_bases(kind):
        yield f"{name} is a {base}"
    found = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    found |= {member for base in ours for member in re.findall(r"\bself\.(\w+)", inspect.getsource(base))}
    for member in found:
        is_hidden = member.startswith(("_", "model_")) and member not in ("__init__", "__init_subclass__")
        if is_public(name, member) and not is_hidden:
            value = getattr(kind, member, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            yield from call(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]


def python(is_public):
    for module in rb, envs, mod:
        for export in module.__all__:
            name, value = f"{module.__name__}.{export}", getattr(module, export)
            value = value.function if isinstance(value, Function) else value
            yield from call(name, value) if inspect.isfunction(value) else [name]
            for path, kind in public_classes(name, value).items():
                yield from members(path, kind, is_public)


def commands():
    program = typer.main.get_command(cli.app)
    for name, command in [("", program), *((f" {name}", each) for name, each in program.commands.items())]:
        yield f"$ rogueboard{name}"
        for parameter in command.params:
            for word in *parameter.opts, *parameter.secondary_opts:
                yield f"$ rogueboard{name} {word if word.startswith('-') else word.upper()}"


def keys(node, definitions, above="", within=()):
    """A table that may hold itself is listed once."""
    if (reference := node.get("$ref")) and reference not in within:
        yield from keys(definitions[reference.rpartition("/")[2]], definitions, above, (*within, reference))
    for other in *node.get("anyOf", ()), *filter(None, [node.get("items")]):
        yield from keys(other, definitions, above, within)
    for name, child in *node.get("properties", {}).items(), ("*", node.get("additionalProperties")):
        if isinstance(child, dict):
            yield f"key {above}{name}"
            yield from keys(child, definitions, f"{above}{name}.", within)


def offered(is_public=lambda name, member: True):
    whole = schema([])
    scenarios = (f"scenario {name}" for name in rb.list_scenarios())
    return {*python(is_public), *commands(), *keys(whole, whole["definitions"]), *scenarios}


def documented():
    """Return what the manual's reference shows: every export, command, key and scenario, and the listed members."""
    return offered(lambda name, member: member in PUBLIC_MEMBERS.get(name, "").split())


def pinned():
    return set(PIN.read_text(encoding="utf-8").splitlines())


def gone(earlier, later):
    """Return the earlier lines that no longer hold. Needed arguments may gain defaults, if they keep their places."""

    def has_gained_defaults(line):
        name, _, needed = line.removesuffix(")").partition("(")
        needed = needed.split(", ") if needed else []
        while needed and f"{name} takes {needed[-1]} as argument {len(needed)}" in later:
            needed.pop()
        return f"{name}({', '.join(needed)})" in later

    return sorted(line for line in earlier - later if not (line.endswith(")") and has_gained_defaults(line)))


if __name__ == "__main__":
    PIN.write_text("".join(f"{line}\n" for line in sorted(pinned() | documented())), encoding="utf-8")
