"""Says in a sentence what the change of one setting does."""

from typing import Any

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.text.tooltips import cheat_title
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.settings import SpawnTable
from rogueboard.systems.enemies.spawn_areas import describe_area
from rogueboard.systems.spells.effects import EFFECTS

_NOUNS = {  # For the keys that do not explain themselves
    "amount": "strength",
    "bans_undone_move": "the ban on an undone move",
    "boosted_chance": "chance in an aura",
    "chains": "chain reactions",
    "draft": "size of the draft",
    "earns": "charges for each capture",
    "knockback_interrupts": "the rule that a push cancels a strike",
    "pawns": "price in pawns",
    "pick": "number of targets",
    "regain": "energy regained",
    "room": "room for new pieces",
    "tiles": "distance",
    "turns": "duration",
}


def describe_setting(scenario: BoardScenario, key: KeyPath, old: Any, new: Any) -> str:
    """Return the change as an instruction. A key that has no sentence of its own is named in words."""
    settings, instead = scenario.resolved, f"instead of {old}"

    def enemy(name: str) -> str:
        return str(settings["enemy"][name].get("name", name))

    match key:
        case "spawn", number, "count":
            wave = settings["spawn"][int(number) - 1]
            name, when = enemy(wave["enemy"]), _where(settings["spawn"], wave) + _when(wave["turn"])
            if new == 0:
                return f"Leave out the {name if old == 1 else pluralize(old, name)} {when}"
            return f"Have {pluralize(new, name)} {when} {instead}"
        case "spawn", number, "turn":
            wave = settings["spawn"][int(number) - 1]
            name = enemy(wave["enemy"])
            who = name if wave["count"] == 1 else pluralize(wave["count"], name)
            where = _where(settings["spawn"], wave)
            return f"Bring the {who} {where}{_when(new)} instead of {_when(old).removeprefix('on ')}"
        case "enemy", name, "hp":
            return f"Give each {enemy(name)} {new} HP {instead}"
        case "enemy", name, "sight":
            return f"Let each {enemy(name)} see {pluralize(new, 'tile')} {instead}"
        case "enemy", name, "range":
            return f"Let each {enemy(name)} shoot {pluralize(new, 'tile')} {instead}"
        case "enemy", name, "push":
            return f"Let each {enemy(name)} push {pluralize(new, 'tile')} {instead}"
        case "goal", "survive":
            return f"Ask the player to last {pluralize(new, 'turn')} {instead}"
        case "goal", "within":
            return f"Allow {pluralize(new, 'turn')} {instead}"
        case "boss", "level":
            return f"Have the boss play at a rating of {rating_of(new)} instead of {rating_of(old)}"
        case "boss", "bad_move_every" if new:
            return f"Have the boss make a bad move {_every(new, old)}"
        case "players", side:
            return f"Have {side.title()} play at a rating of {rating_of(new)} instead of {rating_of(old)}"
        case "cheats", _, "enabled":
            return f"Switch off {_owner(scenario, key)}"
        case "cheats", _, "every":
            return f"Let {_owner(scenario, key)} come {_every(new, old)}"
        case "cheats", _, "first":
            return f"Let {_owner(scenario, key)} first come on turn {new} {instead}"
    noun, owner = _NOUNS.get(key[-1], _in_words(key[-1])), _owner(scenario, key)
    if isinstance(new, bool):
        return f"Switch {'on' if new else 'off'} {noun}{f' for {owner}' if owner else ''}"
    return f"{'Raise' if new > old else 'Lower'} the {noun}{f' of {owner}' if owner else ''} from {old} to {new}"


def _owner(scenario: BoardScenario, key: KeyPath) -> str:
    """Return what players call the thing that has the key, or "" if the key is the whole game's."""
    match key:
        case "ability", name, "effects", number, _:
            ability = scenario.resolved["ability"][name]
            effect = EFFECTS[ability["effects"][int(number) - 1]["do"]].title.lower()
            return f"“{ability['title']}”" + (f" ({effect})" if len(ability["effects"]) > 1 else "")
        case "ability", name, *_:
            return f"“{scenario.resolved['ability'][name]['title']}”"
        case "cheats", name, *_:
            return f"“{cheat_title(scenario.stage, name)}”"
        case "enemy", name, *_:
            return f"each {scenario.stage.kind_name(name)}"
        case "spawn", number, _:
            return f"group {number} of the enemies"
        case "boss", _:
            return "the boss"
        case "spells", "cost":
            return "most spells"
        case "mods", name, _:
            return f"“{_in_words(name).capitalize()}”"
    return " ".join(map(_in_words, key[1:-1]))


def _in_words(name: str) -> str:
    """Return a key with spaces between its words."""
    return name.replace("_", " ").replace("-", " ")


def _where(waves: list[dict[str, Any]], wave: dict[str, Any]) -> str:
    """Return a wave's area and a space, if that is needed to tell it from another, or else ""."""
    if sum((other["enemy"], other["turn"]) == (wave["enemy"], wave["turn"]) for other in waves) == 1:
        return ""
    return f"{'in' if 'zone' in wave else 'on'} {describe_area(SpawnTable.model_validate(wave))} "


def _when(turn: int) -> str:
    """Return when a wave arrives, in words."""
    return f"on turn {turn}" if turn else "at the start"


def _every(new: int, old: int) -> str:
    """Return a change of period in words, such as "every 4 turns instead of every 3"."""
    return f"every {'turn' if new == 1 else f'{new} turns'} instead of every {'turn' if old == 1 else old}"
