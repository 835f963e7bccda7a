"""The words for what an ability acts on: which pieces, and where."""

import re
from typing import Any

from rogueboard.systems.board.wording import pluralize, with_article
from rogueboard.systems.spells.components import ON_PIECE, ON_TILE
from rogueboard.systems.spells.effects.effect import PLAYERS
from rogueboard.systems.spells.settings import join_with_or

Settings = dict[str, Any]

STATE_WORDS = {  # For each label of a state, the words that follow a noun, and those that follow "she"
    "last-moved": ("that moved last", "moved last"),
    "last-moved-kind": ("of the kind that moved last", "is of the kind that moved last"),
    "threatened": ("under attack", "is under attack"),
}
_SIDE_WORDS = {"any": "", "own": "friendly ", "enemy": "enemy "}
ANY_DIRECTION = "in a direction of your choice"
_MAX_OFFSETS_TO_NAME = 4


def describe_target(ability: Settings, on: int, settings: Settings) -> str:
    """Return the words for what an effect acts on, such as "one chosen enemy piece next to her"."""
    shape, pick = ability["shape"], ability["pick"]
    centre = {"self": _describe_owner(ability), "other": "that piece", "doll": "her doll"}[ability["centre"]]
    if "area" in ability:
        count = "a" if pick == 1 else f"each of up to {pick}"
        place = f" at {centre}" if shape == "centre" else f" {describe_area(ability, centre)}" * (shape != "board")
        picked = f"{count} {_how_picked(ability)}{'tile' if pick == 1 else 'tiles'}{place}"
        area = {"shape": ability["area"], "range": ability.get("radius", 1), "pick": 0}
        return (
            f"every {'empty tile' if on == ON_TILE else target_noun(ability, settings)} {describe_area(area, picked)}"
        )
    several = pick > 1 and shape != "centre"
    tiles = "empty tiles" if several else "empty tile"
    noun = tiles if on == ON_TILE else target_noun(ability, settings, several)
    unbracketed = re.sub(r" \(not (.*)\)$", r" other than \1", noun)
    condition = "" if noun in ("piece", "piece or enemy") else f" (if it is {with_article_or_name(unbracketed)})"
    if shape == "centre" and ability["role"] == "terrain":
        return "her tile" if on == ON_TILE else f"the {noun} on her"
    if shape == "centre":
        return "the tile where she stood" if on == ON_TILE else centre + condition
    place = describe_area(ability, centre)
    if not isinstance(shape, str) and len(shape) == 1:
        return f"{with_article_or_name('empty tile' if on == ON_TILE else target_noun(ability, settings))} {place}"
    if pick:
        return f"{'one' if pick == 1 else f'up to {pick}'} {_how_picked(ability)}{noun} {place}"
    if shape == "line" and on == ON_PIECE:  # A beam stops at pieces that the filter spares, too.
        if ability["hits"] == 1:
            return f"the first piece {place}{condition}"
        among = "" if noun == "piece" else f"every {noun} among "
        return f"{among}the first {ability['hits']} pieces {place}"
    if shape == "cross" and on == ON_PIECE and not (centre == "her" and ability["side"] == "enemy"):
        middle, it = ("herself", "her") if centre == "her" else (centre, "it")  # A cross covers its own middle.
        if noun == "piece":
            return f"{middle} and every piece {describe_area(ability, it)}"
        return f"every {noun} {place} ({middle} too, if that fits)"
    return f"every {noun} {place}"


def _how_picked(ability: Settings) -> str:
    """Return the word before a picked target, and a space. "Chosen" would tell the reader that the choice is theirs."""
    if ability["trigger"] != "cast":
        return "random "
    return "chosen " if ability["role"] in PLAYERS else ""


def describe_same_pick(ability: Settings, on: int, settings: Settings) -> str:
    """Return the words for what an effect acts on, at a pick that an earlier clause has described."""
    if "area" in ability:
        return f"every {'empty tile' if on == ON_TILE else target_noun(ability, settings)} there"
    if on == ON_PIECE:
        return f"any {target_noun(ability, settings)} that is picked instead"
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


