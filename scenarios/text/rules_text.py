"""The rules text of characters and abilities, written from their settings."""

import re
from typing import Any

from rogueboard.scenarios.text.piece_text import describe_moves
from rogueboard.scenarios.view import Ability, Character
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article
from rogueboard.systems.spells.components import ON_PIECE, ON_TILE, ONCE
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import PLAYERS, Effect
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS, join_with_or

Settings = dict[str, Any]

MARKERS_TEXT = "She leaves a marker wherever she stands."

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
    "hurt": "when {other} hurts her, ",
    "entered": "when {other} enters her, ",
    "opponent-moves": "after {other} moves, ",
}
_ROUND_END = "at the end of each round, "
_OTHER_TRIGGER_TEXT = {  # By the owner's role, where it differs
    "enemy": {
        "cast": "in place of attacking or moving, ",
        "turn-end": _ROUND_END,
        "attacked": "when {other} tries to hit her, ",
    },
    "terrain": {"turn-end": _ROUND_END},
    "cheat": {
        "turn-end": "",
        "attacked": "when {other} tries to take one of his pieces, ",
        "removed": "when {other} removes one of his pieces, ",
    },
    "relic": {
        "attacked": "when {other} tries to take one of your pieces, ",
        "removed": "when {other} removes one of your pieces, ",
        "captures": "after one of your pieces takes {other}, ",
        "moves": "after one of your pieces moves, ",
        "frozen": "when {other} freezes one of your pieces, ",
        "threatened": "when {other} threatens one of your pieces, ",
        "alone": "when only your king and one other piece are left, ",
        "turn-end": "at the end of your turn, ",
        "always": "for each of your pieces, ",
    },
}
_STATE_WORDS = {  # For each label of a state, the words that follow a noun, and those that follow "she"
    "last-moved": ("that moved last", "moved last"),
    "last-moved-kind": ("of the kind that moved last", "is of the kind that moved last"),
    "threatened": ("under attack", "is under attack"),
}
_SIDE_WORDS = {"any": "", "own": "friendly ", "enemy": "enemy "}
# The texts call an owner "she". These replace "she", "her" as an object, "her" as a possessive, and "herself".
_PRONOUNS = {"cheat": ("he", "him", "his", "himself")}
_NEUTER = "it", "it", "its", "itself"
_POSSESSIVE = r"\bher(?= (?:tile|side|armour|army|king|spells|starting|doll|captures|\d))"
_ANY_DIRECTION = "in a direction of your choice"
_MAX_OFFSETS_TO_NAME = 4


def read_abilities(settings: Settings) -> dict[str, Ability]:
    """Return the card of each ability in the resolved settings, by key. Its words suit the first of its owners."""
    owners, cards = _owners(settings), {}
    for key, table in settings.get("ability", {}).items():
        role = owners[key][0][0] if key in owners else "character"
        holder = _other_holder(owners[key]) if role == "relic" else ""
        ability = table | {"role": role, "holder": holder}
        is_scheduled = role == "cheat" and table["trigger"] not in ANSWERING_TRIGGERS
        cards[key] = Ability(
            key=key,
            title=table["title"],
            trigger=table["trigger"],
            rule=_with_holder(_with_pronouns(describe_ability(ability, settings), role), holder),
            price="" if is_scheduled else _with_holder(_with_pronouns(_describe_limits(ability), role), holder),
            cost=_cost(table),
            look=table["look"],
            owners=tuple(name for role, name in owners.get(key, ()) if role != "character"),
            charges=None if table["charges"] == "none" else table["charges"],
            barred=tuple(table["barred"]),
        )
    return cards


def _owners(settings: Settings) -> dict[str, list[tuple[str, str]]]:
    """Return the role and the table of each owner of each ability."""
    lists = [
        (role, f"{role}.{name}", table.get("abilities", ()))
        for role in ("character", "piece", "enemy", "terrain")
        for name, table in settings.get(role, {}).items()
    ]
    lists += [("relic", f"relics.{side}", keys) for side, keys in settings.get("relics", {}).items()]
    lists += [("cheat", f"cheats.{name}", [table.get("ability")]) for name, table in settings.get("cheats", {}).items()]
    found: dict[str, list[tuple[str, str]]] = {}
    for role, name, keys in lists:
        for key in keys:
            found.setdefault(key, []).append((role, name))
    return found


