"""The rules text of enemy types, characters and abilities, written from their settings."""

from typing import Any

from rogueboard.scenarios.text.messages import capitalize_first, pluralize
from rogueboard.scenarios.view import Ability, Character
from rogueboard.systems.spells.components import MAX_COUNT, ON_PIECE, ON_TILE
from rogueboard.systems.spells.effects.registry import EFFECTS
from rogueboard.systems.spells.settings import MAX_BOARD_SIZE, join_with_or

Settings = dict[str, Any]

MARKERS_TEXT = "She leaves a marker wherever she stands."
AURA_TEXT = (
    "adds 1 to durations, pushes, a beam's hits, summoned pieces, energy, and the charges or points that abilities earn"
)

_TRIGGER_TEXT = {
    "cast": "",
    "reaction": "when {other} moves, ",
    "always": "",
    "attacked": "when {other} tries to take her, ",
    "removed": "when {other} removes her, ",
    "captures": "after she takes {other}, ",
    "moves": "after she moves, ",
    "frozen": "when {other} freezes her, ",
    "threatened": "when {other} threatens her or hits her with a spell, ",
    "alone": "when only she and her king are left of her army, ",
    "turn-end": "at the end of her side's turn, ",
}
_EFFECT_TEXT = {
    "destroy": "she destroys {it}",
    "annihilate": "she annihilates {it}",
    "freeze": "she freezes {it} for {turns}",
    "root": "she roots {it} for {turns}",
    "thaw": "she frees {it} from ice and roots",
    "shield": "she makes {it} invulnerable for {turns}",
    "recharge": "she recharges {it}",
    "enrage": "she enrages {it}",
    "become": "she turns {it} into a {piece}",
    "swap": "she trades places with {it}",
    "push": "she pushes {it} up to {tiles} away",
    "teleport": "she teleports to {it}",
    "summon": "she summons a {piece} onto {it}",
    "gap": "she opens a gap on {it}",
    "aura": "she leaves an aura there",
    "points": "she earns {amount}",
    "dodge": "she dodges, and the two trade places",
    "block": "the capture fails, and the attacker stays where it was",
    "respawn": "she returns to her starting tile, or waits until a turn of her side ends with it free",
    "bite": "she may take again{limit}, but not a king",
    "stop": "she may stop it anywhere on its way, or before it starts",
    "energy": "each tile that she travels costs 1 of her {limit} energy",
    "ignore-check": "her side ignores check, and loses only when she is taken",
    "doll": "a random {noun} is her doll",
    "immune": "{to} does not affect her",
}
_SELF_EFFECT_TEXT = {
    "destroy": "she is destroyed",
    "annihilate": "she is annihilated",
    "freeze": "she is frozen for {turns}",
    "root": "she is rooted for {turns}",
    "thaw": "she breaks free of ice and roots",
    "shield": "she is invulnerable for {turns}",
    "recharge": "her spells are recharged",
    "enrage": "she grows angry",
    "become": "she becomes a {piece}",
}
_NOTES = {
    "enrage": "An angry piece annihilates all that it takes.",
    "summon": "A side may have {limit} of her.",
    "gap": "She may spend a later turn to teleport there{shield}. A piece that lands on a gap closes it.",
    "aura": f"For your characters who stand in it, the aura {AURA_TEXT}.",
    "respawn": "Even annihilation does not prevent this.",
    "stop": "A leap or castling can only be cancelled, and a stopped knight cannot move for {turns}.",
    "energy": "She regains {regain} each turn, and a capture refills it.",
    "doll": "If it is lost, another is drawn.",
}
_NOTES_AMONG_ENEMIES = {
    "destroy": "An enemy with HP only loses 1.",
    "annihilate": "An enemy with HP only loses 1.",
    "swap": "A large enemy is too heavy.",
    "push": "A large enemy is too heavy.",
    "dodge": "She cannot dodge a shot, or a large enemy.",
    "stop": "A shot cannot be stopped.",
}
_MAX_OFFSETS_TO_NAME = 4


def enemy_traits(table: Settings, reach: int) -> tuple[str, ...]:
    """Describe an enemy type from its resolved settings."""
    within = "an adjacent piece" if reach == 1 else f"a piece up to {reach} tiles away"
    attack = {"melee": f"Lunges at {within}", "ranged": f"Shoots {within}"}
    lines = [attack.get(table["attack"], f"Shoots {within}, and lunges when adjacent")]
    match table["strike"]:
        case [int(files), int(ranks)] if files * ranks > 1:
            lines.append(f"Its blow covers {files}×{ranks} tiles")
        case [list(), list(), *_] as offsets:
            lines.append(f"Its blow covers {len(offsets)} tiles")
    if table["size"] != [1, 1] and table["attack"] != "ranged":
        lines.append("Its lunge crushes every piece under its {}×{} body".format(*table["size"]))
    if table["move"] == "none" or table["ai"] == "hold":
        lines.append("Holds its ground")
    else:
        gait = f"like a {table['move']}" if isinstance(table["move"], str) else f"in {len(table['move'])} directions"
        lines.append(f"Moves {gait}" + (", and backs off after a strike" if table["ai"] == "keep-distance" else ""))
    return tuple(lines)


