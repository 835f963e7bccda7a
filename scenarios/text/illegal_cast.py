"""Why a spell, or a move among spells, is not on offer. The rules have already refused it; this only explains."""

import re
from collections.abc import Sequence

from rogueboard.scenarios.text.messages import pluralize, prompt_line
from rogueboard.scenarios.text.rules_text import MARKERS_TEXT
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import TILE_PATTERN, tile_xy
from rogueboard.systems.board.settings import did_you_mean

_MAX_TO_LIST = 12


def why_not_cast(parts: Sequence[str], offered: Sequence[str], scene: Scene) -> str:
    """`parts` are those of the text, between its colons. `offered` are the legal spells' texts."""
    stage, status = scene.stage, scene.status
    if not stage.abilities:
        return "this game has no spells; write a move like e2e4 or Nf3"
    key = next((part for part in parts if not re.fullmatch(TILE_PATTERN, part)), "")
    if key not in (*stage.abilities, "teleport", "summon"):
        return f"there is no such spell; {did_you_mean(key, [k for k, a in stage.abilities.items() if a.is_chosen])}"
    own = [unit for unit in scene.units.values() if unit.side == status.to_move and unit.character]
    casters = [u for u in own if key in stage.characters[u.character or ""].abilities and parts[0] in (key, u.tile)]
    if like := [
        text for text in offered if key in text.split(":") and (parts[0] == key or text.startswith(f"{parts[0]}:"))
    ]:
        return f"the choices are {', '.join(like[:_MAX_TO_LIST])}" + " and more" * (len(like) > _MAX_TO_LIST)
    if status.question:
        return prompt_line(status)
    if key not in stage.abilities:
        return "no gap of yours can be reached safely" if key == "teleport" else "you can summon nobody now"
    if not casters:
        return f"no piece of yours {'' if parts[0] == key else f'on {parts[0]} '}has {stage.abilities[key].title}"
    return why_not_ready(casters[0], key, scene)


def why_not_ready(caster: Unit, key: str, scene: Scene) -> str:
    """For an ability of the caster that no legal action uses."""
    character, ability = scene.stage.characters[caster.character or ""], scene.stage.abilities[key]
    charges, points = caster.charges[character.abilities.index(key)], scene.status.points[caster.side]
    if ability.trigger != "cast":
        return f"{ability.title} is not cast: {'you will be asked' if ability.is_chosen else 'it happens by itself'}"
    if caster.held:
        return f"{character.name} is {caster.marks[0]}, and cannot cast"
    if charges is not None and charges <= 0 and (charges or ability.cost is None):
        return f"{ability.title} has been used up"
    if charges == 0 and ability.cost is not None and points < ability.cost:
        return f"{ability.title} costs {pluralize(ability.cost, 'point')}, and you have {points}; captures earn more"
    if ability.rule.startswith(MARKERS_TEXT) and not _has_rectangle(caster.side, scene):
        return f"{ability.title} needs four markers that make a rectangle"
    if scene.status.check:
        return f"your king is in check, and {ability.title} would not save it"
    return f"{ability.title} has nothing to act on" + ", or would expose your king" * (len(scene.stage.players) == 2)


def _has_rectangle(side: str, scene: Scene) -> bool:
    cells = {tile_xy(spot.tile) for spot in scene.status.markers if spot.side == side}
    return any(
        x < far_x and y < far_y and {(x, far_y), (far_x, y)} <= cells for x, y in cells for far_x, far_y in cells
    )


def why_move_restricted(mover: Unit, target: str, scene: Scene) -> str | None:
    """None if the spells have nothing to do with it."""
    (x, y), name = tile_xy(target), scene.name_of(mover)
    if (question := scene.status.question) and (question.kind != "bite" or question.tile != mover.tile):
        return prompt_line(scene.status)
    if mover.held:
        return f"{name} is {mover.marks[0]} for {pluralize(mover.held, 'more turn')}"
    if mover.energy and mover.energy[0] < max(abs(x - mover.x), abs(y - mover.y)):
        return f"{name} has energy for only {pluralize(mover.energy[0], 'tile')}"
    if scene.status.must_go_on:
        return f"{name} must take again, and end the check"
    if question:
        return f"{name} may now only take a piece that is not a king, or pass"
    moves = scene.stage.characters[mover.character].moves if mover.character else "Moves as"
    return None if moves.startswith("Moves as") else f"{name} cannot go there safely. {moves}".rstrip(".")


def why_unsafe(fired: Sequence[Event]) -> str:
    """Explain a move that only the abilities that it would fire make illegal."""
    abilities = dict.fromkeys(f"{event.called}'s {event.title}" for event in fired)
    return f"that would set off {' and '.join(abilities)}, which would leave your king in check"