def _other_holder(owners: list[tuple[str, str]]) -> str:
    """Return the words for whoever has a relic, or an empty string if White does, whom the cards call "you"."""
    sides = [name.removeprefix("relics.").title() for role, name in owners if role == "relic"]
    return "" if "White" in sides else sides[0] if len(sides) == 1 else "the holder"


def _with_holder(text: str, holder: str) -> str:
    """Return a relic's text with its holder, if one is given, in place of "you"."""
    return re.sub(r"\byou\b", holder, re.sub(r"\byours?\b", f"{holder}'s", text)) if holder else text


def _side_word(ability: Settings, side: str, settings: Settings) -> str:
    """Return the word before a piece of that `side`. Another side's friends and enemies are not the reader's."""
    if not ability["holder"] or side == "any":
        return _SIDE_WORDS[side]
    if settings["board"].get("sides", 2) == 2:
        return "black " if side == "own" else "white "
    return "allied " if side == "own" else "opposing "


def _with_pronouns(text: str, role: str) -> str:
    """Return a text that calls the owner "she", with the pronouns that suit its role."""
    if role == "character":
        return text
    subject, target, possessive, reflexive = _PRONOUNS.get(role, _NEUTER)
    if role in ("enemy", "cheat"):
        text = text.replace(_ANY_DIRECTION, f"in a direction of {possessive} choice")
    for pattern, word in (_POSSESSIVE, possessive), (r"\bherself", reflexive), (r"\bher", target), (r"\bshe", subject):
        text = re.sub(rf"{pattern}\b", word, text)
    return re.sub(r"\bShe\b", subject.title(), text)


def read_characters(settings: Settings) -> dict[str, Character]:
    """Return the card of each character in the resolved settings, by key."""
    return {
        key: Character(
            key=key,
            name=table["name"],
            piece=table["piece"],
            tags=tuple(table["tags"]),
            abilities=tuple(table["abilities"]),
            moves=describe_moves(table["moves"]) if "moves" in table else f"Moves as {with_article(table['piece'])}.",
            emblem=table.get("emblem", key),
            look=table.get("look", ""),
        )
        for key, table in settings.get("character", {}).items()
    }


def describe_ability(ability: Settings, settings: Settings) -> str:
    """Return the text of an ability's card: its trigger, a clause for each effect, and then any notes.

    `ability` is its table, with the `role` of its owner, and the `holder` of a relic that is not White's.
    """
    effects = [EFFECTS[table["do"]] for table in ability["effects"]]
    text, notes = "", []
    described: set[int] = set()  # The kinds of target that an earlier clause has named
    for effect, table in zip(effects, ability["effects"], strict=True):
        if effect.on in described:
            target = "it" if _has_one_target(ability, effect.on) else "them"
        elif effect.on != ONCE and described - {ONCE} and ability["pick"] and ability["shape"] != "centre":
            target = _describe_same_pick(ability, effect.on, settings)
            if effect.on == ON_TILE and "area" not in ability:
                notes.append("An empty tile may be picked instead.")
        else:
            target = _describe_target(ability, effect.on, settings)
            if _ANY_DIRECTION in text:
                target = target.replace(_ANY_DIRECTION, "in that direction")
        described.add(effect.on)
        words = _effect_blanks(effect, table, settings) | {"it": target, "noun": _noun(ability, settings)}
        own_text = (ability["trigger"] == "always" and effect.passive_text) or effect.self_text
        uses_own_text = _targets_self(ability) and own_text
        text = _add_clause(text, own_text.format(**words) if uses_own_text else effect.describe(words))
        notes.append(effect.note.format(**words))
        if settings.get("spawn") and _can_meet_enemies(ability, effect.on):
            notes.append(effect.note_among_enemies)
    text = f"{_describe_trigger(ability, settings)}{text}."
    if ability["shape"] == "rectangle":
        text = f"{MARKERS_TEXT} Choose four that make a rectangle: {text}"
    survives = any("survives_annihilation" in effect.ability_flags for effect in effects)
    can_annihilate = "character" in settings or any(
        table["do"] in ("annihilate", "enrage") for other in settings["ability"].values() for table in other["effects"]
    )
    if ability["role"] == "enemy" and ability["trigger"] not in ("attacked", "removed") and _is_harmful(ability):
        notes.append("She marks the tiles a turn ahead.")
    if ability["trigger"] == "removed" and not survives and can_annihilate:
        notes.append("Annihilation prevents this.")
    could_be_king = "king" not in ability["spares"] and "king" in _kinds(ability["only"] or ["king"], settings)
    on_pieces = [EFFECTS[table["do"]] for table in ability["effects"] if "enemy" not in table]
    if could_be_king and not _targets_self(ability) and any(effect.spares_royals for effect in on_pieces):
        notes.append("Kings are spared.")
    return " ".join([capitalize_first(text), *dict.fromkeys(note for note in notes if note)])