def read_abilities(settings: Settings) -> dict[str, Ability]:
    return {
        key: Ability(
            key,
            table["title"],
            table["trigger"],
            describe_ability(table, settings),
            _describe_price(table),
            _cost(table),
            table["look"],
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
            _describe_moves(table),
            table.get("emblem", key),
        )
        for key, table in settings.get("character", {}).items()
    }


def describe_ability(ability: Settings, settings: Settings) -> str:
    text, notes, told = "", [], set()
    for effect in ability["effects"]:
        do, on = effect["do"], EFFECTS[effect["do"]].on
        many = not _has_one_target(ability, on)
        target = ("them" if many else "it") if on in told else _describe_target(ability, on, settings)
        words = _format_fields(effect, settings) | {"it": target, "noun": _noun(ability, settings)}
        deed = (_SELF_EFFECT_TEXT if _targets_self(ability) and do in _SELF_EFFECT_TEXT else _EFFECT_TEXT)[do].format(
            **words
        )
        same_subject = text.startswith("she ") and " the two " not in text
        text += f", and {deed.removeprefix('she ') if same_subject else deed}" if text else deed
        notes += [_NOTES[do].format(**words)] if do in _NOTES and (do != "summon" or effect["piece"] == "copy") else []
        if do in _NOTES_AMONG_ENEMIES and settings.get("spawn") and _can_meet_enemies(ability, on):
            notes.append(_NOTES_AMONG_ENEMIES[do])
        told.add(on)
    text = f"{_describe_trigger(ability, settings)}{text}."
    if ability["shape"] == "rectangle":
        text = f"{MARKERS_TEXT} Choose four that make a rectangle: {text}"
    if ability["trigger"] == "removed" and all(effect["do"] != "respawn" for effect in ability["effects"]):
        notes.append("Annihilation prevents this.")
    could_be_king = "king" not in ability["spares"] and "king" in _kinds(ability["only"] or ["king"], settings)
    if could_be_king and not _targets_self(ability) and any(EFFECTS[e["do"]].spares_royals for e in ability["effects"]):
        notes.append("Kings are spared.")
    return " ".join([capitalize_first(text), *dict.fromkeys(notes)])


def _describe_trigger(ability: Settings, settings: Settings) -> str:
    trigger, chance = ability["trigger"], ability["chance"]
    usual = "an enemy piece" if trigger in ("reaction", "threatened") else "a piece"
    when = _TRIGGER_TEXT[trigger].format(
        other=_describe_labels(ability["by"], settings, article=True) if ability["by"] else usual
    )
    if trigger in ("removed", "frozen") and not ability["by"] and ability["centre"] != "other":
        when = "when she is frozen, " if trigger == "frozen" else "when she leaves the board, "
    boosted = ability.get("boosted_chance", chance)
    if chance == boosted == 100:
        return when
    return f"{when}{chance}% of the time{f' ({boosted}% in an aura)' * (boosted != chance)} "


def _targets_self(ability: Settings) -> bool:
    return (ability["shape"], ability["centre"]) == ("centre", "self")


def _can_meet_enemies(ability: Settings, on: int) -> bool:
    """Return whether an effect of the ability can act on an enemy type, which no filter can name."""
    return on != ON_PIECE or not (_targets_self(ability) or ability["side"] == "own" or ability["only"])


def _has_one_target(ability: Settings, on: int) -> bool:
    one_beam = (ability["shape"], ability["trigger"], ability["hits"], on) == ("line", "cast", 1, ON_PIECE)
    return ability["shape"] == "centre" or (ability["pick"] == 1 if ability["pick"] else one_beam)


def _kinds(labels: list[str], settings: Settings) -> set[str]:
    people = settings["character"].items()
    return {*labels, *(table["piece"] for key, table in people if not {key, *table["tags"]}.isdisjoint(labels))}


def _with_article(noun: str) -> str:
    return noun if noun[0].isupper() else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _describe_labels(labels: list[str], settings: Settings, article: bool = False) -> str:
    people = settings["character"]
    names = [people[label]["name"] if label in people else label for label in labels]
    return join_with_or(list(map(_with_article, names)) if article else names)


def _noun(ability: Settings, settings: Settings, many: bool = False) -> str:
    """What the filter lets through."""
    side = {"any": "", "own": "friendly ", "enemy": "enemy "}[ability["side"]]
    only = _describe_labels(ability["only"], settings) if ability["only"] else ""
    noun = f"pieces{f' ({only})' * bool(only)}" if many else only or "piece"
    return (
        side
        + noun
        + (f" (not {_describe_labels(ability['spares'], settings, article=True)})" if ability["spares"] else "")
    )


