"""The cards of characters and abilities, with rules text that is written from their settings."""

import re

from rogueboard.scenarios.text.piece_text import describe_moves
from rogueboard.scenarios.text.target_text import (
    ANY_DIRECTION,
    Settings,
    describe_same_pick,
    describe_target,
    has_one_target,
    target_noun,
    targets_self,
)
from rogueboard.scenarios.text.trigger_text import describe_limits, describe_trigger, point_cost
from rogueboard.scenarios.view import Ability, Character
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article
from rogueboard.systems.spells.components import ON_PIECE, ON_TILE, ONCE
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.settings import ANSWERING_TRIGGERS

MARKERS_TEXT = "She leaves a marker wherever she stands."

# The texts call an owner "she". These replace "she", "her" as an object, "her" as a possessive, and "herself".
_PRONOUNS = {"cheat": ("he", "him", "his", "himself")}
_NEUTER = "it", "it", "its", "itself"
_POSSESSIVE = r"\bher(?= (?:tile|side|armour|army|king|spells|starting|doll|captures|\d))"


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
            price="" if is_scheduled else _with_holder(_with_pronouns(describe_limits(ability), role), holder),
            cost=point_cost(table),
            look=table["look"],
            owners=tuple(name for role, name in owners.get(key, ()) if role != "character"),
            charges=None if table["charges"] == "none" else table["charges"],
            barred=tuple(table["barred"]),
            relic=next((name for name, relic in settings.get("relic", {}).items() if key in relic["abilities"]), ""),
        )
    return cards


def _owners(settings: Settings) -> dict[str, list[tuple[str, str]]]:
    """Return the role and the table of each owner of each ability."""
    lists = [
        (role, f"{role}.{name}", table.get("abilities", ()))
        for role in ("character", "piece", "enemy", "terrain")
        for name, table in settings.get(role, {}).items()
    ]
    relics = {key: table["abilities"] for key, table in settings.get("relic", {}).items()}
    for side, held in settings.get("relics", {}).items():
        lists += [("relic", f"relics.{side}", relics.get(key, [key])) for key in held]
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


def _with_pronouns(text: str, role: str) -> str:
    """Return a text that calls the owner "she", with the pronouns that suit its role."""
    if role == "character":
        return text
    subject, target, possessive, reflexive = _PRONOUNS.get(role, _NEUTER)
    if role in ("enemy", "cheat"):
        text = text.replace(ANY_DIRECTION, f"in a direction of {possessive} choice")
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
            target = "it" if has_one_target(ability, effect.on) else "them"
        elif effect.on != ONCE and described - {ONCE} and ability["pick"] and ability["shape"] != "centre":
            target = describe_same_pick(ability, effect.on, settings)
            if effect.on == ON_TILE and "area" not in ability:
                notes.append("An empty tile may be picked instead.")
        else:
            target = describe_target(ability, effect.on, settings)
            if ANY_DIRECTION in text:
                target = target.replace(ANY_DIRECTION, "in that direction")
        described.add(effect.on)
        words = _effect_blanks(effect, table, settings) | {"it": target, "noun": target_noun(ability, settings)}
        own_text = (ability["trigger"] == "always" and effect.passive_text) or effect.self_text
        uses_own_text = targets_self(ability) and own_text
        text = _add_clause(text, own_text.format(**words) if uses_own_text else effect.describe(words))
        if effect.key != "damage" or words["noun"] not in ("enemy", "other enemy"):  # Its note is about pieces.
            notes.append(effect.note.format(**words))
        if settings.get("spawn") and _can_meet_enemies(ability, effect.on):
            notes.append(effect.note_among_enemies)
    text = f"{describe_trigger(ability, settings)}{text}."
    if ability["shape"] == "rectangle":
        text = f"{MARKERS_TEXT} Choose four that make a rectangle: {text}"
    survives = any("survives_annihilation" in effect.ability_flags for effect in effects)
    can_annihilate = "character" in settings or any(
        table["do"] in ("annihilate", "enrage") for other in settings["ability"].values() for table in other["effects"]
    )
    if ability["role"] == "enemy" and ability["trigger"] not in ("attacked", "removed") and _is_harmful(ability):
        notes.append("She marks the tiles a turn ahead.")
    if ability["trigger"] == "removed" and not survives and can_annihilate:
        notes.insert(0, "Annihilation prevents this.")
    could_be_king = "king" not in ability["spares"] and "king" in _kinds(ability["only"] or ["king"], settings)
    on_pieces = [EFFECTS[table["do"]] for table in ability["effects"] if "enemy" not in table]
    if could_be_king and not targets_self(ability) and any(effect.spares_royals for effect in on_pieces):
        notes.append("Kings are spared.")
    return " ".join([capitalize_first(text), *dict.fromkeys(note for note in notes if note)])


def _is_harmful(ability: Settings) -> bool:
    """Return whether an enemy's ability can harm the player's pieces."""
    harms = any(EFFECTS[table["do"]].harms and "enemy" not in table for table in ability["effects"])
    return harms and ability["side"] != "own" and not targets_self(ability)


def _add_clause(text: str, clause: str) -> str:
    """Return the text with one more clause, which drops its "she" if the text has the same subject."""
    if not text:
        return clause
    same_subject = text.startswith("she ") and " the two " not in text
    return f"{text}, and {clause.removeprefix('she ') if same_subject else clause}"


def _can_meet_enemies(ability: Settings, on: int) -> bool:
    """Return whether an effect of the ability is likely to act on an enemy type."""
    others_side = "enemy" if ability["role"] in ("enemy", "cheat") else "own"
    return on != ON_PIECE or not (targets_self(ability) or ability["side"] == others_side or ability["only"])


def _kinds(labels: list[str], settings: Settings) -> set[str]:
    """Return the labels, with the kind of piece of each character that one of them names or tags."""
    characters = settings.get("character", {}).items()
    return {*labels, *(table["piece"] for key, table in characters if not {key, *table["tags"]}.isdisjoint(labels))}


def _effect_blanks(effect: Effect, table: Settings, settings: Settings) -> Settings:
    """Return the words for an effect's keys, as in "2 turns", and for its own blanks."""
    counts = {key.name: pluralize(table[key.name], key.noun) for key in effect.keys if key.limits and key.noun}
    return {**table, **counts, **effect.blanks(table, settings)}