def _is_harmful(ability: Settings) -> bool:
    """Return whether an enemy's ability can harm the player's pieces."""
    harms = any(EFFECTS[table["do"]].harms and "enemy" not in table for table in ability["effects"])
    return harms and ability["side"] != "own" and not _targets_self(ability)


def _add_clause(text: str, clause: str) -> str:
    """Return the text with one more clause, which drops its "she" if the text has the same subject."""
    if not text:
        return clause
    same_subject = text.startswith("she ") and " the two " not in text
    return f"{text}, and {clause.removeprefix('she ') if same_subject else clause}"


def _describe_trigger(ability: Settings, settings: Settings) -> str:
    """Return the opening words that say when, and how often, the ability fires."""
    trigger, chance = ability["trigger"], ability["chance"]
    opponent = with_article(f"{_side_word(ability, 'enemy', settings)}piece")
    usual = opponent if trigger in ("reaction", "threatened") else "a unit" if trigger == "entered" else "a piece"
    if trigger == "opponent-moves":
        usual = opponent if ability["role"] in PLAYERS else "a piece of yours"
    texts = _TRIGGER_TEXT | _OTHER_TRIGGER_TEXT.get(ability["role"], {})
    when = (
        "once a round, " if ability["role"] == "enemy" and ability.get("takes_turn") is False else texts[trigger]
    ).format(other=_describe_labels(ability["by"], settings, article=True) if ability["by"] else usual)
    if not ability["by"] and ability["centre"] != "other":
        who = {"relic": "one of your pieces", "cheat": "one of his pieces"}.get(ability["role"], "she")
        deeds = {
            "frozen": "is frozen",
            "hurt": "is hurt",
            "removed": "dies" if ability["role"] == "enemy" else "leaves the board",
        }
        when = f"when {who} {deeds[trigger]}, " if trigger in deeds else when
    when += _describe_conditions(ability, settings)
    boosted = ability.get("boosted_chance", chance)
    if chance == boosted == 100:
        return when
    in_aura = f" ({boosted}% in an aura)" if boosted != chance else ""
    return f"{when}{chance}% of the time{in_aura} "


def _describe_conditions(ability: Settings, settings: Settings) -> str:
    """Return the words for the ability's `when` and `unless`, each followed by a comma."""
    openings = ("while", "except while") if ability["trigger"] == "always" else ("if", "unless")
    return "".join(
        f"{opening} {_describe_condition(ability, ability[key], settings)}, "
        for opening, key in zip(openings, ("when", "unless"), strict=True)
        if key in ability
    )


