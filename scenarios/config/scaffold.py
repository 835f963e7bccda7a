"""Writes the scenario files that `rogueboard new` and `rogueboard tune` make."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.config.overrides import overridden
from rogueboard.scenarios.config.resolve import OVERRIDE, KeyPath, ScenarioSource, built_in_names
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.config.scenario_file import ScenarioFile
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.settings import printable

TUNED_COMMENT = "Tuned for"  # How the comment of a tuned file begins

_TRY_IT = "Try it with `rogueboard check`, `rogueboard play --watch` and `rogueboard simulate`."
_PREAMBLE = f"""\
# The settings below are inherited. To change one, remove its #.
# Tables merge with the inherited ones, but a list replaces its own: one [[spawn]] here means that you list them all.
# {_TRY_IT}
"""
_STAGE_COMMENT = f"One stage of a campaign. `rogueboard show` lists every key that may be set here.\n{_TRY_IT}"
_EXAMPLE_SPELL = """
## An example, not a setting. `rogueboard show` lists the built-in ones, whose keys you may set here too.
## [character.letty]
## piece = "bishop"
## abilities = ["cold-snap"]
##
## [ability.cold-snap]
## shape = "cross"
## range = 2
## side = "enemy"
## effects = [{ do = "freeze", turns = 2 }]
"""
_MAX_LIST_ENTRIES = 24
_ROSTER_KEYS = {"character", "ability", "relic", "duelist", "arena_boss"}


def write(
    scenario: ScenarioBase, file: Path, title: str, *, source: ScenarioSource | None = None, force: bool = False
) -> None:
    """Write a file that extends the scenario. A campaign's stage needs the `source` that chose it. Raises FileError."""
    source = source or scenario.source
    check_output(file, scenario, source, _TRY_IT, force=force)
    if source.name == scenario.name:
        _export(file, render_template(scenario, _extends_value(source.name, file), title), force)
    else:  # A stage's own settings are not the campaign's, so they cannot be listed as inherited.
        write_changes(source, file, _STAGE_COMMENT, force=force)


def write_changes(source: ScenarioSource, file: Path, comment: str, *, force: bool = False) -> None:
    """Write a file with nothing but what `--set` and `--mod` changed. Raises FileError."""
    import tomlkit  # Only what writes TOML pays for importing it.

    changed = set(overridden(source))
    values: dict[str, Any] = {
        "extends": _extends_value(source.name, file),
        **_changed_values((), source.values, changed),
    }
    if ("souls", "memory") in changed:  # It was named from the current folder, which need not be the file's.
        values["souls"]["memory"] = str(files.expand_user(values["souls"]["memory"]).absolute())
    _export(file, "".join(f"# {line}\n" for line in printable(comment).splitlines()) + tomlkit.dumps(values), force)


def changes_as_file(source: ScenarioSource, parent: ScenarioFile) -> ScenarioFile:
    """Return a file, which is on no disk, that extends the source's own with what `--set` and `--mod` changed."""
    import tomlkit

    assert source.folder
    check_changes(source)
    path = source.folder.absolute() / f"{parent.name.stem}-changed.toml"
    values = {"extends": _extends_value(source.name, path), "title": source.values["title"]}
    text = tomlkit.dumps(values | _changed_values((), source.values, set(overridden(source))))
    return ScenarioFile(str(path), path, text=text)


def check_output(
    file: Path, scenario: ScenarioBase, source: ScenarioSource, comment: str, *, force: bool = False
) -> None:
    """Raise FileError unless a file that extends the scenario may be written there.

    A command knows its own earlier files by the start of a `comment`, so that `new` cannot undo a long tuning.
    """
    inputs: list[files.StrPath] = [*source.files, *scenario.source.files, *discovery.files()]
    if memory := scenario.resolved.get("souls", {}).get("memory"):
        inputs.append(memory)
    files.check_output(file, "toml", force=force, inputs=inputs)
    if not force and file.exists() and f"\n# {comment}".encode() not in files.read_bytes(file, files.MAX_BYTES):
        advice = "choose another name, or replace it with --force"
        raise FileError(f"{file}: another command wrote that scenario, so it has been left alone; {advice}")


def check_changes(source: ScenarioSource) -> None:
    """Raise ScenarioError if an override sets an inherited key to None, which no TOML file can do."""
    for key, value in overridden(source).items():
        if value is None and not any(map(str.isdigit, key)) and ScenarioSource.read(source.name).origin(key):
            raise ScenarioError(f"{'.'.join(key)}: a scenario file cannot set this to None; give it a value")


def options_to_play(scenario: ScenarioBase, bot: str | None = None) -> list[str]:
    """Return the options that a file made from the scenario needs, since no file can load a mod or choose `--bot`."""
    options = discovery.options_to_load(scenario.resolved, [*scenario.seats.values(), (bot or "").strip().lower()])
    return [*options, "--bot", bot] if bot else options


