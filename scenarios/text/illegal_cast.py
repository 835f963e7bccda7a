"""Puts a refused spell into a player's words. The rules give the reason, once the text has named a caster."""

import re
from collections.abc import Sequence

from rogueboard.scenarios.text.illegal_move import RulesQuery, describe_refusal
from rogueboard.scenarios.text.messages import prompt_line
from rogueboard.scenarios.view import Scene
from rogueboard.systems.board.geometry import TILE_PATTERN
from rogueboard.systems.board.settings import did_you_mean
from rogueboard.systems.board.wording import pluralize

_MAX_TO_LIST = 12


def why_not_cast(parts: Sequence[str], offered: Sequence[str], scene: Scene, rules: RulesQuery) -> str:
    """Return why a spell is refused. `parts` are the text between its colons, and `offered` the legal spells' texts."""
    info, status = scene.stage, scene.status
    if not info.abilities:
        return "this game has no spells; write a move like e2e4 or Nf3"
    key = next((part for part in parts if not re.fullmatch(TILE_PATTERN, part)), "")
    if key not in (*info.abilities, "teleport", "summon"):
        return f"there is no such spell; {did_you_mean(key, [k for k, a in info.abilities.items() if a.is_chosen])}"
    any_caster = parts[0] == key
    choices = [text for text in offered if key in text.split(":") and (any_caster or text.startswith(f"{parts[0]}:"))]
    if choices:
        more = " and more" if len(choices) > _MAX_TO_LIST else ""
        return f"the choices are {', '.join(choices[:_MAX_TO_LIST])}{more}"
    if status.question:
        return prompt_line(status)
    if key not in info.abilities:
        return describe_refusal(rules.cast_refusal(None, key), None, scene)
    ability = info.abilities[key]
    for unit in scene.units.values():
        if key in scene.abilities_of(unit) and unit.side == status.to_move and (any_caster or unit.tile == parts[0]):
            refusal, cost = rules.cast_refusal(unit.tile, key), pluralize(ability.cost or 0, "point")
            return describe_refusal(
                refusal, unit, scene, ability=ability.title, cost=cost, points=status.points.get(unit.side, 0)
            )
    where = "" if any_caster else f" on {parts[0]}"
    return f"no piece of yours{where} has {ability.title}"