def _describe_condition(ability: Settings, test: Settings, settings: Settings) -> str:
    """Return a clause such as "she is under attack" or "there is an enemy piece next to her"."""
    role, is_shared = ability["role"], ability["role"] in ("relic", "cheat")
    from_king = is_shared and ability["trigger"] in ("cast", "reaction", "alone", "turn-end", "opponent-moves")
    king = "his king" if role == "cheat" else "your king"
    owner = king if from_king else "that piece" if is_shared else "her"
    if test["shape"] != "centre" or role == "terrain":
        asked = test | {key: ability[key] for key in ("role", "holder", "trigger")}
        asked["pick"] = int(test["shape"] == "line")
        place = "on her" if test["shape"] == "centre" else _describe_area(asked, owner)
        return f"there is {_with_article(_noun(asked, settings))} {place}"
    facts = [
        _STATE_WORDS[label][1] if label in _STATE_WORDS else f"is {_describe_labels([label], settings, article=True)}"
        for label in test["only"]
    ]
    clauses = [join_with_or(facts)] if facts else []
    clauses += [f"is not {_describe_labels(test['spares'], settings, article=True)}"] if test["spares"] else []
    return f"{'she' if owner == 'her' else owner} {' and '.join(clauses)}"


def _targets_self(ability: Settings) -> bool:
    """Return whether the ability acts only on its owner. A tile's acts on whoever stands there."""
    on_own_tile = (ability["shape"], ability["centre"]) == ("centre", "self") and "area" not in ability
    return on_own_tile and ability["role"] != "terrain"


def _can_meet_enemies(ability: Settings, on: int) -> bool:
    """Return whether an effect of the ability is likely to act on an enemy type."""
    others_side = "enemy" if ability["role"] in ("enemy", "cheat") else "own"
    return on != ON_PIECE or not (_targets_self(ability) or ability["side"] == others_side or ability["only"])


def _has_one_target(ability: Settings, on: int) -> bool:
    """Return whether an effect of the ability acts on at most one piece or tile."""
    one_beam = (ability["shape"], ability["trigger"], ability["hits"], on) == ("line", "cast", 1, ON_PIECE)
    if "area" in ability:
        return False
    return ability["shape"] == "centre" or (ability["pick"] == 1 if ability["pick"] else one_beam)


def _kinds(labels: list[str], settings: Settings) -> set[str]:
    """Return the labels, with the kind of piece of each character that one of them names or tags."""
    characters = settings.get("character", {}).items()
    return {*labels, *(table["piece"] for key, table in characters if not {key, *table["tags"]}.isdisjoint(labels))}


def _with_article(noun: str) -> str:
    """Return the noun with "a" or "an", unless it is a proper name."""
    return noun if noun[0].isupper() else with_article(noun)


def _describe_labels(labels: list[str], settings: Settings, article: bool = False) -> str:
    """Return a filter's labels as alternatives, such as "rook or queen", with characters and enemies by their names."""
    characters = settings.get("character", {})
    enemies = {key.lower(): table.get("name") for key, table in settings.get("enemy", {}).items()}
    names = [characters[label]["name"] if label in characters else enemies.get(label) or label for label in labels]
    names = [f"piece {_STATE_WORDS[name][0]}" if name in _STATE_WORDS else name for name in names]
    return join_with_or(list(map(_with_article, names)) if article else names)


def _noun(ability: Settings, settings: Settings, many: bool = False) -> str:
    """Return the noun for the pieces that the ability's filter accepts, such as "enemy piece (not a king)"."""
    side, one, several = _side_word(ability, ability["side"], settings), "piece", "pieces"
    meets_enemies = ability["role"] != "character" and "spawn" in settings and ability["side"] != "own"
    if ability["holder"] and ability["side"] == "enemy":
        meets_enemies = False  # The enemies are on Black's side.
    if ability["role"] not in PLAYERS or (meets_enemies and not ability["only"]):
        side, (one, several) = "", _units_covered(ability, settings)
    only = _describe_labels(ability["only"], settings) if ability["only"] else ""
    if only and set(ability["only"]) <= _STATE_WORDS.keys():
        state = join_with_or(_STATE_WORDS[label][0] for label in ability["only"])
        only, one, several = "", f"{one} {state}", f"{several} {state}"
    plural = f"{several} ({only})" if only else several
    singular = only or one
    noun = side + (plural if many else singular)
    if ability["spares"]:
        noun += f" (not {_describe_labels(ability['spares'], settings, article=True)})"
    return noun


