"""The words for when an ability fires, and for how often it may."""

from rogueboard.scenarios.text.target_text import (
    STATE_WORDS,
    Settings,
    describe_area,
    describe_labels,
    side_word,
    target_noun,
    with_article_or_name,
)
from rogueboard.systems.board.wording import pluralize, with_article
from rogueboard.systems.spells.effects.effect import PLAYERS
from rogueboard.systems.spells.settings import join_with_or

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


def describe_trigger(ability: Settings, settings: Settings) -> str:
    """Return the opening words that say when, and how often, the ability fires."""
    trigger, chance = ability["trigger"], ability["chance"]
    opponent = with_article(f"{side_word(ability, 'enemy', settings)}piece")
    usual = opponent if trigger in ("reaction", "threatened") else "anything" if trigger == "entered" else "a piece"
    if trigger == "opponent-moves":
        usual = opponent if ability["role"] in PLAYERS else "a piece of yours"
    texts = _TRIGGER_TEXT | _OTHER_TRIGGER_TEXT.get(ability["role"], {})
    when = (
        "once a round, " if ability["role"] == "enemy" and ability.get("takes_turn") is False else texts[trigger]
    ).format(other=describe_labels(ability["by"], settings, article=True) if ability["by"] else usual)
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
    yes, no = ("while", "except while") if ability["trigger"] == "always" else ("if", "unless")
    needed, barring = ([ability[key]] if key in ability else [] for key in ("when", "unless"))
    if barring and barring[0]["shape"] == "centre" and not barring[0]["only"] and ability["role"] != "terrain":
        # "Unless she is not a king" is "if she is a king".
        needed, barring = [barring[0] | {"only": barring[0]["spares"], "spares": []}, *needed], []
    return "".join(
        f"{opening} {' and '.join(_describe_condition(ability, test, settings) for test in tests)}, "
        for opening, tests in ((yes, needed), (no, barring))
        if tests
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
        place = "on her" if test["shape"] == "centre" else describe_area(asked, owner)
        return f"there is {with_article_or_name(target_noun(asked, settings))} {place}"
    facts = [
        STATE_WORDS[label][1] if label in STATE_WORDS else f"is {describe_labels([label], settings, article=True)}"
        for label in test["only"]
    ]
    clauses = [join_with_or(facts)] if facts else []
    clauses += [f"is not {describe_labels(test['spares'], settings, article=True)}"] if test["spares"] else []
    return f"{'she' if owner == 'her' else owner} {' and '.join(clauses)}"


def describe_limits(ability: Settings) -> str:
    """Return the sentences on the ability's charges, cost, cooldown and timing, and the sides that it is barred to."""
    sentences = [_describe_price(ability)]
    if after := ability.get("after"):
        sentences.append(f"The first {'time' if after == 1 else f'{after} times'}, nothing happens.")
    if cooldown := ability.get("cooldown"):
        sentences.append(f"After a use, it cannot be used again for {pluralize(cooldown, 'turn')}.")
    if ability.get("takes_turn") is False and ability["role"] in PLAYERS:
        sentences.append("Cast it before your move; you may cast one such spell a turn.")
    if ability["barred"] and ability["role"] in PLAYERS:
        sentences.append(f"It does not work for {join_with_or(side.title() for side in ability['barred'])}.")
    return " ".join(filter(None, sentences))


def _describe_price(ability: Settings) -> str:
    """Return the sentence on the ability's charges and cost. It is empty if the ability is unlimited."""
    charges, cost = ability["charges"], point_cost(ability)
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


def point_cost(ability: Settings) -> int | None:
    """Return the points that a use costs, or None if points cannot buy one."""
    return None if ability["cost"] == "none" else int(ability["cost"])
