"""Writes the pages of docs/reference/ from the code: `python -m tools.reference`."""

import builtins
import inspect
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer.main

import rogueboard as rb
from rogueboard import cli, envs, mod
from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS
from rogueboard.ecs.kernels import Function
from rogueboard.scenarios.config.json_schema import schema
from rogueboard.scenarios.event import ENDINGS, EVENT_SENTENCES
from tools.public_members import PUBLIC_MEMBERS, public_bases, public_classes, unpacked_keywords

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "<!-- `python -m tools.reference` writes this page from the code. Do not edit it. -->"
ARENA_KINDS = range(64, 86)  # The codes that systems/duel and systems/souls declare


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a Markdown table."""
    headings = list(headings)
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in (headings, *rows)]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join(lines)


def keys_page() -> Iterator[str]:
    """Yield the blocks of the page that lists every key of a scenario file."""
    yield "# Scenario keys"
    yield (
        "These are the keys that a [scenario file](../scenarios.md) or `--set` may have. A capital `KEY` stands for "
        "a name of your choice, and `N` for an entry of a list, counted from 1. A default applies when neither your "
        "file nor one that it extends sets the key. `rogueboard show SCENARIO` prints the values in force."
    )
    whole = schema([])
    yield from _key_tables("", whole, whole["definitions"], {})


def _key_tables(path: str, node: dict[str, Any], definitions: dict[str, Any], shown: dict[str, str]) -> Iterator[str]:
    """Yield a table of a schema node's keys, and then those of the tables inside it."""
    properties = node.get("properties", {})
    if not properties:
        return
    yield f"## `{path}`" if path else "## At the top of the file"
    rows = [
        (_key_name(path, name, key, definitions), _default(key), _escaped(key.get("description", "")))
        for name, key in properties.items()
    ]
    yield table(("Key", "Default", "Value"), rows)
    for name, key in properties.items():
        for inner_path, reference in _references(f"{path}.{name}".lstrip("."), key):
            if reference in shown:
                yield f"## `{inner_path}`"
                yield f"This table has the same keys as `{shown[reference]}`."
            else:
                shown[reference] = inner_path
                yield from _key_tables(inner_path, definitions[reference], definitions, shown)


def _key_name(path: str, name: str, key: dict[str, Any], definitions: dict[str, Any]) -> str:
    """Return a key's name, as a link if it holds a table that has a heading of its own."""
    for inner_path, reference in _references(f"{path}.{name}", key):
        if definitions[reference].get("properties"):
            return f"[`{name}`](#{inner_path.replace('.', '').lower()})"
    return f"`{name}`"


def _references(path: str, node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the path and the definition's name of the table that a key can hold, if any."""
    if "$ref" in node:
        yield path, node["$ref"].rpartition("/")[2]
    elif "anyOf" in node:
        yield from [found for form in node["anyOf"] for found in _references(path, form)][:1]
    elif "items" in node:
        yield from _references(f"{path}.N", node["items"])
    elif isinstance(node.get("additionalProperties"), dict):
        yield from _references(f"{path}.KEY", node["additionalProperties"])


def _default(key: dict[str, Any]) -> str:
    value = key.get("default")
    return "" if value in (None, "", [], {}) else f"`{json.dumps(value, ensure_ascii=False)}`"


def _escaped(text: str) -> str:
    """Return plain text as Markdown that begins with a capital, unless it begins with a literal value."""
    return re.sub(r"([\[\]*<])", r"\\\1", re.sub(r"^(the|a|an|its|how|up|what|who|for)\b", _capital, text))


def _capital(match: re.Match[str]) -> str:
    return match[0].capitalize()


def events_page() -> Iterator[str]:
    """Yield the blocks of the page that lists the kinds and causes of events."""
    yield "# Events"
    yield (
        "Every event has a `kind`, which says what happened, and a `cause`, which says why. A batch's summary counts "
        "them by both. [Python](../python.md#events) explains their fields. A [mod](../mods.md) can add causes."
    )
    yield "## On a board"
    yield (
        "`str(event)` fills in the blanks of these sentences. A row with no cause covers every cause that has no row "
        "of its own. In addition, the kind `end` comes last in every game."
    )
    sentences = sorted((key.partition(" ")[::2], sentence) for key, sentence in EVENT_SENTENCES.items())
    rows = [(f"`{kind}`", cause and f"`{cause}`", sentence) for (kind, cause), sentence in sentences]
    yield table(("Kind", "Cause", "Sentence"), rows)
    yield "The cause of `end` is the reason of the game's outcome."
    yield table(("Reason", "Sentence"), [(f"`{reason}`", sentence) for reason, sentence in ENDINGS.items()])
    yield "## In the arena"
    yield "A duel reports each event as a [`Happening`](../python.md#duels), whose kind is `end` or one of these:"
    yield _listed(name for code, name in EVENT_KINDS.items() if code in ARENA_KINDS)
    yield "## All causes"
    yield _listed(EVENT_CAUSES.values())


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(set(names))) + "."