def _describe_target(ability: Settings, on: int, settings: Settings) -> str:
    shape, pick, chosen = ability["shape"], ability["pick"], ability["trigger"] == "cast"
    centre = {"self": "her", "other": "that piece", "doll": "her doll"}[ability["centre"]]
    several = pick > 1 and shape != "centre"
    noun = f"empty tile{'s' * several}" if on == ON_TILE else _noun(ability, settings, several)
    if shape == "centre":
        condition = f" (if it is {_with_article(noun)})" * (noun != "piece")
        return "the tile where she stood" if on == ON_TILE else centre + condition
    place = _describe_area(ability, centre)
    if pick:
        return f"{'one' if pick == 1 else f'up to {pick}'} {'chosen' if chosen else 'random'} {noun} {place}"
    if shape == "line" and on == ON_PIECE:  # A beam stops at pieces that the filter spares, too.
        if ability["hits"] == 1:
            return f"the first piece {place}" + f" (if it is {_with_article(noun)})" * (noun != "piece")
        return f"{f'every {noun} among ' * (noun != 'piece')}the first {ability['hits']} pieces {place}"
    if shape == "cross" and on == ON_PIECE and not (centre == "her" and ability["side"] == "enemy"):
        middle, it = ("herself", "her") if centre == "her" else (centre, "it")  # A cross covers its own middle.
        if noun == "piece":
            return f"{middle} and every piece {_describe_area(ability, it)}"
        return f"every {noun} {place} ({middle} too, if that fits)"
    return f"every {noun} {place}"


def _describe_area(ability: Settings, centre: str) -> str:
    shape, far = ability["shape"], ability.get("range", 1)
    if not isinstance(shape, str):
        if len(shape) > _MAX_OFFSETS_TO_NAME:
            return f"in a pattern of {len(shape)} tiles around {centre}"
        return f"at these places from {centre} ({'; '.join(_describe_offset(*offset) for offset in shape)})"
    if shape == "line":
        aimed = ability["trigger"] == "cast" and not ability["pick"]
        lines = "in a direction of your choice" if aimed else "in sight" if ability["pick"] else "in every direction"
        return (
            lines + f" from {centre}" * (centre != "her") + f" within {pluralize(far, 'tile')}" * ("range" in ability)
        )
    return {
        "ahead": f"on the {3 * far} tiles ahead of {centre}",
        "cross": f"within {pluralize(far, 'tile')} of {centre} along a rank or file",
        "around": f"within {far} tiles of {centre}" if far > 1 else f"next to {centre}",
        "board": "anywhere" if ability["pick"] else "on the board",
        "rectangle": "inside it",
    }[shape]


def _describe_offset(right: int, ahead: int) -> str:
    ways = (ahead, "ahead" if ahead > 0 else "behind"), (right, "right" if right > 0 else "left")
    return ", ".join(f"{abs(tiles)} {way}" for tiles, way in ways if tiles) or "the same tile"


def _format_fields(effect: Settings, settings: Settings) -> Settings:
    units = {"turns": "turn", "tiles": "tile", "amount": "point"}
    figures = effect | {name: pluralize(effect[name], unit) for name, unit in units.items() if name in effect}
    if effect["do"] == "bite":
        figures["limit"] = f", up to {pluralize(effect['limit'], 'piece')} in a turn" * (effect["limit"] < MAX_COUNT)
    elif effect["do"] == "gap":
        figures["shield"] = f", and is then invulnerable for {figures['turns']}" * bool(effect["turns"])
    elif effect["do"] == "immune":
        figures["to"] = settings["ability"][effect["to"]]["title"]
    elif effect.get("piece") == "copy":
        figures["piece"] = "copy of herself"
    return figures


def _cost(ability: Settings) -> int | None:
    return None if ability["cost"] == "none" else int(ability["cost"])


def _describe_price(ability: Settings) -> str:
    charges, cost = ability["charges"], _cost(ability)
    if ability["once"]:
        return "Once only." if charges or not cost else f"Once only, for {pluralize(cost, 'point')}."
    if charges == "none":
        return ""
    ways = [pluralize(charges, "use" if cost is None else "free use")] * bool(charges)
    if cost is not None:
        ways.append(f"then {pluralize(cost, 'point')} each" if charges else f"{pluralize(cost, 'point')} a use")
    if earns := ability["earns"]:
        ways.append(
            f"and {earns} more for each of her captures"
            if ways
            else f"{pluralize(earns, 'use')} for each of her captures"
        )
    return f"{', '.join(ways)}." if ways else "It must be recharged before it can be used."


def _describe_moves(character: Settings) -> str:
    if "moves" not in character:
        return f"Moves as a {character['piece']}."
    moves = character["moves"]
    leaps, slides = (", ".join(f"({abs(a)}, {abs(b)})" for a, b in moves[name]) for name in ("leaps", "slides"))
    limit = f", up to {pluralize(moves['range'], 'step')}" * (moves["range"] < MAX_BOARD_SIZE)
    text = " and ".join([f"leaps {leaps}"] * bool(leaps) + [f"slides by {slides}{limit}"] * bool(slides))
    return f"{text.capitalize()}, in any direction."
