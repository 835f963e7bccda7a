"""Checks that the parts of each character and ability fit together, and fills in their defaults."""

import difflib
import re
from collections.abc import Collection, Iterator

from rogueboard.systems.board.actions import MAX_DETAILS
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.geometry import TILE_PATTERN
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.spells.components import CENTRES, ON_PIECE, ON_TILE, ONCE, TARGET_SIDES, TRIGGERS
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.settings import (
    LOOKS,
    SHAPES,
    AbilityTable,
    CharacterTable,
    EffectTable,
    MovesTable,
    SpellSettings,
    join_with_or,
)

RESERVED = "teleport", "summon", "pass", "resign", "none"  # Words that actions and [characters] use for other things
PLAYER_TRIGGERS = ("cast", "reaction")  # The triggers that a player decides on
_WITH_OTHER = ("reaction", "attacked", "removed", "captures", "frozen", "threatened")  # Another piece sets these off.


def check_choice(key: str, word: str, choices: Collection[str], what: str = "") -> None:
    """Raise a SettingError that lists the choices, unless the word is one of them. `what` is their noun."""
    if word not in choices:
        close = difflib.get_close_matches(word[:100], choices, 1)
        guess = f" (did you mean {close[0]}?)" if close else ""
        problem = f"there is no {what or key.rpartition('.')[2]} called {word[:40]!r}{guess}"
        raise SettingError(key, f"{problem}; the choices are {join_with_or(choices)}")


def check_roster(settings: SpellSettings) -> None:
    """Check every ability and character, and fill in their defaults."""
    for group, tables in ("character", settings.character), ("ability", settings.ability):
        if len(tables) >= MAX_DETAILS:
            raise SettingError(group, f"there are {len(tables):,}, and the limit is {MAX_DETAILS - 1}")
        for key in tables:
            if not re.fullmatch("[a-z][a-z0-9-]{0,39}", key):
                raise SettingError(f"{group}.{key}", "a key is up to 40 small letters, digits and hyphens, like ice-2")
            if re.fullmatch(TILE_PATTERN, key) or key in (*RESERVED, *PIECES):
                raise SettingError(f"{group}.{key}", f"a key cannot be a tile, a piece, {join_with_or(RESERVED)}")
    tags = [tag for character in settings.character.values() for tag in character.tags]
    labels = dict.fromkeys([*PIECES, *tags, *settings.character])
    for key, ability in settings.ability.items():
        ability.title = ability.title or key.replace("-", " ").title()
        _check_words(f"ability.{key}", ability, labels)
        for number, table in enumerate(ability.effects, 1):
            _check_effect(f"ability.{key}.effects.{number}", table, ability, settings)
        _check_aim(f"ability.{key}", ability)
        _check_price(f"ability.{key}", ability, settings.spells.cost)
    for key, character in settings.character.items():
        character.name = character.name or key.replace("-", " ").title()[:24]
        _check_character(f"character.{key}", character, settings)


def _check_words(key: str, ability: AbilityTable, labels: Collection[str]) -> None:
    """Check the words that an ability's keys hold, and that its trigger has any other piece that they need."""
    for name, choices in ("trigger", TRIGGERS), ("centre", CENTRES), ("side", TARGET_SIDES), ("look", LOOKS):
        check_choice(f"{key}.{name}", getattr(ability, name), choices)
    if isinstance(ability.shape, str):
        check_choice(f"{key}.shape", ability.shape, SHAPES)
    for name in "by", "only", "spares":
        for label in getattr(ability, name):
            check_choice(f"{key}.{name}", label, labels, "piece, tag or character")
    if (ability.by or ability.centre == "other") and ability.trigger not in _WITH_OTHER:
        problem = (
            f"with the trigger {ability.trigger} there is no other piece; there is one with {join_with_or(_WITH_OTHER)}"
        )
        raise SettingError(f"{key}.{'by' if ability.by else 'centre'}", problem)
    if ability.centre == "other" and ability.trigger == "captures":
        raise SettingError(f"{key}.centre", "the other piece has been taken; self is on the tile where it stood")