def _units_covered(ability: Settings, settings: Settings) -> tuple[str, str]:
    """Return the singular and the plural for the units on the `side` of an owner who is no character."""
    side, role = ability["side"], ability["role"]
    if side == "any":
        return ("piece or enemy", "pieces or enemies") if "spawn" in settings else ("piece", "pieces")
    if (side == "own") == (role not in ("enemy", "cheat")):
        return "piece of yours", "pieces of yours"
    if role == "enemy":
        return "other enemy", "other enemies"
    return ("piece of his", "pieces of his") if role == "cheat" else ("enemy", "enemies")


def _describe_target(ability: Settings, on: int, settings: Settings) -> str:
    """Return the words for what an effect acts on, such as "one chosen enemy piece next to her"."""
    shape, pick, chosen = ability["shape"], ability["pick"], ability["trigger"] == "cast"
    centre = {"self": _describe_owner(ability), "other": "that piece", "doll": "her doll"}[ability["centre"]]
    if "area" in ability:
        count = "a" if pick == 1 else f"each of up to {pick}"
        place = f" at {centre}" if shape == "centre" else f" {_describe_area(ability, centre)}" * (shape != "board")
        picked = f"{count} {'chosen' if chosen else 'random'} {'tile' if pick == 1 else 'tiles'}{place}"
        area = {"shape": ability["area"], "range": ability.get("radius", 1), "pick": 0}
        return f"every {'empty tile' if on == ON_TILE else _noun(ability, settings)} {_describe_area(area, picked)}"
    several = pick > 1 and shape != "centre"
    tiles = "empty tiles" if several else "empty tile"
    noun = tiles if on == ON_TILE else _noun(ability, settings, several)
    condition = "" if noun == "piece" else f" (if it is {_with_article(noun)})"
    if shape == "centre" and ability["role"] == "terrain":
        return "her tile" if on == ON_TILE else f"the {noun} on her"
    if shape == "centre":
        return "the tile where she stood" if on == ON_TILE else centre + condition
    place = _describe_area(ability, centre)
    if pick:
        count = "one" if pick == 1 else f"up to {pick}"
        return f"{count} {'chosen' if chosen else 'random'} {noun} {place}"
    if shape == "line" and on == ON_PIECE:  # A beam stops at pieces that the filter spares, too.
        if ability["hits"] == 1:
            return f"the first piece {place}{condition}"
        among = "" if noun == "piece" else f"every {noun} among "
        return f"{among}the first {ability['hits']} pieces {place}"
    if shape == "cross" and on == ON_PIECE and not (centre == "her" and ability["side"] == "enemy"):
        middle, it = ("herself", "her") if centre == "her" else (centre, "it")  # A cross covers its own middle.
        if noun == "piece":
            return f"{middle} and every piece {_describe_area(ability, it)}"
        return f"every {noun} {place} ({middle} too, if that fits)"
    return f"every {noun} {place}"


def _describe_same_pick(ability: Settings, on: int, settings: Settings) -> str:
    """Return the words for what an effect acts on, at a pick that an earlier clause has described."""
    if "area" in ability:
        return f"every {'empty tile' if on == ON_TILE else _noun(ability, settings)} there"
    if on == ON_PIECE:
        return f"any {_noun(ability, settings)} that is picked instead"
    return "that tile if it is then empty" if ability["pick"] == 1 else "those of their tiles that are then empty"


def _describe_owner(ability: Settings) -> str:
    """Return the words for the centre `self`: the owner, or the king who stands in for a side."""
    if ability["role"] == "cheat":
        return "that piece" if ability["trigger"] in ("attacked", "removed") else "his king"
    return (
        "your king"
        if ability["role"] == "relic" and ability["trigger"] in ("cast", "turn-end", "opponent-moves")
        else "her"
    )