def commands_page() -> Iterator[str]:
    """Yield the blocks of the page that lists every command and option."""
    yield "# Commands"
    yield "`rogueboard COMMAND --help` prints the same text. [Simulating](../simulating.md) explains the studies."
    program: Any = typer.main.get_command(cli.app)
    named = [(f"rogueboard {name}", command) for name, command in program.commands.items()]
    for name, command in [("rogueboard", program), *named]:
        yield f"## `{name}`"
        yield _escaped(inspect.cleandoc(command.help or ""))
        rows = [(_spellings(each), _escaped(each.help or "")) for each in command.params]
        if rows:
            yield table(("Argument", "Meaning"), rows)


def _spellings(parameter: Any) -> str:
    words = [*parameter.opts, *parameter.secondary_opts]
    return ", ".join(f"`{word if word.startswith('-') else word.upper()}`" for word in words)


def python_page() -> Iterator[str]:
    """Yield the blocks of the page that lists the public Python names."""
    yield "# Python API"
    yield (
        "These names are public, and later versions will keep them working. Anything else in the package is internal. "
        "[Python](../python.md), [Agents](../agents.md) and [Mods](../mods.md) show how to use the three modules."
    )
    yield (
        "A heading such as `rogueboard.Scene.stage` describes the object that a member or a function gives you, or "
        "each entry if it is a list. The members under that heading are public, but the name of the object's class is "
        "not. An environment also has the members of its Gymnasium or PettingZoo interface."
    )
    for module in rb, envs, mod:
        yield f"## `{module.__name__}`"
        exports = {name: getattr(module, name) for name in sorted(module.__all__)}
        exports = {name: value.function if isinstance(value, Function) else value for name, value in exports.items()}
        functions = {name: value for name, value in exports.items() if inspect.isfunction(value)}
        classes = {name: value for name, value in exports.items() if inspect.isclass(value)}
        yield table(("Function", "Description"), [_function_row(name, value) for name, value in functions.items()])
        if others := [f"`{name}`" for name in exports if name not in functions and name not in classes]:
            yield f"The module also exports {', '.join(others)}."
        for name, value in exports.items():
            for path, cls in public_classes(f"{module.__name__}.{name}", value).items():
                yield from _class_blocks(path, cls)


def _class_blocks(name: str, cls: type) -> Iterator[str]:
    """Yield a class's heading, its summary, its public fields, and a table of its public methods and properties."""
    yield f"### `{name}`"
    public = PUBLIC_MEMBERS.get(name, "").split()
    has_docstring = cls.__doc__ and not cls.__doc__.startswith(f"{cls.__name__}(")  # A dataclass makes one up.
    if has_docstring:
        yield _without(_attributes(cls) - set(public), _summary(cls))
    if bases := [f"`{base}`" for base in public_bases(cls)]:
        yield f"It is a subclass of {' and '.join(bases)}."
    fields, rows = [], []
    for member in sorted(public):
        value: Any = getattr(cls, member, None)
        if member == "__init__":
            yield f"Make one with `{_call(cls.__name__, value)}`."
        elif member == "__init_subclass__":
            yield f"A subclass's `class` statement takes {_listed(inspect.signature(value).parameters)}"
        elif inspect.isroutine(value) and callable(value):
            rows.append(_function_row(member, value))
        elif (hasattr(value, "fget") or hasattr(value, "func")) and _summary(value):
            rows.append((f"`{member}`", _summary(value)))
        else:
            fields.append(f"`{member}`")
    if fields:
        yield f"Fields: {', '.join(fields)}."
    if rows:
        yield table(("Member", "Description"), rows)


def _attributes(cls: type) -> set[str]:
    """Return the names of a class's methods, properties and fields."""
    assigned = re.findall(r"\bself\.(\w+)", inspect.getsource(cls))
    return {*dir(cls), *inspect.get_annotations(cls), *assigned}


def _without(names: set[str], text: str) -> str:
    """Return the text without the sentences that mention one of the names, which would make it a promise."""
    sentences = re.split(r"(?<=\.) ", text)
    return " ".join(each for each in sentences if names.isdisjoint(re.findall(r"`(\w+)", each)))


def _function_row(name: str, function: Any) -> tuple[str, str]:
    """Return a function's signature, and its summary with any keywords that the signature hides."""
    summary = _summary(function)
    if keywords := unpacked_keywords(function):
        summary += f" It also takes {_listed(keywords)}"
    return f"`{_call(name, function)}`", summary


def _call(name: str, function: Any) -> str:
    """Return a function's signature. Only the type of the result is shown, and only if it is public."""
    signature = inspect.signature(function)
    parameters = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    call = f"{name}{inspect.Signature(parameters)}"
    result = re.sub(r"(\w+\.)+|'", "", inspect.formatannotation(signature.return_annotation))
    if result != "None" and set(re.findall(r"\w+", result)) <= {*rb.__all__, *dir(builtins), "Iterator"}:
        call += f" -> {result}"
    return call


def _summary(value: Any) -> str:
    """Return the first paragraph of a docstring, on one line. The later ones are for the project's developers."""
    return " ".join((inspect.getdoc(value) or "").partition("\n\n")[0].split())


def pages() -> dict[Path, str]:
    """Return the text that each page should have."""
    makers = {"keys": keys_page, "events": events_page, "commands": commands_page, "python": python_page}
    return {FOLDER / f"{name}.md": "\n\n".join([NOTICE, *filter(None, make())]) + "\n" for name, make in makers.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