def _check_effect(key: str, table: EffectTable, ability: AbilityTable, settings: SpellSettings) -> None:
    """Check one effect against its declaration and its ability, and fill in its defaults."""
    check_choice(f"{key}.do", table.do, EFFECTS, "effect")
    effect, abilities = EFFECTS[table.do], list(settings.ability)
    _fill_in_keys(key, table, abilities)
    if effect.trigger and effect.trigger != ability.trigger:
        raise SettingError(f"{key}.do", f'{effect.key} works only with trigger = "{effect.trigger}"')
    if ability.trigger in ("always", "reaction") and effect.trigger != ability.trigger:
        fitting = [other.key for other in EFFECTS.values() if other.trigger == ability.trigger]
        raise SettingError(f"{key}.do", f"with the trigger {ability.trigger}, the choices are {join_with_or(fitting)}")
    for own in effect.keys:
        value = getattr(table, own.name)
        if own.choices:
            check_choice(f"{key}.{own.name}", value, own.choices(abilities), own.noun)
        if problem := own.check(value):
            raise SettingError(f"{key}.{own.name}", problem)
    if effect.needs_pick and not ability.pick:
        raise SettingError(f"{key}.do", f"{effect.key} needs one tile at a time; add pick = 1")
    if problem := effect.check_ability(ability):
        raise SettingError(f"{key}.do", problem)


def _fill_in_keys(key: str, table: EffectTable, abilities: list[str]) -> None:
    """Give an effect's keys their defaults. Refuse a key that it does not take, or a missing one with no default."""
    effect = EFFECTS[table.do]
    names = [own.name for own in effect.keys]
    if unknown := table.model_fields_set - {"do", *names}:
        raise SettingError(
            f"{key}.{min(unknown)}", f"{effect.key} has no such key; it takes {' and '.join(names) or 'none'}"
        )
    for own in effect.keys:
        if getattr(table, own.name) is None:
            if own.default is None:
                wanted = f"one of {join_with_or(own.choices(abilities))}" if own.choices else own.description
                raise SettingError(f"{key}.{own.name}", f"missing; give {wanted}")
            setattr(table, own.name, own.default)


def _check_aim(key: str, ability: AbilityTable) -> None:
    """Check that the ability's shape, pick and chance suit its trigger and its effects."""
    if ability.shape == "rectangle" and (ability.trigger != "cast" or ability.pick or ability.centre != "self"):
        problem = "a rectangle is chosen from its owner's markers: it is cast, with no pick or centre"
        raise SettingError(f"{key}.shape", problem)
    if ability.pick and all(EFFECTS[table.do].on == ONCE for table in ability.effects):
        raise SettingError(f"{key}.pick", "none of its effects acts on a tile or a piece, so there is nothing to pick")
    if ability.trigger in ("always", "reaction") and (ability.shape, ability.centre) != ("centre", "self"):
        name = "centre" if ability.shape == "centre" else "shape"
        raise SettingError(f"{key}.{name}", f"with the trigger {ability.trigger} nothing is aimed; leave it out")
    for name, chance in ("chance", ability.chance), ("boosted_chance", ability.boosted_chance):
        if chance not in (100, None) and ability.trigger in (*PLAYER_TRIGGERS, "always"):
            problem = f"with the trigger {ability.trigger} it cannot fail; only automatic abilities have a chance"
            raise SettingError(f"{key}.{name}", problem)
    if ability.shape == "centre" and not (ability.trigger == "removed" and ability.centre == "self"):
        for table in ability.effects:
            if EFFECTS[table.do].on == ON_TILE:
                problem = f"{table.do} needs an empty tile, and a piece stands on the centre"
                raise SettingError(f"{key}.shape", f"{problem}; the choices are {join_with_or(SHAPES[1:])}")


