"""A JSON Schema of scenario files, for editors. It is drawn from the models that check them."""

from typing import Any

from pydantic import Field, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.mods.columns import BaseModTable
from rogueboard.scenarios.mods.mod import NAME_PATTERN, Mod
from rogueboard.systems.board.settings import SettingsTable

_DIALECT = "http://json-schema.org/draft-07/schema#"  # The newest that every TOML editor reads
_PROBE = "?"


def schema(mods: list[Mod]) -> dict[str, Any]:
    tables: dict[str, Any] = {
        f"mod{n}": (mod.table_, Field(None, alias=mod.name, description=f"a [mods.{mod.name}] table"))
        for n, mod in enumerate(mods)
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
    _drop_required(whole, definitions)
    return {"$schema": _DIALECT, "title": "Rogueboard scenario", **whole, "definitions": definitions}


class _EditorSchemaGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        """TOML has no null: such a key is left out."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {name: value for name, value in found.items() if (name, value) != ("default", None)}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """A model's name and docstring are for programmers."""
        found = super().model_schema(schema)
        return {name: value for name, value in found.items() if name not in ("title", "description")}

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        """Some keys have a short form: one item for a list of one, or a word for a table."""
        full, widen = super().function_before_schema(schema), schema["function"]["function"]
        widened = widen(_PROBE)  # type: ignore[call-arg]
        if isinstance(widened, list):
            return {"anyOf": [full, full["items"]]}
        return {"anyOf": [full, {"type": "string"}]} if isinstance(widened, dict) else full


def _drop_required(node: Any, definitions: dict[str, Any]) -> None:
    """Tables merge with inherited ones, so none of their keys is required. A list's entries stand alone."""
    node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    node.pop("required", None)
    forms = node.get("anyOf", [])
    forms = [] if any(form.get("type") == "array" for form in forms) else forms
    for inner in (*node.get("properties", {}).values(), node.get("additionalProperties"), *forms):
        if isinstance(inner, dict):
            _drop_required(inner, definitions)
