"""Lists the parts of a scenario that `ablate` prices, each with the changes that take it from those who have it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, cast

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.systems.board.components import PIECES, SIDES, UnitKind
from rogueboard.systems.spells.components import OriginalKind, PresetCharacter
from rogueboard.systems.spells.install import characters_in_play, draft_pool
from rogueboard.systems.spells.owners.listing import AllSettings, list_owners
from rogueboard.systems.spells.settings import SpellSettings

_BUTTONS = "on_special", "on_shoot", "on_jump", "on_dodge"


class AblationSwitch(NamedTuple):
    """A part, and the changes that turn it off. `sides` are those that lose a spell."""

    kind: str
    name: str
    changes: dict[str, Any]
    sides: tuple[str, ...] = ()


def list_switches(scenario: ScenarioBase) -> Iterator[AblationSwitch]:
    """Yield each part of the scenario that can be switched off."""
    return _SWITCHES_BY_MODE[scenario.mode](scenario)


def _duel_switches(scenario: ScenarioBase) -> Iterator[AblationSwitch]:
    """Return the parts of a duel that an ablation can switch off."""
    settings = scenario.resolved
    if "souls" in settings:
        return _souls_switches(scenario)
    return _fighter_moves(settings, [settings["duel"]["white"], settings["duel"]["black"]])


def _souls_switches(scenario: ScenarioBase) -> Iterator[AblationSwitch]:
    """Yield the parts of a Souls scenario that an ablation can switch off."""
    settings = scenario.resolved
    souls = settings["souls"]
    pieces = [souls["class"]] if "class" in souls else PIECES
    yield from _counters(settings, pieces)
    if "boss" in souls:  # A whole run has only the counters.
        yield from _boss_moves(settings, [souls["boss"]])
        yield from _fighter_moves(settings, pieces)


def _board_switches(scenario: BoardScenario) -> Iterator[AblationSwitch]:
    """Yield the parts of a board scenario that an ablation can switch off."""
    settings = scenario.resolved
    for mechanic in scenario.builder.mechanics:
        for name, changes in mechanic.switches(settings):
            yield AblationSwitch(mechanic.kind, name, changes)
    spawns = [(number, table["enemy"]) for number, table in enumerate(settings.get("spawn", []), 1) if table["count"]]
    enemies = list(dict.fromkeys(kind for _, kind in spawns))
    for kind in enemies:
        yield AblationSwitch(
            "enemy", kind, {f"spawn.{number}.count": 0 for number, spawned in spawns if spawned == kind}
        )
    for mod in scenario.mods:
        if mod.rules_:
            yield AblationSwitch("mod", mod.name, {f"mods.{mod.name}.enabled": False})
    if scenario.builder.spells:
        yield from _spells(scenario)
    if scenario.builder.duels:
        builder, kits = scenario.builder, scenario.layout.tables[UnitKind]["fighter"]
        pieces = {builder.fighters[kits[builder.kinds.index(piece)]] for piece in _pieces(scenario)}
        fighters = pieces | {settings["enemy"][kind].get("fighter") for kind in enemies}
        yield from _fighter_moves(settings, [fighter for fighter in builder.fighters if fighter in fighters])
        if champions := [boss for boss in settings.get("champions", {}).values() if boss != "none"]:
            yield from _counters(settings, {settings["fighter"][piece].get("like", piece) for piece in pieces})
            yield from _boss_moves(settings, champions)


def _pieces(scenario: BoardScenario) -> set[str]:
    """Return the kinds of piece that can come onto the board."""
    builder = scenario.builder
    pieces = {builder.kinds[kind] for _, kind, _, _ in builder.start_pieces(builder.opening)}
    if builder.characters:
        settings = cast(SpellSettings, scenario.settings)
        for character in (settings.character[key] for key in characters_in_play(settings)):
            pieces.add(character.piece)
            effects = (effect for key in character.abilities for effect in settings.ability[key].effects)
            pieces.update(effect.piece for effect in effects if effect.piece in builder.kinds)  # Not "copy"
    if "pawn" in pieces:
        pieces.update(builder.kinds[kind] for kind in builder.promotions)
    return pieces


def _spells(scenario: BoardScenario) -> Iterator[AblationSwitch]:
    """White keeps a spell that its rivals have too, since an even game would stay even if every side lost it."""
    settings = cast(AllSettings, scenario.settings)
    owners: dict[str, list[str]] = {}
    for side in scenario.builder.sides:
        for key in dict.fromkeys(_abilities(scenario, side)):
            ability = settings.ability[key]
            cannot_cast = side in settings.spells.barred and ability.trigger in ("cast", "reaction")
            if not (cannot_cast or side in ability.barred):
                owners.setdefault(key, []).append(side)
    for key, sides in owners.items():
        losers = [side for side in sides if side != "white"] or sides
        ability, roles = (
            settings.ability[key],
            {owner.role for owner in list_owners(settings) if key in owner.abilities},
        )
        is_spell = "character" in roles or (roles != {"enemy"} and ability.trigger in ("cast", "reaction"))
        changes = {f"ability.{key}.barred": [*ability.barred, *losers]}
        yield AblationSwitch(
            "spell" if is_spell else "ability", key, changes, () if roles == {"enemy"} else tuple(losers)
        )


def _abilities(scenario: BoardScenario, side: str) -> Iterator[str]:
    """Yield the abilities of the side's characters, pieces and relics, and Black's enemies'.

    A cheat and a terrain each have a switch of their own.
    """
    builder, settings = scenario.builder, cast(AllSettings, scenario.settings)
    for name in sorted(_characters(scenario, side)) if builder.characters else ():
        yield from settings.character[name].abilities
    has_army = builder.has_opponent or side == "white"
    for owner in list_owners(settings):
        holds = {"piece": has_army, "relic": owner.name == side, "enemy": side == "black"}
        if owner.in_play and holds.get(owner.role):
            yield from owner.abilities


def _characters(scenario: BoardScenario, side: str) -> set[str]:
    """Return the characters that the side starts with, or may draw or summon."""
    builder, settings = scenario.builder, cast(SpellSettings, scenario.settings)
    spells, starters = (
        settings.spells,
        zip(builder.start_pieces(builder.opening), builder.tables[OriginalKind], strict=True),
    )
    kinds = {tile: kind for (tile, _, owner, _), (kind,) in starters if SIDES[owner] == side}
    found = {builder.characters[number] for tile, number in builder.tables[PresetCharacter] if tile in kinds}
    if spells.summoning and side not in spells.barred:
        found.update(draft_pool(settings))
    elif spells.draft and not settings.characters and side in (spells.sides or ()):
        found.update(
            key for key in draft_pool(settings) if PIECES.index(settings.character[key].piece) in kinds.values()
        )
    return found


def _fighter_moves(settings: dict[str, Any], pieces: Iterable[str]) -> Iterator[AblationSwitch]:
    """Yield a switch that unbinds each of the pieces' moves, other than the basic attack."""
    for piece in dict.fromkeys(pieces):
        table = settings["fighter"][piece]
        for button in _BUTTONS:
            if table.get(button) not in (None, "", table.get("on_attack")):
                yield AblationSwitch("move", f"{piece}'s {table[button]}", {f"fighter.{piece}.{button}": ""})