def _describe_area(ability: Settings, centre: str) -> str:
    """Return the words for the ability's shape around `centre`, such as "next to her"."""
    shape, reach = ability["shape"], ability.get("range", 1)
    if not isinstance(shape, str):
        if len(shape) > _MAX_OFFSETS_TO_NAME:
            return f"in a pattern of {len(shape)} tiles around {centre}"
        return f"at these places from {centre} ({'; '.join(_describe_offset(*offset) for offset in shape)})"
    if shape == "line":
        if ability["pick"]:
            text = "in sight"
        elif ability["trigger"] == "cast":
            text = _ANY_DIRECTION
        else:
            text = "in every direction"
        if centre != "her":
            text += f" from {centre}"
        if "range" in ability:
            text += f" within {pluralize(reach, 'tile')}"
        return text
    return {
        "ahead": f"on the {3 * reach} tiles ahead of {centre}",
        "cross": f"within {pluralize(reach, 'tile')} of {centre} along a rank or file",
        "around": f"within {reach} tiles of {centre}" if reach > 1 else f"next to {centre}",
        "square": f"in the {2 * reach + 1}×{2 * reach + 1} square around {centre}",
        "board": "anywhere" if ability["pick"] else "on the board",
        "rectangle": "inside it",
    }[shape]


def _describe_offset(right: int, ahead: int) -> str:
    """Return an offset in words, such as "2 ahead, 1 left"."""
    ways = (ahead, "ahead" if ahead > 0 else "behind"), (right, "right" if right > 0 else "left")
    return ", ".join(f"{abs(tiles)} {way}" for tiles, way in ways if tiles) or "the same tile"


def _effect_blanks(effect: Effect, table: Settings, settings: Settings) -> Settings:
    """Return the words for an effect's keys, as in "2 turns", and for its own blanks."""
    counts = {key.name: pluralize(table[key.name], key.noun) for key in effect.keys if key.limits and key.noun}
    return {**table, **counts, **effect.blanks(table, settings)}


def _cost(ability: Settings) -> int | None:
    """Return the points that a use costs, or None if points cannot buy one."""
    return None if ability["cost"] == "none" else int(ability["cost"])


def _describe_price(ability: Settings) -> str:
    """Return the sentence on the ability's charges and cost. It is empty if the ability is unlimited."""
    charges, cost = ability["charges"], _cost(ability)
    if ability["once"]:
        return "Once only." if charges or not cost else f"Once only, for {pluralize(cost, 'point')}."
    if charges == "none":
        return ""
    ways = []
    if charges:
        ways.append(pluralize(charges, "use" if cost is None else "free use"))
    if cost is not None:
        ways.append(f"then {pluralize(cost, 'point')} each" if charges else f"{pluralize(cost, 'point')} a use")
    if earns := ability["earns"]:
        ways.append(
            f"and {earns} more for each of her captures"
            if ways
            else f"{pluralize(earns, 'use')} for each of her captures"
        )
    return f"{', '.join(ways)}." if ways else "It must be recharged before it can be used."


def _describe_limits(ability: Settings) -> str:
    """Return the sentences on the ability's charges, cost, cooldown and timing, and the sides that it is barred to."""
    sentences = [_describe_price(ability)]
    if after := ability.get("after"):
        sentences.append(f"The first {'time' if after == 1 else f'{after} times'}, nothing happens.")
    if cooldown := ability.get("cooldown"):
        sentences.append(f"After a use, it sits out {pluralize(cooldown, 'turn')}.")
    if ability.get("takes_turn") is False and ability["role"] in PLAYERS:
        sentences.append("Cast it before your move; you may cast one such spell a turn.")
    if ability["barred"] and ability["role"] in PLAYERS:
        sentences.append(f"It does not work for {join_with_or(side.title() for side in ability['barred'])}.")
    return " ".join(filter(None, sentences))