def describe_area(ability: Settings, centre: str) -> str:
    """Return the words for the ability's shape around `centre`, such as "next to her"."""
    shape, reach = ability["shape"], ability.get("range", 1)
    if not isinstance(shape, str):
        if len(shape) > 1 and sorted(map(tuple, shape)) == [(0, ahead + 1) for ahead in range(len(shape))]:
            return f"up to {len(shape)} tiles straight ahead of {centre}"
        if len(shape) > _MAX_OFFSETS_TO_NAME:
            return f"in a pattern of {len(shape)} tiles around {centre}"
        if len(shape) == 1 and not shape[0][0] and (ahead := shape[0][1]):
            distance = "directly" if abs(ahead) == 1 else f"exactly {abs(ahead)} tiles"
            return f"{distance} {'ahead of' if ahead > 0 else 'behind'} {centre}"
        offsets = "; ".join(_describe_offset(*offset) for offset in shape)
        return f"at {'this place' if len(shape) == 1 else 'these places'} from {centre} ({offsets})"
    if shape == "line":
        if ability["pick"]:
            text = "in sight"
        elif ability["trigger"] == "cast":
            text = ANY_DIRECTION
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


def target_noun(ability: Settings, settings: Settings, many: bool = False) -> str:
    """Return the noun for the pieces that the ability's filter accepts, such as "enemy piece (not a king)"."""
    side, one, several = side_word(ability, ability["side"], settings), "piece", "pieces"
    meets_enemies = ability["role"] != "character" and "spawn" in settings and ability["side"] != "own"
    if ability["holder"] and ability["side"] == "enemy":
        meets_enemies = False  # The enemies are on Black's side.
    if ability["role"] not in PLAYERS or (meets_enemies and not ability["only"]):
        side, (one, several) = "", _units_covered(ability, settings)
    only = describe_labels(ability["only"], settings) if ability["only"] else ""
    if only and set(ability["only"]) <= STATE_WORDS.keys():
        state = join_with_or(STATE_WORDS[label][0] for label in ability["only"])
        only, one, several = "", f"{one} {state}", f"{several} {state}"
    plural = f"{several} ({only})" if only else several
    singular = only or one
    noun = side + (plural if many else singular)
    if ability["spares"]:
        noun += f" (not {describe_labels(ability['spares'], settings, article=True)})"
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


def side_word(ability: Settings, side: str, settings: Settings) -> str:
    """Return the word before a piece of that `side`. Another side's friends and enemies are not the reader's."""
    if not ability["holder"] or side == "any":
        return _SIDE_WORDS[side]
    if settings["board"].get("sides", 2) == 2:
        return "black " if side == "own" else "white "
    return "allied " if side == "own" else "opposing "


def describe_labels(labels: list[str], settings: Settings, article: bool = False) -> str:
    """Return a filter's labels as alternatives, such as "rook or queen", with characters and enemies by their names."""
    characters = settings.get("character", {})
    enemies = {key.lower(): table.get("name") for key, table in settings.get("enemy", {}).items()}
    names = [characters[label]["name"] if label in characters else enemies.get(label) or label for label in labels]
    names = [f"piece {STATE_WORDS[name][0]}" if name in STATE_WORDS else name for name in names]
    return join_with_or(list(map(with_article_or_name, names)) if article else names)


def with_article_or_name(noun: str) -> str:
    """Return the noun with "a" or "an", unless it is a proper name."""
    return noun if noun[0].isupper() else with_article(noun)


def targets_self(ability: Settings) -> bool:
    """Return whether the ability acts only on its owner. A tile's acts on whoever stands there."""
    on_own_tile = (ability["shape"], ability["centre"]) == ("centre", "self") and "area" not in ability
    return on_own_tile and ability["role"] != "terrain"


def has_one_target(ability: Settings, on: int) -> bool:
    """Return whether an effect of the ability acts on at most one piece or tile."""
    one_beam = (ability["shape"], ability["trigger"], ability["hits"], on) == ("line", "cast", 1, ON_PIECE)
    if "area" in ability:
        return False
    return ability["shape"] == "centre" or (ability["pick"] == 1 if ability["pick"] else one_beam)