def _counters(settings: dict[str, Any], pieces: Iterable[str]) -> Iterator[AblationSwitch]:
    """Yield a switch that turns off each boss counter that applies to these pieces."""
    for habit, move in settings["souls"]["counters"].items():
        if move and (habit not in PIECES or habit in pieces):
            yield AblationSwitch("counter", habit, {f"souls.counters.{habit}": ""})


def _boss_moves(settings: dict[str, Any], bosses: list[str]) -> Iterator[AblationSwitch]:
    """A borrowed move is taken from the boss that lends it."""
    tables, met, owners = settings["arena_boss"], settings["souls"].get("met", []), list(bosses)
    for phase in (phase for boss in bosses for phase in tables[boss]["phases"]):
        owners += [*phase.get("borrows", []), *(boss for boss in phase.get("borrows_if_met", []) if boss in met)]
    moves = {boss: [move for phase in tables[boss]["phases"] for move in phase.get("moves", [])] for boss in owners}
    for move in dict.fromkeys(move for own in moves.values() for move in own):
        changes = {
            f"arena_boss.{boss}.phases": [_without(phase, move) for phase in tables[boss]["phases"]]
            for boss, own in moves.items()
            if move in own
        }
        yield AblationSwitch("move", move, changes)


def _without(phase: dict[str, Any], move: str) -> dict[str, Any]:
    """Return a copy of a boss's phase without the move."""
    return phase | {"moves": [other for other in phase.get("moves", []) if other != move]}


_SWITCHES_BY_MODE: dict[str, Callable[[Any], Iterator[AblationSwitch]]] = {
    "board": _board_switches,
    "duel": _duel_switches,
    "run": _souls_switches,
}