def _check_price(key: str, ability: AbilityTable, usual_cost: int) -> None:
    """Fill in the ability's charges and cost, and check that only a player's choice has a cost."""
    chosen = ability.trigger in PLAYER_TRIGGERS
    if ability.charges is None or (ability.once and ability.charges == "none"):
        ability.charges = 1 if chosen or ability.once or ability.earns else "none"
    if ability.cost is None:
        ability.cost = usual_cost if chosen and ability.charges != "none" else "none"
    if ability.cost != "none" and not chosen:
        raise SettingError(
            f"{key}.cost", f"points buy only what a player decides on: the triggers {join_with_or(PLAYER_TRIGGERS)}"
        )


def _check_character(key: str, character: CharacterTable, settings: SpellSettings) -> None:
    """Check a character's piece, abilities, emblem and moves."""
    check_choice(f"{key}.piece", character.piece, PIECES)
    character.abilities = list(dict.fromkeys(character.abilities))
    for name in character.abilities:
        check_choice(f"{key}.abilities", name, settings.ability, "ability")
    abilities = [settings.ability[name] for name in character.abilities]
    tables = [table for ability in abilities for table in ability.effects]
    for table in tables:
        if problem := EFFECTS[table.do].check_owner(table, character.piece):
            raise SettingError(f"{key}.abilities", problem)
    has_doll = any(EFFECTS[table.do].gives_centre == "doll" for table in tables)
    if not has_doll and any(ability.centre == "doll" for ability in abilities):
        raise SettingError(f"{key}.abilities", "one of them is centred on a doll, but none gives it a doll")
    if character.emblem is not None:
        check_choice(f"{key}.emblem", character.emblem, settings.character, "character")
    if moves := character.moves:
        if character.piece == "pawn":
            raise SettingError(
                f"{key}.moves", f"a pawn keeps its own moves; make the piece a {join_with_or(PIECES[1:])}"
            )
        if [0, 0] in moves.leaps + moves.slides or not moves.leaps + moves.slides:
            raise SettingError(f"{key}.moves", "give leaps or slides that go somewhere, like leaps = [[1, 2]]")
        _check_overlaps(f"{key}.moves", moves)


def _check_overlaps(key: str, moves: MovesTable) -> None:
    """Refuse moves with two ways to one tile, which would be offered as two moves with one name."""
    reached: dict[tuple[int, int], list[int]] = {}
    for steps, reach in (moves.leaps, 1), (moves.slides, moves.range):
        for given in steps:
            step = sorted(map(abs, given))  # The same for all its turns and mirror images
            for count in range(1, reach + 1):
                first = reached.setdefault((count * step[0], count * step[1]), step)
                if first != step:
                    problem = f"{first} and {step} can reach the same tile"
                    raise SettingError(key, f"{problem}; drop one, or shorten the range")


def ability_warnings(ability: AbilityTable) -> Iterator[tuple[str, str]]:
    """Yield each key of a checked ability that does nothing, or makes it do nothing, with the reason."""
    named = {table.do for table in ability.effects}
    effects = [effect for effect in EFFECTS.values() if effect.key in named]
    on_pieces = any(effect.on == ON_PIECE or effect.uses_filter for effect in effects)
    if ability.range and ability.shape not in ("ahead", "cross", "around", "line"):
        yield "range", "this has no effect; only ahead, cross, around and line have a range"
    if ability.hits > 1 and ability.shape != "line":
        yield "hits", "this has no effect; only a line has hits"
    for name in "side", "only", "spares":
        if getattr(ability, name) not in ("any", []) and not on_pieces:
            yield name, "this has no effect, since it acts on no piece; `by` says which pieces can set it off"
    on_owner_only = (ability.shape, ability.centre) == ("centre", "self") and ability.trigger != "always"
    if on_owner_only and on_pieces and (ability.side == "enemy" or ability.trigger == "removed"):
        yield "shape", "it covers only its owner's tile, so it finds nothing to act on"
    for effect in effects:
        if effect.needs_owner and ability.trigger == "removed":
            yield "effects", f"{effect.key} does nothing once its owner has left the board"
    if ability.charges == "none" and (ability.cost != "none" or ability.earns):
        yield "charges", "it needs no charge, so its cost and what it earns have no effect"
    if (ability.charges, ability.cost, ability.earns) == (0, "none", 0):
        yield "charges", "it has none, and none can be bought or earned"
