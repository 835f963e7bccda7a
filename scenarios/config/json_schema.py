"""Generates the JSON Schema of scenario files, for editors, from the models that validate them."""

from typing import Any

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.columns import BaseModTable
from rogueboard.scenarios.mods.mod import NAME_PATTERN, Mod
from rogueboard.systems.board.settings import SettingsTable
from rogueboard.systems.spells.settings import KEY_PATTERN

_DIALECT = "http://json-schema.org/draft-07/schema#"  # The newest that every TOML editor reads
_PROBE = "?"  # Passed to a validator to see whether it expands a short form


def schema(mods: list[Mod]) -> dict[str, Any]:
    """Return the JSON Schema of a scenario file, including the [mods.NAME] tables of the built-in and given mods."""
    by_name = discovery.built_in_mods() | {mod.name: mod for mod in mods}
    tables: dict[str, Any] = {
        f"mod{n}": (mod.table_, Field(None, alias=mod.name, description=f"a [mods.{mod.name}] table"))
        for n, mod in enumerate(by_name.values())
    }
    model = create_model(
        "Scenario",
        __base__=rule_sets.settings_model(),
        extends=(str, Field(None, description="the name or path of a scenario that this one builds on")),
        ours=(list[str], Field(None, description="in a built-in scenario, the keys that the design does not give")),
        mods=(create_model("Mods", __base__=SettingsTable, **tables), Field(None, description="[mods.NAME] tables")),
    )
    whole = model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_EditorSchemaGenerator)
    definitions = whole.pop("$defs")
    unknown = {
        "type": "object",
        "properties": BaseModTable.model_json_schema(schema_generator=_EditorSchemaGenerator)["properties"],
    }
    definitions["Mods"] |= {"additionalProperties": unknown, "propertyNames": {"pattern": f"^{NAME_PATTERN}$"}}
    definitions["CheatsTable"]["propertyNames"] = {"pattern": f"^{KEY_PATTERN}$"}
    _drop_required(whole, definitions)
    return {"$schema": _DIALECT, "title": "Rogueboard scenario", **whole, "definitions": definitions}


class _EditorSchemaGenerator(GenerateJsonSchema):
    """Adapts pydantic's JSON Schema to what a TOML editor needs."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Return False, since a title would only repeat the key."""
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        """Return the schema without its null alternative, since TOML has no null."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Return the schema with its default value, unless that is None."""
        found = super().default_schema(schema)
        return {name: value for name, value in found.items() if (name, value) != ("default", None)}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """Return a model's schema without its class name and docstring, which are meant for programmers."""
        found = super().model_schema(schema)
        return {name: value for name, value in found.items() if name not in ("title", "description")}

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        """Return a schema that also accepts a key's short form: one item for a list, or a word for a table."""
        full, widen = super().function_before_schema(schema), schema["function"]["function"]
        if "json_schema_input_schema" in schema:  # The validator has named its forms itself.
            return full
        widened = widen(_PROBE)  # type: ignore[call-arg]
        if isinstance(widened, list):
            return {"anyOf": [full, full["items"]]}
        if isinstance(widened, dict):
            return {"anyOf": [full, {"type": "string"}]}
        return full


def _drop_required(node: Any, definitions: dict[str, Any]) -> None:
    """Make the keys of every table optional, since they may be inherited.

    List entries do not merge, so they keep their required keys.
    """
    node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    node.pop("required", None)
    forms = node.get("anyOf", [])
    forms = [] if any(form.get("type") == "array" for form in forms) else forms
    for inner in (*node.get("properties", {}).values(), node.get("additionalProperties"), *forms):
        if isinstance(inner, dict):
            _drop_required(inner, definitions)
