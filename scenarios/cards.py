"""The rules text of characters and abilities, written from their settings."""

from collections.abc import Callable
from typing import Any

from rogueboard.scenarios.narrator import counted
from rogueboard.scenarios.scene import Ability, Character
from rogueboard.systems.spells.components import MOST
from rogueboard.systems.spells.effects.catalogue import CATALOGUE
from rogueboard.systems.spells.settings import WIDEST, either

Settings = dict[str, Any]

_WHEN = {
    "cast": "",
    "reaction": "When {other} moves, you may answer: ",
    "always": "",
    "attacked": "When {other} would take her: ",
    "removed": "When {other} removes her: ",
    "captures": "After she takes {other}: ",
    "moves": "After she moves: ",
    "frozen": "When {other} freezes her: ",
    "threatened": "When {other} threatens her, or hits her with a spell: ",
    "alone": "When only she and her king are left: ",
    "turn-end": "At the end of her side's turn: ",
}
_DEEDS = {
    "destroy": "destroys {it}",
    "annihilate": "annihilates {it}",
    "freeze": "freezes {it} for {turns}",
    "root": "roots {it} for {turns}",
    "thaw": "frees {it} from ice and roots",
    "shield": "makes {it} invulnerable for {turns}",
    "recharge": "readies the spells of {it}",
    "enrage": "enrages {it}, so that what she takes from then on is annihilated",
    "become": "turns {it} into a {piece}",
    "swap": "trades places with {it}",
    "push": "pushes {it} up to {tiles} away",
    "teleport": "goes to {it}",
    "summon": "summons a {piece} onto {it}",
    "gap": "opens a gap on {it}. A later turn may take her there, invulnerable for {turns}. A piece that lands on a gap closes it",
    "aura": "leaves an aura there, which adds 1 to the numbers of your characters' abilities",
    "points": "earns {amount}",
    "dodge": "the capture misses, and the two trade places",
    "block": "the capture fails, and the attacker stays where it was",
    "respawn": "she returns to her starting tile once it is free, even from annihilation",
    "bite": "she may take again{limit}, but not a king",
    "stop": "stops it anywhere on its way, or before it starts. A stopped knight cannot move for {turns}",
    "stamina": "each tile that she travels costs 1 of her {limit} stamina. She regains {regain} a turn, and all by a capture",
    "ignore-check": "her side ignores check, and loses only when she is taken",
    "doll": "a random {noun} is her doll. If it goes, another is drawn",
    "immune": "{to} does not affect her",
}


def read_abilities(settings: Settings) -> dict[str, Ability]:
    return {
        key: Ability(
            key, table["title"], table["trigger"], rule_of(table, settings), _price(table), _cost(table), table["look"]
        )
        for key, table in settings.get("ability", {}).items()
    }


def read_characters(settings: Settings) -> dict[str, Character]:
    return {
        key: Character(
            key,
            table["name"],
            table["piece"],
            tuple(table["tags"]),
            tuple(table["abilities"]),
            _moves(table),
            table.get("emblem", key),
        )
        for key, table in settings.get("character", {}).items()
    }


def rule_of(ability: Settings, settings: Settings) -> str:
    def named(labels: list[str], article: str = "") -> str:
        people = settings["character"]
        return either([people[label]["name"] if label in people else article + label for label in labels])

    deeds, told = [], set()
    for effect in ability["effects"]:
        on_tile = effect["do"] in ("teleport", "summon", "gap")
        many = ability["pick"] > 1 or not (ability["pick"] or ability["shape"] in ("centre", "line"))
        target = ("them" if many else "it") if on_tile in told else _target(ability, on_tile, named)
        deeds.append(_deed(effect, target, _noun(ability, named), settings))
        told.add(on_tile)
    usual = "an enemy piece" if ability["trigger"] in ("reaction", "threatened") else "a piece"
    text = _WHEN[ability["trigger"]].format(other=named(ability["by"], "a ") if ability["by"] else usual)
    if ability["chance"] < 100:
        boosted = f" ({ability['boosted_chance']}% in an aura)" if "boosted_chance" in ability else ""
        text += f"{ability['chance']}% of the time{boosted}, "
    text += ", and ".join(deeds) + "."
    if ability["shape"] == "rectangle":
        text = f"She leaves a marker wherever she stands. Choose four that make a rectangle: this {text}"
    if any(CATALOGUE[effect["do"]].spares_royals for effect in ability["effects"]) and not _is_selfish(ability):
        text += " Kings are spared."
    return text[0].upper() + text[1:]


