"""Lists the relics that a side holds, in the words that the window and the terminal show."""

from typing import NamedTuple

from rogueboard.scenarios.text.tooltips import TooltipEntry, ability_entry, ability_states, describe_state
from rogueboard.scenarios.view import BoardInfo, Relic, Scene

ASLEEP = "It does nothing against a boss."


class RelicState(NamedTuple):
    """The charges that a relic has left, or None if it needs none, and the turns that it must wait."""

    charges: int | None = None
    cooldown: int = 0


def relics_of(stage: BoardInfo, side: str) -> list[Relic]:
    """Return the side's relics. An ability that [relics] names by itself counts as one."""
    named = [relic for relic in stage.relics if relic.side == side]
    given = {key for relic in named for key in relic.abilities}
    plain = (ability for ability in stage.abilities_of(f"relics.{side}") if ability.key not in given)
    return [*named, *(Relic(ability.key, side, ability.title, "", "", (ability.key,)) for ability in plain)]


def describe_relic(stage: BoardInfo, relic: Relic) -> str:
    """Return what the relic does: its description, or else its abilities' rules."""
    abilities = (stage.abilities[key] for key in relic.abilities if key in stage.abilities)
    text = relic.description or " ".join(ability_entry(ability).text for ability in abilities)
    return f"{text} {ASLEEP}".lstrip() if relic.sleeps else text


def relic_states(scene: Scene, side: str) -> dict[Relic, RelicState]:
    """Return each of the side's relics, with the state of the first of its abilities that has charges or must wait."""
    units = (unit for unit in scene.units.values() if unit.side == side)
    states = {key: RelicState(*state) for unit in units for key, state in ability_states(scene, unit).items()}
    limited = {key: state for key, state in states.items() if state != RelicState()}
    return {
        relic: next((limited[key] for key in relic.abilities if key in limited), RelicState())
        for relic in relics_of(scene.stage, side)
    }


def relic_entry(stage: BoardInfo, relic: Relic, state: RelicState) -> TooltipEntry:
    """Return the tooltip of a relic."""
    return TooltipEntry(relic.title, describe_relic(stage, relic), describe_state(*state))
