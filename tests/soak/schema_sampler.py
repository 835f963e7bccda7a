"""Draws values from the settings' JSON Schema, with a liking for the ends of each range."""

import random
from functools import cache

from rogueboard.scenarios.config import rule_sets
from rogueboard.scenarios.config.json_schema import schema

LETTERS = "ab Z9-é猫\"'\\<&{}[]%=#"


@cache
def tables():
    """By the name of each model. The top of a file is Scenario."""
    whole = schema([])
    needs = rule_sets.settings_model().model_json_schema()["$defs"]  # A file may inherit these, but a new table cannot.
    found = whole["definitions"] | {"Scenario": whole}
    return {name: table | {"required": needs.get(name, {}).get("required", [])} for name, table in found.items()}


class SchemaSampler(random.Random):
    """The schema does not know what a name or a tile is, so `word` and `name` must be supplied."""

    def __init__(self, seed):
        super().__init__(seed)
        self.fullness = self.choice([0.05, 0.15, 0.4, 0.8])  # The share of its keys that a table gets
        self.wildness = self.choice([0.1, 0.5, 0.9])  # The share of numbers that are at an end of their range
        self.slips = self.choice([0, 0, 0, 0.02])  # The share that are past one
        self.written = set()

    def word(self, key):
        """A string for a key like "SpawnTable.enemy", or None if any text will do."""

    def name(self, key):
        """A name for one of the key's tables or values."""

    def often(self, share):
        return self.random() < share

    def table(self, model):
        keys, needed = tables()[model]["properties"], tables()[model]["required"]
        return self.keys(model, [key for key in keys if key in needed or self.often(self.fullness)])

    def keys(self, model, keys):
        self.written.update(f"{model}.{key}" for key in keys)
        return {key: self.value(tables()[model]["properties"][key], f"{model}.{key}") for key in keys}

    def value(self, node, key):
        if "$ref" in node:
            return self.table(node["$ref"].rpartition("/")[2])
        if "anyOf" in node:
            return self.value(self.choice(node["anyOf"]), key)
        if "enum" in node or "const" in node:
            return self.choice(node.get("enum") or [node["const"]])
        match node["type"]:
            case "boolean":
                return self.often(0.8 if key.endswith(".enabled") else 0.5)
            case "integer":
                least = node["minimum"] if "minimum" in node else node["exclusiveMinimum"] + 1
                return self.number(least, node["maximum"] if "maximum" in node else node["exclusiveMaximum"] - 1)
            case "string":
                word = self.word(key)
                return self.text(node.get("minLength", 0), node["maxLength"]) if word is None else word
            case "array":
                count = self.count(node.get("minItems", 0), node.get("maxItems", 4))
                return [self.value(node["items"], key) for _ in range(count)]
        if node["additionalProperties"] is True:
            return self.word(key)
        listed, count = node.get("propertyNames", {}).get("enum"), self.count(1, node.get("maxProperties", 60))
        names = dict.fromkeys(self.choice(listed) if listed else self.name(key) for _ in range(count))
        return {name: self.value(node["additionalProperties"], key) for name in names}

    def number(self, least, most):
        if self.often(self.slips):
            return self.choice([least - 1, most + 1, 2**31, -(2**63) - 1])
        if self.often(self.wildness):
            return self.choice([least, most])
        size = int((max(most, -least) + 1) ** self.random() ** 2)  # Mostly small, but any order of size may come
        return max(least, min(most, size * (self.choice([1, -1]) if least < 0 else 1)))

    def count(self, least, most):
        return max(least, min(most, 256 if self.often(0.03) else self.choice([0, 1, 1, 2, 2, 3, 5])))

    def text(self, least, most):
        return "".join(self.choices(LETTERS, k=self.choice([least, min(most, 9), most])))