def _changed_values(key: KeyPath, values: dict[str, Any], changed: set[KeyPath]) -> dict[str, Any]:
    """Return the nested values that hold a changed key. A list replaces the inherited one, so it is kept whole."""
    return {
        name: _changed_values((*key, name), value, changed) if isinstance(value, dict) else _as_toml(value)
        for name, value in values.items()
        if value is not None and any(other[: len(key) + 1] == (*key, name) for other in changed)
    }


def _as_toml(value: Any) -> Any:
    """Return the value as a file should have it: without the keys that are None, which TOML cannot say."""
    if isinstance(value, str) and "\n" in value:  # A layout stays a picture.
        import tomlkit

        text = tomlkit.string(value, multiline=True).as_string()
        return tomlkit.value(text if value.startswith("\n") else text.replace('"""', '"""\n', 1))
    if isinstance(value, list):
        return [_as_toml(inner) for inner in value]
    if isinstance(value, dict):
        return {name: _as_toml(inner) for name, inner in value.items() if inner is not None}
    return value


def _extends_value(name: str, file: Path) -> str:
    """Return the scenario's name as the file must give it. A path is relative to the file, if it can be."""
    if name in built_in_names() or not Path(name).exists():
        return name
    # The folders' real paths, since ".." from a linked folder leads to the parent of the link's target.
    parent = Path(name).parent.resolve() / Path(name).name
    try:
        return Path(os.path.relpath(parent, file.parent.resolve())).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return parent.as_posix()


def _export(file: Path, text: str, force: bool) -> None:
    """Write the text as a TOML file. It replaces only our own export, unless forced."""
    files.export(file, "toml", text.encode(errors="replace"), force=force)


def render_template(scenario: ScenarioBase, extends: str, title: str) -> str:
    """Return the text of a new scenario file: overridden settings as live lines, and the rest commented out."""
    changed = {key for key, _ in scenario.listing() if scenario.source.origin(key) == OVERRIDE}
    changed |= overridden(scenario.source).keys()  # One entry of a plain list has no line in the listing.
    title = scenario.resolved["title"] if ("title",) in changed else title
    head = f"extends = {format_value(extends)}\ntitle = {format_value(title)}\n\n{_PREAMBLE}\n"
    values = {name: value for name, value in scenario.resolved.items() if name != "title"}
    for group in _ROSTER_KEYS & values.keys():  # The whole roster would bury the rest.
        values[group] = {
            name: table for name, table in values[group].items() if any(key[:2] == (group, name) for key in changed)
        }
    text = head + "\n".join(_table_lines((), values, changed)) + "\n"
    if "character" in values:
        text += _EXAMPLE_SPELL
    return text


def _table_lines(key: KeyPath, values: dict[str, Any], changed: set[KeyPath]) -> Iterator[str]:
    """Yield the TOML lines of the table at `key`. Those of unchanged settings are commented out."""

    def prefix(name: str) -> str:
        """Return "# " for a setting that is unchanged, or else nothing."""
        # A list replaces the inherited one, so a change to one entry uncomments all of them.
        is_list_entry = len(key) > 1 and key[0] not in ("enemy", *_ROSTER_KEYS) and key[1].isdigit()
        scope = key[:1] if is_list_entry else (*key, name)
        return "" if any(other[: len(scope)] == scope for other in changed) else "# "

    nested = {name: value for name, value in values.items() if _is_section((*key, name), value)}
    for name, value in values.items():
        if name in nested or (value == [] and prefix(name)):
            continue
        note = f"  # {rule_sets.describe_key((*key, name))}"
        if name == "layout" and value:
            yield from (prefix(name) + line for line in ('layout = """', *value.strip("\n").splitlines(), f'"""{note}'))
        else:
            yield f"{prefix(name)}{name} = {format_value(value)}{note}"
    for name, value in nested.items():
        path = ".".join(part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else format_value(part) for part in (*key, name))
        if name == "expect" and prefix(name) and len(value) > _MAX_LIST_ENTRIES:
            yield from ("", f"## {len(value)} [[expect]] tables are inherited. One of your own replaces them all.")
        elif isinstance(value, list):
            shown = value[:_MAX_LIST_ENTRIES] if prefix(name) else value
            for number, entry in enumerate(shown, 1):
                yield from ("", f"{prefix(name)}[[{path}]]", *_table_lines((*key, name, str(number)), entry, changed))
            if len(shown) < len(value):
                yield from ("", f"# ({len(value) - len(shown):,} more are inherited, but not shown.)")
        elif name in ("enemy", "fighter", "move", "difficulty", "world", "stage", "mods", *_ROSTER_KEYS) and not key:
            yield from _table_lines((name,), value, changed)
        else:
            yield from ("", f"[{path}]", *_table_lines((*key, name), value, changed))


def _is_section(key: KeyPath, value: Any) -> bool:
    """Return whether the value is written under a [header] or [[header]] of its own, rather than inline."""
    tables = isinstance(value, list) and bool(value) and isinstance(value[0], dict)
    is_in_run = key[0] == "rogue" and len(key) < 5  # Its worlds and their bosses lie deeper than other tables.
    return (tables and len(key) == 1) or (isinstance(value, dict) and (len(key) < 3 or is_in_run))