def _is_selfish(ability: Settings) -> bool:
    return (ability["shape"], ability["centre"]) == ("centre", "self")


def _noun(ability: Settings, named: Callable[[list[str]], str]) -> str:
    noun = {"any": "", "own": "friendly ", "enemy": "enemy "}[ability["side"]] + (
        named(ability["only"]) if ability["only"] else "piece"
    )
    return f"{noun} (no {named(ability['spares'])})" if ability["spares"] else noun


def _target(ability: Settings, on_tile: bool, named: Callable[[list[str]], str]) -> str:
    centre = {"self": "her", "other": "that piece", "doll": "her doll"}[ability["centre"]]
    shape, far, pick = ability["shape"], ability.get("range"), ability["pick"]
    noun = "empty tile" if on_tile else _noun(ability, named)
    if shape == "centre":
        return f"the tile of {centre}" if on_tile else centre if noun == "piece" else f"{centre}, if it is a {noun}"
    chosen = ability["trigger"] == "cast"
    lines = (
        f"in {'a line of your choice' if chosen and not pick else 'each line'} from {centre}"
        + f", within {far}" * bool(far)
    )
    within = counted(far or 1, "tile")
    places = {
        "ahead": f"on the {3 * (far or 1)} tiles ahead of {centre}",
        "cross": f"within {within} of {centre} along a rank or file, the middle included",
        "around": f"within {within} of {centre}" if (far or 1) > 1 else f"next to {centre}",
        "line": lines,
        "board": "on the board",
        "rectangle": "inside it",
    }
    place = places[shape] if isinstance(shape, str) else f"in a pattern of {counted(len(shape), 'tile')} about {centre}"
    plural = noun.replace("piece", "pieces").replace("tile", "tiles")
    if pick:
        return f"{'one' if pick == 1 else f'up to {pick}'} {'chosen' if chosen else 'random'} {noun if pick == 1 else plural} {place}"
    if shape == "line" and not on_tile:
        return f"the first {noun} {place}" if ability["hits"] == 1 else f"the first {ability['hits']} {plural} {place}"
    return f"every {noun} {place}"


def _deed(effect: Settings, target: str, noun: str, settings: Settings) -> str:
    units = {"turns": "turn", "tiles": "tile", "amount": "point"}
    figures = effect | {name: counted(effect[name], unit) for name, unit in units.items() if name in effect}
    if effect["do"] == "bite":
        figures["limit"] = f", up to {effect['limit']} pieces in a turn" * (effect["limit"] < MOST)
    elif effect["do"] == "immune":
        figures["to"] = settings["ability"][effect["to"]]["title"]
    elif effect.get("piece") == "copy":
        figures["piece"], target = "copy of her", f"{target}, until there are {effect['limit']}"
    return _DEEDS[effect["do"]].format(**figures, it=target, noun=noun)


def _cost(ability: Settings) -> int | None:
    return None if ability["cost"] == "none" else int(ability["cost"])


def _price(ability: Settings) -> str:
    if ability["once"]:
        return "Once only."
    if ability["charges"] == "none":
        return ""
    more = [f"{counted(ability['cost'], 'point')} each"] if ability["cost"] != "none" else []
    more += [f"{ability['earns']} more for each capture of hers"] * bool(ability["earns"])
    return counted(ability["charges"], "free use") + "".join(f", then {way}" for way in more) + "."


def _moves(character: Settings) -> str:
    if "moves" not in character:
        return f"Moves as a {character['piece']}."
    moves = character["moves"]
    leaps, slides = (", ".join(f"({abs(a)}, {abs(b)})" for a, b in moves[name]) for name in ("leaps", "slides"))
    limit = f", up to {counted(moves['range'], 'step')}" * (moves["range"] < WIDEST)
    text = " and ".join([f"leaps {leaps}"] * bool(leaps) + [f"slides by {slides}{limit}"] * bool(slides))
    return f"{text.capitalize()}, in any direction."
