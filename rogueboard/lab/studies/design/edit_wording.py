"""Says in a sentence what the change of one setting does."""

from typing import Any

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.settings import SpawnTable
from rogueboard.systems.enemies.spawn_areas import describe_area


def describe_setting(scenario: BoardScenario, key: KeyPath, old: Any, new: Any) -> str:
    """Return the change as an instruction. A key that has no words of its own is named as a file would name it."""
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
            return f"Have the boss play as {new} {instead}"
        case "boss", "bad_move_every" if new:
            return f"Have the boss make a bad move every {_period(new)} instead of every {old}"
        case "players", side:
            return f"Have {side.title()} play as {new} {instead}"
        case "cheats", name, "enabled":
            return f"Switch off the cheat {name}"
        case "cheats", name, "every":
            return f"Let the cheat {name} come every {_period(new)} instead of every {old}"
        case "cheats", name, "first":
            return f"Let the cheat {name} first come on turn {new} {instead}"
    if isinstance(new, bool):
        return f"Switch {'on' if new else 'off'} {'.'.join(key)}"
    return f"{'Raise' if new > old else 'Lower'} {'.'.join(key)} from {old} to {new}"


def _where(waves: list[dict[str, Any]], wave: dict[str, Any]) -> str:
    """Return a wave's area and a space, if that is needed to tell it from another, or else ""."""
    if sum((other["enemy"], other["turn"]) == (wave["enemy"], wave["turn"]) for other in waves) == 1:
        return ""
    return f"{'in' if 'zone' in wave else 'on'} {describe_area(SpawnTable.model_validate(wave))} "


def _when(turn: int) -> str:
    """Return when a wave arrives, in words."""
    return f"on turn {turn}" if turn else "at the start"


def _period(turns: int) -> str:
    """Return the words that follow "every"."""
    return "turn" if turns == 1 else f"{turns} turns"
