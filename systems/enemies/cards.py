"""Writes an enemy type's card from the clauses that its behaviours declare."""

from collections import defaultdict

from rogueboard.systems.enemies.behaviour import Topic, TypeValues
from rogueboard.systems.enemies.behaviours import BEHAVIOURS


def enemy_traits(values: TypeValues, reach: int) -> tuple[str, ...]:
    """Return the lines of a type's card, given its keys together with those of [rules].

    Clauses on one topic share a line, but each special ability has its own.
    """
    clauses: dict[Topic, list[str]] = defaultdict(list)
    for behaviour in BEHAVIOURS:
        if behaviour.uses(values) and behaviour.is_on(values):
            for topic, clause in behaviour.clauses({**values, "reach": reach}).items():
                if clause:
                    clauses[topic].append(clause)
    special = clauses.pop(Topic.SPECIAL, [])
    return *(", and ".join(clauses[topic]) for topic in sorted(clauses)), *special
